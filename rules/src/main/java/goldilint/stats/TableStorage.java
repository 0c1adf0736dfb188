package goldilint.stats;

import goldilint.catalog.Columns;
import goldilint.catalog.Columnstore;
import goldilint.catalog.Distribution;
import goldilint.catalog.ObjectName;
import goldilint.catalog.Partitioning;
import goldilint.catalog.RebuiltDirective;
import goldilint.catalog.Storage;
import goldilint.catalog.Table;
import goldilint.catalog.TypedName;
import goldilint.source.Dialect;
import goldilint.stats.format.Entry;
import goldilint.stats.format.Key;
import goldilint.stats.format.TableKeys;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How a table is stored. A clause in the DDL beats the snapshot, and the snapshot beats the vendor's default. */
record TableStorage(Table declared, Entry entry, boolean orderIsOverridden, TableColumns columns, Dialect dialect) {
    /** A table of which nothing is known yet. On Synapse, that makes it a columnstore. */
    static Table bareTable(ObjectName name, Entry entry, Dialect dialect) {
        boolean synapse = dialect == Dialect.SYNAPSE;
        return Table.bare(
                name,
                entry.span(),
                new Columns(dialect, List.of(), false),
                synapse ? Storage.COLUMNSTORE : Storage.HEAP,
                Set.of(Table.Trait.SNAPSHOT_ONLY),
                synapse
                        ? new Columnstore(
                                null,
                                true,
                                List.of(),
                                List.of(),
                                List.of(),
                                null,
                                false,
                                false,
                                true,
                                entry.span(),
                                RebuiltDirective.NONE,
                                null,
                                List.of())
                        : null,
                List.of());
    }

    Storage storage() {
        if (!storageIsDefault()) {
            return declared.storage();
        }
        Storage measured = entry.constant(TableKeys.STORAGE, Storage.class);
        if (measured != null) {
            return measured;
        }
        boolean describesColumnstore = entry.has(TableKeys.ORDER) || entry.has(TableKeys.ROWGROUPS);
        return dialect.isTsql()
                        && describesColumnstore
                        && declared.columnstore() == null
                        && !entry.has(TableKeys.COLUMNSTORE_COLUMNS)
                ? Storage.COLUMNSTORE
                : declared.storage();
    }

    Set<Table.Trait> traits() {
        Set<Table.Trait> traits = EnumSet.noneOf(Table.Trait.class);
        traits.addAll(declared.traits());
        // An entry that names its distribution says for itself whether it is older than the copy.
        if (exportedDistribution() != null) {
            traits.remove(Table.Trait.REDISTRIBUTED);
        }
        if (entry.has(TableKeys.CLUSTER)) {
            traits.add(Table.Trait.IN_CLUSTER);
        }
        if (entry.getOr(TableKeys.ROW_DEPENDENCIES, false)) {
            traits.add(Table.Trait.ROW_DEPENDENCIES);
        }
        return traits;
    }

    @Nullable
    Columnstore columnstore() {
        Columnstore written = declared.columnstore();
        boolean clustered = storage() == Storage.COLUMNSTORE;
        if (written != null && (clustered || !written.implied())) {
            return new Columnstore(
                    written.name() != null ? written.name() : entry.get(TableKeys.COLUMNSTORE_NAME),
                    written.clustered(),
                    written.columns(),
                    written.order().isEmpty() && (written.implied() || orderIsOverridden)
                            ? spelled(TableKeys.ORDER)
                            : written.order(),
                    written.presortedBy(),
                    written.maxdop(),
                    written.online(),
                    written.builtFromRows(),
                    written.implied() && !entry.has(TableKeys.STORAGE),
                    written.statement(),
                    written.directive(),
                    written.filter(),
                    written.keptOptions());
        }
        if (!clustered && !entry.has(TableKeys.COLUMNSTORE_COLUMNS)) {
            return null;
        }
        return new Columnstore(
                entry.get(TableKeys.COLUMNSTORE_NAME),
                clustered,
                clustered ? List.of() : spelled(TableKeys.COLUMNSTORE_COLUMNS),
                spelled(TableKeys.ORDER),
                List.of(),
                null,
                false,
                false,
                false,
                declared.span(),
                RebuiltDirective.NONE,
                null,
                List.of());
    }

