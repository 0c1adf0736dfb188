package goldilint.stats.export;

import goldilint.source.Dialect;
import goldilint.source.InputException;
import goldilint.source.LineReader;
import goldilint.source.SourceSpan;
import goldilint.source.StreamedFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the listings in a file, among the prompts, titles and footers that clients write around them. */
public final class Spool {
    private static final int FORMAT_VERSION = 1;
    static final String SEPARATORS = ",;\t|";
    private static final Pattern WORKBOOK = Pattern.compile("(?i).*\\.(xls[xmb]?|ods)");
    private static final Pattern MARKER = Pattern.compile(
            "[\\s\"]*goldilint export (?:(\\d{1,4}) (oracle|synapse|sqlserver)|end|skipped ([^\"]*))[\\s\",;|]*");
    private static final Pattern PROMPT = Pattern.compile(
            "\"?(?:(?:\\d\\d:\\d\\d:\\d\\d )?[\\w@.:$#/()-]{1,80}>|SQL >|Disconnected from |SQL\\*Plus: ).*");
    private static final Pattern PROMPT_CONTINUED = Pattern.compile(" {0,2}\\d{1,3}[* ] .*");
    /** Row counts and timings in any language, and SQL Server's warning on aggregates. */
    private static final Pattern FOOTER =
            Pattern.compile("\\(\\d+ [\\p{L}() ]+\\)|\\d+( \\p{L}+){2,3}\\.|[\\p{L} ]+ ?: \\d[\\d:.,T+-]+|Warning: .*");
    /** SQL Server translates the words of {@code Msg 208, Level 16, State 1}. */
    private static final Pattern TSQL_FAILURE = Pattern.compile("(?:[\\p{L}.]+ \\d+(?:, |\u3001|\uFF0C)){2}.*");

    private static final Pattern ORACLE_FAILURE = Pattern.compile("(?:[\\p{L} -]+: )?(?:ORA|SP2|PLS)-\\d+.*");
    private static final Pattern RULE = Pattern.compile("[+\\s,;|]*+[-=_][-=_+\\s,;|]*+");
    private static final Pattern COLUMN_RULES = Pattern.compile("[-=_]++ [-=_ ]*+");
    private static final Pattern TOTAL = Pattern.compile("(?i)(grand |sub)?(totals?|sum)\\b.*");
    private static final Pattern WHOLE_NUMBER = Pattern.compile("\\s*\\d+\\s*");

    private final StreamedFile file;
    private final Consumer<String> remarks;
    private final List<Section> sections = new ArrayList<>();
    private @Nullable Section open;
    private @Nullable Dialect script;
    private boolean ended;
    private boolean inPrompt;

    Spool(StreamedFile file, Consumer<String> remarks) {
        this.file = file;
        this.remarks = remarks;
        try (LineReader lines = file.lines()) {
            while (lines.next()) {
                // A file that was cut short shows it in its last line.
                if (open == null || lines.isLast() || !open.stepsOver(lines.text())) {
                    read(lines.span(), lines.below());
                }
            }
            if (script != null && !ended) {
                throw new InputException(
                        lines.span(),
                        "the export is cut short: its last line, 'goldilint export end', is missing. Run the script again.");
            }
        }
        if (sections.isEmpty()) {
            refuseWorkbook(file.name());
            throw new InputException(
                    file.line(1),
                    "neither a YAML snapshot nor an export: no line is a header with the dictionary's column names, such as "
                            + "OWNER,TABLE_NAME,NUM_ROWS. Save the headers too, unwrapped, or run the script from 'goldilint snapshot query'.");
        }
    }

    List<Section> sections() {
        return sections;
    }

    /** The platform whose export script wrote the file; empty for a plain dump. */
    Optional<Dialect> script() {
        return Optional.ofNullable(script);
    }

    private void read(SourceSpan line, String below) {
        String text = line.text();
        inPrompt = PROMPT.matcher(text).matches()
                || (inPrompt && PROMPT_CONTINUED.matcher(text).matches());
        Matcher marker = MARKER.matcher(text);
        if (inPrompt) {
            open = null;
        } else if (marker.matches()) {
            mark(line, marker);
        } else if (ORACLE_FAILURE.matcher(text).matches()) {
            fail(line, text.strip());
        } else if (TSQL_FAILURE.matcher(text).matches()) {
            fail(line, (text.strip() + " " + below.strip()).strip());
        } else if (!(Listing.mayBeHeader(text) && opensSection(line, below))
                && open != null
                && !RULE.matcher(text).matches()
                && !FOOTER.matcher(text.strip()).matches()) {
            open.add(line);
        }
    }

