package goldilint.estimate;

import goldilint.algebra.Expr;
import goldilint.source.MissingInput;
import goldilint.source.Origin;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The rows that leave a step of a plan, over all its starts.
 *
 * @param guess the missing input on which their number rests
 * @param sourceRows for each row source in them, how many of its different rows have come this far
 */
public record Cardinality(
        double rows,
        double rowBytes,
        Origin origin,
        @Nullable MissingInput guess,
        Map<Integer, Double> sourceRows,
        @Nullable Order order) {
    public static final Cardinality ONE_ROW = new Cardinality(1, 0, Origin.QUERY, null, Map.of(), null);

    /**
     * The order in which the rows arrive.
     *
     * @param column the one that an index sorts them by; absent if they come as they lie in the table
     */
    public record Order(int source, @Nullable String column) {}

    public double bytes() {
        return rows * rowBytes;
    }

    public boolean has(Expr.ColumnRef column) {
        return sourceRows.containsKey(column.source());
    }

    public Cardinality withRows(double changed) {
        return new Cardinality(changed, rowBytes, origin, guess, sourceRows, order);
    }

    /** With a number of rows that rests on the given guess too. */
    public Cardinality withRows(double changed, @Nullable MissingInput also) {
        MissingInput first = guess == null ? also : guess;
        return new Cardinality(changed, rowBytes, first == null ? origin : Origin.ASSUMED, first, sourceRows, order);
    }

    /** With a number of rows that no longer rests on the rows that went in. */
    public Cardinality counted(double changed, Origin by) {
        return new Cardinality(changed, rowBytes, by, null, sourceRows, order);
    }

    /** As the rows of one source, all different. */
    public Cardinality of(int source, @Nullable Order ordered) {
        return new Cardinality(rows, rowBytes, origin, guess, Map.of(source, rows), ordered);
    }

    /** With that many different rows of some row sources. */
    public Cardinality withSourceRows(Map<Integer, Double> changed) {
        Map<Integer, Double> all = new HashMap<>(sourceRows);
        all.putAll(changed);
        return new Cardinality(rows, rowBytes, origin, guess, all, order);
    }

    public Cardinality unordered() {
        return new Cardinality(rows, rowBytes, origin, guess, sourceRows, null);
    }
}
