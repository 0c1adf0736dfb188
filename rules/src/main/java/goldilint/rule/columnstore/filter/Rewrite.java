package goldilint.rule.columnstore.filter;

import goldilint.algebra.Filter;
import goldilint.algebra.Filter.Comparison;
import goldilint.algebra.TableUse;
import goldilint.algebra.sargable.SargableRewrite;
import goldilint.algebra.sargable.SargableRewrites;
import goldilint.catalog.Column;
import goldilint.catalog.Table;
import goldilint.catalog.Value;
import goldilint.estimate.ColumnKind;
import goldilint.source.SourceSpan;
import goldilint.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A condition on a function of a column, with the bounds that it would give if it were written on the column itself.
 *
 * @param reader the statement that reads the table; the condition may lie in a view that it uses
 */
public record Rewrite(SargableRewrite sargable, List<Bound> bounds, Statement reader) {
    static List<Rewrite> allOf(TableUse use, Statement reader) {
        return sargable(use).stream()
                .map(each -> new Rewrite(each, Bounds.of(each.conditions()), reader))
                .toList();
    }

    static List<SargableRewrite> sargable(TableUse use) {
        Table table = use.table();
        Map<String, List<Filter>> hidden = new LinkedHashMap<>();
        for (Filter filter : use.filters()) {
            if (filter instanceof Comparison comparison && Bounds.bare(table, comparison) == null) {
                hidden.computeIfAbsent(comparison.column(), name -> new ArrayList<>())
                        .add(comparison);
            }
        }
        List<SargableRewrite> rewrites = new ArrayList<>();
        hidden.forEach((name, filters) -> {
            Column column = ColumnKind.find(table, name);
            rewrites.addAll(SargableRewrites.of(column, isDateKey(table, column), filters, Bounds.TSQL));
        });
        return rewrites;
    }

    public String column() {
        return sargable.column();
    }

    public SourceSpan span() {
        return sargable.span();
    }

    /** Its name says so, and its highest value, if that is known, has eight digits. */
    private static boolean isDateKey(Table table, Column column) {
        Value high = table.stats().column(column.name()).high();
        return column.type().isInteger()
                && ColumnKind.holdsDates(column)
                && (high == null || (high.position() >= 1e7 && high.position() < 1e8));
    }
}
