package goldilint.engine.movement;

import goldilint.algebra.Expr;
import goldilint.algebra.Filter;
import goldilint.algebra.JoinGroup;
import goldilint.algebra.Query;
import goldilint.algebra.QueryBlock;
import goldilint.algebra.RowSource;
import goldilint.algebra.RowSource.Role;
import goldilint.algebra.TableUse;
import goldilint.algebra.Write;
import goldilint.catalog.Column;
import goldilint.catalog.ColumnType;
import goldilint.catalog.Columns;
import goldilint.catalog.Table;
import goldilint.engine.Move;
import goldilint.engine.movement.PoolStep.Grouping;
import goldilint.engine.movement.PoolStep.Joining;
import goldilint.engine.movement.PoolStep.KeyPair;
import goldilint.engine.movement.PoolStep.Loading;
import goldilint.engine.movement.PoolStep.LocalStep;
import goldilint.engine.movement.PoolStep.SetOperation;
import goldilint.engine.movement.PoolStep.StepRows;
import goldilint.engine.movement.PoolStep.TableRows;
import goldilint.estimate.Cardinality;
import goldilint.estimate.Estimator;
import goldilint.estimate.JoinCardinality;
import goldilint.estimate.JoinKey;
import goldilint.estimate.SegmentSizes;
import goldilint.optimizer.PlanNode;
import goldilint.sim.distribution.HashedRows;
import goldilint.sim.join.Occupancy;
import goldilint.source.MissingInput;
import goldilint.source.Origin;
import goldilint.source.SourceSpan;
import goldilint.source.Sourced;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the optimizer's plan for what its steps compare, and for the columns that each hands on. */
final class PoolSteps {
    private final Query query;
    private final Estimator estimator;
    private final QueryValues values;

    /** Above 0 inside a subquery that the optimizer repeats for each row. Synapse reads it once, and joins. */
    private int repeated;

    private int unions;

    /** The table that a CTAS or a SELECT INTO makes, with the columns that the statement gives it. */
    record Created(SourceSpan statement, Table table, Columns columns) {}

    PoolSteps(Query query, SegmentSizes sizes, TableSkews skews) {
        this.query = query;
        this.estimator = new Estimator(query, sizes);
        this.values = new QueryValues(query, skews);
    }

    PoolStep of(PlanNode root, @Nullable Created created) {
        PlanNode rows = root.children().get(0);
        PoolStep found =
                result(rows.kind() == PlanNode.Kind.WRITE ? rows.children().get(0) : rows);
        Write write = query.writes().isEmpty() ? null : query.writes().get(0);
        if (created != null) {
            Long counted = created.table().stats().rows();
            return load(
                    counted == null || counted == 0
                            ? found
                            : new CountedRows(estimator.sizes()).yielding(found, (double) counted),
                    query.statement().span().equals(created.statement()) ? "SELECT INTO" : "CREATE TABLE AS SELECT",
                    created.table(),
                    created.columns().all().stream().map(Column::name).toList());
        } else if (write != null && query.kind() == Query.Kind.INSERT && !write.fromValues()) {
            return load(
                    found,
                    "INSERT",
                    write.table(),
                    List.copyOf(write.assignments().keySet()));
        }
        return write == null || query.kind() == Query.Kind.INSERT
                ? new LocalStep(found.out(), found, query.kind().name(), false)
                : new Loading(found.out(), found, query.kind().name(), write.table(), null);
    }

    private PoolStep load(PoolStep rows, String operation, Table target, List<String> columns) {
        List<HashKey> selected = rows.out().selected();
        Map<String, KeyPair> given = new HashMap<>();
        for (int at = 0; columns.size() == selected.size() && at < columns.size(); at++) {
            String name = columns.get(at);
            ColumnType type = target.columns().typeOf(name);
            HashKey stored = new HashKey(name, type, 0, List.of(new Move.TableColumn(target, name)), Double.NaN);
            HashKey value = selected.get(at);
            boolean differ = value.differsInType(stored);
            given.put(name, new KeyPair(differ ? value.as(type) : value, stored, differ));
        }
        return new Loading(rows.out(), rows, operation, target, given);
    }

