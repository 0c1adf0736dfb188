package goldilint.sql.bind;

import goldilint.algebra.Expr;
import goldilint.algebra.Filter;
import goldilint.algebra.Filter.Comparison;
import goldilint.algebra.Filter.Operator;
import goldilint.catalog.ColumnType;
import goldilint.source.SourceSpan;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Turns a resolved condition into predicates. */
final class Filters {
    /** How far back a repeated filter is looked for, so that a very long WHERE clause stays cheap. */
    private static final int RECENT_FILTERS = 64;

    private final Resolution resolution;
    private final Predicate<Node> isLocal;

    /** A column of any other row source has one value each time that the condition's block runs. */
    Filters(Resolution resolution, Predicate<Node> isLocal) {
        this.resolution = resolution;
        this.isLocal = isLocal;
    }

    List<Filter> of(Expr condition) {
        if (!(condition instanceof Expr.Call call)) {
            return List.of(opaque(condition));
        }
        List<Filter> filters = new ArrayList<>();
        switch (call.name()) {
            case "AND" -> call.arguments().forEach(part -> filters.addAll(of(part)));
            case "OR" -> filters.add(anyOf(call.split("OR"), call.span()));
            case "BETWEEN" -> {
                filters.add(comparison(part(call, ">=", 1)));
                filters.add(comparison(part(call, "<=", 2)));
            }
            case "NOT BETWEEN" -> filters.add(anyOf(List.of(part(call, "<", 1), part(call, ">", 2)), call.span()));
            default -> filters.add(comparison(call));
        }
        return filters;
    }

    private static Expr.Call part(Expr.Call between, String operator, int bound) {
        return new Expr.Call(operator, List.of(between.argument(0), between.argument(bound)), between.span());
    }

    private static Filter opaque(Expr condition) {
        return new Filter.Opaque(Slot.bound(condition));
    }

    /** An OR of equalities on one subject is an IN list. */
    private Filter anyOf(List<Expr> alternatives, SourceSpan span) {
        List<List<Filter>> described = alternatives.stream().map(this::of).toList();
        List<Filter.Operand> operands = new ArrayList<>();
        Expr subject = null;
        for (List<Filter> alternative : described) {
            if (alternative.size() != 1
                    || !(alternative.get(0) instanceof Comparison one)
                    || !one.operator().isEquality()
                    || (subject != null && !subject.sameAs(one.subject()))) {
                return new Filter.AnyOf(described, span);
            }
            subject = subject == null ? one.subject() : subject;
            operands.addAll(one.operands());
        }
        return written(Objects.requireNonNull(subject), Operator.IN, operands, span);
    }

    private Filter comparison(Expr.Call call) {
        List<Expr> sides = call.arguments();
        Operator written = Operator.named(call.name());
        if (written == null
                || sides.isEmpty()
                || sides.size() > 2
                || sides.get(0).is(Expr.Call.LIST)) {
            return opaque(call);
        }
        Expr tested = sides.get(0);
        List<Expr> values = sides.size() == 1 ? List.of() : sides.get(1).members();
        boolean takesList = written == Operator.IN || written == Operator.NOT_IN;
        if ((takesList ? values.isEmpty() : values.size() != sides.size() - 1)
                || values.stream().anyMatch(value -> isMany(value, takesList))) {
            return opaque(call);
        }
        if (values.stream().noneMatch(this::readsRow)) {
            return readsRow(tested) ? comparison(tested, written, values, call) : opaque(call);
        }
        Operator operator = written == Operator.IN ? Operator.EQUAL : written;
        if (values.size() > 1 || !operator.mirrors()) {
            return opaque(call);
        }
        return readsRow(tested)
                ? new Filter.ColumnComparison(
                        converted(tested, values.get(0)),
                        operator,
                        converted(values.get(0), tested),
                        call.span(),
                        resolution.terms().get(call.span()))
                : comparison(values.get(0), operator.mirrored(), List.of(tested), call);
    }

    private Filter comparison(Expr tested, Operator operator, List<Expr> values, Expr.Call condition) {
        if (Slot.in(tested).stream().anyMatch(slot -> slot.name().isEmpty())) {
            return opaque(condition);
        }
        Expr subject = operator.isEquality() || operator.mirrors() || operator == Operator.LIKE
                ? Conversions.of(tested, values, operator == Operator.LIKE, resolution.dialect())
                : Slot.bound(tested);
        ColumnType type = subject instanceof Expr.ColumnRef column ? column.type() : ColumnType.UNKNOWN;
        List<Filter.Operand> operands =
                values.stream().map(value -> resolution.operand(value, type)).toList();
        return written(subject, operator, operands, condition.span());
    }

    private Comparison written(Expr subject, Operator operator, List<Filter.Operand> operands, SourceSpan span) {
        Filter.Term term =
                subject instanceof Expr.ColumnRef ? null : resolution.terms().get(span);
        return new Comparison(subject, operator, operands, span, term);
    }

    private Expr converted(Expr side, Expr other) {
        return Conversions.of(side, List.of(other), false, resolution.dialect());
    }

    /** An operand that stands for any number of values. */
    private static boolean isMany(Expr value, boolean inList) {
        return value.is("ANY") || value.is("SOME") || value.is("ALL") || (inList && value.is(Expr.Call.SUBQUERY));
    }

    private boolean readsRow(Expr expr) {
        for (Slot slot : Slot.in(expr)) {
            if (isLocal.test(slot.node())) {
                return true;
            }
        }
        return false;
    }

    /** The bare column that an equality, range or list compares with values, if the condition is no more than that. */
    static @Nullable Slot plainColumnOf(Expr condition, Predicate<Slot> isLocal) {
        List<Slot> slots = Slot.in(condition).stream().filter(isLocal).toList();
        boolean plain = slots.size() == 1
                && condition.split("OR").stream().allMatch(part -> comparesPlainly(part, slots.get(0)));
        return plain ? slots.get(0) : null;
    }

    private static boolean comparesPlainly(Expr condition, Slot slot) {
        if (!(condition instanceof Expr.Call call)) {
            return false;
        }
        Operator operator = Operator.named(call.name());
        boolean searches = operator == null ? call.is("BETWEEN") : operator.isEquality() || operator.isBound();
        List<Expr> sides = call.arguments().stream()
                .filter(side -> Slot.in(side).contains(slot))
                .toList();
        return searches && sides.size() == 1 && sides.get(0) instanceof Slot.Reference;
    }

    /** Whether a filter says again what an earlier one says, as one carried across a join may. */
    static boolean isRepeated(Filter filter, List<Filter> earlier) {
        for (Filter other : earlier.subList(Math.max(0, earlier.size() - RECENT_FILTERS), earlier.size())) {
            if ((filter instanceof Comparison one && other instanceof Comparison two)
                    ? one.sameAs(two)
                    : filter.equals(other)) {
                return true;
            }
        }
        return false;
    }
}
