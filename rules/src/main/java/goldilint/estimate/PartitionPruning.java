package goldilint.estimate;

import goldilint.algebra.Filter;
import goldilint.algebra.Filter.Operand;
import goldilint.algebra.SearchArgument;
import goldilint.algebra.TableUse;
import goldilint.catalog.Partitioning;
import goldilint.catalog.Table;
import goldilint.catalog.TableSegment;
import goldilint.catalog.Value;
import goldilint.source.Origin;
import goldilint.source.Sourced;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The segments of a table that a scan may read.
 *
 * @param settled no value supplied at run time narrows them further
 * @param share the part of the table that one run reads
 * @param count the partitions that one run reads
 */
public record PartitionPruning(List<TableSegment> segments, boolean settled, Sourced<Double> share, double count) {
    /** The partitions of a table to which the database adds them, where the snapshot lists none. */
    private static final double ASSUMED_COUNT = 100;

    /** A long month is a little more than an average partition, and still only one. */
    private static final double UNEVENNESS = 0.1;

    /** The segments are all of the table's, in order. */
    static PartitionPruning of(TableUse use, List<TableSegment> all) {
        Table table = use.table();
        String name = use.reference().partition();
        if (name != null) {
            List<TableSegment> named =
                    all.stream().filter(segment -> segment.isNamed(name)).toList();
            boolean sized = !named.isEmpty() && named.get(0).size() != null;
            Sourced<Double> share =
                    sized ? new Sourced<>(TableSegment.shareOf(named, all), Origin.SNAPSHOT) : shareOfOne(table);
            return new PartitionPruning(named.isEmpty() ? all : named, !named.isEmpty(), share, 1);
        }
        Partitioning partitioning = table.partitioning();
        List<Filter> onKey = filtersOnKey(use);
        if (partitioning == null || onKey.isEmpty()) {
            return new PartitionPruning(all, true, new Sourced<>(1.0, Origin.DDL), countOf(table));
        }
        PartitionSearch match = new PartitionSearch(partitioning, all);
        List<TableSegment> read = match.segmentsFor(onKey);
        // Only the first value of a boundary is known, so what the key's second column rules out is an estimate.
        List<Filter> onSecond = filtersOnSecondColumn(use, partitioning);
        boolean exact = match.exact && onSecond.isEmpty();
        Sourced<Double> kept = Selectivity.of(
                table,
                onSecond.isEmpty()
                        ? onKey
                        : Stream.concat(onKey.stream(), onSecond.stream()).toList());
        double count = countOf(table);
        if (exact && isCountKnown(table)) {
            double share = TableSegment.shareOf(read, all);
            boolean sized = all.stream().anyMatch(segment -> segment.size() != null);
            double filled = sized || kept.isAssumed() || read.isEmpty() ? share : Math.max(share, kept.value());
            return new PartitionPruning(
                    read, true, new Sourced<>(filled, sized ? Origin.SNAPSHOT : Origin.DDL), Math.max(1, read.size()));
        }
        double reached = Math.max(1, Math.ceil(kept.value() * count - UNEVENNESS));
        Sourced<Double> share = isCountKnown(table) ? new Sourced<>(reached / count, kept.origin()) : kept;
        // A filter such as day >= SYSDATE - 7 is sure to read the newest partition.
        boolean upToToday = partitioning.method() == Partitioning.Method.RANGE
                && onKey.stream()
                        .allMatch(each -> each instanceof Filter.Comparison test
                                && test.operator().isLowerBound());
        return new PartitionPruning(read, exact || upToToday, share, reached);
    }

    /** The snapshot also knows the partitions that the database added. */
    public static double countOf(Table table) {
        Partitioning partitioning = table.partitioning();
        int declared = partitioning == null ? 1 : partitioning.partitions().size();
        return Math.max(1, Math.max(declared, table.stats().partitions().size()));
    }

    /** The share of a table that an average partition holds. */
    public static Sourced<Double> shareOfOne(Table table) {
        return isCountKnown(table) ? new Sourced<>(1 / countOf(table), Origin.DDL) : Sourced.assumed(1 / ASSUMED_COUNT);
    }

    /** Whether values for these columns pick one partition. */
    public static boolean isKeyAmong(Collection<String> columns, Table table) {
        Partitioning partitioning = table.partitioning();
        return partitioning != null && !partitioning.columns().isEmpty() && columns.containsAll(partitioning.columns());
    }

    /** The filters that rule partitions out. */
    public static List<Filter> filtersOnKey(TableUse use) {
        Partitioning partitioning = use.table().partitioning();
        return partitioning == null || partitioning.columns().isEmpty() || lacksPartOfHashKey(use, partitioning)
                ? List.of()
                : use.filters().stream()
                        .flatMap(filter -> onKey(filter, partitioning).stream())
                        .toList();
    }

    public List<TableSegment> withoutHcc() {
        return segments.stream().filter(segment -> !segment.isHcc()).toList();
    }

    public double shareWithoutHcc() {
        return segments.isEmpty() ? 0 : TableSegment.shareOf(withoutHcc(), segments);
    }

