package goldilint.engine.movement;

import goldilint.algebra.Expr;
import goldilint.algebra.Filter;
import goldilint.algebra.Query;
import goldilint.algebra.QueryBlock;
import goldilint.algebra.ResultType;
import goldilint.algebra.RowSource;
import goldilint.algebra.TableUse;
import goldilint.catalog.ColumnType;
import goldilint.catalog.Distribution;
import goldilint.catalog.Table;
import goldilint.engine.Move;
import goldilint.engine.Skew;
import goldilint.estimate.RowWidth;
import goldilint.source.Dialect;
import goldilint.source.Origin;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The expressions of one statement: how wide each is, which stored columns it passes on, and what still needs it. */
final class QueryValues {
    private final TableSkews skews;
    private final Map<Integer, RowSource> sources = new HashMap<>();
    private final Map<Integer, QueryBlock> blocks = new HashMap<>();

    /** For each row source, the predicates that relate it to another. */
    private final Map<Integer, List<Filter>> predicates = new HashMap<>();

    /** The columns that something other than those predicates reads. */
    private final Set<String> returned = new HashSet<>();

    private final Map<List<Object>, HashKey> columns = new HashMap<>();

    QueryValues(Query query, TableSkews skews) {
        this.skews = skews;
        for (QueryBlock block : query.allBlocks()) {
            for (RowSource source : block.sources()) {
                sources.put(source.id(), source);
                blocks.put(source.id(), block);
            }
            block.predicates().forEach(predicate -> index(predicate.filter()));
            block.tables().forEach(use -> use.filters().forEach(this::index));
            QueryBlock.Output output = block.output();
            Stream.of(
                            output.selected().stream()
                                    .map(QueryBlock.Selected::value)
                                    .toList(),
                            Objects.requireNonNullElse(output.groupBy(), List.<Expr>of()),
                            output.aggregates(),
                            output.orderBy().stream().map(Expr.SortKey::value).toList())
                    .flatMap(List::stream)
                    .flatMap(value -> value.columns().stream())
                    .forEach(column -> returned.add(idOf(column)));
        }
    }

    private void index(Filter predicate) {
        List<Integer> read = predicate.columns().stream()
                .map(Expr.ColumnRef::source)
                .distinct()
                .toList();
        if (read.size() > 1) {
            read.forEach(id ->
                    predicates.computeIfAbsent(id, key -> new ArrayList<>()).add(predicate));
        }
    }

    @Nullable
    QueryBlock blockOf(@Nullable RowSource source) {
        return source == null ? null : blocks.get(source.id());
    }

    /** The predicates that relate some row sources to others, those of a correlated subquery included. */
    List<Filter> leaving(Set<Integer> ids) {
        return ids.stream()
                .sorted()
                .flatMap(id -> predicates.getOrDefault(id, List.of()).stream())
                .filter(predicate -> !isWithin(predicate, ids))
                .distinct()
                .toList();
    }

    static boolean isWithin(Filter predicate, Set<Integer> ids) {
        return predicate.columns().stream().allMatch(column -> ids.contains(column.source()));
    }

    /** Whether a column must travel on once the given row sources have been joined. */
    boolean isNeededAfter(Expr.ColumnRef column, Set<Integer> joined) {
        return returned.contains(idOf(column))
                || predicates.getOrDefault(column.source(), List.of()).stream()
                        .anyMatch(predicate -> !isWithin(predicate, joined)
                                && predicate.columns().stream().anyMatch(column::sameAs));
    }

    List<HashKey> keys(List<? extends Expr> values) {
        return values.stream().map(value -> key(value, true)).toList();
    }

