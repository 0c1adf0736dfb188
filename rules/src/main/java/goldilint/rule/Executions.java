package goldilint.rule;

import goldilint.algebra.Query;
import goldilint.algebra.RowSource;
import goldilint.algebra.TableUse;
import goldilint.algebra.Write;
import goldilint.catalog.ObjectName;
import goldilint.catalog.View;
import goldilint.estimate.Cardinality;
import goldilint.optimizer.Optimizer;
import goldilint.optimizer.PhysicalPlan;
import goldilint.source.SourceSpan;
import goldilint.sql.CallGraph;
import goldilint.sql.Code;
import goldilint.sql.Routine;
import goldilint.sql.Statement;
import goldilint.sql.ddl.FromLists;
import goldilint.stats.workload.MeasuredStatement;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How often each statement runs: as measured or else, times its weight, in one run of the program around it, through loops, calls
 * and row triggers.
 */
public final class Executions {
    /** Up to this many passes a loop is over months, partitions or the like, and not over rows. Assumed. */
    public static final double FEW = 100;

    /** Recursion inside a loop would raise a routine's count without end. */
    private static final int MOST_RAISES = 8;

    private static final Pattern DICTIONARY =
            Pattern.compile("(?i)(SYS|INFORMATION_SCHEMA)\\..*|(USER|ALL|DBA|CDB)_.*|TABS|SYSOBJECTS");

    /**
     * @param known what rests on no guess; 1 where nothing is known
     * @param certain no condition can keep it from running that often
     */
    private record Frequency(double known, boolean certain, boolean forEachRow) {
        static final Frequency ONCE = new Frequency(1, true, false);

        Frequency times(@Nullable Double passes, boolean overRows) {
            return passes == null
                    ? new Frequency(known, certain, forEachRow || overRows)
                    : new Frequency(
                            certain ? known * passes : 1, certain, forEachRow || overRows || known * passes > FEW);
        }

        Frequency perhaps() {
            return new Frequency(1, false, forEachRow);
        }

        Frequency orMore(Frequency other) {
            return new Frequency(
                    Math.max(known, other.known), certain || other.certain, forEachRow || other.forEachRow);
        }
    }

    private final Workload workload;
    private final Map<SourceSpan, Double> weights;
    private final CallGraph graph;
    private final Map<SourceSpan, Query> queries = new HashMap<>();
    private final Map<SourceSpan, Optional<PhysicalPlan>> plans = new ConcurrentHashMap<>();
    private final Map<SourceSpan, Frequency> byStatement = new HashMap<>();
    private final Map<SourceSpan, Routine> routines = new HashMap<>();
    private final Set<SourceSpan> fetchedOnce = new HashSet<>();
    private final Set<SourceSpan> viewsThatCall = new HashSet<>();
    private final Map<Routine, Frequency> byRoutine = new HashMap<>();
    private final Map<Routine, Integer> raises = new HashMap<>();
    private final Deque<Routine> open = new ArrayDeque<>();

    Executions(Workload workload, Map<SourceSpan, Double> weights) {
        this.workload = workload;
        this.weights = weights;
        this.graph = workload.callGraph();
        if (graph.routines().isEmpty()) {
            return;
        }
        workload.queries().forEach(query -> queries.put(query.statement().span(), query));
        for (Routine routine : graph.routines()) {
            raise(routine, Frequency.ONCE.times(null, routine.heading().trigger() != null));
        }
        for (View view : workload.catalog().views()) {
            for (Routine function : graph.functionsIn(view.query(), null)) {
                noteCalling(view);
                raise(function, Frequency.ONCE.times(null, true));
            }
        }
        followOpen();
        workload.queries().stream()
                .filter(query -> !routines.containsKey(query.statement().span()))
                .forEach(query -> follow(query.statement(), Frequency.ONCE, null));
        followOpen();
    }

    /** A reader is known by where its tables are named, which may be in the views below this one. */
    private void noteCalling(View view) {
        Deque<View> left = new ArrayDeque<>(List.of(view));
        while (!left.isEmpty()) {
            View next = left.remove();
            if (viewsThatCall.add(next.query().span())) {
                for (ObjectName name : FromLists.namesIn(next.query(), workload.dialect())) {
                    if (workload.catalog().find(name, next.name().schema()).orElse(null) instanceof View below) {
                        left.add(below);
                    }
                }
            }
        }
    }

