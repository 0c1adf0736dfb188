package goldilint.rule.design;

import goldilint.catalog.Distribution;
import goldilint.catalog.Storage;
import goldilint.catalog.Table;
import goldilint.engine.DistributedEngine;
import goldilint.engine.Move;
import goldilint.estimate.TableNames;
import goldilint.rule.Workload;
import goldilint.rule.design.DistributionCandidates.Candidate;
import goldilint.rule.design.Redistribution.Reason;
import goldilint.source.MissingInput;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses the distributions of all tables together, and tells the changes that are certain from the others. */
public final class DistributionAdvice {
    /** The moves of a smaller table are too slight to mention. Assumed. */
    private static final double FEWEST_ROWS = 10_000;

    /** Assumed: a hash key that saves less than this share of the threshold is not mentioned either. */
    private static final double SLIGHT_SHARE = 0.1;

    private final Workload workload;
    private final WorkloadMovement movement;

    private final Map<Table, List<Candidate>> candidates = new LinkedHashMap<>();
    private final Map<Table, Reason> forced = new LinkedHashMap<>();
    private final Map<Table, Redistribution> changes = new LinkedHashMap<>();

    public DistributionAdvice(Workload workload, DistributedEngine engine) {
        this.workload = workload;
        this.movement = new WorkloadMovement(workload, engine);

        Map<Table, Distribution> start = new LinkedHashMap<>();
        for (Table table : workload.catalog().tables()) {
            if (mayChange(table) && !workload.sizes().of(table).isUnknown()) {
                consider(table, start);
            }
        }
        Map<Table, Distribution> counted =
                search((table, each) -> each.guess() == null, Map.of(), false).from(start);
        DistributionSearch search = search((table, each) -> true, certainOf(counted), false);
        Map<Table, Distribution> byStatements = search.from(counted);
        Map<Table, Distribution> certain = grade(byStatements, search);
        DistributionSearch withViews =
                search((table, each) -> !byStatements.containsKey(table) && isLarge(table), Map.of(), true);
        Map<Table, Distribution> design = movement.statements().stream().anyMatch(MovingStatement::isView)
                ? withViews.from(byStatements)
                : byStatements;
        for (Table table : design.keySet()) {
            if (!byStatements.containsKey(table)) {
                add(table, Reason.MOVEMENT, design, withViews.ownGain(table, design), MissingInput.VIEW_READERS, false);
            }
        }
        candidates.keySet().stream()
                .filter(table -> !design.containsKey(table))
                .forEach(table -> addSlightGain(table, certain));
    }

    public WorkloadMovement movement() {
        return movement;
    }

    public Optional<Redistribution> of(Table table) {
        return Optional.ofNullable(changes.get(table));
    }

    public Collection<Redistribution> all() {
        return changes.values();
    }

    /** It lasts, and a copy or an edit of its load can change it. */
    public static boolean mayChange(Table table) {
        return table.distribution() != null
                && table.storage() != Storage.EXTERNAL
                && table.storage() != Storage.TEMPORARY
                && Stream.of(
                                Table.Trait.SUPERSEDED,
                                Table.Trait.UNKNOWN_OPTIONS,
                                Table.Trait.MATERIALIZED_VIEW,
                                Table.Trait.ASSUMED)
                        .noneMatch(table::is);
    }

    private void consider(Table table, Map<Table, Distribution> start) {
        DistributionCandidates options = new DistributionCandidates(workload, movement, table);
        boolean moves = workload.isOn(DistributionLimits.DATA_MOVEMENT);
        if (followsLargerPartner(table)) {
            return;
        }
        if (isSkewed(table) || (moves && options.isOversizedReplica())) {
            forced.put(table, isSkewed(table) ? Reason.SKEW : Reason.OVERSIZED_REPLICA);
            start.put(table, options.fallback().orElse(Distribution.ROUND_ROBIN));
            // The change is a warning whatever the new key, so that must be no guess.
            candidates.put(
                    table,
                    options.all().stream()
                            .filter(each ->
                                    each.guess() == null && !each.distribution().equals(table.distribution()))
                            .toList());
        } else if (moves) {
            candidates.put(table, options.all());
        }
    }

