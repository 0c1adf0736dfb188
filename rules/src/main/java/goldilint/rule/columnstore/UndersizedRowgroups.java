package goldilint.rule.columnstore;

import goldilint.engine.columnstore.ColumnstoreEngine;
import goldilint.engine.columnstore.ColumnstoreTable;
import goldilint.engine.columnstore.ModelInputs;
import goldilint.engine.columnstore.RebuildTarget;
import goldilint.engine.tsql.RebuildScript;
import goldilint.finding.Saving;
import goldilint.rule.Threshold;
import goldilint.rule.Workload;
import goldilint.rule.columnstore.table.ColumnstoreModel;
import goldilint.rule.columnstore.table.TableScans;
import goldilint.sim.columnstore.RowgroupLayout;
import goldilint.sim.columnstore.RowgroupSize;
import goldilint.source.MissingInput;
import goldilint.source.Prose;
import goldilint.source.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A columnstore whose rows are spread so thinly that its rowgroups are too small to compress well. */
final class UndersizedRowgroups extends RebuildRule {
    private static final String ID = "undersized-rowgroups";

    static final Threshold LEAST_ROWS =
            new Threshold(ID, "min_rowgroup_rows", (double) RowgroupSize.MICROSOFT.leastLoadedRows(), 1000, 500_000);
    static final Threshold SMALLEST_TABLE = new Threshold(ID, "min_table_rows", 10_000, 1, 1e12);

    /** Merges of monthly or daily partitions that keep to the calendar, as far as a count can. */
    private static final List<Integer> MERGE_FACTORS = List.of(2, 3, 6, 12, 30, 60, 120, 365, 1000, 5000);
    /** Merged partitions should clear the threshold well, since real ones are uneven. */
    private static final double MARGIN = 2;

    UndersizedRowgroups() {
        super(ID, store -> true, LEAST_ROWS, SMALLEST_TABLE, warningRows(ID));
    }

    @Override
    Optional<RebuildProposal> judge(ColumnstoreModel model, Workload workload) {
        ColumnstoreTable store = model.store();
        double leastRows = workload.valueOf(LEAST_ROWS);
        if (store.knownRows() == null
                || !model.engine().canRestructure(store)
                || model.rows() < workload.valueOf(SMALLEST_TABLE)
                || model.current().counts().meanRows() >= leastRows
                || isOneRowgroup(model, leastRows)
                || isSoundIfLoadedSerially(model, leastRows)) {
            return Optional.empty();
        }
        List<RebuildTarget> sound = new ArrayList<>();
        for (int mergeFactor : mergeFactors(store)) {
            RebuildTarget target = new RebuildTarget(model.canSort() ? store.sortKey() : List.of(), mergeFactor, true);
            if (model.rebuilt(target).counts().meanRows() >= leastRows * (target.mergesPartitions() ? MARGIN : 1)) {
                sound.add(sound.isEmpty() ? withBestKey(model, target, workload) : target);
            }
        }
        // A nonclustered columnstore must stay partitioned like its table, and is not the table's own storage.
        List<RebuildTarget> targets =
                sound.isEmpty() && store.index().clustered() ? List.of(RebuildTarget.ROWSTORE) : sound;
        return targets.isEmpty()
                        || (sound.isEmpty() && isSmall(model, workload) && gainsNothingAsRowstore(model, workload))
                ? Optional.empty()
                : Optional.of(new RebuildProposal(ID, model, targets, () -> report(model, targets, leastRows)));
    }

    /** The short rowgroups that a load's threads leave are a guess, and REORGANIZE merges them. */
    private static boolean isSoundIfLoadedSerially(ColumnstoreModel model, double leastRows) {
        ModelInputs.Extreme serial = new ModelInputs.Extreme(ColumnstoreEngine.LOAD_THREADS, MissingInput.PLATFORM, 1);
        return model.afresh(serial).current().counts().meanRows() >= leastRows;
    }

