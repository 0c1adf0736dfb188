package goldilint.rule.columnstore.filter;

import goldilint.algebra.Equijoin;
import goldilint.algebra.Expr;
import goldilint.algebra.QueryBlock;
import goldilint.algebra.RowSource;
import goldilint.algebra.SearchArgument;
import goldilint.algebra.TableUse;
import goldilint.catalog.Column;
import goldilint.catalog.Index;
import goldilint.catalog.Partitioning;
import goldilint.catalog.Table;
import goldilint.estimate.ColumnKind;
import goldilint.estimate.PartitionPruning;
import goldilint.estimate.SegmentSizes;
import goldilint.estimate.Selectivity;
import goldilint.estimate.TableSize;
import goldilint.estimate.UniqueKeys;
import goldilint.sim.columnstore.RowgroupSize;
import goldilint.source.Origin;
import goldilint.source.Sourced;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** How much of a heap or B-tree one block of a statement needs, and what it reads for that today. */
public record RowstoreAccess(QueryBlock block, TableUse use, SegmentSizes sizes) {
    /** It needs fewer rows than the smallest rowgroup holds, or just one end of a column: a B-tree's job. */
    boolean isLookup() {
        double share = keptShare(use);
        for (Equijoin join : Equijoin.of(block, use)) {
            share = Math.min(share, joinedShare(join));
        }
        QueryBlock.Output output = block.output();
        List<Expr> groupBy = output.groupBy();
        boolean firstRows =
                block.rowLimit() != null && groupBy == null && output.distinct() == null && !output.windows();
        boolean oneEnd = groupBy != null
                && groupBy.isEmpty()
                && !output.aggregates().isEmpty()
                && output.aggregates().stream().allMatch(call -> call.is("MIN") || call.is("MAX"));
        return firstRows || oneEnd || share * sizes.rows(use.table()) < RowgroupSize.MICROSOFT.leastLoadedRows();
    }

    public Set<String> columns() {
        Set<String> columns = new TreeSet<>(use.projected());
        columns.addAll(use.filtered());
        return columns;
    }

    /** By the cheapest path. It is assumed where a guessed share of an index or of the partitions is the cheapest. */
    public Sourced<Double> bytes() {
        Table table = use.table();
        TableSize size = sizes.of(table);
        Sourced<Double> pruned = prunedShare();
        Sourced<Double> least = new Sourced<>(size.bytes() * pruned.value(), pruned.origin());
        boolean guessed = false;
        for (Index index : table.indexes()) {
            if (index.usable() && index.kind() != Index.Kind.OTHER) {
                boolean covers = index.kind() == Index.Kind.CLUSTERED
                        || table.columnsIn(index).containsAll(columns());
                Sourced<Double> range = rangeShare(index.columns());
                double pages = covers ? sizes.tree(table, index).leafBlocks() : sizes.rows(table);
                double bytes = pages
                        * Math.min(range.value(), pruned.value())
                        * size.layout().blockBytes();
                least = bytes < least.value() ? new Sourced<>(bytes, least.origin()) : least;
                guessed |= range.isAssumed() || index.filter() != null;
            }
        }
        return guessed ? Sourced.assumed(least.value()) : least;
    }

    /** Written on the bare column, one of its filters would seek or prune: that is the cure to try first. */
    boolean hidesKey() {
        Table table = use.table();
        return Rewrite.sargable(use).stream()
                .anyMatch(rewrite -> isLeadingColumn(rewrite.column())
                        || PartitionPruning.isKeyAmong(List.of(rewrite.column()), table));
    }

    private Sourced<Double> prunedShare() {
        Partitioning partitioning = use.table().partitioning();
        if (partitioning == null) {
            return new Sourced<>(1.0, Origin.DDL);
        }
        Sourced<Double> own = sizes.pruning(use).share();
        Sourced<Double> range = rangeShare(partitioning.columns());
        double joined = Math.max(range.value(), 1 / PartitionPruning.countOf(use.table()));
        return PartitionPruning.filtersOnKey(use).isEmpty() ? new Sourced<>(joined, range.origin()) : own;
    }

    /** The part of a key's order that filters and joins leave. A later column counts only after equalities. */
    private Sourced<Double> rangeShare(List<String> key) {
        double share = 1;
        boolean guessed = false;
        for (String column : key) {
            SearchArgument argument = SearchArgument.on(column, use.filters());
            List<Sourced<Double>> kept = new ArrayList<>();
            if (argument.isRange() || !argument.values().isEmpty()) {
                kept.add(Selectivity.of(use.table(), argument.filters()));
            }
            Equijoin.of(block, use).stream()
                    .filter(join -> join.column().equals(column))
                    .flatMap(join -> join.restrictedBy(block).stream())
                    .forEach(other -> kept.add(Selectivity.of(other.table(), other.filters())));
            share *= kept.stream().mapToDouble(Sourced::value).min().orElse(1);
            guessed |= kept.stream().anyMatch(Sourced::isAssumed);
            if (kept.isEmpty() || argument.isRange()) {
                break;
            }
        }
        return new Sourced<>(share, guessed ? Origin.ASSUMED : Origin.DDL);
    }

    /** The share of this table's rows that find a partner. */
    private double joinedShare(Equijoin join) {
        Table table = use.table();
        boolean unique = UniqueKeys.identifiesARow(table, join.column());
        TableUse other = block.tables().stream()
                .filter(each -> each.id() == join.otherSource())
                .findFirst()
                .orElse(null);
        if (other == null || sizes.of(other.table()).isUnknown()) {
            // A few keys from a temporary table or a parameter are as likely as many.
            return unique
                            || (other != null
                                    && keptShare(other) * sizes.rows(other.table()) <= 1
                                    && isKey(table, join.column()))
                    ? 0
                    : 1;
        }
        if (other.role() != RowSource.Role.INNER && other.role() != RowSource.Role.SEMI) {
            return 1;
        }
        Long distinct = unique
                ? Long.valueOf((long) sizes.rows(table))
                : table.stats().column(join.column()).distinct();
        double kept = keptShare(other);
        return distinct == null ? kept : Math.min(kept, kept * sizes.rows(other.table()) / Math.max(1, distinct));
    }

    /** Without statistics, one value of a key column is taken to be one row. */
    private double keptShare(TableUse of) {
        Table table = of.table();
        boolean byKey = Bounds.pinned(table, of.filters()).stream()
                .anyMatch(column -> table.stats().column(column).distinct() == null && isKey(table, column));
        return Math.max(byKey ? 0 : Selectivity.of(table, of.filters()).value(), 1 / sizes.rows(table));
    }

    private static boolean isKey(Table table, String name) {
        Column column = ColumnKind.find(table, name);
        return ColumnKind.holdsKeys(column) && !ColumnKind.holdsDates(column);
    }

    private boolean isLeadingColumn(String column) {
        return use.table().indexes().stream()
                .anyMatch(index -> index.usable() && index.columns().indexOf(column) == 0);
    }
}
