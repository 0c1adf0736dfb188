package goldilint.cli.report;

import goldilint.engine.SqlText;
import goldilint.finding.Finding;
import goldilint.finding.Fix;
import goldilint.finding.Severity;
import goldilint.source.Dialect;
import goldilint.source.MissingInput;
import goldilint.sql.ddl.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A script for review: the schema fixes to run, then everything else as comments. */
public final class FixScript {
    private static final int COMMENT_WIDTH = 100;

    private final StringBuilder script = new StringBuilder();

    /** A finding that has a fix. */
    private record Item(Finding finding, Finding.Advice advice) {
        String table() {
            return String.valueOf(finding.table());
        }

        /** Two findings may have the very same fix. */
        List<String> key() {
            return List.of(table(), advice.fix().sql());
        }

        boolean isSafeToRun() {
            return advice.fix().kind() != Fix.Kind.REWRITE && finding.severity() != Severity.NOTE;
        }

        boolean onlyIndexes() {
            return advice.fix().kind() == Fix.Kind.INDEX;
        }
    }

    private FixScript() {}

    public static String render(Report report) {
        IdentityHashMap<Report.ProjectSummary, List<Item>> itemsByProject = new IdentityHashMap<>();
        for (Report.Entry entry : report.entries()) {
            Finding.Advice advice = entry.finding().advice();
            if (advice != null) {
                itemsByProject
                        .computeIfAbsent(entry.project(), none -> new ArrayList<>())
                        .add(new Item(entry.finding(), advice));
            }
        }
        boolean oneDatabase = itemsByProject.values().stream()
                        .filter(items -> items.stream().anyMatch(Item::isSafeToRun))
                        .count()
                <= 1;
        FixScript fixes = new FixScript();
        fixes.comment(
                Schema.FIX_SCRIPT_HEADING + ". Review each one, and its cost, before you run it. None drops data.");
        if (!oneDatabase) {
            fixes.comment(
                    "These fixes are for several databases, so all are commented out. To get a runnable script, check"
                            + " one project: goldilint check FOLDER --format sql");
        }
        report.projects()
                .forEach(project ->
                        fixes.project(project, itemsByProject.getOrDefault(project, List.of()), oneDatabase));
        return fixes.script.toString();
    }

    /**
     * A rebuild restates its table as it stands today, so it would undo another fix for the same table. New indexes, and
     * fixes for different tables, are independent. The one that saves most comes first.
     */
    private void project(Report.ProjectSummary project, List<Item> items, boolean live) {
        script.append('\n');
        comment("Project " + project.folder() + ". " + ReportWords.coverage(project));
        Map<String, Item> firstByTable = new HashMap<>();
        Map<List<String>, Item> toRun = new LinkedHashMap<>();
        List<Item> others = new ArrayList<>();
        for (Item item : items) {
            Item earlier = item.isSafeToRun() ? firstByTable.putIfAbsent(item.table(), item) : null;
            boolean independent = earlier == null || (earlier.onlyIndexes() && item.onlyIndexes());
            if (!item.isSafeToRun() || !independent || toRun.putIfAbsent(item.key(), item) != null) {
                others.add(item);
            }
        }
        if (toRun.isEmpty()) {
            comment("There is nothing to run.");
        } else if (live) {
            stopAtFirstError(project.dialect());
        }
        for (Item item : toRun.values()) {
            heading(item);
            String sql = item.advice().fix().sql().strip();
            if (live) {
                boolean needsBatchEnd = project.dialect().isTsql() && !sql.endsWith("\nGO");
                script.append('\n').append(sql).append(needsBatchEnd ? "\nGO\n" : "\n");
            } else {
                commentOut(sql);
            }
        }
        for (Item item : others) {
            other(item, toRun.getOrDefault(item.key(), firstByTable.get(item.table())), project.statistics());
        }
    }

    /** A table must not be renamed after its copy has failed. */
    private void stopAtFirstError(Dialect dialect) {
        if (dialect.isTsql()) {
            comment("Run it with sqlcmd -b -x -I, which stops at the first error and leaves names as they are.");
            script.append("\nSET XACT_ABORT ON;\nGO\n");
        } else {
            comment("Run it with SQL*Plus or SQLcl.");
            script.append("\nSET DEFINE OFF\nWHENEVER SQLERROR EXIT FAILURE\n");
        }
    }

    private void other(Item item, @Nullable Item above, StatisticsAdvice statistics) {
        heading(item);
        Fix fix = item.advice().fix();
        if (above != null && above.advice().fix().sql().equals(fix.sql())) {
            comment("The fix above for " + item.table() + " is the same.");
            return;
        }
        MissingInput missing = item.finding().missing();
        String guess = missing == null ? "" : " " + statistics.whyANote(missing);
        if (fix.kind() == Fix.Kind.REWRITE) {
            comment("This is an edit to make in your own SQL." + guess);
        } else if (item.isSafeToRun() && above != null) {
            comment("Commented out, because a fix above " + (above.onlyIndexes() ? "indexes" : "rebuilds")
                    + " the same table. Apply that one, then check again.");
        } else {
            comment("Commented out, because it " + (missing == null ? "is only a note." : "rests on an assumption.")
                    + guess);
        }
        commentOut(fix.sql().strip());
    }

    private void heading(Item item) {
        Finding finding = item.finding();
        Fix fix = item.advice().fix();
        script.append("\n-- ").append("=".repeat(COMMENT_WIDTH - 3)).append('\n');
        comment(finding.severity().id() + " " + finding.rule() + " at " + finding.span());
        comment(finding.message());
        comment("Fix: " + fix.action());
        comment("Gain: " + item.advice().saving().text());
        if (!fix.cost().isEmpty()) {
            comment("Cost: " + fix.cost());
        }
    }

    private void commentOut(String sql) {
        script.append("--\n").append(SqlText.comment(sql.indent(2))).append('\n');
    }

    private void comment(String words) {
        script.append(SqlText.comment(new TextPage(false).paragraph("", words).toString()))
                .append('\n');
    }
}
