package goldilint.estimate;

import static org.assertj.core.api.Assertions.assertThat;

import goldilint.algebra.TableUse;
import goldilint.catalog.Catalog;
import goldilint.catalog.SystemStats;
import goldilint.lint.Scenario;
import goldilint.sql.Statement;
import goldilint.sql.bind.QueryReader;
import goldilint.sql.bind.Shop;
import java.util.Objects;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartitionPruningTest {
    private static PartitionPruning pruning(Scenario schema, Shop reader, String condition) {
        Catalog catalog = schema.catalog();
        Statement statement =
                reader.script("select 1 from t where " + condition).statements().get(0);
        TableUse use = new QueryReader(catalog.dialect())
                .read(statement, catalog)
                .query()
                .tables()
                .get(0);
        return new SegmentSizes(SystemStats.NONE, TableSize.ASSUMED_ROWS).pruning(use);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            left  | k = 20               | 20
            left  | k between 11 and 20  | 20
            left  | k > 10 and k <= 20   | 20
            left  | k >= 10 and k < 20   | 10 20
            ''    | k = 20               | 20
            right | k = 20               | 30
            right | k >= 10 and k < 20   | 20
            right | k > 10 and k <= 20   | 20 30
            """)
    void aBoundaryLiesOnTheSideThatItsFunctionNames(String side, String condition, String upperEnds) {
        Scenario schema = Scenario.sqlServer().sql("""
                create partition function f (int) as range %s for values (10, 20, 30);
                create partition scheme s as partition f all to ([primary]);
                create table t (k int) on s (k);
                """.formatted(side));

        assertThat(pruning(schema, Shop.TSQL, condition).segments())
                .extracting(
                        segment -> Objects.requireNonNull(segment.boundary()).text())
                .containsExactly(upperEnds.split(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            y = 2024             | 4 | true
            y = 2023             | 1 | true
            y > 2024             | 1 | true
            y >= 2024 and m = 5  | 4 | true
            y = 2024 and m = 5   | 1 | false
            y = 2024 and m <> 5  | 4 | true
            y = 2024 and m is not null | 4 | true
            """)
    void theFirstColumnOfALongerKeyMayFillSeveralRanges(String condition, double read, boolean settled) {
        Scenario schema = Scenario.oracle().sql("""
                create table t (y number, m number) partition by range (y, m) (
                  partition p1 values less than (2024, 4), partition p2 values less than (2024, 7),
                  partition p3 values less than (2024, 10), partition p4 values less than (2025, 1));
                """);
        PartitionPruning pruning = pruning(schema, Shop.ORACLE, condition);

        assertThat(pruning.count()).isEqualTo(read);
        assertThat(pruning.settled()).isEqualTo(settled);
    }

    @ParameterizedTest
    @CsvSource({"a = 1, 8", "b = 1, 8", "a = 1 and b > 1, 8", "a = 1 and b = 1, 1"})
    void aHashNeedsItsWholeKey(String condition, double read) {
        Scenario schema =
                Scenario.oracle().sql("create table t (a number, b number) partition by hash (a, b) partitions 8;");

        assertThat(pruning(schema, Shop.ORACLE, condition).count()).isEqualTo(read);
    }
}
