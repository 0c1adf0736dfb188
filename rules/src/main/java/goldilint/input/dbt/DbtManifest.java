package goldilint.input.dbt;

import static goldilint.input.dbt.JinjaValues.at;
import static goldilint.input.dbt.JinjaValues.items;
import static goldilint.input.dbt.JinjaValues.text;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import goldilint.input.dbt.JinjaValues.None;
import goldilint.source.Digests;
import goldilint.source.SourceFile;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@code dbt compile} left in {@code target/manifest.json}. It is opened only when needed. */
final class DbtManifest {
    private static final Set<String> UNUSED =
            Set.of("raw_code", "raw_sql", "docs", "description", "parent_map", "child_map", "disabled");

    private final DbtProject project;
    private @Nullable Object content;

    DbtManifest(DbtProject project) {
        this.project = project;
    }

    Optional<String> adapter() {
        return at(content(), "metadata", "adapter_type") instanceof String type ? Optional.of(type) : Optional.empty();
    }

    /** A model, a snapshot, a seed or a source, by its {@code unique_id}. */
    Object node(String id) {
        return at(content(), id.startsWith("source.") ? "sources" : "nodes", id);
    }

    /** A model's entry; none if the model or one of the project's macros that it calls has changed since. */
    Object currentModel(String name, SourceFile file) {
        Object node = node("model." + project.name() + "." + name);
        String text = file.text();
        // Releases of dbt differ in the white space that they drop first.
        boolean same = node != None.NONE
                && Stream.of(text.strip(), text, text.strip().replaceAll("\\s+", " "))
                        .map(DbtManifest::sha256)
                        .anyMatch(at(node, "checksum", "checksum")::equals);
        return same && hasCurrentMacros(node) ? node : None.NONE;
    }

    private boolean hasCurrentMacros(Object node) {
        return macrosOf(node).stream()
                .filter(macro -> project.name().equals(at(macro, "package_name")))
                .allMatch(macro -> project.files
                        .opener()
                        .apply(project.folder
                                + text(at(macro, "original_file_path")).replace('\\', '/'))
                        .filter(file -> file.text().contains(text(at(macro, "macro_sql"))))
                        .isPresent());
    }

    /** The entries of the macros that a model calls, however indirectly. */
    List<Object> macrosOf(Object node) {
        Map<Object, Object> macros = new LinkedHashMap<>();
        Deque<Object> waiting = new ArrayDeque<>(items(at(node, "depends_on", "macros")));
        while (!waiting.isEmpty()) {
            Object id = waiting.remove();
            Object macro = at(content(), "macros", text(id));
            if (macros.putIfAbsent(id, macro) == null) {
                waiting.addAll(items(at(macro, "depends_on", "macros")));
            }
        }
        return List.copyOf(macros.values());
    }

    private Object content() {
        if (content == null) {
            content = project.files
                    .opener()
                    .apply(project.folder + project.targetPath() + "/manifest.json")
                    .map(DbtManifest::parse)
                    .orElse(None.NONE);
        }
        return content;
    }

    /** A run that was cut short leaves half a manifest, which is as good as none. */
    private static Object parse(SourceFile file) {
        try (JsonParser parser = new JsonFactory().createParser(file.text())) {
            return parser.nextToken() == null ? None.NONE : value(parser);
        } catch (IOException broken) {
            return None.NONE;
        }
    }

    private static Object value(JsonParser parser) throws IOException {
        if (parser.currentToken() == JsonToken.START_OBJECT) {
            Map<String, Object> entries = new LinkedHashMap<>();
            for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
                parser.nextToken();
                if (UNUSED.contains(key)) {
                    parser.skipChildren();
                } else {
                    entries.put(key, value(parser));
                }
            }
            return entries;
        } else if (parser.currentToken() == JsonToken.START_ARRAY) {
            List<Object> items = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                items.add(value(parser));
            }
            return items;
        }
        return parser.currentToken() == JsonToken.VALUE_NULL
                ? None.NONE
                : parser.currentToken().isBoolean() ? parser.getBooleanValue() : parser.getText();
    }

    private static String sha256(String text) {
        return HexFormat.of().formatHex(Digests.sha256(text));
    }
}
