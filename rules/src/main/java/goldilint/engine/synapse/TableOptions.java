package goldilint.engine.synapse;

import goldilint.catalog.Distribution;
import goldilint.catalog.Index;
import goldilint.catalog.Partitioning;
import goldilint.catalog.Table;
import goldilint.engine.SqlText;
import goldilint.engine.columnstore.ColumnstoreTable;
import goldilint.engine.columnstore.RebuildTarget;
import goldilint.engine.tsql.RebuildScript;
import goldilint.source.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/** The options of CREATE TABLE that give a Synapse table a design, and restate what the design leaves as it is. */
record TableOptions(ColumnstoreTable store, RebuildTarget target) {
    String withClause() {
        List<String> options = new ArrayList<>(List.of(distribution(), storage()));
        partitions().ifPresent(options::add);
        return "WITH (" + String.join(",\n      ", options) + ")";
    }

    Optional<String> partitions() {
        Partitioning partitioning = store.deployedPartitioning();
        String column = store.partitionColumn();
        if (partitioning != null && target.keepsPartitions()) {
            return Optional.of(partitioning.sql());
        } else if (column != null && !target.dropsPartitions()) {
            return Optional.of("PARTITION (" + SqlText.name(Dialect.SYNAPSE, column) + " "
                    + RebuildScript.keptBoundaries(store, column, target) + ")");
        }
        return Optional.empty();
    }

    String distribution() {
        Table table = store.table();
        return "DISTRIBUTION = "
                + sql(
                        target.distribution() != null
                                ? target.distribution()
                                : Objects.requireNonNullElse(table.exported().distribution(), table.distribution()));
    }

    static String sql(Distribution distribution) {
        boolean hashed = distribution.method() == Distribution.Method.HASH;
        return distribution.method()
                + (hashed ? "(" + SqlText.names(Dialect.SYNAPSE, distribution.columns()) + ")" : "");
    }

    String storage() {
        if (target.columnstore()) {
            return "CLUSTERED COLUMNSTORE INDEX" + RebuildScript.orderClause(target, " ");
        }
        Index kept = store.table().columnstore() == null ? store.table().clusteredIndex() : null;
        String key = kept != null ? keyOf(kept) : SqlText.names(Dialect.SYNAPSE, rowstoreKey());
        return key.isEmpty() ? "HEAP" : "CLUSTERED INDEX (" + key + ")";
    }

    /** Empty for a heap. A table that is a rowstore already keeps its key. */
    List<String> rowstoreKey() {
        Index clustered = store.table().clusteredIndex();
        return store.table().columnstore() != null
                ? RebuildScript.rowstoreKey(store)
                : clustered == null ? List.of() : clustered.columns();
    }

    static String keyOf(Index index) {
        return index.columns().stream()
                .map(column -> SqlText.name(Dialect.SYNAPSE, column)
                        + (index.descending().contains(column) ? " DESC" : ""))
                .collect(Collectors.joining(", "));
    }
}
