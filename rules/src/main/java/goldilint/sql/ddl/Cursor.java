package goldilint.sql.ddl;

import goldilint.catalog.Declared;
import goldilint.catalog.ObjectName;
import goldilint.catalog.Value;
import goldilint.source.Dialect;
import goldilint.source.Limits;
import goldilint.source.ParseException;
import goldilint.source.Prose;
import goldilint.source.Unreadable;
import goldilint.sql.Statement;
import goldilint.sql.Token;
import goldilint.sql.TokenCursor;
import goldilint.sql.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A cursor for DDL. A step is one token, and hints are passed over. */
public final class Cursor extends TokenCursor {

    private final Statement statement;

    public Cursor(Statement statement, Dialect dialect) {
        this(statement, statement.tokens(), dialect, 0, statement.tokens().size());
    }

    private Cursor(Statement statement, List<Token> tokens, Dialect dialect, int from, int end) {
        super(tokens, dialect, from, end);
        this.statement = statement;
        moveTo(from);
    }

    Statement statement() {
        return statement;
    }

    Cursor copy() {
        return new Cursor(statement, tokens, dialect(), position, end);
    }

    /** What has been read since the given position. */
    Cursor since(int from) {
        return new Cursor(statement, tokens, dialect(), from, position);
    }

    @Override
    public Token next() {
        Token token = peek();
        moveTo(position + 1);
        return token;
    }

    /** An undefined variable at this place, or just before it, may hold what is missing. */
    @Override
    public ParseException expected(String what) {
        Unreadable.Text text = tokens.subList(Math.max(0, position - 1), Math.min(tokens.size(), position + 1)).stream()
                        .anyMatch(token -> token.kind() == Token.Kind.PLACEHOLDER)
                ? Unreadable.Text.UNDEFINED_VARIABLE
                : Unreadable.Text.WHOLE;
        if (position >= tokens.size()) {
            return new ParseException("the statement ends where " + what + " should follow", text);
        }
        return new ParseException(
                "expected " + what + " but found "
                        + Prose.quoted(tokens.get(position).text()),
                text);
    }

    /** Steps over one token, or over a pair of brackets and all between them. */
    void skip() {
        if (peek().is("(")) {
            moveTo(closingBracket() + 1);
        } else if (next().is(")")) {
            throw new ParseException("a bracket is closed that was never opened");
        }
    }

    void skipUntil(Set<String> words) {
        while (!atEnd() && !atAny(words)) {
            skip();
        }
    }

    /** Steps past the next occurrence of the words outside brackets; without one, to the end. */
    boolean seek(String... words) {
        while (!atEnd()) {
            if (accept(words)) {
                return true;
            }
            skip();
        }
        return false;
    }

    /** Steps over a pair of brackets, and returns what they hold. */
    Cursor group() {
        if (!at("(")) {
            throw expected("an opening bracket");
        }
        int close = closingBracket();
        Cursor inside = new Cursor(statement, tokens, dialect(), position + 1, close);
        moveTo(close + 1);
        return inside;
    }

    /** Splits the rest at its commas, leaving out empty items. */
    List<Cursor> items() {
        List<Cursor> items = new ArrayList<>();
        while (!atEnd()) {
            int from = position;
            while (!atEnd() && !peek().is(",")) {
                skip();
            }
            if (position > from) {
                items.add(since(from));
            }
            next();
        }
        return items;
    }

    /** The first name of each item in a bracketed list. */
    List<String> names() {
        List<String> names = new ArrayList<>();
        for (Cursor item : group().items()) {
            names.add(item.name());
        }
        if (names.size() > Limits.KEY_COLUMNS) {
            throw new ParseException("a list exceeds " + Prose.limit(Limits.KEY_COLUMNS, "columns"));
        }
        return names;
    }

    /** The names that are marked DESC in the bracketed list that comes next, if one does. It takes no step. */
    List<String> descendingNames() {
        List<Cursor> items = at("(") ? copy().group().items() : List.of();
        return items.stream()
                .filter(item -> item.peek(1).is("DESC"))
                .map(Cursor::name)
                .toList();
    }

    ObjectName objectName() {
        return ObjectName.of(nameParts());
    }

    /** The name of an object that is being created, in the session's schema unless it gives another. */
    ObjectName newName() {
        ObjectName name = objectName();
        return name.schema() == null ? new ObjectName(statement.session().currentSchema(), name.name()) : name;
    }

    /** A whole number up to the given limit, or null where a variable stands for it. */
    @Nullable
    Integer number(String clause, int limit) {
        if (atPlaceholder() || peek().kind() == Token.Kind.BIND) {
            next();
            return null;
        }
        double value = Value.parseNumber(peek().text()).map(Value::position).orElse(-1.0);
        if (peek().kind() != Token.Kind.NUMBER || value < 0 || value > limit) {
            throw expected("a number from 0 to " + limit + " for " + clause);
        }
        next();
        return (int) value;
    }

    /** Whether a query starts the given number of tokens ahead, perhaps inside brackets. */
    public boolean queryAt(int ahead) {
        int first = ahead;
        while (peek(first).is("(")) {
            first++;
        }
        return peek(first).is("SELECT") || peek(first).is("WITH");
    }

    /** Whether the AS of a CTAS comes next. A variable may stand for its query. */
    boolean atAsQuery() {
        return at("AS") && (queryAt(1) || peek(1).kind() == Token.Kind.PLACEHOLDER);
    }

    /** The whole statement, as written. */
    String statementText() {
        return new Cursor(statement, tokens, dialect(), 0, tokens.size()).text();
    }

    /** The rest, as a query. */
    Statement query() {
        if (atEnd()) {
            throw expected("a query");
        }
        return statement.query(position, end);
    }

    /** The rest, as written. */
    String text() {
        if (atEnd()) {
            return "";
        }
        String text =
                statement.spanOf(tokens.get(position), tokens.get(end - 1)).text();
        return statement.context().dynamic() ? text.replace("''", "'") : text;
    }

    /** The names in the rest, at any depth, without repeats. */
    List<String> mentionedNames() {
        return tokens.subList(position, end).stream()
                .filter(Token::isName)
                .map(token -> token.name(dialect()))
                .distinct()
                .toList();
    }

    <T> Declared<T> declared(T value) {
        return new Declared<>(value, statement.span());
    }

    private int closingBracket() {
        int close = Tokens.closing(statement.tokens(), position);
        if (close >= end) {
            throw new ParseException("a bracket is never closed");
        }
        return close;
    }

    private void moveTo(int target) {
        position = Math.min(target, end);
        while (position < end && tokens.get(position).kind() == Token.Kind.HINT) {
            position++;
        }
    }
}
