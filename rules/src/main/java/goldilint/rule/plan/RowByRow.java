package goldilint.rule.plan;

import goldilint.advice.Assessment;
import goldilint.advice.PlanAdvisor;
import goldilint.advice.PlanComparison;
import goldilint.algebra.Query;
import goldilint.algebra.TableUse;
import goldilint.algebra.Write;
import goldilint.catalog.Table;
import goldilint.estimate.ColumnDistribution;
import goldilint.optimizer.Optimizer;
import goldilint.optimizer.PhysicalPlan;
import goldilint.optimizer.PlanOption;
import goldilint.optimizer.PlanRequest;
import goldilint.rule.Executions;
import goldilint.rule.Threshold;
import goldilint.rule.Workload;
import goldilint.source.MissingInput;
import goldilint.source.SourceSpan;
import goldilint.sql.Code;
import goldilint.sql.Routine;
import goldilint.sql.Statement;
import goldilint.sql.bind.ProgramBinder;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A loop, a function or a row trigger repeats statements whose work one statement would do much sooner. */
final class RowByRow extends PlanRule {
    static final String ID = "row-by-row";
    static final Threshold MIN_SECONDS = new Threshold(ID, "min_seconds", 120, 0, 1e9);
    static final Threshold MIN_SPEEDUP = new Threshold(ID, "min_speedup", 2, 1, 1e6);

    /** Tables of unknown size are tried at this one. Assumed. */
    static final long TRIAL_ROWS = 100_000;

    private static final int FLAG_VALUES = 2;

    RowByRow() {
        super(ID, MIN_SECONDS, MIN_SPEEDUP);
    }

    @Override
    public List<Table> lackingStatistics(Workload workload) {
        return unsized(
                workload.queries().stream()
                        .filter(query -> workload.executions().runsForEachRow(query.statement()))
                        .flatMap(query -> query.tables().stream()),
                workload);
    }

    @Override
    List<Cure> cures(List<PlannedStatement> statements, PlanAdvisor advisor, Workload workload) {
        Search search = new Search(
                advisor,
                workload,
                new LoopBinder(
                        workload,
                        advisor.planner(),
                        query -> unsized(query.tables().stream(), workload).isEmpty()));
        List<Cure> found = new ArrayList<>();
        // A focus on some files leaves the other statements unbound.
        Callers ofSized = new Callers(
                workload,
                statement -> workload.executions()
                        .queryOf(statement)
                        .filter(query ->
                                !query.tables().isEmpty() || !query.writes().isEmpty())
                        .filter(query -> Stream.concat(
                                        query.tables().stream().map(TableUse::table),
                                        query.writes().stream().map(Write::table))
                                .noneMatch(table -> workload.sizes().of(table).isUnknown()))
                        .isPresent());
        found.addAll(inEach(workload, ofSized::includes, routine -> search.loopsIn(routine.body(), routine)));
        for (Query query : workload.queries()) {
            Statement statement = query.statement();
            if (workload.executions().runsCodeForItsRows(query)
                    && search.rowsOf(statement, workload.executions().aggregates(statement)) > Executions.FEW) {
                search.judge(
                                new Code.Sql(statement, List.of(), List.of(), false),
                                workload.executions().routineOf(statement))
                        .ifPresent(found::add);
            }
        }
        Map<SourceSpan, ScanInLoop> scans = ScanInLoop.allIn(workload, advisor.planner());
        if (!scans.isEmpty()) {
            ScanningLoops loops = new ScanningLoops(
                    advisor,
                    workload,
                    scans,
                    found.stream().map(cure -> cure.finding().span()).collect(Collectors.toSet()));
            found.addAll(inEach(workload, loops::mayBeIn, routine -> loops.in(routine.body(), routine)));
        }
        return outermost(found);
    }

    /** On all cores; the stream keeps the routines' order. */
    private static List<Cure> inEach(
            Workload workload, Predicate<Routine> wanted, Function<Routine, List<Cure>> search) {
        return workload.callGraph().routines().stream().filter(wanted).toList().parallelStream()
                .flatMap(routine -> search.apply(routine).stream())
                .toList();
    }

    /** A loop in a procedure that a slow loop calls is part of that one. Of two with the same statements, the first stays. */
    private static List<Cure> outermost(List<Cure> cures) {
        Map<SourceSpan, List<Integer>> byStatement = new HashMap<>();
        for (int at = 0; at < cures.size(); at++) {
            for (SourceSpan statement : cures.get(at).statements()) {
                byStatement.computeIfAbsent(statement, key -> new ArrayList<>()).add(at);
            }
        }
        BitSet dropped = new BitSet();
        for (int at = cures.size() - 1; at >= 0; at--) {
            Cure cure = cures.get(at);
            dropped.set(at);
            dropped.set(
                    at,
                    cure.statements().stream()
                            .map(statement -> byStatement.getOrDefault(statement, List.of()))
                            .min(Comparator.comparingInt(List::size))
                            .orElse(List.of())
                            .stream()
                            .filter(other -> !dropped.get(other))
                            .map(cures::get)
                            .anyMatch(other -> (cure.isNote() || !other.isNote())
                                    && other.statements().containsAll(cure.statements())));
        }
        return IntStream.range(0, cures.size())
                .filter(at -> !dropped.get(at))
                .mapToObj(cures::get)
                .toList();
    }

