package goldilint.rule.scan;

import goldilint.advice.Assessment;
import goldilint.advice.Remedies;
import goldilint.catalog.Table;
import goldilint.engine.oracle.Offload;
import goldilint.finding.Finding;
import goldilint.finding.Severity;
import goldilint.rule.ModelRule;
import goldilint.rule.Threshold;
import goldilint.rule.Workload;
import goldilint.source.MissingInput;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A scan returns too many columns for Smart Scan, so every block goes to the database. */
final class WideProjection extends ModelRule {
    static final String ID = "wide-projection";

    private static final Threshold MIN_GAIN = new Threshold(ID, "min_bytes_gain", 2, 1, 1e9);

    /** The scans that only their width keeps from offloading, by statement and table, those that lose most first. */
    private record BlockedScans(List<List<TableScan>> all) {}

    WideProjection() {
        super(ID, ORACLE, SmartScanRules.MAX_COLUMNS, MIN_GAIN);
    }

    @Override
    public List<Finding> check(Workload workload) {
        return blockedScans(workload).map(WideProjection::judge).toList();
    }

    @Override
    public List<Table> lackingStatistics(Workload workload) {
        return blockedScans(workload)
                .map(instances -> instances.get(0).table())
                .filter(table -> workload.sizes().of(table).isUnknown())
                .distinct()
                .toList();
    }

    private static Stream<List<TableScan>> blockedScans(Workload workload) {
        return workload.study(BlockedScans.class, WideProjection::findBlockedScans).all().stream();
    }

    private static BlockedScans findBlockedScans(Workload workload) {
        Offload offload = TableScan.offload(workload);
        return new BlockedScans(workload.judged().stream()
                .filter(query -> query.tables().stream().anyMatch(offload::isTooWide))
                .flatMap(query -> TableScan.in(workload, query).stream()
                        .filter(TableScan::isBlockedOnlyByWidth)
                        .sorted(Comparator.comparingDouble(scan -> -scan.read().discardedRows()))
                        .collect(Collectors.groupingBy(TableScan::table, LinkedHashMap::new, Collectors.toList()))
                        .values()
                        .stream())
                .toList());
    }

    /** Advises the fastest remedy that has no drawback, or else fewer columns. */
    static Finding judge(List<TableScan> instances) {
        TableScan scan = instances.get(0);
        Workload workload = scan.workload();
        Predicate<ScanComparison> gains = comparison -> comparison.gains(workload.valueOf(MIN_GAIN));
        ScanOption fewerColumns = ScanRemedies.fewerColumns(scan);
        List<ScanOption> remedies = Remedies.bestFirst(
                Stream.of(ScanRemedies.hcc(scan), ScanRemedies.selfJoin(instances), fewerColumns)
                        .map(each -> gains.test(ScanComparison.of(scan, each))
                                ? each
                                : each.withDrawback("it gains too little"))
                        .toList(),
                ScanOption::isAdvisable,
                each -> scan.costOf(each).seconds());
        ScanOption advised = remedies.get(0).isAdvisable() ? remedies.get(0) : fewerColumns;
        List<ScanOption> others =
                remedies.stream().filter(each -> !each.equals(advised)).toList();

        ScanComparison comparison = ScanComparison.of(scan, advised);
        Assessment<ScanComparison> bySize =
                Assessment.of(comparison, gains).tryingEach(comparison.smallest(), ScanComparison::bypassesTheCache);
        MissingInput missing = bySize.restingOn(workload.system().exadata() == null ? MissingInput.PLATFORM : null)
                .restingOn(workload.guessAbout(scan.query()))
                .missing();
        String caveats = ScanMessages.caveats(bySize);
        return new Finding(
                ID,
                caveats.isEmpty() ? Severity.WARNING : Severity.NOTE,
                scan.statement().span(),
                scan.table().name(),
                ScanMessages.consequence(comparison) + caveats + ".",
                new Finding.Advice(
                        () -> new ScanEvidence(scan).advising(comparison, others),
                        () -> ScanRemedies.fix(scan, advised, others),
                        ScanMessages.saving(comparison)),
                missing,
                related(instances));
    }

    private static List<Finding.Related> related(List<TableScan> instances) {
        TableScan first = instances.get(0);
        return instances.stream()
                .map(instance -> instance.read().use().span())
                .filter(span ->
                        instances.size() > 1 || !first.statement().span().contains(span))
                .distinct()
                .map(span -> new Finding.Related(span, "scans " + first.table().name()))
                .toList();
    }
}
