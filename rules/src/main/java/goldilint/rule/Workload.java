package goldilint.rule;

import goldilint.advice.PlanAdvisor;
import goldilint.algebra.Query;
import goldilint.catalog.Catalog;
import goldilint.catalog.SystemStats;
import goldilint.catalog.Table;
import goldilint.engine.Engine;
import goldilint.engine.Hardware;
import goldilint.estimate.SegmentSizes;
import goldilint.estimate.TableSize;
import goldilint.finding.Lazy;
import goldilint.optimizer.PhysicalPlan;
import goldilint.optimizer.PlanRequest;
import goldilint.source.Dialect;
import goldilint.source.MissingInput;
import goldilint.source.SourceSpan;
import goldilint.sql.CallGraph;
import goldilint.sql.Statement;
import goldilint.sql.bind.QueryReader;
import goldilint.sql.ddl.Build;
import goldilint.stats.plan.Plan;
import goldilint.stats.plan.Plans;
import goldilint.stats.workload.MeasuredStatement;
import goldilint.stats.workload.Measurement;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Everything that the rules see of one project. */
public final class Workload {
    private final Catalog catalog;
    private final Engine engine;
    private final SegmentSizes sizes;
    private final Optional<PlanAdvisor> advisor;
    private final Set<Query> unusedViews;
    private final Set<SourceSpan> filledWhenCreated = new HashSet<>();
    private final Statements statements;
    private final Plans plans;
    private final RuleSettings settings;
    private final Hardware hardware;

    private final Lazy<Executions> executions = new Lazy<>(() -> new Executions(this, weights()));

    private final Map<SourceSpan, MeasuredStatement> measured;

    private final Map<SourceSpan, Build> aroundQueries = new HashMap<>();
    private final Map<Query, Lazy<PhysicalPlan>> currentPlans = Collections.synchronizedMap(new IdentityHashMap<>());
    private final Map<Class<?>, Lazy<?>> studies = new ConcurrentHashMap<>();

    /**
     * The statements of a project, in the order of their spans.
     *
     * @param queries the queries, those inside CTAS statements included
     * @param unusedViews the queries of views that no statement uses: each is judged as if it were read whole
     * @param weights how often a statement runs, relative to the others, by its span
     * @param measured what the workload files say of a statement, by its span
     * @param ignored whether a comment hides a rule's finding at a span
     */
    public record Statements(
            List<Query> queries,
            List<Query> unusedViews,
            List<Build> builds,
            Map<SourceSpan, Double> weights,
            Map<SourceSpan, MeasuredStatement> measured,

            CallGraph callGraph,
            QueryReader reader,
            BiPredicate<String, SourceSpan> ignored) {}

    public Workload(Catalog catalog, Engine engine, Statements statements, Plans plans, RuleSettings settings) {
        this.catalog = catalog;
        this.engine = engine;
        this.sizes = new SegmentSizes(engine.system(), TableSize.ASSUMED_ROWS);
        this.unusedViews = Set.copyOf(statements.unusedViews());
        this.statements = statements;
        this.plans = plans;
        this.settings = settings;
        this.hardware = Hardware.of(engine.system());
        this.advisor = PlanAdvisor.of(engine, hardware);
        for (Build build : statements.builds()) {
            if (build.query() != null) {
                aroundQueries.put(build.query().span(), build);
                filledWhenCreated.add(build.statement().span());
            }
        }
        this.measured = new HashMap<>(statements.measured());
        plans.byQuery().forEach((query, plan) -> addTraced(query.statement().span(), plan));
        plans.unmatched().forEach(plan -> addTraced(plan.span(), plan));
        aroundQueries.forEach(
                (query, build) -> measured.computeIfAbsent(build.statement().span(), span -> measured.get(query)));
    }

    private void addTraced(SourceSpan span, Plan plan) {
        Measurement.ofTrace(plan)
                .ifPresent(counts -> measured.putIfAbsent(span, MeasuredStatement.inSource(counts, 1)));
    }

