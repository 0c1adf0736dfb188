package goldilint.rule.plan;

import goldilint.advice.Assessment;
import goldilint.advice.PlanAdvisor;
import goldilint.advice.PlanComparison;
import goldilint.algebra.Expr;
import goldilint.algebra.Query;
import goldilint.finding.Finding;
import goldilint.finding.Lazy;
import goldilint.optimizer.Optimizer;
import goldilint.optimizer.PlanRequest;
import goldilint.rule.Executions;
import goldilint.rule.Workload;
import goldilint.source.MissingInput;
import goldilint.source.SourceSpan;
import goldilint.sql.Code;
import goldilint.sql.Routine;
import goldilint.sql.Statement;
import goldilint.sql.bind.BoundStatement;
import goldilint.sql.bind.ProgramBinder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Finds the outermost loops over rows that repeat a {@link ScanInLoop}. Tables of unknown size count, at a trial size. */
final class ScanningLoops {
    private final PlanAdvisor advisor;
    private final Workload workload;
    private final Map<SourceSpan, ScanInLoop> scans;
    private final Set<SourceSpan> judged;
    private final Callers callers;
    private final LoopBinder loops;

    /** @param judged the loops that have a finding already */
    ScanningLoops(PlanAdvisor advisor, Workload workload, Map<SourceSpan, ScanInLoop> scans, Set<SourceSpan> judged) {
        this.advisor = advisor;
        this.workload = workload;
        this.scans = scans;
        this.judged = judged;
        this.callers = new Callers(workload, statement -> scans.containsKey(statement.span()));
        this.loops = new LoopBinder(workload, advisor.planner(), query -> true);
    }

    boolean mayBeIn(Routine routine) {
        return callers.includes(routine);
    }

    List<Cure> in(List<Code> body, Routine routine) {
        List<Cure> found = new ArrayList<>();
        for (Code code : body) {
            if (code instanceof Code.Handler
                    || (code instanceof Code.Loop loop
                            && (judged.contains(loop.span()) || !callers.includes(loop, routine)))) {
                continue;
            }
            Optional<Cure> own = code instanceof Code.Loop loop && loop.driver() instanceof Code.QueryRows
                    ? loops.surestFirst(this::asBound, (binder, guesses) -> judge(loop, routine, binder, guesses))
                    : Optional.empty();
            own.ifPresentOrElse(found::add, () -> found.addAll(in(code.body(), routine)));
        }
        return found;
    }

    /** Which statements a loop repeats does not turn on its variables, so most need not be bound again to tell. */
    private Optional<BoundStatement> asBound(Statement statement, Map<String, Expr> variables, int firstId) {
        return workload.executions()
                .queryOf(statement)
                .filter(query -> !workload.reader().isLarge(statement)
                        && !workload.executions().runsCodeForItsRows(query))
                .map(query -> new BoundStatement(query, List.of(), Map.of(), List.of(), List.of(), Map.of(), firstId))
                .or(() -> loops.read(statement, variables, firstId));
    }

    /** The fault needs only the loop's passes. The loop as a whole is planned if a report shows its figures. */
    private Optional<Cure> judge(Code.Loop loop, Routine routine, ProgramBinder binder, boolean guesses) {
        Query query = binder.bind(loop, routine)
                .filter(bound -> !Optimizer.isTooLarge(bound))
                .orElse(null);
        if (query == null) {
            return Optional.empty();
        }
        return query.allRepeated().stream()
                .map(each -> scans.get(each.query().statement().span()))
                .filter(Objects::nonNull)
                .findFirst()
                .filter(scan -> advisor.planner()
                                .plan(atTrialSize(query.withBody(List.of())))
                                .root()
                                .rows()
                        > Executions.FEW)
                .map(scan -> scan.cure(loop, query, new Lazy<>(() -> advice(loop, routine, guesses))));
    }

    private Finding.Advice advice(Code.Loop loop, Routine routine, boolean guesses) {
        PlanRequest request = atTrialSize(
                loops.binder(loops::read, guesses).bind(loop, routine).orElseThrow());
        SetBasedForm form = SetBasedForm.of(loop, routine, request, workload, workload.reader());
        Assessment<PlanComparison> tried = new Assessment<>(
                form.compare(advisor, advisor.simulate(request)), any -> true, MissingInput.TABLE_SIZE);
        return Objects.requireNonNull(new RowByRowWords(loop, List.of(), tried, form)
                .cure(advisor, workload)
                .finding()
                .advice());
    }

    private PlanRequest atTrialSize(Query query) {
        PlanRequest request = PlanRequest.of(query, null, null).upToDegree(workload.maxDegree(query.statement()));
        return request.assuming(request.assumptions().withUnknownRows(RowByRow.TRIAL_ROWS));
    }
}
