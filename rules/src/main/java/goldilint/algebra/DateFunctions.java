package goldilint.algebra;

import goldilint.catalog.DateFormats;
import goldilint.catalog.TypedDate;
import goldilint.catalog.Value;
import goldilint.source.Words;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The date functions of Oracle and T-SQL, on constants. Each gives null where it cannot tell the result. */
public final class DateFunctions {
    /** Those that read the clock. */
    public static final Set<String> CLOCKS = Words.of("""
            SYSDATE SYSTIMESTAMP CURRENT_DATE CURRENT_TIMESTAMP LOCALTIMESTAMP GETDATE GETUTCDATE SYSDATETIME
            SYSUTCDATETIME SYSDATETIMEOFFSET""");

    /** T-SQL reads a small number as that many days after this one. */
    private static final Value DAY_ZERO = Value.date(LocalDate.of(1900, 1, 1));

    /** Both databases end their calendars with the year 9999. */
    private static final double END_OF_CALENDAR = DateUnit.instantOf(Value.date(LocalDate.of(10_000, 1, 1)));

    private DateFunctions() {}

    static @Nullable Value apply(String name, List<Value> arguments) {
        Value first = arguments.get(0);
        Value last = arguments.get(arguments.size() - 1);
        DateUnit unit = DateUnit.named(first.text());
        return switch (name + "/" + arguments.size()) {
            case "DATE/1", "TIMESTAMP/1", "TO_DATE/1", "TO_TIMESTAMP/1", "TO_TIMESTAMP_TZ/1", "AT TIME ZONE/2" ->
                TypedDate.of(first);
            case "TO_DATE/2", "TO_DATE/3", "TO_TIMESTAMP/2", "TO_TIMESTAMP/3", "TO_TIMESTAMP_TZ/2" ->
                first.kind() == Value.Kind.DATE
                        ? first
                        : DateFormats.read(first.text(), arguments.get(1).text());
            case "TO_CHAR/2" -> written(first, last.text());
            // In a .NET format, minutes differ from months only by their case.
            case "FORMAT/2" -> last.text().contains("m") ? null : written(first, last.text());
            case "TRUNC/1" -> first.kind() == Value.Kind.DATE ? startOf(first, DateUnit.DAY) : null;
            case "TRUNC/2" -> first.kind() == Value.Kind.DATE ? startOf(first, DateUnit.ofTrunc(last.text())) : null;
            case "DATETRUNC/2" -> startOf(date(last), unit);
            case "ADD_MONTHS/2" -> addMonths(TypedDate.of(first), Constants.asNumber(last));
            case "DATEADD/3" -> dateAdd(date(last), arguments.get(1), unit);
            case "DATEDIFF/3" -> dateDiff(date(arguments.get(1)), date(last), unit);
            case "LAST_DAY/1" ->
                moved(TypedDate.of(first), at -> DateUnit.endOfMonth(at) + at - DateUnit.DAY.startOf(at));
            case "EOMONTH/1" -> moved(TypedDate.of(first), DateUnit::endOfMonth);
            case "EOMONTH/2" -> moved(dateAdd(TypedDate.of(first), last, DateUnit.MONTH), DateUnit::endOfMonth);
            case "YEAR/1", "MONTH/1", "DAY/1" -> part(date(first), name);
            case "DATEPART/2", "EXTRACT/2" -> part(date(last), first.text());
            case "DATEFROMPARTS/3", "SMALLDATETIMEFROMPARTS/5", "DATETIMEFROMPARTS/7", "DATETIME2FROMPARTS/8" ->
                DateFormats.read(
                        arguments.stream().map(Value::text).collect(Collectors.joining(" ")), "YYYY MM DD HH24 MI SS");
            case "INTERVAL/2", "NUMTODSINTERVAL/2" -> days(first, DateUnit.named(last.text()));
            default -> null;
        };
    }

    /** Whether TO_DATE reads its text with no help from the session or the clock, which supplies a missing month. */
    static boolean isFullFormat(String format) {
        String upper = format.toUpperCase(Locale.ROOT);
        return upper.contains("YYYY") && (upper.contains("MM") || upper.contains("MON")) && !upper.contains("FF");
    }

    static boolean isInterval(Expr expr) {
        return (expr.is("INTERVAL") || expr.is("NUMTODSINTERVAL") || expr.is("NUMTOYMINTERVAL"))
                && ((Expr.Call) expr).arguments().size() == 2;
    }

    /** An interval is an amount and its unit. */
    static @Nullable Value plusInterval(Value date, int sign, List<Value> interval) {
        Value amount = Constants.asNumber(interval.get(0));
        DateUnit unit = DateUnit.named(interval.get(1).text());
        return amount == null ? null : plus(date, sign * amount.position(), unit);
    }

    static @Nullable Value plus(@Nullable Value date, double amount, @Nullable DateUnit unit) {
        return unit == null ? null : moved(date, at -> unit.plus(at, amount));
    }

    static @Nullable Value date(Value value) {
        Value date = TypedDate.of(value);
        return date == null && value.kind() == Value.Kind.NUMBER
                ? plus(DAY_ZERO, value.position(), DateUnit.DAY)
                : date;
    }

    static @Nullable Value startOf(@Nullable Value date, @Nullable DateUnit unit) {
        return unit == null ? null : moved(date, unit::startOf);
    }

    private static @Nullable Value moved(@Nullable Value date, DoubleUnaryOperator move) {
        double instant = date == null ? Double.NaN : move.applyAsDouble(DateUnit.instantOf(date));
        return Math.abs(instant) < END_OF_CALENDAR ? DateUnit.dateAt(instant) : null;
    }

    /** Months have no fixed length, so an interval of them is no number. */
    private static @Nullable Value days(Value amount, @Nullable DateUnit unit) {
        Value count = Constants.asNumber(amount);
        return count == null || unit == null || unit.days() > 1 ? null : Value.number(count.position() * unit.days());
    }

    private static @Nullable Value written(Value date, String format) {
        String text = date.kind() == Value.Kind.DATE ? DateFormats.write(date, format) : null;
        return text == null ? null : Value.text(text);
    }

    /** It drops the amount's fraction. */
    private static @Nullable Value dateAdd(@Nullable Value date, Value amount, @Nullable DateUnit unit) {
        Value count = Constants.asNumber(amount);
        return count == null ? null : plus(date, (double) (long) count.position(), unit);
    }

    private static @Nullable Value addMonths(@Nullable Value date, @Nullable Value months) {
        return months == null ? null : moved(date, at -> DateUnit.addMonths(at, months.position()));
    }

    private static @Nullable Value dateDiff(@Nullable Value from, @Nullable Value to, @Nullable DateUnit unit) {
        return from == null || to == null || unit == null
                ? null
                : Value.number(unit.between(DateUnit.instantOf(from), DateUnit.instantOf(to)));
    }

    private static @Nullable Value part(@Nullable Value date, String name) {
        DateUnit part = DateUnit.ofPart(name);
        return date == null || part == null ? null : Value.number(part.partOf(DateUnit.instantOf(date)));
    }
}
