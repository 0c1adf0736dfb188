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
     * One partition. The last range has no boundary, nor does one whose boundary is not a literal.
     *
     * @param listed the values of a list partition on one column; empty unless all are known literals
     */
    public record Partition(
            @Nullable String name,
            @Nullable Value boundary,
            List<Value> listed,
            Segment segment,
            List<String> subpartitions) {

        /** One of which only the name and the boundary may be known. */
        public static Partition plain(@Nullable String name, @Nullable Value boundary) {
            return new Partition(name, boundary, List.of(), Segment.UNDECLARED, List.of());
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
