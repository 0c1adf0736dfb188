package goldilint.engine;

import goldilint.source.Origin;
import java.util.DoubleSummaryStatistics;
import java.util.List;

/**
 * The rows in each of a table's distributions.
 *
 * @param origin assumed where nothing tells how many values the hash key has; the rows are then spread evenly
 * @param measured the snapshot counted them
 * @param multiple how many times its share the fullest distribution holds
 */
public record Skew(List<Double> rows, Origin origin, boolean measured, double multiple) {
    /** Differences of up to 10% between distributions do not show, Microsoft says. */
    public static final double EVEN = 1.1;

    public Skew(List<Double> rows, Origin origin, boolean measured) {
        this(rows, origin, measured, multipleOf(rows));
    }

    private static double multipleOf(List<Double> rows) {
        DoubleSummaryStatistics all =
                rows.stream().mapToDouble(Double::doubleValue).summaryStatistics();
        return all.getSum() == 0 ? 1 : Math.max(1, all.getMax() / all.getAverage());
    }
}
