package goldilint.rule.plan;

import goldilint.advice.PlanAdvisor;
import goldilint.algebra.Query;
import goldilint.algebra.TableUse;
import goldilint.catalog.ObjectName;
import goldilint.catalog.Table;
import goldilint.finding.Finding;
import goldilint.finding.Severity;
import goldilint.rule.ModelRule;
import goldilint.rule.Threshold;
import goldilint.rule.Workload;
import goldilint.rule.columnstore.ColumnstoreRules;
import goldilint.source.Dialect;
import goldilint.source.MissingInput;
import goldilint.source.SourceSpan;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A rule that tries a remedy through the optimizer. A statement gets a finding from one such rule at most. */
abstract class PlanRule extends ModelRule {
    PlanRule(String id, Threshold... thresholds) {
        super(id, Set.of(Dialect.ORACLE, Dialect.SQLSERVER), thresholds);
    }

    /** @param statements those that no earlier rule has a warning for */
    abstract List<Cure> cures(List<PlannedStatement> statements, PlanAdvisor advisor, Workload workload);

    @Override
    public final List<Finding> check(Workload workload) {
        return workload.study(PlanRules.Findings.class, PlanRules::findings).all().stream()
                .filter(cure -> cure.finding().rule().equals(id()))
                .flatMap(cure -> besideColumnstores(cure, workload).stream())
                .toList();
    }

    /**
     * Where a missing columnstore fails the build for the same table and statements, another cure is only worth knowing. What
     * keeps a statement serial would do so on the columnstore too, so that stays a fault of its own.
     */
    private static Optional<Finding> besideColumnstores(Cure cure, Workload workload) {
        Finding finding = cure.finding();
        Map<SourceSpan, ObjectName> cured = ColumnstoreRules.curedStatements(workload);
        if (finding.rule().equals(MissingParallel.ID)
                || !cured.containsKey(finding.span())
                || !cured.get(finding.span()).equals(finding.table())
                || !cured.keySet().containsAll(cure.statements())) {
            return Optional.of(finding);
        }
        return finding.rule().equals(SlowStatement.ID)
                ? Optional.empty()
                : Optional.of(finding.withSeverity(Severity.NOTE));
    }

    static List<Table> unsized(Stream<TableUse> uses, Workload workload) {
        return uses.map(TableUse::table)
                .distinct()
                .filter(table -> workload.sizes().of(table).isUnknown())
                .toList();
    }

    /** What keeps the plan's time from being the statement's, so that a hint may gain less than it seems to. */
    static @Nullable MissingInput guessAboutTime(Query query, Workload workload) {
        return workload.executions().feedsCode(query) ? MissingInput.CONSUMER : workload.guessAbout(query);
    }

    /** The queries that the platform's optimizer plans. */
    static Stream<Query> plannable(Workload workload) {
        return workload.judged().stream()
                .filter(workload.advisor().orElseThrow().planner()::plans);
    }
}
