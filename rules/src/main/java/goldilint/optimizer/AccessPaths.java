package goldilint.optimizer;

import goldilint.algebra.Expr;
import goldilint.algebra.Filter;
import goldilint.algebra.SearchArgument;
import goldilint.algebra.TableUse;
import goldilint.catalog.Index;
import goldilint.estimate.Cardinality;
import goldilint.estimate.ColumnDistribution;
import goldilint.estimate.JoinKey;
import goldilint.estimate.PartitionPruning;
import goldilint.estimate.TableSize;
import goldilint.optimizer.PlanNode.Kind;
import goldilint.sim.join.Lookup;
import goldilint.sim.join.Operation;
import goldilint.source.MissingInput;
import goldilint.source.Origin;
import goldilint.stats.plan.Count;
import goldilint.stats.plan.TableRead;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses how to read one table: once, or for each of the rows so far. */
final class AccessPaths {
    /** Oracle takes a lookup of one unique key without weighing anything else. */
    private static final Comparator<PlanNode> KEY_LOOKUP_THEN_CHEAPEST =
            Comparator.comparing((PlanNode path) -> !isKeyLookup(path)).thenComparingDouble(PlanNode::cost);

    private final TableAccess table;
    private final TableUse use;
    private final PlanGuide guide;
    private final @Nullable Cardinality outer;
    private final List<JoinKey> keys;
    private final RowGoal goal;
    private final double starts;

    /** What all the starts would return if none stopped early. */
    private final Cardinality rows;

    private final List<PlanNode> hinted = new ArrayList<>();
    private final List<PlanNode> others = new ArrayList<>();

    private AccessPaths(
            TableAccess table, @Nullable Cardinality outer, List<JoinKey> keys, RowGoal goal, Cardinality rows) {
        this.table = table;
        this.use = table.use;
        this.guide = table.optimizer.guide;
        this.outer = outer;
        this.keys = keys;
        this.goal = goal;
        this.starts = outer == null ? 1 : outer.rows();
        this.rows = rows;
    }

    /** Null if no path gives the order that the goal requires. */
    static @Nullable PlanNode once(TableAccess table, RowGoal goal) {
        return new AccessPaths(table, null, List.of(), goal, table.filtered).cheapest(false);
    }

    /** Null if only a path that the join keys can search is wanted, and there is none. */
    static @Nullable PlanNode forEach(
            TableAccess table,
            Cardinality outer,
            List<JoinKey> keys,
            RowGoal goal,
            Cardinality rows,
            boolean keyedOnly) {
        return new AccessPaths(table, outer, keys, goal, rows).cheapest(keyedOnly);
    }

    /** Whether some join keys may lead to its rows: as rowids, through an index, or to one partition. */
    static boolean canBeSearchedWith(TableAccess table, List<JoinKey> keys) {
        if (keys.isEmpty()) {
            return false;
        }
        for (Index index : table.indexes()) {
            if (holdsAJoinKey(table, index, keys)) {
                return true;
            }
        }
        List<String> columns = joinedColumns(keys);
        return table.optimizer.guide.hasSuppliedPlan()
                || columns.contains(Filter.ROWID)
                || !SearchArgument.on(Filter.ROWID, table.filters).values().isEmpty()
                || PartitionPruning.isKeyAmong(columns, table.table);
    }

    static List<String> joinedColumns(List<JoinKey> keys) {
        List<String> columns = new ArrayList<>();
        for (JoinKey key : keys) {
            if (key.isEquality() && key.inner() instanceof Expr.ColumnRef column) {
                columns.add(column.name());
            }
        }
        return columns;
    }

