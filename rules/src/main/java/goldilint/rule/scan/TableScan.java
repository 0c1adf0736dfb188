package goldilint.rule.scan;

import goldilint.algebra.Query;
import goldilint.catalog.Table;
import goldilint.engine.oracle.FullScan;
import goldilint.engine.oracle.Offload;
import goldilint.optimizer.Optimizer;
import goldilint.optimizer.PhysicalPlan;
import goldilint.optimizer.PlanNode;
import goldilint.rule.Workload;
import goldilint.sim.scan.ScanCost;
import goldilint.source.Prose;
import goldilint.source.Sourced;
import goldilint.sql.Statement;
import java.util.Comparator;
import java.util.List;

/** A full scan of a table in a statement's plan, with all that the smart-scan model needs of its project. */
record TableScan(Workload workload, Query query, FullScan read, Sourced<Integer> degree) {
    static List<TableScan> in(Workload workload, Query query) {
        if (query.tables().isEmpty() || Optimizer.isTooLarge(query)) {
            return List.of();
        }
        PhysicalPlan plan = workload.advisor().orElseThrow().planner().plan(workload.requestFor(query));
        return FullScan.in(plan, workload.sizes()).stream()
                .filter(read -> read.step().kind() == PlanNode.Kind.TABLE_SCAN)
                .sorted(Comparator.comparing(read -> read.use().id()))
                .map(read -> new TableScan(workload, query, read, plan.degree()))
                .toList();
    }

    static Offload offload(Workload workload) {
        return new Offload(workload.system(), workload.hardware(), (int) workload.valueOf(SmartScanRules.MAX_COLUMNS));
    }

    Table table() {
        return read.table();
    }

    Statement statement() {
        return workload.statementOf(query);
    }

    int columns() {
        return read.use().projected().size();
    }

    /** The most columns that an offloaded scan returns. */
    int limit() {
        return offload(workload).mostColumns();
    }

    boolean isBlockedOnlyByWidth() {
        return offload(workload).isBlockedOnlyByWidth(query, read);
    }

    ScanOption asItStands() {
        return new ScanOption("as it runs now", columns(), offload(workload).run(query, read), 1, null, "");
    }

    ScanCost costOf(ScanOption option) {
        return option.cost(workload.hardware(), degree.value());
    }

    /** The size from which the scan could be offloaded. */
    String smallestRows() {
        return Prose.roughly(read.size().rows().value()
                * Offload.smallestBytes(workload.hardware())
                / read.size().bytes());
    }
}
