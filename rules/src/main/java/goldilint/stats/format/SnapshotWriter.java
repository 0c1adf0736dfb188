package goldilint.stats.format;

import goldilint.catalog.Degree;
import goldilint.catalog.TypedName;
import goldilint.source.InputException;
import goldilint.source.Limits;
import goldilint.yaml.TypedNumber;
import goldilint.yaml.YamlScalars;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes a snapshot so that it diffs well: a fixed order, and one line for each column, index, partition and rowgroup.
 * Jackson's generator cannot mix block and flow style or write comments, and the emitter beneath it doubles the time of an import.
 */
public final class SnapshotWriter {
    private static final Set<Shape> BLOCK_SHAPES =
            Set.of(SnapshotKeys.SHAPE, SystemKeys.SHAPE, TableKeys.SHAPE, RowgroupKeys.SHAPE);

    private static final Comparator<Entry> BY_POSITION_THEN_NAME = Comparator.comparingLong(
                    (Entry entry) -> entry.getOr(ColumnKeys.POSITION, Long.MAX_VALUE))
            .thenComparing(entry -> entry.name().toString());
    private static final String INDENT = "  ";

    private final StringBuilder text = new StringBuilder();
    private final Consumer<String> out;
    private long written;
    private long inColumns;
    private final Function<Entry, List<String>> commentsAbove;

    private SnapshotWriter(Consumer<String> out, Function<Entry, List<String>> commentsAbove) {
        this.out = out;

        this.commentsAbove = commentsAbove;
    }

    /**
     * Hands over the text in pieces. Comments, given without their {@code #}, may stand above the whole, the system and each table.
     *
     * @throws InputException if it grows too large to be read back
     */
    public static void write(Entry snapshot, Function<Entry, List<String>> commentsAbove, Consumer<String> out) {
        SnapshotWriter writer = new SnapshotWriter(out, commentsAbove);
        writer.comments(snapshot, "");
        writer.block(snapshot, "");
        writer.flush();
    }

    private void flush() {
        written += text.length();
        if (written > Limits.STATISTICS_MEGABYTES << 20 || written - inColumns > Limits.YAML_MEGABYTES << 20) {
            throw new InputException("the snapshot would be over the limit of " + Limits.STATISTICS_MEGABYTES
                    + " MB, or " + Limits.YAML_MEGABYTES
                    + " MB without its columns. Keep only the tables that you use, with --used-by.");
        }
        out.accept(text.toString());
        text.setLength(0);
    }

    /** One line for each key. */
    private void block(Entry entry, String margin) {
        for (Key<?> key : entry.shape().keys()) {
            Object value = entry.get(key);
            if (value != null && !isEmptyBlock(key, value)) {

                comments(value, margin);
                text.append(margin).append(key.name()).append(':');
                long before = written + text.length();
                if (key.type() instanceof Named) {
                    named((List<?>) value, margin + INDENT);
                } else {
                    afterKey(value, margin + INDENT);
                }
                if (key.equals(TableKeys.COLUMNS)) {
                    // Their line ends stay in the text that is parsed at once.
                    inColumns += written + text.length() - before - ((List<?>) value).size() - 1;
                }
            }
        }
    }

    private void named(List<?> entries, String margin) {
        text.append('\n');
        sorted(entries).forEach(entry -> {
            comments(entry, margin);
            text.append(margin).append(inLine(entry.name(), false)).append(':');
            afterKey(entry, margin + INDENT);
            if (entry.shape().equals(TableKeys.SHAPE)) {
                flush();
            }
        });
    }

    private void afterKey(Object value, String margin) {
        if (value instanceof Entry entry && BLOCK_SHAPES.contains(entry.shape())) {
            long start = written + text.append('\n').length();
            block(entry, margin);
            if (written + text.length() == start) {
                text.insert(text.length() - 1, " {}");
            }
        } else if (value instanceof List<?> items && items.stream().anyMatch(Entry.class::isInstance)) {
            text.append('\n');
            items.forEach(item ->
                    text.append(margin).append("- ").append(inLine(item, true)).append('\n'));
        } else {
            text.append(' ').append(inLine(value, false)).append('\n');
        }
    }

    private void comments(Object value, String margin) {
        if (value instanceof Entry entry && BLOCK_SHAPES.contains(entry.shape())) {
            commentsAbove
                    .apply(entry)
                    .forEach(comment ->
                            text.append(margin).append('#').append(comment).append('\n'));
        }
    }

    private static boolean isEmptyBlock(Key<?> key, Object value) {
        return key.type() instanceof Named && value.equals(List.of());
    }

    private static Stream<Entry> sorted(List<?> entries) {
        return entries.stream().map(Entry.class::cast).sorted(BY_POSITION_THEN_NAME);
    }

    private static String namedInLine(List<?> entries) {
        return sorted(entries)
                .map(entry -> inLine(entry.name(), true) + ": " + inLine(entry, true))
                .collect(Collectors.joining(", ", "{", "}"));
    }

    private static String inLine(Object value, boolean inBrackets) {
        if (value instanceof Entry entry) {
            StringJoiner pairs = new StringJoiner(", ", "{", "}");
            for (Key<?> key : entry.shape().keys()) {
                Object held = entry.get(key);
                if (held != null && !isEmptyBlock(key, held)) {
                    pairs.add(key.name() + ": "
                            + (key.type() instanceof Named ? namedInLine((List<?>) held) : inLine(held, true)));
                }
            }
            return pairs.toString();
        } else if (value instanceof List<?> items) {
            return items.stream().map(item -> inLine(item, true)).collect(Collectors.joining(", ", "[", "]"));
        } else if (value instanceof Map<?, ?> counts) {
            return counts.entrySet().stream()
                    .map(count -> YamlScalars.asKey(inLine(count.getKey(), true)) + ": " + count.getValue())
                    .collect(Collectors.joining(", ", "{", "}"));
        } else if (value instanceof TypedName name) {
            return YamlScalars.name(name.toString(), inBrackets);
        } else if (value instanceof Long || value instanceof Boolean) {
            return value.toString();
        } else if (value instanceof Degree degree) {
            return degree.isDefault() ? "default" : String.valueOf(degree.servers());
        }
        return YamlScalars.value(
                value instanceof Double number ? TypedNumber.plain(number) : value.toString(), inBrackets);
    }
}
