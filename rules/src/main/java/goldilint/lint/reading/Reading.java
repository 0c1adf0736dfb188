package goldilint.lint.reading;

import goldilint.algebra.Query;
import goldilint.catalog.Catalog;
import goldilint.catalog.ObjectName;
import goldilint.catalog.SystemStats;
import goldilint.catalog.Table;
import goldilint.engine.Engine;
import goldilint.engine.oracle.OracleEngine;
import goldilint.engine.oracle.TransactionConflicts;
import goldilint.engine.sqlserver.CopiedSizes;
import goldilint.engine.sqlserver.SqlServerEngine;
import goldilint.engine.synapse.SynapseEngine;
import goldilint.input.HostReader.Extracted;
import goldilint.lint.grading.Directive;
import goldilint.lint.grading.DirectiveReader;
import goldilint.lint.grading.Suppressions;
import goldilint.lint.grading.VariantFindings;
import goldilint.optimizer.Optimizer;
import goldilint.rule.Workload;
import goldilint.rule.scan.SmartScanRules;
import goldilint.source.Dialect;
import goldilint.source.Embedding;
import goldilint.source.InputException;
import goldilint.source.Limits;
import goldilint.source.Prose;
import goldilint.source.SourceFile;
import goldilint.source.SourceSpan;
import goldilint.source.Unreadable;
import goldilint.source.Variants;
import goldilint.sql.CallGraph;
import goldilint.sql.RestOfTransaction;
import goldilint.sql.Script;
import goldilint.sql.bind.QueryReader;
import goldilint.sql.ddl.Schema;
import goldilint.stats.Snapshot;
import goldilint.stats.plan.Plans;
import goldilint.stats.workload.MatchedWorkload;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * A project, read in one dialect and ready for the rules.
 *
 * @param remarks what the summary should say of the snapshot and the plans
 */
