package goldilint.cli.report.html;

import goldilint.cli.report.CostChanges;
import goldilint.cli.report.Report;
import goldilint.cli.report.ReportWords;
import goldilint.cli.report.RulePages;
import goldilint.cli.report.SameFix;
import goldilint.cli.report.StatisticsAdvice;
import goldilint.finding.Finding;
import goldilint.lint.grading.Rules;
import goldilint.lint.reading.StatisticsGaps;
import goldilint.rule.Rule;
import goldilint.source.Dialect;
import goldilint.source.Prose;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The whole report.
 *
 * @param subject the platforms and folders that were checked
 * @param analysed a sentence for each project
 * @param gaps a sentence for each thing that was not analysed, or is not shown
 * @param guesses a sentence on the notes that the ranking leaves out, or empty
 */
record PageView(
        String title,
        String subject,
        @Nullable NextStep nextStep,
        @Nullable CostChanges changes,
        List<Sentence> analysed,
        List<Sentence> gaps,
        List<Filter> filters,
        List<FindingView> findings,
        String guesses,
        List<RuleView> rules) {
    private static final int FOLDERS_NAMED = 4;

    /** The project is named only where there are several. */
    record Sentence(String project, String text) {}

    /** The key is that of a finding's {@code data-} attribute. */
    record Filter(String key, String label, List<Choice> choices) {}

    record Choice(String value, long count) {}

    /** How a project that has no statistics gets them. It is named only where there are several. */
    record NextStep(String project, List<StatisticsGaps.Unsized> tables, List<StatisticsAdvice.Way> ways) {}

    static PageView of(Report report) {
        List<FindingView> findings = findings(report);
        long guesses =
                report.entries().stream().filter(PageView::awaitsStatistics).count();
        List<String> rules = findings.isEmpty()
                ? rulesFor(report.projects())
                : findings.stream().map(FindingView::rule).distinct().toList();
        return new PageView(
                ReportWords.tally(report),
                report.projects().isEmpty()
                        ? ""
                        : subject(report.projects()) + " · "
                                + Prose.count(report.counts().files(), "file") + " read",
                report.firstRun()
                        .map(project -> new NextStep(
                                report.nameOf(project),
                                project.statistics().toSize(),
                                project.statistics().ways()))
                        .orElse(null),
                report.changes(),
                sentences(report, project -> Stream.of(ReportWords.coverage(project)))
                        .toList(),
                gaps(report),
                List.of(
                        filter("severity", "Severity", findings, finding -> Stream.of(finding.severity())),
                        filter("rule", "Rule", findings, finding -> Stream.of(finding.rule())),
                        filter("table", "Table", findings, finding -> finding.tables().stream())),
                findings,
                guesses == 0 ? "" : ReportWords.guesses(guesses),
                rules.stream()
                        .map(rule -> RuleView.of(rule, RulePages.markdown(rule), rules))
                        .toList());
    }

    boolean hasFindings() {
        return !findings.isEmpty();
    }

    boolean clean() {
        return findings.isEmpty() && !analysed.isEmpty();
    }

    boolean hasGaps() {
        return !gaps.isEmpty();
    }

    int most() {
        return FindingView.LEADING;
    }

    long leading() {
        return findings.stream().filter(FindingView::leads).count();
    }

    boolean rankingIsCut() {
        return findings.size() > leading();
    }

    /** Empty where every finding is illustrated. */
    String illustrated() {
        return findings.size() > FindingView.ILLUSTRATED ? Prose.count(FindingView.ILLUSTRATED, "finding") : "";
    }

    private static List<FindingView> findings(Report report) {
        List<SameFix> groups = SameFix.of(report.entries().stream()
                .sorted(Comparator.comparing(PageView::awaitsStatistics))
                .toList());
        List<Finding> firsts =
                groups.stream().map(same -> same.first().finding()).toList();
        Map<String, Long> namesakes = firsts.stream()
                .flatMap(finding -> titles(finding).distinct())
                .collect(Collectors.groupingBy(title -> title, Collectors.counting()));
        return IntStream.range(0, groups.size())
                .mapToObj(at -> FindingView.of(
                        groups.get(at),
                        at + 1,
                        at < FindingView.LEADING
                                && !awaitsStatistics(groups.get(at).first()),
                        titles(firsts.get(at))
                                .min(Comparator.comparingLong(title -> namesakes.getOrDefault(title, 0L)))
                                .orElseThrow()))
                .toList();
    }

    /** The shortest first. A finding takes the first that tells it from the others. */
    private static Stream<String> titles(Finding finding) {
        String place = finding.span().toString();
        String table = Objects.toString(finding.table(), "");
        String both = table.isEmpty() ? place : table + " in " + place.substring(place.lastIndexOf('/') + 1);
        return Stream.of(table.isEmpty() ? place : table, both, both + " (" + finding.rule() + ")");
    }

    /** With no statistics at all, a guess is not worth a place in the ranking. */
    private static boolean awaitsStatistics(Report.Entry entry) {
        return entry.isGuess()
                && entry.finding().fault() == null
                && entry.project().statistics().isFirstRun();
    }

    /** With nothing found, the reader wants to know what was looked for. */
    private static List<String> rulesFor(List<Report.ProjectSummary> projects) {
        return Rules.simulated().stream()
                .filter(rule ->
                        projects.isEmpty() || projects.stream().anyMatch(project -> rule.appliesTo(project.dialect())))
                .map(Rule::id)
                .toList();
    }

    private static String subject(List<Report.ProjectSummary> projects) {
        String platforms = projects.stream()
                .map(Report.ProjectSummary::dialect)
                .distinct()
                .map(Dialect::title)
                .collect(Collectors.joining(", "));
        String folders = projects.size() > FOLDERS_NAMED
                ? Prose.count(projects.size(), "project")
                : projects.stream()
                        .map(Report.ProjectSummary::folder)
                        .filter(folder -> !folder.equals("."))
                        .collect(Collectors.joining(", "));
        return folders.isEmpty() ? platforms : platforms + " · " + folders;
    }

    private static List<Sentence> gaps(Report report) {
        Stream<String> unshown =
                Stream.concat(Stream.of(ReportWords.hidden(report)), ReportWords.staleBaseline(report).stream());
        return Stream.concat(
                        sentences(report, project -> gaps(report, project)),
                        unshown.filter(text -> !text.isEmpty()).map(text -> new Sentence("", text)))
                .toList();
    }

    private static Stream<String> gaps(Report report, Report.ProjectSummary project) {
        int unreadable = project.counts().unreadable();
        List<String> unread =
                unreadable == 0 ? List.of() : List.of(Prose.count(unreadable, "statement") + " could not be read.");
        List<String> lacking = project.statistics().isFirstRun()
                        && report.statisticsSentences(project).isEmpty()
                ? List.of("Most rules lacked statistics.")
                : project.statistics().sentences();
        return Stream.of(unread, lacking, project.remarks()).flatMap(List::stream);
    }

    private static Stream<Sentence> sentences(Report report, Function<Report.ProjectSummary, Stream<String>> texts) {
        return report.projects().stream()
                .flatMap(project -> texts.apply(project).map(text -> new Sentence(report.nameOf(project), text)));
    }

    private static Filter filter(
            String key, String label, List<FindingView> findings, Function<FindingView, Stream<String>> values) {
        Map<String, Long> counts = findings.stream()
                .flatMap(values)
                .collect(Collectors.groupingBy(value -> value, TreeMap::new, Collectors.counting()));
        return new Filter(
                key,
                label,
                counts.entrySet().stream()
                        .map(each -> new Choice(each.getKey(), each.getValue()))
                        .toList());
    }
}
