package goldilint.estimate;

import goldilint.algebra.Filter.Operand;
import goldilint.catalog.Column;
import goldilint.catalog.Table;
import goldilint.catalog.TableStats;
import goldilint.catalog.TypedDate;
import goldilint.catalog.Value;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How the values of one column are spread, as far as its statistics tell. */
public final class ColumnDistribution {
    /** From 1900 to 2200. A column with more values holds no day keys. */
    private static final int MOST_DAYS = 300 * 366;

    private static final List<String> ALPHABETS = List.of("09", "AZ", "az");
    private static final int SIGNIFICANT_CHARACTERS = 12;

    private final Table table;
    private final String name;
    private final TableStats.ColumnStats stats;
    private final boolean dayKeys;

    /** A stretch of the column's axis. */
    public record Interval(double low, double high) {
        public double width() {
            return Math.max(0, high - low);
        }

        public Interval within(Interval other) {
            return new Interval(Math.max(low, other.low), Math.min(high, other.high));
        }
    }

    public ColumnDistribution(Table table, String name) {
        this.table = table;
        this.name = name;
        this.stats = table.stats().column(name);
        this.dayKeys = isDayKey(stats.low())
                && isDayKey(stats.high())
                && (stats.distinct() == null || stats.distinct() < MOST_DAYS);
    }

    public Table table() {
        return table;
    }

    public String name() {
        return name;
    }

    public TableStats.ColumnStats stats() {
        return stats;
    }

    public boolean isNullable() {
        return table.columns().find(name).map(Column::nullable).orElse(true);
    }

    /** Null where neither a count nor a unique key tells. */
    public @Nullable Double distinct() {
        Long distinct = stats.distinct() == null && UniqueKeys.isAmong(List.of(name), table)
                ? table.stats().rows()
                : stats.distinct();
        return distinct == null ? null : Math.max(1.0, (double) distinct);
    }

    /** The share of rows in which it has a value: all of them, unless the snapshot counts its NULLs. */
    public double nonNullShare() {
        return stats.nulls() == null ? 1 : 1 - shareOfRows(stats.nulls());
    }

    double shareOfRows(long rows) {
        Long all = table.stats().rows();
        return all == null || all == 0 ? 0 : Math.min(1, (double) rows / all);
    }

    Value.@Nullable Kind axis() {
        Value low = onAxis(stats.low());
        return low == null ? null : low.kind();
    }

    /** From its lowest value to its highest; null where those are not known. */
    public @Nullable Interval range() {
        Double low = stats.low() == null ? null : position(stats.low());
        Double high = stats.high() == null ? null : position(stats.high());
        return low == null || high == null ? null : new Interval(low, high);
    }

    /** Where an operand lies on the column's axis, if both are known. The highest value is taken for today. */
    public @Nullable Double position(Operand operand) {
        Value high = onAxis(stats.high());
        Double days = operand.daysFromNow();
        if (days != null && high != null && high.kind() == Value.Kind.DATE) {
            return high.position() + days;
        }
        return operand.value() == null ? null : position(operand.value());
    }

    @Nullable
    Double position(Value written) {
        Value low = onAxis(stats.low());
        Value high = onAxis(stats.high());
        Value value = onAxis(written);
        if (low == null || high == null || value == null || low.kind() != high.kind() || value.kind() != low.kind()) {
            return null;
        }
        return value.hasPosition() ? value.position() : textPosition(value.text(), low.text(), high.text());
    }

    /** Reads text as a fraction, whose digits are the characters in which the column's ends differ. */
    private static double textPosition(String text, String low, String high) {
        int shared = Math.max(0, Arrays.mismatch(low.toCharArray(), high.toCharArray()));
        if (!text.startsWith(low.substring(0, shared))) {
            return text.compareTo(low) < 0 ? -1 : 2;
        }
        String ends = low.substring(shared) + high.substring(shared);
        String digits = ends.chars()
                        .filter(Character::isLetterOrDigit)
                        .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                + ALPHABETS.stream()
                        .filter(alphabet ->
                                ends.chars().anyMatch(each -> alphabet.charAt(0) <= each && each <= alphabet.charAt(1)))
                        .collect(Collectors.joining());
        int first = digits.chars().min().orElse(' ');
        int base = digits.chars().max().orElse('~') - first + 1;
        double position = 0;
        for (int at = Math.min(text.length(), shared + SIGNIFICANT_CHARACTERS) - 1; at >= shared; at--) {
            position = (position + Math.max(0, Math.min(base, text.charAt(at) - first))) / base;
        }
        return position;
    }

    /** Keys such as 20240601 are spread evenly over days, and not over the numbers between them. */
    private @Nullable Value onAxis(@Nullable Value value) {
        return dayKeys && value != null ? TypedDate.of(value) : value;
    }

    /** A number that spells a day of the calendar, such as 20240601. */
    public static boolean isDayKey(@Nullable Value value) {
        return value != null
                && value.kind() == Value.Kind.NUMBER
                && value.position() > 1900_00_00
                && value.position() < 2200_00_00
                && TypedDate.of(value) != null;
    }
}