    private @Nullable PlanNode cheapest(boolean keyedOnly) {
        SuppliedPlan.Read supplied = guide.suppliedRead(use);
        if (supplied != null && supplied.isIndexed()) {
            return asSupplied(supplied.access());
        }
        double rowids = joinedColumns(keys).contains(Filter.ROWID)
                ? 1
                : SearchArgument.on(Filter.ROWID, table.filters).values().size();
        if (rowids > 0) {
            double gets = starts * rowids;
            MissingInput guess = outer == null ? null : outer.guess();
            offer(
                    table.fetchByRowid(
                            List.of(),
                            starts,
                            gets,
                            table.optimizer.estimator.blocksHolding(use, gets),
                            gets,
                            rows,
                            guess),
                    false);
        }
        for (Index index : table.indexes()) {
            offerSearches(index, keyedOnly);
        }
        if (!keyedOnly && !goal.orderRequired()) {
            offerScans();
            offerBitmaps();
        } else if (keyedOnly && PartitionPruning.isKeyAmong(joinedColumns(keys), table.table)) {
            offer(scan(null), false);
        }
        List<PlanNode> allowed =
                !hinted.isEmpty() || (guide.asksFor(use, Kind.TABLE_SCAN, null) && (keyedOnly || goal.orderRequired()))
                        ? hinted
                        : others;

        return allowed.isEmpty() ? null : Collections.min(allowed, KEY_LOOKUP_THEN_CHEAPEST);
    }

    static boolean isKeyLookup(PlanNode path) {
        PlanNode search = path.children().isEmpty() ? path : path.children().get(0);
        return search.kind() == Kind.INDEX_UNIQUE_SCAN
                && search.work() instanceof Lookup lookup
                && lookup.keys().probes() <= search.starts();
    }

    private void offer(PlanNode path, boolean asked) {
        (asked ? hinted : others).add(path);
    }

    private void offerScans() {
        offer(scan(null), guide.asksFor(use, Kind.TABLE_SCAN, null));
        for (Index index : table.indexes()) {
            if (table.isCoveredBy(index)
                    && (table.hasEveryRowIn(index) || goal.isExtreme() || table.optimizer.buildsIndex)
                    && !guide.bars(use, Kind.INDEX_FAST_FULL_SCAN, index)) {
                offer(scan(index), guide.asksFor(use, Kind.INDEX_FAST_FULL_SCAN, index));
            }
        }
        List<Index> joined = !guide.asksFor(use, Kind.HASH_JOIN, null)
                ? List.of()
                : table.indexes().stream()
                        .filter(index -> guide.asksFor(use, Kind.HASH_JOIN, index))
                        .filter(index -> !Collections.disjoint(index.columns(), use.projected())
                                || !Collections.disjoint(index.columns(), use.filtered()))
                        .toList();
        if (joined.size() > 1 && table.isCoveredBy(joined)) {
            offer(indexJoin(joined), true);
        }
    }

    private PlanNode scan(@Nullable Index index) {
        // On average, the first of n rows that are spread through a table lies 1 / (n + 1) of the way in.
        double share =
                !goal.order().isEmpty() ? 1 : goal.firstRowOnly() ? 1 / (1 + rows.rows() / starts) : goal.share();
        MissingInput guess = outer != null && outer.guess() != null
                ? outer.guess()
                : share < 1 && rows.guess() != null ? rows.guess() : table.scanGuess();
        boolean onePartition = PartitionPruning.isKeyAmong(joinedColumns(keys), table.table);
        return table.scan(
                index,
                starts,
                share * table.scale(),
                onePartition,
                returned(goal.order().isEmpty(), null),
                guess);
    }

    /** Several indexes that hold all that is needed between them, joined on ROWID. */
    private PlanNode indexJoin(List<Index> indexes) {
        List<PlanNode> reads = new ArrayList<>();
        for (Index index : indexes) {
            IndexMatch match = IndexMatch.of(index, 0, use, table.filters, List.of());
            reads.add(
                    match.isEmpty()
                            ? scan(index)
                            : new IndexPath(table, match, table.filters, outer, List.of(), 1)
                                    .search(Kind.INDEX_RANGE_SCAN, null));
        }
        Operation work = new Operation.HashJoin(
                reads.stream().mapToDouble(PlanNode::rows).sum(),
                reads.get(0).output().bytes(),
                reads.get(1).output().bytes());
        return PlanNode.over(Kind.HASH_JOIN, reads, returned(false, null), 0, work, null);
    }

