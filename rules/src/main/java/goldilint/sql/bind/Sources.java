package goldilint.sql.bind;

import goldilint.algebra.Expr;
import goldilint.algebra.Query;
import goldilint.algebra.RowSource;
import goldilint.catalog.ObjectName;
import goldilint.catalog.Relation;
import goldilint.catalog.Table;
import goldilint.catalog.View;
import goldilint.source.Dialect;
import goldilint.source.Limits;
import goldilint.source.ParseException;
import goldilint.source.SourceSpan;
import goldilint.sql.parse.From;
import goldilint.sql.parse.QueryTree;
import goldilint.sql.parse.Unbound.Name;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the entries of a FROM clause into row sources. Views and CTEs are expanded, and merged where they can be. */
final class Sources {
    private final Resolution resolution;
    private final Dialect dialect;
    /** The views being expanded. */
    private final Set<ObjectName> views = new HashSet<>();
    /** The CTEs being expanded, and whether each has named itself. */
    private final IdentityHashMap<QueryTree.Cte, Boolean> ctes = new IdentityHashMap<>();

    Sources(Resolution resolution) {
        this.resolution = resolution;
        this.dialect = resolution.dialect();
    }

    void add(From from, Scope scope, Group parent) {
        if (from instanceof From.Joined joined) {
            join(joined, scope, parent);
            return;
        }
        resolution.expansion().addReference();
        Group group = parent.child(RowSource.Role.INNER);
        if (from instanceof From.Named named) {
            named(named, scope, group);
        } else if (from instanceof From.Nested nested) {
            nested(nested, scope, group);
        } else if (from instanceof From.Output output) {
            resolution.run(output.statement(), scope.context);
            enter(new UnknownNode(resolution, output.alias(), group, null, false), null, output.columns(), scope);
        } else if (from instanceof From.Generated generated) {
            Expr arguments = scope.bind(generated.arguments());
            Node node = new UnknownNode(resolution, generated.alias(), group, null, false);
            enter(node, null, generated.columns(), scope);
            dependOn(node, arguments);
        }
    }

    private void join(From.Joined joined, Scope scope, Group parent) {
        From.Joined.Kind kind = joined.kind();
        boolean full = kind == From.Joined.Kind.FULL;
        Group left = full || kind == From.Joined.Kind.RIGHT ? parent.child(RowSource.Role.OUTER) : parent;
        Group right = full || kind == From.Joined.Kind.LEFT ? parent.child(RowSource.Role.OUTER) : parent;
        int leftStart = scope.entries.size();
        add(joined.left(), scope, left);
        int rightStart = scope.entries.size();
        add(joined.right(), scope, right);
        // A full join keeps every row of both sides, so its condition belongs to neither.
        Group owner = full ? parent.child(RowSource.Role.OUTER) : kind == From.Joined.Kind.RIGHT ? left : right;
        scope.addCondition(joined.on(), owner);
        if (joined.natural() || !joined.using().isEmpty()) {
            List<Scope.Entry> entries = scope.entries;
            joinByName(
                    joined, entries.subList(leftStart, rightStart), entries.subList(rightStart, entries.size()), owner);
        }
    }

    private void joinByName(From.Joined joined, List<Scope.Entry> left, List<Scope.Entry> right, Group owner) {
        List<String> names = joined.natural()
                ? right.stream()
                        .flatMap(entry -> entry.row().fields().stream())
                        .map(Field::name)
                        .toList()
                : joined.using().stream().map(Name::last).toList();
        SourceSpan span =
                joined.natural() ? resolution.span() : joined.using().get(0).span();
        for (String name : names) {
            Field one = column(left, name, !joined.natural());
            Field other = column(right, name, true);
            if (one != null && other != null) {
                owner.block().add(new Expr.Call("=", List.of(one.value(span), other.value(span)), span), owner);
                right.get(0).sharedColumns().add(name);
            }
        }
    }

