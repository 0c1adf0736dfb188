package goldilint.cli.report;

import goldilint.finding.Finding;
import goldilint.finding.Severity;
import goldilint.lint.reading.Counts;
import goldilint.rule.change.CostRegression;
import goldilint.rule.measured.Accuracy;
import goldilint.source.Dialect;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The outcome of a check, for any format.
 *
 * @param entries ranked: the most serious first, then by what the fix saves
 * @param suppressed the findings that comments hide
 * @param baselined the findings that a baseline hides
 * @param staleBaseline the entries of a baseline that no longer apply, each as "rule in file"
 * @param changes absent without a base
 */
public record Report(
        List<Entry> entries,
        List<ProjectSummary> projects,
        int suppressed,
        int baselined,
        List<String> staleBaseline,
        @Nullable CostChanges changes) {

    /**
     * A finding that is shown.
     *
     * @param project the project that it belongs to
     * @param fingerprint hexadecimal, unique in the report, and the same after lines move or statistics change
     * @param fails it is at or above the severity that fails this run
     * @param isNew the base lacks it; absent without a base
     */
    public record Entry(
            Finding finding,
            ProjectSummary project,
            Supplier<String> fingerprint,
            boolean fails,
            @Nullable Boolean isNew) {
        /** It is a note for want of some input, and does not fail this run. What a change may cost is always shown. */
        public boolean isGuess() {
            return finding.missing() != null && !fails && !finding.rule().equals(CostRegression.ID);
        }
    }

    /**
     * What was and was not analysed in one project.
     *
     * @param folder the folder of its configuration, or the working folder
     * @param accuracy absent if no statement was measured
     */
    public record ProjectSummary(
            String folder,
            Dialect dialect,
            boolean dialectInferred,
            Counts counts,
            StatisticsAdvice statistics,
            List<String> remarks,
            @Nullable Accuracy accuracy) {}

    public List<Finding> findings() {
        return entries.stream().map(Entry::finding).toList();
    }

    public Counts counts() {
        return projects.stream().map(ProjectSummary::counts).reduce(Counts.NONE, Counts::plus);
    }

    public int count(Severity severity) {
        return (int) entries.stream()
                .filter(entry -> entry.finding().severity() == severity)
                .count();
    }

    /** The project that has no statistics and whose next step the report spells out: the one with the most queries. */
    public Optional<ProjectSummary> firstRun() {
        return projects.stream()
                .filter(project -> project.statistics().isFirstRun())
                .max(Comparator.comparingInt(project -> project.counts().queries()));
    }

    /** What a project lacks, unless the next step says so. */
    @SuppressWarnings("ReferenceEquality") // Each project has one summary, and a record's equals is slow to link.
    public List<String> statisticsSentences(ProjectSummary project) {
        return firstRun().orElse(null) == project
                ? List.of()
                : project.statistics().sentences();
    }

    public boolean fails() {
        return entries.stream().anyMatch(Entry::fails);
    }

    /** A project is named only where there are several. */
    public String nameOf(ProjectSummary project) {
        return projects.size() > 1 ? project.folder() : "";
    }
}
