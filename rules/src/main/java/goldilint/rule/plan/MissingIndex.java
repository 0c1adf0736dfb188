package goldilint.rule.plan;

import goldilint.advice.Assessment;
import goldilint.advice.PlanAdvisor;
import goldilint.catalog.Table;
import goldilint.finding.Finding;
import goldilint.finding.Saving;
import goldilint.optimizer.PhysicalPlan;
import goldilint.optimizer.PlanRequest;
import goldilint.rule.Threshold;
import goldilint.rule.Workload;
import goldilint.rule.index.IndexAdvice;
import goldilint.rule.index.IndexAdvisor;
import goldilint.rule.index.IndexGain;
import goldilint.source.SourceSpan;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Statements that would read a small part of what they do now, with an index that repays its build and upkeep. */
final class MissingIndex extends PlanRule {
    static final String ID = "missing-index";

    static final Threshold MIN_GAIN = new Threshold(ID, "min_gain", 10, 1.1, 1e9);
    static final Threshold MIN_BLOCKS = new Threshold(ID, "min_blocks", 10_000, 0, 1e15);
    static final Threshold MIN_TOTAL_BLOCKS = new Threshold(ID, "min_total_blocks", 1_000_000, 0, 1e15);

    MissingIndex() {
        super(ID, MIN_GAIN, MIN_BLOCKS, MIN_TOTAL_BLOCKS);
    }

    @Override
    public List<Table> lackingStatistics(Workload workload) {
        return unsized(plannable(workload).flatMap(query -> query.tables().stream()), workload);
    }

    @Override
    List<Cure> cures(List<PlannedStatement> statements, PlanAdvisor advisor, Workload workload) {
        IndexGain gain = new IndexGain(
                workload.valueOf(MIN_GAIN), workload.valueOf(MIN_BLOCKS), workload.valueOf(MIN_TOTAL_BLOCKS));
        List<Map.Entry<PlanRequest, PhysicalPlan>> planned = statements.stream()
                .filter(each -> !each.request().isLonePlan())
                .map(each -> Map.entry(each.request(), each.plan()))
                .toList();
        return IndexAdvisor.advise(planned, workload, advisor, gain).stream()
                .map(advice -> cure(advice, advisor, workload))
                .toList();
    }

    private static Cure cure(IndexAdvice advice, PlanAdvisor advisor, Workload workload) {
        IndexWords words = new IndexWords(
                advice,
                workload.engine().indexDdl().orElseThrow(),
                advisor.planner().block());
        PlanFinding found = new PlanFinding(
                ID,
                Assessment.of(advice.statements().get(0).comparison(), each -> true)
                        .restingOn(advice.guess()),
                words.message(),
                words.breakEven(),
                null,
                false);
        Cure cure = found.cure(found.span(), words::fix, words.related(), advisor, workload);
        Finding finding = cure.finding();
        Finding.Advice plain = Objects.requireNonNull(finding.advice());
        double saved = advice.statements().stream()
                .map(IndexAdvice.Served::comparison)
                .mapToDouble(each -> each.secondsSaved()
                        * workload.executions().of(each.current().request().statement()))
                .sum();
        Map<SourceSpan, Double> shares = new HashMap<>();
        advice.statements()
                .forEach(each -> shares.put(
                        each.comparison().current().request().statement().span(),
                        each.comparison().shareSaved()));
        return new Cure(
                finding.withTable(advice.indexes().get(0).added().table().name())
                        .withAdvice(new Finding.Advice(
                                () -> words.withCosts(plain.evidence()),
                                plain::fix,
                                new Saving(plain.saving().text(), saved).withShares(shares))),
                cure.statements());
    }
}