    private void followOpen() {
        while (!open.isEmpty()) {
            Routine routine = open.remove();
            follow(routine.body(), byRoutine.getOrDefault(routine, Frequency.ONCE), routine);
        }
    }

    /** It is in a loop over rows, a row trigger or a function that a query calls, or in what those call. */
    public boolean runsForEachRow(Statement statement) {
        return byStatement.getOrDefault(statement.span(), Frequency.ONCE).forEachRow();
    }

    /**
     * It is a query that finds a few rows, in a function with parameters. Such a function is written to be called for each
     * row of other queries, though the project may not hold them.
     */
    public boolean isLookupInFunction(Statement statement) {
        Routine routine = routineOf(statement);
        return routine != null
                && routine.heading().isFunction()
                && !routine.heading().parameters().isEmpty()
                && queryOf(statement)
                        .filter(query -> query.kind() == Query.Kind.SELECT)
                        .isPresent()
                && planOf(statement).filter(Executions::findsFewRows).isPresent();
    }

    /** Few are returned, and few go into any aggregate or sort. */
    private static boolean findsFewRows(PhysicalPlan plan) {
        return plan.root().subtree().stream()
                .filter(step -> step.children().size() == 1 && step.access() == null)
                .allMatch(step -> step.children().get(0).rows() <= FEW);
    }

    /** It hands its rows to code whose time is no part of its plan: through a CURSOR expression, or to a table function. */
    public boolean feedsCode(Query query) {
        return query.traits().contains(Query.Trait.CURSOR_EXPRESSION)
                || (query.traits().contains(Query.Trait.CORRELATED_TABLE_FUNCTION)
                        && graph.callsTableFunction(query.statement(), routineOf(query.statement())));
    }

    /** How often it is known to run: 1 if nothing is known, or if it is under a condition. Copies share a measured count. */
    public double of(Statement statement) {
        MeasuredStatement measured = workload.measured().get(statement.span());
        return measured != null
                ? measured.totals().executions() / measured.copies()
                : weightOf(statement)
                        * byStatement
                                .getOrDefault(statement.span(), Frequency.ONCE)
                                .known();
    }

    /** A measurement or a comment says how often it runs. */
    public boolean isStated(Statement statement) {
        return workload.measured().containsKey(statement.span()) || weightOf(statement) != 1;
    }

    /** What a comment says, for scaling a count that has to be assumed. */
    public double weightOf(Statement statement) {
        return weights.getOrDefault(statement.span(), 1.0);
    }

    /** Absent for a statement that could not be read, or that a focus on some files left unbound. */
    public Optional<Query> queryOf(Statement statement) {
        return Optional.ofNullable(queries.get(statement.span()));
    }

    public @Nullable Routine routineOf(Statement statement) {
        return routines.get(statement.span());
    }

    /** It fires a row trigger, or calls a function, perhaps through a view. */
    public boolean runsCodeForItsRows(Query query) {
        return query.writes().stream()
                        .anyMatch(write -> !write.rowTriggers(graph).isEmpty())
                || !graph.functionsIn(query.statement(), routineOf(query.statement()))
                        .isEmpty()
                || readsViewThatCalls(query);
    }

    /** Also true if it reads only a view below one that calls, which costs no more than a search. */
    public boolean readsViewThatCalls(Query query) {
        for (TableUse use : viewsThatCall.isEmpty() ? List.<TableUse>of() : query.tables()) {
            if (viewsThatCall.stream().anyMatch(view -> view.contains(use.span()))) {
                return true;
            }
        }
        return false;
    }

    /** The rows that a statement returns or changes; absent if it reads a table of unknown size, or one row is fetched. */
    public Optional<Cardinality> rowsOf(Statement statement) {
        if (fetchedOnce.contains(statement.span()) && !aggregates(statement)) {
            return Optional.empty();
        }
        return planOf(statement).map(plan -> plan.root().output());
    }

