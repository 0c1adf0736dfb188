package goldilint.sql.ddl;

import goldilint.catalog.Partitioning;
import goldilint.catalog.Segment;
import goldilint.sql.ddl.PartitionList.Part;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Reads the forms of Oracle's ALTER TABLE that work on partitions. One that is not listed is left alone. */
final class OraclePartitionChanges {
    private static final Set<String> NOUNS = Set.of("PARTITION", "PARTITIONS", "SUBPARTITION", "SUBPARTITIONS");

    private final Cursor in;
    private final TableDraft table;
    private final PartitionList list;

    private OraclePartitionChanges(Cursor in, TableDraft table) {
        this.in = in;
        this.table = table;
        list = table.partitions != null ? table.partitions : new PartitionList(Partitioning.Method.OTHER, List.of());
    }

    static boolean isNext(Cursor in) {
        return NOUNS.contains(in.peek(1).keyword()) && !in.peek(2).is("BY");
    }

    static void read(Cursor in, TableDraft table, Database database) {
        OraclePartitionChanges changes = new OraclePartitionChanges(in, table);
        String verb = in.next().keyword();
        if (in.keyword().startsWith("SUB")) {
            in.next();
            changes.readForSubpartition(verb, database);
        } else if (verb.equals("ADD")) {
            in.items().stream()
                    .filter(item -> item.at("PARTITION"))
                    .forEach(item -> changes.list.add(OraclePartitions.describe(item, table.segment, table)));
        } else {
            in.next();
            changes.readForPartition(verb, database);
        }
    }

    private void readForPartition(String verb, Database database) {
        switch (verb) {
            case "DROP" -> in.items().forEach(item -> chosen(item).ifPresent(list::remove));
            case "RENAME" -> {
                Optional<Part> part = chosen(in);
                in.expect("TO");
                String newName = in.name();
                part.ifPresent(found -> list.rename(found, newName));
            }
            case "MODIFY" -> modify();
            case "MOVE" -> {
                Optional<Part> part = chosen(in);
                SegmentClauses clauses = move(database);
                part.ifPresent(found -> clauses.applyTo(found, table));
            }
            case "SPLIT" -> chosen(in).ifPresent(this::split);
            case "MERGE" -> merge();
            case "COALESCE" -> coalesce();
            default -> {}
        }
    }

    private void readForSubpartition(String verb, Database database) {
        if (verb.equals("SET") && in.accept("TEMPLATE")) {
            list.template = in.at("(") ? OraclePartitions.subpartitions(in) : Map.of();
            return;
        }
        String name = in.peek().name(in.dialect());
        Optional<Part> parent = list.withSubpartition(name);
        in.next();
        switch (verb) {
            case "DROP" -> {
                list.removeSubpartition(name);
                while (in.accept(",")) {
                    list.removeSubpartition(in.name());
                }
            }
            case "RENAME" ->
                parent.ifPresent(part -> {
                    in.expect("TO");
                    list.putSubpartition(
                            part,
                            in.name(),
                            Objects.requireNonNullElse(list.removeSubpartition(name), Segment.UNDECLARED));
                });
            case "MOVE", "MODIFY" -> {
                SegmentClauses clauses = verb.equals("MOVE") ? move(database) : SegmentClauses.readAll(in);
                parent.ifPresent(part -> part.subpartitions.computeIfPresent(name, (key, own) -> clauses.over(own)));
            }
            default -> {}
        }
    }

    private SegmentClauses move(Database database) {
        SegmentClauses clauses = SegmentClauses.readAll(in);
        database.noteBuild(Build.Kind.MOVE_TABLE, in.statement(), table, null, clauses.degree(), null);
        return clauses;
    }

    private void modify() {
        chosen(in).ifPresent(part -> {
            if (in.peek(1).is("VALUES")) {
                part.listed = List.of();
            } else if (in.accept("ADD")) {
                in.items()
                        .forEach(item -> OraclePartitions.readSubpartition(
                                item, (name, own) -> list.putSubpartition(part, name, own)));
            } else {
                SegmentClauses.readAll(in).applyTo(part, table);
            }
        });
    }

    /** The new partitions start from the old one's clauses, and the last keeps its boundary. */
    private void split(Part old) {
        Partitioning.HighValue at = in.accept("AT") ? OraclePartitions.highValue(in) : null;
        List<Part> parts = new ArrayList<>();
        if (in.seek("INTO")) {
            in.group().items().forEach(item -> parts.add(OraclePartitions.describe(item, old.segment, table)));
        }
        while (parts.size() < 2) {
            parts.add(new Part(null, old.segment));
        }
        if (at != null) {
            parts.get(0).highValue = at;
        }
        parts.get(parts.size() - 1).highValue = old.highValue;
        list.replace(old, parts);
    }

    /** The merged partition starts from the table's defaults, and keeps the highest boundary. */
    private void merge() {
        Set<Part> merged = new HashSet<>();
        do {
            chosen(in).ifPresent(merged::add);
        } while (in.accept(","));
        boolean isRange = in.accept("TO");
        if (isRange) {
            chosen(in).ifPresent(merged::add);
        }
        List<Part> parts = list.parts().stream().filter(merged::contains).toList();
        if (parts.size() < 2) {
            return;
        }
        Part last = parts.get(parts.size() - 1);
        if (isRange) {
            parts = List.copyOf(list.parts()
                    .subList(list.parts().indexOf(parts.get(0)), list.parts().indexOf(last) + 1));
        }
        Part result =
                in.accept("INTO") ? OraclePartitions.describe(in, table.segment, table) : new Part(null, table.segment);
        result.highValue = last.highValue;
        parts.subList(0, parts.size() - 1).forEach(list::remove);
        list.replace(last, List.of(result));
    }

    private void coalesce() {
        List<Part> parts = list.parts();
        Part last = parts.isEmpty() ? null : parts.get(parts.size() - 1);
        if (last != null && last.copies > 1) {
            last.copies--;
        } else if (last != null && parts.size() > 1) {
            list.remove(last);
        }
    }

    /** Reads a partition's name, or {@code FOR (value)}. */
    private Optional<Part> chosen(Cursor from) {
        if (from.accept("FOR")) {
            return list.holding(OraclePartitions.highValue(from).values());
        }
        return list.named(from.name());
    }
}
