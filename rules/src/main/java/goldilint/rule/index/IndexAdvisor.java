package goldilint.rule.index;

import goldilint.advice.PlanAdvisor;
import goldilint.advice.PlanComparison;
import goldilint.catalog.Table;
import goldilint.optimizer.PhysicalPlan;
import goldilint.optimizer.PlanOption;
import goldilint.optimizer.PlanRequest;
import goldilint.rule.Workload;
import goldilint.rule.index.HypotheticalIndexes.Defined;
import goldilint.source.MissingInput;
import goldilint.source.SourceSpan;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses indexes greedily: the statements that gain most go first, and each of the others shares theirs where it can. */
public final class IndexAdvisor {
    /** Each try at sharing plans statements again, so a table with hundreds of candidates gets only so many for each. */
    private static final int MOST_TRIED = 8;

    final Workload workload;
    final PlanAdvisor plans;
    final IndexGain gain;
    final HypotheticalIndexes indexes;
    private final Set<SourceSpan> seldomFired;

    /** The indexes of each statement so far. */
    private final Map<IndexNeed, List<IndexCandidate>> uses = new LinkedHashMap<>();

    private final Map<Table, List<IndexNeed>> byTable = new HashMap<>();

    private record SeldomFired(Set<SourceSpan> statements) {}

    /** A statement with its indexes as they would be built. */
    private record Outcome(IndexNeed need, List<Defined> indexes, IndexAdvice.Served served) {
        /** There is one for each need, which is a cheap map key. */
        @Override
        public boolean equals(@Nullable Object other) {
            return this == other;
        }

        @Override
        public int hashCode() {
            return need.hashCode();
        }
    }

    private IndexAdvisor(Workload workload, PlanAdvisor plans, IndexGain gain) {
        this.workload = workload;
        this.plans = plans;
        this.gain = gain;
        this.indexes = workload.study(HypotheticalIndexes.class, HypotheticalIndexes::new);
        this.seldomFired = workload.study(
                        SeldomFired.class, each -> new SeldomFired(Recurrence.inSeldomFiredTriggers(each)))
                .statements();
    }

    Recurrence recurrenceOf(PlanRequest request) {
        return Recurrence.of(request, workload, seldomFired);
    }

    /** For statements with the plans that they get today. */
    public static List<IndexAdvice> advise(
            List<Map.Entry<PlanRequest, PhysicalPlan>> statements,
            Workload workload,
            PlanAdvisor plans,
            IndexGain gain) {
        IndexAdvisor advisor = new IndexAdvisor(workload, plans, gain);
        advisor.needsOf(statements)
                .sorted(Comparator.comparing((IndexNeed need) -> need.guess() != null)
                        .thenComparing(need -> -need.blocksSaved()))
                .toList()
                .forEach(advisor::serve);
        return advisor.advice();
    }

    /**
     * In the statements' order. No index is built for statements that run once, so such a statement is searched only when
     * another wants an index on one of its tables, which it may share.
     */
    private Stream<IndexNeed> needsOf(List<Map.Entry<PlanRequest, PhysicalPlan>> statements) {
        List<Integer> open = new ArrayList<>();
        Map<Table, List<Integer>> runOnce = new HashMap<>();
        for (int at = 0; at < statements.size(); at++) {
            PlanRequest request = statements.get(at).getKey();
            if (recurrenceOf(request).runs() > 1) {
                open.add(at);
            } else {
                for (Table table : IndexCandidates.tablesOf(request.query())) {
                    runOnce.computeIfAbsent(table, key -> new ArrayList<>()).add(at);
                }
            }
        }
        SortedMap<Integer, Optional<IndexNeed>> searched = new TreeMap<>();
        while (!open.isEmpty()) {
            Map<Integer, Optional<IndexNeed>> found = open.parallelStream()
                    .collect(Collectors.toMap(
                            at -> at,
                            at -> IndexNeed.of(
                                    statements.get(at).getKey(),
                                    statements.get(at).getValue(),
                                    this)));
            searched.putAll(found);
            open = found.values().stream()
                    .flatMap(Optional::stream)
                    .flatMap(need -> need.indexes().stream())
                    .flatMap(index -> Stream.ofNullable(runOnce.remove(index.table())))
                    .flatMap(List::stream)
                    .filter(at -> !searched.containsKey(at))
                    .distinct()
                    .toList();
        }
        return searched.values().stream().flatMap(Optional::stream);
    }