    private void offerBitmaps() {
        PlanNode path = BitmapPath.cheapest(table, outer, returned(false, null));
        if (path != null) {
            offer(
                    path,
                    guide.asksFor(use, Kind.BITMAP_AND, null)
                            || (guide.asksFor(use, Kind.INDEX_RANGE_SCAN, null)
                                    && path.subtree().stream()
                                            .map(PlanNode::access)
                                            .allMatch(this::isAskedFor)));
        }
    }

    private boolean isAskedFor(PlanNode.@Nullable Access access) {
        return access == null
                || access.index() == null
                || (access.index().kind() == Index.Kind.BITMAP
                        && guide.asksFor(use, Kind.INDEX_RANGE_SCAN, access.index()));
    }

    private void offerSearches(Index index, boolean keyedOnly) {
        if (keyedOnly && !holdsAJoinKey(table, index, keys)) {
            return;
        }
        IndexMatch match = IndexMatch.of(index, 0, use, table.filters, keys);
        boolean sorts = match.sorts(goal.order(), use);
        if (index.kind() == Index.Kind.BITMAP ? match.joinKeys().isEmpty() : goal.orderRequired() && !sorts) {
            return;
        }
        if (!match.isEmpty() && (!keyedOnly || !match.joinKeys().isEmpty())) {
            offerSearch(match.findsOneRow() ? Kind.INDEX_UNIQUE_SCAN : Kind.INDEX_RANGE_SCAN, match, 1);
        } else if (match.isEmpty() && !keyedOnly && isWorthAFullScan(index, sorts)) {
            offerSearch(Kind.INDEX_FULL_SCAN, match, 1);
        }
        boolean asked =
                guide.asksFor(use, Kind.INDEX_SKIP_SCAN, index) && !guide.asksFor(use, Kind.INDEX_RANGE_SCAN, index);
        if (table.optimizer.settings.skipScans()
                && index.columns().size() > 1
                && (match.isEmpty() || asked)
                && !goal.orderRequired()) {
            IndexMatch skipping = IndexMatch.of(index, 1, use, table.filters, keys);
            if (keyedOnly ? skipping.joinKeys().isEmpty() : skipping.isEmpty()) {
                return;
            }
            Double values = new ColumnDistribution(table.table, index.columns().get(0)).distinct();
            if (values != null || asked) {
                offerSearch(Kind.INDEX_SKIP_SCAN, skipping, values == null ? 1 : values);
            }
        }
    }

    private static boolean holdsAJoinKey(TableAccess table, Index index, List<JoinKey> keys) {
        for (String keyPart : table.table.keyOf(index)) {
            for (JoinKey key : keys) {
                if (table.use.isKeyPart(keyPart, key.inner())) {
                    return true;
                }
            }
        }
        return false;
    }

    /** The best case that stands in for an unknown clustering factor is no reason to walk a whole index. */
    private boolean isWorthAFullScan(Index index, boolean sorts) {
        boolean ordered = sorts && !goal.order().isEmpty();

        // Where leaves are read ahead, a walk through them is the scan that is offered anyway, and lookups have a fixed
        // cost.
        boolean readsAhead = TableSize.isPaged(table.table);
        if (readsAhead && !ordered && table.isCoveredBy(index)) {
            return false;
        }
        boolean useful = guide.asksFor(use, Kind.INDEX_FULL_SCAN, index)
                || index.filter() != null
                || table.isCoveredBy(index)
                || (ordered && (goal.share() < 1 || goal.firstRowOnly()))
                || ((readsAhead || table.table.stats().index(index).clusteringFactor() != null)
                        && (ordered
                                || table.filters.stream()
                                        .anyMatch(filter -> filter instanceof Filter.Comparison test
                                                && (readsAhead || test.isBare())
                                                && table.canTest(index, filter))));
        return useful && (table.hasEveryRowIn(index) || (ordered && goal.isExtreme()));
    }