    /** A whole query block, or a set operation. */
    private PoolStep result(PlanNode node) {
        PoolStep step = step(node);
        QueryBlock block = blockOf(node);
        if (block == null || block.output().selected().isEmpty()) {
            return step;
        }
        List<Expr> selected = block.output().selected().stream()
                .map(QueryBlock.Selected::value)
                .toList();
        StepRows out = step.out();
        return new LocalStep(
                out.sized(out.rows(), Math.max(1, values.bytes(selected)), out.guess())
                        .selecting(values.keys(selected), out.equal()),
                step,
                null,
                false);
    }

    /** Absent above a set operation, and where no table is read. */
    private @Nullable QueryBlock blockOf(PlanNode node) {
        PlanNode first = node;
        while (first.source() == null && !first.children().isEmpty() && !first.isSetOperation()) {
            first = first.children().get(0);
        }
        return values.blockOf(first.source());
    }

    private PoolStep step(PlanNode node) {
        if (node.source() instanceof RowSource.Derived view) {
            return view(view, result(node.children().get(0)));
        } else if (node.source() != null || node.children().isEmpty()) {
            return read(node);
        } else if (node.join() != null) {
            return join(node, Objects.requireNonNull(node.join()));
        } else if (node.isSetOperation()) {
            return setOperation(node);
        }
        PoolStep input = step(node.children().get(0));
        StepRows out = input.out()
                .sized(node.rows(), input.out().rowBytes(), node.output().guess());
        QueryBlock block = blockOf(node);
        QueryBlock.Output output = block == null ? QueryBlock.Output.PLAIN : block.output();
        if (repeated > 0) {
            return input;
        }
        return switch (node.kind()) {
            case GROUP, DISTINCT -> grouping(node, input, block, out);
            case WINDOW -> windows(input, output);
            case AGGREGATE -> new LocalStep(out, distinctAggregates(node, input, output), "Aggregate", true);
            case LIMIT -> new LocalStep(out, input, "Top", true);
            default -> input;
        };
    }

    private PoolStep read(PlanNode node) {
        RowSource source = node.source();
        if (!(source instanceof TableUse use)) {
            Set<Integer> ids = source == null ? Set.of() : Set.of(source.id());
            return new TableRows(
                    new StepRows(1, 1, node.output().guess(), List.of(), ids, EqualKeys.NONE, List.of()),
                    source,
                    false);
        }
        Set<Integer> ids = Set.of(use.id());
        Cardinality rows = repeated == 0
                ? node.output()
                : estimator.filtered(
                        use,
                        use.filters().stream()
                                .filter(each -> QueryValues.isWithin(each, ids))
                                .toList());
        double bytes = use.table().columns().isComplete() || !use.projected().isEmpty()
                ? use.projected().stream()
                        .mapToDouble(name -> QueryValues.bytes(use.table(), name))
                        .sum()
                : rows.rowBytes();
        return new TableRows(
                new StepRows(
                        rows.rows(),
                        Math.max(1, bytes),
                        rows.guess(),
                        List.of(use.table()),
                        ids,
                        EqualKeys.NONE,
                        List.of()),
                use,
                query.changes(use));
    }

    private PoolStep view(RowSource.Derived view, PoolStep inner) {
        StepRows rows = inner.out();
        EqualKeys equal = rows.equal().and(EqualKeys.NONE);
        List<QueryBlock.Selected> named = view.branches().get(0).output().selected();
        for (int at = 0; at < Math.min(named.size(), rows.selected().size()); at++) {
            if (!named.get(at).name().isEmpty() && !(named.get(at).value() instanceof Expr.Keyword)) {
                equal.add(
                        HashKey.idOf(view.id(), named.get(at).name()),
                        rows.selected().get(at).id());
            }
        }
        Set<Integer> ids = new HashSet<>(rows.sources());
        ids.add(view.id());
        return new LocalStep(
                new StepRows(rows.rows(), rows.rowBytes(), rows.guess(), rows.tables(), ids, equal, List.of()),
                inner,
                null,
                false);
    }

