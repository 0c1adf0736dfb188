package goldilint.estimate;

import goldilint.algebra.Filter;
import goldilint.algebra.SearchArgument;
import goldilint.catalog.Column;
import goldilint.catalog.Constraint;
import goldilint.catalog.Index;
import goldilint.catalog.Table;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** The sets of columns that tell a table's rows apart. */
public final class UniqueKeys {
    private UniqueKeys() {}

    /** Those that its indexes and constraints declare. */
    private static List<List<String>> of(Table table) {
        List<List<String>> keys = new ArrayList<>();
        for (Index index : table.indexes()) {
            if (index.unique() && index.filter() == null) {
                keys.add(index.columns());
            }
        }
        for (Constraint constraint : table.constraints()) {
            if (constraint.isKey()) {
                keys.add(constraint.columns());
            }
        }
        keys.removeIf(List::isEmpty);
        keys.add(List.of(Filter.ROWID));
        return keys;
    }

    public static boolean isAmong(Collection<String> columns, Table table) {
        for (List<String> key : of(table)) {
            if (columns.containsAll(key)) {
                return true;
            }
        }
        return false;
    }

    public static boolean isUnique(Table table, String column) {
        return ColumnKind.find(table, column).is(Column.Trait.IDENTITY) || isAmong(List.of(column), table);
    }

    /** By a key, or by the snapshot's count of its values. */
    public static boolean identifiesARow(Table table, String column) {
        Long distinct = table.stats().column(column).distinct();
        return isUnique(table, column)
                || (distinct != null && distinct.equals(table.stats().rows()));
    }

    /** The most rows that some filters can find through a key; infinite if they give values for no whole key. */
    public static double mostRows(Table table, List<Filter> filters) {
        double fewest = Double.POSITIVE_INFINITY;
        for (List<String> key : filters.isEmpty() ? List.<List<String>>of() : of(table)) {
            double combinations = 1;
            for (String column : key) {
                int values = SearchArgument.on(column, filters).values().size();
                combinations *= values == 0 ? Double.POSITIVE_INFINITY : values;
            }
            fewest = Math.min(fewest, combinations);
        }
        return fewest;
    }
}
