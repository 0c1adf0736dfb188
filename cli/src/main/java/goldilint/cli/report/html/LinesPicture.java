package goldilint.cli.report.html;

import goldilint.cli.report.html.Svg.Anchor;
import goldilint.cli.report.html.Svg.Box;
import goldilint.finding.Chart;
import goldilint.finding.Chart.Point;
import goldilint.source.Spelling;
import goldilint.source.Unit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Curves with labelled marks and bands. A line's style says whether it is now, advised or another option. */
final class LinesPicture {
    private static final double PLOT_HEIGHT = 180;
    private static final double MARK_RADIUS = 5;
    private static final double KEY_LENGTH = 26;
    private static final double GAP = 7;

    /** A logarithmic axis runs this many times past a mark, each way. */
    private static final double HEADROOM = 1.6;

    private final Chart.Lines chart;
    private final Svg svg = new Svg();
    private final Scale up;
    private final Plot plot;

    private LinesPicture(Chart.Lines chart) {
        this.chart = chart;
        List<Point> points = Stream.concat(
                        chart.series().stream().flatMap(series -> series.points().stream()),
                        chart.marks().stream().map(Chart.Mark::at))
                .toList();
        double headroom = chart.y().logarithmic() ? HEADROOM : 1;
        DoubleStream roomForLabels = chart.marks().stream()
                .flatMapToDouble(mark ->
                        DoubleStream.of(mark.at().y() * headroom, mark.at().y() / headroom));
        double[] heights = DoubleStream.concat(points.stream().mapToDouble(Point::y), roomForLabels)
                .toArray();
        up = Scale.of(chart.y(), heights, new Scale.Room(PLOT_HEIGHT, false));
        double left = Plot.OVERHANG
                + up.ticks().stream()
                        .mapToDouble(tick -> Svg.widthOf(tick.label()))
                        .max()
                        .orElse(0);
        // A row is kept for a band in any case, so that pictures side by side line up.
        double top = (1.5 + Math.max(1, chart.bands().size())) * Svg.LINE_HEIGHT;
        Scale across = Scale.of(chart.x(), points.stream().mapToDouble(Point::x).toArray(), Plot.roomFrom(left));
        plot = new Plot(svg, new Box(left, top, Plot.RIGHT - left, PLOT_HEIGHT), across);
    }

    static String draw(Chart.Lines chart) {
        LinesPicture picture = new LinesPicture(chart);
        picture.axesAndBands();
        picture.marks(picture.curves());
        return picture.svg.finish(picture.legend(), picture.description());
    }

    private void axesAndBands() {
        Box area = plot.area();
        svg.text("title", 1, Svg.LINE_HEIGHT / 2 + 1, Anchor.START, Svg.fit(Plot.title(chart.y()), Plot.RIGHT));
        for (Scale.Tick tick : up.ticks()) {
            svg.line("grid", area.left(), y(tick.value()), area.right(), y(tick.value()));
            svg.text("tick", area.left() - GAP, y(tick.value()), Anchor.END, tick.label());
        }
        for (int row = 0; row < chart.bands().size(); row++) {
            Chart.Band band = chart.bands().get(row);
            Box shaded = plot.shade(band, "edge");
            plot.labelAbove("banded", shaded.left() + shaded.width() / 2, row, band.label());
        }
        plot.axis(Plot.title(chart.x()));
    }

    private List<List<Point>> curves() {
        List<List<Point>> curves = new ArrayList<>();
        for (Chart.Series series : chart.series()) {
            List<Point> curve = series.points().stream().map(this::placed).toList();
            svg.polyline(styleOf(series), curve);
            curves.add(curve);
        }
        return curves;
    }

