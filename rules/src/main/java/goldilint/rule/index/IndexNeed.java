package goldilint.rule.index;

import goldilint.algebra.TableUse;
import goldilint.catalog.Index;
import goldilint.catalog.Table;
import goldilint.estimate.Selectivity;
import goldilint.optimizer.PhysicalPlan;
import goldilint.optimizer.PlanNode;
import goldilint.optimizer.PlanRequest;
import goldilint.optimizer.SimulatedPlan;
import goldilint.sim.join.Operation;
import goldilint.source.MissingInput;
import goldilint.source.Origin;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One statement, and the fewest and narrowest indexes that would make it read much less. */
final class IndexNeed {
    final PlanRequest request;
    final PhysicalPlan plan;
    final Recurrence recurrence;
    private final IndexAdvisor advisor;
    private final double readsNow;
    private Trial best;
    private @Nullable MissingInput guess;

    /** The statement with some indexes, of which the plan uses those listed. */
    record Trial(List<IndexCandidate> used, PhysicalPlan plan, List<Index> indexes, double reads) {}

    private IndexNeed(PlanRequest request, PhysicalPlan plan, IndexAdvisor advisor) {
        this.request = request;
        this.plan = plan;
        this.advisor = advisor;
        this.recurrence = advisor.recurrenceOf(request);
        this.best =
                new Trial(List.of(), plan, List.of(), advisor.plans.costModel().logicalReads(plan));
        Long measured = request.measured().logicalReads();
        this.readsNow = measured == null ? best.reads() : Math.min((double) measured, best.reads());
    }

    static Optional<IndexNeed> of(PlanRequest request, PhysicalPlan plan, IndexAdvisor advisor) {
        return new IndexNeed(request, plan, advisor).ifFound().or(() -> ifScattered(request, plan, advisor));
    }

    /** An index without a clustering factor is taken to be in the table's order. If it is not, a wider one may pay. */
    private static Optional<IndexNeed> ifScattered(PlanRequest request, PhysicalPlan plan, IndexAdvisor advisor) {
        Optional<IndexNeed> need = plan.tableReads().stream()
                .filter(read -> read.starts() <= 1
                        && read.work() instanceof Operation.RowFetch fetch
                        && fetch.lookup().rowsFound() >= advisor.gain.blocks())
                .map(read -> Objects.requireNonNull(read.access()))
                .filter(read -> read.index() != null
                        && read.use().table().stats().index(read.index()).clusteringFactor() == null)
                .findFirst()
                .map(read -> request.assuming(
                        request.assumptions().scattering(read.use().id())))
                .flatMap(worst -> new IndexNeed(worst, advisor.plans.planner().plan(worst), advisor).ifFound())
                .filter(found -> found.recurrence.guess() == null);
        need.ifPresent(found -> found.guess = MissingInput.COLUMN_STATISTICS);
        return need;
    }

    private Optional<IndexNeed> ifFound() {
        return isWorthIt(0) && search() ? Optional.of(this) : Optional.empty();
    }

    /** Offers the optimizer all the candidates at once, and then takes away what gains little. */
    private boolean search() {
        Map<IndexCandidate, IndexCandidate> candidates = IndexCandidates.of(request.query(), advisor.indexes);
        candidates.keySet().removeIf(candidate -> isContradicted(candidate.table()));
        if (candidates.isEmpty()) {
            return false;
        }
        IndexGain gain = advisor.gain;
        // The same indexes often come up twice: where none has a covering form, or the last one is taken away.
        Map<List<IndexCandidate>, Trial> tried = new HashMap<>();
        if (request.supplied() == null) {
            tried.put(List.of(), best);
        }
        best = tried.computeIfAbsent(List.copyOf(candidates.keySet()), this::trial);
        takeIf(
                tried,
                gain.ofMoreColumns(),
                candidates.values().stream().distinct().toList());
        if (advisor.indexes.ddl.allowsGlobal() && candidates.keySet().stream().anyMatch(IndexCandidate::local)) {
            takeIf(
                    tried,
                    gain.ofGlobalIndex(),
                    Stream.concat(best.used().stream(), candidates.keySet().stream())
                            .map(IndexCandidate::global)
                            .distinct()
                            .toList());
        }
        for (IndexCandidate index : best.used()) {
            keepOnlyIf(tried, gain.ofOneIndex(), index, null);
        }
        for (IndexCandidate index : best.used()) {
            keepOnlyIf(tried, gain.ofMoreColumns(), index, index.uncovered());
        }
        if (best.used().isEmpty() || !isWorthIt(best.reads())) {
            return false;
        }
        guess = findGuess(best);
        // Where neither the gain nor the need for it is known, there is nothing to say.
        return recurrence.guess() == null || recurrence.guess() == guess;
    }

    /** A supplied plan has found far more of the table's rows than its statistics promise. */
    private boolean isContradicted(Table table) {
        return plan.tableReads().stream()
                .anyMatch(read -> read.source() instanceof TableUse use
                        && use.table().equals(table)
                        && read.output().origin() == Origin.PLAN
                        && read.rows() / read.starts()
                                > advisor.gain.factor()
                                        * Math.max(
                                                1,
                                                advisor.indexes.sizes.rows(table)
                                                        * Selectivity.of(table, use.filters())
                                                                .value()));
    }

