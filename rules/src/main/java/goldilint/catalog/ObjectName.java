package goldilint.catalog;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The stored name of a table, view or index. */
public record ObjectName(@Nullable String schema, String name) implements Comparable<ObjectName> {
    @Override
    public int compareTo(ObjectName other) {
        return toString().compareTo(other.toString());
    }

    /** Written out, since every look-up of a table comes here and the generated ones are slow under the quick compiler. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ObjectName that && name.equals(that.name) && Objects.equals(schema, that.schema);
    }

    @Override
    public int hashCode() {
        return 31 * Objects.hashCode(schema) + name.hashCode();
    }

    @Override
    public String toString() {
        return schema == null ? name : schema + "." + name;
    }

    /** From the parts of a dotted name. A project is one database, so the parts before the schema are left out. */
    public static ObjectName of(List<String> parts) {
        String name = parts.get(parts.size() - 1);
        String schema = parts.size() == 1 || name.startsWith("#") ? "" : parts.get(parts.size() - 2);
        return new ObjectName(schema.isEmpty() ? null : schema, name);
    }

    /** The object of this name in another database, which no name here matches. */
    public ObjectName overLink() {
        return new ObjectName(schema, name + "@");
    }

    boolean isOverLink() {
        return name.endsWith("@");
    }
}
