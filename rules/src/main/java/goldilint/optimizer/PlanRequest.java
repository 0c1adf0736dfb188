package goldilint.optimizer;

import goldilint.algebra.Hint;
import goldilint.algebra.JoinGroup;
import goldilint.algebra.Query;
import goldilint.algebra.QueryBlock;
import goldilint.algebra.TableUse;
import goldilint.catalog.Index;
import goldilint.catalog.Table;
import goldilint.source.SourceSpan;
import goldilint.sql.Session;
import goldilint.sql.Statement;
import goldilint.sql.ddl.Build;
import goldilint.stats.plan.Plan;
import goldilint.stats.workload.Measurement;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A statement to plan. A remedy is another request with other hints, and a range is one with other assumptions.
 *
 * @param build the CTAS, index build or move that the query feeds
 * @param supplied the plan that the user gave for it
 * @param outline hints that hold it to an earlier plan; empty if it is free
 * @param maxDegree the highest degree that may be advised for it
 * @param counted what the workload measured of it
 */
public record PlanRequest(
        Query query,
        @Nullable Build build,
        @Nullable Plan supplied,
        Session session,
        List<Hint> outline,
        PlanAssumptions assumptions,
        @Nullable Integer maxDegree,
        @Nullable Measurement counted) {

    public static PlanRequest of(Query query, @Nullable Build build, @Nullable Plan supplied) {
        return new PlanRequest(
                query, build, supplied, query.statement().session(), List.of(), PlanAssumptions.DEFAULT, null, null);
    }

    /** An index build or a move scans one table, or the index that it rebuilds. That is absent if a later statement drops it. */
    public static PlanRequest ofBuild(Build build, Table table, @Nullable Index index) {
        SourceSpan span = build.statement().span();
        TableUse all = TableUse.whole(0, table.name().name(), JoinGroup.WHOLE_BLOCK, table, span);
        Set<String> read = build.kind() == Build.Kind.MOVE_TABLE
                ? all.projected()
                : index == null ? Set.of("") : Set.copyOf(index.columns());
        TableUse.Reference reference =
                new TableUse.Reference(span, null, span, List.of(), build.isOfOnePartition() ? "" : null, false);
        TableUse use =
                new TableUse(0, all.alias(), all.group(), table, reference, read, Set.of(), List.of(), false, Map.of());
        Hint scan = build.kind() == Build.Kind.REBUILD_INDEX && index != null
                ? Hint.advised(
                        "INDEX_FFS",
                        Stream.concat(Stream.of(use.alias()), index.columns().stream())
                                .toList(),
                        List.of(0),
                        span)
                : Hint.advised("FULL", List.of(), List.of(0), span);
        Query query = Query.selecting(build.statement(), List.of(QueryBlock.over(List.of(use), null, span)));
        return new PlanRequest(
                query, build, null, build.statement().session(), List.of(scan), PlanAssumptions.DEFAULT, null, null);
    }

    /** A plan came with no statement, and stands for one. */
    public boolean isLonePlan() {
        return supplied != null && supplied.span().equals(query.statement().span());
    }

    /** The query's own statement, or the one that holds it. */
    public Statement statement() {
        return build == null ? query.statement() : build.statement();
    }

    public boolean isIndexBuild() {
        return build != null && build.index() != null;
    }

    /** A build with no query of its own, and so no place for a hint. */
    public boolean isIndexBuildOrMove() {
        return build != null && build.query() == null;
    }

    /** It stores or changes rows. */
    public boolean writes() {
        return build != null || query.kind() != Query.Kind.SELECT;
    }

    public Plan.Measured measured() {
        return counted != null ? counted.perExecution() : supplied == null ? Plan.Measured.NONE : supplied.measured();
    }

    public PlanRequest with(Query changed) {
        return new PlanRequest(changed, build, supplied, session, outline, assumptions, maxDegree, counted);
    }

    public PlanRequest with(Session changed) {
        return new PlanRequest(query, build, supplied, changed, outline, assumptions, maxDegree, counted);
    }

    public PlanRequest with(Build changed) {
        return new PlanRequest(query, changed, supplied, session, outline, assumptions, maxDegree, counted);
    }

    public PlanRequest assuming(PlanAssumptions changed) {
        return new PlanRequest(query, build, supplied, session, outline, changed, maxDegree, counted);
    }

    /** With the join order, methods and access paths of the given plan, whatever is assumed later. */
    public PlanRequest heldTo(PhysicalPlan plan) {
        return new PlanRequest(
                query,
                build,
                supplied,
                session,
                PlanGuide.outlineOf(plan.root(), query.statement().span()),
                assumptions,
                maxDegree,
                counted);
    }

    public PlanRequest upToDegree(@Nullable Integer most) {
        return new PlanRequest(query, build, supplied, session, outline, assumptions, most, counted);
    }

    public PlanRequest measuredAs(@Nullable Measurement totals) {
        return new PlanRequest(query, build, supplied, session, outline, assumptions, maxDegree, totals);
    }

    public PlanRequest withoutSuppliedPlan() {
        return new PlanRequest(query, build, null, session, outline, assumptions, maxDegree, counted);
    }
}
