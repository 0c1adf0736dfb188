package goldilint.rule.index;

import goldilint.algebra.Expr;
import goldilint.algebra.Filter;
import goldilint.algebra.JoinGroup;
import goldilint.algebra.JoinPredicate;
import goldilint.algebra.Query;
import goldilint.algebra.QueryBlock;
import goldilint.algebra.RowSource;
import goldilint.algebra.SearchArgument;
import goldilint.algebra.TableUse;
import goldilint.catalog.Column;
import goldilint.catalog.ForeignKey;
import goldilint.catalog.Index;
import goldilint.catalog.Storage;
import goldilint.catalog.Table;
import goldilint.estimate.ColumnDistribution;
import goldilint.estimate.JoinKey;
import goldilint.estimate.RowWidth;
import goldilint.estimate.Selectivity;
import goldilint.estimate.TableSize;
import goldilint.source.Origin;
import goldilint.source.Sourced;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lists the indexes that one statement's filters, joins, ordering and foreign keys could use. */
final class IndexCandidates {
    // Assumed, from common practice.
    private static final int SMALL_TABLE_BLOCKS = 100;
    private static final double SELECTIVE_SHARE = 0.05;
    private static final int MOST_EQUALITIES = 4;
    private static final int MOST_COVERING = 4;

    /** A key that finds no more rows than this needs no further column. */
    private static final double FEW_ROWS = 10;

    private static final Set<Storage> INDEXABLE = Set.of(Storage.HEAP, Storage.IOT, Storage.ROWSTORE);
    private static final Set<Table.Trait> LEFT_ALONE =
            Set.of(Table.Trait.DROPPED, Table.Trait.SUPERSEDED, Table.Trait.IN_PROCEDURE, Table.Trait.MEMORY_OPTIMIZED);

    private final Query query;
    private final HypotheticalIndexes indexes;
    private final Map<Integer, Set<List<Expr>>> joinKeys = new HashMap<>();

    /** Each candidate, and its covering form if it has one. */
    private final Map<IndexCandidate, IndexCandidate> found = new LinkedHashMap<>();

    /** A column or an expression, and the share of the rows that the statement keeps by it. */
    private record Part(String text, Expr value, Sourced<Double> share) {
        boolean isColumn() {
            return value instanceof Expr.ColumnRef;
        }
    }

    private IndexCandidates(Query query, HypotheticalIndexes indexes) {
        this.query = query;
        this.indexes = indexes;
    }

    /** For each candidate, its covering form, or else itself. */
    static Map<IndexCandidate, IndexCandidate> of(Query query, HypotheticalIndexes indexes) {
        IndexCandidates candidates = new IndexCandidates(query, indexes);
        for (QueryBlock block : query.allBlocks()) {
            candidates.noteJoins(block);
            block.tables().stream()
                    .filter(use -> candidates.isIndexable(use.table()))
                    .forEach(use -> candidates.addFor(use, block));
        }
        for (ForeignKey key : query.foreignKeys()) {
            Table child = key.child();
            IndexCandidate candidate = new IndexCandidate(
                    child, List.of(key.constraint().columns()), List.of(), Map.of(), child.partitioning() != null);
            if (candidates.isIndexable(child) && candidates.isNew(candidate, part -> part)) {
                candidates.found.putIfAbsent(candidate, candidate);
            }
        }
        return candidates.found;
    }

    /** Those on which it may have candidates. */
    static List<Table> tablesOf(Query query) {
        return Stream.concat(
                        query.tables().stream().map(TableUse::table),
                        query.foreignKeys().stream().map(ForeignKey::child))
                .toList();
    }

    private boolean isIndexable(Table table) {
        TableSize size = indexes.sizes.of(table);
        return INDEXABLE.contains(table.storage())
                && Collections.disjoint(table.traits(), LEFT_ALONE)
                && !size.isUnknown()
                && !size.isEmpty()
                && size.blocks().value() >= SMALL_TABLE_BLOCKS;
    }

    /** For each row source, what each of the others can probe it with. A view passes its keys on to its tables. */
    private void noteJoins(QueryBlock block) {
        Map<List<Integer>, List<Expr>> byPair = new LinkedHashMap<>();
        for (JoinPredicate predicate : block.predicates()) {
            for (int source : predicate.sources()) {
                JoinKey.of(predicate.filter(), id -> id == source)
                        .filter(key ->
                                key.isEquality() && !key.outer().columns().isEmpty())
                        .ifPresent(key -> byPair.computeIfAbsent(
                                        List.of(
                                                source,
                                                key.outer().columns().get(0).source()),
                                        pair -> new ArrayList<>())
                                .add(key.inner()));
            }
        }
        byPair.values().forEach(this::noteKey);
        for (RowSource source : block.sources()) {
            if (source instanceof RowSource.Derived view) {
                for (List<Expr> key : joinKeys.getOrDefault(view.id(), Set.of())) {
                    for (int branch = 0; branch < view.branches().size(); branch++) {
                        noteKey(inside(view, branch, key));
                    }
                }
            }
        }
    }

