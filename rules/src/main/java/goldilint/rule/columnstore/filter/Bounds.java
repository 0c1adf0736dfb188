package goldilint.rule.columnstore.filter;

import goldilint.algebra.Constants;
import goldilint.algebra.Expr;
import goldilint.algebra.Expr.Call;
import goldilint.algebra.Expr.ColumnRef;
import goldilint.algebra.Filter;
import goldilint.algebra.Filter.Comparison;
import goldilint.algebra.Filter.Operand;
import goldilint.algebra.Filter.Operator;
import goldilint.algebra.ResultType;
import goldilint.algebra.SearchArgument;
import goldilint.algebra.sargable.Shift;
import goldilint.catalog.Column;
import goldilint.catalog.Table;
import goldilint.catalog.Value;
import goldilint.estimate.ColumnKind;
import goldilint.rule.columnstore.filter.Bound.Side;
import goldilint.source.Dialect;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the conditions that the engine can test against a rowgroup's lowest and highest value. */
final class Bounds {
    /** Synapse reads expressions as SQL Server does. */
    static final Dialect TSQL = Dialect.SQLSERVER;

    /** A prefix is taken to be short, which is the cautious guess. */
    private static final double PREFIX_SHARE = 0.1;

    private Bounds() {}

    static SortedMap<String, List<Bound>> of(Table table, List<Filter> filters) {
        SortedMap<String, List<Bound>> bounds = new TreeMap<>();
        byColumn(table, filters).forEach((column, comparisons) -> add(bounds, column, of(comparisons)));
        return bounds;
    }

    /** For the comparisons of one bare column. */
    static List<Bound> of(List<Comparison> comparisons) {
        Map<Boolean, List<Comparison>> byPattern =
                comparisons.stream().collect(Collectors.partitioningBy(each -> each.operator() == Operator.LIKE));
        SearchArgument argument = new SearchArgument(byPattern.getOrDefault(false, List.of()));
        List<Bound> bounds = new ArrayList<>(spanning(argument.values()));
        List<SearchArgument.Bound> ends = argument.bounds();
        ends.forEach(end -> bounds.add(end(end.lower() ? Side.LOWER : Side.UPPER, end.operand(), end.inclusive())));
        ends.forEach(upper -> ends.forEach(lower -> stretch(lower, upper).ifPresent(bounds::add)));
        if (!new SearchArgument(byPattern.getOrDefault(true, List.of()))
                .bounds()
                .isEmpty()) {
            bounds.add(new Bound.Share(PREFIX_SHARE));
        }
        return bounds;
    }

    /** The columns that are held to one value. */
    static Set<String> pinned(Table table, List<Filter> filters) {
        Map<String, List<Comparison>> columns = byColumn(table, filters);
        columns.values()
                .removeIf(
                        comparisons -> new SearchArgument(comparisons).values().size() != 1);
        return columns.keySet();
    }

    static void add(Map<String, List<Bound>> bounds, String column, List<Bound> more) {
        if (!more.isEmpty()) {
            bounds.merge(
                    column,
                    more,
                    (old, added) -> Stream.concat(old.stream(), added.stream()).toList());
        }
    }

    /** A comparison of the column itself, or of a function of it that the optimizer sees through. */
    static @Nullable Comparison bare(Table table, Comparison comparison) {
        Column column = ColumnKind.find(table, comparison.column());
        if (comparison.subject() instanceof Call call && !isHarmless(call, column)) {
            return null;
        }
        List<Operand> typed = comparison.operands().stream()
                .map(each -> each.value() == null ? each : Constants.operand(each.expr(), column.type(), TSQL))
                .toList();
        return new Comparison(comparison.subject().columns().get(0), comparison.operator(), typed, comparison.span());
    }

    private static Map<String, List<Comparison>> byColumn(Table table, List<Filter> filters) {
        Map<String, List<Comparison>> columns = new HashMap<>();
        for (Filter filter : filters) {
            Comparison bare = filter instanceof Comparison comparison ? bare(table, comparison) : null;
            if (bare != null) {
                columns.computeIfAbsent(bare.column(), name -> new ArrayList<>())
                        .add(bare);
            }
        }
        return columns;
    }

    /** Conversions that change no value get the benefit of the doubt. That of text to a number is none of them. */
    private static boolean isHarmless(Call call, Column column) {
        if (call.is("ISNULL")) {
            return !column.nullable() && call.argument(0) instanceof ColumnRef;
        } else if (call.targetType() == null || !(call.converted() instanceof ColumnRef)) {
            return false;
        }
        String target = ResultType.of(call, TSQL).name();
        String own = column.type().name();
        return target.equals(own)
                || (own.equals("DATE") && target.startsWith("DATETIME"))
                || (column.type().isInteger() && (target.equals("INT") || target.equals("BIGINT")));
    }

    /** A list is taken to read everything from its lowest value to its highest. */
    private static List<Bound> spanning(List<Operand> values) {
        int n = values.size();
        if (n == 0) {
            return List.of();
        } else if (values.stream().anyMatch(each -> each.position() == null)
                && (n > 1 || values.get(0).daysFromNow() == null)) {
            // On average, this is the share that lies between the lowest and the highest of n random values.
            return List.of(n == 1 ? new Bound.Stretch(0) : new Bound.Share((n - 1.0) / (n + 1)));
        }
        Comparator<Operand> order = Comparator.comparing(each -> Objects.requireNonNull(each.position()));
        return List.of(
                end(Side.LOWER, Collections.min(values, order), true),
                end(Side.UPPER, Collections.max(values, order), true));
    }

    private static Bound end(Side side, Operand operand, boolean inclusive) {
        Value value = operand.value();
        Double daysFromNow = operand.daysFromNow();
        if (value != null && value.hasPosition()) {
            return new Bound.Fixed(side, value, inclusive);
        }
        return daysFromNow == null ? new Bound.Variable(side) : new Bound.Recent(side, daysFromNow, inclusive);
    }

    /** {@code d >= @day AND d < DATEADD(day, 7, @day)} asks for a week, wherever it lies. */
    private static Optional<Bound> stretch(SearchArgument.Bound lower, SearchArgument.Bound upper) {
        if (!lower.lower() || upper.lower() || upper.operand().value() != null) {
            return Optional.empty();
        }
        Offset from = Offset.of(lower.operand().expr());
        Offset to = Offset.of(upper.operand().expr());
        return from.base().sameAs(to.base()) && to.days() > from.days()
                ? Optional.of(new Bound.Stretch(to.days() - from.days() + (upper.inclusive() ? 1 : 0)))
                : Optional.empty();
    }

    /** An operand as another expression plus some days. */
    private record Offset(Expr base, double days) {
        static Offset of(Expr operand) {
            Shift shift = operand.is("DATEADD") ? Shift.of(operand, TSQL) : null;
            if (shift == null) {
                return new Offset(operand, 0);
            }
            Offset inner = of(shift.base());
            return new Offset(inner.base, inner.days + shift.days());
        }
    }
}
