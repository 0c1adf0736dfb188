package goldilint.sql.bind;

import goldilint.algebra.Expr;
import goldilint.algebra.JoinGroup;
import goldilint.algebra.QueryBlock;
import goldilint.algebra.RowSource;
import goldilint.source.Dialect;
import goldilint.sql.parse.QueryTree.Select;
import goldilint.sql.parse.QueryTree.Trait;
import goldilint.sql.parse.Survey;
import goldilint.sql.parse.Unbound.Name;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One SELECT, resolved as far as its FROM and WHERE clauses. What is read of its row is up to its user. */
final class Branch {
    final Select select;
    final Scope scope;
    final Row row;
    final List<Expr> groupBy = new ArrayList<>();
    final List<Expr.SortKey> orderBy = new ArrayList<>();
    /** A set operator compares its rows with those of other branches. */
    boolean compared;

    QueryBlock.SetOperator setOperator = QueryBlock.SetOperator.UNION_ALL;
    /** Something around it counts its rows or feeds on them, so it takes no filter from outside. */
    boolean sealed;

    /** A filter from outside drops some of the rows that it has grouped or ranked. */
    private boolean filtered;

    /** Its one window function only picks its first rows. */
    private boolean topRows;

    Branch(Select select, Scope scope, Row row) {
        this.select = select;
        this.scope = scope;
        this.row = row;
    }

    Block block() {
        return scope.group.block();
    }

    static List<QueryBlock> finish(List<Branch> branches) {
        List<QueryBlock> blocks = new ArrayList<>();
        branches.forEach(branch -> blocks.add(branch.block().finish(branch::output)));
        return List.copyOf(blocks);
    }

    private QueryBlock.Output output() {
        List<Expr> distinct = compared || select.is(Trait.DISTINCT)
                ? row.fields().stream()
                        .map(field -> Slot.bound(field.value(select.keyword())))
                        .toList()
                : null;
        return new QueryBlock.Output(
                select.is(Trait.AGGREGATES) ? groupBy.stream().map(Slot::bound).toList() : null,
                scope.aggregates(),
                select.is(Trait.HAVING) || filtered,
                !select.windows().isEmpty() && !topRows,
                distinct,
                orderBy.stream()
                        .map(key -> new Expr.SortKey(Slot.bound(key.value()), key.descending()))
                        .toList(),
                setOperator,
                block().resolution.dialect() == Dialect.SYNAPSE ? selected() : List.of());
    }

    private List<QueryBlock.Selected> selected() {
        return row.fields().stream()
                .map(field -> new QueryBlock.Selected(
                        field.name(),
                        field.isUsed()
                                ? Slot.bound(field.value(select.keyword()))
                                : new Expr.Keyword("", select.keyword())))
                .toList();
    }

    /** Joins its tables to the block of the query that it is a subquery of. */
    void mergeInto(Group parent, RowSource.Role role, JoinGroup.Clause clause) {
        boolean stopsEarly = (select.limit() != null || select.is(Trait.NUMBERS_ROWS)) && !block().sorts();
        scope.group.subquery = new JoinGroup.Merged(clause, scope.aggregates(), stopsEarly);
        parent.block().absorb(block(), parent, role);
    }

    /**
     * A bound on ROW_NUMBER over all its rows is a row limit in that order, which an index may give.
     *
     * @param limit the highest value that the filter lets through, if it is such a bound
     */
    void filterAfterwards(Expr tested, @Nullable Long limit) {
        if (limit != null
                && tested instanceof Expr.Call window
                && window.is(Expr.Call.WINDOW)
                && window.argument(0).is("ROW_NUMBER")
                && window.argument(1).members().isEmpty()
                && select.windows().size() == 1
                && (topRows || orderBy.isEmpty())
                && !countsRows()
                && !compared) {
            orderBy.clear();
            window.argument(2).members().forEach(key -> orderBy.add(new Expr.SortKey(key, false)));
            block().inheritLimit(limit);
            topRows = true;
        } else {
            filtered |= isComputedOverRows(tested) && !topRows;
        }
    }

    private boolean countsRows() {
        return sealed || select.is(Trait.SEALED) || select.is(Trait.NUMBERS_ROWS) || select.limit() != null;
    }

    /** Whether it only joins and filters, so that its tables can join those of the block that uses it. */
    boolean mergesAsView() {
        return mergesAsList() && !select.is(Trait.DISTINCT) && !block().sorts();
    }

    /** As the list after IN, in which order and duplicates do not matter. */
    boolean mergesAsList() {
        return !compared
                && !countsRows()
                && !select.is(Trait.AGGREGATES)
                && !select.is(Trait.PIVOTS)
                && select.windows().isEmpty();
    }

    /** As a subquery that runs for each row, whatever it then does with the rows that it finds. */
    boolean mergesAsLookup() {
        return !compared
                && !sealed
                && !select.is(Trait.SEALED)
                && select.groupBy().isEmpty();
    }

    /** Whether a filter on one of its columns gives the same rows when applied before it groups or ranks them. */
    boolean takesFilterOn(Expr value) {
        if (countsRows() || isComputedOverRows(value)) {
            return false;
        }
        Set<Slot> slots = Slot.in(value);
        if (select.is(Trait.PIVOTS)) {
            return Collections.disjoint(slots, Slot.in(scope.bind(select.reads().get(0))));
        }
        for (Expr.Call window : select.windows()) {
            Set<Slot> keys = new HashSet<>();
            for (Expr key : window.argument(1).members()) {
                if (key instanceof Name) {
                    keys.addAll(Slot.in(scope.bind(key)));
                }
            }
            if (!keys.containsAll(slots)) {
                return false;
            }
        }
        return true;
    }

    private static boolean isComputedOverRows(Expr value) {
        return value instanceof Expr.Call call
                && (call.is(Expr.Call.WINDOW)
                        || call.is(Item.TOO_LARGE)
                        || Survey.isAggregate(call)
                        || call.arguments().stream().anyMatch(Branch::isComputedOverRows));
    }
}
