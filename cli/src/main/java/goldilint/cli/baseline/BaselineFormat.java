package goldilint.cli.baseline;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import goldilint.cli.report.Json;
import goldilint.source.InputException;
import goldilint.source.SourceFile;
import goldilint.source.SourceSpan;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Reads and writes the JSON of a baseline. */
final class BaselineFormat {
    private static final String VERSION = "1";
    private static final List<String> FIELDS = List.of("rule", "file", "table", "digest", "before", "after");

    private final SourceFile file;
    private final JsonParser json;

    private BaselineFormat(SourceFile file, JsonParser json) {
        this.file = file;
        this.json = json;
    }

    static String write(List<BaselineEntry> entries) {
        List<Json> findings = entries.stream()
                .sorted(Comparator.comparing(BaselineEntry::file)
                        .thenComparing(BaselineEntry::rule)
                        .thenComparing(BaselineEntry::digest))
                .map(entry -> new Json()
                        .put("rule", entry.rule())
                        .put("file", entry.file())
                        .put("table", entry.table())
                        .put("digest", entry.digest())
                        .put("before", entry.before())
                        .put("after", entry.after()))
                .toList();
        return Json.render(new Json().put("version", Integer.valueOf(VERSION)).put("findings", findings));
    }

    static List<BaselineEntry> read(SourceFile file) {
        try (JsonParser json = new JsonFactory().createParser(file.text())) {
            return new BaselineFormat(file, json).entries();
        } catch (IOException cannotHappenInMemory) {
            throw new UncheckedIOException(cannotHappenInMemory);
        }
    }

    private List<BaselineEntry> entries() throws IOException {
        try {
            return document();
        } catch (JsonProcessingException malformed) {
            throw notABaseline("it is not valid JSON");
        }
    }

    private List<BaselineEntry> document() throws IOException {
        require(json.nextToken() == JsonToken.START_OBJECT, "it is not a JSON object");
        List<BaselineEntry> entries = new ArrayList<>();
        boolean versioned = false;
        while (json.nextToken() == JsonToken.FIELD_NAME) {
            String key = json.currentName();
            JsonToken value = json.nextToken();
            if (key.equals("version")) {
                versioned = true;
                if (!json.getText().equals(VERSION)) {
                    throw new InputException(
                            here(), "this goldilint reads baseline version " + VERSION + ", not " + json.getText());
                }
                continue;
            }
            require(key.equals("findings") && value == JsonToken.START_ARRAY, "'" + key + "' is not one of its keys");
            while (json.nextToken() != JsonToken.END_ARRAY) {
                entries.add(entry());
            }
        }
        require(versioned, "it has no version");
        return entries;
    }

    private BaselineEntry entry() throws IOException {
        require(json.currentToken() == JsonToken.START_OBJECT, "an entry is not an object");
        String[] values = new String[FIELDS.size()];
        while (json.nextToken() == JsonToken.FIELD_NAME) {
            String key = json.currentName();
            require(
                    FIELDS.contains(key) && json.nextToken() == JsonToken.VALUE_STRING,
                    "'" + key + "' does not belong in an entry");
            values[FIELDS.indexOf(key)] = json.getText();
        }
        require(!Arrays.asList(values).contains(null), "an entry needs " + String.join(", ", FIELDS));
        return new BaselineEntry(values[0], values[1], values[2], values[3], values[4], values[5]);
    }

    private void require(boolean holds, String otherwise) {
        if (!holds) {
            throw notABaseline(otherwise);
        }
    }

    private InputException notABaseline(String cause) {
        return new InputException(here(), "this is not a baseline: " + cause);
    }

    private SourceSpan here() {
        return file.line(json.currentLocation().getLineNr());
    }
}
