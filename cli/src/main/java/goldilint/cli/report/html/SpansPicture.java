package goldilint.cli.report.html;

import goldilint.cli.report.html.Svg.Anchor;
import goldilint.cli.report.html.Svg.Box;
import goldilint.finding.Chart;
import goldilint.source.Prose;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Rowgroups as bars from their lowest to their highest value: two panels on the same axis, with the filter across them. */
final class SpansPicture {
    private static final double LEFT = 14;
    private static final double TOP = 2.5 * Svg.LINE_HEIGHT;
    private static final double LEAST_HEIGHT = 150;
    private static final double LEAST_PITCH = 2.6;
    private static final double MOST_THICKNESS = 10;
    private static final double LEAST_LENGTH = 2;

    /** Rowgroups that are read get a notch in the margin, so that colour is not their only sign. */
    private static final double NOTCH = 6;

    private SpansPicture() {}

    static List<String> draw(Chart.Spans chart) {
        DoubleSummaryStatistics values = DoubleStream.concat(
                        Stream.concat(chart.before().stream(), chart.after().stream())
                                .flatMapToDouble(span -> DoubleStream.of(span.low(), span.high())),
                        DoubleStream.of(chart.filter().from(), chart.filter().to()))
                .summaryStatistics();
        Scale scale = Scale.between(values.getMin(), values.getMax(), chart.dates(), Plot.roomFrom(LEFT));
        return List.of(panel(chart, "Now", chart.before(), scale), panel(chart, "Advised", chart.after(), scale));
    }

    private static String panel(Chart.Spans chart, String state, List<Chart.Span> spans, Scale scale) {
        Svg svg = new Svg();
        double height = Math.max(
                LEAST_HEIGHT,
                LEAST_PITCH * Math.max(chart.before().size(), chart.after().size()));
        Plot plot = new Plot(svg, new Box(LEFT, TOP, Plot.RIGHT - LEFT, height), scale);
        String style = state.toLowerCase(Locale.ROOT);
        List<Box> read = bars(plot, spans, true);
        String outcome = state + ": " + read.size() + " of " + Prose.count(spans.size(), "bar") + " must be read";
        svg.text("label " + style, 1, Svg.LINE_HEIGHT / 2 + 1, Anchor.START, outcome);
        svg.boxes("skipped", bars(plot, spans, false));
        svg.boxes("read " + style, read);
        svg.boxes(
                "notch",
                read.stream()
                        .map(bar -> new Box(1, bar.top(), NOTCH, bar.height()))
                        .toList());
        Box filter = plot.shade(chart.filter(), "filter");
        plot.labelAbove(
                "label", filter.left() + filter.width() / 2, 0, chart.filter().label());
        plot.axis(chart.column());
        double keyY = plot.pictureHeight() + Svg.LINE_HEIGHT / 2;
        svg.box("notch", new Box(1, keyY - NOTCH / 2, NOTCH, NOTCH));
        svg.text("title", LEFT, keyY, Anchor.START, "marks the rowgroups that are read");
        return svg.finish(
                keyY + Svg.LINE_HEIGHT,
                chart.title() + ", under " + chart.filter().label() + ". " + outcome + ".");
    }

    private static List<Box> bars(Plot plot, List<Chart.Span> spans, boolean read) {
        double pitch = (plot.area().height() - NOTCH) / Math.max(1, spans.size());
        double thickness = Math.min(MOST_THICKNESS, pitch * 0.6);
        List<Box> bars = new ArrayList<>();
        for (int row = 0; row < spans.size(); row++) {
            Chart.Span span = spans.get(row);
            if (span.read() == read) {
                double left = plot.x(span.low());
                double top = TOP + NOTCH / 2 + row * pitch + (pitch - thickness) / 2;
                bars.add(new Box(left, top, Math.max(LEAST_LENGTH, plot.x(span.high()) - left), thickness));
            }
        }
        return bars;
    }
}
