package goldilint.rule.measured;

import goldilint.finding.Figure;
import goldilint.finding.Metric;
import goldilint.source.Prose;
import goldilint.source.Unit;
import goldilint.stats.plan.Plan;
import goldilint.stats.workload.Measurement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** What some statements took together, in the workload's own terms. */
record Totals(List<Measurement> statements) {
    private static final Metric TOTAL = new Metric("total_seconds", "total time", Unit.SECONDS);

    /** Copies of one text share a measurement, which counts once. */
    static Totals of(Stream<Measurement> statements) {
        Set<Measurement> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        return new Totals(statements.filter(seen::add).toList());
    }

    double sum(ToDoubleFunction<Measurement> figure) {
        return statements.stream().mapToDouble(figure).sum();
    }

    /** A share of each one's time, in seconds a day where all have a period, and else in all. */
    double seconds(ToDoubleFunction<Measurement> share) {
        boolean daily = isDaily();
        return sum(each -> share.applyAsDouble(each) * (daily ? each.dailySeconds() : each.seconds()));
    }

    private boolean isDaily() {
        return statements.stream().allMatch(each -> each.days() != null);
    }

    /** As in "3.1 h a day", or "6.1 h over 40 executions". */
    String phrase(ToDoubleFunction<Measurement> share) {
        double seconds = seconds(share);
        // Many sessions can spend more than a day in a day.
        return (isDaily() && seconds >= 86_400 ? Prose.count(seconds / 3600) + " h" : Prose.time(seconds)) + " "
                + basis();
    }

    String basis() {
        double executions = sum(Measurement::executions);
        return isDaily()
                ? "a day"
                : executions == 1 ? "in its one execution" : "over " + Prose.count(executions) + " executions";
    }

    String phrase() {
        return phrase(each -> 1);
    }

    List<Figure> figures() {
        return List.of(Metric.EXECUTIONS.of(sum(Measurement::executions)), TOTAL.of(sum(Measurement::seconds)));
    }

    /** As in "SQL_ID 7h35uxf5uhmm1 took 9.2 min a run, 6.1 h over 40 executions". */
    static String sentence(Measurement one) {
        return "Measured: " + (one.name().isEmpty() ? "it" : one.name()) + " took "
                + (one.executions() == 1 && one.days() == null
                        ? ""
                        : Prose.time(one.seconds() / one.executions()) + " a run, ")
                + new Totals(List.of(one)).phrase() + (one.parallel() ? ", in parallel." : ".");
    }

    /** The figures of one run, and then the totals. */
    static List<Figure> figures(Measurement one) {
        Plan.Measured once = one.perExecution();
        List<Figure> figures = new ArrayList<>(List.of(Metric.TIME.of(one.seconds() / one.executions())));
        Optional.ofNullable(once.logicalReads())
                .ifPresent(reads -> figures.add(Metric.LOGICAL_READS.of(reads.doubleValue())));
        Optional.ofNullable(once.physicalReads())
                .ifPresent(reads -> figures.add(Metric.PHYSICAL_READS.of(reads.doubleValue())));
        figures.addAll(new Totals(List.of(one)).figures());
        return figures;
    }
}
