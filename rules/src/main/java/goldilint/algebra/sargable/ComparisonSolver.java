package goldilint.algebra.sargable;

import goldilint.algebra.Constants;
import goldilint.algebra.Expr;
import goldilint.algebra.Expr.Call;
import goldilint.algebra.Expr.ColumnRef;
import goldilint.algebra.Filter.Comparison;
import goldilint.algebra.Filter.Operand;
import goldilint.algebra.Filter.Operator;
import goldilint.algebra.SearchArgument;
import goldilint.catalog.Column;
import goldilint.catalog.ColumnType;
import goldilint.catalog.Value;
import goldilint.source.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Finds the conditions on a bare column that one comparison of an expression of it comes to.
 *
 * @param isDateKey the column is an integer of eight digits, such as 20240601
 */
record ComparisonSolver(Column column, boolean isDateKey, Dialect dialect) {
    private static final int DATE_KEY_DIGITS = 8;

    /** A subject of more parts than this is left alone, which bounds the work. */
    private static final int MOST_PARTS = 64;

    /** For one comparison, or the two of a BETWEEN. Null where no equivalent is certain. */
    @Nullable
    Conditions solve(List<Comparison> term) {
        Comparison written = term.get(0);
        Operator operator = written.operator();
        if (!(operator.isEquality() || operator.isBound())
                || written.subject().all(Expr.class).size() > MOST_PARTS) {
            return null;
        }
        List<Expr> defaults = new ArrayList<>();
        Expr subject = withoutDefaults(typed(written.subject()), true, defaults);
        Function<Comparison, @Nullable Conditions> solve =
                each -> solveForValues(new Comparison(subject, each.operator(), each.operands(), each.span()));
        Conditions conditions = term.size() == 1
                ? solve.apply(written)
                : Conditions.both(solve.apply(written), solve.apply(term.get(1)));
        return conditions != null && (!column.nullable() || defaults.stream().allMatch(each -> fails(each, conditions)))
                ? conditions
                : null;
    }

    /** The caller may know the column's type where the DDL does not. */
    Expr typed(Expr subject) {
        return CallArguments.inPairs(subject.replace(
                ColumnRef.class, each -> new ColumnRef(each.source(), each.name(), column.type(), each.span())));
    }

    private @Nullable Conditions solveForValues(Comparison comparison) {
        Operator operator = comparison.operator();
        List<Operand> operands = comparison.operands();
        if (!(comparison.subject() instanceof Call call)) {
            List<Operand> typed = operands.stream()
                    .map(each -> Constants.operand(each.expr(), column.type(), dialect))
                    .toList();
            return new Conditions(
                    List.of(new Comparison(comparison.subject(), operator, typed, comparison.span())), true);
        }
        Expr subject = asQuotient(call, operands);
        Conditions found = RangeSearch.of(new Comparison(subject, operator, operands, comparison.span()), dialect);
        if (found != null || operands.size() > 1) {
            return found;
        }
        Expr operand = operands.get(0).expr();
        Comparison text = operator.isEquality() && operand instanceof Expr.Literal literal && literal.value() != null
                ? equalText(call, literal.value())
                : null;
        return text != null
                ? new Conditions(List.of(text), true)
                : new SymbolicInverse(dialect).solve(call, operator.isEquality() ? Operator.EQUAL : operator, operand);
    }

    /** {@code LEFT(date_key, 6) = '202406'} is {@code date_key / 100 = 202406}. */
    private Expr asQuotient(Call call, List<Operand> operands) {
        int digits = CallArguments.prefixLength(call, dialect);
        boolean fits = isDateKey
                && digits > 0
                && digits <= DATE_KEY_DIGITS
                && (call.argument(0) instanceof ColumnRef
                        || (call.argument(0) instanceof Call text && spellsColumn(text, DATE_KEY_DIGITS)))
                && operands.stream()
                        .map(Operand::value)
                        .allMatch(value -> value != null && value.text().matches("(?=19|20)\\d{" + digits + "}"));
        Expr divisor = NewSql.number((long) Math.pow(10, DATE_KEY_DIGITS - digits));
        return fits ? NewSql.call("FLOOR", NewSql.call("/", call.columns().get(0), divisor)) : call;
    }

