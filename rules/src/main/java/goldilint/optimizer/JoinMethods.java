package goldilint.optimizer;

import goldilint.algebra.Expr;
import goldilint.algebra.Filter;
import goldilint.algebra.JoinGroup;
import goldilint.algebra.JoinPredicate;
import goldilint.algebra.RowSource;
import goldilint.algebra.RowSource.Role;
import goldilint.algebra.TableUse;
import goldilint.estimate.Cardinality;
import goldilint.estimate.JoinKey;
import goldilint.optimizer.PlanNode.Kind;
import goldilint.sim.join.Operation;
import goldilint.source.Origin;
import goldilint.source.Sourced;
import goldilint.stats.plan.Count;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Joins one more row source to the rows so far, by the method that hints ask for or else by the cheapest. */
final class JoinMethods {
    /** The results that Oracle keeps of one subquery; Kyte counted 255 in 10g and 11g, and 19c has 1,024. */
    private static final double CACHED_SUBQUERY_RESULTS = 1024;

    private final Optimizer optimizer;

    JoinMethods(Optimizer optimizer) {
        this.optimizer = optimizer;
    }

    /**
     * @param degree the one at which the rows so far were costed
     * @param mustLoop the rows so far are those of many starts, or their order must be kept
     * @param keyedOnly give null, unless an index can be searched for each row
     */
    @Nullable
    PlanNode join(
            PlanNode outer,
            int degree,
            JoinInput input,
            List<JoinPredicate> predicates,
            boolean mustLoop,
            boolean keyedOnly) {

        // Only in a full outer join does an optional side have no condition of its own.
        boolean full = input.role() == Role.OUTER
                && predicates.stream().noneMatch(each -> each.group().isIn(input.group));
        List<Filter> joining = new ArrayList<>();
        List<Filter> afterwards = new ArrayList<>();
        List<JoinKey> keys = new ArrayList<>();
        for (JoinPredicate each : predicates) {
            if (!input.isGroup() || full || each.group().isIn(input.group)) {
                joining.add(each.filter());
                input.addKeyOf(each.filter(), keys);
            } else {
                afterwards.add(each.filter());
            }
        }
        Role role = !afterwards.isEmpty() && afterwards.removeIf(each -> findsNoMatch(each, keys))
                ? Role.ANTI
                : input.role();
        PlanNode alone = input.alone();
        Cardinality matched = optimizer.joins.of(outer.output(), alone.output(), joining, role);
        Cardinality output = output(outer.output(), input, joining, optimizer.filter(matched, afterwards));

        RowSource named = input.named;
        PlanGuide.Method hinted = optimizer.guide.method(
                alone.driver().source() != null && input.isGroup() && optimizer.guide.hasSuppliedPlan()
                        ? Objects.requireNonNull(alone.driver().source())
                        : named);
        boolean correlated =
                (!input.outerColumns.isEmpty() && input.outerColumns.stream().anyMatch(outer.output()::has))
                        || (role == Role.SCALAR && !unnests(input, joining, keys, hinted));
        boolean loops = correlated
                || mustLoop
                || (hinted != null && hinted.loops() && !(full && hinted.origin() != Origin.PLAN));

        PlanNode once = readOnce(
                outer,
                role == Role.SCALAR ? grouped(alone, keys) : alone,
                keys,
                output,
                new PlanNode.Join(
                        role,
                        input.group,
                        named,
                        clauseOf(input),
                        hinted == null ? Origin.ASSUMED : hinted.origin(),
                        0));
        if (!loops && (full || hinted != null)) {
            return once;
        }
        boolean subquery = role == Role.SCALAR;
        Cardinality starts = subquery
                ? uncached(outer.output(), keys.stream().map(JoinKey::outer).toList())
                : suppliedStarts(outer.output(), named);
        PlanNode inner = input.forEach(
                starts,
                joining,
                () -> role == Role.INNER && starts.equals(outer.output())
                        ? matched
                        : optimizer.joins.of(starts, alone.output(), joining, Role.INNER),
                goalOf(input, role),
                keyedOnly || !(loops || isOneRowByKey(outer)));
        if (inner == null) {
            return loops ? null : once;
        }
        double loopCost = optimizer.settings.costs().inParallel(inner.cost(), degree);
        boolean pathHinted = named instanceof TableUse use && optimizer.guide.asksForAPath(use);
        Origin chosenBy = hinted != null ? hinted.origin() : correlated || pathHinted ? Origin.QUERY : Origin.ASSUMED;
        PlanNode.Join join = new PlanNode.Join(
                role,
                input.group,
                named,
                clauseOf(input),
                chosenBy,
                correlated ? Double.POSITIVE_INFINITY : (once.cost() - outer.cost()) / Math.max(1, loopCost));
        PlanNode loop = PlanNode.over(
                        subquery ? Kind.REPEATED_SUBQUERY : Kind.NESTED_LOOPS,
                        List.of(outer, inner),
                        output,
                        0,
                        null,
                        join)
                .costing(outer.cost() + loopCost);
        return loops || loop.cost() < once.cost() ? loop : once;
    }

    /** The first row source of a group that runs for each of the given rows. */
    @Nullable
    PlanNode repeated(Cardinality outer, JoinInput input, List<JoinPredicate> predicates, RowGoal goal) {
        List<Filter> joining = new ArrayList<>();
        for (JoinPredicate each : predicates) {
            joining.add(each.filter());
        }
        return input.forEach(
                outer,
                joining,
                () -> optimizer.joins.of(outer, input.alone().output(), joining, Role.INNER),
                goal,
                false);
    }

