package goldilint.cli.report.html;

import goldilint.cli.report.html.Svg.Anchor;
import goldilint.cli.report.html.Svg.Box;
import goldilint.finding.Chart;
import goldilint.finding.Chart.Point;
import goldilint.rule.measured.Accuracy;
import goldilint.rule.measured.Accuracy.Compared;
import goldilint.source.Unit;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.DoubleStream;

/** Simulated against measured reads, on one scale both ways, so that a perfect model would lie on the diagonal. */
final class AccuracyPicture {
    private static final double SIDE = 300;
    private static final double RADIUS = 3.5;
    private static final double GAP = 7;
    private static final Chart.Axis MEASURED = new Chart.Axis("measured logical reads a run", Unit.COUNT, true);
    private static final Chart.Axis SIMULATED = new Chart.Axis("simulated logical reads a run", Unit.COUNT, true);

    private final Svg svg = new Svg();
    private final Plot plot;

    private AccuracyPicture(Accuracy accuracy) {
        double[] reads = accuracy.statements().stream()
                .flatMapToDouble(each -> DoubleStream.of(each.measured(), each.simulated()))
                .flatMap(each -> DoubleStream.of(Math.max(1, each / Accuracy.FACTOR), each * Accuracy.FACTOR))
                .toArray();
        Scale scale = Scale.of(MEASURED, reads, new Scale.Room(SIDE, true));
        plot = new Plot(svg, new Box(Plot.RIGHT - SIDE, 1.75 * Svg.LINE_HEIGHT, SIDE, SIDE), scale);
    }

    /** For at least one statement. */
    static String draw(Accuracy accuracy) {
        AccuracyPicture picture = new AccuracyPicture(accuracy);
        picture.axes();
        picture.marks(accuracy.statements());
        return picture.svg.finish(
                picture.plot.pictureHeight(),
                "Simulated against measured logical reads. "
                        + accuracy.sentence().orElseThrow());
    }

    private void axes() {
        Box area = plot.area();
        svg.text("title", 1, Svg.LINE_HEIGHT / 2 + 1, Anchor.START, Plot.title(SIMULATED));
        for (Scale.Tick tick : plot.across().ticks()) {
            double y = placed(tick.value(), tick.value()).y();
            svg.line("grid", area.left(), y, area.right(), y);
            svg.text("tick", area.left() - GAP, y, Anchor.END, tick.label());
        }
        double low = plot.across().low();
        double high = plot.across().high();
        double factor = Accuracy.FACTOR;
        svg.polyline(
                "band",
                List.of(
                        placed(low, low),
                        placed(low, low * factor),
                        placed(high / factor, high),
                        placed(high, high),
                        placed(high, high / factor),
                        placed(low * factor, low)));
        svg.line("edge", area.left(), area.bottom(), area.right(), area.top());
        svg.text("tick", area.left() + GAP, area.top() + Svg.LINE_HEIGHT, Anchor.START, "the model is too high");
        svg.text("tick", area.right() - GAP, area.bottom() - Svg.LINE_HEIGHT, Anchor.END, "the model is too low");
        plot.axis(Plot.title(MEASURED));
    }

    /** Marks that would hide each other are drawn once, which keeps the page small. */
    private void marks(List<Compared> statements) {
        Set<List<Object>> drawn = new HashSet<>();
        for (Compared each : statements) {
            Point at = placed(each.measured(), each.simulated());
            if (!drawn.add(List.of(Math.round(at.x() / RADIUS), Math.round(at.y() / RADIUS), each.isClose()))) {
                continue;
            }
            if (each.isClose()) {
                svg.circle("mark advised", at, RADIUS);
            } else {
                svg.diamond("mark now", at, RADIUS * 1.4);
            }
        }
    }

    private Point placed(double measured, double simulated) {
        return new Point(plot.x(measured), plot.area().bottom() - plot.across().share(simulated) * SIDE);
    }
}