    private void offerSearch(Kind kind, IndexMatch match, double skips) {
        if (guide.bars(use, kind, match.index())) {
            return;
        }
        boolean stops = goal.order().isEmpty() || (kind != Kind.INDEX_SKIP_SCAN && match.sorts(goal.order(), use));
        IndexPath path = new IndexPath(table, match, table.filters, outer, keys, skips);
        double found = Math.min(rows.rows(), Math.max(1, path.rowsFound()));
        double startsThatFind = Math.min(starts, Math.max(1, path.rowsFound()));
        path.stoppingAt(
                (stops ? goal.share() : 1) * (outer == null ? table.scale() : 1),
                stops && goal.firstRowOnly(),
                found / startsThatFind);
        boolean extreme = stops && goal.isExtreme() && kind != Kind.INDEX_UNIQUE_SCAN;
        boolean stopsOnAGuess = stops
                && goal.share() < 1
                && rows.guess() != null
                && match.access().size() < table.filters.size();
        PlanNode search = path.search(
                extreme ? Kind.INDEX_MIN_MAX : kind,
                stopsOnAGuess ? rows.guess() : outer == null ? table.joinGuess : outer.guess());
        PlanNode whole = table.isCoveredBy(match.index()) ? search : path.fetch(search);
        // What an index is known to find bounds the rows, whatever is guessed of the other filters.
        Cardinality output = returned(stops, search.output().order());
        if (outer == null && found < rows.rows() && rows.origin() != Origin.PLAN) {
            double bounded = output.rows() * found / rows.rows();
            output = (path.isGuessed() || found > 1 ? output.withRows(bounded) : output.counted(bounded, Origin.DDL))
                    .of(use.id(), output.order());
        }
        offer(whole.returning(output), guide.asksFor(use, kind, match.index()));
    }

    /** The supplied plan may use an index that the catalog lacks, or predicates that the statement does not show. */
    private PlanNode asSupplied(TableRead read) {
        List<IndexMatch> matches = table.indexes().stream()
                .map(index -> IndexMatch.of(index, 0, use, table.filters, keys))
                .toList();
        IndexMatch match = matches.stream()
                .filter(each -> each.index().isNamed(read.index()))
                .findFirst()
                .or(() -> matches.stream()
                        .filter(each -> !each.isEmpty())
                        .max(Comparator.comparing(IndexMatch::findsOneRow).thenComparingInt(IndexMatch::equalities)))
                .orElseGet(() -> IndexMatch.of(read.asIndex(), 0, use, List.of(), List.of()));
        Count found = read.indexRows();
        Count scaled = found == null
                ? outer == null && match.isEmpty() ? new Count(rows.rows(), false) : null
                : outer == null
                        ? found
                        : new Count(found.value() * table.optimizer.assumptions.scaleOfJoins(), found.actual());
        IndexPath path = new IndexPath(table, match, table.filters, outer, keys, 1)
                .asSupplied(scaled)
                .stoppingAt(outer == null ? table.scale() * goal.share() : 1, false, 0);
        PlanNode search = path.search(
                read.path() == TableRead.Path.INDEX_UNIQUE ? Kind.INDEX_UNIQUE_SCAN : Kind.INDEX_RANGE_SCAN,
                outer == null ? null : outer.guess());
        return (read.visitsTable() ? path.fetch(search) : search)
                .returning(returned(true, search.output().order()));
    }

    /** The rows that leave the table. A path that gives no order of its own gives that of the table. */
    private Cardinality returned(boolean stopsEarly, Cardinality.@Nullable Order order) {
        double count = !stopsEarly
                ? rows.rows()
                : goal.firstRowOnly() ? Math.min(starts, rows.rows()) : rows.rows() * goal.share();
        return outer != null
                ? rows.withRows(count)
                : rows.withRows(count * table.scale()).of(use.id(), order == null ? rows.order() : order);
    }
}
