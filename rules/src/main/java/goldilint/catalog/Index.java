package goldilint.catalog;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An index other than a columnstore, those behind enforced primary and unique keys included.
 *
 * @param name absent where the database names it
 * @param columns the key; an expression appears as its text, which matches no column
 * @param descending the key columns that T-SQL DDL marks DESC
 * @param usable the optimizer may pick it: it is neither invisible, unusable nor disabled
 * @param sql the CREATE INDEX statement as written; empty for the index of a constraint
 * @param included the columns of T-SQL's INCLUDE clause
 * @param filter the condition of a T-SQL filtered index, as written
 */
public record Index(
        @Nullable ObjectName name,
        Kind kind,
        List<String> columns,
        Set<String> descending,
        boolean unique,
        boolean local,
        boolean usable,
        @Nullable Degree degree,
        @Nullable Integer pctfree,
        String sql,
        List<String> included,
        @Nullable String filter) {

    /** A usable B-tree with no clauses of its own, which no DDL creates. */
    public static Index btree(
            ObjectName name, List<String> columns, List<String> included, boolean unique, boolean local) {
        return new Index(name, Kind.BTREE, columns, Set.of(), unique, local, true, null, null, "", included, null);
    }

    public enum Kind {
        BTREE,
        /** It holds the rows: a T-SQL clustered index, or the key of an index-organized table. */
        CLUSTERED,
        BITMAP,
        /** A bitmap index on the columns of another table, so its key matches no column of its own. */
        BITMAP_JOIN,
        OTHER
    }

    public boolean isBitmap() {
        return kind == Kind.BITMAP || kind == Kind.BITMAP_JOIN;
    }

    public boolean isNamed(@Nullable String storedName) {
        return name != null && name.name().equals(storedName);
    }
}
