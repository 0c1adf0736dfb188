package goldilint.sql.ddl;

import goldilint.catalog.Constraint;
import goldilint.catalog.Index;
import goldilint.catalog.ObjectName;
import goldilint.catalog.Partitioning;
import goldilint.source.Dialect;
import goldilint.source.Limits;
import goldilint.source.ParseException;
import goldilint.source.Prose;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A table's constraints and B-tree indexes, which come and go together. */
final class Keys {
    private final Dialect dialect;
    private final Consumer<String> onNewIndexName;
    private final List<IndexDraft> indexes = new ArrayList<>();
    private final List<Constraint> constraints = new ArrayList<>();

    private final List<String> droppedNames = new ArrayList<>();

    Keys(Dialect dialect, Consumer<String> onNewIndexName) {
        this.dialect = dialect;
        this.onNewIndexName = onNewIndexName;
    }

    List<Index> indexes(@Nullable Partitioning partitioning) {
        return indexes.stream()
                .map(index ->
                        index.toIndex(dialect.isTsql() && partitioning != null && index.isAlignedWith(partitioning)))
                .toList();
    }

    List<Constraint> constraints() {
        return List.copyOf(constraints);
    }

    Optional<IndexDraft> index(String name) {
        return indexes.stream().filter(index -> index.isNamed(name, dialect)).findFirst();
    }

    void setAllValid(boolean valid) {
        indexes.forEach(index -> index.valid = valid);
    }

    Optional<IndexDraft> clustered() {
        return indexes.stream()
                .filter(index -> index.kind == Index.Kind.CLUSTERED)
                .findFirst();
    }

    Optional<Constraint> constraint(String name) {
        return constraints.stream()
                .filter(each -> each.name() != null && same(each.name(), name))
                .findFirst();
    }

    Optional<Constraint> primaryKey() {
        return constraints.stream()
                .filter(each -> each.kind() == Constraint.Kind.PRIMARY_KEY)
                .findFirst();
    }

    Optional<Constraint> uniqueKey(List<String> columns) {
        return constraints.stream()
                .filter(each -> each.kind() == Constraint.Kind.UNIQUE && sameSet(each.columns(), columns))
                .findFirst();
    }

    /** It replaces an index of its name. In Oracle it also takes over from the index that a key got on its columns. */
    void addIndex(IndexDraft index) {
        if (index.name != null) {
            String name = index.name.name();
            indexes.removeIf(other -> other.isNamed(name, dialect));
            onNewIndexName.accept(name);
        }
        if (index.kind == Index.Kind.CLUSTERED) {
            dropClustered();
        } else if (!dialect.isTsql()) {
            if (clustered().filter(rows -> rows.columns.equals(index.columns)).isPresent()) {
                // Dumps list the key of an index-organized table as an index too.
                return;
            }
            indexes.removeIf(
                    other -> other.belongsToKey && other.kind == index.kind && other.columns.equals(index.columns));
        }
        indexes.add(index);
        checkLimit(indexes, "indexes");
    }

    void renameIndex(IndexDraft index, String newName) {
        noteDropped(index);
        index.name = new ObjectName(index.name == null ? null : index.name.schema(), newName);
        onNewIndexName.accept(newName);
    }

    /** The names of the indexes dropped since the last call, known or not. */
    List<String> takeDroppedNames() {
        List<String> taken = List.copyOf(droppedNames);
        droppedNames.clear();
        return taken;
    }

    void dropIndex(String name) {
        droppedNames.add(name);
        indexes.removeIf(index -> index.isNamed(name, dialect));
    }

    /** A key that was clustered stays, as it must be dropped by name. */
    void dropClustered() {
        indexes.removeIf(index -> index.kind == Index.Kind.CLUSTERED && !index.belongsToKey);
        clustered().ifPresent(index -> index.kind = Index.Kind.BTREE);
    }

    /** The primary key of an index-organized table holds its rows. */
    void clusterOnPrimaryKey() {
        primaryKey()
                .ifPresent(key -> indexes.stream()
                        .filter(index -> index.columns.equals(key.columns()))
                        .forEach(index -> index.kind = Index.Kind.CLUSTERED));
    }

