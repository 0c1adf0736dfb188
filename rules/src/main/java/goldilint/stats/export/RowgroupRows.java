package goldilint.stats.export;

import goldilint.catalog.TableStats;
import goldilint.catalog.TypedName;
import goldilint.stats.format.Entry;
import goldilint.stats.format.Key;
import goldilint.stats.format.RowgroupKeys;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gathers the rowgroups of one columnstore. */
final class RowgroupRows {
    private static final PrivateValues ENDS = new PrivateValues(RowgroupKeys.Range.LOW, RowgroupKeys.Range.HIGH);

    private static final Comparator<Id> IN_ORDER = Comparator.comparingLong(Id::partition)
            .thenComparingLong(Id::distribution)
            .thenComparingLong(Id::rowgroup);

    private record Id(long partition, long distribution, long rowgroup) {}

    private record Sampled(Entry entry, List<Entry> ranges) {}

    private final SortedMap<Id, Sampled> sample = new TreeMap<>(IN_ORDER);
    private @Nullable Entry counts;

    void counts(ExportRow row) {
        counts = new Entry(RowgroupKeys.SHAPE, row.span());
        row.copy("COMPRESSED_GROUPS", counts, RowgroupKeys.COMPRESSED);
        row.copy("COMPRESSED_ROWS", counts, RowgroupKeys.COMPRESSED_ROWS);
        row.copy("DELETED_ROWS", counts, RowgroupKeys.DELETED_ROWS);
        row.copy("DELTA_GROUPS", counts, RowgroupKeys.DELTA);
        row.copy("DELTA_ROWS", counts, RowgroupKeys.DELTA_ROWS);
    }

    /** One rowgroup, as Microsoft's views list them. Those on their way in or out are not counted. */
    void add(ExportRow row) {
        Entry sums = counts != null ? counts : new Entry(RowgroupKeys.SHAPE, row.span());
        counts = sums;
        String state = row.word("STATE_DESC") + row.word("STATE_DESCRIPTION");
        long rows = row.wholeOr("TOTAL_ROWS", 0);
        boolean compressed = state.equals("COMPRESSED");
        boolean delta = state.equals("OPEN") || state.equals("CLOSED");
        increase(sums, RowgroupKeys.COMPRESSED, compressed ? 1 : 0);
        increase(sums, RowgroupKeys.COMPRESSED_ROWS, compressed ? rows : 0);
        if (row.has("DELETED_ROWS")) {
            increase(sums, RowgroupKeys.DELETED_ROWS, compressed ? row.wholeOr("DELETED_ROWS", 0) : 0);
        }
        increase(sums, RowgroupKeys.DELTA, delta ? 1 : 0);
        increase(sums, RowgroupKeys.DELTA_ROWS, delta ? rows : 0);
    }

    private static void increase(Entry sums, Key<Long> key, long amount) {
        sums.put(key, sums.getOr(key, 0L) + amount);
    }

    /** A row without a SEGMENT_ID sums up the segments that are not in the sample. */
    void segment(ExportRow row, Optional<TableStats.Range> range) {
        Long rowgroup = row.whole("SEGMENT_ID");
        if (rowgroup == null || range.isEmpty()) {
            return;
        }
        Id id = new Id(row.wholeOr("PARTITION_POSITION", 1), row.wholeOr("DISTRIBUTION_ID", 1), rowgroup);
        Sampled sampled = sample.computeIfAbsent(
                id, absent -> new Sampled(new Entry(RowgroupKeys.Sampled.SHAPE, row.span()), new ArrayList<>()));
        row.copy("PARTITION_POSITION", sampled.entry(), RowgroupKeys.Sampled.PARTITION);
        row.copy("NUM_ROWS", sampled.entry(), RowgroupKeys.Sampled.ROWS);
        Entry entry = new Entry(RowgroupKeys.Range.SHAPE, row.span(), row.name("COLUMN_NAME"));
        entry.put(RowgroupKeys.Range.LOW, range.get().low().text());
        entry.put(RowgroupKeys.Range.HIGH, range.get().high().text());
        sampled.ranges().add(entry);
        sampled.entry().put(RowgroupKeys.Sampled.RANGES, sampled.ranges());
    }

    @Nullable
    Entry entry(Supplier<List<Entry>> columns) {
        Map<TypedName, Double> widths = sample.isEmpty() ? Map.of() : ColumnRows.widths(columns.get());
        for (Sampled sampled : sample.values()) {
            for (Entry range : sampled.ranges()) {
                ENDS.round(range, ENDS.width(range) > 0 ? ENDS.width(range) : widths.getOrDefault(range.name(), 0.0));
            }
            sampled.ranges().removeIf(range -> !range.has(RowgroupKeys.Range.LOW));
        }
        List<Entry> entries = sample.values().stream()
                .map(Sampled::entry)
                .filter(entry -> entry.has(RowgroupKeys.Sampled.ROWS))
                .toList();
        if (entries.isEmpty()) {
            return counts;
        }
        Entry rowgroups = counts != null
                ? counts
                : new Entry(RowgroupKeys.SHAPE, entries.get(0).span());
        rowgroups.put(RowgroupKeys.SAMPLE, entries);
        return rowgroups;
    }
}
