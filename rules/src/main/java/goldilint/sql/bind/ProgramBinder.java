package goldilint.sql.bind;

import goldilint.algebra.Expr;
import goldilint.algebra.Query;
import goldilint.algebra.QueryBlock;
import goldilint.algebra.Repeated;
import goldilint.algebra.RowSource;
import goldilint.algebra.Write;
import goldilint.catalog.Column;
import goldilint.catalog.ColumnType;
import goldilint.source.SourceSpan;
import goldilint.source.Words;
import goldilint.sql.CallGraph;
import goldilint.sql.Code;
import goldilint.sql.Routine;
import goldilint.sql.Statement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Binds one loop, or one statement that calls functions or fires triggers, as a query with a body of repeated statements. */
public final class ProgramBinder {
    private static final int MOST_STATEMENTS = 50;
    private static final int MOST_CALLS = 500;
    private static final int DEEPEST_CALL = 20;

    /** These evaluate only some of their arguments. */
    private static final Set<String> CONDITIONAL = Words.of("CASE DECODE COALESCE IIF");

    /**
     * @param counted whether a statement's cost can be told at all
     * @param inlinesFunctions the optimizer may turn a scalar function into a join by itself
     * @param guesses whether to take in the statements that may not run
     */
    public record Options(Predicate<Statement> counted, boolean inlinesFunctions, boolean guesses) {}

    /** Binds one statement, with what the variables hold and the id for its first row source. */
    public interface Reader {
        Optional<BoundStatement> read(Statement statement, Map<String, Expr> variables, int firstId);
    }

    /** What some code runs under: how often, and what its variables hold. */
    private record Pass(
            @Nullable Routine routine,
            SortedMap<String, Expr> variables,
            double times,
            boolean guessed,
            boolean forall) {
        Pass perhaps(boolean doubt) {
            return new Pass(routine, variables, times, guessed || doubt, forall);
        }
    }

    private final Reader reader;
    private final CallGraph graph;
    private final Options options;
    private final Deque<Routine> stack = new ArrayDeque<>();
    private final Set<Routine> called = new LinkedHashSet<>();
    private boolean leftOutGuesses;
    private int nextId;
    private int statements;
    private int calls;

    public ProgramBinder(Reader reader, CallGraph graph, Options options) {
        this.reader = reader;

        this.graph = graph;
        this.options = options;
    }

    /** Absent if it repeats no statement that counts. */
    public Optional<Query> bind(Code code, @Nullable Routine routine) {
        Pass once = new Pass(routine, new TreeMap<>(), 1, false, false);
        List<Repeated> found = new ArrayList<>();
        follow(List.of(code), once, found);
        if (found.isEmpty()) {
            return Optional.empty();
        } else if (code instanceof Code.Loop loop && loop.driver() instanceof Code.Counter) {
            Statement first = found.get(0).query().statement();
            return Optional.of(Query.selecting(first, List.of(QueryBlock.over(List.of(), null, first.keyword())))
                    .withBody(found));
        }
        return Optional.of(found.get(0).query()).filter(query -> !query.body().isEmpty());
    }

    /** The functions and triggers that the code runs directly, and that hold a statement which counts. */
    public List<Routine> called() {
        return List.copyOf(called);
    }

    public boolean leftOutGuesses() {
        return leftOutGuesses;
    }

    private void follow(List<Code> body, Pass entered, List<Repeated> found) {
        Pass pass = entered;
        for (Code code : body) {
            if (code instanceof Code.Sql sql) {
                statement(sql, null, pass, found);
            } else if (code instanceof Code.Loop loop) {
                loop(loop, pass, found);
            } else if (code instanceof Code.Assignment assignment) {
                copy(assignment.source(), pass.variables(), assignment.target(), pass.variables());
            } else if (code instanceof Code.Invocation call) {
                invoke(call, pass, found);
            } else if (code instanceof Code.Conditional) {
                follow(code.body(), pass.perhaps(true), found);
            }
            pass = pass.perhaps(code.maySkipWhatFollows());
        }
    }

    private void loop(Code.Loop loop, Pass pass, List<Repeated> found) {
        if (loop.driver() instanceof Code.QueryRows rows) {
            statement(rows.query(), loop, pass, found);
            return;
        }
        Code.Counter counter = loop.driver() instanceof Code.Counter known ? known : new Code.Counter(1, "");
        pass.variables().put(counter.variable(), varying(loop.span()));
        boolean guessed = pass.guessed() || loop.driver() == null || loop.mayEndEarly();
        if (counter.passes() > 0) {
            follow(
                    loop.body(),
                    new Pass(pass.routine(), pass.variables(), pass.times() * counter.passes(), guessed, loop.forall()),
                    found);
        }
    }

