package goldilint.stats;

import static org.assertj.core.api.Assertions.assertThat;

import goldilint.catalog.Compression;
import goldilint.catalog.Degree;
import goldilint.catalog.SystemStats;
import goldilint.catalog.Table;
import goldilint.catalog.TableStats;
import goldilint.source.Dialect;
import goldilint.source.StreamedFile;
import goldilint.stats.format.Entry;
import goldilint.stats.format.Shape;
import goldilint.stats.format.SnapshotKeys;
import goldilint.stats.format.SnapshotWriter;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Users keep snapshots in git for years, so a stored one must go on meaning the same. */
class StoredVersionTest {
    private static final String STORED = Fixtures.resource("version-1.yaml");

    private static Entry read() {
        return SnapshotKeys.read(StreamedFile.of("version-1.yaml", STORED));
    }

    private static List<String> unusedKeys(Shape shape, List<Entry> entries) {
        return shape.keys().stream()
                .flatMap(key -> {
                    List<?> values = entries.stream()
                            .flatMap(entry -> Stream.ofNullable(entry.get(key)))
                            .flatMap(value -> value instanceof List<?> items ? items.stream() : Stream.of(value))
                            .toList();
                    Shape inner = key.type().inner();
                    if (inner == null) {
                        return values.isEmpty() ? Stream.of(key.name()) : Stream.empty();
                    }
                    return unusedKeys(
                            inner, values.stream().map(Entry.class::cast).toList())
                            .stream();
                })
                .toList();
    }

    @Test
    void itUsesEveryKey() {
        assertThat(unusedKeys(SnapshotKeys.SHAPE, List.of(read()))).isEmpty();
    }

    @Test
    void everyValueIsWrittenBackAsItWas() {
        StringBuilder yaml = new StringBuilder();
        SnapshotWriter.write(read(), entry -> List.of(), yaml::append);
        assertThat(yaml.toString().lines())
                .containsExactlyElementsOf(STORED.lines().skip(1).toList());
    }

    @Test
    void itsFiguresReachTheCatalog() {
        assertThat(Snapshot.read(List.of(StreamedFile.of("a.yaml", STORED)), List.of())
                        .system())
                .isEqualTo(new SystemStats(
                        true,
                        SystemStats.Edition.ENTERPRISE,
                        19,
                        "manual",
                        64,
                        2,
                        640,
                        93.0,
                        4096.0,
                        8192,
                        10.6,
                        21,
                        4,
                        200.0,
                        4000.0,
                        2022,
                        8,
                        2048.0,
                        "DW1000c",
                        "xlargerc",
                        true,
                        false,
                        50));
        Table orders =
                Fixtures.table(Fixtures.withoutDdl(Dialect.SYNAPSE, STORED).catalog(), "app.orders");
        TableStats stats = orders.stats();
        assertThat(stats)
                .extracting(
                        TableStats::rows,
                        TableStats::blocks,
                        TableStats::averageRowBytes,
                        TableStats::blockBytes,
                        TableStats::chainedRows,
                        TableStats::pctfree,
                        TableStats::compression,
                        TableStats::degree,
                        TableStats::loadBatchRows)
                .containsExactly(
                        5_000_000L, 120_000L, 180.5, 16_384, 2500L, 15, Compression.HCC, Degree.DEFAULT, 100_000L);
        assertThat(stats.growth()).containsExactly(new TableStats.Growth(0.25, List.of(150, 160, 180), 500L));
        assertThat(stats.modifications()).isEqualTo(new TableStats.Modifications(1000, 9000, 10));
        assertThat(stats.indexes()).containsValue(new TableStats.IndexStats(2, 11_000L, 125_000L, 5_000_000L));
        assertThat(stats.rowgroups().sample().get(0).ranges().get("day").high().text())
                .isEqualTo("2024-12-31");
        assertThat(orders.partitioning().sql()).isEqualTo("PARTITION ([day] RANGE RIGHT FOR VALUES ('2024-01-01'))");
    }
}
