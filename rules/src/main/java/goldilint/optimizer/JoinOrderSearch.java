package goldilint.optimizer;

import goldilint.algebra.Expr;
import goldilint.algebra.JoinGroup;
import goldilint.algebra.JoinPredicate;
import goldilint.algebra.RowSource;
import goldilint.estimate.Cardinality;
import goldilint.estimate.JoinKey;
import goldilint.source.Sourced;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds the cheapest left-deep order for the row sources of one join group. It extends the best plans for some of them
 * by one more at a time, and of two plans for the same row sources keeps the cheaper.
 */
final class JoinOrderSearch {
    /** With this many plans kept at each length, the search is exhaustive for up to seven row sources. */
    private static final int PLANS_KEPT = 36;

    /** In a larger join only one plan is kept, and only this many row sources are tried as the next. */
    private static final int MOST_COMPARED = 16;

    private final Optimizer optimizer;
    private final JoinGroup group;
    private final List<JoinInput> inputs = new ArrayList<>();
    private final Map<Integer, Integer> inputBySource = new HashMap<>();

    /** For each input, the predicates that a join to it can test. */
    private final List<List<JoinPredicate>> testable = new ArrayList<>();

    /** For each group, the predicates in its own clauses that read row sources outside it. */
    private final List<List<JoinPredicate>> correlations = new ArrayList<>();

    private final List<Integer> leading;

    /** A plan for some of the inputs. Its rank is its cost, less that of reading each of them once. */
    private record Partial(PlanNode node, BitSet joined, double rank, int degree) {}

    JoinOrderSearch(
            Optimizer optimizer,
            JoinGroup group,
            List<RowSource> sources,
            List<JoinPredicate> all,
            Map<Integer, TableAccess> tables) {
        this.optimizer = optimizer;
        this.group = group;

        Map<Object, List<RowSource>> members = new LinkedHashMap<>();
        for (RowSource source : sources) {
            JoinGroup child = childHolding(source.group());
            members.computeIfAbsent(child == null ? source.id() : child, key -> new ArrayList<>())
                    .add(source);
        }
        members.forEach((key, held) -> {
            held.forEach(source -> inputBySource.put(source.id(), inputs.size()));
            testable.add(new ArrayList<>());
            correlations.add(new ArrayList<>());
            inputs.add(
                    key instanceof JoinGroup child
                            ? new JoinInput(
                                    optimizer,
                                    child,
                                    held,
                                    null,
                                    new JoinOrderSearch(
                                            optimizer,
                                            child,
                                            held,
                                            all.stream()
                                                    .filter(each -> each.group().isIn(child))
                                                    .toList(),
                                            tables))
                            : new JoinInput(
                                    optimizer,
                                    held.get(0),
                                    tables.get(held.get(0).id())));
        });
        for (JoinPredicate predicate : all) {
            BitSet read = new BitSet();
            for (int source : predicate.sources()) {
                Integer at = inputBySource.get(source);
                if (at != null && !read.get(at)) {
                    read.set(at);
                    note(predicate, at);
                }
            }
        }
        leading = inputs.size() == 1 || !optimizer.guide.ordersJoins()
                ? List.of()
                : optimizer.guide.leading(sources).stream()
                        .map(inputBySource::get)
                        .distinct()
                        .toList();
    }

    private void note(JoinPredicate predicate, int at) {
        JoinInput input = inputs.get(at);
        if (!isInside(predicate, input) && !Optimizer.waitsForSubquery(predicate)) {
            testable.get(at).add(predicate);
        }
        if (input.isGroup() && predicate.group().isIn(input.group) && !input.ids.containsAll(predicate.sources())) {
            correlations.get(at).add(predicate);
        }
    }

    /** The group directly inside this search's that holds the given one; null for this search's own. */
    private @Nullable JoinGroup childHolding(JoinGroup inner) {
        JoinGroup child = inner;
        while (child.parent() != null && !child.parent().equals(group)) {
            child = child.parent();
        }
        return inner.equals(group) || child.parent() == null ? null : child;
    }

    boolean canBeSearched() {
        return inputs.stream().anyMatch(JoinInput::mayBeSearched);
    }

