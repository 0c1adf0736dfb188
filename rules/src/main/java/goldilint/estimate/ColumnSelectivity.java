package goldilint.estimate;

import goldilint.algebra.Filter.Comparison;
import goldilint.algebra.Filter.Operand;
import goldilint.algebra.Filter.Operator;
import goldilint.algebra.SearchArgument;
import goldilint.algebra.SearchArgument.Bound;
import goldilint.catalog.Value;
import goldilint.estimate.ColumnDistribution.Interval;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The share of a table's rows that the comparisons on one bare column keep together. */
final class ColumnSelectivity {
    private static final double LETTERS = 26;

    // SQL Server's guesses for values that it cannot see, since 2014 (Itzik Ben-Gan, "No Unknown Unknowns").
    private static final double TSQL_UNKNOWN_END = 0.3;
    private static final double TSQL_UNKNOWN_PATTERN = 0.09;

    private final ColumnDistribution column;
    private final @Nullable Interval range;
    private final @Nullable Double distinct;

    /** The share of the rows that each frequent value has. */
    private final Map<Value, Double> frequent = new HashMap<>();

    /** The share that the other values have between them. */
    private final double infrequent;

    private boolean assumed;

    ColumnSelectivity(ColumnDistribution column) {
        this.column = column;
        this.range = column.range();
        this.distinct = column.distinct();
        double counted = 0;
        for (Map.Entry<Value, Long> each : column.stats().frequent().entrySet()) {
            frequent.put(each.getKey().canonical(), column.shareOfRows(each.getValue()));
            counted += column.shareOfRows(each.getValue());
        }
        this.infrequent = Math.max(0, column.nonNullShare() - counted);
    }

    boolean isAssumed() {
        return assumed;
    }

    double of(SearchArgument argument) {
        List<Comparison> comparisons = argument.comparisons();
        if (argument.has(Operator.IS_NULL)) {
            return comparisons.stream().allMatch(each -> each.operator() == Operator.IS_NULL) ? nullShare() : 0;
        }
        double filled = column.nonNullShare();
        // A range says little more about values that are listed.
        boolean listed = !argument.values().isEmpty();
        double share = listed ? listed(argument.values()) : between(comparisons);
        for (Comparison comparison : filled == 0 ? List.<Comparison>of() : comparisons) {
            share *= switch (comparison.operator()) {
                case NOT_EQUAL, NOT_IN -> 1 - listed(comparison.operands()) / filled;
                case LIKE -> listed ? 1 : like(comparison) / filled;
                case NOT_LIKE -> 1 - like(comparison) / filled;
                case IS_NOT_NULL -> comparisons.size() == 1 ? (1 - nullShare()) / filled : 1;
                default -> 1;
            };
        }
        return share;
    }

    private double guess(double share) {
        assumed = true;
        return share;
    }

    private double nullShare() {
        boolean known = !column.isNullable()
                || (column.stats().nulls() != null && column.table().stats().rows() != null);
        return known ? 1 - column.nonNullShare() : guess(Selectivity.DEFAULT_RANGE);
    }

    private double listed(List<Operand> operands) {
        Set<Object> seen = new HashSet<>();
        double share = 0;
        for (Operand operand : operands) {
            if (seen.add(operand.value() == null ? operand : operand.value().canonical())) {
                share += equalTo(operand);
            }
        }
        return Math.min(column.nonNullShare(), share);
    }

    private double equalTo(Operand operand) {
        Value value = operand.value();
        Double counted = value == null ? null : frequent.get(value.canonical());
        if (counted != null) {
            return counted;
        } else if (distinct == null) {
            boolean flag = column.table().distribution() != null
                    && ColumnKind.find(column.table(), column.name())
                            .type()
                            .name()
                            .equals("BIT");
            return guess((flag ? 0.5 : Selectivity.DEFAULT_EQUAL) * infrequent);
        }
        // Oracle's histogram tells it how common the value is, even that of a bind.
        assumed |= value == null
                ? column.stats().skewed() || !frequent.isEmpty()
                : column.stats().skewed() && frequent.isEmpty();
        Double position = value == null || !value.hasPosition() ? null : column.position(operand);
        return value == null ? column.nonNullShare() / distinct : oneValue() * (position == null ? 1 : decay(position));
    }

