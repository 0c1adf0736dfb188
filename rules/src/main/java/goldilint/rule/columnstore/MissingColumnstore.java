package goldilint.rule.columnstore;

import goldilint.catalog.ObjectName;
import goldilint.catalog.Storage;
import goldilint.catalog.SystemStats;
import goldilint.catalog.Table;
import goldilint.catalog.TableStats;
import goldilint.engine.columnstore.ColumnstoreEngine;
import goldilint.engine.columnstore.ColumnstoreTable;
import goldilint.engine.columnstore.ModelInputs.Guess;
import goldilint.engine.columnstore.RebuildTarget;
import goldilint.estimate.RowWidth;
import goldilint.estimate.TableNames;
import goldilint.estimate.TableSize;
import goldilint.finding.Metric;
import goldilint.rule.Threshold;
import goldilint.rule.Workload;
import goldilint.rule.columnstore.filter.ColumnstoreScan;
import goldilint.rule.columnstore.filter.RowstoreUse;
import goldilint.rule.columnstore.filter.RowstoreUse.RowstoreScan;
import goldilint.rule.columnstore.table.ColumnstoreModel;
import goldilint.rule.columnstore.table.TableScans;
import goldilint.sim.columnstore.RowgroupLayout;
import goldilint.source.MissingInput;
import goldilint.source.SourceSpan;
import goldilint.source.Sourced;
import goldilint.source.Unit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A large heap or B-tree that is mostly scanned, so that each query reads whole rows for a few of their columns. */
final class MissingColumnstore extends RebuildRule {
    private static final String ID = "missing-columnstore";
    static final Threshold LEAST_GAIN = new Threshold(ID, "min_gain", 2, 1.1, 1000);
    static final Threshold SMALLEST_TABLE = new Threshold(ID, "min_table_rows", 10_000_000, 1, 1e12);
    static final Threshold LEAST_SAVED = new Threshold(ID, "min_saved_mb", 250, 0, 1e9);

    static final Metric BYTES_READ = new Metric("bytes_read", "bytes read", Unit.BYTES);
    /** Assumed. Microsoft says "up to 10 times"; unique keys and measures compress far less. */
    private static final Guess COMPRESSION = new Guess(1.5, 4, 10);
    /** Microsoft advises a columnstore from this many rows in each distribution. */
    private static final double LEAST_ROWS_EACH = 1_000_000;
    /** Microsoft advises against one where more than about a tenth of the work is updates and deletes. */
    private static final double MOST_CHANGED = 0.1;
    /** The table is built anyway, so an ORDER that divides the reads by this much is worth its sort. Assumed. */
    private static final double ORDER_GAIN = 1.05;
    /** Assumed, and only for ranking against other models. */
    static final double SECONDS_PER_BYTE = 1e-9;

    /** The use of each large heap and B-tree: by the statements or, where none names it, by views. */
    private record RowstoreUses(Map<Table, RowstoreUse> byStatements, Map<Table, RowstoreUse> all) {
        static RowstoreUses of(Workload workload) {
            return workload.study(RowstoreUses.class, RowstoreUses::find);
        }

        private static RowstoreUses find(Workload workload) {
            Set<Table> tables = workload.catalog().tables().stream()
                    .filter(table -> isLastingRowstore(table) && isLarge(table, workload))
                    .collect(Collectors.toSet());
            if (tables.isEmpty()) {
                return new RowstoreUses(Map.of(), Map.of());
            }
            Map<Table, RowstoreUse> byStatements = RowstoreUse.byTable(workload, workload.queries(), tables);
            Map<Table, RowstoreUse> all = RowstoreUse.byTable(workload, workload.unusedViews(), tables);
            all.putAll(byStatements);
            return new RowstoreUses(byStatements, all);
        }
    }

    MissingColumnstore() {
        super(ID, ColumnstoreTable::isPlanned, LEAST_GAIN, SMALLEST_TABLE, LEAST_SAVED);
    }

