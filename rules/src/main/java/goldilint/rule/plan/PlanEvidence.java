package goldilint.rule.plan;

import goldilint.advice.Assessment;
import goldilint.advice.PlanAdvisor;
import goldilint.advice.PlanComparison;
import goldilint.algebra.TableUse;
import goldilint.catalog.ObjectName;
import goldilint.finding.Evidence;
import goldilint.finding.ExecutionPlans;
import goldilint.finding.Figure;
import goldilint.finding.Metric;
import goldilint.finding.PlanStep;
import goldilint.optimizer.PlanNode;
import goldilint.optimizer.PlanOption;
import goldilint.optimizer.SimulatedPlan;
import goldilint.source.Unit;
import goldilint.stats.plan.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sets out a comparison of plans as the evidence of the nested-loop model. */
record PlanEvidence(
        PlanAdvisor advisor,
        PlanComparison comparison,
        boolean advises,
        @Nullable String breakEven,
        @Nullable GoldilocksRange range) {
    private static final String MODEL = "nested-loop";
    private static final Metric DEGREE = new Metric("degree", "degree", Unit.COUNT);

    static PlanEvidence of(PlanFinding finding, PlanAdvisor advisor) {
        return new PlanEvidence(
                advisor,
                finding.comparison(),
                !finding.rule().equals(SlowStatement.ID),
                finding.breakEven(),
                finding.range());
    }

    Evidence evidence() {
        PlanOption current = comparison.current();
        return new Evidence(
                MODEL,
                PlanInputs.of(comparison, advisor.hardware(), advisor.engine().system()),
                figures(current),
                advises ? figures(comparison.advised()) : List.of(),
                measured(current.request().measured()),
                comparison.options().stream().map(this::option).toList(),
                Assessment.sensitivity(Metric.TIME, comparison, advisor.variants(comparison)),
                breakEven,
                () -> PlanCharts.of(comparison, advisor, range),
                new ExecutionPlans(
                        explain(current),
                        advises ? explain(comparison.advised()) : List.of(),
                        supplied(current.request().supplied()),
                        current.plan().notes()));
    }

    /** The table that drives the slow loops, or else the one that takes longest to read. */
    @Nullable
    ObjectName mainTable() {
        SimulatedPlan.Step slowest = comparison
                .current()
                .simulated()
                .slowest(step -> step.node().access() != null)
                .orElse(null);
        PlanNode read = slowest == null
                ? null
                : slowest.loop() != null && slowest.loop().driver().access() != null
                        ? slowest.loop().driver()
                        : slowest.node();
        return read != null && read.source() instanceof TableUse use
                ? use.table().name()
                : null;
    }

    private List<PlanStep> explain(PlanOption option) {
        return advisor.planner().explain(option.request(), option.simulated());
    }

    private static List<PlanStep> supplied(@Nullable Plan plan) {
        List<PlanStep> steps = new ArrayList<>();
        if (plan != null) {
            list(plan.root(), 0, plan.measured(), steps);
        }
        return steps;
    }

    /** Only the statement as a whole has its measurements kept. */
    private static void list(Plan.Step step, int depth, Plan.Measured measured, List<PlanStep> steps) {
        Double rows = step.actualRows() != null ? step.actualRows() : step.estimatedRows();
        steps.add(new PlanStep(
                depth,
                step.operation(),
                step.name(),
                known(step.starts()),
                known(rows),
                known(measured.logicalReads()),
                known(measured.seconds())));
        step.children().forEach(child -> list(child, depth + 1, Plan.Measured.NONE, steps));
    }

    private static double known(@Nullable Number figure) {
        return figure == null ? Double.NaN : figure.doubleValue();
    }

    List<Figure> figures(PlanOption option) {
        SimulatedPlan run = option.simulated();
        List<Figure> figures = new ArrayList<>(List.of(
                Metric.TIME.of(run.seconds()),
                Metric.LOGICAL_READS.of(Math.rint(run.logicalReads())),
                Metric.PHYSICAL_READS.of(Math.rint(run.physicalReads())),
                DEGREE.of(run.plan().highestDegree())));
        if (!comparison.current().request().query().body().isEmpty()) {
            figures.add(Metric.EXECUTIONS.of(Math.rint(run.executions())));
        }
        return figures;
    }

    private static List<Figure> measured(Plan.Measured measured) {
        return Stream.of(
                        Metric.TIME.of(known(measured.seconds())),
                        Metric.LOGICAL_READS.of(known(measured.logicalReads())),
                        Metric.PHYSICAL_READS.of(known(measured.physicalReads())))
                .filter(figure -> !Double.isNaN(figure.value()))
                .toList();
    }

    private Evidence.Option option(PlanOption option) {
        boolean greedy = advises && option.seconds() < comparison.advised().seconds();
        String remark = option.runsAs(comparison.current())
                ? "as it runs now"
                : greedy ? "uses more servers for little gain" : "";
        return new Evidence.Option(
                option.name(), figures(option), advises && option.runsAs(comparison.advised()), remark);
    }
}
