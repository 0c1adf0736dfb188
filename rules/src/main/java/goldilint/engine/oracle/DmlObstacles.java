package goldilint.engine.oracle;

import goldilint.algebra.Query;
import goldilint.algebra.RowSource;
import goldilint.algebra.Write;
import goldilint.catalog.Catalog;
import goldilint.catalog.ColumnType;
import goldilint.catalog.Constraint;
import goldilint.catalog.Index;
import goldilint.catalog.ObjectName;
import goldilint.catalog.Storage;
import goldilint.catalog.SystemStats;
import goldilint.catalog.Table;
import goldilint.catalog.Trigger;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** What makes Oracle change rows serially, in silence, although parallel DML is enabled (VLDB Guide, "Restrictions"). */
final class DmlObstacles {

    private final SystemStats system;
    /** For the name of each table whose deletes cascade, a table that they reach. */
    private final Map<String, ObjectName> cascadesTo = new HashMap<>();

    DmlObstacles(Catalog catalog, SystemStats system) {
        this.system = system;
        for (Table child : catalog.tables()) {
            for (Constraint key : child.constraints()) {
                if (key.references() != null && key.enforced() && key.cascades()) {
                    cascadesTo.putIfAbsent(key.references().name(), child.name());
                }
            }
        }
    }

    /** The first obstacle, worded to follow "because". */
    Optional<String> of(Query query) {
        if (query.kind() == Query.Kind.SELECT) {
            return Optional.empty();
        }
        if (query.traits().contains(Query.Trait.RETURNING)) {
            return Optional.of("it has a RETURNING clause");
        }
        if (query.traits().contains(Query.Trait.REMOTE_TARGET)
                || query.sources().stream()
                        .anyMatch(source -> source instanceof RowSource.Unknown unknown && unknown.remote())) {
            return Optional.of("it uses a database link");
        }
        return query.writes().stream()
                .flatMap(write -> of(write, query.kind()).map(obstacle -> write.table() + " " + obstacle).stream())
                .findFirst();
    }

    private Optional<String> of(Write write, Query.Kind statement) {
        Table table = write.table();
        if (write.fromValues() && statement == Query.Kind.INSERT) {
            return Optional.of("gets its row from VALUES");
        }
        for (Trigger trigger : table.triggers()) {
            if (trigger.events().contains(write.kind().name())) {
                return Optional.of("has the trigger " + trigger.name());
            }
        }
        if (table.is(Table.Trait.IN_CLUSTER)) {
            return Optional.of("is in a cluster");
        }
        if (table.storage() == Storage.TEMPORARY && statement != Query.Kind.INSERT) {
            return Optional.of("is a temporary table");
        }
        if (table.partitioning() == null && table.indexes().stream().anyMatch(Index::isBitmap)) {
            return Optional.of("has a bitmap index and no partitions");
        }
        if (table.partitioning() == null && hasSerialLob(table, statement)) {
            return Optional.of("has a LOB column and no partitions");
        }
        ObjectName child = cascadesTo.get(table.name().name());
        if (child != null && write.kind() == Write.Kind.DELETE) {
            return Optional.of("cascades its deletes to " + child);
        }
        return table.constraints().stream()
                .filter(Constraint::enforced)
                .flatMap(constraint -> of(constraint, write).stream())
                .findFirst();
    }

    private boolean hasSerialLob(Table table, Query.Kind statement) {
        boolean basicFiles = !OracleFeature.SECUREFILES_BY_DEFAULT.isIn(system);
        boolean parallel = statement == Query.Kind.INSERT || OracleFeature.PARALLEL_LOB_CHANGES.isIn(system);
        return (basicFiles || !parallel)
                && table.columns().all().stream()
                        .anyMatch(column -> column.type().family() == ColumnType.Family.LARGE_OBJECT);
    }

    private static boolean changesAKey(Write write) {
        return write.kind() != Write.Kind.UPDATE
                || write.table().constraints().stream()
                        .filter(key -> key.kind() != Constraint.Kind.CHECK)
                        .anyMatch(key -> key.columns().stream().anyMatch(write.assignments()::containsKey));
    }

    private static Optional<String> of(Constraint constraint, Write write) {

        if (constraint.deferrable()) {
            return Optional.of("has a deferrable constraint");
        }
        if (constraint.pointsAt(write.table()) && changesAKey(write)) {
            return Optional.of("has a foreign key to itself");
        }
        return constraint.references() != null && write.kind() == Write.Kind.INSERT
                ? Optional.of("has an enabled foreign key")
                : Optional.empty();
    }
}
