package goldilint.estimate;

import goldilint.catalog.Column;
import goldilint.catalog.ColumnType;
import goldilint.catalog.Table;
import goldilint.catalog.Value;
import java.util.Set;

/** What a column holds, as far as its type and name tell. */
public final class ColumnKind {

    private static final Set<String> DATE_WORDS = Set.of("date", "datekey", "dateid", "dt");
    private static final Set<String> KEY_WORDS = Set.of("id", "key", "sk", "guid");

    /** Such a column has a handful of values, even when it is a key. */
    private static final Set<String> CODE_WORDS = Set.of("status", "state", "type", "role", "flag", "is");

    private ColumnKind() {}

    /** Where no DDL gives the column or its type, its lowest value in the snapshot tells numbers from dates. */
    public static Column find(Table table, String name) {
        Column column = table.columns().find(name).orElseGet(() -> Column.plain(name, ColumnType.UNKNOWN, true));
        Value low = column.type().name().equals(ColumnType.UNKNOWN.name())
                ? table.stats().column(name).low()
                : null;
        if (low == null || !low.hasPosition()) {
            return column;
        }
        String type = low.kind() == Value.Kind.NUMBER
                ? (NameWords.anyOf(name, DATE_WORDS) ? "INT" : "DECIMAL")
                : low.position() == Math.rint(low.position()) ? "DATE" : "DATETIME";
        return Column.plain(name, new ColumnType(type, null, null), column.nullable());
    }

    public static boolean isDate(ColumnType type) {
        return type.family() == ColumnType.Family.DATE && !type.name().equals("TIME");
    }

    /** A date, or an integer such as 20240601 that stands for one. */
    public static boolean holdsDates(Column column) {
        return isDate(column.type()) || (column.type().isInteger() && NameWords.anyOf(column.name(), DATE_WORDS));
    }

    public static boolean holdsKeys(Column column) {
        return column.is(Column.Trait.IDENTITY)
                || column.type().name().equals("UNIQUEIDENTIFIER")
                || (NameWords.anyOf(column.name(), KEY_WORDS) && !NameWords.anyOf(column.name(), CODE_WORDS));
    }

    public static boolean hasManyValues(Column column) {
        boolean smallOrText = column.type().family() != ColumnType.Family.NUMBER
                || Set.of("BIT", "TINYINT").contains(column.type().name());
        return holdsDates(column) || holdsKeys(column) || !(smallOrText || NameWords.anyOf(column.name(), CODE_WORDS));
    }
}