    private Optional<PhysicalPlan> planOf(Statement statement) {
        return plans.computeIfAbsent(
                statement.span(),
                span -> Optional.ofNullable(queries.get(span))
                        .filter(query -> !Optimizer.isTooLarge(query)
                                && !query.traits().contains(Query.Trait.CONNECT_BY)
                                && !query.readsUnknownSource()
                                && query.tables().stream()
                                        .noneMatch(use ->
                                                workload.sizes().of(use.table()).isUnknown()))
                        .flatMap(query -> workload.advisor()
                                .filter(advisor -> advisor.planner().plans(query))
                                .map(advisor -> workload.currentPlan(workload.requestFor(query)))));
    }

    /** It may take in any number of rows, however few it returns. */
    public boolean aggregates(Statement statement) {
        Query query = queries.get(statement.span());
        return query != null
                && query.blocks().stream().anyMatch(block -> block.output().groupBy() != null);
    }

    private @Nullable Double knownRows(Statement statement) {
        return rowsOf(statement)
                .filter(found -> found.guess() == null)
                .map(Cardinality::rows)
                .orElse(null);
    }

    private void raise(Routine routine, Frequency frequency) {
        Frequency before = byRoutine.get(routine);
        Frequency after = before == null ? frequency : before.orMore(frequency);
        if (before == null
                || after.forEachRow() != before.forEachRow()
                || (after.known() > before.known() && raises.merge(routine, 1, Integer::sum) <= MOST_RAISES)) {
            byRoutine.put(routine, after);
            open.add(routine);
        }
    }

    private void follow(List<Code> body, Frequency entered, Routine routine) {
        Frequency frequency = entered;
        for (Code code : body) {
            if (code instanceof Code.Sql sql) {
                if (sql.firstRowOnly() || !sql.into().isEmpty()) {
                    fetchedOnce.add(sql.statement().span());
                }
                follow(sql.statement(), frequency, routine);
            } else if (code instanceof Code.Invocation call) {
                for (Routine called : graph.resolve(call.name(), routine)) {
                    raise(called, called.equals(routine) ? frequency.perhaps() : frequency);
                }
            } else if (code instanceof Code.Loop loop) {
                if (loop.driver() instanceof Code.QueryRows driver) {
                    follow(driver.query().statement(), frequency, routine);
                }
                Frequency passes = passes(loop, frequency);
                follow(loop.body(), loop.mayEndEarly() ? passes.perhaps() : passes, routine);
            } else {
                follow(code.body(), frequency.perhaps(), routine);
            }
            frequency = code.maySkipWhatFollows() && frequency.known() > 1 ? frequency.perhaps() : frequency;
        }
    }

    private Frequency passes(Code.Loop loop, Frequency entered) {
        if (loop.driver() instanceof Code.Counter counter) {
            return entered.times(counter.passes(), false);
        } else if (loop.driver() instanceof Code.QueryRows driver && driver.fetching() != Code.Fetching.COUNT) {
            Statement query = driver.query().statement();
            Double known = knownRows(query);
            return known == null
                    ? entered.times(null, !listsObjects(queries.get(query.span())))
                    : entered.times(known / driver.rowsAPass(), known > FEW);
        }
        return entered.times(null, true);
    }

    /** It reads the data dictionary, or makes up its rows, as a list of months does. */
    private static boolean listsObjects(@Nullable Query query) {
        return query != null
                && query.tables().isEmpty()
                && query.sources().stream()
                        .allMatch(source ->
                                !(source instanceof RowSource.Unknown unknown) || isDictionary(unknown.name()));
    }

    private static boolean isDictionary(@Nullable ObjectName name) {
        return name != null && DICTIONARY.matcher(name.toString()).matches();
    }

    private void follow(Statement statement, Frequency frequency, @Nullable Routine routine) {
        if (routine != null) {
            routines.put(statement.span(), routine);
            byStatement.merge(statement.span(), frequency, Frequency::orMore);
        }
        Query query = queries.get(statement.span());
        boolean oneRow = query != null && query.sources().isEmpty();
        for (Routine function : graph.functionsIn(statement, routine)) {
            raise(
                    function,
                    oneRow
                            ? frequency
                            : frequency.times(function.heading().cached() ? null : knownRows(statement), true));
        }
        for (Write write : query == null ? List.<Write>of() : query.writes()) {
            for (Routine trigger : write.rowTriggers(graph)) {
                boolean always = trigger.heading().trigger() != null
                        && !trigger.heading().trigger().conditional();
                raise(trigger, always ? frequency.times(knownRows(statement), true) : frequency.perhaps());
            }
        }
    }
}
