package goldilint.algebra.sargable;

import goldilint.algebra.Constants;
import goldilint.algebra.DateUnit;
import goldilint.algebra.Expr;
import goldilint.algebra.Expr.Call;
import goldilint.algebra.ResultType;
import goldilint.catalog.ColumnType;
import goldilint.catalog.Value;
import goldilint.source.Dialect;
import org.jspecify.annotations.Nullable;

/** An expression plus a constant. A number that is added to a date counts days, and one added to a number does too. */
public record Shift(Expr base, long amount, DateUnit unit) {
    /** Oracle rounds a fraction of a day, such as 1/24, to the second. */
    private static final double HALF_A_SECOND_IN_MINUTES = 0.5 / 60;

    /** Null also for less than whole minutes, which a smalldatetime would round. */
    public static @Nullable Shift of(Expr expr, Dialect dialect) {
        if (!(expr instanceof Call call)) {
            return null;
        }
        return switch (call.signature()) {
            case "DATEADD/3" -> by(call.argument(2), 1, call.argument(1), CallArguments.unit(call, 0), dialect);
            case "ADD_MONTHS/2" -> by(call.argument(0), 1, call.argument(1), DateUnit.MONTH, dialect);
            case "-/2" -> sum(call.argument(0), -1, call.argument(1), dialect);
            case "+/2" -> {
                Shift shift = sum(call.argument(0), 1, call.argument(1), dialect);
                yield shift != null ? shift : sum(call.argument(1), 1, call.argument(0), dialect);
            }
            default -> null;
        };
    }

    public double days() {
        return amount * unit.days();
    }

    private static @Nullable Shift sum(Expr base, int sign, Expr addend, Dialect dialect) {
        if (addend instanceof Call interval
                && (interval.is("INTERVAL") || interval.is("NUMTODSINTERVAL"))
                && interval.arguments().size() == 2) {
            DateUnit unit = CallArguments.unit(interval, 1);
            return unit == null || !unit.hasFixedLength() ? null : by(base, sign, interval.argument(0), unit, dialect);
        }
        ColumnType type = ResultType.of(base, dialect);
        Value days = Constants.exact(addend, dialect);
        // Oracle drops the fraction of a second when it adds a number to a timestamp.
        if (days == null
                || days.kind() != Value.Kind.NUMBER
                || (type.name().equals("TIMESTAMP") && !base.is("TRUNC"))) {
            return null;
        }
        double minutes = days.position() / DateUnit.MINUTE.days();
        boolean isTimeOfDay = days.position() % 1 != 0
                && dialect == Dialect.ORACLE
                && type.family() == ColumnType.Family.DATE
                && Math.abs(minutes - Math.rint(minutes)) < HALF_A_SECOND_IN_MINUTES;
        return isTimeOfDay
                ? new Shift(base, sign * Math.round(minutes), DateUnit.MINUTE)
                : by(base, sign, addend, DateUnit.DAY, dialect);
    }

    private static @Nullable Shift by(Expr base, int sign, Expr amount, @Nullable DateUnit unit, Dialect dialect) {
        Long count = CallArguments.wholeNumber(amount, dialect);
        return count == null || unit == null || unit.seconds() < DateUnit.MINUTE.seconds()
                ? null
                : new Shift(base, sign * count, unit);
    }
}
