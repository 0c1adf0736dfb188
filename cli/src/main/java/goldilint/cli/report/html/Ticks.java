package goldilint.cli.report.html;

import goldilint.cli.report.html.Scale.Tick;
import goldilint.source.Unit;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDate;
import java.time.Period;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** The round values of each unit, and their short labels. */
final class Ticks {
    /** Allows for the error of binary fractions. */
    static final double ROUNDING = 1e-9;

    private static final double MINUTE = 60;
    private static final double HOUR = 3600;
    private static final double DAY = 86_400;
    private static final List<Double> CLOCK = List.of(
            30.0, MINUTE, 2 * MINUTE, 5 * MINUTE, 10 * MINUTE, 30 * MINUTE, HOUR, 2 * HOUR, 6 * HOUR, 12 * HOUR);
    private static final List<Double> MAJOR_ON_CLOCK = List.of(MINUTE, 10 * MINUTE, HOUR, 6 * HOUR);
    private static final List<String> THOUSANDS = List.of("", "K", "M", "B", "T");

    private Ticks() {}

    /** Round values without end, from the first that is at least this large. */
    static DoubleStream steps(Unit unit, double least) {
        return DoubleStream.iterate(next(unit, least * (1 - ROUNDING)), step -> next(unit, step));
    }

    /** The round values from the last at or below one value to the first at or above another: at least two. */
    static double[] around(Unit unit, double least, double most) {
        double value = steps(unit, least / 10)
                .takeWhile(step -> step <= least * (1 + ROUNDING))
                .max()
                .orElseThrow();
        DoubleStream.Builder values = DoubleStream.builder().add(value);
        do {
            value = next(unit, value);
            values.add(value);
        } while (value < most * (1 - ROUNDING));
        return values.build().toArray();
    }

    /** A power of ten, or its like on the clock. */
    static boolean isMajor(Unit unit, double value) {
        if (unit == Unit.SECONDS && value > 10 && value < DAY) {
            return MAJOR_ON_CLOCK.contains(value);
        }
        double exponent = StrictMath.log10(unit == Unit.SECONDS && value >= DAY ? value / DAY : value);
        return Math.abs(exponent - Math.rint(exponent)) < ROUNDING;
    }

    static List<Tick> labelled(Unit unit, DoubleStream values) {
        return values.mapToObj(value -> new Tick(value, label(unit, value))).toList();
    }

    /** The multiples of a step between two values, with every digit that tells them apart. */
    static List<Tick> exact(double low, double high, double step) {
        BigDecimal size = new BigDecimal(step, new MathContext(1));
        List<Tick> ticks = new ArrayList<>();
        BigDecimal value = size.multiply(BigDecimal.valueOf(Math.ceil(low / step)));
        for (; value.compareTo(BigDecimal.valueOf(high)) <= 0; value = value.add(size)) {
            boolean shortens = step >= 1000 && Math.abs(value.doubleValue()) < 1000 * step;
            String label = shortens
                    ? compact(value.doubleValue())
                    : value.stripTrailingZeros().toPlainString();
            ticks.add(new Tick(value.doubleValue(), label));
        }
        return ticks;
    }

    /** Ticks for days since 1970, a day apart, then a week, and so on without end. */
    static Stream<List<Tick>> calendars(double low, double high, int most) {
        LocalDate first = LocalDate.ofEpochDay((long) Math.ceil(low));
        Stream<Period> periods = Stream.concat(
                Stream.of("P1D", "P2D", "P7D", "P14D", "P1M", "P2M", "P3M", "P6M")
                        .map(Period::parse),
                steps(Unit.COUNT, 1).limit(15).mapToObj(years -> Period.ofYears((int) years)));
        return periods.map(period -> {
            String pattern = period.getDays() > 0 ? "d MMM uuuu" : period.getMonths() > 0 ? "MMM uuuu" : "uuuu";
            DateTimeFormatter format = DateTimeFormatter.ofPattern(pattern, Locale.ROOT);
            LocalDate start = period.getDays() > 0
                    ? first
                    : LocalDate.of(first.getYear() - first.getYear() % Math.max(1, period.getYears()), 1, 1);
            return Stream.iterate(start, day -> day.toEpochDay() <= high, day -> day.plus(period))
                    .filter(day -> !day.isBefore(first))
                    .limit(most + 1L)
                    .map(day -> new Tick((double) day.toEpochDay(), format.format(day)))
                    .toList();
        });
    }

    private static double next(Unit unit, double value) {
        if (unit != Unit.SECONDS || value < 10) {
            return nextOfOneTwoFive(value);
        }
        return CLOCK.stream()
                .filter(step -> step > value)
                .findFirst()
                .orElseGet(() -> value < DAY ? DAY : DAY * nextOfOneTwoFive(value / DAY));
    }

    private static double nextOfOneTwoFive(double value) {
        double power = StrictMath.pow(10, Math.floor(StrictMath.log10(value)));
        return DoubleStream.of(1, 2, 5, 10, 20)
                .map(times -> times * power)
                .filter(step -> step > value * (1 + ROUNDING / 10))
                .findFirst()
                .orElseThrow();
    }

    private static String label(Unit unit, double value) {
        if (value == 0) {
            return "0";
        }
        return switch (unit) {
            case COUNT -> compact(value);
            case SECONDS -> clock(value);
            default -> unit.format(value);
        };
    }

    private static String clock(double seconds) {
        if (seconds % DAY == 0) {
            return compact(seconds / DAY) + (seconds == DAY ? " day" : " days");
        }
        if (seconds % HOUR == 0) {
            return compact(seconds / HOUR) + " h";
        }
        if (seconds % MINUTE == 0) {
            return compact(seconds / MINUTE) + " min";
        }
        return seconds > MINUTE ? compact(seconds) + " s" : Unit.SECONDS.format(seconds);
    }

    private static String compact(double value) {
        int thousands = 0;
        double scaled = value;
        while (Math.abs(scaled) >= 1000 && thousands < THOUSANDS.size() - 1) {
            scaled /= 1000;
            thousands++;
        }
        return Unit.COUNT.format(scaled) + THOUSANDS.get(thousands);
    }
}
