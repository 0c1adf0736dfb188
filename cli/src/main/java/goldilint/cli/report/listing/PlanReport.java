package goldilint.cli.report.listing;

import goldilint.cli.report.EvidenceText;
import goldilint.cli.report.Json;
import goldilint.cli.report.JsonReport;
import goldilint.cli.report.PlanTable;
import goldilint.cli.report.TextPage;
import goldilint.cli.report.TextPage.Ink;
import goldilint.finding.ExecutionPlans;
import goldilint.finding.Simulation;
import goldilint.source.Prose;
import java.util.List;

/** What {@code goldilint plan} prints. The remarks name the projects that have no plan. */
public record PlanReport(List<Simulation> simulations, List<String> remarks) {

    public String json() {
        List<Json> plans = simulations.stream()
                .map(each -> JsonReport.span(each.span())
                        .putAll(JsonReport.plans(each.evidence().plans())))
                .toList();
        return Json.render(new Json().put("plans", plans).put("remarks", remarks));
    }

    public String text(boolean colour) {
        TextPage page = new TextPage(colour);
        for (Simulation simulation : simulations) {
            ExecutionPlans plans = simulation.evidence().plans();
            page.add(Ink.CYAN, "plan").line(Ink.BOLD, "  " + EvidenceText.position(simulation.span()));
            EvidenceText.sourceLine(page, simulation.span());
            PlanTable.of(plans).forEach(table -> table.print(page));
            if (!plans.notes().isEmpty()) {
                page.endLine().line(Ink.BOLD, "Note").line(Ink.DIM, "-----");
                plans.notes().forEach(note -> page.paragraph("   - ", note));
            }
            page.endLine();
        }
        page.line(Ink.BOLD, Prose.count(simulations.size(), "plan") + ".");
        return page.list("", remarks).toString();
    }
}
