package goldilint.catalog;

import goldilint.source.Dialect;
import goldilint.source.Limits;
import goldilint.source.SourceFile;
import goldilint.source.SourceSpan;
import goldilint.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables and views of one project. Immutable, and safe to use from several threads. */
public final class Catalog implements Relations {
    private static final int LONGEST_SYNONYM_CHAIN = 16;

    private final Dialect dialect;
    private final List<Table> tables;
    private final List<Table> dropped;
    private final List<View> views;
    private final Map<ObjectName, ObjectName> synonyms;
    private final Map<DroppedIndex, SourceFile> droppedIndexes;
    private final Names<Relation> existing;
    private final Names<Relation> declared;
    private final Names<Relation> gone;
    private final Names<ObjectName> targets;
    private final NameHistory history;
    private final Map<Table, Table> latestVersions = new HashMap<>();
    private final Set<SourceSpan> viewQueries;
    private final Map<Table, List<ForeignKey>> keysByParent = new HashMap<>();

    private final Set<String> cascading = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

    /** An index that the DDL drops, by the keys of the names. Oracle's DROP INDEX names no table. */
    public record DroppedIndex(@Nullable String table, String index) {}

    /**
     * @param tables those with {@link Table.Trait#DROPPED} included
     * @param synonyms the target of each; a public synonym has no schema
     */
    public Catalog(
            Dialect dialect,
            List<Table> tables,
            List<View> views,
            Map<ObjectName, ObjectName> synonyms,
            Map<DroppedIndex, SourceFile> droppedIndexes,
            NameHistory history) {
        this.dialect = dialect;
        this.history = history;
        this.droppedIndexes = Map.copyOf(droppedIndexes);
        this.tables = sorted(tables.stream().filter(table -> !table.is(Table.Trait.DROPPED)));
        this.dropped = sorted(tables.stream().filter(table -> table.is(Table.Trait.DROPPED)));
        this.views = sorted(views.stream());
        this.synonyms = new TreeMap<>(synonyms);
        existing = new Names<>(dialect);
        declared = new Names<>(dialect);
        gone = new Names<>(dialect);
        targets = new Names<>(dialect);
        this.views.forEach(view -> existing.put(view.name(), view));
        this.tables.forEach(table -> existing.put(table.name(), table));
        this.views.forEach(view -> declared.put(view.name(), view));
        this.tables.stream()
                .filter(table -> !table.is(Table.Trait.SNAPSHOT_ONLY))
                .forEach(table -> declared.put(table.name(), table));
        dropped.forEach(table -> gone.put(table.name(), table));
        this.tables.forEach(existing::noteOwner);
        this.tables.forEach(declared::noteOwner);
        dropped.forEach(gone::noteOwner);
        this.synonyms.forEach(targets::put);
        viewQueries = views.stream().map(view -> view.query().span()).collect(Collectors.toSet());
        if (!history.isEmpty()) {
            tables.forEach(table -> latestVersions.put(table, table));
        }
        for (Table child : this.tables) {
            for (Constraint key : child.constraints()) {
                if (key.cascades() && key.references() != null) {
                    cascading.add(key.references().name());
                }
                if (key.references() != null
                        && key.enforced()
                        && !key.columns().isEmpty()
                        && find(key.references(), child.name().schema()).orElse(null) instanceof Table parent) {
                    keysByParent
                            .computeIfAbsent(parent, table -> new ArrayList<>())
                            .add(new ForeignKey(child, key, List.of()));
                }
            }
        }
    }

    public static Catalog empty(Dialect dialect) {
        return new Catalog(dialect, List.of(), List.of(), Map.of(), Map.of(), new NameHistory(dialect));
    }

    @Override
    public Dialect dialect() {
        return dialect;
    }

    /** The tables that exist in the end, sorted by name. */
    public List<Table> tables() {
        return tables;
    }

    /** The views, sorted by name. */
    public List<View> views() {
        return views;
    }

    /** The views, with their earlier definitions and those that were dropped. */
    public List<View> viewsAtAnyTime() {
        return Stream.concat(views.stream(), history.views()).toList();
    }

    /** Also finds a dropped table, if nothing has taken its name. */
    @Override
    public Optional<Relation> find(ObjectName name, @Nullable String currentSchema) {
        Relation found = resolve(existing, targets, name, currentSchema);
        if (found == null) {
            // A namesake that only the snapshot knows must not make a declared name ambiguous.
            found = resolve(declared, targets, name, currentSchema);
        }
        return Optional.ofNullable(found != null ? found : resolve(gone, targets, name, currentSchema));
    }

    /** Whether a table, view or synonym has or had this name, in any schema. It is much quicker than a look-up. */
    public boolean hasName(String name) {
        return existing.has(name) || gone.has(name) || targets.has(name) || history.has(name);
    }

    /** Absent where the name stands for a view. */
    public Optional<Table> findTable(ObjectName name) {
        return find(name, null).filter(Table.class::isInstance).map(Table.class::cast);
    }

    @Override
    public boolean isRemote(ObjectName name, @Nullable String currentSchema) {
        ObjectName target = targets.find(name, currentSchema);
        for (int step = 0; step < LONGEST_SYNONYM_CHAIN && target != null && !target.isOverLink(); step++) {
            target = targets.find(target, currentSchema);
        }
        return target != null && target.isOverLink();
    }