    /** Adds a constraint and, if it is an enforced key that no index serves yet, the given index. */
    void add(Constraint constraint, IndexDraft index) {
        constraints.stream()
                .filter(other -> replaces(constraint, other))
                .findFirst()
                .ifPresent(other -> drop(other, false));
        constraints.add(constraint);
        checkLimit(constraints, "constraints");
        if (constraint.isKey() && constraint.enforced() && (dialect.isTsql() || !isServed(constraint, index))) {
            index.columns = index.columns.isEmpty() ? constraint.columns() : index.columns;
            index.unique |= index.sql.isEmpty() && !constraint.deferrable();
            index.belongsToKey = true;
            addIndex(index);
        }
    }

    void drop(Constraint constraint, boolean keepIndex) {
        constraints.remove(constraint);
        for (IndexDraft index : List.copyOf(indexes)) {
            if (constraint.isKey() && index.belongsToKey && sameSet(index.columns, constraint.columns())) {
                index.belongsToKey = false;
                if (!keepIndex) {
                    indexes.remove(index);
                    noteDropped(index);
                }
            }
        }
    }

    /** For Liquibase's dropAllForeignKeyConstraints, which looks up their names. */
    void dropForeignKeys() {
        constraints.removeIf(each -> each.kind() == Constraint.Kind.FOREIGN_KEY);
    }

    void rename(Constraint old, String newName) {
        constraints.set(constraints.indexOf(old), changed(old, newName, old.columns(), old.enforced()));
    }

    /** In T-SQL a key and its index have one name. */
    void renameKey(String name, String newName) {
        constraint(name).ifPresent(constraint -> rename(constraint, newName));
        index(name).ifPresent(index -> renameIndex(index, newName));
    }

    static Constraint changed(Constraint old, @Nullable String name, List<String> columns, boolean enforced) {
        return new Constraint(
                name, old.kind(), columns, old.references(), enforced, old.cascades(), old.deferrable(), old.sql());
    }

    void dropThoseOn(String column) {
        Predicate<IndexDraft> onColumn = index -> index.columns.stream().anyMatch(each -> same(each, column));
        indexes.stream().filter(onColumn).forEach(this::noteDropped);
        indexes.removeIf(onColumn);
        constraints.removeIf(constraint -> constraint.columns().stream().anyMatch(each -> same(each, column)));
    }

    void respell(UnaryOperator<List<String>> spelling) {
        for (IndexDraft index : indexes) {
            index.columns = spelling.apply(index.columns);
            index.descending = spelling.apply(index.descending);
            index.included = spelling.apply(index.included);
        }
        constraints.replaceAll(each -> changed(each, each.name(), spelling.apply(each.columns()), each.enforced()));
    }

    private void noteDropped(IndexDraft index) {
        if (index.name != null) {
            droppedNames.add(index.name.name());
        }
    }

    private static void checkLimit(List<?> members, String what) {
        if (members.size() > Limits.KEYS_PER_TABLE) {
            members.remove(Limits.KEYS_PER_TABLE);
            throw new ParseException("the table exceeds " + Prose.limit(Limits.KEYS_PER_TABLE, what));
        }
    }

    private boolean replaces(Constraint added, Constraint other) {
        if (added.kind() == Constraint.Kind.PRIMARY_KEY && other.kind() == Constraint.Kind.PRIMARY_KEY) {
            return true;
        }
        return (added.name() == null || other.name() == null) ? added.equals(other) : same(added.name(), other.name());
    }

    /** Oracle enforces a key with any B-tree that starts with its columns. */
    private boolean isServed(Constraint key, IndexDraft offered) {
        int width = key.columns().size();
        return offered.kind != Index.Kind.CLUSTERED
                && offered.sql.isEmpty()
                && indexes.stream()
                        .anyMatch(index -> index.kind == Index.Kind.BTREE
                                && index.columns.size() >= width
                                && (!index.unique || index.columns.size() == width)
                                && sameSet(index.columns.subList(0, width), key.columns()));
    }

    private boolean sameSet(List<String> one, List<String> other) {
        return one.size() == other.size()
                && one.stream().allMatch(name -> other.stream().anyMatch(each -> same(each, name)));
    }

    private boolean same(String one, String other) {
        return dialect.isTsql() ? one.equalsIgnoreCase(other) : one.equals(other);
    }
}
