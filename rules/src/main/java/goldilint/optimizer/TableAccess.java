package goldilint.optimizer;

import goldilint.algebra.Expr;
import goldilint.algebra.Filter;
import goldilint.algebra.TableUse;
import goldilint.catalog.Index;
import goldilint.catalog.Partitioning;
import goldilint.catalog.Table;
import goldilint.catalog.TableStats;
import goldilint.estimate.Cardinality;
import goldilint.estimate.PartitionPruning;
import goldilint.estimate.SegmentSizes;
import goldilint.estimate.Selectivity;
import goldilint.finding.Lazy;
import goldilint.optimizer.PlanNode.Kind;
import goldilint.sim.join.BTree;
import goldilint.sim.join.Operation;
import goldilint.source.MissingInput;
import goldilint.source.Origin;
import goldilint.stats.plan.Count;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One table as its query block needs it, and the steps that can read it. */
final class TableAccess {
    final Optimizer optimizer;
    final TableUse use;
    final Table table;
    final SegmentSizes sizes;

    /** Its own filters, and those that an OR across several tables implies. */
    final List<Filter> filters;

    /** The rows that pass them. */
    final Cardinality filtered;

    /** Its columns that a join holds to a value, so that their NULLs are of no use. */
    private final Set<String> joinedColumns;

    // Each order in which the tables are joined asks for these again.
    private final List<Index> indexes;
    private final Lazy<Boolean> changed;
    private final IdentityHashMap<Index, BTree> trees = new IdentityHashMap<>(4);

    private final IdentityHashMap<Index, Set<String>> columns = new IdentityHashMap<>(4);
    private @Nullable PlanNode alone;

    /** Whether to scan or to probe it rests on this guess about the other tables' rows. */
    @Nullable
    MissingInput joinGuess;

    TableAccess(Optimizer optimizer, TableUse use, List<Filter> filters, Set<String> joinedColumns) {
        this.optimizer = optimizer;
        this.use = use;
        this.table = use.table();
        this.sizes = optimizer.estimator.sizes();
        this.filters = filters;
        this.joinedColumns = joinedColumns;
        SuppliedPlan.Read supplied = optimizer.guide.supplied(use);
        Count count =
                supplied == null || supplied.isLoop() ? null : supplied.access().rows();
        Cardinality estimate = optimizer.estimator.filtered(use, filters);
        this.filtered = count == null
                ? estimate
                : estimate.counted(count.value(), Origin.PLAN).of(use.id(), estimate.order());
        this.indexes = usableIndexes();
        this.changed = new Lazy<>(() -> optimizer.query.changes(use));
    }

    double scale() {
        return optimizer.assumptions.scaleOf(use.id());
    }

    List<Index> indexes() {
        return indexes;
    }

    /** The cheapest way to read all of it once. */
    PlanNode alone() {
        if (alone == null) {
            alone = Objects.requireNonNull(AccessPaths.once(this, RowGoal.ALL));
        }
        return alone;
    }

    private List<Index> usableIndexes() {
        List<Index> usable = new ArrayList<>();
        for (Index index : table.indexes()) {
            if (index.usable()
                    && index.kind() != Index.Kind.OTHER
                    && index.kind() != Index.Kind.BITMAP_JOIN
                    && !index.columns().isEmpty()
                    && hasWantedRows(index)) {
                usable.add(index);
            }
        }
        return usable;
    }

    private boolean hasWantedRows(Index index) {
        return index.filter() == null
                || optimizer.buildsIndex
                || IndexFilter.of(index, use)
                        .filter(tests -> tests.stream()
                                .allMatch(test -> (test.operator() == Filter.Operator.IS_NOT_NULL
                                                && joinedColumns.contains(test.column()))
                                        || filters.stream().anyMatch(filter -> IndexFilter.implies(filter, test))))
                        .isPresent();
    }

    /** The conditions that all of an index's entries meet. */
    List<Filter> filterOf(Index index) {
        return List.copyOf(IndexFilter.of(index, use).orElse(List.of()));
    }

    BTree tree(Index index) {
        return trees.computeIfAbsent(index, this::measure);
    }

    /** A filtered index has its share of the rows. */
    private BTree measure(Index index) {
        BTree all = sizes.tree(table, index);
        if (index.filter() == null) {
            return all;
        }
        double share = Selectivity.of(table, filterOf(index)).value();
        TableStats.IndexStats measured = table.stats().index(index);
        double leaves = Math.max(1, all.leafBlocks() * (measured.leafBlocks() == null ? share : 1));
        return new BTree(
                all.name(),
                Math.max(1, all.entries() * share),
                leaves,
                Objects.requireNonNullElse(measured.blevel(), BTree.blevelFor(leaves)),
                all.readsAhead());
    }

    /** Every entry of the index passes the filter. */
    boolean isSettledBy(Index index, Filter filter) {
        return index.filter() != null && filterOf(index).stream().anyMatch(test -> IndexFilter.implies(test, filter));
    }

