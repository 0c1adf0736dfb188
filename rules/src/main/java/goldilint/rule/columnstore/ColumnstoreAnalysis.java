package goldilint.rule.columnstore;

import goldilint.catalog.Column;
import goldilint.catalog.Table;
import goldilint.engine.columnstore.ColumnstoreEngine;
import goldilint.engine.columnstore.ColumnstoreTable;
import goldilint.estimate.TableNames;
import goldilint.rule.Workload;
import goldilint.rule.columnstore.filter.Bound;
import goldilint.rule.columnstore.filter.ColumnstoreScan;
import goldilint.rule.columnstore.filter.ScanPredicate;
import goldilint.rule.columnstore.filter.Scans;
import goldilint.rule.columnstore.table.ColumnstoreModel;
import goldilint.rule.columnstore.table.TableScans;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Every columnstore of a project, with its scans and the one thing, if any, that is wrong with its storage. */
final class ColumnstoreAnalysis {
    private final List<AnalyzedTable> tables = new ArrayList<>();

    record AnalyzedTable(ColumnstoreModel model, Optional<RebuildProposal> rebuild) {}

    private ColumnstoreAnalysis(Workload workload) {
        Optional<ColumnstoreEngine> engine = workload.engine().columnstores();
        List<Table> columnstores = workload.catalog().tables().stream()
                .filter(ColumnstoreAnalysis::isJudged)
                .toList();
        for (ColumnstoreModel planned : MissingColumnstore.candidates(workload)) {
            TableDesigns.proposal(planned, workload)
                    .ifPresent(rebuild -> tables.add(new AnalyzedTable(planned, Optional.of(rebuild))));
        }
        if (engine.isEmpty() || columnstores.isEmpty()) {
            return;
        }
        Map<Table, List<ColumnstoreScan>> byStatements = Scans.byTable(workload, workload.queries());
        Map<Table, List<ColumnstoreScan>> byViews = Scans.byTable(workload, workload.unusedViews());
        for (Table table : columnstores) {
            ColumnstoreTable store = new ColumnstoreTable(table);
            boolean unread = !byStatements.containsKey(table) && !byViews.containsKey(table);
            TableScans scans = (unread ? sortedOriginal(store, workload) : Optional.<Table>empty())
                    .map(byStatements::get)
                    .filter(ColumnstoreAnalysis::anyFilters)
                    .map(its -> new TableScans(List.of(), TableScans.Basis.ORIGINAL, its))
                    .orElseGet(() -> scans(store, byStatements.get(table), byViews.getOrDefault(table, List.of())));
            ColumnstoreModel model = ColumnstoreModel.of(engine.get(), store, scans);
            tables.add(new AnalyzedTable(model, TableDesigns.proposal(model, workload)));
        }
    }

    static List<AnalyzedTable> of(Workload workload) {
        return workload.study(ColumnstoreAnalysis.class, ColumnstoreAnalysis::new).tables;
    }

    static Optional<AnalyzedTable> of(Workload workload, Table table) {
        return of(workload).stream()
                .filter(each -> each.model().store().table().equals(table))
                .findFirst();
    }

    /** Without the heaps and B-trees that are advised to become one. */
    static List<AnalyzedTable> ofColumnstores(Workload workload) {
        return of(workload).stream()
                .filter(table -> !table.model().store().isPlanned())
                .toList();
    }

    /** The tables whose size is unknown and might matter. */
    static List<Table> ofUnknownSize(Workload workload, Predicate<ColumnstoreModel> concerned) {
        return of(workload).stream()
                .map(AnalyzedTable::model)
                .filter(concerned)
                .map(ColumnstoreModel::store)
                .filter(store -> store.knownRows() == null)
                .map(ColumnstoreTable::table)
                .filter(table -> !TableNames.isStaging(table.name()))
                .toList();
    }

    private static boolean isJudged(Table table) {
        return table.columnstore() != null
                && !table.is(Table.Trait.SUPERSEDED)
                && !table.is(Table.Trait.UNKNOWN_OPTIONS)
                && !table.is(Table.Trait.MEMORY_OPTIMIZED)
                && !table.is(Table.Trait.MATERIALIZED_VIEW);
    }

    /** The ordered table of which this is an unordered copy, with all its rows and columns. A backup needs no order. */
    private static Optional<Table> sortedOriginal(ColumnstoreTable copy, Workload workload) {
        Table table = copy.table();
        return Optional.ofNullable(table.loads().query())
                .filter(load ->
                        !copy.isSorted() && !TableNames.isStaging(table.name()) && !TableNames.isArchive(table.name()))
                .flatMap(load -> workload.queries().stream()
                        .filter(query -> query.statement().span().equals(load.span()))
                        .findFirst())
                .filter(query -> query.sources().size() == 1
                        && query.tables().size() == 1
                        && Scans.isCopied(query.blocks().get(0), query.tables().get(0)))
                .map(query -> query.tables().get(0).table())
                .filter(original -> new ColumnstoreTable(original).isSorted()
                        && original.columns().all().stream()
                                .allMatch(column ->
                                        table.columns().find(column.name()).isPresent()));
    }

    /** The statements are absent where none names the table. */
    private static TableScans scans(
            ColumnstoreTable store, @Nullable List<ColumnstoreScan> statements, List<ColumnstoreScan> views) {
        Table table = store.table();
        List<ColumnstoreScan> real = statements == null ? List.of() : statements;
        if (anyFilters(real)) {
            return new TableScans(real, TableScans.Basis.STATEMENTS, real);
        }
        if (anyFilters(views)) {
            return new TableScans(real, TableScans.Basis.VIEWS, views);
        }
        // With no statistics, a fact table's unfiltered reads are more likely checks of its load than its real use.
        boolean sizeIsKnown = store.knownRows() != null;
        if (statements != null && (sizeIsKnown || !TableRole.isFact(table))) {
            return new TableScans(real, TableScans.Basis.STATEMENTS, real);
        }
        List<ColumnstoreScan> guess = TableRole.likelyFilter(table, sizeIsKnown).stream()
                .map(column -> oneDayOrValue(table, column))
                .toList();
        return new TableScans(real, TableScans.Basis.GUESS, guess);
    }

    static boolean anyFilters(List<ColumnstoreScan> scans) {
        return scans.stream()
                .anyMatch(scan ->
                        !scan.predicate().bounds().isEmpty() || !scan.rewrites().isEmpty());
    }

    private static ColumnstoreScan oneDayOrValue(Table table, Column column) {
        ScanPredicate predicate =
                new ScanPredicate(new TreeMap<>(Map.of(column.name(), List.of(new Bound.Stretch(1)))), false);
        return new ColumnstoreScan(table.span(), 1, predicate, List.of());
    }

    /** The first rule that has a case takes the table, since each one's fix also deals with the faults after it. */
    static Optional<RebuildProposal> rebuild(ColumnstoreModel model, Workload workload) {
        if (model.store().knownRows() == null && !TableRole.mayBeLarge(model)) {
            return Optional.empty();
        }
        return ColumnstoreRules.REBUILD_RULES.stream()
                .filter(rule -> rule.concerns(model) && model.store().isPlanned() == rule instanceof MissingColumnstore)
                .flatMap(rule -> rule.judge(model, workload).stream())
                .findFirst();
    }
}
