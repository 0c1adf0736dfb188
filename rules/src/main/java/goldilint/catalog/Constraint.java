package goldilint.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A key or check.
 *
 * @param references the parent table of a foreign key
 * @param sql the constraint as it would follow {@code ALTER TABLE t ADD}
 */
public record Constraint(
        @Nullable String name,
        Kind kind,
        List<String> columns,
        @Nullable ObjectName references,
        boolean enforced,
        boolean cascades,
        boolean deferrable,
        String sql) {
    public enum Kind {
        PRIMARY_KEY,
        UNIQUE,
        FOREIGN_KEY,
        CHECK
    }

    /** A foreign key to a table of that name, in any schema. */
    public boolean pointsAt(Table parent) {
        return references != null && references.name().equals(parent.name().name());
    }

    /** A primary or unique key. */
    public boolean isKey() {
        return kind == Kind.PRIMARY_KEY || kind == Kind.UNIQUE;
    }
}
