package goldilint.rule.distribution;

import goldilint.catalog.Distribution;
import goldilint.catalog.Table;
import goldilint.engine.DistributedEngine;
import goldilint.engine.Move;
import goldilint.engine.MovementPlan;
import goldilint.engine.Skew;
import goldilint.finding.Chart;
import goldilint.sim.distribution.HashedRows;
import goldilint.source.Origin;
import goldilint.source.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The pictures of the data-movement model. */
final class MovementCharts {
    private static final int MOST_BARS = 5;

    private MovementCharts() {}

    /** The largest moves today and after the fix. Those between the same tables on the same key are one bar. */
    static Optional<Chart> moves(MovementPlan current, @Nullable MovementPlan advised) {
        if (current.moves().isEmpty()) {
            return Optional.empty();
        }
        List<Chart.Bar> bars = new ArrayList<>(bars(current, false));
        if (advised != null) {
            bars.addAll(
                    advised.moves().isEmpty() ? List.of(new Chart.Bar("nothing moves", 0, true)) : bars(advised, true));
        }
        return Optional.of(new Chart.Bars(
                "Data movement by operation", new Chart.Axis("bytes moved", Unit.BYTES, false), bars, null));
    }

    private static List<Chart.Bar> bars(MovementPlan plan, boolean advised) {
        Map<String, Double> bytes = new LinkedHashMap<>();
        plan.moves().forEach(move -> bytes.merge(label(move), move.bytes(), Double::sum));
        List<Chart.Bar> all = bytes.entrySet().stream()
                .map(each -> new Chart.Bar(each.getKey(), each.getValue(), advised))
                .sorted(Comparator.comparingDouble(Chart.Bar::value).reversed())
                .toList();
        if (all.size() <= MOST_BARS) {
            return all;
        }
        double rest =
                all.stream().skip(MOST_BARS - 1).mapToDouble(Chart.Bar::value).sum();
        return Stream.concat(
                        all.stream().limit(MOST_BARS - 1), Stream.of(new Chart.Bar("all other moves", rest, advised)))
                .toList();
    }

    /** As in "trips → payments (trip_id)". */
    private static String label(Move move) {
        String purpose = switch (move.cause()) {
            case JOIN, LOAD -> names(move.joinedTo());
            case GROUPING -> "GROUP BY";
            case DISTINCT -> "DISTINCT";
            case WINDOW -> "OVER";
            case SET_OPERATOR -> "set operator";
        };
        String keys = move.keys().stream()
                .map(key -> key.column().name())
                .distinct()
                .collect(Collectors.joining(", "))
                .replaceFirst("^([^,]*,[^,]*),.*", "$1, …");
        return names(move.tables()) + " → " + purpose
                + (move.kind() == Move.Kind.BROADCAST ? ", broadcast" : keys.isEmpty() ? "" : " (" + keys + ")");
    }

    /** The largest table stands for those that it has been joined to. */
    private static String names(List<Table> tables) {
        return tables.stream()
                        .max(Comparator.comparingLong(table ->
                                Objects.requireNonNullElse(table.stats().rows(), 0L)))
                        .map(table -> table.name().name())
                        .orElse("other rows")
                + (tables.size() > 1 ? " +" + (tables.size() - 1) : "");
    }

    /** Drawn for a table that lies unevenly or gets another hash key, where its key's values are known. */
    static Optional<Chart> distributions(DistributedEngine engine, Table table, Distribution advised) {
        Distribution current = DistributedEngine.current(table);
        Skew today = engine.skew(table, current);
        List<Chart.Series> series = new ArrayList<>();
        if (current.method() != Distribution.Method.REPLICATE && today.origin() != Origin.ASSUMED) {
            series.add(series(Chart.State.NOW, current, today));
        }
        Skew after = engine.skew(table, advised);
        Long fewest = advised.columns().size() == 1
                ? table.stats().column(advised.columns().get(0)).leastDistinct()
                : null;
        if (after.origin() == Origin.ASSUMED && fewest != null) {
            // More values than the dictionary's would spread more evenly.
            double rows = after.rows().stream().mapToDouble(Double::doubleValue).sum();
            after = new Skew(HashedRows.of(rows, List.of(), (double) fewest), Origin.SNAPSHOT, false);
        }
        boolean rehashed = !advised.equals(current)
                && advised.method() != Distribution.Method.REPLICATE
                && after.origin() != Origin.ASSUMED;
        if (rehashed) {
            series.add(series(Chart.State.ADVISED, advised, after));
        }
        return series.isEmpty() || !(rehashed || today.multiple() > Skew.EVEN)
                ? Optional.empty()
                : Optional.of(new Chart.Lines(
                        "Rows in each distribution of " + table.name(),
                        new Chart.Axis("distributions, fullest first", Unit.COUNT, false),
                        new Chart.Axis("rows", Unit.COUNT, false),
                        series,
                        List.of(),
                        List.of()));
    }

    /** Our hash is not Synapse's, so the number of a distribution would mean nothing. */
    private static Chart.Series series(Chart.State state, Distribution distribution, Skew skew) {
        List<Double> rows =
                skew.rows().stream().sorted(Comparator.reverseOrder()).toList();
        return new Chart.Series(
                (state == Chart.State.ADVISED ? "advised" : skew.measured() ? "measured" : "now") + ": " + distribution,
                IntStream.range(0, rows.size())
                        .mapToObj(at -> new Chart.Point(at + 1, rows.get(at)))
                        .toList(),
                state);
    }
}
