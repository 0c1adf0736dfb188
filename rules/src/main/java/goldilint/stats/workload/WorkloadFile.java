package goldilint.stats.workload;

import goldilint.catalog.TypedDate;
import goldilint.catalog.Value;
import goldilint.source.Dialect;
import goldilint.source.InputException;
import goldilint.source.Limits;
import goldilint.source.Prose;
import goldilint.source.SourceFile;
import goldilint.stats.export.Spool;
import goldilint.stats.export.TextDump;
import goldilint.stats.export.TextDump.DumpRow;
import goldilint.stats.plan.Plans;
import goldilint.stats.workload.RecordedSql.Extent;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The rows of one export, dump or TKPROF report.
 *
 * @param unclearTimes it has times, but they could not all be read
 */
record WorkloadFile(String name, Dialect dialect, List<RecordedSql> rows, boolean unclearTimes) {
    /** Where texts end: SET LONG, SSMS and sqlcmd, SQL_TEXT, VARCHAR2 and command, Excel, and SSMS again. */
    private static final List<Integer> CUTS = List.of(80, 256, 1000, 4000, 8000, 8192, 32_767, 43_679, 65_535);

    /** One statement may have a shorter cut's length by chance. */
    private static final int LONG_CUT = 1000;

    /** A cut may fall in white space that is then trimmed, or before a character of several bytes. */
    private static final int CUT_SLACK = 3;

    private static final Pattern ESCAPE = Pattern.compile("\\\\(.)");
    private static final Pattern SCHEMA = Pattern.compile("[\\w$#]{1,128}");

    static WorkloadFile read(SourceFile file) {
        if (file.lineOf(file.length()) > Limits.WORKLOAD_LINES) {
            throw new InputException(
                    file + ": longer than " + Prose.limit(Limits.WORKLOAD_LINES, "lines for a workload.")
                            + " Export only the costliest statements.");
        }
        TextDump dump = TextDump.read(file, columns -> WorkloadView.of(columns).isPresent())
                .orElse(null);
        if (dump == null) {
            return traced(file);
        }
        WorkloadView view = WorkloadView.of(dump.columns()).orElseThrow();
        List<String> lacking = view.lacking(dump.columns());
        if (!lacking.isEmpty()) {
            throw new InputException(
                    file.line(1),
                    "the header lacks " + String.join(" and ", lacking)
                            + ". Export the view's columns under their own names.");
        }
        boolean inPieces = dump.columns().contains(WorkloadView.PIECE_TEXT);
        List<DumpRow> heads = dump.rows().stream()
                .filter(row -> !inPieces || WorkloadView.required(row, "PIECE") == 0)
                .toList();

        List<RecordedSql> rows = inPieces ? joined(dump.rows(), view) : plain(heads, view);
        List<RecordedSql> timed = withPeriods(rows, heads, view);
        boolean hasTimes = Stream.of(view.starts, view.ends)
                .allMatch(columns -> columns.stream().anyMatch(dump.columns()::contains));
        return new WorkloadFile(
                file.name(),
                view.dialect,
                timed,
                hasTimes && timed.stream().anyMatch(row -> row.measured().period() == null));
    }

    private static WorkloadFile traced(SourceFile file) {
        List<RecordedSql> rows = new ArrayList<>();
        Plans.traced(
                file,
                (plan, text) -> rows.add(new RecordedSql(
                        file.name(),
                        plan.span().line(),
                        text,
                        Extent.WHOLE,
                        null,
                        Measurement.of(Objects.requireNonNull(plan.calls()), plan.measured()))));
        if (!rows.isEmpty()) {
            return new WorkloadFile(file.name(), Dialect.ORACLE, rows, false);
        }
        Spool.refuseWorkbook(file.name());
        throw new InputException(
                file.line(1),
                "not a workload: no line is a header with SQL_FULLTEXT, SQL_TEXT, query_sql_text or command between separators."
                        + " Save the rows as CSV with their header, or run the script from 'goldilint snapshot query DIALECT --workload'.");
    }

    private static RecordedSql recorded(DumpRow row, String text, Extent extent, WorkloadView view) {
        boolean tooLong = text.length() > Limits.WORKLOAD_STATEMENT_CHARACTERS;
        String schema = row.cell("PARSING_SCHEMA_NAME").strip();
        return new RecordedSql(
                row.span().file().name(),
                row.span().line(),
                // Some clients end their statements with a NUL.
                tooLong ? "" : text.replace('\0', ' '),
                tooLong ? Extent.TOO_LONG : extent,
                SCHEMA.matcher(schema).matches() ? schema.toUpperCase(Locale.ROOT) : null,
                view.measure(row));
    }

