package goldilint.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import goldilint.catalog.Catalog;
import goldilint.catalog.Column;
import goldilint.catalog.Index;
import goldilint.catalog.Table;
import goldilint.catalog.Value;
import goldilint.source.Dialect;
import goldilint.source.SourceSpan;
import goldilint.source.StreamedFile;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ImportTest {
    private static Import refreshed(String old, String... exports) {
        return Import.of(Fixtures.files(exports), StreamedFile.of("stats.yaml", old));
    }

    @ParameterizedTest
    @EnumSource
    void theSnapshotSaysWhatTheExportSays(Dialect dialect) {
        String export = Fixtures.export(dialect);
        String yaml = refreshed("", export).yaml();
        assertThat(Snapshot.read(Fixtures.files(yaml), List.of()).system())
                .isEqualTo(Snapshot.read(Fixtures.files(export), List.of()).system());
        assertThat(Fixtures.withoutDdl(dialect, yaml).catalog().tables())
                .usingRecursiveComparison()
                .ignoringFieldsOfTypes(SourceSpan.class)
                .ignoringCollectionOrderInFields("indexes")
                .isEqualTo(Fixtures.withoutDdl(dialect, export).catalog().tables());
        assertThat(refreshed(yaml, export).yaml()).isEqualTo(yaml);
    }

    @Test
    void anIndexLosesTheIncludeAndFilterThatItNoLongerHas() {
        String export = Fixtures.export(Dialect.SQLSERVER);
        String before = refreshed("", export).yaml();
        String plain =
                export.replace("\"([Fee] IS NOT NULL)\"", "").replaceAll(".*visit_paid\"\\|\"(Note|Fee)\"\n", "");
        assertThat(before).contains("include:", "filter:");
        assertThat(refreshed(before, plain).yaml()).contains("visit_paid").doesNotContain("include:", "filter:");
    }

    @Test
    void keepsWhatTheUserAddedAndDropsWhatIsNoLongerTrue() {
        String export = """
                OWNER,TABLE_NAME,NUM_ROWS,CHAIN_CNT
                APP,ORDERS,20,0
                OWNER,TABLE_NAME,COLUMN_NAME,DATA_TYPE,LOW_VALUE,HIGH_VALUE
                APP,ORDERS,ID,NUMBER,,
                NAME,VALUE
                cpu_count,8
                """;
        Import result = refreshed("""
                # Production
                version: 1
                system:
                  cpu_count: 4
                  scan_mb_per_second: 200  # measured in May
                tables:
                  # Planned for autumn
                  returns: {num_rows: 5}
                  orders:
                    num_rows: 10
                    chain_cnt: 3
                    # From the shipping team
                    growth: {insert_bytes: 150, final_bytes: 180}
                    load_order: id
                    columns:
                      id: {num_distinct: 10, low_value: 1, high_value: 10}
                      gone: {num_distinct: 2}
                    indexes:
                      orders_pk: {blevel: 1}
                """, export);
        assertThat(result.yaml()).isEqualTo("""
                # Production
                version: 1
                # scan_mb_per_second: measured in May
                system:
                  cpu_count: 8
                  scan_mb_per_second: 200
                tables:
                  # From the shipping team
                  APP.ORDERS:
                    num_rows: 20
                    growth:
                      - {insert_bytes: 150, final_bytes: 180}
                    load_order: [id]
                    columns:
                      ID: {type: NUMBER, num_distinct: 10, low_value: 1, high_value: 10}
                    indexes:
                      orders_pk: {blevel: 1}
                  # Planned for autumn
                  returns:
                    num_rows: 5
                """);
        assertThat(result.remarks())
                .containsExactly(
                        "Tables that the export lacks, kept as they were: returns.",
                        "Comments moved to the line above their table or section: 2.");
        assertThat(refreshed(result.yaml(), export).yaml()).isEqualTo(result.yaml());
    }

    @ParameterizedTest
    @ValueSource(strings = {"NULL", "NO", "007", "a.b", "Mixed Case", "X: #1", "[A]", "*", "<<", "O'NEIL", "日本"})
    void anyNameSurvivesTheRoundTrip(String name) {
        String export = "OWNER,TABLE_NAME,COLUMN_NAME,DATA_TYPE\nAPP,%s,%s,DATE\n".replace("%s", name);
        Table table = Fixtures.withoutDdl(Dialect.ORACLE, refreshed("", export).yaml())
                .catalog()
                .tables()
                .get(0);
        assertThat(table.name().name()).isEqualTo(name);
        assertThat(table.columns().all()).extracting(Column::name).containsExactly(name);
    }

    @Test
    void figuresTypedForATableWithoutStatisticsAreKept() {
        String old = "version: 1\ntables: {stage: {num_rows: 9000, blocks: 80, cluster: c}}";
        assertThat(refreshed(old, "TABLE_NAME,NUM_ROWS,BLOCKS,CLUSTER_NAME\nSTAGE,,5,\n")
                        .yaml())
                .isEqualTo("version: 1\ntables:\n  STAGE:\n    num_rows: 9000\n    blocks: 5\n");
    }

    @Test
    void aFileOfCommentsBecomesASnapshot() {
        assertThat(refreshed("# Production\n", "TABLE_NAME,NUM_ROWS\nT,5\n").yaml())
                .isEqualTo("# Production\nversion: 1\ntables:\n  T:\n    num_rows: 5\n");
    }

    @Test
    void aSnapshotAmongTheInputsIsKeptLikeTheOldOne() {
        assertThat(refreshed("", "TABLE_NAME,NUM_ROWS\nT,5\n", "version: 1\ntables: {t: {load_batch_rows: 9}}")
                        .yaml())
                .contains("num_rows: 5", "load_batch_rows: 9");
    }

    @Test
    void refusesToReplaceAnythingElse() {
        String export = Fixtures.export(Dialect.ORACLE);
        assertThatThrownBy(() -> refreshed("dialect: oracle\n", export))
                .hasMessageContaining("is not a valid snapshot");
        assertThatThrownBy(() -> refreshed("version: 1\ndialect: synapse\n", export))
                .hasMessageContaining("is a snapshot of synapse");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            varchar | a@example.com    | z@example.com    | num_distinct: 9}
            varchar | 100              | 200              | num_distinct: 9}
            ''      | a@example.com    | z@example.com    | num_distinct: 9}
            bigint  | 4111111111111111 | 5500005555555559 | low_value: 4111000000000000, high_value: 5501000000000000
            bigint  | 4111111111111111 | 4111111111111111 | num_distinct: 9}
            bigint  | 7000000101       | 7000010099       | low_value: 7000000100, high_value: 7000010100
            ''      | -123456789       | 7                | low_value: -123500000, high_value: 7
            int     | 1                | 99999999         | low_value: 1, high_value: 99999999
            bigint  | 20200101083015   | 20241231235959   | low_value: 20200101083015, high_value: 20241231235959
            ''      | 2020-01-01       | 2024-12-31       | low_value: 2020-01-01, high_value: 2024-12-31
            """)
    void keepsNoTextRangeAndNoLongNumber(String type, String low, String high, String expected) {
        assertThat(refreshed(
                                "",
                                "SCHEMA_NAME,TABLE_NAME,COLUMN_NAME,DATA_TYPE,NUM_DISTINCT,MIN_VALUE,MAX_VALUE\n"
                                        + String.join(",", "dbo,t,c", type, "9", low, high))
                        .yaml())
                .contains(expected);
    }

    @Test
    void roundsRawValuesAndSegmentsToo() {
        assertThat(refreshed("", "TABLE_NAME,COLUMN_NAME,LOW_VALUE,HIGH_VALUE\nT,C,C102,C502182E445A")
                        .yaml())
                .contains("low_value: 1, high_value: 123500000");
        assertThat(refreshed("", """
                SCHEMA_NAME,TABLE_NAME,COLUMN_NAME,DATA_TYPE,SEGMENT_ID,ROW_COUNT,ENCODING_TYPE,MIN_DATA_ID,MAX_DATA_ID
                dbo,t,c,bigint,0,100,1,4111111111111111,4211111111111111
                dbo,t,c,bigint,1,100,1,5500005555555559,5500005555555559
                """).yaml())
                .contains(
                        "low: 4111100000000000, high: 4211200000000000",
                        "low: 5500000000000000, high: 5501000000000000");
    }

    @Test
    void readsHistogramsAndFrequentValues() {
        String export = Fixtures.export(Dialect.ORACLE);
        assertThat(refreshed("", export).yaml())
                .containsOnlyOnce("skewed: true")
                .doesNotContain("frequent");
        String frequent = """
                OWNER,TABLE_NAME,COLUMN_NAME,FREQUENT_VALUE,FREQUENT_ROWS
                APP,ORDERS,TABLE_NAME,"a, b: c",4000
                APP,ORDERS,TABLE_NAME,N/A,30
                APP,ORDERS,TABLE_NAME,null,2
                APP,ORDERS,TABLE_NAME,007,1
                """;
        String yaml = refreshed("", export, frequent).yaml();
        assertThat(Fixtures.table(Fixtures.withoutDdl(Dialect.ORACLE, yaml).catalog(), "APP.ORDERS")
                        .stats()
                        .column("TABLE_NAME")
                        .frequent())
                .isEqualTo(Map.of(
                        Value.text("a, b: c"),
                        4000L,
                        Value.text("N/A"),
                        30L,
                        Value.text("null"),
                        2L,
                        Value.text("007"),
                        1L));
    }

    @Test
    void anAutonomousWarehouseIgnoresHintsUnlessItsParametersDiffer() {
        assertThat(refreshed("", "NAME,VALUE\noptimizer_ignore_hints,FALSE\ncloud_service,DWCS\n")
                        .yaml())
                .contains("ignore_hints: false", "ignore_parallel_hints: true");
        assertThat(refreshed("", "NAME,VALUE\noptimizer_ignore_parallel_hints,TRUE\ncloud_service,OLTP\n")
                        .yaml())
                .contains("ignore_parallel_hints: true")
                .doesNotContain("ignore_hints");
    }

    @Test
    void aBitmapJoinIndexBelongsToTheFactTable() {
        Catalog catalog = Fixtures.withoutDdl(Dialect.ORACLE, """
                TABLE_NAME,INDEX_NAME,COLUMN_NAME
                CUSTOMER,BJI,CITY
                TABLE_NAME,INDEX_NAME,INDEX_TYPE,JOIN_INDEX
                SALES,BJI,BITMAP,YES
                """).catalog();
        assertThat(Fixtures.table(catalog, "SALES").indexes())
                .extracting(Index::kind)
                .containsExactly(Index.Kind.BITMAP_JOIN);
        assertThat(Fixtures.table(catalog, "CUSTOMER").indexes()).isEmpty();
    }

    @Test
    void aWorkbookIsNamedAsOne() {
        assertThatThrownBy(() -> Import.of(List.of(StreamedFile.of("tables.XLSX", "PK\3\4")), null))
                .hasMessageContaining("Save each sheet as CSV");
    }
}
