package goldilint.yaml;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import goldilint.source.InputException;
import goldilint.source.Limits;
import goldilint.source.Prose;
import goldilint.source.SourceFile;
import goldilint.source.SourceSpan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.reader.ReaderException;

/** Builds {@link YamlNode}s from the parser's tokens. */
final class YamlReader {
    static final int MOST_CHARACTERS = Limits.YAML_MEGABYTES * 1024 * 1024;
    private static final String MERGE_KEY = "<<";
    private static final Pattern ANCHOR = Pattern.compile("(?:!\\S*+\\s++)?&([^\\s,\\[\\]{}]++)");

    private record Anchored(YamlNode.Content content, long values) {}

    private final SourceFile file;
    private final YAMLParser parser;
    private final Map<Integer, Supplier<SourceFile>> deferred;
    private final boolean lastKeyWins;
    private final boolean hasAnchors;
    private final Map<String, Anchored> anchors = new HashMap<>();
    private final Map<String, YamlNode.Scalar> scalars = new HashMap<>();
    private long writtenValues;
    private long aliasedValues;
    private int codePointsPassed;
    private int charactersPassed;

    private YamlReader(
            SourceFile file, YAMLParser parser, Map<Integer, Supplier<SourceFile>> deferred, boolean lastKeyWins) {
        this.lastKeyWins = lastKeyWins;
        this.deferred = deferred;
        this.file = file;
        this.parser = parser;
        this.hasAnchors = file.text().indexOf('&') >= 0;
    }

    static YamlNode read(SourceFile file) {
        return read(file, Map.of(), YamlNode.Path.ROOT);
    }

    static YamlNode read(DeferredBlocks outline) {
        return read(outline.text(), outline.blocks(), YamlNode.Path.ROOT);
    }

    private static YamlNode read(SourceFile file, Map<Integer, Supplier<SourceFile>> deferred, YamlNode.Path path) {
        return read(file, deferred, path, false);
    }

    static YamlNode read(
            SourceFile file, Map<Integer, Supplier<SourceFile>> deferred, YamlNode.Path path, boolean lastKeyWins) {
        if (file.text().length() > MOST_CHARACTERS) {
            throw new InputException(file + ": larger than the limit of " + Limits.YAML_MEGABYTES + " MB for YAML.");
        }
        refuseLongLines(file);
        LoaderOptions options = new LoaderOptions();
        options.setCodePointLimit(MOST_CHARACTERS);
        YAMLFactory factory = YAMLFactory.builder()
                .loaderOptions(options)
                .enable(YAMLParser.Feature.EMPTY_STRING_AS_NULL)
                .build();
        try (YAMLParser parser = factory.createParser(file.text())) {
            return new YamlReader(file, parser, deferred, lastKeyWins).document(path);
        } catch (IOException invalid) {
            throw syntaxError(file, invalid);
        }
    }

    /** Leaps ahead by the limit, and looks back for the start of the line that it lands in. */
    private static void refuseLongLines(SourceFile file) {
        String text = file.text();
        for (int start = 0; start + Limits.YAML_LINE_CHARACTERS < text.length(); ) {
            int at = start + Limits.YAML_LINE_CHARACTERS;
            while (at >= start && text.charAt(at) != '\n' && text.charAt(at) != '\r') {
                at--;
            }
            if (at < start) {
                throw new InputException(
                        new SourceSpan(file, start, start),
                        "longer than " + Prose.limit(Limits.YAML_LINE_CHARACTERS, "characters for a line of YAML."));
            }
            start = at + 1;
        }
    }

    private YamlNode document(YamlNode.Path path) throws IOException {
        if (parser.nextToken() == null) {
            return new YamlNode(file.line(1), path, new YamlNode.Nothing());
        }
        YamlNode root = node(here(), path, 0);
        while (parser.nextToken() != null) {
            if (parser.currentToken() != JsonToken.VALUE_NULL) {
                throw new InputException(here(), "a second YAML document starts here. Keep one to a file.");
            }
        }
        return root;
    }

    private YamlNode node(SourceSpan span, YamlNode.Path path, int depth) throws IOException {
        if (depth > Limits.YAML_NESTING) {
            throw new InputException(
                    span, "nested deeper than the limit of " + Limits.YAML_NESTING + " levels for YAML.");
        }
        if (parser.isCurrentAlias()) {
            return new YamlNode(span, path, anchored(span, parser.getText()));
        }
        long valuesBefore = writtenValues++ + aliasedValues;
        String anchor = parser.currentToken().isStructStart() ? parser.getObjectId() : anchorOfScalar();
        YamlNode.Content content = switch (parser.currentToken()) {
            case START_OBJECT -> mapping(path, depth);
            case START_ARRAY -> sequence(path, depth);
            case VALUE_NULL -> nothingOrBlock(deferred.get(span.start()), path);
            default -> scalar(parser.getText());
        };
        if (anchor != null) {
            anchors.put(anchor, new Anchored(content, writtenValues + aliasedValues - valuesBefore));
        }
        return new YamlNode(span, path, content);
    }

