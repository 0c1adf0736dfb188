package goldilint.sql;

import goldilint.source.SourceSpan;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A procedure, function or trigger or, with an empty name, a block or the top level of a script. Names are in upper case.
 *
 * @param owners the package and routines around it, outermost first
 * @param readAfter the loops whose variables or row count later code reads
 */
public record Routine(
        Heading heading, List<String> owners, List<Code> body, boolean handlesErrors, Set<SourceSpan> readAfter) {
    /**
     * @param returnsRows it is a table function
     * @param cached it is DETERMINISTIC or has a RESULT_CACHE, so a call may not run it
     */
    public record Heading(
            String name,
            List<String> parameters,
            boolean isFunction,
            boolean returnsRows,
            boolean cached,
            @Nullable RowTrigger trigger,
            Inlining inlining) {
        public Heading(
                String name,
                List<String> parameters,
                boolean isFunction,
                boolean returnsRows,
                boolean cached,
                @Nullable RowTrigger trigger) {
            this(name, parameters, isFunction, returnsRows, cached, trigger, Inlining.NOT_SCALAR);
        }

        public Heading with(Inlining known) {
            return new Heading(name, parameters, isFunction, returnsRows, cached, trigger, known);
        }

        public static final Heading NONE = new Heading("", List.of(), false, false, false, null);
    }

    /**
     * @param events among INSERT, UPDATE and DELETE
     * @param columns those of UPDATE OF
     * @param conditional it has a WHEN clause
     * @param newRow its name for the new row, such as {@code :NEW}
     */
    public record RowTrigger(
            String table, Set<String> events, Set<String> columns, boolean conditional, String newRow, String oldRow) {}

    /** Whether SQL Server 2019 can turn a scalar function that is written in T-SQL into a subquery. */
    public enum Inlining {
        NOT_SCALAR,
        POSSIBLE,
        IMPOSSIBLE
    }

    public String name() {
        return heading.name();
    }

    /** Each is itself alone, so that a large one is a cheap map key. */
    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return System.identityHashCode(this);
    }
}
