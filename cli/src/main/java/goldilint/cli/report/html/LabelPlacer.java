package goldilint.cli.report.html;

import goldilint.cli.report.html.Svg.Box;
import goldilint.finding.Chart.Point;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Finds the spot beside a mark where its label hides least. */
final class LabelPlacer {
    private static final double CLEARANCE = 8;
    private static final double SAMPLE_SPACING = 3;

    /** Hiding another label or a mark is worse than hiding any stretch of curve. */
    private static final int COLLISION = 10_000;

    private final Box area;
    private final List<Box> curveSamples = new ArrayList<>();
    private final List<Box> taken = new ArrayList<>();

    LabelPlacer(Box area, List<List<Point>> curves, List<Point> marks) {
        this.area = area;
        for (List<Point> curve : curves) {
            for (int at = 1; at < curve.size(); at++) {
                sample(curve.get(at - 1), curve.get(at));
            }
        }
        marks.forEach(mark -> taken.add(around(mark.x(), mark.y(), CLEARANCE - 1)));
    }

    Box place(Point mark, double width) {
        double height = Svg.LINE_HEIGHT;
        List<Box> spots = new ArrayList<>();
        for (double rise : new double[] {1, -1, 0, 1.5, -1.5, 2, -2, 3, -3}) {
            double top = mark.y() - height / 2 - rise * height;
            for (double left : new double[] {
                mark.x() + CLEARANCE,
                mark.x() - CLEARANCE - width,
                mark.x() - width / 2,
                mark.x() + 2 * CLEARANCE,
                mark.x() - 2 * CLEARANCE - width
            }) {
                spots.add(new Box(Math.max(area.left() + 2, Math.min(area.right() - width, left)), top, width, height));
            }
        }
        Box best = spots.stream()
                .filter(spot -> spot.top() >= area.top() - 1 && spot.bottom() <= area.bottom())
                .min(Comparator.comparingDouble(spot -> harm(spot, mark)))
                .orElseThrow();
        taken.add(best);
        return best;
    }

    private double harm(Box spot, Point mark) {
        // A label that is level with its mark is the likeliest to touch it, so one row off is as good.
        double rowsAway = Math.max(1, Math.abs(spot.top() + spot.height() / 2 - mark.y()) / Svg.LINE_HEIGHT);
        return COLLISION * (double) taken.stream().filter(spot::overlaps).count()
                + (double) curveSamples.stream().filter(spot::overlaps).count()
                + rowsAway * rowsAway;
    }

    private void sample(Point from, Point to) {
        double steps = Math.max(1, StrictMath.hypot(to.x() - from.x(), to.y() - from.y()) / SAMPLE_SPACING);
        for (int step = 0; step < steps; step++) {
            double share = step / steps;
            curveSamples.add(around(from.x() + share * (to.x() - from.x()), from.y() + share * (to.y() - from.y()), 1));
        }
    }

    private static Box around(double x, double y, double reach) {
        return new Box(x - reach, y - reach, 2 * reach, 2 * reach);
    }
}
