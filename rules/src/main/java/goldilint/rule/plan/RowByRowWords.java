package goldilint.rule.plan;

import goldilint.advice.Assessment;
import goldilint.advice.PlanAdvisor;
import goldilint.advice.PlanComparison;
import goldilint.algebra.Query;
import goldilint.engine.SetBasedStatement;
import goldilint.finding.Finding;
import goldilint.optimizer.PlanNode;
import goldilint.optimizer.SimulatedPlan;
import goldilint.rule.Executions;
import goldilint.rule.Workload;
import goldilint.source.Prose;
import goldilint.source.SourceSpan;
import goldilint.sql.Code;
import goldilint.sql.Routine;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Words a row-by-row finding.
 *
 * @param called the functions or triggers that a statement runs for its rows
 *
 */
record RowByRowWords(Code code, List<Routine> called, Assessment<PlanComparison> assessment, SetBasedForm form) {
    Cure cure(PlanAdvisor advisor, Workload workload) {
        PlanComparison comparison = assessment.comparison();
        SimulatedPlan now = comparison.current().simulated();
        Query query = comparison.current().request().query();
        List<PlanNode> loops = now.plan().repeatedStatements();
        Map<SourceSpan, Double> executions = new LinkedHashMap<>();
        for (int at = 0; at < loops.size(); at++) {
            executions.merge(
                    query.allRepeated().get(at).query().statement().span(),
                    loops.get(at).executions(),
                    Double::sum);
        }
        String advice = code instanceof Code.Loop
                ? "Do the loop's work in set-based statements"
                : isTrigger()
                        ? "Do the trigger's work once per statement, in set-based SQL"
                        : "Replace the calls with a join to the tables that " + names()
                                + (called.size() > 1 ? " read" : " reads");
        double seconds = workload.valueOf(RowByRow.MIN_SECONDS);
        double secondsEach = now.repeatedSeconds(0) / now.executions();
        String breakEven = seconds / secondsEach < Executions.FEW
                ? "Each execution takes " + Prose.time(secondsEach) + "."
                : "The repeated statements reach a total of " + Prose.time(seconds) + " at about "
                        + Prose.roughly(seconds / secondsEach) + " executions.";
        return new PlanFinding(RowByRow.ID, assessment, message(now, loops.get(0)), breakEven, null, false)
                .cure(
                        code instanceof Code.Loop loop
                                ? loop.span()
                                : query.statement().span(),
                        () -> form.fix(comparison.advised(), advice, advisor),
                        executions.entrySet().stream()
                                .map(each -> new Finding.Related(each.getKey(), "runs " + times(each.getValue())))
                                .toList(),
                        advisor,
                        workload);
    }

    private String message(SimulatedPlan now, PlanNode first) {
        double rows = first.children().get(0).rows();
        double passes = code instanceof Code.Loop loop && loop.driver() instanceof Code.Counter counter
                ? counter.passes()
                : code instanceof Code.Loop loop && loop.driver() instanceof Code.QueryRows driver
                        ? Math.ceil(rows / driver.rowsAPass() - 0.5)
                        : rows;
        String subject = code instanceof Code.Loop
                ? "This loop runs "
                : "This statement " + (isTrigger() ? "fires " : "calls ") + names() + " ";
        String inner = Math.abs(now.executions() - passes) > 1
                ? " (the SQL inside runs " + times(now.executions()) + ") and takes "
                : " and takes ";
        String cause = now.slowest(step -> step.loop() != null && step.node().work() != null)
                .map(SimulatedPlan.Step::node)
                .filter(PlanNode::isFullScan)
                .map(read -> " It scans " + PlanNode.tableNames(List.of(read)).get(0) + " each time.")
                .orElse("");
        String instead = form.rewrite() instanceof SetBasedStatement.Rewritten rewritten
                ? "one " + rewritten.verb()
                : "set-based SQL";
        return subject + times(Math.max(1, passes)) + inner + Prose.time(now.seconds()) + "; " + instead
                + " would take " + Prose.time(assessment.comparison().advisedCost()) + "." + cause;
    }

    private boolean isTrigger() {
        return called.stream().allMatch(routine -> routine.heading().trigger() != null);
    }

    private String names() {
        return Prose.list(called.stream().map(Routine::name).toList());
    }

    private static String times(double count) {
        return Math.rint(count) == 1 ? "once" : Prose.count(count) + " times";
    }
}
