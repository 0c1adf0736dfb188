package goldilint.cli.report;

import static goldilint.cli.report.EvidenceText.label;

import goldilint.cli.report.TextPage.Ink;
import java.util.List;
import java.util.Optional;

/** The end of the text report: what a change costs, what was read, what was lacking, and the next step. */
public record TextSummary(TextPage page, boolean verbose) {
    public void print(Report report) {
        Optional.ofNullable(report.changes()).ifPresent(this::changes);
        page.line(Ink.BOLD, ReportWords.tally(report) + ". " + ReportWords.hidden(report));
        for (Report.ProjectSummary project : report.projects()) {
            String indent = report.projects().size() > 1 ? "  " : "";
            if (!indent.isEmpty()) {
                page.line(Ink.BOLD, project.folder());
            }
            page.paragraph(indent, ReportWords.coverage(project));
            report.statisticsSentences(project).forEach(sentence -> advice(indent, sentence));
            project.remarks().forEach(remark -> page.paragraph(indent, remark));
        }
        TextPage.firstFew(ReportWords.staleBaseline(report), verbose).forEach(sentence -> page.paragraph("", sentence));
        if (!report.staleBaseline().isEmpty()) {
            page.line(Ink.DIM, "To refresh the baseline: goldilint check --write-baseline FILE");
        }
        report.firstRun()
                .ifPresent(project -> nextStep(project, report.projects().size() > 1));
    }

    private void changes(CostChanges changes) {
        page.paragraph("", changes.headline());
        for (CostChanges.Listing listing : changes.tables()) {
            List<String> rows = listing.all().stream()
                    .map(row -> row.place() + "  from " + row.before() + " to " + row.after() + ": " + row.change())
                    .toList();
            page.list(label(listing.title()), TextPage.firstFew(rows, verbose));
        }
        page.endLine();
    }

    /** A command that ends it stays on one line, to be copied. */
    private void advice(String indent, String sentence) {
        String[] parts = sentence.split("(?<=:) (?=goldilint )", 2);
        page.paragraph(indent, parts[0]);
        if (parts.length > 1) {
            page.line(Ink.GREEN, indent + "  " + parts[1]);
        }
    }

    private void nextStep(Report.ProjectSummary project, boolean named) {
        StatisticsAdvice statistics = project.statistics();
        page.endLine()
                .line(
                        Ink.BOLD,
                        "No statistics were given" + (named ? " for " + project.folder() : "")
                                + ", so most rules could not be applied.")
                .line(Ink.PLAIN, "These tables' sizes matter most (statements that read each):")
                .columns(
                        "  ",
                        statistics.toSize().stream()
                                .map(each -> each.table() + " (" + each.statements() + ")")
                                .toList());
        for (StatisticsAdvice.Way way : statistics.ways()) {
            page.line(Ink.PLAIN, way.title() + ":");
            way.commands().forEach(command -> page.line(Ink.GREEN, "  " + command));
        }
    }
}
