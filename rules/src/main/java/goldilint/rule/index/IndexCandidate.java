package goldilint.rule.index;

import goldilint.algebra.Expr;
import goldilint.catalog.Index;
import goldilint.catalog.Table;
import goldilint.source.Words;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * An index that a statement could use.
 *
 * @param groups its key; the columns of one group may come in any order, as those of equalities may
 * @param covering further columns, which spare visits to the table
 * @param expressions the parts of its key that are no plain columns
 */
record IndexCandidate(
        Table table, List<List<String>> groups, List<String> covering, Map<String, Expr> expressions, boolean local) {
    /** These are assumed to leave as many different values as their column has. */
    private static final Set<String> KEEPING_VALUES = Words.of("UPPER LOWER TRIM LTRIM RTRIM");

    /** An existing index, whose order is fixed. */
    static IndexCandidate of(Table table, List<String> key, Index index) {
        return new IndexCandidate(
                table, key.stream().map(List::of).toList(), index.included(), Map.of(), index.local());
    }

    List<String> key() {
        List<String> key = new ArrayList<>();
        for (List<String> group : groups) {
            key.addAll(group);
        }
        return key;
    }

    List<String> columns() {
        List<String> columns = key();
        columns.addAll(covering);
        return columns;
    }

    /** Its key has a function that may make one value of many. */
    boolean mergesValues() {
        return key().stream()
                .map(expressions::get)
                .filter(Objects::nonNull)
                .flatMap(expression -> expression.all(Expr.Call.class).stream())
                .anyMatch(call -> !KEEPING_VALUES.contains(call.name()));
    }

    /** The stored columns whose changes it must follow. */
    Stream<String> storedColumns() {
        return columns().stream()
                .flatMap(part -> expressions.containsKey(part)
                        ? expressions.get(part).columns().stream().map(Expr.ColumnRef::name)
                        : Stream.of(part));
    }

    IndexCandidate alsoCovering(Collection<String> more) {
        List<String> key = key();
        return new IndexCandidate(
                table,
                groups,
                Stream.concat(covering.stream(), more.stream())
                        .distinct()
                        .filter(column -> !key.contains(column))
                        .toList(),
                expressions,
                local);
    }

    /** With the plain columns of another, whose conditions can then be tested before the table is visited. */
    IndexCandidate alsoTesting(IndexCandidate other) {
        return alsoCovering(other.columns().stream()
                .filter(part -> !other.expressions.containsKey(part))
                .toList());
    }

    /** Its first columns alone. */
    IndexCandidate cutTo(int columns) {
        return new IndexCandidate(
                table, key().stream().limit(columns).map(List::of).toList(), List.of(), expressions, local);
    }

    IndexCandidate uncovered() {
        return new IndexCandidate(table, groups, List.of(), expressions, local);
    }

    IndexCandidate global() {
        return new IndexCandidate(table, groups, covering, expressions, false);
    }

    /** One index that does for both; absent unless one key can be a prefix of the other. */
    Optional<IndexCandidate> merge(IndexCandidate other) {
        Map<String, Expr> both = new HashMap<>(expressions);
        both.putAll(other.expressions);
        return merge(groups, other.groups)
                .map(merged -> new IndexCandidate(table, merged, covering, both, local && other.local)
                        .alsoCovering(other.covering));
    }

    private static Optional<List<List<String>>> merge(List<List<String>> one, List<List<String>> other) {
        if (one.isEmpty() || other.isEmpty()) {
            return Optional.of(one.isEmpty() ? other : one);
        }
        List<String> first = other.get(0).containsAll(one.get(0)) ? one.get(0) : other.get(0);
        return one.get(0).containsAll(first)
                ? merge(after(first, one), after(first, other))
                        .map(rest ->
                                Stream.concat(Stream.of(first), rest.stream()).toList())
                : Optional.empty();
    }

    private static List<List<String>> after(List<String> placed, List<List<String>> groups) {
        return groups.stream()
                .map(group -> group.stream()
                        .filter(column -> !placed.contains(column))
                        .toList())
                .filter(group -> !group.isEmpty())
                .toList();
    }
}
