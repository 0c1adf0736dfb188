package goldilint.rule.plan;

import goldilint.advice.Assessment;
import goldilint.advice.PlanAdvisor;
import goldilint.advice.PlanComparison;
import goldilint.engine.Planner;
import goldilint.finding.Finding;
import goldilint.finding.Fix;
import goldilint.finding.Saving;
import goldilint.finding.Severity;
import goldilint.optimizer.PlanOption;
import goldilint.rule.Workload;
import goldilint.source.MissingInput;
import goldilint.source.Prose;
import goldilint.source.SourceSpan;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a rule has to say of one statement, before its evidence is set out.
 *
 * @param minor it is a note because it costs little, or has no cure
 * @param fault a sentence on what is wrong at any size
 */
record PlanFinding(
        String rule,
        Assessment<PlanComparison> assessment,
        String message,
        @Nullable String breakEven,
        @Nullable GoldilocksRange range,
        boolean minor,
        @Nullable String fault) {

    PlanFinding(
            String rule,
            Assessment<PlanComparison> assessment,
            String message,
            @Nullable String breakEven,
            @Nullable GoldilocksRange range,
            boolean minor) {
        this(rule, assessment, message, breakEven, range, minor, null);
    }

    PlanComparison comparison() {
        return assessment.comparison();
    }

    SourceSpan span() {
        return comparison().current().request().statement().span();
    }

    Severity severity() {
        return minor ? Severity.NOTE : assessment.severity();
    }

    /** It was staged at an assumed size, so its figures do not stand for the statement as it is. */
    boolean lacksSizes() {
        return assessment.missing() == MissingInput.TABLE_SIZE;
    }

    /** Reported at the given span, and standing for the related statements too. */
    Cure cure(SourceSpan at, Supplier<Fix> fix, List<Finding.Related> related, PlanAdvisor advisor, Workload workload) {
        PlanEvidence evidence = PlanEvidence.of(this, advisor);
        double saved = comparison().secondsSaved();
        // The measured time of a statement holds that of the statements which it calls.
        Map<SourceSpan, Double> shares = (workload.measuredAt(span()) != null
                        ? Stream.of(span())
                        : related.stream().map(Finding.Related::span))
                .distinct()
                .collect(Collectors.toMap(span -> span, span -> comparison().shareSaved()));
        Saving saving = new Saving(
                        comparison().advisesChange() || saved > 0 ? Prose.time(saved) + " a run" : "nothing",
                        saved
                                * workload.executions()
                                        .of(comparison().current().request().statement()))
                .withShares(shares);
        return new Cure(
                new Finding(
                        rule,
                        severity(),
                        at,
                        evidence.mainTable(),
                        message,
                        new Finding.Advice(evidence::evidence, fix, saving),
                        assessment.missing(),
                        related,
                        comparison().current().request().query().tables().stream()
                                .map(use -> use.table().name())
                                .distinct()
                                .toList(),
                        fault),
                Stream.concat(Stream.of(span()), related.stream().map(Finding.Related::span))
                        .collect(Collectors.toSet()));
    }

    /** For findings whose fix is hints. Notes that say the same of one file, as repeated loads of one table do, become one. */
    static List<Cure> hinting(Stream<PlanFinding> findings, PlanAdvisor advisor, Workload workload) {
        Map<List<Object>, List<PlanFinding>> alike = findings.toList().stream()
                .collect(Collectors.groupingBy(
                        finding -> finding.lacksSizes()
                                ? List.of(finding.span().file(), finding.message())
                                : List.of(finding.span()),
                        LinkedHashMap::new,
                        Collectors.toList()));
        return alike.values().stream()
                .map(same -> same.get(0)
                        .cure(
                                same.get(0).span(),
                                () -> same.get(0).hints(advisor.planner()),
                                same.stream()
                                        .skip(1)
                                        .map(repeat -> new Finding.Related(repeat.span(), "has the same problem"))
                                        .toList(),
                                advisor,
                                workload))
                .toList();
    }

    private Fix hints(Planner planner) {
        PlanOption current = comparison().current();
        return planner.fix(
                current,
                comparison().advisesChange()
                        ? comparison().advised()
                        : new PlanOption(planner.atDegree(current.request(), null, 1, false), current.simulated()));
    }
}