    /** Judges the code whose tables all have sizes. */
    private record Search(PlanAdvisor advisor, Workload workload, LoopBinder loops) {

        /** The outermost loop is reported, unless it runs only a few times or the warning is for a loop inside it. */
        List<Cure> loopsIn(List<Code> body, Routine routine) {
            List<Cure> found = new ArrayList<>();
            for (Code code : body) {
                double passes = code instanceof Code.Loop loop ? passesOf(loop) : 0;
                Optional<Cure> own = passes > Executions.FEW ? judge(code, routine) : Optional.empty();
                boolean settled = code instanceof Code.Handler
                        || own.filter(cure -> !cure.isNote()).isPresent();
                List<Cure> inner = settled ? List.of() : loopsIn(code.body(), routine);
                if (inner.stream().anyMatch(cure -> !cure.isNote())) {
                    found.addAll(inner);
                } else {
                    own.or(() -> passes > 1 && passes <= Executions.FEW ? judge(code, routine) : Optional.empty())
                            .ifPresentOrElse(found::add, () -> found.addAll(inner));
                }
            }
            return found;
        }

        /** 0 if nothing tells. */
        double passesOf(Code.Loop loop) {
            if (loop.driver() instanceof Code.QueryRows rows) {
                return rowsOf(rows.query().statement(), rows.fetching() == Code.Fetching.COUNT);
            }
            return loop.driver() instanceof Code.Counter counter
                            && !counter.variable().isEmpty()
                    ? counter.passes()
                    : 0;
        }

        /** An aggregate may take in any number of rows, however few it returns. */
        double rowsOf(Statement statement, boolean aggregates) {
            return workload.executions()
                    .rowsOf(statement)
                    .map(rows -> aggregates ? Double.POSITIVE_INFINITY : rows.rows())
                    .orElse(0.0);
        }

        /** A warning has to stand on the statements that surely run. */
        Optional<Cure> judge(Code code, @Nullable Routine routine) {
            return loops.surestFirst(loops::read, (binder, guesses) -> judge(code, routine, binder));
        }

        private Optional<Cure> judge(Code code, @Nullable Routine routine, ProgramBinder binder) {
            Query query = binder.bind(code, routine)
                    .filter(bound -> !Optimizer.isTooLarge(bound))
                    .orElse(null);
            if (query == null) {
                return Optional.empty();
            }
            PlanRequest request = PlanRequest.of(query, null, null).upToDegree(workload.maxDegree(query.statement()));

            double seconds = workload.valueOf(MIN_SECONDS);
            PhysicalPlan plan = advisor.planner().plan(request);
            PlanOption current =
                    advisor.costModel().secondsAtMost(plan) < seconds ? null : advisor.simulate(request, plan);
            if (current == null || current.simulated().repeatedSeconds(Executions.FEW) < seconds) {
                return Optional.empty();
            }
            SetBasedForm form = SetBasedForm.of(code, routine, request, workload, workload.reader());
            Predicate<PlanComparison> claim =
                    each -> each.current().simulated().repeatedSeconds(Executions.FEW) >= seconds
                            && each.currentCost() >= each.advisedCost() * workload.valueOf(MIN_SPEEDUP);
            Assessment<PlanComparison> assessment = advisor.assess(current, form::compare, claim)
                    .restingOn(resetsItsFlag(code, query) ? MissingInput.COLUMN_STATISTICS : null);
            return assessment.holds()
                    ? Optional.of(new RowByRowWords(code, binder.called(), assessment, form).cure(advisor, workload))
                    : Optional.empty();
        }

        /** A flag that the loop itself resets marks the few rows that wait, and not half of the table. */
        private boolean resetsItsFlag(Code code, Query driver) {
            return code instanceof Code.Loop
                    && writesIn(code.body())
                            .anyMatch(write -> driver.tables().stream()
                                    .filter(use -> use.table().equals(write.table()))
                                    .flatMap(use -> use.filtered().stream())
                                    .filter(write.assignments()::containsKey)
                                    .map(column -> new ColumnDistribution(write.table(), column))
                                    .anyMatch(
                                            column -> column.stats().frequent().isEmpty()
                                                    && Objects.requireNonNullElse(
                                                                    column.distinct(), Double.POSITIVE_INFINITY)
                                                            <= FLAG_VALUES));
        }

        private Stream<Write> writesIn(List<Code> body) {
            return body.stream()
                    .flatMap(code -> code instanceof Code.Sql sql
                            ? workload.executions().queryOf(sql.statement()).stream()
                                    .flatMap(query -> query.writes().stream())
                                    .filter(write -> write.kind() == Write.Kind.UPDATE)
                            : writesIn(code.body()));
        }
    }
}
