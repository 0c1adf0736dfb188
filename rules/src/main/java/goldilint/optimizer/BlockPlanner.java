package goldilint.optimizer;

import goldilint.algebra.Expr;
import goldilint.algebra.Filter;
import goldilint.algebra.JoinGroup;
import goldilint.algebra.JoinPredicate;
import goldilint.algebra.QueryBlock;
import goldilint.algebra.RowSource;
import goldilint.algebra.TableUse;
import goldilint.estimate.Cardinality;
import goldilint.estimate.JoinKey;
import goldilint.estimate.PartitionPruning;
import goldilint.estimate.Selectivity;
import goldilint.optimizer.PlanNode.Kind;
import goldilint.sim.join.Operation;
import goldilint.source.MissingInput;
import goldilint.source.Origin;
import goldilint.source.Sourced;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Plans one query block: its joins, then its subqueries, grouping, order and row limit. */
final class BlockPlanner {
    /** Stands in for a row limit that is a variable: a page of rows. */
    private static final double PAGE_ROWS = 100;

    private final Optimizer optimizer;
    private final QueryBlock block;
    private final QueryBlock.Output output;
    private final Transformations parts;
    private final @Nullable Cardinality outer;
    private final double starts;
    private final boolean takesPredicates;

    /** The predicates that are tested last, since they read the result of a subquery. */
    private final List<Filter> waiting = new ArrayList<>();

    /** The rows that all its starts may return. */
    private final double limit;

    /**
     * @param outer the rows for each of which the block runs
     * @param pushed the join predicates of the block around it that it takes on
     */
    BlockPlanner(Optimizer optimizer, QueryBlock block, @Nullable Cardinality outer, List<JoinPredicate> pushed) {
        this.optimizer = optimizer;
        this.block = block;
        this.output = block.output();
        this.outer = outer;
        this.takesPredicates = !pushed.isEmpty();
        this.starts = outer == null ? 1 : outer.rows();
        Long rowLimit = block.rowLimit();
        this.limit = starts * (rowLimit == null ? Double.POSITIVE_INFINITY : rowLimit < 0 ? PAGE_ROWS : rowLimit);
        this.parts = new Transformations(optimizer.query, block, pushed, optimizer.notes);
        if (optimizer.guide.hasSuppliedPlan()) {
            parts.keepOnly(use -> optimizer.guide.supplied(use) != null);
        } else if (block.sources().size() + block.subqueries().size() > 1) {
            parts.apply(block);
        }
        for (JoinPredicate predicate : parts.predicates) {
            if (Optimizer.waitsForSubquery(predicate)) {
                waiting.add(predicate.filter());
            }
        }
    }

    PlanNode plan() {
        if (limit == 0 || parts.sources.isEmpty()) {
            Cardinality rows = Cardinality.ONE_ROW.withRows(Math.min(limit, starts));
            PlanNode nothing = new PlanNode(Kind.NO_TABLE, List.of(), starts, rows, 0, null, null, null);
            return limit == 0 ? nothing : withSubqueries(nothing);
        }

        JoinOrderSearch search = new JoinOrderSearch(
                optimizer,
                JoinGroup.WHOLE_BLOCK,
                parts.sources,
                parts.predicates,
                takesPredicates ? tables() : sharedTables());
        boolean oneRow = output.groupBy() != null
                && output.groupBy().isEmpty()
                && parts.sources.size() == 1
                && waiting.isEmpty();
        PlanNode joined = Objects.requireNonNull(
                search.cheapest(outer, oneRow ? RowGoal.forAggregates(output.aggregates()) : RowGoal.ALL));
        double returned = withSubqueries(joined).rows();
        double share = Math.min(1, limit / returned);
        if (!block.readsAllRows() && share < 1) {
            joined = Objects.requireNonNull(search.cheapest(
                    outer, outer == null ? new RowGoal(share, false, List.of(), false) : RowGoal.FIRST_ROW));
        }
        PlanNode sorted = limited(
                sorted(grouped(block.readsAllRows() ? withSubqueries(joined) : limited(withSubqueries(joined)))));
        if (output.orderBy().isEmpty()
                || output.groupBy() != null
                || output.distinct() != null
                || output.windows()
                || optimizer.guide.hasSuppliedPlan()) {
            return sorted;
        }
        PlanNode inOrder = search.cheapest(
                outer, new RowGoal(outer == null ? share : 1, outer != null && share < 1, output.orderBy(), true));
        PlanNode unsorted = inOrder == null ? null : limited(withSubqueries(inOrder));
        return unsorted != null && unsorted.cost() <= sorted.cost() ? unsorted : sorted;
    }