    private List<IndexNeed> usersOf(Table table) {
        return byTable.getOrDefault(table, List.of());
    }

    private List<IndexCandidate> chosen(Collection<IndexNeed> needs) {
        return needs.stream()
                .flatMap(need -> indexesOf(need).stream())
                .distinct()
                .toList();
    }

    private void serve(IndexNeed need) {
        List<Table> tables =
                need.indexes().stream().map(IndexCandidate::table).distinct().toList();
        List<IndexCandidate> fresh = need.indexes().stream()
                .filter(wanted -> usersOf(wanted.table()).stream()
                        .noneMatch(user -> indexesOf(user).contains(wanted)))
                .toList();
        uses.put(need, need.indexes());
        tables.forEach(table ->
                byTable.computeIfAbsent(table, key -> new ArrayList<>()).add(need));
        fresh.forEach(wanted -> shareOne(need, wanted));
    }

    /** Tries a key that has both as a prefix; then an index with another key, or the wanted one in that index's place. */
    private void shareOne(IndexNeed need, IndexCandidate wanted) {
        List<IndexCandidate> others = chosen(usersOf(wanted.table())).stream()
                .filter(other -> other.table().equals(wanted.table())
                        && !other.equals(wanted)
                        && !Collections.disjoint(other.key(), wanted.key()))
                .toList();
        int merges = 0;
        for (IndexCandidate other : others) {
            Optional<IndexCandidate> merged = other.merge(wanted);
            if (merged.isPresent() && merges++ < MOST_TRIED && share(wanted, other, merged.get())) {
                return;
            }
        }
        for (IndexCandidate other : others.subList(0, Math.min(others.size(), MOST_TRIED))) {
            if (share(wanted, other, nearest(need, wanted, other))
                    || (need.guess() == null && share(wanted, other, wanted.alsoTesting(other)))) {
                return;
            }
        }
    }

    /** The other index, with the wanted one's columns if they pay. */
    private IndexCandidate nearest(IndexNeed need, IndexCandidate wanted, IndexCandidate other) {
        IndexCandidate wider = other.alsoTesting(wanted);
        ToDoubleFunction<IndexCandidate> reads = index ->
                need.trial(IndexNeed.replacing(indexesOf(need), wanted, index)).reads();
        return indexes.fits(wider)
                        && need.gains(gain.ofMoreColumns(), reads.applyAsDouble(other), reads.applyAsDouble(wider))
                ? wider
                : other;
    }

    private List<IndexCandidate> indexesOf(IndexNeed need) {
        return Objects.requireNonNull(uses.get(need));
    }

    /** Puts one index in the place of two, if every statement that used either is still served. */
    private boolean share(IndexCandidate wanted, IndexCandidate other, IndexCandidate both) {
        Map<IndexNeed, List<IndexCandidate>> changed = new LinkedHashMap<>();
        usersOf(wanted.table()).forEach(user -> {
            List<IndexCandidate> own = indexesOf(user);
            List<IndexCandidate> shared = own.contains(wanted) || own.contains(other)
                    ? IndexNeed.replacing(IndexNeed.replacing(own, wanted, both), other, both)
                    : own;
            if (!shared.equals(own)) {
                changed.put(user, shared);
            }
        });
        IndexGain worthItsOwn =
                Collections.disjoint(wanted.groups().get(0), other.groups().get(0))
                        ? gain.ofAnotherLeadingColumn()
                        : gain;
        boolean serves = indexes.fits(both)
                && changed.entrySet().stream()
                        .allMatch(use -> use.getKey().isServedBy(use.getKey().trial(use.getValue()), worthItsOwn));
        if (serves) {
            uses.putAll(changed);
        }
        return serves;
    }

