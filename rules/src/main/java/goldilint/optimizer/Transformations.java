package goldilint.optimizer;

import goldilint.algebra.Expr;
import goldilint.algebra.Expr.ColumnRef;
import goldilint.algebra.Filter;
import goldilint.algebra.JoinGroup;
import goldilint.algebra.JoinPredicate;
import goldilint.algebra.Query;
import goldilint.algebra.QueryBlock;
import goldilint.algebra.RowSource;
import goldilint.algebra.RowSource.Role;
import goldilint.algebra.TableUse;
import goldilint.estimate.JoinKey;
import goldilint.estimate.UniqueKeys;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rewrites by which Oracle does without some of a block's tables (Bellamkonda and others, "Enhanced Subquery
 * Optimizations in Oracle", and the SQL Tuning Guide on join elimination).
 */
final class Transformations {
    private final Query query;
    private final Set<String> notes;

    final List<RowSource> sources;
    final List<JoinPredicate> predicates;
    final List<QueryBlock.Subquery> subqueries;

    /** A window function over the block's rows has taken the place of a subquery. */
    boolean addsWindow;

    Transformations(Query query, QueryBlock block, List<JoinPredicate> pushed, Set<String> notes) {
        this.query = query;
        this.notes = notes;
        this.sources = new ArrayList<>(block.sources());
        this.predicates = new ArrayList<>(block.predicates());
        this.subqueries = new ArrayList<>(block.subqueries());
        predicates.addAll(pushed);
    }

    /** Keeps just the tables that a supplied plan reads. */
    void keepOnly(Predicate<TableUse> read) {
        remove(sources.stream()
                .filter(source -> source instanceof TableUse use && !read.test(use))
                .toList());
    }

    void apply(QueryBlock block) {
        for (int at = sources.size() - 1; at >= 0 && sources.size() > 1; at--) {
            if (sources.get(at) instanceof TableUse use && isNeedless(use) && !query.changes(use)) {
                notes.add("The join to " + use.table().name() + " is eliminated, since it cannot change the result.");
                remove(List.of(use));
            }
        }
        Set<JoinGroup> merged = new LinkedHashSet<>();
        for (RowSource source : sources) {
            if (source.group().subquery() != null) {
                merged.add(source.group());
            }
        }
        for (JoinGroup group : merged) {
            List<RowSource> members = sources.stream()
                    .filter(source -> source.group().isIn(group))
                    .toList();
            if (members.size() == 1 && members.get(0) instanceof TableUse use && isCoalesced(use)) {
                notes.add("Two subqueries on " + use.table().name()
                        + " are coalesced, so that it is read once for both.");
                remove(members);
            } else if (!members.isEmpty() && isWindow(group, members)) {
                addsWindow = true;
                remove(members);
            }
        }
        addsWindow |= subqueries.removeIf(subquery -> isWindow(subquery, block));
        if (addsWindow) {
            notes.add("A subquery on the same rows as its query is replaced by a window function.");
        }
    }

    private void remove(List<RowSource> gone) {
        Set<Integer> ids = gone.stream().map(RowSource::id).collect(Collectors.toSet());
        sources.removeIf(source -> ids.contains(source.id()));
        predicates.removeIf(predicate -> !Collections.disjoint(predicate.sources(), ids));
    }

    /** It is joined on a unique key, and either that join is outer or a foreign key promises each row its match. */
    private boolean isNeedless(TableUse use) {
        if (!use.joinedOnly() && (use.role() != Role.INNER || !use.filters().isEmpty())) {
            return false;
        }
        List<String> own = new ArrayList<>();
        List<ColumnRef> others = new ArrayList<>();
        for (JoinPredicate predicate : predicatesOn(use)) {
            JoinKey key = equality(predicate, use);
            if (key == null || !predicate.group().equals(use.group()) || !(key.inner() instanceof ColumnRef column)) {
                return false;
            }
            own.add(column.name());
            others.addAll(key.outer() instanceof ColumnRef other ? List.of(other) : List.of());
        }
        if (own.isEmpty() || !UniqueKeys.isAmong(own, use.table())) {
            return false;
        } else if (use.role() == Role.OUTER
                && sources.stream()
                                .filter(source -> source.group().isIn(use.group()))
                                .count()
                        == 1) {
            return use.joinedOnly();
        }
        // The child's foreign key can stand in for the parent's key.
        boolean unused = use.joinedOnly()
                || (use.role() == Role.INNER && subqueries.isEmpty() && own.containsAll(use.projected()));
        return unused
                && use.role() != Role.ANTI
                && use.filters().isEmpty()
                && others.size() == own.size()
                && sources.stream()
                        .anyMatch(source -> source instanceof TableUse child
                                && others.stream().allMatch(column -> column.source() == child.id())
                                && references(child, others, use));
    }

    private static boolean references(TableUse child, List<ColumnRef> columns, TableUse parent) {
        Set<String> names = columns.stream().map(ColumnRef::name).collect(Collectors.toSet());
        return child.table().constraints().stream()
                .anyMatch(key -> key.enforced()
                        && !key.deferrable()
                        && key.references() != null
                        && key.references().name().equals(parent.table().name().name())
                        && Set.copyOf(key.columns()).equals(names));
    }

    /** An EXISTS beside this NOT EXISTS reads the same table with the same correlation, and no fewer rows. */
    private boolean isCoalesced(TableUse use) {
        return use.role() == Role.ANTI
                && sources.stream()
                        .anyMatch(source -> source instanceof TableUse other
                                && other.role() == Role.SEMI
                                && other.table().equals(use.table())
                                && sources.stream()
                                                .filter(each -> each.group().isIn(other.group()))
                                                .count()
                                        == 1
                                && containsAll(conditionsOf(use), conditionsOf(other), Map.of(other.id(), use.id())));
    }

