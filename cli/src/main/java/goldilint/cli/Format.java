package goldilint.cli;

import goldilint.cli.io.InputFiles;
import goldilint.cli.patch.PatchReport;
import goldilint.cli.patch.SafeEdits;
import goldilint.cli.report.FixScript;
import goldilint.cli.report.JsonReport;
import goldilint.cli.report.Report;
import goldilint.cli.report.TextReport;
import goldilint.cli.report.ci.GithubReport;
import goldilint.cli.report.ci.GitlabReport;
import goldilint.cli.report.ci.JunitReport;
import goldilint.cli.report.ci.MarkdownReport;
import goldilint.cli.report.ci.SarifReport;
import goldilint.cli.report.html.HtmlReport;
import goldilint.source.FileNames;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** The formats of a check's report. */
enum Format {
    TEXT,
    JSON,
    HTML,
    SQL,
    PATCH,
    SARIF,
    GITHUB,
    GITLAB,
    JUNIT,
    MARKDOWN;

    /** The format that a file's ending suggests. */
    static Format forFile(Path file) {
        return switch (FileNames.endingOf(file.toString())) {
            case "json" -> JSON;
            case "html", "htm" -> HTML;
            case "sql" -> SQL;
            case "patch", "diff" -> PATCH;
            case "sarif" -> SARIF;
            case "github" -> GITHUB;
            case "gitlab" -> GITLAB;
            case "junit", "xml" -> JUNIT;
            case "markdown", "md" -> MARKDOWN;
            default -> TEXT;
        };
    }

    byte[] render(Report report, TextReport.Style style, InputFiles inputs) {
        String text = switch (this) {
            case TEXT -> TextReport.render(report, style);
            case JSON -> JsonReport.render(report);
            case HTML -> HtmlReport.render(report);
            case SQL -> FixScript.render(report);
            case PATCH -> PatchReport.render(report.findings(), inputs, style.verbose());
            case SARIF -> SarifReport.render(report, new SafeEdits(report.findings(), inputs));
            case GITHUB -> GithubReport.render(report);
            case GITLAB -> GitlabReport.render(report);
            case MARKDOWN -> MarkdownReport.render(report);
            case JUNIT -> JunitReport.render(report);
        };
        return text.getBytes(this == PATCH ? PatchReport.BYTES : StandardCharsets.UTF_8);
    }
}
