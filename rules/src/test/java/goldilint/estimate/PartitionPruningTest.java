package goldilint.estimate;

import static org.assertj.core.api.Assertions.assertThat;

import goldilint.algebra.TableUse;
import goldilint.catalog.Catalog;
import goldilint.catalog.SystemStats;
import goldilint.catalog.TableSegment;
import goldilint.lint.Scenario;
import goldilint.sql.Statement;
import goldilint.sql.bind.QueryReader;
import goldilint.sql.bind.Shop;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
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
            y = 2024 and m = 5   | 1 | true
            y = 2024 and m = :m  | 1 | false
            y = 2024 and m < 10  | 3 | true
            y = 2024 and m in (1, 12) | 2 | true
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
    @CsvSource(delimiter = '|', textBlock = """
            y = 2023                        | P1
            y = 2024                        | P2 P3 P4
            y = 2025                        | P5
            y = 2024 and m = 6              | P2 P3
            y = 2024 and m = 6 and d = 15   | P3
            y = 2024 and m = 6 and d < 15   | P2
            y = 2024 and m = 7 and d = 1    | P4
            """)
    void aLongerKeyIsComparedColumnByColumn(String condition, String read) {
        Scenario schema = Scenario.oracle().sql("""
                create table t (y number, m number, d number) partition by range (y, m, d) (
                  partition p1 values less than (2023, maxvalue, maxvalue),
                  partition p3 values less than (2024, 6, maxvalue),
                  partition p4 values less than (2024, maxvalue, 0),
                  partition p5 values less than (maxvalue, maxvalue, maxvalue));
                alter table t split partition for (2024, 6, 1) at (2024, 6, 15) into (partition p2, partition p3);
                """);

        assertThat(pruning(schema, Shop.ORACLE, condition).segments())
                .extracting(TableSegment::partition)
                .containsExactly(read.split(" "));
    }

    @Property(tries = 100, seed = "19")
    void aWholeKeyIsFoundWhereAnInsertWouldPutIt(
            @ForAll @Size(min = 1, max = 6) Set<@IntRange(min = 10, max = 49) Integer> boundaries,
            @ForAll @IntRange(min = 10, max = 49) int key) {
        // The two digits of a number are the two columns, so keys sort as the numbers do.
        String partitions = boundaries.stream()
                .sorted()
                .map(high -> "partition p%s values less than (%s, %s),".formatted(high, high / 10, high % 10))
                .collect(Collectors.joining());
        Scenario schema = Scenario.oracle()
                .sql("create table t (a number, b number) partition by range (a, b) (" + partitions
                        + " partition p99 values less than (maxvalue, maxvalue));");
        int holder = boundaries.stream()
                .filter(high -> key < high)
                .min(Integer::compare)
                .orElse(99);

        assertThat(pruning(schema, Shop.ORACLE, "a = " + key / 10 + " and b = " + key % 10)
                        .segments())
                .extracting(TableSegment::partition)
                .containsExactly("P" + holder);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a = 1                          | 8
            b = 1                          | 8
            a = 1 and b > 1                | 8
            a = 1 and b = 1                | 1
            a in (1, 2) and b = 1          | 2
            a in (1, 2, 3) and b in (1, 2) | 4
            """)
    void aHashNeedsItsWholeKey(String condition, double read) {
        Scenario schema =
                Scenario.oracle().sql("create table t (a number, b number) partition by hash (a, b) partitions 8;");

        assertThat(pruning(schema, Shop.ORACLE, condition).count()).isEqualTo(read);
    }
}
