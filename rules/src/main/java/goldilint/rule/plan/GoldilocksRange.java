package goldilint.rule.plan;

import goldilint.advice.BreakEven;
import goldilint.advice.PlanAdvisor;
import goldilint.algebra.RowSource;
import goldilint.finding.Chart;
import goldilint.optimizer.PlanNode;
import goldilint.optimizer.PlanOption;
import goldilint.source.Origin;
import goldilint.source.Prose;
import java.util.Objects;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;

/**
 * The driving rows between which a join is a Goldilocks join.
 *
 * @param driver the id of the row source that starts it
 * @param toRows where the optimizer's costing turns to hash joins; infinite for a subquery that cannot become one
 * @param held hints or a plan keep the loops beyond that
 */
record GoldilocksRange(int driver, double drivingRows, double fromRows, double toRows, boolean held, String platform) {

    /** Absent if the loops are quick at every size at which the optimizer would choose them. */
    static Optional<GoldilocksRange> of(PlanOption current, PlanAdvisor advisor, GoldilocksJoin.SlowLoop slow) {
        PlanNode loop = current.simulated().slowestLoop().orElse(null);
        RowSource source = loop == null ? null : loop.driver().source();
        if (loop == null) {
            return Optional.empty();
        }
        PlanNode.Join join = Objects.requireNonNull(loop.join());
        double rows = Math.max(1, loop.driver().rows());
        int driver = source == null ? Integer.MIN_VALUE : source.id();
        double toRows = rows * join.headroom();
        DoubleUnaryOperator secondsAt = count -> driven(current, advisor, driver, count / rows)
                .simulated()
                .at(1, false)
                .seconds();
        double fromRows = BreakEven.sizeCosting(slow.slowSeconds(), rows, secondsAt);
        if (fromRows >= slow.slowRowsPerSecond() * slow.slowSeconds() || slow.seconds() < slow.slowSeconds()) {
            fromRows = BreakEven.sizeCosting(slow.seconds(), fromRows, secondsAt);
        }
        boolean slowNow = slow.isReachedBy(current.seconds(), rows);
        GoldilocksRange range = new GoldilocksRange(
                driver,
                rows,
                slowNow ? Math.min(rows, fromRows) : fromRows,
                toRows,
                join.chosenBy() != Origin.ASSUMED,
                advisor.engine().dialect().title());
        return slowNow || fromRows < Math.min(toRows, 1e12) ? Optional.of(range) : Optional.empty();
    }

    /** The same plan with that many times the rows from its driver. */
    static PlanOption driven(PlanOption option, PlanAdvisor advisor, int driver, double times) {
        return advisor.assuming(option, assumptions -> assumptions.scaling(driver, times));
    }

    String sentence() {
        String from = "The nested loops become slow at about " + Prose.roughly(fromRows) + " driving rows";
        if (Double.isInfinite(toRows)) {
            return from + ". The subquery runs once per row, however many there are.";
        } else if (held && drivingRows > toRows) {
            return from + ". With a free choice of plan, " + platform + " would switch to hash joins at about "
                    + Prose.roughly(toRows) + " rows.";
        }
        return from + ", and " + platform + " does not switch to hash joins until about "
                + Prose.roughly(Math.max(fromRows, toRows)) + " rows.";
    }

    Chart.Band onChart() {
        double end = Double.isInfinite(toRows) ? drivingRows : held ? Math.max(toRows, drivingRows) : toRows;
        return new Chart.Band("Goldilocks", fromRows, Math.max(fromRows, end));
    }
}
