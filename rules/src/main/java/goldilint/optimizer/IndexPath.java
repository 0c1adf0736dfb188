package goldilint.optimizer;

import goldilint.algebra.Expr;
import goldilint.algebra.Filter;
import goldilint.algebra.SearchArgument;
import goldilint.catalog.Index;
import goldilint.estimate.Cardinality;
import goldilint.estimate.Estimator;
import goldilint.estimate.JoinCardinality;
import goldilint.estimate.JoinKey;
import goldilint.estimate.PartitionPruning;
import goldilint.estimate.Selectivity;
import goldilint.optimizer.PlanNode.Kind;
import goldilint.sim.join.BTree;
import goldilint.sim.join.Lookup;
import goldilint.sim.join.ProbeKeys;
import goldilint.source.MissingInput;
import goldilint.source.Sourced;
import goldilint.stats.plan.Count;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One search of an index and the visits to the table after it, for each start. */
final class IndexPath {
    /** The most rows that an equality or a word on an indexed column is taken to find, where no statistic tells. */
    private static final double LOOKUP_ROWS = 10;

    private final TableAccess table;
    private final IndexMatch match;
    private final Index index;
    private final BTree tree;
    private final @Nullable Cardinality outer;
    private final double starts;
    private JoinCardinality.@Nullable Probes probes;
    private ProbeKeys keys;

    /** The descents of one start: for each value of a list, in each partition of a local index. */
    private double searches;

    private double partitions;

    /** The entries that one start finds, if it finds any. */
    private double entries;

    /** The share of those that pass the filters on the index's other columns. */
    private double passing = 1;

    private double shareRead = 1;
    private boolean guessed;

    /**
     * @param outer the rows for each of which it starts
     * @param joinKeys all that the rows so far offer, whether or not the index is searched with them
     * @param skips the values of the leading column that a skip scan goes through; 1 for any other search
     */
    IndexPath(
            TableAccess table,
            IndexMatch match,
            List<Filter> filters,
            @Nullable Cardinality outer,
            List<JoinKey> joinKeys,
            double skips) {
        this.table = table;
        this.match = match;
        this.index = match.index();
        this.tree = table.tree(index);
        this.outer = outer;
        this.starts = outer == null ? 1 : outer.rows();
        Estimator estimator = table.optimizer.estimator;
        boolean onePartition =
                !index.local() || PartitionPruning.isKeyAmong(AccessPaths.joinedColumns(joinKeys), table.table);
        partitions = onePartition ? 1 : estimator.pruning(table.use).count();
        // Each value of an IN list on the partition key is looked for in its own partition.
        boolean ownPartition = partitions > 1 && PartitionPruning.isKeyAmong(match.equalityColumns(), table.table);
        searches = match.searches() * (ownPartition ? 1 : partitions) * Math.min(skips, tree.leafBlocks());
        keys = new ProbeKeys(starts, 1, 1, searches > 1 ? ProbeKeys.Range.ALL : new ProbeKeys.Range(0, 0), 1, true);
        entries = outer == null || match.equalityKeys().isEmpty() ? byFilters() : byProbes(outer);
        int ranges = match.joinKeys().size() - match.equalityKeys().size();
        entries = Math.min(tree.entries(), entries * StrictMath.pow(Selectivity.DEFAULT_RANGE, ranges));
        guessed |= ranges > 0;
        List<Filter> inside = new ArrayList<>();
        for (Filter filter : match.findsOneRow() ? List.<Filter>of() : filters) {
            if (!match.access().contains(filter)
                    && table.canTest(index, filter)
                    && !table.isSettledBy(index, filter)
                    && !isOnJoinKey(filter)) {
                inside.add(filter);
            }
        }
        if (!inside.isEmpty()) {
            Sourced<Double> kept = Selectivity.of(table.table, inside);
            passing = kept.value();
            guessed |= kept.isAssumed() && !table.isCoveredBy(index);
        }
        for (JoinKey key : joinKeys) {
            if (outer != null
                    && key.isEquality()
                    && !isJoinKey(key.inner())
                    && table.holds(index, key.inner())
                    && !match.findsOneRow()) {
                passing *= Math.min(
                        1,
                        table.optimizer
                                        .joins
                                        .probes(outer, table.use, List.of(key))
                                        .rowsPerKey()
                                / tree.entries());
            }
        }
    }

