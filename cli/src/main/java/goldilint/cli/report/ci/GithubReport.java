package goldilint.cli.report.ci;

import goldilint.cli.report.Annotation;
import goldilint.cli.report.Report;
import goldilint.cli.report.TextPage;
import goldilint.cli.report.TextSummary;
import goldilint.finding.Finding;
import goldilint.finding.Severity;
import goldilint.source.SourceSpan;

/** Workflow commands, which GitHub Actions turns into annotations. It shows the first ten of each level in a step. */
public final class GithubReport {
    /** The runner cuts a message at 4,096 characters. */
    private static final int SQL_CHARACTERS = 2500;

    private GithubReport() {}

    public static String render(Report report) {
        StringBuilder commands = new StringBuilder();
        for (Finding finding : report.findings()) {
            SourceSpan span = finding.span();
            // Columns are allowed only where the annotation stays on one line.
            String extent =
                    span.line() == span.endLine() ? ",col=" + span.column() + ",endColumn=" + span.endColumn() : "";
            commands.append("::" + level(finding.severity()) + " file="
                    + property(span.file().name())
                    + ",line=" + span.line() + ",endLine=" + span.endLine() + extent
                    + ",title=" + property(finding.rule())
                    + "::" + data(Annotation.full(finding, SQL_CHARACTERS)) + "\n");
        }
        TextPage summary = new TextPage(false);
        new TextSummary(summary, false).print(report);
        return commands.append(summary).toString();
    }

    private static String level(Severity severity) {
        return severity == Severity.NOTE ? "notice" : severity.id();
    }

    private static String data(String text) {
        return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A");
    }

    private static String property(String text) {
        return data(text).replace(":", "%3A").replace(",", "%2C");
    }
}
