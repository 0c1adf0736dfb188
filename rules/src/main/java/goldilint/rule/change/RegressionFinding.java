package goldilint.rule.change;

import goldilint.engine.SqlText;
import goldilint.finding.Evidence;
import goldilint.finding.ExecutionPlans;
import goldilint.finding.Figure;
import goldilint.finding.Finding;
import goldilint.finding.Fix;
import goldilint.finding.Metric;
import goldilint.finding.Saving;
import goldilint.finding.Severity;
import goldilint.rule.design.DistributionLimits;
import goldilint.source.MissingInput;
import goldilint.source.Prose;
import goldilint.source.SourceSpan;
import goldilint.source.Unit;
import goldilint.source.Variants;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Words a cost regression, and takes over the fix of a new finding that has the same cause. */
public final class RegressionFinding {
    private static final int QUOTED_LINES = 12;

    private final Cause cause;
    private final List<CostRegression.Payer> payers;
    private final CostRegression.Payer lead;
    private final int gainers;

    /** With gainers, the change is a trade: those statements save more than the payers lose. */
    RegressionFinding(Cause cause, List<CostRegression.Payer> payers, int gainers) {
        this.cause = cause;
        this.payers = payers;
        this.lead = payers.get(0);
        this.gainers = gainers;
    }

    /** Whether a new finding is about a statement that pays or, by the same model, about the table that changed. */
    public boolean explains(Finding finding, boolean aboutTable) {
        boolean touches = (aboutTable && cause.table() != null)
                ? cause.table().equals(finding.table())
                : Stream.concat(
                                Stream.of(finding.span()),
                                finding.related().stream().map(Finding.Related::span))
                        .anyMatch(span -> payerAt(span).isPresent());
        Finding.Advice advice = finding.advice();
        return touches
                && advice != null
                && (!aboutTable
                        || payers.stream()
                                .map(RegressionFinding::movesRows)
                                .distinct()
                                .anyMatch(moves ->
                                        moves == advice.evidence().model().equals(DistributionLimits.DATA_MOVEMENT)));
    }

    /** The first of the replaced findings gives the fix, and the others' fixes become its alternatives. */
    public Finding replacing(List<Finding> replaced) {
        // The message then speaks of the statement whose plans and figures are shown.
        CostRegression.Payer shown = replaced.stream()
                .limit(1)
                .flatMap(each -> payerAt(each.span()).stream())
                .filter(payer -> payer.guess() == null || lead.guess() != null)
                .findFirst()
                .orElse(lead);
        return new RegressionFinding(
                        cause,
                        Stream.concat(Stream.of(shown), payers.stream().filter(payer -> !payer.equals(shown)))
                                .toList(),
                        gainers)
                .finding(replaced);
    }

    private Finding finding(List<Finding> replaced) {
        MissingInput guess = gainers > 0 ? MissingInput.EXECUTIONS : lead.guess();
        boolean warns = guess == null || replaced.stream().anyMatch(each -> each.severity() != Severity.NOTE);
        Finding first = replaced.stream().findFirst().orElse(null);
        Finding.Advice cure = first == null ? null : first.advice();
        Saving saving = new Saving(
                amount(lead.measure(), lead.change()) + " a run",
                payers.stream()
                        .mapToDouble(each -> each.change().addedSeconds())
                        .sum());
        return new Finding(
                CostRegression.ID,
                warns ? Severity.WARNING : Severity.NOTE,
                cause.span(),
                cause.table() != null || first == null ? cause.table() : first.table(),
                message(),
                first == null || cure == null
                        ? new Finding.Advice(this::undone, this::undo, saving)
                        : new Finding.Advice(() -> cured(first, cure), () -> cure(replaced, saving), saving),
                warns ? null : guess,
                payers.stream()
                        .map(payer -> new Finding.Related(payer.change().span(), effect(payer, true)))
                        .toList());
    }

    private String message() {
        String effect = effect(lead, false);
        String own = lead.change().span().contains(cause.span())
                ? "the statement"
                : "the statement at " + lead.change().span();
        return cause.what() + " makes "
                + (payers.size() == 1
                        ? own + " " + effect
                        : Prose.count(payers.size()) + " statements cost more. The one at "
                                + lead.change().span() + " " + effect(lead, true))
                + "."
                + (gainers == 0
                        ? ""
                        : (gainers == 1 ? " Another statement gains" : " " + gainers + " other statements gain")
                                + " more than that.");
    }

