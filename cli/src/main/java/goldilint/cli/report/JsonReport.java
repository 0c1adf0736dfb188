package goldilint.cli.report;

import goldilint.catalog.ObjectName;
import goldilint.finding.Evidence;
import goldilint.finding.ExecutionPlans;
import goldilint.finding.Figure;
import goldilint.finding.Finding;
import goldilint.finding.Fix;
import goldilint.finding.Input;
import goldilint.finding.PlanStep;
import goldilint.finding.Sensitivity;
import goldilint.lint.reading.Counts;
import goldilint.rule.change.CostChange;
import goldilint.rule.measured.Accuracy;
import goldilint.source.MissingInput;
import goldilint.source.SourceSpan;
import goldilint.source.Unit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The report for programs. */
public final class JsonReport {
    private JsonReport() {}

    public static String render(Report report) {
        CostChanges changes = report.changes();
        return Json.render(new Json()
                .put(
                        "findings",
                        report.entries().stream().map(JsonReport::finding).toList())
                .put(
                        "changes",
                        changes == null
                                ? null
                                : changes.all().stream().map(JsonReport::change).toList())
                .put("summary", summary(report)));
    }

    public static Json span(SourceSpan span) {
        return new Json()
                .put("file", span.file().name())
                .put("line", span.line())
                .put("column", span.column());
    }

    public static Json table(@Nullable ObjectName table) {
        return table == null
                ? new Json()
                : new Json().put("table", table.name()).put("schema", table.schema());
    }

    public static Json evidence(Evidence evidence) {
        Sensitivity sensitivity = evidence.sensitivity();
        return new Json()
                .put("model", evidence.model())
                .put("inputs", evidence.inputs().stream().map(JsonReport::input).toList())
                .put("current", figures(evidence.current()))
                .put("advised", evidence.advised().isEmpty() ? null : figures(evidence.advised()))
                .put("measured", evidence.measured().isEmpty() ? null : figures(evidence.measured()))
                .put(
                        "options",
                        evidence.options().stream().map(JsonReport::option).toList())
                .put("range", sensitivity == null ? null : sensitivity(sensitivity))
                .put("break_even", evidence.breakEven())
                .putAll(plans(evidence.plans()));
    }

    public static Json plans(ExecutionPlans plans) {
        return new Json()
                .put("plan", steps(plans.current()))
                .put("advised_plan", steps(plans.advised()))
                .put("supplied_plan", steps(plans.supplied()))
                .put("base_plan", steps(plans.base()))
                .put("plan_notes", plans.notes().isEmpty() ? null : plans.notes());
    }

    private static @Nullable List<Json> steps(List<PlanStep> steps) {
        return steps.isEmpty() ? null : steps.stream().map(JsonReport::step).toList();
    }

    private static Json change(CostChange change) {
        MissingInput guess = change.missing();
        return span(change.span())
                .put("before", figures(change.before().figures()))
                .put("after", figures(change.after().figures()))
                .put("lacking", guess == null ? null : guess.id());
    }

    private static Json step(PlanStep step) {
        return new Json()
                .put("depth", step.depth())
                .put("operation", step.operation())
                .putNullable("object", step.object())
                .put("starts", step.starts())
                .put("rows", step.rows())
                .put("logical_reads", step.logicalReads())
                .put("seconds", step.seconds());
    }

    private static Json finding(Report.Entry entry) {
        Finding finding = entry.finding();
        MissingInput missing = finding.missing();
        Finding.Advice advice = finding.advice();
        return new Json()
                .put("rule", finding.rule())
                .put("severity", finding.severity().id())
                .putAll(span(finding.span()))
                .put("end_line", finding.span().endLine())
                .putAll(table(finding.table()))
                .put("message", finding.message())
                .put("lacking", missing == null ? null : missing.id())
                .putAll(advice == null ? new Json() : advice(advice))
                .put(
                        "related",
                        finding.related().stream()
                                .map(related -> span(related.span()).put("message", related.message()))
                                .toList())
                .put("new", entry.isNew())
                .put("fingerprint", entry.fingerprint().get());
    }

    private static Json advice(Finding.Advice advice) {
        Fix fix = advice.fix();
        return new Json()
                .put("saves", advice.saving().text())
                .put("action", fix.action())
                .put("fix", fix.sql())
                .put("cost", fix.cost())
                .put(
                        "alternatives",
                        fix.alternatives().stream()
                                .map(other -> new Json()
                                        .put("action", other.action())
                                        .put("fix", other.sql())
                                        .put("cost", other.cost()))
                                .toList())
                .put("evidence", evidence(advice.evidence()));
    }

    private static Json input(Input input) {
        return new Json()
                .put("name", input.name())
                .put("value", input.value())
                .put("origin", input.origin().id())
                .put("file", input.file().isEmpty() ? null : input.file());
    }

    private static Json figures(List<Figure> figures) {
        Json json = new Json();
        for (Figure figure : figures) {
            String key = figure.metric().key();
            if (figure.metric().unit() == Unit.FLAG) {
                json.put(key, figure.value() != 0);
            } else {
                json.put(key, figure.value());
            }
        }
        return json;
    }

    private static Json option(Evidence.Option option) {
        return new Json()
                .put("name", option.name())
                .put("advised", option.advised())
                .put("figures", figures(option.figures()))
                .put("remark", option.remark().isEmpty() ? null : option.remark());
    }

    private static Json sensitivity(Sensitivity sensitivity) {
        return new Json()
                .put("figure", sensitivity.metric().key())
                .put(
                        "current",
                        List.of(
                                sensitivity.current().low(),
                                sensitivity.current().high()))
                .put(
                        "advised",
                        List.of(
                                sensitivity.advised().low(),
                                sensitivity.advised().high()))
                .put("matters_most", sensitivity.decisiveInput());
    }

    private static Json summary(Report report) {
        List<String> dialects = report.projects().stream()
                .map(project -> project.dialect().id())
                .distinct()
                .toList();
        return counts(report.counts())
                .put("dialect", dialects.size() == 1 ? dialects.get(0) : null)
                .put("suppressed", report.suppressed())
                .put("baselined", report.baselined())
                .put("base", report.changes() == null ? null : report.changes().base())
                .put("stale_baseline", report.staleBaseline())
                .put(
                        "projects",
                        report.projects().stream().map(JsonReport::project).toList());
    }

    private static Json project(Report.ProjectSummary project) {
        Accuracy accuracy = project.accuracy();

        return new Json()
                .put("folder", project.folder())
                .put("dialect", project.dialect().id())
                .put("dialect_inferred", project.dialectInferred())
                .putAll(counts(project.counts()))
                .put("needs_statistics", project.statistics().gaps().byRule())
                .put(
                        "unsized",
                        project.statistics().gaps().unsized().stream()
                                .map(each -> new Json()
                                        .put("table", each.table().toString())
                                        .put("statements", each.statements()))
                                .toList())
                .put(
                        "accuracy",
                        accuracy == null
                                ? null
                                : new Json()
                                        .put("compared", accuracy.statements().size())
                                        .put("within_2x", accuracy.close())
                                        .put("not_compared", accuracy.notCompared()))
                .put("remarks", project.remarks());
    }

    private static Json counts(Counts counts) {
        return new Json()
                .put("files", counts.files())
                .put("statements", counts.statements())
                .put("queries", counts.queries())
                .put("skipped", counts.skipped())
                .put("unreadable", counts.unreadable())
                .put("tables", counts.tables());
    }
}
