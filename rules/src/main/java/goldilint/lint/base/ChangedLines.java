package goldilint.lint.base;

import com.github.difflib.algorithm.Change;
import com.github.difflib.algorithm.myers.MyersDiff;
import com.github.difflib.patch.DeltaType;
import goldilint.lint.grading.Signatures;
import goldilint.source.SourceFile;
import goldilint.source.SourceSpan;
import goldilint.sql.Statement;
import goldilint.sql.Token;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the line at which a statement or a file differs from its base. */
final class ChangedLines {
    /** The words around an edit that tell which clause it is in, as ORDER does for a new key. */
    private static final int CONTEXT = 3;

    /** A diff takes time by the square of the edits, so a longer stretch counts as one edit. */
    private static final int MOST_DIFFED = 5_000;

    private static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\p{L}\\p{N}_@$#]+");

    private ChangedLines() {}

    /**
     * One edit.
     *
     * @param was the base's lines, if it had any
     * @param hasClue it holds one of the words that were looked for
     */
    record Difference(SourceSpan span, @Nullable SourceSpan was, boolean hasClue) {}

    /** The first edit of a statement at one of the given upper-case words, or else its first edit. */
    static Difference inStatement(Statement was, Statement now, Set<String> clues) {
        List<String> before = wordsOf(was);
        List<String> after = wordsOf(now);
        List<Change> edits = diff(before, after);
        Optional<Change> hasClue = Stream.of(0, CONTEXT)
                .flatMap(context -> edits.stream()
                        .filter(edit -> holds(before, edit.startOriginal - context, edit.endOriginal, clues)
                                || holds(after, edit.startRevised - context, edit.endRevised, clues)))
                .findFirst();
        return hasClue.or(() -> edits.stream().findFirst())
                .map(edit -> new Difference(
                        spanOf(now, edit.startRevised, edit.endRevised),
                        wholeLines(spanOf(was, edit.startOriginal, edit.endOriginal)),
                        hasClue.isPresent()))
                .orElseGet(() -> new Difference(now.span(), null, false));
    }

    /** The line of a file that stands where the base had something that is now deleted. */
    static SourceSpan ofDeletion(SourceSpan was, SourceFile now) {
        int line = was.file().lineOf(was.start()) - 1;
        int shifted = line;
        for (Change edit : diff(linesOf(was.file()), linesOf(now))) {
            if (edit.startOriginal <= line) {
                shifted = line < edit.endOriginal ? edit.startRevised : line - edit.endOriginal + edit.endRevised;
            }
        }
        return now.line(Math.min(shifted + 1, linesOf(now).size()));
    }

    /** Each edit of a file, at its first line that holds one of the given upper-case words, or else at its first. */
    static List<Difference> inFile(SourceFile was, SourceFile now, Set<String> clues) {
        return diff(linesOf(was), linesOf(now)).stream()
                .map(edit -> {
                    Optional<SourceSpan> lost = lineHolding(was, edit.startOriginal, edit.endOriginal, clues);
                    Optional<SourceSpan> gained = lineHolding(now, edit.startRevised, edit.endRevised, clues);
                    return new Difference(
                            gained.orElse(now.line(edit.startRevised + 1)),
                            lost.orElse(null),
                            lost.isPresent() || gained.isPresent());
                })
                .toList();
    }

    /** Whether one edit of a file reaches the lines of both, as a reviewer sees a statement being changed. */
    static boolean isInPlaceOf(SourceSpan was, SourceSpan now) {
        return diff(linesOf(was.file()), linesOf(now.file())).stream()
                .anyMatch(edit -> reaches(was, edit.startOriginal, edit.endOriginal)
                        && reaches(now, edit.startRevised, edit.endRevised));
    }

    private static boolean reaches(SourceSpan span, int from, int to) {
        return from <= span.file().lineOf(span.end()) && to >= span.file().lineOf(span.start());
    }

    private static Optional<SourceSpan> lineHolding(SourceFile file, int from, int to, Set<String> clues) {
        return IntStream.range(from, to)
                .mapToObj(line -> file.line(line + 1))
                .filter(line -> BETWEEN_WORDS
                        .splitAsStream(line.text().toUpperCase(Locale.ROOT))
                        .anyMatch(clues::contains))
                .findFirst();
    }

    static List<String> wordsOf(Statement statement) {
        return statement.tokens().stream()
                .map(token -> token.kind() == Token.Kind.HINT
                        ? "HINT " + Signatures.squeezed(token.text())
                        : token.text().toUpperCase(Locale.ROOT))
                .toList();
    }

    private static boolean holds(List<String> words, int from, int to, Set<String> clues) {
        return words.subList(Math.max(0, from), to).stream()
                .anyMatch(word -> clues.contains(word.startsWith("HINT ") ? "HINT" : word));
    }

    private static List<Change> diff(List<String> before, List<String> after) {
        int shorter = Math.min(before.size(), after.size());
        int start = 0;
        while (start < shorter && before.get(start).equals(after.get(start))) {
            start++;
        }
        int tail = 0;
        while (tail < shorter - start
                && before.get(before.size() - 1 - tail).equals(after.get(after.size() - 1 - tail))) {
            tail++;
        }
        if (Math.max(before.size(), after.size()) - start - tail > MOST_DIFFED) {
            return List.of(new Change(DeltaType.CHANGE, start, before.size() - tail, start, after.size() - tail));
        }
        return new MyersDiff<String>()
                .computeDiff(before, after, null).stream()
                        .sorted(Comparator.comparingInt(edit -> edit.startOriginal))
                        .toList();
    }

    /** Where words were only deleted, the word before them. */
    private static SourceSpan spanOf(Statement statement, int from, int to) {
        List<Token> tokens = statement.tokens();
        int last = Math.max(0, to - 1);
        return statement.spanOf(tokens.get(Math.min(from, last)), tokens.get(last));
    }

    private static SourceSpan wholeLines(SourceSpan span) {
        SourceFile file = span.file();
        return new SourceSpan(
                file,
                file.line(file.lineOf(span.start())).start(),
                Math.max(span.end(), file.line(file.lineOf(span.end())).end()));
    }

    private static List<String> linesOf(SourceFile file) {
        return file.text().lines().map(Signatures::squeezed).toList();
    }
}
