package goldilint.algebra.sargable;

import goldilint.algebra.DateUnit;
import goldilint.algebra.Expr;
import goldilint.algebra.Expr.Call;
import goldilint.source.Dialect;
import org.jspecify.annotations.Nullable;

/** A date, cut back to the start of its day, its month or another unit. */
record Truncation(Expr date, DateUnit unit) {
    /** Null also for a week, whose first day is a setting. Oracle's TRUNC may turn out to be of a number. */
    static @Nullable Truncation of(Expr expr, Dialect dialect) {
        if (!(expr instanceof Call call)) {
            return null;
        }
        Truncation throughText = DateText.readBack(call, dialect);
        if (throughText != null) {
            return throughText;
        } else if (dialect.isTsql() && CallArguments.target(call).name().equals("DATE")) {
            return to(DateUnit.DAY, call.converted());
        }
        return switch (call.signature()) {
            case "TRUNC/1" -> to(DateUnit.DAY, call.argument(0));
            case "TRUNC/2" -> to(DateUnit.ofTrunc(CallArguments.text(call, 1)), call.argument(0));
            case "DATETRUNC/2" -> to(CallArguments.unit(call, 0), call.argument(1));
            case "DATEADD/3" -> sinceDayZero(call);
            case "DATEFROMPARTS/3" -> fromParts(call);
            default -> null;
        };
    }

    private static @Nullable Truncation to(@Nullable DateUnit unit, Expr date) {
        return unit == null || unit == DateUnit.WEEK || unit == DateUnit.MILLISECOND
                ? null
                : new Truncation(date, unit);
    }

    /** {@code DATEADD(month, DATEDIFF(month, 0, d), 0)}. */
    private static @Nullable Truncation sinceDayZero(Call sum) {
        return sum.argument(1) instanceof Call count
                        && count.is("DATEDIFF", 3)
                        && CallArguments.unit(count, 0) == CallArguments.unit(sum, 0)
                        && CallArguments.text(count, 1).equals("0")
                        && CallArguments.text(sum, 2).equals("0")
                ? to(CallArguments.unit(sum, 0), count.argument(2))
                : null;
    }

    /** The first parts of one date, and 1 for the rest. */
    private static @Nullable Truncation fromParts(Call call) {
        DatePart year = DatePart.of(call.argument(0));
        if (year == null || year.unit() != DateUnit.YEAR) {
            return null;
        } else if (!year.isBeside(call.argument(1), DateUnit.MONTH)) {
            return CallArguments.text(call, 1).equals("1")
                            && CallArguments.text(call, 2).equals("1")
                    ? to(DateUnit.YEAR, year.date())
                    : null;
        }
        return year.isBeside(call.argument(2), DateUnit.DAY)
                ? to(DateUnit.DAY, year.date())
                : to(CallArguments.text(call, 2).equals("1") ? DateUnit.MONTH : null, year.date());
    }
}
