package goldilint.engine.oracle;

import goldilint.engine.Hardware;
import goldilint.estimate.Cardinality;
import goldilint.optimizer.CostFormulas;
import goldilint.sim.join.BTree;
import goldilint.sim.join.Operation;

/**
 * Oracle's cost formulas under its default system statistics (Jonathan Lewis, Cost-Based Oracle Fundamentals). The unit
 * is the time of one single-block read.
 */
record OracleCosts(int blockBytes, double transferBytesPerMs) implements CostFormulas {
    private static final double SEEK_MS = 10;
    private static final double DEFAULT_TRANSFER_BYTES_PER_MS = 4096;
    private static final double MULTIBLOCK_READ_COUNT = 8;

    /** Assumed, as CPUSPEEDNW is measured on each machine. It only parts plans whose I/O costs are close. */
    private static final double CYCLES_PER_MS = 3e6;

    private static final double BLOCK_CYCLES = 7121;
    private static final double ROW_CYCLES = 150 + 3 * 20 + 50;
    private static final double BUILD_ROW_CYCLES = 150;
    private static final double PROBE_ROW_CYCLES = 100;
    private static final double COMPARISON_CYCLES = 45;

    // Fitted to published plans with TempSpc and to 10053 traces: what a spill costs for each block, and from what
    // size.
    private static final double HASH_SPILL_COST = 0.39;
    private static final double SORT_SPILL_COST = 1.55;
    private static final double SPILL_FROM_BYTES = 1 << 20;
    private static final double WORK_AREA_ROW_BYTES = 12;

    private static final double SCATTERED_BITMAP_SHARE = 0.2;
    private static final double PARALLEL_EFFICIENCY = 0.9;

    /** The defaults describe a disk of 4 MB a second. Storage that is measured to be slower still is taken as it is. */
    static OracleCosts of(Hardware hardware) {
        return new OracleCosts(
                hardware.blockBytes(), Math.min(DEFAULT_TRANSFER_BYTES_PER_MS, hardware.scanBytesPerSecond() / 1000));
    }

    /** The time that Oracle expects a cost to take. */
    double seconds(double cost) {
        return cost * readMs(1) / 1000;
    }

    private double readMs(double blocks) {
        return SEEK_MS + blocks * blockBytes / transferBytesPerMs;
    }

    private double cpu(double cycles) {
        return cycles / (CYCLES_PER_MS * readMs(1));
    }

    @Override
    public double scan(Operation.Scan scan, boolean filtered) {
        double blocks = scan.blocks();
        double reads = blocks / MULTIBLOCK_READ_COUNT * readMs(MULTIBLOCK_READ_COUNT) / readMs(1);
        return scan.starts() * (1 + Math.ceil(reads) + cpu(blocks * BLOCK_CYCLES + scan.rows() * ROW_CYCLES));
    }

    /** A loop keeps the root in memory, and so does any search of an index with one level above its leaves. */
    @Override
    public double indexScan(Search search) {
        BTree tree = search.lookup().index();
        int blevel = tree.blevel();
        boolean unique = search.unique();
        double leafBlocks = search.lookup().entriesRead() * tree.leafBlocks() / tree.entries() * search.descents();
        double branches =
                search.repeated() || (blevel == 1 && !unique && leafBlocks <= 1) ? Math.max(0, blevel - 1) : blevel;
        double blocks = branches + (unique ? 0 : Math.ceil(leafBlocks));
        return search.starts()
                * (blocks + cpu((blocks + 1) * BLOCK_CYCLES) + (search.descents() - 1) * search.furtherBlocks());
    }

    @Override
    public double rowFetch(double starts, double rows, double runs, double tableBlocks) {
        return starts * (Math.max(1, Math.ceil(runs)) * (1 + cpu(BLOCK_CYCLES)));
    }

    /** Oracle takes a fifth of the rows to be scattered, a block each, and the rest to be packed. */
    @Override
    public double bitmapFetch(double starts, double rows, double tableRows, double tableBlocks) {
        double runs =
                rows * (SCATTERED_BITMAP_SHARE + (1 - SCATTERED_BITMAP_SHARE) / Math.max(1, tableRows / tableBlocks));
        return rowFetch(starts, rows, runs, tableBlocks);
    }

    @Override
    public double hashJoin(Cardinality build, Cardinality probe) {
        double spill = workAreaBytes(build) < SPILL_FROM_BYTES
                ? 0
                : HASH_SPILL_COST * (workAreaBytes(build) + workAreaBytes(probe)) / blockBytes;
        return spill + cpu(build.rows() * BUILD_ROW_CYCLES + probe.rows() * PROBE_ROW_CYCLES);
    }

    /** Any sort costs 1 to start. */
    @Override
    public double sort(Cardinality input) {
        double spill =
                workAreaBytes(input) < SPILL_FROM_BYTES ? 0 : SORT_SPILL_COST * workAreaBytes(input) / blockBytes;
        return 1
                + spill
                + cpu(input.rows() * StrictMath.log(Math.max(1, input.rows())) / StrictMath.log(2) * COMPARISON_CYCLES);
    }

    @Override
    public boolean scansChildForEachRow() {
        return true;
    }

    @Override
    public double inParallel(double cost, int degree) {
        return degree == 1 ? cost : cost / (PARALLEL_EFFICIENCY * degree);
    }

    private static double workAreaBytes(Cardinality rows) {
        return rows.rows() * (rows.rowBytes() + WORK_AREA_ROW_BYTES);
    }
}
