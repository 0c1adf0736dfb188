package goldilint.stats;

import goldilint.catalog.ColumnType;
import goldilint.catalog.Compression;
import goldilint.catalog.TableStats;
import goldilint.catalog.Value;
import goldilint.stats.format.Entry;
import goldilint.stats.format.Key;
import goldilint.stats.format.RowgroupKeys;
import goldilint.stats.format.TableKeys;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a table's entry into its {@link TableStats}. */
record TableStatsReader(Entry table, TableColumns columns) {
    private static final double ROUNDING = 1e-9;

    TableStats stats(Map<String, TableStats.IndexStats> indexes, @Nullable String schema) {
        List<TableStats.PartitionStats> partitions = partitions();
        Long rows = ownOrSum(TableKeys.ROWS, TableKeys.Partition.ROWS);
        return new TableStats(
                rows,
                unlessZero(ownOrSum(TableKeys.BLOCKS, TableKeys.Partition.BLOCKS), rows),
                table.getOr(TableKeys.ROW_BYTES, 0.0) == 0 ? null : table.get(TableKeys.ROW_BYTES),
                table.integer(TableKeys.BLOCK_BYTES),
                unlessZero(table.get(TableKeys.CHAINED_ROWS), null),
                table.integer(TableKeys.PCTFREE),
                compression(partitions),
                table.get(TableKeys.DEGREE),
                modifications(),
                growth(),
                columns.listed(table, TableKeys.LOAD_ORDER),
                table.get(TableKeys.LOAD_BATCH_ROWS),
                table.has(TableKeys.ORDER) ? columns.listed(table, TableKeys.ORDER) : null,
                rowgroups(),
                partitions,
                columns.stats(),
                indexes,
                schema,
                table.getOr(TableKeys.DISTRIBUTION_ROWS, List.of()));
    }

    /** Zero is a real figure only for an empty table. */
    private static @Nullable Long unlessZero(@Nullable Long count, @Nullable Long rows) {
        return count != null && count == 0 && (rows == null || rows > 0) ? null : count;
    }

    private @Nullable Long ownOrSum(Key<Long> own, Key<Long> ofPartition) {
        return table.has(own) ? table.get(own) : sum(table, ofPartition);
    }

    /** Null unless every partition has the figure. */
    static @Nullable Long sum(Entry table, Key<Long> figure) {
        List<Entry> partitions = table.list(TableKeys.PARTITIONS);
        if (partitions.isEmpty() || !partitions.stream().allMatch(partition -> partition.has(figure))) {
            return null;
        }
        return partitions.stream()
                .mapToLong(partition -> partition.getOr(figure, 0L))
                .sum();
    }

    /** The dictionary gives a partitioned table no compression of its own. */
    private @Nullable Compression compression(List<TableStats.PartitionStats> partitions) {
        List<Compression> kinds = partitions.stream()
                .map(TableStats.PartitionStats::compression)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        if (table.has(TableKeys.COMPRESSION) || kinds.isEmpty()) {
            return table.constant(TableKeys.COMPRESSION, Compression.class);
        }
        return kinds.size() == 1 ? kinds.get(0) : Compression.MIXED;
    }

    private List<TableStats.PartitionStats> partitions() {
        List<TableStats.PartitionStats> partitions = new ArrayList<>();
        for (Entry entry : table.list(TableKeys.PARTITIONS)) {
            partitions.add(new TableStats.PartitionStats(
                    entry.getOr(TableKeys.Partition.NAME, String.valueOf(partitions.size() + 1)),
                    ColumnValues.of(entry, TableKeys.Partition.BOUNDARY, ColumnType.UNKNOWN),
                    entry.get(TableKeys.Partition.ROWS),
                    entry.get(TableKeys.Partition.BLOCKS),
                    entry.integer(TableKeys.Partition.PCTFREE),
                    entry.constant(TableKeys.Partition.COMPRESSION, Compression.class)));
        }
        return List.copyOf(partitions);
    }

    private TableStats.@Nullable Modifications modifications() {
        Entry changes = table.get(TableKeys.MODIFICATIONS);
        return changes == null
                ? null
                : new TableStats.Modifications(
                        changes.getOr(TableKeys.Changes.INSERTS, 0L),
                        changes.getOr(TableKeys.Changes.UPDATES, 0L),
                        changes.getOr(TableKeys.Changes.DELETES, 0L));
    }

