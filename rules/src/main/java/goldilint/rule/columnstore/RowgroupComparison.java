package goldilint.rule.columnstore;

import goldilint.advice.CostComparison;
import goldilint.engine.columnstore.RebuildTarget;
import goldilint.finding.Figure;
import goldilint.finding.Metric;
import goldilint.rule.columnstore.filter.ColumnstoreScan;
import goldilint.rule.columnstore.table.ColumnstoreModel;
import goldilint.sim.columnstore.RowgroupLayout;
import goldilint.source.Unit;
import java.util.List;
import java.util.function.Supplier;

/**
 * The rowgroups, and those that are read, before and after a fix.
 *
 * @param byScan the reads of each different scan, where the whole workload is compared
 */
record RowgroupComparison(
        Headline headline,
        RowgroupLayout before,
        double readBefore,
        RowgroupLayout after,
        double readAfter,
        Supplier<List<Reads>> byScan)
        implements CostComparison {
    static final Metric READ = new Metric("rowgroups_read", "rowgroups read", Unit.COUNT);
    static final Metric ROWGROUPS = new Metric("rowgroups", "rowgroups", Unit.COUNT);
    private static final Metric MEAN_ROWS = new Metric("rows_per_rowgroup", "rows per rowgroup", Unit.COUNT);
    private static final Metric DELTA_ROWS = new Metric("delta_rows", "rows in the delta store", Unit.COUNT);

    /** The figure that leads a report. */
    enum Headline {
        ROWGROUPS_READ,
        ROWS_PER_ROWGROUP
    }

    /**
     * The rowgroups that some scans read in all.
     *
     * @param runs how often they run for each run of the table's most frequent query
     */
    record Reads(double runs, double before, double after) {
        Reads plus(Reads other) {
            return new Reads(runs + other.runs, before + other.before, after + other.after);
        }

        boolean saves(double factor, double rowgroups) {
            return before > after
                    && before - after >= rowgroups
                    && after * factor <= before * (1 + ColumnstoreModel.ROUNDING);
        }
    }

    RowgroupComparison(RowgroupLayout before, double readBefore, RowgroupLayout after, double readAfter) {
        this(Headline.ROWGROUPS_READ, before, readBefore, after, readAfter, List::of);
    }

    /** The table's whole workload, as it stands and after a rebuild. */
    static RowgroupComparison ofRebuild(ColumnstoreModel model, RebuildTarget target) {
        RowgroupLayout before = model.current();
        RowgroupLayout after = model.rebuilt(target);
        double most = model.scans().judged().stream()
                .mapToDouble(ColumnstoreScan::weight)
                .max()
                .orElse(0);
        return new RowgroupComparison(
                Headline.ROWGROUPS_READ,
                before,
                model.meanRead(before),
                after,
                model.meanRead(after),
                () -> model.filterWeights().entrySet().stream()
                        .filter(scan -> scan.getValue() > 0)
                        .map(scan -> {
                            double runs = scan.getValue() / most;
                            return new Reads(runs, runs * before.read(scan.getKey()), runs * after.read(scan.getKey()));
                        })
                        .toList());
    }

    RowgroupComparison bySize() {
        return new RowgroupComparison(Headline.ROWS_PER_ROWGROUP, before, readBefore, after, readAfter, byScan);
    }

    /** The fix divides the reads by at least this factor. */
    boolean gains(double factor) {
        return readBefore > readAfter && readAfter * factor <= readBefore * (1 + ColumnstoreModel.ROUNDING);
    }

    /** The scans that gain this factor, together with those that lose. */
    Reads changed(double factor) {
        return byScan.get().stream()
                .filter(scan -> scan.saves(factor, 0) || scan.after() > scan.before())
                .reduce(new Reads(0, 0, 0), Reads::plus);
    }

    @Override
    public double currentCost() {
        return headline == Headline.ROWGROUPS_READ
                ? readBefore
                : before.counts().meanRows();
    }

    @Override
    public double advisedCost() {
        return headline == Headline.ROWGROUPS_READ ? readAfter : after.counts().meanRows();
    }

    Metric metric() {
        return headline == Headline.ROWGROUPS_READ ? READ : MEAN_ROWS;
    }

    List<Figure> figures(RowgroupLayout layout, double read) {
        RowgroupLayout.Counts counts = layout.counts();
        Figure reads = READ.of(Math.round(read * 100) / 100.0);
        Figure rowgroups = ROWGROUPS.of(counts.rowgroups());
        Figure meanRows = MEAN_ROWS.of(Math.rint(counts.meanRows()));
        Figure deltaRows = DELTA_ROWS.of(counts.deltaRows());
        if (counts.rowgroups() == 0) {
            return List.of(rowgroups, deltaRows, reads);
        }
        return headline == Headline.ROWGROUPS_READ
                ? List.of(reads, rowgroups, meanRows, deltaRows)
                : List.of(meanRows, rowgroups, deltaRows, reads);
    }
}
