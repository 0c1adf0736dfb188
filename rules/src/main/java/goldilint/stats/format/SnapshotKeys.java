package goldilint.stats.format;

import static goldilint.stats.format.ValueTypes.DATE;
import static goldilint.stats.format.ValueTypes.choice;
import static goldilint.stats.format.ValueTypes.schema;
import static goldilint.stats.format.ValueTypes.whole;

import goldilint.source.Dialect;
import goldilint.source.StreamedFile;
import goldilint.yaml.YamlNode;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The keys at the top of a snapshot. */
public final class SnapshotKeys {
    public static final long FORMAT_VERSION = 1;
    public static final Shape SHAPE = new Shape();

    public static final Key<Long> VERSION =
            SHAPE.requiredKey("version", whole(1, FORMAT_VERSION), "The version of the snapshot format. Required.");
    public static final Key<String> DIALECT =
            SHAPE.key("dialect", choice(Dialect.values()), "The platform that the statistics come from.");
    public static final Key<LocalDate> EXPORTED = SHAPE.key("exported", DATE, "When the statistics were exported.");
    public static final Key<Entry> SYSTEM = SHAPE.key("system", SystemKeys.SHAPE, "The database as a whole.");
    public static final Key<List<Entry>> TABLES =
            SHAPE.key("tables", new Named(TableKeys.SHAPE, 3), "The tables, by name.");

    private SnapshotKeys() {}

    /** Looks at the version first, because a newer format's keys would be reported as mistakes. */
    public static Entry read(StreamedFile file) {
        YamlNode root = YamlNode.read(file, TableKeys.COLUMNS.name());
        YamlNode version = (root.isMapping() ? root.get(VERSION.name()) : Optional.<YamlNode>empty())
                .orElseThrow(() -> root.error(
                        "a snapshot starts with 'version: " + FORMAT_VERSION + "', and this file has no version."));
        if (version.number(0, Double.MAX_VALUE) > FORMAT_VERSION) {
            throw version.error("format " + version.text() + " is newer than this goldilint, which reads format "
                    + FORMAT_VERSION + ". Upgrade goldilint.");
        }
        return SHAPE.read(root);
    }

    /** The JSON Schema of a snapshot, as maps and lists. */
    public static Map<String, Object> jsonSchema() {
        Map<String, Object> schema =
                schema("$schema", "http://json-schema.org/draft-07/schema#", "title", "goldilint statistics snapshot");
        schema.putAll(SHAPE.schema());
        schema.put("type", "object");
        return schema;
    }
}