    /** An aggregate over some of the block's own tables, which the block narrows only by the correlation columns. */
    private boolean isWindow(JoinGroup group, List<RowSource> members) {
        JoinGroup.Merged subquery = Objects.requireNonNull(group.subquery());
        if (group.role() != Role.SCALAR
                || subquery.clause() != JoinGroup.Clause.WHERE
                || subquery.aggregates().isEmpty()
                || query.kind() == Query.Kind.UPDATE
                || query.kind() == Query.Kind.DELETE) {
            return false;
        }
        Map<Integer, Integer> twins = twinsOf(
                members,
                sources.stream().filter(source -> source.role() == Role.INNER).toList());
        if (twins.size() < members.size()) {
            return false;
        }
        List<Filter> inner = predicates.stream()
                .filter(each -> each.group().equals(group))
                .map(JoinPredicate::filter)
                .toList();
        List<Filter> outer = predicates.stream()
                .filter(each -> each.group().role() == Role.INNER
                        && !Optimizer.waitsForSubquery(each)
                        && !Collections.disjoint(each.sources(), twins.values()))
                .map(JoinPredicate::filter)
                .toList();
        List<Filter> needed = inner.stream()
                .filter(each -> !(each instanceof Filter.ColumnComparison test
                        && test.operator() == Filter.Operator.EQUAL
                        && renamed(test.left(), twins).sameAs(renamed(test.right(), twins))))
                .toList();
        return containsAll(outer, needed, twins) && containsAll(needed, outer, twins) && !inner.isEmpty();
    }

    /** An aggregate over all that a grouping block reads. */
    private boolean isWindow(QueryBlock.Subquery subquery, QueryBlock block) {
        List<QueryBlock> inner = QueryBlock.withInner(subquery.branches());
        QueryBlock first = subquery.branches().get(0);
        if (first.output().aggregates().isEmpty()
                || subquery.branches().size() > 1
                || !QueryBlock.outerColumns(subquery.branches()).isEmpty()) {
            return false;
        }
        List<QueryBlock> views = QueryBlock.withInner(sources.stream()
                .flatMap(source -> source instanceof RowSource.Derived view ? view.branches().stream() : Stream.empty())
                .toList());
        List<RowSource> wanted = inner.stream()
                .flatMap(each -> each.tables().stream())
                .map(RowSource.class::cast)
                .toList();
        List<RowSource> grouped = groups(block)
                ? List.copyOf(block.tables())
                : views.stream()
                        .filter(Transformations::groups)
                        .flatMap(each -> each.tables().stream())
                        .map(RowSource.class::cast)
                        .toList();
        return !wanted.isEmpty()
                && wanted.size() == grouped.size()
                && twinsOf(wanted, grouped).size() == wanted.size();
    }

    private static boolean groups(QueryBlock block) {
        List<Expr> keys = block.output().groupBy();
        return keys != null && !keys.isEmpty();
    }

    /** For each of some tables, the id of another instance with the same filters, where there is one. */
    private static Map<Integer, Integer> twinsOf(List<RowSource> tables, List<RowSource> among) {
        Map<Integer, Integer> twins = new HashMap<>();
        for (RowSource source : tables) {
            for (RowSource candidate : among) {
                Map<Integer, Integer> pair = Map.of(source.id(), candidate.id());
                if (source instanceof TableUse use
                        && candidate instanceof TableUse twin
                        && use.table().equals(twin.table())
                        && !twins.containsKey(use.id())
                        && !twins.containsValue(twin.id())
                        && containsAll(use.filters(), twin.filters(), pair)
                        && containsAll(twin.filters(), use.filters(), pair)) {
                    twins.putAll(pair);
                }
            }
        }
        return twins;
    }

    private List<JoinPredicate> predicatesOn(TableUse use) {
        return predicates.stream()
                .filter(each -> each.sources().contains(use.id()))
                .toList();
    }

    private List<Filter> conditionsOf(TableUse use) {
        return Stream.concat(use.filters().stream(), predicatesOn(use).stream().map(JoinPredicate::filter))
                .toList();
    }

    private static @Nullable JoinKey equality(JoinPredicate predicate, TableUse use) {
        return JoinKey.of(predicate.filter(), id -> id == use.id())
                .filter(JoinKey::isEquality)
                .orElse(null);
    }

    /** Whether the first conditions include the second, once some row sources are taken for others. */
    private static boolean containsAll(List<Filter> conditions, List<Filter> wanted, Map<Integer, Integer> twins) {
        return wanted.stream()
                .allMatch(one -> conditions.stream()
                        .anyMatch(other -> same(one, other, twins)
                                || (one instanceof Filter.ColumnComparison test
                                        && same(test.mirrored(), other, twins))));
    }

    private static boolean same(Filter one, Filter other, Map<Integer, Integer> twins) {
        List<Expr> left = one.expressions();
        List<Expr> right = other.expressions();
        boolean sameTest = one instanceof Filter.Comparison first
                ? other instanceof Filter.Comparison second && first.operator() == second.operator()
                : one instanceof Filter.ColumnComparison first
                        ? other instanceof Filter.ColumnComparison second && first.operator() == second.operator()
                        : one instanceof Filter.Opaque && other instanceof Filter.Opaque;
        return sameTest
                && left.size() == right.size()
                && IntStream.range(0, left.size())
                        .allMatch(at -> renamed(left.get(at), twins).sameAs(renamed(right.get(at), twins)));
    }

    private static Expr renamed(Expr expression, Map<Integer, Integer> twins) {
        return expression.replace(
                ColumnRef.class,
                column -> new ColumnRef(
                        twins.getOrDefault(column.source(), column.source()),
                        column.name(),
                        column.type(),
                        column.span()));
    }
}