    private static boolean lacksPartOfHashKey(TableUse use, Partitioning partitioning) {
        return partitioning.method() == Partitioning.Method.HASH
                && partitioning.columns().stream()
                        .skip(1)
                        .anyMatch(column -> SearchArgument.on(column, use.filters())
                                .values()
                                .isEmpty());
    }

    /** Those on the key's second column, which prune where its first is held to values. */
    private static List<Filter> filtersOnSecondColumn(TableUse use, Partitioning partitioning) {
        List<String> key = partitioning.columns();
        return key.size() == 1
                        || SearchArgument.on(key.get(0), use.filters()).values().isEmpty()
                ? List.of()
                : use.filters().stream()
                        .filter(filter -> prunes(key.get(1), filter, partitioning))
                        .toList();
    }

    /** What a filter asks of the partition key, if that rules partitions out. */
    private static Optional<Filter> onKey(Filter filter, Partitioning partitioning) {
        if (filter instanceof Filter.AnyOf any) {
            return any.implied(each -> onKey(each, partitioning));
        }
        return Optional.of(filter).filter(each -> prunes(partitioning.columns().get(0), each, partitioning));
    }

    private static boolean prunes(String column, Filter filter, Partitioning partitioning) {
        SearchArgument key = SearchArgument.on(column, List.of(filter));
        return !key.values().isEmpty() || (key.isRange() && partitioning.method() != Partitioning.Method.HASH);
    }

    private static boolean isCountKnown(Table table) {
        Partitioning partitioning = table.partitioning();
        return !table.stats().partitions().isEmpty() || (partitioning != null && !partitioning.automatic());
    }

    /** Holds filters against the partitions' boundaries and lists. */
    private static final class PartitionSearch {
        private final Partitioning partitioning;
        private final List<TableSegment> all;

        /** No unknown value or boundary has kept a partition in. */
        private boolean exact = true;

        PartitionSearch(Partitioning partitioning, List<TableSegment> all) {
            this.partitioning = partitioning;
            this.all = all;
        }

        List<TableSegment> segmentsFor(List<Filter> filters) {
            return passing(filters).stream().mapToObj(all::get).toList();
        }

        private BitSet passing(List<Filter> filters) {
            SearchArgument key = SearchArgument.on(partitioning.columns().get(0), filters);
            BitSet read = key.comparisons().isEmpty()
                    ? every()
                    : switch (partitioning.method()) {
                        case RANGE -> inRange(key);
                        case LIST -> inList(key.values());
                        case HASH, OTHER -> inList(List.of());
                    };
            for (Filter filter : filters) {
                if (filter instanceof Filter.AnyOf any) {
                    BitSet either = new BitSet();
                    any.alternatives().forEach(alternative -> either.or(passing(alternative)));
                    read.and(either);
                }
            }
            return read;
        }

        private BitSet every() {
            BitSet every = new BitSet();
            every.set(0, all.size());
            return every;
        }

        /** A value that no partition lists may lie in any whose list is unknown, such as the DEFAULT one. */
        private BitSet inList(List<Operand> operands) {
            if (operands.isEmpty() || operands.stream().anyMatch(operand -> operand.value() == null)) {
                exact = false;
                return every();
            }
            Set<Value> asked = operands.stream()
                    .map(operand -> Objects.requireNonNull(operand.value()).canonical())
                    .collect(Collectors.toSet());
            BitSet read = new BitSet();
            BitSet unlisted = new BitSet();
            for (int at = 0; at < all.size(); at++) {
                Partitioning.Partition declared = all.get(at).declared();
                List<Value> listed = declared == null ? List.of() : declared.listed();
                unlisted.set(at, listed.isEmpty());
                for (Value value : listed) {
                    if (asked.remove(value.canonical())) {
                        read.set(at);
                    }
                }
            }
            if (!asked.isEmpty()) {
                read.or(unlisted);
                exact &= unlisted.cardinality() <= 1;
            }
            return read;
        }

        /**
         * A partition whose boundary is unknown may hold any value above the last known one. The newest interval
         * partition also stands for those added since.
         */
        private BitSet inRange(SearchArgument key) {
            exact &= key.comparisons().stream()
                    .flatMap(each -> each.operands().stream())
                    .allMatch(operand -> operand.position() != null);
            BitSet read = new BitSet();
            double low = Double.NEGATIVE_INFINITY;
            for (int at = 0; at < all.size(); at++) {
                boolean newest = at == all.size() - 1;
                Value boundary =
                        partitioning.automatic() && newest ? null : all.get(at).boundary();
                double high =
                        boundary != null && boundary.hasPosition() ? boundary.position() : Double.POSITIVE_INFINITY;
                // Under RANGE LEFT the boundary itself lies below. The first column of a longer key may lie on either
                // side.
                boolean holdsBoundary = !partitioning.boundaryGoesRight()
                        || partitioning.columns().size() > 1;
                if (key.mayOverlap(low, holdsBoundary ? Math.nextUp(high) : high)) {
                    read.set(at);
                    exact &= Double.isFinite(high) || newest;
                }
                low = !Double.isFinite(high) ? low : partitioning.boundaryGoesRight() ? high : Math.nextUp(high);
            }
            return read;
        }
    }
}
