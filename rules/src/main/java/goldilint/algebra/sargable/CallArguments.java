package goldilint.algebra.sargable;

import goldilint.algebra.Constants;
import goldilint.algebra.DateUnit;
import goldilint.algebra.Expr;
import goldilint.algebra.Expr.Call;
import goldilint.catalog.ColumnType;
import goldilint.catalog.Value;
import goldilint.source.Dialect;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the arguments of calls. */
final class CallArguments {
    /** Up to here, a double holds every integer and the sum of a few. */
    static final double LARGEST = 1e15;

    private CallArguments() {}

    /** The text of a keyword or a literal; empty for anything else, and past the last argument. */
    static String text(Call call, int at) {
        Value value = at < call.arguments().size() && !(call.argument(at) instanceof Call)
                ? Constants.valueOf(call.argument(at))
                : null;
        return value == null ? "" : value.text();
    }

    static @Nullable DateUnit unit(Call call, int at) {
        return DateUnit.named(text(call, at));
    }

    /** What a CAST or CONVERT gives; unknown for any other call. */
    static ColumnType target(Call call) {
        Expr.Keyword type = call.name().endsWith("PARSE") ? null : call.targetType();
        return type == null ? ColumnType.UNKNOWN : ColumnType.parse(type.text());
    }

    /** The characters that a conversion to a string keeps in T-SQL; 0 for any other call. */
    static int length(Call call) {
        ColumnType type = target(call);
        Integer size = type.size();
        return !type.name().endsWith("CHAR")
                ? 0
                : size == null ? 30 : size == ColumnType.MAX ? Integer.MAX_VALUE : size;
    }

    /** The first characters that LEFT, or a substring from the start, keeps; 0 for any other call. */
    static int prefixLength(Call call, Dialect dialect) {
        int count = call.arguments().size();
        boolean fromStart = (call.is("LEFT") && count == 2)
                || ((call.is("SUBSTRING") || call.is("SUBSTR"))
                        && count == 3
                        && text(call, 1).equals("1"));
        Long length = fromStart ? wholeNumber(call.argument(count - 1), dialect) : null;
        return length == null ? 0 : (int) Math.max(0, Math.min(length, Integer.MAX_VALUE));
    }

    static @Nullable Long wholeNumber(Expr expr, Dialect dialect) {
        Value value = Constants.exact(expr, dialect);
        Value number = value == null ? null : Value.parseNumber(value.text()).orElse(null);
        return number != null && number.position() % 1 == 0 && Math.abs(number.position()) < LARGEST
                ? Long.valueOf((long) number.position())
                : null;
    }

    /** The same expression with {@code a + b + c} as {@code (a + b) + c}. */
    static Expr inPairs(Expr expr) {
        if (!(expr instanceof Call call)) {
            return expr;
        }
        List<Expr> arguments = call.arguments();
        int last = arguments.size() - 1;
        if (last > 1 && "+-*/".contains(call.name())) {
            arguments = List.of(new Call(call.name(), arguments.subList(0, last), call.span()), arguments.get(last));
        }
        return new Call(
                call.name(), arguments.stream().map(CallArguments::inPairs).toList(), call.span());
    }
}