    @Override
    public List<ForeignKey> foreignKeysTo(Table parent) {
        return foreignKeysTo(parent, new HashSet<>(), 0);
    }

    /** Whether a foreign key to a table of this name, in any schema, has an action. */
    public boolean cascadesFrom(String table) {
        return cascading.contains(table);
    }

    /** Each table is followed once, as cascades may meet or go round. */
    private List<ForeignKey> foreignKeysTo(Table parent, Set<Table> followed, int depth) {
        List<ForeignKey> keys = new ArrayList<>();
        if (depth < Limits.NESTING && followed.add(parent)) {
            for (ForeignKey key : keysByParent.getOrDefault(parent, List.of())) {
                keys.add(
                        key.constraint().cascades()
                                ? new ForeignKey(
                                        key.child(), key.constraint(), foreignKeysTo(key.child(), followed, depth + 1))
                                : key);
            }
        }
        return keys;
    }

    /** The catalog as a statement sees it: with the views, synonyms and tables that stand when it runs. */
    public Relations at(Statement statement) {
        if (history.isEmpty()) {
            return this;
        }
        return new Relations() {
            @Override
            public Dialect dialect() {
                return dialect;
            }

            @Override
            public Optional<Relation> find(ObjectName name, @Nullable String currentSchema) {
                return findAt(statement, name, currentSchema);
            }

            @Override
            public List<ForeignKey> foreignKeysTo(Table parent) {
                return Catalog.this.foreignKeysTo(parent);
            }

            @Override
            public boolean isRemote(ObjectName name, @Nullable String currentSchema) {
                return Catalog.this.isRemote(name, currentSchema);
            }
        };
    }

    private Optional<Relation> findAt(Statement statement, ObjectName name, @Nullable String currentSchema) {
        boolean runsLater = statement.context().stored() || viewQueries.contains(statement.span());
        ObjectName wanted = name;
        for (int step = 0; step < LONGEST_SYNONYM_CHAIN; step++) {
            boolean exists = existing.near(wanted, currentSchema) != null;
            boolean anySchema = !exists && targets.near(wanted, currentSchema) == null;
            NameHistory.Meaning meaning = history.find(wanted, currentSchema, statement, runsLater, anySchema);
            if (meaning != null && meaning.relation() instanceof Table table) {
                if (existing.isOwnedByAnother(wanted)) {
                    break;
                }
                // A table that was only rebuilt is judged as it stands in the end, which is what the statistics
                // describe.
                return find(wanted, currentSchema)
                        .filter(last -> hasColumnsOf(table, last))
                        .or(() -> Optional.ofNullable(latestVersions.get(table)));
            } else if (meaning != null && meaning.relation() != null) {
                return Optional.of(meaning.relation());
            }
            ObjectName target =
                    meaning != null ? meaning.target() : exists ? null : targets.find(wanted, currentSchema);
            if (target == null || target.equals(wanted)) {
                break;
            }
            wanted = target;
        }
        return find(wanted, currentSchema);
    }

    /** Whether the DDL drops an index of this name at some point, so that a snapshot must not bring it back. */
    public boolean dropsIndex(Table table, String storedName) {
        return fileThatDrops(table, storedName).isPresent();
    }

    public Optional<SourceFile> fileThatDrops(Table table, String storedIndexName) {
        String index = dialect.key(storedIndexName);
        return Optional.ofNullable(droppedIndexes.get(
                        new DroppedIndex(dialect.key(table.name().name()), index)))
                .or(() -> Optional.ofNullable(droppedIndexes.get(new DroppedIndex(null, index))));
    }

    /** This catalog with the given tables in place of {@link #tables()}. A dropped one replaces its old self. */
    public Catalog withTables(List<Table> replacements) {
        Map<Table, Table> all = new LinkedHashMap<>();
        Stream.concat(dropped.stream(), replacements.stream()).forEach(table -> all.put(table, table));
        return new Catalog(dialect, List.copyOf(all.values()), views, synonyms, droppedIndexes, history);
    }

    /** Looks in the name's own schema, then follows a synonym, and only then looks in other schemas. */
    public static <T> @Nullable T resolve(
            Names<T> objects, Names<ObjectName> synonyms, ObjectName name, @Nullable String currentSchema) {
        ObjectName wanted = name;
        for (int step = 0; step < LONGEST_SYNONYM_CHAIN; step++) {
            T found = objects.near(wanted, currentSchema);
            ObjectName target = found == null ? synonyms.find(wanted, currentSchema) : null;
            if (target == null || target.equals(wanted)) {
                break;
            }
            wanted = target;
        }
        return objects.find(wanted, currentSchema);
    }

    private boolean hasColumnsOf(Table table, Relation other) {
        return table.equals(other)
                || (other instanceof Table namesake
                        && !namesake.is(Table.Trait.DROPPED)
                        && columnKeys(namesake).equals(columnKeys(table)));
    }

    private Set<String> columnKeys(Table table) {
        return table.columns().all().stream()
                .map(column -> dialect.key(column.name()))
                .collect(Collectors.toSet());
    }

    private static <T extends Relation> List<T> sorted(Stream<T> relations) {
        return relations.sorted(Comparator.comparing(Relation::name)).toList();
    }
}
