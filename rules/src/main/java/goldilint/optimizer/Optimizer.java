package goldilint.optimizer;

import goldilint.algebra.Expr;
import goldilint.algebra.Filter;
import goldilint.algebra.JoinGroup;
import goldilint.algebra.JoinPredicate;
import goldilint.algebra.Query;
import goldilint.algebra.QueryBlock;
import goldilint.algebra.QueryBlock.SetOperator;
import goldilint.algebra.RowSource;
import goldilint.estimate.Cardinality;
import goldilint.estimate.Estimator;
import goldilint.estimate.JoinCardinality;
import goldilint.estimate.JoinKey;
import goldilint.estimate.Selectivity;
import goldilint.optimizer.PlanNode.Kind;
import goldilint.sim.join.Operation;
import goldilint.source.Limits;
import goldilint.source.MissingInput;
import goldilint.source.Origin;
import goldilint.source.Sourced;
import goldilint.stats.plan.Count;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Plans one statement: as a supplied plan says, or else as its hints say, or else at the least cost. */
public final class Optimizer {
    /** After this many joins have been weighed, the rest of a statement is planned in one pass. */
    private static final int MOST_JOINS_WEIGHED = 5_000;

    private final PlanRequest request;
    final Query query;
    final OptimizerSettings settings;
    final PlanAssumptions assumptions;
    final PlanGuide guide;
    final Estimator estimator;
    final JoinCardinality joins;
    final JoinMethods methods = new JoinMethods(this);
    final Set<String> notes = new LinkedHashSet<>();

    private final IdentityHashMap<List<QueryBlock>, PlanNode> readOnce = new IdentityHashMap<>();
    private final Map<Integer, List<Expr.ColumnRef>> outerColumns = new HashMap<>();

    /** A subquery or a repeated statement is planned for many different outer rows, and its tables stay the same. */
    final IdentityHashMap<QueryBlock, Map<Integer, TableAccess>> tablesByBlock = new IdentityHashMap<>(4);

    private final boolean limited;

    /** The rows are for an index, so those with no entry in it are not missed. */
    final boolean buildsIndex;

    private int joinsWeighed;

    /** @param estimated the query whose tables, with their filters, the estimates are of */
    private Optimizer(PlanRequest request, OptimizerSettings settings, PlanGuide guide, Query estimated) {
        this.request = request;
        this.query = request.query();
        this.settings = settings;
        this.buildsIndex = request.isIndexBuild();
        this.assumptions = request.assumptions();
        this.guide = guide;
        this.estimator = new Estimator(estimated, settings.sizes());
        this.joins = new JoinCardinality(estimator);
        this.limited =
                guide.hasSuppliedPlan() && query.allBlocks().stream().anyMatch(block -> block.rowLimit() != null);
    }

    /** The plan is serial; the platform decides the degree at which it runs. */
    public static PhysicalPlan plan(PlanRequest request, OptimizerSettings settings) {
        Optimizer optimizer = new Optimizer(request, settings, new PlanGuide(request), request.query());
        PlanNode rows = request.query().blocks().isEmpty()
                ? PlanNode.over(Kind.NO_TABLE, List.of(), Cardinality.ONE_ROW, 0, null, null)
                : optimizer.once(request.query().blocks());
        rows = new RepeatedSteps(optimizer).after(rows, request.query().body());
        optimizer.noteUnknownSources();
        return new PhysicalPlan(
                WriteSteps.above(rows, request, optimizer),
                new Sourced<>(1, Origin.DDL),
                1,
                List.copyOf(optimizer.notes));
    }

    /** A plan is a tree as deep as its statement has joins, and as wide as it has tables, so both are limited. */
    public static boolean isTooLarge(Query query) {
        int joins = 0;
        int tables = 0;
        for (QueryBlock block : query.allBlocks()) {
            joins +=
                    Math.max(0, block.sources().size() - 1) + block.subqueries().size();
            tables += block.tables().size();
        }
        return joins > Limits.PLANNED_JOINS || tables > Limits.PLANNED_TABLES;
    }

