package goldilint.catalog;

import goldilint.source.Dialect;
import goldilint.sql.Token;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds things by a name that may lack its schema, or have one that the declaration lacked. It never guesses between
 * two. Look-ups may run on several threads once nothing more is put in.
 */
public final class Names<T> {
    private static final String NO_SCHEMA = "";
    public static final String TSQL_DEFAULT_SCHEMA = "DBO";

    private final Dialect dialect;
    private final Map<String, Map<String, T>> byNameThenSchema = new LinkedHashMap<>();
    private final Map<String, Set<String>> variableSchemasByName = new HashMap<>();
    private final Map<String, String> ownersByName = new HashMap<>();

    public Names(Dialect dialect) {
        this.dialect = dialect;
    }

    public void put(ObjectName name, T value) {
        byNameThenSchema
                .computeIfAbsent(dialect.key(name.name()), key -> new LinkedHashMap<>(2))
                .put(schemaKey(name.schema()), value);
        if (isVariable(name.schema())) {
            variableSchemas(name).add(schemaKey(name.schema()));
        }
    }

    /** Notes the schema of a table that was declared without one, if its statistics tell. No other schema then has it. */
    public void noteOwner(Table table) {
        if (table.name().schema() == null && table.stats().schema() != null) {
            ownersByName.put(
                    dialect.key(table.name().name()), schemaKey(table.stats().schema()));
        }
    }

    public T computeIfAbsent(ObjectName name, Supplier<T> make) {
        T value = exact(name);
        if (value == null) {
            value = make.get();
            put(name, value);
        }
        return value;
    }

    public void remove(ObjectName name) {
        Map<String, T> bySchema = byNameThenSchema.get(dialect.key(name.name()));
        if (bySchema != null) {
            bySchema.remove(schemaKey(name.schema()));
        }
        if (isVariable(name.schema())) {
            variableSchemas(name).remove(schemaKey(name.schema()));
        }
    }

    /** What was put in under this very name. In T-SQL, no schema and {@code dbo} are the same. */
    public @Nullable T exact(ObjectName name) {
        return named(name).get(schemaKey(name.schema()));
    }

    /** What is in the name's own schema or was declared without one. */
    public @Nullable T near(ObjectName name, @Nullable String currentSchema) {
        Map<String, T> bySchema = named(name);
        String schema = schemaKey(name.schema() == null ? currentSchema : name.schema());
        String owner = ownerFor(name);
        if (owner != null) {
            return schema.equals(owner)
                    ? bySchema.get(schemaKey(null))
                    : schema.equals(schemaKey(null)) ? null : bySchema.get(schema);
        }
        T found = bySchema.get(schema);
        return found != null ? found : bySchema.get(NO_SCHEMA);
    }

    /** As {@link #near}; failing that, a schema that is unknown on either side matches, if only one thing fits. */
    public @Nullable T find(ObjectName name, @Nullable String currentSchema) {
        T found = near(name, currentSchema);
        Map<String, T> bySchema = named(name);
        if (found != null || bySchema.isEmpty()) {
            return found;
        }
        String schema = name.schema();
        if (schema == null || isVariable(schema)) {
            return bySchema.size() == 1 ? bySchema.values().iterator().next() : bySchema.get(schemaKey(null));
        }
        Set<String> variables = variableSchemasByName.getOrDefault(dialect.key(name.name()), Set.of());
        return variables.size() == 1 ? bySchema.get(variables.iterator().next()) : null;
    }

    /** Whether anything of this name was put in, in whichever schema. */
    boolean has(String name) {
        return byNameThenSchema.containsKey(dialect.key(name));
    }

    /** Everything, in the order in which the names were first put in. */
    public List<T> all() {
        List<T> all = new ArrayList<>();
        byNameThenSchema.values().forEach(bySchema -> all.addAll(bySchema.values()));
        return all;
    }

    /** The name has a schema, and its namesake without one is known to be in another. */
    boolean isOwnedByAnother(ObjectName name) {
        String owner = ownerFor(name);
        return owner != null && !owner.equals(schemaKey(name.schema()));
    }

    private @Nullable String ownerFor(ObjectName name) {
        return name.schema() == null || isVariable(name.schema()) ? null : ownersByName.get(dialect.key(name.name()));
    }

    private Map<String, T> named(ObjectName name) {
        return byNameThenSchema.getOrDefault(dialect.key(name.name()), Map.of());
    }

    private Set<String> variableSchemas(ObjectName name) {
        return variableSchemasByName.computeIfAbsent(dialect.key(name.name()), key -> new HashSet<>());
    }

    /** Whether a part of a name is left to a substitution variable. */
    public static boolean isVariable(@Nullable String part) {
        return part != null && (part.startsWith("@") || Token.holdsVariable(part));
    }

    private String schemaKey(@Nullable String schema) {
        if (schema == null) {
            return dialect.isTsql() ? TSQL_DEFAULT_SCHEMA : NO_SCHEMA;
        }
        // Scripts quote a schema in lower case by mistake, and no database has two that differ only in case.
        return schema.toUpperCase(Locale.ROOT);
    }
}
