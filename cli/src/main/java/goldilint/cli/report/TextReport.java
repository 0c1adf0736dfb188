package goldilint.cli.report;

import static goldilint.cli.report.EvidenceText.label;

import goldilint.cli.report.TextPage.Ink;
import goldilint.finding.ExecutionPlans;
import goldilint.finding.Finding;
import goldilint.finding.Fix;
import goldilint.finding.Severity;
import goldilint.lint.grading.Signatures;
import goldilint.source.FileNames;
import goldilint.source.MissingInput;
import goldilint.source.Prose;
import goldilint.source.SourceSpan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The report for people at a terminal. */
public final class TextReport {
    private static final int FINDINGS_IN_FULL = 10;
    private static final int FIX_LINES = 12;
    private static final int FOLDERS_NAMED = 3;
    private static final int FAULTS = 4;
    private static final int PLACES = 40;
    private static final int PLAN_STEPS = 12;

    private final TextPage page;
    private final boolean verbose;

    /** How the text is shown. */
    public record Style(boolean colour, boolean verbose) {}

    private TextReport(Style style) {
        page = new TextPage(style.colour());
        verbose = style.verbose();
    }

    public static String render(Report report, Style style) {
        TextReport text = new TextReport(style);
        if (style.verbose()) {
            report.entries().forEach(entry -> text.finding(new SameFix(List.of(entry))));
        } else {
            List<Report.Entry> guesses =
                    report.entries().stream().filter(Report.Entry::isGuess).toList();
            text.findings(SameFix.of(
                    report.entries().stream().filter(entry -> !entry.isGuess()).toList()));
            text.faults(guesses.stream()
                    .filter(entry -> entry.finding().fault() != null)
                    .toList());
            text.guesses(guesses.stream()
                    .filter(entry -> entry.finding().fault() == null)
                    .toList());
        }
        new TextSummary(text.page, style.verbose()).print(report);
        return text.page.toString();
    }

    private void findings(List<SameFix> all) {
        List<SameFix> later = new ArrayList<>();
        int advised = 0;
        for (SameFix same : all) {
            if (same.first().finding().advice() == null && !same.others().isEmpty()) {
                brief("", same);
                page.endLine();
            } else if (same.first().finding().advice() != null && ++advised > FINDINGS_IN_FULL) {
                later.add(same);
            } else {
                finding(same);
            }
        }
        if (later.size() <= 1) {
            later.forEach(this::finding);
            return;
        }
        page.line(
                        Ink.BOLD,
                        Prose.count(
                                later.stream()
                                        .mapToInt(same -> same.entries().size())
                                        .sum(),
                                "more finding"))
                .paragraph("  ", "For their figures and fixes, use --verbose or --output report.html.")
                .endLine();
        later.forEach(same -> brief("  ", same));
        page.endLine();
    }

    private void finding(SameFix same) {
        Finding finding = same.first().finding();
        heading("", finding, "");
        EvidenceText.sourceLine(page, finding.span());
        page.paragraph("  ", finding.message());
        Finding.Advice advice = finding.advice();
        if (advice != null) {
            EvidenceText.figures(page.endLine(), advice.evidence(), verbose);
            page.endLine();
            if (verbose) {
                page.paragraph(label("Saves"), advice.saving().text());
            }
            EvidenceText.reasoning(page, advice.evidence(), verbose);
            bothPlans(advice.evidence().plans());
        }
        MissingInput missing = finding.missing();
        if (missing != null) {
            page.paragraph(
                    label("Why a note"), same.first().project().statistics().whyANote(missing));
        }
        page.list(
                label("Related"),
                TextPage.firstFew(
                        finding.related().stream()
                                .map(related -> related.span() + "  " + related.message())
                                .toList(),
                        verbose));
        if (advice != null) {
            fix(advice.fix());
        }
        if (!same.others().isEmpty()) {
            page.paragraph(label("Same fix"), others(same));
        }
        page.endLine();
    }

    private void bothPlans(ExecutionPlans plans) {
        if (plans.base().isEmpty()) {
            return;
        }
        if (verbose || Math.max(plans.base().size(), plans.current().size()) <= PLAN_STEPS) {
            page.endLine();
            PlanTable.beforeAndAfter(plans).lines().forEach(line -> page.line(Ink.PLAIN, "    " + line));
            page.endLine();
        } else {
            page.paragraph(label("Plans"), "For the plans before and after the change, use --verbose.");
        }
    }

    private void heading(String indent, Finding finding, String more) {
        page.add(inkOf(finding.severity()), indent + finding.severity().id() + " " + finding.rule())
                .add(Ink.BOLD, "  " + EvidenceText.position(finding.span()))
                .line(Ink.PLAIN, more);
    }

    private void fix(Fix fix) {
        way("Fix", fix.action(), fix.sql(), fix.cost());
        for (Fix.Alternative other : fix.alternatives()) {
            if (verbose || other.sql().lines().count() == 1) {
                way("Or", other.action(), other.sql(), other.cost());
            } else if (other.statesSaving()) {
                page.paragraph(label("Or"), other.action());
            }
        }
    }

    private void way(String heading, String action, String sql, String cost) {
        page.paragraph(label(heading), action);
        List<String> lines = sql.lines().toList();
        int shown = verbose || lines.size() <= FIX_LINES ? lines.size() : FIX_LINES / 2;
        lines.subList(0, shown).forEach(line -> page.line(Ink.GREEN, "      " + line.replace("\t", "    ")));
        if (shown < lines.size()) {
            page.line(Ink.DIM, "      ... " + (lines.size() - shown) + " more lines: use --verbose or --format sql");
        }
        if (!cost.isEmpty()) {
            page.paragraph(label("Its cost"), cost);
        }
    }

