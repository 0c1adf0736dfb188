package goldilint.cli.report.listing;

import goldilint.cli.report.EvidenceText;
import goldilint.cli.report.Json;
import goldilint.cli.report.JsonReport;
import goldilint.cli.report.TextPage;
import goldilint.cli.report.TextPage.Ink;
import goldilint.finding.Simulation;
import goldilint.source.Prose;
import java.util.List;
import java.util.Objects;

/** What {@code goldilint simulate} prints. */
public final class SimulationReport {
    private SimulationReport() {}

    public static String json(List<Simulation> simulations) {
        List<Json> items = simulations.stream()
                .map(simulation -> JsonReport.span(simulation.span())
                        .putAll(JsonReport.table(simulation.table()))
                        .putAll(JsonReport.evidence(simulation.evidence())))
                .toList();
        return Json.render(new Json().put("simulations", items));
    }

    public static String text(List<Simulation> simulations, boolean colour) {
        TextPage page = new TextPage(colour);
        for (Simulation simulation : simulations) {
            page.add(Ink.CYAN, simulation.evidence().model())
                    .add(Ink.BOLD, "  " + EvidenceText.position(simulation.span()))
                    .line(Ink.PLAIN, "  " + Objects.toString(simulation.table(), ""));
            EvidenceText.sourceLine(page, simulation.span());
            EvidenceText.figures(page.endLine(), simulation.evidence(), true);
            EvidenceText.reasoning(page.endLine(), simulation.evidence(), true);
            page.endLine();
        }
        return page.line(Ink.BOLD, Prose.count(simulations.size(), "simulation") + ".")
                .toString();
    }
}
