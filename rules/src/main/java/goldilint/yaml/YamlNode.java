package goldilint.yaml;

import goldilint.source.InputException;
import goldilint.source.Prose;
import goldilint.source.SourceFile;
import goldilint.source.SourceSpan;
import goldilint.source.Spelling;
import goldilint.source.StreamedFile;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A mapping, a list, a scalar or nothing. Each accessor throws an {@link InputException} that names the file, the line
 * and the key if the node is not what was asked for. Keys and choices match in any letter case, with {@code -} for
 * {@code _}.
 */
public final class YamlNode {
    private static final List<String> YES = List.of("true", "yes", "on");
    private static final List<String> NO = List.of("false", "no", "off");

    sealed interface Content {}

    record Mapping(Map<String, YamlNode> entries) implements Content {}

    record Sequence(List<YamlNode> items) implements Content {}

    record Scalar(String text) implements Content {}

    record Nothing() implements Content {}

    record Deferred(Supplier<Content> parse) implements Content {}

    /** The keys that lead to a node. They are joined only for a message, since a large file has a million nodes. */
    record Path(@Nullable Path parent, String key) {
        static final Path ROOT = new Path(null, "");

        @Override
        public String toString() {
            return parent == null || parent.equals(ROOT) ? key : parent + "." + key;
        }
    }

    private final SourceSpan span;
    private final Path path;
    final Content content;

    YamlNode(SourceSpan span, Path path, Content content) {
        this.span = span;
        this.path = path;
        this.content = content;
    }

    /** The one document of a file. An empty file has no entries. */
    public static YamlNode read(SourceFile file) {
        return YamlReader.read(file);
    }

    /** As {@link #read}, for the file of a program that lets a repeated key replace the earlier one. */
    public static YamlNode readWithRepeatedKeys(SourceFile file) {
        return YamlReader.read(file, Map.of(), Path.ROOT, true);
    }

    /** As {@link #read}, but in a large file the blocks under one key are parsed only when, and each time, asked for. */
    public static YamlNode read(StreamedFile file, String deferredKey) {
        return YamlReader.read(DeferredBlocks.of(file, deferredKey));
    }

    /** A value from outside a YAML file, to be checked as if it stood in one. */
    public static YamlNode scalar(SourceSpan span, String path, String text) {
        return new YamlNode(span, new Path(null, path), new Scalar(text));
    }

    /** Where its key stands or, if it has none, where it starts. */
    public SourceSpan span() {
        return span;
    }

    public boolean isMapping() {
        return parsed() instanceof Mapping;
    }

    public boolean isScalar() {
        return parsed() instanceof Scalar;
    }

    /** Nothing follows its key, or {@code null} or {@code ~} does. */
    public boolean isEmpty() {
        return content instanceof Nothing;
    }

    /** It has not been parsed yet, so it may still turn out to be wrong. */
    public boolean isDeferred() {
        return content instanceof Deferred;
    }

    /** By key as written, in the order of the file. */
    public Map<String, YamlNode> entries() {
        if (parsed() instanceof Mapping mapping) {
            return mapping.entries();
        }
        if (isEmpty()) {
            return Map.of();
        }
        throw expected("'key: value' entries");
    }

    /** Refuses any other key, and one key in two spellings. */
    public void allowOnly(Collection<String> keys) {
        Set<String> seen = new HashSet<>();
        entries().forEach((key, value) -> {
            String known = match(key, keys).orElseThrow(() -> value.unknownKey(key, keys));
            if (!seen.add(known)) {
                throw value.error("the key is given twice.");
            }
        });
    }

    /** The value of a key, unless it is absent or empty. */
    public Optional<YamlNode> get(String key) {
        for (Map.Entry<String, YamlNode> entry : entries().entrySet()) {
            if (sameWord(entry.getKey(), key) && !entry.getValue().isEmpty()) {
                return Optional.of(entry.getValue());
            }
        }
        return Optional.empty();
    }

    /** A lone scalar or mapping counts as a list of one. */
    public List<YamlNode> items() {
        if (parsed() instanceof Sequence sequence) {
            return sequence.items();
        }
        return isEmpty() ? List.of() : List.of(this);
    }

    /** The scalar as written: {@code off}, {@code no} and {@code 007} stay text. */
    public String text() {
        if (parsed() instanceof Scalar scalar) {
            return scalar.text();
        }
        throw expected("one value");
    }

    /** A number in any spelling that {@link TypedNumber} reads. Both bounds are allowed. */
    public double number(double least, double most) {
        return within(TypedNumber.parse(text()).orElseThrow(() -> expected("a number")), least, most)
                .doubleValue();
    }

    public long wholeNumber(long least, long most) {
        return within(
                        TypedNumber.parseWhole(text()).orElseThrow(() -> expected("a whole number")),
                        (double) least,
                        (double) most)
                .longValue();
    }

    public boolean bool() {
        if (match(text(), YES).isPresent()) {
            return true;
        }
        if (match(text(), NO).isPresent()) {
            return false;
        }
        throw expected("true or false");
    }

    /** The choice that it names, spelled as in {@code choices}. */
    public String choice(Collection<String> choices) {
        return match(text(), choices)
                .orElseThrow(() -> error("unknown value " + found() + "." + Spelling.advice(text(), choices)));
    }

    public InputException error(String problem) {
        return new InputException(span, path.equals(Path.ROOT) ? problem : path + ": " + problem);
    }

    /** The one of {@code words} that a user's spelling stands for. */
    public static Optional<String> match(String typed, Collection<String> words) {
        for (String word : words) {
            if (sameWord(typed, word)) {
                return Optional.of(word);
            }
        }
        return Optional.empty();
    }

    private Content parsed() {
        return content instanceof Deferred deferred ? deferred.parse().get() : content;
    }

    private static boolean sameWord(String typed, String word) {
        return typed.length() == word.length() && typed.replace('-', '_').equalsIgnoreCase(word.replace('-', '_'));
    }

    private InputException unknownKey(String key, Collection<String> keys) {
        if (isEmpty() && key.contains(":")) {
            return error("put a space after the colon.");
        }
        if (isEmpty() && TypedNumber.parse(key).isPresent()) {
            return error("between { and } a comma ends a value. Write the number without commas.");
        }
        String advice = Spelling.advice(key, keys);
        return error("unknown key '" + key + "'."
                + (advice.isEmpty() ? " Choose from: " + String.join(", ", keys) + "." : advice));
    }

    private BigDecimal within(BigDecimal number, double least, double most) {
        if (number.doubleValue() < least) {
            throw expected("at least " + TypedNumber.plain(least));
        }
        if (number.doubleValue() > most) {
            throw expected("at most " + TypedNumber.plain(most));
        }
        return number;
    }

    private InputException expected(String what) {
        return error("expected " + what + ", found " + found() + ".");
    }

    private String found() {
        if (parsed() instanceof Scalar scalar) {
            return Prose.quoted(scalar.text());
        }
        return isEmpty() ? "nothing" : isMapping() ? "a mapping" : "a list";
    }
}