    /** In a sentence or two. */
    private void brief(String indent, SameFix same) {
        Finding finding = same.first().finding();
        heading(indent, finding, "");
        page.paragraph(indent + "  ", Annotation.brief(finding));
        if (!same.others().isEmpty()) {
            page.paragraph(
                    indent + "  ", finding.advice() == null ? byFolder(same.others()) : "Same fix: " + others(same));
        }
    }

    /** Tables by their names, and statements by their lines, since each needs the fix. */
    private static String others(SameFix same) {
        List<Finding> others = same.others().stream()
                .map(Report.Entry::finding)
                .sorted(Comparator.comparing(Finding::span))
                .toList();
        List<String> places = new ArrayList<>();
        String file = "";
        for (Finding other : others) {
            SourceSpan span = other.span();
            places.add(
                    Signatures.isAboutTable(other)
                            ? String.valueOf(other.table())
                            : span.file().name().equals(file) ? String.valueOf(span.line()) : span.toString());
            file = span.file().name();
        }
        return others.size() + " more: " + Prose.firstFew(places, PLACES)
                + ". For their SQL, use --verbose or --format sql.";
    }

    /** A folder of scripts for another database is the usual cause of many. */
    private static String byFolder(List<Report.Entry> entries) {
        List<Map.Entry<String, Long>> most = counted(entries, finding -> {
                    String file = finding.span().file().name();
                    return entries.size() <= FOLDERS_NAMED || !file.contains("/") ? file : FileNames.folderOf(file);
                })
                .entrySet()
                .stream()
                .filter(each -> each.getValue() > 1 || entries.size() <= FOLDERS_NAMED)
                .limit(FOLDERS_NAMED)
                .toList();
        return "And " + entries.size() + " more (use --verbose)"
                + (most.isEmpty()
                        ? "."
                        : most.stream()
                                .map(each -> each.getValue() + " in " + each.getKey())
                                .collect(Collectors.joining(", ", ": ", ".")));
    }

    /** Each rule gets a turn before any gets a second. */
    private void faults(List<Report.Entry> faults) {
        if (faults.isEmpty()) {
            return;
        }
        Map<String, Integer> turns = new HashMap<>();
        List<SameFix> shown = SameFix.ofFaults(faults).stream()
                .map(same -> Map.entry(same, turns.merge(same.first().finding().rule(), 1, Integer::sum)))
                .toList()
                .stream()
                .sorted(Map.Entry.comparingByValue())
                .limit(FAULTS)
                .map(Map.Entry::getKey)
                .toList();
        page.line(Ink.BOLD, "Wrong at any size");
        for (SameFix same : shown) {
            Finding finding = same.first().finding();
            heading(
                    "  ",
                    finding,
                    same.others().isEmpty() ? "" : "  and " + same.others().size() + " more like it");
            page.paragraph("    ", String.valueOf(finding.fault()));
        }
        int rest = faults.size()
                - shown.stream().mapToInt(same -> same.entries().size()).sum();
        page.paragraph(
                        "  ",
                        "For " + (rest == 0 ? "" : rest + " more, and ")
                                + "the fixes, use --verbose or --output report.html.")
                .endLine();
    }

    private void guesses(List<Report.Entry> guesses) {
        if (guesses.isEmpty()) {
            return;
        }

        page.add(Ink.BOLD, ReportWords.guesses(guesses.size()))
                .line(
                        Ink.PLAIN,
                        " To read " + (guesses.size() == 1 ? "it" : "them")
                                + ", use --verbose or --output report.html.");
        Map<MissingInput, List<Report.Entry>> byInput = new EnumMap<>(MissingInput.class);
        guesses.forEach(entry -> byInput.computeIfAbsent(
                        Objects.requireNonNull(entry.finding().missing()), none -> new ArrayList<>())
                .add(entry));
        byInput.forEach((missing, notes) -> {
            StatisticsAdvice statistics = notes.get(0).project().statistics();
            // A first run ends with the next step, and these can wait for it.
            page.paragraph(
                    "  ",
                    counted(notes, Finding::rule).entrySet().stream()
                                    .map(each -> each.getValue() + " " + each.getKey())
                                    .collect(Collectors.joining(", "))
                            + ". "
                            + (statistics.isFirstRun()
                                    ? "Not known: " + missing.what() + "."
                                    : statistics.whyANote(missing)));
            // With real sizes behind it, the first is worth a sentence.
            if (missing != MissingInput.TABLE_SIZE && !statistics.isFirstRun()) {
                Finding first = notes.get(0).finding();
                page.paragraph("    ", first.span() + "  " + first.message());
            }
        });
        page.endLine();
    }

    /** The commonest first. */
    private static Map<String, Long> counted(List<Report.Entry> entries, Function<Finding, String> key) {
        Map<String, Long> counts = new LinkedHashMap<>();
        entries.stream()
                .collect(
                        Collectors.groupingBy(entry -> key.apply(entry.finding()), TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .forEach(each -> counts.put(each.getKey(), each.getValue()));
        return counts;
    }

    private static Ink inkOf(Severity severity) {
        return switch (severity) {
            case ERROR -> Ink.RED;
            case WARNING -> Ink.YELLOW;
            case NOTE -> Ink.CYAN;
        };
    }
}
