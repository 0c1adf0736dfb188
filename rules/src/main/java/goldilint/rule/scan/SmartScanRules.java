package goldilint.rule.scan;

import goldilint.finding.Evidence;
import goldilint.finding.Simulation;
import goldilint.rule.Rule;
import goldilint.rule.RuleFamily;
import goldilint.rule.Threshold;
import goldilint.rule.Workload;
import goldilint.source.Dialect;
import java.util.List;
import java.util.Objects;

/** The smart-scan model and its rule. */
public final class SmartScanRules implements RuleFamily {
    public static final Threshold MAX_COLUMNS = new Threshold(WideProjection.ID, "max_columns", 254, 2, 4096);

    @Override
    public List<Rule> rules() {
        return List.of(new WideProjection());
    }

    @Override
    public List<Simulation> simulate(Workload workload) {
        if (workload.dialect() != Dialect.ORACLE) {
            return List.of();
        }
        return workload.judged().stream()
                .flatMap(query -> TableScan.in(workload, query).stream())
                .map(scan ->
                        new Simulation(scan.statement().span(), scan.table().name(), evidence(scan)))
                .toList();
    }

    private static Evidence evidence(TableScan scan) {
        return scan.isBlockedOnlyByWidth()
                ? Objects.requireNonNull(WideProjection.judge(List.of(scan)).advice())
                        .evidence()
                : new ScanEvidence(scan).healthy();
    }
}
