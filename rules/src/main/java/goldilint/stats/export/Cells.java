package goldilint.stats.export;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import goldilint.source.InputException;
import goldilint.source.SourceSpan;
import goldilint.source.Tabs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** How the lines of one listing divide into cells. */
sealed interface Cells {
    /** The cells of one row, and the line on which it starts. */
    record Line(SourceSpan span, List<String> cells) {}

    /**
     * Splits lines of one file into rows.
     *
     * @throws InputException if a quote is out of place
     */
    void split(List<SourceSpan> lines, Consumer<Line> rows);

    default List<Line> split(List<SourceSpan> lines) {
        List<Line> rows = new ArrayList<>();
        split(lines, rows::add);
        return rows;
    }

    /** The start of a line, up to where the cell after so many begins. Empty if that cannot be told. */
    Optional<String> firstCells(String line, int count);

    /** CSV. A quoted cell may run over several lines. */
    record Separated(char separator) implements Cells {
        private static final CsvFactory CSV =
                CsvFactory.builder().enable(CsvParser.Feature.TRIM_SPACES).build();

        @Override
        public void split(List<SourceSpan> lines, Consumer<Line> rows) {
            String text = lines.stream().map(SourceSpan::text).collect(Collectors.joining("\n", "", "\n"));
            parse(text, lines, row -> unwrap(row, rows));
        }

        @Override
        public Optional<String> firstCells(String line, int count) {
            boolean quoted = false;
            for (int at = 0, passed = 0; at < line.length(); at++) {
                quoted ^= line.charAt(at) == '"';
                if (!quoted && line.charAt(at) == separator && ++passed == count) {
                    return Optional.of(line.substring(0, at + 1));
                }
            }
            return Optional.empty();
        }

        /** A client that saves the script's one column as CSV puts each whole row in quotes. */
        private void unwrap(Line row, Consumer<Line> rows) {
            if (row.cells().size() == 1 && row.cells().get(0).indexOf(separator) >= 0) {
                parse(row.cells().get(0), List.of(row.span()), rows);
            } else {
                rows.accept(row);
            }
        }

        private void parse(String text, List<SourceSpan> lines, Consumer<Line> rows) {
            int next = 0;
            try (CsvParser parser = CSV.createParser(text)) {
                parser.setSchema(CsvSchema.emptySchema().withColumnSeparator(separator));
                while (next < lines.size() && parser.nextToken() != null) {
                    List<String> cells = new ArrayList<>();
                    int lineEnds = 1;
                    while (parser.nextToken() == JsonToken.VALUE_STRING) {
                        String cell = parser.getText();
                        cells.add(cell);
                        for (int at = cell.indexOf('\n'); at >= 0; at = cell.indexOf('\n', at + 1)) {
                            lineEnds++;
                        }
                    }
                    rows.accept(new Line(lines.get(next), cells));
                    next += lineEnds;
                }
            } catch (IOException quoting) {
                throw new InputException(
                        lines.get(next),
                        "a quote in this row is never closed, or text follows it. The file may be cut short.");
            }
        }
    }

    /** Padded columns, as SQL*Plus, SQLcl and sqlcmd print by default. The rule under the header show where each starts. */
    record Aligned(List<Integer> starts) implements Cells {

        static Aligned under(String rule) {
            return new Aligned(IntStream.range(0, rule.length())
                    .filter(i -> rule.charAt(i) != ' ' && (i == 0 || rule.charAt(i - 1) == ' '))
                    .boxed()
                    .toList());
        }

        @Override
        public void split(List<SourceSpan> lines, Consumer<Line> rows) {
            lines.forEach(line -> rows.accept(new Line(line, cells(Tabs.expanded(line.text())))));
        }

        @Override
        public Optional<String> firstCells(String line, int count) {
            return count < starts.size() && starts.get(count) <= line.length()
                    ? Optional.of(line.substring(0, starts.get(count))).filter(first -> first.endsWith(" "))
                    : Optional.empty();
        }

        /** A line without padding, as from {@code sqlcmd -W}, or one that is out of line, divides at its spaces. */
        private List<String> cells(String line) {
            List<String> words = List.of(line.strip().split(" +", -1));
            boolean unpadded = words.size() == starts.size() && !line.contains("  ");
            if (unpadded
                    || starts.stream()
                            .anyMatch(start -> start > 0 && start <= line.length() && line.charAt(start - 1) != ' ')) {
                return words;
            }
            return IntStream.range(0, starts.size())
                    .mapToObj(i -> line.substring(
                            Math.min(starts.get(i), line.length()),
                            i + 1 < starts.size() ? Math.min(starts.get(i + 1), line.length()) : line.length()))
                    .toList();
        }
    }
}
