package goldilint.optimizer;

import goldilint.algebra.Expr;
import goldilint.algebra.Filter;
import goldilint.algebra.JoinGroup;
import goldilint.algebra.Query;
import goldilint.algebra.Repeated;
import goldilint.algebra.Repeated.Method;
import goldilint.algebra.RowSource;
import goldilint.estimate.Cardinality;
import goldilint.optimizer.PlanNode.Kind;
import goldilint.sim.join.Operation;
import goldilint.source.MissingInput;
import goldilint.source.Origin;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Joins the statements that run for each row to the plan of those rows, so that all their reads share one cache. */
final class RepeatedSteps {
    private final Optimizer optimizer;

    /** The searches that the loops so far make: each an index or a table, with the outer columns that give its keys. */
    private final Set<List<Object>> searches = new HashSet<>();

    RepeatedSteps(Optimizer optimizer) {
        this.optimizer = optimizer;
    }

    PlanNode after(PlanNode driver, List<Repeated> body) {
        PlanNode plan = driver;
        for (Repeated statement : body) {
            Cardinality rows = plan.output();
            PlanNode joined = join(plan, statement);
            // A later statement may search with what this one has found.
            plan = after(joined, statement.query().body())
                    .returning(rows.withSourceRows(joined.output().sourceRows()));
        }
        return plan;
    }

    private PlanNode join(PlanNode driver, Repeated statement) {
        Query query = statement.query();
        Cardinality starts = driver.output()
                .withRows(
                        Math.max(1, driver.rows() * statement.times()),
                        statement.guessed() ? MissingInput.EXECUTIONS : null);
        PlanNode inner = forEach(starts, query);
        // One guess must not multiply another, so a statement whose own rows are a guess finds one at most.
        boolean guessed = query.blocks().stream()
                .flatMap(block -> block.tables().stream())
                .anyMatch(
                        use -> optimizer.estimator.filtered(use, use.filters()).guess() != null);
        Cardinality found = inner.output()
                .withRows(guessed ? Math.min(inner.rows(), starts.rows()) : inner.rows(), starts.guess())
                .withSourceRows(starts.sourceRows());
        if (statement.method() == Method.ROW_BY_ROW || statement.method() == Method.FORALL) {
            Operation calls = new Operation.Executions(starts.rows(), statement.method() == Method.FORALL);
            List<PlanNode> children = List.of(driver, written(sharing(inner).returning(found), query));
            return new PlanNode(
                    Kind.NESTED_LOOPS,
                    children,
                    1,
                    found,
                    driver.cost() + inner.cost(),
                    calls,
                    starts.guess(),
                    joinOf(query));
        } else if (query.blocks().stream()
                .allMatch(
                        block -> block.sources().isEmpty() && block.subqueries().isEmpty())) {
            return written(driver.returning(found), query);
        }
        return written(
                statement
                        .uncorrelated()
                        .map(blocks -> hashJoin(
                                driver,
                                starts,
                                optimizer.uncorrelated(Query.selecting(query.statement(), blocks)),
                                found,
                                query))
                        .filter(hashed ->
                                statement.method() == Method.HASH_JOIN || hashed.cost() < driver.cost() + inner.cost())
                        .orElseGet(() -> PlanNode.over(
                                Kind.NESTED_LOOPS, List.of(driver, sharing(inner)), found, 0, null, joinOf(query))),
                query);
    }

    private PlanNode forEach(Cardinality starts, Query query) {
        if (query.blocks().isEmpty()) {
            return new PlanNode(Kind.NO_TABLE, List.of(), starts.rows(), starts, 0, null, null, null);
        }
        PlanNode probing = optimizer.union(query.blocks(), starts, branch -> List.of());
        if (probing.subtree().stream().noneMatch(PlanNode::isFullScan)) {
            return probing;
        }
        // Unlike the inner side of a join, a statement is free to hash its own tables each time.
        PlanNode alone = optimizer.once(query.blocks());
        boolean hashes = alone.subtree().stream()
                .anyMatch(node -> node.kind() == Kind.HASH_JOIN || node.kind() == Kind.MERGE_JOIN);
        return hashes && alone.cost() * starts.rows() < probing.cost() ? repeated(alone, starts) : probing;
    }

    /** A pass often reads a row and then changes it. The second search finds all its blocks in the cache. */
    private PlanNode sharing(PlanNode node) {
        PlanNode.Access access = node.access();
        Operation work = node.work();
        if (access != null && work != null && !node.isFullScan()) {
            Set<List<Object>> keys = new HashSet<>();
            for (Filter filter : access.use().filters()) {
                for (Expr.ColumnRef column : filter.columns()) {
                    if (column.source() != access.use().id()) {
                        keys.add(List.of(column.source(), column.name()));
                    }
                }
            }
            List<Object> search = Arrays.asList(node.kind(), access.use().table(), access.index(), keys, node.starts());
            work = keys.isEmpty() || searches.add(search) ? work : new Operation.Reread(work);
        }
        return new PlanNode(
                node.kind(),
                node.children().stream().map(this::sharing).toList(),
                node.starts(),
                node.output(),
                node.cost(),
                work,
                node.guess(),
                node.detail());
    }

    /** Only the scans are paid for each time: the lookups may find the same blocks again. */
    private static PlanNode repeated(PlanNode node, Cardinality starts) {
        double times = starts.rows();
        return new PlanNode(
                node.kind(),
                node.children().stream().map(child -> repeated(child, starts)).toList(),
                node.starts() * times,
                node.output().withRows(node.rows() * times),
                node.cost() * times,
                node.work() instanceof Operation.Scan scan
                        ? new Operation.Scan(scan.blocks(), scan.blockBytes(), scan.rows(), scan.starts() * times, null)
                        : node.work(),
                node.guess() == null ? starts.guess() : node.guess(),
                node.detail());
    }

    private PlanNode hashJoin(PlanNode driver, Cardinality left, PlanNode inner, Cardinality found, Query query) {
        Cardinality right = inner.output();
        CostFormulas costs = optimizer.settings.costs();
        return PlanNode.over(
                Kind.HASH_JOIN,
                List.of(driver, inner),
                found.unordered(),
                left.bytes() <= right.bytes() ? costs.hashJoin(left, right) : costs.hashJoin(right, left),
                new Operation.HashJoin(left.rows() + right.rows(), left.bytes(), right.bytes()),
                joinOf(query));
    }

    private PlanNode written(PlanNode found, Query query) {
        return query.kind() == Query.Kind.SELECT ? found : WriteSteps.repeated(found, query, optimizer);
    }

    private static PlanNode.Join joinOf(Query query) {
        RowSource first = query.sources().stream().findFirst().orElse(null);
        return new PlanNode.Join(
                RowSource.Role.INNER,
                JoinGroup.WHOLE_BLOCK,
                first,
                JoinGroup.Clause.WHERE,
                Origin.QUERY,
                Double.POSITIVE_INFINITY);
    }
}
