package goldilint.algebra;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Row sources that are joined to the rest of their block as one: the optional side of an outer join, or a merged
 * subquery. Groups nest, and the outermost is the block itself.
 *
 * @param id unique within its query
 * @param subquery set where it comes from a subquery
 */
public record JoinGroup(
        int id,
        RowSource.Role role,
        @Nullable JoinGroup parent,
        @Nullable Merged subquery) {
    public static final JoinGroup WHOLE_BLOCK = new JoinGroup(-1, RowSource.Role.INNER, null, null);

    /**
     * What is left of a subquery whose tables have joined the block around it.
     *
     * @param firstRowOnly ROWNUM, TOP or FETCH FIRST stops it early
     */
    public record Merged(Clause clause, List<Expr.Call> aggregates, boolean firstRowOnly) {}

    /** Where a subquery stands. */
    public enum Clause {
        SELECT_LIST,
        WHERE,
        SET
    }

    /** Whether this is the given group or lies inside it. */
    public boolean isIn(JoinGroup other) {
        return id == other.id || (parent != null && parent.isIn(other));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof JoinGroup group && id == group.id;
    }

    @Override
    public int hashCode() {
        return id;
    }
}
