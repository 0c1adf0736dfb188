package goldilint.engine.sqlserver;

import goldilint.catalog.Column;
import goldilint.catalog.Columnstore;
import goldilint.catalog.DdlSpans;
import goldilint.catalog.DdlSpans.Clause;
import goldilint.catalog.Index;
import goldilint.catalog.Partitioning;
import goldilint.engine.DbtFix;
import goldilint.engine.DdlEdits;
import goldilint.engine.SqlText;
import goldilint.engine.columnstore.ColumnstoreFeatures;
import goldilint.engine.columnstore.ColumnstoreTable;
import goldilint.engine.columnstore.RebuildTarget;
import goldilint.engine.tsql.RebuildScript;
import goldilint.engine.tsql.SwitchPartners;
import goldilint.estimate.ColumnKind;
import goldilint.finding.Fix;
import goldilint.source.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Writes the SQL that rebuilds a SQL Server columnstore in place, which keeps constraints, identity and grants. */
record SqlServerRebuild(
        ColumnstoreTable store, RebuildTarget target, ColumnstoreFeatures features, SqlServerColumnstores engine) {
    private static final Dialect DIALECT = Dialect.SQLSERVER;
    private static final String OFFLINE = "The table is locked during the build, which needs space for a second copy.";
    private static final String ONLINE =
            "The table stays available, but the build needs space for a second copy and tempdb for the sort. "
                    + "On the Standard edition, leave out ONLINE.";
    private static final String BTREE_COST =
            "The table is locked, and for a while it is stored uncompressed; other indexes are rebuilt twice.";
    private static final String NO_RECORD =
            " The index does not record the order, so a plain REBUILD does not restore it.";

    Fix fix() {
        if (store.isPlanned()) {
            return RebuildScript.obstacle(store, target).map(this::byHand).orElseGet(this::first);
        }
        if (!target.keepsPartitions()) {
            return obstacle().map(this::byHand).orElseGet(this::alone);
        }
        // Without the ORDER clause, the index's definition stays as it is.
        return features.hasOrderClause()
                ? SwitchPartners.of(store, target, engine.catalog())
                        .extend(
                                alone(),
                                partner -> new SqlServerRebuild(partner, target, features, engine).columnstore(true))
                : alone();
    }

    /** The same design in the table's own DDL. New partitions and a sort by way of a B-tree take the script. */
    DdlEdits inDdl() {
        DdlEdits edits = new DdlEdits(store.table());
        Columnstore index = store.index();
        edits.require((target.keepsPartitions() || store.partitionCount() == 1)
                && (!target.sorts() || features.hasOrderClause())
                && store.table().switchPartners().isEmpty());
        if (store.isPlanned()) {
            edits.append(
                    columnstore(true, false),
                    Stream.concat(index.columns().stream(), target.key().stream())
                            .toList());
        } else if (!target.columnstore()) {
            edits.in(index.statement(), in -> {
                edits.require(index.clustered()
                        && in.of(Clause.INDEX_NAME).isPresent()
                        && !rowstoreKey().isEmpty()
                        && index.presortedBy().isEmpty());
                edits.replace(in, in.statement().span(), btree(false).replaceFirst(";\n$", ""));
            });
        } else if (target.sorts()) {
            edits.in(index.statement(), in -> sort(edits, in));
        }
        return edits;
    }

    /** An index inside CREATE TABLE is built empty, so it needs no MAXDOP. */
    private void sort(DdlEdits edits, DdlSpans in) {
        Columnstore index = store.index();
        boolean reorders = !target.key().equals(index.order());
        boolean parallel = in.of(Clause.INDEX_NAME).isPresent() && !Objects.equals(index.maxdop(), 1);
        edits.requireColumns(in, target.key());
        if (reorders) {
            edits.set(in, Clause.ORDER, RebuildScript.orderClause(target, ""));
        }
        if (reorders || parallel) {
            in.of(Clause.ORDER)
                    .ifPresent(order -> edits.setDirective(in, order, RebuildScript.directive(store, target, false)));
        }
        if (parallel) {
            in.of(Clause.MAXDOP)
                    .ifPresentOrElse(
                            degree -> edits.replace(in, degree, "1"),
                            () -> edits.addOptions(in, List.of("MAXDOP = 1")));
        }
    }

    /** The columnstore that dbt-sqlserver builds has no order, so a hook builds an ordered one in its place. */
    Fix in(DbtFix model) {
        Columnstore index = store.index();
        if (!store.isPlanned() && target.equals(RebuildTarget.sortedBy(index.order()))) {
            return model.maintenance(fix());
        }
        boolean fromHook = store.isPlanned() ? store.table().clusteredIndex() != null : !model.hasAdaptersColumnstore();
        if (fromHook || !index.clustered() || store.partitioning() != null) {
            return model.byHand(fix());
        }
        model.set("as_columnstore", target.columnstore() && !target.sorts());
        String on = "cci ON " + DbtFix.THIS;
        String create = "CREATE CLUSTERED COLUMNSTORE INDEX " + on + RebuildScript.directive(store, target, false);
        List<String> key = target.columnstore() ? target.key() : rowstoreKey();
        String btree = "CREATE CLUSTERED INDEX " + on + " (" + SqlText.names(DIALECT, key) + ")";
        if (!key.isEmpty()) {
            model.buildIndex(
                    !target.columnstore()
                            ? btree
                            : features.hasOrderClause()
                                    ? create + RebuildScript.orderClause(target, " ") + " WITH (MAXDOP = 1)"
                                    : btree + "; " + create + " WITH (DROP_EXISTING = ON, MAXDOP = 1)",
                    "index_id = 1");
        }
        return model.inPlaceOf(fix(), described());
    }

    /** A table's first columnstore. Its keys, constraints and B-trees stay. */
    private Fix first() {
        boolean clustered = store.index().clustered();
        String action = (clustered ? "Store the table as a clustered" : "Add a nonclustered") + " columnstore"
                + (target.sorts() ? " ordered by " + target.keyText() : "");
        String cost = clustered
                ? OFFLINE
                        + " Its other indexes are rebuilt. Replication, change data capture and cursors may not work with a clustered columnstore."
                : "The build blocks writes, and afterwards they have one more index to maintain. It serves only "
                        + "queries on the columns that it lists.";
        String byBtree = btree(false) + columnstore(false, true);
        if (target.sorts() && !features.hasOrderClause()) {
            return new Fix(
                    Fix.Kind.SCHEMA,
                    action + ", building a clustered B-tree first, since this version has no ORDER clause.",
                    byBtree,
                    cost + NO_RECORD + remarks(),
                    List.of());
        }
        boolean mayBeOlder = target.sorts() && engine.system().sqlServerVersion() == null;
        return new Fix(
                Fix.Kind.SCHEMA,
                action + ".",
                columnstore(true, false),
                (sortsOnline() ? ONLINE : cost) + remarks(),
                mayBeOlder
                        ? List.of(new Fix.Alternative(
                                "Before SQL Server 2022, sort the rows by building a clustered B-tree first.",
                                byBtree,
                                BTREE_COST + NO_RECORD))
                        : List.of());
    }

    private Optional<String> obstacle() {
        boolean hasOthers = store.table().indexes().stream().anyMatch(index -> index.kind() != Index.Kind.CLUSTERED);
        return RebuildScript.obstacle(store, target)
                .or(() -> hasOthers && target.columnstore()
                        ? Optional.of("Its other indexes must be partitioned like the columnstore (error 35322): "
                                + "convert it to a clustered B-tree, move each of them, and convert it back.")
                        : Optional.empty());
    }

    private Fix alone() {
        if (!target.columnstore()) {
            String sql = rowstoreKey().isEmpty() ? "DROP INDEX " + indexOnTable() + ";" : btree().strip();
            return new Fix(Fix.Kind.SCHEMA, "Store the table as " + described() + ".", sql, OFFLINE, List.of());
        }
        String action = "Rebuild the index as " + described();
        boolean hasOrder = features.hasOrderClause();
        if (!target.keepsPartitions()) {
            // A columnstore must be partitioned like the table that it is built from (error 35316).
            String others = "EXISTS (SELECT * FROM sys.indexes WHERE object_id = "
                    + RebuildScript.objectId(store.name()) + " AND index_id > 1)";
            String checks = RebuildScript.partitionCheck(store, target)
                    + RebuildScript.stopIf(
                            others, "The table has other indexes, which must move to the new partitions too.");
            action += ", building a clustered B-tree first, since a columnstore cannot change its own partitions.";
            String sql = checks + newScheme() + btree() + columnstore(hasOrder);
            return new Fix(Fix.Kind.SCHEMA, action, sql, BTREE_COST + remarks(), List.of());
        }
        if (target.sorts() && !hasOrder) {
            action += ", building a clustered B-tree first, since this version has no ORDER clause.";
            return new Fix(
                    Fix.Kind.SCHEMA,
                    action,
                    btree() + columnstore(false),
                    BTREE_COST + NO_RECORD + remarks(),
                    List.of());
        }
        String cost = sortsOnline() ? ONLINE : OFFLINE;
        return new Fix(Fix.Kind.SCHEMA, action + ".", columnstore(true), cost + remarks(), alternatives());
    }

    private List<Fix.Alternative> alternatives() {
        List<Fix.Alternative> alternatives = new ArrayList<>();
        if (!target.sorts()) {
            return alternatives;
        }
        // The way by a B-tree leaves no ORDER clause, which a table on the other side of a SWITCH would still have.
        boolean switched = !store.table().switchPartners().isEmpty();
        if (store.index().clustered() && !sortsOnline() && !switched) {
            boolean mayBeOlder = engine.system().sqlServerVersion() == null
                    && store.index().order().isEmpty();
            alternatives.add(new Fix.Alternative(
                    (mayBeOlder ? "Before SQL Server 2022, or where" : "Where")
                            + " the rows do not fit in sort memory, sort the rows by building a clustered "
                            + "B-tree first.",
                    btree() + columnstore(false),
                    BTREE_COST + NO_RECORD));
        }
        if (store.partitionCount() > 1 && target.key().equals(store.index().order())) {
            alternatives.add(RebuildScript.onePartition(store, " WITH (MAXDOP = 1)", ""));
        }
        return alternatives;
    }

    private Fix byHand(String obstacle) {
        return RebuildScript.byHand(described(), obstacle, remarks());
    }

    private String described() {
        return RebuildScript.describe(store, target, rowstoreKey());
    }

    private String remarks() {
        return RebuildScript.remarks(store, target, " The rows move to the PRIMARY filegroup.");
    }

    /** Heaps fare badly under updates and deletes, so for want of a better key the first date or whole number will do. */
    private List<String> rowstoreKey() {
        List<String> key = RebuildScript.rowstoreKey(store);
        return !key.isEmpty()
                ? key
                : store.table().columns().all().stream()
                        .filter(column -> !column.is(Column.Trait.VIRTUAL))
                        .filter(column ->
                                ColumnKind.holdsDates(column) || column.type().isInteger())
                        .map(Column::name)
                        .limit(1)
                        .toList();
    }

    private boolean sortsOnline() {
        return features.sortsOnline() && target.sorts();
    }

    private String btree() {
        return btree(true);
    }

    private String btree(boolean dropExisting) {
        List<String> key = target.sorts() ? target.key() : rowstoreKey();
        return "CREATE CLUSTERED INDEX " + indexOnTable() + " (" + SqlText.names(DIALECT, key) + ")"
                + (dropExisting ? "\nWITH (DROP_EXISTING = ON)" : "") + placement() + ";\n";
    }

    private String columnstore(boolean withOrder) {
        return columnstore(withOrder, true);
    }

    private String columnstore(boolean withOrder, boolean dropExisting) {
        Columnstore index = store.index();
        List<String> options = new ArrayList<>(dropExisting ? List.of("DROP_EXISTING = ON") : List.of());
        options.add("MAXDOP = 1");
        if (withOrder && sortsOnline()) {
            options.add("ONLINE = ON");
        }
        options.addAll(index.keptOptions());
        return "CREATE " + (index.clustered() ? "CLUSTERED" : "NONCLUSTERED") + " COLUMNSTORE INDEX " + indexOnTable()
                + (index.clustered() ? "" : " (" + SqlText.names(DIALECT, index.columns()) + ")")
                + RebuildScript.directive(store, target, false)
                + (withOrder ? RebuildScript.orderClause(target, "\n") : "")
                + (index.filter() == null ? "" : "\nWHERE " + index.filter().sql()) + "\nWITH ("
                + String.join(", ", options) + ")" + placement() + ";";
    }

    private String indexOnTable() {
        String name = store.index().name();
        return SqlText.name(DIALECT, name == null ? "cci" : name) + " ON " + SqlText.name(DIALECT, store.name());
    }

    /** With no ON clause, the index stays on the partition scheme that it has, whatever the DDL says. */
    private String placement() {
        Partitioning partitioning = store.partitioning();
        if (partitioning == null || target.keepsPartitions()) {
            return "";
        }
        return target.dropsPartitions()
                ? "\nON [PRIMARY]"
                : "\nON " + newName("ps") + " (" + SqlText.names(DIALECT, partitioning.columns()) + ")";
    }

    /** The present function may serve other tables, so it is left alone. */
    private String newScheme() {
        String column = store.partitionColumn();
        if (column == null || !target.mergesPartitions()) {
            return "";
        }
        return "CREATE PARTITION FUNCTION " + newName("pf") + " ("
                + store.column(column).type() + ")\n"
                + "AS " + RebuildScript.keptBoundaries(store, column, target) + ";\n"
                + "CREATE PARTITION SCHEME " + newName("ps") + " AS PARTITION " + newName("pf")
                + " ALL TO ([PRIMARY]);\n";
    }

    private String newName(String prefix) {
        String table = store.name().toString().replace('.', '_');
        return SqlText.name(DIALECT, prefix + "_" + RebuildScript.stem(table) + "_" + target.partitionsOf(store));
    }
}
