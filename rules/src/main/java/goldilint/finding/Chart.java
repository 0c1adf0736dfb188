package goldilint.finding;

import goldilint.source.Unit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The data of one picture, straight from a model. */
public sealed interface Chart {
    String title();

    record Axis(String label, Unit unit, boolean logarithmic) {}

    record Point(double x, double y) {}

    /** What a curve stands for. Each has one line style in all charts. */
    enum State {
        NOW,
        ADVISED,
        OTHER
    }

    record Series(String name, List<Point> points, State state) {
        public Series(String name, List<Point> points) {
            this(name, points, State.OTHER);
        }
    }

    /** A labelled point, such as "now" or "advised". */
    record Mark(String label, Point at) {
        public static List<Mark> of(Point now, @Nullable Point advised) {
            Mark today = new Mark("now", now);
            return advised == null ? List.of(today) : List.of(today, new Mark("advised", advised));
        }
    }

    /** A labelled stretch of the x axis. */
    record Band(String label, double from, double to) {}

    record Lines(String title, Axis x, Axis y, List<Series> series, List<Mark> marks, List<Band> bands)
            implements Chart {}

    record Bar(String label, double value, boolean advised) {}

    /** Bars, with an optional limit drawn across them. */
    record Bars(
            String title,
            Axis axis,
            List<Bar> bars,
            @Nullable Bar limit) implements Chart {}

    /** One rowgroup's lowest and highest value, and whether the filter must read it. */
    record Span(double low, double high, boolean read) {}

    /** Rowgroups before and after the fix, under one filter. Where {@code dates} is set, values are days since 1970. */
    record Spans(String title, String column, boolean dates, List<Span> before, List<Span> after, Band filter)
            implements Chart {}
}
