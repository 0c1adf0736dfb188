package goldilint.rule.plan;

import goldilint.advice.Assessment;
import goldilint.advice.BreakEven;
import goldilint.advice.PlanAdvisor;
import goldilint.advice.PlanComparison;
import goldilint.algebra.Query;
import goldilint.algebra.RowSource;
import goldilint.algebra.TableUse;
import goldilint.catalog.Storage;
import goldilint.catalog.Table;
import goldilint.engine.Planner;
import goldilint.engine.Planner.IgnoredHint;
import goldilint.estimate.TableSize;
import goldilint.optimizer.PhysicalPlan;
import goldilint.optimizer.PlanOption;
import goldilint.optimizer.PlanRequest;
import goldilint.rule.Threshold;
import goldilint.rule.Workload;
import goldilint.source.MissingInput;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** A long statement that runs serially, because nothing asks for parallel execution or because the request fails. */
final class MissingParallel extends PlanRule {
    static final String ID = "missing-parallel";
    static final Threshold MIN_SECONDS = new Threshold(ID, "min_seconds", 120, 0, 1e9);
    static final Threshold MIN_SPEEDUP = new Threshold(ID, "min_speedup", 2, 1, 1e6);
    static final Threshold HINT_MIN_SECONDS = new Threshold(ID, "hint_min_seconds", 10, 0, 1e9);

    /** Tables of unknown size are not tried beyond this many rows. */
    private static final double MOST_TRIAL_ROWS = 5e9;

    MissingParallel() {
        super(ID, MIN_SECONDS, MIN_SPEEDUP, HINT_MIN_SECONDS);
    }

    @Override
    public List<Table> lackingStatistics(Workload workload) {
        return unsized(plannable(workload).flatMap(query -> query.tables().stream()), workload);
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
        Planner planner = advisor.planner();
        if (planner.choosesDegrees(statement)
                || (statement.counted() != null && statement.counted().parallel() && plan.highestDegree() == 1)
                || advisor.degreesFor(statement, plan).isEmpty()) {
            return Optional.empty();
        }
        return planner.ignoredHint(statement, plan)
                .flatMap(hint -> judgeHint(statement.with(StandIns.in(statement.query())), hint, advisor, workload))
                .or(() -> judgeSerial(statement, plan, advisor, workload).filter(finding -> !finding.lacksSizes()))
                .or(() -> loadsAWholeTableOfUnknownSize(statement, plan, workload)
                        ? grown(statement, advisor, workload)
                                .flatMap(large -> judgeSerial(large, planner.plan(large), advisor, workload))
                        : Optional.empty());
    }

    private static Optional<PlanFinding> judgeSerial(
            PlanRequest statement, PhysicalPlan plan, PlanAdvisor advisor, Workload workload) {
        double seconds = workload.valueOf(MIN_SECONDS);
        Double measured = statement.measured().seconds();
        if (advisor.costModel().secondsAtMost(plan) < seconds || (measured != null && measured < seconds)) {
            return Optional.empty();
        }
        Integer chosen = plan.degree().value() > 1 ? plan.degree().value() : null;
        Assessment<PlanComparison> assessment = advisor.assess(
                        advisor.simulate(statement, plan),
                        (machine, current) -> machine.degrees(current, chosen),
                        each -> each.current().simulated().serialSeconds() >= seconds
                                && each.speedup() >= workload.valueOf(MIN_SPEEDUP))
                .restingOn(
                        chosen != null && runsInCallersSession(statement)
                                ? MissingInput.SESSION
                                : guessAboutTime(statement.query(), workload))
                .restingOn(measured == null && mayReadAnIndex(statement, workload) ? MissingInput.INDEXES : null);
        SerialWords words = new SerialWords(assessment, seconds, workload);
        return assessment.holds()
                ? Optional.of(new PlanFinding(ID, assessment, words.serial(), words.breakEven(), null, false))
                : Optional.empty();
    }

