package goldilint.estimate;

import goldilint.algebra.Expr;
import goldilint.algebra.Expr.ColumnRef;
import goldilint.algebra.Filter;
import goldilint.algebra.Query;
import goldilint.algebra.RowSource;
import goldilint.algebra.SearchArgument;
import goldilint.algebra.TableUse;
import goldilint.catalog.Table;
import goldilint.sim.join.Occupancy;
import goldilint.source.MissingInput;
import goldilint.source.Origin;
import goldilint.source.Sourced;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Estimates the rows of one statement's tables, filters and groupings. */
public final class Estimator {
    /** The rows that share a value where no statistic tells, as Oracle has it for a column without statistics. */
    private static final double DEFAULT_ROWS_A_VALUE = 32;

    private final SegmentSizes sizes;
    private final Map<Integer, RowSource> sources = new HashMap<>();
    private final IdentityHashMap<TableUse, PartitionPruning> pruning = new IdentityHashMap<>();
    private final Map<List<Object>, Optional<BaseColumn>> baseColumns = new HashMap<>();

    // The search for a join order asks about the same expressions thousands of times.
    private final IdentityHashMap<Expr, Optional<BaseColumn>> baseColumnsByExpression = new IdentityHashMap<>();
    private final Map<List<BaseColumn>, KeyColumns> filteredKeys = new HashMap<>();
    private final Map<List<BaseColumn>, KeyColumns> indexedKeys = new HashMap<>();

    /** The column of a table that an expression passes on unchanged. */
    record BaseColumn(TableUse use, ColumnDistribution values) {
        /** There is one for each column, so identity will do, and is quick. */
        @Override
        public boolean equals(@Nullable Object other) {
            return this == other;
        }

        @Override
        public int hashCode() {
            return 31 * use.id() + values.name().hashCode();
        }
    }

    public Estimator(Query query, SegmentSizes sizes) {
        this.sizes = sizes;
        query.sources().forEach(source -> sources.put(source.id(), source));
    }

    public SegmentSizes sizes() {
        return sizes;
    }

    public PartitionPruning pruning(TableUse use) {
        return pruning.computeIfAbsent(use, sizes::pruning);
    }

    /** The share of a table's rows that some of its filters keep, inside the partition that the statement names. */
    public Sourced<Double> selectivity(TableUse use, List<Filter> filters) {
        Sourced<Double> kept = Selectivity.of(use.table(), filters);
        if (use.table().partitioning() == null && use.reference().partition() == null) {
            return kept;
        }
        PartitionPruning pruned = pruning(use);
        List<Filter> onKey = PartitionPruning.filtersOnKey(use);
        if (use.reference().partition() != null && onKey.isEmpty()) {
            return new Sourced<>(kept.value() * pruned.share().value(), kept.origin());
        } else if (pruned.share().origin() != Origin.SNAPSHOT || !pruned.settled() || !filters.containsAll(onKey)) {
            return kept;
        }
        // The partitions' own sizes say more about their key than an even spread does.
        List<Filter> others =
                filters.stream().filter(filter -> !onKey.contains(filter)).toList();
        Sourced<Double> inside = Selectivity.of(use.table(), others);
        boolean whole = pruned.segments().stream()
                .allMatch(segment -> segment.declared() != null
                        && segment.declared().listed().size() == 1);
        double share = pruned.share().value() * inside.value();
        return whole && inside.value() * sizes.rows(use.table()) > 1
                ? new Sourced<>(share, inside.isAssumed() ? Origin.ASSUMED : Origin.SNAPSHOT)
                : new Sourced<>(Math.min(kept.value(), pruned.share().value()), kept.origin());
    }

    /** The rows of a table that pass its filters: never fewer than one, as in Oracle's plans. */
    public Cardinality filtered(TableUse use, List<Filter> filters) {
        Table table = use.table();
        TableSize size = sizes.of(table);
        Sourced<Double> kept = selectivity(use, filters);
        boolean byKey = Double.isFinite(UniqueKeys.mostRows(table, filters));
        MissingInput guess = byKey
                ? null
                : size.isUnknown() || size.isEmpty()
                        ? MissingInput.TABLE_SIZE
                        : kept.isAssumed() || size.rows().isAssumed() ? MissingInput.COLUMN_STATISTICS : null;
        double rows = Math.max(1, sizes.rows(table) * kept.value());
        boolean wholeRow = use.projected().size() >= table.columns().all().size();
        double rowBytes = wholeRow
                ? size.rowBytes().value()
                : Math.min(size.rowBytes().value(), RowWidth.of(table, use.projected()));
        Origin origin = guess != null
                ? Origin.ASSUMED
                : byKey ? Origin.DDL : size.rows().origin();
        return new Cardinality(
                rows, rowBytes, origin, guess, Map.of(use.id(), rows), new Cardinality.Order(use.id(), null));
    }

