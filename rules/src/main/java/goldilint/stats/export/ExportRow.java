package goldilint.stats.export;

import goldilint.catalog.TypedName;
import goldilint.source.InputException;
import goldilint.source.SourceSpan;
import goldilint.stats.format.Entry;
import goldilint.stats.format.Key;
import goldilint.yaml.TypedNumber;
import goldilint.yaml.YamlNode;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One row of a listing. Its values are checked as if they stood in a snapshot. */
record ExportRow(Header header, SourceSpan span, List<String> cells) {
    private static final Set<String> NULLS =
            Set.of("", "NULL", "(NULL)", "[NULL]", "<NULL>", "\\N", "N/A", "#N/A", "NA", "NAN", "-");

    boolean has(String column) {
        return header.has(column);
    }

    /** Null if the listing lacks the column or the cell is empty. */
    @Nullable
    String text(String column) {
        String cell = cell(column);
        return isNull(cell) ? null : cell;
    }

    static boolean isNull(String cell) {
        return cell.isEmpty()
                || (cell.length() <= "(NULL)".length()
                        && !TypedNumber.isDigits(cell)
                        && NULLS.contains(cell.toUpperCase(Locale.ROOT)));
    }

    /** In upper case; empty if there is none. */
    String word(String column) {
        return Objects.requireNonNullElse(text(column), "").toUpperCase(Locale.ROOT);
    }

    boolean isYes(String column) {
        return List.of("Y", "YES", "1", "TRUE").contains(word(column));
    }

    @Nullable
    Long whole(String column) {
        String text = text(column);
        return text == null ? null : YamlNode.scalar(span, column, text).wholeNumber(Long.MIN_VALUE, Long.MAX_VALUE);
    }

    long wholeOr(String column, long fallback) {
        return Objects.requireNonNullElse(whole(column), fallback);
    }

    /**
     * Copies a statistic. An empty cell says only that none was gathered, so a figure from elsewhere stands. The
     * dictionary holds no fractions, so {@code 1.234} can only be a number in groups of three.
     */
    <T> void copy(String column, Entry entry, Key<T> key) {
        String text = text(column);
        if (text != null) {
            set(column, entry, key, TypedNumber.isAmbiguous(text) ? whole(column) : text);
        }
    }

    /** Copies a property, which an empty cell denies. */
    <T> void set(String column, Entry entry, Key<T> key) {
        set(column, entry, key, text(column));
    }

    /** Sets a flag that is false when absent. */
    void flag(String column, Entry entry, Key<Boolean> key, boolean holds) {
        set(column, entry, key, holds ? true : null);
    }

    /** Sets a key from what a column says, if the listing has that column. Null says that there is no value. */
    <T> void set(String column, Entry entry, Key<T> key, @Nullable Object value) {
        if (has(column)) {
            entry.measure(key, value == null ? null : key.type().read(YamlNode.scalar(span, column, value.toString())));
        }
    }

    /** The table that the row is about. An index's OWNER is its own, so TABLE_OWNER comes first. */
    TypedName table() {
        String owner = has("TABLE_OWNER") ? "TABLE_OWNER" : "OWNER";
        TypedName.Part table = part(tableColumn());
        return new TypedName(cell(owner).isEmpty() ? List.of(table) : List.of(schema(cell(owner)), table));
    }

    TypedName name(String column) {
        return new TypedName(List.of(part(column)));
    }

    /** The cell as it stands, trimmed; empty if the listing lacks the column. */
    String cell(String column) {
        Integer position = header.positions().get(column);
        return position == null || position >= cells.size()
                ? ""
                : cells.get(position).strip();
    }

    /** It stands further down the same file, which a row of a file that is given twice need not. */
    boolean follows(ExportRow earlier) {
        return span.file().name().equals(earlier.span.file().name()) && span.line() > earlier.span.line();
    }

    /** Two row counts for one table or partition mean that the listing lacks a column that tells them apart. */
    void refuseAsTwinOf(@Nullable ExportRow earlier) {
        if (earlier == null || !follows(earlier) || earlier.text("NUM_ROWS") == null || text("NUM_ROWS") == null) {
            return;
        }
        String twice = table() + " is also on line " + earlier.span.line();
        if (has("DISTRIBUTION_ID") || has("PDW_NODE_ID")) {
            throw error(twice + ". Add up the rows of its distributions in the query.");
        }
        if (!Objects.equals(earlier.whole("NUM_ROWS"), whole("NUM_ROWS"))) {
            throw error(twice
                    + ", with a different row count. Also export the column that tells the two apart, such as "
                    + (header.naming().isTsql() ? "PARTITION_NUMBER or INDEX_ID." : "OWNER or PARTITION_NAME."));
        }
    }

    InputException error(String problem) {
        return new InputException(span, problem);
    }

    /** Oracle schemas are all but never created in quotes, so their letter case is taken as a slip. */
    private TypedName.Part schema(String name) {
        return TypedName.Part.ofStored(header.naming().stored(name, false), header.naming());
    }

    private String tableColumn() {
        return has("TABLE_NAME") ? "TABLE_NAME" : "NAME";
    }

    /** Oracle stores a name in lower case only if it was quoted; a row with no capital at all was typed by hand. */
    private TypedName.Part part(String column) {
        String name = cell(column);
        if (name.isEmpty()) {
            throw error(column + " is empty. Every row must repeat it: no merged cells, and no BREAK in SQL*Plus.");
        }
        TypedName.Part stored = TypedName.Part.ofStored(name, header.naming());
        if (!stored.quoted()) {
            return stored;
        }
        String table = cell("OWNER") + cell("TABLE_OWNER") + cell(tableColumn()) + name;
        return table.equals(table.toLowerCase(Locale.ROOT)) && !name.contains(".")
                ? new TypedName.Part(name, false)
                : stored;
    }
}
