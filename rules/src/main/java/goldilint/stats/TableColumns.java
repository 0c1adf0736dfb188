package goldilint.stats;

import goldilint.catalog.Column;
import goldilint.catalog.ColumnType;
import goldilint.catalog.Columns;
import goldilint.catalog.Table;
import goldilint.catalog.TableStats;
import goldilint.catalog.TypedName;
import goldilint.catalog.Value;
import goldilint.source.Dialect;
import goldilint.source.InputException;
import goldilint.source.Prose;
import goldilint.source.SourceSpan;
import goldilint.source.Spelling;
import goldilint.stats.format.ColumnKeys;
import goldilint.stats.format.Entry;
import goldilint.stats.format.Key;
import goldilint.stats.format.TableKeys;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** The columns of one table: those of the DDL, completed from the snapshot, and their statistics. */
final class TableColumns {
    private static final int MOST_NAMED = 3;

    private final Table table;
    private final Dialect dialect;
    private final Remarks remarks;
    private final Map<String, Entry> entriesByKey;
    private final Columns columns;

    /** By key, how other parts of the entry spelled a column that was not read yet. The column follows them. */
    private final Map<String, String> spellings;

    TableColumns(Table table, Entry entry, Dialect dialect, Remarks remarks, Map<String, String> spellings) {
        this.spellings = spellings;
        this.table = table;
        this.dialect = dialect;
        this.remarks = remarks;
        entriesByKey = Entry.mergedBy(entry.list(TableKeys.COLUMNS), column -> key(column.name(), table.columns()));
        columns = entriesByKey.isEmpty() ? table.columns() : completed(table.columns());
    }

    Columns columns() {
        return columns;
    }

    Optional<Column> find(TypedName name) {
        return columns.find(key(name, columns));
    }

    /** The name as the table spells it, or as the dialect would store it. */
    String spelled(TypedName name) {
        return find(name)
                .map(Column::name)
                .orElseGet(() -> spellings.computeIfAbsent(
                        name.last().key(dialect), key -> name.last().stored(dialect)));
    }

    /** The columns that a key of the table's entry lists. One that the table lacks gets a remark. */
    List<String> listed(Entry entry, Key<List<TypedName>> key) {
        List<TypedName> names = entry.list(key);
        if (columns.isComplete()) {
            names.stream().filter(name -> find(name).isEmpty()).forEach(name -> unknown(name, entry.span(), false));
        }
        return names.stream().map(this::spelled).toList();
    }

    ColumnType typeOf(TypedName name) {
        return find(name).map(Column::type).orElse(ColumnType.UNKNOWN);
    }

    Map<String, TableStats.ColumnStats> stats() {
        Map<String, TableStats.ColumnStats> stats = new LinkedHashMap<>();
        for (Entry entry : entriesByKey.values()) {
            find(entry.name())
                    .ifPresentOrElse(
                            column -> stats.put(column.name(), stats(entry, column)),
                            () -> unknown(entry.name(), entry.span(), entry.isOverride()));
        }
        return Collections.unmodifiableMap(stats);
    }

    /** Only such a list can show that a column is missing. */
    boolean areAllNumbered() {
        return entriesByKey.values().stream().anyMatch(entry -> entry.has(ColumnKeys.POSITION)) && listsEveryColumn();
    }

    /** Columns that only the snapshot has get a remark of their own. */
    List<String> drift() {
        List<String> missing = new ArrayList<>();
        List<String> drift = new ArrayList<>();
        for (Column column : table.columns().all()) {
            Entry entry = entriesByKey.get(dialect.key(column.name()));
            ColumnType type = entry == null ? ColumnType.UNKNOWN : entry.getOr(ColumnKeys.TYPE, ColumnType.UNKNOWN);
            Set<ColumnType.Family> families =
                    EnumSet.of(type.family(), column.type().family());
            if (entry == null) {
                missing.add(column.name());
            } else if (families.size() > 1 && !families.contains(ColumnType.Family.OTHER)) {
                drift.add("column " + column.name() + " is " + type + ", not " + column.type());
            }
        }
        if (!missing.isEmpty() && areAllNumbered()) {
            drift.add("it lacks " + Prose.firstFew(missing, MOST_NAMED));
        }
        return drift;
    }

