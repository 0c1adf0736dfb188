package goldilint.cli.report.ci;

import goldilint.cli.report.CostChanges;
import goldilint.cli.report.PlanTable;
import goldilint.cli.report.Report;
import goldilint.cli.report.ReportWords;
import goldilint.finding.ExecutionPlans;
import goldilint.finding.Finding;
import goldilint.finding.Fix;
import goldilint.finding.Severity;
import goldilint.source.Prose;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A short comment for a pull request, or a job summary. */
public final class MarkdownReport {
    /** GitHub takes 65,536 characters in a comment. Its job summaries, and GitLab's comments, may be longer. */
    static final int MOST_BYTES = 60_000;

    private static final int FINDINGS = 10;
    private static final int NOTES = 20;
    private static final int SQL_CHARACTERS = 4_000;
    private static final int PLAN_STEPS = 25;

    /** Kept back for the closing lines. */
    private static final int SPARE_BYTES = 1_000;

    private final StringBuilder page = new StringBuilder();
    private int bytes;

    private MarkdownReport() {}

    public static String render(Report report) {
        MarkdownReport comment = new MarkdownReport();
        comment.add("### goldilint: " + ReportWords.tally(report) + "\n\n");
        CostChanges changes = report.changes();
        if (changes != null) {
            comment.add(Markdown.text(changes.headline()) + "\n\n");
            changes.tables().forEach(comment::table);
        }
        // What the change brought comes before what was there.
        Map<Boolean, List<Report.Entry>> byNote = report.entries().stream()
                .sorted(Comparator.comparing(entry -> Boolean.FALSE.equals(entry.isNew())))
                .collect(Collectors.partitioningBy(entry -> entry.finding().severity() == Severity.NOTE));
        List<Report.Entry> notes = byNote.getOrDefault(true, List.of());
        comment.list(byNote.getOrDefault(false, List.of()), FINDINGS, MarkdownReport::finding, "finding");
        if (!notes.isEmpty()) {
            comment.page.append("<details><summary>" + Prose.count(notes.size(), "note") + "</summary>\n\n");
            comment.list(notes, NOTES, entry -> "- " + heading(entry) + "\n", "note");
            comment.page.append("\n</details>\n\n");
        }
        for (Report.ProjectSummary project : report.projects()) {
            String name = report.projects().size() == 1 ? "" : "- " + Markdown.code(project.folder()) + ": ";
            comment.add(name + Markdown.text(ReportWords.coverage(project)) + "\n");
        }
        comment.add("\n" + Markdown.text(ReportWords.hidden(report)));
        return comment.page.toString().stripTrailing() + "\n";
    }

    private void table(CostChanges.Listing listing) {
        add(Markdown.row(listing.title(), "Before", "After", "Change") + "|---|--:|--:|---|\n"
                + listing.rows().stream()
                        .map(row -> Markdown.row(Markdown.code(row.place()), row.before(), row.after(), row.change()))
                        .collect(Collectors.joining())
                + (listing.more().isEmpty() ? "" : Markdown.row(listing.more(), "", "", "")) + "\n");
    }

    private void list(List<Report.Entry> entries, int most, Function<Report.Entry, String> written, String noun) {
        int shown = 0;
        while (shown < Math.min(most, entries.size()) && add(written.apply(entries.get(shown)))) {
            shown++;
        }
        if (shown < entries.size()) {
            page.append("\nAnd " + Prose.count(entries.size() - shown, "more " + noun)
                    + ": see the text or HTML report.\n\n");
        }
    }

    private static String heading(Report.Entry entry) {
        Finding finding = entry.finding();
        return "**" + finding.severity().id() + "** " + Markdown.code(finding.rule()) + " at "
                + Markdown.code(finding.span().toString())
                + (Boolean.FALSE.equals(entry.isNew()) ? " (not new)" : "") + ": " + Markdown.text(finding.message());
    }

    private static String finding(Report.Entry entry) {
        Finding.Advice advice = entry.finding().advice();
        if (advice == null) {
            return heading(entry) + "\n\n";
        }
        Fix fix = advice.fix();
        ExecutionPlans plans = advice.evidence().plans();
        boolean bothPlans = !plans.base().isEmpty()
                && Math.max(plans.base().size(), plans.current().size()) <= PLAN_STEPS;
        return heading(entry) + "\n\n<details><summary>" + (bothPlans ? "The fix, and both plans" : "The fix")
                + "</summary>\n\nFix: " + Markdown.text(fix.action()) + "\n\n"
                + (fix.sql().length() <= SQL_CHARACTERS
                        ? Markdown.block("sql", fix.sql())
                        : "The SQL is long: see `goldilint check --format sql`.\n")
                + (fix.cost().isEmpty() ? "" : "\nIts cost: " + Markdown.text(fix.cost()) + "\n")
                + (bothPlans ? "\n" + Markdown.block("text", PlanTable.beforeAndAfter(plans)) : "")
                + "\n</details>\n\n";
    }

    /** A part that does not fit is left out whole, so that no markup stays open. */
    private boolean add(String part) {
        int more = part.getBytes(StandardCharsets.UTF_8).length;
        boolean fits = bytes + more <= MOST_BYTES - SPARE_BYTES;
        if (fits) {
            page.append(part);
            bytes += more;
        }
        return fits;
    }
}
