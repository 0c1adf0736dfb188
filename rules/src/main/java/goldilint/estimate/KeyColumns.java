package goldilint.estimate;

import goldilint.algebra.Filter;
import goldilint.algebra.SearchArgument;
import goldilint.algebra.TableUse;
import goldilint.catalog.ColumnType;
import goldilint.catalog.Index;
import goldilint.catalog.Table;
import goldilint.estimate.ColumnDistribution.Interval;
import goldilint.sim.join.Occupancy;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The columns of one table that a join or a grouping compares, with what filters on those very columns leave of them.
 *
 * @param first the first of them; absent for an expression, or a source of which nothing is known
 * @param rows those that have a value in them
 * @param filled their share of the rows that pass the filters
 * @param distinct the different values; 0 if no statistic tells
 * @param range from the first column's lowest value to one step past its highest
 */
record KeyColumns(
        Estimator.@Nullable BaseColumn first,
        double rows,
        double filled,
        double distinct,
        boolean unique,
        @Nullable Interval range) {
    static final KeyColumns UNKNOWN = new KeyColumns(null, 1, 1, 0, false, null);

    static KeyColumns of(List<Estimator.BaseColumn> listed, SegmentSizes sizes, boolean filtered) {
        Map<String, Estimator.BaseColumn> columns = new LinkedHashMap<>();
        listed.forEach(column -> columns.put(column.values().name(), column));
        Estimator.BaseColumn first = listed.get(0);
        TableUse use = first.use();
        double all = sizes.rows(use.table());
        double kept = 1;
        double filled = 1;
        double combinations = 1;
        for (Estimator.BaseColumn column : columns.values()) {
            ColumnDistribution values = column.values();
            SearchArgument argument = SearchArgument.on(values.name(), filtered ? use.filters() : List.of());
            double distinct = Objects.requireNonNullElse(values.distinct(), 0.0);
            if (argument.values().isEmpty() && !argument.isRange()) {
                filled *= argument.has(Filter.Operator.IS_NOT_NULL) ? 1 : values.nonNullShare();
                kept *= values.nonNullShare();
                combinations *= distinct;
            } else {
                double share = Selectivity.of(use.table(), argument.filters()).value();
                kept *= share;
                combinations *= !argument.values().isEmpty()
                        ? argument.values().size()
                        : distinct == 0 ? 0 : Math.max(1, distinct * share / values.nonNullShare());
            }
        }
        double rows = Math.max(1, all * kept);
        boolean unique = UniqueKeys.isAmong(columns.keySet(), use.table());
        double indexed = distinctKeys(use.table(), columns.keySet());
        double distinct =
                unique ? rows : indexed > 0 && (combinations == 0 || indexed < combinations) ? indexed : combinations;
        return new KeyColumns(
                first,
                rows,
                filled,
                Math.min(rows, distinct),
                unique,
                rangeOf(first, rows, filtered ? use.filters() : List.of()));
    }

    /** An index on just these columns has counted their combinations. */
    private static double distinctKeys(Table table, Set<String> columns) {
        for (Index index : table.indexes()) {
            Long keys = table.stats().index(index).distinctKeys();
            if (keys != null && index.columns().size() == columns.size() && columns.containsAll(index.columns())) {
                return (double) keys;
            }
        }
        return 0;
    }

    boolean isKnown() {
        return distinct > 0;
    }

    /** The different values among some of its rows, or among more rows that repeat their values as readily. */
    double distinctAmong(double drawn) {
        if (drawn * filled > rows + 1) {
            return Math.max(1, Occupancy.distinct(drawn * filled, Occupancy.pool(rows, distinct)));
        }
        return Math.max(1, Math.min(drawn, Occupancy.groupsHit(distinct, drawn / rows, rows / distinct)));
    }

    /** Statistics hold the lowest and highest value of numbers and dates only. */
    boolean shouldHaveRange() {
        return first == null || shouldHaveRange(first);
    }

    private static boolean shouldHaveRange(Estimator.BaseColumn first) {
        return first.use()
                .table()
                .columns()
                .find(first.values().name())
                .map(column -> column.type().family())
                .filter(family -> family == ColumnType.Family.TEXT || family == ColumnType.Family.BINARY)
                .isEmpty();
    }

    boolean isOnAxisOf(KeyColumns other) {
        return first != null
                && other.first != null
                && first.values().axis() == other.first.values().axis();
    }

    /** Filters that leave nothing are not applied. */
    private static @Nullable Interval rangeOf(Estimator.BaseColumn first, double rows, List<Filter> filters) {
        Interval ends = shouldHaveRange(first) ? first.values().range() : null;
        if (ends == null) {
            return null;
        }
        double values = Objects.requireNonNullElse(first.values().distinct(), rows);
        double step = values <= 1 || ends.width() == 0 ? 1 : ends.width() / (values - 1);
        Interval whole = new Interval(ends.low(), ends.high() + step);
        Interval narrowed = whole;
        SearchArgument argument = SearchArgument.on(first.values().name(), filters);
        for (SearchArgument.Bound bound : argument.bounds()) {
            Double at = first.values().position(bound.operand());
            if (at != null) {
                narrowed = narrowed.within(
                        bound.lower() ? new Interval(at, whole.high()) : new Interval(whole.low(), at + step));
            }
        }
        return narrowed.width() > 0 ? narrowed : whole;
    }
}
