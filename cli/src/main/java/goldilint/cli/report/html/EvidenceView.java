package goldilint.cli.report.html;

import static goldilint.cli.report.FigureTable.textOf;

import goldilint.cli.report.FigureTable;
import goldilint.cli.report.PlanTable;
import goldilint.cli.report.ReportWords;
import goldilint.finding.Evidence;
import goldilint.finding.Input;
import goldilint.finding.Metric;
import goldilint.finding.Sensitivity;
import goldilint.source.Origin;
import goldilint.source.Prose;
import java.util.List;
import java.util.Objects;

/**
 * A simulation, in words and tables.
 *
 * @param states now, measured and advised, where each has figures
 * @param optionMetrics the columns of the options
 * @param range empty if no assumed input moves the result
 */
record EvidenceView(
        List<Cell> states,
        List<Row> figures,
        List<String> optionMetrics,
        List<OptionRow> options,
        String range,
        String breakEven,
        String assumed,
        String inputTally,
        List<InputRow> inputs,
        List<PlanTable> plans,
        List<String> planNotes) {
    /** More would not fit a phone. */
    private static final int OPTION_COLUMNS = 2;

    record Cell(String state, String text) {}

    record Row(String label, List<Cell> cells) {}

    record OptionRow(String name, boolean advised, String remark, List<String> values) {}

    record InputRow(String name, String value, String origin, String file, boolean assumed) {}

    static EvidenceView of(Evidence evidence) {
        FigureTable table = FigureTable.of(evidence);
        List<Metric> compared =
                FigureTable.metricsOf(evidence.options().stream()
                                .map(Evidence.Option::figures)
                                .toList())
                        .stream()
                        .limit(OPTION_COLUMNS)
                        .toList();
        Sensitivity sensitivity = evidence.sensitivity();
        List<String> assumed = evidence.inputs().stream()
                .filter(input -> input.origin() == Origin.ASSUMED)
                .map(input -> input.name() + " = " + ReportWords.value(input))
                .toList();
        return new EvidenceView(
                table.columns().keySet().stream()
                        .map(state -> new Cell(state, state))
                        .toList(),
                table.metrics().stream().map(metric -> row(metric, table)).toList(),
                compared.stream().map(Metric::label).toList(),
                evidence.options().stream().map(option -> row(option, compared)).toList(),
                sensitivity == null ? "" : ReportWords.sensitivity(sensitivity),
                Objects.requireNonNullElse(evidence.breakEven(), ""),
                String.join("; ", assumed),
                Prose.count(evidence.inputs().size(), "input") + " and where they came from ("
                        + (assumed.isEmpty() ? "none" : assumed.size()) + " assumed)",
                evidence.inputs().stream().map(EvidenceView::row).toList(),
                PlanTable.of(evidence.plans()),
                evidence.plans().notes());
    }

    boolean hasPlans() {
        return !plans.isEmpty();
    }

    /** One option alone compares nothing. */
    boolean hasOptions() {
        return options.size() > 1;
    }

    private static Row row(Metric metric, FigureTable table) {
        return new Row(
                metric.label(),
                table.columns().entrySet().stream()
                        .map(state -> new Cell(state.getKey(), textOf(metric, state.getValue())))
                        .toList());
    }

    private static OptionRow row(Evidence.Option option, List<Metric> metrics) {
        return new OptionRow(
                option.name(),
                option.advised(),
                option.remark(),
                metrics.stream().map(metric -> textOf(metric, option.figures())).toList());
    }

    private static InputRow row(Input input) {
        Origin origin = input.origin();
        return new InputRow(
                input.name(),
                ReportWords.value(input),
                origin == Origin.DDL ? "DDL" : origin.id(),
                input.file(),
                origin == Origin.ASSUMED);
    }
}
