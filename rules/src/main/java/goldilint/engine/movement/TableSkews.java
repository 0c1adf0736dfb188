package goldilint.engine.movement;

import goldilint.catalog.ColumnType;
import goldilint.catalog.Distribution;
import goldilint.catalog.Table;
import goldilint.engine.DistributedEngine;
import goldilint.engine.Skew;
import goldilint.estimate.ColumnDistribution;
import goldilint.estimate.ColumnKind;
import goldilint.estimate.SegmentSizes;
import goldilint.estimate.UniqueKeys;
import goldilint.sim.distribution.HashedRows;
import goldilint.source.Origin;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** How evenly each table lies under a distribution: as measured, or else as its key's values hash. */
final class TableSkews {
    private static final Map<String, Double> VALUES_OF_TYPE = Map.of("BIT", 2.0, "TINYINT", 256.0);

    private static final int SHORT_RANGE = 10_000;

    private final SegmentSizes sizes;
    private final Map<List<Object>, Skew> known = new ConcurrentHashMap<>();

    TableSkews(SegmentSizes sizes) {
        this.sizes = sizes;
    }

    Skew of(Table table, Distribution distribution) {
        return known.computeIfAbsent(List.of(table, distribution), key -> {
            List<Long> counted = table.stats().distributionRows();
            Distribution exported =
                    Objects.requireNonNullElse(table.exported().distribution(), DistributedEngine.current(table));
            if (distribution.method() != Distribution.Method.REPLICATE
                    && distribution.equals(exported)
                    && !table.is(Table.Trait.REDISTRIBUTED)
                    && counted.stream().anyMatch(rows -> rows > 0)) {
                return new Skew(counted.stream().map(Long::doubleValue).toList(), Origin.SNAPSHOT, true);
            }
            return distribution.method() == Distribution.Method.HASH
                    ? hashed(table, distribution.columns(), true)
                    : even(table, Origin.DDL);
        });
    }

    /** For a shuffle before an inner join, which leaves the rows with no key behind. */
    Skew withoutNulls(Table table, String column) {
        return new ColumnDistribution(table, column).nonNullShare() == 1
                ? of(table, Distribution.hash(column))
                : known.computeIfAbsent(List.of(table, column), key -> hashed(table, List.of(column), false));
    }

    private Skew hashed(Table table, List<String> key, boolean withNulls) {
        double rows = sizes.rows(table);
        double values = 1;
        double nullShare = 1;
        for (String name : key) {
            ColumnDistribution column = new ColumnDistribution(table, name);
            Double distinct = distinct(column);
            values *= distinct == null ? Double.POSITIVE_INFINITY : distinct;
            nullShare *= 1 - column.nonNullShare();
        }
        List<Double> frequent = new ArrayList<>();
        if (key.size() == 1) {
            table.stats().column(key.get(0)).frequent().values().stream()
                    .sorted(Comparator.reverseOrder())
                    .forEach(count -> frequent.add((double) count));
        }
        double others = Math.min(values, rows * (1 - nullShare)) - frequent.size();
        if (withNulls && nullShare > 0) {
            frequent.add(0, rows * nullShare);
        }
        if (UniqueKeys.isAmong(key, table) && frequent.isEmpty()) {
            others = rows;
        } else if (Double.isInfinite(values) && frequent.isEmpty()) {
            return even(table, Origin.ASSUMED);
        }
        return new Skew(
                HashedRows.of(withNulls ? rows : rows * (1 - nullShare), frequent, others), Origin.SNAPSHOT, false);
    }

    /** Without a count, the type or a short range of whole numbers may still leave room for few values. */
    private static @Nullable Double distinct(ColumnDistribution column) {
        Double counted = column.distinct();
        if (counted != null) {
            return counted;
        }
        ColumnType type = ColumnKind.find(column.table(), column.name()).type();
        ColumnDistribution.Interval range = type.isInteger() ? column.range() : null;
        return range != null && range.width() < SHORT_RANGE
                ? Double.valueOf(range.width() + 1)
                : VALUES_OF_TYPE.get(type.name());
    }

    private Skew even(Table table, Origin origin) {
        return new Skew(
                Collections.nCopies(HashedRows.DISTRIBUTIONS, sizes.rows(table) / HashedRows.DISTRIBUTIONS),
                origin,
                false);
    }
}
