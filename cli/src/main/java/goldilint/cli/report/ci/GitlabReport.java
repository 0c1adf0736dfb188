package goldilint.cli.report.ci;

import goldilint.cli.report.Annotation;
import goldilint.cli.report.Json;
import goldilint.cli.report.Report;
import goldilint.finding.Finding;
import goldilint.source.SourceSpan;

/** A GitLab Code Quality report. */
public final class GitlabReport {
    private GitlabReport() {}

    public static String render(Report report) {
        return Json.render(report.entries().stream().map(GitlabReport::issue).toList());
    }

    private static Json issue(Report.Entry entry) {
        Finding finding = entry.finding();
        SourceSpan span = finding.span();
        return new Json()
                .put("check_name", finding.rule())
                .put("description", Annotation.brief(finding))
                .put("fingerprint", entry.fingerprint().get())
                .put(
                        "severity",
                        switch (finding.severity()) {
                            case NOTE -> "info";
                            case WARNING -> "major";
                            case ERROR -> "critical";
                        })
                .put(
                        "location",
                        new Json()
                                .put("path", span.file().name())
                                .put(
                                        "lines",
                                        new Json().put("begin", span.line()).put("end", span.endLine())));
    }
}