    /**
     * Null if no plan gives the order that the goal requires.
     *
     * @param outer the rows for each of which the whole group runs
     */
    @Nullable
    PlanNode cheapest(@Nullable Cardinality outer, RowGoal goal) {
        if (inputs.size() == 1) {
            return first(0, outer, goal);
        }
        List<Partial> plans = new ArrayList<>();
        for (int first : drivers(outer)) {
            PlanNode node = first(first, outer, goal.firstRowOnly() ? RowGoal.ALL : goal);
            if (node != null) {
                BitSet joined = new BitSet();
                joined.set(first);
                int degree = 1;
                for (PlanNode read : PhysicalPlan.divisible(node)) {
                    degree = Math.max(
                            degree, Objects.requireNonNull(read.access()).degree());
                }
                plans.add(new Partial(
                        node, joined, node.cost() - inputs.get(first).alone().cost(), degree));
            }
        }
        for (int length = 1; length < inputs.size(); length++) {
            plans = extended(plans, length, outer != null, goal.orderRequired());
        }
        return plans.stream()
                .map(Partial::node)
                .reduce((best, next) -> isCheaper(next.cost(), best.cost()) ? next : best)
                .orElse(null);
    }

    private @Nullable PlanNode first(int at, @Nullable Cardinality outer, RowGoal goal) {
        JoinInput input = inputs.get(at);
        return outer == null
                ? driving(input, at, goal)
                : optimizer.methods.repeated(outer, input, applicable(at, new BitSet(), outer), goal);
    }

    private List<Partial> extended(List<Partial> plans, int length, boolean repeated, boolean keepsOrder) {
        Map<BitSet, Partial> best = new LinkedHashMap<>();
        for (Partial plan : plans) {
            for (int next : candidates(plan, length)) {
                BitSet joined = (BitSet) plan.joined().clone();
                joined.set(next);
                Partial rival = best.get(joined);
                optimizer.countJoin();
                // One more join cannot make a plan cheaper.
                if (rival != null && !isCheaper(plan.node().cost(), rival.node().cost())) {
                    continue;
                }
                JoinInput input = inputs.get(next);
                Cardinality rows = plan.node().output();
                List<JoinPredicate> joining = applicable(next, plan.joined(), rows);
                PlanNode node = optimizer.methods.join(
                        plan.node(), plan.degree(), input, joining, repeated || keepsOrder, !repeated && keepsOrder);
                if (node != null) {
                    double rank = plan.rank()
                            + node.cost()
                            - plan.node().cost()
                            - input.alone().cost();
                    int degree = node.isLoop()
                            ? plan.degree()
                            : Math.max(
                                    plan.degree(),
                                    input.alone().access() == null
                                            ? 1
                                            : Objects.requireNonNull(
                                                            input.alone().access())
                                                    .degree());
                    best.merge(
                            joined,
                            new Partial(node, joined, rank, degree),
                            (old, added) ->
                                    isCheaper(added.node().cost(), old.node().cost()) ? added : old);
                }
            }
        }
        int kept = inputs.size() > MOST_COMPARED || !optimizer.hasTimeLeft() ? 1 : PLANS_KEPT;
        return best.size() <= kept
                ? List.copyOf(best.values())
                : best.values().stream()
                        .sorted(Comparator.comparingDouble(Partial::rank))
                        .limit(kept)
                        .toList();
    }

    /** Of two plans that cost the same, the one that was found first stays. */
    private static boolean isCheaper(double cost, double than) {
        return cost < than * (1 - 1e-9);
    }

    /** The inputs that may come first, those with the fewest rows before the others. */
    private List<Integer> drivers(@Nullable Cardinality outer) {
        List<Integer> able = new ArrayList<>();
        List<Integer> free = new ArrayList<>();
        for (int at = 0; at < inputs.size(); at++) {
            if (canDrive(at, outer)) {
                able.add(at);
                if (optimizer.guide.method(inputs.get(at).sources.get(0)) == null) {
                    free.add(at);
                }
            }
        }
        if (!leading.isEmpty() && (able.contains(leading.get(0)) || optimizer.guide.hasSuppliedPlan())) {
            return leading.subList(0, 1);
        }
        List<Integer> drivers = free.isEmpty() ? able : free;
        drivers.sort(Comparator.comparingDouble(at -> inputs.get(at).alone().rows()));
        return drivers.isEmpty() ? List.of(0) : inputs.size() > MOST_COMPARED ? drivers.subList(0, 1) : drivers;
    }

    /** Oracle can remove the duplicates from an IN or EXISTS subquery and start from it. */
    private boolean canDrive(int at, @Nullable Cardinality outer) {
        JoinInput input = inputs.get(at);
        for (Expr.ColumnRef column : input.outerColumns) {
            if (inputBySource.containsKey(column.source())) {
                return false;
            }
        }
        List<JoinPredicate> own = correlations.get(at);
        return switch (input.role()) {
            case INNER -> true;
            case SEMI ->
                outer == null
                        && own.stream()
                                .allMatch(each -> JoinKey.of(each.filter(), input.ids::contains)
                                        .filter(JoinKey::isEquality)
                                        .isPresent());
            case OUTER -> own.isEmpty() && inputs.stream().noneMatch(other -> other.role() == RowSource.Role.INNER);
            case ANTI, SCALAR -> false;
        };
    }

