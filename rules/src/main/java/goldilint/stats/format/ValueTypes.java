package goldilint.stats.format;

import goldilint.catalog.ColumnType;
import goldilint.catalog.Degree;
import goldilint.catalog.TypedDate;
import goldilint.catalog.TypedName;
import goldilint.catalog.Value;
import goldilint.source.InputException;
import goldilint.source.Spelling;
import goldilint.yaml.YamlNode;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The types of single values. */
final class ValueTypes {
    private static final long MOST_COUNTED = 1_000_000_000_000_000L;

    /** Editors read {@code 5_000_000} and {@code 5e6} as text. */
    private static final String TYPED_NUMBER = "^[0-9][0-9_,. ]*([eE][-+]?[0-9]+)?$";

    static final ValueType<Boolean> FLAG = of(YamlNode::bool, schema("type", "boolean"));
    static final ValueType<String> TEXT = of(YamlNode::text, schema("type", List.of("string", "number")));
    static final ValueType<Long> COUNT = whole(0, MOST_COUNTED);
    static final ValueType<Map<String, Long>> COUNTS =
            of(ValueTypes::counts, schema("type", List.of("object", "null"), "additionalProperties", COUNT.schema()));
    static final ValueType<List<Long>> DISTRIBUTION_COUNTS = of(
            ValueTypes::distributionCounts,
            schema(
                    "type",
                    "array",
                    "items",
                    COUNT.schema(),
                    "minItems",
                    TableKeys.DISTRIBUTIONS,
                    "maxItems",
                    TableKeys.DISTRIBUTIONS));
    static final ValueType<LocalDate> DATE = of(ValueTypes::date, schema("type", List.of("string", "integer")));
    static final ValueType<Degree> DEGREE = of(
            ValueTypes::degree,
            schema("type", List.of("integer", "string"), "minimum", 0, "pattern", "^(default|DEFAULT|[0-9]+)$"));
    static final ValueType<ColumnType> COLUMN_TYPE = of(ValueTypes::columnType, schema("type", "string"));
    static final ValueType<List<TypedName>> NAMES = of(ValueTypes::names, oneOrList(schema("type", "string")));
    static final ValueType<Long> BLOCK_SIZE = blockSize(List.of(2048L, 4096L, 8192L, 16384L, 32768L));

    private static final Pattern TYPE = Pattern.compile(
            "([^()]+)(?:\\(\\s*(\\d{1,9}|\\*|MAX)(?: BYTE| CHAR)?\\s*(?:,\\s*(-?\\d{1,3})\\s*)?\\)(.*))?");

    private record Simple<T>(Function<YamlNode, T> reader, Map<String, Object> schema) implements ValueType<T> {
        @Override
        public T read(YamlNode node) {
            return reader.apply(node);
        }
    }

    private ValueTypes() {}

    static <T> ValueType<T> of(Function<YamlNode, T> reader, Map<String, Object> schema) {
        return new Simple<>(reader, schema);
    }

    static ValueType<Long> whole(long least, long most) {
        return of(node -> node.wholeNumber(least, most), range("integer", least, most));
    }

    static ValueType<Double> decimal(double least, double most) {
        return of(node -> node.number(least, most), range("number", least, most));
    }

    static ValueType<String> choice(String... choices) {
        return choice(List.of(choices));
    }

    static ValueType<String> choice(List<String> choices) {
        return of(node -> node.choice(choices), schema("enum", choices));
    }

    static ValueType<String> choice(Enum<?>[] constants) {
        return choice(Spelling.choices(constants));
    }

    static <T> ValueType<List<T>> listOf(ValueType<T> item) {
        return of(node -> node.items().stream().map(item::read).toList(), oneOrList(item.schema()));
    }

    static TypedName name(String written, int mostParts, YamlNode node) {
        TypedName name = TypedName.parse(written).orElseThrow(() -> node.error("'" + written + "' is not a name."));
        if (name.parts().size() > mostParts) {
            throw node.error("'" + written + "' has too many dots. Write '\"a.b\"' for a name with a dot in it.");
        }
        return name;
    }

    /** A map that keeps the order of its keys and values, which are given in turn. */
    static Map<String, Object> schema(Object... keysAndValues) {
        Map<String, Object> schema = new LinkedHashMap<>();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            schema.put((String) keysAndValues[i], keysAndValues[i + 1]);
        }
        return schema;
    }

    private static Map<String, Object> oneOrList(Map<String, Object> item) {
        return schema("anyOf", List.of(item, schema("type", "array", "items", item)));
    }

    /** People leave the brackets off {@code [a, b]}, above all in {@code --set}. */
    private static List<TypedName> names(YamlNode node) {
        if (node.isScalar() && node.text().chars().noneMatch(c -> c == '"' || c == '[')) {
            return Stream.of(node.text().split(",", -1))
                    .map(text -> name(text, 1, node))
                    .toList();
        }
        return node.items().stream().map(item -> name(item.text(), 1, item)).toList();
    }

    private static Map<String, Object> range(String type, Number least, Number most) {
        return schema("type", List.of(type, "string"), "minimum", least, "maximum", most, "pattern", TYPED_NUMBER);
    }

    private static ValueType<Long> blockSize(List<Long> sizes) {
        return of(
                node -> {
                    long bytes = node.wholeNumber(0, MOST_COUNTED);
                    if (!sizes.contains(bytes)) {
                        throw node.error("expected a block size in bytes, one of " + sizes + ", found " + bytes + ".");
                    }
                    return bytes;
                },
                schema("enum", sizes));
    }

    private static Map<String, Long> counts(YamlNode node) {
        Map<String, Long> counts = new LinkedHashMap<>();
        node.entries().forEach((value, rows) -> counts.put(value, count(rows)));
        return counts;
    }

    private static List<Long> distributionCounts(YamlNode node) {
        if (node.items().size() != TableKeys.DISTRIBUTIONS) {
            throw node.error("expected the rows in each of the 60 distributions, found "
                    + node.items().size() + " figures. Give 0 for an empty one, and write the rows without commas.");
        }
        return node.items().stream().map(COUNT::read).toList();
    }

    /** The path to the count holds a row's value, which an error must not quote. */
    private static long count(YamlNode rows) {
        if (!rows.isScalar()) {
            throw new InputException(
                    rows.span(), "frequent: expected 'value: rows'. Between { and }, write the rows without commas.");
        }
        return COUNT.read(YamlNode.scalar(rows.span(), "frequent", rows.text()));
    }

    private static LocalDate date(YamlNode node) {
        return TypedDate.parse(node.text())
                .map(Value::day)
                .orElseThrow(() -> node.error(TypedDate.complaint(node.text())));
    }

    /** The dictionary shows 0 for some serial indexes. */
    private static Degree degree(YamlNode node) {
        return node.text().equalsIgnoreCase("default")
                ? Degree.DEFAULT
                : new Degree((int) Math.max(1, node.wholeNumber(0, Short.MAX_VALUE)));
    }

    private static ColumnType columnType(YamlNode node) {
        String type = node.text().toUpperCase(Locale.ROOT);
        if (!TYPE.matcher(type).matches()) {
            throw node.error("expected a type such as NUMBER(12,2), found '" + node.text()
                    + "'. Between { and }, a type with a comma needs quotes.");
        }
        return ColumnType.parse(type);
    }
}
