package goldilint.engine.synapse;

import goldilint.catalog.Catalog;
import goldilint.catalog.Columnstore;
import goldilint.catalog.Index;
import goldilint.catalog.ObjectName;
import goldilint.catalog.Storage;
import goldilint.catalog.SystemStats;
import goldilint.catalog.Table;
import goldilint.engine.DbtFix;
import goldilint.engine.columnstore.ColumnstoreEngine;
import goldilint.engine.columnstore.ColumnstoreFeatures;
import goldilint.engine.columnstore.ColumnstoreTable;
import goldilint.engine.columnstore.ModelInputs;
import goldilint.engine.columnstore.ModelInputs.Guess;
import goldilint.engine.columnstore.RebuildTarget;
import goldilint.engine.tsql.RebuildScript;
import goldilint.finding.Fix;
import goldilint.sim.columnstore.SortMemory;
import goldilint.sim.distribution.HashedRows;
import goldilint.source.MissingInput;
import goldilint.source.Origin;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** How a pool sorts and rebuilds columnstores. The grants are from Microsoft's "Memory and concurrency limits". */
record SynapseColumnstores(Catalog catalog, SystemStats system) implements ColumnstoreEngine {
    static final String LARGEST_CLASS = "xlargerc";

    private static final int MB_PER_SLOT = 250;
    private static final int UNITS_PER_SLOT = 25;
    private static final Map<String, Integer> PERCENT_OF_SLOTS =
            Map.of("smallrc", 3, "mediumrc", 10, "largerc", 22, LARGEST_CLASS, 70);
    private static final List<String> STATIC_CLASSES =
            IntStream.rangeClosed(1, 8).mapToObj(rank -> "staticrc" + 10 * rank).toList();

    private static final Guess WAREHOUSE_UNITS = new Guess(500, SynapseEngine.USUAL_UNITS, 6000);
    /** Synapse does not publish a build's degree in each distribution. */
    private static final Guess THREADS = new Guess(1, 4, 8);

    @Override
    public boolean isDefaultStorage() {
        return true;
    }

    /** Queries read a replicated table from a whole copy on their node. */
    @Override
    public int distributions(ColumnstoreTable table) {
        return table.isReplicated() ? 1 : HashedRows.DISTRIBUTIONS;
    }

    @Override
    public ColumnstoreFeatures features(ColumnstoreTable table, ModelInputs inputs) {
        return new ColumnstoreFeatures(
                /* eliminatesOnStrings= */ false, /* hasOrderClause= */ true, /* sortsOnline= */ false);
    }

    @Override
    public int defaultThreads(ModelInputs inputs) {
        return (int) inputs.assume("threads per build without MAXDOP", MissingInput.PLATFORM, THREADS);
    }

    @Override
    public int loadThreads(boolean byCtas, ModelInputs inputs) {
        // Other loads get the benefit of the doubt, or every ordered table would look badly built.
        return (int)
                inputs.assume(LOAD_THREADS, MissingInput.PLATFORM, byCtas ? THREADS : new Guess(1, 1, THREADS.high()));
    }

    @Override
    public Guess sortOverhead() {
        return new Guess(1, SortMemory.OVERHEAD, SortMemory.MOST_OVERHEAD);
    }

    @Override
    public double sortMegabytes(boolean largestGrant, ModelInputs inputs) {
        int units = warehouseUnits(inputs);
        int largest = grantMb(units, LARGEST_CLASS);
        String resourceClass = system.resourceClass();
        if (resourceClass != null) {
            inputs.note("system.resource_class", resourceClass, Origin.SNAPSHOT);
            return Math.max(grantMb(units, resourceClass), largestGrant ? largest : 0);
        }
        // The benefit of the doubt: a guess at a small class would make every ordered table look badly built.
        Guess grant = new Guess(grantMb(units, "smallrc"), largest, largest);
        return largestGrant
                ? largest
                : inputs.assume("system.resource_class", LARGEST_CLASS, MissingInput.PLATFORM, grant);
    }

    @Override
    public Optional<String> resourceClass() {
        return Optional.ofNullable(system.resourceClass());
    }

    /** That takes a copy, which must restate the distribution. */
    @Override
    public boolean canRestructure(ColumnstoreTable table) {
        return table.table().distribution() != null;
    }

    @Override
    public boolean rebuildsSerially(ColumnstoreTable table) {
        if (DbtFix.of(table.table()).isPresent()) {
            // dbt-synapse gives its CTAS no MAXDOP.
            return false;
        }
        Table.Loads loads = table.table().loads();
        return loads.reloads().isEmpty() ? SynapseCopy.allowsCtas(table) : loads.query() != null;
    }

    @Override
    public Fix rebuild(ColumnstoreTable table, RebuildTarget target, ColumnstoreFeatures features) {
        Optional<DbtFix> model = DbtFix.of(table.table());
        if (model.isPresent()) {
            return new SynapseRebuild(table, target, this).in(model.get());
        }
        return table.table().loads().reloads().isEmpty()
                ? new SynapseDesignEdits(table, target, this)
                        .ofOwnDdl()
                        .addTo(new SynapseRebuild(table, target, this).fix())
                : new SynapseReload(table, target, this).fix();
    }

    @Override
    public List<Fix.Alternative> compactions(ColumnstoreTable table) {
        return new SynapseCompaction(table, this).alternatives();
    }

    /** It takes the place, and so the name, of a clustered index. */
    @Override
    public Optional<Columnstore> columnstoreFor(Table table, Set<String> scanned) {
        if (table.distribution() == null
                || !table.columns().all().stream().allMatch(RebuildScript::fitsAnyColumnstore)) {
            return Optional.empty();
        }
        Index clustered = table.clusteredIndex();
        ObjectName taken = clustered == null ? null : clustered.name();
        String name = table.storage() == Storage.HEAP
                ? RebuildScript.unusedIndexName(table, "cci")
                : taken == null ? null : taken.name();
        return Optional.of(Columnstore.planned(name, List.of(), table.designedAt()));
    }

    /** The comment for a build, which is to run under the largest class if it sorts. */
    String directive(ColumnstoreTable table, RebuildTarget target) {
        boolean smallerToday =
                resourceClass().filter(name -> !name.equals(LARGEST_CLASS)).isPresent();
        return RebuildScript.directive(table, target, target.sorts() && smallerToday);
    }

    static int grantMb(int warehouseUnits, String resourceClass) {
        int slots = Math.max(1, warehouseUnits / UNITS_PER_SLOT);
        int rank = STATIC_CLASSES.indexOf(resourceClass);
        int granted = rank >= 0
                ? Math.min(1 << rank, Integer.highestOneBit(slots))
                : slots * PERCENT_OF_SLOTS.getOrDefault(resourceClass, 0) / 100;
        return Math.max(1, granted) * MB_PER_SLOT;
    }

    private int warehouseUnits(ModelInputs inputs) {
        String level = system.serviceLevel();
        if (level == null) {
            return (int) inputs.assume("system.service_level", "DW1000c", MissingInput.PLATFORM, WAREHOUSE_UNITS);
        }
        inputs.note("system.service_level", level, Origin.SNAPSHOT);
        return SynapseEngine.unitsOf(level);
    }
}
