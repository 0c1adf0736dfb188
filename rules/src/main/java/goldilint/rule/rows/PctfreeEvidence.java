package goldilint.rule.rows;

import goldilint.advice.Assessment;
import goldilint.advice.Variant;
import goldilint.catalog.ObjectName;
import goldilint.catalog.TableSegment;
import goldilint.finding.Chart;
import goldilint.finding.Evidence;
import goldilint.finding.ExecutionPlans;
import goldilint.finding.Figure;
import goldilint.finding.Input;
import goldilint.finding.Metric;
import goldilint.sim.rows.RowKind;
import goldilint.sim.rows.RowLoad;
import goldilint.sim.rows.RowMigration;
import goldilint.sim.rows.SpaceUsage;
import goldilint.source.Origin;
import goldilint.source.Sourced;
import goldilint.source.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Presents one table's row-migration runs: inputs, figures, the values compared and the sweep. */
record PctfreeEvidence(HeapTable heap) {
    static final Metric MIGRATED_SHARE = new Metric("migrated_share", "share of rows migrated", Unit.SHARE);
    static final Metric FINAL_BLOCKS = new Metric("final_blocks", "blocks after the updates", Unit.COUNT);

    private static final String MODEL = "row-migration";
    private static final Metric MIGRATED_ROWS = new Metric("migrated_rows", "migrated rows", Unit.COUNT);
    private static final Metric OUTGROWN_ROWS = new Metric("outgrown_rows", "rows that outgrow PCTFREE", Unit.COUNT);
    private static final Metric CHAINED_ROWS = new Metric("chained_rows", "rows longer than a block", Unit.COUNT);
    private static final Metric PCTFREE = new Metric("pctfree", "PCTFREE", Unit.COUNT);
    private static final Metric BLOCKS = new Metric("blocks", "blocks after the load", Unit.COUNT);
    private static final Metric HANDED_BACK =
            new Metric("handed_back_blocks", "blocks Smart Scan cannot filter", Unit.COUNT);

    /** The runners-up lie this far to either side of the advice. */
    private static final int RUNNER_UP_POINTS = 5;

    private static final int SWEEP_PAST_POINTS = 15;

    Evidence healthy() {
        List<Figure> current = figures(heap.current(), MIGRATED_SHARE);
        return Evidence.healthy(MODEL, inputs(), current, measured(), () -> charts(null));
    }

    Evidence advising(
            PctfreeComparison comparison,
            Metric headline,
            List<Variant<PctfreeComparison>> variants,
            String breakEven) {
        SpaceUsage advised = comparison.advised();
        return new Evidence(
                MODEL,
                inputs(),
                figures(heap.current(), headline),
                figures(advised, headline),
                measured(),
                options(advised, headline),
                Assessment.sensitivity(headline, comparison, variants),
                breakEven,
                () -> charts(advised),
                ExecutionPlans.NONE);
    }

    private List<Input> inputs() {
        ObjectName table = heap.table().name();
        RowLoad load = heap.load();
        Origin growth = heap.basis() == RowGrowth.Basis.SNAPSHOT ? Origin.SNAPSHOT : Origin.ASSUMED;
        Origin grown = growth == Origin.SNAPSHOT || heap.basis() == RowGrowth.Basis.STATEMENTS
                ? growth
                : heap.size().rowBytes().origin();
        List<Input> inputs = new ArrayList<>(List.of(
                Input.of(table, "num_rows", heap.size().rows()),
                Input.of(
                        table,
                        "pctfree",
                        TableSegment.shown(
                                heap.table(),
                                heap.setting().segment().pctfree(),
                                heap.table().segment().pctfree())),
                Input.of(table, "growth.insert_bytes", new Sourced<>(Math.round(load.meanInsertBytes()), growth)),
                Input.of(table, "growth.final_bytes", new Sourced<>(Math.round(load.meanFinalBytes()), grown))));
        if (load.grows()) {
            inputs.add(Input.of(
                    table,
                    "growth.timing",
                    new Sourced<>(timing(load), heap.timingIsAssumed() ? Origin.ASSUMED : Origin.SNAPSHOT)));
        }
        Long chained = heap.table().stats().chainedRows();
        if (heap.basis() == RowGrowth.Basis.CHAIN_COUNT && chained != null) {
            inputs.add(Input.of(table, "chain_cnt", new Sourced<>(chained, Origin.SNAPSHOT)));
        }
        if (heap.setting().tableShare().value() < 1) {
            inputs.add(
                    Input.of("share of rows under this PCTFREE", heap.setting().tableShare()));
        }
        boolean sized = heap.table().stats().blockBytes() != null
                || heap.workload().system().blockBytes() != null;
        inputs.add(Input.of(
                table,
                "block_size",
                new Sourced<>(load.layout().blockBytes(), sized ? Origin.SNAPSHOT : Origin.ASSUMED)));
        return inputs;
    }

