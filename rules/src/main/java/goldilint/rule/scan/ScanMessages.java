package goldilint.rule.scan;

import goldilint.advice.Assessment;
import goldilint.catalog.Compression;
import goldilint.catalog.SystemStats;
import goldilint.engine.oracle.Offload;
import goldilint.engine.oracle.OracleFeature;
import goldilint.estimate.PartitionPruning;
import goldilint.finding.Saving;
import goldilint.sim.scan.ScanCost;
import goldilint.source.MissingInput;
import goldilint.source.Prose;
import goldilint.source.Unit;

/** The wording of a finding on a scan. */
final class ScanMessages {
    private ScanMessages() {}

    static String consequence(ScanComparison comparison) {
        TableScan scan = comparison.scan();
        String ofTable = " columns of " + scan.table().name() + ", but Smart Scan offloads at most ";
        String cause = scan.columns() > scan.limit()
                ? "This scan returns " + scan.columns() + ofTable + scan.limit()
                : "This scan uses " + Offload.referencedColumns(scan.read().use()) + ofTable + (scan.limit() + 1);
        return cause + " without HCC, so "
                + (scan.read().size().isUnknown()
                        ? "every block goes to the database servers"
                        : Unit.BYTES.format(comparison.current().segments().bytesNotOffloaded())
                                + " go to the database servers unfiltered");
    }

    /** A clause for each reason why the finding is only a note; empty if there is none. */
    static String caveats(Assessment<ScanComparison> bySize) {
        TableScan scan = bySize.comparison().scan();
        SystemStats system = scan.workload().system();
        return when(
                        bySize.missing() == MissingInput.TABLE_SIZE,
                        "this matters at about " + scan.smallestRows() + " rows or more")
                + when(bySize.missing() == MissingInput.PLATFORM, "a large buffer cache would hold the table instead")
                + when(system.exadata() == null, "this applies only on Exadata")
                + when(scan.columns() <= scan.limit(), "it is not certain that filter columns count toward the limit")
                + when(OracleFeature.WIDE_TABLE_OFFLOAD.isIn(system), "release 23 may have lifted the limit")
                + when(mayReadOnlyHcc(scan.read().pruning()), "the segments that it reads may all have HCC")
                + when(!bySize.holds(), "most rows are needed anyway, so offloading would gain little")
                + when(scan.workload().guessAbout(scan.query()) != null, "this assumes that the whole view is read");
    }

    private static String when(boolean holds, String caveat) {
        return holds ? "; " + caveat : "";
    }

    private static boolean mayReadOnlyHcc(PartitionPruning pruning) {
        return (!pruning.settled() && pruning.shareWithoutHcc() < 1)
                || pruning.withoutHcc().stream()
                        .allMatch(segment -> segment.compression().isAssumed()
                                || segment.compression().value() == Compression.MIXED);
    }

    static Saving saving(ScanComparison comparison) {
        TableScan scan = comparison.scan();
        ScanCost saved = comparison.saved();
        return new Saving(
                Prose.time(saved.seconds()) + " and " + Unit.BYTES.format(saved.bytesToDatabase()) + " a run",
                saved.seconds() * scan.workload().executions().of(scan.statement()));
    }
}
