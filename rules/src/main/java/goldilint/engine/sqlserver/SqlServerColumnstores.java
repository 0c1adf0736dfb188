package goldilint.engine.sqlserver;

import goldilint.catalog.Catalog;
import goldilint.catalog.Column;
import goldilint.catalog.ColumnType;
import goldilint.catalog.Columnstore;
import goldilint.catalog.Storage;
import goldilint.catalog.SystemStats;
import goldilint.catalog.Table;
import goldilint.engine.DbtFix;
import goldilint.engine.SqlText;
import goldilint.engine.columnstore.ColumnstoreEngine;
import goldilint.engine.columnstore.ColumnstoreFeatures;
import goldilint.engine.columnstore.ColumnstoreTable;
import goldilint.engine.columnstore.ModelInputs;
import goldilint.engine.columnstore.ModelInputs.Guess;
import goldilint.engine.columnstore.RebuildTarget;
import goldilint.engine.tsql.RebuildScript;
import goldilint.finding.Fix;
import goldilint.sim.columnstore.SortMemory;
import goldilint.source.Dialect;
import goldilint.source.MissingInput;
import goldilint.source.Origin;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What a SQL Server release can do with columnstores. Where the snapshot names none, each table's DDL suggests one. */
record SqlServerColumnstores(Catalog catalog, SystemStats system) implements ColumnstoreEngine {
    /** Before it, a nonclustered columnstore is read-only, a clustered one allows no key, and REORGANIZE purges nothing. */
    private static final int FIRST_IN_FULL = 2016;
    /** The first to allow (max) and computed columns in a clustered one. The Standard edition of 2016 needs SP1. */
    private static final int FIRST_WITH_LARGE_OBJECTS = 2017;

    private static final int FIRST_WITH_ORDER = 2022;
    /** It is also the first to order a nonclustered index. */
    private static final int FIRST_WITH_ONLINE_ORDER = 2025;

    private static final Guess THREADS = new Guess(1, Parallelism.USUAL_MAXDOP, 16);

    private static final Guess GRANT_MB = new Guess(2048, 8192, 65_536);

    private static final int MOST_COLUMNS = 1024;

    @Override
    public boolean isDefaultStorage() {
        return false;
    }

    @Override
    public int distributions(ColumnstoreTable table) {
        return 1;
    }

    @Override
    public ColumnstoreFeatures features(ColumnstoreTable table, ModelInputs inputs) {
        Columnstore index = table.index();
        double version = inputs.snapshotOr(
                "system.sqlserver_version", system.sqlServerVersion(), MissingInput.PLATFORM, likelyVersion(index));
        boolean standard = system.edition() == SystemStats.Edition.STANDARD;
        if (version >= FIRST_WITH_ONLINE_ORDER) {
            inputs.note(
                    "system.edition",
                    standard ? "standard" : "enterprise",
                    system.edition() == null ? Origin.ASSUMED : Origin.SNAPSHOT);
        }
        return new ColumnstoreFeatures(
                version >= FIRST_WITH_ORDER,
                version >= (index.clustered() ? FIRST_WITH_ORDER : FIRST_WITH_ONLINE_ORDER),
                version >= FIRST_WITH_ONLINE_ORDER && !standard);
    }

    @Override
    public int defaultThreads(ModelInputs inputs) {
        Integer maxdop = system.maxdop();
        boolean unlimited = maxdop == null || maxdop == 0;
        Integer cpus = system.cpuCount();
        if (unlimited && maxdop != null && cpus != null) {
            inputs.note("system.cpu_count", cpus, Origin.SNAPSHOT);
            return Math.min(cpus, Parallelism.MOST_WORKERS);
        }
        return (int) inputs.snapshotOr("system.maxdop", unlimited ? null : maxdop, MissingInput.PLATFORM, THREADS);
    }

    /** An insert is serial unless it asks for TABLOCK. */
    @Override
    public int loadThreads(boolean byCtas, ModelInputs inputs) {
        return 1;
    }

    /** The memory is the sort's own, where Synapse's is a whole statement's. */
    @Override
    public Guess sortOverhead() {
        return new Guess(1, 1, SortMemory.OVERHEAD);
    }

    @Override
    public double sortMegabytes(boolean largestGrant, ModelInputs inputs) {
        return inputs.snapshotOr("system.sort_memory_mb", system.sortMemoryMb(), MissingInput.PLATFORM, GRANT_MB);
    }

