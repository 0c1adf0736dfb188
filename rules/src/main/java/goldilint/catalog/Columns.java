package goldilint.catalog;

import goldilint.source.Dialect;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A table's columns in order, with look-up by name. */
public final class Columns {
    private final Dialect dialect;
    private final List<Column> all;
    private final boolean complete;

    private final @Nullable Supplier<Columns> deferred;

    /** Built on first use: no query names most tables of a large schema. */
    private volatile @Nullable Map<String, Column> byKey;

    public Columns(Dialect dialect, List<Column> all, boolean complete) {
        this.dialect = dialect;
        this.all = List.copyOf(all);
        this.complete = complete;
        this.deferred = null;
    }

    /** Columns that are read from a snapshot on first use. The supplier must keep its result. */
    public Columns(Dialect dialect, Supplier<Columns> deferred) {
        this.dialect = dialect;
        this.all = List.of();
        this.complete = false;
        this.deferred = deferred;
    }

    public List<Column> all() {
        return deferred == null ? all : deferred.get().all();
    }

    /** False where the table may have more: a CTAS from an unknown table, or a snapshot that lists only some. */
    public boolean isComplete() {
        return deferred == null ? complete : deferred.get().isComplete();
    }

    public Optional<Column> find(String storedName) {
        Map<String, Column> index = byKey;
        if (index == null) {
            index = new HashMap<>();
            for (Column column : all()) {
                index.put(dialect.key(column.name()), column);
            }
            byKey = index;
        }
        return Optional.ofNullable(index.get(dialect.key(storedName)));
    }

    /** Unknown for a column that it lacks. */
    public ColumnType typeOf(String storedName) {
        return find(storedName).map(Column::type).orElse(ColumnType.UNKNOWN);
    }

    public Dialect dialect() {
        return dialect;
    }
}