    private @Nullable PlanNode driving(JoinInput input, int at, RowGoal goal) {
        PlanNode node = input.once(goal);
        if (node == null || input.role() != RowSource.Role.SEMI) {
            return node;
        }
        List<Expr> keys = correlations.get(at).stream()
                .flatMap(each -> JoinKey.of(each.filter(), input.ids::contains).stream())
                .map(JoinKey::inner)
                .toList();
        // Without statistics the keys are taken to differ, as those of an IN list mostly do.
        Sourced<Double> distinct = optimizer.estimator.distinct(keys, node.output());
        Cardinality rows = node.output().withRows(distinct.isAssumed() ? node.rows() : distinct.value());
        return optimizer.hashed(PlanNode.Kind.DISTINCT, node, rows);
    }

    private boolean isInside(JoinPredicate predicate, JoinInput input) {
        return input.isGroup()
                && input.group.equals(childHolding(predicate.group()))
                && input.ids.containsAll(predicate.sources());
    }

    /** A Cartesian product is tried only where no predicate leads on. Scalar subqueries come last. */
    private List<Integer> candidates(Partial plan, int length) {
        if (length < leading.size()
                && leading.subList(0, length).stream().allMatch(plan.joined()::get)
                && (isReady(leading.get(length), plan) || optimizer.guide.hasSuppliedPlan())) {
            return leading.subList(length, length + 1);
        }
        List<Integer> connected = new ArrayList<>();
        List<Integer> rest = new ArrayList<>();
        boolean hasOptional = false;
        for (int at = plan.joined().nextClearBit(0);
                at < inputs.size() && connected.size() < MOST_COMPARED;
                at = plan.joined().nextClearBit(at + 1)) {
            RowSource.Role role = inputs.get(at).role();
            if (!isReady(at, plan) || (role == RowSource.Role.OUTER && hasOptional)) {
                continue;
            }
            boolean leadsOn = role != RowSource.Role.SCALAR
                    && (role != RowSource.Role.INNER
                            || !applicable(at, plan.joined(), plan.node().output())
                                    .isEmpty());
            (leadsOn ? connected : rest).add(at);
            hasOptional |= role == RowSource.Role.OUTER;
        }
        rest.sort(Comparator.comparing(at -> inputs.get(at).role() == RowSource.Role.SCALAR));
        return !connected.isEmpty()
                ? connected
                : !rest.isEmpty() ? rest.subList(0, 1) : List.of(plan.joined().nextClearBit(0));
    }

    /** An outer join or a subquery needs all the row sources that its own clauses read. */
    private boolean isReady(int at, Partial plan) {

        for (Expr.ColumnRef column : inputs.get(at).outerColumns) {
            if (isMissing(column.source(), at, plan)) {
                return false;
            }
        }
        for (JoinPredicate predicate : correlations.get(at)) {
            for (int source : predicate.sources()) {
                if (isMissing(source, at, plan)) {
                    return false;
                }
            }
        }
        return true;
    }

    private boolean isMissing(int source, int next, Partial plan) {
        Integer at = inputBySource.get(source);
        return at != null && at != next && !plan.joined().get(at);
    }

    /** The predicates that can be tested once an input has joined the rows so far, and no sooner. */
    private List<JoinPredicate> applicable(int at, BitSet joined, Cardinality rows) {
        JoinInput input = inputs.get(at);
        List<JoinPredicate> found = new ArrayList<>();
        for (JoinPredicate predicate : testable.get(at)) {
            JoinGroup owner = childHolding(predicate.group());

            boolean anothers = owner != null && !input.group.equals(owner) && isStillToJoin(owner, joined);
            boolean ready = !anothers;
            for (int source : predicate.sources()) {
                ready &= input.ids.contains(source) || rows.sourceRows().containsKey(source);
            }
            if (ready) {
                found.add(predicate);
            }
        }
        return found;
    }

    private boolean isStillToJoin(JoinGroup child, BitSet joined) {
        for (int at = joined.nextClearBit(0); at < inputs.size(); at = joined.nextClearBit(at + 1)) {
            if (inputs.get(at).group.equals(child)) {
                return true;
            }
        }
        return false;
    }
}