    /** The mostly scanned heaps and B-trees, each with the columnstore that it could have. */
    static List<ColumnstoreModel> candidates(Workload workload) {
        ColumnstoreEngine engine = workload.engine().columnstores().orElse(null);
        if (engine == null || !workload.isOn(ID)) {
            return List.of();
        }
        List<ColumnstoreModel> models = new ArrayList<>();
        RowstoreUses.of(workload).all().forEach((table, use) -> {
            boolean staging =
                    table.storage() == Storage.HEAP && use.scans().stream().allMatch(RowstoreScan::load);
            if (use.isMostlyScanned() && !staging) {
                Set<String> columns = use.scans().stream()
                        .flatMap(scan -> scan.columns().stream())
                        .collect(Collectors.toSet());
                List<ColumnstoreScan> scans =
                        use.scans().stream().map(RowstoreScan::scan).toList();
                engine.columnstoreFor(table, columns)
                        .map(index -> new ColumnstoreTable(table, index))
                        .map(store -> ColumnstoreModel.of(
                                engine, store, new TableScans(scans, TableScans.Basis.STATEMENTS, scans)))
                        .ifPresent(models::add);
            }
        });
        return models;
    }

    /** Those that a warning cures by itself: the table is their largest, and they too gain enough. */
    static Map<SourceSpan, ObjectName> curedStatements(Workload workload) {
        Map<SourceSpan, ObjectName> cured = new HashMap<>();
        List<ColumnstoreAnalysis.AnalyzedTable> tables =
                candidates(workload).isEmpty() ? List.of() : ColumnstoreAnalysis.of(workload);
        for (RebuildProposal proposal :
                tables.stream().flatMap(table -> table.rebuild().stream()).toList()) {
            ColumnstoreModel model = proposal.model();
            if (proposal.rule().equals(ID)
                    && proposal.report().get().assessment().missing() == null) {
                RowstoreUse use = useOf(model, workload);
                use.scans().stream()
                        .filter(scan -> scan.dominant()
                                && bytesRead(model, List.of(scan), proposal.advised())
                                        .gains(workload.valueOf(LEAST_GAIN)))
                        .forEach(scan ->
                                cured.put(scan.scan().statement(), model.store().name()));
            }
        }
        return cured;
    }

    @Override
    Optional<RebuildProposal> judge(ColumnstoreModel model, Workload workload) {
        RebuildTarget unsorted = RebuildTarget.sortedBy(List.of());
        if (model.store().isReplicated()
                || model.rows() < LEAST_ROWS_EACH * model.distributions()
                || model.rebuilt(unsorted).counts().meanRows() < workload.valueOf(UndersizedRowgroups.LEAST_ROWS)) {
            return Optional.empty();
        }
        RebuildTarget target = model.rankedKeys(1).stream()
                .findFirst()
                .map(best -> model.choose(unsorted, best, ORDER_GAIN))
                .orElse(unsorted);
        RowstoreUse use = useOf(model, workload);
        Predicate<ScanVolume> pays = volume ->
                volume.gains(workload.valueOf(LEAST_GAIN)) && volume.saved() >= workload.valueOf(LEAST_SAVED) * 1e6;
        if (!pays.test(bytesRead(model, use.scans(), target))) {
            return Optional.empty();
        }
        IdentityHashMap<ColumnstoreScan, RowstoreScan> today = new IdentityHashMap<>();
        use.scans().forEach(scan -> today.put(scan.scan(), scan));
        return Optional.of(new RebuildProposal(
                ID,
                model,
                List.of(target),
                () -> ScanVolumeReport.of(
                        model,
                        (each, scans) ->
                                bytesRead(each, scans.stream().map(today::get).toList(), target),
                        pays,
                        guess(model, use, target, pays, workload),
                        new ScanVolumeReport.Wording(
                                BYTES_READ, SECONDS_PER_BYTE, volume -> message(model, target, volume)))));
    }

