package goldilint.engine.oracle;

import goldilint.algebra.JoinGroup;
import goldilint.algebra.Query;
import goldilint.algebra.RowSource;
import goldilint.algebra.TableUse;
import goldilint.catalog.Partitioning;
import goldilint.catalog.Table;
import goldilint.engine.PlanLines;
import goldilint.estimate.PartitionPruning;
import goldilint.finding.PlanStep;
import goldilint.optimizer.PlanNode;
import goldilint.optimizer.PlanNode.Kind;
import goldilint.optimizer.PlanRequest;
import goldilint.optimizer.SimulatedPlan;
import goldilint.optimizer.SimulatedPlan.Step;
import goldilint.sql.ddl.Build;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists a simulated plan as DBMS_XPLAN would. */
record OracleExplain(PlanRequest request, SimulatedPlan plan, PlanLines lines) {
    static List<PlanStep> steps(PlanRequest request, SimulatedPlan plan) {
        PlanLines lines = new PlanLines(plan);
        new OracleExplain(request, plan, lines).add(0, 0, false);
        return lines.all();
    }

    private void add(int at, int depth, boolean inServers) {
        Step step = plan.steps().get(at);
        PlanNode node = step.node();
        boolean parallel = plan.degreeOf(step) > 1;
        List<String> operations =
                new ArrayList<>(parallel && !inServers ? List.of("PX COORDINATOR", "PX SEND QC") : List.of());
        if (parallel && step.loop() == null && node.isFullScan() && !node.checksForeignKey()) {
            operations.add("PX BLOCK ITERATOR");
        } else if (at > 0
                && node.source() instanceof TableUse
                && plan.steps().get(step.parent()).node().source() != node.source()) {
            partitionsOf(node).ifPresent(operations::add);
        }
        boolean swapped = PlanLines.hashesSecondInput(node);
        String own = operationOf(node, swapped);
        int next = depth;
        for (String operation : own.isEmpty()
                ? operations
                : Stream.concat(operations.stream(), Stream.of(own)).toList()) {
            lines.add(at, next++, operation, operation.equals(own) ? objectOf(node) : null);
        }
        List<Integer> below = lines.childrenOf(at);
        PlanNode.Join join = node.join();
        // The hash table's input comes first, and so does a subquery in a select list.
        if (swapped || (own.isEmpty() && join != null && join.clause() == JoinGroup.Clause.SELECT_LIST)) {
            Collections.reverse(below);
        }
        for (int child : below) {
            add(child, next, inServers || parallel);
        }
    }

    private static Optional<String> partitionsOf(PlanNode node) {
        PlanNode.Access access = Objects.requireNonNull(node.access());
        Table table = access.use().table();
        Partitioning partitioning = table.partitioning();
        if (partitioning == null
                || (!node.isFullScan()
                        && (access.index() == null || !access.index().local()))) {
            return Optional.empty();
        }
        String method = partitioning.method() == Partitioning.Method.OTHER
                ? "SYSTEM"
                : partitioning.method().name();
        return Optional.of("PARTITION " + method
                + (access.partitions() >= PartitionPruning.countOf(table)
                                && PartitionPruning.filtersOnKey(access.use()).isEmpty()
                        ? " ALL"
                        : access.partitions() <= 1 ? " SINGLE" : " ITERATOR"));
    }

