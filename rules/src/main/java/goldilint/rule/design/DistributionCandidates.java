package goldilint.rule.design;

import goldilint.algebra.Query;
import goldilint.algebra.Write;
import goldilint.catalog.Column;
import goldilint.catalog.ColumnType;
import goldilint.catalog.Distribution;
import goldilint.catalog.Storage;
import goldilint.catalog.Table;
import goldilint.catalog.TableStats;
import goldilint.engine.Move;
import goldilint.estimate.ColumnDistribution;
import goldilint.estimate.ColumnKind;
import goldilint.estimate.UniqueKeys;
import goldilint.rule.TableWrites;
import goldilint.rule.Workload;
import goldilint.sim.distribution.HashedRows;
import goldilint.source.MissingInput;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The distributions that a table could have, by Microsoft's guidance for distributed and for replicated tables. */
record DistributionCandidates(Workload workload, WorkloadMovement movement, Table table) {
    private static final int FEWEST_VALUES = HashedRows.DISTRIBUTIONS;

    /** Assumed. Microsoft says that up to 10% does not show, and beyond that every scan waits for the fullest. */
    private static final double MOST_SKEW = 1.2;

    /** Assumed: a columnstore compresses its rows about this much, and at best twice that. */
    private static final double COMPRESSION = 5;

    /** Assumed: this many times the size that Microsoft advises is beyond dispute. */
    private static final double FAR_TOO_LARGE = 5;

    /** Assumed: a table of this share of that size may grow for years and still suit a replica. */
    private static final double SMALL_REPLICA = 0.25;

    /** So many values of one size keep the fullest distribution below that. */
    private static final int PLENTY_OF_VALUES = 10_000;

    /** Assumed: a key uses at least this share of the whole numbers between its ends. */
    private static final double LEAST_DENSITY = 0.1;

    /** Warehouses give rows with no known parent a key such as 0 or -1, and those may be many. */
    private static final int LOWEST_PLACEHOLDER = -9;

    private static final Set<ColumnType.Family> HASHABLE =
            Set.of(ColumnType.Family.NUMBER, ColumnType.Family.TEXT, ColumnType.Family.BINARY);

    /** @param guess the missing input without which it may not suit the table */
    record Candidate(Distribution distribution, @Nullable MissingInput guess) {}

    /** Those that rest on no guess come first, and so win a tie. */
    List<Candidate> all() {
        Optional<Candidate> replica = replica();
        boolean replicated = Distribution.REPLICATE.equals(table.distribution());
        if (replica.isPresent()
                && movement.rebuilds(table) == 0
                && (replicated || bytes() <= SMALL_REPLICA * largestReplica())) {
            // No key can do better, and a replica serves joins that we have not seen too.
            return replicated ? List.of() : List.of(replica.get());
        }
        List<Candidate> found = new ArrayList<>();
        replica.ifPresent(found::add);
        movement.on(table).stream()
                .flatMap(statement -> statement.compared().stream())
                .filter(column -> column.table().equals(table))
                .map(Move.TableColumn::name)
                .distinct()
                .forEach(column -> hashKey(column).ifPresent(found::add));
        if (replicated && !needsHashKey()) {
            found.add(new Candidate(Distribution.ROUND_ROBIN, null));
        }
        found.sort(Comparator.comparing(candidate -> candidate.guess() != null));
        return found;
    }

    /** For a table that must change, whether or not that saves a move. Absent if it needs a key and has no good one. */
    Optional<Distribution> fallback() {
        return !needsHashKey()
                ? Optional.of(Distribution.ROUND_ROBIN)
                : table.columns().all().stream()
                        .flatMap(column -> hashKey(column.name()).stream())
                        .filter(candidate -> candidate.guess() == null)
                        .map(Candidate::distribution)
                        .findFirst();
    }

    boolean isOversizedReplica() {
        return Distribution.REPLICATE.equals(table.distribution())
                && bytes() / (isCompressionAssumed() ? COMPRESSION / 2 : 1) >= FAR_TOO_LARGE * largestReplica();
    }

