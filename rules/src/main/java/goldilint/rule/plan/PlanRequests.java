package goldilint.rule.plan;

import goldilint.algebra.Query;
import goldilint.algebra.Write;
import goldilint.catalog.Index;
import goldilint.catalog.Table;
import goldilint.catalog.TableStats;
import goldilint.engine.Planner;
import goldilint.optimizer.Optimizer;
import goldilint.optimizer.PlanRequest;
import goldilint.rule.TableWrites;
import goldilint.rule.Workload;
import goldilint.source.SourceSpan;
import goldilint.sql.ddl.Build;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** All that a project has to plan: its queries, the plans that came with no statement, and its index builds and moves. */
final class PlanRequests {
    private PlanRequests() {}

    static List<PlanRequest> of(Workload workload, Predicate<Query> wanted) {
        List<PlanRequest> requests = new ArrayList<>(workload.judged().parallelStream()
                .filter(wanted)
                .filter(query -> !Optimizer.isTooLarge(query))
                .map(workload::requestFor)
                .toList());
        requests.addAll(LonePlan.requests(workload.plans().unmatched(), workload.catalog()));
        for (Build build : workload.builds()) {
            // Nothing says that the build of a table of unknown size has many rows to read.
            if (build.kind() != Build.Kind.CREATE_TABLE_AS
                    && workload.catalog()
                                    .find(
                                            build.table(),
                                            build.statement().session().currentSchema())
                                    .orElse(null)
                            instanceof Table table
                    && !workload.sizes().of(table).isUnknown()) {
                Index index = table.indexes().stream()
                        .filter(each -> build.index() != null
                                && each.isNamed(build.index().name()))
                        .findFirst()
                        .orElse(null);
                if (build.kind() != Build.Kind.CREATE_INDEX || readsRows(build, table, index, workload)) {
                    requests.add(PlanRequest.ofBuild(build, table, index));
                }
            }
        }
        Planner planner = workload.advisor().orElseThrow().planner();
        return requests.stream()
                .filter(request -> planner.plans(request.query()))
                .toList();
    }

    /** Other CREATE INDEX statements only record the schema: the table is still empty, or the index stands already. */
    private static boolean readsRows(Build build, Table table, @Nullable Index index, Workload workload) {
        SourceSpan span = build.statement().span();
        boolean ownFile = table.span().file().equals(span.file());
        boolean loaded = TableWrites.of(workload, table, Write.Kind.INSERT).stream()
                .anyMatch(load -> !load.write().fromValues()
                        && load.statement().span().file().equals(span.file())
                        && load.statement().span().start() < span.start());
        if (loaded || (ownFile && workload.isFilledWhenCreated(table))) {
            return true;
        }
        // One that another file has since dropped for good is history.
        if (index == null
                && build.index() != null
                && !build.statement().context().stored()
                && workload.catalog()
                        .fileThatDrops(table, build.index().name())
                        .filter(file -> !file.equals(span.file()))
                        .isPresent()) {
            return false;
        }
        boolean stands = index != null
                && !table.stats().index(index).equals(TableStats.IndexStats.NONE)
                && !build.statement().context().stored()
                && !(index.name() != null
                        && workload.catalog().dropsIndex(table, index.name().name()));
        return !stands && !ownFile;
    }
}
