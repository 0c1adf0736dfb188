package goldilint.rule.columnstore;

import goldilint.catalog.Column;
import goldilint.catalog.ColumnType;
import goldilint.catalog.Distribution;
import goldilint.catalog.Partitioning;
import goldilint.catalog.Table;
import goldilint.engine.columnstore.ColumnstoreTable;
import goldilint.estimate.ColumnKind;
import goldilint.estimate.NameWords;
import goldilint.estimate.TableNames;
import goldilint.estimate.UniqueKeys;
import goldilint.rule.columnstore.filter.Calendars;
import goldilint.rule.columnstore.table.ColumnstoreModel;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What a table is for, as far as its DDL tells. This decides only whether a guess about it is worth a note. */
final class TableRole {

    private static final Set<String> SMALL =
            Set.of("dim", "dimension", "lookup", "lkp", "ref", "reference", "config", "meta", "metadata");
    private static final Set<String> CODES = Set.of("status", "statuses", "type", "types", "role", "roles", "codes");
    private static final Set<String> FACTS = Set.of("fact", "facts", "fct");
    /** These dates say when a row was handled, and queries seldom ask for that. */
    private static final Set<String> HOUSEKEEPING = Set.of(
            "load",
            "loaded",
            "etl",
            "update",
            "updated",
            "modified",
            "valid",
            "birth",
            "inserted",
            "release",
            "edited");

    private TableRole() {}

    /** It may be large: it is called a fact, was laid out to be large, is queried, or is mostly figures. */
    static boolean mayBeLarge(ColumnstoreModel model) {
        ColumnstoreTable store = model.store();
        Table table = store.table();
        String name = table.name().toString();
        if (TableNames.isStaging(table.name()) || store.isReplicated()) {
            return false;
        }
        if (isFact(table) || table.partitioning() != null) {
            return true;
        }
        List<Column> columns = table.columns().all();
        long figures =
                columns.stream().map(Column::type).filter(TableRole::isFigure).count();
        // Where a columnstore is the default, it takes a hash key to show that someone planned for size.
        boolean chosen = !model.engine().isDefaultStorage() || !hashKey(table).isEmpty();
        return !NameWords.anyOf(name, SMALL)
                && !listsCodes(table)
                && !Calendars.hasTheShape(table)
                && (chosen || model.scans().areReal() || 2 * figures > columns.size());
    }

    static boolean isFact(Table table) {
        return NameWords.anyOf(table.name().toString(), FACTS);
    }

    /**
     * The column by which a table is most likely filtered: its partition date, or else its first required one. With no
     * such date, a fact table or one of known size falls back on any date, and then on a whole number.
     */
    static Optional<Column> likelyFilter(Table table, boolean sizeIsKnown) {
        Partitioning partitioning = table.partitioning();
        List<String> partitionKey = partitioning == null ? List.of() : partitioning.columns();
        List<String> hashKey = hashKey(table);
        boolean anyWillDo = sizeIsKnown || isFact(table);
        return table.columns().all().stream()
                .filter(column -> isBusinessDate(column)
                        || (anyWillDo
                                && (ColumnKind.holdsDates(column)
                                        || column.type().isInteger())))
                .min(Comparator.comparing((Column column) -> !isBusinessDate(column))
                        .thenComparing(column -> !ColumnKind.holdsDates(column))
                        .thenComparing(column -> !partitionKey.contains(column.name()))
                        .thenComparing(
                                column -> hashKey.contains(column.name()) || UniqueKeys.isUnique(table, column.name()))
                        .thenComparing(column -> !ColumnKind.holdsDates(column) && !ColumnKind.holdsKeys(column))
                        .thenComparing(Column::nullable));
    }

    private static List<String> hashKey(Table table) {
        Distribution distribution = table.distribution();
        return distribution == null ? List.of() : distribution.columns();
    }

    private static boolean isBusinessDate(Column column) {
        return ColumnKind.holdsDates(column) && !NameWords.anyOf(column.name(), HOUSEKEEPING);
    }

    private static boolean listsCodes(Table table) {
        List<String> words = NameWords.of(table.name().name());
        return !words.isEmpty() && CODES.contains(words.get(words.size() - 1));
    }

    private static boolean isFigure(ColumnType type) {
        return type.family() == ColumnType.Family.NUMBER || type.family() == ColumnType.Family.DATE;
    }
}