    /** Empty for a step that has no line of its own. */
    private String operationOf(PlanNode node, boolean swapped) {
        PlanNode.Access access = node.access();
        boolean bitmap =
                access != null && access.index() != null && access.index().isBitmap();
        PlanNode.Join join = node.join();
        String role = join == null || join.role() == RowSource.Role.INNER
                ? ""
                : join.role() == RowSource.Role.SCALAR
                        ? (join.clause() == JoinGroup.Clause.WHERE ? "" : " OUTER")
                        : " " + join.role();
        return switch (node.kind()) {
            case TABLE_SCAN -> "TABLE ACCESS FULL";
            case INDEX_FAST_FULL_SCAN -> bitmap ? "BITMAP INDEX FAST FULL SCAN" : "INDEX FAST FULL SCAN";
            case INDEX_UNIQUE_SCAN -> "INDEX UNIQUE SCAN";
            case INDEX_RANGE_SCAN -> bitmap ? "BITMAP INDEX RANGE SCAN" : "INDEX RANGE SCAN";
            case INDEX_SKIP_SCAN -> "INDEX SKIP SCAN";
            case INDEX_FULL_SCAN -> "INDEX FULL SCAN";
            case INDEX_MIN_MAX ->
                Objects.requireNonNull(access).use().filters().isEmpty() && access.probes() == null
                        ? "INDEX FULL SCAN (MIN/MAX)"
                        : "INDEX RANGE SCAN (MIN/MAX)";
            case BITMAP_AND -> node.children().size() > 1 ? "BITMAP AND" : "BITMAP CONVERSION TO ROWIDS";
            case BITMAP_OR -> "BITMAP OR";
            case ROW_FETCH -> node.children().isEmpty() ? "TABLE ACCESS BY USER ROWID" : "TABLE ACCESS BY INDEX ROWID";
            case UNKNOWN_SOURCE ->
                node.source() instanceof RowSource.Unknown unknown && unknown.name() != null
                        ? (unknown.remote() ? "REMOTE" : "TABLE ACCESS")
                        : "COLLECTION ITERATOR";
            case NO_TABLE -> node.rows() == 0 ? "FILTER" : "FAST DUAL";
            case NESTED_LOOPS -> "NESTED LOOPS" + role;
            case HASH_JOIN -> "HASH JOIN" + (swapped && !role.isEmpty() ? " RIGHT" : "") + role;
            case MERGE_JOIN -> "MERGE JOIN" + role;
            case REPEATED_SUBQUERY, SUBQUERY ->
                Objects.requireNonNull(join).clause() == JoinGroup.Clause.WHERE ? "FILTER" : "";
            case VIEW -> "VIEW";
            case MINUS, INTERSECTION -> node.kind().name();
            case UNION_ALL -> "UNION-ALL";
            case AGGREGATE -> "SORT AGGREGATE";
            case GROUP -> "HASH GROUP BY";
            case DISTINCT -> "HASH UNIQUE";
            case WINDOW -> "WINDOW SORT";
            case SORT -> request.isIndexBuild() ? "SORT CREATE INDEX" : "SORT ORDER BY";
            case LIMIT -> "COUNT STOPKEY";
            case WRITE -> request.isIndexBuild() ? "INDEX BUILD" : writing(node.writer(request.query()));
            case STATEMENT -> verb() + " STATEMENT";
        };
    }

    private String writing(Query query) {
        if (request.build() == null && query.kind() != Query.Kind.INSERT) {
            return query.kind().name();
        }
        boolean direct = request.build() != null || plan.plan().writeDegree() > 1 || query.hasHint("APPEND");
        return direct ? "LOAD AS SELECT" : "LOAD TABLE CONVENTIONAL";
    }

    private String verb() {
        Build build = request.build();
        return build == null
                ? request.query().kind().name()
                : switch (build.kind()) {
                    case CREATE_TABLE_AS -> "CREATE TABLE";
                    case CREATE_INDEX -> "CREATE INDEX";
                    case REBUILD_INDEX -> "ALTER INDEX";
                    case MOVE_TABLE -> "ALTER TABLE";
                };
    }

    private @Nullable String objectOf(PlanNode node) {
        PlanNode.Access access = node.access();
        if (access != null) {
            return PlanLines.objectRead(node, access);
        } else if (node.kind() == Kind.WRITE) {
            Build build = request.build();
            return build != null
                    ? Objects.requireNonNullElse(build.index(), build.table()).name()
                    : PlanLines.tableWritten(node.writer(request.query()));
        }
        RowSource source = node.source();
        return source instanceof RowSource.Unknown unknown && unknown.name() != null
                ? unknown.name().name()
                : source == null || source.alias().isEmpty() ? null : source.alias();
    }
}
