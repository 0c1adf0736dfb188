package goldilint.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import goldilint.catalog.Catalog;
import goldilint.catalog.Table;
import goldilint.catalog.TableStats;
import goldilint.lint.Scenario;
import goldilint.source.Dialect;
import goldilint.source.InputException;
import goldilint.source.Limits;
import goldilint.source.StreamedFile;
import java.io.StringReader;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A file that is large enough to have its columns deferred must say what a small one does. */
class LargeStatisticsTest {
    private static final int LINE = 1000;
    private static final int LINES = Limits.LARGE_FILE_CHARACTERS / LINE + 1;
    private static final String TWO_TABLES = """
            OWNER,TABLE_NAME,NUM_ROWS
            APP,A,1000
            APP,B,1000
            OWNER,TABLE_NAME,COLUMN_NAME,NUM_DISTINCT,DATA_DEFAULT
            APP,A,X,1,
            APP,A,Y,2,"one
            APP,A,NO_COLUMN,9,
            APP,A,line more"
            APP,A,Z,3,
            APP,B,X,4,
            APP,B,Y,many,
            """;

    private static String large(String text) {
        return text + "\n" + ((text.contains("version:") ? "#" : " ").repeat(LINE) + "\n").repeat(LINES);
    }

    private static List<List<?>> contents(Dialect dialect, String text) {
        return Fixtures.withoutDdl(dialect, text).catalog().tables().stream()
                .<List<?>>map(table -> Arrays.asList(
                        table.name(),
                        table.span().line(),
                        table.columns().all(),
                        table.columns().isComplete(),
                        table.stats(),
                        table.indexes(),
                        table.partitioning(),
                        table.distribution(),
                        table.storage()))
                .toList();
    }

    @ParameterizedTest
    @EnumSource(Dialect.class)
    void anExportAndItsSnapshotGiveTheSameTablesAtAnySize(Dialect dialect) {
        String export = Fixtures.export(dialect).replace("\n", "\r\n");
        String yaml = Import.of(Fixtures.files(export), null).yaml();
        assertThat(Import.of(Fixtures.files(large(export)), null).yaml()).isEqualTo(yaml);
        assertThat(contents(dialect, large(export))).isEqualTo(contents(dialect, export));
        assertThat(contents(dialect, large(yaml))).isEqualTo(contents(dialect, yaml));
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void aLargeFileIsNotOpenedAgainOnceItIsRead(String lineEnd) {
        String export = "OWNER,TABLE_NAME,COLUMN_NAME,NUM_DISTINCT\nAPP,A,X,1\nAPP,A,Y,2\nAPP,B,X,4\nAPP,A,\u00c4,3\n";
        for (String text :
                List.of(export, Import.of(Fixtures.files(export), null).yaml())) {
            AtomicReference<String> onDisk = new AtomicReference<>(text.replace("\n", lineEnd));
            Snapshot snapshot = Snapshot.read(
                    List.of(new StreamedFile("stats", Long.MAX_VALUE, () -> new StringReader(onDisk.get()))),
                    List.of());
            onDisk.set("");
            TableStats stats = Fixtures.table(
                            snapshot.attachTo(Catalog.empty(Dialect.ORACLE)).catalog(), "APP.A")
                    .stats();
            assertThat(Stream.of("X", "Y", "\u00c4")
                            .map(name -> stats.column(name).distinct()))
                    .containsExactly(1L, 2L, 3L);
        }
    }

    @Test
    void anImportKeepsTheCommentsAmongTheColumns() {
        String old =
                "version: 1\ntables:\n  a:\n    columns:\n      x#: {num_distinct: 1}\n  # Next.\n  b:\n    columns:\n      x: {num_distinct: 4} # Counted.\n";
        List<StreamedFile> export = Fixtures.files("TABLE_NAME,NUM_ROWS\nA,5\n");
        assertThat(Import.of(export, new StreamedFile("stats.yaml", Long.MAX_VALUE, () -> new StringReader(old)))
                        .yaml())
                .contains("# Next.", "Counted.")
                .isEqualTo(Import.of(export, StreamedFile.of("stats.yaml", old)).yaml());
    }

    @Test
    void aCellOfSeveralLinesIsNotTakenForRows() {
        Table table = Fixtures.table(
                Fixtures.withoutDdl(Dialect.ORACLE, large(TWO_TABLES)).catalog(), "APP.A");
        assertThat(table.stats().columns()).containsOnlyKeys("X", "Y", "Z");
    }

    @Test
    void aWrongColumnStopsTheRunOnceItsTableIsUsed() {
        String yaml = """
                version: 1
                tables:
                  a:
                    columns:
                      x: {num_distinct: 1}
                  b:
                    columns:
                      x: {num_distinct: 4}


                      y: {num_distinct: many}
                """;
        for (String statistics : List.of(large(TWO_TABLES), large(yaml))) {
            assertThat(Scenario.oracle()
                            .snapshotFile(statistics)
                            .sql("select x from a;")
                            .linter()
                            .counts()
                            .queries())
                    .isEqualTo(1);
            assertThatThrownBy(() -> Scenario.oracle()
                            .snapshotFile(statistics)
                            .sql("select x from b;")
                            .linter())
                    .isInstanceOf(InputException.class)
                    .hasMessageContaining(":11: ")
                    .hasMessageContaining("found 'many'");
        }
        assertThatThrownBy(
                        () -> Import.of(Fixtures.files(large(TWO_TABLES)), null).yaml())
                .hasMessageContaining("1.csv:11: ");
    }

    @Test
    void anchorsAndLetterCaseReachAcrossTheColumns() {
        Catalog catalog = Fixtures.withoutDdl(Dialect.SQLSERVER, large("""
                version: 1
                tables:
                  a:
                    columns:
                      Id: &key {num_distinct: 7}
                  b:
                    columns:
                      Id: *key
                  c:
                    columns:
                      Id: {num_distinct: 8}
                    indexes:
                      c_id: {columns: [ID]}
                """)).catalog();
        assertThat(Fixtures.table(catalog, "b").stats().column("Id").distinct()).isEqualTo(7);
        Table indexed = Fixtures.table(catalog, "c");
        assertThat(indexed.stats()
                        .column(indexed.indexes().get(0).columns().get(0))
                        .distinct())
                .isEqualTo(8);
    }

    @Test
    void anImportAddsOnlyTheUsedTablesAndRefreshesThoseItHas() {
        Set<String> used = Scenario.oracle()
                .sql("create synonym s for app.b;\nselect 1 from s;")
                .linter()
                .names();
        Import imported = Import.of(
                Fixtures.files("OWNER,TABLE_NAME,NUM_ROWS\nAPP,A,1\nAPP,B,2\nAPP,C,3\n"),
                StreamedFile.of("stats.yaml", "version: 1\ntables:\n  c: {num_rows: 9}\n"),
                used::contains);
        assertThat(imported.yaml())
                .contains("APP.B:\n    num_rows: 2", "APP.C:\n    num_rows: 3")
                .doesNotContain("APP.A");
    }
}