    private void statement(Code.Sql sql, Code.@Nullable Loop loop, Pass pass, List<Repeated> found) {
        Statement statement = sql.statement();
        boolean guessed = pass.guessed() || statement.isBuiltAtRunTime();
        SortedMap<String, Expr> variables =
                sql.arguments().isEmpty() ? pass.variables() : new TreeMap<>(pass.variables());
        sql.arguments()
                .forEach(each -> copy(
                        each.variable(),
                        pass.variables(),
                        Objects.requireNonNullElse(each.parameter(), ""),
                        variables));
        leftOutGuesses |= guessed;
        BoundStatement bound =
                (guessed && !options.guesses()) || !options.counted().test(statement) || statements++ >= MOST_STATEMENTS
                        ? null
                        : reader.read(statement, variables, nextId).orElse(null);
        fetch(sql, bound, pass.variables());
        if (bound == null) {
            return;
        }
        nextId = bound.nextId();
        Query query = sql.firstRowOnly() ? firstRow(bound.query()) : bound.query();
        List<Repeated> body = new ArrayList<>();
        boolean beforeGrouping = functions(bound, pass, loop == null, body);
        query.writes().forEach(write -> triggers(write, bound, body));
        if (loop != null && loop.driver() instanceof Code.QueryRows rows) {
            beforeGrouping = rows.fetching() == Code.Fetching.COUNT;
            follow(
                    loop.body(),
                    new Pass(pass.routine(), pass.variables(), 1 / rows.rowsAPass(), loop.mayEndEarly(), loop.forall()),
                    body);
        }
        found.add(new Repeated(
                (beforeGrouping ? ungrouped(query) : query).withBody(body),
                pass.times(),
                guessed,
                pass.forall() ? Repeated.Method.FORALL : Repeated.Method.ROW_BY_ROW));
    }

    /** One variable may be a record, so it gets the columns by name too. */
    private static void fetch(Code.Sql sql, @Nullable BoundStatement bound, SortedMap<String, Expr> variables) {
        List<BoundStatement.ResultColumn> columns = bound == null ? List.of() : bound.columns();
        SourceSpan span = sql.statement().span();
        for (int at = 0; at < sql.into().size(); at++) {
            String name = sql.into().get(at);
            fieldsOf(name, variables).clear();
            variables.put(name, at < columns.size() ? valueOf(columns.get(at).value()) : varying(span));
        }
        if (sql.into().size() == 1) {
            columns.forEach(column -> variables.put(
                    sql.into().get(0) + "." + column.name().toUpperCase(Locale.ROOT), valueOf(column.value())));
        }
    }

    /** Returns whether the calls are made for the rows that an aggregate takes in. */
    private boolean functions(BoundStatement bound, Pass pass, boolean mayUngroup, List<Repeated> body) {
        Query query = bound.query();
        List<Expr.Call> aggregates =
                query.blocks().size() == 1 ? query.blocks().get(0).output().aggregates() : List.of();
        List<Repeated> aggregated = new ArrayList<>();
        boolean oneBlock =
                query.blocks().size() <= 1 && query.sources().stream().noneMatch(RowSource.Derived.class::isInstance);
        for (BoundStatement.CallSite site : bound.calls()) {
            Expr.Call call = site.call();
            List<String> name = List.of(call.name().split("\\.", -1));
            List<Routine> candidates = graph.resolve(name, pass.routine());
            // A condition's call that reads no column is made once, for the key to search with.
            if (candidates.isEmpty()
                    || candidates.get(0).heading().returnsRows()
                    || (!site.forEachRow() && call.columns().isEmpty())) {
                continue;
            }
            Routine function = overload(candidates, call.arguments().size());
            SortedMap<String, Expr> variables = new TreeMap<>();
            List<String> parameters = function.heading().parameters();
            for (int at = 0; at < Math.min(parameters.size(), call.arguments().size()); at++) {
                variables.put(parameters.get(at), valueOf(call.argument(at)));
            }
            boolean guessed = !site.forEachRow()
                    || !oneBlock
                    || options.inlinesFunctions()
                    || isAmbiguous(candidates, function)
                    || bound.calls().stream()
                            .anyMatch(other -> CONDITIONAL.contains(other.call().name())
                                    && other.call().span().contains(call.span()));
            boolean isAggregated =
                    aggregates.stream().anyMatch(each -> each.span().contains(call.span()));
            run(function, new Pass(function, variables, 1, guessed, false), isAggregated ? aggregated : body);
        }
        if (aggregated.isEmpty() || !mayUngroup || query.kind() != Query.Kind.SELECT) {
            return false;
        }
        body.clear();
        return body.addAll(aggregated);
    }

