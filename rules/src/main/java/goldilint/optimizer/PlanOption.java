package goldilint.optimizer;

import goldilint.optimizer.PlanNode.Kind;
import goldilint.source.Prose;
import java.util.List;

/** One way to run a statement: as it is written, or with a remedy. */
public record PlanOption(PlanRequest request, SimulatedPlan simulated) {

    public PhysicalPlan plan() {
        return simulated.plan();
    }

    public double seconds() {
        return simulated.seconds();
    }

    public boolean runsAs(PlanOption other) {
        return plan().degree().value().equals(other.plan().degree().value())
                && plan().writeDegree() == other.plan().writeDegree()
                && plan().hasShapeOf(other.plan());
    }

    public String name() {
        if (!plan().repeatedStatements().isEmpty()) {
            return "row by row";
        }
        return plan().highestDegree() == 1
                ? "serial " + joins()
                : joins() + " at degree " + plan().highestDegree() + writing();
    }

    /** Its name without the degree. */
    public String kind() {
        return joins() + writing();
    }

    public String writing() {
        return request.writes() && plan().writeDegree() > 1 ? " with parallel writes" : "";
    }

    private String joins() {
        boolean hashes = !plan().nodes(Kind.HASH_JOIN).isEmpty()
                || !plan().nodes(Kind.MERGE_JOIN).isEmpty();
        List<PlanNode> probed = plan().probed();
        if (!probed.isEmpty() && !hashes && probed.stream().allMatch(PlanNode::isFullScan)) {
            return "nested loops that scan " + Prose.list(PlanNode.tableNames(probed));
        } else if (!plan().loops().isEmpty()) {
            return hashes
                    ? "nested loops (into " + Prose.list(PlanNode.tableNames(probed)) + ") and hash joins"
                    : "nested loops";
        } else if (hashes) {
            return "hash joins";
        } else if (request.isIndexBuildOrMove()) {
            return "build";
        }
        return plan().tableReads().stream().anyMatch(PlanNode::isFullScan) ? "full scan" : "index range scan";
    }
}