    /** Strings sort otherwise than what they are made of, so these two are only for an equality. */
    private @Nullable Comparison equalText(Call call, Value value) {
        String text = value.text();
        ColumnRef bare = call.columns().get(0);
        if (text.matches("0|-?[1-9]\\d{0,14}") && spellsColumn(call, text.length())) {
            return Conditions.compared(bare, Operator.EQUAL, NewSql.number(Long.parseLong(text)), dialect);
        }
        // Letters and digits mean nothing to LIKE.
        boolean isPrefix = column.type().family() == ColumnType.Family.TEXT
                && !value.hasPosition()
                && text.matches("\\p{Alnum}+")
                && CallArguments.prefixLength(call, dialect) == text.length()
                && call.argument(0) instanceof ColumnRef;
        return isPrefix
                ? Conditions.compared(bare, Operator.LIKE, NewSql.literal(Value.text(text + "%")), dialect)
                : null;
    }

    /** Whether a call writes the column, a whole number, as a string with room for so many characters. */
    private boolean spellsColumn(Call call, int length) {
        return dialect.isTsql()
                ? column.type().isInteger()
                        && CallArguments.length(call) >= length
                        && call.converted() instanceof ColumnRef
                : column.type().name().equals("NUMBER")
                        && call.is("TO_CHAR", 1)
                        && call.argument(0) instanceof ColumnRef;
    }

    /** Takes ISNULL and its like off the column. Inside another call, a default of another type could change the result's. */
    private Expr withoutDefaults(Expr expr, boolean outermost, List<Expr> defaults) {
        if (!(expr instanceof Call call)) {
            return expr;
        } else if (Set.of("ISNULL", "COALESCE", "NVL").contains(call.name())
                && call.arguments().size() == 2
                && call.argument(0) instanceof ColumnRef
                && (outermost || isWhole(call.argument(1)))) {
            defaults.add(call.argument(1));
            return call.argument(0);
        }
        List<Expr> arguments = call.arguments().stream()
                .map(each -> withoutDefaults(each, false, defaults))
                .toList();
        return new Call(call.name(), arguments, call.span());
    }

    /** A NULL counts as its default. Where that fails the conditions, NULLs are left out either way. */
    private boolean fails(Expr fallback, Conditions conditions) {
        Double value = Constants.operand(fallback, column.type(), dialect).position();
        if (value == null
                || column.type().family() == ColumnType.Family.TEXT
                || Constants.exact(fallback, dialect) == null) {
            return false;
        }
        SearchArgument argument = new SearchArgument(conditions.all());
        List<Operand> listed = argument.values();
        for (SearchArgument.Bound end : argument.bounds()) {
            double beyond = (end.lower() ? 1 : -1) * distance(value, end.operand());
            if (beyond > 0 || (beyond == 0 && !end.inclusive())) {
                return true;
            }
        }
        return !listed.isEmpty() && listed.stream().allMatch(each -> Math.abs(distance(value, each)) > 0);
    }

    /** NaN where it is unknown, or so small that rounding either value to the column's type could undo it. */
    private double distance(double from, Operand to) {
        Double at = to.position();
        boolean mayRound = from % 1 != 0 || (column.type().family() == ColumnType.Family.DATE && !isWhole(to.expr()));
        return at == null || (mayRound && Math.abs(at - from) < 1) ? Double.NaN : at - from;
    }

    /** An integer, or a date at midnight. */
    private boolean isWhole(Expr constant) {
        Value value = Constants.exact(constant, dialect);
        Value typed = value == null ? null : value.as(column.type());
        return typed != null
                && typed.hasPosition()
                && typed.position() % 1 == 0
                && !typed.text().contains(".");
    }
}
