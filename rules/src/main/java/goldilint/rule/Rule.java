package goldilint.rule;

import goldilint.catalog.Table;
import goldilint.finding.Finding;
import goldilint.source.Dialect;
import goldilint.source.MissingInput;
import java.util.List;

/** Chooses inputs, runs a model and words the finding. */
public interface Rule {
    /** The name that users write, and the name of its page in rule-docs. */
    String id();

    boolean appliesTo(Dialect dialect);

    /** Whether its findings are about a table's design, and so are reported at the DDL and not at a query. */
    default boolean judgesTables() {
        return false;
    }

    default List<Threshold> thresholds() {
        return List.of();
    }

    List<Finding> check(Workload workload);

    /** The tables that this rule could not judge, or judged on a guess, for want of statistics. */
    default List<Table> lackingStatistics(Workload workload) {
        return List.of();
    }

    /** What those of them lack that have a size. By default it is a size that can be believed: they were empty. */
    default MissingInput needsBesideSize() {
        return MissingInput.TABLE_SIZE;
    }
}
