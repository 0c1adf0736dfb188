package goldilint.engine.oracle;

import goldilint.algebra.Hint;
import goldilint.algebra.Query;
import goldilint.algebra.TableUse;
import goldilint.catalog.ColumnType;
import goldilint.catalog.Storage;
import goldilint.catalog.SystemStats;
import goldilint.catalog.Table;
import goldilint.engine.Hardware;
import goldilint.estimate.SegmentSizes;
import goldilint.optimizer.PhysicalPlan;
import goldilint.optimizer.PlanNode;
import goldilint.sim.join.JoinModel;
import goldilint.sim.join.Operation;
import goldilint.sim.scan.SegmentScan;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * What decides whether Exadata offloads a scan.
 *
 * @param mostColumns the most that an offloaded scan returns, unless its segments have HCC
 */
public record Offload(SystemStats system, Hardware hardware, int mostColumns) {

    /** The plan with each full scan as the cells would run it, if the snapshot says Exadata. */
    PhysicalPlan applyTo(Query query, SegmentSizes sizes, PhysicalPlan plan) {
        if (!Boolean.TRUE.equals(system.exadata())) {
            return plan;
        }
        IdentityHashMap<PlanNode, Operation> direct = new IdentityHashMap<>();
        for (FullScan scan : FullScan.in(plan, sizes)) {
            if (isDirectRead(query, scan)) {
                Operation.Scan work = scan.work();
                direct.put(
                        scan.step(),
                        new Operation.Scan(
                                work.blocks(), work.blockBytes(), work.rows(), work.starts(), run(query, scan)));
            }
        }
        return new PhysicalPlan(with(direct, plan.root()), plan.degree(), plan.writeDegree(), plan.notes());
    }

    private static PlanNode with(IdentityHashMap<PlanNode, Operation> work, PlanNode node) {
        List<PlanNode> children = new ArrayList<>();
        for (PlanNode child : node.children()) {
            children.add(with(work, child));
        }
        return new PlanNode(
                node.kind(),
                children,
                node.starts(),
                node.output(),
                node.cost(),
                work.getOrDefault(node, node.work()),
                node.guess(),
                node.detail());
    }

    /** Segments with HCC offload whatever the width; the others do if they are within the limit. */
    public SegmentScan run(Query query, FullScan scan) {
        double share = isTooWide(scan.use()) ? 1 - scan.pruning().shareWithoutHcc() : 1;
        return scan.segments(isDirectRead(query, scan) ? share : 0);
    }

    public boolean isBlockedOnlyByWidth(Query query, FullScan scan) {
        return isTooWide(scan.use()) && scan.pruning().shareWithoutHcc() > 0 && isDirectRead(query, scan);
    }

    /** All but the number of columns allows Smart Scan. A whole table of unknown size may be large enough. */
    private boolean isDirectRead(Query query, FullScan scan) {
        return mayBeExadata()
                && (scan.work().blocks() * scan.work().blockBytes() >= smallestBytes(hardware)
                        || (scan.size().isUnknown() && scan.scannedShare() == 1))
                && suitsTheCells(query, scan.use());
    }

    /** Exadata runs Enterprise Edition only. */
    public boolean mayBeExadata() {
        Boolean exadata = system.exadata();
        return exadata != null ? exadata : system.edition() != SystemStats.Edition.STANDARD;
    }

    /** The one measurement fits both readings: more than 254 columns returned, or more than 255 referenced. */
    public boolean isTooWide(TableUse use) {
        return use.projected().size() > mostColumns
                || (use.projected().size() + use.filtered().size() > mostColumns + 1
                        && referencedColumns(use) > mostColumns + 1);
    }

    public static int referencedColumns(TableUse use) {
        return use.projected().size()
                + (int) use.filtered().stream()
                        .filter(name -> !use.projected().contains(name))
                        .count();
    }

    /** Oracle reads a smaller segment through the cache, which rules out Smart Scan. */
    public static double smallestBytes(Hardware hardware) {
        return hardware.cacheBytes() * JoinModel.SMALL_SEGMENT_CACHE_SHARE;
    }

    private boolean suitsTheCells(Query query, TableUse use) {
        Table table = use.table();
        boolean lobsOffload = OracleFeature.LOB_OFFLOAD.isIn(system);
        return table.storage() == Storage.HEAP
                && !use.reference().flashback()
                && query.hints().stream().noneMatch(Offload::turnsItOff)
                && !table.is(Table.Trait.IN_CLUSTER)
                && !table.is(Table.Trait.ROW_DEPENDENCIES)
                && table.columns().all().stream()
                        .filter(column -> column.type().name().startsWith("LONG")
                                || (!lobsOffload && column.type().family() == ColumnType.Family.LARGE_OBJECT))
                        .noneMatch(column -> use.projected().contains(column.name()));
    }

    private static boolean turnsItOff(Hint hint) {
        List<String> arguments = hint.arguments();
        return hint.is("OPT_PARAM")
                && arguments.size() == 2
                && arguments.get(0).equalsIgnoreCase("cell_offload_processing")
                && arguments.get(1).equalsIgnoreCase("false");
    }
}
