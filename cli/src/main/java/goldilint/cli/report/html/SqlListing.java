package goldilint.cli.report.html;

import goldilint.source.Dialect;
import goldilint.source.Prose;
import goldilint.source.SourceSpan;
import goldilint.source.Spelling;
import goldilint.sql.lex.Chars;
import goldilint.sql.lex.Highlighter;
import java.util.List;

/**
 * SQL as markup: highlighted, with line numbers.
 *
 * @param head the lines that are always shown
 * @param folded the lines after them, or empty
 * @param more the words that unfold them
 * @param omitted a sentence on what is left out, or empty
 */
record SqlListing(String head, String folded, String more, String omitted) {
    private static final int HEAD_LINES = 12;
    private static final int HEAD_CHARACTERS = 1200;

    /** SQL a little longer than the head is shown whole, because a fold would hide too little. */
    private static final double SLACK = 1.5;

    /** The least limit that leaves the head whole. */
    static final int BRIEF_CHARACTERS = (int) (HEAD_CHARACTERS * SLACK);

    /** A statement under the line numbers of its file, cut off at a number of characters. */
    static SqlListing ofStatement(SourceSpan place, Dialect dialect, int limit) {
        SourceSpan span = place.inHost();
        String file = place.file().quotedText();
        int end = span.start()
                + cut(
                        file.substring(span.start(), Math.min(span.end(), span.start() + limit + 1)),
                        Integer.MAX_VALUE,
                        limit);
        int lineStart = span.start() - (span.column() - 1);
        boolean indented = span.column() < HEAD_CHARACTERS
                && file.substring(lineStart, span.start()).isBlank();
        String sql = file.substring(indented ? lineStart : span.start(), end)
                .stripTrailing()
                .stripIndent();
        String omitted = end == span.end() ? "" : "The statement goes on to line " + span.endLine() + " of the file.";
        return of(sql, dialect, span.line(), sql.length(), omitted);
    }

    /** All of a fix, so that it can be copied. Past a number of characters it is plain text, which is cheap to load. */
    static SqlListing ofFix(String sql, Dialect dialect, int limit) {
        return of(sql, dialect, 1, cut(sql, Integer.MAX_VALUE, limit), "");
    }

    /** Highlighted, without line numbers. */
    static String highlight(String sql, Dialect dialect) {
        StringBuilder html = new StringBuilder();
        new Lines(sql, Highlighter.spans(sql, dialect)).paint(html, 0, sql.length());
        return html.toString();
    }

    private static SqlListing of(String sql, Dialect dialect, int firstLine, int highlightedEnd, String omitted) {
        boolean fits = cut(sql, (int) (HEAD_LINES * SLACK), BRIEF_CHARACTERS) == sql.length();
        int headEnd = fits ? sql.length() : cut(sql, HEAD_LINES, HEAD_CHARACTERS);
        int end = Math.max(headEnd, highlightedEnd);
        Lines lines = new Lines(sql, Highlighter.spans(sql.substring(0, end), dialect));
        String plain = end == sql.length() ? "" : "<span>" + Html.escape(sql.substring(end)) + "</span>";
        String more = Prose.count(sql.substring(headEnd).lines().count(), "more line");
        return new SqlListing(
                lines.numbered(firstLine, 0, headEnd), lines.numbered(firstLine, headEnd, end) + plain, more, omitted);
    }

    /** The end of the last whole line within both limits or, if that is far back, of the last whole word. */
    private static int cut(String sql, int lines, int characters) {
        int end = 0;
        for (int line = 0; line < lines && end < sql.length(); line++) {
            int next = Chars.nextLine(sql, end);
            if (next > characters) {
                return end > characters / 2 ? end : wordEnd(sql, characters);
            }
            end = next;
        }
        return end;
    }

    private static int wordEnd(String sql, int most) {
        int afterSpace = sql.lastIndexOf(' ', most - 1) + 1;
        if (afterSpace > most / 2) {
            return afterSpace;
        }
        return Character.isLowSurrogate(sql.charAt(most)) || sql.startsWith("\r\n", most - 1) ? most - 1 : most;
    }

    /** Writes stretches of the text, in rising order. */
    private static final class Lines {
        private final String sql;
        private final List<Highlighter.Span> spans;
        private int nextSpan;

        Lines(String sql, List<Highlighter.Span> spans) {
            this.sql = sql;
            this.spans = spans;
        }

        /** The rest of a line that was cut gets no number. */
        String numbered(int firstLine, int from, int to) {
            StringBuilder html = new StringBuilder();
            int number = firstLine;
            for (int start = 0; start < to; start = Chars.nextLine(sql, start), number++) {
                int end = Math.min(to, Chars.nextLine(sql, start));
                if (end > from) {
                    html.append(start < from ? "<span>" : "<span data-n=\"" + number + "\">");
                    paint(html, Math.max(start, from), end);
                    html.append("</span>");
                }
            }
            return html.toString();
        }

        void paint(StringBuilder html, int from, int to) {
            int at = from;
            while (nextSpan < spans.size() && spans.get(nextSpan).start() < to && at < to) {
                Highlighter.Span span = spans.get(nextSpan);
                int start = Math.max(at, span.start());
                int end = Math.min(to, span.end());
                html.append(Html.escape(sql.substring(at, start)))
                        .append("<i class=\"" + Spelling.of(span.kind()) + "\">")
                        .append(Html.escape(sql.substring(start, end)))
                        .append("</i>");
                at = end;
                nextSpan += end == span.end() ? 1 : 0;
            }
            html.append(Html.escape(sql.substring(at, to)));
        }
    }
}
