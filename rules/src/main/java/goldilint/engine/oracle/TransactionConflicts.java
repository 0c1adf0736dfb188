package goldilint.engine.oracle;

import goldilint.algebra.Query;
import goldilint.algebra.Write;
import goldilint.catalog.Table;
import goldilint.source.SourceSpan;
import goldilint.sql.RestOfTransaction;
import goldilint.sql.Statement;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;

/** What shares a transaction with a statement, and would fail if that wrote in parallel. */
public final class TransactionConflicts {
    private final Function<Statement, RestOfTransaction> rest;
    private final NavigableMap<SourceSpan, Query> queries = new TreeMap<>();

    public TransactionConflicts(List<Query> all, Function<Statement, RestOfTransaction> rest) {
        this.rest = rest;
        all.forEach(query -> queries.put(query.statement().span(), query));
    }

    /** Worded to follow "because". Oracle refuses any other use of the table until the COMMIT: ORA-12838 and ORA-12839. */
    Optional<String> conflictWith(Query query) {
        RestOfTransaction after = rest.apply(query.statement());
        for (SourceSpan span : after.statements()) {
            Query later = queries.get(span);
            if (later == null
                    || query.writes().isEmpty()
                    || query.writes().stream().anyMatch(write -> uses(later, write.table()))) {
                return Optional.of("line " + span.line() + " may use the table before the COMMIT (ORA-12838)");
            }
        }
        if (after.unknownCode()) {
            return Optional.of("code that runs before the COMMIT may use the table (ORA-12838)");
        }
        return pendingWrite(
                        query,
                        earlier -> query.writes().stream()
                                .anyMatch(write -> earlier.writes().stream()
                                        .anyMatch(other -> other.table().equals(write.table()))))
                .map(span -> "line " + span.line() + " has changed the table in the same transaction (ORA-12839)");
    }

    /** The last of some earlier writes in the file, if its transaction may still be open. */
    Optional<SourceSpan> pendingWrite(Query query, Predicate<Query> among) {
        SourceSpan span = query.statement().span();
        return queries.headMap(span, false).descendingMap().values().stream()
                .takeWhile(earlier -> earlier.statement().span().file().equals(span.file()))
                .filter(earlier -> earlier.kind() != Query.Kind.SELECT && among.test(earlier))
                .findFirst()
                .filter(earlier -> rest.apply(earlier.statement()).statements().contains(span))
                .map(earlier -> earlier.statement().span());
    }

    /** A trigger may use any table, and a foreign key reads the table at its other end. */
    private static boolean uses(Query query, Table table) {
        return query.tables().stream().anyMatch(use -> use.table().equals(table))
                || query.writes().stream()
                        .map(Write::table)
                        .anyMatch(written -> written.equals(table)
                                || !written.triggers().isEmpty()
                                || references(written, table)
                                || references(table, written));
    }

    private static boolean references(Table child, Table parent) {
        return child.constraints().stream().anyMatch(key -> key.enforced() && key.pointsAt(parent));
    }
}
