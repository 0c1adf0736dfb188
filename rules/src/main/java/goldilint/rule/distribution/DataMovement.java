package goldilint.rule.distribution;

import goldilint.algebra.TableUse;
import goldilint.catalog.Distribution;
import goldilint.catalog.Table;
import goldilint.engine.DistributedEngine;
import goldilint.finding.Finding;
import goldilint.finding.Saving;
import goldilint.rule.ModelRule;
import goldilint.rule.Workload;
import goldilint.rule.columnstore.TableDesigns;
import goldilint.rule.design.DistributionAdvice;
import goldilint.rule.design.DistributionLimits;
import goldilint.rule.design.Redistribution;
import goldilint.rule.design.Redistribution.Reason;
import goldilint.source.Dialect;
import goldilint.source.MissingInput;
import goldilint.source.Prose;
import goldilint.source.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** A table whose distribution makes its statements move rows that another would leave in place. */
final class DataMovement extends ModelRule {
    private static final double NEARLY_ALL = 0.9;

    DataMovement() {
        super(
                DistributionLimits.DATA_MOVEMENT,
                Set.of(Dialect.SYNAPSE),
                DistributionLimits.LEAST_SECONDS,
                DistributionLimits.LEAST_SHARE,
                DistributionLimits.SMALLEST_MOVED,
                DistributionLimits.LARGEST_REPLICA);
    }

    @Override
    public boolean judgesTables() {
        return true;
    }

    @Override
    public List<Finding> check(Workload workload) {
        DistributionAdvice advice = TableDesigns.distributions(workload).orElseThrow();
        List<Finding> findings = new ArrayList<>(KeyTypeMismatch.findings(workload, advice));
        for (Redistribution change : advice.all()) {
            RedistributionFinding report = RedistributionFinding.of(workload, advice.movement(), change);
            if (change.reason() == Reason.OVERSIZED_REPLICA) {
                findings.add(oversized(report, advice.movement().engine()));
            } else if (change.reason() == Reason.MOVEMENT
                    || (change.reason() == Reason.SLIGHT_GAIN
                            && change.guess() == null
                            && change.gain().share() >= workload.valueOf(DistributionLimits.LEAST_SHARE)
                            && !TableDesigns.isRebuilt(workload, change.table()))) {
                findings.add(moving(report));
            }
        }
        return findings;
    }

    /** Whether to hash or to replicate turns on the size, so a table without one is not judged. */
    @Override
    public List<Table> lackingStatistics(Workload workload) {
        return workload.judged().stream()
                .flatMap(query -> query.allBlocks().stream())
                .filter(block -> block.sources().size() > 1)
                .flatMap(block -> block.tables().stream())
                .map(TableUse::table)
                .distinct()
                .filter(table -> DistributionAdvice.mayChange(table)
                        && !Distribution.REPLICATE.equals(table.distribution())
                        && workload.sizes().of(table).isUnknown())
                .toList();
    }

    private Finding moving(RedistributionFinding report) {
        Redistribution change = report.change();
        int count = report.statements().size();
        double saved = report.today().bytesMoved() - report.advised().bytesMoved();
        String readers = change.guess() == MissingInput.VIEW_READERS ? "view" : "statement";
        String message = change.table() + " is distributed as " + change.table().distribution() + ", and "
                + (count == 1
                        ? "the one " + readers + " that uses it moves "
                        : "the " + count + " " + readers + "s that use it move ")
                + Unit.BYTES.format(report.today().bytesMoved()) + " between distributions. With " + change.advised()
                + report.partners()
                + (report.advised().moves().isEmpty()
                        ? ", nothing would move."
                        : ", that would be " + Unit.BYTES.format(Math.abs(saved))
                                + (saved < 0
                                        ? " more, but less time would be lost to skew and to rebuilding "
                                                + "replicated tables."
                                        : " less."))
                + (!report.partners().isEmpty()
                                && change.gain().bytes() > 0
                                && change.gain().bytes() < NEARLY_ALL * saved
                        ? " This table's change accounts for "
                                + Unit.BYTES.format(change.gain().bytes()) + " of the saving."
                        : "");
        return report.finding(
                id(),
                message,
                new Saving(
                        Prose.time(change.gain().seconds()) + " of data movement",
                        change.gain().seconds()));
    }

    private Finding oversized(RedistributionFinding report, DistributedEngine engine) {
        Table table = report.change().table();
        double seconds = engine.replicaSeconds(table);
        String message = table + " is replicated, but its "
                + Prose.count(report.workload().sizes().rows(table)) + " rows are far over the "
                + Unit.BYTES.format(report.workload().valueOf(DistributionLimits.LARGEST_REPLICA) * 1e9)
                + " guideline for a replicated table: each compute node holds a full copy, and takes about "
                + Prose.time(seconds)
                + " to rebuild it after each write.";
        return report.finding(id(), message, new Saving(Prose.time(seconds) + " after each write", seconds));
    }
}