    /** For a file in which no listing was found. */
    public static void refuseWorkbook(String file) {
        if (WORKBOOK.matcher(file).matches()) {
            throw new InputException(
                    file + " is a spreadsheet workbook. Save each sheet as CSV, and give those files.");
        }
    }

    static void refuseNewer(SourceSpan line, String format, String version) {
        if (Integer.parseInt(version) > FORMAT_VERSION) {
            throw new InputException(
                    line, format + " format " + version + " is newer than this goldilint. Upgrade goldilint.");
        }
    }

    static boolean isTotal(String cell) {
        return TOTAL.matcher(cell.strip()).matches();
    }

    static boolean isFailure(String line) {
        return ORACLE_FAILURE.matcher(line).matches()
                || TSQL_FAILURE.matcher(line).matches();
    }

    static boolean isRule(String line) {
        return RULE.matcher(line).matches();
    }

    static boolean isPromptOrFooter(String line) {
        return PROMPT.matcher(line).matches() || FOOTER.matcher(line.strip()).matches();
    }

    private void mark(SourceSpan line, Matcher marker) {
        if (marker.group(3) != null) {
            remarks.accept(line + ": the export skipped " + marker.group(3).replaceAll("[\\s,;|.]+$", "") + ".");
            return;
        }
        open = null;
        ended = marker.group(1) == null;
        if (!ended) {
            refuseNewer(line, "export", marker.group(1));
            script = Dialect.valueOf(marker.group(2).toUpperCase(Locale.ROOT));
            if (script.isTsql() && line.text().contains(",")) {
                throw new InputException(
                        line,
                        "commas were added to this export, whose separator is |. Use the file as the client wrote it.");
            }
        }
    }

    /** In a session typed by hand, a failed query may be followed by one that worked. */
    private void fail(SourceSpan line, String message) {
        if (script != null && !ended) {
            throw new InputException(line, "the export script failed here, so the export is incomplete: " + message);
        }
        remarks.accept(line + ": a query failed: " + message);
        open = null;
    }

    private boolean opensSection(SourceSpan line, String below) {
        boolean namesTables = false;
        for (Cells cells : candidates(line.text(), below)) {
            List<String> names = headerCells(cells, line);
            if (open != null && names.stream().anyMatch(WHOLE_NUMBER.asMatchPredicate())) {
                return false; // A row about a user's table or column that has a name such as VALUE.
            }
            Header header = Header.of(line, names);
            Optional<Listing> listing = header.listing();
            if (listing.isPresent()) {
                open = new Section(listing.get(), header, cells, file.isLarge());
                sections.add(open);
                return true;
            }
            namesTables |= header.has("TABLE_NAME") && header.width() > 1 && !isDataOfOpenSection(header);
        }
        if (namesTables) {
            remarks.accept(line + ": left out a listing that has no statistics under the dictionary's column names.");
            open = null;
        }
        return namesTables;
    }

    /** A user's table may have a column named TABLE_NAME. */
    private boolean isDataOfOpenSection(Header candidate) {
        return open != null
                && Objects.equals(
                        open.header().positions().get("COLUMN_NAME"),
                        candidate.positions().get("TABLE_NAME"));
    }

    private static List<Cells> candidates(String text, String below) {
        List<Cells> candidates = new ArrayList<>();
        SEPARATORS
                .chars()
                .filter(c -> text.indexOf(c) >= 0)
                .forEach(c -> candidates.add(new Cells.Separated((char) c)));

        if (COLUMN_RULES.matcher(below).matches()) {
            candidates.add(Cells.Aligned.under(below));
        }
        return candidates;
    }

    static List<String> headerCells(Cells cells, SourceSpan line) {
        try {
            return cells.split(List.of(line)).get(0).cells();
        } catch (InputException wrongSeparator) {
            return List.of();
        }
    }
}
