package goldilint.rule.design;

import goldilint.algebra.Query;
import goldilint.algebra.Write;
import goldilint.catalog.Distribution;
import goldilint.catalog.Reload;
import goldilint.catalog.Table;
import goldilint.engine.DistributedEngine;
import goldilint.engine.Move;
import goldilint.engine.MovementPlan;
import goldilint.rule.TableWrites;
import goldilint.rule.Workload;
import goldilint.source.MissingInput;
import goldilint.source.SourceFile;
import goldilint.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a project's statements move, and what keeping its replicas costs, under any design. */
public final class WorkloadMovement {
    /** At the highest service level that is assumed, rows move this many times as fast as at the usual one. */
    public static final double FASTEST_POOL = 6;

    /** Assumed: statements with no more row sources than this are planned sooner than they are shared out. */
    private static final int SOURCES_FOR_ONE_CORE = 100;

    private final Workload workload;
    private final DistributedEngine engine;
    private final List<MovingStatement> statements;
    private final Map<Table, List<MovingStatement>> byTable = new LinkedHashMap<>();
    private final Map<Table, Double> rebuilds = new HashMap<>();

    /**
     * What one design saves over another in a run of the workload, after the cost of replicas.
     *
     * @param remainingSeconds the moves that still carry the changed tables' rows, or are joined to them
     */
    public record Gain(double seconds, double bytes, double remainingSeconds) {
        /** Of the movement that touches the tables. */
        public double share() {
            return seconds / (seconds + remainingSeconds);
        }
    }

    /** What is left of a gain if the guesses are wrong, and the first of them. */
    record SureGain(double seconds, @Nullable MissingInput guess) {}

    WorkloadMovement(Workload workload, DistributedEngine engine) {
        this.workload = workload;
        this.engine = engine;
        this.statements = workload.judged().parallelStream()
                .filter(query -> !query.tables().isEmpty() && !isOneOffCopy(query))
                .filter(query -> query.tablesReadOrWritten()
                        .anyMatch(table -> !workload.sizes().of(table).isUnknown()))
                .flatMap(query -> MovingStatement.of(workload, engine, query).stream())
                .toList();
        for (MovingStatement statement : statements) {
            statement
                    .tables()
                    .forEach(table -> byTable.computeIfAbsent(table, none -> new ArrayList<>())
                            .add(statement));
        }
    }

    public DistributedEngine engine() {
        return engine;
    }

    List<MovingStatement> statements() {
        return statements;
    }

    public List<MovingStatement> on(Table table) {
        return byTable.getOrDefault(table, List.of());
    }

    long effort() {
        return statements.stream().mapToLong(MovingStatement::effort).sum();
    }

    /** The most that a change to some tables can save: their moves, and the upkeep of their replicas. */
    double secondsAtStake(Map<Table, Distribution> design, Set<Table> tables, boolean withViews) {
        return tables.stream()
                        .mapToDouble(table -> replicaSeconds(table, design))
                        .sum()
                + on(tables, withViews).stream()
                        .mapToDouble(statement -> statement.weight() * secondsTouching(statement.plan(design), tables))
                        .sum();
    }

    /** The two designs differ only in the given tables. */
    Gain gain(Map<Table, Distribution> from, Map<Table, Distribution> to, Set<Table> changed, boolean withViews) {
        double seconds = 0;
        double bytes = 0;
        double remaining = 0;
        for (Table table : changed) {
            seconds += replicaSeconds(table, from) - replicaSeconds(table, to);
        }
        List<MovingStatement> affected = on(changed, withViews);
        boolean much = affected.stream().mapToInt(MovingStatement::sources).sum() > SOURCES_FOR_ONE_CORE;
        List<MovementPlan> plans = (much ? affected.parallelStream() : affected.stream())
                .map(each -> each.plan(to))
                .toList();
        for (int at = 0; at < affected.size(); at++) {
            MovingStatement statement = affected.get(at);
            MovementPlan before = statement.plan(from);
            MovementPlan after = plans.get(at);
            seconds += statement.weight() * (before.seconds() - after.seconds());
            bytes += statement.weight() * (before.bytesMoved() - after.bytesMoved());
            remaining += statement.weight() * secondsTouching(after, changed);
        }
        return new Gain(seconds, bytes, remaining);
    }

