package goldilint.rule.plan;

import goldilint.advice.Assessment;
import goldilint.advice.PlanAdvisor;
import goldilint.advice.PlanComparison;
import goldilint.algebra.RowSource;
import goldilint.algebra.TableUse;
import goldilint.catalog.Table;
import goldilint.optimizer.PhysicalPlan;
import goldilint.optimizer.PlanNode;
import goldilint.optimizer.PlanOption;
import goldilint.optimizer.PlanRequest;
import goldilint.optimizer.SimulatedPlan;
import goldilint.rule.Threshold;
import goldilint.rule.Workload;
import goldilint.source.MissingInput;
import goldilint.source.Origin;
import goldilint.source.Prose;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;

/** A serial nested loop that is too big for the cache and too small for a hash join, so it waits for block after block. */
final class GoldilocksJoin extends PlanRule {
    static final String ID = "goldilocks-join";
    static final Threshold MIN_SECONDS = new Threshold(ID, "min_seconds", 120, 0, 1e9);
    static final Threshold SLOW_MIN_SECONDS = new Threshold(ID, "slow_min_seconds", 10, 0, 1e9);
    static final Threshold SLOW_ROWS_PER_SECOND = new Threshold(ID, "slow_rows_per_second", 100, 0, 1e9);
    static final Threshold MIN_SPEEDUP = new Threshold(ID, "min_speedup", 2, 1, 1e6);

    /** Where sizes are unknown, forced loops are tried on a staging table's worth of rows and on large lookups. */
    private static final long TRIAL_DRIVING_ROWS = 10_000;

    private static final long TRIAL_TABLE_ROWS = 10_000_000;

    record SlowLoop(double seconds, double slowSeconds, double slowRowsPerSecond) {
        boolean isReachedBy(double taken, double drivingRows) {
            return taken >= seconds || (taken >= slowSeconds && drivingRows < slowRowsPerSecond * taken);
        }
    }

    GoldilocksJoin() {
        super(ID, MIN_SECONDS, SLOW_MIN_SECONDS, SLOW_ROWS_PER_SECOND, MIN_SPEEDUP);
    }

    static SlowLoop limits(Workload workload) {
        return new SlowLoop(
                workload.valueOf(MIN_SECONDS),
                workload.valueOf(SLOW_MIN_SECONDS),
                workload.valueOf(SLOW_ROWS_PER_SECOND));
    }

    /** A table that was empty when its statistics were gathered has no known size in a join. */
    @Override
    public List<Table> lackingStatistics(Workload workload) {
        return plannable(workload)
                .flatMap(query -> query.allBlocks().stream())
                .filter(block -> !block.predicates().isEmpty())
                .flatMap(block -> block.tables().stream())
                .filter(use -> workload.sizes().of(use.table()).isUnknown()
                        || (workload.sizes().of(use.table()).isEmpty() && use.role() == RowSource.Role.INNER))
                .map(TableUse::table)
                .distinct()
                .toList();
    }

    @Override
    List<Cure> cures(List<PlannedStatement> statements, PlanAdvisor advisor, Workload workload) {
        return PlanFinding.hinting(
                statements.parallelStream()
                        .flatMap(each -> judge(each.request(), each.plan(), advisor, workload).stream()),
                advisor,
                workload);
    }

    private static Optional<PlanFinding> judge(
            PlanRequest statement, PhysicalPlan plan, PlanAdvisor advisor, Workload workload) {
        return judgeAsSized(statement, plan, advisor, workload)
                .filter(finding -> !finding.lacksSizes())
                .or(() -> atTrialSizes(statement, plan, advisor, workload)
                        .flatMap(trial -> judgeAsSized(trial, advisor.planner().plan(trial), advisor, workload)));
    }

    private static Optional<PlanFinding> judgeAsSized(
            PlanRequest statement, PhysicalPlan plan, PlanAdvisor advisor, Workload workload) {
        SlowLoop slow = limits(workload);
        if (plan.probed().isEmpty()
                || advisor.costModel().secondsAtMost(plan) < Math.min(slow.seconds(), slow.slowSeconds())) {
            return Optional.empty();
        }
        PlanOption current = advisor.simulate(statement, plan);
        double drivingRows =
                current.simulated().slowestLoop().orElseThrow().driver().rows();
        Predicate<SimulatedPlan> waits =
                run -> run.probeWaitSeconds() > run.seconds() / 2 && slow.isReachedBy(run.seconds(), drivingRows);
        Double measured = statement.measured().seconds();
        if (!waits.test(current.simulated()) || (measured != null && !slow.isReachedBy(measured, drivingRows))) {
            return Optional.empty();
        }
        Assessment<PlanComparison> assessment = advisor.assess(
                        current,
                        PlanAdvisor::joinsAndDegrees,
                        each -> waits.test(each.current().simulated())
                                && each.speedup() >= workload.valueOf(MIN_SPEEDUP))
                .restingOn(guessAboutTime(statement.query(), workload));
        if (!assessment.holds()) {
            return Optional.empty();
        }
        GoldilocksRange range = GoldilocksRange.of(current, advisor, slow).orElseThrow();
        return Optional.of(new PlanFinding(
                ID, assessment, message(assessment, range, advisor, workload), range.sentence(), range, false));
    }

