package goldilint.engine.synapse;

import goldilint.algebra.SqlLiteral;
import goldilint.catalog.Columnstore;
import goldilint.catalog.Distribution;
import goldilint.catalog.ObjectName;
import goldilint.catalog.Storage;
import goldilint.engine.DbtFix;
import goldilint.engine.SqlText;
import goldilint.engine.columnstore.ColumnstoreTable;
import goldilint.engine.columnstore.RebuildTarget;
import goldilint.engine.tsql.RebuildScript;
import goldilint.engine.tsql.SwitchPartners;
import goldilint.finding.Fix;
import goldilint.source.Dialect;
import java.util.List;
import java.util.Optional;

/** Chooses how to rebuild a Synapse table, and says what that costs. */
record SynapseRebuild(ColumnstoreTable store, RebuildTarget target, SynapseColumnstores engine) {
    private static final String TEMPDB_SORT =
            "The sort uses tempdb and has no MAXDOP option, so rowgroups overlap more.";

    Fix fix() {
        if (store.isPlanned() && target.distribution() == null) {
            return RebuildScript.obstacle(store, target)
                    .map(this::byHand)
                    .orElseGet(() -> SynapseCopy.allowsCtas(store) ? byCopy() : convertedInPlace());
        }
        if (target.equals(RebuildTarget.sortedBy(List.of())) && !store.isSorted()) {
            return new SynapseCompaction(store, engine).fix();
        }
        if (target.keepsPartitions() && target.distribution() == null) {
            return SynapseCopy.allowsCtas(store)
                    ? byCopy()
                    : SwitchPartners.of(store, target, engine.catalog()).extend(inPlace(), this::dropExisting);
        }
        return obstacle().map(this::byHand).orElseGet(this::byCopy);
    }

    /** dbt-synapse writes {@code dist} and {@code index} into the WITH clause of its CTAS. */
    Fix in(DbtFix model) {
        Columnstore today = store.table().columnstore();
        Distribution distribution = target.distribution();
        boolean sameIndex =
                target.columnstore() ? today != null && today.order().equals(target.key()) : today == null;
        if (sameIndex && distribution == null && target.keepsPartitions()) {
            return model.maintenance(fix());
        }
        if (store.partitioning() != null && !(sameIndex && target.keepsPartitions())) {
            return model.byHand(fix());
        }
        String directive = engine.directive(store, target);
        if (distribution != null) {
            model.set("dist", TableOptions.sql(distribution) + (sameIndex ? directive : ""));
        }
        if (!sameIndex) {
            model.set("index", new TableOptions(store, target).storage() + directive);
        }
        return model.inPlaceOf(fix(), sameIndex ? "DISTRIBUTION = " + distribution : described());
    }

    private Optional<String> obstacle() {
        List<ObjectName> partners = store.table().switchPartners();
        if (target.distribution() != null && !partners.isEmpty()) {
            return Optional.of("It switches partitions with " + RebuildScript.listed(partners)
                    + ". Both sides need the same distribution, index and boundaries: change them together.");
        }
        if (!target.keepsPartitions()) {
            return RebuildScript.obstacle(store, target).or(() -> SynapseCopy.obstacle(store));
        }
        return SynapseCopy.restatesPartitions(store)
                ? SynapseCopy.obstacle(store)
                : Optional.of("Its partition boundaries are values from the database, which reports leave out: keep "
                        + "them all.");
    }

    private Fix byHand(String obstacle) {
        return RebuildScript.byHand(described(), obstacle, remarks());
    }

    private Fix inPlace() {
        return new Fix(
                Fix.Kind.SCHEMA,
                "Rebuild the index in place as " + described() + runAs(),
                dropExisting(store),
                "The table is offline during the build, and keeps its permissions, masks, security policies and "
                        + "materialized views. The build has no MAXDOP option, so rowgroups overlap more than "
                        + "they would after a CTAS."
                        + remarks(),
                List.of());
    }

