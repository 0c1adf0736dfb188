package goldilint.optimizer;

import goldilint.algebra.JoinGroup;
import goldilint.algebra.Query;
import goldilint.algebra.TableUse;
import goldilint.algebra.Write;
import goldilint.catalog.ForeignKey;
import goldilint.catalog.Index;
import goldilint.catalog.Table;
import goldilint.estimate.Cardinality;
import goldilint.estimate.ColumnDistribution;
import goldilint.estimate.JoinCardinality;
import goldilint.estimate.PartitionPruning;
import goldilint.estimate.SegmentSizes;
import goldilint.optimizer.PlanNode.Kind;
import goldilint.sim.join.BTree;
import goldilint.sim.join.Lookup;
import goldilint.sim.join.Operation;
import goldilint.sim.join.ProbeKeys;
import goldilint.source.MissingInput;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The searches for the children of the rows that a statement deletes or re-keys. Children of unknown size are left out. */
final class ForeignKeyChecks {
    /** A child is no row source of the query, so its id counts down from here. */
    static final int FIRST_ID = -2;

    private final Query query;
    private final double executions;
    private final SegmentSizes sizes;
    private final CostFormulas costs;
    private final List<PlanNode> steps = new ArrayList<>();

    private ForeignKeyChecks(Query query, double executions, Optimizer optimizer) {
        this.query = query;
        this.executions = executions;
        this.sizes = optimizer.estimator.sizes();
        this.costs = optimizer.settings.costs();
    }

    static List<PlanNode> of(PlanNode step, Query query, Optimizer optimizer) {
        ForeignKeyChecks checks = new ForeignKeyChecks(query, step.starts(), optimizer);
        Cardinality written = step.output();
        // Nothing tells which of a MERGE's rows it deletes.
        Cardinality parents = query.kind() == Query.Kind.MERGE
                ? written.withRows(written.rows(), MissingInput.COLUMN_STATISTICS)
                : written;
        for (Write write : query.writes()) {
            write.foreignKeys().forEach(key -> checks.add(key, write.table(), parents));
        }
        return checks.steps;
    }

    private void add(ForeignKey key, Table parent, Cardinality parents) {
        Table child = key.child();
        if (sizes.of(child).isUnknown()) {
            return;
        }
        List<String> columns = key.constraint().columns();
        // Without a cascade, the statement succeeds only if there is no child to find.
        double rowsEach = key.constraint().cascades()
                ? sizes.rows(child) * new ColumnDistribution(child, columns.get(0)).nonNullShare() / sizes.rows(parent)
                : 0;
        Cardinality found = parents.withRows(parents.rows() * rowsEach).unordered();
        TableUse use = TableUse.whole(
                FIRST_ID - steps.size(),
                child.name().name(),
                JoinGroup.WHOLE_BLOCK,
                child,
                query.statement().span());
        Check check = new Check(
                use,
                columns,
                new JoinCardinality.Probes(
                        ProbeKeys.scattered(parents.rows(), parents.rows(), sizes.rows(parent)), rowsEach, null, false),
                found);
        steps.add(Stream.concat(
                        child.indexes().stream()
                                .filter(index -> index.usable()
                                        && index.filter() == null
                                        && !index.columns().isEmpty()
                                        && columns.contains(index.columns().get(0)))
                                .map(index -> search(check, index)),
                        Stream.of(scan(check)))
                .min(Comparator.comparingDouble(PlanNode::cost))
                .orElseThrow());
        if (found.rows() > 0) {
            key.cascaded().forEach(below -> add(below, child, found));
        }
    }

    private record Check(TableUse use, List<String> columns, JoinCardinality.Probes probes, Cardinality found) {}

    private PlanNode scan(Check check) {
        Table child = check.use().table();
        double starts = costs.scansChildForEachRow() ? check.probes().keys().probes() : executions;
        double share = costs.scansChildForEachRow() && PartitionPruning.isKeyAmong(check.columns(), child)
                ? PartitionPruning.shareOfOne(child).value()
                : 1;
        double blocks = Math.max(1, sizes.blocks(child) * share);
        double rows = sizes.rows(child) * share;
        Operation.Scan work =
                new Operation.Scan(blocks, sizes.of(child).layout().blockBytes(), rows, starts, null);
        return new PlanNode(
                Kind.TABLE_SCAN,
                List.of(),
                starts,
                check.found(),
                costs.scan(work, true),
                work,
                starts > 1 ? check.found().guess() : null,
                new PlanNode.Access(check.use(), null, PartitionPruning.countOf(child) * share, 1, check.probes()));
    }

    private PlanNode search(Check check, Index index) {
        Table child = check.use().table();
        BTree tree = sizes.tree(child, index);
        List<String> leading =
                index.columns().stream().takeWhile(check.columns()::contains).toList();
        boolean partial = leading.size() < check.columns().size();
        double values = leading.stream()
                .mapToDouble(column ->
                        Objects.requireNonNullElse(new ColumnDistribution(child, column).distinct(), tree.entries()))
                .reduce(1, (one, other) -> one * other);
        double entries =
                Math.max(1, partial ? tree.entries() / values : check.probes().rowsPerKey());
        double partitions = index.local() && !PartitionPruning.isKeyAmong(check.columns(), child)
                ? PartitionPruning.countOf(child)
                : 1;
        double starts = check.probes().keys().probes();
        double each = Math.max(1, entries / partitions);
        Lookup lookup = new Lookup(
                tree,
                ProbeKeys.scattered(starts * partitions, starts * partitions, Math.max(1, tree.entries() / each))
                        .finding(Math.min(1, entries / partitions)),
                each,
                each);
        PlanNode.Access access = new PlanNode.Access(check.use(), index, partitions, 1, check.probes());
        double cost = costs.indexScan(new CostFormulas.Search(lookup, starts, partitions, tree.blevel(), false, true));
        PlanNode search = new PlanNode(
                Kind.INDEX_RANGE_SCAN,
                List.of(),
                starts,
                check.found(),
                cost,
                lookup,
                check.found().guess(),
                access);
        boolean visitsRows = check.found().rows() > 0 || !child.columnsIn(index).containsAll(check.columns());
        if (!visitsRows || index.kind() == Index.Kind.CLUSTERED) {
            return search;
        }
        Lookup.Heap heap = sizes.heap(child, index);
        double blocks = entries * Math.min(1, heap.clusteringFactor() / tree.entries());
        return new PlanNode(
                Kind.ROW_FETCH,
                List.of(search),
                starts,
                check.found(),
                cost + costs.rowFetch(starts, entries, blocks, heap.blocks()),
                lookup.fetching(heap, 1),
                search.guess(),
                access);
    }
}
