package goldilint.cli.report.html;

import goldilint.cli.report.html.Svg.Anchor;
import goldilint.cli.report.html.Svg.Box;
import goldilint.finding.Chart;
import goldilint.source.Unit;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Horizontal bars, each under its name and value, with any limit drawn across them. */
final class BarsPicture {
    private static final double LEFT = Plot.OVERHANG;
    private static final double ROW_HEIGHT = 40;
    private static final double BAR_HEIGHT = 12;
    private static final double LEAST_LENGTH = 1.5;
    private static final double GAP = 4;

    private BarsPicture() {}

    static String draw(Chart.Bars chart) {
        Chart.Bar limit = chart.limit();
        List<Chart.Bar> all =
                Stream.concat(chart.bars().stream(), Stream.ofNullable(limit)).toList();
        // Without a value below the least, the shortest bar on a logarithmic axis could have no length.
        double[] values = all.stream()
                .flatMapToDouble(bar -> Arrays.stream(new double[] {bar.value(), bar.value() / 2}))
                .toArray();
        Unit unit = chart.axis().unit();
        // Where a name leaves no room for its value, every value gets a line of its own.
        boolean twoLines = chart.bars().stream()
                .anyMatch(bar -> Svg.boldWidthOf(bar.label() + ": " + valueOf(bar, unit)) > Plot.RIGHT - LEFT);
        double rowHeight = ROW_HEIGHT + (twoLines ? Svg.LINE_HEIGHT : 0);
        Box area = new Box(
                LEFT, 1.25 * Svg.LINE_HEIGHT, Plot.RIGHT - LEFT, chart.bars().size() * rowHeight + GAP);
        Svg svg = new Svg();
        Plot plot = new Plot(svg, area, Scale.of(chart.axis(), values, Plot.roomFrom(LEFT)));
        for (int row = 0; row < chart.bars().size(); row++) {
            bar(plot, chart.bars().get(row), unit, barTop(area, row, rowHeight), twoLines);
        }
        if (limit != null) {
            double x = plot.x(limit.value());
            svg.line("guide", x, area.top(), x, area.bottom());
            for (int row = 0; row < chart.bars().size(); row++) {
                double top = barTop(area, row, rowHeight);
                svg.line("limit", x, top - GAP / 2, x, top + BAR_HEIGHT + GAP);
            }
            plot.labelAbove("label", x, 0, limit.label() + ": " + unit.format(limit.value()));
        }
        plot.axis(Plot.title(chart.axis()));
        String description = all.stream()
                .map(bar -> bar.label() + ": " + valueOf(bar, unit))
                .collect(Collectors.joining("; ", chart.title() + ". ", "."));
        return svg.finish(plot.pictureHeight(), description);
    }

    private static double barTop(Box area, int row, double rowHeight) {
        return area.top() + (row + 1) * rowHeight - ROW_HEIGHT + Svg.LINE_HEIGHT + GAP;
    }

    private static void bar(Plot plot, Chart.Bar bar, Unit unit, double barTop, boolean twoLines) {
        String style = bar.advised() ? "label advised" : "name";
        double y = barTop - Svg.LINE_HEIGHT / 2 - 1;
        if (twoLines) {
            plot.svg()
                    .text(
                            style,
                            LEFT,
                            y - Svg.LINE_HEIGHT,
                            Anchor.START,
                            Svg.fit(bar.label(), plot.area().width()));
        }
        plot.svg().text(style, LEFT, y, Anchor.START, (twoLines ? "" : bar.label() + ": ") + valueOf(bar, unit));
        double length = Math.max(LEAST_LENGTH, plot.x(bar.value()) - LEFT);
        plot.svg().box(bar.advised() ? "bar advised" : "bar", new Box(LEFT, barTop, length, BAR_HEIGHT));
    }

    private static String valueOf(Chart.Bar bar, Unit unit) {
        return unit.format(bar.value()) + (bar.advised() ? " (advised)" : "");
    }
}
