package goldilint.algebra.sargable;

import goldilint.algebra.Expr;
import goldilint.algebra.Expr.Call;
import goldilint.algebra.Expr.ColumnRef;
import goldilint.algebra.Filter.Comparison;
import goldilint.algebra.Filter.Operand;
import goldilint.algebra.sargable.SargableRewrite.Caveat;
import goldilint.catalog.Column;
import goldilint.catalog.ColumnType;
import goldilint.source.Dialect;
import goldilint.source.SqlFragment;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** An equality on a function of a number that can be undone, though not with a promise of the same rows. */
final class DescribedRewrite {
    private DescribedRewrite() {}

    static @Nullable SargableRewrite of(Comparison written, Column column, Dialect dialect) {
        List<ColumnRef> columns = written.subject().all(ColumnRef.class);
        if (!written.operator().isEquality()
                || column.type().family() != ColumnType.Family.NUMBER
                || columns.size() != 1
                || !(written.subject() instanceof Call call)) {
            return null;
        }
        Caveat caveat =
                isText(call, dialect) ? Caveat.NUMBER_AS_TEXT : isArithmetic(call, dialect) ? Caveat.ARITHMETIC : null;
        List<Operand> unknown = written.operands().stream()
                .map(each -> new Operand(each.expr(), null, null))
                .toList();
        return caveat == null
                ? null
                : new SargableRewrite(
                        column.name(),
                        List.of(new Comparison(columns.get(0), written.operator(), unknown, written.span())),
                        false,
                        caveat,
                        new TreeMap<>(Map.of(written.span(), SqlFragment.copying(written.span()))));
    }

    private static boolean isText(Call call, Dialect dialect) {
        return dialect.isTsql()
                ? CallArguments.length(call) > 0 && call.converted() instanceof ColumnRef
                : (call.is("TO_CHAR") && call.argument(0) instanceof ColumnRef)
                        || (call.is("||") && call.arguments().stream().anyMatch(ColumnRef.class::isInstance));
    }

    /** T-SQL divides integers with no remainder, so many values give one quotient. */
    private static boolean isArithmetic(Expr expr, Dialect dialect) {
        return expr instanceof ColumnRef
                || (expr instanceof Call call
                        && (call.is("+") || call.is("-") || call.is("*") || (call.is("/") && !dialect.isTsql()))
                        && call.arguments().stream()
                                .allMatch(each -> each.columns().isEmpty() || isArithmetic(each, dialect)));
    }
}
