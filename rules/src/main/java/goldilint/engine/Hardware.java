package goldilint.engine;

import goldilint.catalog.SystemStats;
import goldilint.finding.Input;
import goldilint.optimizer.CostModel;
import goldilint.sim.BlockLayout;
import goldilint.sim.join.JoinModel;
import goldilint.sim.join.Machine;
import goldilint.source.Sourced;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** The machine under an Oracle database: what the snapshot says, and an assumption for each figure that it lacks. */
public final class Hardware {
    /** Each figure's key under {@code system}, then its value on a slow, a typical and a fast machine. */
    public enum Spec {
        SINGLE_BLOCK_READ_MS(10, 5, 0.5),
        IO_CONCURRENCY(8, 32, 256),
        BUFFER_CACHE_MB(512, 4096, 65_536),
        SCAN_MB_PER_SECOND(100, 200, 1000),
        STORAGE_MB_PER_SECOND(500, 2000, 20_000),
        CPU_COUNT(4, 16, 64),
        PARALLEL_START_MS(100, 20, 5),
        /** Savvinov measured 1,380 ms of reads without batching, and 104 ms with it. Fast hardware does not imply it. */
        BATCHED_READS(1, 1, 13);

        private final double slow;
        private final double typical;
        private final double fast;

        Spec(double slow, double typical, double fast) {
            this.slow = slow;
            this.typical = typical;
            this.fast = fast;
        }

        public String key() {
            return "system." + name().toLowerCase(Locale.ROOT);
        }
    }

    /** The same machine with one assumed figure at an end of its range. */
    public record Change(String key, Hardware hardware) {}

    private static final double MS_PER_SECOND = 1000;
    private static final double BYTES_PER_STREAMED_MB = 1e6;
    private static final double BYTES_PER_MEMORY_MB = 1 << 20;

    private final Map<Spec, Sourced<Double>> figures;

    private final int blockBytes;

    private Hardware(Map<Spec, Sourced<Double>> figures, int blockBytes) {
        this.figures = figures;
        this.blockBytes = blockBytes;
    }

    public static Hardware of(SystemStats system) {
        Map<Spec, Sourced<Double>> figures = new EnumMap<>(Spec.class);
        for (Spec spec : Spec.values()) {
            Number known = switch (spec) {
                case SINGLE_BLOCK_READ_MS -> system.singleBlockReadMs();
                case IO_CONCURRENCY -> system.ioConcurrency();
                case BUFFER_CACHE_MB -> system.bufferCacheMb();
                case SCAN_MB_PER_SECOND -> system.scanMbPerSecond();
                case STORAGE_MB_PER_SECOND -> system.storageMbPerSecond();
                case CPU_COUNT -> system.cpuCount();
                case PARALLEL_START_MS -> system.parallelStartMs();
                case BATCHED_READS -> system.batchedReads();
            };
            figures.put(spec, Sourced.snapshotOr(known == null ? null : known.doubleValue(), spec.typical));
        }
        return new Hardware(figures, Objects.requireNonNullElse(system.blockBytes(), BlockLayout.DEFAULT.blockBytes()));
    }

    public int blockBytes() {
        return blockBytes;
    }

    private Sourced<Double> sourced(Spec spec) {
        return Objects.requireNonNull(figures.get(spec));
    }

    public double get(Spec spec) {
        return sourced(spec).value();
    }

    public double readSeconds() {
        return get(Spec.SINGLE_BLOCK_READ_MS) / MS_PER_SECOND;
    }

    /** No snapshot gives the speed of a processor, so it is taken to go with an assumed scan rate. */
    public CostModel costModel(JoinModel model) {
        Sourced<Double> scanRate = sourced(Spec.SCAN_MB_PER_SECOND);
        double cpuSpeed = scanRate.isAssumed() ? scanRate.value() / Spec.SCAN_MB_PER_SECOND.typical : 1;
        Machine machine = new Machine(
                readSeconds(),
                get(Spec.IO_CONCURRENCY),
                get(Spec.BATCHED_READS),
                scanBytesPerSecond(),
                storageBytesPerSecond(),
                get(Spec.CPU_COUNT),
                cpuSpeed,
                get(Spec.PARALLEL_START_MS) / MS_PER_SECOND);
        return new CostModel(model, machine, cacheBytes() / blockBytes);
    }

    public double scanBytesPerSecond() {
        return get(Spec.SCAN_MB_PER_SECOND) * BYTES_PER_STREAMED_MB;
    }

    public double storageBytesPerSecond() {
        return get(Spec.STORAGE_MB_PER_SECOND) * BYTES_PER_STREAMED_MB;
    }

    public double cacheBytes() {
        return get(Spec.BUFFER_CACHE_MB) * BYTES_PER_MEMORY_MB;
    }

    public Input input(Spec spec) {
        return Input.of(spec.key(), sourced(spec));
    }

    /** Every assumed figure at its fast end. A finding is a warning only if it also holds here. */
    public Hardware fast() {
        Hardware fast = this;
        for (Spec spec : assumed()) {
            fast = spec == Spec.BATCHED_READS ? fast : fast.with(spec, spec.fast);
        }
        return fast;
    }

    public List<Change> changes() {
        return assumed().stream()
                .flatMap(spec -> Stream.of(spec.slow, spec.fast).map(end -> new Change(spec.key(), with(spec, end))))
                .toList();
    }

    private List<Spec> assumed() {
        return Arrays.stream(Spec.values())
                .filter(spec -> sourced(spec).isAssumed())
                .toList();
    }

    private Hardware with(Spec spec, double value) {
        Map<Spec, Sourced<Double>> changed = new EnumMap<>(figures);
        changed.put(spec, Sourced.assumed(value));
        return new Hardware(changed, blockBytes);
    }
}
