package goldilint.rule.rows;

import goldilint.catalog.Partitioning;
import goldilint.catalog.TableSegment;
import goldilint.engine.DbtFix;
import goldilint.engine.DdlEdits;
import goldilint.engine.oracle.OracleRebuild;
import goldilint.finding.Fix;
import java.util.ArrayList;
import java.util.List;

/** Changes PCTFREE, and deals with the rows that were packed under the old one. */
final class PctfreeFix {
    private static final String CANNOT_MOVE = "Oracle cannot move a table with a LONG column, so the rows already "
            + "there stay as they are until the table is exported and imported again.";

    private static final String MEASURE_FIRST =
            " Measure first: rows that are updated straight after their insert never use the reserved space.";

    private PctfreeFix() {}

    static Fix raising(HeapTable heap, int pctfree) {
        return DbtFix.ofStorage(heap.table(), clause(pctfree), raisingScript(heap, pctfree));
    }

    static Fix lowering(HeapTable heap, int pctfree) {
        return DbtFix.ofStorage(heap.table(), clause(pctfree), loweringScript(heap, pctfree));
    }

    /** Rows that have grown need no more reserve, so the move comes before the new setting, which is for new rows. */
    private static Fix raisingScript(HeapTable heap, int pctfree) {
        OracleRebuild rebuild = new OracleRebuild(
                heap.table(),
                segment -> heap.setting().appliesTo(segment) || isShortOf(pctfree, segment, heap),
                heap.workload().system());
        String set = rebuild.set(clause(pctfree));
        DdlEdits edits = rebuild.pctfreeInDdl(clause(pctfree));
        String action = "Set " + clause(pctfree) + " for new rows";
        if (!OracleRebuild.canMove(heap.table())) {
            return edits.addTo(new Fix(Fix.Kind.SCHEMA, action + ".", set.strip(), CANNOT_MOVE, List.of()));
        }
        int forExisting = Math.min(pctfree, reserveStillNeeded(heap));
        String move = forExisting > heap.setting().pctfree() ? rebuild.moveWith(clause(forExisting)) : rebuild.move();
        List<Fix.Alternative> alternatives = new ArrayList<>(List.of(new Fix.Alternative(
                "Change PCTFREE without moving the table.",
                set.strip(),
                "No rebuild, but the rows that have already migrated stay migrated.")));
        if (forExisting < pctfree) {
            alternatives.add(new Fix.Alternative(
                    "If most existing rows have yet to grow, move the table with the new PCTFREE.",
                    rebuild.moveWith(clause(pctfree)) + rebuild.gatherStatistics(),
                    "The space reserved for rows that have already grown is wasted."));
        }
        return edits.addTo(new Fix(
                Fix.Kind.SCHEMA,
                action + ", and move the table to repair the rows that have already migrated.",
                move + (forExisting < pctfree ? set : "") + rebuild.gatherStatistics(),
                rebuild.cost()
                        + (heap.timingIsAssumed() && heap.basis() != RowGrowth.Basis.CHAIN_COUNT ? MEASURE_FIRST : ""),
                alternatives));
    }

    private static Fix loweringScript(HeapTable heap, int pctfree) {
        OracleRebuild rebuild = new OracleRebuild(
                heap.table(), heap.setting()::appliesTo, heap.workload().system());
        String set = rebuild.set(clause(pctfree)).strip();
        DdlEdits edits = rebuild.pctfreeInDdl(clause(pctfree));
        String action = "Set " + clause(pctfree);
        if (!OracleRebuild.canMove(heap.table())) {
            return edits.addTo(new Fix(Fix.Kind.SCHEMA, action + ".", set, CANNOT_MOVE, List.of()));
        }
        return edits.addTo(new Fix(
                Fix.Kind.SCHEMA,
                action + ", and move the table to reclaim the space.",
                rebuild.moveWith(clause(pctfree)) + rebuild.gatherStatistics(),
                rebuild.cost(),
                List.of(new Fix.Alternative(
                        "Change PCTFREE without moving the table.",
                        set,
                        "No rebuild, but the table keeps its present size."))));
    }

    /** Every list or hash partition takes new rows, so all that reserve too little are raised together. */
    private static boolean isShortOf(int pctfree, TableSegment segment, HeapTable heap) {
        Partitioning partitioning = heap.table().partitioning();
        return partitioning != null
                && partitioning.method() != Partitioning.Method.RANGE
                && !segment.isHcc()
                && segment.pctfree().value() < pctfree;
    }

    /** By the measured average row, where the snapshot also says how long rows end up. */
    private static int reserveStillNeeded(HeapTable heap) {
        if (heap.basis() != RowGrowth.Basis.SNAPSHOT || heap.table().stats().averageRowBytes() == null) {
            return 0;
        }
        return (int) Math.ceil(
                100 * (1 - heap.size().rowBytes().value() / heap.load().meanFinalBytes()));
    }

    private static String clause(int pctfree) {
        return "PCTFREE " + pctfree;
    }
}
