package goldilint.engine.movement;

import goldilint.algebra.Hint;
import goldilint.algebra.Query;
import goldilint.catalog.Catalog;
import goldilint.catalog.Distribution;
import goldilint.catalog.SystemStats;
import goldilint.catalog.Table;
import goldilint.engine.DistributedEngine;
import goldilint.engine.MovementPlan;
import goldilint.engine.Skew;
import goldilint.engine.sqlserver.SqlServerCosts;
import goldilint.estimate.SegmentSizes;
import goldilint.estimate.TableSize;
import goldilint.optimizer.Optimizer;
import goldilint.optimizer.PhysicalPlan;
import goldilint.optimizer.PlanRequest;
import goldilint.sim.distribution.MovementService;
import goldilint.source.SourceSpan;
import goldilint.source.Sourced;
import goldilint.sql.ddl.Build;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The data-movement model of one dedicated SQL pool. It keeps each statement's plan, so one project has one. */
public final class MovementModel implements DistributedEngine {
    /** Assumed: with no more row sources than this, a statement is searched again at less cost than its ways are kept. */
    private static final int FEW_SOURCES = 4;

    private final Sourced<Integer> warehouseUnits;
    private final MovementService service;
    private final SegmentSizes sizes;
    private final TableSkews skews;
    private final Map<SourceSpan, PoolSteps.Created> byDefinition = new HashMap<>();
    private final Map<Query, Optional<PoolPlan>> plans = new ConcurrentHashMap<>();

    private record PoolPlan(
            PoolStep root, Map<Double, Map<PoolStep, Map<List<Distribution>, List<PlacedRows>>>> ways) {}

    public MovementModel(Catalog catalog, SystemStats system, Sourced<Integer> warehouseUnits) {
        this.warehouseUnits = warehouseUnits;
        this.service = new MovementService(warehouseUnits.value());
        this.sizes = new SegmentSizes(system, TableSize.ASSUMED_ROWS);
        this.skews = new TableSkews(sizes);
        for (Table table : catalog.tables()) {
            byDefinition.putIfAbsent(table.span(), new PoolSteps.Created(table.span(), table, table.columns()));
            table.loads()
                    .reloads()
                    .forEach(reload -> byDefinition.put(
                            reload.statement().span(),
                            new PoolSteps.Created(reload.statement().span(), table, reload.columns())));
        }
    }

    @Override
    public Optional<MovementPlan> plan(
            Query query, @Nullable Build build, Function<Table, Distribution> distributionOf, double guessedShare) {
        return plans.computeIfAbsent(
                        query, key -> optimized(query, build).map(root -> new PoolPlan(root, new HashMap<>())))
                .map(plan -> {
                    synchronized (plan) {
                        return new MoveSearch(
                                        distributionOf,
                                        guessedShare,
                                        skews,
                                        service,
                                        plan.root().out().sources().size() <= FEW_SOURCES
                                                ? new IdentityHashMap<>()
                                                : plan.ways()
                                                        .computeIfAbsent(
                                                                guessedShare, first -> new IdentityHashMap<>()))
                                .cheapest(plan.root());
                    }
                })
                .map(placed -> new MovementPlan(placed.moves(), () -> MovementExplain.steps(placed)));
    }

    /** Each distribution is a SQL Server database. Rows that have moved have no index, so all joins hash. */
    private Optional<PoolStep> optimized(Query query, @Nullable Build build) {
        if (Optimizer.isTooLarge(query)) {
            return Optional.empty();
        }
        List<Integer> all = query.sourceIds();
        Query hinted = query.withHints(Stream.of("HASH JOIN", "FULL")
                .map(name ->
                        Hint.advised(name, List.of(), all, query.statement().span()))
                .toList());
        PhysicalPlan plan = Optimizer.plan(PlanRequest.of(hinted, build, null), SqlServerCosts.settings(sizes));
        PoolSteps.Created created = byDefinition.get((build == null ? query.statement() : build.statement()).span());
        return Optional.of(new PoolSteps(query, sizes, skews).of(plan.root(), created));
    }

    @Override
    public Skew skew(Table table, Distribution distribution) {
        return skews.of(table, distribution);
    }

    @Override
    public double replicaSeconds(Table table) {
        double rowBytes = table.columns().isComplete()
                ? table.columns().all().stream()
                        .mapToDouble(column -> QueryValues.bytes(table, column.name()))
                        .sum()
                : sizes.of(table).rowBytes().value();
        return service.broadcastSeconds(sizes.rows(table) * rowBytes);
    }

    @Override
    public Sourced<String> serviceLevel() {
        return new Sourced<>("DW" + warehouseUnits.value() + "c", warehouseUnits.origin());
    }
}
