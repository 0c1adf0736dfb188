package goldilint.estimate;

import goldilint.algebra.Filter;
import goldilint.algebra.SearchArgument;
import goldilint.algebra.TableUse;
import goldilint.catalog.Partitioning;
import goldilint.catalog.Table;
import goldilint.catalog.TableSegment;
import goldilint.sim.join.Occupancy;
import goldilint.source.Origin;
import goldilint.source.Sourced;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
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
        List<Filter> onLater = filtersOnLaterColumns(use, partitioning);
        PartitionSearch search = new PartitionSearch(partitioning, all, onLater);
        List<TableSegment> read = search.segmentsFor(onKey);
        boolean exact = search.isExact() && (onLater.isEmpty() || partitioning.method() == Partitioning.Method.RANGE);
        Sourced<Double> kept = Selectivity.of(
                table,
                onLater.isEmpty()
                        ? onKey
                        : Stream.concat(onKey.stream(), onLater.stream()).toList());
        double count = countOf(table);
        if (exact && isCountKnown(table)) {
            double share = TableSegment.shareOf(read, all);
            boolean sized = all.stream().anyMatch(segment -> segment.size() != null);
            double filled = sized || kept.isAssumed() || read.isEmpty() ? share : Math.max(share, kept.value());
            return new PartitionPruning(
                    read, true, new Sourced<>(filled, sized ? Origin.SNAPSHOT : Origin.DDL), Math.max(1, read.size()));
        }
        double reached = Math.max(hashedTo(use, partitioning, count), Math.ceil(kept.value() * count - UNEVENNESS));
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

    /** The partitions that the listed keys of a hash fall into, however few rows they have; otherwise one. */
    private static double hashedTo(TableUse use, Partitioning partitioning, double count) {
        if (partitioning.method() != Partitioning.Method.HASH) {
            return 1;
        }
        double keys = 1;
        for (String column : partitioning.columns()) {
            keys *= SearchArgument.on(column, use.filters()).values().size();
        }
        return Math.max(1, Math.rint(Occupancy.groupsHit(count, 1 / count, keys)));
    }

    /** A column after the key's first prunes where all before it are held to values. */
    private static List<Filter> filtersOnLaterColumns(TableUse use, Partitioning partitioning) {
        List<String> key = partitioning.columns();
        List<Filter> found = new ArrayList<>();
        for (int at = 1;
                at < key.size()
                        && !SearchArgument.on(key.get(at - 1), use.filters())
                                .values()
                                .isEmpty();
                at++) {
            String column = key.get(at);
            use.filters().stream()
                    .filter(filter -> prunes(column, filter, partitioning))
                    .forEach(found::add);
        }
        return found;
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
}
