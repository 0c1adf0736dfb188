package goldilint.engine.sqlserver;

import goldilint.estimate.Cardinality;
import goldilint.estimate.SegmentSizes;
import goldilint.optimizer.CostFormulas;
import goldilint.optimizer.OptimizerSettings;
import goldilint.optimizer.PlanNode;
import goldilint.sim.join.Lookup;
import goldilint.sim.join.Occupancy;
import goldilint.sim.join.Operation;

/**
 * SQL Server's cost formulas, from the constants that its plans show (Benjamin Nevarez, "The Query Optimizer and Cost
 * Estimation"; Joe Chang, "Execution Plan Cost Model"). The optimizer's unit is one random page.
 */
public final class SqlServerCosts implements CostFormulas {
    private static final double RANDOM_PAGE = 0.003125;
    private static final double NEXT_PAGE = 0.00074074;
    private static final double FIRST_ROW = 0.0001581;
    private static final double NEXT_ROW = 0.0000011;

    // Assumed, at the sizes that plans show for narrow rows.
    private static final double TESTED_ROW = 0.00000048;
    private static final double LOOP_ROW = 0.00000418;
    private static final double HASH_START = 0.01775;
    private static final double BUILD_ROW = 0.00001;
    private static final double PROBE_ROW = 0.0000053;
    private static final double SORT_START = 0.0113613;
    private static final double COMPARISON = 0.00000156;
    private static final double EXCHANGE_START = 0.0285;
    private static final double EXCHANGED_ROW = 0.000005;

    private SqlServerCosts() {}

    /** The optimizer costs a serial plan, unnests any subquery, and has no skip scan. */
    public static OptimizerSettings settings(SegmentSizes sizes) {
        return new OptimizerSettings(new SqlServerCosts(), sizes, use -> 1, subquery -> true, false);
    }

    /** The cost as a plan shows it, which is what the cost threshold for parallelism is compared with. */
    static double subtreeCost(PlanNode node) {
        return node.cost() * RANDOM_PAGE;
    }

    /** Workers divide only the processor's part of the cost, and the rows that they return must be gathered. */
    static boolean isCheaperInParallel(PlanNode root, int degree) {
        double cpu = root.subtree().stream().mapToDouble(SqlServerCosts::cpu).sum();
        return cpu * (1 - 1.0 / degree) > EXCHANGE_START + root.rows() * EXCHANGED_ROW;
    }

    private static double cpu(PlanNode node) {
        Operation work = node.work();
        if (work instanceof Operation.Scan scan) {
            return scanCpu(scan, true);
        } else if (work instanceof Lookup lookup) {
            return searchCpu(lookup);
        } else if (work instanceof Operation.RowFetch) {
            return node.children().get(0).rows() * FIRST_ROW;
        } else if (work instanceof Operation.HashJoin join) {
            return join.rows() * BUILD_ROW;
        } else if (work instanceof Operation.HashGroup group) {
            return group.rows() * PROBE_ROW;
        }
        return work instanceof Operation.Sort sort ? sortCpu(sort.rows()) : 0;
    }

    /** A scan that is repeated finds its pages in memory. */
    @Override
    public double scan(Operation.Scan scan, boolean filtered) {
        return 1 + ((scan.blocks() - 1) * NEXT_PAGE + scanCpu(scan, filtered)) / RANDOM_PAGE;
    }

    private static double scanCpu(Operation.Scan scan, boolean filtered) {
        return scan.starts()
                * (FIRST_ROW
                        + scan.rows() * (NEXT_ROW + (filtered ? TESTED_ROW : 0) + (scan.starts() > 1 ? LOOP_ROW : 0)));
    }

    /** The levels above the leaves are taken to be in memory. */
    @Override
    public double indexScan(Search search) {
        Lookup lookup = search.lookup();
        double leaves = lookup.index().leafBlocks();
        double joining = search.repeated() ? lookup.rowsFound() * LOOP_ROW : 0;
        return differentPages(lookup.keys().probes(), leaves)
                + (Math.min(leaves, lookup.furtherLeaves()) * NEXT_PAGE + searchCpu(lookup) + joining) / RANDOM_PAGE;
    }

    private static double searchCpu(Lookup lookup) {
        return lookup.keys().probes() * FIRST_ROW + lookup.rowsFound() * NEXT_ROW;
    }

    /** The optimizer knows nothing of the rows' order. It charges each page once, so the tipping point is no fixed share. */
    @Override
    public double rowFetch(double starts, double rows, double runs, double tableBlocks) {
        double lookups = Math.max(1, starts * rows);
        return differentPages(lookups, tableBlocks) + lookups * (FIRST_ROW + LOOP_ROW) / RANDOM_PAGE;
    }

    /** The keys from several indexes are matched by a join of their own. */
    @Override
    public double bitmapFetch(double starts, double rows, double tableRows, double tableBlocks) {
        return HASH_START / RANDOM_PAGE + rowFetch(starts, rows, rows, tableBlocks);
    }

    private static double differentPages(double gets, double pages) {
        return Math.max(1, Occupancy.groupsHit(pages, 1 / pages, gets));
    }

    @Override
    public double hashJoin(Cardinality build, Cardinality probe) {
        return (HASH_START + build.rows() * BUILD_ROW + probe.rows() * PROBE_ROW) / RANDOM_PAGE;
    }

    @Override
    public double sort(Cardinality input) {
        return (SORT_START + sortCpu(input.rows())) / RANDOM_PAGE;
    }

    private static double sortCpu(double rows) {
        return rows * StrictMath.log(Math.max(1, rows)) / StrictMath.log(2) * COMPARISON;
    }

    /** The serial plan is chosen first, and then runs at the degree that it gets. */
    @Override
    public double inParallel(double cost, int degree) {
        return cost;
    }
}
