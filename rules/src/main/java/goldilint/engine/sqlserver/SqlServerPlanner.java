package goldilint.engine.sqlserver;

import goldilint.algebra.Hint;
import goldilint.algebra.Query;
import goldilint.algebra.TableUse;
import goldilint.catalog.Columnstore;
import goldilint.catalog.Storage;
import goldilint.catalog.Table;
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
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** SQL Server's optimizer for heaps and B-trees, on one machine. */
final class SqlServerPlanner implements Planner {
    private final SqlServerEngine engine;
    private final Hardware hardware;
    private final Map<Long, SegmentSizes> sizesByAssumption = new ConcurrentHashMap<>();

    SqlServerPlanner(SqlServerEngine engine, Hardware hardware) {
        this.engine = engine;
        this.hardware = hardware;
    }

    @Override
    public boolean plans(Query query) {
        return query.tables().stream().noneMatch(SqlServerPlanner::mayScanColumnstore)
                && query.tables().stream()
                        .map(TableUse::table)
                        .noneMatch(table -> table.storage() == Storage.COLUMNSTORE
                                || table.storage() == Storage.EXTERNAL
                                || table.is(Table.Trait.MEMORY_OPTIMIZED));
    }

    /** A nonclustered one that can apply the filters may be scanned, with a lookup for each column that it lacks. */
    private static boolean mayScanColumnstore(TableUse use) {
        Columnstore index = use.table().columnstore();
        return index != null
                && (index.clustered()
                        || index.columns().containsAll(use.filtered().isEmpty() ? use.projected() : use.filtered()));
    }

    @Override
    public String block() {
        return "page";
    }

    @Override
    public PhysicalPlan plan(PlanRequest request) {
        OptimizerSettings settings = SqlServerCosts.settings(sizes(request));
        return parallelism(request).applyTo(Optimizer.plan(request.with(withImpliedOrder(request.query())), settings));
    }

    /** One join hint holds all the statement's joins to the order in which they are written. */
    private static Query withImpliedOrder(Query query) {
        return query.hints().stream()
                .filter(OptionHints::isJoinHint)
                .findFirst()
                .map(hint ->
                        new Hint("FORCE ORDER", List.of(), query.sourceIds(), List.of(), false, false, hint.written()))
                .map(order -> query.withHints(
                        Stream.concat(query.hints().stream(), Stream.of(order)).toList()))
                .orElse(query);
    }

    @Override
    public List<PlanStep> explain(PlanRequest request, SimulatedPlan plan) {
        return Showplan.steps(request, plan);
    }

    /** Only a statement that something keeps serial has a degree to gain, and that is worth saying only at known sizes. */
    @Override
    public List<Integer> degrees(PlanRequest request, PhysicalPlan plan) {
        Parallelism parallelism = parallelism(request);
        int degree = parallelism.allowed();
        boolean gains = degree > 1
                && plan.degree().value() == 1
                && request.build() == null
                && !parallelism.obstacles().isEmpty()
                && (!parallelism.isServerSerial() || takesOptions(request))
                && request.query().tables().stream()
                        .anyMatch(use -> !sizes(request).of(use.table()).isUnknown())
                && parallelism.pays(plan, degree);
        return gains ? List.of(degree) : List.of();
    }

    @Override
    public boolean choosesDegrees(PlanRequest request) {
        return parallelism(request).obstacles().isEmpty();
    }

    @Override
    public ParallelWrites parallelWrites(PlanRequest request, PhysicalPlan plan) {
        return request.build() != null ? ParallelWrites.IMPLIED : ParallelWrites.NO;
    }

    @Override
    public PlanRequest atDegree(PlanRequest request, @Nullable PhysicalPlan plan, int degree, boolean parallelWrites) {
        return degree == 1 ? request : OptionHints.atDegree(request, degree);
    }

    /** A hint that no plan can obey fails the statement (error 8622), so each join that it reaches must be able to hash. */
    @Override
    public PlanRequest withJoins(PlanRequest request, PhysicalPlan plan, Set<Integer> hashed) {
        // Where it is enough to lift MAXDOP, a hint that ties the optimizer's hands for good is not worth its gain.
        boolean lifted = !degrees(request, plan).isEmpty()
                && parallelism(request).obstacles().stream().allMatch(obstacle -> obstacle.redesign() == null)
                && !request.query().hasHint("LOOP JOIN");
        if (hashed.isEmpty() || lifted) {
            return request;
        }
        return OptionHints.hashing(request, hashed, takesOptions(request))
                .filter(steered -> OptionHints.canBeObeyed(steered.query(), plan(steered)))
                .orElse(request);
    }

    /** The optimizer scans by itself once a join hashes, and its workers can divide a range. */
    @Override
    public PlanRequest withScans(PlanRequest request, List<PlanNode> scans) {
        return request;
    }

    @Override
    public Optional<IgnoredHint> ignoredHint(PlanRequest request, PhysicalPlan plan) {
        return Optional.empty();
    }

    @Override
    public Optional<String> whySerial(PlanRequest request, PhysicalPlan plan) {
        return plan.degree().value() > 1
                ? Optional.empty()
                : parallelism(request).obstacles().stream()
                        .map(Parallelism.Obstacle::cause)
                        .reduce((one, other) -> one + " " + other);
    }

    @Override
    public Fix fix(PlanOption current, PlanOption advised) {
        return new OptionFix(current, advised, parallelism(current.request()), takesOptions(current.request())).fix();
    }

    /** Only a whole statement has an OPTION clause. */
    private boolean takesOptions(PlanRequest request) {
        Query query = request.query();
        return !query.traits().contains(Query.Trait.OPERAND)
                && !query.statement().isBuiltAtRunTime()
                && engine.catalog().views().stream()
                        .noneMatch(view ->
                                view.query().span().equals(query.statement().span()));
    }

    private Parallelism parallelism(PlanRequest request) {
        return new Parallelism(engine, hardware, request);
    }

    private SegmentSizes sizes(PlanRequest request) {
        return sizesByAssumption.computeIfAbsent(
                request.assumptions().unknownRows(), rows -> new SegmentSizes(engine.system(), rows));
    }
}
