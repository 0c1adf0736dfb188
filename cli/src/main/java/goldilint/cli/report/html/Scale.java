package goldilint.cli.report.html;

import goldilint.finding.Chart;
import goldilint.source.Unit;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An axis: the stretch of values that it covers, and its ticks. */
record Scale(double low, double high, boolean logarithmic, List<Tick> ticks) {
    /** Room between two labels, in the picture's units. */
    private static final double LABEL_GAP = 12;

    private static final double LEAST_ROW_HEIGHT = 26;
    private static final int MOST_TICKS = 9;

    record Tick(double value, String label) {}

    /** The length of an axis, which decides how many ticks it can carry. */
    record Room(double length, boolean horizontal) {}

    /** A linear axis starts at zero, so that lengths compare. */
    static Scale of(Chart.Axis axis, double[] values, Room room) {
        double[] drawable = Arrays.stream(values)
                .filter(value -> Double.isFinite(value) && value > 0)
                .distinct()
                .sorted()
                .toArray();
        double most = drawable.length == 0 ? 1 : drawable[drawable.length - 1];
        return axis.logarithmic() && drawable.length > 0
                ? logarithmic(axis.unit(), drawable, room)
                : fromZero(axis.unit(), most, room);
    }

    /** The values of a column, which need not be near zero. Dates are days since 1970. */
    static Scale between(double least, double most, boolean dates, Room room) {
        double high = Math.max(most, Math.max(least + 1, Math.nextUp(least)));
        Stream<List<Tick>> choices = dates
                ? Ticks.calendars(least, high, MOST_TICKS)
                : Ticks.steps(Unit.COUNT, (high - least) / MOST_TICKS).mapToObj(step -> Ticks.exact(least, high, step));
        return firstThatFits(choices.map(ticks -> new Scale(least, high, false, ticks)), room);
    }

    /** How far along the axis a value lies, from 0 to 1. A value beyond an end lies at that end. */
    double share(double value) {
        double inside = Math.max(low, Math.min(high, value));
        return logarithmic ? StrictMath.log(inside / low) / StrictMath.log(high / low) : (inside - low) / (high - low);
    }

    private static Scale fromZero(Unit unit, double most, Room room) {
        double leastStep = unit == Unit.COUNT && most > 1 ? 1 : 0;
        DoubleFunction<Scale> inSteps = step -> {
            int steps = (int) Math.max(1, Math.ceil(most / step - Ticks.ROUNDING));
            DoubleStream values = IntStream.rangeClosed(0, steps).mapToDouble(each -> each * step);
            return new Scale(0, steps * step, false, Ticks.labelled(unit, values));
        };
        return firstThatFits(
                Ticks.steps(unit, Math.max(leastStep, most / MOST_TICKS)).mapToObj(inSteps), room);
    }

    private static Scale logarithmic(Unit unit, double[] sorted, Room room) {
        double least = sorted[0];
        double most = sorted[sorted.length - 1];
        Stream<Scale> atPowersOfTwo = Stream.empty();
        if (room.horizontal()
                && unit == Unit.COUNT
                && least == 1
                && most > 1
                && Arrays.stream(sorted).allMatch(Scale::isSmallWhole)) {
            // Degrees of parallelism are thought of in doublings.
            DoubleStream doublings = DoubleStream.iterate(1, value -> value <= most, value -> value * 2);
            atPowersOfTwo = Stream.of(new Scale(least, most, true, Ticks.labelled(unit, doublings)));
        }
        double[] fine = Ticks.around(unit, least, most);
        double low = fine[0];
        double high = fine[fine.length - 1];
        double[] coarse =
                Arrays.stream(fine).filter(value -> Ticks.isMajor(unit, value)).toArray();
        Stream<DoubleStream> thinned = IntStream.rangeClosed(1, Math.max(1, coarse.length))
                .mapToObj(every -> IntStream.range(0, coarse.length)
                        .filter(at -> at % every == 0)
                        .mapToDouble(at -> coarse[at]));
        Stream<Scale> atRoundValues = Stream.concat(Stream.of(Arrays.stream(fine)), thinned)
                .map(values -> new Scale(low, high, true, Ticks.labelled(unit, values)));
        return firstThatFits(Stream.concat(atPowersOfTwo, atRoundValues), room);
    }

    private static boolean isSmallWhole(double value) {
        return value < 1000 && value == Math.rint(value);
    }

    /** The choices go from many ticks to few. */
    private static Scale firstThatFits(Stream<Scale> choices, Room room) {
        return choices.filter(scale -> scale.fits(room)).findFirst().orElseThrow();
    }

    private boolean fits(Room room) {
        for (int at = 1; at < ticks.size(); at++) {
            Tick left = ticks.get(at - 1);
            Tick right = ticks.get(at);

            boolean clear = room.horizontal()
                    ? labelStart(right, room.length()) - labelStart(left, room.length())
                            >= Svg.widthOf(left.label()) + LABEL_GAP
                    : (share(right.value()) - share(left.value())) * room.length() >= LEAST_ROW_HEIGHT;
            if (!clear) {
                return false;
            }
        }
        return ticks.size() <= MOST_TICKS;
    }

    /** A label is centred on its tick, unless that would take it far past an end of the axis. */
    double labelStart(Tick tick, double length) {
        double width = Svg.widthOf(tick.label());
        double centred = share(tick.value()) * length - width / 2;
        return Math.max(-Plot.OVERHANG, Math.min(length + Plot.OVERHANG - width, centred));
    }
}
