package goldilint.rule.plan;

import goldilint.advice.PlanAdvisor;
import goldilint.advice.PlanComparison;
import goldilint.finding.Chart;
import goldilint.finding.Chart.Axis;
import goldilint.finding.Chart.Mark;
import goldilint.finding.Chart.Point;
import goldilint.finding.Chart.Series;
import goldilint.optimizer.PlanOption;
import goldilint.source.Unit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The pictures of a comparison of plans: time against driving rows, and time against degree. */
record PlanCharts(PlanComparison comparison, PlanAdvisor advisor) {
    private static final Axis TIME = new Axis("time", Unit.SECONDS, true);
    private static final int POINTS = 21;

    /** How far the sweep goes beyond the Goldilocks range and this statement, each way. */
    private static final double MARGIN = 10;

    static List<Chart> of(PlanComparison comparison, PlanAdvisor advisor, @Nullable GoldilocksRange range) {
        PlanCharts charts = new PlanCharts(comparison, advisor);
        List<PlanOption> parallel = comparison.options().stream()
                .filter(option -> option.plan().highestDegree() > 1)
                .toList();
        return Stream.of(
                        range == null ? null : charts.againstRows(range),
                        parallel.isEmpty() ? null : charts.againstDegree(parallel))
                .filter(Objects::nonNull)
                .toList();
    }

    private Chart againstRows(GoldilocksRange range) {
        double rows = range.drivingRows();
        Chart.Band band = range.onChart();
        double least = Math.max(1, Math.min(rows, band.from()) / MARGIN);
        double most = Math.max(rows, band.to()) * MARGIN;
        PlanOption now = comparison.current();
        Map<String, PlanOption> shown = new LinkedHashMap<>(Map.of(now.name(), now));
        comparison.options().stream()
                .filter(option -> option.plan().loops().size()
                                == now.plan().loops().size()
                        || option.runsAs(comparison.advised())
                        || (option.plan().loops().isEmpty() && option.plan().highestDegree() == 1))
                .forEach(option -> shown.putIfAbsent(option.name(), option));
        List<Series> series = new ArrayList<>();
        shown.forEach((name, option) -> series.add(new Series(
                name,
                IntStream.range(0, POINTS)
                        .mapToDouble(each -> least * StrictMath.pow(most / least, each / (POINTS - 1.0)))
                        .mapToObj(count -> new Point(
                                count,
                                GoldilocksRange.driven(option, advisor, range.driver(), count / rows)
                                        .seconds()))
                        .toList(),
                stateOf(option, PlanOption::name))));
        return new Chart.Lines(
                "Time against driving rows",
                new Axis("driving rows", Unit.COUNT, true),
                TIME,
                series,
                marks(option -> rows),
                List.of(band));
    }

    private Chart againstDegree(List<PlanOption> parallel) {
        PlanOption now = comparison.current();
        SortedSet<Integer> degrees = new TreeSet<>(advisor.planner().degrees(now.request(), now.plan()));
        degrees.addAll(List.of(
                1, now.plan().highestDegree(), comparison.advised().plan().highestDegree()));
        List<Series> series = parallel.stream()
                .map(option -> new Series(
                        option.kind(),
                        degrees.stream()
                                .map(degree -> new Point(
                                        degree,
                                        option.simulated()
                                                .at(degree, option.plan().writeDegree() > 1)
                                                .seconds()))
                                .toList(),
                        stateOf(option, PlanOption::kind)))
                .toList();
        return new Chart.Lines(
                "Time against degree",
                new Axis("degree of parallelism", Unit.COUNT, true),
                TIME,
                series,
                marks(option -> option.plan().highestDegree()),
                List.of());
    }

    /** A curve that passes through both plans is the advised one. */
    private Chart.State stateOf(PlanOption option, Function<PlanOption, String> curve) {
        String name = curve.apply(option);
        return comparison.advisesChange() && name.equals(curve.apply(comparison.advised()))
                ? Chart.State.ADVISED
                : name.equals(curve.apply(comparison.current())) ? Chart.State.NOW : Chart.State.OTHER;
    }

    private List<Mark> marks(ToDoubleFunction<PlanOption> x) {
        PlanOption now = comparison.current();
        PlanOption advised = comparison.advised();
        return Mark.of(
                new Point(x.applyAsDouble(now), now.seconds()),
                comparison.advisesChange() ? new Point(x.applyAsDouble(advised), advised.seconds()) : null);
    }
}
