package goldilint.sql.script;

import goldilint.source.Limits;
import goldilint.source.Prose;
import goldilint.sql.Token;
import goldilint.sql.Verbs;
import goldilint.sql.lex.Chars;
import goldilint.sql.lex.Lexer;
import goldilint.sql.lex.Marks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tokens with lookahead. */
final class TokenStream {
    private static final int MOST_MODIFIERS = 8;
    private static final int INITIAL_LOOKAHEAD = 16;
    private static final int USUAL_RUN_TOKENS = 32;

    private final String text;
    private final Lexer lexer;
    /** The tokens that were looked at and not yet taken: {@code count} of them from {@code first}. */
    private Token[] ahead = new Token[INITIAL_LOOKAHEAD];

    private int first;
    private int count;
    private int lastEnd;

    TokenStream(String text, Lexer lexer) {
        this.text = text;
        this.lexer = lexer;
    }

    /** Decides where a run of tokens ends. It is asked once about each token, in order. */
    interface Boundary {
        /**
         * Whether the run ends before a token, which is the next in the stream.
         *
         * @param depth the brackets that are open
         */
        boolean isBefore(Token next, List<Token> run, int depth);

        /** Lets a reader take text that follows a token and is no part of the run. True drops the token too. */
        default boolean drops(Token taken) {
            return false;
        }
    }

    /**
     * A statement, or a part of one.
     *
     * @param fault why it cannot be read, if it cannot
     */
    record Run(
            List<Token> tokens,
            int start,
            int end,
            @Nullable String fault) {}

    String text() {
        return text;
    }

    /** Where the latest token taken ends. */
    int lastEnd() {
        return lastEnd;
    }

    Token peek() {
        return count > 0 ? ahead[first] : peek(0);
    }

    Token peek(int distance) {
        while (count <= distance) {
            if (first + count == ahead.length) {
                ahead = Arrays.copyOfRange(ahead, first, first + 2 * count + INITIAL_LOOKAHEAD);
                first = 0;
            }
            ahead[first + count++] = lexer.next();
        }
        return ahead[first + distance];
    }

    Token next() {
        Token token = peek();
        lastEnd = token.end();
        first = --count == 0 ? 0 : first + 1;
        return token;
    }

    boolean accept(String keyword) {
        boolean found = peek().is(keyword);
        if (found) {
            next();
        }
        return found;
    }

    void seek(int offset) {
        first = 0;
        count = 0;
        lexer.seek(offset);
    }

    boolean startsLine(Token token) {
        return Chars.startsLine(text, token.start());
    }

    /** The distance to the word that says what the next statement creates or alters. */
    int objectDistance() {
        int distance = 1;
        while (distance <= MOST_MODIFIERS && Verbs.isModifier(peek(distance).keyword())) {
            distance++;
        }
        return distance;
    }

    /** Takes tokens up to a boundary, a semicolon or the end of the batch, and leaves that in the stream. */
    Run take(Boundary boundary) {
        List<Token> tokens = new ArrayList<>(USUAL_RUN_TOKENS);
        int start = peek().start();
        int end = start;
        int depth = 0;
        String fault = null;
        for (Token token = peek(); !endsEveryRun(token) && !boundary.isBefore(token, tokens, depth); token = peek()) {
            next();
            if (token.kind() == Token.Kind.WORD && (skipConditionalText(token) || boundary.drops(token))) {
                continue;
            }
            end = token.end();
            depth += token.bracketStep();
            fault = fault != null ? fault : faultAt(depth, tokens.size());
            depth = Math.max(0, depth);
            if (tokens.size() == Limits.STATEMENT_TOKENS) {
                tokens.set(tokens.size() - 1, token);
            } else {
                tokens.add(token);
            }
        }
        if (Marks.isFault(peek())) {
            Token mark = next();
            return new Run(tokens, start, mark.end(), mark.text());
        }
        return new Run(tokens, start, end, fault == null && depth > 0 ? "a bracket is never closed" : fault);
    }

    private static boolean endsEveryRun(Token token) {
        return token.sign() == ';' || Marks.isMark(token);
    }

    private static @Nullable String faultAt(int depth, int tokensBefore) {
        if (depth < 0) {
            return "a closing bracket has no opening one";
        }
        if (depth > Limits.NESTING) {
            return "its brackets exceed the nesting limit of " + Limits.NESTING;
        }
        return tokensBefore < Limits.STATEMENT_TOKENS
                ? null
                : "it exceeds " + Prose.limit(Limits.STATEMENT_TOKENS, "tokens");
    }

    /** Inside a statement only one branch of PL/SQL's $IF can stand, so this keeps the first. */
    private boolean skipConditionalText(Token directive) {
        if (directive.text().charAt(0) != '$') {
            return false;
        }
        switch (directive.keyword()) {
            case "$IF" -> skipPast("$THEN");
            case "$ELSE", "$ELSIF", "$ERROR" -> skipPast("$END");
            default -> {
                return directive.is("$END");
            }
        }
        return true;
    }

    /** Stops early at a semicolon or a mark. */
    void skipPast(String keyword) {
        while (!accept(keyword) && !endsEveryRun(peek())) {
            next();
        }
    }
}