    private static @Nullable MissingInput guess(
            ColumnstoreModel model,
            RowstoreUse use,
            RebuildTarget target,
            Predicate<ScanVolume> pays,
            Workload workload) {
        Table table = model.store().table();
        if (table.stats().rows() == null && model.store().partitionRows().isEmpty()) {
            return MissingInput.TABLE_SIZE;
        } else if (!RowstoreUses.of(workload).byStatements().containsKey(table)) {
            return MissingInput.VIEW_READERS;
        } else if (use.mixIsGuessed()) {
            return MissingInput.STATEMENT_MIX;
        }
        List<RowstoreScan> certain =
                use.scans().stream().filter(scan -> !scan.bytes().isAssumed()).toList();
        return pays.test(bytesRead(model, certain, target)) ? null : MissingInput.COLUMN_STATISTICS;
    }

    /** A columnstore reads only the columns that a scan names, compressed, in the rowgroups that it cannot skip. */
    private static ScanVolume bytesRead(ColumnstoreModel model, List<RowstoreScan> scans, RebuildTarget target) {
        RowgroupLayout layout = model.rebuilt(target);
        double before = 0;
        double after = 0;
        double weight = Double.MIN_NORMAL;
        for (RowstoreScan each : scans) {
            ColumnstoreScan scan = each.scan();
            double rows = model.meanRead(layout, List.of(scan), List.of())
                    * layout.counts().meanRows();
            before += scan.weight()
                    * each.bytes().value()
                    / (scan.predicate().oneDistribution() ? model.distributions() : 1);
            after += scan.weight() * rows * compressedWidth(model, each.columns());
            weight += scan.weight();
        }
        return new ScanVolume(before / weight, after / weight);
    }

    /** The bytes that some columns of a row take in a columnstore. */
    static double compressedWidth(ColumnstoreModel model, Set<String> columns) {
        Table table = model.store().table();
        double compression = model.inputs().assume("columnstore compression", MissingInput.COMPRESSION, COMPRESSION);
        Sourced<Double> rowBytes = TableSize.of(table, SystemStats.NONE).rowBytes();
        model.inputs().note(model.store().key("avg_row_len"), Math.round(rowBytes.value()), rowBytes.origin());
        // Text may be longer than its declaration suggests.
        double measured =
                rowBytes.isAssumed() ? 0 : RowWidth.shareOf(table, columns).value() * rowBytes.value();
        return Math.max(RowWidth.of(table, columns), measured) / compression;
    }

    private static String message(ColumnstoreModel model, RebuildTarget target, ScanVolume volume) {
        ColumnstoreTable store = model.store();
        return store.name() + " is a " + (store.table().storage() == Storage.HEAP ? "heap" : "B-tree") + " of "
                + Unit.COUNT.format(model.rows()) + " rows that is mostly scanned: a query reads "
                + Unit.BYTES.format(volume.currentCost()) + ", and would read about "
                + Unit.BYTES.format(volume.advisedCost())
                + " from a columnstore" + (target.sorts() ? " ordered by " + target.keyText() : "")
                + " (the compression ratio is assumed).";
    }

    private static RowstoreUse useOf(ColumnstoreModel model, Workload workload) {
        return Objects.requireNonNull(
                RowstoreUses.of(workload).all().get(model.store().table()));
    }

    /** Measured rowgroups would show that the database has a columnstore which the DDL lacks. */
    private static boolean isLastingRowstore(Table table) {
        return (table.storage() == Storage.HEAP || table.storage() == Storage.ROWSTORE)
                && table.columnstore() == null
                && table.stats().rowgroups() == null
                && table.columns().isComplete()
                && !TableNames.isStaging(table.name())
                && Stream.of(
                                Table.Trait.SUPERSEDED,
                                Table.Trait.DROPPED,
                                Table.Trait.IN_PROCEDURE,
                                Table.Trait.UNKNOWN_OPTIONS,
                                Table.Trait.MEMORY_OPTIMIZED,
                                Table.Trait.MATERIALIZED_VIEW)
                        .noneMatch(table::is);
    }

    /** And of known size, and seldom changed by the snapshot's count. */
    private static boolean isLarge(Table table, Workload workload) {
        Long rows = new ColumnstoreTable(table).knownRows();
        TableStats.Modifications changes = table.stats().modifications();
        return rows != null
                && rows >= workload.valueOf(SMALLEST_TABLE)
                && (changes == null || changes.updates() + changes.deletes() <= MOST_CHANGED * rows);
    }
}
