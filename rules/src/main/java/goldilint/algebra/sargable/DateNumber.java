package goldilint.algebra.sargable;

import goldilint.algebra.Constants;
import goldilint.algebra.DateUnit;
import goldilint.algebra.Expr;
import goldilint.algebra.Expr.Call;
import goldilint.catalog.Value;
import goldilint.source.Dialect;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A number that is made of the parts of one date, such as {@code YEAR(d) * 100 + MONTH(d)}. */
record DateNumber(Expr date, Map<DateUnit, Double> weights, double offset) {
    /** A part that starts again, at most so far down, when a larger one goes up by one. */
    private record Carry(DateUnit part, DateUnit larger, int fall) {}

    private static final List<Carry> CARRIES = List.of(
            new Carry(DateUnit.QUARTER, DateUnit.YEAR, 3),
            new Carry(DateUnit.MONTH, DateUnit.YEAR, 11),
            new Carry(DateUnit.DAY, DateUnit.MONTH, 30),
            new Carry(DateUnit.HOUR, DateUnit.DAY, 23),
            new Carry(DateUnit.MINUTE, DateUnit.HOUR, 59),
            new Carry(DateUnit.SECOND, DateUnit.MINUTE, 59));

    /** A string of digits counts, as it is converted where a number is needed. */
    static @Nullable DateNumber of(Expr expr, Dialect dialect) {
        DatePart part = DatePart.of(expr);
        if (part != null) {
            return new DateNumber(part.date(), Map.of(part.unit(), 1.0), 0);
        }
        DateText text = DateText.of(expr, dialect);
        if (text != null || !(expr instanceof Call call)) {
            return text == null ? null : text.asNumber();
        }
        String target = CallArguments.target(call).name();
        if (call.is("TO_NUMBER", 1)) {
            return of(call.argument(0), dialect);
        } else if (!call.name().startsWith("TRY_")
                && Set.of("INT", "INTEGER", "BIGINT", "NUMBER").contains(target)) {
            return of(call.converted(), dialect);
        }
        return call.arguments().size() == 2 && Set.of("+", "-", "*").contains(call.name())
                ? arithmetic(call, dialect)
                : null;
    }

    /** Whether it never turns back: each part outweighs all that the smaller ones lose when they start again. */
    boolean isMonotonic() {
        double sign = Math.signum(weightOf(DateUnit.YEAR));
        return sign != 0
                && Stream.of(DateUnit.values()).allMatch(part -> sign * weightOf(part) >= lostBelow(part, sign));
    }

    DateUnit smallestPart() {
        return Collections.max(weights.keySet());
    }

    double at(double instant) {
        return offset
                + weights.keySet().stream()
                        .mapToDouble(part -> weightOf(part) * part.partOf(instant))
                        .sum();
    }

    private double lostBelow(DateUnit larger, double sign) {
        return CARRIES.stream()
                .filter(carry -> carry.larger == larger)
                .mapToDouble(carry -> sign * weightOf(carry.part) * carry.fall + lostBelow(carry.part, sign))
                .sum();
    }

    private double weightOf(DateUnit part) {
        return weights.getOrDefault(part, 0.0);
    }

    private static @Nullable DateNumber arithmetic(Call call, Dialect dialect) {
        // Between two strings, + joins them.
        if (call.arguments().stream().allMatch(side -> isText(side, dialect))) {
            return null;
        }
        DateNumber left = of(call.argument(0), dialect);
        DateNumber right = of(call.argument(1), dialect);
        int sign = call.is("-") ? -1 : 1;
        if (left != null && right != null) {
            Map<DateUnit, Double> sum = new EnumMap<>(left.weights);
            right.weights.forEach((part, weight) -> sum.merge(part, sign * weight, Double::sum));
            return call.is("*") || !left.date.sameAs(right.date)
                    ? null
                    : new DateNumber(left.date, sum, left.offset + sign * right.offset);
        }
        DateNumber number = left != null ? left : right;
        Long constant = CallArguments.wholeNumber(call.argument(left != null ? 1 : 0), dialect);
        if (number == null || constant == null) {
            return null;
        }
        return call.is("*")
                ? number.scaled(constant, 0)
                : left != null ? number.scaled(1, sign * constant) : number.scaled(sign, constant);
    }

    private static boolean isText(Expr expr, Dialect dialect) {
        Value value = Constants.valueOf(expr);
        return value != null ? !value.hasPosition() : DateText.of(expr, dialect) != null;
    }

    private DateNumber scaled(long factor, long added) {
        Map<DateUnit, Double> scaled = new EnumMap<>(weights);
        scaled.replaceAll((part, weight) -> weight * factor);
        return new DateNumber(date, scaled, offset * factor + added);
    }
}
