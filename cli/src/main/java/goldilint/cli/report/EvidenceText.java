package goldilint.cli.report;

import static goldilint.cli.report.FigureTable.textOf;

import goldilint.cli.report.TextPage.Ink;
import goldilint.finding.Evidence;
import goldilint.finding.Metric;
import goldilint.finding.Sensitivity;
import goldilint.source.Origin;
import goldilint.source.SourceSpan;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Prints a simulation: the figures, the options compared and the inputs. */
public final class EvidenceText {
    private static final int LABEL_WIDTH = 12;
    private static final int RUNNERS_UP = 2;
    private static final int FIGURES = 4;
    private static final int EXCERPT_CHARACTERS = 92;

    private EvidenceText() {}

    public static String label(String name) {
        return "  " + name + " ".repeat(Math.max(1, LABEL_WIDTH - name.length()));
    }

    public static String position(SourceSpan span) {
        return span + ":" + span.column();
    }

    /** The line on which a span starts, from the span on if the line is long. */
    public static void sourceLine(TextPage page, SourceSpan place) {
        SourceSpan span = place.inHost();
        SourceSpan line = span.file().line(span.line());
        int start = line.end() - line.start() > EXCERPT_CHARACTERS ? Math.min(span.start(), line.end()) : line.start();
        int end = Math.min(line.end(), start + EXCERPT_CHARACTERS);
        String excerpt = place.file().quotedText().substring(start, end).strip() + (end < line.end() ? " ..." : "");
        if (!excerpt.isEmpty()) {
            page.add(Ink.DIM, "  " + span.line() + " | ").line(Ink.PLAIN, excerpt);
        }
    }

    public static void figures(TextPage page, Evidence evidence, boolean verbose) {
        FigureTable table = FigureTable.of(evidence);
        List<List<String>> rows = new ArrayList<>();
        rows.add(row("", table.columns().keySet()));
        for (Metric metric : table.metrics()) {
            boolean changes = !textOf(metric, evidence.current()).equals(textOf(metric, evidence.advised()));
            boolean measured = !textOf(metric, evidence.measured()).isEmpty();
            if (verbose || measured || rows.size() == 1 || (changes && rows.size() <= FIGURES)) {
                rows.add(row(metric.label(), table.cells(metric)));
            }
        }
        page.table("    ", rows);
    }

    public static void reasoning(TextPage page, Evidence evidence, boolean verbose) {
        List<Evidence.Option> others = evidence.options().stream()
                .filter(option -> !option.advised() && !restatesToday(option, evidence))
                .toList();
        if (verbose) {
            page.list(
                    label("Compared"),
                    others.stream().map(option -> describe(option, 2)).toList());
        } else if (!others.isEmpty()) {
            page.paragraph(
                    label("Compared"),
                    others.stream()
                            .limit(RUNNERS_UP)
                            .map(option -> describe(option, 1))
                            .collect(Collectors.joining("; ")));
        }
        String breakEven = evidence.breakEven();
        if (breakEven != null) {
            page.paragraph(label("Break-even"), breakEven);
        }
        for (Origin origin : Origin.values()) {
            if (verbose || origin == Origin.ASSUMED) {
                inputs(page, evidence, origin);
            }
        }
        Sensitivity sensitivity = evidence.sensitivity();
        if (sensitivity != null) {
            page.paragraph(label("Range"), ReportWords.sensitivity(sensitivity));
        }
    }

    private static void inputs(TextPage page, Evidence evidence, Origin origin) {
        String listed = evidence.inputs().stream()
                .filter(input -> input.origin() == origin)
                .map(input -> input.name() + "=" + ReportWords.value(input))
                .collect(Collectors.joining("; "));
        if (!listed.isEmpty()) {
            String heading = switch (origin) {
                case DDL -> "DDL";
                case CONFIGURATION -> "Configured";
                default -> origin.name().charAt(0) + origin.id().substring(1);
            };
            page.paragraph(label(heading), listed);
        }
    }

    private static boolean restatesToday(Evidence.Option option, Evidence evidence) {
        return !option.figures().isEmpty() && evidence.current().containsAll(option.figures());
    }

    private static String describe(Evidence.Option option, int figures) {
        String headline = option.figures().stream()
                .limit(figures)
                .map(figure -> figure.metric().label() + " " + figure.text())
                .collect(Collectors.joining(", "));
        return option.name()
                + (headline.isEmpty() ? "" : ": " + headline)
                + (option.remark().isEmpty() ? "" : " (" + option.remark() + ")");
    }

    private static List<String> row(String label, Collection<String> cells) {
        return Stream.concat(Stream.of(label), cells.stream()).toList();
    }
}