    private void triggers(Write write, BoundStatement bound, List<Repeated> body) {
        Query query = bound.query();
        for (Routine routine : write.rowTriggers(graph)) {
            Routine.RowTrigger trigger =
                    Objects.requireNonNull(routine.heading().trigger());
            SortedMap<String, Expr> variables = new TreeMap<>();
            query.tables().stream().filter(query::changes).limit(1).forEach(use -> {
                for (Column column : use.table().columns().all()) {
                    Expr value = new Expr.ColumnRef(use.id(), column.name(), column.type(), use.span());
                    variables.put(trigger.oldRow() + "." + column.name(), value);
                    variables.put(trigger.newRow() + "." + column.name(), value);
                }
            });
            bound.stored().forEach((name, value) -> variables.put(trigger.newRow() + "." + name, valueOf(value)));
            boolean guessed = trigger.conditional() || query.writes().size() > 1;
            run(routine, new Pass(routine, variables, 1, guessed, false), body);
        }
    }

    private void invoke(Code.Invocation call, Pass pass, List<Repeated> found) {
        List<Routine> candidates = graph.resolve(call.name(), pass.routine());
        if (candidates.isEmpty()) {
            return;
        }
        Routine routine = overload(candidates, call.arguments().size());
        List<String> parameters = routine.heading().parameters();
        SortedMap<String, Expr> variables = new TreeMap<>();
        for (int at = 0; at < Math.min(parameters.size(), call.arguments().size()); at++) {
            Code.Argument argument = call.arguments().get(at);
            copy(
                    argument.variable(),
                    pass.variables(),
                    Objects.requireNonNullElse(argument.parameter(), parameters.get(at)),
                    variables);
        }
        boolean guessed = pass.guessed() || isAmbiguous(candidates, routine);
        run(routine, new Pass(routine, variables, pass.times(), guessed, false), found);
    }

    /** How deep a recursion goes is not known, so it counts once. */
    private void run(Routine routine, Pass pass, List<Repeated> found) {
        if (stack.contains(routine) || stack.size() >= DEEPEST_CALL || calls++ >= MOST_CALLS) {
            return;
        }
        int before = found.size();
        stack.push(routine);
        follow(routine.body(), pass.perhaps(routine.heading().cached()), found);
        stack.pop();
        if (stack.isEmpty() && found.size() > before) {
            called.add(routine);
        }
    }

    private static Routine overload(List<Routine> candidates, int arguments) {
        return candidates.stream()
                .filter(each -> each.heading().parameters().size() == arguments)
                .findFirst()
                .orElse(candidates.get(0));
    }

    private static boolean isAmbiguous(List<Routine> candidates, Routine chosen) {
        return candidates.stream()
                .anyMatch(each -> !each.equals(chosen)
                        && each.heading().parameters().size()
                                == chosen.heading().parameters().size());
    }

    /** Copies a variable with its fields. */
    private static void copy(
            @Nullable String source, SortedMap<String, Expr> from, String target, SortedMap<String, Expr> to) {
        SortedMap<String, Expr> copied = new TreeMap<>();
        if (source != null) {
            fieldsOf(source, from)
                    .forEach((name, value) -> copied.put(target + name.substring(source.length()), value));
            Optional.ofNullable(from.get(source)).ifPresent(value -> copied.put(target, value));
        }
        to.remove(target);
        fieldsOf(target, to).clear();
        to.putAll(copied);
    }

    /** A view of those that start with its name and a dot, which is the character before the slash. */
    private static SortedMap<String, Expr> fieldsOf(String variable, SortedMap<String, Expr> variables) {
        return variables.subMap(variable + ".", variable + "/");
    }

    /** Statistics describe only a bare column. */
    private static Expr valueOf(Expr value) {
        return value instanceof Expr.ColumnRef || value instanceof Expr.Literal ? value : varying(value.span());
    }

    private static Expr varying(SourceSpan span) {
        return new Expr.ColumnRef(Repeated.COUNTER, "", ColumnType.UNKNOWN, span);
    }

    private static Query firstRow(Query query) {
        return reshaped(query, false);
    }

    private static Query ungrouped(Query query) {
        return reshaped(query, true);
    }

    private static Query reshaped(Query query, boolean ungrouped) {
        return query.withBlocks(query.blocks().stream()
                .map(block -> new QueryBlock(
                        block.sources(),
                        block.predicates(),
                        block.subqueries(),
                        ungrouped ? QueryBlock.Output.PLAIN : block.output(),
                        ungrouped ? block.rowLimit() : Long.valueOf(1),
                        !ungrouped && block.readsAllRows(),
                        block.keyword()))
                .toList());
    }
}
