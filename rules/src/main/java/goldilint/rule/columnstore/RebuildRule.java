package goldilint.rule.columnstore;

import goldilint.catalog.Table;
import goldilint.engine.columnstore.ColumnstoreTable;
import goldilint.finding.Finding;
import goldilint.finding.Severity;
import goldilint.rule.ModelRule;
import goldilint.rule.Threshold;
import goldilint.rule.Workload;
import goldilint.rule.columnstore.table.ColumnstoreModel;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** A rule about the way a columnstore is stored. Its finding stands at the DDL, and a table gets one such at most. */
abstract class RebuildRule extends ModelRule {
    private final Predicate<ColumnstoreTable> concerns;

    RebuildRule(String id, Predicate<ColumnstoreTable> concerns, Threshold... thresholds) {
        super(id, TSQL, thresholds);
        this.concerns = concerns;
    }

    /** A rule that has this threshold gives only notes on smaller tables. */
    static Threshold warningRows(String rule) {
        return new Threshold(rule, "min_warning_rows", 10_000_000, 1, 1e12);
    }

    final boolean isSmall(ColumnstoreModel model, Workload workload) {
        Threshold least = warningRows(id());
        return thresholds().contains(least) && model.rows() < workload.valueOf(least);
    }

    final boolean concerns(ColumnstoreModel model) {
        return concerns.test(model.store());
    }

    /** Asked only about a table that the rule concerns. */
    abstract Optional<RebuildProposal> judge(ColumnstoreModel model, Workload workload);

    @Override
    public final boolean judgesTables() {
        return true;
    }

    @Override
    public final List<Table> lackingStatistics(Workload workload) {
        return ColumnstoreAnalysis.ofUnknownSize(workload, this::concerns);
    }

    @Override
    public final List<Finding> check(Workload workload) {
        return ColumnstoreAnalysis.of(workload).stream()
                .flatMap(table -> table.rebuild().stream())
                .filter(rebuild -> rebuild.rule().equals(id()))
                .filter(rebuild -> !(isSmall(rebuild.model(), workload)
                        && TableDesigns.isReportedForMoving(
                                workload, rebuild.model().store().table())))
                .map(rebuild -> isSmall(rebuild.model(), workload)
                        ? rebuild.finding().withSeverity(Severity.NOTE)
                        : rebuild.finding())
                .toList();
    }
}
