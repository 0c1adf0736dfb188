package goldilint.estimate;

import goldilint.algebra.Expr;
import goldilint.algebra.Expr.ColumnRef;
import goldilint.algebra.Filter;
import goldilint.algebra.Filter.Comparison;
import goldilint.algebra.Filter.Operator;
import goldilint.algebra.SearchArgument;
import goldilint.catalog.Table;
import goldilint.estimate.ColumnDistribution.Interval;
import goldilint.source.Origin;
import goldilint.source.Sourced;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The share of rows that predicates keep, from 0 to 1. It is assumed where a needed statistic is absent. Columns are
 * taken to be independent, and their values evenly spread but for the frequent ones.
 */
public final class Selectivity {
    /** Oracle's fixed guesses (Jonathan Lewis, Cost-Based Oracle Fundamentals, chapter 3 and its addenda). */
    public static final double DEFAULT_RANGE = 0.05;

    static final double DEFAULT_EQUAL = 0.01;

    /** Stands in for an unknown size, so that a key finds at most one row at any size that a rule goes on to assume. */
    private static final double MOST_ROWS = 1e12;

    private static final int STRIPS = 64;
    private static final Sourced<Double> ALL_ROWS = new Sourced<>(1.0, Origin.DDL);

    private final Function<ColumnRef, @Nullable ColumnDistribution> columns;
    private boolean assumed;

    private Selectivity(Function<ColumnRef, @Nullable ColumnDistribution> columns) {
        this.columns = columns;
    }

    /** For the filters of one table. */
    public static Sourced<Double> of(Table table, List<Filter> filters) {
        if (filters.isEmpty()) {
            return ALL_ROWS;
        }
        Origin known = table.stats().isEmpty() ? Origin.DDL : Origin.SNAPSHOT;
        Long rows = table.stats().rows();
        double keys = UniqueKeys.mostRows(table, filters);
        double byKey = keys / (rows == null ? MOST_ROWS : Math.max(1.0, (double) rows));
        if (keys == 1) {
            return new Sourced<>(byKey, known);
        }
        Sourced<Double> share = of(column -> new ColumnDistribution(table, column.name()), filters);
        return new Sourced<>(
                Math.min(share.value(), byKey), share.isAssumed() && Double.isInfinite(keys) ? Origin.ASSUMED : known);
    }

    /** For predicates on any row sources. The function gives null for a column of which nothing is known. */
    static Sourced<Double> of(Function<ColumnRef, @Nullable ColumnDistribution> columns, List<Filter> filters) {
        Selectivity estimate = new Selectivity(columns);
        double share = Math.max(0, Math.min(1, estimate.all(filters)));
        return new Sourced<>(share, estimate.assumed ? Origin.ASSUMED : Origin.SNAPSHOT);
    }

    private double all(List<Filter> filters) {
        Map<List<Object>, List<Comparison>> byColumn = new LinkedHashMap<>();
        double share = 1;
        for (Filter filter : filters) {
            if (filter instanceof Comparison comparison && columnOf(comparison.subject()) instanceof ColumnRef column) {
                byColumn.computeIfAbsent(List.of(column.source(), column.name()), key -> new ArrayList<>())
                        .add(comparison);
            } else {
                share *= other(filter);
            }
        }
        for (List<Comparison> comparisons : byColumn.values()) {
            share *= onOneColumn(comparisons);
        }
        return share;
    }

    private double onOneColumn(List<Comparison> comparisons) {
        ColumnDistribution column = distributionOf(comparisons.get(0).subject());
        if (column == null) {
            return comparisons.stream().mapToDouble(this::other).reduce(1, (one, other) -> one * other);
        }
        ColumnSelectivity estimate = new ColumnSelectivity(column);
        double share = estimate.of(new SearchArgument(comparisons));
        assumed |= estimate.isAssumed();
        return share;
    }

    private double other(Filter filter) {
        if (filter instanceof Filter.AnyOf anyOf) {
            return anyOf(anyOf);
        } else if (filter instanceof Filter.Sample sample && sample.share() != null) {
            return sample.share();
        } else if (filter instanceof Filter.ColumnComparison pair) {
            return betweenColumns(pair);
        } else if (filter instanceof Comparison comparison) {
            return byDefault(comparison.operator(), comparison.operands().size());
        }
        boolean negated =
                filter instanceof Filter.Opaque opaque && opaque.condition().is("NOT");
        return byDefault(negated ? Operator.NOT_LIKE : Operator.LIKE, 1);
    }

    /** The guess where statistics cannot help, as for a column inside a function. */
    private double byDefault(Operator operator, int values) {
        assumed = true;
        return switch (operator) {
            case EQUAL, IN -> Math.min(1, DEFAULT_EQUAL * values);
            case NOT_EQUAL, NOT_IN -> StrictMath.pow(1 - DEFAULT_EQUAL, values);
            case IS_NOT_NULL, NOT_LIKE -> 1 - DEFAULT_RANGE;
            default -> DEFAULT_RANGE;
        };
    }

    /** Two columns of one row are seldom independent, so the share is always a guess. */
    private double betweenColumns(Filter.ColumnComparison pair) {
        ColumnDistribution left = distributionOf(pair.left());
        ColumnDistribution right = distributionOf(pair.right());
        Operator operator = pair.operator();
        double guess = byDefault(operator, 1);
        if (left == null || right == null) {
            return guess;
        }
        double filled = left.nonNullShare() * right.nonNullShare();
        if (operator.isBound()) {
            boolean joins = pair.left().columns().get(0).source()
                    != pair.right().columns().get(0).source();
            double below = shareBelow(left.range(), right.range());
            return joins ? guess : filled * (operator.isUpperBound() ? below : 1 - below);
        }
        double values = Math.max(
                Objects.requireNonNullElse(left.distinct(), 0.0), Objects.requireNonNullElse(right.distinct(), 0.0));
        return values == 0 ? guess : filled * (operator == Operator.EQUAL ? 1 / values : 1 - 1 / values);
    }

    /** The chance that a value of one range lies below a value of the other. */
    private static double shareBelow(@Nullable Interval one, @Nullable Interval other) {
        if (one == null || other == null || one.width() == 0) {
            return 0.5;
        }
        double sum = 0;
        for (int strip = 0; strip < STRIPS; strip++) {
            double value = other.low() + other.width() * (strip + 0.5) / STRIPS;
            sum += Math.max(0, Math.min(1, (value - one.low()) / one.width()));
        }
        return sum / STRIPS;
    }

    private @Nullable ColumnDistribution distributionOf(Expr expression) {
        return columnOf(expression) instanceof ColumnRef column ? columns.apply(column) : null;
    }

    /** An implicit conversion hides an index, but leaves as many values as there were. */
    private static Expr columnOf(Expr expression) {
        return expression instanceof Expr.Call call && call.isImplicit() ? call.argument(0) : expression;
    }

    /** Alternatives on one column are taken to exclude each other, and any others to be independent. */
    private double anyOf(Filter.AnyOf anyOf) {
        double sum = 0;
        double none = 1;
        for (List<Filter> alternative : anyOf.alternatives()) {
            double share = all(alternative);
            sum += share;
            none *= 1 - share;
        }
        List<ColumnRef> read = anyOf.columns();
        return !read.isEmpty() && read.stream().allMatch(read.get(0)::sameAs) ? Math.min(1, sum) : 1 - none;
    }
}
