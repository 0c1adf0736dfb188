package goldilint.cli.report;

import goldilint.finding.Figure;
import goldilint.rule.change.CostChange;
import goldilint.source.Prose;
import goldilint.source.Unit;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The statements whose cost differs from the base's, in words that every format shares.
 *
 * @param hidden the findings that {@code --new-only} hides
 */
public record CostChanges(String base, List<CostChange> all, int hidden) {
    /** One line of a table. */
    public record Row(String place, String before, String after, String change) {}

    /** The statements that get slower, or faster, the largest difference first. */
    public record Listing(String title, List<Row> all) {
        private static final int ROWS = 10;

        public List<Row> rows() {
            return all.subList(0, Math.min(ROWS, all.size()));
        }

        /** Empty if the rows are all. */
        public String more() {
            return all.size() > ROWS ? "and " + (all.size() - ROWS) + " more" : "";
        }
    }

    /** Those that have a row. */
    public List<Listing> tables() {
        return Stream.of(new Listing("Slower", rows(true)), new Listing("Faster", rows(false)))
                .filter(listing -> !listing.all().isEmpty())
                .toList();
    }

    private List<Row> rows(boolean slower) {
        return shown().filter(change -> change.isSlower() == slower)
                .sorted(Comparator.comparingDouble(change -> -Math.abs(change.addedSeconds())))
                .map(CostChanges::row)
                .toList();
    }

    public String headline() {
        long slower = shown().filter(CostChange::isSlower).count();
        long faster = shown().count() - slower;
        String more = Prose.count(slower, "statement") + (slower == 1 ? " gets" : " get") + " slower";
        String less = (slower == 0 ? Prose.count(faster, "statement") : Prose.count((double) faster))
                + (faster == 1 ? " gets" : " get") + " faster";
        return "Against " + base + ", "
                + (slower + faster == 0
                        ? "no statement's cost changes"
                        : faster == 0 ? more : slower == 0 ? less : more + " and " + less)
                + ".";
    }

    private Stream<CostChange> shown() {
        return all.stream().filter(change -> !change.isTrivial());
    }

    private static Row row(CostChange change) {
        CostChange.Measure measure = change.headline();
        double ratio = change.ratio(measure);
        double factor = Math.max(ratio, 1 / ratio);

        String size = Double.isInfinite(factor)
                ? ratio > 1 ? "up from nothing" : "down to nothing"
                : Prose.times(factor) + (ratio > 1 ? " as much" : " less");
        return new Row(
                change.span().toString(),
                cost(change, measure, change::before),
                cost(change, measure, change::after),
                size + (change.missing() == null ? "" : " (a guess)"));
    }

    /** A count of blocks means little without its time. */
    private static String cost(
            CostChange change, CostChange.Measure measure, Function<CostChange.Measure, Figure> side) {
        Figure figure = side.apply(measure);
        return switch (measure) {
            case TIME -> change.text(measure, figure.value());
            case BYTES_MOVED -> figure.text() + " moved";
            case READS ->
                figure.metric().unit() == Unit.BYTES
                        ? figure.text() + " read"
                        : figure.text() + " blocks, "
                                + side.apply(CostChange.Measure.TIME).text();
        };
    }
}
