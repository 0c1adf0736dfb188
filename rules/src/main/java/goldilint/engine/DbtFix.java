package goldilint.engine;

import goldilint.algebra.SqlLiteral;
import goldilint.catalog.Columnstore;
import goldilint.catalog.Segment;
import goldilint.catalog.Table;
import goldilint.finding.Fix;
import goldilint.source.DbtModel;
import goldilint.source.Dialect;
import goldilint.source.Edit;
import goldilint.source.Prose;
import goldilint.source.SourceSpan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Puts a table's design into its dbt model, since the next build would undo a script. */
public final class DbtFix {
    public static final String THIS = "{{ this }}";

    private final Table table;
    private final DbtModel model;
    private final Map<String, String> settings = new LinkedHashMap<>();
    private final List<String> hooks = new ArrayList<>();

    private DbtFix(Table table, DbtModel model) {
        this.table = table;
        this.model = model;
    }

    /** Absent unless dbt builds the table. */
    public static Optional<DbtFix> of(Table table) {
        return DbtModel.at(table.span()).map(model -> new DbtFix(table, model));
    }

    public boolean hasAdaptersColumnstore() {
        Columnstore index = table.columnstore();
        return index != null && DbtModel.COLUMNSTORE.equals(index.name());
    }

    /** dbt-oracle writes {@code table_compression_clause} into its CTAS as it is, so that can hold PCTFREE too. */
    public static Fix ofStorage(Table table, String clause, Fix script) {
        Segment own = table.segment();
        boolean holdsOther = (clause.startsWith("PCTFREE") ? own.compression() : own.pctfree()) != null;
        return of(table)
                .map(fix -> holdsOther
                        ? fix.byHand(script)
                        : fix.set("table_compression_clause", clause).inPlaceOf(script, clause))
                .orElse(script);
    }

    public static Fix ofIndexes(List<NewIndex> indexes, IndexDdl ddl, Fix script) {
        DbtFix fix = indexes.stream()
                .flatMap(index -> of(index.table()).stream())
                .findFirst()
                .orElse(null);
        if (fix == null) {
            return script;
        }
        if (indexes.stream()
                .anyMatch(index ->
                        index.replaced() != null || !index.table().name().equals(fix.table.name()))) {
            return fix.byHand(script);
        }
        for (NewIndex index : indexes) {
            String name = index.name().name();
            String sql = ddl.sql(index);
            String on = " ON " + SqlText.name(fix.dialect(), fix.table.name());
            String rest = sql.substring(sql.indexOf(on) + on.length(), sql.lastIndexOf(';'));
            fix.buildIndex(
                    "CREATE INDEX " + SqlText.name(fix.dialect(), name) + " ON " + THIS + rest,
                    "name = " + SqlLiteral.string(name));
        }
        return fix.inPlaceOf(
                script,
                "an index on "
                        + Prose.list(indexes.stream().map(NewIndex::title).toList()));
    }

    public DbtFix set(String key, String text) {
        settings.put(key, quoted(text));
        return this;
    }

    public DbtFix set(String key, boolean on) {
        settings.put(key, String.valueOf(on));
        return this;
    }

    /**
     * Adds a hook that builds an index. That of an incremental model runs again on a table that has the index.
     *
     * @param exists finds the index in {@code sys.indexes}
     */
    public DbtFix buildIndex(String sql, String exists) {
        if (dialect().isTsql()) {
            hooks.add(quoted(
                    model.incremental()
                            ? "IF NOT EXISTS (SELECT * FROM sys.indexes WHERE object_id = OBJECT_ID('" + THIS
                                    + "') AND " + exists + ") BEGIN " + sql + " END"
                            : sql));
        } else {
            // Until the commit dbt-oracle keeps the old table, whose index has the same name.
            hooks.add("after_commit("
                    + quoted(
                            model.incremental()
                                    ? "BEGIN EXECUTE IMMEDIATE " + SqlLiteral.string(sql)
                                            + "; EXCEPTION WHEN OTHERS THEN IF SQLCODE NOT IN (-955, -1408) THEN RAISE; END IF; END;"
                                    : sql)
                    + ")");
        }
        return this;
    }