    /**
     * The delta store is a rowstore already, so only a statement that filters the table, or joins it where a replica would
     * serve, can gain. Where the project has no statements, a view or a key is sign enough.
     */
    private static boolean gainsNothingAsRowstore(ColumnstoreModel model, Workload workload) {
        ColumnstoreTable store = model.store();
        if (workload.queries().isEmpty()) {
            return model.scans().basis() != TableScans.Basis.VIEWS
                    && RebuildScript.rowstoreKey(store).isEmpty();
        }
        boolean replicated = TableDesigns.distributions(workload)
                .flatMap(advice -> advice.of(store.table()))
                .filter(change -> change.guess() != MissingInput.VIEW_READERS)
                .isPresent();
        return !replicated && !ColumnstoreAnalysis.anyFilters(model.scans().ofStatements());
    }

    /** Such a table is read in milliseconds in any form, and no rebuild gives it a larger rowgroup. */
    private static boolean isOneRowgroup(ColumnstoreModel model, double leastRows) {
        return model.current().counts().rowgroups() <= 1
                || (model.physicalPartitions() == 1 && model.rows() < leastRows);
    }

    /** Finest first, because fewer partitions also mean that less is skipped. */
    private static List<Integer> mergeFactors(ColumnstoreTable store) {
        List<Integer> factors = new ArrayList<>(List.of(1));
        int boundaries = store.partitionCount() - 1;
        if (boundaries > 0 && store.index().clustered()) {
            if (store.boundaries().size() == boundaries) {
                MERGE_FACTORS.stream()
                        .filter(mergeFactor -> mergeFactor < boundaries)
                        .forEach(factors::add);
            }
            factors.add(RebuildTarget.NO_PARTITIONS);
        }
        return factors;
    }

    /** Larger rowgroups may make an order worth having, and the table should be rebuilt only once. */
    static RebuildTarget withBestKey(ColumnstoreModel model, RebuildTarget target, Workload workload) {
        if (target.sorts() && !model.scans().areReal()) {
            return target;
        }
        double gain = workload.valueOf(target.sorts() ? OrderMismatch.LEAST_GAIN : UnorderedColumnstore.LEAST_GAIN);
        return model.rankedKeys(target.mergeFactor()).stream()
                .findFirst()
                .map(best -> model.choose(target, best, gain))
                .orElse(target);
    }

    private static RebuildProposal.Report report(
            ColumnstoreModel model, List<RebuildTarget> targets, double leastRows) {
        RebuildTarget target = targets.get(0);
        RowgroupSimulation simulation = RowgroupSimulation.of(
                model, each -> RowgroupComparison.ofRebuild(each, target).bySize());
        RowgroupComparison comparison = simulation.comparison();
        RowgroupLayout.Counts now = comparison.before().counts();
        double saved = now.rowgroups() - comparison.after().counts().rowgroups();
        double seconds =
                Math.max(0, comparison.readBefore() - comparison.readAfter()) * RowgroupSimulation.SECONDS_PER_ROWGROUP;
        return new RebuildProposal.Report(
                simulation,
                simulation.assess(each -> each.currentCost() < leastRows, null),
                message(model.store(), target, now),
                "This many rowgroups are justified only at about " + Prose.roughly(now.rowgroups() * leastRows)
                        + " rows or more.",
                new Saving(
                        Unit.COUNT.format(saved) + " of " + Unit.COUNT.format(now.rowgroups()) + " rowgroups",
                        seconds * model.scans().weight(),
                        "over all runs of its queries, which read fewer, fuller rowgroups"),
                () -> RowgroupCharts.ofSizes(simulation.model(), targets, leastRows));
    }

    private static String message(ColumnstoreTable store, RebuildTarget target, RowgroupLayout.Counts now) {
        String cause = target.keepsPartitions()
                ? ""
                : store.partitionCount() > 1 && target.columnstore()
                        ? " has too many partitions (" + store.partitionCount() + ") for its size: it"
                        : " is too small for a columnstore: it";
        return store.name() + cause + " has " + Unit.COUNT.format(now.rows()) + " rows in "
                + Unit.COUNT.format(now.rowgroups()) + " rowgroups, an average of " + Unit.COUNT.format(now.meanRows())
                + " rows each (a full rowgroup holds 1,048,576)"
                + (now.deltaRows() > now.rows() / 2 ? ", and most rows stay uncompressed in the delta store." : ".");
    }
}