    private static TableStats.ColumnStats stats(Entry entry, Column column) {
        Value low = ColumnValues.of(entry, ColumnKeys.LOW, column.type());
        Value high = ColumnValues.of(entry, ColumnKeys.HIGH, column.type());
        ColumnValues.checkOrder(entry, low, high);
        return new TableStats.ColumnStats(
                entry.get(ColumnKeys.DISTINCT),
                entry.get(ColumnKeys.MIN_DISTINCT),
                entry.has(ColumnKeys.NULLS) || entry.getOr(ColumnKeys.HAS_NULLS, true)
                        ? entry.get(ColumnKeys.NULLS)
                        : Long.valueOf(0),
                entry.get(ColumnKeys.BYTES),
                low,
                high,
                entry.getOr(ColumnKeys.SKEWED, entry.has(ColumnKeys.FREQUENT)),
                ColumnValues.frequent(entry, column.type()));
    }

    private void unknown(TypedName name, SourceSpan span, boolean overridden) {
        Supplier<List<String>> choices =
                () -> columns.all().stream().map(Column::name).toList();
        if (overridden) {
            throw new InputException("--set: " + table + " has no column " + name + "."
                    + Spelling.advice(name.last().text(), choices.get()));
        }
        remarks.add(
                Remarks.Kind.UNKNOWN_COLUMN,
                () -> Remarks.withSuggestion(
                        table + "." + name, span, name.last().text(), choices.get()));
    }

    private Columns completed(Columns declared) {
        Map<String, Column> all = new LinkedHashMap<>();
        declared.all().forEach(column -> all.put(dialect.key(column.name()), typed(column)));
        if (declared.isComplete()) {
            return new Columns(dialect, List.copyOf(all.values()), true);
        }
        entriesByKey.entrySet().stream()
                .sorted(Comparator.comparingLong(entry -> entry.getValue().getOr(ColumnKeys.POSITION, Long.MAX_VALUE)))
                .forEach(entry -> all.putIfAbsent(entry.getKey(), column(entry.getValue())));
        return new Columns(dialect, List.copyOf(all.values()), listsEveryColumn());
    }

    /** A list of statistics may be partial. One that gives types or positions, with no gap, is taken as whole. */
    private boolean listsEveryColumn() {
        List<Entry> defined = entriesByKey.values().stream()
                .filter(entry -> entry.has(ColumnKeys.TYPE) || entry.has(ColumnKeys.POSITION))
                .toList();
        boolean numbered = defined.stream().anyMatch(entry -> entry.has(ColumnKeys.POSITION));
        return (numbered || defined.size() == entriesByKey.size())
                && defined.stream().allMatch(entry -> entry.getOr(ColumnKeys.POSITION, 1L) <= defined.size());
    }

    private Column typed(Column column) {
        Entry entry = entriesByKey.get(dialect.key(column.name()));
        if (entry == null || !column.type().equals(ColumnType.UNKNOWN)) {
            return column;
        }
        return column.withType(entry.getOr(ColumnKeys.TYPE, ColumnType.UNKNOWN));
    }

    private Column column(Entry entry) {
        Set<Column.Trait> traits = EnumSet.noneOf(Column.Trait.class);
        if (entry.getOr(ColumnKeys.INVISIBLE, false)) {
            traits.add(Column.Trait.INVISIBLE);
        }
        if (entry.getOr(ColumnKeys.VIRTUAL, false)) {
            traits.add(Column.Trait.VIRTUAL);
        }
        return new Column(
                spellings.getOrDefault(
                        entry.name().last().key(dialect), entry.name().last().stored(dialect)),
                entry.getOr(ColumnKeys.TYPE, ColumnType.UNKNOWN),
                entry.getOr(ColumnKeys.NULLABLE, true),
                null,
                traits,
                List.of());
    }

    private String key(TypedName name, Columns among) {
        return name.last().keyAmong(key -> among.find(key).isPresent(), dialect);
    }
}
