package goldilint.cli;

import goldilint.cli.baseline.Baseline;
import goldilint.cli.baseline.Fingerprints;
import goldilint.cli.baseline.Fingerprints.Identified;
import goldilint.cli.io.InputFiles;
import goldilint.cli.project.Configuration;
import goldilint.cli.project.FailOn;
import goldilint.cli.project.OpenProject;
import goldilint.cli.report.CostChanges;
import goldilint.cli.report.Report;
import goldilint.cli.report.StatisticsAdvice;
import goldilint.finding.Finding;
import goldilint.lint.Linter;
import goldilint.rule.change.CostChange;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Checks projects, sets aside what baselines know, and gathers the rest into a report. */
final class Gate {
    private final InputFiles inputs;
    private final InputOptions input;
    private final GateOptions options;
    private final @Nullable String base;
    private final boolean newOnly;
    private final List<CostChange> changes = new ArrayList<>();
    private final @Nullable Baseline rewritten;
    private final Map<Path, Baseline> baselines = new TreeMap<>();
    private final List<Report.Entry> entries = new ArrayList<>();
    private final List<Report.ProjectSummary> summaries = new ArrayList<>();
    private boolean everyProjectIsWhole = true;
    private int suppressed;
    private int baselined;
    private int old;

    Gate(InputFiles inputs, InputOptions input, GateOptions options, @Nullable String base, boolean newOnly) {
        this.base = base;
        this.newOnly = newOnly;
        this.inputs = inputs;
        this.input = input;
        this.options = options;
        Path toWrite = options.baselineToWrite;
        this.rewritten = toWrite == null ? null : Baseline.toRewrite(inputs, toWrite);
    }

    void check(OpenProject project) {
        Linter.Result result = project.linter().check();
        Report.ProjectSummary summary = summaryOf(project, result);
        summaries.add(summary);
        List<Identified> findings = Fingerprints.of(result.findings(), project.linter(), summary.folder());
        List<Identified> shown = unknownOf(findings, project.configuration()).stream()
                .filter(each -> project.shows(each.finding()))
                .toList();
        FailOn failOn = Objects.requireNonNullElse(
                options.failOn, project.configuration().failOn());
        Linter.Compared compared = result.comparison();
        for (Identified each : shown) {
            Boolean isNew = compared == null ? null : compared.isNew().test(each.finding());
            if (newOnly && Boolean.FALSE.equals(isNew)) {
                old++;
            } else {
                entries.add(new Report.Entry(
                        each.finding(),
                        summary,
                        () -> each.identity().get().fingerprint(),
                        failOn.isReachedBy(each.finding().severity()),
                        isNew));
            }
        }
        changes.addAll(compared == null ? List.of() : compared.changes());
        everyProjectIsWhole &= project.isWhole();
        suppressed += (int) result.suppressed().stream().filter(project::shows).count();
        baselined += (int) result.findings().stream().filter(project::shows).count() - shown.size();
    }

    /** Writes the baseline, if one was asked for, and returns the report. */
    Report finish() {
        if (rewritten != null) {
            rewritten.write();
        }
        entries.sort(Comparator.comparing(Report.Entry::finding, Finding.RANKING));
        // A hook that passes a few files is not the place to hear of the others.
        List<String> stale = everyProjectIsWhole
                ? baselines.values().stream()
                        .flatMap(baseline -> baseline.staleEntries().stream())
                        .toList()
                : List.of();
        changes.sort(Comparator.comparingDouble(CostChange::addedSeconds).reversed());
        return new Report(
                entries,
                summaries,
                suppressed,
                baselined,
                stale,
                base == null ? null : new CostChanges(base, changes, old));
    }

    private List<Identified> unknownOf(List<Identified> findings, Configuration configuration) {
        if (rewritten != null) {
            rewritten.add(findings);
            return List.of();
        }
        Path file = options.baseline != null ? options.baseline : configuration.baseline();
        return file == null
                ? findings
                : baselines
                        .computeIfAbsent(file, path -> Baseline.read(inputs, path))
                        .unknownOf(findings);
    }

    private Report.ProjectSummary summaryOf(OpenProject project, Linter.Result result) {
        List<String> remarks = new ArrayList<>(project.remarks());
        if (!project.isWhole()) {
            remarks.add("Only the findings that touch the named files are shown.");
        }
        remarks.addAll(result.remarks());
        if (rewritten != null) {
            remarks.add(rewritten.adopt(result.findings().size(), project.configuration(), input.paths()));
        }
        return new Report.ProjectSummary(
                inputs.terminal().nameOf(project.configuration().folder()),
                project.linter().catalog().dialect(),
                project.isDialectInferred(),
                project.linter().counts(),
                new StatisticsAdvice(
                        result.gaps(),
                        project.linter().catalog().dialect(),
                        project.isWhole(),
                        input.asTyped(inputs.terminal())),
                remarks,
                result.accuracy());
    }
}