    @Nullable
    Distribution distribution() {
        Distribution exported = exportedDistribution();
        boolean written = declared.distribution() != null && !declared.is(Table.Trait.DEFAULT_DISTRIBUTION);
        return written || exported == null ? declared.distribution() : exported;
    }

    private @Nullable Distribution exportedDistribution() {
        List<String> hashed = columns.listed(entry, TableKeys.DISTRIBUTION_COLUMNS);
        Distribution.Method method = entry.constant(TableKeys.DISTRIBUTION, Distribution.Method.class);
        if (method == Distribution.Method.HASH && hashed.isEmpty()) {
            throw entry.error("the hash distribution of " + entry.name() + " needs 'distribution_columns'.");
        }
        if (method == null && hashed.isEmpty()) {
            return null;
        }
        return new Distribution(method == null ? Distribution.Method.HASH : method, hashed);
    }

    /** Sliding windows split and merge partitions at run time, so there the snapshot is ahead of the DDL. */
    @Nullable
    Partitioning partitioning() {
        Partitioning written = declared.partitioning();
        Partitioning exported = exportedPartitioning();
        return written == null || (exported != null && dialect.isTsql() && Partitions.continues(written, exported))
                ? exported
                : written;
    }

    Table.Exported exported() {
        if (declared.is(Table.Trait.SNAPSHOT_ONLY)) {
            return new Table.Exported(new Partitions(entry, columns, dialect).unless(null), null);
        }
        Distribution distribution = exportedDistribution();
        return new Table.Exported(
                exportedPartitioning(), Objects.equals(distribution, declared.distribution()) ? null : distribution);
    }

    /** How the snapshot differs from the DDL. Each reads as in "storage is heap, not columnstore". */
    List<String> drift() {
        List<String> drift = new ArrayList<>();
        if (declared.is(Table.Trait.SNAPSHOT_ONLY) || declared.is(Table.Trait.UNKNOWN_OPTIONS)) {
            return drift;
        }
        drift.addAll(columns.drift());
        Storage storage = entry.constant(TableKeys.STORAGE, Storage.class);
        if (storage != null && storage != declared.storage()) {
            drift.add(("storage is " + storage + ", not " + declared.storage()).toLowerCase(Locale.ROOT));
        }
        Table.Exported exported = exported();
        if (exported.distribution() != null) {
            drift.add("the distribution is " + exported.distribution() + ", not " + declared.distribution());
        }
        if (exported.partitioning() != null) {
            Partitions.drift(declared.partitioning(), exported.partitioning()).ifPresent(drift::add);
        }
        Columnstore written = declared.columnstore();
        if (written != null
                && entry.has(TableKeys.ORDER)
                && !orderIsOverridden
                && !spelled(TableKeys.ORDER).equals(written.order())) {
            drift.add("the ORDER is " + listed(spelled(TableKeys.ORDER)) + ", not " + listed(written.order()));
        }
        return drift;
    }

    private static String listed(List<String> order) {
        return order.isEmpty() ? "none" : String.join(", ", order);
    }

    /** Null where the snapshot shows no partitions, or those of the DDL. */
    private @Nullable Partitioning exportedPartitioning() {
        return new Partitions(entry, columns, dialect).unless(declared.partitioning());
    }

    /** Synapse makes a columnstore where no clause says otherwise; the others make a heap. */
    private boolean storageIsDefault() {
        Columnstore written = declared.columnstore();
        if (dialect == Dialect.SYNAPSE) {
            return written != null && written.implied();
        }
        return declared.storage() == Storage.HEAP && (dialect.isTsql() || declared.is(Table.Trait.SNAPSHOT_ONLY));
    }

    private List<String> spelled(Key<List<TypedName>> key) {
        return entry.list(key).stream().map(columns::spelled).toList();
    }
}
