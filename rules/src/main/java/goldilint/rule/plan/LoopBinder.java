package goldilint.rule.plan;

import goldilint.algebra.Expr;
import goldilint.algebra.Query;
import goldilint.engine.Planner;
import goldilint.rule.Workload;
import goldilint.sql.Statement;
import goldilint.sql.bind.BoundStatement;
import goldilint.sql.bind.ProgramBinder;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;

/** Binds a project's loops. A statement in one counts if it can be planned, and the given test accepts it. */
record LoopBinder(Workload workload, Planner planner, Predicate<Query> accepted) {
    /** What the statements that surely run give; failing that, what all of them give. The search is told which it is. */
    <T> Optional<T> surestFirst(ProgramBinder.Reader reader, BiFunction<ProgramBinder, Boolean, Optional<T>> search) {
        ProgramBinder certain = binder(reader, false);
        return search.apply(certain, false)
                .or(() -> certain.leftOutGuesses() ? search.apply(binder(reader, true), true) : Optional.empty());
    }

    ProgramBinder binder(ProgramBinder.Reader reader, boolean guesses) {
        return new ProgramBinder(
                reader,
                workload.callGraph(),
                new ProgramBinder.Options(this::counts, workload.engine().inlinesFunctions(), guesses));
    }

    /** Binds a statement again, with what the program's variables hold. */
    Optional<BoundStatement> read(Statement statement, Map<String, Expr> variables, int firstId) {
        return workload.reader().read(statement, workload.catalog().at(statement), variables, firstId);
    }

    private boolean counts(Statement statement) {
        return workload.executions()
                .queryOf(statement)
                .or(() -> read(statement, Map.of(), 0).map(BoundStatement::query))
                .filter(query -> planner.plans(query) && !query.readsUnknownSource() && accepted.test(query))
                .isPresent();
    }
}
