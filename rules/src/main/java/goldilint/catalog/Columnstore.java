package goldilint.catalog;

import goldilint.source.SourceSpan;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A columnstore index and the way it was last built.
 *
 * @param name absent where Synapse names the index itself
 * @param columns those of a nonclustered index; empty for a clustered one
 * @param presortedBy the key of the clustered B-tree that it replaced with DROP_EXISTING
 * @param maxdop the build's MAXDOP, if given
 * @param builtFromRows it came from CTAS, CREATE INDEX or a rebuild, not from an empty CREATE TABLE
 * @param implied no clause asks for it: it is Synapse's default
 * @param filter absent unless it is a filtered index
 * @param keptOptions its DATA_COMPRESSION and COMPRESSION_DELAY options as written, which a new build must restate
 */
public record Columnstore(
        @Nullable String name,
        boolean clustered,
        List<String> columns,
        List<String> order,
        List<String> presortedBy,
        @Nullable Integer maxdop,
        boolean online,
        boolean builtFromRows,
        boolean implied,
        SourceSpan statement,
        RebuiltDirective directive,
        @Nullable Where filter,
        List<String> keptOptions) {

    /**
     * The condition of a filtered index.
     *
     * @param constants the columns that it holds to one value, or to a list of them
     */
    public record Where(String sql, List<String> constants) {}

    /** One that is yet to be built. With no columns it is clustered. */
    public static Columnstore planned(@Nullable String name, List<String> columns, SourceSpan table) {
        return new Columnstore(
                name,
                columns.isEmpty(),
                columns,
                List.of(),
                List.of(),
                null,
                false,
                true,
                false,
                table,
                RebuiltDirective.NONE,
                null,
                List.of());
    }

    public boolean holdsConstant(String column) {
        return filter != null && filter.constants().stream().anyMatch(column::equalsIgnoreCase);
    }

    public Columnstore named(String other) {
        return with(other, UnaryOperator.identity());
    }

    /** With each list of columns passed through the given function. */
    public Columnstore respelled(UnaryOperator<List<String>> spelling) {
        return with(name, spelling);
    }

    private Columnstore with(@Nullable String otherName, UnaryOperator<List<String>> spelling) {
        return new Columnstore(
                otherName,
                clustered,
                spelling.apply(columns),
                spelling.apply(order),
                spelling.apply(presortedBy),
                maxdop,
                online,
                builtFromRows,
                implied,
                statement,
                directive,
                filter,
                keptOptions);
    }
}
