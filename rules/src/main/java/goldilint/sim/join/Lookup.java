package goldilint.sim.join;

import java.util.ArrayList;
import java.util.List;

/**
 * Probes of an index.
 *
 * @param entriesPerKey the index entries that one key has
 * @param entriesRead those that a probe reads: all of them, or only the first for EXISTS
 */
public record Lookup(BTree index, ProbeKeys keys, double entriesPerKey, double entriesRead) implements Operation {

    /**
     * A table as one index sees it. In index order its rows form as many runs as the clustering factor says, and each
     * run lies in one block.
     *
     * @param name equal for two lookups that share the table's blocks
     * @param getsPerRow what each row costs where no block stays pinned; 0 where a run of rows costs one get
     */
    public record Heap(String name, double blocks, double clusteringFactor, double getsPerRow) {}

    /** Oracle's root stays pinned, so a further probe gets one block on each level below it. A miss goes all the way down. */
    public double logicalReads() {
        double descents = index.readsAhead()
                ? keys.probes() * (index.blevel() + 1)
                : keys.probes() * Math.max(1, index.blevel()) + (index.blevel() > 0 ? Math.min(1, keys.probes()) : 0);
        return descents + furtherLeaves();
    }

    /** The leaves that the probes read after their first. */
    public double furtherLeaves() {
        return keys.found() * (spannedByAProbe(index.leafBlocks()) - 1);
    }

    /** The part of its physical reads that it does not wait for one at a time. */
    double readAhead(double reads) {
        double further = index.readsAhead() ? furtherLeaves() : 0;
        return further == 0 ? 0 : Math.min(further, reads * further / (further + keys.landing()));
    }

    /** The visits to a table for the share of the entries that pass the filters which the index can apply. */
    public Operation.RowFetch fetching(Heap table, double passingShare) {
        double blocksNeeded = Occupancy.groupsHit(1, passingShare, entriesRead / spannedByAProbe(runs(table)));
        return new Operation.RowFetch(
                new Lookup(index, keys.finding(keys.foundShare() * blocksNeeded), entriesPerKey, entriesRead),
                new Heap(
                        table.name(),
                        table.blocks(),
                        table.clusteringFactor(),
                        blocksNeeded == 0 ? 0 : table.getsPerRow() * passingShare / blocksNeeded));
    }

    double tableReads(Heap table) {
        return table.getsPerRow() > 0 ? rowsFound() * table.getsPerRow() : keys.found() * spannedByAProbe(runs(table));
    }

    public double rowsFound() {
        return keys.found() * entriesRead;
    }

    /** The visits that the probes pay to each level of the index, from the root down. */
    List<Visits> visits() {
        List<Visits> visits = new ArrayList<>();
        for (int height = index.blevel(); height >= 0; height--) {
            visits.add(levelVisits(height));
        }

        return visits;
    }

    private Visits levelVisits(int height) {
        double blocks = index.blocksAt(height);
        // Keys outside the index all follow its edge, which adds at most one block.
        double touched = Math.max(Math.min(1, keys.probes()), touched(blocks, keys.distinct()));
        double count = keys.ascending() ? touched : Math.max(touched, keys.landing() * spannedByAProbe(blocks));
        return new Visits(index.name() + "/" + height, stretch(blocks, blocks * width()), count, touched);
    }

    List<Visits> tableVisits(Heap heap) {
        double runs = runs(heap);
        double runsTouched = touched(runs, keys.distinct() * keys.foundShare());
        double touched = Occupancy.groupsHit(heap.blocks(), runsTouched / runs, runs / heap.blocks());
        double count = keys.ascending() ? runsTouched : keys.found() * spannedByAProbe(runs);
        Visits all = new Visits(heap.name(), stretch(heap.blocks(), runs * width()), count, Math.min(touched, count));
        if (count < 2 * runsTouched || runs <= heap.blocks()) {
            return List.of(all);
        }
        // Where keys recur, a block that holds several wanted runs is visited more often than a block that holds one.
        double aloneShare = StrictMath.pow(1 - runsTouched / runs, runs / heap.blocks() - 1);
        return all.split(aloneShare * count, aloneShare * runsTouched);
    }

    private double runs(Heap heap) {
        return Math.max(1, Math.min(heap.clusteringFactor(), index.entries()));
    }

    /** How many parts one probe reads, when the index's entries are cut into that many equal parts. */
    private double spannedByAProbe(double parts) {
        return 1 + (entriesRead - 1) * Math.min(1, parts / Math.max(1, index.entries()));
    }

    /** How many of those parts some different keys of the range read between them. */
    private double touched(double parts, double differentKeys) {
        double keysInRange = Math.max(1, index.entries() * width() / entriesPerKey);
        double keysPerPart = (Math.max(1, index.entries() / parts) + entriesRead - 1) / entriesPerKey;
        double partsInRange = Math.max(1, parts * width());
        return Math.min(
                differentKeys * spannedByAProbe(parts),
                Occupancy.groupsHit(partsInRange, differentKeys / keysInRange, keysPerPart));
    }

    /** The range is at least wide enough for its keys. */
    private double width() {
        double needed = keys.distinct() * keys.foundShare() * entriesPerKey / Math.max(1, index.entries());
        return Math.min(1, Math.max(keys.range().width(), needed));
    }

    private Visits.Stretch stretch(double blocks, double wanted) {
        double length = Math.min(blocks, Math.max(1, wanted));
        return new Visits.Stretch(Math.min(keys.range().from() * blocks, blocks - length), length);
    }
}
