package goldilint.sim.join;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JoinModelTest {
    private static final int ROWS = 200_000;
    private static final Machine MACHINE = new Machine(0.01, 20, 1, 100e6, 1000e6, 16, 1, 0.1);

    private static double reads(double cacheBlocks, Operation.RowFetch... fetches) {
        return reads(
                cacheBlocks,
                Stream.of(fetches)
                        .<Operation>flatMap(fetch -> Stream.of(fetch.lookup(), fetch))
                        .toList());
    }

    private static double reads(double cacheBlocks, List<Operation> operations) {
        return new JoinModel()
                .run(operations, cacheBlocks).stream()
                        .mapToDouble(Work::physicalReads)
                        .sum();
    }

    private static Operation.RowFetch random(String name, double probes, double rows) {
        return new Lookup(
                        new BTree(name + " index", rows, rows / 400, BTree.blevelFor(rows / 400), false),
                        new ProbeKeys(probes, 1, Occupancy.distinct(probes, rows), ProbeKeys.Range.ALL, 1, false),
                        1,
                        1)
                .fetching(new Lookup.Heap(name, rows / 100, rows, 0), 1);
    }

    @ParameterizedTest(name = "{0} probes over {1} of the keys, {2} rows a key, runs of {3}, cache {4}")
    @CsvSource({
        "500, 1, 1, 40, 100000, false",
        "5000, 1, 1, 1, 100000, false",
        "20000, 1, 1, 40, 2000, false",
        "40000, 1, 1, 1, 300, false",
        "20000, 0.05, 1, 40, 100000, false",
        "20000, 0.02, 1, 1, 1500, false",
        "20000, 0.2, 1, 5, 1500, false",
        "2000, 1, 10, 1, 100000, false",
        "4000, 1, 7, 40, 1000, false",
        "100, 1, 500, 8, 1000, false",
        "3000, 1, 1, 40, 50, true",
        "30000, 0.5, 1, 4, 1000, true"
    })
    void scaledRunAgreesWithAPlainOne(int count, double width, int rowsPerKey, int run, int cache, boolean ascending) {
        Random random = new Random(1);
        PlainRun plain = new PlainRun(ROWS, rowsPerKey, run, random);
        IntStream keys = random.ints(count, 0, (int) (plain.keys() * width));
        int[] probes = (ascending ? keys.sorted() : keys).toArray();

        assertThat(reads(cache, plain.asLookup(probes, new ProbeKeys.Range(0, width), ascending)))
                .isCloseTo((double) plain.reads(cache, probes), withinPercentage(5));
    }

    @Test
    void twoLookupsOfOneTableShareItsBlocks() {
        Random random = new Random(2);
        PlainRun plain = new PlainRun(ROWS, 1, 1, random);
        int[] first = random.ints(6000, 0, ROWS).toArray();
        int[] second = random.ints(6000, 0, ROWS).toArray();

        assertThat(reads(
                        3000,
                        plain.asLookup(first, ProbeKeys.Range.ALL, false),
                        plain.asLookup(second, ProbeKeys.Range.ALL, false)))
                .isCloseTo((double) plain.reads(3000, first, second), withinPercentage(5));
    }

    @Test
    void tablesThatEachFitTheCacheCrowdEachOtherOut() {
        Operation.RowFetch first = random("a", 1e6, 1e6);
        Operation.RowFetch second = random("b", 1e6, 1e6);

        assertThat(reads(15_000, first)).isCloseTo(12_505, withinPercentage(1));
        assertThat(reads(15_000, first, second)).isGreaterThan(500_000);
    }

    @Property(seed = "11", tries = 150)
    void aLargerCacheNeverAddsReads(
            @ForAll @IntRange(min = 4, max = 36) int probesLog2,
            @ForAll @IntRange(min = 12, max = 40) int rowsLog2,
            @ForAll @IntRange(min = 500, max = 2_000_000) int cache,
            @ForAll @IntRange(min = 11, max = 80) int tenths) {
        Operation.RowFetch big = random("a", Math.scalb(1.0, probesLog2), Math.scalb(1.0, rowsLog2));
        Operation.RowFetch small = random("b", Math.scalb(1.0, probesLog2), 3e6);

        assertThat(reads(cache * (tenths / 10.0), big, small))
                .isLessThanOrEqualTo(reads(cache, big, small) * (1 + 1e-9));
    }

    @Property(seed = "12", tries = 50)
    void noRunReadsMoreThanItsBound(
            @ForAll @IntRange(min = 0, max = 30) int probesLog2, @ForAll @IntRange(min = 10, max = 40) int rowsLog2) {
        Operation.RowFetch lookup = random("a", Math.scalb(1.0, probesLog2), Math.scalb(1.0, rowsLog2));

        assertThat(reads(1000, lookup))
                .isLessThanOrEqualTo(JoinModel.atMost(List.of(lookup.lookup(), lookup), 1000).stream()
                        .mapToDouble(Work::physicalReads)
                        .sum());
    }

    @Test
    void aTrillionProbesOfATrillionRowsMissAllButTheTopLevels() {
        assertThat(reads(500_000, random("a", 1e12, 1e12))).isCloseTo(3e12, withinPercentage(3));
    }

    @Test
    void anIndexThatHoldsEveryColumnSparesTheTable() {
        Operation.RowFetch whole = random("a", 1000, 1e9);
        assertThat(JoinModel.atMost(List.of(whole), 1e6).get(0).logicalReads()).isEqualTo(1000);
        assertThat(reads(1e6, whole) - reads(1e6, List.of(whole.lookup()))).isCloseTo(1000, withinPercentage(1));
    }

    @Test
    void keysOutsideTheIndexReadOnlyItsEdge() {
        Lookup lookup = new Lookup(
                random("a", 1, 1e7).lookup().index(),
                new ProbeKeys(1e6, 0, 0, new ProbeKeys.Range(1, 0), 0, false),
                1,
                1);
        assertThat(lookup.logicalReads()).isEqualTo(2e6 + 1);
        assertThat(reads(1e6, List.of(lookup))).isCloseTo(3, withinPercentage(1));
    }

    @Test
    void readsOverlapUpToWhatStorageServes() {
        assertThat(List.of(MACHINE.waitSeconds(1000, 1), MACHINE.waitSeconds(1000, 10), MACHINE.waitSeconds(1000, 100)))
                .containsExactly(10.0, 1.0, 0.5);
    }

    @Test
    void aHashJoinSpillsWhatItsWorkAreasCannotHold() {
        Work work = JoinModel.atMost(List.of(new Operation.HashJoin(0, 4.0 * (1L << 30), 6.0 * (1L << 30))), 1000)
                .get(0);

        assertThat(MACHINE.streamingSeconds(work, 1))
                .isCloseTo(2 * 0.75 * 10 * (1L << 30) / 100e6, withinPercentage(0.1));
        assertThat(MACHINE.streamingSeconds(work, 4)).isZero();
    }
}