    private void marks(List<List<Point>> curves) {
        List<Point> points =
                chart.marks().stream().map(mark -> placed(mark.at())).toList();
        LabelPlacer placer = new LabelPlacer(plot.area(), curves, points);
        for (int at = 0; at < points.size(); at++) {
            Chart.Mark mark = chart.marks().get(at);
            String style = mark.label().equals("advised") ? "advised" : "now";
            if (style.equals("advised")) {
                svg.circle("mark advised", points.get(at), MARK_RADIUS);
            } else {
                svg.diamond("mark now", points.get(at), MARK_RADIUS * 1.3);
            }
            String text = Svg.fit(
                    mark.label() + ": " + chart.y().unit().format(mark.at().y()),
                    plot.area().width() / 2);
            Box label = placer.place(points.get(at), Svg.boldWidthOf(text));
            boolean leftOfMark = label.right() < points.get(at).x();
            Anchor anchor =
                    leftOfMark ? Anchor.END : label.left() > points.get(at).x() ? Anchor.START : Anchor.MIDDLE;
            double x = switch (anchor) {
                case START -> label.left();
                case MIDDLE -> label.left() + label.width() / 2;
                case END -> label.right();
            };
            svg.text("label " + style, x, label.top() + label.height() / 2, anchor, text);
        }
        List<List<Point>> taken = new ArrayList<>(curves);
        for (int at = 0; at < curves.size(); at++) {
            List<Point> curve = curves.get(at);
            String number = numberOf(at);
            if (!number.isEmpty() && !curve.isEmpty()) {
                Point anchor = apartFromOthers(curve, taken);
                taken.add(List.of(anchor));
                Box label = placer.place(anchor, Svg.widthOf(number));
                svg.text("name", label.left(), label.top() + label.height() / 2, Anchor.START, number);
            }
        }
    }

    /** Where a curve lies farthest from the rest, so that its number is not taken for theirs. */
    private static Point apartFromOthers(List<Point> curve, List<List<Point>> curves) {
        List<Point> others = curves.stream()
                .filter(other -> !other.equals(curve))
                .flatMap(List::stream)
                .toList();
        List<Point> along = new ArrayList<>(curve);
        for (int at = 1; at < curve.size(); at++) {
            along.add(new Point(
                    (curve.get(at - 1).x() + curve.get(at).x()) / 2,
                    (curve.get(at - 1).y() + curve.get(at).y()) / 2));
        }
        return Collections.max(
                along,
                Comparator.comparingDouble(point -> others.stream()
                        .mapToDouble(other -> StrictMath.hypot(other.x() - point.x(), other.y() - point.y()))
                        .min()
                        .orElse(0)));
    }

    /** Names the curves under the axis, unless the axis already does, and gives the picture's height. */
    private double legend() {
        double y = plot.pictureHeight();
        if (chart.series().size() == 1
                && chart.series().get(0).name().equals(chart.y().label())) {
            return y;
        }
        double x = Svg.WIDTH;
        y -= Svg.LINE_HEIGHT / 4;
        for (int at = 0; at < chart.series().size(); at++) {
            List<String> name = Svg.wrap(
                    (numberOf(at) + " " + chart.series().get(at).name()).strip(), Svg.WIDTH - KEY_LENGTH - 2 * GAP);
            double width = name.size() > 1 ? Svg.WIDTH : KEY_LENGTH + GAP + Svg.widthOf(name.get(0));
            if (x + width > Svg.WIDTH) {
                x = 1;
                y += Svg.LINE_HEIGHT + 2;
            }
            svg.line(styleOf(chart.series().get(at)), x, y, x + KEY_LENGTH, y);
            for (int line = 0; line < name.size(); line++) {
                svg.text("name", x + KEY_LENGTH + GAP, y + line * Svg.LINE_HEIGHT, Anchor.START, name.get(line));
            }
            y += (name.size() - 1) * Svg.LINE_HEIGHT;
            x += width + GAP;
        }
        return y + Svg.LINE_HEIGHT;
    }

    private String description() {
        Unit x = chart.x().unit();
        Stream<String> curves = Stream.of(
                chart.series().stream().map(Chart.Series::name).collect(Collectors.joining(", ", "Curves: ", "")));
        Stream<String> marks = chart.marks().stream()
                .map(mark -> mark.label() + ": " + chart.x().label() + " "
                        + x.format(mark.at().x()) + ", " + chart.y().label() + " "
                        + chart.y().unit().format(mark.at().y()));
        Stream<String> bands = chart.bands().stream()
                .map(band -> band.label() + ": " + x.format(band.from()) + " to " + x.format(band.to()));
        return Stream.of(curves, marks, bands)
                .flatMap(parts -> parts)
                .collect(Collectors.joining("; ", chart.title() + ". ", "."));
    }

    private static String styleOf(Chart.Series series) {
        return "curve " + Spelling.of(series.state());
    }

    /** Curves that share a style are told apart by a number. Empty for one that has its style to itself. */
    private String numberOf(int series) {
        return chart.series().stream()
                                .filter(each -> each.state()
                                        == chart.series().get(series).state())
                                .count()
                        > 1
                ? "(" + (series + 1) + ")"
                : "";
    }

    private Point placed(Point point) {
        return new Point(plot.x(point.x()), y(point.y()));
    }

    private double y(double value) {
        return plot.area().bottom() - up.share(value) * PLOT_HEIGHT;
    }
}
