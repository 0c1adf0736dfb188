package goldilint.stats;

import goldilint.algebra.SqlLiteral;
import goldilint.catalog.ColumnType;
import goldilint.catalog.Partitioning;
import goldilint.catalog.Value;
import goldilint.source.Dialect;
import goldilint.stats.format.Entry;
import goldilint.stats.format.TableKeys;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A table's partitioning in the snapshot, and how it compares with the DDL's. */
record Partitions(Entry table, TableColumns columns, Dialect dialect) {
    /** Null where it shows none, or nothing that differs from what is written. The key may come from the DDL alone. */
    @Nullable
    Partitioning unless(@Nullable Partitioning written) {
        List<Entry> entries = table.list(TableKeys.PARTITIONS);
        if (entries.isEmpty()) {
            // Only a whole T-SQL export shows, by listing none, that a table has no partitions.
            boolean whole = dialect.isTsql() && table.has(TableKeys.STORAGE) && columns.areAllNumbered();
            return (written == null || !whole || written.partitions().size() == 1)
                    ? null
                    : new Partitioning(
                            written.method(),
                            written.columns(),
                            List.of(Partitioning.Partition.plain(null, null)),
                            written.boundaryGoesRight(),
                            false,
                            false,
                            "");
        }
        List<String> key = table.has(TableKeys.PARTITION_COLUMNS) || written == null
                ? columns.listed(table, TableKeys.PARTITION_COLUMNS)
                : written.columns();
        if (dialect.isTsql() && key.isEmpty()) {
            return null;
        }
        ColumnType type = key.isEmpty() ? ColumnType.UNKNOWN : columns.columns().typeOf(key.get(0));
        List<Partitioning.Partition> partitions = entries.stream()
                .map(entry -> Partitioning.Partition.plain(
                        entry.get(TableKeys.Partition.NAME),
                        ColumnValues.of(entry, TableKeys.Partition.BOUNDARY, type)))
                .toList();
        Partitioning.Method method = Objects.requireNonNullElse(
                table.constant(TableKeys.PARTITION_METHOD, Partitioning.Method.class),
                key.isEmpty() ? Partitioning.Method.OTHER : Partitioning.Method.RANGE);
        boolean goesRight = !dialect.isTsql()
                || ((written != null && !table.has(TableKeys.PARTITION_RANGE))
                        ? written.boundaryGoesRight()
                        : "right".equals(table.get(TableKeys.PARTITION_RANGE)));
        // Where the DDL has the boundaries, a snapshot may give just the rows.
        boolean hasClause = dialect.isTsql()
                && (written == null
                        || partitions.stream()
                                        .filter(each -> each.boundary() != null)
                                        .count()
                                == partitions.size() - 1);
        Partitioning exported = new Partitioning(
                method, key, partitions, goesRight, false, false, hasClause ? clause(key.get(0), type, goesRight) : "");
        return written == null || differ(written, exported) ? exported : null;
    }

    /** Whether the exported boundaries are the written ones, with later ones added and perhaps the first ones merged. */
    static boolean continues(Partitioning written, Partitioning exported) {
        List<Double> before = positions(written);
        List<Double> now = positions(exported);
        if (before.isEmpty()
                || now.isEmpty()
                || !sameKey(written, exported)
                || now.size() != exported.partitions().size() - 1) {
            return false;
        }
        List<Double> kept =
                before.stream().filter(position -> position >= now.get(0)).toList();
        return now.size() > kept.size() && now.subList(0, kept.size()).equals(kept);
    }

    /** It names no boundary, since those are values. Partitions that the database adds by itself are no drift. */
    static Optional<String> drift(@Nullable Partitioning written, Partitioning exported) {
        int count = exported.partitions().size();
        if (written == null) {
            return Optional.of("the partition count is " + count + ", not 1");
        }
        if (!sameKey(written, exported)) {
            return Optional.of("the partition key or its range differs");
        }
        int declared = written.partitions().size();
        return written.automatic()
                ? Optional.empty()
                : Optional.of(
                        count == declared
                                ? "the partition boundaries differ"
                                : "the partition count is " + count + ", not " + declared);
    }

    private static boolean differ(Partitioning written, Partitioning exported) {
        List<Double> before = positions(written);
        List<Double> now = positions(exported);
        return !sameKey(written, exported)
                || written.partitions().size() != exported.partitions().size()
                || (before.size() == now.size() && !before.equals(now));
    }

    private static boolean sameKey(Partitioning written, Partitioning exported) {
        return written.columns().equals(exported.columns())
                && (written.sql().isEmpty() || written.boundaryGoesRight() == exported.boundaryGoesRight());
    }

    private static List<Double> positions(Partitioning partitioning) {
        return partitioning
                .boundaries()
                .filter(Value::hasPosition)
                .map(Value::position)
                .toList();
    }

    private String clause(String column, ColumnType type, boolean goesRight) {
        if (dialect == Dialect.SQLSERVER) {
            String scheme = table.get(TableKeys.PARTITION_SCHEME);
            return scheme == null ? "" : Partitioning.schemeClause(scheme, column);
        }
        List<Entry> partitions = table.list(TableKeys.PARTITIONS);
        List<String> boundaries = partitions.subList(0, partitions.size() - 1).stream()
                .map(entry -> literal(entry, type)
                        .orElseThrow(() -> entry.error(
                                "every partition of " + table.name() + " but the last needs a 'boundary'.")))
                .toList();
        return Partitioning.synapseClause(column, goesRight, boundaries);
    }

    /** A boundary that starts with its year is kept as written, since a {@link Value} drops fractions of a second. */
    private static Optional<String> literal(Entry partition, ColumnType type) {
        String written = partition.getOr(TableKeys.Partition.BOUNDARY, "");
        return Optional.ofNullable(ColumnValues.of(partition, TableKeys.Partition.BOUNDARY, type))
                .map(value -> switch (value.kind()) {
                    case NUMBER -> value.text();
                    case DATE -> SqlLiteral.string(Value.parseDate(written).isPresent() ? written : value.text());
                    case TEXT -> "N" + SqlLiteral.string(written);
                });
    }
}