    HashKey key(Expr value, boolean withNulls) {
        if (value instanceof Expr.ColumnRef column) {
            List<Object> id = List.of(idOf(column), withNulls);
            HashKey known = columns.get(id);
            if (known == null) {
                known = column(column, withNulls);
                columns.put(id, known);
            }
            return known;
        } else if (value instanceof Expr.Call call && call.isImplicit()) {
            // The join works the conversion out from the types.
            return key(call.argument(0), withNulls);
        }
        ColumnType type = ResultType.of(value, Dialect.SYNAPSE);
        double bytes = type.equals(ColumnType.UNKNOWN)
                ? value.columns().stream()
                        .mapToDouble(each -> key(each, true).bytes())
                        .max()
                        .orElse(RowWidth.inTsqlRow(type))
                : RowWidth.inTsqlRow(value.is("SUM") && type.scale() != null ? new ColumnType("DECIMAL", 38, 0) : type);
        return new HashKey(idOf(value), type, bytes, List.of(), Double.NaN);
    }

    private HashKey column(Expr.ColumnRef column, boolean withNulls) {
        RowSource source = sources.get(column.source());
        String name = column.name();
        if (source instanceof TableUse use && use.table().columns().find(name).isPresent()) {
            Skew skew =
                    withNulls ? skews.of(use.table(), Distribution.hash(name)) : skews.withoutNulls(use.table(), name);
            // A filter on the column may leave out its frequent values.
            boolean unknown = skew.origin() == Origin.ASSUMED || use.filtered().contains(name);
            return new HashKey(
                    idOf(column),
                    column.type(),
                    bytes(use.table(), name),
                    List.of(new Move.TableColumn(use.table(), name)),
                    unknown ? Double.NaN : skew.multiple());
        }
        List<Expr> inside = source instanceof RowSource.Derived view ? valuesOf(view, name) : List.of();
        return inside.isEmpty()
                ? new HashKey(idOf(column), column.type(), RowWidth.inTsqlRow(column.type()), List.of(), Double.NaN)
                : merged(
                        idOf(column),
                        inside.stream().map(value -> key(value, withNulls)).toList());
    }

    /** One column of several branches. */
    static HashKey merged(String id, List<HashKey> branches) {
        return new HashKey(
                id,
                branches.get(0).type(),
                branches.stream().mapToDouble(HashKey::bytes).max().orElse(0),
                branches.stream()
                        .flatMap(key -> key.columns().stream())
                        .distinct()
                        .toList(),
                branches.size() == 1 ? branches.get(0).fullest() : Double.NaN);
    }

    /** A view's column in each branch. Those behind a star are found by their position. */
    private static List<Expr> valuesOf(RowSource.Derived view, String name) {
        RowSource.ViewColumn named = view.columns().get(name);
        if (named != null) {
            return named.values();
        }
        int at = view.branches().get(0).output().selected().stream()
                .map(QueryBlock.Selected::name)
                .toList()
                .indexOf(name);
        return view.branches().stream()
                .map(branch -> branch.output().selected())
                .filter(selected -> at >= 0 && at < selected.size())
                .map(selected -> selected.get(at).value())
                .toList();
    }

    /** The bytes of the values that are used. */
    double bytes(List<? extends Expr> values) {
        return values.stream()
                .filter(value -> !(value instanceof Expr.Keyword))
                .mapToDouble(value -> key(value, true).bytes())
                .sum();
    }

    static double bytes(Table table, String column) {
        return Objects.requireNonNullElse(table.stats().column(column).averageBytes(), (double)
                RowWidth.inTsqlRow(table.columns().typeOf(column)));
    }

    private static String idOf(Expr value) {
        if (value instanceof Expr.ColumnRef column) {
            return HashKey.idOf(column.source(), column.name());
        } else if (value instanceof Expr.Call call && !call.name().startsWith("(")) {
            return call.name()
                    + call.arguments().stream().map(QueryValues::idOf).toList();
        } else if (value instanceof Expr.Literal literal) {
            return String.valueOf(literal.value());
        }
        return value instanceof Expr.Keyword keyword
                ? keyword.text()
                : "@" + value.span().start()
                        + value.columns().stream().map(QueryValues::idOf).toList();
    }
}