    private void noteUnknownSources() {
        for (RowSource source : query.sources()) {
            if (source instanceof RowSource.Unknown unknown) {
                notes.add(
                        unknown.remote()
                                ? "Work over a database link is not costed: " + unknown.name()
                                        + " is assumed to return one row."
                                : unknown.name() == null
                                        ? "A table function or a recursive query is not costed, and is assumed "
                                                + "to return one row."
                                        : unknown.name() + " is not defined in the project, so it is not costed.");
            }
        }
        if (query.traits().contains(Query.Trait.REMOTE_TARGET)) {
            notes.add("Work over a database link is not costed: the rows are assumed to be written locally.");
        }
    }

    /**
     * Plans a repeated statement whose conditions on the outer row are gone. It needs its own estimates: by those
     * conditions a join key has one value, so that joining whole tables on it would multiply their rows.
     */
    PlanNode uncorrelated(Query statement) {
        Optimizer apart = new Optimizer(request, settings, guide, statement);
        apart.joinsWeighed = joinsWeighed;
        PlanNode plan = apart.once(statement.blocks());
        joinsWeighed = apart.joinsWeighed;
        notes.addAll(apart.notes);
        return plan;
    }

    PlanNode once(List<QueryBlock> branches) {
        PlanNode plan = readOnce.get(branches);
        if (plan == null) {
            plan = union(branches, null, branch -> List.of());
            readOnce.put(branches, plan);
        }
        return plan;
    }

    /** The function gives the join predicates that the branch with that number takes on. */
    PlanNode union(List<QueryBlock> branches, @Nullable Cardinality outer, IntFunction<List<JoinPredicate>> pushed) {
        List<PlanNode> plans = new ArrayList<>();
        SetOperator pending = SetOperator.UNION_ALL;
        int depth = 0;
        for (int branch = 0; branch < branches.size(); branch++) {
            countJoin();
            SetOperator operator = branches.get(branch).output().setOperator();
            if (operator != pending && plans.size() > 1 && depth++ < Limits.NESTING) {
                plans = new ArrayList<>(List.of(combined(pending, plans)));
            }
            pending = operator;
            plans.add(new BlockPlanner(this, branches.get(branch), outer, pushed.apply(branch)).plan());
        }
        return plans.size() == 1 ? plans.get(0) : combined(pending, plans);
    }

    private PlanNode combined(SetOperator operator, List<PlanNode> plans) {
        DoubleSummaryStatistics rows =
                plans.stream().mapToDouble(PlanNode::rows).summaryStatistics();
        MissingInput guess = plans.stream()
                .map(plan -> plan.output().guess())
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        Cardinality first = plans.get(0).output().unordered();
        return switch (operator) {
            case UNION_ALL -> PlanNode.over(Kind.UNION_ALL, plans, first.withRows(rows.getSum(), guess), 0, null, null);
            case MINUS ->
                PlanNode.over(
                        Kind.MINUS, plans, first.withRows(first.rows(), MissingInput.COLUMN_STATISTICS), 0, null, null);
            case INTERSECT ->
                PlanNode.over(
                        Kind.INTERSECTION,
                        plans,
                        first.withRows(rows.getMin(), MissingInput.COLUMN_STATISTICS),
                        0,
                        null,
                        null);
            // One pass removes the duplicates of all branches.
            case UNION ->
                hashed(
                        Kind.DISTINCT,
                        combined(
                                SetOperator.UNION_ALL,
                                plans.stream()
                                        .map(plan -> plan.kind() == Kind.DISTINCT
                                                ? plan.children().get(0)
                                                : plan)
                                        .toList()),
                        first.withRows(rows.getSum(), guess));
        };
    }

