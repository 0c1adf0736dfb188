package goldilint.rule.plan;

import goldilint.advice.Assessment;
import goldilint.advice.PlanComparison;
import goldilint.algebra.Query;
import goldilint.algebra.TableUse;
import goldilint.catalog.Table;
import goldilint.engine.Planner;
import goldilint.optimizer.PlanNode;
import goldilint.optimizer.PlanOption;
import goldilint.rule.Workload;
import goldilint.source.MissingInput;
import goldilint.source.Prose;
import goldilint.sql.ddl.Build;
import java.util.List;
import java.util.Objects;

/**
 * The messages of missing-parallel.
 *
 * @param longSeconds the serial time from which it reports a statement
 */
record SerialWords(Assessment<PlanComparison> assessment, double longSeconds, Workload workload) {

    static final String CONSUMER_CAVEAT =
            " Neither time counts the code that takes its rows, which may take far longer.";

    String serial() {
        if (assessment.missing() == MissingInput.TABLE_SIZE) {
            return subject() + " runs serially, which matters " + fromSize() + ".";
        }
        String state = now().plan().degree().value() > 1 ? " reads in parallel but writes serially," : " runs serially";
        return subject() + state + " and takes " + times() + "."
                + cause(
                        assessment.comparison(),
                        workload.advisor().orElseThrow().planner()) + caveat();
    }

    /** What keeps the statement serial, if the advised way does away with it. */
    static String cause(PlanComparison comparison, Planner planner) {
        PlanOption now = comparison.current();
        PlanOption advised = comparison.advised();
        return planner.whySerial(now.request(), now.plan())
                .filter(why ->
                        planner.whySerial(advised.request(), advised.plan()).isEmpty())
                .map(why -> " " + why)
                .orElse("");
    }

    String ignored(Planner.IgnoredHint hint) {
        if (!assessment.comparison().advisesChange()) {
            return hint.sentence()
                    + (assessment.missing() == null
                            ? "; the statement takes " + Prose.time(now().seconds())
                                    + " and would gain little from parallel execution."
                            : ".");
        }
        return assessment.missing() == MissingInput.TABLE_SIZE
                ? hint.sentence() + ". That matters " + fromSize() + "."
                : hint.sentence() + ". The statement takes " + times() + "." + caveat();
    }

    /** Serial time grows in step with the data, so the size follows from today's. */
    String breakEven() {
        Table table = slowestTable();
        double rows = workload.sizes().of(table).isUnknown()
                ? now().request().assumptions().unknownRows()
                : workload.sizes().rows(table);
        double share = longSeconds / Math.max(now().simulated().serialSeconds(), Double.MIN_NORMAL);
        return "A serial run takes " + Prose.time(longSeconds) + " or more once "
                + table.name().name() + " has about " + Prose.roughly(Math.min(1e15, rows * share)) + " rows.";
    }

    private PlanOption now() {
        return assessment.comparison().current();
    }

    private PlanOption advised() {
        return assessment.comparison().advised();
    }

    private Table slowestTable() {
        return Objects.requireNonNull(now().simulated()
                        .slowest(step -> step.node().access() != null)
                        .orElseThrow()
                        .node()
                        .access())
                .use()
                .table();
    }

    private String times() {
        String how =
                advised().plan().scansBeyond(now().plan()).isEmpty() ? "at degree " : "with a full scan at degree ";
        return Prose.time(now().seconds()) + "; " + how + advised().plan().highestDegree() + " it would take "
                + Prose.time(advised().seconds());
    }

    private String fromSize() {
        List<PlanNode> unsized = now().plan().tableReads().stream()
                .filter(read -> read.source() instanceof TableUse use
                        && workload.sizes().of(use.table()).isUnknown())
                .toList();
        String size = unsized.isEmpty()
                ? "even if its sources of unknown size are small"
                : "at about "
                        + Prose.count((double) now().request().assumptions().unknownRows()) + " rows or more in "
                        + Prose.list(PlanNode.tableNames(unsized));
        return size + ": it would then take " + Prose.time(now().seconds()) + ", against "
                + Prose.time(advised().seconds()) + " at degree "
                + advised().plan().highestDegree();
    }

    private String caveat() {
        MissingInput missing = assessment.missing();
        return missing == null
                ? ""
                : switch (missing) {
                    case HARDWARE -> " The storage speed is assumed. " + breakEven();
                    case COLUMN_STATISTICS -> " The selectivity of its conditions is assumed. " + breakEven();
                    case PLAN ->
                        " A faster plan has nearly the same optimizer cost, so "
                                + workload.dialect().title() + " may choose that instead.";
                    case INDEXES -> " This assumes that no index can answer it: the project has no DDL for the table.";
                    case CONSUMER -> CONSUMER_CAVEAT;
                    case VIEW_READERS -> " This assumes that the whole view is read.";
                    default -> "";
                };
    }

    private String subject() {
        Build build = now().request().build();
        if (build != null) {
            return switch (build.kind()) {
                case CREATE_TABLE_AS -> "The load of " + build.table().name();
                case CREATE_INDEX, REBUILD_INDEX ->
                    "The index build on " + build.table().name();
                case MOVE_TABLE -> "The move of " + build.table().name();
            };
        }
        Query query = now().request().query();
        String read = slowestTable().name().name();
        return switch (query.kind()) {
            case SELECT -> "The query on " + read;
            case INSERT -> "The load from " + read;
            case UPDATE, DELETE, MERGE ->
                "The " + query.kind() + " of "
                        + query.writes().stream()
                                .map(write -> write.table().name().name())
                                .findFirst()
                                .orElse(read);
        };
    }
}
