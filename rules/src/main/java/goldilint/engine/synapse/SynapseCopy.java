package goldilint.engine.synapse;

import goldilint.algebra.SqlLiteral;
import goldilint.catalog.Catalog;
import goldilint.catalog.Column;
import goldilint.catalog.Constraint;
import goldilint.catalog.Dependent;
import goldilint.catalog.Index;
import goldilint.catalog.ObjectName;
import goldilint.catalog.Partitioning;
import goldilint.catalog.Security;
import goldilint.catalog.Table;
import goldilint.engine.SqlText;
import goldilint.engine.columnstore.ColumnstoreTable;
import goldilint.engine.columnstore.RebuildTarget;
import goldilint.engine.tsql.RebuildScript;
import goldilint.source.Dialect;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;

/** The SQL that copies a Synapse table into another form, and gives the copy the table's name. Nothing is dropped. */
final class SynapseCopy {

    /**
     * Synapse has no transactions around DDL, so TRY is what keeps a failed step from reaching the swap. The steps are
     * not indented, since a default's literal may hold a line break.
     */
    private static final String SWAP = """
            BEGIN TRY
            %1$sRENAME OBJECT %2$s TO %3$s;
            RENAME OBJECT %4$s TO %5$s;
            END TRY
            BEGIN CATCH
              IF %6$s IS NULL RENAME OBJECT %7$s TO %5$s;
              THROW;
            END CATCH;""";

    /** The method of Microsoft's "Performance tuning with ordered clustered columnstore index". */
    private static final String SWITCH_AND_SORT = """
            DECLARE @p int = 1, @n varchar(5), @sql nvarchar(4000);
            WHILE @p <= %s
            BEGIN
              SET @n = CAST(@p AS varchar(5));
              SET @sql = N%s + @n + N%s + @n;
              EXEC sp_executesql @sql;
              SET @sql = N%s + @n;
              EXEC sp_executesql @sql;
              SET @p = @p + 1;
            END;
            """;

    private final ColumnstoreTable store;
    private final Table table;
    private final RebuildTarget target;
    private final ObjectName copy;
    private final ObjectName old;
    private final CopyChecks checks;
    private final String directive;

    SynapseCopy(ColumnstoreTable store, RebuildTarget target, SynapseColumnstores engine) {
        this.store = store;
        this.table = store.table();
        this.target = target;
        this.copy = unusedName(engine.catalog(), "_new");
        this.old = unusedName(engine.catalog(), "_old");
        this.checks = new CopyChecks(table.name(), copy);
        this.directive = engine.directive(store, target);
    }

    /**
     * Whether the table can be copied with CTAS, the one build that takes MAXDOP 1. Such a copy has its rows before it
     * has any mask or DENY, and nothing that is bound to the table follows it.
     */
    static boolean allowsCtas(ColumnstoreTable store) {
        Table table = store.table();
        return !table.is(Table.Trait.SNAPSHOT_ONLY)
                && table.dependents().isEmpty()
                && !table.security().hidesData()
                && restatesPartitions(store);
    }

    static boolean restatesPartitions(ColumnstoreTable store) {
        Partitioning deployed = store.deployedPartitioning();
        return deployed == null || (!deployed.sql().isEmpty() && store.mayPrintBoundaries());
    }

    /** Why no script can safely copy the table, if anything known says so. */
    static Optional<String> obstacle(ColumnstoreTable store) {
        List<ObjectName> policies = store.table().dependents(Dependent.Kind.SECURITY_POLICY);
        List<ObjectName> views = store.table().dependents(Dependent.Kind.MATERIALIZED_VIEW);
        if (!policies.isEmpty()) {
            return Optional.of("The security policy " + RebuildScript.listed(policies)
                    + " filters the rows that a copy reads, and would not apply to the copy: block "
                    + "readers, drop the predicate, copy and swap, then add the predicate to both tables.");
        }
        if (!views.isEmpty()) {
            return Optional.of("The materialized view " + RebuildScript.listed(views)
                    + " would stay on the old table: drop it before the swap, and create it again with "
                    + "its permissions.");
        }
        return store.table().security().hidesData() && store.identity().isPresent()
                ? Optional.of(
                        "Give an empty copy the masks and DENYs first, then fill it under IDENTITY_INSERT, naming every column that the database has.")
                : Optional.empty();
    }

    /** Each thread sorts on its own, and leaves a short rowgroup of its own in each partition. */
    static boolean isSerial(RebuildTarget target) {
        return target.sorts() || target.mergesPartitions();
    }

    String copyName() {
        return copy.name();
    }

    String oldName() {
        return old.name();
    }

    /** CTAS takes its columns, IDENTITY included, from the table as it is. */
    String byCtas() {
        return thenSwap(true, ctas(isSerial(target) ? "\nOPTION (MAXDOP 1)" : "") + restated(), countsDiffer());
    }

    /** The copy is still empty when it gets its masks and DENYs, and when they are checked. */
    String byInsert() {
        return thenSwap(
                false,
                emptyCopy() + "INSERT INTO " + name(copy) + " SELECT * FROM " + name(table.name()) + ";\n",
                countsDiffer());
    }

