package goldilint.optimizer;

import goldilint.algebra.Filter;
import goldilint.catalog.Index;
import goldilint.estimate.Cardinality;
import goldilint.optimizer.PlanNode.Kind;
import goldilint.source.MissingInput;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads a table through a bitmap index, or through several indexes whose rowids are combined as bitmaps. */
final class BitmapPath {
    /** An OR with more alternatives than this is left to a scan, so that planning stays quick. */
    private static final int MOST_ALTERNATIVES = 256;

    private final TableAccess table;
    private final @Nullable Cardinality outer;
    private final boolean hinted;

    /** The rowids that some filters give, as a share of the table's rows. */
    private record Rowids(PlanNode node, List<Filter> filters, double share, boolean needsBitmaps) {}

    private BitmapPath(TableAccess table, @Nullable Cardinality outer) {
        this.table = table;
        this.outer = outer;
        this.hinted = table.optimizer.guide.asksFor(table.use, Kind.BITMAP_AND, null);
    }

    /** Null where one B-tree, or none, would be all that it reads. */
    static @Nullable PlanNode cheapest(TableAccess table, @Nullable Cardinality outer, Cardinality output) {
        if (table.filters.isEmpty() || table.table.indexes().isEmpty()) {
            return null;
        }
        BitmapPath path = new BitmapPath(table, outer);
        return path.mayNeedBitmaps() ? path.cheapest(output) : null;
    }

    /** One plain filter can search one B-tree at a time, which takes no bitmap. */
    private boolean mayNeedBitmaps() {
        boolean may = hinted || table.filters.size() > 1 || table.filters.get(0) instanceof Filter.AnyOf;
        for (Index index : table.indexes()) {
            may |= index.kind() == Index.Kind.BITMAP;
        }
        return may;
    }

    /** Adds the most selective bitmap next, for as long as that pays. */
    private @Nullable PlanNode cheapest(Cardinality output) {
        List<Rowids> candidates = new ArrayList<>(searches(table.filters));
        for (Filter filter : table.filters) {
            if (filter instanceof Filter.AnyOf any && any.alternatives().size() <= MOST_ALTERNATIVES) {
                either(any).ifPresent(candidates::add);
            }
        }
        candidates.sort(Comparator.comparingDouble(Rowids::share));
        List<Rowids> chosen = new ArrayList<>();
        PlanNode best = null;
        for (Rowids next : candidates) {
            if (chosen.stream().allMatch(each -> Collections.disjoint(each.filters(), next.filters()))) {
                chosen.add(next);
                PlanNode path = fetch(chosen, output);
                if (best == null || hinted || path.cost() < best.cost()) {
                    best = path;
                } else {
                    chosen.remove(chosen.size() - 1);
                }
            }
        }
        return chosen.size() > 1
                        || (chosen.size() == 1 && (hinted || chosen.get(0).needsBitmaps()))
                ? best
                : null;
    }

    private List<Rowids> searches(List<Filter> filters) {
        List<Rowids> found = new ArrayList<>();
        PlanGuide guide = table.optimizer.guide;
        for (Index index : table.indexes()) {
            IndexMatch match = IndexMatch.of(index, 0, table.use, filters, List.of());
            if (!match.isEmpty()
                    && !guide.bars(table.use, Kind.BITMAP_AND, index)
                    && (!hinted || guide.asksFor(table.use, Kind.BITMAP_AND, index))) {
                IndexPath path = new IndexPath(table, match, filters, outer, List.of(), 1);
                PlanNode node = path.stoppingAt(table.scale(), false, 0)
                        .search(Kind.INDEX_RANGE_SCAN, outer == null ? table.joinGuess : outer.guess());
                found.add(new Rowids(
                        node,
                        match.access(),
                        path.rowsFound() / node.starts() / table.sizes.rows(table.table),
                        index.kind() == Index.Kind.BITMAP));
            }
        }
        return found;
    }

    /** Absent unless each alternative has an index. */
    private Optional<Rowids> either(Filter.AnyOf any) {
        List<PlanNode> nodes = new ArrayList<>();
        double share = 0;
        for (List<Filter> alternative : any.alternatives()) {
            Rowids best = searches(alternative).stream()
                    .min(Comparator.comparingDouble(Rowids::share))
                    .orElse(null);
            if (best == null) {
                return Optional.empty();
            }
            nodes.add(best.node());
            share = Math.min(1, share + best.share());
        }
        return Optional.of(new Rowids(combined(Kind.BITMAP_OR, nodes, share), List.of(any), share, true));
    }

    private PlanNode combined(Kind kind, List<PlanNode> nodes, double share) {
        double rows = nodes.get(0).starts() * share * table.sizes.rows(table.table) * table.scale();
        return PlanNode.over(kind, nodes, table.filtered.withRows(Math.max(1, rows)), 0, null, null);
    }

    private PlanNode fetch(List<Rowids> chosen, Cardinality output) {
        double share = chosen.stream().mapToDouble(Rowids::share).reduce(1, (one, other) -> one * other);
        PlanNode rowids =
                combined(Kind.BITMAP_AND, chosen.stream().map(Rowids::node).toList(), share);
        List<PlanNode> searches =
                rowids.subtree().stream().filter(node -> node.access() != null).toList();
        List<Index> indexes = searches.stream()
                .map(node -> Objects.requireNonNull(
                        Objects.requireNonNull(node.access()).index()))
                .toList();
        boolean needsNoRow = table.use.projected().isEmpty() || indexes.size() == 1;
        if (needsNoRow && table.isCoveredBy(indexes)) {
            return rowids.returning(output);
        }
        double starts = rowids.starts();
        double rows = rowids.rows() / starts;
        double blocks = table.optimizer.estimator.blocksHolding(table.use, rows);
        double cost = table.optimizer
                .settings
                .costs()
                .bitmapFetch(starts, rows, table.sizes.rows(table.table), table.sizes.blocks(table.table));
        double gets = Math.max(blocks, rows * table.sizes.getsPerRow(table.table));
        MissingInput guess = searches.stream()
                .map(PlanNode::guess)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        return table.fetchByRowid(List.of(rowids), starts, starts * gets, blocks, rowids.cost() + cost, output, guess);
    }
}
