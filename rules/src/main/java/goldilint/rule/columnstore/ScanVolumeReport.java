package goldilint.rule.columnstore;

import goldilint.advice.Assessment;
import goldilint.advice.Variant;
import goldilint.engine.columnstore.ModelInputs;
import goldilint.finding.Chart;
import goldilint.finding.Evidence;
import goldilint.finding.ExecutionPlans;
import goldilint.finding.Figure;
import goldilint.finding.Finding;
import goldilint.finding.Metric;
import goldilint.finding.Saving;
import goldilint.rule.columnstore.filter.ColumnstoreScan;
import goldilint.rule.columnstore.filter.Scans;
import goldilint.rule.columnstore.table.ColumnstoreModel;
import goldilint.source.MissingInput;
import goldilint.source.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Grounds for a rebuild that are counted in bytes or rows, since its rowgroups do not show them.
 *
 * @param model holds just the inputs that the comparison rests on
 */
record ScanVolumeReport(
        Wording wording,
        ColumnstoreModel model,
        Measure measure,
        Assessment<ScanVolume> assessment,
        List<Variant<ScanVolume>> variants)
        implements RebuildProposal.Grounds {
    /** The mean over some of a table's scans. */
    interface Measure {
        ScanVolume of(ColumnstoreModel model, List<ColumnstoreScan> scans);
    }

    /** How a rule presents it. The time that one unit takes to read is only for ranking. */
    record Wording(Metric metric, double secondsEach, Function<ScanVolume, String> message) {}

    static ScanVolumeReport of(
            ColumnstoreModel table,
            Measure measure,
            Predicate<ScanVolume> claim,
            @Nullable MissingInput guess,
            Wording wording) {
        List<ColumnstoreScan> scans = table.scans().ofStatements();
        ColumnstoreModel model = table.afresh(null);
        ScanVolume volume = measure.of(model, scans);
        List<Variant<ScanVolume>> variants = new ArrayList<>();
        for (ModelInputs.Extreme extreme : model.inputs().extremes()) {
            ScanVolume varied = measure.of(table.afresh(extreme), scans);
            variants.add(new Variant<>(extreme.input(), extreme.missing(), () -> varied));
        }
        Assessment<ScanVolume> assessment = Assessment.of(volume, claim)
                .restingOn(guess)
                .tryingEach(variants, varied -> !(varied.currentCost() > 0) || claim.test(varied));
        return new ScanVolumeReport(wording, model, measure, assessment, variants);
    }

    @Override
    public String message() {
        return wording.message().apply(assessment.comparison());
    }

    @Override
    public Saving saving() {
        ScanVolume volume = assessment.comparison();
        return new Saving(
                wording.metric().unit().format(volume.saved()) + " of " + text(volume.currentCost()) + " a query",
                volume.saved()
                        * wording.secondsEach()
                        * Math.max(1, model.scans().weight()),
                Saving.byReadingLess(volume.saved() / volume.currentCost()));
    }

    @Override
    public Evidence evidence(RebuildProposal proposal) {
        ScanVolume volume = assessment.comparison();
        Metric metric = wording.metric();
        Chart chart = new Chart.Bars(
                "What an average scan reads",
                new Chart.Axis(metric.label(), metric.unit(), false),
                List.of(
                        new Chart.Bar("now", volume.currentCost(), false),
                        new Chart.Bar("after the fix", volume.advisedCost(), true)),
                null);
        return new Evidence(
                RowgroupSimulation.MODEL,
                model.inputs().all(),
                figures(
                        volume.currentCost(),
                        model.store().isPlanned() ? 0 : model.current().counts().rowgroups()),
                figures(
                        volume.advisedCost(),
                        model.rebuilt(proposal.advised()).counts().rowgroups()),
                List.of(),
                List.of(),
                Assessment.sensitivity(metric, volume, variants),
                null,
                () -> List.of(chart),
                ExecutionPlans.NONE);
    }

    @Override
    public List<Finding.Related> related(RebuildProposal proposal) {
        List<Finding.Related> related = new ArrayList<>();
        Scans.byStatement(model.scans().ofStatements()).forEach((span, scans) -> {
            ScanVolume volume = measure.of(proposal.model(), scans);
            related.add(new Finding.Related(
                    span,
                    "reads " + text(volume.currentCost()) + " now, " + text(volume.advisedCost()) + " after the fix"
                            + model.scans().weightOf(scans)));
        });
        return related;
    }

    @Override
    public boolean needsCompaction() {
        return !model.store().isPlanned();
    }

    private List<Figure> figures(double read, double rowgroups) {
        return List.of(wording.metric().of(Math.rint(read)), RowgroupComparison.ROWGROUPS.of(rowgroups));
    }

    private String text(double read) {
        Unit unit = wording.metric().unit();
        return unit.format(read) + (unit == Unit.COUNT ? " rows" : "");
    }
}