    /** Preparing them plans the block's views, which adds to the map, so computeIfAbsent will not do. */
    private Map<Integer, TableAccess> sharedTables() {
        Map<Integer, TableAccess> tables = optimizer.tablesByBlock.get(block);
        if (tables == null) {
            tables = tables();
            optimizer.tablesByBlock.put(block, tables);
        }
        return tables;
    }

    private Map<Integer, TableAccess> tables() {
        Map<Integer, List<JoinPredicate>> bySource = new HashMap<>();
        parts.predicates.forEach(predicate -> predicate
                .sources()
                .forEach(id ->
                        bySource.computeIfAbsent(id, key -> new ArrayList<>()).add(predicate)));
        Map<Integer, TableAccess> tables = new LinkedHashMap<>();
        Map<Integer, List<JoinKey>> probedBy = new HashMap<>();
        for (RowSource source : parts.sources) {
            if (source instanceof TableUse use) {
                List<Filter> filters = new ArrayList<>(use.filters());
                List<JoinKey> keys = new ArrayList<>();
                for (JoinPredicate predicate : bySource.getOrDefault(use.id(), List.of())) {
                    boolean restricts = predicate.group().equals(use.group());
                    if (restricts
                            && use.role() == RowSource.Role.INNER
                            && predicate.filter() instanceof Filter.AnyOf any) {
                        any.impliedFor(use.id()).ifPresent(filters::add);
                    } else if (restricts || predicate.group().role() == RowSource.Role.SEMI) {
                        JoinKey.of(predicate.filter(), id -> id == use.id()).ifPresent(keys::add);
                    }
                }
                tables.put(
                        use.id(),
                        new TableAccess(optimizer, use, filters, Set.copyOf(AccessPaths.joinedColumns(keys))));
                probedBy.put(use.id(), keys);
            }
        }
        if (!parts.predicates.isEmpty() || parts.sources.size() > 1) {
            markGuesses(tables, probedBy);
        }
        return tables;
    }

    /** Where rows that are only guessed might probe a table's index or prune its partitions, reading it all is a guess too. */
    private void markGuesses(Map<Integer, TableAccess> tables, Map<Integer, List<JoinKey>> probedBy) {
        Map<Integer, MissingInput> guesses = new LinkedHashMap<>();
        for (RowSource source : parts.sources.size() > 1 ? parts.sources : List.<RowSource>of()) {
            TableAccess table = tables.get(source.id());
            MissingInput guess = table != null
                    ? table.filtered.guess()
                    : source instanceof RowSource.Derived view
                            ? optimizer.view(view, null, List.of()).output().guess()
                            : MissingInput.TABLE_SIZE;
            if (guess != null
                    && (source.role() == RowSource.Role.INNER || source.role() == RowSource.Role.SEMI)
                    && guesses.size() < 2) {
                guesses.put(source.id(), guess);
            }
        }
        tables.forEach((id, table) -> {
            List<JoinKey> keys = probedBy.getOrDefault(id, List.of());
            PlanGuide.Method hinted = optimizer.guide.method(table.use);
            boolean indexed = !guesses.isEmpty()
                    && !keys.isEmpty()
                    && table.indexes().stream()
                            .anyMatch(index -> !IndexMatch.of(index, 0, table.use, table.filters, keys)
                                    .joinKeys()
                                    .isEmpty());
            if (indexed && hinted == null && !optimizer.guide.hasSuppliedPlan()) {
                guesses.forEach((other, guess) ->
                        table.joinGuess = other.equals(id) || table.joinGuess != null ? table.joinGuess : guess);
            }
            // A hash join hands its keys to the scan, which then skips partitions.

            if (table.joinGuess == null
                    && PartitionPruning.isKeyAmong(AccessPaths.joinedColumns(keys), table.table)
                    && keys.stream()
                            .flatMap(key -> key.outer().columns().stream())
                            .map(column -> tables.get(column.source()))
                            .anyMatch(other -> other == null || !other.filters.isEmpty())
                    && optimizer.estimator.pruning(table.use).share().value() == 1) {
                table.joinGuess = MissingInput.COLUMN_STATISTICS;
            }
        });
    }

