package goldilint.rule.columnstore.filter;

import goldilint.algebra.DateUnit;
import goldilint.algebra.TableUse;
import goldilint.catalog.Column;
import goldilint.catalog.Table;
import goldilint.catalog.Value;
import goldilint.estimate.ColumnKind;
import goldilint.estimate.NameWords;
import goldilint.estimate.UniqueKeys;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Recognises date dimensions, and reads the period that their filters keep. */
public final class Calendars {
    private static final Set<String> NAMES = Set.of("date", "dates", "dimdate", "day", "days", "calendar");
    private static final Map<DateUnit, Set<String>> PART_WORDS = Map.of(
            DateUnit.YEAR, Set.of("year", "yr", "y", "yy", "yyyy", "fy", "ym", "yyyymm", "yearmonth"),
            DateUnit.QUARTER, Set.of("quarter", "qtr", "q", "qoy"),
            DateUnit.MONTH, Set.of("month", "mon", "mth", "m", "mm", "moy", "ym", "yyyymm", "yearmonth"),
            DateUnit.WEEK, Set.of("week", "wk", "w"),
            DateUnit.DAY,
                    Set.of("day", "dd", "dom", "dow", "weekday", "weekend", "holiday", "season", "hour", "minute"));
    /** These single out one period, as in {@code is_current_month}. */
    private static final Set<String> RELATIVE_WORDS =
            Set.of("current", "last", "previous", "prior", "offset", "relative", "seq");

    private Calendars() {}

    /** Its name says so; or it is joined on a date, and has one row for each or has a calendar's shape. */
    static boolean isOne(Table table, Column key, Column foreignKey) {
        String name = table.name().name();
        if (!ColumnKind.holdsDates(key) && !ColumnKind.holdsDates(foreignKey)) {
            return key.type().isInteger() && NameWords.anyOf(name, NAMES);
        }

        return NameWords.anyOf(name, NAMES)
                || NameWords.anyOf(name, Set.of("time"))
                || UniqueKeys.identifiesARow(table, key.name())
                || hasTheShape(table);
    }

    /** It starts with a date, and most of its other columns count years, months and the like. */
    public static boolean hasTheShape(Table table) {
        List<Column> columns = table.columns().all();
        if (columns.isEmpty() || !ColumnKind.holdsDates(columns.get(0))) {
            return false;
        }
        long parts = columns.stream()
                .skip(1)
                .map(Column::name)
                .filter(name -> counts(name, DateUnit.YEAR) || recurs(name))
                .count();
        return 2 * parts > columns.size() - 1;
    }

    /** A month or a quarter without its year recurs through the whole table, so it eliminates nothing. */
    static List<Bound> period(TableUse calendar, Column key) {
        Table table = calendar.table();
        List<Bound> bounds = new ArrayList<>();
        // The dimension is small, so a function around its date costs nothing and still narrows the keys.
        Rewrite.sargable(calendar).stream()
                .filter(rewrite -> rewrite.column().equals(key.name())
                        || ColumnKind.isDate(
                                ColumnKind.find(table, rewrite.column()).type()))
                .forEach(rewrite -> bounds.addAll(Bounds.of(rewrite.conditions())));
        Bounds.of(table, calendar.filters()).forEach((name, limits) -> {
            if (name.equals(key.name())) {
                return;
            }
            if (ColumnKind.isDate(ColumnKind.find(table, name).type())) {
                bounds.addAll(limits);
            } else if (counts(name, DateUnit.YEAR) || counts(name, DateUnit.MONTH)) {
                limits.forEach(limit -> asDate(limit).ifPresent(bounds::add));
            }
        });
        Set<String> pinned = Bounds.pinned(table, calendar.filters());
        Predicate<DateUnit> isPinned = part -> pinned.stream().anyMatch(column -> counts(column, part));
        if (isPinned.test(DateUnit.YEAR)) {
            Stream.of(DateUnit.YEAR, DateUnit.QUARTER, DateUnit.MONTH, DateUnit.WEEK)
                    .filter(isPinned)
                    .forEach(part -> bounds.add(new Bound.Stretch(part.days())));
        }
        boolean unread = bounds.isEmpty()
                && !calendar.filtered().contains(key.name())
                && !calendar.filtered().stream().allMatch(Calendars::recurs);
        return unread ? List.of(new Bound.SomePeriod()) : bounds;
    }

    private static boolean recurs(String column) {
        return !counts(column, DateUnit.YEAR)
                && !NameWords.anyOf(column, RELATIVE_WORDS)
                && PART_WORDS.keySet().stream().anyMatch(part -> counts(column, part));
    }

    /** {@code month_of_year} counts months, and {@code year_month} both. */
    private static boolean counts(String column, DateUnit part) {
        return NameWords.of(column).stream()
                .takeWhile(word -> !word.equals("of") && !word.equals("in"))
                .anyMatch(PART_WORDS.getOrDefault(part, Set.of())::contains);
    }

    /** The date at which a limit on a year, such as 2024, or on a month, such as 202406, lies. */
    private static Optional<Bound> asDate(Bound limit) {
        if (!(limit instanceof Bound.Fixed fixed) || fixed.value().kind() != Value.Kind.NUMBER) {
            return Optional.empty();
        }
        int number = (int) fixed.value().position();
        DateUnit part = number < 10_000 ? DateUnit.YEAR : DateUnit.MONTH;
        int year = part == DateUnit.YEAR ? number : number / 100;
        int month = part == DateUnit.YEAR ? 1 : number % 100;
        if (year < 1900 || year >= 2200 || month < 1 || month > 12) {
            return Optional.empty();
        }
        boolean lower = fixed.side() == Bound.Side.LOWER;
        double start = DateUnit.instantOf(Value.date(LocalDate.of(year, month, 1)));
        Value edge = DateUnit.dateAt(part.plus(start, lower == fixed.inclusive() ? 0 : 1));
        return Optional.of(new Bound.Fixed(fixed.side(), edge, lower));
    }
}
