package goldilint.optimizer;

import goldilint.algebra.TableUse;
import goldilint.source.Origin;
import goldilint.source.Sourced;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * How a statement runs.
 *
 * @param degree that of the steps which servers can divide: the highest that any of them asks for
 * @param writeDegree the degree at which rows are written
 * @param notes what its figures leave out, and what the optimizer changed
 */
public record PhysicalPlan(PlanNode root, Sourced<Integer> degree, int writeDegree, List<String> notes) {

    public PhysicalPlan at(int changed, boolean parallelWrites) {
        return new PhysicalPlan(root, new Sourced<>(changed, Origin.QUERY), parallelWrites ? changed : 1, notes);
    }

    public int highestDegree() {
        return Math.max(degree.value(), writeDegree);
    }

    /** The reads of tables and indexes that servers could divide, leaving out those that a loop repeats. */
    public static List<PlanNode> divisible(PlanNode root) {
        List<PlanNode> reads = root.subtree();
        reads.removeIf(node -> !(node.isDivisible() && node.starts() <= 1));
        return reads;
    }

    /** The topmost step that reads each table, in join order. */
    public List<PlanNode> tableReads() {
        Set<Integer> seen = new HashSet<>();
        return root.subtree().stream()
                .filter(node -> node.source() instanceof TableUse use && !node.checksForeignKey() && seen.add(use.id()))
                .toList();
    }

    public List<PlanNode> nodes(PlanNode.Kind kind) {
        return root.subtree().stream().filter(node -> node.kind() == kind).toList();
    }

    /** The nested loops and repeated subqueries, innermost join first. */
    public List<PlanNode> loops() {
        List<PlanNode> loops =
                new ArrayList<>(root.subtree().stream().filter(PlanNode::isLoop).toList());
        Collections.reverse(loops);
        return loops;
    }

    /** The loops around whole statements, in the order of {@code Query.allRepeated}. */
    public List<PlanNode> repeatedStatements() {
        return loops().stream().filter(loop -> loop.executions() > 0).toList();
    }

    /** The reads of tables that a loop repeats, in join order. */
    public List<PlanNode> probed() {
        return loops().stream()
                .flatMap(loop -> loop.children().get(1).subtree().stream())
                .filter(node -> node.access() != null)
                .toList();
    }

    /** The row source with which each query block that runs once starts. */
    public List<PlanNode> drivers() {
        List<PlanNode> drivers = new ArrayList<>(List.of(root.driver()));
        Set<PlanNode> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        seen.addAll(drivers);
        for (PlanNode node : root.subtree()) {
            boolean holdsBlocks =
                    node.kind() == PlanNode.Kind.VIEW || node.isSetOperation() || node.kind() == PlanNode.Kind.SUBQUERY;
            for (PlanNode child : holdsBlocks && node.starts() <= 1 ? node.children() : List.<PlanNode>of()) {
                PlanNode driver = child.driver();
                if (seen.add(driver)) {
                    drivers.add(driver);
                }
            }
        }
        return drivers;
    }

    /** Its full scans of the tables that the other plan reads through an index. */
    public List<PlanNode> scansBeyond(PhysicalPlan other) {
        Set<Integer> indexed = other.tableReads().stream()
                .filter(read -> !read.isFullScan())
                .map(read -> Objects.requireNonNull(read.source()).id())
                .collect(Collectors.toSet());
        return tableReads().stream()
                .filter(read -> read.isFullScan()
                        && indexed.contains(
                                Objects.requireNonNull(read.source()).id()))
                .toList();
    }

    /** Whether both read the same objects in the same way, at whatever degree. */
    public boolean hasShapeOf(PhysicalPlan other) {
        return shape().equals(other.shape());
    }

    private List<Object> shape() {
        List<Object> shape = new ArrayList<>();
        for (PlanNode node : root.subtree()) {
            PlanNode.Access access = node.access();
            shape.add(
                    access == null
                            ? List.of(node.kind(), node.executions() > 0)
                            : Arrays.asList(node.kind(), access.use().id(), access.index(), access.partitions()));
        }
        return shape;
    }
}
