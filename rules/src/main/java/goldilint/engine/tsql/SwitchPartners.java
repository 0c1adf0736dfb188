package goldilint.engine.tsql;

import goldilint.catalog.Catalog;
import goldilint.catalog.ObjectName;
import goldilint.catalog.Table;
import goldilint.engine.SqlText;
import goldilint.engine.columnstore.ColumnstoreTable;
import goldilint.engine.columnstore.RebuildTarget;
import goldilint.finding.Fix;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The tables that must get the same ORDER as one that is rebuilt, so that partitions can still be switched among them.
 *
 * @param elsewhere those that a script cannot change for good: loads create them, or the project does not have them
 */
public record SwitchPartners(List<ColumnstoreTable> rebuilt, List<ObjectName> elsewhere) {
    public static SwitchPartners of(ColumnstoreTable store, RebuildTarget target, Catalog catalog) {
        SwitchPartners partners = new SwitchPartners(new ArrayList<>(), new ArrayList<>());
        if (!target.key().equals(store.index().order())) {
            partners.collect(store, target, catalog, new HashSet<>(Set.of(store.table())));
        }
        return partners;
    }

    /** The fix, with the same build for each partner. */
    public Fix extend(Fix fix, Function<ColumnstoreTable, String> build) {
        if (elsewhere.isEmpty() && rebuilt.isEmpty()) {
            return fix;
        }
        String sql =
                Stream.concat(Stream.of(fix.sql()), rebuilt.stream().map(build)).collect(Collectors.joining("\nGO\n"));
        List<ObjectName> names = rebuilt.stream().map(ColumnstoreTable::name).toList();
        String action = fix.action()
                + (elsewhere.isEmpty()
                        ? " The same goes for " + RebuildScript.listed(names) + ", with which it switches partitions."
                        : " First give the same ORDER to " + RebuildScript.listed(elsewhere)
                                + ", with which it switches partitions, in the code that creates it.");
        Fix extended =
                new Fix(fix.kind(), action, elsewhere.isEmpty() ? sql : SqlText.comment(sql), fix.cost(), List.of());
        return elsewhere.isEmpty() ? extended : extended.marked(Fix.Safety.BY_HAND);
    }

    private void collect(ColumnstoreTable from, RebuildTarget target, Catalog catalog, Set<Table> seen) {
        for (ObjectName name : from.table().switchPartners()) {
            if (!(catalog.find(name, null).orElse(null) instanceof Table table)
                    || table.columnstore() == null
                    || table.is(Table.Trait.DROPPED)
                    || table.is(Table.Trait.IN_PROCEDURE)) {
                elsewhere.add(name);
            } else if (seen.add(table)) {
                ColumnstoreTable partner = new ColumnstoreTable(table);
                if (!partner.index().order().equals(target.key())) {
                    rebuilt.add(partner);
                }
                collect(partner, target, catalog, seen);
            }
        }
    }
}
