package goldilint.sql.parse;

import goldilint.source.Dialect;
import goldilint.source.Limits;
import goldilint.source.ParseException;
import goldilint.source.Prose;
import goldilint.source.SourceSpan;
import goldilint.source.Unreadable;
import goldilint.sql.Statement;
import goldilint.sql.Token;
import goldilint.sql.Verbs;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The tokens of one statement, with its brackets paired and its hints set aside. */
final class PairedTokens {

    private final Statement statement;
    private final Dialect dialect;
    private final Token[] tokens;
    /** For an opening bracket or CASE, the index of the token that closes it; otherwise 0. */
    private final int[] closers;

    private final Map<Integer, List<HintText>> hintsByKeyword = new HashMap<>();
    private int size;

    PairedTokens(Statement statement, Dialect dialect) {
        this.statement = statement;
        this.dialect = dialect;
        int count = statement.tokens().size();
        if (count > Limits.QUERY_TOKENS) {
            throw new ParseException("it is longer than " + Prose.limit(Limits.QUERY_TOKENS, "tokens for a query"));
        }
        this.tokens = new Token[count];
        this.closers = new int[count];
        index();
    }

    private void index() {
        Deque<Integer> open = new ArrayDeque<>();
        // The latest keyword that can take a hint, for each level of nesting.
        int[] keywords = new int[Limits.NESTING + 1];
        for (Token token : statement.tokens()) {
            if (token.kind() == Token.Kind.HINT) {
                addHints(token, keywords[open.size()]);
                continue;
            }
            boolean isMember = size > 0 && tokens[size - 1].is(".");
            tokens[size] = token;
            if (token.is("(") || token.is("{") || token.is("[") || (token.is("CASE") && !isMember && !followsEnd())) {
                if (open.size() == Limits.NESTING) {
                    throw new ParseException("its brackets and CASE expressions nest deeper than the limit of "
                            + Limits.NESTING + " levels");
                }
                keywords[open.size() + 1] = keywords[open.size()];
                open.push(size);
            } else if (token.is(")") || token.is("}") || token.is("]")) {
                closeBracket(open);
            } else if (token.is("END") && !isMember && !open.isEmpty() && tokens[open.element()].is("CASE")) {
                closers[open.pop()] = size;
            } else if (Verbs.isQueryVerb(token.keyword()) && (open.size() > 0 || size == 0 || startsBlock())) {
                keywords[open.size()] = size;
            }
            size++;
        }
        if (!open.isEmpty()) {
            throw neverClosed(open.element());
        }
    }

    /** PL/SQL's END CASE. */
    private boolean followsEnd() {
        return size > 0 && tokens[size - 1].is("END");
    }

    /** False for the actions of a MERGE and for FOR UPDATE. */
    private boolean startsBlock() {
        return tokens[size].is("SELECT") || (tokens[0].is("WITH") && tokens[size - 1].is(")"));
    }

    private void closeBracket(Deque<Integer> open) {
        if (open.isEmpty()) {
            throw unexpected(size);
        }
        if (tokens[open.element()].is("CASE")) {
            throw neverClosed(open.element());
        }
        closers[open.pop()] = size;
    }

    private void addHints(Token comment, int keyword) {
        boolean misplaced = keyword != size - 1 || hintsByKeyword.containsKey(keyword);
        if (dialect == Dialect.ORACLE && size > 0) {
            hintsByKeyword
                    .computeIfAbsent(keyword, first -> new ArrayList<>())
                    .addAll(HintScanner.scan(
                            comment.text(), statement.spanOf(comment, comment), span(keyword, keyword), misplaced));
        }
    }

    Dialect dialect() {
        return dialect;
    }

    int size() {
        return size;
    }

    Token[] all() {
        return tokens;
    }

    /** The index after a token, or after the whole bracket or CASE that it opens. */
    int after(int index) {
        return Math.max(closers[index], index) + 1;
    }

    List<HintText> hintsOf(int keyword) {
        return hintsByKeyword.isEmpty() ? List.of() : hintsByKeyword.getOrDefault(keyword, List.of());
    }

    SourceSpan span(int first, int last) {
        return statement.spanOf(tokens[first], tokens[last]);
    }

    ParseException unexpected(int index) {
        if (index >= tokens.length || tokens[index] == null) {
            return failure(size, size == 0 ? "it is empty" : "it ends too soon, after " + describe(size - 1));
        }
        return failure(index, "unexpected " + describe(index));
    }

    void refuseUnlessUndefined(int index, String fault) {
        if (statement.tokens().stream().noneMatch(token -> token.kind() == Token.Kind.PLACEHOLDER)) {
            throw failure(index, describe(index) + " " + fault);
        }
    }

    private ParseException neverClosed(int index) {
        return failure(index, describe(index) + (tokens[index].is("CASE") ? " has no END" : " is never closed"));
    }

    /** A piece of dynamic SQL may complete any part of it. A script's variable excuses only the words beside it. */
    private ParseException failure(int index, String phrase) {
        if (statement.isBuiltAtRunTime()) {
            return new ParseException(phrase, Unreadable.Text.BUILT_AT_RUN_TIME);
        }
        boolean beside = Arrays.stream(tokens, Math.max(0, index - 2), Math.min(size, index + 1))
                .anyMatch(token ->
                        token.kind() == Token.Kind.PLACEHOLDER && !token.text().startsWith("'"));
        return new ParseException(phrase, beside ? Unreadable.Text.UNDEFINED_VARIABLE : Unreadable.Text.WHOLE);
    }

    private String describe(int index) {
        return Prose.quoted(tokens[index].text()) + " on line "
                + span(index, index).line();
    }
}
