package goldilint.rule.plan;

import goldilint.algebra.Constants;
import goldilint.algebra.Expr;
import goldilint.algebra.Expr.ColumnRef;
import goldilint.algebra.Filter;
import goldilint.algebra.Filter.Comparison;
import goldilint.algebra.JoinPredicate;
import goldilint.algebra.Query;
import goldilint.algebra.QueryBlock;
import goldilint.algebra.TableUse;
import goldilint.algebra.sargable.SargableRewrite;
import goldilint.algebra.sargable.SargableRewrites;
import goldilint.catalog.ColumnType;
import goldilint.catalog.Partitioning;
import goldilint.catalog.TableStats;
import goldilint.catalog.Value;
import goldilint.estimate.ColumnDistribution;
import goldilint.estimate.ColumnKind;
import goldilint.estimate.JoinKey;
import goldilint.source.Dialect;
import goldilint.source.SourceSpan;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A filter or a join that holds a column inside a function, with its rewrite.
 *
 * @param written the conditions that the rewrite replaces
 * @param conditions those that stand for the rewrite in a plan
 */
record HiddenColumn(
        TableUse use, SargableRewrite rewrite, List<Filter> written, Expr subject, List<Comparison> conditions) {

    /** Only columns that an index or the partitioning could use. */
    static List<HiddenColumn> in(Query query, Dialect dialect) {
        List<HiddenColumn> found = new ArrayList<>();
        for (QueryBlock block : query.allBlocks()) {
            for (TableUse use : block.tables()) {
                Map<String, List<Comparison>> byColumn = new LinkedHashMap<>();
                for (Filter filter : use.filters()) {
                    if (filter instanceof Comparison test && isHidden(test, use)) {
                        byColumn.computeIfAbsent(test.column(), name -> new ArrayList<>())
                                .add(test);
                    }
                }
                byColumn.values().forEach(tests -> found.addAll(inFilters(use, tests, dialect)));
                block.predicates().forEach(predicate -> found.addAll(inJoin(use, predicate.filter(), dialect)));
            }
        }
        return found;
    }

    private static boolean isHidden(Comparison test, TableUse use) {
        Partitioning partitioning = use.table().partitioning();
        return !test.isBare()
                && ((partitioning != null && partitioning.columns().contains(test.column()))
                        || use.table().indexes().stream()
                                .anyMatch(index -> index.columns().contains(test.column())));
    }

    private static List<SargableRewrite> rewrites(TableUse use, List<Comparison> tests, Dialect dialect) {
        String name = tests.get(0).column();
        Value high = use.table().stats().column(name).high();
        return SargableRewrites.withConversions(
                ColumnKind.find(use.table(), name), ColumnDistribution.isDayKey(high), List.copyOf(tests), dialect);
    }

    private static List<HiddenColumn> inFilters(TableUse use, List<Comparison> tests, Dialect dialect) {
        List<HiddenColumn> found = new ArrayList<>();
        for (SargableRewrite rewrite : rewrites(use, tests, dialect)) {
            List<Comparison> written = tests.stream()
                    .filter(test -> rewrite.replacements().keySet().stream().anyMatch(test.span()::contains))
                    .toList();
            if (!written.isEmpty()) {
                List<SargableRewrite> typical = rewrites(
                        use,
                        written.stream()
                                .map(test -> withTypicalValue(test, use, dialect))
                                .toList(),
                        dialect);
                found.add(new HiddenColumn(
                        use,
                        rewrite,
                        List.copyOf(written),
                        written.get(0).subject(),
                        (typical.size() == 1 ? typical.get(0) : rewrite).conditions()));
            }
        }
        return found;
    }

    /** {@code TRUNC(day) = :d} asks for one day whatever its value, which a range between two unknown ends does not tell. */
    private static Comparison withTypicalValue(Comparison test, TableUse use, Dialect dialect) {
        TableStats.ColumnStats stats = use.table().stats().column(test.column());
        Value low = stats.low();
        Value high = stats.high();
        Filter.Operand operand =
                test.operands().isEmpty() ? null : test.operands().get(0);
        if (test.operator() != Filter.Operator.EQUAL
                || operand == null
                || operand.value() != null
                || operand.daysFromNow() != null
                || low == null
                || high == null
                || !low.hasPosition()
                || !high.hasPosition()) {
            return test;
        }
        double middle = ColumnDistribution.isDayKey(high)
                ? high.position()
                : Math.floor((low.position() + high.position()) / 2);
        SourceSpan span = operand.expr().span();
        Expr typical =
                new Expr.Literal(low.kind() == Value.Kind.DATE ? Value.date(middle) : Value.number(middle), span);
        Value value = Constants.operand(
                        test.subject().replace(ColumnRef.class, column -> typical), ColumnType.UNKNOWN, dialect)
                .value();
        return value == null
                ? test
                : new Comparison(
                        test.subject(),
                        test.operator(),
                        List.of(Constants.operand(new Expr.Literal(value, span), ColumnType.UNKNOWN, dialect)),
                        test.span(),
                        test.term());
    }

    /** To the table that is probed, the other side of a join is a value like any other. */
    private static List<HiddenColumn> inJoin(TableUse use, Filter predicate, Dialect dialect) {
        JoinKey key = JoinKey.of(predicate, source -> source == use.id())
                .filter(JoinKey::isEquality)
                .orElse(null);
        if (key == null || !(predicate instanceof Filter.ColumnComparison join)) {
            return List.of();
        }
        Comparison test = new Comparison(
                key.inner(),
                key.operator(),
                List.of(new Filter.Operand(key.outer(), null, null)),
                join.span(),
                join.term());
        return !isHidden(test, use)
                ? List.of()
                : rewrites(use, List.of(test), dialect).stream()
                        .map(rewrite ->
                                new HiddenColumn(use, rewrite, List.of(predicate), key.inner(), rewrite.conditions()))
                        .toList();
    }

    boolean isImplicit() {
        return subject instanceof Expr.Call call && call.isImplicit();
    }

    /** The query as it would be bound after the rewrite. */
    Query rewritten(Query query) {
        return query.withBlocks(QueryBlock.map(
                query.blocks(),
                block -> block.with(
                        block.sources().stream()
                                .map(source -> source instanceof TableUse table && table.id() == use.id()
                                        ? rewritten(table)
                                        : source)
                                .toList(),
                        block.predicates().stream().flatMap(this::rewritten).toList())));
    }

    private TableUse rewritten(TableUse table) {
        List<Filter> filters = new ArrayList<>(table.filters());
        if (filters.removeAll(written)) {
            filters.addAll(conditions);
        }
        return table.withFilters(filters);
    }

    private Stream<JoinPredicate> rewritten(JoinPredicate predicate) {
        return !written.contains(predicate.filter())
                ? Stream.of(predicate)
                : conditions.stream()
                        .map(each -> new Filter.ColumnComparison(
                                each.subject(),
                                each.operator(),
                                each.operands().get(0).expr(),
                                predicate.filter().span()))
                        .map(each -> new JoinPredicate(each, predicate.sources(), predicate.group()));
    }
}
