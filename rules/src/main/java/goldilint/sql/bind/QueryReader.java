package goldilint.sql.bind;

import goldilint.algebra.Expr;
import goldilint.algebra.Query;
import goldilint.catalog.Columns;
import goldilint.catalog.Relations;
import goldilint.catalog.View;
import goldilint.source.Dialect;
import goldilint.source.InputException;
import goldilint.source.Limits;
import goldilint.source.ParseException;
import goldilint.source.SourceFile;
import goldilint.source.SourceSpan;
import goldilint.source.Unreadable;
import goldilint.sql.Statement;
import goldilint.sql.Token;
import goldilint.sql.parse.QueryParser;
import goldilint.sql.parse.QueryTree;
import goldilint.sql.parse.Tree;
import goldilint.sql.script.ScriptReader;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Parses and resolves queries. One reader serves a project, from several threads, and parses each view once. */
public final class QueryReader {
    private final Dialect dialect;
    private final QueryParser parser;
    private final Map<SourceSpan, Parsed> kept;
    private final Set<SourceSpan> large = ConcurrentHashMap.newKeySet();
    private final Map<String, Optional<Expr>> indexed = new ConcurrentHashMap<>();
    private final Expansion.Project project = new Expansion.Project(Limits.LARGE_STATEMENTS_TABLES);

    public QueryReader(Dialect dialect) {
        this(dialect, new QueryParser(dialect), new ConcurrentHashMap<>());
    }

    private QueryReader(Dialect dialect, QueryParser parser, Map<SourceSpan, Parsed> kept) {
        this.dialect = dialect;
        this.parser = parser;
        this.kept = kept;
    }

    /** A reader with its own allowance for large statements, which parses nothing that this one has. */
    public QueryReader sharingParses() {
        return new QueryReader(dialect, parser, kept);
    }

    /** Exactly one of the two is present. */
    public record Outcome(@Nullable Query query, @Nullable Unreadable unreadable) {}

    /** Two statements share a place where dynamic SQL is completed in two ways. The tree is absent after a failure. */
    private record Parsed(List<Token> tokens, @Nullable Tree tree) {}

    /**
     * Never hangs, and fails only for a wrong snapshot. A large statement draws on an allowance for the whole project, so read those one at
     * a time and in a fixed order.
     */
    public Outcome read(Statement statement, Relations relations) {
        return read(statement, relations, new Expansion(project, true));
    }

    /** As {@link #read}, for use from several threads. Empty if the statement is large. */
    public Optional<Outcome> readIfSmall(Statement statement, Relations relations) {
        Expansion expansion = new Expansion(project, false);
        Outcome outcome = read(statement, relations, expansion);
        if (expansion.isLarge()) {
            large.add(statement.span());
            return Optional.empty();
        }
        return Optional.of(outcome);
    }

    /** Whether {@link #readIfSmall} found it large. Such a statement cannot be read as part of a program. */
    public boolean isLarge(Statement statement) {
        return large.contains(statement.span());
    }

    private Outcome read(Statement statement, Relations relations, Expansion expansion) {
        try {
            return new Outcome(new Resolution(this, statement, relations, expansion).resolve(parse(statement)), null);
        } catch (ParseException failure) {
            return new Outcome(null, failure.at(statement.span()));
        } catch (StackOverflowError tooDeep) {
            // Brackets are counted beforehand, but a run of joins or operators nests too.
            return new Outcome(
                    null, new Unreadable(statement.span(), "its joins or operators nest too deeply to follow"));
        } catch (InputException wrongStatistics) {
            throw wrongStatistics;
        } catch (RuntimeException bug) {
            // Even a fault of ours on one statement must not hide the others.
            String cause =
                    "goldilint failed on it, which is a bug (" + bug.getClass().getSimpleName() + ")";
            return new Outcome(null, new Unreadable(statement.span(), cause));
        }
    }