    private static @Nullable Field column(List<Scope.Entry> entries, String name, boolean mayGuess) {
        Stream<@Nullable Field> known =
                entries.stream().map(entry -> entry.row().find(name));
        Stream<@Nullable Field> guessed = entries.stream()
                .filter(entry -> mayGuess)
                .map(entry -> entry.row().guess(name));
        return Stream.concat(known, guessed)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    private void nested(From.Nested nested, Scope scope, Group group) {

        Context context = nested.lateral() ? scope.context.within(scope) : scope.context;
        List<Branch> branches = resolution.selects().branches(nested.query(), context);
        enter(branches, nested.alias(), null, nested.columns(), scope, group);
    }

    /** Records that a table function is called anew for each row of the sources whose columns it reads. */
    private void dependOn(Node node, Expr arguments) {
        if (!Slot.in(arguments).isEmpty()) {
            resolution.traits.add(Query.Trait.CORRELATED_TABLE_FUNCTION);
            SourceSpan span = arguments.span();
            node.group
                    .block()
                    .add(new Expr.Call(Expr.Call.OTHER, List.of(arguments, node.anyColumn(span)), span), node.group);
        }
    }

    private void named(From.Named named, Scope scope, Group group) {
        ObjectName name = named.name();
        Context.Ctes cte =
                name.schema() == null && !named.remote() ? scope.context.cteNamed(name.name(), dialect) : null;
        if (cte != null) {
            cte(cte, named, scope, group);
            return;
        }
        Relation relation = named.remote()
                ? null
                : resolution.relations().find(name, scope.context.schema()).orElse(null);
        if (relation instanceof Table table) {
            enter(new TableNode(resolution, named, scope.keyword, group, table), name, List.of(), scope);
        } else if (relation instanceof View view && view(view, named, scope, group)) {
            return;
        } else if (dialect.isTsql() || !name.name().equals("DUAL")) {
            boolean remote = named.remote() || resolution.relations().isRemote(name, scope.context.schema());
            enter(new UnknownNode(resolution, named.alias(), group, name, remote), name, List.of(), scope);
        }
    }

    private void cte(Context.Ctes declared, From.Named named, Scope scope, Group group) {
        QueryTree.Cte cte = declared.cte();
        if (ctes.containsKey(cte)) {
            ctes.put(cte, true);
            enter(new UnknownNode(resolution, named.alias(), group, null, false), null, cte.columns(), scope);
            return;
        }
        ctes.put(cte, false);
        List<Branch> branches =
                resolution.selects().branches(cte.query(), declared.context().with(List.of(cte)));
        if (Boolean.TRUE.equals(ctes.remove(cte))) {
            for (Branch branch : branches) {
                branch.sealed = true;
                branch.row.useAll();
            }
        }
        enter(branches, named.alias(), null, cte.columns(), scope, group);
    }

    /** Returns false if the view cannot be read, or if the name means another object than this view. */
    private boolean view(View view, From.Named named, Scope scope, Group group) {
        if (views.contains(view.name())) {
            if (named.name().schema() != null && view.name().schema() == null) {
                return false;
            }
            throw new ParseException("view " + view.name() + " is defined through itself, so it "
                    + Expansion.past(Limits.EXPANDED_TABLES));
        }
        QueryTree query = resolution.parsed(view);
        if (query == null) {
            return false;
        }
        views.add(view.name());
        resolution.expansion().enter(view);
        List<Branch> branches = resolution.selects().branches(query, Context.of(view));
        resolution.expansion().leaveView();
        views.remove(view.name());
        enter(branches, named.alias(), named.name(), view.columnNames(), scope, group);
        return true;
    }

    private void enter(Node node, @Nullable ObjectName name, List<String> columns, Scope scope) {
        node.group.block().add(node);
        Row row = ListedRow.renaming(node, columns, dialect);
        scope.add(new Scope.Entry(node.alias, name, row, node.group, List.of(node), List.of(), new ArrayList<>()));
    }

    private void enter(
            List<Branch> branches,
            String alias,
            @Nullable ObjectName name,
            List<String> columns,
            Scope scope,
            Group group) {
        Branch first = branches.get(0);
        Row row;
        List<Node> nodes;
        if (branches.size() == 1 && first.mergesAsView()) {
            row = first.row;
            nodes = List.copyOf(first.block().nodes);
            for (Node node : nodes) {
                if (node instanceof TableNode table) {
                    table.mergedFrom(alias);
                }
            }
            group.block().absorb(first.block(), group, RowSource.Role.INNER);
        } else {
            DerivedNode derived = new DerivedNode(resolution, alias, group, branches);
            group.block().add(derived);
            row = derived;
            nodes = List.of(derived);
        }
        List<Scope> inner = branches.stream().map(branch -> branch.scope).toList();
        Row renamed = ListedRow.renaming(row, columns, dialect);
        scope.add(new Scope.Entry(alias, name, renamed, group, nodes, inner, new ArrayList<>()));
    }
}
