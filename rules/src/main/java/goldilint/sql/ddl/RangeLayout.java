package goldilint.sql.ddl;

import goldilint.catalog.ColumnType;
import goldilint.catalog.Columns;
import goldilint.catalog.Partitioning;
import java.util.List;

/** How a T-SQL table is partitioned: by Synapse's own clause, or on a SQL Server partition scheme. */
sealed interface RangeLayout {
    String column();

    RangeLayout on(String otherColumn);

    Partitioning toPartitioning(Columns columns, Spaces spaces);

    record Inline(String column, RangeFunction function) implements RangeLayout {
        @Override
        public RangeLayout on(String otherColumn) {
            return new Inline(otherColumn, function);
        }

        @Override
        public Partitioning toPartitioning(Columns columns, Spaces spaces) {
            ColumnType type = columns.typeOf(column);
            return function.toPartitioning(column, type, function.synapseClause(column, type));
        }
    }

    record OnScheme(String column, String scheme) implements RangeLayout {
        @Override
        public RangeLayout on(String otherColumn) {
            return new OnScheme(otherColumn, scheme);
        }

        /** A scheme that the project does not define gives one listed partition, and more that are not listed. */
        @Override
        public Partitioning toPartitioning(Columns columns, Spaces spaces) {
            String sql = Partitioning.schemeClause(scheme, column);
            Partitioning.Partition only = Partitioning.Partition.plain(null, null);
            return spaces.functionOfScheme(scheme)
                    .map(function -> function.toPartitioning(column, columns.typeOf(column), sql))
                    .orElseGet(() -> new Partitioning(
                            Partitioning.Method.RANGE, List.of(column), List.of(only), false, true, false, sql));
        }
    }
}
