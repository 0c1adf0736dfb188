package goldilint.engine.oracle;

import goldilint.catalog.Degree;
import goldilint.catalog.SystemStats;
import goldilint.engine.Hardware;
import goldilint.sql.Session;
import java.util.Objects;

/** The parallel servers that a database has to offer. */
public record ParallelServers(SystemStats system, Hardware hardware) {
    /** Oracle's long-standing default for PARALLEL_THREADS_PER_CPU. */
    private static final int THREADS_PER_CPU = 2;

    /** Parallel execution is an Enterprise Edition feature. */
    public boolean exist() {
        return system.edition() != SystemStats.Edition.STANDARD && defaultDegree() > 1;
    }

    /** Under an automatic policy Oracle itself runs long statements in parallel. */
    public boolean areAutomatic(Session session) {
        String policy = session.degreePolicy() != null ? session.degreePolicy() : system.degreePolicy();
        return "auto".equalsIgnoreCase(policy) || "adaptive".equalsIgnoreCase(policy);
    }

    /** The default degree, which is also the highest that is advised. */
    public int defaultDegree() {
        int threads = Objects.requireNonNullElse(system.threadsPerCpu(), THREADS_PER_CPU);
        return capped((int) (hardware.get(Hardware.Spec.CPU_COUNT) * threads));
    }

    /** The degree that a request comes to. */
    public int granted(Degree degree) {
        if (!exist()) {
            return 1;
        }
        return degree.isDefault() ? defaultDegree() : capped(degree.servers());
    }

    private int capped(int degree) {
        return Math.max(1, Math.min(degree, Objects.requireNonNullElse(system.parallelMaxServers(), degree)));
    }
}