    /** The share of some joined rows that predicates keep. */
    public Sourced<Double> selectivity(List<Filter> predicates) {
        return Selectivity.of(
                column -> baseColumn(column).map(BaseColumn::values).orElse(null), predicates);
    }

    /** How many different values some expressions take among some rows. */
    public Sourced<Double> distinct(List<Expr> expressions, Cardinality among) {
        Map<Integer, List<ColumnRef>> bySource = new TreeMap<>();
        boolean assumed = false;
        for (Expr expression : expressions) {
            for (ColumnRef column : expression.columns()) {
                bySource.computeIfAbsent(column.source(), id -> new ArrayList<>())
                        .add(column);
            }
            // A function may map many values of its column to one.
            assumed |= expression instanceof Expr.Call;
        }

        double combinations = 1;
        for (Map.Entry<Integer, List<ColumnRef>> source : bySource.entrySet()) {
            double rows = Math.min(among.rows(), among.sourceRows().getOrDefault(source.getKey(), among.rows()));
            KeyColumns key = keyColumns(source.getValue(), true);
            combinations *= key.isKnown() ? key.distinctAmong(rows) : Math.max(1, rows / DEFAULT_ROWS_A_VALUE);
            assumed |= !key.isKnown();
        }
        return new Sourced<>(
                Math.max(1, Math.min(among.rows(), combinations)), assumed ? Origin.ASSUMED : Origin.SNAPSHOT);
    }

    /** The blocks in which some of a table's filtered rows lie: side by side if it is stored in a filter's order. */
    public double blocksHolding(TableUse use, double rows) {
        Table table = use.table();
        double read = pruning(use).share().value();
        double blocks = Math.max(1, sizes.blocks(table) * Math.min(read, clusteredShare(use, "")));
        double rowsPerBlock = Math.max(1, sizes.rows(table) / sizes.blocks(table));
        return Math.min(Math.max(1, rows), Occupancy.groupsHit(blocks, rows / (blocks * rowsPerBlock), rowsPerBlock));
    }

    /**
     * The share of a table in which its filtered rows lie, going by filters on columns other than the given one. If a
     * table is in the order of two columns, such as a date and a serial number, a range of one is a range of the other.
     */
    double clusteredShare(TableUse use, String otherThan) {
        List<Filter> ordered = new ArrayList<>();
        for (String column : use.filtered()) {
            SearchArgument argument = SearchArgument.on(column, use.filters());
            if (!column.equals(otherThan)
                    && (argument.values().size() == 1 || argument.isRange())
                    && liesInOrderOf(use, column)) {
                ordered.addAll(argument.filters());
            }
        }
        return ordered.isEmpty() ? 1 : Selectivity.of(use.table(), ordered).value();
    }

    boolean liesInOrderOf(TableUse use, String column) {
        return sizes.of(use.table()).showsOrderOf(use.table(), column);
    }

    @Nullable
    RowSource source(int id) {
        return sources.get(id);
    }

    /** @param filtered with what the table's filters leave of them, and not as an index on them holds them */
    KeyColumns keyColumns(List<? extends Expr> expressions, boolean filtered) {
        List<BaseColumn> columns = new ArrayList<>(expressions.size());
        for (Expr expression : expressions) {
            BaseColumn column = baseColumn(expression).orElse(null);
            if (column == null
                    || (!columns.isEmpty()
                            && column.use().id() != columns.get(0).use().id())) {
                return KeyColumns.UNKNOWN;
            }
            columns.add(column);
        }
        Map<List<BaseColumn>, KeyColumns> known = filtered ? filteredKeys : indexedKeys;
        KeyColumns key = known.get(columns);
        if (key == null) {
            key = KeyColumns.of(columns, sizes, filtered);
            known.put(columns, key);
        }
        return key;
    }

    /** Follows a column through views with one branch. */
    private Optional<BaseColumn> baseColumn(Expr expression) {
        Optional<BaseColumn> found = baseColumnsByExpression.get(expression);
        if (found == null) {
            found = findBaseColumn(expression);
            baseColumnsByExpression.put(expression, found);
        }
        return found;
    }

    private Optional<BaseColumn> findBaseColumn(Expr expression) {
        if (!(expression instanceof ColumnRef column)) {
            return expression instanceof Expr.Call call && call.isImplicit()
                    ? baseColumn(call.argument(0))
                    : Optional.empty();
        }
        RowSource source = sources.get(column.source());
        if (source instanceof RowSource.Derived view) {
            RowSource.ViewColumn inner = view.columns().get(column.name());
            return inner == null || inner.values().size() > 1
                    ? Optional.empty()
                    : baseColumn(inner.values().get(0));
        }
        return source instanceof TableUse use
                ? baseColumns.computeIfAbsent(
                        List.of(use.id(), column.name()),
                        key -> Optional.of(new BaseColumn(use, new ColumnDistribution(use.table(), column.name()))))
                : Optional.empty();
    }
}