    /** A view that is read once or, with the given join keys pushed into it, for each of the rows so far. */
    PlanNode view(RowSource.Derived view, @Nullable Cardinality outer, List<JoinKey> keys) {
        PlanNode inner = outer == null
                ? once(view.branches())
                : union(
                        view.branches(),
                        outer,
                        branch -> keys.stream()
                                .filter(key -> takes(view, key))
                                .map(key -> pushed(view, branch, key))
                                .toList());
        Cardinality rows = inner.output()
                .withRows(inner.rows() * (outer == null ? assumptions.scaleOf(view.id()) : 1))
                .of(view.id(), null);
        return PlanNode.over(Kind.VIEW, List.of(inner), rows, 0, null, new PlanNode.Source(view));
    }

    static boolean takes(RowSource.Derived view, JoinKey key) {
        RowSource.ViewColumn column =
                key.inner() instanceof Expr.ColumnRef named ? view.columns().get(named.name()) : null;
        return key.isEquality()
                && column != null
                && column.takesPredicates()
                && column.values().stream().noneMatch(value -> value.columns().isEmpty());
    }

    private static JoinPredicate pushed(RowSource.Derived view, int branch, JoinKey key) {
        Expr value = Objects.requireNonNull(view.columns().get(((Expr.ColumnRef) key.inner()).name()))
                .values()
                .get(branch);
        Filter test = new Filter.ColumnComparison(
                value, key.operator(), key.outer(), key.outer().span());
        return new JoinPredicate(
                test,
                test.columns().stream().map(Expr.ColumnRef::source).distinct().toList(),
                JoinGroup.WHOLE_BLOCK);
    }

    List<Expr.ColumnRef> outerColumns(RowSource.Derived view) {
        return outerColumns.computeIfAbsent(view.id(), id -> QueryBlock.outerColumns(view.branches()));
    }

    /** A predicate on the result of a correlated subquery is tested last, unless it can probe another table with it. */
    static boolean waitsForSubquery(JoinPredicate predicate) {
        List<Expr.ColumnRef> needed = new ArrayList<>();
        for (Expr expression : predicate.filter().expressions()) {
            for (Expr.Call call : expression.all(Expr.Call.class)) {
                if (call.is(Expr.Call.SUBQUERY)) {
                    needed.addAll(call.columns());
                }
            }
        }
        return !needed.isEmpty()
                && !(predicate.filter() instanceof Filter.ColumnComparison test
                        && test.operator() == Filter.Operator.EQUAL
                        && predicate.sources().stream()
                                .anyMatch(source -> needed.stream().noneMatch(column -> column.source() == source))
                        && predicate.group().role() != RowSource.Role.INNER);
    }

    Cardinality filter(Cardinality rows, List<Filter> predicates) {
        if (predicates.isEmpty()) {
            return rows;
        }
        // The statistics of a table say nothing of its columns after an outer join, or of a subquery's result.
        return rows.withRows(
                Math.max(
                        1,
                        rows.rows()
                                * Math.max(
                                        Selectivity.DEFAULT_RANGE,
                                        estimator.selectivity(predicates).value())),
                MissingInput.COLUMN_STATISTICS);
    }

    PlanNode hashed(Kind kind, PlanNode input, Cardinality groups) {
        Operation work = new Operation.HashGroup(input.rows(), input.output().bytes(), groups.bytes());
        return input.then(kind, groups, settings.costs().sort(groups), work);
    }

    PlanNode sort(Kind kind, PlanNode input) {
        return input.then(
                kind,
                input.output().unordered(),
                settings.costs().sort(input.output()),
                new Operation.Sort(input.rows(), input.output().bytes()));
    }

    /** Under a row limit, a plan's estimates are partly scaled down and partly not. */
    boolean trusts(@Nullable Count count) {
        return count != null && (count.actual() || !limited);
    }

    void countJoin() {
        joinsWeighed++;
    }

    boolean hasTimeLeft() {
        return joinsWeighed < MOST_JOINS_WEIGHED;
    }
}
