package goldilint.catalog;

import goldilint.source.Dialect;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a table is partitioned.
 *
 * @param boundaryGoesRight a row equal to a boundary belongs to the next partition: RANGE RIGHT, VALUES LESS THAN
 * @param automatic the database adds partitions beyond those listed, as with INTERVAL
 * @param sql the T-SQL clause that restates it: {@code PARTITION (d RANGE RIGHT FOR VALUES (...))} on Synapse,
 *     {@code scheme (d)} on SQL Server; empty for Oracle
 */
public record Partitioning(
        Method method,
        List<String> columns,
        List<Partition> partitions,
        boolean boundaryGoesRight,
        boolean automatic,
        boolean composite,
        String sql) {
    public enum Method {
        RANGE,
        LIST,
        HASH,
        OTHER
    }

    /**
     * The upper end of a range partition.
     *
     * @param values one for each column of the key, up to the first that is not a literal
     * @param maxvalue MAXVALUE follows them
     */
    public record HighValue(List<Value> values, boolean maxvalue) {
        public static final HighValue UNKNOWN = new HighValue(List.of(), false);

        /** Its place along one column of the key; NaN where that is unknown. */
        public double position(int column) {
            if (column >= values.size()) {
                return maxvalue ? Double.POSITIVE_INFINITY : Double.NaN;
            }
            return values.get(column).hasPosition() ? values.get(column).position() : Double.NaN;
        }
    }

    /**
     * One partition.
     *
     * @param listed the values of a list partition on one column; empty unless all are known literals
     */
    public record Partition(
            @Nullable String name,
            HighValue highValue,
            List<Value> listed,
            Segment segment,
            List<String> subpartitions) {

        /** One of which only the name and the boundary may be known. */
        public static Partition plain(@Nullable String name, @Nullable Value boundary) {
            HighValue high = new HighValue(Stream.ofNullable(boundary).toList(), false);
            return new Partition(name, high, List.of(), Segment.UNDECLARED, List.of());
        }

        /** On the key's first column. The last range has none, nor does one whose boundary is not a literal. */
        public @Nullable Value boundary() {
            return highValue.values().isEmpty() ? null : highValue.values().get(0);
        }
    }

    /** The boundaries that are literals. */
    public Stream<Value> boundaries() {
        return partitions.stream().flatMap(partition -> Stream.ofNullable(partition.boundary()));
    }

    /** The {@link #sql} of a Synapse table, from its boundaries as SQL. */
    public static String synapseClause(String column, boolean boundaryGoesRight, List<String> boundaries) {
        return "PARTITION (" + Dialect.SYNAPSE.quoted(column) + " RANGE " + (boundaryGoesRight ? "RIGHT" : "LEFT")
                + " FOR VALUES (" + String.join(", ", boundaries) + "))";
    }

    /** The {@link #sql} of a SQL Server table. */
    public static String schemeClause(String scheme, String column) {
        return Dialect.SQLSERVER.quoted(scheme) + " (" + Dialect.SQLSERVER.quoted(column) + ")";
    }
}
