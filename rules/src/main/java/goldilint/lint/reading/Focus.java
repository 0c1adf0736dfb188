package goldilint.lint.reading;

import goldilint.catalog.Catalog;
import goldilint.catalog.Columnstore;
import goldilint.catalog.Declared;
import goldilint.catalog.ObjectName;
import goldilint.catalog.Relation;
import goldilint.catalog.Relations;
import goldilint.catalog.Table;
import goldilint.catalog.View;
import goldilint.source.Dialect;
import goldilint.source.SourceSpan;
import goldilint.sql.Script;
import goldilint.sql.Statement;
import goldilint.sql.Token;
import goldilint.sql.Tokens;
import goldilint.sql.ddl.Build;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Picks the statements that can bear on a finding in some files, so that a hook need not resolve the whole project.
 * They are the files' own, and all others on the same tables. Any word that could name a table counts as naming it.
 */
public final class Focus {
    private final Set<String> files;
    private final Catalog catalog;
    private final Set<String> tables = new HashSet<>();

    Focus(Set<String> files, List<ObjectName> changed, List<Script> scripts, List<Build> builds, Catalog catalog) {
        this.files = files;
        this.catalog = catalog;
        Map<String, Set<String>> namesInView = new HashMap<>();
        Map<String, Set<String>> viewsOn = new HashMap<>();
        for (View view : catalog.viewsAtAnyTime()) {
            for (String name : namesIn(view.query())) {
                namesInView
                        .computeIfAbsent(keyOf(view.name()), key -> new HashSet<>())
                        .add(name);
                viewsOn.computeIfAbsent(name, key -> new HashSet<>()).add(keyOf(view.name()));
            }
        }
        scripts.stream()
                .filter(script -> files.contains(script.file().name()))
                .flatMap(script -> script.statements().stream())
                .filter(statement -> !isJudgedAlone(statement))
                .forEach(statement -> tables.addAll(namesIn(statement)));
        builds.stream()
                .filter(build -> holds(build.statement().span()))
                .forEach(build -> tables.add(keyOf(build.table())));
        // A table may have been renamed since.
        catalog.tables().stream().filter(this::isDeclaredHere).forEach(table -> tables.add(keyOf(table.name())));
        changed.forEach(name -> tables.add(keyOf(name)));
        follow(namesInView);
        follow(viewsOn);
        if (catalog.dialect() == Dialect.SYNAPSE) {
            follow(namedTogether(scripts));
        }
    }

    boolean concerns(Statement statement) {
        return holds(statement.span()) || (!tables.isEmpty() && !Collections.disjoint(tables, namesIn(statement)));
    }

    boolean concerns(Build build) {
        return tables.contains(keyOf(build.table())) || concerns(build.statement());
    }

    /** With no size, view or hint to go by, no Oracle rule weighs a SELECT together with the others on its tables. */
    private boolean isJudgedAlone(Statement statement) {
        return catalog.dialect() == Dialect.ORACLE
                && Tokens.is(statement.tokens(), 0, "SELECT")
                && statement.tokens().stream().noneMatch(token -> token.kind() == Token.Kind.HINT)
                && relationsIn(statement, catalog).stream()
                        .allMatch(relation ->
                                relation instanceof Table table && table.stats().isEmpty());
    }

    /** Distributions are chosen together, so the tables that are joined to one, however remotely, bear on it. */
    private Map<String, Set<String>> namedTogether(List<Script> scripts) {
        Map<String, Set<String>> together = new HashMap<>();
        Stream.concat(
                        scripts.stream()
                                .flatMap(script -> script.statements().stream())
                                .map(this::namesIn),
                        catalog.viewsAtAnyTime().stream()
                                .map(view -> Stream.concat(
                                                Stream.of(keyOf(view.name())), namesIn(view.query()).stream())
                                        .toList()))
                .forEach(names -> names.forEach(name ->
                        together.computeIfAbsent(name, key -> new HashSet<>()).addAll(names)));
        return together;
    }

    private void follow(Map<String, Set<String>> links) {
        Deque<String> open = new ArrayDeque<>(tables);
        while (!open.isEmpty()) {
            links.getOrDefault(open.remove(), Set.of()).stream()
                    .filter(tables::add)
                    .forEach(open::add);
        }
    }

    private boolean holds(SourceSpan span) {
        return files.contains(span.file().name());
    }

    private boolean isDeclaredHere(Table table) {
        Declared<Integer> pctfree = table.segment().pctfree();
        Columnstore columnstore = table.columnstore();
        return holds(table.span())
                || (pctfree != null && holds(pctfree.statement()))
                || (columnstore != null && holds(columnstore.statement()));
    }

    private List<String> namesIn(Statement statement) {
        return relationsIn(statement, catalog).stream()
                .map(relation -> keyOf(relation.name()))
                .toList();
    }

    /** The tables and views that the words of a statement stand for, through synonyms too. */
    public static List<Relation> relationsIn(Statement statement, Catalog catalog) {
        Relations relations = catalog.at(statement);
        List<Token> tokens = statement.tokens();
        List<Relation> found = new ArrayList<>();
        for (int at = 0; at < tokens.size(); at++) {
            if (tokens.get(at).isName() && catalog.hasName(tokens.get(at).name(catalog.dialect()))) {
                boolean qualified = at >= 2
                        && tokens.get(at - 1).is(".")
                        && tokens.get(at - 2).isName();
                String schema = qualified ? tokens.get(at - 2).name(catalog.dialect()) : null;
                relations
                        .find(
                                new ObjectName(schema, tokens.get(at).name(catalog.dialect())),
                                statement.session().currentSchema())
                        .ifPresent(found::add);
            }
        }
        return found;
    }

    private String keyOf(ObjectName name) {
        return catalog.dialect().key(name.name());
    }
}
