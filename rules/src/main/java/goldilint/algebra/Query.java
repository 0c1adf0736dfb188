package goldilint.algebra;

import goldilint.catalog.ForeignKey;
import goldilint.catalog.Table;
import goldilint.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One statement, bound to base tables.
 *
 * @param blocks the statement's own: one for each branch of a set operator. For UPDATE, DELETE and MERGE the first
 *     holds the target too
 * @param writes what it changes: none for a SELECT, several for a MERGE or a multi-table INSERT
 * @param hints every hint in the statement and in the views that it uses
 * @param body the statements that run for each of its rows, where it is planned together with them
 */
public record Query(
        Statement statement,
        Kind kind,
        List<QueryBlock> blocks,
        List<Write> writes,
        List<Hint> hints,
        Set<Trait> traits,
        List<Repeated> body) {

    public enum Kind {
        SELECT,
        INSERT,
        UPDATE,
        DELETE,
        MERGE
    }

    public enum Trait {
        RETURNING,
        LOG_ERRORS,
        /** The table that it writes lies across a database link. */
        REMOTE_TARGET,
        /** It holds a bind variable, or a substitution variable that is not defined. */
        BINDS,
        /** It holds a bind variable. */
        PARAMETERS,
        PLSQL_VARIABLES,
        NEXTVAL,
        FOR_UPDATE,
        CONNECT_BY,
        /** It holds a {@code CURSOR (SELECT ...)}, whose rows other code fetches. */
        CURSOR_EXPRESSION,
        /** It calls a table function for each row of another source. */
        CORRELATED_TABLE_FUNCTION,
        /** It names ROWID or ORA_ROWSCN. */
        PSEUDOCOLUMN,
        /** It calls CONTAINS or CATSEARCH. */
        TEXT_SEARCH,
        /** It holds a name such as {@code hr.t.c}. */
        THREE_PART_NAME,
        /** Its filters are good for estimates, but one of them may not keep exactly the rows that its text does. */
        INEXACT_FILTERS,
        /** It inserts, updates or deletes the rows of a T-SQL table variable. */
        WRITES_TABLE_VARIABLE,
        /** A T-SQL OUTPUT clause returns the changed rows to the client. */
        OUTPUT_TO_CLIENT,
        /** It is the subquery of a T-SQL IF, SET or RETURN, so it can have no OPTION clause. */
        OPERAND
    }

    /** A query that no SQL text stands behind, such as the scan of an index build. */
    public static Query selecting(Statement statement, List<QueryBlock> blocks) {
        return new Query(statement, Kind.SELECT, blocks, List.of(), List.of(), Set.of(), List.of());
    }

    public Query withHints(List<Hint> changed) {
        return new Query(statement, kind, blocks, writes, changed, traits, body);
    }

    public Query withBlocks(List<QueryBlock> changed) {
        return new Query(statement, kind, changed, writes, hints, traits, body);
    }

    /** Their hints come along, but for those that would set a degree for the whole. */
    public Query withBody(List<Repeated> repeated) {
        List<Hint> all = new ArrayList<>(hints);
        repeated.forEach(each -> each.query().hints().stream()
                .filter(hint -> !hint.name().contains("PARALLEL"))
                .forEach(all::add));
        return new Query(statement, kind, blocks, writes, all, traits, repeated);
    }

    /** With the work of its body done set-based. */
    public Query joiningBodyBy(Repeated.Method method) {
        return new Query(
                statement.outsideCursor(),
                kind,
                blocks,
                writes,
                hints,
                traits,
                body.stream().map(each -> each.joinedBy(method)).toList());
    }

    /** The statements of its body, each followed by those of its own. */
    public List<Repeated> allRepeated() {
        List<Repeated> all = new ArrayList<>();
        addRepeatedTo(all);
        return all;
    }

    private void addRepeatedTo(List<Repeated> all) {
        for (Repeated each : body) {
            all.add(each);
            each.query().addRepeatedTo(all);
        }
    }

    /**
     * With another version of a table wherever it, and not its body, reads or writes that.
     *
     * @param indexedExpressions the keys of the function-based indexes that it has gained, over any instance of it
     */
    public Query withTable(Table changed, Map<String, Expr> indexedExpressions) {
        UnaryOperator<RowSource> swap =
                source -> source instanceof TableUse use && use.table().equals(changed)
                        ? use.withTable(changed, indexedExpressions)
                        : source;
        return new Query(
                statement,
                kind,
                QueryBlock.map(
                        blocks,
                        block -> block.with(block.sources().stream().map(swap).toList(), block.predicates())),
                writes.stream().map(write -> write.withTable(changed)).toList(),
                hints,
                traits,
                body);
    }

    /** The foreign keys that its writes have to check. */
    public List<ForeignKey> foreignKeys() {
        return writes.stream()
                .flatMap(write -> write.foreignKeys().stream())
                .flatMap(ForeignKey::andCascaded)
                .toList();
    }

    /** Every block, those of views and subqueries included. */
    public List<QueryBlock> allBlocks() {
        List<QueryBlock> all = QueryBlock.withInner(blocks);
        allRepeated().forEach(each -> all.addAll(QueryBlock.withInner(each.query().blocks)));
        return all;
    }

    public List<RowSource> sources() {
        List<RowSource> all = new ArrayList<>();
        allBlocks().forEach(block -> all.addAll(block.sources()));
        return all;
    }

    public List<Integer> sourceIds() {
        return sources().stream().map(RowSource::id).toList();
    }

    public boolean hasHint(String name) {
        return hints.stream().anyMatch(hint -> hint.is(name));
    }

    public List<TableUse> tables() {
        List<TableUse> tables = new ArrayList<>();
        for (QueryBlock block : allBlocks()) {
            block.addTablesTo(tables);
        }
        return Collections.unmodifiableList(tables);
    }

    /** The tables that it reads, and then those that it writes. One may come several times. */
    public Stream<Table> tablesReadOrWritten() {
        return Stream.concat(
                tables().stream().map(TableUse::table), writes.stream().map(Write::table));
    }

    /** It reads a table that the catalog lacks, a table function or a remote table. */
    public boolean readsUnknownSource() {
        return sources().stream().anyMatch(RowSource.Unknown.class::isInstance);
    }

    /** Whether it updates or deletes the rows that it finds through this instance of a table. */
    public boolean changes(TableUse use) {
        List<Repeated> repeated = allRepeated();
        for (Repeated each : repeated) {
            if (each.query().changesItself(use) && each.query().readsItself(use)) {
                return true;
            }
        }
        return changesItself(use)
                && repeated.stream().noneMatch(each -> each.query().readsItself(use));
    }

    private boolean readsItself(TableUse use) {
        return QueryBlock.withInner(blocks).stream()
                .anyMatch(block -> block.sources().stream().anyMatch(source -> source.id() == use.id()));
    }

    private boolean changesItself(TableUse use) {

        for (Write write : writes) {
            if (write.kind() != Write.Kind.INSERT
                    && write.table().equals(use.table())
                    && use.group().subquery() == null
                    && (write.alias().equals(use.alias())
                            || use.reference().views().contains(write.alias())
                            || write.alias().isEmpty())) {
                return true;
            }
        }
        return false;
    }

    /** Hashes the span alone, so that a large query is a cheap map key. */
    @Override
    public int hashCode() {
        return 31 * statement.span().file().name().hashCode() + statement.span().start();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof Query query && statement.span().equals(query.statement.span()));
    }
}
