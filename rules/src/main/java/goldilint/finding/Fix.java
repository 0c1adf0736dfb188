package goldilint.finding;

import goldilint.source.Edit;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The advised change.
 *
 * @param action what to do, in one sentence
 * @param sql complete statements with their terminators; for a rewrite, the statement as it should read
 * @param cost what running it takes: locks, space, rebuilt indexes, servers
 * @param others its alternatives, which are looked for only if a report shows them
 * @param edits what it changes in the project's files: in statements, or in the DDL of a table
 * @param safety whether those edits can be applied unread
 */
public record Fix(
        Kind kind,
        String action,
        String sql,
        String cost,
        Supplier<List<Alternative>> others,
        List<Edit> edits,
        Safety safety) {
    public Fix(
            Kind kind,
            String action,
            String sql,
            String cost,
            List<Alternative> alternatives,
            List<Edit> edits,
            Safety safety) {
        this(kind, action, sql, cost, () -> alternatives, edits, safety);
    }

    /** One that edits no file. */
    public Fix(Kind kind, String action, String sql, String cost, List<Alternative> alternatives) {
        this(kind, action, sql, cost, alternatives, List.of());
    }

    /** One whose edits, if it has any, are the whole of it and keep the rows. */
    public Fix(Kind kind, String action, String sql, String cost, List<Alternative> alternatives, List<Edit> edits) {
        this(
                kind,
                action,
                sql,
                cost,
                alternatives,
                edits,
                !edits.isEmpty() ? Safety.SAFE : kind == Kind.REWRITE ? Safety.BY_HAND : Safety.SCRIPT_ONLY);
    }

    /** For a statement that is slow, where all that can be advised is said in words. */
    public static Fix withoutSql(String action) {
        return new Fix(Kind.REWRITE, action, "-- There is no SQL for this.", "", List.of());
    }

    public enum Safety {
        /** The edits are the whole change to the files, and keep the rows. */
        SAFE,
        /** With some data the new SQL gives other rows, or an error. */
        MAY_CHANGE_ROWS,
        /** Some or all of it is only described. */
        BY_HAND,
        /** Its script can be run, but no edit to the table's DDL can be written. */
        SCRIPT_ONLY,
        /** Its script builds again what the DDL already says. */
        SAME_DDL
    }

    public enum Kind {
        /** DDL to run once. */
        SCHEMA,
        /** DDL that only builds indexes. Several such fixes for one table can all be run. */
        INDEX,
        /** An edit to the user's own statement. */
        REWRITE
    }

    /**
     * Another way to the same end, with its side effects.
     *
     * @param statesSaving its action says what it saves, so it is of use without its SQL
     */
    public record Alternative(String action, String sql, String cost, boolean statesSaving) {
        public Alternative(String action, String sql, String cost) {
            this(action, sql, cost, false);
        }
    }

    public Alternative asAlternative(Saving saving) {
        return new Alternative(action + " That saves " + saving.text() + ".", sql, cost, true);
    }

    public List<Alternative> alternatives() {
        return others.get();
    }

    /** With further alternatives. */
    public Fix orElse(Supplier<List<Alternative>> more) {
        Lazy<List<Alternative>> all = new Lazy<>(() ->
                Stream.concat(alternatives().stream(), more.get().stream()).toList());
        return new Fix(kind, action, sql, cost, all::get, edits, safety);
    }

    public Fix withEdits(List<Edit> changed, Safety judged) {
        return new Fix(kind, action, sql, cost, others, changed, judged);
    }

    public Fix marked(Safety judged) {
        return withEdits(edits, judged);
    }
}
