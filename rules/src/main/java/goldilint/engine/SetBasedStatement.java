package goldilint.engine;

import goldilint.algebra.Expr;
import goldilint.algebra.Query;
import goldilint.catalog.Catalog;
import goldilint.catalog.ColumnType;
import goldilint.source.Edit;
import goldilint.source.SourceSpan;
import goldilint.source.SqlFragment;
import goldilint.sql.Code;
import goldilint.sql.DmlClauses;
import goldilint.sql.Routine;
import goldilint.sql.Statement;
import goldilint.sql.bind.BoundStatement;
import goldilint.sql.bind.BoundStatement.ResultColumn;
import goldilint.sql.bind.QueryReader;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes the MERGE, DELETE or INSERT ... SELECT that does what a cursor loop around one statement does. */
public final class SetBasedStatement {
    public sealed interface Result {}

    /**
     * @param edit puts the statement, with no terminator, in the loop's place
     * @param terminator what must follow it there: the span of a PL/SQL loop leaves its own semicolon standing
     * @param replaced the statement in the loop
     */
    public record Rewritten(String verb, Edit edit, String terminator, Statement replaced) implements Result {}

    /** @param obstacle worded to follow "because" */
    public record Refused(String obstacle) implements Result {}

    private final Catalog catalog;
    private final Code.Loop loop;
    private final Code.QueryRows rows;
    private final BoundStatement driver;
    private final String alias;

    /** The driver's column that each of the loop's variables holds. */
    private final Map<String, ResultColumn> columns = new HashMap<>();

    private SetBasedStatement(Catalog catalog, Code.Loop loop, Code.QueryRows rows, BoundStatement driver) {
        this.catalog = catalog;
        this.loop = loop;
        this.rows = rows;
        this.driver = driver;
        List<String> into = rows.query().into();
        boolean isRecord = rows.fetching() == Code.Fetching.FOR_LOOP;
        this.alias = isRecord && SqlText.name(catalog.dialect(), into.get(0)).equals(into.get(0))
                ? into.get(0).toLowerCase(Locale.ROOT)
                : "src";
        for (int at = 0; at < driver.columns().size() && (isRecord || at < into.size()); at++) {
            ResultColumn column = driver.columns().get(at);
            columns.put(isRecord ? into.get(0) + "." + upper(column.name()) : into.get(at), column);
        }
    }

    public static Result of(Code.Loop loop, Routine routine, Catalog catalog, QueryReader reader) {
        Optional<String> obstacle = LoopObstacles.inCode(loop, routine);
        if (obstacle.isPresent()) {
            return new Refused(obstacle.get());
        }
        if (!(loop.driver() instanceof Code.QueryRows rows) || rows.fetching() == Code.Fetching.COUNT) {
            return new Refused("it loops over a counter, not over a query");
        }
        Statement query = rows.query().statement();
        return reader.read(query, catalog.at(query), Map.of(), 0)
                .map(driver -> new SetBasedStatement(catalog, loop, rows, driver).write(reader))
                .orElse(new Refused("its query could not be read"));
    }

