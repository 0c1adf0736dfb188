package goldilint.rule.scan;

import goldilint.engine.Hardware;
import goldilint.finding.Fix;
import goldilint.sim.scan.ScanCost;
import goldilint.sim.scan.SegmentScan;
import goldilint.sim.scan.SmartScan;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One way to run a scan.
 *
 * @param columns the most that one scan returns
 * @param scans more than one for a self-join
 * @param fix absent for the scan as it stands, and for a remedy that cannot be written for this statement
 * @param drawback why it is not to be advised, whatever its figures; empty if it may be
 */
record ScanOption(
        String name,
        int columns,
        SegmentScan segments,
        int scans,
        @Nullable Supplier<Fix> fix,
        String drawback) {
    ScanCost cost(Hardware hardware, int degree) {
        SmartScan exadata = new SmartScan(degree, hardware.scanBytesPerSecond(), hardware.storageBytesPerSecond());
        return scans > 1 ? exadata.selfJoined(segments, scans) : exadata.run(segments);
    }

    boolean isAdvisable() {
        return drawback.isEmpty();
    }

    /** A drawback that it already has stays. */
    ScanOption withDrawback(String reason) {
        return isAdvisable() ? new ScanOption(name, columns, segments, scans, fix, reason) : this;
    }

    /** One that has no SQL is offered only for what it saves. */
    Optional<Fix.Alternative> asAlternative(TableScan scan) {
        if (fix == null) {
            return Optional.empty();
        }
        Fix written = fix.get();
        if (!isAdvisable() && !written.sql().isEmpty()) {
            return Optional.of(new Fix.Alternative(
                    written.action(), written.sql(), written.cost() + " Not advised: " + drawback + "."));
        }
        ScanComparison comparison = ScanComparison.of(scan, this);
        return isAdvisable() || comparison.saved().seconds() > 0
                ? Optional.of(written.asAlternative(ScanMessages.saving(comparison)))
                : Optional.empty();
    }
}
