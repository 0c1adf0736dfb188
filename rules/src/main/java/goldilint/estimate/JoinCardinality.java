package goldilint.estimate;

import goldilint.algebra.Expr;
import goldilint.algebra.Filter;
import goldilint.algebra.RowSource;
import goldilint.algebra.TableUse;
import goldilint.estimate.ColumnDistribution.Interval;
import goldilint.sim.join.Occupancy;
import goldilint.sim.join.ProbeKeys;
import goldilint.source.MissingInput;
import goldilint.source.Origin;
import goldilint.source.Sourced;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The rows that leave a join, and the keys with which it would probe an index. */
public final class JoinCardinality {
    /** Statistics cannot show that every row has a match, so an anti-join keeps at least this share. */
    private static final double LEAST_UNMATCHED = 0.01;

    private static final Sourced<Double> ALL_PASS = new Sourced<>(1.0, Origin.SNAPSHOT);

    private final Estimator estimator;

    /**
     * The probes of a nested loop.
     *
     * @param rowsPerKey the table's rows that share one key, before its filters
     * @param from the column that supplies the keys
     * @param guessed a statistic that they need is absent
     */
    public record Probes(
            ProbeKeys keys, double rowsPerKey, @Nullable ColumnDistribution from, boolean guessed) {}

    /**
     * The equalities between two row sources.
     *
     * @param landing the share of the outer keys that lie in the inner's range
     * @param reached the part of the inner's range in which they lie
     */
    private record KeyMatch(
            KeyColumns outer,
            KeyColumns inner,
            double outerKeys,
            double innerKeys,
            double landing,
            ProbeKeys.Range reached,
            boolean guessed) {
        double selectivity() {
            return outer.filled()
                    * inner.filled()
                    * landing
                    * reached.width()
                    / Math.max(1, Math.max(outerKeys * landing, innerKeys * reached.width()));
        }

        /** The share of the keys that land and find a row. */
        double found() {
            return landing <= 0 ? 0 : Math.min(1, Math.max(1, innerKeys * reached.width()) / (outerKeys * landing));
        }
    }

    public JoinCardinality(Estimator estimator) {
        this.estimator = estimator;
    }

    public Cardinality of(Cardinality outer, Cardinality inner, List<Filter> predicates, RowSource.Role role) {
        Map<List<Integer>, List<JoinKey>> byPair = new LinkedHashMap<>();
        List<Filter> others = new ArrayList<>();
        for (Filter predicate : predicates) {
            JoinKey key = JoinKey.of(predicate, inner.sourceRows()::containsKey)
                    .filter(JoinKey::isEquality)
                    .orElse(null);
            if (key == null) {
                others.add(predicate);
            } else {
                byPair.computeIfAbsent(List.of(sourceOf(key.outer()), sourceOf(key.inner())), pair -> new ArrayList<>())
                        .add(key);
            }
        }
        Sourced<Double> residual = others.isEmpty() ? ALL_PASS : residual(others);
        double rowsEach = inner.rows() * residual.value();
        double keyed = 1;
        double rowsPerKey = Double.POSITIVE_INFINITY;
        boolean guessed = residual.isAssumed();
        Map<Integer, Double> sourceRows = new HashMap<>(outer.sourceRows());
        sourceRows.putAll(inner.sourceRows());
        for (List<JoinKey> keys : byPair.values()) {
            KeyMatch match = match(keys, outer, estimator.keyColumns(sides(keys, JoinKey::inner), true), inner.rows());
            rowsEach *= match.selectivity();
            keyed = Math.min(keyed, match.outer().filled() * match.landing() * match.found());
            rowsPerKey = Math.min(rowsPerKey, match.inner().rows() / match.innerKeys());
            guessed |= match.guessed();
            if (match.inner().unique()) {
                limitToKeys(sourceRows, keys, outer);
            }
        }
        double matched =
                keyed * anyLeft(rowsEach / Math.max(keyed, Double.MIN_NORMAL), Math.min(rowsPerKey, inner.rows()));
        double growth = switch (role) {
            case INNER -> rowsEach;
            case OUTER -> Math.max(1, rowsEach + 1 - matched);
            case SEMI -> matched;
            case ANTI -> Math.max(LEAST_UNMATCHED, 1 - matched);
            case SCALAR -> 1;
        };
        boolean keepsRows =
                role == RowSource.Role.SCALAR || (role == RowSource.Role.OUTER && growth < 1 + LEAST_UNMATCHED);
        guessed |= role == RowSource.Role.ANTI && growth == LEAST_UNMATCHED;
        MissingInput guess = keepsRows
                ? null
                : inner.guess() != null ? inner.guess() : guessed ? MissingInput.COLUMN_STATISTICS : null;
        boolean widens = role == RowSource.Role.INNER || role == RowSource.Role.OUTER;
        return new Cardinality(
                        outer.rows(),
                        outer.rowBytes() + (widens ? inner.rowBytes() : 0),
                        outer.origin(),
                        outer.guess(),
                        sourceRows,
                        outer.order())
                .withRows(Math.max(1, outer.rows() * growth), guess);
    }

    /** A table that is joined on a unique key gives no more different rows than there are different keys. */
    private void limitToKeys(Map<Integer, Double> sourceRows, List<JoinKey> keys, Cardinality outer) {
        Sourced<Double> values = estimator.distinct(sides(keys, JoinKey::outer), outer);
        if (!values.isAssumed()) {
            sourceRows.merge(sourceOf(keys.get(0).inner()), values.value(), Math::min);
        }
    }

