package goldilint.engine.oracle;

import goldilint.algebra.Hint;
import goldilint.algebra.JoinGroup;
import goldilint.algebra.Query;
import goldilint.engine.Hardware;
import goldilint.engine.Planner;
import goldilint.estimate.SegmentSizes;
import goldilint.finding.Fix;
import goldilint.finding.PlanStep;
import goldilint.optimizer.Optimizer;
import goldilint.optimizer.OptimizerSettings;
import goldilint.optimizer.PhysicalPlan;
import goldilint.optimizer.PlanNode;
import goldilint.optimizer.PlanOption;
import goldilint.optimizer.PlanRequest;
import goldilint.optimizer.SimulatedPlan;
import goldilint.source.Origin;
import goldilint.source.Sourced;
import goldilint.stats.plan.Execution;
import goldilint.stats.plan.Plan;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Oracle's optimizer on one machine. */
final class OraclePlanner implements Planner {
    private static final List<Integer> DEGREES = List.of(2, 4, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256);

    /** An automatic degree starts at this estimate: the default of PARALLEL_MIN_TIME_THRESHOLD. */
    private static final double AUTOMATIC_FROM_SECONDS = 10;

    private final OracleEngine engine;
    private final ParallelServers servers;
    private final OracleCosts costs;
    private final Offload offload;

    OraclePlanner(OracleEngine engine, Hardware hardware) {
        this.engine = engine;
        this.servers = new ParallelServers(engine.system, hardware);
        this.costs = OracleCosts.of(hardware);
        this.offload = new Offload(engine.system, hardware, engine.offloadedColumns);
    }

    @Override
    public PhysicalPlan plan(PlanRequest written) {
        PlanRequest request = written.with(engine.asRead(written.query()));
        Query query = request.query();
        DegreeRequests degrees = new DegreeRequests(request, servers);
        SegmentSizes sizes = engine.sizes(request.assumptions().unknownRows());
        PhysicalPlan serial = offload.applyTo(
                query,
                sizes,
                Optimizer.plan(request, new OptimizerSettings(costs, sizes, degrees::toCost, this::unnests, true)));
        PhysicalPlan plan = degrees.applyTo(
                serial, request.writes() && engine.obstacles.of(query).isEmpty());
        Plan supplied = request.supplied();
        boolean advised = query.hints().stream().anyMatch(Hint::isAdvised)
                || !request.session().equals(query.statement().session());
        if (supplied != null && !advised) {
            return asSupplied(plan, supplied);
        }
        boolean unasked = servers.areAutomatic(request.session())
                && ParallelHint.in(query).isEmpty()
                && request.build() == null;
        return unasked && costs.seconds(serial.root().cost()) < AUTOMATIC_FROM_SECONDS ? serial : plan;
    }

    /** A listing seldom prints the degree, for which the statement's own then stands in. */
    private PhysicalPlan asSupplied(PhysicalPlan plan, Plan supplied) {
        Execution execution = supplied.execution();
        int likely = plan.degree().value() > 1 ? plan.degree().value() : Math.max(2, servers.defaultDegree());
        int degree = execution.parallel() ? Objects.requireNonNullElse(supplied.degree(), likely) : 1;
        return new PhysicalPlan(
                plan.root(), new Sourced<>(degree, Origin.PLAN), execution.parallelDml() ? degree : 1, plan.notes());
    }

    /** COUNT stays a subquery, as a join would give NULL for no rows. */
    private boolean unnests(JoinGroup.Merged subquery) {
        return subquery.aggregates().stream().noneMatch(call -> call.is("COUNT"))
                && switch (subquery.clause()) {
                    case WHERE -> true;
                    case SELECT_LIST -> OracleFeature.SELECT_LIST_UNNESTING.isIn(engine.system);
                    case SET -> OracleFeature.SET_UNNESTING.isIn(engine.system);
                };
    }

    @Override
    public List<PlanStep> explain(PlanRequest request, SimulatedPlan plan) {
        return OracleExplain.steps(request, plan);
    }

    @Override
    public List<Integer> degrees(PlanRequest request, PhysicalPlan plan) {
        if (!servers.exist() || requestsOf(request).declines(plan) || !new HintAdvice(engine, request).canSetDegree()) {
            return List.of();
        }
        int most = servers.defaultDegree();
        return Stream.concat(DEGREES.stream().filter(degree -> degree < most), Stream.of(most))
                .toList();
    }

    @Override
    public boolean choosesDegrees(PlanRequest request) {
        return servers.areAutomatic(request.session());
    }

    @Override
    public ParallelWrites parallelWrites(PlanRequest request, PhysicalPlan plan) {
        if (request.build() != null || plan.writeDegree() > 1) {
            return ParallelWrites.IMPLIED;
        }
        DegreeRequests degrees = requestsOf(request);
        if (!request.writes()
                || degrees.disablesDml()
                || engine.againstParallelDml(request.query()).isPresent()) {
            return ParallelWrites.NO;
        }
        if (engine.transactionConflict(request.query()).isPresent()) {
            return ParallelWrites.IN_OWN_TRANSACTION;
        }
        return degrees.enablesDml() ? ParallelWrites.IMPLIED : ParallelWrites.ON_REQUEST;
    }

    @Override
    public PlanRequest atDegree(PlanRequest request, @Nullable PhysicalPlan plan, int degree, boolean parallelWrites) {
        return new HintAdvice(engine, request)
                .atDegree(plan, degree, parallelWrites, requestsOf(request).enablesDml());
    }

    @Override
    public PlanRequest withJoins(PlanRequest request, PhysicalPlan plan, Set<Integer> hashed) {
        return engine.ignoresHints() ? request : new HintAdvice(engine, request).withJoins(plan, hashed);
    }

    @Override
    public PlanRequest withScans(PlanRequest request, List<PlanNode> scans) {
        return engine.ignoresHints() || request.isIndexBuildOrMove()
                ? request
                : new HintAdvice(engine, request).withScans(scans);
    }

    @Override
    public Optional<IgnoredHint> ignoredHint(PlanRequest request, PhysicalPlan plan) {
        return engine.ignoresParallelHints()
                ? Optional.empty()
                : new IgnoredHints(engine, request, plan, requestsOf(request)).first();
    }

    @Override
    public Optional<String> whySerial(PlanRequest request, PhysicalPlan plan) {
        if (!servers.exist()) {
            return Optional.of("This database has no parallel execution.");
        } else if (requestsOf(request).declines(plan)) {
            return Optional.of("A hint or the session rules out parallel execution.");
        }
        return request.writes() && plan.writeDegree() == 1
                ? engine.againstParallelDml(request.query()).map(why -> "The writes stay serial, because " + why + ".")
                : Optional.empty();
    }

    @Override
    public Fix fix(PlanOption current, PlanOption advised) {
        return new PlanFix(engine, current, advised, requestsOf(current.request())).fix();
    }

    private DegreeRequests requestsOf(PlanRequest request) {
        return new DegreeRequests(request.with(engine.asRead(request.query())), servers);
    }
}