    private PlanNode withSubqueries(PlanNode joined) {
        PlanNode node = parts.addsWindow ? optimizer.sort(Kind.WINDOW, joined) : joined;
        for (QueryBlock.Subquery subquery : parts.subqueries) {
            node = subquery.clause() == JoinGroup.Clause.WHERE ? with(subquery, node) : node;
        }
        node = node.returning(optimizer.filter(node.output(), waiting));
        for (QueryBlock.Subquery subquery : parts.subqueries) {
            node = subquery.clause() == JoinGroup.Clause.WHERE ? node : with(subquery, node);
        }
        return node;
    }

    private PlanNode with(QueryBlock.Subquery subquery, PlanNode node) {
        List<Expr> values = QueryBlock.outerColumns(subquery.branches()).stream()
                .filter(node.output()::has)
                .map(Expr.class::cast)
                .toList();
        boolean repeats = !values.isEmpty() && optimizer.hasTimeLeft();
        PlanNode inner = repeats
                ? optimizer.union(
                        subquery.branches(), optimizer.methods.uncached(node.output(), values), branch -> List.of())
                : optimizer.once(subquery.branches());
        PlanNode.Join join = new PlanNode.Join(
                RowSource.Role.SCALAR,
                JoinGroup.WHOLE_BLOCK,
                null,
                subquery.clause(),
                Origin.QUERY,
                Double.POSITIVE_INFINITY);
        return PlanNode.over(
                repeats ? Kind.REPEATED_SUBQUERY : Kind.SUBQUERY, List.of(node, inner), node.output(), 0, null, join);
    }

    private PlanNode grouped(PlanNode joined) {
        PlanNode node = joined;
        List<Expr> keys = output.groupBy();
        if (keys != null && keys.isEmpty()) {
            node = node.then(Kind.AGGREGATE, node.output().counted(starts, Origin.QUERY), 0, null);
        } else if (keys != null) {
            Cardinality groups = distinct(keys, node.output());
            node = optimizer.hashed(
                    Kind.GROUP,
                    node,
                    output.having()
                            ? groups.withRows(
                                    Math.max(1, groups.rows() * Selectivity.DEFAULT_RANGE),
                                    MissingInput.COLUMN_STATISTICS)
                            : groups);
        }
        if (output.windows()) {
            // Oracle expects all rows to pass a filter on a window function, however few do.
            node = optimizer.sort(Kind.WINDOW, node);
            node = output.having()
                    ? node.returning(node.output().withRows(node.rows(), MissingInput.COLUMN_STATISTICS))
                    : node;
        }
        return output.distinct() == null
                ? node
                : optimizer.hashed(Kind.DISTINCT, node, distinct(output.distinct(), node.output()));
    }

    private Cardinality distinct(List<Expr> keys, Cardinality rows) {
        Sourced<Double> values = optimizer.estimator.distinct(keys, rows);
        return rows.withRows(
                        Math.min(rows.rows(), starts * values.value()),
                        values.isAssumed() && rows.rows() > 1 ? MissingInput.COLUMN_STATISTICS : null)
                .unordered();
    }

    private PlanNode sorted(PlanNode node) {
        boolean oneRow = output.groupBy() != null && output.groupBy().isEmpty();
        if (output.orderBy().isEmpty() || oneRow) {
            return node;
        }
        // A sort under a row limit keeps only that many rows in memory.
        Cardinality kept = node.output().withRows(Math.min(limit, node.rows())).unordered();
        return node.then(
                Kind.SORT,
                kept,
                optimizer.settings.costs().sort(node.output()),
                new Operation.Sort(node.rows(), kept.bytes()));
    }

    private PlanNode limited(PlanNode node) {
        if (Double.isInfinite(limit)
                || node.kind() == Kind.LIMIT
                || (node.kind() == Kind.AGGREGATE && !block.readsAllRows())) {
            return node;
        }
        return node.then(Kind.LIMIT, node.output().withRows(Math.min(limit, node.rows())), 0, null);
    }
}