    private double oneValue() {
        return distinct == null ? 0 : infrequent / Math.max(1, distinct - frequent.size());
    }

    /** Statistics age, so Oracle lets a value's share fade over one more width of the range on each side. */
    private double decay(double position) {
        double outside = range == null ? 0 : Math.max(range.low() - position, position - range.high());
        return range == null || outside <= 0 ? 1 : Math.max(0, 1 - outside / range.width());
    }

    /** Words are not spread evenly over the alphabet, so one keeps no less than an equality of unknown share. */
    private double like(Comparison like) {
        SearchArgument alone = new SearchArgument(
                List.of(new Comparison(like.subject(), Operator.LIKE, like.operands(), like.span())));
        Value pattern = like.operands().get(0).value();
        int letters = SearchArgument.prefixOf(like).length();
        if (!alone.values().isEmpty()) {
            return listed(alone.values());
        } else if (pattern != null && pattern.text().equals("%")) {
            return column.nonNullShare();
        } else if (letters == 0) {
            return unknown(TSQL_UNKNOWN_PATTERN) * column.nonNullShare();
        }
        boolean placed = column.position(alone.bounds().get(0).operand()) != null;
        double even = placed ? inRange(alone.bounds()) : infrequent * StrictMath.pow(LETTERS, -letters);
        return guess(Math.max(
                even,
                Math.max(
                        oneValue(),
                        SearchArgument.startsWithAWord(like) ? Selectivity.DEFAULT_EQUAL * infrequent : 0)));
    }

    private double between(List<Comparison> comparisons) {
        return inRange(new SearchArgument(comparisons.stream()
                        .filter(each -> each.operator() != Operator.LIKE)
                        .toList())
                .bounds());
    }

    private double inRange(List<Bound> bounds) {
        double from = 0;
        double to = 1;
        double nearness = 1;
        Set<Boolean> unknownEnds = new HashSet<>();
        Map<Value, Double> passing = new HashMap<>(frequent);
        for (Bound bound : bounds) {
            Double position = column.position(bound.operand());
            if (position == null) {
                unknownEnds.add(bound.lower());
                continue;
            }
            double before = shareBefore(position, bound.lower() != bound.inclusive());
            from = bound.lower() ? Math.max(from, before) : from;
            to = bound.lower() ? to : Math.min(to, before);
            nearness = before == (bound.lower() ? 1 : 0) ? Math.min(nearness, decay(position)) : nearness;
            passing.keySet().removeIf(value -> isBeyond(value, bound, position));
            assumed |= !Objects.requireNonNull(column.stats().low()).hasPosition();
        }
        double share = Math.max(infrequent * (to - from), oneValue() * nearness)
                + passing.values().stream()
                        .sorted()
                        .mapToDouble(Double::doubleValue)
                        .sum();
        // SQL Server takes the square root of the second end's share.
        double ends = unknownEnds.size() == 2 && TableSize.isPaged(column.table()) ? 1.5 : unknownEnds.size();
        return unknownEnds.isEmpty() ? share : share * StrictMath.pow(unknown(TSQL_UNKNOWN_END), ends);
    }

    private boolean isBeyond(Value value, Bound bound, double end) {
        Double at = column.position(value);
        return at != null && (at == end ? !bound.inclusive() : (at < end) == bound.lower());
    }

    /** Each distinct value holds an equal share, and the rest of the way between low and high is even. */
    private double shareBefore(double position, boolean inclusive) {
        Interval ends = Objects.requireNonNull(range);
        if (position < ends.low() || position > ends.high()) {
            return position < ends.low() ? 0 : 1;
        }
        double oneValue = ends.width() == 0 ? 1 : distinct == null ? 0 : 1 / distinct;
        double along = ends.width() == 0 ? 0 : (position - ends.low()) / ends.width();
        return along * (1 - oneValue) + (inclusive ? oneValue : 0);
    }

    /** What a pattern or one end of a range keeps when its value is unknown: never less than one of the column's values. */
    private double unknown(double inTsql) {
        return guess(Math.max(
                TableSize.isPaged(column.table()) ? inTsql : Selectivity.DEFAULT_RANGE,
                distinct == null ? 0 : 1 / distinct));
    }
}
