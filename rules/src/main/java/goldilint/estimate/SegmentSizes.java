package goldilint.estimate;

import goldilint.algebra.TableUse;
import goldilint.catalog.Index;
import goldilint.catalog.SystemStats;
import goldilint.catalog.Table;
import goldilint.catalog.TableSegment;
import goldilint.catalog.TableStats;
import goldilint.sim.PageLayout;
import goldilint.sim.join.BTree;
import goldilint.sim.join.Lookup;
import goldilint.source.Sourced;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The sizes of tables and their indexes: the snapshot's, or else worked out from the DDL. */
public final class SegmentSizes {
    private static final int DEFAULT_INDEX_PCTFREE = 10;

    /** Assumed: a bitmap index takes this much for a row whose neighbours have other values. */
    private static final double BITMAP_BYTES_A_ROW = 2;

    private final SystemStats system;
    private final long assumedRows;
    private final Map<Table, TableSize> byTable = new ConcurrentHashMap<>();
    private final Map<Table, List<TableSegment>> segments = new ConcurrentHashMap<>();

    /** A table whose size the snapshot lacks is taken to hold the given number of rows. */
    public SegmentSizes(SystemStats system, long assumedRows) {
        this.system = system;
        this.assumedRows = assumedRows;
    }

    public TableSize of(Table table) {
        // Every step of a plan asks, and computeIfAbsent may lock even where it finds the key.
        TableSize known = byTable.get(table);
        return known != null ? known : byTable.computeIfAbsent(table, this::measure);
    }

    private TableSize measure(Table table) {
        TableSize size = TableSize.of(table, system);
        if (!size.isUnknown()) {
            return size;
        }
        long blocks = (long) Math.ceil(assumedRows
                / TableSize.rowsPerBlock(table, size.layout(), size.rowBytes().value()));
        return new TableSize(Sourced.assumed(assumedRows), size.rowBytes(), Sourced.assumed(blocks), size.layout());
    }

    public double rows(Table table) {
        return Math.max(1, of(table).rows().value());
    }

    public double blocks(Table table) {
        return Math.max(1, of(table).blocks().value());
    }

    public PartitionPruning pruning(TableUse use) {
        return PartitionPruning.of(use, segments.computeIfAbsent(use.table(), TableSegment::allOf));
    }

    public BTree tree(Table table, Index index) {
        TableStats.IndexStats stats = table.stats().index(index);
        double filled = index.kind() == Index.Kind.BITMAP || table.indexesNulls() ? 1 : 0;
        for (String column : index.columns()) {
            filled = Math.max(filled, new ColumnDistribution(table, column).nonNullShare());
        }
        double entries = Math.max(1, rows(table) * filled);
        Long measured = stats.leafBlocks();
        double leaves = Math.max(1, measured != null ? measured : leaves(table, index, entries));
        double trees = index.local() ? PartitionPruning.countOf(table) : 1;
        boolean paged = TableSize.isPaged(table);
        int blevel = Objects.requireNonNullElse(
                stats.blevel(),
                paged
                        ? PageLayout.blevelFor(leaves / trees, RowWidth.of(table, index.columns()))
                        : BTree.blevelFor(leaves / trees));
        return new BTree(
                table.name() + "/" + index.columns() + (paged ? index.name() : ""), entries, leaves, blevel, paged);
    }

    /** Without a clustering factor, rows are taken to lie in the index's order: no finding rests on a worse guess. */
    public Lookup.Heap heap(Table table, Index index) {
        Long measured = table.stats().index(index).clusteringFactor();
        return new Lookup.Heap(
                table.name().toString(), blocks(table), measured == null ? blocks(table) : measured, getsPerRow(table));
    }

    /** A key lookup goes down the whole clustered index, even for keys in order, and a RID lookup gets one page. 0 for Oracle. */
    public double getsPerRow(Table table) {
        Index clustered = table.clusteredIndex();
        return clustered != null ? tree(table, clustered).blevel() + 1 : TableSize.isPaged(table) ? 1 : 0;
    }

    private double leaves(Table table, Index index, double entries) {
        if (TableSize.isPaged(table) && index.kind() != Index.Kind.CLUSTERED) {
            Set<String> held = table.columnsIn(index);
            return PageLayout.leavesFor(
                    entries,
                    RowWidth.of(table, held) + (table.clusteredIndex() == null ? PageLayout.RID_BYTES : 0),
                    held.size());
        }
        int blockBytes = of(table).layout().blockBytes();
        int pctfree = Objects.requireNonNullElse(index.pctfree(), DEFAULT_INDEX_PCTFREE);
        return switch (index.kind()) {
            case CLUSTERED -> blocks(table);
            case BITMAP -> Math.ceil(entries * BITMAP_BYTES_A_ROW / blockBytes);
            default ->
                BTree.leavesFor(entries, RowWidth.of(table, index.columns()), index.unique(), blockBytes, pctfree);
        };
    }
}