    /** The rows for which a subquery runs, given that it keeps its results for the values that it has seen. */
    Cardinality uncached(Cardinality rows, List<Expr> values) {
        Sourced<Double> distinct = optimizer.estimator.distinct(values, rows);
        if (values.isEmpty() || distinct.isAssumed()) {
            return rows;
        }
        Cardinality.Order order = rows.order();
        boolean sorted = order != null
                && values.size() == 1
                && values.get(0) instanceof Expr.ColumnRef column
                && column.source() == order.source()
                && column.name().equals(order.column());
        double missed = sorted ? 0 : Math.max(0, 1 - CACHED_SUBQUERY_RESULTS / distinct.value());
        return rows.withRows(distinct.value() + (rows.rows() - distinct.value()) * missed);
    }

    private Cardinality output(Cardinality outer, JoinInput input, List<Filter> joining, Cardinality joined) {
        SuppliedPlan.Read read = optimizer.guide.supplied(input.sources.get(0));
        if (read == null || read.join() == null) {
            return joined;
        }
        Count count = read.join().rowsOut();
        return optimizer.trusts(count)
                ? joined.counted(
                        Objects.requireNonNull(count).value() * optimizer.assumptions.scaleOfJoins(), Origin.PLAN)
                : joining.isEmpty() ? joined.withRows(outer.rows()) : joined;
    }

    private Cardinality suppliedStarts(Cardinality rows, RowSource source) {
        SuppliedPlan.Read read = optimizer.guide.supplied(source);
        Count count = read == null || read.join() == null ? null : read.join().probes();
        return optimizer.trusts(count)
                ? rows.counted(
                        Objects.requireNonNull(count).value() * optimizer.assumptions.scaleOfJoins(), Origin.PLAN)
                : rows;
    }

    /** A test that a join column is null, after an outer join, keeps the rows that found no match. */
    private static boolean findsNoMatch(Filter test, List<JoinKey> keys) {
        return test instanceof Filter.Comparison comparison
                && comparison.operator() == Filter.Operator.IS_NULL
                && keys.stream().anyMatch(key -> key.inner().sameAs(comparison.subject()));
    }

    /** A subquery that returns an aggregate can be grouped by its correlation columns and joined. */
    private boolean unnests(
            JoinInput input, List<Filter> joining, List<JoinKey> keys, PlanGuide.@Nullable Method hinted) {
        JoinGroup.Merged subquery = input.group.subquery();
        return (hinted != null && hinted.origin() == Origin.PLAN)
                || (subquery != null
                        && !subquery.aggregates().isEmpty()
                        && keys.size() == joining.size()
                        && keys.stream().allMatch(JoinKey::isEquality)
                        && optimizer.settings.unnests().test(subquery));
    }

    private PlanNode grouped(PlanNode rows, List<JoinKey> keys) {
        double groups = optimizer
                .estimator
                .distinct(keys.stream().map(JoinKey::inner).toList(), rows.output())
                .value();
        return optimizer.hashed(Kind.GROUP, rows, rows.output().withRows(groups));
    }

    private PlanNode readOnce(
            PlanNode outer, PlanNode inner, List<JoinKey> keys, Cardinality output, PlanNode.Join join) {
        Cardinality left = outer.output();
        Cardinality right = inner.output();
        CostFormulas costs = optimizer.settings.costs();
        List<PlanNode> children = List.of(outer, inner);
        boolean hashes = false;
        for (JoinKey key : keys) {
            hashes |= key.isEquality();
        }
        if (!hashes && !optimizer.guide.hasSuppliedPlan()) {
            // Each pair of rows that a range or a Cartesian product lets through is handled.
            Operation work =
                    new Operation.HashJoin(left.rows() + right.rows() + output.rows(), left.bytes(), right.bytes());
            return PlanNode.over(Kind.MERGE_JOIN, children, output, costs.sort(left) + costs.sort(right), work, join);
        }
        boolean buildsOnOuter = left.bytes() <= right.bytes();
        double cost = buildsOnOuter ? costs.hashJoin(left, right) : costs.hashJoin(right, left);
        Operation work = new Operation.HashJoin(left.rows() + right.rows(), left.bytes(), right.bytes());
        return PlanNode.over(Kind.HASH_JOIN, children, buildsOnOuter ? output.unordered() : output, cost, work, join);
    }

    private static RowGoal goalOf(JoinInput input, Role role) {
        JoinGroup.Merged subquery = input.isGroup() ? input.group.subquery() : null;
        if (subquery != null && !subquery.aggregates().isEmpty()) {
            return RowGoal.forAggregates(subquery.aggregates());
        }
        return role == Role.SEMI || role == Role.ANTI || (subquery != null && subquery.firstRowOnly())
                ? RowGoal.FIRST_ROW
                : RowGoal.ALL;
    }

    private static JoinGroup.Clause clauseOf(JoinInput input) {
        JoinGroup.Merged subquery = input.isGroup() ? input.group.subquery() : null;
        return subquery == null ? JoinGroup.Clause.WHERE : subquery.clause();
    }

    /** Nothing is gained by hashing one row, so Oracle loops from it even into a scan. */
    private static boolean isOneRowByKey(PlanNode rows) {
        return rows.access() != null && rows.starts() <= 1 && AccessPaths.isKeyLookup(rows);
    }
}