    private static String timing(RowLoad load) {
        return load.kinds().stream()
                .filter(RowKind::grows)
                .map(kind -> kind.delayRows() == RowKind.AFTER_LOAD
                        ? "after-load"
                        : kind.delayRows() == RowKind.IMMEDIATE ? "immediate" : kind.delayRows() + " rows later")
                .distinct()
                .collect(Collectors.joining(", "));
    }

    private List<Figure> figures(SpaceUsage usage, Metric headline) {
        List<Figure> figures = new ArrayList<>(List.of(
                MIGRATED_SHARE.of(usage.migratedShare()),
                FINAL_BLOCKS.of((double) usage.finalBlocks()),
                BLOCKS.of((double) usage.blocks()),
                OUTGROWN_ROWS.of((double) usage.outgrownRows()),
                MIGRATED_ROWS.of((double) usage.migratedRows()),
                PCTFREE.of(usage.pctfree())));
        if (heap.current().chainedRows() > 0) {
            figures.add(CHAINED_ROWS.of((double) usage.chainedRows()));
        }
        if (Boolean.TRUE.equals(heap.workload().system().exadata())) {
            figures.add(HANDED_BACK.of((double) usage.blocksWithStubs()));
        }
        figures.sort(Comparator.comparing(figure -> !figure.metric().equals(headline)));
        return figures;
    }

    private List<Figure> measured() {
        Long chained = heap.table().stats().chainedRows();
        return chained != null ? List.of(MIGRATED_ROWS.of((double) chained)) : List.of();
    }

    private List<Evidence.Option> options(SpaceUsage advised, Metric headline) {
        int now = heap.setting().pctfree();
        return IntStream.of(
                        advised.pctfree(),
                        advised.pctfree() + RUNNER_UP_POINTS,
                        advised.pctfree() - RUNNER_UP_POINTS,
                        now)
                .filter(pctfree -> pctfree >= 0 && pctfree <= RowMigration.HIGHEST_PCTFREE)
                .distinct()
                .mapToObj(heap.model()::at)
                .map(usage -> new Evidence.Option(
                        "PCTFREE " + usage.pctfree() + (usage.pctfree() == now ? " (now)" : ""),
                        figures(usage, headline),
                        usage.equals(advised),
                        remark(usage, advised)))
                .toList();
    }

    private static String remark(SpaceUsage usage, SpaceUsage advised) {
        if (usage.migratedRows() > advised.migratedRows() || usage.equals(advised)) {
            return "";
        }
        if (usage.pctfree() < advised.pctfree()) {
            return "leaves too little margin";
        }
        double extra = usage.blocksBeyond(advised);
        return extra > 0 ? Unit.SHARE.format(extra) + " more blocks" : "";
    }

    private List<Chart> charts(@Nullable SpaceUsage advised) {
        return List.of(
                sweep("Migrated rows against PCTFREE", "rows migrated", Unit.SHARE, SpaceUsage::migratedShare, advised),
                sweep(
                        "Table size against PCTFREE",
                        "size after the updates",
                        Unit.BYTES,
                        usage -> heap.bytesOf((double) usage.finalBlocks()),
                        advised));
    }

    private Chart sweep(
            String title, String label, Unit unit, ToDoubleFunction<SpaceUsage> figure, @Nullable SpaceUsage advised) {
        Function<SpaceUsage, Chart.Point> point =
                usage -> new Chart.Point(usage.pctfree(), figure.applyAsDouble(usage));
        List<Chart.Mark> marks =
                Chart.Mark.of(point.apply(heap.current()), advised == null ? null : point.apply(advised));
        int highestMark = Math.max(heap.setting().pctfree(), advised == null ? 0 : advised.pctfree());
        List<Chart.Point> points = IntStream.rangeClosed(
                        0, Math.min(RowMigration.HIGHEST_PCTFREE, highestMark + SWEEP_PAST_POINTS))
                .mapToObj(heap.model()::at)
                .map(point)
                .toList();
        return new Chart.Lines(
                title,
                new Chart.Axis("PCTFREE", Unit.COUNT, false),
                new Chart.Axis(label, unit, false),
                List.of(new Chart.Series(label, points)),
                marks,
                List.of());
    }
}
