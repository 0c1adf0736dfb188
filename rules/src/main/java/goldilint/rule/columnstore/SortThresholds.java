package goldilint.rule.columnstore;

import goldilint.rule.Threshold;
import goldilint.rule.Workload;
import java.util.function.Predicate;

/** What a rule asks of a sort before it advises one. */
record SortThresholds(Threshold gain, Threshold saved, Threshold warningRows) {
    static SortThresholds of(String rule) {
        return new SortThresholds(
                EliminationGain.threshold(rule),
                new Threshold(rule, "min_rowgroups_saved", 1000, 1, 1e12),
                RebuildRule.warningRows(rule));
    }

    Threshold[] all() {
        return new Threshold[] {gain, saved, warningRows};
    }

    /** It holds if all queries together gain enough, or if some do and save much work. */
    Predicate<RowgroupComparison> claim(Workload workload) {
        double factor = workload.valueOf(gain);
        double rowgroups = workload.valueOf(saved);
        return comparison -> {
            // To read the same rows in fewer, larger rowgroups is no gain of the sort's.
            double merged = comparison.before().counts().rowgroups()
                    / Math.max(1, comparison.after().counts().rowgroups());
            double needed = factor * Math.max(1, merged);
            return comparison.gains(needed) || comparison.changed(needed).saves(needed, rowgroups);
        };
    }
}