    private Result write(QueryReader reader) {
        Statement statement = ((Code.Sql) loop.body().get(0)).statement();
        Map<String, Expr> values = new HashMap<>();
        columns.forEach((name, column) -> values.put(name, column.value()));
        BoundStatement change = reader.read(statement, catalog.at(statement), values, driver.nextId())
                .orElse(null);
        DmlClauses clauses = DmlClauses.of(statement).orElse(null);
        SourceSpan query = DmlClauses.asSubquery(driver.query().statement()).orElse(null);
        if (statement.context().dynamic()
                || driver.query().statement().context().dynamic()) {
            return new Refused("its SQL is dynamic");
        } else if (change == null || clauses == null) {
            return new Refused("its statement is not a plain UPDATE, DELETE or INSERT ... VALUES: a subquery could see "
                    + "what earlier iterations changed");
        }
        Optional<String> obstacle =
                new LoopObstacles(catalog, driver, change).first().or(() -> inNames(change, clauses));
        if (obstacle.isPresent() || query == null) {
            return new Refused(obstacle.orElse("its query cannot be used as a subquery"));
        }
        Query.Kind kind = change.query().kind();
        String line = "\n" + " ".repeat(loop.span().column() - 1);
        SqlFragment source = SqlFragment.copying(query).bracketed().then(" " + alias);
        SqlFragment target = SqlFragment.copying(clauses.target());
        SqlFragment sql = switch (kind) {
            case UPDATE ->
                SqlFragment.of("MERGE INTO ")
                        .then(target)
                        .then(line + "USING ")
                        .then(source)
                        .then(line + "ON (")
                        .then(qualified(clauses.condition(), change, clauses))
                        .then(")" + line + "WHEN MATCHED THEN UPDATE SET ")
                        .then(qualified(clauses.values(), change, clauses));
            case DELETE ->
                SqlFragment.of("DELETE FROM ")
                        .then(target)
                        .then(line + "WHERE EXISTS (SELECT 1 FROM ")
                        .then(source)
                        .then(line + "  WHERE ")
                        .then(qualified(clauses.condition(), change, clauses))
                        .then(")");
            default ->
                SqlFragment.of("INSERT INTO ")
                        .then(target)
                        .then(line + "SELECT ")
                        .then(qualified(clauses.values(), change, clauses))
                        .then(line + "FROM ")
                        .then(source);
        };
        String verb = kind == Query.Kind.UPDATE ? "MERGE" : kind == Query.Kind.DELETE ? "DELETE" : "INSERT ... SELECT";
        return statement
                .sourceMap()
                .replacing(loop.span(), sql)
                .<Result>map(edit -> new Rewritten(verb, edit, catalog.dialect().isTsql() ? ";" : "", statement))
                .orElse(new Refused("its SQL is dynamic"));
    }

    /** Each name must mean in one statement what it meant in two, and each variable must hold its column unchanged. */
    private Optional<String> inNames(BoundStatement change, DmlClauses clauses) {
        List<ResultColumn> returned = driver.columns();
        Set<String> taken = new HashSet<>();
        if (!returned.stream().allMatch(column -> !column.name().isEmpty() && taken.add(upper(column.name())))
                || driver.query().traits().contains(Query.Trait.PSEUDOCOLUMN)) {
            return Optional.of("its query has a column with no name or alias");
        } else if (rows.fetching() != Code.Fetching.FOR_LOOP
                && (rows.types().size() != returned.size()
                        || !IntStream.range(0, returned.size())
                                .allMatch(at -> returned.get(at).value() instanceof Expr.ColumnRef column
                                        && column.type()
                                                .equals(ColumnType.parse(
                                                        rows.types().get(at)))))) {
            return Optional.of(
                    "it fetches into variables or collections, which may convert the values or be used by other code");
        } else if (!loop.span().contains(driver.query().statement().span())
                && !driver.variables().isEmpty()) {
            return Optional.of("its cursor reads variables that may have changed by the time the loop starts");
        }
        change.query().writes().get(0).table().columns().all().forEach(column -> taken.add(upper(column.name())));
        for (BoundStatement statement : List.of(driver, change)) {
            for (String name : statement.variables().values()) {
                String first = name.split("\\.", -1)[0];
                boolean declared =
                        statement.query().statement().variables().contains(first) || name.matches("[@:]\\w.*");
                boolean isLoops = statement.equals(change) && columns.containsKey(name);
                if (!isLoops && (!declared || taken.contains(name) || first.equalsIgnoreCase(alias))) {
                    return Optional.of((name.isEmpty() ? "a value that it reads" : name)
                            + " may mean something else in one statement");
                }
            }
        }
        return clauses.qualifierName().equalsIgnoreCase(alias)
                ? Optional.of("its record has the same name as its table")
                : Optional.empty();
    }

    /** A clause with each of its columns and loop variables given to the target or to the query. */
    private SqlFragment qualified(@Nullable SourceSpan written, BoundStatement change, DmlClauses clauses) {
        SortedMap<SourceSpan, SqlFragment> names = new TreeMap<>();
        change.bareColumns()
                .forEach(span -> names.put(
                        span, SqlFragment.copying(clauses.qualifier()).then(".").then(SqlFragment.copying(span))));
        change.variables().forEach((span, name) -> {
            ResultColumn column = columns.get(name);
            if (column != null && !name.startsWith(upper(alias) + ".")) {
                names.put(span, SqlFragment.of(alias + "." + SqlText.name(catalog.dialect(), column.name())));
            }
        });
        return SqlFragment.copying(Objects.requireNonNull(written), names);
    }

    private static String upper(String name) {
        return name.toUpperCase(Locale.ROOT);
    }
}
