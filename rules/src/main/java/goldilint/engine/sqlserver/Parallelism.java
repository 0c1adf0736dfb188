package goldilint.engine.sqlserver;

import goldilint.algebra.Expr;
import goldilint.algebra.Hint;
import goldilint.algebra.Query;
import goldilint.catalog.SystemStats;
import goldilint.engine.Hardware;
import goldilint.optimizer.PhysicalPlan;
import goldilint.optimizer.PlanRequest;
import goldilint.source.Origin;
import goldilint.source.Sourced;
import goldilint.sql.Routine;
import goldilint.stats.plan.Plan;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The degree that SQL Server gives a statement. A costly plan is parallel unless something forbids it. */
record Parallelism(SqlServerEngine engine, Hardware hardware, PlanRequest request) {
    private static final int DEFAULT_COST_THRESHOLD = 5;

    /** What SQL Server's setup recommends for most machines. */
    static final int USUAL_MAXDOP = 8;

    static final int MOST_WORKERS = 64;

    /** 32 from SQL Server 2025. */
    private static final int STANDARD_EDITION_CORES = 24;

    /**
     * What keeps a plan serial.
     *
     * @param redesign the cure, where no edit to a hint is one
     */
    record Obstacle(String cause, @Nullable String redesign) {
        static final Obstacle MAXDOP_HINT = new Obstacle("OPTION (MAXDOP 1) forces a serial plan.", null);
        static final Obstacle SERVER = new Obstacle("The server's max degree of parallelism is 1.", null);
        static final Obstacle TABLE_VARIABLE = new Obstacle(
                "A write to a table variable forces a serial plan.",
                "Write to a #temp table instead of the table variable; unlike the variable, it is rolled back with a transaction, and a function cannot use one.");
        static final Obstacle OUTPUT = new Obstacle(
                "An OUTPUT clause that returns rows to the client forces a serial plan.",
                "OUTPUT INTO a #temp table, and select from that.");

        static Obstacle of(Routine function) {
            return new Obstacle(
                    "The scalar function " + function.name() + " is not inlined, which forces a serial plan.",
                    "Move the logic of " + function.name()
                            + " into the statement, or make it an inline table-valued function and APPLY that.");
        }
    }

    List<Obstacle> obstacles() {
        Set<Query.Trait> traits = request.query().traits();
        Integer hinted = maxdop(false);
        return Stream.concat(
                        Stream.of(
                                        Objects.equals(hinted, 1) ? Obstacle.MAXDOP_HINT : null,
                                        hinted == null && isServerSerial() ? Obstacle.SERVER : null,
                                        traits.contains(Query.Trait.WRITES_TABLE_VARIABLE)
                                                ? Obstacle.TABLE_VARIABLE
                                                : null,
                                        traits.contains(Query.Trait.OUTPUT_TO_CLIENT) ? Obstacle.OUTPUT : null)
                                .filter(Objects::nonNull),
                        engine.callGraph().functionsIn(request.query().statement(), null).stream()
                                .distinct()
                                .filter(this::staysACall)
                                .map(Obstacle::of))
                .toList();
    }

    private boolean staysACall(Routine function) {
        if (function.heading().inlining() != Routine.Inlining.POSSIBLE) {
            return function.heading().inlining() == Routine.Inlining.IMPOSSIBLE;
        }
        Query query = request.query();
        return !engine.inlinesFunctions()
                || query.hints().stream()
                        .flatMap(hint -> hint.arguments().stream())
                        .anyMatch("DISABLE_TSQL_SCALAR_UDF_INLINING"::equalsIgnoreCase)
                || query.allBlocks().stream()
                        .flatMap(block -> Stream.ofNullable(block.output().groupBy()))
                        .flatMap(List::stream)
                        .flatMap(key -> key.all(Expr.Call.class).stream())
                        .anyMatch(call -> call.name().endsWith("." + function.name()));
    }

    /** An advised MAXDOP stands for the statement with all its obstacles removed. */
    PhysicalPlan applyTo(PhysicalPlan serial) {
        Plan supplied = request.supplied();
        Integer advised = maxdop(true);
        Sourced<Integer> degree;
        if (supplied != null && request.query().hints().stream().noneMatch(Hint::isAdvised)) {
            degree = new Sourced<>(
                    supplied.execution().parallel()
                            ? Objects.requireNonNullElse(supplied.degree(), Math.max(2, allowed()))
                            : 1,
                    Origin.PLAN);
        } else if (advised == null && !obstacles().isEmpty()) {
            degree = new Sourced<>(1, obstacles().equals(List.of(Obstacle.SERVER)) ? Origin.SNAPSHOT : Origin.QUERY);
        } else {
            int open = advised != null ? advised : allowed();
            degree = new Sourced<>(
                    pays(serial, open) ? open : 1,
                    advised != null || maxdop(false) != null
                            ? Origin.QUERY
                            : engine.system().maxdop() == null ? Origin.ASSUMED : Origin.SNAPSHOT);
        }
        return new PhysicalPlan(serial.root(), degree, request.build() != null ? degree.value() : 1, serial.notes());
    }

    /** Only a static or keyset cursor is filled in parallel, and neither is the default. A scalar function keeps its caller serial. */
    boolean pays(PhysicalPlan plan, int degree) {
        if (request.isIndexBuildOrMove()) {
            return engine.system().edition() != SystemStats.Edition.STANDARD;
        }
        return !request.statement().context().cursor()
                && plan.repeatedStatements().isEmpty()
                && SqlServerCosts.subtreeCost(plan.root())
                        > Objects.requireNonNullElse(engine.system().costThreshold(), DEFAULT_COST_THRESHOLD)
                && !PhysicalPlan.divisible(plan.root()).isEmpty()
                && SqlServerCosts.isCheaperInParallel(plan.root(), degree);
    }

    /** The degree of a parallel plan: that of its hint or else the server's, passing over either if it is 1. */
    int allowed() {
        Integer hinted = maxdop(false);
        Integer asked = hinted != null && hinted != 1 ? hinted : engine.system().maxdop();
        int cores = (int) Math.min(
                hardware.get(Hardware.Spec.CPU_COUNT),
                engine.system().edition() == SystemStats.Edition.STANDARD ? STANDARD_EDITION_CORES : MOST_WORKERS);
        return Math.max(1, Math.min(cores, asked == null || asked == 1 ? USUAL_MAXDOP : asked == 0 ? cores : asked));
    }

    boolean isServerSerial() {
        return Objects.equals(engine.system().maxdop(), 1);
    }

    private @Nullable Integer maxdop(boolean advised) {
        for (Hint hint : request.query().hints()) {
            if (hint.is("MAXDOP")
                    && hint.isAdvised() == advised
                    && hint.arguments().size() == 1
                    && hint.arguments().get(0).matches("[0-9]{1,5}")) {
                return Integer.valueOf(hint.arguments().get(0));
            }
        }
        return null;
    }
}