    private PoolStep join(PlanNode node, PlanNode.Join join) {
        PoolStep left = step(node.children().get(0));
        repeated += node.isLoop() ? 1 : 0;
        PoolStep right = join.source() == null
                ? result(node.children().get(1))
                : step(node.children().get(1));
        repeated -= node.isLoop() ? 1 : 0;
        Set<Integer> ids = new HashSet<>(left.out().sources());
        ids.addAll(right.out().sources());
        List<Filter> predicates = values.leaving(right.out().sources()).stream()
                .filter(predicate -> QueryValues.isWithin(predicate, ids))
                .toList();
        List<KeyPair> on = predicates.stream()
                .flatMap(predicate -> pair(predicate, right.out().sources(), join.role()).stream())
                .toList();
        boolean full = join.role() == Role.OUTER && isFull(join.group(), blockOf(node));
        EqualKeys equal = left.out().equal().and(right.out().equal());
        for (KeyPair pair : on) {
            if (join.role() == Role.INNER || join.role() == Role.SEMI) {
                equal.add(pair.right().id(), pair.left().id());
            } else if (!full && !pair.right().id().equals(pair.left().id())) {
                equal.orNull().put(pair.right().id(), pair.left().id());
            }
        }
        boolean widens = join.role() != Role.SEMI && join.role() != Role.ANTI;
        List<Expr.ColumnRef> dropped = predicates.stream()
                .flatMap(predicate -> predicate.columns().stream())
                .filter(column -> (widens || left.out().sources().contains(column.source()))
                        && !values.isNeededAfter(column, ids))
                .toList();
        double bytes = left.out().rowBytes() + (widens ? right.out().rowBytes() : 0) - bytesOnce(values.keys(dropped));
        Cardinality rows = repeated == 0
                ? node.output()
                : new JoinCardinality(estimator)
                        .of(readOnce(left.out()), readOnce(right.out()), predicates, join.role());
        StepRows out = new StepRows(
                rows.rows(), Math.max(1, bytes), rows.guess(), tablesOf(List.of(left, right)), ids, equal, List.of());
        return new Joining(out, left, right, join.role(), full, on);
    }

    /** Inside a loop the optimizer's own rows are those of all its starts. */
    private static Cardinality readOnce(StepRows rows) {
        Map<Integer, Double> bySource = rows.sources().stream().collect(Collectors.toMap(id -> id, id -> rows.rows()));
        return new Cardinality(rows.rows(), rows.rowBytes(), Origin.ASSUMED, rows.guess(), bySource, null);
    }

    /** Only in a full outer join does an optional side have no condition of its own. */
    private static boolean isFull(JoinGroup optional, @Nullable QueryBlock block) {
        return block != null
                && block.predicates().stream().noneMatch(each -> each.group().isIn(optional));
    }

    private Optional<KeyPair> pair(Filter predicate, Set<Integer> right, Role role) {
        Filter test = predicate instanceof Filter.Comparison correlated
                        && correlated.operands().size() == 1
                ? new Filter.ColumnComparison(
                        correlated.subject(),
                        correlated.operator(),
                        correlated.operands().get(0).expr(),
                        correlated.span())
                : predicate;
        return JoinKey.of(test, right::contains).filter(JoinKey::isEquality).map(key -> {
            HashKey outer = values.key(key.outer(), role != Role.INNER && role != Role.SEMI);
            HashKey inner = values.key(key.inner(), false);
            return new KeyPair(outer.comparedWith(inner), inner.comparedWith(outer), outer.differsInType(inner));
        });
    }

    private PoolStep setOperation(PlanNode node) {
        List<PoolStep> branches = node.children().stream().map(this::result).toList();
        int width = branches.stream()
                .mapToInt(branch -> branch.out().selected().size())
                .max()
                .orElse(0);
        String name = "union " + unions++;
        List<HashKey> selected = IntStream.range(0, width)
                .mapToObj(at -> QueryValues.merged(
                        name + "." + at,
                        branches.stream()
                                .map(branch -> branch.out().selected())
                                .filter(keys -> keys.size() == width)
                                .map(keys -> keys.get(at))
                                .toList()))
                .toList();
        StepRows out = new StepRows(
                repeated == 0
                        ? node.rows()
                        : branches.stream()
                                .mapToDouble(branch -> branch.out().rows())
                                .sum(),
                branches.stream()
                        .mapToDouble(branch -> branch.out().rowBytes())
                        .max()
                        .orElse(1),
                node.output().guess(),
                tablesOf(branches),
                branches.stream()
                        .flatMap(branch -> branch.out().sources().stream())
                        .collect(Collectors.toSet()),
                EqualKeys.NONE,
                selected);
        return new SetOperation(out, branches, node.kind() != PlanNode.Kind.UNION_ALL);
    }

