package goldilint.algebra;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A statement that runs for each row of another: in a loop over it, in a function that it calls or in a trigger that it
 * fires. It reads that row's columns as a correlated subquery does, and the two share one range of row source ids.
 *
 * @param times how often it runs for each row
 * @param guessed a condition, or a count that is not known, may make that less often
 */
public record Repeated(Query query, double times, boolean guessed, Method method) {
    /** The row source of a value that differs from pass to pass, and is no column. */
    public static final int COUNTER = -2;

    public enum Method {
        ROW_BY_ROW,
        /** The same, but with one call for all rows. */
        FORALL,
        /** Set-based: joined by the method that the optimizer finds cheaper. */
        JOIN,
        HASH_JOIN
    }

    /** The blocks without their conditions on the outer row. Absent unless an equality is there to hash on. */
    public Optional<List<QueryBlock>> uncorrelated() {
        int first = Query.selecting(query.statement(), query.blocks()).sources().stream()
                .mapToInt(RowSource::id)
                .min()
                .orElse(0);
        boolean hashes = QueryBlock.withInner(query.blocks()).stream()
                .flatMap(block -> block.tables().stream())
                .map(use -> use.filters().stream()
                        .filter(filter -> readsBefore(first, filter))
                        .toList())
                .allMatch(correlated -> correlated.isEmpty()
                        || correlated.stream()
                                .anyMatch(filter -> filter instanceof Filter.Comparison test
                                        && test.operator().isEquality()));
        return hashes
                ? Optional.of(QueryBlock.map(query.blocks(), block -> uncorrelated(block, first)))
                : Optional.empty();
    }

    private static boolean readsBefore(int firstSource, Filter filter) {
        return filter.columns().stream().anyMatch(column -> column.source() < firstSource);
    }

    /** A row limit holds for each outer row, so it goes too. */
    private static QueryBlock uncorrelated(QueryBlock block, int first) {
        List<RowSource> sources = block.sources().stream()
                .map(source -> source instanceof TableUse use ? uncorrelated(use, first) : source)
                .toList();
        return new QueryBlock(
                sources,
                block.predicates(),
                block.subqueries(),
                block.output(),
                null,
                block.readsAllRows(),
                block.keyword());
    }

    /** The join needs the columns that were searched. */
    private static TableUse uncorrelated(TableUse use, int first) {
        return new TableUse(
                use.id(),
                use.alias(),
                use.group(),
                use.table(),
                use.reference(),
                Stream.concat(use.projected().stream(), use.filtered().stream()).collect(Collectors.toSet()),
                use.filtered(),
                use.filters().stream()
                        .filter(filter -> !readsBefore(first, filter))
                        .toList(),
                false,
                use.indexedExpressions());
    }

    /** The same work as a join. */
    public Repeated joinedBy(Method changed) {
        return new Repeated(query.joiningBodyBy(changed), times, guessed, changed);
    }
}
