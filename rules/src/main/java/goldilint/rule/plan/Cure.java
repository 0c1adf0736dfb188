package goldilint.rule.plan;

import goldilint.finding.Finding;
import goldilint.finding.Fix;
import goldilint.finding.Severity;
import goldilint.source.SourceSpan;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;

/** A finding, and the statements that its fix makes quick. They get no finding from a later rule. */
record Cure(Finding finding, Set<SourceSpan> statements) {
    boolean isNote() {
        return finding.severity() == Severity.NOTE;
    }

    /** With other cures of the same statements as its alternatives. They are looked for only if they are shown. */
    Cure offering(Supplier<List<Cure>> others) {
        Finding.Advice advice = Objects.requireNonNull(finding.advice());
        Supplier<Fix> fix = () -> advice.fix()
                .orElse(() -> others.get().stream().map(Cure::asAlternative).toList());
        return new Cure(finding.withAdvice(new Finding.Advice(advice::evidence, fix, advice::saving)), statements);
    }

    private Fix.Alternative asAlternative() {
        Finding.Advice advice = Objects.requireNonNull(finding.advice());
        return advice.fix().asAlternative(advice.saving());
    }
}