    /** Microsoft documents partitions only for hash and round-robin tables. */
    private Optional<Candidate> replica() {
        if (table.partitioning() != null
                || table.exported().partitioning() != null
                || needsHashKey()
                || bytes() / (isCompressionAssumed() ? COMPRESSION : 1) > largestReplica()) {
            return Optional.empty();
        }
        return Optional.of(
                new Candidate(Distribution.REPLICATE, bytes() > largestReplica() ? MissingInput.COMPRESSION : null));
    }

    private Optional<Candidate> hashKey(String name) {
        Column column = ColumnKind.find(table, name);
        ColumnDistribution values = new ColumnDistribution(table, name);
        Double counted = values.distinct() != null ? values.distinct() : dictionaryEntries(values);
        boolean dates = ColumnKind.holdsDates(column)
                || (ColumnDistribution.isDayKey(values.stats().low())
                        && ColumnDistribution.isDayKey(values.stats().high()));
        if (!HASHABLE.contains(column.type().family())
                || dates
                || column.is(Column.Trait.IDENTITY)
                || isUpdated(name)
                || (counted == null ? !ColumnKind.holdsKeys(column) && !isJoinedToAKey(name) : counted < FEWEST_VALUES)
                || movement.engine().skew(table, Distribution.hash(name)).multiple()
                        >= Math.min(MOST_SKEW, workload.valueOf(DistributionLimits.LEAST_SKEW))) {
            return Optional.empty();
        }
        return Optional.of(
                new Candidate(Distribution.hash(name), surelySpreads(column, values) ? null : MissingInput.KEY_VALUES));
    }

    private static @Nullable Double dictionaryEntries(ColumnDistribution values) {
        Long entries = values.stats().leastDistinct();
        return entries == null ? null : (double) entries;
    }

    /** Whatever its name, it holds another table's hash key or unique key. */
    private boolean isJoinedToAKey(String name) {
        Move.TableColumn own = new Move.TableColumn(table, name);
        return movement.on(table).stream()
                .flatMap(statement -> statement.keys().stream())
                .flatMap(key -> Stream.ofNullable(
                        key.column().equals(own) ? key.joinedTo() : own.equals(key.joinedTo()) ? key.column() : null))
                .anyMatch(other ->
                        Distribution.hash(other.name()).equals(other.table().distribution())
                                || (UniqueKeys.identifiesARow(other.table(), other.name())
                                        && workload.sizes().rows(other.table()) >= PLENTY_OF_VALUES));
    }

    /** It has many values, and no sign of one, or of NULL, in rows that were not counted. */
    private boolean surelySpreads(Column column, ColumnDistribution values) {
        if (values.distinct() != null && UniqueKeys.identifiesARow(table, column.name())) {
            return true;
        }
        TableStats.ColumnStats stats = values.stats();
        ColumnDistribution.Interval range = column.type().isInteger() ? values.range() : null;
        Double entries = dictionaryEntries(values);
        double leastValues = entries != null
                ? entries
                : range != null && ColumnKind.holdsKeys(column) ? range.width() * LEAST_DENSITY : 0;
        boolean placeholder = range != null && range.low() <= 0 && range.low() >= LOWEST_PLACEHOLDER;
        return (values.distinct() != null || leastValues >= PLENTY_OF_VALUES)
                && (!column.nullable() || stats.nulls() != null)
                && (!stats.frequent().isEmpty() || !(stats.skewed() || placeholder));
    }

    private boolean isUpdated(String column) {
        return TableWrites.of(workload, table, Write.Kind.UPDATE).stream()
                .anyMatch(writer -> writer.write().assignments().containsKey(column));
    }

    /** MERGE's WHEN NOT MATCHED BY TARGET is documented only for a hash-distributed target. */
    private boolean needsHashKey() {
        return TableWrites.of(workload, table, Write.Kind.INSERT).stream()
                .anyMatch(writer -> writer.query().kind() == Query.Kind.MERGE);
    }

    private double bytes() {
        return workload.sizes().of(table).bytes();
    }

    private boolean isCompressionAssumed() {
        return table.storage() == Storage.COLUMNSTORE && table.stats().blocks() == null;
    }

    private double largestReplica() {
        return workload.valueOf(DistributionLimits.LARGEST_REPLICA) * 1e9;
    }
}
