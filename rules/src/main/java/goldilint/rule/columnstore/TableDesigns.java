package goldilint.rule.columnstore;

import goldilint.catalog.Distribution;
import goldilint.catalog.Table;
import goldilint.engine.columnstore.ColumnstoreEngine;
import goldilint.engine.columnstore.ColumnstoreFeatures;
import goldilint.engine.columnstore.ColumnstoreTable;
import goldilint.engine.columnstore.ModelInputs;
import goldilint.engine.columnstore.RebuildTarget;
import goldilint.finding.Fix;
import goldilint.finding.Severity;
import goldilint.rule.Workload;
import goldilint.rule.columnstore.ColumnstoreAnalysis.AnalyzedTable;
import goldilint.rule.columnstore.table.ColumnstoreModel;
import goldilint.rule.design.DistributionAdvice;
import goldilint.rule.design.Redistribution;
import java.util.List;
import java.util.Optional;

/**
 * One design for each table. The distributions are chosen first, the storage, ORDER and partitions then suit them, and
 * one copy applies it all.
 */
public final class TableDesigns {
    private TableDesigns() {}

    /** Absent on a platform without distributions. */
    public static Optional<DistributionAdvice> distributions(Workload workload) {
        return workload.engine()
                .distributed()
                .map(engine -> workload.study(DistributionAdvice.class, each -> new DistributionAdvice(each, engine)));
    }

    /** A columnstore rule has a finding on the table. */
    public static boolean isRebuilt(Workload workload, Table table) {
        return ColumnstoreAnalysis.of(workload, table)
                .flatMap(AnalyzedTable::rebuild)
                .filter(proposal -> workload.isOn(proposal.rule()))
                .isPresent();
    }

    /** It has a finding of {@code data-movement}, whose fix carries its whole design. */
    static boolean isReportedForMoving(Workload workload, Table table) {
        return distributions(workload)
                .flatMap(advice -> advice.of(table))
                .filter(change -> change.reason() == Redistribution.Reason.MOVEMENT && change.obstacle() == null)
                .isPresent();
    }

    /** The whole design, as the columnstore rules' finding on the table has it. */
    public static Fix fix(Workload workload, Redistribution change) {
        if (change.obstacle() != null) {
            return new Fix(
                    Fix.Kind.REWRITE,
                    "Choose another hash key by hand. " + change.obstacle(),
                    "-- No safe script can be written for this change.",
                    "",
                    List.of());
        }
        ColumnstoreEngine engine = workload.engine().columnstores().orElseThrow();
        ColumnstoreTable store = new ColumnstoreTable(change.table());
        ColumnstoreFeatures features = engine.features(store, new ModelInputs(null));
        return ColumnstoreAnalysis.of(workload, change.table())
                .flatMap(table -> redistributed(table.model(), change, workload))
                .filter(proposal -> workload.isOn(proposal.rule()))
                // An ORDER that was a wrong guess does no harm, but lost partitions do.
                .filter(proposal -> change.severity() == Severity.NOTE
                        || store.partitionCount() == 1
                        || proposal.advised().keepsPartitions()
                        || !proposal.isGuess())
                .map(RebuildProposal::fix)
                .orElseGet(
                        () -> engine.rebuild(store, asItIs(store, features).distributedBy(change.advised()), features));
    }

    /** What the columnstore rules advise. A warning's fix runs, so it takes on no distribution that is a guess. */
    static Optional<RebuildProposal> proposal(ColumnstoreModel model, Workload workload) {
        Redistribution change = distributions(workload)
                .flatMap(advice -> advice.of(model.store().table()))
                .orElse(null);
        Optional<RebuildProposal> today = ColumnstoreAnalysis.rebuild(model, workload);
        if (change == null || change.obstacle() != null) {
            return today;
        }
        boolean apart = (change.reason() == Redistribution.Reason.SLIGHT_GAIN
                        && today.filter(proposal -> takesAlong(proposal, change))
                                .isEmpty())
                || (!change.certain()
                        && today.filter(RebuildProposal::isWarning).isPresent());
        return apart
                ? today
                : redistributed(model, change, workload).filter(after -> change.certain() || !after.isWarning());
    }

    /** Only REPLICATE changes how many distributions a table has, and with that the size of its rowgroups. */
    private static Optional<RebuildProposal> redistributed(
            ColumnstoreModel model, Redistribution change, Workload workload) {
        Optional<RebuildProposal> today = ColumnstoreAnalysis.rebuild(model, workload);
        boolean replicates = change.advised().equals(Distribution.REPLICATE);
        boolean sameStorage = replicates
                ? today.filter(TableDesigns::makesRowstore).isPresent()
                : !model.store().isReplicated();
        return (sameStorage ? today : ColumnstoreAnalysis.rebuild(model.distributedBy(change.advised()), workload))
                .map(proposal -> proposal.distributedBy(change.advised()));
    }

    /** The rebuild copies the table anyway, and the new distribution leaves its figures as they are. */
    private static boolean takesAlong(RebuildProposal proposal, Redistribution change) {
        ColumnstoreModel model = proposal.model();
        boolean copies = !proposal.advised().keepsPartitions()
                || ((proposal.advised().sorts() || model.store().isPlanned())
                        && model.engine().rebuildsSerially(model.store()));
        return change.advised().equals(Distribution.REPLICATE) ? makesRowstore(proposal) : copies;
    }

    private static boolean makesRowstore(RebuildProposal proposal) {
        return !proposal.advised().columnstore();
    }

    /** A shuffle does not keep the order in which the rows were loaded, so the copy sorts by that. */
    private static RebuildTarget asItIs(ColumnstoreTable store, ColumnstoreFeatures features) {
        if (store.table().columnstore() == null) {
            return new RebuildTarget(List.of(), 1, false);
        }
        return RebuildTarget.sortedBy(
                store.isSorted()
                        ? store.sortKey()
                        : store.stats().loadOrder().stream()
                                .takeWhile(column -> features.eliminatesOn(
                                        store.column(column).type()))
                                .toList());
    }
}
