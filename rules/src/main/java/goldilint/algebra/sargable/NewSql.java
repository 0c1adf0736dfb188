package goldilint.algebra.sargable;

import goldilint.algebra.Constants;
import goldilint.algebra.Expr;
import goldilint.algebra.Expr.Call;
import goldilint.algebra.Expr.ColumnRef;
import goldilint.algebra.Filter.Comparison;
import goldilint.algebra.Filter.Operator;
import goldilint.catalog.Value;
import goldilint.source.SourceFile;
import goldilint.source.SourceSpan;
import goldilint.source.SqlFragment;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;

/** Builds the expressions of a rewrite, and prints them. The user's own expressions in them are copied by their spans. */
final class NewSql {
    private static final SourceSpan UNWRITTEN = new SourceSpan(new SourceFile("", ""), 0, 0);

    private NewSql() {}

    static Expr call(String name, Expr... arguments) {
        return new Call(name, List.of(arguments), UNWRITTEN);
    }

    static Expr literal(Value value) {
        return new Expr.Literal(value, UNWRITTEN);
    }

    static Expr number(long number) {
        return literal(Value.number((double) number));
    }

    static Expr keyword(Object word) {
        return new Expr.Keyword(word.toString(), UNWRITTEN);
    }

    static Expr plus(Expr number, long amount) {
        return amount == 0 ? number : call(amount < 0 ? "-" : "+", number, number(Math.abs(amount)));
    }

    static SqlFragment print(List<Comparison> comparisons, DateSyntax syntax) {
        return SqlFragment.join(
                " AND ", comparisons.stream().map(each -> print(each, syntax)).toList());
    }

    private static SqlFragment print(Comparison comparison, DateSyntax syntax) {
        ColumnRef column = (ColumnRef) comparison.subject();
        SqlFragment operands = SqlFragment.join(
                ", ",
                comparison.operands().stream()
                        .map(each -> print(each.expr(), value -> syntax.literal(value, column.type())))
                        .toList());
        return SqlFragment.copying(column.span())
                .then(" " + comparison.operator().sql() + " ")
                .then(comparison.operator() == Operator.IN ? operands.bracketed() : operands);
    }

    private static SqlFragment print(Expr expr, Function<Value, String> literals) {
        if (!expr.span().equals(UNWRITTEN)) {
            return SqlFragment.copying(expr.span());
        } else if (expr instanceof Expr.Keyword keyword) {
            return SqlFragment.of(keyword.text().toLowerCase(Locale.ROOT));
        }
        if (!(expr instanceof Call call)) {
            return SqlFragment.of(literals.apply(Objects.requireNonNull(Constants.valueOf(expr))));
        }
        List<SqlFragment> arguments = call.arguments().stream()
                .map(each -> isOperation(call) && isOperation(each)
                        ? print(each, literals).bracketed()
                        : print(each, literals))
                .toList();
        return isOperation(call)
                ? SqlFragment.join(" " + call.name() + " ", arguments)
                : SqlFragment.of(call.name())
                        .then(SqlFragment.join(call.is("CAST") ? " AS " : ", ", arguments)
                                .bracketed());
    }

    /** An undefined variable may stand for one. */
    private static boolean isOperation(Expr expr) {
        return (expr instanceof Call call && !Character.isLetter(call.name().charAt(0)))
                || (expr instanceof Expr.Variable variable && variable.undefined());
    }
}
