package goldilint.catalog;

import goldilint.source.Origin;
import goldilint.source.SourceSpan;
import goldilint.source.Sourced;
import goldilint.sql.Statement;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table as it finally stands. Every column name in its parts and statistics is spelled as in {@link #columns}.
 *
 * @param span its CREATE statement or, for a table known only from a snapshot, its entry there
 * @param ddl the statement that creates it, then those that change it; none unless it has one definition to edit
 */
public record Table(
        ObjectName name,
        SourceSpan span,
        Columns columns,
        Storage storage,
        Set<Trait> traits,
        Segment segment,
        @Nullable Declared<Degree> declaredDegree,
        @Nullable Partitioning partitioning,
        @Nullable Distribution distribution,
        @Nullable Columnstore columnstore,
        List<Index> indexes,
        List<Constraint> constraints,
        List<Trigger> triggers,
        TableStats stats,
        Security security,
        List<Dependent> dependents,
        Exported exported,
        Loads loads,
        Supplier<List<DdlSpans>> ddl)
        implements Relation {
    public static final int DEFAULT_PCTFREE = 10;

    /** One of which no more than this is known: no clause, constraint, statistic or dependent. */
    public static Table bare(
            ObjectName name,
            SourceSpan span,
            Columns columns,
            Storage storage,
            Set<Trait> traits,
            @Nullable Columnstore columnstore,
            List<Index> indexes) {
        return new Table(
                name,
                span,
                columns,
                storage,
                traits,
                Segment.UNDECLARED,
                null,
                null,
                null,
                columnstore,
                indexes,
                List.of(),
                List.of(),
                TableStats.NONE,
                Security.NONE,
                List.of(),
                Exported.NONE,
                Loads.NONE,
                List::of);
    }

    /**
     * How a T-SQL table gets its rows.
     *
     * @param query that of the CTAS or SELECT INTO which last makes it
     * @param reloads the procedures' statements that replace it on each run. The table has the design of the first
     */
    public record Loads(@Nullable Statement query, List<Reload> reloads) {
        public static final Loads NONE = new Loads(null, List.of());

        public boolean isReloadAt(SourceSpan span) {
            return reloads.stream().anyMatch(reload -> reload.statement().span().equals(span));
        }
    }

    /** The statement that decides its distribution and storage: a procedure's reload, or else its own CREATE. */
    public SourceSpan designedAt() {
        return loads.reloads().isEmpty()
                ? span
                : loads.reloads().get(0).statement().span();
    }

    /** What the snapshot shows and the DDL does not say. A fix must keep it, whichever of the two the rules go by. */
    public record Exported(
            @Nullable Partitioning partitioning, @Nullable Distribution distribution) {
        public static final Exported NONE = new Exported(null, null);
    }

    public enum Trait {
        MATERIALIZED_VIEW,
        IN_CLUSTER,
        ROW_DEPENDENCIES,
        MEMORY_OPTIMIZED,
        SNAPSHOT_ONLY,
        /** A procedure creates it, each time that it runs. */
        IN_PROCEDURE,
        /** Neither the DDL nor a snapshot defines it: it stands in for a table that a statement or a plan names. */
        ASSUMED,
        /** No clause gives its distribution: round robin is Synapse's default. */
        DEFAULT_DISTRIBUTION,
        /** A {@link RebuiltDirective} says that a copy changed its distribution after the snapshot. */
        REDISTRIBUTED,
        /** An undefined variable stands where PCTFREE is, or may be, given. */
        UNKNOWN_PCTFREE,
        /** An undefined variable stands where compression is, or may be, given. */
        UNKNOWN_COMPRESSION,
        /** An undefined variable stands for a whole clause, which may hold PARALLEL or an index option. */
        UNKNOWN_OPTIONS,
        /** It was renamed, and another table took its name: the old copy that a swap leaves behind. */
        SUPERSEDED,
        /** A later statement drops it; it is kept for the queries that came before. */
        DROPPED
    }

    public List<ObjectName> dependents(Dependent.Kind kind) {
        return dependents.stream()
                .filter(each -> each.kind() == kind)
                .map(Dependent::name)
                .toList();
    }

    /** The tables with which it switches partitions. */
    public List<ObjectName> switchPartners() {
        return dependents(Dependent.Kind.SWITCH_PARTNER);
    }

    /** With a new index, of which the given figures are known, and without the one that it replaces. */
    public Table withIndex(Index added, @Nullable Index replaced, TableStats.IndexStats figures) {
        return with(
                columns,
                distribution,
                Stream.concat(indexes.stream().filter(index -> !index.equals(replaced)), Stream.of(added))
                        .toList(),
                stats.withIndex(Objects.requireNonNull(added.name()).name(), figures));
    }

    public Table withColumns(Columns otherColumns, TableStats otherStats) {
        return with(otherColumns, distribution, indexes, otherStats);
    }

    public Table withDistribution(Distribution other) {
        return with(columns, other, indexes, stats);
    }

    public Table withStats(TableStats other) {
        return with(columns, distribution, indexes, other);
    }

    private Table with(
            Columns otherColumns,
            @Nullable Distribution otherDistribution,
            List<Index> otherIndexes,
            TableStats otherStats) {
        return new Table(
                name,
                span,
                otherColumns,
                storage,
                traits,
                segment,
                declaredDegree,
                partitioning,
                otherDistribution,
                columnstore,
                otherIndexes,
                constraints,
                triggers,
                otherStats,
                security,
                dependents,
                exported,
                loads,
                ddl);
    }

    public boolean is(Trait trait) {
        return traits.contains(trait);
    }

    /**
     * The DDL beats the snapshot, and the snapshot beats Oracle's default, which counts as the DDL's choice. Where an
     * undefined variable hides the DDL's choice, the default is only assumed.
     */
    public Sourced<Integer> pctfree() {
        return pctfree(segment);
    }

    /** As it would be under a partition's clauses. */
    Sourced<Integer> pctfree(Segment clauses) {
        Compression compression = compression(clauses).value();
        boolean packed = compression == Compression.BASIC || compression == Compression.HCC;
        return resolved(clauses.pctfree(), stats.pctfree(), packed ? 0 : DEFAULT_PCTFREE, Trait.UNKNOWN_PCTFREE);
    }

    /** The table-level setting; partitions may differ. */
    public Sourced<Compression> compression() {
        return compression(segment);
    }

    Sourced<Compression> compression(Segment clauses) {
        return resolved(clauses.compression(), stats.compression(), Compression.NONE, Trait.UNKNOWN_COMPRESSION);
    }

    public Sourced<Degree> degree() {
        return resolved(declaredDegree, stats.degree(), Degree.SERIAL, Trait.UNKNOWN_OPTIONS);
    }

    private <T> Sourced<T> resolved(
            @Nullable Declared<T> declared, @Nullable T measured, T vendorDefault, Trait hidden) {
        if (declared != null) {
            return new Sourced<>(declared.value(), Origin.DDL);
        }
        if (measured != null) {
            return new Sourced<>(measured, Origin.SNAPSHOT);
        }
        return new Sourced<>(vendorDefault, is(hidden) ? Origin.ASSUMED : Origin.DDL);
    }

    /** Hashes the name and the file alone, so that a wide table is a cheap map key. */
    @Override
    public int hashCode() {
        return 31 * name.hashCode() + span.file().name().hashCode();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other || (other instanceof Table table && name.equals(table.name) && span.equals(table.span));
    }

    @Override
    public String toString() {
        return name.toString();
    }

    /** The index that holds the rows of a T-SQL table. Its other indexes find a row by this one's key. */
    public @Nullable Index clusteredIndex() {
        return columns.dialect().isTsql()
                ? indexes.stream()
                        .filter(index -> index.kind() == Index.Kind.CLUSTERED)
                        .findFirst()
                        .orElse(null)
                : null;
    }

    /** The columns that an index is sorted by. SQL Server adds the clustering key to one that is not unique. */
    public List<String> keyOf(Index index) {
        Index clustered = index.unique() ? null : clusteredIndex();
        return clustered == null
                ? index.columns()
                : Stream.concat(index.columns().stream(), clustered.columns().stream())
                        .distinct()
                        .toList();
    }

    /** The columns that can be read from an index alone. */
    public Set<String> columnsIn(Index index) {
        Set<String> held = new LinkedHashSet<>(index.columns());
        held.addAll(index.included());
        Index clustered = clusteredIndex();
        held.addAll(clustered == null ? List.of() : clustered.columns());
        return held;
    }

    /** Oracle's B-trees have no entry for a row whose whole key is null; SQL Server's have. */
    public boolean indexesNulls() {
        return columns.dialect().isTsql();
    }
}
