package goldilint.rule.design;

import goldilint.rule.Threshold;

/** The thresholds of the two rules that advise a distribution. They share one search. */
public final class DistributionLimits {
    public static final String DATA_MOVEMENT = "data-movement";
    public static final String SKEWED_DISTRIBUTION = "skewed-distribution";

    public static final Threshold LEAST_SECONDS = new Threshold(DATA_MOVEMENT, "min_seconds", 10, 0, 1e9);
    public static final Threshold LEAST_SHARE = new Threshold(DATA_MOVEMENT, "min_share", 0.2, 0, 1);
    public static final Threshold SMALLEST_MOVED = new Threshold(DATA_MOVEMENT, "min_table_rows", 1_000_000, 1, 1e12);
    public static final Threshold LARGEST_REPLICA = new Threshold(DATA_MOVEMENT, "max_replica_gb", 2, 0.001, 1000);
    public static final Threshold LEAST_SKEW = new Threshold(SKEWED_DISTRIBUTION, "min_skew", 2, 1.1, 60);
    public static final Threshold SMALLEST_SKEWED =
            new Threshold(SKEWED_DISTRIBUTION, "min_table_rows", 30_000_000, 1, 1e12);

    private DistributionLimits() {}
}