    private List<TableStats.Growth> growth() {
        List<Entry> kinds = table.list(TableKeys.GROWTH);
        double shared = kinds.stream()
                .mapToDouble(kind -> kind.getOr(TableKeys.Growth.SHARE, 0.0))
                .sum();
        if (shared > 1 + ROUNDING) {
            throw kinds.get(0).error("the shares in the growth of " + table.name() + " add up to more than 1.");
        }
        if (kinds.stream().filter(kind -> !kind.has(TableKeys.Growth.SHARE)).count() > 1) {
            throw kinds.get(0).error("in the growth of " + table.name() + ", all kinds of row but one need a 'share'.");
        }
        return kinds.stream().map(kind -> growth(kind, Math.max(0, 1 - shared))).toList();
    }

    private TableStats.Growth growth(Entry kind, double shareLeft) {
        Long first = kind.get(TableKeys.Growth.INSERT_BYTES);
        Long last = kind.get(TableKeys.Growth.FINAL_BYTES);
        if (first == null || last == null) {
            throw kind.error("the growth of " + table.name() + " needs both 'insert_bytes' and 'final_bytes'.");
        }
        List<Integer> sizes = Stream.of(List.of(first), kind.list(TableKeys.Growth.STEPS), List.of(last))
                .flatMap(List::stream)
                .map(Math::toIntExact)
                .toList();
        Long delay = kind.get(TableKeys.Growth.DELAY_ROWS);
        if (delay == null && kind.has(TableKeys.Growth.TIMING)) {
            delay = "immediate".equals(kind.get(TableKeys.Growth.TIMING)) ? 0 : Long.MAX_VALUE;
        }
        return new TableStats.Growth(kind.getOr(TableKeys.Growth.SHARE, shareLeft), sizes, delay);
    }

    private TableStats.@Nullable Rowgroups rowgroups() {
        Entry entry = table.get(TableKeys.ROWGROUPS);
        if (entry == null) {
            return null;
        }
        List<TableStats.Rowgroup> sample =
                entry.list(RowgroupKeys.SAMPLE).stream().map(this::rowgroup).toList();
        long deltaRows = entry.getOr(RowgroupKeys.DELTA_ROWS, 0L);
        long deleted = entry.getOr(RowgroupKeys.DELETED_ROWS, 0L);
        long rowsLeft = entry.has(RowgroupKeys.COMPRESSED)
                ? Math.max(0, table.getOr(TableKeys.ROWS, 0L) - deltaRows) + deleted
                : sample.stream().mapToLong(TableStats.Rowgroup::rows).sum();
        long compressedRows = entry.getOr(RowgroupKeys.COMPRESSED_ROWS, rowsLeft);
        if (deleted > compressedRows) {
            throw entry.error(
                    "'deleted_rows' of " + table.name() + " is more than 'compressed_rows', which includes them.");
        }
        return new TableStats.Rowgroups(
                entry.getOr(RowgroupKeys.COMPRESSED, (long) sample.size()),
                compressedRows,
                entry.get(RowgroupKeys.DELETED_ROWS),
                entry.getOr(RowgroupKeys.DELTA, 0L),
                deltaRows,
                sample);
    }

    private TableStats.Rowgroup rowgroup(Entry entry) {
        Map<String, TableStats.Range> ranges = new LinkedHashMap<>();
        for (Entry range : entry.list(RowgroupKeys.Sampled.RANGES)) {
            ColumnType type = columns.typeOf(range.name());
            Value low = ColumnValues.of(range, RowgroupKeys.Range.LOW, type);
            Value high = ColumnValues.of(range, RowgroupKeys.Range.HIGH, type);
            ColumnValues.checkOrder(range, low, high);
            if (low != null && high != null) {
                ranges.put(columns.spelled(range.name()), new TableStats.Range(low, high));
            }
        }
        return new TableStats.Rowgroup(entry.getOr(RowgroupKeys.Sampled.ROWS, 0L), Collections.unmodifiableMap(ranges));
    }
}
