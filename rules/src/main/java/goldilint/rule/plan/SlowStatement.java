package goldilint.rule.plan;

import goldilint.advice.Assessment;
import goldilint.advice.PlanAdvisor;
import goldilint.advice.PlanComparison;
import goldilint.finding.Fix;
import goldilint.finding.PlanStep;
import goldilint.optimizer.PlanOption;
import goldilint.optimizer.PlanRequest;
import goldilint.rule.Threshold;
import goldilint.rule.Workload;
import goldilint.source.Prose;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** A long statement for which no other rule has a cure. */
final class SlowStatement extends PlanRule {
    static final String ID = "slow-statement";
    static final Threshold MIN_SECONDS = new Threshold(ID, "min_seconds", 120, 0, 1e9);

    static final Threshold SMALL_SECONDS = new Threshold(ID, "small_seconds", 60, 0, 1e9);

    /** A step with less than this share of the time is not named. */
    private static final double WORTH_NAMING = 0.15;

    private static final int MOST_NAMED = 3;

    SlowStatement() {
        super(ID, MIN_SECONDS, SMALL_SECONDS);
    }

    @Override
    List<Cure> cures(List<PlannedStatement> statements, PlanAdvisor advisor, Workload workload) {
        return statements.parallelStream()
                .flatMap(statement -> judge(statement, advisor, workload).stream())
                .toList();
    }

    private static Optional<Cure> judge(PlannedStatement statement, PlanAdvisor advisor, Workload workload) {
        double seconds = workload.valueOf(MIN_SECONDS);
        PlanRequest request = statement.request();
        Double measured = request.measured().seconds();
        if (statement.plan().tableReads().isEmpty()
                || request.isIndexBuildOrMove()
                || workload.guessAbout(request.query()) != null
                || advisor.costModel().secondsAtMost(statement.plan()) < seconds
                || (measured != null && measured < seconds)) {
            return Optional.empty();
        }
        PlanOption current = advisor.simulate(request, statement.plan());
        if ((measured == null ? current.simulated().withoutGuesses() : current.simulated()).seconds() < seconds) {
            return Optional.empty();
        }
        String where = whereTheTimeGoes(advisor.planner().explain(request, current.simulated()));
        String degree = current.plan().highestDegree() > 1
                ? " at degree " + current.plan().highestDegree()
                : "";
        String message =
                "The statement takes " + Prose.time(current.seconds()) + degree + ", and spends " + where + ".";
        String action = "None of the indexes, rewrites or degrees of parallelism that were tried fixes it. "
                + advisor.planner()
                        .whySerial(request, current.plan())
                        .map(why -> why + " ")
                        .orElse("") + "Make it read fewer rows, or keep a summary table.";
        Fix fix = Fix.withoutSql(action);
        PlanComparison alone = new PlanComparison(
                current, current, advisor.joinsAndDegrees(current).options());
        return Optional.of(new PlanFinding(ID, Assessment.of(alone, any -> true), message, null, null, true)
                .cure(statement.span(), () -> fix, List.of(), advisor, workload));
    }

    private static String whereTheTimeGoes(List<PlanStep> plan) {
        double[] own = IntStream.range(0, plan.size())
                .mapToDouble(at -> PlanStep.ownSeconds(plan, at))
                .toArray();
        double total = plan.get(0).seconds();
        List<Integer> slowest = IntStream.range(0, plan.size())
                .boxed()
                .sorted(Comparator.comparingDouble(at -> -own[at]))
                .limit(MOST_NAMED)
                .toList();
        return Prose.list(slowest.stream()
                .filter(at -> at.equals(slowest.get(0)) || own[at] >= total * WORTH_NAMING)
                .map(at -> Math.round(100 * own[at] / total) + "% in "
                        + plan.get(at).operation()
                        + (plan.get(at).object() == null
                                ? ""
                                : " of " + plan.get(at).object()))
                .toList());
    }
}
