package goldilint.rule.columnstore;

import goldilint.engine.columnstore.RebuildTarget;
import goldilint.finding.Chart;
import goldilint.rule.columnstore.table.ColumnDomain;
import goldilint.rule.columnstore.table.ColumnstoreModel;
import goldilint.sim.columnstore.Range;
import goldilint.sim.columnstore.RangePredicate;
import goldilint.sim.columnstore.RowgroupLayout;
import goldilint.sim.columnstore.ScanFilter;
import goldilint.source.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Draws rowgroups: their sizes, or their ranges under a filter. */
final class RowgroupCharts {
    private static final int MOST_BARS = 100;

    private RowgroupCharts() {}

    /** Today, and after each rebuild that keeps a columnstore. The first rebuild is the advised one. */
    static List<Chart> ofSizes(ColumnstoreModel model, List<RebuildTarget> targets, double leastRows) {
        List<Chart.Bar> bars = new ArrayList<>();
        bars.add(new Chart.Bar("now", model.current().counts().meanRows(), false));
        for (RebuildTarget target : targets) {
            if (target.columnstore()) {
                double rows = model.rebuilt(target).counts().meanRows();
                bars.add(new Chart.Bar(target.name(model.store()), rows, target.equals(targets.get(0))));
            }
        }
        Chart.Bar limit = new Chart.Bar("minimum size", leastRows, false);
        return List.of(
                new Chart.Bars("Rows in an average rowgroup", new Chart.Axis("rows", Unit.COUNT, false), bars, limit));
    }

    /** Before and after a rebuild, under the weightiest filter on the key's first column. */
    static List<Chart> ofSort(RowgroupSimulation simulation, String column) {
        return simulation.model().filterWeights().entrySet().stream()
                .filter(scan -> scan.getKey().predicates().containsKey(column))
                .max(Map.Entry.comparingByValue())
                .map(scan -> ofRanges(simulation, column, scan.getKey(), true))
                .orElse(List.of());
    }

    /** Where the filter is not usable before the fix, every rowgroup is read then. */
    static List<Chart> ofRanges(RowgroupSimulation simulation, String column, ScanFilter filter, boolean usableBefore) {
        RangePredicate predicate = filter.predicates().get(column);
        if (predicate == null) {
            return List.of();
        }
        RowgroupComparison comparison = simulation.comparison();
        ColumnDomain domain = simulation.model().domain(column);
        Range typical = predicate.typical();
        Range asked = new Range(Math.max(0, typical.low()), Math.min(domain.distinct() - 1, typical.high()));
        RowgroupLayout.Counts counts = comparison.before().counts();
        int distributions = simulation.model().distributions();
        String title = "Lowest and highest " + column + " of each rowgroup"
                + (distributions > 1 ? " in one distribution of " + distributions : "")
                + ", under one filter"
                + (counts.compressed() / distributions > MOST_BARS ? "; a bar stands for several" : "")
                + (showsDates(domain) ? "" : " (values numbered in order)");
        String label = predicate.isFixed() ? "the filter" : "a typical filter";
        return List.of(new Chart.Spans(
                title,
                column,
                showsDates(domain),
                spans(comparison.before(), column, domain, usableBefore ? asked : domain.all()),
                spans(comparison.after(), column, domain, asked),
                new Chart.Band(label, position(domain, asked.low()), position(domain, asked.high()))));
    }

    private static List<Chart.Span> spans(RowgroupLayout layout, String column, ColumnDomain domain, Range asked) {
        return layout.ranges(column, MOST_BARS).stream()
                .map(range -> new Chart.Span(
                        position(domain, range.low()),
                        position(domain, range.high()),
                        range.low() <= asked.high() && range.high() >= asked.low()))
                .toList();
    }

    /** Other values are those of real rows, and reports are passed around. */
    private static boolean showsDates(ColumnDomain domain) {
        return domain.dates() && domain.located();
    }

    private static double position(ColumnDomain domain, long index) {
        return showsDates(domain) ? domain.positionOf(index) : index;
    }
}
