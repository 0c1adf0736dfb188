package goldilint.sql.bind;

import goldilint.algebra.Constants;
import goldilint.algebra.Expr;
import goldilint.algebra.Filter;
import goldilint.algebra.Hint;
import goldilint.algebra.Query;
import goldilint.algebra.QueryBlock;
import goldilint.catalog.ColumnType;
import goldilint.catalog.Columns;
import goldilint.catalog.Relations;
import goldilint.catalog.Table;
import goldilint.catalog.View;
import goldilint.source.Dialect;
import goldilint.source.SourceSpan;
import goldilint.sql.Statement;
import goldilint.sql.parse.QueryTree;
import goldilint.sql.parse.Tree;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Resolves one statement, and holds what its parts share. */
final class Resolution {
    private final QueryReader reader;
    private final Statement statement;
    private final Relations relations;
    private final Expansion expansion;
    private final SelectResolver selects;
    private final Sources sources;
    private final Subqueries subqueries;
    private final Writes writes;
    private final Hints hints = new Hints();
    private final List<QueryBlock> blocks = new ArrayList<>();
    private final Map<Table, Set<String>> storedBehindStar = new HashMap<>();
    private final Map<Object, Object> shared = new HashMap<>();
    private final Map<Typed, Filter.Operand> operands = new HashMap<>();
    final Set<Query.Trait> traits = EnumSet.noneOf(Query.Trait.class);
    private final Map<SourceSpan, Filter.Term> terms = new HashMap<>();
    private int nextId;

    /** Set for a statement that is bound as part of its program. */
    @Nullable
    ProgramVariables program;

    Resolution(QueryReader reader, Statement statement, Relations relations, Expansion expansion) {
        this.reader = reader;
        this.expansion = expansion;
        this.statement = statement;
        this.relations = relations;
        this.selects = new SelectResolver(this);
        this.sources = new Sources(this);
        this.subqueries = new Subqueries(this);
        this.writes = new Writes(this);
    }

    BoundStatement resolve(Tree tree, Map<String, Expr> variables, int firstId) {
        ProgramVariables given = new ProgramVariables(statement, variables);
        program = given;
        nextId = firstId;
        Query query = resolve(tree);
        return given.of(query, nextId);
    }

    Query resolve(Tree tree) {
        run(tree, Context.of(statement));
        expansion.checkLimit();
        List<Hint> allHints = new ArrayList<>();
        Query.Kind kind = Query.Kind.SELECT;
        if (tree instanceof Tree.Insert insert) {
            kind = Query.Kind.INSERT;
            List<String> targets =
                    insert.targets().stream().map(into -> into.target().alias()).toList();
            allHints.addAll(hints.ofInsert(insert.hints(), targets));
        } else if (tree instanceof Tree.Change change) {
            kind = Query.Kind.valueOf(change.verb().name());
        }
        allHints.addAll(hints.resolved());
        traits.addAll(QueryTraits.of(statement, kind));
        if (dialect() == Dialect.SQLSERVER) {
            allHints.addAll(TsqlHints.of(statement, blocks));
            traits.addAll(QueryTraits.ofTsql(statement));
        }
        return new Query(
                statement,
                kind,
                List.copyOf(blocks),
                writes.all(),
                List.copyOf(allHints),
                Set.copyOf(traits),
                List.of());
    }

    /** Adds the blocks of a statement, before those of any statement inside it. All that it returns or stores is needed. */
    void run(Tree tree, Context context) {
        if (tree instanceof Tree.Insert insert) {
            blocks.addAll(0, writes.insert(insert, context.with(insert.ctes())));
        } else if (tree instanceof Tree.Change change) {
            blocks.add(0, writes.change(change, context.with(change.ctes())));
        } else {
            List<Branch> branches = selects.branches((QueryTree) tree, context);
            branches.forEach(branch -> branch.row.useAll());
            if (program != null) {
                program.returns(branches);
            }
            blocks.addAll(0, Branch.finish(branches));
        }
    }

    Columns columnsOf(QueryTree query) {
        List<Branch> branches = selects.branches(query, Context.of(statement));
        return new ResultColumns(dialect(), span())
                .of(new DerivedNode(this, "", branches.get(0).scope.group, branches));
    }

    @Nullable
    Expr indexedExpression(String keyPart) {
        return reader.indexedExpression(keyPart);
    }

    @Nullable
    Expr indexFilter(String condition) {
        return reader.indexFilter(condition);
    }

    int nextId() {
        return nextId++;
    }

    Expansion expansion() {
        return expansion;
    }

    /** Shared, as a statement may read one wide table thousands of times. */
    Set<String> storedBehindStar(Table table) {
        return storedBehindStar.computeIfAbsent(table, TableNode::storedBehindStar);
    }

    /** In a large statement, an equal value seen before: a view that is read thousands of times keeps one copy. */
    @SuppressWarnings("unchecked") // Each value is stored under itself.
    <T> T shared(T value) {
        return expansion.isLarge() ? (T) shared.computeIfAbsent(value, first -> first) : value;
    }

    private record Typed(Expr value, ColumnType type) {}

    /** A large statement works it out once, however many tables its filter reaches. */
    Filter.Operand operand(Expr value, ColumnType type) {
        return expansion.isLarge()
                ? operands.computeIfAbsent(
                        new Typed(value, type),
                        typed -> Constants.operand(Slot.bound(value), type, relations.dialect()))
                : Constants.operand(Slot.bound(value), type, relations.dialect());
    }

    @Nullable
    QueryTree parsed(View view) {
        return reader.parsed(view);
    }

    SourceSpan span() {
        return statement.span();
    }

    Dialect dialect() {
        return relations.dialect();
    }

    Relations relations() {
        return relations;
    }

    SelectResolver selects() {
        return selects;
    }

    Sources sources() {
        return sources;
    }

    Subqueries subqueries() {
        return subqueries;
    }

    Map<SourceSpan, Filter.Term> terms() {
        return terms;
    }

    Hints hints() {
        return hints;
    }
}