    public Dialect dialect() {
        return catalog.dialect();
    }

    public Catalog catalog() {
        return catalog;
    }

    public SystemStats system() {
        return engine.system();
    }

    public Engine engine() {
        return engine;
    }

    public SegmentSizes sizes() {
        return sizes;
    }

    /** Absent for a platform whose plans are not simulated. */
    public Optional<PlanAdvisor> advisor() {
        return advisor;
    }

    public PlanRequest requestFor(Query query) {
        return PlanRequest.of(query, buildAround(query), plans.byQuery().get(query))
                .measuredAs(measuredAt(query.statement().span()));
    }

    /** The plan of a statement as it is written, which several rules ask for. Needs an {@link #advisor}. */
    public PhysicalPlan currentPlan(PlanRequest request) {
        return currentPlans
                .computeIfAbsent(
                        request.query(),
                        query ->
                                new Lazy<>(() -> advisor.orElseThrow().planner().plan(request)))
                .get();
    }

    /** The queries, and then the views that no statement reads, as load frameworks read views by name. */
    public List<Query> judged() {
        return Stream.concat(queries().stream(), unusedViews().stream()).toList();
    }

    /** Whoever reads a view may filter it, so a finding on a view by itself is a note. */
    public @Nullable MissingInput guessAbout(Query query) {
        return unusedViews.contains(query) ? MissingInput.VIEW_READERS : null;
    }

    public boolean isFilledWhenCreated(Table table) {
        return filledWhenCreated.contains(table.span());
    }

    public Hardware hardware() {
        return hardware;
    }

    /** The query's own statement, or the CREATE statement that holds it. */
    public Statement statementOf(Query query) {
        Build build = buildAround(query);
        return build == null ? query.statement() : build.statement();
    }

    /** The CTAS that holds a query. */
    public @Nullable Build buildAround(Query query) {
        return aroundQueries.get(query.statement().span());
    }

    public List<Query> queries() {
        return statements.queries();
    }

    public List<Query> unusedViews() {
        return statements.unusedViews();
    }

    public List<Build> builds() {
        return statements.builds();
    }

    public Plans plans() {
        return plans;
    }

    private Map<SourceSpan, Double> weights() {
        return statements.weights();
    }

    /** What workload files and traces say, by the span of a query, of the CTAS around it, or of a plan with no statement. */
    public Map<SourceSpan, MeasuredStatement> measured() {
        return measured;
    }

    public @Nullable Measurement measuredAt(SourceSpan span) {
        MeasuredStatement statement = measured.get(span);
        return statement == null ? null : statement.totals();
    }

    public double valueOf(Threshold threshold) {
        return settings.thresholds().getOrDefault(threshold, threshold.byDefault());
    }

    public boolean isIgnored(String rule, SourceSpan span) {
        return statements.ignored().test(rule, span);
    }

    public boolean isOn(String rule) {
        return settings.isOn(rule);
    }

    /** The highest degree to advise for a statement; absent if the machine is the only limit. */
    public @Nullable Integer maxDegree(Statement statement) {
        return executions().runsForEachRow(statement) || executions().isLookupInFunction(statement)
                ? Integer.valueOf(1)
                : settings.maxDegree();
    }

    /** It has parsed the statements already. */
    public QueryReader reader() {
        return statements.reader();
    }

    public CallGraph callGraph() {
        return statements.callGraph();
    }

    /** How often each statement is known to run, and whether it runs for each row. */
    public Executions executions() {
        return executions.get();
    }

    /** Work that several rules need, done once. The threads of one study may ask for another. */
    public <T> T study(Class<T> kind, Function<Workload, T> make) {
        return kind.cast(studies.computeIfAbsent(kind, key -> new Lazy<>(() -> make.apply(this)))
                .get());
    }
}