    /** The parser drops it, but starts the token there. */
    private @Nullable String anchorOfScalar() {
        if (!hasAnchors) {
            return null;
        }
        Matcher anchor = ANCHOR.matcher(file.text()).region(offset(parser.currentTokenLocation()), file.length());
        return anchor.lookingAt() ? anchor.group(1) : null;
    }

    private static YamlNode.Content nothingOrBlock(@Nullable Supplier<SourceFile> block, YamlNode.Path path) {
        return block == null
                ? new YamlNode.Nothing()
                : new YamlNode.Deferred(() -> read(block.get(), Map.of(), path).content);
    }

    /** Most keys and values repeat, so one copy of each is kept. */
    private YamlNode.Scalar scalar(String text) {
        return scalars.computeIfAbsent(text, YamlNode.Scalar::new);
    }

    private YamlNode.Content anchored(SourceSpan span, String anchor) {
        Anchored anchored = anchors.get(anchor);
        if (anchored == null) {
            throw new InputException(
                    span,
                    "this value is an alias, and nothing above has that anchor. Put a value that starts with * in quotes.");
        }
        aliasedValues += anchored.values();
        if (aliasedValues > Limits.YAML_ALIASED_VALUES) {
            throw new InputException(
                    span, "aliases repeat more than " + Prose.limit(Limits.YAML_ALIASED_VALUES, "values."));
        }
        return anchored.content();
    }

    private YamlNode.Content mapping(YamlNode.Path path, int depth) throws IOException {
        Map<String, YamlNode> entries = new LinkedHashMap<>();
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            String key = scalar(parser.currentName()).text();
            SourceSpan span = here();
            parser.nextToken();
            YamlNode value = node(span, new YamlNode.Path(path, key), depth + 1);
            YamlNode first = entries.put(key, value);
            // The groups of 5,000,000 between braces arrive as empty keys; allowOnly has the better message for those.
            if (first != null && !lastKeyWins && !(first.isEmpty() && value.isEmpty())) {
                throw value.error(
                        "the key is given twice, first on line " + first.span().line() + ".");
            }
        }
        YamlNode merged = entries.remove(MERGE_KEY);
        if (merged != null) {
            merged.items().forEach(defaults -> defaults.entries().forEach(entries::putIfAbsent));
        }
        return new YamlNode.Mapping(Collections.unmodifiableMap(entries));
    }

    private YamlNode.Content sequence(YamlNode.Path path, int depth) throws IOException {
        List<YamlNode> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            items.add(node(here(), path, depth + 1));
        }
        return new YamlNode.Sequence(List.copyOf(items));
    }

    /** The current token. The parser counts code points, where a place counts UTF-16 units. */
    private SourceSpan here() {
        SourceSpan span = new SourceSpan(file, offset(parser.currentTokenLocation()), offset(parser.currentLocation()));
        return span.inHost();
    }

    private int offset(JsonLocation location) {
        int codePoints = (int) location.getCharOffset();
        charactersPassed = file.text().offsetByCodePoints(charactersPassed, codePoints - codePointsPassed);
        codePointsPassed = codePoints;
        return charactersPassed;
    }

    private static InputException syntaxError(SourceFile file, IOException failure) {
        if (failure.getCause() instanceof MarkedYAMLException marked) {
            SourceSpan line = file.line(marked.getProblemMark().getLine() + file.firstLine());
            if (marked.getProblem().contains("(TAB)")) {
                return new InputException(line, "YAML does not allow a tab here. Indent with spaces.");
            }
            if ("while scanning an alias".equals(marked.getContext())) {
                return new InputException(
                        line, "YAML takes * for an alias here. Put a value that starts with * in quotes.");
            }
            String context = marked.getContext() == null || marked.getContextMark() == null
                    ? ""
                    : ", " + marked.getContext() + " from line "
                            + (marked.getContextMark().getLine() + file.firstLine());
            return new InputException(line, "not valid YAML: " + marked.getProblem() + context + ".");
        }
        if (failure.getCause() instanceof ReaderException unreadable) {
            int offset = Math.max(0, file.text().indexOf(unreadable.getCodePoint()));
            return new InputException(
                    new SourceSpan(file, offset, offset),
                    String.format(Locale.ROOT, "YAML does not allow the character U+%04X.", unreadable.getCodePoint()));
        }
        int line = failure instanceof JsonProcessingException located && located.getLocation() != null
                ? located.getLocation().getLineNr()
                : 1;
        return new InputException(
                file.line(line + file.firstLine() - 1),
                "not valid YAML here. Put a name or value with brackets in quotes.");
    }
}