    /** What is surely lost if one table of a design stays as it is. */
    SureGain sureGain(Table table, Map<Table, Distribution> design, boolean withViews) {
        Map<Table, Distribution> without = new HashMap<>(design);
        without.remove(table);
        double seconds = replicaSeconds(table, without) - replicaSeconds(table, design);
        MissingInput guess = null;
        if (Distribution.REPLICATE.equals(design.get(table)) && rebuilds(table) == 0) {
            // Something outside the project loads it, perhaps before each run.
            seconds -= engine.replicaSeconds(table);
            guess = MissingInput.EXECUTIONS;
        }
        double mostGuessed = 0;
        for (MovingStatement statement : on(Set.of(table), withViews)) {
            MovementPlan before = statement.plan(without);
            double saved = before.seconds() - statement.plan(design).seconds();
            double sure = saved <= 0
                    ? saved
                    : Math.max(
                            0,
                            Math.min(
                                    saved,
                                    sizedSeconds(statement.leanPlan(without))
                                            - sizedSeconds(statement.leanPlan(design))));
            seconds += statement.weight() * sure;
            if (statement.weight() * (saved - sure) > mostGuessed) {
                mostGuessed = statement.weight() * (saved - sure);
                guess = before.moves().stream().anyMatch(this::isUnsized)
                        ? MissingInput.TABLE_SIZE
                        : Objects.requireNonNullElse(before.guess(), MissingInput.COLUMN_STATISTICS);
            }
        }
        return engine.serviceLevel().isAssumed()
                ? new SureGain(seconds / FASTEST_POOL, mostGuessed > 0 ? guess : MissingInput.PLATFORM)
                : new SureGain(seconds, guess);
    }

    private List<MovingStatement> on(Set<Table> tables, boolean withViews) {
        return tables.stream()
                .flatMap(table -> on(table).stream())
                .filter(statement -> withViews || !statement.isView())
                .distinct()
                .toList();
    }

    private double sizedSeconds(MovementPlan plan) {
        return plan.moves().stream()
                .filter(move -> !isUnsized(move))
                .mapToDouble(Move::seconds)
                .sum();
    }

    /** A table with no size may be of any size, and whether rows must move at all may turn on the other side's. */
    private boolean isUnsized(Move move) {
        return move.guess() == MissingInput.TABLE_SIZE
                || (move.cause() == Move.Cause.JOIN
                        && (move.joinedTo().isEmpty()
                                || move.joinedTo().stream()
                                        .anyMatch(table ->
                                                workload.sizes().of(table).isUnknown())));
    }

    private static double secondsTouching(MovementPlan plan, Set<Table> tables) {
        double seconds = 0;
        for (Move move : plan.moves()) {
            if (!Collections.disjoint(tables, move.tables()) || !Collections.disjoint(tables, move.joinedTo())) {
                seconds += move.seconds();
            }
        }
        return seconds;
    }

    double rebuilds(Table table) {
        return rebuilds.computeIfAbsent(table, this::rebuildsOf);
    }

    private double replicaSeconds(Table table, Map<Table, Distribution> design) {
        double times =
                Distribution.REPLICATE.equals(design.getOrDefault(table, table.distribution())) ? rebuilds(table) : 0;
        return times == 0 ? 0 : times * engine.replicaSeconds(table);
    }

    /** The first reader after a write rebuilds the replica, so the writes of one file count as one load. */
    private double rebuildsOf(Table table) {
        Map<SourceFile, Double> loads = new LinkedHashMap<>();
        for (Write.Kind kind : Write.Kind.values()) {
            for (TableWrites.Writer writer : TableWrites.of(workload, table, kind)) {
                Statement statement = writer.statement();
                double weight = workload.executions().of(statement);
                boolean seeds = writer.write().fromValues()
                        && !statement.context().stored()
                        && !workload.executions().isStated(statement);
                if (!seeds && !isOneOffCopy(writer.query())) {
                    loads.merge(statement.span().file(), weight, Math::max);
                }
            }
        }
        for (Reload reload : table.loads().reloads()) {
            loads.merge(reload.statement().span().file(), workload.executions().of(reload.statement()), Math::max);
        }
        double reads = on(table).stream().mapToDouble(MovingStatement::weight).sum();
        return Math.min(
                reads, loads.values().stream().mapToDouble(Double::doubleValue).sum());
    }

    /** A script that copies a table into another form, as our own fixes do, is no part of the workload. */
    private boolean isOneOffCopy(Query query) {
        if (query.statement().context().stored()
                || query.sources().size() != 1
                || query.tables().size() != 1
                || query.blocks().get(0).readsAllRows()) {
            return false;
        }
        Table source = query.tables().get(0).table();
        return workload.buildAround(query) != null
                || (query.kind() == Query.Kind.INSERT
                        && query.writes().stream()
                                .allMatch(write -> write.table().equals(source) || source.is(Table.Trait.SUPERSEDED)));
    }
}
