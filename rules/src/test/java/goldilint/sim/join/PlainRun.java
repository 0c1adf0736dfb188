package goldilint.sim.join;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;

/** The plain thing that the model stands for: real rows in real blocks, probed one key at a time through an LRU map. */
final class PlainRun {
    static final int ROWS_PER_BLOCK = 40;
    static final int ENTRIES_PER_LEAF = 200;
    private static final int LEAVES_PER_BRANCH = 650;

    private final int rows;
    private final int rowsPerKey;
    private final int[] blockOfEntry;

    /** Cuts the index's order into runs of rows, and shuffles the runs over the table. */
    PlainRun(int rows, int rowsPerKey, int runLength, Random random) {
        this.rows = rows;
        this.rowsPerKey = rowsPerKey;
        List<Integer> spans =
                new ArrayList<>(IntStream.range(0, rows / runLength).boxed().toList());
        Collections.shuffle(spans, random);
        blockOfEntry = new int[rows];
        Arrays.setAll(blockOfEntry, entry -> spans.get(entry / runLength) * runLength / ROWS_PER_BLOCK);
    }

    int keys() {
        return rows / rowsPerKey;
    }

    /** The same table and probes, as the statistics that the model takes. */
    Operation.RowFetch asLookup(int[] probes, ProbeKeys.Range range, boolean ascending) {
        long changes = IntStream.range(1, rows)
                .filter(entry -> blockOfEntry[entry] != blockOfEntry[entry - 1])
                .count();
        double leaves = (double) rows / ENTRIES_PER_LEAF;
        return new Lookup(
                        new BTree("index", rows, leaves, 2, false),
                        new ProbeKeys(
                                probes.length,
                                1,
                                (double) Arrays.stream(probes).distinct().count(),
                                range,
                                1,
                                ascending),
                        rowsPerKey,
                        rowsPerKey)
                .fetching(new Lookup.Heap("table", (double) rows / ROWS_PER_BLOCK, changes + 1.0, 0), 1);
    }

    /** Takes one key from each list in turn. */
    long reads(int cacheBlocks, int[]... probes) {
        Set<Long> cache = new LinkedHashSet<>();
        long reads = 0;
        for (int at = 0; at < probes[0].length; at++) {
            for (int[] keys : probes) {
                int first = keys[at] * rowsPerKey;
                reads += get(cache, cacheBlocks, 3, 0);
                reads += get(cache, cacheBlocks, 2, first / ENTRIES_PER_LEAF / LEAVES_PER_BRANCH);
                for (int entry = first; entry < first + rowsPerKey; entry++) {
                    reads += get(cache, cacheBlocks, 1, entry / ENTRIES_PER_LEAF);
                    reads += get(cache, cacheBlocks, 0, blockOfEntry[entry]);
                }
            }
        }
        return reads;
    }

    private static int get(Set<Long> cache, int capacity, int level, int block) {
        Long id = block * 4L + level;
        boolean held = cache.remove(id);
        cache.add(id);
        if (cache.size() > capacity) {
            cache.remove(cache.iterator().next());
        }
        return held ? 0 : 1;
    }
}
