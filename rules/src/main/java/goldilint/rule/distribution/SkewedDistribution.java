package goldilint.rule.distribution;

import goldilint.catalog.Table;
import goldilint.engine.DistributedEngine;
import goldilint.engine.Skew;
import goldilint.finding.Finding;
import goldilint.finding.Saving;
import goldilint.rule.ModelRule;
import goldilint.rule.Workload;
import goldilint.rule.columnstore.TableDesigns;
import goldilint.rule.design.DistributionAdvice;
import goldilint.rule.design.DistributionLimits;
import goldilint.rule.design.MovingStatement;
import goldilint.rule.design.Redistribution;
import goldilint.source.Dialect;
import goldilint.source.MissingInput;
import goldilint.source.Origin;
import goldilint.source.Prose;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** A large table whose hash key puts far more than its share of the rows in one distribution. */
final class SkewedDistribution extends ModelRule {
    /** Assumed, and only for ranking against other models: a distribution scans ten rowgroups a second. */
    private static final double SECONDS_PER_ROW = 1e-7;

    SkewedDistribution() {
        super(
                DistributionLimits.SKEWED_DISTRIBUTION,
                Set.of(Dialect.SYNAPSE),
                DistributionLimits.LEAST_SKEW,
                DistributionLimits.SMALLEST_SKEWED);
    }

    @Override
    public boolean judgesTables() {
        return true;
    }

    @Override
    public List<Finding> check(Workload workload) {
        DistributionAdvice advice = TableDesigns.distributions(workload).orElseThrow();
        return advice.all().stream()
                .filter(change -> change.reason() == Redistribution.Reason.SKEW)
                .map(change -> finding(
                        RedistributionFinding.of(workload, advice.movement(), change),
                        advice.movement().engine()))
                .toList();
    }

    /** The large tables whose hash key has no statistics. */
    @Override
    public MissingInput needsBesideSize() {
        return MissingInput.KEY_VALUES;
    }

    @Override
    public List<Table> lackingStatistics(Workload workload) {
        DistributedEngine engine = workload.engine().distributed().orElseThrow();
        return workload.catalog().tables().stream()
                .filter(table -> DistributionAdvice.mayChange(table)
                        && !workload.sizes().of(table).isUnknown()
                        && workload.sizes().rows(table) >= workload.valueOf(DistributionLimits.SMALLEST_SKEWED)
                        && engine.skew(table, DistributedEngine.current(table)).origin() == Origin.ASSUMED)
                .toList();
    }

    private Finding finding(RedistributionFinding report, DistributedEngine engine) {
        Table table = report.change().table();
        Skew today = engine.skew(table, DistributedEngine.current(table));
        double fullest = Collections.max(today.rows());
        double spared = fullest
                - Collections.max(engine.skew(table, report.change().advised()).rows());
        long empty = today.rows().stream().filter(rows -> rows == 0).count();
        String message = table + " is skewed under " + table.distribution() + ": "
                + (today.measured()
                        ? "its fullest distribution holds " + Prose.count(fullest)
                        : "judging by the key's statistics, its fullest distribution holds about "
                                + Prose.roughly(fullest))
                + " rows, " + Prose.roughly(today.multiple()) + " times the average, and every scan waits for it"
                + (empty == 0 ? "." : "; " + empty + " of the " + today.rows().size() + " distributions are empty.");
        double scans = Math.max(
                1,
                report.statements().stream()
                        .mapToDouble(MovingStatement::weight)
                        .sum());
        return report.finding(
                id(),
                message,
                new Saving(
                        Prose.roughly(spared) + " rows in the fullest distribution",
                        spared * SECONDS_PER_ROW * scans,
                        "over all scans, which no longer wait for one overfull part of the table"));
    }
}
