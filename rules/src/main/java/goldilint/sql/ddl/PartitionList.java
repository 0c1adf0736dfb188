package goldilint.sql.ddl;

import goldilint.catalog.Column;
import goldilint.catalog.ColumnType;
import goldilint.catalog.Columns;
import goldilint.catalog.Compression;
import goldilint.catalog.Declared;
import goldilint.catalog.Partitioning;
import goldilint.catalog.Partitioning.HighValue;
import goldilint.catalog.Segment;
import goldilint.catalog.Value;
import goldilint.source.Limits;
import goldilint.source.ParseException;
import goldilint.source.Prose;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** An Oracle table's partitions while statements still change them. */
final class PartitionList {
    /** One partition, or a number of equal ones that the database names. */
    static final class Part {
        @Nullable
        String name;

        HighValue highValue = HighValue.UNKNOWN;
        List<Value> listed = List.of();
        Segment segment;
        int copies = 1;

        /** A subpartition's own clauses, by its name. */
        final Map<String, Segment> subpartitions = new LinkedHashMap<>();

        Part(@Nullable String name, Segment segment) {
            this.name = name;
            this.segment = segment;
        }
    }

    final Partitioning.Method method;
    List<String> columns;
    boolean automatic;
    boolean composite;

    /** The subpartitions of a partition that lists none. */
    Map<String, Segment> template = Map.of();

    private final List<Part> parts = new ArrayList<>();
    private final Map<String, Part> byName = new HashMap<>();
    private final Map<String, Part> bySubpartition = new HashMap<>();

    PartitionList(Partitioning.Method method, List<String> columns) {
        this.method = method;
        this.columns = columns;
    }

    static PartitionList of(Partitioning known) {
        PartitionList list = new PartitionList(known.method(), known.columns());
        list.automatic = known.automatic();
        list.composite = known.composite();
        for (Partitioning.Partition partition : known.partitions()) {
            Part part = new Part(partition.name(), partition.segment());
            part.highValue = partition.highValue();
            list.add(part);
        }
        return list;
    }

    List<Part> parts() {
        return Collections.unmodifiableList(parts);
    }

    Optional<Part> named(String name) {
        return Optional.ofNullable(byName.get(name));
    }

    Optional<Part> withSubpartition(String name) {
        return Optional.ofNullable(bySubpartition.get(name));
    }

    /** The range partition that holds a key. With INTERVAL, it may be one that is not listed. */
    Optional<Part> holding(List<Value> key) {
        if (method != Partitioning.Method.RANGE || key.isEmpty() || !key.get(0).hasPosition()) {
            return Optional.empty();
        }
        int low = 0;
        int high = parts.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (isBelow(key, parts.get(middle).highValue)) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low < parts.size() ? Optional.of(parts.get(low)) : Optional.empty();
    }

    /** An unknown high value is taken to lie above every key. */
    private static boolean isBelow(List<Value> key, HighValue high) {
        for (int column = 0; column < key.size(); column++) {
            Value value = key.get(column);
            if (!value.hasPosition() || value.position() != high.position(column)) {
                return !value.hasPosition() || !(value.position() > high.position(column));
            }
        }
        return false;
    }

    void add(Part part) {
        if (part.name != null) {
            named(part.name).ifPresent(this::remove);
        }
        insert(parts.size(), part);
    }

    void remove(Part part) {
        parts.remove(part);
        byName.remove(part.name);
        part.subpartitions.keySet().forEach(bySubpartition::remove);
    }

    void replace(Part old, List<Part> replacements) {
        int position = parts.indexOf(old);
        remove(old);
        for (Part part : replacements) {
            insert(position++, part);
        }
    }

    void rename(Part part, String newName) {
        byName.remove(part.name);
        byName.put(newName, part);
        part.name = newName;
    }

    void putSubpartition(Part part, String name, Segment own) {
        part.subpartitions.put(name, own);
        bySubpartition.put(name, part);
    }

    @Nullable
    Segment removeSubpartition(String name) {
        Part part = bySubpartition.remove(name);
        return part == null ? null : part.subpartitions.remove(name);
    }

    Partitioning toPartitioning(Columns all, UnaryOperator<Segment> withDefaults) {
        List<ColumnType> types = columns.stream()
                .map(name -> all.find(name).map(Column::type).orElse(ColumnType.UNKNOWN))
                .toList();
        List<List<Partitioning.Partition>> runs = new ArrayList<>(parts.size());
        for (Part part : parts) {
            List<Value> high = new ArrayList<>(part.highValue.values());
            for (int at = 0; at < Math.min(high.size(), types.size()); at++) {
                high.set(at, high.get(at).as(types.get(at)));
            }
            runs.add(Collections.nCopies(
                    part.copies,
                    new Partitioning.Partition(
                            part.name,
                            new HighValue(List.copyOf(high), part.highValue.maxvalue()),
                            columns.size() == 1
                                    ? part.listed.stream()
                                            .map(value -> value.as(types.get(0)))
                                            .toList()
                                    : List.of(),
                            segmentOf(part, withDefaults),
                            List.copyOf(part.subpartitions.keySet()))));
        }
        List<Partitioning.Partition> partitions = runs.size() == 1
                ? runs.get(0)
                : runs.stream().flatMap(List::stream).toList();
        return new Partitioning(method, columns, partitions, true, automatic, composite, "");
    }

    /** Subpartitions hold the rows, so their compression is what counts. */
    private static Segment segmentOf(Part part, UnaryOperator<Segment> withDefaults) {
        Declared<Compression> declared = null;
        Set<Compression> kinds = new HashSet<>();
        for (Segment own : part.subpartitions.values()) {
            Declared<Compression> compression =
                    withDefaults.apply(SegmentClauses.over(own, part.segment)).compression();
            kinds.add(compression == null ? Compression.NONE : compression.value());
            declared = compression == null ? declared : compression;
        }
        if (declared == null) {
            return withDefaults.apply(part.segment);
        }
        return new Segment(
                part.segment.pctfree(),
                kinds.size() == 1 ? declared : new Declared<>(Compression.MIXED, declared.statement()),
                part.segment.tablespace());
    }

    private void insert(int position, Part part) {
        if (bySubpartition.size() + template.size() > Limits.PARTITIONS) {
            throw new ParseException("the table exceeds " + Prose.limit(Limits.PARTITIONS, "subpartitions"));
        }
        parts.add(position, part);
        if (part.name != null) {
            byName.put(part.name, part);
            if (part.subpartitions.isEmpty()) {
                template.forEach((suffix, own) -> part.subpartitions.put(part.name + "_" + suffix, own));
            }
        }
        part.subpartitions.keySet().forEach(name -> bySubpartition.put(name, part));
    }
}
