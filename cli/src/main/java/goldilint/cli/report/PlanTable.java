package goldilint.cli.report;

import goldilint.cli.report.TextPage.Ink;
import goldilint.finding.ExecutionPlans;
import goldilint.finding.PlanStep;
import goldilint.source.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An execution plan with its figures in words, for the text and the page. */
public record PlanTable(String title, List<Row> steps) {
    private static final List<String> HEADINGS =
            List.of("Id", "Operation", "Name", "Starts", "Rows", "Buffers", "Time");

    /** A figure that is not known is empty. The costliest step is the one with the most time of its own. */
    public record Row(
            int id,
            String indent,
            String operation,
            String name,
            String starts,
            String rows,
            String buffers,
            String time,
            boolean costliest) {}

    /** The plans that there are: the base's, simulated, supplied, advised. */
    public static List<PlanTable> of(ExecutionPlans plans) {
        return Stream.of(
                        of("Plan before the change", plans.base()),
                        of(plans.base().isEmpty() ? "Simulated plan" : "Plan after the change", plans.current()),
                        of("Supplied plan", plans.supplied()),
                        of("Advised plan", plans.advised()))
                .filter(table -> !table.steps.isEmpty())
                .toList();
    }

    /** The plans of a statement on the base and now. */
    public static String beforeAndAfter(ExecutionPlans plans) {
        TextPage page = new TextPage(false);
        of(plans).stream().limit(2).forEach(table -> table.print(page));
        return page.toString().strip();
    }

    /** In the layout of DBMS_XPLAN. */
    public void print(TextPage page) {
        List<List<String>> rows = new ArrayList<>(List.of(HEADINGS));
        for (Row row : steps) {
            rows.add(List.of(
                    String.valueOf(row.id()),
                    row.indent() + row.operation(),
                    row.name(),
                    row.starts(),
                    row.rows(),
                    row.buffers(),
                    row.time()));
        }
        StringBuilder layout = new StringBuilder("|");
        int[] widths = TextPage.widthsOf(rows);
        for (int column = 0; column < widths.length; column++) {
            layout.append((column == 1 || column == 2 ? " %-" : " %") + widths[column] + "s |");
        }
        List<String> lines = rows.stream()
                .map(row -> layout.toString().formatted(row.toArray()))
                .toList();
        String rule = "-".repeat(lines.get(0).length());
        page.endLine().line(Ink.BOLD, title);
        page.line(Ink.DIM, rule).line(Ink.PLAIN, lines.get(0)).line(Ink.DIM, rule);
        lines.stream().skip(1).forEach(line -> page.line(Ink.PLAIN, line));
        page.line(Ink.DIM, rule);
    }

    private static PlanTable of(String title, List<PlanStep> steps) {
        int costliest = costliest(steps);
        return new PlanTable(
                title,
                IntStream.range(0, steps.size())
                        .mapToObj(id -> row(id, steps.get(id), id == costliest))
                        .toList());
    }

    private static Row row(int id, PlanStep step, boolean costliest) {
        return new Row(
                id,
                " ".repeat(step.depth()),
                step.operation(),
                Objects.toString(step.object(), ""),
                text(Unit.COUNT, step.starts()),
                text(Unit.COUNT, step.rows()),
                text(Unit.COUNT, step.logicalReads()),
                text(Unit.SECONDS, step.seconds()),
                costliest);
    }

    private static String text(Unit unit, double figure) {
        return Double.isFinite(figure) ? unit.format(figure) : "";
    }

    /** Gives -1 where no step has a time, but for the statement as a whole. */
    private static int costliest(List<PlanStep> steps) {
        int costliest = -1;
        double most = 0;
        for (int id = 1; id < steps.size(); id++) {
            double own = PlanStep.ownSeconds(steps, id);
            if (own > most) {
                most = own;
                costliest = id;
            }
        }
        return costliest;
    }
}
