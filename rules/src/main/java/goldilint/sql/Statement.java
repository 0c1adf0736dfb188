package goldilint.sql;

import goldilint.source.Edit;
import goldilint.source.SourceMap;
import goldilint.source.SourceSpan;
import java.util.List;
import java.util.Set;

/**
 * One SQL statement that a rule may care about, without its terminator.
 *
 * @param variables the upper-case names of the PL/SQL variables, parameters and records in scope; for a
 *     trigger, those of the {@code :new} columns that its body mentions
 */
public record Statement(
        Kind kind,
        List<Token> tokens,
        SourceSpan span,
        Session session,
        Context context,
        Set<String> variables,
        SourceMap sourceMap) {
    public enum Kind {
        /** SELECT, INSERT, UPDATE, DELETE or MERGE, with or without a WITH clause. */
        QUERY,
        /**
         * CREATE, ALTER, DROP or RENAME of a table, index, view, synonym, tablespace, partition function or scheme;
         * {@code sp_rename} and ALTER SCHEMA ... TRANSFER; CREATE, ALTER or DROP of a trigger, without its body;
         * T-SQL's permissions, owners, security policies and classifications.
         */
        DDL
    }

    /**
     * What surrounds a statement.
     *
     * @param stored it is in a procedure, function, package or trigger: it runs when called, in its caller's session
     * @param dynamic it is the text of a string
     * @param cursor its rows are fetched through an explicit cursor or a cursor loop
     * @param errorHandler it is in an EXCEPTION section or a CATCH block, so it runs only after an error
     * @param guessed its text was pieced together along one way through a program's branches
     * @param routine the offset in the file of the routine or outermost block that it is in, or -1
     */
    public record Context(
            boolean stored, boolean dynamic, boolean cursor, boolean errorHandler, boolean guessed, int routine) {
        public static final Context TOP_LEVEL = new Context(false, false, false, false, false, -1);

        public Context inRoutine(int start, boolean isStored) {
            return new Context(
                    stored || isStored, dynamic, false, errorHandler && (stored || !isStored), guessed, start);
        }

        public Context inString(boolean guessedText) {
            return new Context(stored, true, cursor, errorHandler, guessed || guessedText, routine);
        }

        public Context inCursor() {
            return new Context(stored, dynamic, true, errorHandler, guessed, routine);
        }

        public Context inErrorHandler() {
            return new Context(stored, dynamic, cursor, true, guessed, routine);
        }
    }

    /** Whether it is dynamic SQL whose text may differ from these tokens, so that a misreading is no fault of its own. */
    public boolean isBuiltAtRunTime() {
        return context.guessed()
                || (context.dynamic() && tokens.stream().anyMatch(token -> token.kind() == Token.Kind.PLACEHOLDER));
    }

    /** The place from one token to another, both included. */
    public SourceSpan spanOf(Token first, Token last) {
        return new SourceSpan(span.file(), first.start(), Math.max(first.start(), last.end()));
    }

    /** As {@link DeclaredTypes#typeOf}, for an upper-case name. That of a T-SQL variable starts with its {@code @}. */
    public String declaredType(String variable) {
        return variables instanceof DeclaredTypes types ? types.typeOf(variable) : "";
    }

    /** Its first word; all of one whose text is not known. */
    public SourceSpan keyword() {
        return tokens.isEmpty() ? span : spanOf(tokens.get(0), tokens.get(0));
    }

    /** Its text after some edits. That of a string, or of a cursor loop, has no terminator of its own. */
    public String edited(List<Edit> edits) {
        return Edit.apply(edits, span) + (context.dynamic() || context.cursor() ? "" : ";");
    }

    /** The same, with no program fetching its rows. */
    public Statement outsideCursor() {
        Context plain = new Context(
                context.stored(),
                context.dynamic(),
                false,
                context.errorHandler(),
                context.guessed(),
                context.routine());
        return new Statement(kind, tokens, span, session, plain, variables, sourceMap);
    }

    /** Stands for a statement whose text is not known. */
    public static Statement unseen(SourceSpan span) {
        return new Statement(
                Kind.QUERY, List.of(), span, Session.DEFAULT, Context.TOP_LEVEL, Set.of(), SourceMap.PLAIN);
    }

    /** The query inside a view or a CTAS, as a statement of its own. */
    public Statement query(int fromToken, int toToken) {
        List<Token> part = tokens.subList(fromToken, toToken);
        return new Statement(
                Kind.QUERY,
                part,
                spanOf(part.get(0), part.get(part.size() - 1)),
                session,
                context,
                variables,
                sourceMap);
    }

    /** Letter case, spacing and comments make no difference. */
    public int compareWords(Statement other) {
        List<Token> left = tokens;
        List<Token> right = other.tokens();
        for (int i = 0; i < Math.min(left.size(), right.size()); i++) {
            String word = left.get(i).text();
            int order = word.equals(right.get(i).text())
                    ? 0
                    : word.compareToIgnoreCase(right.get(i).text());
            if (order != 0) {
                return order;
            }
        }
        return Integer.compare(left.size(), right.size());
    }
}