    @Override
    public Optional<String> resourceClass() {
        return Optional.empty();
    }

    @Override
    public boolean canRestructure(ColumnstoreTable table) {
        return true;
    }

    @Override
    public boolean rebuildsSerially(ColumnstoreTable table) {
        return true;
    }

    @Override
    public Fix rebuild(ColumnstoreTable table, RebuildTarget target, ColumnstoreFeatures features) {
        SqlServerRebuild rebuild = new SqlServerRebuild(table, target, features, this);
        Optional<DbtFix> model = DbtFix.of(table.table());
        if (model.isPresent()) {
            return rebuild.in(model.get());
        }
        Fix once = rebuild.fix();
        return table.table().loads().reloads().isEmpty()
                ? rebuild.inDdl().addTo(once)
                : RebuildScript.afterEachLoad(table, target, once);
    }

    /** A clustered index stays, since it may be the primary key; a heap has nothing to lose. */
    @Override
    public Optional<Columnstore> columnstoreFor(Table table, Set<String> scanned) {
        if (isBefore(system.edition() == SystemStats.Edition.STANDARD ? FIRST_WITH_LARGE_OBJECTS : FIRST_IN_FULL)) {
            return Optional.empty();
        }
        List<Column> columns = table.columns().all();
        if (table.storage() == Storage.HEAP) {
            return table.triggers().isEmpty() && columns.stream().allMatch(this::fitsClustered)
                    ? Optional.of(Columnstore.planned(
                            RebuildScript.unusedIndexName(table, "cci"), List.of(), table.designedAt()))
                    : Optional.empty();
        }
        List<String> held =
                columns.stream().map(Column::name).filter(scanned::contains).toList();
        return held.isEmpty() || held.size() > MOST_COLUMNS
                ? Optional.empty()
                : Optional.of(
                        Columnstore.planned(RebuildScript.unusedIndexName(table, "ncci"), held, table.designedAt()));
    }

    /** ALTER INDEX REBUILD is not among them: by Microsoft's manual it loses the ORDER, which DROP_EXISTING keeps. */
    @Override
    public List<Fix.Alternative> compactions(ColumnstoreTable store) {
        String index = store.index().name();
        if (index == null || isBefore(FIRST_IN_FULL)) {
            return List.of();
        }
        // A sorted table's rowgroups are not those of a fresh build afterwards, so only a new export describes them.
        String directive =
                store.isSorted() ? "" : RebuildScript.directive(store, RebuildTarget.sortedBy(List.of()), false);
        return List.of(new Fix.Alternative(
                "To keep the table online, reorganize the index.",
                "ALTER INDEX " + SqlText.name(Dialect.SQLSERVER, index) + " ON "
                        + SqlText.name(Dialect.SQLSERVER, store.name()) + " REORGANIZE" + directive
                        + " WITH (COMPRESS_ALL_ROW_GROUPS = ON);",
                "It merges small rowgroups, unless memory or dictionary size trimmed them, and removes the "
                        + "deleted rows from those that are at least 10% deleted."
                        + (store.isSorted()
                                ? " It does not re-sort, so merged rowgroups may overlap: export the statistics again."
                                : "")));
    }

    private boolean fitsClustered(Column column) {
        Integer size = column.type().size();
        boolean allowedLater = column.is(Column.Trait.VIRTUAL)
                || (size != null
                        && size == ColumnType.MAX
                        && !column.is(Column.Trait.PERSISTED)
                        && !column.is(Column.Trait.SPARSE));
        return RebuildScript.fitsAnyColumnstore(column)
                || (allowedLater && system.sqlServerVersion() != null && !isBefore(FIRST_WITH_LARGE_OBJECTS));
    }

    private boolean isBefore(int release) {
        Integer version = system.sqlServerVersion();
        return version != null && version < release;
    }

    /** An ORDER clause in the DDL proves a version that has it. */
    private static Guess likelyVersion(Columnstore index) {
        boolean ordered = !index.order().isEmpty();
        int likely = ordered && (index.online() || !index.clustered()) ? FIRST_WITH_ONLINE_ORDER : FIRST_WITH_ORDER;
        return new Guess(ordered ? likely : 2019, likely, FIRST_WITH_ONLINE_ORDER);
    }
}
