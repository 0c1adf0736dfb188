package goldilint.catalog;

import goldilint.catalog.TableStats.PartitionStats;
import goldilint.source.Origin;
import goldilint.source.SourceSpan;
import goldilint.source.Sourced;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A table's only segment, or one of its partitions.
 *
 * @param partition absent for a table with no partitions, and for partitions that the database names
 * @param declared the partition as the DDL lists it
 * @param boundary the value that a range partition's keys lie below
 * @param pctfreeSetAt the statement that last set PCTFREE, or else the table's own
 * @param size its blocks or rows in the snapshot, to weigh it against the other partitions
 */
public record TableSegment(
        @Nullable String partition,
        Partitioning.@Nullable Partition declared,
        @Nullable Value boundary,
        Sourced<Integer> pctfree,
        SourceSpan pctfreeSetAt,
        Sourced<Compression> compression,
        @Nullable Long size) {

    /** Assumed, where no snapshot lists them: the partitions that the database has added, a year's by the month. */
    private static final int ADDED_PARTITIONS = 12;

    /** The listed partitions in order, then those that the snapshot knows or that the database will add. */
    public static List<TableSegment> allOf(Table table) {
        Map<String, PartitionStats> unlisted = new LinkedHashMap<>();
        table.stats().partitions().forEach(partition -> unlisted.put(partition.name(), partition));
        Partitioning partitioning = table.partitioning();
        List<TableSegment> segments = new ArrayList<>();
        if (partitioning != null) {
            for (Partitioning.Partition partition : partitioning.partitions()) {
                segments.add(of(table, partition, partition.segment(), unlisted.remove(partition.name())));
            }
        }
        for (PartitionStats partition : unlisted.values()) {
            segments.add(of(table, null, alteredSinceCreation(table, partition), partition));
        }
        if (segments.isEmpty() || (partitioning != null && partitioning.automatic() && unlisted.isEmpty())) {
            segments.add(of(table, null, table.segment(), null));
        }
        return segments;
    }

    public static boolean isPartitioned(Table table) {
        return table.partitioning() != null || !table.stats().partitions().isEmpty();
    }

    /** The part of a whole that some of its segments make up: by their sizes if known, else by their number. */
    public static double shareOf(List<TableSegment> some, List<TableSegment> whole) {
        double total = totalSize(whole);
        return total > 0 ? totalSize(some) / total : partitionCount(some) / partitionCount(whole);
    }

    /** A setting as evidence gives it. Oracle's default is the choice of a CREATE TABLE, and without one a guess. */
    public static <T> Sourced<T> shown(Table table, Sourced<T> setting, @Nullable Declared<?> clause) {
        boolean guessed = table.is(Table.Trait.SNAPSHOT_ONLY) && clause == null && setting.origin() == Origin.DDL;
        return guessed ? Sourced.assumed(setting.value()) : setting;
    }

    /** It, or one of its subpartitions, has that name. */
    public boolean isNamed(String name) {
        return name.equals(partition)
                || (declared != null && declared.subpartitions().contains(name));
    }

    public boolean isHcc() {
        return compression.value() == Compression.HCC;
    }

    private static double partitionCount(List<TableSegment> segments) {
        return segments.stream()
                .mapToInt(segment -> segment.declared() == null && segment.partition() == null ? ADDED_PARTITIONS : 1)
                .sum();
    }

    private static double totalSize(List<TableSegment> segments) {
        return segments.stream()
                .mapToDouble(segment -> Objects.requireNonNullElse(segment.size(), 0L))
                .sum();
    }

    /** For a partition that it does not list, CREATE TABLE gives only defaults, and the snapshot knows better. */
    private static Segment alteredSinceCreation(Table table, PartitionStats partition) {
        Segment defaults = table.segment();
        return new Segment(
                partition.pctfree() == null ? defaults.pctfree() : unlessAt(table.span(), defaults.pctfree()),
                partition.compression() == null
                        ? defaults.compression()
                        : unlessAt(table.span(), defaults.compression()),
                defaults.tablespace());
    }

    private static <T> @Nullable Declared<T> unlessAt(SourceSpan creation, @Nullable Declared<T> clause) {
        return clause == null || clause.statement().equals(creation) ? null : clause;
    }

    private static TableSegment of(
            Table table, Partitioning.@Nullable Partition declared, Segment clauses, @Nullable PartitionStats own) {
        PartitionStats stats = own != null ? own : new PartitionStats("", null, null, null, null, null);

        Declared<Integer> pctfree = clauses.pctfree();
        return new TableSegment(
                declared != null ? declared.name() : own != null ? own.name() : null,
                declared,
                declared != null && declared.boundary() != null ? declared.boundary() : stats.boundary(),
                resolved(pctfree, stats.pctfree(), table.pctfree(clauses)),
                pctfree == null ? table.span() : pctfree.statement(),
                resolved(clauses.compression(), stats.compression(), table.compression(clauses)),
                stats.blocks() != null ? stats.blocks() : stats.rows());
    }

    /** A partition's own entry in the snapshot beats all but a clause. */
    private static <T> Sourced<T> resolved(@Nullable Declared<T> clause, @Nullable T measured, Sourced<T> otherwise) {
        return clause == null && measured != null ? new Sourced<>(measured, Origin.SNAPSHOT) : otherwise;
    }
}
