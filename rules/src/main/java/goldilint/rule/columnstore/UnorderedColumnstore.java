package goldilint.rule.columnstore;

import goldilint.engine.columnstore.ColumnstoreTable;
import goldilint.engine.columnstore.RebuildTarget;
import goldilint.estimate.TableNames;
import goldilint.rule.Threshold;
import goldilint.rule.Workload;
import goldilint.rule.columnstore.table.ColumnstoreModel;
import goldilint.rule.columnstore.table.TableScans;
import goldilint.sim.columnstore.RowgroupSize;
import goldilint.source.Prose;
import goldilint.source.Unit;
import java.util.Optional;

/** A columnstore whose rows are in no useful order, so that filters skip few rowgroups. */
final class UnorderedColumnstore extends RebuildRule {
    static final SortThresholds THRESHOLDS = SortThresholds.of("unordered-columnstore");
    static final Threshold LEAST_GAIN = THRESHOLDS.gain();

    UnorderedColumnstore() {
        super(LEAST_GAIN.rule(), store -> !store.isSorted(), THRESHOLDS.all());
    }

    @Override
    Optional<RebuildProposal> judge(ColumnstoreModel model, Workload workload) {
        boolean unread = model.scans().basis() == TableScans.Basis.GUESS
                && (TableNames.isStaging(model.store().table().name()) || isSmall(model, workload));
        return unread
                ? Optional.empty()
                : RebuildProposal.ofSort(
                        THRESHOLDS, model.rankedKeys(1), model, workload, UnorderedColumnstore::message);
    }

    private static String message(EliminationGain gain, RebuildTarget target) {
        ColumnstoreModel model = gain.model();
        ColumnstoreTable store = model.store();
        String size = gain.sizeIsAssumed() ? gain.fromSize() : "at " + Unit.COUNT.format(model.rows()) + " rows";
        String consequence = gain.sizeIsAssumed() || model.scans().basis() == TableScans.Basis.GUESS
                ? size + ", ordering it by " + target.keyText() + " would let queries skip many rowgroups"
                : "a query " + gain.reads() + " if it were ordered by " + target.keyText();
        String ending = switch (model.scans().basis()) {
            case STATEMENTS -> ".";
            case ORIGINAL -> ". It loses the ORDER of the table that it copies, whose queries stand in for its own.";
            case VIEWS -> " (the key is a guess from its views).";
            case GUESS -> " (the key is a guess: no query in the project filters the table).";
        };
        return store.name() + " is an unordered columnstore" + (store.index().implied() ? " (Synapse's default)" : "")
                + ": " + consequence + ending
                + (gain.sizeIsAssumed() && store.partitionCount() > 1 ? undersizedBelow(model) : "");
    }

    /** For a table with many partitions, this is the likelier fault, and only its size can tell. */
    private static String undersizedBelow(ColumnstoreModel model) {
        double rows = model.physicalPartitions() * RowgroupSize.MICROSOFT.leastLoadedRows();
        return " Below about " + Prose.roughly(rows) + " rows, its "
                + model.store().partitionCount() + " partitions make the rowgroups too small.";
    }
}
