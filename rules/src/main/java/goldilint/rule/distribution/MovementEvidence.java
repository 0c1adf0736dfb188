package goldilint.rule.distribution;

import goldilint.catalog.Distribution;
import goldilint.catalog.Table;
import goldilint.engine.DistributedEngine;
import goldilint.engine.MovementPlan;
import goldilint.finding.Chart;
import goldilint.finding.Evidence;
import goldilint.finding.ExecutionPlans;
import goldilint.finding.Figure;
import goldilint.finding.Input;
import goldilint.finding.Metric;
import goldilint.rule.Workload;
import goldilint.source.Origin;
import goldilint.source.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a statement, or a workload, moves today, as a report shows it.
 *
 * @param tables those whose sizes and distributions are listed and drawn
 */
record MovementEvidence(Workload workload, List<Table> tables, MovementPlan current) {
    static final String MODEL = "data-movement";

    private static final Metric BYTES_MOVED = new Metric("bytes_moved", "bytes moved", Unit.BYTES);
    private static final Metric ROWS_MOVED = new Metric("rows_moved", "rows moved", Unit.COUNT);
    private static final Metric SECONDS = new Metric("seconds", "data movement time", Unit.SECONDS);

    static List<Figure> figures(MovementPlan plan) {
        return List.of(BYTES_MOVED.of(plan.bytesMoved()), ROWS_MOVED.of(plan.rowsMoved()), SECONDS.of(plan.seconds()));
    }

    Evidence healthy() {
        return advising(null, DistributedEngine::current, List.of());
    }

    /** Today against what moves once the tables are distributed as the function says. */
    Evidence advising(
            @Nullable MovementPlan advised, Function<Table, Distribution> design, List<Evidence.Option> options) {
        return new Evidence(
                MODEL,
                inputs(),
                figures(current),
                advised == null ? List.of() : figures(advised),
                List.of(),
                options,
                null,
                null,
                () -> charts(advised, design),
                new ExecutionPlans(
                        current.steps(),
                        advised == null ? List.of() : advised.steps(),
                        List.of(),
                        current.steps().isEmpty() ? List.of() : List.of("Only data movement is timed.")));
    }

    private List<Chart> charts(@Nullable MovementPlan advised, Function<Table, Distribution> design) {
        List<Chart> charts = new ArrayList<>();
        MovementCharts.moves(current, advised).ifPresent(charts::add);
        for (Table table : tables) {
            MovementCharts.distributions(engine(), table, design.apply(table)).ifPresent(charts::add);
        }
        return charts;
    }

    private List<Input> inputs() {
        List<Input> inputs = new ArrayList<>();
        for (Table table : tables) {
            inputs.add(Input.of(
                    table.name(), "num_rows", workload.sizes().of(table).rows()));
            inputs.add(new Input(
                    Input.key(table.name(), "distribution"),
                    DistributedEngine.current(table).toString(),
                    table.is(Table.Trait.SNAPSHOT_ONLY) ? Origin.SNAPSHOT : Origin.DDL));
        }
        inputs.add(Input.of("system.service_level", engine().serviceLevel()));
        return inputs;
    }

    private DistributedEngine engine() {
        return workload.engine().distributed().orElseThrow();
    }
}
