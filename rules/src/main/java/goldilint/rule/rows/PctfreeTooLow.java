package goldilint.rule.rows;

import goldilint.advice.Assessment;
import goldilint.finding.Finding;
import goldilint.finding.Saving;
import goldilint.finding.Severity;
import goldilint.rule.TableWrites;
import goldilint.rule.Threshold;
import goldilint.sim.rows.GrowthFit;
import goldilint.sim.rows.PctfreeSearch;
import goldilint.sim.rows.SpaceUsage;
import goldilint.source.Prose;
import goldilint.source.Unit;
import java.util.Optional;

/** Row growth migrates rows, and a higher PCTFREE prevents it. */
final class PctfreeTooLow extends PctfreeRule {
    static final String ID = "pctfree-too-low";

    static final Threshold MAX_MIGRATED_SHARE = new Threshold(ID, "max_migrated_share", 0.01, 0, 1);
    private static final Threshold MAX_EXTRA_SPACE = new Threshold(ID, "max_extra_space_share", 1, 0, 100);
    private static final Threshold MIN_GUESSED_ROWS = new Threshold(ID, "min_guessed_rows", 1000, 0, 1e15);

    /** The extra blocks after the load that a message mentions, as a share. */
    private static final double NOTABLE_SHARE = 0.05;

    PctfreeTooLow() {
        super(ID, MAX_MIGRATED_SHARE, MAX_EXTRA_SPACE, MIN_GUESSED_ROWS);
    }

    @Override
    boolean concerns(HeapTable heap) {
        return TableWrites.isUpdated(heap.workload(), heap.table());
    }

    @Override
    Optional<Finding> judge(HeapTable heap) {
        double tolerated = heap.workload().valueOf(MAX_MIGRATED_SHARE);
        if (!isModelled(heap) || heap.migratedShare() <= tolerated) {
            return Optional.empty();
        }
        return PctfreeSearch.best(heap.model(), heap.setting().pctfree(), tolerated)
                .filter(advised -> advised.pctfree() > heap.setting().pctfree())
                .map(advised -> new PctfreeComparison(heap, heap.model(), advised.pctfree(), SpaceUsage::migratedShare))
                .map(comparison -> Assessment.of(comparison, each -> each.currentCost() > tolerated))
                .filter(assessment -> heap.basis() != RowGrowth.Basis.STATEMENTS || isWorthAGuess(assessment))
                .map(assessment -> finding(assessment.restingOn(heap.guess())));
    }

    /** A variable may hide PCTFREE; HCC rows move on any update; and DDL does not tell a compressed row's size. */
    private static boolean isModelled(HeapTable heap) {
        return heap.load().grows()
                && !heap.setting().segment().pctfree().isAssumed()
                && !heap.setting().segment().isHcc()
                && (heap.growthIsMeasured() || !heap.setting().isCompressed());
    }

    /** Growth guessed from statements must move many rows, and must still matter if it is half as large. */
    private static boolean isWorthAGuess(Assessment<PctfreeComparison> assessment) {
        HeapTable heap = assessment.comparison().heap();
        return heap.current().migratedRows() >= heap.workload().valueOf(MIN_GUESSED_ROWS)
                && assessment
                        .claim()
                        .test(assessment.comparison().under(heap.load().withGrowthTimes(0.5)));
    }

    private static Finding finding(Assessment<PctfreeComparison> assessment) {
        PctfreeComparison comparison = assessment.comparison();
        HeapTable heap = comparison.heap();
        double rowsKept = (double)
                (comparison.current().migratedRows() - comparison.advised().migratedRows());
        Finding.Advice advice = new Finding.Advice(
                () -> new PctfreeEvidence(heap)
                        .advising(
                                comparison,
                                PctfreeEvidence.MIGRATED_SHARE,
                                comparison.growthVariants(),
                                breakEven(heap)),
                () -> PctfreeFix.raising(heap, comparison.advisedPctfree()),
                new Saving(
                        Unit.COUNT.format(rowsKept) + " migrated rows",
                        rowsKept * heap.workload().hardware().readSeconds(),
                        "of extra disk reads, if each of " + Prose.count(rowsKept)
                                + " migrated rows is looked up once"));
        // Where a few rows grow a lot, every block pays for them.
        boolean costly = comparison.advised().blocksBeyond(comparison.current())
                > heap.workload().valueOf(MAX_EXTRA_SPACE);
        Finding finding = heap.finding(ID, assessment, message(heap, comparison.advised(), costly), advice);
        return costly ? finding.withSeverity(Severity.NOTE) : finding;
    }

    private static String message(HeapTable heap, SpaceUsage advised, boolean costly) {
        String share = Unit.SHARE.format(heap.migratedShare());
        String rows = "of " + heap.table().name() + " ";
        String growth = "from " + Prose.count(heap.load().meanInsertBytes()) + " to "
                + Prose.count(heap.load().meanFinalBytes()) + " bytes"
                + (heap.load().kinds().size() > 1 ? " on average" : "");
        String cause = switch (heap.basis()) {
            case CHAIN_COUNT -> "According to CHAIN_CNT, " + share + " of the rows " + rows + "have migrated";
            case STATEMENTS -> "If later updates grow the rows " + rows + growth + ", " + share + " migrate";
            default -> "Rows " + rows + "grow " + growth + ", so " + share + " migrate";
        };
        String cure = advised.migratedRows() == 0
                ? " prevents migration "
                : " cuts migration to " + Unit.SHARE.format(advised.migratedShare()) + " ";
        return cause + " under PCTFREE " + heap.setting().pctfree()
                + ". Each costs an extra read on an index lookup. PCTFREE "
                + advised.pctfree() + cure + space(heap.current(), advised)
                + (costly ? ", which may cost more than it saves" : "")
                + heap.mattersFrom(heap.workload().valueOf(MIN_GUESSED_ROWS) / heap.migratedShare()) + ".";
    }

    /** Until its rows grow, the reserve is empty space. */
    private static String space(SpaceUsage current, SpaceUsage advised) {
        double extra = advised.blocksBeyond(current);
        double loaded = (double) advised.blocks() / Math.max(1, current.blocks());
        String untilThen =
                loaded >= 2 ? Math.round(loaded) + " times as many" : Unit.SHARE.format(loaded - 1) + " more";
        return (extra <= 0
                        ? "without making the table larger in the end"
                        : "for " + Unit.SHARE.format(extra) + " more space")
                + (loaded > 1 + Math.max(0, extra) + NOTABLE_SHARE
                        ? " (" + untilThen + " blocks until the rows grow)"
                        : "");
    }

    private static String breakEven(HeapTable heap) {
        int pctfree = heap.setting().pctfree();
        int growthBytes = GrowthFit.meanGrowthBytes(heap.load());
        return "The average row grows by " + Prose.count(growthBytes, "byte")
                + "; PCTFREE " + pctfree + " leaves room for at most "
                + Prose.count(GrowthFit.mostBytesHeld(
                        heap.load(), pctfree, heap.workload().valueOf(MAX_MIGRATED_SHARE)))
                + ".";
    }
}
