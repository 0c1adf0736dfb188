package goldilint.rule.measured;

import goldilint.algebra.Query;
import goldilint.algebra.TableUse;
import goldilint.catalog.Table;
import goldilint.finding.Evidence;
import goldilint.finding.Finding;
import goldilint.finding.Fix;
import goldilint.finding.Saving;
import goldilint.finding.Severity;
import goldilint.finding.Simulation;
import goldilint.rule.Workload;
import goldilint.rule.distribution.DistributionRules;
import goldilint.rule.plan.PlanRules;
import goldilint.rule.rows.RowMigrationRules;
import goldilint.source.Prose;
import goldilint.source.SourceSpan;
import goldilint.stats.plan.Plan;
import goldilint.stats.workload.Measurement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The statements that were measured to take long, perhaps in many quick runs, and for which no rule has a word. */
final class SlowInTotal {
    /** A statement that is quicker than this is slow only for how often it runs. */
    private static final double QUICK_SECONDS = 1;

    private SlowInTotal() {}

    static List<Finding> findings(Workload workload, List<Finding> others) {
        if (!workload.isOn(PlanRules.SLOW_STATEMENT)) {
            return List.of();
        }

        Set<Measurement> told = Collections.newSetFromMap(new IdentityHashMap<>());
        others.stream()
                .filter(finding -> !RowMigrationRules.isAboutBlocks(finding.rule()))
                .flatMap(Finding::spans)
                .map(workload::measuredAt)
                .forEach(told::add);
        double slow = workload.valueOf(PlanRules.SLOW_SECONDS);
        Predicate<@Nullable Measurement> isDue = each -> each != null
                && Math.max(each.dailySeconds(), each.seconds() / each.executions()) >= slow
                && told.add(each);
        List<Finding> findings = new ArrayList<>();
        for (Query query : workload.queries()) {
            SourceSpan span = workload.statementOf(query).span();
            if (isDue.test(workload.measuredAt(span))) {
                findings.add(finding(span, query, workload));
            }
        }
        for (Plan plan : workload.plans().unmatched()) {
            if (isDue.test(workload.measuredAt(plan.span()))) {
                findings.add(finding(plan.span(), null, workload));
            }
        }
        return findings;
    }

    private static Finding finding(SourceSpan span, @Nullable Query query, Workload workload) {
        Measurement measured = Objects.requireNonNull(workload.measuredAt(span));
        Optional<Accuracy.Compared> compared = query == null ? Optional.empty() : Accuracy.compare(query, workload);
        String message;
        String action;
        if (compared.filter(reads -> !reads.isClose() && reads.measured() > reads.simulated())
                .isPresent()) {
            message = "The statement makes " + Prose.count(compared.get().measured())
                    + " logical reads a run, where the model expects "
                    + Prose.count(compared.get().simulated()) + ".";
            action = "The database uses a different plan, or the statistics are out of date. Pass the real plan "
                    + "with --plan, or export the statistics again.";
        } else if (measured.seconds() / measured.executions() < QUICK_SECONDS) {
            message = "The statement is quick, but it runs " + Prose.count(measured.executions()) + " times.";
            action = "Run it less often: let its caller handle many rows with one statement, or cache the result.";
        } else {
            message = "The statement is slow, and no rule has a fix for it.";
            action =
                    "Look at its real plan and at what it waits for. Make it read fewer rows, or keep a summary table.";
        }
        Fix fix = Fix.withoutSql(action);
        Supplier<Evidence> evidence = () -> Optional.ofNullable(query)
                .flatMap(planned ->
                        PlanRules.simulate(workload, planned).or(() -> DistributionRules.simulate(workload, planned)))
                .map(Simulation::evidence)
                .orElseGet(() -> Evidence.healthy("workload", List.of(), List.of(), List.of(), List::of));
        return new Finding(
                PlanRules.SLOW_STATEMENT,
                Severity.NOTE,
                span,
                query == null || query.tables().isEmpty()
                        ? null
                        : largest(query, workload).name(),
                message,
                new Finding.Advice(evidence, () -> fix, new Saving("nothing", 0)),
                null,
                List.of());
    }

    private static Table largest(Query query, Workload workload) {
        return query.tables().stream()
                .map(TableUse::table)
                .max(Comparator.comparingDouble(table -> workload.sizes().rows(table)))
                .orElseThrow();
    }
}
