package goldilint.rule.change;

import goldilint.algebra.Query;
import goldilint.finding.Figure;
import goldilint.rule.Cost;
import goldilint.rule.StatementCost;
import goldilint.rule.Workload;
import goldilint.rule.plan.PlanCosts;
import goldilint.source.MissingInput;
import goldilint.source.SourceSpan;
import goldilint.source.Unit;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One statement on the base and after the change, with the same statistics.
 *
 * @param span where it stands after the change
 * @param runs how often it is known to run
 * @param missing what makes its findings notes, whatever its cost
 */
public record CostChange(
        SourceSpan span,
        double runs,
        TotalCost before,
        TotalCost after,
        @Nullable MissingInput missing) {
    /** A smaller difference is within the models' error. */
    private static final double NOTICEABLE = 1.1;

    private static final double TRIVIAL_SECONDS = 0.01;

    /** What a cost is counted in. */
    public enum Measure {
        BYTES_MOVED,
        READS,
        TIME;

        double of(Cost cost) {
            return switch (this) {
                case BYTES_MOVED -> cost.bytesMoved();
                case READS -> cost.blocks();
                case TIME -> cost.seconds();
            };
        }

        /** The figure that shows it. */
        Optional<Figure> in(TotalCost total) {
            List<String> keys = switch (this) {
                case BYTES_MOVED -> List.of("bytes_moved");
                case READS -> List.of("logical_reads", "bytes_read");
                case TIME -> List.of("seconds");
            };
            return total.figures().stream()
                    .filter(figure -> keys.contains(figure.metric().key()))
                    .findFirst();
        }
    }

    /** Absent if the cost is about the same, or cannot be told. */
    public static Optional<CostChange> of(Workload base, Query was, Workload head, Query now) {
        Optional<StatementCost> before = PlanCosts.of(base, was);
        Optional<StatementCost> after = before.flatMap(planned -> PlanCosts.of(head, now));
        CostChange change = new CostChange(
                head.statementOf(now).span(),
                // An edited statement no longer matches what the database recorded.
                Math.max(
                        head.executions().of(now.statement()), base.executions().of(was.statement())),
                TotalCost.of(base, was, after.flatMap(planned -> before)),
                TotalCost.of(head, now, after),
                head.guessAbout(now));
        return Optional.of(change).filter(each -> each.measures().findAny().isPresent());
    }

    public CostChange restingOn(@Nullable MissingInput also) {
        return new CostChange(span, runs, before, after, missing == null ? also : missing);
    }

    /** The time that it adds over all its runs; less than nothing for a gain. It only orders and weighs changes. */
    public double addedSeconds() {
        return runs * (after.cost().rankSeconds() - before.cost().rankSeconds());
    }

    /** It is on a platform that moves rows, where only the moves are timed. */
    public boolean movesRows() {
        return Measure.BYTES_MOVED.in(after).isPresent();
    }

    public boolean isSlower() {
        return after.cost().rankSeconds() > before.cost().rankSeconds();
    }

    /** Nobody would notice it, over all its runs. */
    public boolean isTrivial() {
        return Math.abs(addedSeconds()) < TRIVIAL_SECONDS;
    }

    /** The measure that changed most. */
    public Measure headline() {
        return measures()
                .max(Comparator.comparingDouble(measure -> isSlower() ? ratio(measure) : 1 / ratio(measure)))
                .orElseThrow();
    }

    public Figure before(Measure measure) {
        return measure.in(before).orElseThrow();
    }

    public Figure after(Measure measure) {
        return measure.in(after).orElseThrow();
    }

    /** Infinite where there was nothing before. */
    public double ratio(Measure measure) {
        return measure.of(after.cost()) / measure.of(before.cost());
    }

    /** An input whose absence leaves the figures a guess. */
    public @Nullable MissingInput guess() {
        Measure headline = headline();
        return Stream.of(after, before)
                .filter(side -> headline.of(side.certain()) * NOTICEABLE < headline.of(side.cost()))
                .flatMap(side -> side.guesses().values().stream())
                .min(Comparator.naturalOrder())
                .orElse(null);
    }

    /** Those that changed in the direction of the whole. */
    private Stream<Measure> measures() {
        return Stream.of(Measure.values())
                .filter(measure ->
                        measure.in(before).isPresent() && measure.in(after).isPresent())
                .filter(measure -> isSlower() ? ratio(measure) >= NOTICEABLE : ratio(measure) <= 1 / NOTICEABLE);
    }

    /** A figure with its unit: "360 blocks". Only the moves of a distributed statement are timed. */
    public String text(Measure measure, double value) {
        Unit unit = after(measure).metric().unit();
        return unit.format(value)
                + (measure == Measure.READS && unit == Unit.COUNT
                        ? " blocks"
                        : measure == Measure.TIME && movesRows() ? " to move rows" : "");
    }

    /** The first of the measures in which a test of the two costs holds. */
    Optional<Measure> firstWhere(Cost was, Cost now, CostRegression.Test test) {
        return measures()
                .filter(measure -> test.holds(measure, measure.of(was), measure.of(now)))
                .findFirst();
    }
}
