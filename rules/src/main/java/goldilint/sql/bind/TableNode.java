package goldilint.sql.bind;

import goldilint.algebra.Constants;
import goldilint.algebra.Expr;
import goldilint.algebra.Filter;
import goldilint.algebra.RowSource;
import goldilint.algebra.TableUse;
import goldilint.catalog.Column;
import goldilint.catalog.ColumnType;
import goldilint.catalog.Index;
import goldilint.catalog.Table;
import goldilint.source.SourceSpan;
import goldilint.sql.parse.From;
import goldilint.sql.parse.Unbound.Name;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One instance of a known table. */
final class TableNode extends Node {
    final Table table;
    private final From.Named reference;
    final Resolution resolution;
    private final Map<String, Slot> slots = new HashMap<>();
    private final Set<String> projected = new LinkedHashSet<>();
    private final Set<String> filtered = new LinkedHashSet<>();
    private final List<Filter> filters = new ArrayList<>();
    private @Nullable List<Field> visible;
    private boolean projectsAll;
    private boolean joinedOnly = true;
    private final SourceSpan keyword;
    private final List<String> views = new ArrayList<>(0);

    TableNode(Resolution resolution, From.Named reference, SourceSpan keyword, Group group, Table table) {
        super(resolution.nextId(), reference.alias(), group);
        this.resolution = resolution;
        this.reference = reference;
        this.table = table;
        this.keyword = keyword;
        From.Sample sample = reference.sample();
        if (sample != null) {
            Double percent = Constants.number(sample.size());
            filters.add(new Filter.Sample(
                    percent == null ? null : percent / 100,
                    sample.byBlocks(),
                    sample.size().span()));
        }
    }

    /** Takes note that the view around it has been merged. A view with no alias gives a hint nothing to name. */
    void mergedFrom(String viewAlias) {
        if (!viewAlias.isEmpty()) {
            views.add(0, viewAlias);
        }
    }

    @Override
    public @Nullable Field find(String name) {
        Optional<Column> column = table.columns().find(name);
        if (column.isPresent()) {
            return slot(column.get().name());
        }
        return name.equals(Filter.ROWID) ? slot(name) : null;
    }

    @Override
    public @Nullable Field guess(String name) {
        return isComplete() ? null : slot(name);
    }

    private Slot slot(String name) {
        return slots.computeIfAbsent(resolution.dialect().key(name), key -> new Slot(this, name, List.of()));
    }

    @Override
    public List<Field> fields() {
        if (visible == null) {
            visible = new ArrayList<>();
            for (Column column : table.columns().all()) {
                if (!column.is(Column.Trait.INVISIBLE)) {
                    visible.add(slot(column.name()));
                }
            }
        }
        return visible;
    }

    @Override
    public boolean isComplete() {
        return table.columns().isComplete();
    }

    @Override
    public void useAll() {
        projectsAll = true;
        joinedOnly = false;
    }

    @Override
    ColumnType typeOf(Slot slot) {
        return table.columns().typeOf(slot.name());
    }

    @Override
    void project(Slot slot) {
        joinedOnly = false;
        joinOn(slot);
    }

    @Override
    boolean projects(Slot slot) {
        return projectsAll || projected.contains(slot.name());
    }

    @Override
    void joinOn(Slot slot) {
        addStored(table, slot.name(), projected);
    }

    /** What {@code *} reads of a table. */
    static Set<String> storedBehindStar(Table table) {
        Set<String> names = new LinkedHashSet<>();
        for (Column column : table.columns().all()) {
            if (!column.is(Column.Trait.INVISIBLE)) {
                addStored(table, column.name(), names);
            }
        }
        return Collections.unmodifiableSet(names);
    }

    private static void addStored(Table table, String name, Set<String> names) {
        Optional<Column> column = table.columns().find(name);
        if (column.isPresent() && column.get().is(Column.Trait.VIRTUAL)) {
            names.addAll(column.get().derivedFrom());
        } else if (column.isPresent() || !(name.isEmpty() || name.equals(Filter.ROWID))) {
            names.add(name);
        }
    }

    @Override
    void filter(Expr condition) {
        for (Slot slot : Slot.in(condition)) {
            if (slot.node() == this) {
                addStored(table, slot.name(), filtered);
            }
        }
        for (Filter filter : new Filters(resolution, node -> node == this).of(condition)) {
            if (!Filters.isRepeated(filter, filters)) {
                filters.add(filter);
            }
        }
    }

    @Override
    RowSource finish() {
        Set<String> all = projectsAll ? resolution.storedBehindStar(table) : Set.of();
        Set<String> returned = all;
        if (!all.containsAll(projected)) {
            projected.addAll(all);
            returned = resolution.shared(Collections.unmodifiableSet(projected));
        }
        TableUse.Reference written = new TableUse.Reference(
                reference.span(),
                reference.entry(),
                keyword,
                List.copyOf(views),
                reference.partition(),
                reference.flashback());
        return new TableUse(
                id,
                alias,
                group.finished(),
                table,
                resolution.shared(written),
                returned,
                resolution.shared(Collections.unmodifiableSet(filtered)),
                List.copyOf(filters),
                joinedOnly,
                indexedExpressions());
    }

    private Map<String, Expr> indexedExpressions() {
        Map<String, Expr> bound = new HashMap<>();
        for (Index index : table.indexes()) {
            String filter = index.filter();
            Expr condition = filter == null ? null : resolution.indexFilter(filter);
            if (filter != null && condition != null) {
                bound.put(
                        filter,
                        new Expr.Call("AND", Conjuncts.of(condition), condition.span())
                                .replace(
                                        Name.class,
                                        name -> find(name.last()) instanceof Slot slot
                                                ? column(slot, name.span())
                                                : new Expr.Variable(true, name.span())));
            }
            for (String keyPart : index.columns()) {
                Expr parsed = table.columns().find(keyPart).isPresent() ? null : resolution.indexedExpression(keyPart);
                if (parsed != null) {
                    bound.put(keyPart, parsed.replace(Name.class, name -> column(slot(name.last()), name.span())));
                }
            }
        }
        return Map.copyOf(bound);
    }
}