    private void takeIf(Map<List<IndexCandidate>, Trial> tried, IndexGain gain, List<IndexCandidate> others) {
        Trial other = tried.computeIfAbsent(others, this::trial);
        best = gains(gain, best.reads(), other.reads()) ? other : best;
    }

    private void keepOnlyIf(
            Map<List<IndexCandidate>, Trial> tried,
            IndexGain gain,
            IndexCandidate index,
            @Nullable IndexCandidate instead) {
        if (!index.equals(instead) && best.used().contains(index)) {
            Trial simpler = tried.computeIfAbsent(replacing(best.used(), index, instead), this::trial);
            best = gains(gain, simpler.reads(), best.reads())
                            || (isWorthIt(best.reads()) && !isWorthIt(simpler.reads()) && instead != null)
                    ? best
                    : simpler;
        }
    }

    static List<IndexCandidate> replacing(
            List<IndexCandidate> all, IndexCandidate old, @Nullable IndexCandidate instead) {
        return all.stream()
                .map(each -> each.equals(old) ? instead : each)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }

    Trial trial(List<IndexCandidate> candidates) {
        List<HypotheticalIndexes.Defined> defined = advisor.indexes.define(candidates);
        PhysicalPlan changed = advisor.plans.planner().plan(advisor.indexes.with(request, defined));
        List<Index> indexes = defined.stream().map(each -> each.added().index()).toList();
        Set<Index> read = new HashSet<>();
        for (PlanNode step : changed.root().subtree()) {
            PlanNode.Access access = step.access();
            if (access != null && access.index() != null) {
                read.add(access.index());
            }
        }
        List<IndexCandidate> used = IntStream.range(0, candidates.size())
                .filter(at -> read.contains(indexes.get(at)))
                .mapToObj(candidates::get)
                .toList();
        return new Trial(used, changed, indexes, advisor.plans.costModel().logicalReads(changed));
    }

    private static boolean reads(PlanNode step, List<Index> indexes) {
        PlanNode.Access access = step.access();
        return access != null && access.index() != null && indexes.contains(access.index());
    }

    boolean gains(IndexGain gain, double before, double after) {
        return gain.isMet(before, after, recurrence.known());
    }

    boolean isWorthIt(double reads) {
        return gains(advisor.gain, readsNow, reads);
    }

    /** With these the statement gains enough, as surely as with its own, and would not ask for those again. */
    boolean isServedBy(Trial trial, IndexGain worthItsOwn) {
        return isWorthIt(trial.reads())
                && !gains(worthItsOwn, trial.reads(), best.reads())
                && (guess != null || findGuess(trial) == null);
    }

    List<IndexCandidate> indexes() {
        return best.used();
    }

    double blocksSaved() {
        return (readsNow - best.reads()) * recurrence.runs();
    }

    /** The input without which the gain is a guess. */
    @Nullable
    MissingInput guess() {
        return guess;
    }

    /** A guess about a key's last columns does no harm where its first ones are enough. */
    private @Nullable MissingInput findGuess(Trial trial) {
        boolean indexesUnknown = trial.used().stream()
                .map(IndexCandidate::table)
                .anyMatch(table ->
                        table.is(Table.Trait.SNAPSHOT_ONLY) && table.indexes().isEmpty());
        // Reads that were measured show that no other index serves it.
        boolean scanMeasured = request.counted() != null
                && request.measured().logicalReads() != null
                && 2 * readsNow >= advisor.plans.costModel().logicalReads(plan);
        if ((indexesUnknown && !scanMeasured) || request.statement().isBuiltAtRunTime()) {
            return MissingInput.PLAN;
        }
        SimulatedPlan now = advisor.plans.costModel().simulate(plan);
        MissingInput found = guessIn(now, trial);
        int longest = trial.used().stream()
                .mapToInt(index -> index.columns().size())
                .max()
                .orElse(0);
        for (int columns = 1; found != null && columns < longest; columns++) {
            found = guessIn(now, trial(cutTo(columns, trial.used()))) == null ? null : found;
        }
        return found != null ? found : recurrence.guess();
    }

    private static List<IndexCandidate> cutTo(int columns, List<IndexCandidate> indexes) {
        return indexes.stream().map(index -> index.cutTo(columns)).distinct().toList();
    }

    private @Nullable MissingInput guessIn(SimulatedPlan now, Trial trial) {
        if (trial.used().stream().anyMatch(IndexCandidate::mergesValues)) {
            return MissingInput.COLUMN_STATISTICS;
        }
        SimulatedPlan then = advisor.plans.costModel().simulate(trial.plan());
        for (SimulatedPlan.Step step : then.steps()) {
            if (step.guess() != null
                    && reads(step.node(), trial.indexes())
                    && !step.node().checksForeignKey()) {
                return step.guess();
            }
        }
        return isWorthIt(trial.reads()) && gains(advisor.gain, sureReads(now), sureReads(then))
                ? null
                : Objects.requireNonNullElse(now.mainGuess(), MissingInput.COLUMN_STATISTICS);
    }

    /** Those that rest on no guess. However many parents are deleted, their children are looked for once at least. */
    private static double sureReads(SimulatedPlan plan) {
        return plan.steps().stream()
                .mapToDouble(step -> step.work().logicalReads()
                        * (step.guess() == null
                                ? 1
                                : step.node().checksForeignKey()
                                        ? 1 / Math.max(1, step.node().starts())
                                        : 0))
                .sum();
    }
}