    /** A full scan of the table, or of an index, that stops after a share of the partitions it cannot rule out. */
    PlanNode scan(
            @Nullable Index index,
            double starts,
            double share,
            boolean onePartition,
            Cardinality output,
            @Nullable MissingInput guess) {
        PartitionPruning pruning = optimizer.estimator.pruning(use);
        double partitions = index != null && !index.local()
                ? 1
                : onePartition
                        ? Math.min(
                                pruning.share().value(),
                                PartitionPruning.shareOfOne(table).value())
                        : pruning.share().value();
        double read = partitions * sampledShare() * share;
        double blocks = Math.max(
                1, read * (index == null ? sizes.blocks(table) : tree(index).leafBlocks()));
        double rows = read
                * (index == null || index.filter() == null
                        ? sizes.rows(table)
                        : tree(index).entries());

        Operation.Scan work =
                new Operation.Scan(blocks, sizes.of(table).layout().blockBytes(), rows, starts, null);
        int degree = starts > 1 ? 1 : optimizer.settings.degree().applyAsInt(use);
        CostFormulas costs = optimizer.settings.costs();
        double cost =
                costs.inParallel(costs.scan(work, !filters.isEmpty()), degree) * optimizer.assumptions.scanCostFactor();
        MissingInput first = sizes.of(table).isUnknown()
                ? MissingInput.TABLE_SIZE
                : guess == null && pruning.share().isAssumed() ? MissingInput.COLUMN_STATISTICS : guess;
        PlanNode.Access access = new PlanNode.Access(use, index, pruning.count(), degree, null);
        return new PlanNode(
                index == null ? Kind.TABLE_SCAN : Kind.INDEX_FAST_FULL_SCAN,
                List.of(),
                starts,
                output,
                cost,
                work,
                first,
                access);
    }

    /** Gets of rows by their addresses, which a child step has found or the statement gives. */
    PlanNode fetchByRowid(
            List<PlanNode> children,
            double starts,
            double gets,
            double blocks,
            double cost,
            Cardinality output,
            @Nullable MissingInput guess) {
        Operation work = new Operation.BlockReads(table.name().toString(), sizes.blocks(table), gets, blocks);
        return new PlanNode(
                Kind.ROW_FETCH,
                children,
                starts,
                output,
                cost,
                work,
                guess,
                new PlanNode.Access(use, null, 1, 1, null));
    }

    boolean isCoveredBy(Index index) {
        return isCoveredBy(List.of(index), columnsIn(index));
    }

    boolean isCoveredBy(List<Index> indexes) {
        Set<String> held = new HashSet<>();
        indexes.forEach(index -> held.addAll(columnsIn(index)));
        return isCoveredBy(indexes, held);
    }

    /** Rows that the statement changes are read from the table, whatever an index holds. */
    private boolean isCoveredBy(List<Index> indexes, Set<String> held) {
        if (indexes.get(0).kind() == Index.Kind.CLUSTERED) {
            return true;
        }
        return held.size() >= use.projected().size()
                && held.containsAll(use.projected())
                && table.columns().isComplete()
                && (held.containsAll(use.filtered())
                        || (indexes.size() == 1
                                && filters.stream().allMatch(filter -> canTest(indexes.get(0), filter))))
                && !changed.get();
    }

    /** Whether a filter can be tested on an index's entries. */
    boolean canTest(Index index, Filter filter) {
        if (filter instanceof Filter.Comparison test && (holds(index, test.subject()) || isSettledBy(index, filter))) {
            return true;
        }
        boolean readsOwn = false;
        for (Expr.ColumnRef column : filter.columns()) {
            if (column.source() == use.id()) {
                if (!columnsIn(index).contains(column.name())) {
                    return false;
                }
                readsOwn = true;
            }
        }
        return readsOwn;
    }

    private Set<String> columnsIn(Index index) {
        Set<String> held = columns.get(index);
        if (held == null) {
            held = table.columnsIn(index);
            columns.put(index, held);
        }
        return held;
    }

    boolean holds(Index index, Expr expression) {
        for (String keyPart : columnsIn(index)) {
            if (use.isKeyPart(keyPart, expression)) {
                return true;
            }
        }
        return false;
    }

    /** Oracle's B-trees have no entry for a row whose whole key is null. */
    boolean hasEveryRowIn(Index index) {
        return IndexMatch.holdsNullsOf("", index, use, filters)
                || index.columns().stream().anyMatch(joinedColumns::contains);
    }

    /** The guess without which a full scan might have been an index read, or a smaller scan. */
    @Nullable
    MissingInput scanGuess() {
        if (optimizer.guide.asksForAPath(use)) {
            return null;
        }
        return filtered.guess() == MissingInput.COLUMN_STATISTICS
                        && filters.stream().anyMatch(this::mayBeSearchedWith)
                ? MissingInput.COLUMN_STATISTICS
                : joinGuess;
    }

    /** An undefined variable may stand for any condition. */
    private boolean mayBeSearchedWith(Filter filter) {
        if (filter instanceof Filter.Comparison) {
            return indexes().stream()
                    .anyMatch(index -> !IndexMatch.of(index, 0, use, List.of(filter), List.of())
                            .isEmpty());
        }
        List<String> columns =
                filter.columns().stream().map(Expr.ColumnRef::name).toList();
        Partitioning partitioning = table.partitioning();
        return Stream.concat(
                        indexes().stream().map(Index::columns),
                        Stream.ofNullable(partitioning).map(Partitioning::columns))
                .anyMatch(key -> columns.isEmpty() || (!key.isEmpty() && columns.contains(key.get(0))));
    }

    /** SAMPLE BLOCK reads only its share of the blocks; an unknown share is taken to be small. */
    private double sampledShare() {
        for (Filter filter : filters) {
            if (filter instanceof Filter.Sample sample && sample.byBlocks()) {
                return Objects.requireNonNullElse(sample.share(), 0.0);
            }
        }
        return 1;
    }
}
