package goldilint.algebra.sargable;

import goldilint.algebra.Constants;
import goldilint.algebra.DateUnit;
import goldilint.algebra.Expr;
import goldilint.algebra.Expr.Call;
import goldilint.algebra.Expr.ColumnRef;
import goldilint.catalog.ColumnType;
import goldilint.catalog.Value;
import goldilint.source.Dialect;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An expression of one column that only rises, or only falls, as the column rises. It is proved so by composition.
 *
 * @param oneToOne it tells all values of the column apart; otherwise it changes only at whole numbers or seconds
 * @param function its value for a value of the column; dates are instants, as {@link DateUnit} counts them
 */
record Monotonic(Kind kind, boolean oneToOne, DoubleUnaryOperator function) {
    enum Kind {
        /** Of one of T-SQL's integer types, whose division drops the fraction. */
        INTEGER,
        WHOLE_NUMBER,
        DECIMAL,
        /** The database may have rounded it, or its type is unsure, so no more arithmetic is followed. */
        QUOTIENT,
        MIDNIGHT,
        INSTANT,
        /** Only its day is monotonic: a month after noon on 30 January is later than a month after 31 January. */
        DAY_ONLY
    }

    static @Nullable Monotonic of(Expr expr, Dialect dialect) {
        if (!(expr instanceof Call call)) {
            Kind kind = expr instanceof ColumnRef column ? kindOf(column.type(), dialect) : null;
            return kind == null ? null : new Monotonic(kind, true, value -> value);
        }
        DateNumber number = DateText.of(call, dialect) == null ? DateNumber.of(call, dialect) : null;
        if (number != null) {
            return of(
                    number,
                    !dialect.isTsql() ? Kind.WHOLE_NUMBER : Constants.isInteger(call) ? Kind.INTEGER : Kind.QUOTIENT,
                    dialect);
        }
        Truncation cut = Truncation.of(call, dialect);
        List<Expr> varying = cut != null
                ? List.of(cut.date())
                : call.arguments().stream()
                        .filter(each -> !each.columns().isEmpty())
                        .toList();
        Monotonic inner = varying.size() == 1 ? of(varying.get(0), dialect) : null;
        if (inner == null) {
            return null;
        } else if (!inner.isDate()) {
            return inner.underNumeric(call, varying.get(0), dialect);
        }
        return cut != null
                ? inner.inUnits(cut.unit(), kindOfStart(cut.unit()), cut.unit()::startOf)
                : inner.underDateFunction(call, varying.get(0), dialect);
    }

    static @Nullable Monotonic of(DateNumber number, Kind kind, Dialect dialect) {
        Monotonic date = number.isMonotonic() ? of(number.date(), dialect) : null;
        return date == null || !date.isDate() ? null : date.inUnits(number.smallestPart(), kind, number::at);
    }

    /** Null for floating point, and for a date with a time zone: functions see its local time, but comparisons UTC. */
    static @Nullable Kind kindOf(ColumnType type, Dialect dialect) {
        return switch (type.name()) {
            case "TINYINT", "SMALLINT", "INT", "INTEGER", "BIGINT" ->
                dialect.isTsql() ? Kind.INTEGER : Kind.WHOLE_NUMBER;
            case "NUMBER", "NUMERIC", "DECIMAL", "DEC" ->
                type.size() != null && (type.scale() == null || type.scale() == 0) ? Kind.WHOLE_NUMBER : Kind.DECIMAL;
            case "MONEY", "SMALLMONEY" -> Kind.DECIMAL;
            case "DATE" -> dialect.isTsql() ? Kind.MIDNIGHT : Kind.INSTANT;
            case "DATETIME", "DATETIME2", "SMALLDATETIME" -> Kind.INSTANT;
            case "TIMESTAMP" -> dialect.isTsql() ? null : Kind.INSTANT;
            default -> null;
        };
    }

    boolean isDate() {
        return kind == Kind.MIDNIGHT || kind == Kind.INSTANT || kind == Kind.DAY_ONLY;
    }

    double at(double value) {
        return function.applyAsDouble(value);
    }

    private @Nullable Monotonic underDateFunction(Call call, Expr date, Dialect dialect) {
        Shift shift = Shift.of(call, dialect);
        if (shift != null) {
            return shifted(shift, dialect);
        } else if (CallArguments.target(call).name().matches("DATETIME2?|TIMESTAMP")) {
            return kind == Kind.MIDNIGHT ? this : null;
        }
        return switch (call.signature()) {
            case "EOMONTH/1" -> then(Kind.MIDNIGHT, false, DateUnit::endOfMonth);
            case "EOMONTH/2" -> {
                Long months = CallArguments.wholeNumber(call.argument(1), dialect);
                yield months == null
                        ? null
                        : then(
                                Kind.MIDNIGHT,
                                false,
                                at -> DateUnit.endOfMonth(DateUnit.MONTH.plus(at, (double) months)));
            }
            // It keeps the time of day.
            case "LAST_DAY/1" -> then(kind == Kind.MIDNIGHT ? kind : Kind.DAY_ONLY, false, DateUnit::endOfMonth);
            case "DATEDIFF/3", "DATEDIFF_BIG/3" -> {
                DateUnit unit = CallArguments.unit(call, 0);
                int sign = call.argument(2).sameAs(date) ? 1 : -1;
                Value other = Constants.exactDate(call.argument(sign > 0 ? 1 : 2), dialect);
                yield unit == null || unit == DateUnit.MILLISECOND || other == null
                        ? null
                        : inUnits(unit, Kind.INTEGER, at -> sign * unit.between(DateUnit.instantOf(other), at));
            }
            default -> null;
        };
    }

