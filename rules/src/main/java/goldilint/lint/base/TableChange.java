package goldilint.lint.base;

import goldilint.catalog.Column;
import goldilint.catalog.Compression;
import goldilint.catalog.Constraint;
import goldilint.catalog.Index;
import goldilint.catalog.ObjectName;
import goldilint.catalog.Partitioning;
import goldilint.catalog.Table;
import goldilint.lint.reading.Revision;
import goldilint.source.Spelling;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One way in which a table's design differs from the base's.
 *
 * @param what the subject of a sentence
 * @param index the one that is gone or new
 * @param clues upper-case words of the clause that says so
 */
record TableChange(
        Kind kind, Table table, String what, @Nullable Index index, Set<String> clues) {

    /** Those that explain a change of cost best come first. */
    enum Kind {
        DROPPED_INDEX,
        STORAGE,
        ORDER,
        PARTITIONS,
        DISTRIBUTION,
        DEGREE,
        COMPRESSION,
        NEW_INDEX,
        COLUMN_TYPE,
        CONSTRAINT
    }

    /** By the name of each table that both sides have and that differs. */
    static Map<ObjectName, List<TableChange>> between(Revision base, Revision head) {
        Map<ObjectName, List<TableChange>> changes = new LinkedHashMap<>();
        for (Table now : head.catalog().tables()) {
            List<TableChange> own = new ArrayList<>();
            base.catalog().findTable(now.name()).ifPresent(was -> own.addAll(ofDesign(was, now)));
            // A snapshot's columns are read only on demand, and are the same on both sides.
            base.schema()
                    .catalog()
                    .findTable(now.name())
                    .ifPresent(was -> head.schema()
                            .catalog()
                            .findTable(now.name())
                            .ifPresent(declared -> own.addAll(ofColumns(was, declared))));
            if (!own.isEmpty()) {
                changes.put(now.name(), own);
            }
        }
        return changes;
    }

    private static List<TableChange> ofDesign(Table was, Table now) {
        List<TableChange> changes = new ArrayList<>();
        for (Index index : missingFrom(now, was)) {
            changes.add(ofIndex(Kind.DROPPED_INDEX, now, lossOf(index, was, now), index));
        }
        missingFrom(was, now)
                .forEach(index -> changes.add(ofIndex(Kind.NEW_INDEX, now, "Adding " + named(index, now), index)));
        for (Property property : PROPERTIES) {
            String before = property.value().apply(was);
            String after = property.value().apply(now);
            if (!before.equalsIgnoreCase(after)) {
                String subject = "the " + property.name() + " of " + now;
                String what = after.isEmpty()
                        ? "Removing " + subject
                        : "Changing " + subject + (before.isEmpty() ? "" : " from " + before) + " to " + after;
                changes.add(new TableChange(property.kind(), now, what, null, property.clues()));
            }
        }
        return changes;
    }

    private static List<TableChange> ofColumns(Table was, Table now) {
        List<TableChange> changes = new ArrayList<>();
        for (Column column : now.columns().all()) {
            was.columns()
                    .find(column.name())
                    .filter(old -> !old.type().equals(column.type()) || old.nullable() != column.nullable())
                    .ifPresent(old -> changes.add(new TableChange(
                            Kind.COLUMN_TYPE,
                            now,
                            "Changing " + now + "." + column.name()
                                    + (old.type().equals(column.type())
                                            ? (column.nullable() ? " to allow nulls" : " to NOT NULL")
                                            : " from " + old.type() + " to " + column.type()),
                            null,
                            Set.of(column.name().toUpperCase(Locale.ROOT)))));
        }
        if (!keysOf(was).equals(keysOf(now))) {
            changes.add(new TableChange(
                    Kind.CONSTRAINT,
                    now,
                    "Changing the constraints of " + now,
                    null,
                    Set.of("CONSTRAINT", "REFERENCES", "KEY", "UNIQUE")));
        }
        return changes;
    }

    private record Property(Kind kind, String name, Function<Table, String> value, Set<String> clues) {}

    private static final List<Property> PROPERTIES = List.of(
            new Property(
                    Kind.STORAGE,
                    "storage",
                    TableChange::storageOf,
                    Set.of("HEAP", "COLUMNSTORE", "CLUSTERED", "ORGANIZATION")),
            new Property(
                    Kind.ORDER,
                    "ORDER",
                    table -> table.columnstore() == null
                            ? ""
                            : listed(table.columnstore().order()),
                    Set.of("ORDER")),
            new Property(Kind.PARTITIONS, "partitioning", TableChange::partitionsOf, Set.of("PARTITION", "ON")),
            new Property(
                    Kind.DISTRIBUTION,
                    "distribution",
                    table -> Objects.toString(table.distribution(), ""),
                    Set.of("DISTRIBUTION", "HASH", "ROUND_ROBIN", "REPLICATE")),
            new Property(
                    Kind.DEGREE,
                    "parallel degree",
                    table -> table.degree().value().isDefault()
                            ? "DEFAULT"
                            : String.valueOf(table.degree().value().servers()),
                    Set.of("PARALLEL", "NOPARALLEL")),
            new Property(
                    Kind.COMPRESSION,
                    "compression",
                    table -> table.compression().value() == Compression.NONE
                            ? ""
                            : table.compression().value().name(),
                    Set.of("COMPRESS", "NOCOMPRESS")));

    private static String storageOf(Table table) {
        return switch (table.storage()) {
                    case ROWSTORE -> "a B-tree";
                    case IOT -> "an index-organized table";
                    case HEAP, COLUMNSTORE, EXTERNAL, TEMPORARY -> "a " + Spelling.of(table.storage());
                }
                + (table.columnstore() == null || table.columnstore().clustered()
                        ? ""
                        : " with a columnstore on " + listed(table.columnstore().columns()));
    }

    private static String partitionsOf(Table table) {
        Partitioning partitioning = table.partitioning();
        return partitioning == null
                ? ""
                : partitioning.method().name() + " " + listed(partitioning.columns())
                        + (partitioning.partitions().size() > 1
                                ? " in " + partitioning.partitions().size() + " partitions"
                                : "");
    }

    private static String listed(List<String> columns) {
        return columns.isEmpty() ? "" : "(" + String.join(", ", columns) + ")";
    }

    private static Set<List<?>> keysOf(Table table) {
        return table.constraints().stream()
                .map(key -> Arrays.asList(key.kind(), key.columns(), key.references(), key.enforced(), key.cascades()))
                .collect(Collectors.toSet());
    }

    /** The usable indexes of one version of a table that another has no equal of, under whatever name. */
    private static List<Index> missingFrom(Table lacking, Table having) {
        Set<List<?>> shapes =
                lacking.indexes().stream().map(TableChange::shapeOf).collect(Collectors.toSet());
        return having.indexes().stream()
                .filter(index -> index.usable() && !shapes.contains(shapeOf(index)))
                .toList();
    }

    private static List<?> shapeOf(Index index) {
        return Arrays.asList(
                index.kind(),
                index.columns(),
                index.included(),
                index.unique(),
                index.local(),
                index.usable(),
                index.filter());
    }

    private static boolean isNamesake(Index index, Index other) {
        return index.name() != null && other.isNamed(index.name().name());
    }

    private static String lossOf(Index index, Table was, Table now) {
        Index kept = now.indexes().stream()
                .filter(other -> isNamesake(index, other))
                .findFirst()
                .orElse(null);
        if (kept == null) {
            Predicate<Table> keyed = table -> table.constraints().stream()
                    .anyMatch(key -> key.kind() == Constraint.Kind.PRIMARY_KEY
                            && key.enforced()
                            && key.columns().equals(index.columns()));
            return keyed.test(was) && !keyed.test(now)
                    ? "Removing the primary key of " + now + " " + listed(index.columns())
                    : "Dropping " + named(index, now);
        } else if (!kept.usable()) {
            return "Disabling " + named(index, now);
        } else if (!kept.columns().equals(index.columns())) {
            return "Changing " + named(index, now) + " to " + listed(kept.columns());
        }
        List<String> lost = index.included().stream()
                .filter(column -> !kept.included().contains(column))
                .toList();
        return (!lost.isEmpty()
                        ? "Removing INCLUDE " + listed(lost) + " from "
                        : Objects.equals(index.filter(), kept.filter()) ? "Changing " : "Changing the filter of ")
                + named(index, now);
    }

    private static String named(Index index, Table table) {
        ObjectName name = index.name();
        return "the index " + (name == null ? "" : name.name() + " ") + "on " + table + " " + listed(index.columns());
    }

    private static TableChange ofIndex(Kind kind, Table table, String what, Index index) {
        ObjectName name = index.name();
        return new TableChange(
                kind,
                table,
                what,
                index,
                name == null || !index.sql().isEmpty()
                        ? Set.of("PRIMARY", "UNIQUE", "INDEX")
                        : Set.of(name.name().toUpperCase(Locale.ROOT), "PRIMARY", "UNIQUE"));
    }
}
