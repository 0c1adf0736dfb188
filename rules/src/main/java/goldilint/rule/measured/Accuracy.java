package goldilint.rule.measured;

import goldilint.algebra.Query;
import goldilint.optimizer.Optimizer;
import goldilint.rule.Workload;
import goldilint.source.Prose;
import goldilint.source.SourceSpan;
import goldilint.stats.workload.Measurement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * How close the model's logical reads come to those that were measured.
 *
 * @param leftOut the measured statements that could not be compared, counted by the reason
 */
public record Accuracy(List<Compared> statements, Map<String, Long> leftOut) {
    public static final double FACTOR = 2;

    /** The logical reads of one run of a statement, from 1 up. */
    public record Compared(SourceSpan span, String name, double measured, double simulated) {
        public boolean isClose() {
            return factor() <= FACTOR;
        }

        /** By which the model is off, either way. */
        public double factor() {
            return Math.max(measured / simulated, simulated / measured);
        }
    }

    /** Absent if no statement was measured. */
    public static Optional<Accuracy> of(Workload workload) {
        if (workload.measured().isEmpty()) {
            return Optional.empty();
        }
        Set<Measurement> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        List<Query> distinct = workload.queries().stream()
                .filter(query -> workload.measuredAt(query.statement().span()) != null)
                .filter(query -> seen.add(workload.measuredAt(query.statement().span())))
                .toList();
        return Optional.of(new Accuracy(
                distinct.parallelStream()
                        .flatMap(query -> compare(query, workload).stream())
                        .toList(),
                distinct.stream()
                        .flatMap(query -> obstacle(query, workload).stream())
                        .collect(Collectors.groupingBy(reason -> reason, TreeMap::new, Collectors.counting()))));
    }

    /** Why a statement's reads cannot be compared, in words that follow a count. */
    private static Optional<String> obstacle(Query query, Workload workload) {
        Measurement measured = workload.measuredAt(query.statement().span());
        if (workload.advisor().isEmpty()) {
            return Optional.of("on a platform that reports no logical reads");
        } else if (measured == null || measured.logicalReads() == null) {
            return Optional.of("with no logical reads in the export");
        } else if (query.tables().isEmpty()
                || query.readsUnknownSource()
                || query.tables().stream()
                        .anyMatch(use -> workload.sizes().of(use.table()).isUnknown())) {
            return Optional.of("on tables of unknown size");
        } else if (Optimizer.isTooLarge(query)) {
            return Optional.of("too large to plan");
        }
        return workload.advisor()
                .filter(advisor -> !advisor.planner().plans(query))
                .map(advisor -> "on columnstore, external or in-memory tables, whose logical reads are not simulated");
    }

    /** Absent unless its reads were measured, and the model plans it on tables whose sizes are known. */
    static Optional<Compared> compare(Query query, Workload workload) {
        Measurement measured = workload.measuredAt(query.statement().span());
        Long reads = measured == null ? null : measured.perExecution().logicalReads();
        if (measured == null || reads == null || obstacle(query, workload).isPresent()) {
            return Optional.empty();
        }
        return workload.advisor()
                .map(advisor ->
                        advisor.costModel().logicalReads(advisor.planner().plan(workload.requestFor(query))))
                .map(simulated -> new Compared(
                        workload.statementOf(query).span(),
                        measured.name(),
                        Math.max(1, reads.doubleValue()),
                        Math.max(1, Math.rint(simulated))));
    }

    public int close() {
        return (int) statements.stream().filter(Compared::isClose).count();
    }

    public long notCompared() {
        return leftOut.values().stream().mapToLong(Long::longValue).sum();
    }

    /** For the summary; absent if no measured statement could be read. */
    public Optional<String> sentence() {
        List<String> sentences = new ArrayList<>();
        if (!statements.isEmpty()) {
            sentences.add("The model came within a factor of two of the measured logical reads for "
                    + Prose.count(close()) + " of " + Prose.count(statements.size(), "statement") + ".");
        }
        if (!leftOut.isEmpty()) {
            sentences.add(leftOut.entrySet().stream()
                    .map(reason -> Prose.count(reason.getValue(), "statement") + " " + reason.getKey())
                    .collect(Collectors.joining("; ", "The model was not checked against ", ".")));
        }
        return Optional.of(String.join(" ", sentences)).filter(text -> !text.isEmpty());
    }
}