    /**
     * Oracle plans for one row where a table was empty at its last analysis, and keeps that plan once the table is loaded.
     * Otherwise only hints or a plan that tie several tables into loops are worth a guess at their sizes.
     */
    private static Optional<PlanRequest> atTrialSizes(
            PlanRequest statement, PhysicalPlan plan, PlanAdvisor advisor, Workload workload) {
        List<PlanNode> forced = plan.nodes(PlanNode.Kind.NESTED_LOOPS).stream()
                .filter(loop -> Objects.requireNonNull(loop.join()).chosenBy() != Origin.ASSUMED)
                .toList();
        boolean unsized = plan.tableReads().stream().anyMatch(read -> read.guess() == MissingInput.TABLE_SIZE);
        PlanRequest trial = statement.assuming(statement.assumptions().withUnknownRows(TRIAL_TABLE_ROWS));
        if (unsized && plan.loops().stream().anyMatch(loop -> isEmpty(loop.driver(), workload))) {
            trial = statement.heldTo(plan);
        } else if (!unsized
                || forced.size() < 2
                || plan.tableReads().stream()
                        .noneMatch(read -> read.source() instanceof TableUse use
                                && workload.sizes().of(use.table()).isUnknown())) {
            return Optional.empty();
        }
        for (PlanNode driver : advisor.planner().plan(trial).drivers()) {
            if (driver.source() != null
                    && driver.output().guess() != null
                    && (driver.rows() > TRIAL_DRIVING_ROWS || isEmpty(driver, workload))) {
                trial = trial.assuming(
                        trial.assumptions().scaling(driver.source().id(), TRIAL_DRIVING_ROWS / driver.rows()));
            }
        }
        return Optional.of(trial);
    }

    private static boolean isEmpty(PlanNode read, Workload workload) {
        return read.source() instanceof TableUse use
                && read.output().guess() != null
                && workload.sizes().of(use.table()).isEmpty();
    }

    private static String message(
            Assessment<PlanComparison> assessment, GoldilocksRange range, PlanAdvisor advisor, Workload workload) {
        PlanOption now = assessment.comparison().current();
        PlanOption advised = assessment.comparison().advised();
        PlanNode driver = now.simulated().slowestLoop().orElseThrow().driver();
        String loops = "Serial nested loops into "
                + Prose.list(PlanNode.tableNames(now.plan().probed()));
        String rows = Prose.count(range.drivingRows());
        String fromSize = "at about " + Prose.roughly(range.fromRows()) + " driving rows";
        boolean sameJoins = advised.plan().highestDegree() > 1 && advised.kind().equals(now.kind());
        String cure = (sameJoins ? "at degree " + advised.plan().highestDegree() + " they" : advised.name())
                + " would take " + Prose.time(advised.seconds());
        MissingInput missing = assessment.missing();
        if (missing == MissingInput.TABLE_SIZE) {
            String why = isEmpty(driver, workload)
                    ? ", and " + PlanNode.tableNames(List.of(driver)).get(0)
                            + " was empty when its statistics were gathered"
                    : ", if the tables of unknown size hold " + Prose.count(TRIAL_TABLE_ROWS) + " rows";
            return loops + " become slow " + fromSize + why + ". For " + rows + " driving rows they would take "
                    + Prose.time(now.seconds()) + "; " + cure + ".";
        }
        String caveat = missing == null
                ? ""
                : switch (missing) {
                    case PLAN ->
                        " A hash join has nearly the same optimizer cost, so " + range.platform()
                                + " may choose that instead.";
                    case CONSUMER -> SerialWords.CONSUMER_CAVEAT;
                    case VIEW_READERS -> " This assumes that the whole view is read.";
                    case HARDWARE ->
                        " This assumes " + Prose.time(advisor.hardware().readSeconds())
                                + " per read; the loops become slow " + fromSize + ".";
                    default ->
                        " The rows and distinct keys that reach the join are assumed; the loops become slow " + fromSize
                                + ".";
                };
        return loops + " take " + Prose.time(now.seconds()) + " for " + rows + " driving "
                + (rows.equals("1") ? "row" : "rows") + ", waiting on one "
                + advisor.planner().block() + " at a time; " + cure + "."
                + SerialWords.cause(assessment.comparison(), advisor.planner()) + caveat
                + advisor.planner()
                        .ignoredHint(now.request(), now.plan())
                        .map(hint -> " " + hint.sentence() + ".")
                        .orElse("");
    }
}
