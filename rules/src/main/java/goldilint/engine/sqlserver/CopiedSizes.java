package goldilint.engine.sqlserver;

import goldilint.algebra.Query;
import goldilint.algebra.QueryBlock;
import goldilint.algebra.TableUse;
import goldilint.algebra.Write;
import goldilint.catalog.Catalog;
import goldilint.catalog.SystemStats;
import goldilint.catalog.Table;
import goldilint.catalog.TableStats;
import goldilint.engine.Hardware;
import goldilint.engine.columnstore.ColumnstoreTable;
import goldilint.estimate.Cardinality;
import goldilint.estimate.ColumnKind;
import goldilint.optimizer.Optimizer;
import goldilint.optimizer.PlanRequest;
import goldilint.source.DbtModel;
import goldilint.sql.CallGraph;
import goldilint.sql.Statement;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Gives a table that one CTAS or SELECT INTO fills the rows of that query, where those rest on no guess. */
public final class CopiedSizes {
    /** A chain of more copies than this keeps an unknown size. */
    private static final int LONGEST_CHAIN = 8;

    private CopiedSizes() {}

    /**
     * The catalog with those sizes; absent if there are none to add.
     *
     * @param queries all that the project runs
     * @param reader binds a query to the tables of a catalog
     */
    public static Optional<Catalog> add(
            Catalog catalog,
            SystemStats system,
            List<Query> queries,
            BiFunction<Statement, Catalog, Optional<Query>> reader) {
        if (!catalog.dialect().isTsql() || catalog.tables().stream().noneMatch(CopiedSizes::isSized)) {
            return Optional.empty();
        }
        Set<Table> waiting = candidates(catalog, queries);
        Catalog sized = catalog;
        Map<Table, Table> found = new LinkedHashMap<>();
        for (int round = 0; round < LONGEST_CHAIN && !waiting.isEmpty(); round++) {
            for (Table table : waiting) {
                reader.apply(Objects.requireNonNull(table.loads().query()), sized)
                        .flatMap(query ->
                                statsOf(table, query, new SqlServerEngine(catalog, system, new CallGraph(List.of()))))
                        .ifPresent(stats -> found.put(table, table.withStats(stats)));
            }
            if (!waiting.removeAll(found.keySet())) {
                break;
            }
            sized = catalog.withTables(Stream.concat(catalog.tables().stream(), found.values().stream())
                    .toList());
        }
        return found.isEmpty() ? Optional.empty() : Optional.of(sized);
    }

    /** Work tables that are dropped again count too. Any other statement that adds or removes rows leaves the size open. */
    private static Set<Table> candidates(Catalog catalog, List<Query> queries) {
        Set<Table> tables = new LinkedHashSet<>(catalog.tables());
        queries.forEach(query -> query.tables().forEach(use -> tables.add(use.table())));
        queries.stream()
                .flatMap(query -> query.writes().stream())
                .filter(write -> write.kind() != Write.Kind.UPDATE)
                .forEach(write -> tables.remove(write.table()));
        tables.removeIf(table -> isSized(table)
                || table.loads().query() == null
                || DbtModel.isIncremental(table.span())
                || table.loads().reloads().size() > 1
                || !table.switchPartners().isEmpty());
        return tables;
    }

    private static boolean isSized(Table table) {
        return new ColumnstoreTable(table).knownRows() != null || table.stats().blocks() != null;
    }

    /** The rows of a result are the same on either platform, whatever the plan. */
    private static Optional<TableStats> statsOf(Table table, Query query, SqlServerEngine engine) {
        boolean known = !query.tables().isEmpty()
                && !Optimizer.isTooLarge(query)
                && !query.readsUnknownSource()
                && query.tables().stream().allMatch(use -> isSized(use.table()))
                && query.allBlocks().stream().allMatch(block -> block.rowLimit() == null);
        if (!known) {
            return Optional.empty();
        }
        Cardinality result = engine.planner(Hardware.of(engine.system()))
                .orElseThrow()
                .plan(PlanRequest.of(query, null, null))
                .root()
                .output();
        return result.guess() != null
                ? Optional.empty()
                : Optional.of(table.stats().withRows(Math.round(result.rows()), columnsOf(table, query)));
    }

    /** A plain copy of a table also has the statistics of the columns that keep their name and type. */
    private static Map<String, TableStats.ColumnStats> columnsOf(Table table, Query query) {
        Map<String, TableStats.ColumnStats> columns =
                new HashMap<>(table.stats().columns());
        TableUse source = query.tables().get(0);
        if (query.sources().size() == 1
                && source.filters().isEmpty()
                && query.blocks().stream().noneMatch(QueryBlock::readsAllRows)) {
            source.table()
                    .stats()
                    .columns()
                    .forEach((name, stats) -> table.columns()
                            .find(name)
                            .filter(column -> source.projected().contains(name)
                                    && column.type()
                                            .equals(ColumnKind.find(source.table(), name)
                                                    .type()))
                            .ifPresent(column -> columns.putIfAbsent(column.name(), stats)));
        }
        return columns;
    }
}
