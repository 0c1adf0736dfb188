package goldilint.algebra;

import goldilint.algebra.Filter.Comparison;
import goldilint.algebra.Filter.Operand;
import goldilint.algebra.Filter.Operator;
import goldilint.catalog.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** All that some predicates ask of one column or expression, as the values and ranges that can be searched for. */
public record SearchArgument(List<Comparison> comparisons) {
    private static final String WILDCARDS = "%_[";

    /** One end of a range. */
    public record Bound(Operand operand, boolean lower, boolean inclusive) {}

    /** For a bare column. */
    public static SearchArgument on(String column, List<Filter> filters) {
        return on(
                subject -> subject instanceof Expr.ColumnRef bare && bare.name().equals(column), filters);
    }

    public static SearchArgument on(Predicate<Expr> isSubject, List<Filter> filters) {
        List<Comparison> found = new ArrayList<>();
        for (Filter filter : filters) {
            if (filter instanceof Comparison comparison && isSubject.test(comparison.subject())) {
                found.add(comparison);
            }
        }
        return new SearchArgument(found);
    }

    public List<Filter> filters() {
        return List.copyOf(comparisons);
    }

    public boolean has(Operator operator) {
        for (Comparison comparison : comparisons) {
            if (comparison.operator() == operator) {
                return true;
            }
        }
        return false;
    }

    /** The shortest list of values that it is held to; empty if it is held to none. */
    public List<Operand> values() {
        List<Operand> fewest = List.of();
        for (Comparison comparison : comparisons) {
            if (comparison.operator().isEquality() || isExactPattern(comparison)) {
                fewest = fewest.isEmpty() || comparison.operands().size() < fewest.size()
                        ? comparison.operands()
                        : fewest;
            }
        }
        return fewest;
    }

    /** The ends of its range. A pattern that starts with known text has both. */
    public List<Bound> bounds() {
        List<Bound> bounds = new ArrayList<>();
        for (Comparison comparison : comparisons) {
            Operator operator = comparison.operator();
            if (operator.isBound()) {
                boolean inclusive = operator != Operator.GREATER && operator != Operator.LESS;
                bounds.add(new Bound(comparison.operands().get(0), operator.isLowerBound(), inclusive));
            } else if (operator == Operator.LIKE && !prefixOf(comparison).isEmpty()) {
                Expr pattern = comparison.operands().get(0).expr();
                String prefix = prefixOf(comparison);
                bounds.add(new Bound(new Operand(pattern, Value.text(prefix), null), true, true));
                bounds.add(
                        new Bound(new Operand(pattern, Value.text(prefix + Character.MAX_VALUE), null), false, true));
            }
        }
        return bounds;
    }

    /** Whether an index or a list of partitions can be entered at its start and left at its end. */
    public boolean isRange() {
        return !comparisons.isEmpty()
                && comparisons.stream()
                        .anyMatch(each -> each.operator().isBound()
                                || (each.operator() == Operator.LIKE
                                        && !startsWithWildcard(each.operands().get(0))));
    }

    /** Whether a value from {@code low} up to but not including {@code high} can pass. */
    public boolean mayOverlap(double low, double high) {
        for (Bound bound : bounds()) {
            Double at = bound.operand().position();
            if (at != null
                    && (bound.lower()
                            ? (bound.inclusive() ? at : Math.nextUp(at)) >= high
                            : at < low || (at == low && !bound.inclusive()))) {
                return false;
            }
        }
        List<Operand> values = values();
        return values.isEmpty()
                || values.stream().map(Operand::position).anyMatch(at -> at == null || (low <= at && at < high));
    }

    /** The text before the first wildcard of a constant pattern. */
    public static String prefixOf(Comparison like) {
        Value pattern = like.operands().get(0).value();
        String text = pattern == null ? "" : pattern.text();
        return text.substring(0, (int)
                text.chars().takeWhile(letter -> WILDCARDS.indexOf(letter) < 0).count());
    }

    /** Its prefix is more than an initial or two. */
    public static boolean startsWithAWord(Comparison like) {
        return prefixOf(like).length() > 2;
    }

    private static boolean isExactPattern(Comparison comparison) {
        Value pattern = comparison.operator() == Operator.LIKE
                ? comparison.operands().get(0).value()
                : null;
        return pattern != null && prefixOf(comparison).equals(pattern.text());
    }

    private static boolean startsWithWildcard(Operand pattern) {
        Expr first = pattern.expr();
        while (first instanceof Expr.Call call && (call.is("||") || call.is("+") || call.is("CONCAT"))) {
            first = call.argument(0);
        }
        Value start = pattern.value() != null ? pattern.value() : Constants.valueOf(first);
        return start != null
                && !start.text().isEmpty()
                && WILDCARDS.indexOf(start.text().charAt(0)) >= 0;
    }
}
