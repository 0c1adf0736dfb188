package goldilint.cli.report.ci;

import goldilint.cli.io.Resources;
import goldilint.cli.patch.SafeEdits;
import goldilint.cli.report.Annotation;
import goldilint.cli.report.Json;
import goldilint.cli.report.Report;
import goldilint.cli.report.ReportWords;
import goldilint.cli.report.RulePages;
import goldilint.finding.Finding;
import goldilint.lint.grading.Rules;
import goldilint.source.Edit;
import goldilint.source.Prose;
import goldilint.source.SourceFile;
import goldilint.source.SourceSpan;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** SARIF 2.1.0, within the limits of GitHub code scanning. */
public final class SarifReport {
    private static final int MOST_RESULTS = 25_000;
    private static final int MOST_RELATED_LOCATIONS = 999;
    private static final int SQL_CHARACTERS = 2500;

    private SarifReport() {}

    public static String render(Report report, SafeEdits edits) {
        List<String> rules = Rules.ids();
        Json driver = new Json()
                .put("name", "goldilint")
                .put("version", Resources.version())
                .put("rules", rules.stream().map(SarifReport::rule).toList());
        Json run = new Json()
                .put("tool", new Json().put("driver", driver))
                .put("columnKind", "utf16CodeUnits")
                .put("invocations", List.of(invocation(report)))
                .put(
                        "results",
                        report.entries().stream()
                                .limit(MOST_RESULTS)
                                .map(entry -> result(entry, rules)
                                        .put("fixes", fixes(entry.finding(), edits.of(entry.finding()))))
                                .toList());
        return Json.render(new Json()
                .put(
                        "$schema",
                        "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json")
                .put("version", "2.1.0")
                .put("runs", List.of(run)));
    }

    private static Json rule(String id) {
        Json summary = message(RulePages.summary(id));
        String page = RulePages.markdown(id);
        return new Json()
                .put("id", id)
                .put("shortDescription", summary)
                .put("fullDescription", summary)
                .put("help", new Json().put("text", page).put("markdown", page))
                .put("properties", new Json().put("tags", List.of("performance", "sql")));
    }

    private static Json invocation(Report report) {
        List<String> remarks = new ArrayList<>();
        for (Report.ProjectSummary project : report.projects()) {
            remarks.add(ReportWords.coverage(project));
            remarks.addAll(project.statistics().sentences());
            remarks.addAll(project.remarks());
        }
        remarks.addAll(ReportWords.staleBaseline(report));
        if (report.entries().size() > MOST_RESULTS) {
            remarks.add("Only the first " + Prose.count(MOST_RESULTS, "finding") + " are listed.");
        }
        return new Json()
                .put("executionSuccessful", true)
                .put(
                        "toolExecutionNotifications",
                        remarks.stream()
                                .map(remark -> new Json().put("level", "note").put("message", message(remark)))
                                .toList());
    }

    private static Json result(Report.Entry entry, List<String> rules) {
        Finding finding = entry.finding();
        List<Finding.Related> related =
                finding.related().stream().limit(MOST_RELATED_LOCATIONS).toList();
        return new Json()
                .put("ruleId", finding.rule())
                .put("ruleIndex", rules.indexOf(finding.rule()))
                .put("level", finding.severity().id())
                .put(
                        "message",
                        new Json().put("text", escaped(Annotation.full(finding, SQL_CHARACTERS)) + links(related)))
                .put("locations", List.of(location(finding.span())))
                .put(
                        "relatedLocations",
                        IntStream.range(0, related.size())
                                .mapToObj(at -> location(related.get(at).span())
                                        .put("id", at + 1)
                                        .put("message", message(related.get(at).message())))
                                .toList())
                .put(
                        "partialFingerprints",
                        new Json().put("goldilint/v1", entry.fingerprint().get()));
    }

    private static @Nullable List<Json> fixes(Finding finding, List<Edit> edits) {
        Finding.Advice advice = finding.advice();
        if (advice == null || edits.isEmpty()) {
            return null;
        }
        Map<SourceFile, List<Json>> byFile = new LinkedHashMap<>();
        edits.stream()
                .sorted(Comparator.comparing(Edit::span))
                .forEach(edit -> byFile.computeIfAbsent(edit.span().file(), first -> new ArrayList<>())
                        .add(new Json()
                                .put("deletedRegion", region(edit.span()))
                                .put("insertedContent", new Json().put("text", edit.text()))));
        List<Json> changes = byFile.entrySet().stream()
                .map(each -> new Json()
                        .put("artifactLocation", artifact(each.getKey()))
                        .put("replacements", each.getValue()))
                .toList();
        return List.of(
                new Json().put("description", message(advice.fix().action())).put("artifactChanges", changes));
    }

    private static Json location(SourceSpan span) {
        return new Json()
                .put(
                        "physicalLocation",
                        new Json()
                                .put("artifactLocation", artifact(span.file()))
                                .put("region", region(span)));
    }

    private static Json region(SourceSpan span) {
        return new Json()
                .put("startLine", span.line())
                .put("startColumn", span.column())
                .put("endLine", span.endLine())
                .put("endColumn", span.endColumn());
    }

    private static Json artifact(SourceFile file) {
        String uri = URLEncoder.encode(file.name(), StandardCharsets.UTF_8)
                .replace("+", "%20")
                .replace("%2F", "/");
        return new Json().put("uri", uri).put("uriBaseId", "%SRCROOT%");
    }

    /** GitHub shows a related location only where the message links to its id. */
    private static String links(List<Finding.Related> related) {
        return IntStream.range(0, related.size())
                .mapToObj(at -> "[" + escaped(related.get(at).span().toString().replaceAll("[\\\\\\[\\]]", "\\\\$0"))
                        + "](" + (at + 1) + ")")
                .collect(Collectors.joining(", ", related.isEmpty() ? "" : "\nRelated: ", ""));
    }

    private static Json message(String text) {
        return new Json().put("text", escaped(text));
    }

    /** In a message, braces would mark a placeholder and {@code [a](b)} a link. */
    private static String escaped(String text) {
        return text.replace("{", "{{").replace("}", "}}").replace("](", "] (");
    }
}
