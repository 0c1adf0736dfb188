package goldilint.rule.plan;

import goldilint.algebra.Expr;
import goldilint.algebra.Filter;
import goldilint.algebra.Query;
import goldilint.algebra.TableUse;
import goldilint.catalog.Partitioning;
import goldilint.catalog.Storage;
import goldilint.catalog.Table;
import goldilint.engine.Planner;
import goldilint.finding.Finding;
import goldilint.finding.Lazy;
import goldilint.finding.Severity;
import goldilint.optimizer.Optimizer;
import goldilint.optimizer.PlanNode;
import goldilint.rule.Executions;
import goldilint.rule.Workload;
import goldilint.source.MissingInput;
import goldilint.source.Prose;
import goldilint.source.SourceSpan;
import goldilint.sql.Code;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A statement that looks rows up by a variable, in a table that has no index to find them by. No size is needed to tell. */
record ScanInLoop(Table table, String column) {
    private static final Set<Storage> INDEXABLE = Set.of(Storage.HEAP, Storage.IOT, Storage.ROWSTORE);

    /** Those that run for each row and read a table of unknown size, by the span of the statement. */
    static Map<SourceSpan, ScanInLoop> allIn(Workload workload, Planner planner) {
        Executions executions = workload.executions();
        return workload.queries().parallelStream()
                .filter(query -> executions.runsForEachRow(query.statement())
                        && query.tables().stream()
                                .anyMatch(use -> of(use, workload).isPresent())
                        && planner.plans(query)
                        && !Optimizer.isTooLarge(query))
                .flatMap(query ->
                        firstIn(query, workload)
                                .map(scan -> Map.entry(query.statement().span(), scan))
                                .stream())
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, (first, later) -> later));
    }

    /** A table that the plan reaches through a join needs no index of its own. */
    private static Optional<ScanInLoop> firstIn(Query query, Workload workload) {
        return workload.currentPlan(workload.requestFor(query)).tableReads().stream()
                .filter(PlanNode::isFullScan)
                .flatMap(read -> read.source() instanceof TableUse use ? of(use, workload).stream() : Stream.empty())
                .findFirst();
    }

    /** Only DDL tells that an index is absent. */
    private static Optional<ScanInLoop> of(TableUse use, Workload workload) {
        Table table = use.table();
        Partitioning partitioning = table.partitioning();
        if (!workload.sizes().of(table).isUnknown()
                || !INDEXABLE.contains(table.storage())
                || table.is(Table.Trait.SNAPSHOT_ONLY)
                || (partitioning != null && !Collections.disjoint(partitioning.columns(), use.filtered()))
                || table.indexes().stream()
                        .flatMap(index -> index.columns().stream().limit(1))
                        .anyMatch(first -> use.filtered().contains(first))) {
            return Optional.empty();
        }
        return use.filters().stream()
                .flatMap(filter -> filter instanceof Filter.Comparison test ? Stream.of(test) : Stream.empty())
                .filter(test -> test.isBare()
                        && test.operator() == Filter.Operator.EQUAL
                        && !test.operands()
                                .get(0)
                                .expr()
                                .all(Expr.Variable.class)
                                .isEmpty())
                .map(test -> new ScanInLoop(table, test.column()))
                .findFirst();
    }

    /** The note on a loop that repeats this scan. */
    Cure cure(Code.Loop loop, Query query, Lazy<Finding.Advice> advice) {
        String fault = "This loop scans " + table.name().name() + " for each row, because no index starts with "
                + column + ".";
        List<SourceSpan> repeated = query.allRepeated().stream()
                .map(each -> each.query().statement().span())
                .distinct()
                .toList();
        return new Cure(
                new Finding(
                        RowByRow.ID,
                        Severity.NOTE,
                        loop.span(),
                        table.name(),
                        fault + " The figures assume " + Prose.count(RowByRow.TRIAL_ROWS)
                                + " rows in each table of unknown size.",
                        new Finding.Advice(
                                () -> advice.get().evidence(),
                                () -> advice.get().fix(),
                                () -> advice.get().saving()),
                        MissingInput.TABLE_SIZE,
                        repeated.stream()
                                .map(span -> new Finding.Related(span, "runs for each row"))
                                .toList(),
                        query.tables().stream()
                                .map(use -> use.table().name())
                                .distinct()
                                .toList(),
                        fault),
                Stream.concat(Stream.of(query.statement().span()), repeated.stream())
                        .collect(Collectors.toSet()));
    }
}
