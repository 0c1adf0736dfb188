package goldilint.rule.columnstore.table;

import goldilint.catalog.Column;
import goldilint.catalog.TableStats;
import goldilint.catalog.Value;
import goldilint.engine.columnstore.ColumnstoreTable;
import goldilint.engine.columnstore.ModelInputs;
import goldilint.engine.columnstore.ModelInputs.Guess;
import goldilint.estimate.ColumnDistribution;
import goldilint.estimate.ColumnKind;
import goldilint.estimate.UniqueKeys;
import goldilint.source.MissingInput;
import goldilint.source.Origin;
import java.util.List;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** Finds each column's domain: in the snapshot, in measured rowgroups, in partition boundaries, or else by a guess. */
record DomainEstimator(ColumnstoreTable store, Column column, double rows, ModelInputs inputs) {
    private static final Guess DAYS_OF_HISTORY = new Guess(365, 1826, 3653);
    private static final Guess KEY_VALUES = new Guess(10, 1000, 1_000_000);
    /** Any other column may be a flag. */
    private static final Guess OTHER_VALUES = new Guess(2, 20, 1000);

    private static final double MOST_VALUES = 1e15;
    private static final double MINUTES_PER_DAY = 1440;

    private static final String NOT_SHOWN = "not shown";

    private record Extent(Value low, Value high, double beyondHigh) {}

    ColumnDomain estimate() {
        Long distinct = store.stats().column(column.name()).distinct();
        if (distinct != null) {
            inputs.note(key("num_distinct"), distinct, Origin.SNAPSHOT);
        }
        Extent measured = measuredExtent();
        Extent extent = measured != null ? measured : partitionedExtent();
        if (extent == null) {
            return unlocated(distinct);
        }
        boolean dates = extent.low().kind() == Value.Kind.DATE || areDateKeys(extent, distinct);
        if (measured != null) {
            // The ends of a range are the values of two rows.
            inputs.note(key("low_value"), dates ? extent.low().text() : NOT_SHOWN, Origin.SNAPSHOT);
            inputs.note(key("high_value"), dates ? extent.high().text() : NOT_SHOWN, Origin.SNAPSHOT);
        }
        return located(extent, dates, distinct);
    }

    private ColumnDomain located(Extent extent, boolean dates, @Nullable Long distinct) {
        double low = ColumnDomain.position(extent.low(), dates);
        double high = Math.max(low, ColumnDomain.position(extent.high(), dates) + extent.beyondHigh());
        boolean hasTime =
                ColumnKind.isDate(column.type()) && !column.type().name().equals("DATE");
        double possible = Math.min(rows, (high - low) * (hasTime ? MINUTES_PER_DAY : 1) + 1);
        // Dates leave few gaps in their range, but numbers may leave many.
        Guess guess = new Guess(dates ? possible : Math.min(usualValues().low(), possible), possible, possible);
        double values =
                distinct != null ? distinct : inputs.assume(key("num_distinct"), MissingInput.COLUMN_STATISTICS, guess);
        return new ColumnDomain(counted(values), low, high, true, dates);
    }

    /** Integers such as 20240601. Where the name does not say so, they must have no more values than days. */
    private boolean areDateKeys(Extent extent, @Nullable Long distinct) {
        OptionalDouble first = ColumnDomain.dayOfKey(extent.low().position());
        OptionalDouble last = ColumnDomain.dayOfKey(extent.high().position());
        if (first.isEmpty() || last.isEmpty()) {
            return false;
        }
        double days = last.getAsDouble() - first.getAsDouble() + 1;
        return ColumnKind.holdsDates(column)
                || (column.type().isInteger()
                        && distinct != null
                        && distinct <= days
                        && ColumnDistribution.isDayKey(extent.low())
                        && ColumnDistribution.isDayKey(extent.high()));
    }

    private ColumnDomain unlocated(@Nullable Long distinct) {
        boolean dates = ColumnKind.holdsDates(column);
        double values;
        if (distinct != null) {
            values = distinct;
        } else if (column.type().name().equals("BIT")) {
            values = 2;
        } else if (!dates && UniqueKeys.isUnique(store.table(), column.name())) {
            values = rows;
        } else {
            Guess guess = dates ? DAYS_OF_HISTORY : usualValues();
            values = inputs.assume(key("num_distinct"), MissingInput.COLUMN_STATISTICS, guess);
        }
        // More values than a decade has days must be times of day.
        double length = dates && values > 10 * DAYS_OF_HISTORY.high()
                ? inputs.assume("days of history in " + column.name(), MissingInput.COLUMN_STATISTICS, DAYS_OF_HISTORY)
                : values;
        return new ColumnDomain(counted(values), 0, length - 1, false, dates);
    }

    private @Nullable Extent measuredExtent() {
        TableStats stats = store.stats();
        Value low = stats.column(column.name()).low();
        Value high = stats.column(column.name()).high();
        TableStats.Rowgroups rowgroups = stats.rowgroups();
        // Segment ranges are newer than statistics, so they may widen the extent.
        for (TableStats.Rowgroup rowgroup : rowgroups == null ? List.<TableStats.Rowgroup>of() : rowgroups.sample()) {
            TableStats.Range range = rowgroup.ranges().get(column.name());
            if (range != null) {
                low = low == null || range.low().position() < low.position() ? range.low() : low;
                high = high == null || range.high().position() > high.position() ? range.high() : high;
            }
        }
        if (low == null || high == null) {
            return null;
        }
        Extent extent = new Extent(low.as(column.type()), high.as(column.type()), 0);
        return extent.low().hasPosition() && extent.high().hasPosition() ? extent : null;
    }

    /** Rows are taken to run from a boundary to the end of the partition after the last one. */
    private @Nullable Extent partitionedExtent() {
        List<Value> boundaries = column.name().equals(store.partitionColumn()) ? store.boundaries() : List.of();
        int count = boundaries.size();
        if (count < 2 || !boundaries.stream().allMatch(Value::hasPosition)) {
            return null;
        }
        boolean dates = ColumnKind.holdsDates(column);
        Value last = boundaries.get(count - 1);
        double lastLength =
                ColumnDomain.position(last, dates) - ColumnDomain.position(boundaries.get(count - 2), dates);
        int filled = Math.min(count, PartitionSizes.filled(store, inputs));
        inputs.note("range of " + column.name(), "that of its partitions", Origin.ASSUMED);
        return new Extent(boundaries.get(count - filled), last, lastLength - 1);
    }

    private Guess usualValues() {
        return ColumnKind.holdsKeys(column) ? KEY_VALUES : OTHER_VALUES;
    }

    private String key(String figure) {
        return store.key("columns." + column.name() + "." + figure);
    }

    private static long counted(double values) {
        return Math.round(Math.max(1, Math.min(MOST_VALUES, values)));
    }
}
