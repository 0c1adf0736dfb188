package goldilint.sql.bind;

import goldilint.algebra.Query;
import goldilint.source.SourceSpan;
import goldilint.sql.Statement;
import goldilint.sql.Token;
import goldilint.sql.Tokens;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Finds the clauses and names that the binder passes over, since they change no estimate, but that a fix must know of. */
final class QueryTraits {
    private static final int NEARBY_CHARACTERS = 200;

    private QueryTraits() {}

    static Set<Query.Trait> of(Statement statement, Query.Kind kind) {
        Set<Query.Trait> traits = EnumSet.noneOf(Query.Trait.class);
        List<Token> tokens = statement.tokens();
        int depth = 0;
        for (int at = 0; at < tokens.size(); at++) {
            Token token = tokens.get(at);
            depth += token.bracketStep();
            boolean closesWrite = depth == 0 && kind != Query.Kind.SELECT;
            String next = Tokens.keyword(tokens, at + 1);
            Query.Trait trait = switch (token.keyword()) {
                case "RETURNING", "RETURN" -> closesWrite ? Query.Trait.RETURNING : null;
                case "LOG" -> closesWrite && next.equals("ERRORS") ? Query.Trait.LOG_ERRORS : null;
                case "FOR" -> next.equals("UPDATE") ? Query.Trait.FOR_UPDATE : null;
                case "." -> Tokens.is(tokens, at + 2, ".") ? Query.Trait.THREE_PART_NAME : null;
                case "CURSOR" -> next.equals("(") ? Query.Trait.CURSOR_EXPRESSION : null;
                case "NEXTVAL" -> Query.Trait.NEXTVAL;
                case "CONNECT" -> Query.Trait.CONNECT_BY;
                case "ROWID", "ORA_ROWSCN" -> Query.Trait.PSEUDOCOLUMN;
                case "CONTAINS", "CATSEARCH" -> Query.Trait.TEXT_SEARCH;
                case "COLLATE", "LIKEC", "LIKE2", "LIKE4" -> Query.Trait.INEXACT_FILTERS;
                case "" ->
                    token.kind() == Token.Kind.BIND || token.kind() == Token.Kind.PLACEHOLDER
                            ? Query.Trait.BINDS
                            : null;
                default -> statement.variables().contains(token.keyword()) ? Query.Trait.PLSQL_VARIABLES : null;
            };
            if (trait != null) {
                traits.add(trait);
            }
            if (token.kind() == Token.Kind.BIND) {
                traits.add(Query.Trait.PARAMETERS);
            }
            // The words that one substitution variable stands for share its span.
            if (at > 0 && token.start() < tokens.get(at - 1).end()) {
                traits.add(Query.Trait.INEXACT_FILTERS);
            }
        }
        return traits;
    }

    static Set<Query.Trait> ofTsql(Statement statement) {
        Set<Query.Trait> traits = EnumSet.noneOf(Query.Trait.class);
        List<Token> tokens = statement.tokens();
        int verb = Tokens.find(tokens, 0, "INSERT", "UPDATE", "DELETE", "MERGE", "SELECT");
        if (verb < tokens.size() && !tokens.get(verb).is("SELECT")) {
            int target = Tokens.is(tokens, verb + 1, "TOP") ? Tokens.closing(tokens, verb + 2) + 1 : verb + 1;
            target += Tokens.is(tokens, target, "INTO") || Tokens.is(tokens, target, "FROM") ? 1 : 0;
            int output = Tokens.find(tokens, target, "OUTPUT");
            int into = Tokens.find(tokens, output, "INTO");
            if (isVariable(tokens, target) || isVariable(tokens, into + 1)) {
                traits.add(Query.Trait.WRITES_TABLE_VARIABLE);
            } else if (output < tokens.size() && into == tokens.size()) {
                traits.add(Query.Trait.OUTPUT_TO_CLIENT);
            }
        }
        SourceSpan span = statement.span();
        String file = span.file().text();
        String before = file.substring(Math.max(0, span.start() - NEARBY_CHARACTERS), span.start())
                .stripTrailing()
                .toUpperCase(Locale.ROOT);
        String after = file.substring(span.end(), Math.min(file.length(), span.end() + NEARBY_CHARACTERS))
                .stripLeading();
        if (before.endsWith("(") || before.endsWith("RETURN") || after.startsWith(")")) {
            traits.add(Query.Trait.OPERAND);
        }
        return traits;
    }

    private static boolean isVariable(List<Token> tokens, int at) {
        return at < tokens.size() && tokens.get(at).kind() == Token.Kind.BIND;
    }
}
