package goldilint.cli.report;

import goldilint.finding.Input;
import goldilint.finding.Sensitivity;
import goldilint.finding.Severity;
import goldilint.lint.reading.Counts;
import goldilint.rule.measured.Accuracy;
import goldilint.source.Prose;
import goldilint.source.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Prose that every format shares. */
public final class ReportWords {
    private ReportWords() {}

    /** The findings by severity: "2 warnings, 1 note". */
    public static String tally(Report report) {
        if (report.projects().isEmpty()) {
            return "No SQL file was checked";
        }
        List<String> parts = Stream.of(Severity.ERROR, Severity.WARNING, Severity.NOTE)
                .filter(severity -> report.count(severity) > 0)
                .map(severity -> Prose.count(report.count(severity), severity.id()))
                .toList();
        return parts.isEmpty() ? "No findings" : String.join(", ", parts);
    }

    public static String guesses(long notes) {
        return Prose.count(notes, "note") + (notes == 1 ? " rests" : " rest") + " on a guess.";
    }

    /** What is hidden, as a sentence; empty if nothing is. */
    public static String hidden(Report report) {
        List<String> parts = new ArrayList<>();
        if (report.suppressed() > 0) {
            parts.add(Prose.count(report.suppressed(), "finding") + " suppressed by comments");
        }
        if (report.baselined() > 0) {
            parts.add(Prose.count(report.baselined(), "finding") + " in the baseline");
        }
        if (report.changes() != null && report.changes().hidden() > 0) {
            parts.add(Prose.count(report.changes().hidden(), "finding") + " that the base already had");
        }
        return parts.isEmpty() ? "" : "Hidden: " + String.join(", ", parts) + ".";
    }

    /** A sentence for each baseline entry that no longer applies. */
    public static List<String> staleBaseline(Report report) {
        return report.staleBaseline().stream()
                .map(entry -> "The baseline entry for " + entry + " no longer applies.")
                .toList();
    }

    /** What was read, as a sentence. */
    public static String coverage(Report.ProjectSummary project) {
        Counts counts = project.counts();
        String kinds = Prose.count(counts.queries(), "query")
                + (counts.skipped() == 0 ? "" : ", " + Unit.COUNT.format(counts.skipped()) + " with nothing to check")
                + (counts.unreadable() == 0 ? "" : ", " + Unit.COUNT.format(counts.unreadable()) + " unreadable");
        return "Read " + Prose.count(counts.files(), "file") + " as "
                + project.dialect().title()
                + (project.dialectInferred() ? " (inferred)" : "") + ": " + Prose.count(counts.tables(), "table") + ", "
                + Prose.count(counts.statements(), "statement") + " (" + kinds + ")."
                + Optional.ofNullable(project.accuracy())
                        .flatMap(Accuracy::sentence)
                        .map(sentence -> " " + sentence)
                        .orElse("");
    }

    public static String value(Input input) {
        if (!(input.value() instanceof Number number)) {
            return input.value().toString();
        }
        return input.name().endsWith("_version") ? number.toString() : Unit.COUNT.format(number.doubleValue());
    }

    /** The range of the headline figure over the assumed inputs, as a sentence. */
    public static String sensitivity(Sensitivity sensitivity) {
        Unit unit = sensitivity.metric().unit();
        String label = sensitivity.metric().label();
        if (Stream.of(sensitivity.current(), sensitivity.advised())
                .allMatch(each -> unit.format(each.low()).equals(unit.format(each.high())))) {
            return "The assumptions hardly affect the " + label + ".";
        }
        return Character.toUpperCase(label.charAt(0)) + label.substring(1) + " as the assumptions vary: "
                + interval(unit, sensitivity.current()) + " now, " + interval(unit, sensitivity.advised())
                + " as advised. The assumption that matters most is " + sensitivity.decisiveInput() + ".";
    }

    private static String interval(Unit unit, Sensitivity.Interval interval) {
        String low = unit.format(interval.low());
        String high = unit.format(interval.high());
        return low.equals(high) ? low : low + " to " + high;
    }
}
