package goldilint.stats;

import goldilint.source.Prose;
import goldilint.source.SourceSpan;
import goldilint.source.Spelling;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** What the user should know of a snapshot, folded into one sentence for each kind. */
final class Remarks {
    private static final int MOST_LISTED = 5;

    enum Kind {
        MISSPELLED_TABLE("Snapshot entries that match no table in the DDL"),
        UNUSED_TABLE("Snapshot entries that match no table in the DDL or the queries"),
        AMBIGUOUS_TABLE("Statistics that are unused until you add the schema to the table's name"),
        UNKNOWN_COLUMN("Snapshot columns that their table lacks"),
        DRIFT("Tables that differ from their DDL in the snapshot"),
        UNKNOWN_INDEX("Snapshot indexes that their table lacks, and that have no 'columns'"),
        OVERRULED("--set has no effect on a clause that the DDL states"),
        NOT_EXPORTED("Tables that the export lacks, kept as they were"),
        OLD("Old statistics, worth gathering again");

        private final String heading;

        Kind(String heading) {
            this.heading = heading;
        }
    }

    private final Map<Kind, List<Supplier<String>>> items = new EnumMap<>(Kind.class);

    /** Only the few items that are listed get worded, so a costly suggestion is not worked out for the rest. */
    void add(Kind kind, Supplier<String> item) {
        items.computeIfAbsent(kind, absent -> new ArrayList<>()).add(item);
    }

    void addAll(Remarks others) {
        others.items.forEach((kind, all) -> all.forEach(item -> add(kind, item)));
    }

    List<String> sentences() {
        List<String> sentences = new ArrayList<>();
        items.forEach((kind, all) ->
                sentences.add(kind.heading + ": " + Prose.firstFew(all, MOST_LISTED, Supplier::get) + "."));
        return sentences;
    }

    /** A name with its place and, if one of the choices is near, that choice. */
    static String withSuggestion(String label, SourceSpan span, String typed, Collection<String> choices) {
        return label + " (" + span
                + Spelling.nearest(typed, choices)
                        .map(near -> "; did you mean " + near + "?")
                        .orElse("") + ")";
    }
}