    private boolean isOnJoinKey(Filter filter) {
        return filter instanceof Filter.Comparison test && isJoinKey(test.subject());
    }

    private boolean isJoinKey(Expr expression) {
        for (JoinKey key : match.equalityKeys()) {
            if (key.inner().sameAs(expression)) {
                return true;
            }
        }
        return false;
    }

    /** The filters that the entries it finds have passed. */
    private List<Filter> narrowing() {
        return index.filter() == null
                ? match.access()
                : Stream.concat(match.access().stream(), table.filterOf(index).stream())
                        .toList();
    }

    private double byFilters() {
        if (match.findsOneRow()) {
            return match.searches();
        }
        Sourced<Double> share = table.optimizer.estimator.selectivity(table.use, narrowing());
        double pruned = index.local()
                        && !match.access().containsAll(PartitionPruning.filtersOnKey(table.use))
                        && table.use.reference().partition() == null
                ? table.optimizer.estimator.pruning(table.use).share().value()
                : 1;
        double rows = table.sizes.rows(table.table) * share.value() * pruned;
        Long distinctKeys = table.table.stats().index(index).distinctKeys();
        boolean skewed = index.columns().stream()
                .anyMatch(column -> table.table.stats().column(column).skewed());
        if (match.bindsWholeKey()
                && distinctKeys != null
                && distinctKeys > 0
                && !skewed
                && (share.isAssumed() || index.columns().size() > 1)) {
            return match.searches() * tree.entries() / distinctKeys;
        }
        guessed = share.isAssumed();
        return guessed && !skewed && isLookup()
                ? Math.min(rows, match.searches() * Math.max(LOOKUP_ROWS, fewestRowsAKey()))
                : rows;
    }

    /** An expression has no more values than its column. */
    private double fewestRowsAKey() {
        double rows = tree.entries();
        for (Filter filter : match.access()) {
            Filter.Comparison test = (Filter.Comparison) filter;
            Long distinct = table.table.stats().column(test.column()).distinct();
            rows = distinct == null || !test.operator().isEquality() ? 0 : rows / Math.max(1, distinct);
        }
        return rows;
    }

    private boolean isLookup() {
        return match.access().stream()
                .map(Filter.Comparison.class::cast)
                .anyMatch(test -> test.operator() == Filter.Operator.LIKE
                        ? SearchArgument.startsWithAWord(test)
                        : test.operator().isEquality()
                                && (!test.isBare()
                                        || table.table
                                                        .stats()
                                                        .column(test.column())
                                                        .distinct()
                                                == null));
    }

    private double byProbes(Cardinality rowsSoFar) {
        JoinCardinality.Probes sent = table.optimizer.joins.probes(rowsSoFar, table.use, match.equalityKeys());
        Sourced<Double> kept = table.optimizer.estimator.selectivity(table.use, narrowing());
        double stretch = table.optimizer
                .estimator
                .selectivity(table.use, match.access().subList(0, match.leadingFilters()))
                .value();
        ProbeKeys found = sent.keys();
        probes = sent;
        keys = new ProbeKeys(
                found.probes(),
                found.landingShare(),
                found.distinct(),
                new ProbeKeys.Range(found.range().from(), found.range().width() * stretch),
                found.foundShare(),
                found.ascending());
        guessed = !match.findsOneRow() && (sent.guessed() || kept.isAssumed());
        return match.findsOneRow() ? match.searches() : sent.rowsPerKey() * kept.value();
    }

    /** Takes the counts of a supplied plan. Its estimates stand in only where no predicate tells. */
    IndexPath asSupplied(@Nullable Count rowsFound) {
        if (outer != null && probes == null) {
            entries = rowsFound == null || starts <= 0 ? 1 : Math.max(1, rowsFound.value() / starts);
            keys = ProbeKeys.scattered(starts, starts, Math.max(1, tree.entries() / entries));
            probes = new JoinCardinality.Probes(keys, entries, null, true);
            guessed = !index.unique();
        }
        if (rowsFound != null && outer == null) {
            entries = rowsFound.value();
            guessed = false;
        } else if (rowsFound != null && rowsFound.actual() && keys.landing() > 0) {
            entries = index.unique() && entries <= 1 ? 1 : Math.max(1, rowsFound.value() / keys.landing());
            keys = keys.finding(Math.min(1, rowsFound.value() / keys.landing()));
        }
        return this;
    }

