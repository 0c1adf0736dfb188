package goldilint.rule.scan;

import goldilint.advice.Assessment;
import goldilint.catalog.Compression;
import goldilint.catalog.Table;
import goldilint.catalog.TableSegment;
import goldilint.engine.Hardware;
import goldilint.engine.oracle.FullScan;
import goldilint.engine.oracle.Offload;
import goldilint.estimate.TableSize;
import goldilint.finding.Chart;
import goldilint.finding.Evidence;
import goldilint.finding.ExecutionPlans;
import goldilint.finding.Figure;
import goldilint.finding.Input;
import goldilint.finding.Metric;
import goldilint.sim.scan.ScanCost;
import goldilint.source.Origin;
import goldilint.source.Sourced;
import goldilint.source.Spelling;
import goldilint.source.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Presents the runs of one scan: inputs, figures, the options compared and their charts. */
record ScanEvidence(TableScan scan) {
    private static final String MODEL = "smart-scan";
    private static final Metric BYTES = new Metric("bytes_to_database", "bytes sent to the database", Unit.BYTES);
    private static final Metric SECONDS = new Metric("seconds", "scan time", Unit.SECONDS);
    private static final Metric COLUMNS = new Metric("columns", "columns per scan", Unit.COUNT);
    private static final Metric OFFLOADED = new Metric("offloaded", "offloaded", Unit.FLAG);

    Evidence healthy() {
        ScanOption current = scan.asItStands();
        return Evidence.healthy(MODEL, inputs(), figures(current), List.of(), () -> charts(List.of(current), null));
    }

    Evidence advising(ScanComparison comparison, List<ScanOption> otherRemedies) {
        ScanOption advised = comparison.advised();
        List<ScanOption> options = new ArrayList<>(List.of(advised, comparison.current()));
        options.addAll(1, otherRemedies);
        List<Input> inputs = new ArrayList<>(inputs());
        inputs.add(new Input("HCC compression ratio", TableSize.compressionRatio(Compression.HCC), Origin.ASSUMED));
        return new Evidence(
                MODEL,
                inputs,
                figures(comparison.current()),
                figures(advised),
                List.of(),
                options.stream()
                        .map(each ->
                                new Evidence.Option(each.name(), figures(each), each.equals(advised), each.drawback()))
                        .toList(),
                Assessment.sensitivity(SECONDS, comparison, comparison.variants()),
                "Smart Scan starts at about " + Unit.BYTES.format(Offload.smallestBytes(comparison.hardware()))
                        + ", or " + scan.smallestRows()
                        + " rows of this table; a smaller scan goes through the buffer cache.",
                () -> charts(options, advised),
                ExecutionPlans.NONE);
    }

    private List<Input> inputs() {
        Table table = scan.table();
        FullScan read = scan.read();
        Hardware hardware = scan.workload().hardware();
        Offload offload = TableScan.offload(scan.workload());
        Sourced<Double> rowBytes = read.projectedRowBytes();
        return List.of(
                Input.of("system.exadata", Sourced.snapshotOr(offload.system().exadata(), offload.mayBeExadata())),
                Input.of(table.name(), "num_rows", read.size().rows()),
                Input.of(table.name(), "blocks", read.size().blocks()),
                Input.of(table.name(), "compression", compression()),
                new Input("columns referenced", Offload.referencedColumns(read.use()), Origin.QUERY),
                Input.of("share of rows kept", read.keptShare()),
                new Input("bytes returned per row", Math.round(rowBytes.value()), rowBytes.origin()),
                Input.of("degree", TableSegment.shown(table, scan.degree(), table.declaredDegree())),
                hardware.input(Hardware.Spec.BUFFER_CACHE_MB),
                hardware.input(Hardware.Spec.SCAN_MB_PER_SECOND),
                hardware.input(Hardware.Spec.STORAGE_MB_PER_SECOND));
    }

    /** That of the first segment read that lacks HCC, which is the one that decides. */
    private Sourced<String> compression() {
        Table table = scan.table();
        Sourced<Compression> deciding = Stream.concat(
                        scan.read().pruning().withoutHcc().stream(),
                        TableSegment.allOf(table).stream().filter(TableSegment::isHcc))
                .map(TableSegment::compression)
                .findFirst()
                .orElse(table.compression());
        Sourced<Compression> shown =
                TableSegment.shown(table, deciding, table.segment().compression());
        return new Sourced<>(Spelling.of(shown.value()), shown.origin());
    }

    private List<Figure> figures(ScanOption option) {
        ScanCost cost = scan.costOf(option);
        return List.of(
                SECONDS.of(cost.seconds()),
                BYTES.of(Math.rint(cost.bytesToDatabase())),
                COLUMNS.of(option.columns()),
                OFFLOADED.of(option.segments().offloadedShare() == 1 ? 1 : 0));
    }

    private List<Chart> charts(List<ScanOption> options, @Nullable ScanOption advised) {
        Function<ToDoubleFunction<ScanOption>, List<Chart.Bar>> bars = figure -> options.stream()
                .map(option -> new Chart.Bar(option.name(), figure.applyAsDouble(option), option.equals(advised)))
                .toList();
        return List.of(
                new Chart.Bars(
                        "Columns against the limit",
                        new Chart.Axis(COLUMNS.label(), Unit.COUNT, false),
                        bars.apply(ScanOption::columns),
                        new Chart.Bar("limit without HCC", scan.limit(), false)),
                new Chart.Bars(
                        "Bytes sent to the database",
                        new Chart.Axis("bytes", Unit.BYTES, false),
                        bars.apply(option -> scan.costOf(option).bytesToDatabase()),
                        null));
    }
}