    /** Reads a statement of a program, whose variables hold the given values. Empty if it cannot be read. */
    public Optional<BoundStatement> read(
            Statement statement, Relations relations, Map<String, Expr> variables, int firstId) {
        try {
            Tree tree = parseAndKeep(statement);
            Expansion expansion = new Expansion(project, false);
            return Optional.ofNullable(tree)
                    .map(parsed ->
                            new Resolution(this, statement, relations, expansion).resolve(parsed, variables, firstId))
                    .filter(bound -> !expansion.isLarge());
        } catch (ParseException | StackOverflowError reportedWhenRead) {
            return Optional.empty();
        }
    }

    /** Reads SQL that we wrote, as if it stood where the given statement does. */
    public Optional<Query> readInPlaceOf(Statement old, String sql, Relations relations) {
        return firstStatementOf(sql)
                .map(each -> new Statement(
                        each.kind(),
                        each.tokens(),
                        each.span(),
                        old.session(),
                        old.context(),
                        old.variables(),
                        each.sourceMap()))
                .filter(each -> each.tokens().stream().noneMatch(token -> token.kind() == Token.Kind.PLACEHOLDER))
                .map(each -> read(each, relations).query());
    }

    private Optional<Statement> firstStatementOf(String sql) {
        return ScriptReader.readAll(
                        List.of(new SourceFile(sql, sql)),
                        dialect,
                        Map.of(),
                        (files, read) -> files.stream().map(read).toList())
                .get(0)
                .statements()
                .stream()
                .findFirst();
    }

    /** Does the part of {@link #read} that needs no catalog, and keeps the result. Never fails. */
    public void parseAhead(Statement statement) {
        parseAndKeep(statement);
    }

    /** The columns that a query returns, with their types where they can be traced. Never fails. */
    public Columns columnsOf(Statement query, Relations relations) {
        Columns unknown = new Columns(dialect, List.of(), false);
        try {
            return parseAndKeep(query) instanceof QueryTree tree
                    ? new Resolution(this, query, relations, new Expansion(project, true)).columnsOf(tree)
                    : unknown;
        } catch (RuntimeException | StackOverflowError reportedWhenRead) {
            return unknown;
        }
    }

    /** Null for a view that cannot be read, which is reported when its own query is. */
    @Nullable
    QueryTree parsed(View view) {
        return parseAndKeep(view.query()) instanceof QueryTree tree ? tree : null;
    }

    /** One part of the key of a function-based index; null if it cannot be read. */
    @Nullable
    Expr indexedExpression(String keyPart) {
        return partOf(
                "select " + keyPart + " from dual",
                select -> select.items().get(0).value());
    }

    /** The condition of a filtered index; null if it cannot be read. */
    @Nullable
    Expr indexFilter(String condition) {
        return partOf("select 1 from t where " + condition, QueryTree.Select::where);
    }

    private @Nullable Expr partOf(String query, Function<QueryTree.Select, @Nullable Expr> part) {
        return indexed.computeIfAbsent(
                        query,
                        text -> firstStatementOf(text)
                                .map(statement -> parseAndKeep(statement) instanceof QueryTree.Select select
                                        ? part.apply(select)
                                        : null))
                .orElse(null);
    }

    private Tree parse(Statement statement) {
        Parsed parsed = kept.get(statement.span());
        Tree tree = parsed != null && parsed.tokens().equals(statement.tokens()) ? parsed.tree() : null;
        return tree == null ? parser.parse(statement) : tree;
    }

    private @Nullable Tree parseAndKeep(Statement statement) {
        Parsed parsed = kept.get(statement.span());
        if (parsed == null || !parsed.tokens().equals(statement.tokens())) {
            try {
                parsed = new Parsed(statement.tokens(), parser.parse(statement));
            } catch (RuntimeException | StackOverflowError reportedWhenRead) {
                parsed = new Parsed(statement.tokens(), null);
            }
            kept.put(statement.span(), parsed);
        }
        return parsed.tree();
    }
}