    /** Stops after a share of its entries, or at the first of the given number of rows that a start would return. */
    IndexPath stoppingAt(double share, boolean firstRow, double rowsAStart) {
        shareRead = firstRow ? Math.min(1, 1 / Math.max(Double.MIN_NORMAL, rowsAStart)) : share;
        return this;
    }

    /** The entries that all its starts return. */
    double rowsFound() {
        return keys.found() * entries * passing;
    }

    boolean isGuessed() {
        return guessed;
    }

    /** The step that reads the index. */
    PlanNode search(Kind kind, @Nullable MissingInput inherited) {
        Lookup lookup = lookup();

        CostFormulas costs = table.optimizer.settings.costs();
        boolean unique = kind == Kind.INDEX_UNIQUE_SCAN;
        // Further searches find the branch blocks in the cache.
        double further = Math.max(match.searches() > 1 && partitions == 1 ? 1 : tree.blevel(), 1)
                * (kind == Kind.INDEX_SKIP_SCAN ? 1.0 / Math.max(1, tree.blevel()) : 1);
        double cost =
                costs.indexScan(new CostFormulas.Search(lookup, starts, searches, further, unique, outer != null));
        int degree = partitions > 1 && outer == null
                ? table.optimizer.settings.degree().applyAsInt(table.use)
                : 1;
        String sortedBy =
                index.columns().get(Math.min(match.pinned(), index.columns().size() - 1));
        Cardinality output = table.filtered
                .withRows(Math.max(1, lookup.rowsFound() * passing))
                .of(table.use.id(), new Cardinality.Order(table.use.id(), sortedBy));
        PlanNode.Access access = new PlanNode.Access(table.use, index, partitions, degree, probes);
        return new PlanNode(
                kind, List.of(), starts, output, costs.inParallel(cost, degree), lookup, guess(inherited), access);
    }

    /** The visits to the table for the entries that the given step has found. */
    PlanNode fetch(PlanNode search) {
        Lookup.Heap known = table.sizes.heap(table.table, index);
        boolean scattered = table.optimizer.assumptions.scattered().contains(table.use.id());
        Lookup.Heap heap =
                scattered ? new Lookup.Heap(known.name(), known.blocks(), tree.entries(), known.getsPerRow()) : known;
        double rows = entries * passing * shareRead;
        double blocks = match.findsOneRow() ? rows : rows * Math.min(1, heap.clusteringFactor() / tree.entries());
        CostFormulas costs = table.optimizer.settings.costs();
        PlanNode.Access access = Objects.requireNonNull(search.access());
        double cost =
                search.cost() + costs.inParallel(costs.rowFetch(starts, rows, blocks, heap.blocks()), access.degree());
        return new PlanNode(
                Kind.ROW_FETCH,
                List.of(search),
                starts,
                search.output(),
                cost,
                lookup().fetching(heap, passing),
                search.guess(),
                access);
    }

    private Lookup lookup() {
        double each = Math.max(1, entries / searches);
        double read = Math.max(1, Math.min(tree.entries(), each * shareRead));
        ProbeKeys searched = new ProbeKeys(
                keys.probes() * searches,
                keys.landingShare(),
                keys.distinct() * searches,
                keys.range(),
                keys.foundShare() * Math.min(1, (outer == null ? Math.max(1, entries) : entries) / searches),
                keys.ascending());
        return new Lookup(tree, searched, Math.max(each, read), read);
    }

    private @Nullable MissingInput guess(@Nullable MissingInput inherited) {
        if (table.sizes.of(table.table).isUnknown()) {
            return MissingInput.TABLE_SIZE;
        }
        return inherited == null && guessed ? MissingInput.COLUMN_STATISTICS : inherited;
    }
}
