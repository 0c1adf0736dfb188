package goldilint.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import goldilint.catalog.Catalog;
import goldilint.catalog.Compression;
import goldilint.catalog.Degree;
import goldilint.catalog.Distribution;
import goldilint.catalog.Index;
import goldilint.catalog.ObjectName;
import goldilint.catalog.Storage;
import goldilint.catalog.Table;
import goldilint.catalog.TableStats;
import goldilint.catalog.Value;
import goldilint.lint.Scenario;
import goldilint.source.Dialect;
import goldilint.source.InputException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SnapshotTest {
    private static final String ORDERS = "create table orders (id number primary key, placed date, note varchar2(40));";

    private static Table only(Scenario scenario) {
        List<Table> tables = scenario.catalog().tables();
        assertThat(tables).hasSize(1);
        return tables.get(0);
    }

    private static Scenario orders(String entry) {
        return Scenario.oracle().sql(ORDERS).snapshot("tables:\n  orders: " + entry);
    }

    private static List<String> remarks(String sql, String yaml) {
        return Snapshot.read(Fixtures.files("version: 1\n" + yaml), List.of())
                .attachTo(Scenario.oracle().sql(sql).catalog())
                .remarksGiven()
                .apply(table -> true);
    }

    @Test
    void frequentValuesAreReadAsTheColumnsType() {
        TableStats stats = only(orders(
                        "{columns: {placed: {frequent: {2024/6/1: 7}}, note: {frequent: {10: 5, no: 1_000}}, id: {skewed: true}}}"))
                .stats();
        assertThat(stats.column("PLACED").frequent())
                .isEqualTo(Map.of(Value.parseDate("2024-06-01").orElseThrow(), 7L));
        assertThat(stats.column("NOTE").frequent()).isEqualTo(Map.of(Value.text("10"), 5L, Value.text("no"), 1000L));
        assertThat(stats.column("NOTE").skewed()).isTrue();
        assertThat(stats.column("ID").skewed()).isTrue();
        assertThat(stats.column("ID").frequent()).isEmpty();
    }

    @Test
    void aListOfNamesMayLackItsBrackets() {
        assertThat(only(orders("{}").set("tables.orders.load_order=placed, id"))
                        .stats()
                        .loadOrder())
                .containsExactly("PLACED", "ID");
    }

    @Test
    void aKeyThatIsLikeNoOtherGetsTheChoices() {
        assertThatThrownBy(() -> orders("{size: 5}").catalog()).hasMessageContaining("Choose from: num_rows, blocks,");
    }

    @Test
    void saysWhenTheDdlOverrulesAnOverride() {
        assertThat(Snapshot.read(List.of(), List.of("tables.t.pctfree=30", "tables.t.degree=4"))
                        .attachTo(Scenario.oracle()
                                .sql("create table t (id number) pctfree 5;")
                                .catalog())
                        .remarksGiven()
                        .apply(table -> true))
                .containsExactly("--set has no effect on a clause that the DDL states: pctfree of T.");
    }

    @Test
    void readsKeysAndValuesAsTyped() {
        TableStats stats = only(orders("""
                {NUM_ROWS: 5_000_000, Blocks: 1.2e5, chain_cnt: 0, degree: DEFAULT, compression: HCC, load-order: Placed,
                     columns: {placed: {low_value: 2020/1/1, high_value: 31-Dec-2024}, note: {low_value: 10, high_value: 9}}}""")).stats();
        assertThat(stats.rows()).isEqualTo(5_000_000);
        assertThat(stats.blocks()).isEqualTo(120_000);
        assertThat(stats.chainedRows()).isNull();
        assertThat(stats.degree()).isEqualTo(Degree.DEFAULT);
        assertThat(stats.compression()).isEqualTo(Compression.HCC);
        assertThat(stats.loadOrder()).containsExactly("PLACED");
        assertThat(stats.column("PLACED").high().position()
                        - stats.column("PLACED").low().position())
                .isEqualTo(1826);
        assertThat(stats.column("NOTE").low().kind()).isEqualTo(Value.Kind.TEXT);
    }

    @Test
    void readsTheSystemAndTellsThePlatform() {
        Snapshot snapshot = Snapshot.read(
                Fixtures.files("version: 1\nsystem: {service_level: dw1000C, resource_class: XLargeRC}"),
                List.of("system.cpu_count=8"));
        assertThat(snapshot.system().serviceLevel()).isEqualTo("DW1000c");
        assertThat(snapshot.system().resourceClass()).isEqualTo("xlargerc");
        assertThat(snapshot.system().cpuCount()).isEqualTo(8);
        assertThat(snapshot.dialect()).contains(Dialect.SYNAPSE);
    }

    @Test
    void growthHasSharesStepsAndTiming() {
        assertThat(only(orders(
                                "{growth: [{share: 0.25, insert_bytes: 50, steps: [60, 70], final_bytes: 90, timing: immediate},"
                                        + " {insert_bytes: 50, final_bytes: 55}]}"))
                        .stats()
                        .growth())
                .containsExactly(
                        new TableStats.Growth(0.25, List.of(50, 60, 70, 90), 0L),
                        new TableStats.Growth(0.75, List.of(50, 55), null));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {num_rws: 5}                                      | Did you mean 'num_rows'?
            {num_rows: -5}                                    | tables.orders.num_rows: expected at least 0
            {num_rows: 1.5}                                   | expected a whole number
            {pctfree: 100}                                    | expected at most 99
            {block_size: 8}                                   | a block size in bytes
            {compression: advansed}                           | Did you mean 'advanced'?
            {growth: {insert_bytes: 5}}                       | needs both
            {growth: [{share: 0.7}, {share: 0.7}]}            | add up to more than 1
            {columns: {id: {low_value: 9, high_value: 1}}}    | is above its highest
            {columns: {placed: {low_value: 01/02/2024}}}      | may have the day or the month first
            {columns: {placed: {low_value: 2024-02-30}}}      | is not a date
            {columns: [id]}                                   | expected 'key: value' entries
            """)
    void refusesWhatCannotBe(String entry, String message) {
        assertThatThrownBy(() -> orders(entry).catalog())
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith("stats1.yaml:3: ")
                .hasMessageContaining(message);
    }

    @Test
    void aNewerVersionIsRefusedBeforeItsKeys() {
        assertThatThrownBy(() -> Snapshot.read(Fixtures.files("version: 2\nnovelty: 1"), List.of()))
                .hasMessageContaining("format 2 is newer");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ORACLE    | orders           | app.ORDERS
            ORACLE    | app.orders       | Orders
            ORACLE    | "Orders"         | Orders
            ORACLE    | app."Or.ders"    | `'app."Or.ders"'`
            SQLSERVER | [Order Lines]    | `'[DBO].[order lines]'`
            SQLSERVER | sales.orders     | shop.Sales.ORDERS
            SYNAPSE   | dbo.orders       | orders
            """)
    void namesMatchAsTheDialectMatchesThem(Dialect dialect, String declared, String entry) {
        Table table = only(Scenario.of(dialect)
                .sql("create table " + declared + " (id int);")
                .snapshot("tables:\n  " + entry + ": {num_rows: 7}"));
        assertThat(table.stats().rows()).isEqualTo(7);
    }

    @Test
    void neverGuessesBetweenTwoSchemas() {
        String yaml = "tables: {app.orders: {num_rows: 1}, old.orders: {num_rows: 2}}";
        assertThat(Fixtures.table(Scenario.oracle().sql(ORDERS).snapshot(yaml).catalog(), "ORDERS")
                        .stats()
                        .rows())
                .isNull();
        assertThat(remarks(ORDERS, yaml)).singleElement().asString().contains("ORDERS may be app.orders or old.orders");
    }

    @Test
    void aNamesakeInTheSnapshotDoesNotHideTheDeclaredTable() {
        Catalog catalog = Scenario.oracle()
                .sql("create table app.orders (id int);")
                .snapshot("tables: {old.orders: {num_rows: 2}}")
                .catalog();
        assertThat(catalog.find(new ObjectName(null, "ORDERS"), null))
                .map(Object::toString)
                .contains("APP.ORDERS");
    }

    @Test
    void aLaterFileWinsKeyByKey() {
        TableStats stats = only(orders("{num_rows: 3, blocks: 2, columns: {id: {num_nulls: 0, num_distinct: 1}}}")
                        .snapshot("tables: {APP.ORDERS: {num_rows: 3, columns: {ID: {num_distinct: 3}}}}"))
                .stats();
        assertThat(List.of(
                        stats.rows(),
                        stats.blocks(),
                        stats.column("ID").nulls(),
                        stats.column("ID").distinct()))
                .containsExactly(3L, 2L, 0L, 3L);
    }

    @Test
    void theColumnsOfAViewMakeNoTable() {
        assertThat(Scenario.oracle()
                        .sql("create view v as select 1 a from dual;")
                        .snapshot("tables: {app.v: {columns: {a: {type: number}}}}")
                        .catalog()
                        .tables())
                .isEmpty();
    }

    @Test
    void findsTheIndexOfAnUnnamedKeyAndAddsOthers() {
        Table table = only(
                orders("{indexes: {sys_c1: {columns: id, blevel: 2}, by_date: {columns: [placed, id], blevel: 3}}}"));
        assertThat(table.indexes()).extracting(Index::columns).containsExactly(List.of("ID"), List.of("PLACED", "ID"));
        assertThat(table.indexes())
                .extracting(index -> table.stats().index(index).blevel())
                .containsExactly(2, 3);
    }

    @Test
    void theDdlBeatsTheSnapshotAndTheSnapshotBeatsTheDefault() {
        String yaml = "tables: {t: {storage: heap, distribution: hash, distribution_columns: a}}";
        Table unwritten = only(Scenario.synapse().sql("create table t (a int);").snapshot(yaml));
        assertThat(unwritten.storage()).isEqualTo(Storage.HEAP);
        assertThat(unwritten.columnstore()).isNull();
        assertThat(unwritten.distribution().method()).isEqualTo(Distribution.Method.HASH);
        Table written = only(Scenario.synapse()
                .sql("create table t (a int) with (distribution = round_robin, clustered columnstore index);")
                .snapshot(yaml));
        assertThat(written.storage()).isEqualTo(Storage.COLUMNSTORE);
        assertThat(written.distribution().method()).isEqualTo(Distribution.Method.ROUND_ROBIN);
        assertThat(only(Scenario.sqlServer().sql("create table t (a int);").snapshot("tables: {t: {order: [A]}}"))
                        .columnstore()
                        .order())
                .containsExactly("a");
    }

    @Test
    void aDroppedIndexStaysDropped() {
        assertThat(only(orders("{indexes: {by_date: {columns: placed}}}")
                                .sql("script1.sql", ORDERS + " drop index by_date;"))
                        .indexes())
                .hasSize(1);
        String yaml = "tables: {t: {storage: columnstore, columnstore_name: cci}}";
        assertThat(only(Scenario.sqlServer()
                                .sql("create table t (a int); drop index cci on t;")
                                .snapshot(yaml))
                        .storage())
                .isEqualTo(Storage.HEAP);
        assertThat(only(Scenario.sqlServer()
                                .sql("create table t (a int); drop index cci on u;")
                                .snapshot(yaml))
                        .storage())
                .isEqualTo(Storage.COLUMNSTORE);
    }

    @Test
    void aTableThatIsDroppedAfterItsQueriesHasStatistics() {
        Catalog catalog = orders("{num_rows: 7}")
                .sql("script1.sql", ORDERS + " select * from orders; drop table orders;")
                .catalog();
        assertThat(((Table) catalog.find(new ObjectName(null, "ORDERS"), null).orElseThrow())
                        .stats()
                        .rows())
                .isEqualTo(7);
    }

    @Test
    void aListOfStatisticsIsNotTakenForAllColumns() {
        assertThat(only(Scenario.oracle().snapshot("tables: {t: {columns: {a: {num_nulls: 0}}}}"))
                        .columns()
                        .isComplete())
                .isFalse();
        assertThat(only(Scenario.oracle().snapshot("tables: {t: {columns: {a: {position: 2}}}}"))
                        .columns()
                        .isComplete())
                .isFalse();
        assertThat(only(Scenario.oracle().snapshot("tables: {t: {columns: {a: {type: date}}}}"))
                        .columns()
                        .isComplete())
                .isTrue();
    }

    @Test
    void remarksOnWhatMatchesNothing() {
        assertThat(remarks(ORDERS, "tables:\n  ordres: {num_rows: 1}\n  customers: {num_rows: 1}"))
                .containsExactly(
                        "Snapshot entries that match no table in the DDL: ORDRES (1.yaml:3; did you mean ORDERS?).");
        assertThat(remarks(ORDERS, "tables: {orders: {columns: {plaecd: {num_nulls: 0}}, indexes: {a: {}, b: {}}}}"))
                .satisfiesExactly(
                        indexes -> assertThat(indexes).contains("did you mean PLACED?"),
                        indexes -> assertThat(indexes).contains("a on ORDERS", "b on ORDERS"));
    }

    @Test
    void ageIsMeasuredByChangesOrAgainstTheExportDate() {
        assertThat(remarks("", """
                exported: 2020-01-01
                tables:
                  recent: {last_analyzed: 2019-06-01}
                  forgotten: {last_analyzed: 2018-06-01}
                  still: {last_analyzed: 2010-01-01, num_rows: 100, modifications: {inserts: 10}}
                  busy: {num_rows: 100, modifications: {inserts: 6, deletes: 5}}
                """))
                .containsExactly(
                        "Old statistics, worth gathering again: FORGOTTEN (gathered on 2018-06-01), BUSY (11 changes to 100 rows).");
    }

    @Test
    void settingTheRowsResizesWhatWasMeasured() {
        Table table = only(orders("{num_rows: 1000, blocks: 10, indexes: {pk: {leaf_blocks: 4, blevel: 1}},"
                        + " columns: {id: {num_distinct: 1000}, placed: {num_distinct: 30}}}")
                .set("tables.app.ORDERS.num_rows=1e6"));
        assertThat(table.stats().blocks()).isEqualTo(10_000);
        assertThat(table.stats().index(table.indexes().get(0)))
                .isEqualTo(new TableStats.IndexStats(null, 4000L, null, null));
        assertThat(table.stats().column("ID").distinct()).isEqualTo(1_000_000);
        assertThat(table.stats().column("PLACED").distinct()).isEqualTo(30);
        assertThat(only(orders("{num_rows: 1000, blocks: 10}")
                                .set("tables.orders.blocks=7")
                                .set("tables.orders.num_rows=5"))
                        .stats()
                        .blocks())
                .isEqualTo(7);
    }

    @Test
    void setWorksWithoutAFileAndWithNamesThatAreKeys() {
        Table table = only(Scenario.synapse()
                .sql("create table dbo.[order] (blocks int);")
                .set("tables.dbo.order.num_rows=5,000,000")
                .set("tables.[order].columns.blocks.num_distinct=9")
                .set("tables.order.load_order=[blocks]"));
        assertThat(table.stats().rows()).isEqualTo(5_000_000);
        assertThat(table.stats().column("blocks").distinct()).isEqualTo(9);
        assertThat(table.stats().loadOrder()).containsExactly("blocks");
    }

    @Test
    void setChangesOneKeyOfGrowth() {
        assertThat(only(orders("{growth: {insert_bytes: 10, final_bytes: 20}}")
                                .set("tables.orders.growth.final_bytes=30"))
                        .stats()
                        .growth()
                        .get(0)
                        .sizes())
                .containsExactly(10, 30);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            tables.orders.num_rws=5                | Did you mean 'num_rows'?
            tables.orders.columns.nite.num_nulls=5 | ORDERS has no column nite. Did you mean 'NOTE'?
            tables.orders.num_rows=many            | --set tables.orders.num_rows=many: expected a whole number
            cpu_count=4                            | Did you mean 'system.cpu_count'?
            tables.orders.num_rows                 | expected KEY=VALUE
            tables.orders=5                        | tables.NAME.num_rows
            """)
    void setSaysWhatIsWrong(String override, String message) {
        assertThatThrownBy(() -> orders("{num_rows: 1}").set(override).catalog())
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith("--set")
                .hasMessageContaining(message);
    }

    @Test
    void anotherSchemaDoesNotGetATablesStatistics() {
        Catalog oracle = Scenario.oracle()
                .sql(ORDERS)
                .snapshot("tables: {dwh.orders: {num_rows: 7}}")
                .catalog();
        assertThat(oracle.find(new ObjectName("DWH", "ORDERS"), null))
                .contains(oracle.tables().get(0));
        assertThat(oracle.find(new ObjectName(null, "ORDERS"), null))
                .contains(oracle.tables().get(0));
        assertThat(oracle.find(new ObjectName("SOURCE", "ORDERS"), null)).isEmpty();

        Catalog tsql = Scenario.sqlServer()
                .sql("create table t (id int);")
                .snapshot("tables: {stg.t: {num_rows: 7}, dbo.u: {num_rows: 1}}")
                .catalog();
        assertThat(Fixtures.table(tsql, "t").stats().rows()).isNull();
        assertThat(Fixtures.table(tsql, "stg.t").stats().rows()).isEqualTo(7);

        Catalog synonym = Scenario.oracle()
                .sql("create table dwh.t2 (id number);\ncreate public synonym t for dwh.t2;")
                .snapshot("tables: {source.t: {num_rows: 7}}")
                .catalog();
        assertThat(Fixtures.table(synonym, "DWH.T2").stats().rows()).isNull();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "alter table orders drop primary key cascade;\ndrop table orders;\n",
                "drop index orders_ix;\ndrop table orders purge;\n",
                "begin execute immediate 'drop table orders'; exception when others then null; end;\n/\n",
                "alter table dwh.orders drop constraint c;\n",
                "create table orders (id number);\ndrop table orders;\n"
            })
    void rerunnableDdlKeepsItsStatistics(String cleanUp) {
        Table table = only(Scenario.oracle().sql(cleanUp + ORDERS).snapshot("tables: {dwh.orders: {num_rows: 7}}"));
        assertThat(table.stats().rows()).isEqualTo(7);
        assertThat(table.columns().all()).hasSize(3);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id: {low_value: 41119, high_value: 5}",
                "id: {low_value: x41119}",
                "placed: {low_value: x41119}",
                "id: {frequent: {41119: many}}"
            })
    void anErrorQuotesNoRowsValue(String column) {
        assertThatThrownBy(() -> orders("{columns: {" + column + "}}").catalog())
                .isInstanceOf(InputException.class)
                .hasMessageNotContaining("41119");
    }

    @ParameterizedTest
    @CsvSource({"dwh, 1", "source, 0"})
    void norDoesAQueryInTheFileThatRebuildsTheTable(String schema, int scans) {
        Scenario scenario = Scenario.oracle()
                .sql("create table orders (id number);\ndrop table orders;\n" + ORDERS + "\nselect count(note) from "
                        + schema + ".orders;")
                .snapshot("tables: {dwh.orders: {num_rows: 2e9}}");
        assertThat(scenario.findings("missing-parallel")).hasSize(scans);
    }
}
