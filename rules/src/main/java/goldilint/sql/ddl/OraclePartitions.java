package goldilint.sql.ddl;

import goldilint.catalog.Partitioning;
import goldilint.catalog.Segment;
import goldilint.catalog.Value;
import goldilint.source.Limits;
import goldilint.sql.ddl.PartitionList.Part;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Reads Oracle's PARTITION BY clause and the descriptions of single partitions. */
final class OraclePartitions {

    private static final Set<String> STARTS_CLAUSE =
            Set.of("VALUES", "TABLESPACE", "PCTFREE", "COMPRESS", "NOCOMPRESS", "UPDATE", "PARALLEL", "ROW", "COLUMN");

    private OraclePartitions() {}

    /** Reads what follows PARTITION BY. The partitions have only their own clauses until {@link #inherit}. */
    static void read(Cursor in, TableDraft table) {
        in.accept("CONSISTENT");
        Partitioning.Method method = switch (in.next().keyword()) {
            case "RANGE" -> Partitioning.Method.RANGE;
            case "LIST" -> Partitioning.Method.LIST;
            case "HASH" -> Partitioning.Method.HASH;
            default -> Partitioning.Method.OTHER;
        };
        List<String> key =
                method != Partitioning.Method.OTHER || (in.at("(") && !atDescriptions(in)) ? in.names() : List.of();
        PartitionList list = new PartitionList(method, method == Partitioning.Method.OTHER ? List.of() : key);
        Part unnamed = new Part(null, Segment.UNDECLARED);
        while (readLayoutClause(in, list, unnamed)) {
            // The clauses come in several orders.
        }
        if (in.at("(")) {
            for (Cursor item : in.group().items()) {
                list.add(
                        item.atPlaceholder()
                                ? new Part(null, Segment.UNDECLARED)
                                : describe(item, Segment.UNDECLARED, table));
            }
        }
        if (list.parts().isEmpty()) {
            list.add(unnamed);
        }
        table.partitions = list;
    }

    static void inherit(TableDraft table) {
        if (table.partitions != null) {
            table.partitions.parts().forEach(part -> part.segment = SegmentClauses.over(part.segment, table.segment));
        }
    }

    /** Reads {@code PARTITION [name] [VALUES ...] [clauses] [(subpartitions)]}. */
    static Part describe(Cursor in, Segment inherited, TableDraft table) {
        in.expect("PARTITION");
        Part part = new Part(optionalName(in), inherited);
        if (in.accept("VALUES", "LESS", "THAN")) {
            part.highValue = highValue(in);
        } else if (in.accept("VALUES") && in.at("(")) {
            part.listed = allValues(in);
        }
        SegmentClauses clauses = new SegmentClauses();
        while (!in.atEnd()) {
            if (in.at("(", "SUBPARTITION")) {
                part.subpartitions.putAll(subpartitions(in));
            } else if (in.accept("SUBPARTITIONS")) {
                in.next();
            } else {
                clauses.readOrSkip(in);
            }
        }
        part.segment = clauses.over(inherited);
        clauses.markUnknown(table);
        return part;
    }

    /** Reads a bracketed list of a key's values. */
    static Partitioning.HighValue highValue(Cursor in) {
        List<Value> values = new ArrayList<>();
        for (Cursor item : in.group().items()) {
            boolean maxvalue = item.at("MAXVALUE");
            Value value = Literals.read(item);
            if (value == null) {
                return new Partitioning.HighValue(values, maxvalue);
            }
            values.add(value);
        }
        return new Partitioning.HighValue(values, false);
    }

    /** None if one is DEFAULT, NULL or more than a literal. */
    private static List<Value> allValues(Cursor in) {
        List<Value> values = new ArrayList<>();
        for (Cursor item : in.group().items()) {
            Value value = Literals.read(item);
            if (value == null) {
                return List.of();
            }
            values.add(value);
        }
        return values;
    }

    /** The named subpartitions of a bracketed list, each with its own clauses. */
    static Map<String, Segment> subpartitions(Cursor in) {
        Map<String, Segment> named = new LinkedHashMap<>();
        in.group().items().forEach(item -> readSubpartition(item, named::put));
        return named;
    }

    static void readSubpartition(Cursor in, BiConsumer<String, Segment> taker) {
        String name = in.accept("SUBPARTITION") ? optionalName(in) : null;
        if (name != null) {
            taker.accept(name, SegmentClauses.readAll(in).over(Segment.UNDECLARED));
        }
    }

    private static boolean readLayoutClause(Cursor in, PartitionList list, Part unnamed) {
        if (in.accept("INTERVAL")) {
            list.automatic = true;
            in.skip();
        } else if (in.accept("AUTOMATIC")) {
            list.automatic = true;
        } else if (in.accept("SUBPARTITION", "BY")) {
            list.composite = true;
            in.next();
            in.skip();
        } else if (in.accept("SUBPARTITION", "TEMPLATE") && in.at("(")) {
            list.template = subpartitions(in);
        } else if (in.accept("PARTITIONS")) {
            Integer count = in.accept("AUTO") ? null : in.number("PARTITIONS", Limits.PARTITIONS);
            unnamed.copies = count == null ? 1 : Math.max(1, count);
            list.automatic |= count == null;
        } else if (in.accept("SUBPARTITIONS") || in.accept("STORE", "IN") || in.accept("OVERFLOW", "STORE", "IN")) {
            in.skip();
        } else {
            return false;
        }
        return true;
    }

    private static boolean atDescriptions(Cursor in) {
        return in.at("(", "PARTITION");
    }

    private static @Nullable String optionalName(Cursor in) {
        return in.peek().isName() && !in.atAny(STARTS_CLAUSE) ? in.name() : null;
    }
}
