package goldilint.rule.columnstore;

import goldilint.advice.Assessment;
import goldilint.advice.BreakEven;
import goldilint.engine.columnstore.ColumnstoreTable;
import goldilint.finding.Saving;
import goldilint.rule.Threshold;
import goldilint.rule.columnstore.table.ColumnstoreModel;
import goldilint.sim.columnstore.RowgroupSize;
import goldilint.source.MissingInput;
import goldilint.source.Prose;
import goldilint.source.Unit;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The claim that a fix lets queries skip rowgroups, with the words that the rules share for it.
 *
 * @param leastRows the size from which it holds, if it holds for large tables only
 */
record EliminationGain(
        RowgroupSimulation simulation,
        Assessment<RowgroupComparison> assessment,
        @Nullable Double leastRows) {
    static Threshold threshold(String rule) {
        return new Threshold(rule, "min_gain", 2, 1.1, 1000);
    }

    static EliminationGain of(
            ColumnstoreModel table, Function<ColumnstoreModel, RowgroupComparison> compare, double leastGain) {
        return of(table, compare, comparison -> comparison.gains(leastGain));
    }

    static EliminationGain of(
            ColumnstoreModel table,
            Function<ColumnstoreModel, RowgroupComparison> compare,
            Predicate<RowgroupComparison> claim) {
        RowgroupSimulation simulation = RowgroupSimulation.of(table, compare);
        ColumnstoreModel model = simulation.model();
        Assessment<RowgroupComparison> assessment = simulation
                .assess(claim, model.scans().areReal() ? null : MissingInput.QUERIES)
                .restingOn(model.store().isReplicated() ? MissingInput.REPLICA_ORDER : null);
        double smallest = (double) model.distributions() * RowgroupSize.MICROSOFT.leastLoadedRows();
        // The answer is most often near the size at which each physical partition gets a third rowgroup.
        double likely = 2 * model.physicalPartitions() * RowgroupSize.MICROSOFT.fullRows();
        Double leastRows = BreakEven.leastSize(
                smallest, likely, model.rows(), rows -> claim.test(compare.apply(model.withRows(rows))));
        return new EliminationGain(simulation, assessment, leastRows);
    }

    ColumnstoreModel model() {
        return simulation.model();
    }

    boolean sizeIsAssumed() {
        return simulation.sizeIsAssumed();
    }

    Saving saving(double weight) {
        double before = simulation.comparison().readBefore();
        double saved = before - simulation.comparison().readAfter();
        String text = Unit.COUNT.format(saved) + " of " + Unit.COUNT.format(before) + " rowgroups a query";
        // An assumed size says nothing of what is saved, so such findings are ranked by their share alone.
        return new Saving(
                text,
                (sizeIsAssumed() ? saved / before : saved) * RowgroupSimulation.SECONDS_PER_ROWGROUP * weight,
                Saving.byReadingLess(saved / before));
    }

    /** Null where the remedy is worthwhile at any size. */
    @Nullable
    String breakEven(String remedy) {
        return leastRows == null ? null : "The " + remedy + " is worthwhile " + fromSize() + ".";
    }

    String reads() {
        RowgroupComparison comparison = simulation.comparison();
        return "reads " + Unit.COUNT.format(comparison.readBefore()) + " of "
                + Unit.COUNT.format(comparison.before().counts().rowgroups()) + " rowgroups, and would read "
                + Unit.COUNT.format(comparison.readAfter());
    }

    /** What the figures are a mean of and, if that hides the gain, who has it. Empty, or a sentence with a space before it. */
    String ofThoseThatGain(double factor) {
        RowgroupComparison comparison = simulation.comparison();
        if (sizeIsAssumed()) {
            return "";
        } else if (comparison.gains(factor)) {
            return model().scans().weightedMean();
        }
        RowgroupComparison.Reads changed = comparison.changed(factor);
        return " That is the weighted mean; the queries that it affects most would read "
                + Unit.COUNT.format(changed.after() / changed.runs()) + " instead of "
                + Unit.COUNT.format(changed.before() / changed.runs()) + ".";
    }

    /** Reads as in "at about 130 million rows or more". */
    String fromSize() {
        ColumnstoreTable store = model().store();
        boolean uncounted = store.partitioning() != null && store.partitionCount() == 1;
        return leastRows == null
                ? "at any size"
                : "at about " + Prose.roughly(leastRows) + " rows or more" + (uncounted ? " per partition" : "");
    }

    /** Each sentence has a space before it. */
    String caveats() {
        return (assessment.missing() == MissingInput.PERIOD
                        ? " This assumes that the filter on its date dimension selects about a month."
                        : "")
                + (model().store().isReplicated()
                        ? " Queries read the cached copies of a replicated table, which may not keep its order."
                        : "");
    }
}
