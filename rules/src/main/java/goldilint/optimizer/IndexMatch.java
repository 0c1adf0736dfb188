package goldilint.optimizer;

import goldilint.algebra.Expr;
import goldilint.algebra.Filter;
import goldilint.algebra.SearchArgument;
import goldilint.algebra.TableUse;
import goldilint.catalog.Index;
import goldilint.estimate.JoinKey;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What a statement's predicates make of one index.
 *
 * @param joinKeys the join predicates that it is searched with, in its order
 * @param access the filters that it is searched with
 * @param leadingFilters how many of those come before the first join key
 * @param equalities how many of its leading columns are held to values
 * @param pinned how many of those are held to one value each, before any that is held to a list
 * @param searches the descents that IN lists ask for
 */
record IndexMatch(
        Index index,
        List<JoinKey> joinKeys,
        List<Filter> access,
        int leadingFilters,
        int equalities,
        int pinned,
        double searches) {

    /** A skip scan starts at the second column. */
    static IndexMatch of(Index index, int firstColumn, TableUse use, List<Filter> filters, List<JoinKey> keys) {
        List<JoinKey> joinKeys = new ArrayList<>();
        List<Filter> access = new ArrayList<>();
        int leadingFilters = 0;
        int equalities = 0;
        int pinned = 0;
        double searches = 1;
        List<String> keyParts = use.table().keyOf(index);
        for (int at = firstColumn; at < keyParts.size(); at++) {
            String keyPart = keyParts.get(at);
            SearchArgument argument = SearchArgument.on(subject -> use.isKeyPart(keyPart, subject), filters);
            List<JoinKey> joined = new ArrayList<>();
            JoinKey equality = null;
            for (JoinKey key : keys) {
                if (key.operator() != Filter.Operator.NOT_EQUAL && use.isKeyPart(keyPart, key.inner())) {
                    joined.add(key);
                    equality = equality == null && key.isEquality() ? key : equality;
                }
            }
            int values = argument.values().size();
            if (equality != null) {
                leadingFilters = joinKeys.isEmpty() ? access.size() : leadingFilters;
                joinKeys.add(equality);
            } else if (values > 0
                    || (argument.has(Filter.Operator.IS_NULL) && holdsNullsOf(keyPart, index, use, filters))) {
                access.addAll(argument.filters());
                searches *= Math.max(1, values);
            } else {
                access.addAll(argument.isRange() ? argument.filters() : List.of());
                joinKeys.addAll(joined);
                break;
            }
            equalities++;
            pinned = searches == 1 ? equalities : pinned;
        }
        return new IndexMatch(index, joinKeys, access, leadingFilters, equalities, pinned, searches);
    }

    boolean isEmpty() {
        return joinKeys.isEmpty() && access.isEmpty();
    }

    boolean bindsWholeKey() {
        return equalities == index.columns().size();
    }

    boolean findsOneRow() {
        return index.unique()
                && bindsWholeKey()
                && (access.isEmpty()
                        || access.stream()
                                .noneMatch(each -> each instanceof Filter.Comparison test
                                        && test.operator() == Filter.Operator.IS_NULL));
    }

    /** The bare columns that each search holds to one value. */
    List<String> equalityColumns() {
        List<String> columns = AccessPaths.joinedColumns(joinKeys);
        index.columns().stream()
                .filter(column -> !SearchArgument.on(column, access).values().isEmpty())
                .forEach(columns::add);
        return columns;
    }

    List<JoinKey> equalityKeys() {
        // Only the last key part can be held to a range.
        return joinKeys.isEmpty() || joinKeys.get(joinKeys.size() - 1).isEquality()
                ? joinKeys
                : joinKeys.stream().filter(JoinKey::isEquality).toList();
    }

    /** Whether its entries, read forwards or backwards, come in the given order. */
    boolean sorts(List<Expr.SortKey> order, TableUse use) {
        if (order.isEmpty()) {
            return index.kind() != Index.Kind.BITMAP;
        }
        List<String> columns = use.table().keyOf(index);
        Set<Boolean> backwards = new HashSet<>();
        int next = pinned;
        for (Expr.SortKey key : order) {
            if (columns.subList(0, pinned).stream().noneMatch(column -> use.isKeyPart(column, key.value()))) {
                if (next == columns.size() || !use.isKeyPart(columns.get(next), key.value())) {
                    return false;
                }
                backwards.add(key.descending() != index.descending().contains(columns.get(next++)));
            }
        }
        return index.kind() != Index.Kind.BITMAP && backwards.size() <= 1;
    }

    /** The rows that pass the filters all have an entry, though they have no value in the given key part. */
    static boolean holdsNullsOf(String keyPart, Index index, TableUse use, List<Filter> filters) {
        return index.kind() == Index.Kind.BITMAP
                || use.table().indexesNulls()
                || index.columns().stream()
                        .filter(other -> !other.equals(keyPart))
                        .anyMatch(other -> hasValue(other, use, filters));
    }

    private static boolean hasValue(String keyPart, TableUse use, List<Filter> filters) {
        SearchArgument argument = SearchArgument.on(subject -> use.isKeyPart(keyPart, subject), filters);
        return use.indexedExpressions().get(keyPart) instanceof Expr.Literal
                || use.table()
                        .columns()
                        .find(keyPart)
                        .filter(column -> !column.nullable())
                        .isPresent()
                || (!argument.comparisons().isEmpty() && !argument.has(Filter.Operator.IS_NULL));
    }
}
