package goldilint.stats.plan;

import goldilint.source.Dialect;
import goldilint.sql.Statement;
import goldilint.sql.Token;
import goldilint.sql.Tokens;
import goldilint.sql.lex.Chars;
import goldilint.sql.lex.Lexer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;

/** A statement's tokens, reduced to what its source and the text printed with its plan have in common. */
final class NormalizedSql {
    private static final String BIND = "?";

    /** Hints that people add to get a plan's figures, and that leave the plan as it is. */
    private static final List<String> MEASURING_HINTS = List.of("GATHER_PLAN_STATISTICS", "NO_MONITOR", "MONITOR");

    private final List<Token> tokens = new ArrayList<>();
    private final List<String> spellings = new ArrayList<>();
    private final Set<String> variables;

    private NormalizedSql(List<Token> all, Set<String> variables, Dialect dialect) {
        this.variables = variables;
        for (Token token : dialect.isTsql() ? TsqlText.normalized(all) : withoutInto(all)) {
            String spelling = spelling(token);
            if (!spelling.isEmpty()) {
                tokens.add(token);
                spellings.add(spelling);
            }
        }
    }

    static NormalizedSql of(Statement statement, Dialect dialect) {
        return new NormalizedSql(statement.tokens(), statement.variables(), dialect);
    }

    static NormalizedSql of(PrintedSql sql) {
        List<Token> all = Lexer.tokens(sql.text(), sql.dialect());
        List<Token> tokens = sql.dialect().isTsql() ? TsqlText.queryIn(all) : queryIn(all);
        // The cut may have gone through the last token.
        return new NormalizedSql(
                sql.whole() || tokens.isEmpty() ? tokens : tokens.subList(0, tokens.size() - 1),
                Set.of(),
                sql.dialect());
    }

    /** With binds for variables, as PL/SQL sends it; without separators, because a listing may wrap in the middle of a word. */
    String key() {
        StringBuilder key = new StringBuilder();
        int at = 0;
        while (at < tokens.size()) {
            key.append(isVariable(at) ? BIND : spellings.get(at));
            at = isVariable(at) ? valueEnd(at) : at + 1;
        }
        return key.toString();
    }

    List<String> words() {
        return IntStream.range(0, tokens.size())
                .filter(at -> tokens.get(at).kind() == Token.Kind.WORD
                        || tokens.get(at).kind() == Token.Kind.QUOTED_NAME)
                .mapToObj(spellings::get)
                .distinct()
                .toList();
    }

    /**
     * Whether this printed text is the source's, once values and variables are allowed to stand for each other.
     *
     * @param whole false if it need only be the start of the source's text
     */
    boolean fits(NormalizedSql source, boolean whole) {
        int here = 0;
        int there = 0;
        while (here < tokens.size() && there < source.tokens.size()) {
            String expected = source.spellings.get(there);
            if (standsFor(here, source, there)) {
                here = valueEnd(here);
                there = source.valueEnd(there);
            } else if (expected.equals(spellings.get(here))
                    || source.tokens.get(there).kind() == Token.Kind.PLACEHOLDER) {
                here++;
                there++;
            } else if (here + 1 < tokens.size() && expected.equals(spellings.get(here) + spellings.get(here + 1))) {
                here += 2;
                there++;
            } else {
                return false;
            }
        }
        return here == tokens.size() && (there == source.tokens.size() || !whole);
    }

    private boolean standsFor(int here, NormalizedSql source, int there) {
        Token printed = tokens.get(here);
        Token written = source.tokens.get(there);
        boolean variable = written.kind() == Token.Kind.BIND
                || written.kind() == Token.Kind.PLACEHOLDER
                || source.isVariable(there);
        if (printed.kind() != Token.Kind.BIND) {
            // Someone filled in a value to explain the statement.
            return variable && isLiteral(here);
        }
        if (printed.text().contains("SYS_B_")) {
            // CURSOR_SHARING replaced a literal.
            return source.isLiteral(there);
        }
        if (TsqlText.replacesLiteral(printed)) {
            return variable || source.isLiteral(there);
        }
        // PL/SQL also binds the constants of other packages, which no declaration in scope names.
        return variable || (written.isName() && Tokens.is(source.tokens, there + 1, ".") && isPlsqlBind(printed));
    }

    private boolean isVariable(int at) {
        return variables.contains(tokens.get(at).keyword()) && !Tokens.is(tokens, at - 1, ".");
    }

    private static boolean isPlsqlBind(Token bind) {
        return bind.text().startsWith(":B") && bind.text().chars().skip(2).allMatch(Character::isDigit);
    }

    private boolean isLiteral(int at) {
        int value = hasPrefix(at) ? at + 1 : at;
        return value < tokens.size()
                && (tokens.get(value).kind() == Token.Kind.STRING
                        || tokens.get(value).kind() == Token.Kind.NUMBER);
    }

    private boolean hasPrefix(int at) {
        return tokens.get(at).is("DATE")
                || tokens.get(at).is("TIMESTAMP")
                || tokens.get(at).is("-");
    }

    /** The end of a literal, a bind, or a variable with its fields and subscripts. */
    private int valueEnd(int start) {
        if (isLiteral(start)) {
            return hasPrefix(start) ? start + 2 : start + 1;
        }
        int end = start + 1;
        while (tokens.get(start).isName() && (Tokens.is(tokens, end, ".") || Tokens.is(tokens, end, "("))) {
            end = Tokens.is(tokens, end, ".") ? end + 2 : Tokens.closing(tokens, end) + 1;
        }
        return Math.min(end, tokens.size());
    }

    /** The query of an EXPLAIN PLAN or a CREATE TABLE ... AS. */
    private static List<Token> queryIn(List<Token> tokens) {
        if (Tokens.is(tokens, 0, "EXPLAIN")) {
            return queryIn(Tokens.from(tokens, Tokens.find(tokens, 0, "FOR") + 1));
        }
        List<Token> query =
                Tokens.is(tokens, 0, "CREATE") ? Tokens.from(tokens, Tokens.find(tokens, 0, "AS") + 1) : tokens;
        return query.subList(0, Tokens.find(query, 0, ";"));
    }

    /** PL/SQL takes the INTO clause out of a SELECT, and rewrites that of RETURNING. */
    private static List<Token> withoutInto(List<Token> tokens) {
        boolean select = Tokens.startsQuery(tokens, 0) && Tokens.find(tokens, 0, "INSERT", "MERGE") == tokens.size();
        int start = Tokens.find(tokens, select ? 0 : Tokens.find(tokens, 0, "RETURNING", "RETURN"), "BULK", "INTO");
        List<Token> kept = new ArrayList<>(tokens.subList(0, start));
        if (select) {
            kept.addAll(Tokens.from(tokens, Tokens.find(tokens, start, "FROM")));
        }
        return kept;
    }

    private static String spelling(Token token) {
        return switch (token.kind()) {
            case WORD, SYMBOL -> token.keyword();
            case BIND -> BIND;
            case STRING -> "'" + Chars.withoutSpace(token.text()) + "'";
            case HINT -> hint(token.text());
            case QUOTED_NAME, NUMBER, PLACEHOLDER ->
                Chars.withoutSpace(token.text()).toUpperCase(Locale.ROOT);
        };
    }

    private static String hint(String text) {
        String hint = Chars.withoutSpace(text).toUpperCase(Locale.ROOT);
        for (String measuring : MEASURING_HINTS) {
            hint = hint.replace(measuring, "");
        }
        return hint;
    }
}
