package goldilint.sql.script;

import goldilint.source.SourceMap;
import goldilint.source.SourceSpan;
import goldilint.sql.lex.Chars;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One value that a string expression of a program may have. Values share what was joined to make them. */
final class SqlString {

    /** Also the value of a variable of which nothing is known. */
    static final SqlString EMPTY = new SqlString(List.of(), false);

    private final @Nullable SqlString prefix;
    private final List<Piece> last;
    private final boolean guessed;
    private final int start;
    private final int pieceCount;
    private final long length;

    SqlString(List<Piece> pieces, boolean guessed) {
        this(null, pieces, guessed);
    }

    private SqlString(@Nullable SqlString prefix, List<Piece> last, boolean guessed) {
        this.prefix = prefix;
        this.last = last;
        this.guessed = guessed;
        long characters = prefix == null ? 0 : prefix.length;
        for (int at = 0; at < last.size(); at++) {
            characters += last.get(at).end() - last.get(at).start();
        }
        this.length = characters;
        this.pieceCount = last.size() + (prefix == null ? 0 : prefix.pieceCount);
        this.start = prefix != null && prefix.start >= 0
                ? prefix.start
                : last.isEmpty() ? -1 : last.get(0).start();
    }

    /** A stretch of the program's text, and what it puts into the string. */
    sealed interface Piece {
        int start();

        int end();
    }

    /**
     * The content of a literal, or a part of it, in which the escape character is written twice.
     *
     * @param terminator what ends the literal: one quote, or a bracket and a quote
     */
    record Written(int start, int end, char escape, String terminator) implements Piece {}

    /** What stands in for a variable or a call. */
    record Computed(int start, int end, String text) implements Piece {}

    static SqlString of(Piece piece) {
        return piece.start() == piece.end() ? EMPTY : new SqlString(List.of(piece), false);
    }

    /** Where its first piece stands. Values that start alike are forms of one statement. */
    int start() {
        return start;
    }

    long length() {
        return length;
    }

    int pieceCount() {
        return pieceCount;
    }

    /** Whether it is one of several ways through the program's branches, and perhaps one that is never taken. */
    boolean guessed() {
        return guessed;
    }

    SqlString asGuess() {
        return guessed ? this : new SqlString(prefix, last, true);
    }

    List<Piece> pieces() {
        if (prefix == null) {
            return last;
        }
        Deque<List<Piece>> parts = new ArrayDeque<>();
        for (SqlString part = this; part != null; part = part.prefix) {
            parts.push(part.last);
        }
        List<Piece> pieces = new ArrayList<>(pieceCount);
        parts.forEach(pieces::addAll);
        return pieces;
    }

    boolean hasPiecesOf(SqlString other) {
        return pieceCount == other.pieceCount && length == other.length && pieces().equals(other.pieces());
    }

    SqlString plus(SqlString more) {
        return new SqlString(this, more.pieces(), guessed || more.guessed);
    }

    /** With a replacement wherever a literal holds the pattern, or null if that takes too many pieces. */
    @Nullable
    SqlString replace(String program, String pattern, SqlString replacement, int mostPieces) {
        List<Piece> replaced = new ArrayList<>();
        for (Piece piece : pieces()) {
            if (!(piece instanceof Written literal)) {
                replaced.add(piece);
                continue;
            }
            int from = literal.start;
            for (int at; (at = Chars.indexOf(program, pattern, from, literal.end)) >= 0; from = at + pattern.length()) {
                replaced.add(new Written(from, at, literal.escape, literal.terminator));
                replaced.addAll(replacement.pieces());
                if (replaced.size() > mostPieces) {
                    return null;
                }
            }
            replaced.add(new Written(from, literal.end, literal.escape, literal.terminator));
        }
        return new SqlString(replaced, guessed || replacement.guessed);
    }

    /** The string's characters, each with its place in the file. */
    Excerpt in(Passage passage) {
        String program = passage.in().text();
        Excerpt excerpt = new Excerpt();
        for (Piece piece : pieces()) {
            if (piece instanceof Computed computed) {
                excerpt.append(computed.text, passage.fileStart(piece.start()), passage.fileEnd(piece.end()));
            } else if (piece instanceof Written literal) {
                addToSourceMap(literal, passage, excerpt);
                for (int next = literal.start, end; next < literal.end; next = end) {
                    char c = program.charAt(next);
                    end = Math.min(literal.end, next + (c != '\0' && c == literal.escape ? 2 : 1));
                    excerpt.append(c, passage.fileStart(next), passage.fileEnd(end));
                }
            }
        }
        return excerpt;
    }

    /** A literal that lies in dynamic SQL itself has its quotes doubled once more. */
    private static void addToSourceMap(Written literal, Passage passage, Excerpt excerpt) {
        SourceSpan span = passage.span(literal.start, literal.end);
        SourceMap.Literal around = passage.sourceMap().holding(span);
        if (around != null) {
            boolean doubles = literal.terminator.length() == 1;
            List<String> terminators = Stream.concat(
                            around.terminators().stream(), doubles ? Stream.empty() : Stream.of(literal.terminator))
                    .toList();
            excerpt.addLiteral(
                    new SourceMap.Literal(span.start(), span.end(), around.quotes() * (doubles ? 2 : 1), terminators));
        }
    }
}