    /** @param script what would do for any other table */
    public Fix inPlaceOf(Fix script, String design) {
        if (!hooks.isEmpty()) {
            settings.put("post_hook", "[" + String.join(", ", hooks) + "]");
        }
        boolean needsRefresh = model.incremental() && settings.size() > (hooks.isEmpty() ? 0 : 1);
        String cost = needsRefresh
                ? "It takes effect with dbt run --full-refresh, which loses any rows that the model's sources no longer have."
                : "It takes effect with the next dbt run"
                        + (model.incremental() || hooks.isEmpty() ? "." : ", and each run builds the index again.");
        // Only a script keeps the rows of an incremental table, but on SQL Server it needs the name of dbt's index.
        boolean offersScript = needsRefresh && dialect() != Dialect.SQLSERVER;
        return new Fix(
                Fix.Kind.REWRITE,
                "In the config() of " + model.file() + ", specify " + design + ": " + reason(),
                "{{ config(" + arguments(settings) + ") }}",
                cost,
                offersScript
                        ? List.of(new Fix.Alternative(
                                "To keep the rows without a full refresh, also do this once. " + script.action(),
                                script.sql(),
                                script.cost()))
                        : List.of(),
                edits());
    }

    /** For a design that no setting can express, or that the model's own hooks have a part in. */
    public Fix byHand(Fix script) {
        return new Fix(
                Fix.Kind.REWRITE,
                "Make this change in the config() of " + model.file() + ", using hooks if necessary: " + reason() + " "
                        + script.action(),
                script.sql(),
                script.cost(),
                List.of());
    }

    /** For upkeep that leaves the design as it is, and so lasts as long as the table. */
    public Fix maintenance(Fix script) {
        return model.incremental() ? script : byHand(script);
    }

    private String reason() {
        return "dbt recreates the table on each " + (model.incremental() ? "full refresh" : "run")
                + ", which would undo a one-off script.";
    }

    /** A setting that cannot join the model's own call goes into a second one, which dbt merges with it. */
    private List<Edit> edits() {
        List<Edit> edits = new ArrayList<>();
        Map<String, String> added = new LinkedHashMap<>();
        settings.forEach((key, value) -> {
            SourceSpan written = model.settings().get(key);
            if (written == null || key.equals("post_hook")) {
                added.put(key, value);
            } else {
                edits.add(new Edit(written, value));
            }
        });
        if (added.isEmpty()) {
            return edits;
        }
        SourceSpan tag = model.config();
        Optional<SourceSpan> last = model.settings().values().stream().max(Comparator.naturalOrder());
        String call = "{{ config(" + arguments(added) + ") }}";
        String lineEnd = model.lineEnd();
        if (tag == null) {
            edits.add(insertion(0, call + lineEnd));
        } else if (last.isPresent() && added.keySet().stream().noneMatch(model.settings()::containsKey)) {
            edits.add(insertion(last.get().end(), ", " + arguments(added)));
        } else {
            edits.add(insertion(tag.end(), lineEnd + call));
        }
        return edits;
    }

    private Edit insertion(int offset, String text) {
        return new Edit(new SourceSpan(model.file(), offset, offset), text);
    }

    private Dialect dialect() {
        return table.columns().dialect();
    }

    private static String arguments(Map<String, String> settings) {
        return settings.entrySet().stream()
                .map(each -> each.getKey() + "=" + each.getValue())
                .collect(Collectors.joining(", "));
    }

    private static String quoted(String text) {
        String quote = text.contains("'") ? "\"" : "'";
        return quote + text.replace("\\", "\\\\").replace(quote, "\\" + quote) + quote;
    }
}
