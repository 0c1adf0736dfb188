package goldilint.cli.report.html;

import goldilint.cli.report.Report;
import goldilint.rule.measured.Accuracy;
import goldilint.rule.measured.Accuracy.Compared;
import goldilint.source.Prose;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** How close the model came, for each project that has statements to compare. */
record AccuracyView(List<Panel> accuracies) {
    private static final int MISSES_LISTED = 8;

    /** The project is named only where there are several. */
    record Panel(String project, String sentence, String picture, List<Miss> misses) {
        boolean hasMisses() {
            return !misses.isEmpty();
        }
    }

    record Miss(String name, String place, String measured, String simulated) {}

    static AccuracyView of(Report report) {
        List<Panel> panels = new ArrayList<>();
        for (Report.ProjectSummary project : report.projects()) {
            Accuracy accuracy = project.accuracy();
            if (accuracy != null && !accuracy.statements().isEmpty()) {
                panels.add(new Panel(
                        report.nameOf(project),
                        accuracy.sentence().orElseThrow(),
                        AccuracyPicture.draw(accuracy),
                        farthest(accuracy)));
            }
        }
        return new AccuracyView(panels);
    }

    private static List<Miss> farthest(Accuracy accuracy) {
        return accuracy.statements().stream()
                .filter(each -> !each.isClose())
                .sorted(Comparator.comparingDouble(Compared::factor).reversed())
                .limit(MISSES_LISTED)
                .map(each -> new Miss(
                        each.name(),
                        each.span().toString(),
                        Prose.count(each.measured()),
                        Prose.count(each.simulated())))
                .toList();
    }
}