    String byPartition() {
        String loop = SWITCH_AND_SORT.formatted(
                Objects.requireNonNull(store.deployedPartitioning())
                        .partitions()
                        .size(),
                SqlLiteral.string("ALTER TABLE " + name(table.name()) + " SWITCH PARTITION "),
                SqlLiteral.string(" TO " + name(copy) + " PARTITION "),
                SqlLiteral.string("ALTER INDEX ALL ON " + name(copy) + " REBUILD PARTITION = "));
        return thenSwap(false, emptyCopy() + loop, count(table.name()) + " > 0");
    }

    private String emptyCopy() {
        return ctas(" WHERE 1 = 2") + restated();
    }

    private String restated() {
        return defaults() + keysAndIndexes() + security() + checks.comparison(target);
    }

    private String thenSwap(boolean rowsComeFirst, String steps, String incomplete) {
        return SWAP.formatted(
                checks.before(rowsComeFirst)
                        + RebuildScript.partitionCheck(store, target)
                        + steps
                        + RebuildScript.stopIf(incomplete, "The copy is not complete, so the names were not swapped."),
                name(table.name()),
                name(old.name()),
                name(copy),
                name(table.name().name()),
                RebuildScript.objectId(table.name()),
                name(old));
    }

    private String countsDiffer() {
        return count(copy) + " <> " + count(table.name());
    }

    private static String count(ObjectName table) {
        return "(SELECT COUNT_BIG(*) FROM " + name(table) + ")";
    }

    private String ctas(String ending) {
        return "CREATE TABLE " + name(copy) + directive + "\n" + new TableOptions(store, target).withClause()
                + "\nAS SELECT * FROM " + name(table.name()) + ending + ";\n";
    }

    /** ALTER TABLE needs a name for a default, and it must differ from those that the old table keeps. */
    private String defaults() {
        StringBuilder sql = new StringBuilder();
        for (Column column : table.columns().all()) {
            if (column.defaultSql() != null) {
                int unique = Objects.hash(column.name(), old.name(), store.sortKey(), store.knownRows());
                String constraint = "DF_" + RebuildScript.stem(table.name().name()) + "_" + Integer.toHexString(unique);
                sql.append(add("CONSTRAINT " + name(constraint) + " DEFAULT " + column.defaultSql() + " FOR "
                        + name(column.name())));
            }
        }
        return sql.toString();
    }

    private String keysAndIndexes() {
        StringBuilder sql = new StringBuilder();
        table.constraints().stream().filter(Constraint::isKey).forEach(key -> {
            String kind = key.kind() == Constraint.Kind.UNIQUE ? "UNIQUE" : "PRIMARY KEY NONCLUSTERED";
            sql.append(add(kind + " (" + SqlText.names(Dialect.SYNAPSE, key.columns()) + ") NOT ENFORCED"));
        });
        for (Index index : table.indexes()) {
            ObjectName indexName = index.name();
            if (indexName != null && index.kind() == Index.Kind.BTREE && !index.unique()) {
                sql.append("CREATE INDEX " + name(indexName.name()) + " ON " + name(copy) + " ("
                        + TableOptions.keyOf(index) + ");\n");
            }
        }
        return sql.toString();
    }

    /** The owner comes first, because a change of owner drops every permission. */
    private String security() {
        Security security = table.security();
        StringBuilder sql = new StringBuilder();
        if (security.owner() != null) {
            sql.append("ALTER AUTHORIZATION ON OBJECT::" + name(copy) + " TO " + name(security.owner()) + ";\n");
        }
        security.masks()
                .forEach((column, options) -> sql.append("ALTER TABLE " + name(copy) + " ALTER COLUMN " + name(column)
                        + " ADD MASKED WITH (" + options + ");\n"));
        for (Security.Permission permission : security.permissions()) {
            sql.append((permission.state() == Security.State.DENY ? "DENY " : "GRANT ") + permission.privilege()
                    + " ON OBJECT::" + name(copy)
                    + (permission.column() == null ? "" : " (" + name(permission.column()) + ")") + " TO "
                    + name(permission.grantee())
                    + (permission.state() == Security.State.GRANT_WITH_GRANT_OPTION ? " WITH GRANT OPTION;\n" : ";\n"));
        }
        security.classifications()
                .forEach((column, options) -> sql.append("ADD SENSITIVITY CLASSIFICATION TO " + name(copy) + "."
                        + name(column) + " WITH (" + options + ");\n"));
        return sql.toString();
    }

    private String add(String constraint) {
        return "ALTER TABLE " + name(copy) + " ADD " + constraint + ";\n";
    }

    private ObjectName unusedName(Catalog catalog, String suffix) {
        String schema = table.name().schema();
        Predicate<String> isTaken =
                name -> catalog.find(new ObjectName(schema, name), null).isPresent();
        return new ObjectName(
                schema, RebuildScript.unusedName(RebuildScript.stem(table.name().name()) + suffix, isTaken));
    }

    private static String name(ObjectName object) {
        return SqlText.name(Dialect.SYNAPSE, object);
    }

    private static String name(String stored) {
        return SqlText.name(Dialect.SYNAPSE, stored);
    }
}
