package goldilint.algebra.sargable;

import goldilint.algebra.DateUnit;
import goldilint.algebra.Expr;
import goldilint.algebra.Expr.Call;
import org.jspecify.annotations.Nullable;

/** The year, the month or another part of a date, as a number. */
record DatePart(Expr date, DateUnit unit) {
    static @Nullable DatePart of(Expr expr) {
        if (!(expr instanceof Call call)) {
            return null;
        }
        DateUnit unit = switch (call.signature()) {
            case "YEAR/1", "MONTH/1", "DAY/1" -> DateUnit.ofPart(call.name());
            case "DATEPART/2", "EXTRACT/2" -> DateUnit.ofPart(CallArguments.text(call, 0));
            default -> null;
        };
        return unit == null ? null : new DatePart(call.argument(call.arguments().size() - 1), unit);
    }

    /** Whether an expression is the given part of the same date. */
    boolean isBeside(Expr expr, DateUnit otherUnit) {
        DatePart other = of(expr);
        return other != null && other.unit == otherUnit && other.date.sameAs(date);
    }
}
