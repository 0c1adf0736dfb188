package goldilint.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import goldilint.catalog.Catalog;
import goldilint.catalog.Column;
import goldilint.catalog.Compression;
import goldilint.catalog.Distribution;
import goldilint.catalog.Index;
import goldilint.catalog.Storage;
import goldilint.catalog.SystemStats;
import goldilint.catalog.Table;
import goldilint.catalog.TableStats;
import goldilint.source.Dialect;
import goldilint.source.InputException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ExportReadingTest {
    private static final String CLEAN = """
            OWNER,TABLE_NAME,NUM_ROWS,BLOCKS,AVG_ROW_LEN,DEGREE,LAST_ANALYZED
            APP,CALLS,2000000000,1234,108,1,2024-02-01
            APP,NEW,,,,DEFAULT,2024-01-25
            """;

    private static String imported(String... texts) {
        return Import.of(Fixtures.files(texts), null).yaml();
    }

    @Test
    void readsTheOracleExport() {
        String export = Fixtures.export(Dialect.ORACLE);
        SystemStats system = Snapshot.read(Fixtures.files(export), List.of()).system();
        assertThat(system.singleBlockReadMs()).isEqualTo(4.2);
        assertThat(system.bufferCacheMb()).isEqualTo(4096);
        assertThat(system.edition()).isEqualTo(SystemStats.Edition.ENTERPRISE);
        assertThat(system.oracleVersion()).isEqualTo(19);
        assertThat(system.exadata()).isNull();

        Snapshot.Attached attached = Fixtures.withoutDdl(Dialect.ORACLE, export);
        Table orders = Fixtures.table(attached.catalog(), "APP.ORDERS");
        assertThat(orders.columns().all())
                .extracting(column -> column.name() + " " + column.type())
                .containsExactly(
                        "ID NUMBER(12)", "PLACED TIMESTAMP(6)", "TABLE_NAME VARCHAR2(40)", "AMOUNT NUMBER(9,2)");
        assertThat(orders.columns().find("AMOUNT").orElseThrow().is(Column.Trait.INVISIBLE))
                .isTrue();
        assertThat(orders.stats().column("PLACED").high().text()).isEqualTo("2024-12-31 17:27:03");
        assertThat(orders.stats().column("AMOUNT").low().position()).isEqualTo(-1);
        assertThat(orders.stats().chainedRows()).isEqualTo(2500);
        assertThat(orders.indexes())
                .extracting(index -> index.columns() + " " + index.usable())
                .containsExactly("[ID] true", "[PLACED, ID] false");

        Table sales = Fixtures.table(attached.catalog(), "APP.SALES");
        assertThat(sales.compression().value()).isEqualTo(Compression.MIXED);
        assertThat(sales.partitioning().columns()).containsExactly("SOLD");
        assertThat(sales.stats().partitions())
                .extracting(TableStats.PartitionStats::compression)
                .containsExactly(Compression.HCC, Compression.NONE);
        assertThat(sales.stats().partitions().get(0).boundary().text()).isEqualTo("2024-01-01");
        assertThat(Fixtures.table(attached.catalog(), "APP.Scratch").storage()).isEqualTo(Storage.TEMPORARY);
        assertThat(attached.remarksGiven().apply(table -> true))
                .first()
                .asString()
                .contains("skipped the test for Exadata");
    }

    @Test
    void readsTheSynapseExport() {
        Catalog catalog = Fixtures.withoutDdl(Dialect.SYNAPSE, Fixtures.export(Dialect.SYNAPSE))
                .catalog();
        Table sales = Fixtures.table(catalog, "dbo.Sales");
        assertThat(sales.stats().rows()).isEqualTo(130_000_000);
        assertThat(sales.distribution()).isEqualTo(new Distribution(Distribution.Method.HASH, List.of("Id")));
        assertThat(sales.stats().distributionRows())
                .hasSize(60)
                .startsWith(0L, 100_000_000L, 0L)
                .endsWith(30_000_000L);
        assertThat(sales.columnstore().order()).containsExactly("Sale Date");
        assertThat(sales.stats().column("Amount"))
                .extracting(column -> column.nulls(), column -> column.leastDistinct())
                .containsExactly(0L, 52_000L);
        assertThat(sales.partitioning().sql())
                .isEqualTo("PARTITION ([Sale Date] RANGE RIGHT FOR VALUES ('2024-01-01'))");
        assertThat(sales.stats().column("Sale Date").low().text()).isEqualTo("2023-01-01");
        assertThat(sales.stats().rowgroups().compressed()).isEqualTo(120);
        assertThat(sales.stats().rowgroups().sample())
                .extracting(group -> group.ranges().keySet() + " "
                        + group.ranges().get("Sale Date").high().text())
                .containsExactly("[Sale Date] 2023-12-31", "[Sale Date] 2024-12-31");
        Table stage = Fixtures.table(catalog, "stage.Sales");
        assertThat(stage.storage()).isEqualTo(Storage.HEAP);
        assertThat(stage.partitioning()).isNull();
        assertThat(stage.stats().rows()).isEqualTo(1200);
    }

    @Test
    void readsTheSqlServerExport() {
        Catalog catalog = Fixtures.withoutDdl(Dialect.SQLSERVER, Fixtures.export(Dialect.SQLSERVER))
                .catalog();
        Table readings = Fixtures.table(catalog, "dbo.Readings");
        assertThat(readings.columns().all()).extracting(Column::name).containsExactly("Day", "Meter", "Net | Gross");
        assertThat(readings.partitioning().sql()).isEqualTo("[ps_year] ([Day])");
        assertThat(readings.partitioning().partitions().get(0).boundary()).isNull();
        assertThat(readings.stats().column("Day").distinct()).isEqualTo(366);
        assertThat(readings.stats().column("Meter").high())
                .as("one segment is unreadable")
                .isNull();
        assertThat(Fixtures.table(catalog, "dbo.Setting").columns().all()).hasSize(2);
    }

    @Test
    void readsWhatARowstorePlanNeeds() {
        String export = Fixtures.export(Dialect.SQLSERVER);
        Table visit =
                Fixtures.table(Fixtures.withoutDdl(Dialect.SQLSERVER, export).catalog(), "dbo.Visit");
        assertThat(visit.stats())
                .extracting(TableStats::rows, TableStats::blocks, TableStats::averageRowBytes)
                .containsExactly(2_000_000L, 25_000L, 99.0);
        assertThat(visit.stats().indexes())
                .containsEntry("visit_paid", new TableStats.IndexStats(2, 9000L, null, 800_000L));
        assertThat(visit.indexes().get(0))
                .extracting(Index::columns, Index::included, Index::filter, Index::unique)
                .containsExactly(List.of("Id"), List.of("Note", "Fee"), "([Fee] IS NOT NULL)", true);
        assertThat(Snapshot.read(Fixtures.files(export), List.of()).system())
                .extracting(SystemStats::costThreshold, SystemStats::bufferCacheMb, SystemStats::singleBlockReadMs)
                .containsExactly(50, 57_344.0, 2.5);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SchemaName,TableName,RowCounts\\ndbo,Sales,600                                   | dbo.Sales: num_rows: 600
            schema_name table_name rows\\n----------- ---------- ----\\nd S 6\\ndbo Salesmen 7 | d.S: num_rows: 6 dbo.Salesmen: num_rows: 7
            table_name,index_id,partition_number,rows\\nS,1,1,6\\nS,1,2,4\\nS,2,1,10           | S: num_rows: 10 partitions: - {num_rows: 6} - {num_rows: 4}
            table_name,row_group_id,state_desc,total_rows\\nS,0,COMPRESSED,9\\nS,1,OPEN,2\\nS,2,TOMBSTONE,5 | S: rowgroups: compressed: 1 compressed_rows: 9 delta: 1 delta_rows: 2
            TABLE_NAME,COMPRESS_FOR\\nS,QUERY HIGH                                           | S: compression: hcc
            TABLE_NAME,INDEX_NAME,UNIQUENES\\nS,I,UNIQUE                                     | S: indexes: I: {unique: true}
            TABLE_NAME,COLUMN_NAME,COLUMN_ID\\nNAME,VALUE,1\\nBLOCKS,TABLE_NAME,1             | BLOCKS: columns: TABLE_NAME: {position: 1} NAME: columns: VALUE: {position: 1}
            TABLE_NAME,NUM_ROWS\\nS,5\\nAbgelaufen: 00:00:00,01                               | S: num_rows: 5
            TABLE_NAME,PARTITION_NAME,HIGH_VALUE\\nS,P,100\\nTABLE_NAME,PARTITIONING_TYPE\\nS,RANGE | S: partition_method: range partitions: - {name: P, boundary: 100}
            TABLE_NAME,PARTITION_NAME,HIGH_VALUE\\nS,P,100\\nTABLE_NAME,PARTITIONING_TYPE\\nS,LIST  | S: partition_method: list partitions: - {name: P}
            """)
    void readsDumpsOfOtherViewsAndQueries(String dump, String tables) {
        assertThat(imported(dump.translateEscapes())).isEqualToNormalizingWhitespace("version: 1 tables: " + tables);
    }

    @Test
    void readsShowParameter() {
        assertThat(imported("""
                NAME          TYPE        VALUE
                ------------- ----------- -----
                db_cache_size big integer 4G
                """)).contains("buffer_cache_mb: 4096");
    }

    static Stream<String> asClientsSaveIt() {
        return Stream.of(
                """
                SQL> select owner, table_name, num_rows,
                  2  table_name, blocks, degree
                  3  from all_tables;

                "OWNER","TABLE_NAME","NUM_ROWS","BLOCKS","AVG_ROW_LEN","DEGREE","LAST_ANALYZED"
                "APP","CALLS",2.0000E+09,1234,108,"         1","01-FEB-24"

                "OWNER","TABLE_NAME","NUM_ROWS","BLOCKS","AVG_ROW_LEN","DEGREE","LAST_ANALYZED"
                "APP","NEW","","","","   DEFAULT","25-JAN-24"

                2 rows selected.

                SQL> exit
                With the Partitioning, OLAP, Data Mining
                """,
                """
                sep=;\r
                Tables, exported by Kim;;;;;;\r
                Owner;Table Name;Num Rows;Blocks;Avg Row Len;Degree;Last Analyzed;\r
                APP;CALLS;2.000.000.000;1.234;108,00;1;01.02.2024 13:00;\r
                ;;;;;;\r
                App;NEW;;;;DEFAULT;25.01.2024;\r
                Total;;2.000.000.000;1.234;;;\r
                """,
                """
                OWNER	TABLE_NAME	NUM_ROWS	BLOCKS	AVG_ROW_LEN	DEGREE	LAST_ANALYZED
                APP	CALLS	2,000,000,000	1,234	108	1	2/1/2024 1:00 PM
                APP	NEW		(null)	NULL	DEFAULT	1/25/2024
                """,
                """
                OWNER|TABLE_NAME|NUM_ROWS  |BLOCKS|AVG_ROW_LEN|DEGREE |LAST_ANALYZED
                -----|----------|----------|------|-----------|-------|-------------
                APP  |CALLS     |2,0000E+09|  1234|        108|      1|01/02/2024
                APP  |NEW       |NULL      |NULL  |NULL       |DEFAULT|25/01/2024

                (2 rows affected)
                """,
                """
                OWNER TABLE_NAME   NUM_ROWS BLOCKS AVG_ROW_LEN DEGREE  LAST_ANALYZED
                ----- ---------- ---------- ------ ----------- ------- -------------
                APP   CALLS	 2000000000   1234	   108	     1 01-FEB-24
                APP   NEW                                      DEFAULT 25-JAN-24

                2 rows selected.
                """,
                """
                   OWNER    TABLE_NAME      NUM_ROWS    BLOCKS    AVG_ROW_LEN     DEGREE    LAST_ANALYZED
                ________ _____________ _____________ _________ ______________ __________ ________________
                APP      CALLS            2000000000      1234            108          1 01-FEB-24
                APP      NEW                                                     DEFAULT 25-JAN-24
                Elapsed: 00:00:00.012
                """,
                CLEAN.lines().map(line -> '"' + line + '"').collect(Collectors.joining("\n")));
    }

    @ParameterizedTest
    @MethodSource("asClientsSaveIt")
    void everyClientGivesTheSameSnapshot(String dump) {
        assertThat(imported(dump))
                .isEqualTo(imported(CLEAN))
                .contains("num_rows: 2000000000", "last_analyzed: 2024-02-01");
    }

    @Test
    void dumpsOfSeveralViewsComeInAnyOrder() {
        String indexes = "OWNER,INDEX_NAME,TABLE_OWNER,TABLE_NAME,NUM_ROWS,BLEVEL\nIDX,CALLS_PK,APP,CALLS,5,2\n";
        String keys = "INDEX_NAME,TABLE_NAME,COLUMN_NAME,COLUMN_POSITION\nCALLS_PK,CALLS,ID,1\n";
        String columns =
                "TABLE_NAME,COLUMN_NAME,DATA_DEFAULT,NUM_DISTINCT,LOW_VALUE,HIGH_VALUE\nCALLS,ID,\"1 +\n2\",5,C102,C106\nCALLS,WHO,,5,416C,5A6F65\n";
        assertThat(imported(CLEAN, indexes, keys, columns))
                .isEqualTo(imported(columns + "\n" + keys, indexes, CLEAN))
                .contains(
                        "CALLS_PK: {columns: [ID], blevel: 2}",
                        "ID: {num_distinct: 5, low_value: 1, high_value: 5}",
                        "WHO: {num_distinct: 5}",
                        "num_rows: 2000000000");
    }

    @Test
    void aFileThatIsGivenTwiceSaysWhatItSaidOnce() {
        var file =
                Fixtures.files("table_name,distribution_id,row_count\nt,1,50\n").get(0);

        assertThat(Import.of(List.of(file, file), null).yaml())
                .isEqualTo(Import.of(List.of(file), null).yaml());
    }

    @Test
    void anAmbiguousDateIsLeftOutWithARemark() {
        Import result = Import.of(Fixtures.files("TABLE_NAME,NUM_ROWS,LAST_ANALYZED\nT,5,01/02/2024\n"), null);
        assertThat(result.yaml()).doesNotContain("last_analyzed");
        assertThat(result.remarks()).singleElement().asString().contains("1.csv:2", "day or the month");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            TABLE_NAME,NUM_ROWS,BLOCKS\\nA,1,2\\nB,3             | 1.csv:3: this row has 2 fields
            TABLE_NAME,NUM_ROWS\\nA,2,1195E+10                   | 1.csv:2: this row has 3 fields
            TABLE_NAME,NUM_ROWS\\nA,1\\n"B,2\\nC,3               | 1.csv:3: a quote in this row is never closed
            TABLE_NAME,NUM_ROWS\\n\\nA,#####                     | 1.csv:3: NUM_ROWS: expected a whole number
            TABLE_NAME,NUM_ROWS\\nA,1\\nA,2                      | 1.csv:3: A is also on line 2
            TABLE_NAME,NUM_ROWS,BLOCKS\\n,1,2                    | 1.csv:2: TABLE_NAME is empty
            TABLE_NAME,PARTITION_NUMBER,ROWS\\nA,1,1\\nA,1,2     | 1.csv:3: A is also on line 2, with a different
            TABLE_NAME,DISTRIBUTION_ID,ROWS\\nA,1,5\\nA,2,5      | 1.csv:3: A is also on line 2. Add up
            TABLE_NAME,SEGMENT_ID,ROW_COUNT\\nA,0,5              | 1.csv:1: neither a YAML snapshot nor an export
            goldilint export 1 oracle\\nSQL Error: ORA-00942: no | 1.csv:2: the export script failed here
            goldilint export 1 synapse\\nMeldung 297, Ebene 16, Status 1 | 1.csv:2: the export script failed here
            APP,CALLS,5                                          | 1.csv:1: neither a YAML snapshot nor an export
            goldilint export 1 oracle\\nNAME,VALUE               | 1.csv:2: the export is cut short
            goldilint export 1 synapse,,                        | 1.csv:1: commas were added
            goldilint export 2 oracle                            | 1.csv:1: export format 2 is newer
            goldilint export 1 oracle\\nORA-00942: no such view  | 1.csv:2: the export script failed here
            """)
    void aFaultyFileNamesLineAndCause(String text, String message) {
        assertThatThrownBy(() -> imported(text.translateEscapes()))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith(message);
    }
}
