package goldilint.engine.sqlserver;

import goldilint.algebra.Query;
import goldilint.algebra.RowSource;
import goldilint.catalog.Index;
import goldilint.engine.PlanLines;
import goldilint.finding.PlanStep;
import goldilint.optimizer.PlanNode;
import goldilint.optimizer.PlanRequest;
import goldilint.optimizer.SimulatedPlan;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Lists a simulated plan with the operators of SQL Server's showplan. */
record Showplan(PlanRequest request, SimulatedPlan plan, PlanLines lines) {
    static List<PlanStep> steps(PlanRequest request, SimulatedPlan plan) {
        PlanLines lines = new PlanLines(plan);
        new Showplan(request, plan, lines).add(0, 0, false);
        return lines.all();
    }

    private void add(int at, int depth, boolean inWorkers) {
        PlanNode node = plan.steps().get(at).node();
        boolean parallel = plan.degreeOf(plan.steps().get(at)) > 1;
        boolean looksUp =
                node.kind() == PlanNode.Kind.ROW_FETCH && !node.children().isEmpty();
        int next = depth;
        if (parallel && !inWorkers) {
            lines.add(at, next++, "Parallelism", null);
        }
        String operator = looksUp ? "Nested Loops" : operatorOf(node);
        if (!operator.isEmpty()) {
            lines.add(at, next++, operator, looksUp ? null : objectOf(node));
        }
        List<Integer> below = lines.childrenOf(at);
        if (PlanLines.hashesSecondInput(node)) {
            Collections.reverse(below);
        }
        for (int child : below) {
            add(child, next, inWorkers || parallel);
        }
        if (looksUp) {
            lines.addPerRow(at, next, operatorOf(node), objectOf(node));
        }
    }

    /** Empty for a step that has no operator of its own. */
    private String operatorOf(PlanNode node) {
        PlanNode.Access access = node.access();
        boolean clustered = access != null && access.use().table().clusteredIndex() != null;
        String index =
                access != null && access.index() != null && access.index().kind() == Index.Kind.CLUSTERED
                        ? "Clustered Index"
                        : "Index";
        return switch (node.kind()) {
            case TABLE_SCAN -> clustered ? "Clustered Index Scan" : "Table Scan";
            case INDEX_FAST_FULL_SCAN, INDEX_FULL_SCAN -> index + " Scan";
            case INDEX_UNIQUE_SCAN, INDEX_RANGE_SCAN, INDEX_SKIP_SCAN -> index + " Seek";
            case INDEX_MIN_MAX ->
                index
                        + (Objects.requireNonNull(access).use().filters().isEmpty() && access.probes() == null
                                ? " Scan"
                                : " Seek");
            case ROW_FETCH -> clustered ? "Key Lookup" : "RID Lookup";
            case UNKNOWN_SOURCE ->
                node.source() instanceof RowSource.Unknown unknown && unknown.name() != null
                        ? (unknown.remote() ? "Remote Query" : "Table Scan")
                        : "Table-valued function";
            case NO_TABLE -> "Constant Scan";
            case NESTED_LOOPS, MERGE_JOIN, REPEATED_SUBQUERY, SUBQUERY -> "Nested Loops";
            case HASH_JOIN, GROUP, DISTINCT, MINUS, INTERSECTION -> "Hash Match";
            case BITMAP_AND -> node.children().size() > 1 ? "Hash Match" : "";
            case UNION_ALL, BITMAP_OR -> "Concatenation";
            case VIEW -> "";
            case AGGREGATE -> "Stream Aggregate";
            case WINDOW, SORT -> "Sort";
            case LIMIT -> "Top";
            case WRITE -> writing(node.writer(request.query()));
            case STATEMENT ->
                request.isIndexBuild() ? "CREATE INDEX" : request.query().kind().name();
        };
    }

    private String writing(Query query) {
        String verb =
                query.kind() == Query.Kind.SELECT ? "INSERT" : query.kind().name();
        String target = request.isIndexBuild()
                ? "Index "
                : query.writes().stream().anyMatch(write -> write.table().clusteredIndex() != null)
                        ? "Clustered Index "
                        : "Table ";
        return target + verb.charAt(0) + verb.substring(1).toLowerCase(Locale.ROOT);
    }

    private @Nullable String objectOf(PlanNode node) {
        PlanNode.Access access = node.access();
        if (access != null) {
            return access.index() != null && access.index().kind() == Index.Kind.CLUSTERED
                    ? access.use().table().name().name()
                    : PlanLines.objectRead(node, access);
        } else if (node.kind() == PlanNode.Kind.WRITE) {
            return PlanLines.tableWritten(node.writer(request.query()));
        }
        return node.source() instanceof RowSource.Unknown unknown && unknown.name() != null
                ? unknown.name().name()
                : null;
    }
}