    /** Tables that switch partitions must agree, so the largest decides for all, and its fix names the others. */
    private boolean followsLargerPartner(Table table) {
        Comparator<Table> bySize = Comparator.comparingDouble(this::knownRows).thenComparing(Table::name);
        return table.switchPartners().stream()
                .anyMatch(name -> workload.catalog().find(name, null).orElse(null) instanceof Table other
                        && bySize.compare(other, table) > 0);
    }

    private double knownRows(Table table) {
        return workload.sizes().of(table).isUnknown() ? 0 : workload.sizes().rows(table);
    }

    private boolean isSkewed(Table table) {
        Distribution today = DistributedEngine.current(table);
        return workload.isOn(DistributionLimits.SKEWED_DISTRIBUTION)
                && today.method() == Distribution.Method.HASH
                && knownRows(table) >= workload.valueOf(DistributionLimits.SMALLEST_SKEWED)
                && movement.engine().skew(table, today).multiple() >= workload.valueOf(DistributionLimits.LEAST_SKEW);
    }

    private DistributionSearch search(
            BiPredicate<Table, Candidate> allowed, Map<Table, Distribution> settled, boolean withViews) {
        Map<Table, List<Distribution>> open = new LinkedHashMap<>();
        candidates.forEach((table, all) -> open.put(
                table,
                all.stream()
                        .filter(each -> allowed.test(table, each))
                        .map(Candidate::distribution)
                        .toList()));
        open.values().removeIf(List::isEmpty);
        return new DistributionSearch(workload, movement, open, forced.keySet(), settled, withViews);
    }

    /** The fix script makes only the certain changes, so each must pay without the others. */
    private Map<Table, Distribution> certainOf(Map<Table, Distribution> design) {
        Map<Table, Distribution> certain = new LinkedHashMap<>(design);
        certain.entrySet()
                .removeIf(
                        change -> guessAbout(change.getKey(), change.getValue()) != null || !matters(change.getKey()));
        Predicate<Table> fails = table -> !forced.containsKey(table)
                && movement.sureGain(table, certain, false).seconds()
                        <= workload.valueOf(DistributionLimits.LEAST_SECONDS);
        for (boolean dropped = true; dropped; ) {
            dropped = certain.keySet()
                    .removeAll(certain.keySet().stream().filter(fails).toList());
        }
        return certain;
    }

    private Map<Table, Distribution> grade(Map<Table, Distribution> design, DistributionSearch search) {
        Map<Table, Distribution> certain = certainOf(design);
        design.forEach((table, advised) -> {
            boolean sure = certain.containsKey(table);
            WorkloadMovement.Gain gain = search.ownGain(table, sure ? certain : design);
            MissingInput guess = sure
                    ? null
                    : Stream.concat(
                                    Stream.of(guessAbout(table, advised), guessAboutGain(table, design)),
                                    movement.on(table).stream()
                                            .flatMap(statement -> statement.tables().stream())
                                            .filter(other -> matters(table) && design.containsKey(other))
                                            .map(other -> guessAbout(other, design.get(other))))
                            .filter(Objects::nonNull)
                            .findFirst()
                            .orElse(null);
            add(table, forced.getOrDefault(table, Reason.MOVEMENT), sure ? certain : design, gain, guess, sure);
        });
        return certain;
    }

    /** It may get a warning. Where the snapshot shows another distribution than the DDL, the database may have been changed already. */
    public boolean matters(Table table) {
        String rule = forced.get(table) == Reason.SKEW
                ? DistributionLimits.SKEWED_DISTRIBUTION
                : DistributionLimits.DATA_MOVEMENT;
        return !TableNames.isStaging(table.name())
                && !isIgnored(rule, table)
                && table.exported().distribution() == null
                && (forced.containsKey(table) || isLarge(table));
    }

    private boolean isLarge(Table table) {
        return knownRows(table) >= workload.valueOf(DistributionLimits.SMALLEST_MOVED);
    }