    private static List<Expr> inside(RowSource.Derived view, int branch, List<Expr> key) {
        return key.stream()
                .map(part ->
                        part instanceof Expr.ColumnRef column ? view.columns().get(column.name()) : null)
                .filter(Objects::nonNull)
                .filter(RowSource.ViewColumn::takesPredicates)
                .map(column -> column.values().get(branch))
                .toList();
    }

    private void noteKey(List<Expr> key) {
        key.stream()
                .filter(part -> !part.columns().isEmpty())
                .collect(Collectors.groupingBy(part -> part.columns().get(0).source()))
                .forEach((source, own) -> joinKeys.computeIfAbsent(source, id -> new LinkedHashSet<>())
                        .add(own));
    }

    private void addFor(TableUse use, QueryBlock block) {
        List<Part> equalities = new ArrayList<>();
        List<Part> ranges = new ArrayList<>();
        List<Part> pinned = new ArrayList<>();
        for (Filter filter : use.filters()) {
            if (filter instanceof Filter.Comparison test
                    && textOf(test.subject(), use).isPresent()) {
                String text = textOf(test.subject(), use).orElseThrow();
                SearchArgument argument = SearchArgument.on(test.subject()::sameAs, use.filters());
                Part part = new Part(text, test.subject(), shareKept(use, test.subject(), argument));
                if (!argument.values().isEmpty() || argument.has(Filter.Operator.IS_NULL)) {
                    equalities.add(part);
                    pinned.addAll(argument.values().size() > 1 ? List.of() : List.of(part));
                } else if (argument.isRange()) {
                    ranges.add(part);
                }
            }
        }
        // A column that is known to be selective comes before one that may be.
        Comparator<Part> bestFirst = Comparator.comparing(
                        (Part part) -> part.share().isAssumed() || part.share().value() > SELECTIVE_SHARE)
                .thenComparing(part -> part.share().value());
        Stream.of(equalities, ranges, pinned).forEach(parts -> parts.sort(bestFirst));
        List<Part> range = ranges.stream().limit(1).toList();
        List<Part> order = parts(orderOf(use, block), use);
        List<List<Part>> leads = new ArrayList<>(List.of(List.of()));
        joinKeys.getOrDefault(use.id(), Set.of()).forEach(key -> leads.add(parts(key, use)));
        for (List<Part> joined : leads) {
            add(use, joined, equalities, range, true);
            if (!order.isEmpty()) {
                add(use, joined, pinned, order, false);
            }
        }
    }

    /** A function leaves no more values than its column has. */
    private static Sourced<Double> shareKept(TableUse use, Expr subject, SearchArgument argument) {
        Sourced<Double> share = Selectivity.of(use.table(), argument.filters());
        Double distinct =
                new ColumnDistribution(use.table(), subject.columns().get(0).name()).distinct();
        return subject instanceof Expr.ColumnRef || distinct == null
                ? share
                : Sourced.assumed(
                        argument.values().isEmpty()
                                ? Math.max(share.value(), 1 / distinct)
                                : Math.min(1, argument.values().size() / distinct));
    }

    /** The order in which the block could stop early: at a row limit, or at the first row for MIN or MAX. */
    private static List<Expr> orderOf(TableUse use, QueryBlock block) {
        JoinGroup.Merged subquery = use.group().subquery();
        List<Expr.Call> aggregates =
                subquery != null ? subquery.aggregates() : block.output().aggregates();
        List<Expr.SortKey> orderBy = block.output().orderBy();
        if (!aggregates.isEmpty()) {
            Expr.Call first = aggregates.get(0);
            return first.is("MIN") || first.is("MAX") ? first.arguments() : List.of();
        }
        return block.rowLimit() == null
                ? List.of()
                : orderBy.stream().map(Expr.SortKey::value).toList();
    }

    private List<Part> parts(List<Expr> values, TableUse use) {
        List<Part> parts = new ArrayList<>();
        for (Expr value : values) {
            Double distinct = value instanceof Expr.ColumnRef column
                    ? new ColumnDistribution(use.table(), column.name()).distinct()
                    : null;
            Sourced<Double> share =
                    distinct == null ? Sourced.assumed(SELECTIVE_SHARE) : new Sourced<>(1 / distinct, Origin.SNAPSHOT);
            textOf(value, use).ifPresent(text -> parts.add(new Part(text, value, share)));
        }
        return parts;
    }

