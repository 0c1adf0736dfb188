package goldilint.rule.columnstore;

import goldilint.advice.Assessment;
import goldilint.catalog.Distribution;
import goldilint.engine.columnstore.ColumnstoreTable;
import goldilint.engine.columnstore.RebuildTarget;
import goldilint.finding.Chart;
import goldilint.finding.Evidence;
import goldilint.finding.Finding;
import goldilint.finding.Fix;
import goldilint.finding.Lazy;
import goldilint.finding.Saving;
import goldilint.finding.Severity;
import goldilint.rule.Workload;
import goldilint.rule.columnstore.filter.ColumnstoreScan;
import goldilint.rule.columnstore.filter.Scans;
import goldilint.rule.columnstore.table.ColumnstoreModel;
import goldilint.rule.columnstore.table.TableScans;
import goldilint.sim.columnstore.RowgroupLayout;
import goldilint.source.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The rebuild that a rule advises for a table.
 *
 * @param targets those that were compared; the first is advised
 * @param report simulates it in full, which only a finding needs
 */
record RebuildProposal(String rule, ColumnstoreModel model, List<RebuildTarget> targets, Supplier<Grounds> report) {
    private static final int MOST_OPTIONS = 4;

    RebuildProposal {
        report = new Lazy<>(report)::get;
    }

    /** What a rule has to say of its rebuild. */
    interface Grounds {
        Assessment<?> assessment();

        String message();

        Saving saving();

        Evidence evidence(RebuildProposal proposal);

        List<Finding.Related> related(RebuildProposal proposal);

        /** The fault is deleted rows or small rowgroups, which ALTER INDEX can mend. */
        boolean needsCompaction();
    }

    /** Grounds that are counted in rowgroups. */
    record Report(
            RowgroupSimulation simulation,
            Assessment<RowgroupComparison> assessment,
            String message,
            @Nullable String breakEven,
            Saving saving,
            Supplier<List<Chart>> charts)
            implements Grounds {
        @Override
        public Evidence evidence(RebuildProposal proposal) {
            return simulation.evidence(true, proposal.options(simulation.comparison()), breakEven, charts);
        }

        @Override
        public List<Finding.Related> related(RebuildProposal proposal) {
            return proposal.related();
        }

        @Override
        public boolean needsCompaction() {
            return simulation.comparison().headline() == RowgroupComparison.Headline.ROWS_PER_ROWGROUP;
        }
    }

    /** Advises the first of some sorts, if it saves what the rule asks. */
    static Optional<RebuildProposal> ofSort(
            SortThresholds thresholds,
            List<RebuildTarget> targets,
            ColumnstoreModel model,
            Workload workload,
            BiFunction<EliminationGain, RebuildTarget, String> message) {
        Predicate<RowgroupComparison> claim = thresholds.claim(workload);
        return targets.stream()
                .findFirst()
                .filter(best -> claim.test(RowgroupComparison.ofRebuild(model, best)))
                .map(best -> new RebuildProposal(thresholds.gain().rule(), model, targets, () -> {
                    EliminationGain gain =
                            EliminationGain.of(model, each -> RowgroupComparison.ofRebuild(each, best), claim);
                    return new Report(
                            gain.simulation(),
                            gain.assessment(),
                            message.apply(gain, best)
                                    + gain.ofThoseThatGain(workload.valueOf(thresholds.gain()))
                                    + gain.caveats(),
                            gain.breakEven("rebuild"),
                            gain.saving(model.scans().weight()),
                            () -> RowgroupCharts.ofSort(
                                    gain.simulation(), best.key().get(0)));
                }));
    }

    RebuildTarget advised() {
        return targets.get(0);
    }

    RebuildProposal distributedBy(Distribution other) {
        return new RebuildProposal(
                rule,
                model,
                targets.stream().map(target -> target.distributedBy(other)).toList(),
                report);
    }

    boolean isGuess() {
        return report.get().assessment().missing() != null;
    }

    boolean isWarning() {
        return report.get().assessment().severity() != Severity.NOTE;
    }

    Fix fix() {
        return withCompactions(model.engine().rebuild(model.store(), advised(), model.features()), report.get());
    }

    Finding finding() {
        Grounds report = this.report.get();
        ColumnstoreTable store = model.store();
        Finding.Advice advice = new Finding.Advice(() -> report.evidence(this), this::fix, report.saving());
        return new Finding(
                rule,
                report.assessment().severity(),
                store.index().statement(),
                store.name(),
                report.message()
                        + (isRedistributed()
                                ? " The figures are for " + advised().distribution() + "."
                                : ""),
                advice,
                report.assessment().missing(),
                report.related(this));
    }

    /** The table was simulated under the distribution that it is to get. */
    private boolean isRedistributed() {
        return advised().distribution() != null
                && advised().distribution().equals(model.store().table().distribution());
    }

    /** ALTER INDEX is enough only where the partitions and the distribution may stay as they are. */
    private Fix withCompactions(Fix fix, Grounds grounds) {
        return grounds.needsCompaction()
                        && advised().keepsPartitions()
                        && advised().distribution() == null
                ? fix.orElse(() -> model.engine().compactions(model.store()).stream()
                        .filter(other -> !other.sql().equals(fix.sql()))
                        .toList())
                : fix;
    }

    private List<Evidence.Option> options(RowgroupComparison comparison) {
        List<Evidence.Option> options = new ArrayList<>();
        for (RebuildTarget target : targets.subList(0, Math.min(targets.size(), MOST_OPTIONS))) {
            RowgroupLayout layout = model.rebuilt(target);
            options.add(new Evidence.Option(
                    target.name(model.store()),
                    comparison.figures(layout, model.meanRead(layout)),
                    target.equals(advised()),
                    ""));
        }
        return options;
    }

    /** Every statement that reads the table, so that a change to any of them shows the finding. */
    private List<Finding.Related> related() {
        List<ColumnstoreScan> readers = new ArrayList<>(model.scans().ofStatements());
        if (model.scans().basis() == TableScans.Basis.VIEWS) {
            readers.addAll(model.scans().judged());
        }
        ColumnstoreTable store = model.store();
        List<Finding.Related> related = new ArrayList<>();
        Scans.byStatement(readers).forEach((span, scans) -> {
            double before = model.meanRead(model.current(), scans, store.arrangedColumns());
            double after = model.meanRead(model.rebuilt(advised()), scans, store.arrangedBy(advised()));
            String afterFix = advised().columnstore() ? ", " + Unit.COUNT.format(after) + " after the fix" : "";
            related.add(new Finding.Related(
                    span,
                    "reads " + Unit.COUNT.format(before) + " rowgroups now" + afterFix
                            + model.scans().weightOf(scans)));
        });
        Finding.Related.declaration(store.table()).ifPresent(related::add);
        return related;
    }
}