public record Reading(
        Workload workload,
        List<Script> scripts,
        List<Directive> directives,
        List<Unreadable> unreadable,
        List<Schema.Conflict> conflicts,
        Counts counts,
        List<String> remarks,
        Map<String, InputException> strayOverrides) {

    /** A focus on some files takes in the statements on the changed tables and views too. */
    public static Reading of(Project project, Revision revision, List<ObjectName> changed) {
        Extracted input = revision.input();
        QueryReader reader = revision.reader();
        Schema schema = revision.schema();
        Snapshot snapshot = project.snapshot();
        Snapshot.Attached attached = revision.attached();
        Dialect dialect = attached.catalog().dialect();
        List<Script> scripts = UnevenKeys.complete(revision.scripts(), attached.catalog(), project);
        // Whether a plan or a recorded statement has its source can be told only from all statements.
        Set<String> named = project.plans().isEmpty() && project.workloads().isEmpty()
                ? project.withDependents(scripts).focus()
                : null;
        Focus focus = named == null ? null : new Focus(named, changed, scripts, schema.builds(), attached.catalog());
        Queries first = Queries.read(scripts, schema.builds(), focus, attached.catalog(), reader);
        Optional<Catalog> sized = CopiedSizes.add(
                attached.catalog(),
                snapshot.system(),
                first.judged(),
                (query, tables) -> reader.readIfSmall(query, tables.at(query)).map(QueryReader.Outcome::query));
        Catalog catalog = sized.orElse(attached.catalog());
        // A query holds its tables with their sizes. The first reader has spent its allowance for large statements.
        Queries inSources = sized.isEmpty()
                ? first
                : Queries.read(scripts, schema.builds(), focus, catalog, reader.sharingParses());
        MatchedWorkload recorded = MatchedWorkload.of(project.workloads(), inSources.judged(), dialect);
        Queries queries = inSources.with(recorded.sourceless(), catalog);
        List<Directive> directives = scripts.stream()
                .flatMap(script -> DirectiveReader.read(script).stream())
                .toList();
        Plans plans = project.plans().isEmpty() ? Plans.NONE : Plans.read(project.plans(), queries.judged(), dialect);
        CallGraph callGraph = new CallGraph(scripts);
        Workload.Statements statements = new Workload.Statements(
                queries.judged(),
                queries.unusedViews(),
                queries.builds(),
                weights(directives, queries, recorded.measured().keySet()),
                recorded.measured(),
                callGraph,
                reader,
                new Suppressions(directives)::covers);
        Workload workload = new Workload(
                catalog, engine(project, catalog, scripts, queries, callGraph), statements, plans, project.settings());
        List<Unreadable> unreadable = VariantFindings.foldUnreadable(onePerSpan(List.of(
                project.unopened(),
                input.unreadable(),
                scripts.stream().flatMap(script -> script.unreadable().stream()).toList(),
                schema.unreadable(),
                recorded.unreadable(),
                queries.unreadable())));
        Counts counts = Counts.of(project, input.unreadable(), scripts, workload, unreadable.size());
        List<String> remarks = new ArrayList<>(input.remarks());
        Set<Table> used = queries.tables();
        remarks.addAll(attached.remarksGiven().apply(used::contains));
        if (focus == null && catalog.tables().stream().anyMatch(table -> table.is(Table.Trait.SNAPSHOT_ONLY))) {
            Snapshot.unused(catalog, used::contains).ifPresent(remarks::add);
        }
        UnsizedTables.remark(queries.judged(), catalog).ifPresent(remarks::add);

        queries.judged().stream()
                .filter(query -> workload.advisor().isPresent() && Optimizer.isTooLarge(query))
                .findFirst()
                .ifPresent(query ->
                        remarks.add("The statement at " + query.statement().span() + " exceeds "
                                + Prose.limit(Limits.PLANNED_JOINS, "joins and subqueries") + " or "
                                + Prose.limit(Limits.PLANNED_TABLES, "table references")
                                + ", so it has no plan. Nor does any other statement that large."));
        remarks.addAll(plans.remarks());
        remarks.addAll(recorded.remarks());
        return new Reading(
                workload,
                scripts,
                directives,
                unreadable,
                schema.conflicts(),
                counts,
                remarks,
                attached.strayOverrides());
    }

    private static Engine engine(
            Project project, Catalog catalog, List<Script> scripts, Queries queries, CallGraph callGraph) {
        SystemStats system = project.snapshot().system();
        Map<SourceFile, Script> byFile = scripts.stream().collect(Collectors.toMap(Script::file, script -> script));
        return switch (catalog.dialect()) {
            case ORACLE ->
                new OracleEngine(
                        catalog,
                        system,
                        new TransactionConflicts(
                                queries.judged(),
                                statement -> Optional.ofNullable(
                                                byFile.get(statement.span().file()))
                                        .filter(script -> !Embedding.isCalled(script.file()))
                                        .map(script -> script.after(statement.span()))
                                        .orElse(new RestOfTransaction(List.of(), true))),
                        project.settings()
                                .thresholds()
                                .getOrDefault(SmartScanRules.MAX_COLUMNS, SmartScanRules.MAX_COLUMNS.byDefault())
                                .intValue());
            case SQLSERVER -> new SqlServerEngine(catalog, system, callGraph);
            case SYNAPSE -> new SynapseEngine(catalog, system);
        };
    }

    private static List<Unreadable> onePerSpan(List<List<Unreadable>> lists) {
        Map<SourceSpan, Unreadable> bySpan = new TreeMap<>();
        lists.forEach(list -> list.forEach(each -> bySpan.putIfAbsent(each.span(), each)));
        return List.copyOf(bySpan.values());
    }

    private static Map<SourceSpan, Double> weights(
            List<Directive> directives, Queries queries, Set<SourceSpan> measured) {
        Map<SourceSpan, Double> weights = new HashMap<>();
        TreeSet<SourceSpan> spans = new TreeSet<>();
        for (Directive directive : directives) {
            if (directive instanceof Directive.Weight weight) {
                if (spans.isEmpty()) {
                    queries.judged()
                            .forEach(query -> spans.add(query.statement().span()));
                    queries.unusedViews()
                            .forEach(query -> spans.add(query.statement().span()));
                }
                SourceSpan covers = weight.covers();

                weights.put(covers, weight.weight());
                spans.subSet(covers.before(), covers.after()).forEach(span -> weights.put(span, weight.weight()));
            }
        }
        // The variants of a statement share its executions.
        for (Query query : queries.judged()) {
            SourceSpan span = query.statement().span();
            Variants.around(span)
                    .filter(variants -> !measured.contains(span))
                    .ifPresent(variants -> weights.put(
                            span,
                            weights.getOrDefault(span, 1.0) / variants.starts().size()));
        }
        return weights;
    }
}