    private PoolStep grouping(PlanNode node, PoolStep input, @Nullable QueryBlock block, StepRows out) {
        boolean groups = node.kind() == PlanNode.Kind.GROUP;
        Move.Cause cause = groups ? Move.Cause.GROUPING : Move.Cause.DISTINCT;
        if (block == null) {
            return combining(input, cause, input.out().selected(), node.rows(), out);
        }
        Set<Integer> ids = input.out().sources();
        QueryBlock.Output output = block.output();
        List<Expr> keys = groups ? output.groupBy() : output.distinct();
        boolean merged = block.sources().stream()
                .noneMatch(source ->
                        ids.contains(source.id()) && source.role() != Role.SEMI && source.role() != Role.SCALAR);
        if (keys == null || merged) {
            // A merged subquery is grouped by the columns on which it is then joined.
            List<Expr.ColumnRef> joined = values.leaving(ids).stream()
                    .flatMap(predicate -> predicate.columns().stream())
                    .filter(column -> ids.contains(column.source()))
                    .toList();
            return combining(input, cause, values.keys(joined), node.rows(), out);
        }
        List<Expr> compared = keys.stream()
                .flatMap(key ->
                        key.is("ROLLUP") || key.is("CUBE") || key.is("SETS") ? key.columns().stream() : Stream.of(key))
                .<Expr>map(key -> key)
                .toList();
        double bytes = bytesOnce(values.keys(compared)) + (groups ? bytesOnce(values.keys(output.aggregates())) : 0);
        // The node's own rows are those that HAVING leaves.
        double found = estimator.distinct(keys, node.children().get(0).output()).value();
        return combining(
                groups ? distinctAggregates(node, input, output) : input,
                cause,
                values.keys(compared),
                groups ? found : node.rows(),
                out.sized(out.rows(), Math.max(1, bytes), out.guess()));
    }

    /** COUNT(DISTINCT x) first brings the rows with equal x, in each group, together. */
    private PoolStep distinctAggregates(PlanNode node, PoolStep input, QueryBlock.Output output) {
        PoolStep step = input;
        for (Expr.Call aggregate : output.aggregates()) {
            if (!aggregate.arguments().isEmpty()
                    && aggregate.argument(0) instanceof Expr.Call counted
                    && counted.is(Expr.Call.DISTINCT)) {
                List<Expr> keys = new ArrayList<>(Objects.requireNonNullElse(output.groupBy(), List.of()));
                keys.add(counted.argument(0));
                Sourced<Double> found =
                        estimator.distinct(keys, node.children().get(0).output());
                StepRows rows = input.out();
                MissingInput guess =
                        rows.guess() == null && found.isAssumed() ? MissingInput.COLUMN_STATISTICS : rows.guess();
                step = combining(
                        step,
                        Move.Cause.DISTINCT,
                        values.keys(keys),
                        found.value(),
                        rows.sized(rows.rows(), rows.rowBytes(), guess));
            }
        }
        return step;
    }

    /** Each distribution groups its own rows first, so a group leaves it at most once. */
    private static PoolStep combining(
            PoolStep input, Move.Cause cause, List<HashKey> keys, double groups, StepRows out) {
        double rows = input.out().rows();
        double partial =
                HashedRows.DISTRIBUTIONS * Occupancy.groupsHit(groups, 1.0 / HashedRows.DISTRIBUTIONS, rows / groups);
        return new Grouping(
                out,
                input,
                cause,
                keys,
                input.out()
                        .sized(Math.max(Math.min(rows, groups), Math.min(rows, partial)), out.rowBytes(), out.guess()));
    }

    /** Windows with the fewest keys come first, since rows that are hashed on those serve the others too. */
    private PoolStep windows(PoolStep input, QueryBlock.Output output) {
        List<List<Expr>> partitions = output.selected().stream()
                .flatMap(selected -> selected.value().all(Expr.Call.class).stream())
                .filter(call -> call.is(Expr.Call.WINDOW))
                .map(call -> call.argument(1).members())
                .sorted(Comparator.comparingInt(keys -> keys.isEmpty() ? Integer.MAX_VALUE : keys.size()))
                .toList();
        PoolStep step = input;
        for (List<HashKey> keys :
                partitions.stream().map(values::keys).distinct().toList()) {
            step = new Grouping(input.out(), step, Move.Cause.WINDOW, keys, input.out());
        }
        return step;
    }

    private static double bytesOnce(List<HashKey> keys) {
        return keys.stream().distinct().mapToDouble(HashKey::bytes).sum();
    }

    private static List<Table> tablesOf(List<PoolStep> steps) {
        return steps.stream()
                .flatMap(step -> step.out().tables().stream())
                .distinct()
                .toList();
    }
}
