package goldilint.algebra;

import goldilint.source.SourceSpan;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Row sources that are joined together. Plain views, CTEs and subqueries are merged into the block that uses them.
 *
 * @param sources in the order written
 * @param subqueries those in its expressions that could not be merged
 * @param rowLimit the bound set by ROWNUM, FETCH FIRST or TOP, here or in a block around this one; -1 if it is a variable;
 *     0 if a condition such as {@code 1 = 0} leaves nothing to read
 * @param readsAllRows it sorts or groups before any row limit acts
 * @param keyword its SELECT, UPDATE, DELETE or MERGE keyword, after which a hint goes
 */
public record QueryBlock(
        List<RowSource> sources,
        List<JoinPredicate> predicates,
        List<Subquery> subqueries,
        Output output,
        @Nullable Long rowLimit,
        boolean readsAllRows,
        SourceSpan keyword) {

    /** A subquery with one block for each branch of its set operator. It reads outer columns as it does binds. */
    public record Subquery(JoinGroup.Clause clause, List<QueryBlock> branches) {}

    /**
     * What a block does with its joined rows, in this order.
     *
     * @param groupBy absent unless it groups or aggregates; empty if it returns one row
     * @param aggregates those whose results are used
     * @param having a filter drops some of its rows after they are grouped or ranked
     * @param distinct the values that DISTINCT or a set operator compares; absent if none does
     * @param selected its select list; kept for Synapse only, where the columns that travel matter
     */
    public record Output(
            @Nullable List<Expr> groupBy,
            List<Expr.Call> aggregates,
            boolean having,
            boolean windows,
            @Nullable List<Expr> distinct,
            List<Expr.SortKey> orderBy,
            SetOperator setOperator,
            List<Selected> selected) {
        public static final Output PLAIN =
                new Output(null, List.of(), false, false, null, List.of(), SetOperator.UNION_ALL, List.of());
    }

    /** One column of a select list. The value of one that nothing reads is a keyword. */
    public record Selected(String name, Expr value) {}

    /** How a branch's rows are combined with those of the branches before it. */
    public enum SetOperator {
        UNION_ALL,
        UNION,
        INTERSECT,
        MINUS
    }

    /** A block that only reads the given sources. */
    public static QueryBlock over(List<RowSource> sources, @Nullable Long rowLimit, SourceSpan keyword) {
        return new QueryBlock(sources, List.of(), List.of(), Output.PLAIN, rowLimit, false, keyword);
    }

    public List<TableUse> tables() {
        List<TableUse> tables = new ArrayList<>(sources.size());
        addTablesTo(tables);
        return Collections.unmodifiableList(tables);
    }

    void addTablesTo(List<TableUse> tables) {
        for (int at = 0; at < sources.size(); at++) {
            if (sources.get(at) instanceof TableUse table) {
                tables.add(table);
            }
        }
    }

    /** The given blocks, then those of the views and subqueries inside them. */
    public static List<QueryBlock> withInner(List<QueryBlock> blocks) {
        List<QueryBlock> all = new ArrayList<>(blocks);
        for (int next = 0; next < all.size(); next++) {
            QueryBlock block = all.get(next);
            block.subqueries.forEach(subquery -> all.addAll(subquery.branches()));
            for (RowSource source : block.sources) {
                if (source instanceof RowSource.Derived derived) {
                    all.addAll(derived.branches());
                }
            }
        }
        return all;
    }

    /** The columns of outer blocks that the predicates of the given ones read. */
    public static List<Expr.ColumnRef> outerColumns(List<QueryBlock> blocks) {
        Set<Integer> own = new HashSet<>();
        List<Expr.ColumnRef> read = new ArrayList<>();
        for (QueryBlock block : withInner(blocks)) {
            block.sources.forEach(source -> own.add(source.id()));
            block.predicates.forEach(predicate -> read.addAll(predicate.filter().columns()));
            block.tables().forEach(use -> use.filters().forEach(filter -> read.addAll(filter.columns())));
        }
        read.removeIf(column -> own.contains(column.source()));
        return read;
    }

    public QueryBlock with(List<RowSource> changedSources, List<JoinPredicate> changedPredicates) {
        return new QueryBlock(changedSources, changedPredicates, subqueries, output, rowLimit, readsAllRows, keyword);
    }

    /** The given blocks, each changed after those of its views and subqueries. */
    public static List<QueryBlock> map(List<QueryBlock> blocks, UnaryOperator<QueryBlock> change) {
        UnaryOperator<RowSource> inner = source -> source instanceof RowSource.Derived view
                ? new RowSource.Derived(
                        view.id(), view.alias(), view.group(), map(view.branches(), change), view.columns())
                : source;
        return blocks.stream()
                .map(block -> change.apply(new QueryBlock(
                        block.sources.stream().map(inner).toList(),
                        block.predicates,
                        block.subqueries.stream()
                                .map(each -> new Subquery(each.clause(), map(each.branches(), change)))
                                .toList(),
                        block.output,
                        block.rowLimit,
                        block.readsAllRows,
                        block.keyword)))
                .toList();
    }
}