    private boolean isIgnored(String rule, Table table) {
        return workload.isIgnored(rule, table.designedAt()) || workload.isIgnored(rule, table.span());
    }

    private @Nullable MissingInput guessAboutGain(Table table, Map<Table, Distribution> design) {
        WorkloadMovement.SureGain gain = movement.sureGain(table, design, false);
        return gain.seconds() > workload.valueOf(DistributionLimits.LEAST_SECONDS) ? null : gain.guess();
    }

    private @Nullable MissingInput guessAbout(Table table, @Nullable Distribution advised) {
        return candidate(table, advised).map(Candidate::guess).orElse(null);
    }

    private Optional<Candidate> candidate(Table table, @Nullable Distribution distribution) {
        return candidates.getOrDefault(table, List.of()).stream()
                .filter(each -> each.distribution().equals(distribution))
                .findFirst();
    }

    /** A change that is not worth a copy of its own is still worth making in one that is made anyway. */
    private void addSlightGain(Table table, Map<Table, Distribution> certain) {
        if (knownRows(table) < FEWEST_ROWS
                || TableNames.isStaging(table.name())
                || isIgnored(DistributionLimits.DATA_MOVEMENT, table)
                || table.exported().distribution() != null
                || !table.dependents().isEmpty()) {
            return;
        }
        boolean onlyViews = movement.on(table).stream().allMatch(MovingStatement::isView);
        double most = 0;
        for (Candidate candidate : candidates.getOrDefault(table, List.of())) {
            Map<Table, Distribution> design = new LinkedHashMap<>(certain);
            design.put(table, candidate.distribution());
            if (Double.isFinite(most)
                    && candidate.guess() == null
                    && maySlightlyChange(table, candidate.distribution())) {
                WorkloadMovement.Gain gain = movement.gain(certain, design, Set.of(table), onlyViews);
                boolean enough = candidate.distribution().equals(Distribution.REPLICATE)
                        || (gain.share() >= workload.valueOf(DistributionLimits.LEAST_SHARE)
                                && movement.sureGain(table, design, onlyViews).seconds()
                                        > SLIGHT_SHARE * workload.valueOf(DistributionLimits.LEAST_SECONDS));
                if (enough && gain.seconds() > most && gain.bytes() > 0) {
                    // A replica comes first, and serves joins that we have not seen too.
                    most = candidate.distribution().equals(Distribution.REPLICATE)
                            ? Double.POSITIVE_INFINITY
                            : gain.seconds();
                    add(
                            table,
                            Reason.SLIGHT_GAIN,
                            design,
                            gain,
                            onlyViews ? MissingInput.VIEW_READERS : null,
                            !onlyViews);
                }
            }
        }
    }

    /** Whoever chose a hash key may know of statements that we do not, but a replica serves every join. */
    private boolean maySlightlyChange(Table table, Distribution other) {
        return other.equals(Distribution.REPLICATE)
                ? !other.equals(table.distribution())
                        && movement.on(table).stream()
                                .flatMap(statement -> statement.plan(Map.of()).moves().stream())
                                .anyMatch(move -> move.cause() == Move.Cause.JOIN
                                        && (move.tables().contains(table)
                                                || move.joinedTo().contains(table)))
                : Distribution.ROUND_ROBIN.equals(table.distribution());
    }

    private void add(
            Table table,
            Reason reason,
            Map<Table, Distribution> design,
            WorkloadMovement.Gain gain,
            @Nullable MissingInput guess,
            boolean certain) {
        boolean needsKey = forced.containsKey(table)
                && new DistributionCandidates(workload, movement, table)
                        .fallback()
                        .isEmpty();
        String obstacle = needsKey
                ? "A MERGE inserts into it, which needs a hash key, and the snapshot shows no column that spreads evenly."
                : null;
        changes.put(
                table,
                new Redistribution(
                        table,
                        Objects.requireNonNull(design.get(table)),
                        reason,
                        design,
                        gain,
                        guess,
                        certain,
                        obstacle));
    }
}
