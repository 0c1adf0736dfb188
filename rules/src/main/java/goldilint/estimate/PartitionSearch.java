package goldilint.estimate;

import goldilint.algebra.Filter;
import goldilint.algebra.Filter.Operand;
import goldilint.algebra.SearchArgument;
import goldilint.catalog.Partitioning;
import goldilint.catalog.Partitioning.HighValue;
import goldilint.catalog.TableSegment;
import goldilint.catalog.Value;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds filters against the partitions' boundaries and lists. */
final class PartitionSearch {
    private final Partitioning partitioning;
    private final List<TableSegment> all;
    private final List<Filter> onLaterColumns;

    /** No unknown value or boundary has kept a partition in. */
    private boolean exact = true;

    PartitionSearch(Partitioning partitioning, List<TableSegment> all, List<Filter> onLaterColumns) {
        this.partitioning = partitioning;
        this.all = all;
        this.onLaterColumns = onLaterColumns;
    }

    boolean isExact() {
        return exact;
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
     * A partition whose boundary is unknown may hold any value above the last known one. The newest interval partition
     * also stands for those added since.
     */
    private BitSet inRange(SearchArgument first) {
        List<SearchArgument> key = partitioning.columns().stream()
                .map(column -> column.equals(partitioning.columns().get(0))
                        ? first
                        : SearchArgument.on(column, onLaterColumns))
                .toList();
        exact &= key.stream()
                .flatMap(each -> each.comparisons().stream())
                .flatMap(each -> each.operands().stream())
                .allMatch(operand -> operand.position() != null);
        BitSet read = new BitSet();
        HighValue low = null;
        for (int at = 0; at < all.size(); at++) {
            boolean newest = at == all.size() - 1;
            HighValue high = highValueOf(all.get(at));
            boolean known = Double.isFinite(high.position(0)) && !(partitioning.automatic() && newest);
            if (mayHold(key, 0, low, known ? high : null)) {
                read.set(at);
                exact &= known || newest;
            }
            low = known ? high : low;
        }
        return read;
    }

    private static HighValue highValueOf(TableSegment segment) {
        Partitioning.Partition declared = segment.declared();
        return declared != null && declared.boundary() != null
                ? declared.highValue()
                : new HighValue(Stream.ofNullable(segment.boundary()).toList(), false);
    }

    /**
     * Whether a key that passes can lie between two boundaries. A column counts only where those before it equal a
     * boundary's, so a boundary is null once the key is clear of it.
     */
    private boolean mayHold(List<SearchArgument> key, int column, @Nullable HighValue low, @Nullable HighValue high) {
        if (low == null && high == null) {
            return true;
        }
        if (column == key.size()) {
            return (partitioning.boundaryGoesRight() ? high : low) == null;
        }
        SearchArgument asked = key.get(column);
        double from = position(low, column, Double.NEGATIVE_INFINITY);
        double to = position(high, column, Double.POSITIVE_INFINITY);
        if (from == to) {
            return mayEqual(asked, from) && mayHold(key, column + 1, low, high);
        }
        return (from < to && asked.mayOverlap(Math.nextUp(from), to))
                || (mayEqual(asked, from) && mayHold(key, column + 1, low, null))
                || (mayEqual(asked, to) && mayHold(key, column + 1, null, high));
    }

    private double position(@Nullable HighValue boundary, int column, double otherwise) {
        double position = boundary == null ? otherwise : boundary.position(column);
        exact &= !Double.isNaN(position) || onLaterColumns.isEmpty();
        return Double.isNaN(position) ? otherwise : position;
    }

    private static boolean mayEqual(SearchArgument asked, double position) {
        return Double.isFinite(position) && asked.mayOverlap(position, Math.nextUp(position));
    }
}