    /** Piece 0 has the figures, and says how many pieces of text follow. */
    private static List<RecordedSql> joined(List<DumpRow> pieces, WorkloadView view) {
        List<RecordedSql> rows = new ArrayList<>();
        for (int at = 0; at < pieces.size(); ) {
            DumpRow head = pieces.get(at);
            StringBuilder text = new StringBuilder();
            int count = 0;
            do {
                DumpRow piece = pieces.get(at++);
                if (WorkloadView.required(piece, "PIECE") != count++
                        || !view.nameOf(piece).equals(view.nameOf(head))) {
                    throw new InputException(
                            piece.span(),
                            "this piece of a statement's text is out of order. Use the file as the script wrote it.");
                }
                String cell = piece.cell(WorkloadView.PIECE_TEXT).strip();
                if (count > 1 && !(cell.length() > 1 && cell.startsWith("~") && cell.endsWith("~"))) {
                    throw new InputException(
                            piece.span(),
                            "this piece of a statement's text has lost a ~ at its end or start. Use the file as "
                                    + "the script wrote it.");
                }
                text.append(count > 1 ? cell.substring(1, cell.length() - 1) : "");
            } while (at < pieces.size() && WorkloadView.required(pieces.get(at), "PIECE") > 0);
            String sql = ESCAPE.matcher(text).replaceAll(escape -> switch (escape.group(1)) {
                case "n" -> "\n";
                case "r" -> "\r";

                default -> Matcher.quoteReplacement(escape.group(1));
            });
            rows.add(recorded(
                    head, sql, count > WorkloadView.required(head, "PIECES") ? Extent.WHOLE : Extent.CUT_OFF, view));
        }
        return rows;
    }

    private static List<RecordedSql> plain(List<DumpRow> rows, WorkloadView view) {
        List<String> texts = rows.stream()
                .map(row -> view.texts.stream()
                        .filter(column -> row.text(column) != null)
                        .findFirst()
                        .map(row::cell)
                        .orElse(""))
                .toList();
        Extent uncut = texts.stream().anyMatch(text -> text.contains("\n")) ? Extent.WHOLE : Extent.ONE_LINE;
        Predicate<String> isCut = cutOf(texts);
        return IntStream.range(0, rows.size())
                .mapToObj(at ->
                        recorded(rows.get(at), texts.get(at), isCut.test(texts.get(at)) ? Extent.CUT_OFF : uncut, view))
                .toList();
    }

    /** A client cuts all texts at one length, so only the longest ones can have been cut. */
    private static Predicate<String> cutOf(List<String> texts) {
        int longest = texts.stream().mapToInt(String::length).max().orElse(0);
        int cut = CUTS.stream().filter(each -> each >= longest).findFirst().orElse(Integer.MAX_VALUE);
        // Rows are read with one character for each line end, where the database may have had two.
        BiPredicate<String, Integer> endsWithin = (text, slack) -> IntStream.of(
                        text.length(),
                        text.getBytes(StandardCharsets.UTF_8).length,
                        text.replace("\n", "\r\n").length())
                .anyMatch(length -> length <= cut && length >= cut - slack);
        boolean isSure = cut >= LONG_CUT
                || texts.stream()
                                .filter(text -> endsWithin.test(text, 0))
                                .distinct()
                                .count()
                        > 1;
        return text -> text.stripTrailing().endsWith("...") || (isSure && endsWithin.test(text, CUT_SLACK));
    }

    /** A cursor has been counted since it was loaded. The other views count all statements over the same time. */
    private static List<RecordedSql> withPeriods(List<RecordedSql> rows, List<DumpRow> cells, WorkloadView view) {
        double[] starts =
                cells.stream().mapToDouble(row -> day(row, view.starts)).toArray();
        double first = DoubleStream.of(starts).min().orElse(Double.NaN);
        double last =
                cells.stream().mapToDouble(row -> day(row, view.ends)).max().orElse(Double.NaN);
        return Double.isNaN(first + last)
                ? rows
                : IntStream.range(0, rows.size())
                        .mapToObj(at -> rows.get(at)
                                .with(rows.get(at)
                                        .measured()
                                        .over(new Measurement.Period(
                                                view == WorkloadView.CURSORS ? starts[at] : first, last))))
                        .toList();
    }

    /** NaN where there is none, or it may have the day or the month first. */
    private static double day(DumpRow row, List<String> columns) {
        return columns.stream()
                .map(row::text)
                .filter(Objects::nonNull)
                .findFirst()
                .flatMap(text -> TypedDate.parse(text.replaceFirst("^(\\d{4}-\\d\\d-\\d\\d)/", "$1 ")))
                .map(Value::position)
                .orElse(Double.NaN);
    }
}