    private List<IndexAdvice> advice() {
        List<IndexCandidate> chosen = chosen(uses.keySet());
        List<Defined> defined = indexes.define(chosen);
        Map<IndexCandidate, Defined> built = new HashMap<>();
        IntStream.range(0, chosen.size()).forEach(at -> built.put(chosen.get(at), defined.get(at)));
        Set<Outcome> outcomes = new LinkedHashSet<>();
        uses.forEach((need, own) -> outcomes.add(outcome(
                need,
                own.stream()
                        .map(index -> Objects.requireNonNull(built.get(index)))
                        .toList())));
        outcomes.removeIf(each -> each.served().secondsSaved() <= 0
                || !each.need()
                        .isWorthIt(
                                each.served().comparison().advised().simulated().logicalReads()));
        Map<Defined, IndexCost> costs = new HashMap<>();
        Map<Defined, List<Outcome>> byIndex = byIndex(outcomes);
        for (Defined index : defined) {
            List<Outcome> users = byIndex.getOrDefault(index, List.of()).stream()
                    .filter(outcomes::contains)
                    .toList();
            if (!users.isEmpty()) {
                IndexCost cost = IndexCost.of(
                        index, users.stream().map(each -> each.need().request).toList(), this);
                costs.put(index, cost);
                double seconds = users.stream()
                        .mapToDouble(each -> each.served().secondsSaved())
                        .sum();
                double blocks = users.stream()
                        .mapToDouble(each -> each.need().blocksSaved())
                        .sum();
                // The build reads the table too, however quickly.
                if (users.stream().allMatch(each -> each.need().recurrence.runs() <= 1)
                        || seconds < cost.lifetimeSeconds()
                        || blocks <= workload.sizes().blocks(index.added().table())) {
                    users.forEach(outcomes::remove);
                }
            }
        }
        return grouped(outcomes, costs);
    }

    private static Map<Defined, List<Outcome>> byIndex(Collection<Outcome> outcomes) {
        Map<Defined, List<Outcome>> users = new HashMap<>();
        outcomes.forEach(each -> each.indexes()
                .forEach(index ->
                        users.computeIfAbsent(index, key -> new ArrayList<>()).add(each)));
        return users;
    }

    private Outcome outcome(IndexNeed need, List<Defined> own) {
        PlanOption now = plans.simulate(need.request, need.plan);
        PlanOption then = plans.simulate(indexes.with(need.request, own));
        return new Outcome(
                need,
                own,
                new IndexAdvice.Served(
                        new PlanComparison(now, then, List.of(then, now)),
                        own.stream().map(Defined::added).toList(),
                        need.recurrence.runs()));
    }

    /** Statements that share an index get one piece of advice, so each index is created once. A guess adds none to what is sure. */
    private List<IndexAdvice> grouped(Set<Outcome> outcomes, Map<Defined, IndexCost> costs) {
        List<IndexAdvice> advice = new ArrayList<>();
        Map<Outcome, Integer> left = new LinkedHashMap<>();
        outcomes.stream()
                .sorted(Comparator.comparing((Outcome each) -> each.need().guess() != null)
                        .thenComparing(each -> -each.served().secondsSaved()))
                .forEachOrdered(each -> left.put(each, left.size()));
        Map<Defined, List<Outcome>> byIndex = byIndex(outcomes);
        Function<Set<Defined>, Stream<Outcome>> usersLeft = some -> some.stream()
                .flatMap(index -> byIndex.getOrDefault(index, List.of()).stream())
                .filter(left::containsKey)
                .distinct()
                .sorted(Comparator.comparingInt(each -> left.getOrDefault(each, 0)));
        Set<Defined> created = new HashSet<>();
        while (!left.isEmpty()) {
            Outcome first = left.keySet().iterator().next();
            MissingInput guess = first.need().guess();
            Set<Defined> own = new LinkedHashSet<>(first.indexes());
            own.removeIf(created::contains);
            for (int size = 0; size != own.size(); ) {
                size = own.size();
                own.addAll(usersLeft
                        .apply(own)
                        .filter(each -> guess != null || each.need().guess() == null)
                        .flatMap(each -> each.indexes().stream())
                        .filter(index -> !created.contains(index))
                        .toList());
            }
            created.addAll(own);
            List<Outcome> served = usersLeft
                    .apply(own)
                    .filter(each -> created.containsAll(each.indexes()))
                    .toList();
            served.forEach(left::remove);
            advice.add(new IndexAdvice(
                    own.stream()
                            .map(index -> new IndexAdvice.Priced(
                                    index.added(),
                                    Objects.requireNonNull(costs.get(index)),
                                    indexes.clusteringFactor(index)))
                            .toList(),
                    served.stream().map(Outcome::served).toList(),
                    guess));
        }
        return advice;
    }
}