    private Optional<String> textOf(Expr value, TableUse use) {
        if (value.columns().isEmpty()
                || value.columns().stream()
                        .anyMatch(column -> column.source() != use.id()
                                || use.table().columns().find(column.name()).isEmpty())) {
            return Optional.empty();
        }
        return (value instanceof Expr.ColumnRef column ? Optional.of(column.name()) : indexes.ddl.keyPart(value))
                .filter(text -> indexes.ddl.allows(use.table(), List.of(text), List.of()));
    }

    /** Equalities first and then the rest in order, until few rows are known to be left. */
    private void add(TableUse use, List<Part> joined, List<Part> equalities, List<Part> last, boolean mustBeSelective) {
        Table table = use.table();
        Map<String, Part> key = new LinkedHashMap<>();
        double rows = indexes.sizes.rows(table);
        for (Part part : Stream.concat(joined.stream(), equalities.stream()).toList()) {
            // One expression is as much as a key should tie itself to the text of a statement.
            boolean fits = key.size() < MOST_EQUALITIES
                    && (part.isColumn() || key.values().stream().allMatch(Part::isColumn));
            if (rows > FEW_ROWS
                    && fits
                    && key.putIfAbsent(part.text(), part) == null
                    && !part.share().isAssumed()) {
                rows *= part.share().value();
            }
        }
        List<List<String>> groups = new ArrayList<>(key.isEmpty() ? List.of() : List.of(List.copyOf(key.keySet())));
        for (Part part : rows > FEW_ROWS ? last : List.<Part>of()) {
            if (key.putIfAbsent(part.text(), part) == null) {
                groups.add(List.of(part.text()));
            }
        }
        double share =
                key.values().stream().mapToDouble(part -> part.share().value()).reduce(1, (one, other) -> one * other);
        if (key.isEmpty() || (mustBeSelective && share > SELECTIVE_SHARE)) {
            return;
        }
        Map<String, Expr> expressions = key.values().stream()
                .filter(part -> !part.isColumn())
                .collect(Collectors.toMap(Part::text, Part::value));
        IndexCandidate plain = new IndexCandidate(table, groups, List.of(), expressions, table.partitioning() != null);
        while (!indexes.fits(plain) && plain.key().size() > 1) {
            plain = plain.cutTo(plain.key().size() - 1);
        }
        UnaryOperator<String> spelled = existing -> key.values().stream()
                .filter(part -> use.isKeyPart(existing, part.value()))
                .map(Part::text)
                .findFirst()
                .orElse(existing);
        IndexCandidate covering = covering(plain, use);
        if (isNew(plain, spelled)) {
            found.put(plain, isNew(covering, spelled) ? covering : plain);
        } else if (isNew(covering, spelled)) {
            found.put(covering, covering);
        }
    }

    /** With all that the statement needs of the table, if that is a few columns and at most half of a row. */
    private IndexCandidate covering(IndexCandidate plain, TableUse use) {
        Table table = use.table();
        Set<String> needed = new HashSet<>(use.filtered());
        plain.storedColumns().forEach(needed::remove);
        needed.addAll(use.projected());
        Index clustered = table.clusteredIndex();
        needed.removeAll(clustered == null ? List.of() : clustered.columns());
        IndexCandidate covering = plain.alsoCovering(table.columns().all().stream()
                .map(Column::name)
                .filter(needed::contains)
                .toList());
        boolean narrow = covering.covering().size() <= MOST_COVERING
                && RowWidth.of(table, covering.columns())
                        <= indexes.sizes.of(table).rowBytes().value() / 2;
        return narrow && !query.changes(use) && indexes.fits(covering) ? covering : plain;
    }

    /** An index that is invisible or unusable was made so for a reason, and its twin is no cure. */
    private boolean isNew(IndexCandidate candidate, UnaryOperator<String> spelled) {
        Table table = candidate.table();
        return indexes.fits(candidate)
                && table.indexes().stream()
                        .filter(index ->
                                index.filter() == null && !index.columns().isEmpty())
                        .noneMatch(index -> IndexCandidate.of(
                                                table,
                                                index.columns().stream()
                                                        .map(spelled)
                                                        .toList(),
                                                index)
                                        .merge(candidate)
                                        .isPresent()
                                && (!index.usable()
                                        || (index.columns().size()
                                                        >= candidate.key().size()
                                                && (index.kind() == Index.Kind.CLUSTERED
                                                        || table.columnsIn(index)
                                                                .containsAll(candidate.covering())))));
    }
}
