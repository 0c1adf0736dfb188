package goldilint.sql;

import goldilint.source.SourceSpan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One statement of PL/SQL or T-SQL, as far as it bears on how often SQL runs. A variable is named in upper case and
 * without subscripts, so {@code rows(i).id} is {@code ROWS.ID}.
 */
public sealed interface Code {
    /**
     * A query or DML statement, or the opening of a cursor.
     *
     * @param into the variables that take its columns, or one record that takes them all
     * @param arguments the values of a cursor's parameters, or of the binds of dynamic SQL
     * @param firstRowOnly one row is fetched from it, and no more
     */
    record Sql(Statement statement, List<String> into, List<Argument> arguments, boolean firstRowOnly)
            implements Code {}

    /** A call of what may be a procedure or function, by the upper-case parts of its name. */
    record Invocation(List<String> name, List<Argument> arguments) implements Code {}

    /**
     * @param parameter absent where it is passed by position
     * @param variable absent for any other expression
     */
    record Argument(@Nullable String parameter, @Nullable String variable) {}

    /** @param source absent unless the value is another variable's */
    record Assignment(String target, @Nullable String source) implements Code {}

    /** All the branches of an IF or a CASE. */
    record Conditional(List<Code> body) implements Code {}

    /** An EXCEPTION section or a CATCH block. */
    record Handler(List<Code> body) implements Code {}

    enum Control implements Code {
        CONTINUE,
        /** EXIT or BREAK, other than at the end of the loop's cursor. */
        EXIT,
        /** RETURN, GOTO, or an EXIT that may leave several loops. */
        RETURN,
        /** COMMIT, ROLLBACK or SAVEPOINT. */
        COMMIT,
        /** Anything else that has an effect. */
        OTHER
    }

    /**
     * @param driver absent if nothing tells how often it runs
     * @param forall its one statement is sent to the SQL engine once, with all the values
     */
    record Loop(SourceSpan span, @Nullable Driver driver, List<Code> body, boolean forall) implements Code {
        /** It may stop before its driver does. */
        public boolean mayEndEarly() {
            return body.stream().anyMatch(code -> code.reaches(Control.EXIT) || code.reaches(Control.RETURN));
        }
    }

    sealed interface Driver {}

    /**
     * The rows of a query.
     *
     * @param rowsAPass more than 1 under BULK COLLECT with LIMIT
     * @param types the declared types of the variables that a FETCH fills, if all are known and the loop takes each
     *     row once, straight after the OPEN
     */
    record QueryRows(Sql query, Fetching fetching, double rowsAPass, List<String> types) implements Driver {}

    enum Fetching {
        FOR_LOOP,
        FETCH,
        BULK_COLLECT,
        /** The query is a COUNT(*), up to which the loop counts. */
        COUNT
    }

    /** @param variable the counter */
    record Counter(double passes, String variable) implements Driver {}

    /** The code that it holds. */
    default List<Code> body() {
        return List.of();
    }

    default boolean maySkipWhatFollows() {
        return reaches(Control.CONTINUE) || reaches(Control.EXIT) || reaches(Control.RETURN);
    }

    /** Whether it is or holds a statement of that kind, outside error handlers. A loop's own jumps stay inside it. */
    default boolean reaches(Control control) {
        boolean stays = this instanceof Handler
                || (this instanceof Loop && (control == Control.EXIT || control == Control.CONTINUE));
        List<Code> body = body();
        for (int at = 0; !stays && at < body.size(); at++) {
            if (body.get(at).reaches(control)) {
                return true;
            }
        }
        return this == control;
    }
}
