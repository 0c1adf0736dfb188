package goldilint.engine.columnstore;

import goldilint.catalog.Column;
import goldilint.catalog.ColumnType;
import goldilint.catalog.Columnstore;
import goldilint.catalog.Distribution;
import goldilint.catalog.Index;
import goldilint.catalog.ObjectName;
import goldilint.catalog.Partitioning;
import goldilint.catalog.RebuiltDirective;
import goldilint.catalog.Table;
import goldilint.catalog.TableStats;
import goldilint.catalog.Value;
import goldilint.estimate.ColumnDistribution;
import goldilint.estimate.ColumnKind;
import goldilint.finding.Input;
import goldilint.source.Origin;
import goldilint.source.Sourced;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A table with a columnstore, or a rowstore that is to be copied, as its DDL and the snapshot describe it.
 *
 * @param planned the columnstore that a heap or B-tree would get
 */
public record ColumnstoreTable(Table table, @Nullable Columnstore planned) {
    /** With fewer deleted rows than one in this many, the rowgroups tell nothing that num_rows does not. */
    private static final int FEW_DELETED = 20;

    public ColumnstoreTable(Table table) {
        this(table, null);
    }

    /** The table is still a heap or B-tree. */
    public boolean isPlanned() {
        return planned != null;
    }

    public Columnstore index() {
        return planned != null ? planned : Objects.requireNonNull(table.columnstore());
    }

    public RebuiltDirective directive() {
        return table.columnstore() == null ? RebuiltDirective.NONE : index().directive();
    }

    public ObjectName name() {
        return table.name();
    }

    public TableStats stats() {
        return table.stats();
    }

    public Column column(String name) {
        return ColumnKind.find(table, name);
    }

    /** The columnstore holds the column. */
    public boolean stores(String column) {
        return index().clustered() || index().columns().contains(column);
    }

    /** A snapshot key of this table. */
    public String key(String suffix) {
        return Input.key(table.name(), suffix);
    }

    public @Nullable Long knownRows() {
        TableStats.Rowgroups rowgroups = stats().rowgroups();
        // A count may be older than the deletes, or include their rows.
        if (rowgroups != null
                && table.columnstore() != null
                && index().filter() == null
                && rowgroups.rows() - rowgroups.liveRows() > rowgroups.rows() / FEW_DELETED) {
            return rowgroups.liveRows();
        }
        if (stats().rows() != null) {
            return stats().rows();
        }
        if (rowgroups != null) {
            return rowgroups.liveRows();
        }
        List<Long> partitions = partitionRows();
        return partitions.isEmpty()
                ? null
                : partitions.stream().mapToLong(Long::longValue).sum();
    }

    /** The measured rowgroups, unless the DDL has rebuilt the table since. A replicated table's are not those that queries read. */
    public TableStats.@Nullable Rowgroups measuredRowgroups() {
        TableStats.Rowgroups rowgroups = stats().rowgroups();
        boolean sameOrder = stats().order() == null || index().order().equals(stats().order());
        return rowgroups != null
                        && !isReplicated()
                        && sameOrder
                        && !index().directive().replaces(rowgroups)
                ? rowgroups
                : null;
    }

    public boolean isReplicated() {
        Distribution distribution = table.distribution();
        return distribution != null && distribution.method() == Distribution.Method.REPLICATE;
    }

    public boolean isSorted() {
        return !sortKey().isEmpty();
    }

    /** The key that it was built in: its ORDER, or that of the B-tree it replaced. */
    public List<String> sortKey() {
        if (table.columnstore() == null) {
            return List.of();
        }
        return index().order().isEmpty() ? index().presortedBy() : index().order();
    }

    /** A snapshot may still describe the partitions that a rebuild did away with. */
    public @Nullable Partitioning partitioning() {
        return directive().withoutPartitions() ? null : table.partitioning();
    }

    /** The partitions that the database has, as far as is known. */
    public @Nullable Partitioning deployedPartitioning() {
        Partitioning exported = table.exported().partitioning();
        return exported == null || directive().withoutPartitions() ? partitioning() : exported;
    }

    /** Boundaries that only the snapshot has are values of rows, so a report may hold them only if they are dates. */
    public boolean mayPrintBoundaries() {
        Partitioning exported = table.exported().partitioning();
        return exported == null
                || exported.boundaries()
                        .allMatch(boundary ->
                                boundary.kind() == Value.Kind.DATE || ColumnDistribution.isDayKey(boundary));
    }

    /** Null also where the partition function is unknown, so that the table counts as one partition. */
    public @Nullable String partitionColumn() {
        Partitioning partitioning = partitioning();
        return partitioning == null || partitioning.columns().isEmpty() || partitionCount() < 2
                ? null
                : partitioning.columns().get(0);
    }

    public int partitionCount() {
        Partitioning partitioning = partitioning();
        if (partitioning == null) {
            return 1;
        }
        int declared = partitioning.partitions().size();
        return declared > 1 ? declared : Math.max(1, stats().partitions().size());
    }

    /** The boundaries that are literals. */
    public List<Value> boundaries() {
        Partitioning partitioning = partitioning();
        String column = partitionColumn();
        if (partitioning == null || column == null) {
            return List.of();
        }
        ColumnType type = column(column).type();
        return partitioning.boundaries().map(boundary -> boundary.as(type)).toList();
    }

    public boolean boundaryGoesRight() {
        Partitioning partitioning = partitioning();
        return partitioning != null && partitioning.boundaryGoesRight();
    }

    /** The snapshot's rows in each partition; empty unless it lists just the partitions that the DDL has. */
    public List<Long> partitionRows() {
        List<TableStats.PartitionStats> measured = stats().partitions();
        List<Long> rows = measured.stream()
                .map(TableStats.PartitionStats::rows)
                .filter(Objects::nonNull)
                .toList();
        return rows.size() == partitionCount() ? rows : List.of();
    }

    /** Without a load order, a nonclustered columnstore follows its table's B-tree, and rows arrive by identity. */
    public Sourced<List<String>> arrival() {
        if (!stats().loadOrder().isEmpty()) {
            return new Sourced<>(stats().loadOrder(), Origin.SNAPSHOT);
        }
        for (Index each : table.indexes()) {
            if (each.kind() == Index.Kind.CLUSTERED && !index().clustered()) {
                boolean exported = each.sql().isEmpty()
                        && table.constraints().stream()
                                .noneMatch(key -> key.columns().equals(each.columns()))
                        && !stats().indexes().isEmpty();
                return new Sourced<>(each.columns(), exported ? Origin.SNAPSHOT : Origin.DDL);
            }
        }
        return Sourced.assumed(identity().map(column -> List.of(column.name())).orElse(List.of()));
    }

    public Optional<Column> identity() {
        return table.columns().all().stream()
                .filter(column -> column.is(Column.Trait.IDENTITY))
                .findFirst();
    }

    /** The columns on which rowgroups or partitions were arranged so as to be eliminated. */
    public List<String> arrangedColumns() {
        List<String> columns = new ArrayList<>(sortKey());
        Partitioning partitioning = partitioning();
        columns.addAll(partitioning == null ? List.of() : partitioning.columns());
        columns.addAll(stats().loadOrder());
        return columns;
    }

    /** The same, with the key of a rebuild. */
    public List<String> arrangedBy(RebuildTarget target) {
        List<String> columns = arrangedColumns();
        columns.addAll(target.key());
        return columns;
    }
}