    /** The fault is certain, so the simulation only tells what it costs. */
    private static Optional<PlanFinding> judgeHint(
            PlanRequest statement, IgnoredHint hint, PlanAdvisor advisor, Workload workload) {
        PlanOption current = advisor.simulate(statement);
        if (current.plan().tableReads().isEmpty()) {
            return Optional.empty();
        }
        Predicate<PlanComparison> costly = each -> each.secondsSaved() >= workload.valueOf(HINT_MIN_SECONDS);
        Assessment<PlanComparison> assessment =
                advisor.assess(current, (machine, now) -> machine.degrees(now, hint.degree()), costly);
        if (current.simulated().mainGuess() == MissingInput.TABLE_SIZE
                && (assessment.missing() == MissingInput.TABLE_SIZE || !assessment.holds())) {
            PlanOption large =
                    advisor.simulate(grown(statement, advisor, workload).orElse(statement));
            assessment =
                    Assessment.of(advisor.degrees(large, hint.degree()), costly).restingOn(MissingInput.TABLE_SIZE);
        } else if (hint.unlessEnabled() && runsInCallersSession(statement)) {
            assessment = Assessment.of(assessment.comparison(), costly).restingOn(MissingInput.SESSION);
        }
        if (current.plan().degree().value() > 1 && !assessment.holds()) {
            return Optional.empty();
        }
        assessment = assessment.restingOn(assessment.holds() ? guessAboutTime(statement.query(), workload) : null);
        SerialWords words = new SerialWords(assessment, workload.valueOf(MIN_SECONDS), workload);
        String fault = hint.unlessEnabled() && runsInCallersSession(statement) ? null : hint.sentence() + ".";
        return Optional.of(new PlanFinding(
                ID, assessment, words.ignored(hint), words.breakEven(), null, !assessment.holds(), fault));
    }

    /** A table with no DDL may have an index, which would serve a count, one column, or a list of keys of unknown length. */
    private static boolean mayReadAnIndex(PlanRequest statement, Workload workload) {
        Query query = statement.query();
        List<TableUse> sized = query.tables().stream()
                .filter(use -> !workload.sizes().of(use.table()).isUnknown())
                .toList();
        boolean narrow = query.kind() == Query.Kind.SELECT
                && statement.build() == null
                && sized.stream()
                        .allMatch(use -> Stream.concat(use.projected().stream(), use.filtered().stream())
                                        .distinct()
                                        .count()
                                <= 1);
        boolean listed = query.sources().stream()
                .anyMatch(source -> source instanceof RowSource.Unknown && source.role() == RowSource.Role.SEMI);
        return (narrow || listed)
                && !workload.plans().byQuery().containsKey(query)
                && sized.stream()
                        .allMatch(use -> use.table().is(Table.Trait.SNAPSHOT_ONLY)
                                && use.table().indexes().isEmpty());
    }

    /** Stored code runs in its caller's session, where parallel DML may be enabled. */
    private static boolean runsInCallersSession(PlanRequest statement) {
        return statement.query().kind() != Query.Kind.SELECT
                && statement.statement().context().stored();
    }

    /** The statement with its tables of unknown size just large enough, to two digits, for its serial part to be long. */
    private static Optional<PlanRequest> grown(PlanRequest statement, PlanAdvisor advisor, Workload workload) {
        DoubleFunction<PlanRequest> sized = rows -> statement.assuming(statement
                .assumptions()
                .withUnknownRows(BigDecimal.valueOf(Math.min(rows, MOST_TRIAL_ROWS))
                        .round(new MathContext(2, RoundingMode.UP))
                        .longValue()));
        DoubleUnaryOperator secondsAt =
                rows -> advisor.simulate(sized.apply(rows)).simulated().serialSeconds();
        double seconds = workload.valueOf(MIN_SECONDS);
        double near = BreakEven.sizeCosting(seconds, TableSize.ASSUMED_ROWS, secondsAt);
        return DoubleStream.of(near, near * 1.05, near * 1.25, near * 2)
                .filter(rows -> secondsAt.applyAsDouble(rows) >= seconds)
                .mapToObj(sized)
                .findFirst();
    }

    /** An INSERT that reads its own target tops a table up, or doubles test data: it is no bulk load. */
    private static boolean loadsAWholeTableOfUnknownSize(PlanRequest statement, PhysicalPlan plan, Workload workload) {
        Query query = statement.query();
        boolean loads = statement.build() != null
                || query.kind() == Query.Kind.MERGE
                || (query.kind() == Query.Kind.INSERT
                        && query.writes().stream()
                                .noneMatch(write -> query.tables().stream()
                                        .anyMatch(use -> use.table().equals(write.table()))));
        return loads
                && plan.degree().value() == 1
                && !query.readsUnknownSource()
                && query.allBlocks().stream()
                        .anyMatch(block -> block.rowLimit() == null
                                && !block.readsAllRows()
                                && block.tables().stream()
                                        .allMatch(use -> use.filters().isEmpty())
                                && plan.drivers().stream()
                                        .anyMatch(driver -> driver.source() instanceof TableUse use
                                                && block.sources().contains(use)
                                                && workload.sizes()
                                                        .of(use.table())
                                                        .isUnknown()
                                                && use.table().storage() != Storage.TEMPORARY));
    }
}
