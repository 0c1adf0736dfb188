package goldilint.rule.plan;

import goldilint.advice.PlanComparison;
import goldilint.algebra.TableUse;
import goldilint.catalog.Index;
import goldilint.catalog.SystemStats;
import goldilint.catalog.Table;
import goldilint.catalog.TableStats;
import goldilint.engine.Hardware;
import goldilint.engine.Hardware.Spec;
import goldilint.estimate.Cardinality;
import goldilint.estimate.ColumnDistribution;
import goldilint.estimate.JoinCardinality;
import goldilint.estimate.SegmentSizes;
import goldilint.estimate.TableSize;
import goldilint.finding.Input;
import goldilint.optimizer.PlanNode;
import goldilint.optimizer.PlanOption;
import goldilint.sim.join.Lookup;
import goldilint.sim.join.Operation;
import goldilint.source.Origin;
import goldilint.source.Sourced;
import goldilint.source.Unit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Lists what a comparison of plans rests on, each figure with its origin. */
final class PlanInputs {
    private final Map<String, Input> byName = new LinkedHashMap<>();
    private final SegmentSizes sizes;

    private PlanInputs(SegmentSizes sizes) {
        this.sizes = sizes;
    }

    static List<Input> of(PlanComparison comparison, Hardware hardware, SystemStats system) {
        PlanOption now = comparison.current();
        PlanInputs inputs = new PlanInputs(
                new SegmentSizes(system, now.request().assumptions().unknownRows()));
        now.simulated().slowestLoop().ifPresent(inputs::addLoop);
        Sourced<Integer> degree = now.plan().degree();
        boolean undeclared = degree.origin() == Origin.DDL
                && degree.value() == 1
                && now.plan().tableReads().stream()
                        .allMatch(read -> read.source() instanceof TableUse use
                                && use.table().is(Table.Trait.SNAPSHOT_ONLY));
        inputs.add(new Input("degree", now.plan().highestDegree(), undeclared ? Origin.ASSUMED : degree.origin()));
        now.plan().root().subtree().forEach(inputs::addRead);
        List<Spec> specs = new ArrayList<>();
        if (now.simulated().steps().stream().anyMatch(step -> step.work().singleBlockReads() > 0)) {
            specs.addAll(
                    List.of(Spec.SINGLE_BLOCK_READ_MS, Spec.BUFFER_CACHE_MB, Spec.IO_CONCURRENCY, Spec.BATCHED_READS));
        }
        specs.addAll(List.of(Spec.SCAN_MB_PER_SECOND, Spec.STORAGE_MB_PER_SECOND));
        if (comparison.options().stream().anyMatch(option -> option.plan().highestDegree() > 1)) {
            specs.addAll(List.of(Spec.CPU_COUNT, Spec.PARALLEL_START_MS));
        }
        specs.forEach(spec -> inputs.add(hardware.input(spec)));
        return List.copyOf(inputs.byName.values());
    }

    private void addLoop(PlanNode loop) {
        Cardinality driving = loop.driver().output();
        add(new Input("driving rows", Math.round(driving.rows()), driving.origin()));
        add(new Input(
                "join method",
                "nested loops",
                Objects.requireNonNull(loop.join()).chosenBy()));
    }

    private void addRead(PlanNode node) {
        PlanNode.Access read = node.access();
        if (read == null) {
            return;
        }
        Table table = read.use().table();
        TableSize size = sizes.of(table);
        add(Input.of(table.name(), "num_rows", size.rows()));
        add(Input.of(table.name(), "blocks", size.blocks()));
        Index index = read.index();
        if (index == null) {
            return;
        }
        TableStats.IndexStats stats = table.stats().index(index);
        add(
                table,
                Input.indexKey(index, "leaf_blocks"),
                stats.leafBlocks(),
                sizes.tree(table, index).leafBlocks());
        if (node.work() instanceof Operation.RowFetch fetch) {
            add(Input.of(
                    Input.clustering(table, index),
                    Sourced.snapshotOr(
                            stats.clusteringFactor(), Math.round(fetch.table().clusteringFactor()))));
        }
        JoinCardinality.Probes probes = read.probes();
        if (probes != null
                && node.work() instanceof Lookup lookup
                && lookup.keys().probes() > 0) {
            ColumnDistribution from = probes.from();
            if (from != null) {
                add(
                        from.table(),
                        "columns." + from.name() + ".num_distinct",
                        from.stats().distinct(),
                        probes.keys().distinct());
            }
            add(new Input(
                    "probes that match in " + table.name(),
                    Unit.SHARE.format(lookup.keys().found() / lookup.keys().probes()),
                    probes.guessed() ? Origin.ASSUMED : Origin.SNAPSHOT));
        }
    }

    private void add(Table table, String key, @Nullable Long measured, double used) {
        add(Input.of(table.name(), key, Sourced.snapshotOr(measured, Math.round(used))));
    }

    private void add(Input input) {
        byName.putIfAbsent(input.name(), input);
    }
}
