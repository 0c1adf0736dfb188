package goldilint.rule.columnstore;

import goldilint.catalog.TableStats;
import goldilint.engine.columnstore.ColumnstoreTable;
import goldilint.engine.columnstore.RebuildTarget;
import goldilint.estimate.TableNames;
import goldilint.finding.Metric;
import goldilint.rule.Threshold;
import goldilint.rule.Workload;
import goldilint.rule.columnstore.filter.ColumnstoreScan;
import goldilint.rule.columnstore.table.ColumnstoreModel;
import goldilint.sim.columnstore.RowgroupLayout;
import goldilint.sim.columnstore.RowgroupSize;
import goldilint.source.MissingInput;
import goldilint.source.Origin;
import goldilint.source.Sourced;
import goldilint.source.Unit;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** A columnstore whose rowgroups hold so many deleted rows that scans read far more than they return. */
final class FragmentedColumnstore extends RebuildRule {
    private static final String ID = "fragmented-columnstore";
    static final Threshold LEAST_RATIO = new Threshold(ID, "min_gain", 1.5, 1.1, 1000);
    static final Threshold SMALLEST_TABLE = new Threshold(ID, "min_table_rows", 10_000_000, 1, 1e12);

    private static final Metric ROWS_READ = new Metric("rows_read", "rows read", Unit.COUNT);
    /** What Synapse's control node reports for a table without statistics. */
    private static final long UNCOUNTED = 1000;

    FragmentedColumnstore() {
        super(ID, store -> store.measuredRowgroups() != null, LEAST_RATIO, SMALLEST_TABLE);
    }

    @Override
    Optional<RebuildProposal> judge(ColumnstoreModel model, Workload workload) {
        ColumnstoreTable store = model.store();
        TableStats.Rowgroups measured = Objects.requireNonNull(store.measuredRowgroups());
        Sourced<Long> live = liveRows(store, measured);
        double ratio = workload.valueOf(LEAST_RATIO);
        boolean unscanned = model.scans().areReal() && model.scans().judged().isEmpty();
        if (!new ScanVolume((double) measured.rows(), live.value()).gains(ratio)
                || measured.rows() < workload.valueOf(SMALLEST_TABLE)
                || TableNames.isStaging(store.table().name())
                || !store.table().loads().reloads().isEmpty()
                || unscanned) {
            return Optional.empty();
        }
        RebuildTarget same = RebuildTarget.sortedBy(model.canSort() ? store.sortKey() : List.of());
        RebuildTarget target = model.scans().areReal() ? UndersizedRowgroups.withBestKey(model, same, workload) : same;
        MissingInput guess = live.isAssumed() ? MissingInput.DELETED_ROWS : null;
        ScanVolumeReport.Wording wording = new ScanVolumeReport.Wording(
                ROWS_READ,
                RowgroupSimulation.SECONDS_PER_ROWGROUP / RowgroupSize.MICROSOFT.fullRows(),
                volume -> message(store, measured.rows(), live));
        // The deleted rows were measured, so no guess about filters or the build can unsettle the claim.
        return Optional.of(new RebuildProposal(
                ID,
                model,
                List.of(target),
                () -> ScanVolumeReport.of(
                        model, (each, scans) -> rowsRead(each, scans, target, live), volume -> true, guess, wording)));
    }

    /** Without a count of the deleted rows they are what the table's own count leaves over, and that may be stale. */
    private static Sourced<Long> liveRows(ColumnstoreTable store, TableStats.Rowgroups measured) {
        Long rows = store.knownRows();
        if (measured.deletedRows() != null
                || rows == null
                || rows == UNCOUNTED
                || rows == 0
                || store.index().filter() != null) {
            return new Sourced<>(measured.liveRows(), Origin.SNAPSHOT);
        }
        long counted = store.partitionRows().stream().mapToLong(Long::longValue).sum();
        TableStats.Modifications since = store.stats().modifications();
        return Sourced.assumed(Math.max(counted, rows + (since == null ? 0 : since.inserts())));
    }

    private static ScanVolume rowsRead(
            ColumnstoreModel model, List<ColumnstoreScan> scans, RebuildTarget target, Sourced<Long> live) {
        RowgroupLayout before = model.current();
        RowgroupLayout after = model.rebuilt(target);
        double stored = before.counts().rows();
        model.inputs()
                .note(model.store().key("rowgroups.deleted_rows"), Math.round(stored) - live.value(), live.origin());
        model.inputs().note("spread of deleted rows over rowgroups", "even", Origin.ASSUMED);
        return new ScanVolume(
                model.meanRead(before, scans, List.of()) * before.counts().meanRows(),
                model.meanRead(after, scans, List.of())
                        / Math.max(1, after.counts().rowgroups())
                        * live.value());
    }

    private static String message(ColumnstoreTable store, long stored, Sourced<Long> live) {
        return store.name() + " stores " + Unit.COUNT.format((double) stored) + " rows, of which only "
                + Unit.COUNT.format(live.value()) + " are live: scans also read the "
                + Unit.SHARE.format(1 - (double) live.value() / stored)
                + " that are deleted"
                + (live.isAssumed() ? ", unless num_rows is out of date." : ".");
    }
}
