package goldilint.stats.plan;

import goldilint.algebra.TableUse;
import goldilint.catalog.Index;
import goldilint.catalog.ObjectName;
import goldilint.catalog.Table;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How a plan reads one row source.
 *
 * @param table null where the plan reads an index alone, or no table at all
 * @param alias upper case and without its query block; only a listing with +ALIAS has it
 * @param visitsTable it reads table blocks, not only an index
 * @param parallel it lies below a PX COORDINATOR that is not forced serial
 * @param indexRows the entries that its index finds, over all its starts; each is one visit if it visits the table
 * @param rows what it returns, over all its starts
 * @param parts for {@link Path#RESULT}, the joins or the branches of a set operator that make the result
 */
public record TableRead(
        Path path,
        @Nullable String table,
        @Nullable String alias,
        @Nullable String index,
        boolean visitsTable,

        boolean parallel,
        @Nullable Count indexRows,
        @Nullable Count rows,
        List<JoinOrder> parts) {
    public enum Path {
        FULL_SCAN,
        FAST_FULL_SCAN,
        INDEX_UNIQUE,
        /** A range, skip or full scan of a B-tree. */
        INDEX_RANGE,
        BITMAP,
        /** The result of other joins, or of a set operator. */
        RESULT,
        /** DUAL, a remote table, a table function, a cluster, a domain index, or a rowid that the statement gives. */
        OTHER
    }

    /** Whether it reads the given table or one of its indexes. Plans print no schema, and an index that Oracle named
     * (SYS_C0012345) fits each table with an unnamed one. */
    public boolean reads(Table known) {
        if (table != null) {
            return table.equalsIgnoreCase(known.name().name());
        }
        return index != null && isIndexOf(index, known);
    }

    /** A name that Oracle made up may be that of any index which the DDL leaves unnamed. */
    static boolean isIndexOf(String index, Table table) {
        return table.indexes().stream()
                .map(Index::name)
                .anyMatch(
                        name -> name == null ? isSystemName(index) : name.name().equals(index));
    }

    static boolean isSystemName(String index) {
        return index.startsWith("SYS_C") || index.startsWith("SYS_IOT_TOP_");
    }

    /** Whether it reads this instance of a table. Without an alias, it fits each instance in a self-join. */
    public boolean reads(TableUse use) {
        return reads(use.table()) && (alias == null || alias.equalsIgnoreCase(use.alias()));
    }

    /** This index access, followed by the visit to the table that the given access makes. */
    TableRead thenVisiting(TableRead visit) {
        // Under a row limit Oracle scales down the estimate for the index, and leaves that for the table whole.
        boolean overstated =
                rows != null && visit.rows != null && !visit.rows.actual() && visit.rows.value() > rows.value();
        Count returned = overstated ? rows : visit.rows;
        return new TableRead(path, visit.table, visit.alias, index, true, parallel, rows, returned, parts);
    }

    /** This SQL Server index access, followed by a lookup that leaves the given rows. */
    TableRead withLookup(@Nullable Count returned) {
        return new TableRead(path, table, alias, index, true, parallel, indexRows, returned, parts);
    }

    /** Stands in for its index where the catalog lacks that. The name stands for the key. */
    public Index asIndex() {
        String name = Objects.requireNonNullElse(index, "");
        return Index.btree(new ObjectName(null, name), List.of(name), List.of(), path == Path.INDEX_UNIQUE, false);
    }
}
