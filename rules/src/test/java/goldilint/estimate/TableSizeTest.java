package goldilint.estimate;

import static org.assertj.core.api.Assertions.assertThat;

import goldilint.catalog.Column;
import goldilint.catalog.SystemStats;
import goldilint.catalog.Table;
import goldilint.lint.Scenario;
import goldilint.source.Origin;
import goldilint.source.Sourced;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableSizeTest {
    private static Table table(String stats) {
        return Scenario.oracle()
                .sql("create table t (day date, code char(20));")
                .snapshot("tables:\n  t: {" + stats + "}")
                .catalog()
                .tables()
                .get(0);
    }

    private static TableSize size(String stats) {
        return TableSize.of(table(stats), SystemStats.NONE);
    }

    @Test
    void blocksFollowFromRows() {
        assertThat(size("num_rows: 4700, avg_row_len: 147").blocks()).isEqualTo(new Sourced<>(100L, Origin.SNAPSHOT));
        assertThat(size("num_rows: 4700").blocks().isAssumed()).isTrue();
    }

    @Test
    void rowsFollowFromBlocks() {
        assertThat(size("blocks: 100, avg_row_len: 147").rows()).isEqualTo(new Sourced<>(4700L, Origin.SNAPSHOT));
        assertThat(size("blocks: 100").isUnknown()).isFalse();
        assertThat(size("avg_row_len: 147").isUnknown()).isTrue();
    }

    @Test
    void partitionsAddUp() {
        TableSize size = size("partitions: [{num_rows: 10, blocks: 1}, {num_rows: 30, blocks: 2}]");

        assertThat(List.of(size.rows().value(), size.blocks().value())).containsExactly(40L, 3L);
    }

    @Test
    void nullsShortenTheAverageButNotTheValue() {
        Table table = table("num_rows: 100, columns: {code: {num_nulls: 75}}");
        Column code = table.columns().find("CODE").orElseThrow();

        assertThat(RowWidth.of(table, code).value()).isEqualTo(6);
        assertThat(RowWidth.whenNotNull(table, code)).isEqualTo(21);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "decimal(38,2) | 17",
                "decimal(9,2) | 5",
                "datetimeoffset | 10",
                "time(0) | 3",
                "char | 1",
                "nchar | 2",
                "float(24) | 4",
                "float | 8"
            })
    void aSqlServerPageHoldsEachTypeAtItsStoredSize(String type, double bytes) {
        Table table = Scenario.sqlServer()
                .sql("create table t (c " + type + ");")
                .catalog()
                .tables()
                .get(0);

        assertThat(RowWidth.of(table, List.of("c"))).isEqualTo(bytes);
    }
}
