package goldilint.rule.columnstore.filter;

import goldilint.algebra.Equijoin;
import goldilint.algebra.QueryBlock;
import goldilint.algebra.TableUse;
import goldilint.catalog.Column;
import goldilint.catalog.Table;
import goldilint.estimate.ColumnKind;
import goldilint.estimate.UniqueKeys;
import java.util.List;
import java.util.Map;

/**
 * Filters that reach a table through a join. A hash join hands the range of its keys to the scan, which helps where the
 * keys lie side by side: a period of a date dimension, or one row of any other.
 */
final class JoinedBounds {
    private JoinedBounds() {}

    static void addTo(Map<String, List<Bound>> bounds, QueryBlock block, TableUse fact) {
        for (Equijoin join : Equijoin.of(block, fact)) {
            join.restrictedBy(block)
                    .ifPresent(dimension -> Bounds.add(bounds, join.column(), through(dimension, join, fact)));
        }
    }

    private static List<Bound> through(TableUse dimension, Equijoin join, TableUse fact) {
        Table table = dimension.table();
        Column key = ColumnKind.find(table, join.otherColumn());
        if (Calendars.isOne(table, key, ColumnKind.find(fact.table(), join.column()))) {
            return Calendars.period(dimension, key);
        }
        boolean oneRow = Bounds.pinned(table, dimension.filters()).stream()
                .anyMatch(column -> UniqueKeys.identifiesARow(table, column));
        return oneRow ? List.of(new Bound.Stretch(0)) : List.of();
    }
}