    /** As in "read 40,000 times as much: 14 million blocks instead of 360". */
    private static String effect(CostRegression.Payer payer, boolean thirdPerson) {
        CostChange change = payer.change();
        CostChange.Measure measure = payer.measure();
        String verb = switch (measure) {
                    case READS -> "read";
                    case BYTES_MOVED -> "move";
                    case TIME -> "take";
                }
                + (thirdPerson ? "s " : " ");
        String after = change.text(measure, change.after(measure).value());
        if (change.before(measure).value() == 0) {
            return verb + after + (measure == CostChange.Measure.BYTES_MOVED ? " between distributions" : "")
                    + ", up from nothing";
        }
        return verb + Prose.times(change.ratio(measure))
                + (measure == CostChange.Measure.TIME ? " as long: " : " as much: ") + after + " instead of "
                + change.before(measure).text();
    }

    private static String amount(CostChange.Measure measure, CostChange change) {
        CostChange.Measure shown = CostChange.Measure.TIME.in(change.after()).isPresent()
                        && change.after(measure).metric().unit() == Unit.COUNT
                ? CostChange.Measure.TIME
                : measure;
        Figure after = change.after(shown);
        return change.text(shown, after.value() - change.before(shown).value())
                + switch (shown) {
                    case READS -> " read";
                    case BYTES_MOVED -> " moved";
                    case TIME -> "";
                };
    }

    /** The advice is to go back to the base. */
    private Evidence undone() {
        CostChange change = lead.change();
        Evidence now = change.after().evidence(movesRows(lead));
        return new Evidence(
                        now.model(),
                        now.inputs(),
                        headlined(now.current()),
                        headlined(change.before().figures()),
                        List.of(),
                        List.of(),
                        null,
                        null,
                        List::of,
                        ExecutionPlans.NONE)
                .withPlans(new ExecutionPlans(
                        change.after().plan(movesRows(lead)),
                        List.of(),
                        List.of(),
                        change.before().plan(movesRows(lead)),
                        List.of()));
    }

    private List<Figure> headlined(List<Figure> figures) {
        Metric headline = lead.change().after(lead.measure()).metric();
        return figures.stream()
                .sorted(Comparator.comparing(figure -> !figure.metric().equals(headline)))
                .toList();
    }

    private Evidence cured(Finding finding, Finding.Advice cure) {
        Evidence evidence = cure.evidence();
        ExecutionPlans plans = evidence.plans();
        CostRegression.Payer shown = payerAt(finding.span()).orElse(lead);
        boolean sameStatement =
                shown.change().span().equals(finding.span()) && !plans.current().isEmpty();
        return evidence.withPlans(new ExecutionPlans(
                sameStatement ? plans.current() : shown.change().after().plan(movesRows(shown)),
                sameStatement ? plans.advised() : List.of(),
                sameStatement ? plans.supplied() : List.of(),
                shown.change().before().plan(movesRows(shown)),
                plans.notes()));
    }

    private Fix cure(List<Finding> replaced, Saving ofUndoing) {
        List<Finding.Advice> cures = replaced.stream()
                .flatMap(finding -> Stream.ofNullable(finding.advice()))
                .toList();
        Stream<Fix.Alternative> others =
                cures.stream().skip(1).map(each -> each.fix().asAlternative(each.saving()));
        return cures.get(0)
                .fix()
                .orElse(() -> Stream.concat(Stream.of(undo().asAlternative(ofUndoing)), others)
                        .toList());
    }

    /** The change may be meant to select other rows, so the base's text is only quoted. */
    private Fix undo() {
        SourceSpan was = cause.was();
        String quoted = was == null
                ? cause.undo()
                : "Before this change:\n"
                        + was.maskedText().lines().limit(QUOTED_LINES).collect(Collectors.joining("\n"));
        return new Fix(
                        cause.table() == null ? Fix.Kind.REWRITE : Fix.Kind.SCHEMA,
                        cause.undo() + " If the cost is worth it, say why above the statement: " + comment(),
                        SqlText.comment(quoted),
                        "",
                        List.of())
                .marked(Fix.Safety.BY_HAND);
    }

    /** As the changed file spells a comment. XML allows no two dashes in one. */
    private String comment() {
        String name = cause.span().file().name().toLowerCase(Locale.ROOT);
        String ignore = "goldilint: ignore " + CostRegression.ID;
        return name.endsWith(".xml")
                ? "<!-- " + ignore + " - REASON -->"
                : (name.endsWith(".yaml") || name.endsWith(".yml") ? "# " : "-- ") + ignore + " -- REASON";
    }

    private Optional<CostRegression.Payer> payerAt(SourceSpan span) {
        return payers.stream()
                .filter(payer -> Variants.widen(payer.change().span()).contains(span)
                        || span.contains(payer.change().span()))
                .findFirst();
    }

    private static boolean movesRows(CostRegression.Payer payer) {
        return payer.measure() != CostChange.Measure.READS;
    }
}