    /** Microsoft documents ORDER only for a table that is a columnstore already, so that takes a second build. */
    private Fix convertedInPlace() {
        String index = store.index().name();
        String unsorted = index != null && store.table().storage() == Storage.HEAP
                ? "CREATE CLUSTERED COLUMNSTORE INDEX " + SqlText.name(Dialect.SYNAPSE, index) + " ON "
                        + SqlText.name(Dialect.SYNAPSE, store.name()) + ";"
                : new SynapseRebuild(store, RebuildTarget.sortedBy(List.of()), engine).dropExisting(store);
        return new Fix(
                Fix.Kind.SCHEMA,
                "Convert the table in place to " + described() + runAs(),
                target.sorts() ? unsorted + "\nGO\n" + dropExisting(store) : unsorted,
                inPlace().cost(),
                List.of());
    }

    /** Synapse makes up the name of an index that CREATE TABLE builds, so the script looks it up. */
    private String dropExisting(ColumnstoreTable rebuilt) {
        String index = rebuilt.index().name();
        ObjectName table = rebuilt.name();
        String create = "CREATE CLUSTERED COLUMNSTORE INDEX ";
        String rest = " ON " + SqlText.name(Dialect.SYNAPSE, table) + engine.directive(rebuilt, target)
                + RebuildScript.orderClause(target, " ") + "\nWITH (DROP_EXISTING = ON);";
        if (index != null && !index.contains("${")) {
            return create + SqlText.name(Dialect.SYNAPSE, index) + rest;
        }
        return "DECLARE @index nvarchar(258) = (SELECT QUOTENAME(name) FROM sys.indexes\n  WHERE object_id = "
                + RebuildScript.objectId(table) + " AND index_id = 1);\nEXEC (N" + SqlLiteral.string(create)
                + " + @index + N" + SqlLiteral.string(rest) + ");";
    }

    private Fix byCopy() {
        SynapseCopy copy = new SynapseCopy(store, target, engine);
        boolean hidesData = store.table().security().hidesData();
        String cost = "Needs space for a second copy, and loads must pause. The old table stays, as " + copy.oldName()
                + ", until you drop it. If a step fails, or the copy differs in its columns or permissions, the "
                + "names are not swapped: drop "
                + copy.copyName() + " and start again. Statistics are not carried over."
                + (hidesData ? " The INSERT must fit the service level's transaction size." : "")
                + (store.identity().isPresent()
                        ? " Before the next load, check the IDENTITY seed with DBCC CHECKIDENT."
                        : "")
                + remarks();
        return new Fix(
                Fix.Kind.SCHEMA,
                "Copy the table into " + described() + " and swap the names" + runAs(),
                hidesData ? copy.byInsert() : copy.byCtas(),
                cost,
                byPartition(copy));
    }

    private List<Fix.Alternative> byPartition(SynapseCopy copy) {
        if (store.isPlanned()
                || !target.sorts()
                || !target.keepsPartitions()
                || store.partitionCount() == 1
                || target.distribution() != null) {
            return List.of();
        }
        if (target.key().equals(store.index().order())) {
            return List.of(RebuildScript.onePartition(store, "", " " + TEMPDB_SORT));
        }
        return List.of(new Fix.Alternative(
                "If there is no space for a second copy, move and sort one partition at a time.",
                copy.byPartition(),
                "Until the swap, queries do not see the partitions that have moved. After a failure " + copy.copyName()
                        + " holds their only copy: keep it, and continue from the next partition. "
                        + TEMPDB_SORT));
    }

    String described() {
        return RebuildScript.describe(store, target, new TableOptions(store, target).rowstoreKey())
                + (target.distribution() == null ? "" : " with DISTRIBUTION = " + target.distribution());
    }

    private String remarks() {
        Distribution distribution = target.distribution();
        boolean replicates = distribution != null && distribution.method() == Distribution.Method.REPLICATE;
        return RebuildScript.remarks(store, target, "")
                + (replicates ? " After each write, the next query rebuilds the copy on every compute node." : "");
    }

    private String runAs() {
        return target.sorts() ? "; run it under resource class " + SynapseColumnstores.LARGEST_CLASS + "." : ".";
    }
}