    private @Nullable Monotonic shifted(Shift shift, Dialect dialect) {
        DateUnit unit = shift.unit();
        DoubleUnaryOperator plus = at -> unit.plus(at, (double) shift.amount());
        if (!unit.hasFixedLength()) {
            DoubleUnaryOperator months =
                    dialect.isTsql() ? plus : at -> DateUnit.addMonths(at, (double) shift.amount());
            return then(kind == Kind.MIDNIGHT ? kind : Kind.DAY_ONLY, false, months);
        }
        return unit.days() >= 1
                ? then(kind, true, plus)
                : kind == Kind.DAY_ONLY ? null : then(Kind.INSTANT, true, plus);
    }

    /** A function of this date that sees nothing smaller than a unit. */
    private @Nullable Monotonic inUnits(DateUnit unit, Kind result, DoubleUnaryOperator outer) {
        return kind == Kind.DAY_ONLY && unit.days() < 1 ? null : then(result, false, outer);
    }

    private @Nullable Monotonic underNumeric(Call call, Expr number, Dialect dialect) {
        boolean toInteger = dialect.isTsql()
                && !call.name().startsWith("TRY_")
                && CallArguments.target(call).isInteger();
        if (toInteger) {
            return kind == Kind.INTEGER || kind == Kind.WHOLE_NUMBER ? then(Kind.INTEGER, true, value -> value) : null;
        }
        return switch (call.signature()) {
            case "-/1" -> then(kind, true, value -> -value);
            case "+/2", "-/2", "*/2", "//2" -> kind == Kind.QUOTIENT ? null : arithmetic(call, number, dialect);
            case "FLOOR/1" ->
                hasWholeSteps(number)
                        ? then(kind == Kind.INTEGER ? kind : Kind.WHOLE_NUMBER, false, Math::floor)
                        : null;
            case "TRUNC/1" -> hasWholeSteps(number) ? then(Kind.WHOLE_NUMBER, false, Monotonic::truncated) : null;
            case "DATEADD/3" -> {
                DateUnit unit = CallArguments.unit(call, 0);
                Value start = Constants.exactDate(call.argument(2), dialect);
                yield kind != Kind.INTEGER || unit == null || unit == DateUnit.MILLISECOND || start == null
                        ? null
                        : then(
                                start.position() % 1 == 0 ? kindOfStart(unit) : Kind.INSTANT,
                                false,
                                count -> unit.plus(DateUnit.instantOf(start), count));
            }
            default -> null;
        };
    }

    private @Nullable Monotonic arithmetic(Call call, Expr number, Dialect dialect) {
        boolean first = call.argument(0).sameAs(number);
        Expr other = call.argument(first ? 1 : 0);
        Long whole = CallArguments.wholeNumber(other, dialect);
        // A string would take the type of the other side.
        if (whole == null
                || other.all(Expr.Literal.class).stream()
                        .anyMatch(each -> each.value() == null || !each.value().hasPosition())) {
            return null;
        }
        double constant = (double) whole;
        Kind result =
                kind == Kind.INTEGER && !(dialect.isTsql() && Constants.isInteger(other)) ? Kind.WHOLE_NUMBER : kind;
        if (!call.is("/")) {
            return then(
                    result,
                    true,
                    switch (call.name()) {
                        case "+" -> value -> value + constant;
                        case "-" -> value -> first ? value - constant : constant - value;
                        default -> value -> value * constant;
                    });
        }
        // T-SQL rounds the quotient of a decimal to a few places, and a double cannot hold a product's last digits.
        boolean rounds = (dialect.isTsql() && kind == Kind.DECIMAL)
                || Math.abs(at(CallArguments.LARGEST)) > 2 * CallArguments.LARGEST;
        if (!first || constant == 0 || rounds) {
            return null;
        }
        return result == Kind.INTEGER
                ? then(result, false, value -> truncated(value / constant))
                : then(Kind.QUOTIENT, true, value -> value / constant);
    }

    /** Whether rounding this number down gives steps that start at whole values of the column. */
    private boolean hasWholeSteps(Expr number) {
        boolean isColumnOrItsQuotient = number instanceof ColumnRef
                || (number instanceof Call call && call.is("/") && call.argument(0) instanceof ColumnRef);
        return !oneToOne || (isColumnOrItsQuotient && at(1) > 0);
    }

    private Monotonic then(Kind result, boolean keepsApart, DoubleUnaryOperator outer) {
        return new Monotonic(result, oneToOne && keepsApart, function.andThen(outer));
    }

    private static Kind kindOfStart(DateUnit unit) {
        return unit.days() >= 1 ? Kind.MIDNIGHT : Kind.INSTANT;
    }

    private static double truncated(double number) {
        return number < 0 ? Math.ceil(number) : Math.floor(number);
    }
}
