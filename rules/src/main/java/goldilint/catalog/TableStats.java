package goldilint.catalog;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a snapshot says of one table. An absent figure is unknown.
 *
 * @param chainedRows absent also where the dictionary says 0, because only ANALYZE fills it
 * @param growth one entry for each kind of row; rows outside their shares do not grow
 * @param loadOrder the columns by which arriving rows are sorted
 * @param loadBatchRows the rows that one load adds to a columnstore
 * @param order the columnstore's ORDER key when the snapshot was taken
 * @param columns by the column's name in the table
 * @param indexes by the index's name in the table
 * @param schema the one that the snapshot names, which the DDL may leave open
 * @param distributionRows the rows in each of Synapse's distributions; empty if they were not counted
 */
public record TableStats(
        @Nullable Long rows,
        @Nullable Long blocks,
        @Nullable Double averageRowBytes,
        @Nullable Integer blockBytes,
        @Nullable Long chainedRows,
        @Nullable Integer pctfree,
        @Nullable Compression compression,
        @Nullable Degree degree,
        @Nullable Modifications modifications,
        List<Growth> growth,
        List<String> loadOrder,
        @Nullable Long loadBatchRows,
        @Nullable List<String> order,
        @Nullable Rowgroups rowgroups,
        List<PartitionStats> partitions,
        Map<String, ColumnStats> columns,
        Map<String, IndexStats> indexes,
        @Nullable String schema,
        List<Long> distributionRows) {
    public static final TableStats NONE = new TableStats(
            null, null, null, null, null, null, null, null, null, List.of(), List.of(), null, null, null, List.of(),
            Map.of(), Map.of(), null, List.of());

    public boolean isEmpty() {
        return rows == null && equals(NONE);
    }

    public ColumnStats column(String name) {
        return columns.getOrDefault(name, ColumnStats.NONE);
    }

    public IndexStats index(Index index) {
        ObjectName name = index.name();
        return name == null ? IndexStats.NONE : indexes.getOrDefault(name.name(), IndexStats.NONE);
    }

    public TableStats withRows(@Nullable Long otherRows, Map<String, ColumnStats> otherColumns) {
        return with(otherRows, otherColumns, indexes);
    }

    TableStats withIndex(String name, IndexStats figures) {
        Map<String, IndexStats> changed = new LinkedHashMap<>(indexes);
        changed.put(name, figures);
        return with(rows, columns, changed);
    }

    private TableStats with(
            @Nullable Long otherRows, Map<String, ColumnStats> otherColumns, Map<String, IndexStats> otherIndexes) {
        return new TableStats(
                otherRows,
                blocks,
                averageRowBytes,
                blockBytes,
                chainedRows,
                pctfree,
                compression,
                degree,
                modifications,
                growth,
                loadOrder,
                loadBatchRows,
                order,
                rowgroups,
                partitions,
                otherColumns,
                otherIndexes,
                schema,
                distributionRows);
    }

    /** Row changes since statistics were gathered. */
    public record Modifications(long inserts, long updates, long deletes) {}

    /**
     * How one kind of row grows. Sizes are stored bytes, header included.
     *
     * @param sizes the size at insert, then after each update in turn
     * @param delayRows the rows inserted between a row's insert and its update; {@code Long.MAX_VALUE} if the whole load
     *     comes first, and absent if the snapshot does not say
     */
    public record Growth(
            double share, List<Integer> sizes, @Nullable Long delayRows) {}

    /**
     * One partition, in partition order.
     *
     * @param boundary the value between its range and the next
     */
    public record PartitionStats(
            String name,
            @Nullable Value boundary,
            @Nullable Long rows,
            @Nullable Long blocks,
            @Nullable Integer pctfree,
            @Nullable Compression compression) {}

    /**
     * One column. The average length includes the length byte.
     *
     * @param leastDistinct a lower bound, where the values were not counted
     * @param skewed it has a histogram, so the rows of a value that {@code frequent} lacks are a guess
     * @param frequent the rows that hold each of the commonest values
     */
    public record ColumnStats(
            @Nullable Long distinct,
            @Nullable Long leastDistinct,
            @Nullable Long nulls,
            @Nullable Double averageBytes,
            @Nullable Value low,
            @Nullable Value high,
            boolean skewed,
            Map<Value, Long> frequent) {
        public static final ColumnStats NONE = new ColumnStats(null, null, null, null, null, null, false, Map.of());

        /** Some values are known to have far more rows than others. */
        public boolean isUneven() {
            return skewed || !frequent.isEmpty();
        }
    }

    public record IndexStats(
            @Nullable Integer blevel,
            @Nullable Long leafBlocks,
            @Nullable Long clusteringFactor,
            @Nullable Long distinctKeys) {
        public static final IndexStats NONE = new IndexStats(null, null, null, null);
    }

    /**
     * A columnstore's rowgroups as measured.
     *
     * @param sample compressed rowgroups with their value ranges: all of them, or those of some distributions
     */
    public record Rowgroups(
            long compressed,
            long compressedRows,
            @Nullable Long deletedRows,
            long delta,
            long deltaRows,
            List<Rowgroup> sample) {
        /** Without the rows that are known to be deleted. */
        public long liveRows() {
            return rows() - (deletedRows == null ? 0 : deletedRows);
        }

        public long rows() {
            return compressedRows + deltaRows;
        }
    }

    /** One compressed rowgroup, with the range of each column for which it is known. */
    public record Rowgroup(long rows, Map<String, Range> ranges) {}

    public record Range(Value low, Value high) {}
}
