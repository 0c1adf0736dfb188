package goldilint.stats.export;

import goldilint.source.CompressedLines;
import goldilint.source.SourceFile;
import goldilint.source.SourceSpan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One listing in a file: a header and the lines below it. */
final class Section {

    private final Listing listing;
    private final Header header;
    private final Cells cells;
    private final List<SourceSpan> lines = new ArrayList<>();

    private final boolean deferred;
    /** How many cells at the start of a row name its table. */
    private final int namingCells;

    /** The run of lines that is about one table, by its first line, if there are more. */
    private final Map<SourceSpan, CompressedLines> runs = new HashMap<>();

    private final StringBuilder steppedOver = new StringBuilder();
    private @Nullable String tableCells;
    private boolean inQuotes;
    private boolean afterGap;

    Section(Listing listing, Header header, Cells cells, boolean inLargeFile) {
        this.listing = listing;
        this.header = header;
        this.cells = cells;
        this.deferred = inLargeFile && listing == Listing.COLUMNS;
        this.namingCells = 1
                + Stream.of("OWNER", "TABLE_OWNER", "TABLE_NAME")
                        .mapToInt(column -> header.positions().getOrDefault(column, 0))
                        .max()
                        .orElseThrow();
    }

    Listing listing() {
        return listing;
    }

    Header header() {
        return header;
    }

    /** The columns are the bulk of a large file, so only the first row of each table is split at first. */
    boolean isDeferred() {
        return deferred;
    }

    void add(SourceSpan line) {
        endRun();
        lines.add(line);
        if (deferred) {
            String text = line.text();
            boolean whole = !inQuotes && !hasOpenQuote(text);
            inQuotes ^= hasOpenQuote(text);
            tableCells = whole ? cells.firstCells(text, namingCells).orElse(null) : null;
        }
    }

    /** Takes the next line unread if it is a whole row on the same table as the one before. */
    boolean stepsOver(String line) {
        if (tableCells != null && line.startsWith(tableCells) && !hasOpenQuote(line)) {
            steppedOver.append('\n').append(line);
            return true;
        }
        endRun();
        return false;
    }

    /** Hands over, once, each row that was not stepped over, with the means to read it and those that were after it. */
    void forEachRow(BiConsumer<ExportRow, Supplier<List<ExportRow>>> use) {
        endRun();
        cells.split(lines, line -> {
            ExportRow row = new ExportRow(header, line.span(), line.cells());
            int filled = filledCells(row);
            boolean remark = filled < 2 || (afterGap && isTitle(row)) || isTotal(row);
            afterGap = filled == 0 || (afterGap && remark);
            Supplier<List<ExportRow>> run = runFrom(row);
            if (!remark) {
                use.accept(checked(row), run);
            } else if (runs.containsKey(row.span())) {
                rowsOf(runs.get(row.span()).get(), 1).forEach(each -> use.accept(each, () -> List.of(each)));
            }
        });
        lines.clear();
        runs.clear();
    }

    /** A row's cells take ten times the room of its line, so a deferred row is split again if it can be. */
    private Supplier<List<ExportRow>> runFrom(ExportRow row) {
        CompressedLines run = runs.get(row.span());
        if (run != null) {
            return () -> rowsOf(run.get(), 0);
        }
        SourceFile line = row.span().file();
        return deferred && !hasOpenQuote(line.text()) ? () -> rowsOf(line, 0) : () -> List.of(row);
    }

    private void endRun() {
        if (!steppedOver.isEmpty()) {
            SourceSpan first = lines.get(lines.size() - 1);
            SourceFile file = first.file();
            runs.put(first, new CompressedLines(file.name(), file.firstLine(), first.text() + steppedOver));
            steppedOver.setLength(0);
        }
        tableCells = null;
    }

    private List<ExportRow> rowsOf(SourceFile run, int skipped) {
        return cells
                .split(IntStream.rangeClosed(run.firstLine() + skipped, run.lineOf(run.length()))
                        .mapToObj(run::line)
                        .toList())
                .stream()
                .map(line -> new ExportRow(header, line.span(), line.cells()))
                .filter(row -> filledCells(row) >= 2)
                .map(this::checked)
                .toList();
    }

    private static boolean hasOpenQuote(String line) {
        boolean open = false;
        for (int at = line.indexOf('"'); at >= 0; at = line.indexOf('"', at + 1)) {
            open = !open;
        }
        return open;
    }

    private static int filledCells(ExportRow row) {
        int filled = 0;
        for (String cell : row.cells()) {
            filled += cell.isBlank() ? 0 : 1;
        }
        return filled;
    }

    /** Between separators, a row with too many cells is more likely to hold a decimal comma. */
    private boolean isTitle(ExportRow row) {
        int extra = row.cells().size() - header.width();
        return extra < 0 || (extra > 0 && cells instanceof Cells.Aligned);
    }

    private static boolean isTotal(ExportRow row) {
        return row.cell("TABLE_NAME").isEmpty()
                && row.cells().stream().filter(cell -> !cell.isBlank()).limit(1).anyMatch(Spool::isTotal);
    }

    private ExportRow checked(ExportRow row) {
        int found = row.cells().size();
        if (found == header.width()) {
            return row;
        }
        String count = "this row has " + found + " fields, and the header on line "
                + header.span().line() + " has " + header.width() + ". ";
        if (found < header.width()) {
            throw row.error(count + "The file may be cut short, or its lines wrapped: widen the client's output.");
        }
        if (row.cells().subList(header.width(), found).stream().anyMatch(cell -> !cell.isBlank())) {
            throw row.error(
                    count
                            + "A value holds the separator, as a decimal comma would: put it in quotes, or use another separator.");
        }
        return row;
    }
}
