package goldilint.rule.rows;

import goldilint.advice.Assessment;
import goldilint.catalog.Table;
import goldilint.finding.Finding;
import goldilint.finding.Saving;
import goldilint.rule.Threshold;
import goldilint.rule.Workload;
import goldilint.sim.rows.PctfreeSearch;
import goldilint.sim.rows.SpaceUsage;
import goldilint.source.Prose;
import goldilint.source.Unit;
import java.util.Optional;

/** A raised PCTFREE reserves far more than the rows' growth needs. */
final class PctfreeWasted extends PctfreeRule {
    static final String ID = "pctfree-wasted";

    private static final Threshold MIN_EXTRA_SHARE = new Threshold(ID, "min_extra_blocks_share", 0.2, 0, 100);
    private static final Threshold MIN_GUESSED_BLOCKS = new Threshold(ID, "min_guessed_blocks", 1000, 0, 1e15);
    private static final Threshold LOWEST_PCTFREE = new Threshold(ID, "lowest_pctfree", 5, 0, 99);

    PctfreeWasted() {
        super(ID, MIN_EXTRA_SHARE, MIN_GUESSED_BLOCKS, LOWEST_PCTFREE);
    }

    @Override
    boolean concerns(HeapTable heap) {
        return isRaised(heap.setting());
    }

    /** An update expands a compressed row, so a compressed table may need its reserve whatever the growth. */
    static boolean isRaised(PctfreeSetting setting) {
        return !setting.isCompressed() && setting.pctfree() > Table.DEFAULT_PCTFREE;
    }

    @Override
    Optional<Finding> judge(HeapTable heap) {
        // Statements and chain counts show some growth, never that there is no more.
        boolean knowsAllGrowth =
                heap.basis() == RowGrowth.Basis.SNAPSHOT || heap.basis() == RowGrowth.Basis.NO_GROWTH_SEEN;
        if (!isRaised(heap.setting()) || !knowsAllGrowth) {
            return Optional.empty();
        }
        Workload workload = heap.workload();
        SpaceUsage needed = PctfreeSearch.best(heap.model(), 0, workload.valueOf(PctfreeTooLow.MAX_MIGRATED_SHARE))
                .orElse(heap.current());
        int pctfree = Math.max(needed.pctfree(), (int) workload.valueOf(LOWEST_PCTFREE));
        double extraShare = heap.current().blocksBeyond(needed);
        double leastBlocks = heap.guess() == null ? 1 : Math.max(1, workload.valueOf(MIN_GUESSED_BLOCKS));
        Assessment<PctfreeComparison> assessment = Assessment.of(
                        new PctfreeComparison(heap, heap.model(), pctfree, SpaceUsage::finalBlocks),
                        each -> each.currentCost() - each.advisedCost() >= leastBlocks)
                .restingOn(heap.guess());
        return pctfree < heap.setting().pctfree()
                        && extraShare >= workload.valueOf(MIN_EXTRA_SHARE)
                        && assessment.holds()
                ? Optional.of(finding(assessment, extraShare))
                : Optional.empty();
    }

    private static Finding finding(Assessment<PctfreeComparison> assessment, double extraShare) {
        PctfreeComparison comparison = assessment.comparison();
        HeapTable heap = comparison.heap();
        double blocks = comparison.currentCost() - comparison.advisedCost();
        double bytes = heap.bytesOf(blocks);
        String message = "PCTFREE " + heap.setting().pctfree() + " makes "
                + heap.table().name() + " " + Unit.SHARE.format(extraShare)
                + " larger than its rows need"
                + (heap.basis() == RowGrowth.Basis.SNAPSHOT ? "" : ", as no UPDATE in the project makes them longer")
                + "; PCTFREE " + comparison.advisedPctfree() + " is enough"
                + heap.mattersFrom(heap.workload().valueOf(MIN_GUESSED_BLOCKS)
                        / blocks
                        * heap.load().rows()) + ".";
        Finding.Advice advice = new Finding.Advice(
                () -> new PctfreeEvidence(heap)
                        .advising(
                                comparison,
                                PctfreeEvidence.FINAL_BLOCKS,
                                comparison.growthAndSizeVariants(),
                                breakEven(heap)),
                () -> PctfreeFix.lowering(heap, comparison.advisedPctfree()),
                new Saving(
                        Unit.BYTES.format(bytes) + " of space, which every full scan reads",
                        bytes / heap.workload().hardware().scanBytesPerSecond(),
                        "on each read of the whole table, and " + Unit.BYTES.format(bytes) + " of space"));
        return heap.finding(ID, assessment, message, advice);
    }

    private static String breakEven(HeapTable heap) {
        double inserted = heap.load().meanInsertBytes();
        int pctfree = heap.setting().pctfree();
        double suited =
                Math.min(inserted * 100 / (100 - pctfree), heap.load().layout().usableBytes());
        return "PCTFREE " + pctfree + " suits rows that grow from " + Prose.count(inserted) + " to about "
                + Prose.count(suited) + " bytes; this table's rows end up at "
                + Prose.count(heap.load().meanFinalBytes()) + " bytes.";
    }
}
