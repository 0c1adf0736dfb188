package goldilint.optimizer;

import goldilint.algebra.Expr;
import goldilint.algebra.Filter;
import goldilint.algebra.JoinGroup;
import goldilint.algebra.Repeated;
import goldilint.algebra.RowSource;
import goldilint.algebra.TableUse;
import goldilint.estimate.Cardinality;
import goldilint.estimate.JoinKey;
import goldilint.optimizer.PlanNode.Kind;
import goldilint.source.MissingInput;
import goldilint.source.Sourced;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One thing that a join order places: a table, a view, an unknown source, or a group of them. */
final class JoinInput {
    final JoinGroup group;
    final List<RowSource> sources;
    final Set<Integer> ids = new HashSet<>();

    /** The one of its sources that a join hint names, or else the first. */
    final RowSource named;

    private final IntPredicate isOwn = ids::contains;
    private final Optimizer optimizer;
    private final @Nullable TableAccess table;
    private final @Nullable JoinOrderSearch members;

    /** The columns of outer blocks that the predicates inside it read. */
    final List<Expr.ColumnRef> outerColumns;

    private @Nullable PlanNode alone;

    JoinInput(Optimizer optimizer, RowSource source, @Nullable TableAccess table) {
        this(optimizer, source.group(), List.of(source), table, null);
    }

    JoinInput(
            Optimizer optimizer,
            JoinGroup group,
            List<RowSource> sources,
            @Nullable TableAccess table,
            @Nullable JoinOrderSearch members) {
        this.optimizer = optimizer;
        this.group = group;
        this.sources = sources;

        this.table = table;
        this.members = members;
        this.outerColumns = new ArrayList<>();
        RowSource hinted = null;
        for (RowSource source : sources) {
            ids.add(source.id());
            hinted = hinted == null && optimizer.guide.method(source) != null ? source : hinted;
            if (source instanceof RowSource.Derived view) {
                outerColumns.addAll(optimizer.outerColumns(view));
            }
        }
        this.named = hinted == null ? sources.get(0) : hinted;
        outerColumns.removeIf(column -> ids.contains(column.source()));
    }

    void addKeyOf(Filter predicate, List<JoinKey> keys) {
        Optional<JoinKey> key = JoinKey.of(predicate, isOwn);
        if (key.isPresent()) {
            keys.add(key.get());
        }
    }

    boolean isGroup() {
        return members != null;
    }

    /** How it is joined to the others of its search. */
    RowSource.Role role() {
        return isGroup() ? group.role() : RowSource.Role.INNER;
    }

    /** The cheapest way to read all of it once. */
    PlanNode alone() {
        if (alone == null) {
            alone = Objects.requireNonNull(read(RowGoal.ALL));
        }
        return alone;
    }

    /** Null if it cannot give the order that the goal requires. */
    @Nullable
    PlanNode once(RowGoal goal) {
        return goal.equals(RowGoal.ALL) ? alone() : read(goal);
    }

    private @Nullable PlanNode read(RowGoal goal) {
        if (table != null) {
            return goal.equals(RowGoal.ALL) ? table.alone() : AccessPaths.once(table, goal);
        } else if (goal.orderRequired()) {
            return null;
        } else if (members != null) {
            return members.cheapest(null, RowGoal.ALL);
        }
        return sources.get(0) instanceof RowSource.Derived view
                ? optimizer.view(view, null, List.of())
                : unknown(Cardinality.ONE_ROW);
    }

    /**
     * The cheapest way to read it for each of the rows so far.
     *
     * @param predicates those that join it to them
     * @param joined what all the starts would return if none stopped early
     * @param keyedOnly give null, unless an index or a view can be searched with the predicates
     */
    @Nullable
    PlanNode forEach(
            Cardinality outer, List<Filter> predicates, Supplier<Cardinality> joined, RowGoal goal, boolean keyedOnly) {
        if (members != null) {
            return keyedOnly && !members.canBeSearched() ? null : members.cheapest(outer, goal);
        }
        List<JoinKey> keys = new ArrayList<>();
        for (Filter predicate : predicates) {
            addKeyOf(predicate, keys);
        }
        if (table != null) {
            for (Filter filter : table.filters) {
                // A filter on a column of an outer block is a join key too, once that block's rows are known.
                if (filter instanceof Filter.Comparison test
                        && test.operator() == Filter.Operator.EQUAL
                        && test.operands().get(0).expr().columns().stream().anyMatch(outer::has)) {
                    keys.add(new JoinKey(
                            test.subject(),
                            test.operator(),
                            test.operands().get(0).expr()));
                }
            }
            return keyedOnly && !AccessPaths.canBeSearchedWith(table, keys)
                    ? null
                    : AccessPaths.forEach(table, outer, keys, goal, reached(table, outer, joined.get()), keyedOnly);
        }
        if (sources.get(0) instanceof RowSource.Derived view) {
            // Each start costs at least 1, so more starts than the cost of reading it once cannot pay.
            boolean mayPay = outer.rows() < alone().cost()
                    && optimizer.hasTimeLeft()
                    && keys.stream().anyMatch(key -> Optimizer.takes(view, key));
            return keyedOnly && !mayPay
                    ? null
                    : optimizer.view(view, outer, keys).returning(joined.get());
        }
        return keyedOnly ? null : unknown(outer).returning(joined.get());
    }

    /** Where its filters read a value that differs from start to start, each such value reaches other rows of it. */
    private Cardinality reached(TableAccess access, Cardinality outer, Cardinality joined) {
        List<Expr> values = new ArrayList<>();
        for (Filter filter : access.filters) {
            for (Expr.ColumnRef column : filter.columns()) {
                if (outer.has(column) || column.source() == Repeated.COUNTER) {
                    values.add(column);
                }
            }
        }
        if (values.isEmpty()) {
            return joined;
        }
        Sourced<Double> distinct = optimizer.estimator.distinct(values, outer);
        double rows = access.filtered.rows() * (distinct.isAssumed() ? outer.rows() : distinct.value());
        return joined.withSourceRows(Map.of(access.use.id(), Math.min(rows, access.sizes.rows(access.table))));
    }

    /** Whether one of its tables has an index, or is a view that may have one. */
    boolean mayBeSearched() {
        return sources.stream()
                .anyMatch(source -> !(source instanceof TableUse use)
                        || !use.table().indexes().isEmpty());
    }

    /** Nothing is known of a table function or a missing table, so it is taken to be small, which raises no alarm. */
    private PlanNode unknown(Cardinality outer) {
        RowSource source = sources.get(0);
        Cardinality rows = Cardinality.ONE_ROW
                .withRows(optimizer.assumptions.scaleOf(source.id()), MissingInput.TABLE_SIZE)
                .of(source.id(), null);
        return new PlanNode(
                Kind.UNKNOWN_SOURCE,
                List.of(),
                outer.rows(),
                rows,
                outer.rows(),
                null,
                null,
                new PlanNode.Source(source));
    }
}