    /** The chance that any of the rows with one key pass the filters, where that many do on average. */
    private static double anyLeft(double left, double rowsPerKey) {
        double rows = Math.max(1, rowsPerKey);
        return Occupancy.groupsHit(1, left / rows, rows);
    }

    /** The filters that an OR implies have been applied to its tables already. */
    private Sourced<Double> residual(List<Filter> predicates) {
        Sourced<Double> all = estimator.selectivity(predicates);
        double applied = 1;
        for (Filter predicate : predicates) {
            if (predicate instanceof Filter.AnyOf any) {
                for (int source : any.columns().stream()
                        .map(Expr.ColumnRef::source)
                        .distinct()
                        .toList()) {
                    boolean isTable =
                            estimator.source(source) instanceof TableUse use && use.role() == RowSource.Role.INNER;
                    applied *= isTable
                            ? estimator
                                    .selectivity(any.impliedFor(source).stream().toList())
                                    .value()
                            : 1;
                }
            }
        }
        return new Sourced<>(applied > 0 ? Math.min(1, all.value() / applied) : 0, all.origin());
    }

    /** The keys are equalities on the leading columns of one of the table's indexes, in its order. */
    public Probes probes(Cardinality outer, TableUse table, List<JoinKey> keys) {
        KeyColumns indexed = estimator.keyColumns(sides(keys, JoinKey::inner), false);
        double tableRows = indexed.first() == null ? estimator.sizes().rows(table.table()) : indexed.rows();
        KeyMatch match = match(keys, outer, indexed, tableRows);
        double rowsPerKey = Math.max(1, tableRows / match.innerKeys());
        Estimator.BaseColumn from = match.outer().first();
        double probes = outer.rows() * match.outer().filled();
        int source = sourceOf(keys.get(0).outer());
        double drawn = keys.size() == 1 || keys.stream().allMatch(key -> sourceOf(key.outer()) == source)
                ? Math.min(probes, outer.sourceRows().getOrDefault(source, probes))
                : probes;
        if (from == null) {
            return new Probes(ProbeKeys.scattered(probes, drawn, match.innerKeys()), rowsPerKey, null, true);
        }
        String column = from.values().name();
        boolean stored = estimator.liesInOrderOf(from.use(), column);
        Cardinality.Order order = outer.order();
        boolean ascending = order != null
                && order.source() == from.use().id()
                && (order.column() == null ? stored : column.equals(order.column()));
        double stretch = stored ? estimator.clusteredShare(from.use(), column) : 1;
        ProbeKeys.Range range =
                new ProbeKeys.Range(match.reached().from(), match.reached().width() * stretch);
        ProbeKeys offered = new ProbeKeys(
                match.outer().rows(),
                match.landing(),
                match.outerKeys() * match.landing(),
                range,
                match.found(),
                ascending);
        ProbeKeys sent = new ProbeKeys(
                probes, match.landing(), offered.resampled(drawn).distinct(), range, match.found(), ascending);
        return new Probes(sent, rowsPerKey, from.values(), match.guessed());
    }

    private KeyMatch match(List<JoinKey> keys, Cardinality rowsSoFar, KeyColumns inner, double innerRows) {
        KeyColumns outer = estimator.keyColumns(sides(keys, JoinKey::outer), true);
        double outerRows = outer.first() == null ? rowsSoFar.rows() : outer.rows();
        // Without statistics, a table is taken to have as many keys as its parent has rows, or else one a row.
        double innerKeys = inner.isKnown()
                ? inner.distinct()
                : Math.min(
                        inner.first() == null ? innerRows : inner.rows(),
                        outer.unique() ? outer.distinct() : parentRows(outer));
        double outerKeys = outer.isKnown()
                ? outer.distinct()
                : Math.max(
                        1, ProbeKeys.scattered(outerRows, outerRows, innerKeys).distinct());
        // The parts of a composite key are seldom independent, so their product is no sign of keys without a match.
        if (keys.size() > 1) {
            innerKeys = outer.unique() && !inner.unique() ? Math.min(innerKeys, outerKeys) : innerKeys;
            outerKeys = outer.unique() && !inner.unique() ? outerKeys : Math.min(outerKeys, innerKeys);
        }
        Interval from = outer.range();
        Interval to = inner.range();
        boolean guessed = !outer.isKnown() || !inner.isKnown();
        if (from == null || to == null || !outer.isOnAxisOf(inner)) {
            return new KeyMatch(
                    outer, inner, outerKeys, innerKeys, 1, ProbeKeys.Range.ALL, guessed || inner.shouldHaveRange());
        }
        Interval shared = from.within(to);
        ProbeKeys.Range reached =
                new ProbeKeys.Range(Math.min(1, (shared.low() - to.low()) / to.width()), shared.width() / to.width());
        return new KeyMatch(outer, inner, outerKeys, innerKeys, shared.width() / from.width(), reached, guessed);
    }

    /** Synapse enforces no keys, and few tables declare one, so there the smaller table is taken for the parent. */
    private double parentRows(KeyColumns outer) {
        Estimator.BaseColumn column = outer.first();
        return column == null || column.use().table().distribution() == null
                ? Double.MAX_VALUE
                : estimator.sizes().rows(column.use().table());
    }

    private static List<Expr> sides(List<JoinKey> keys, Function<JoinKey, Expr> side) {
        List<Expr> sides = new ArrayList<>(keys.size());
        for (JoinKey key : keys) {
            sides.add(side.apply(key));
        }
        return sides;
    }

    private static int sourceOf(Expr expression) {
        List<Expr.ColumnRef> columns = expression.columns();
        return columns.isEmpty() ? Integer.MIN_VALUE : columns.get(0).source();
    }
}
