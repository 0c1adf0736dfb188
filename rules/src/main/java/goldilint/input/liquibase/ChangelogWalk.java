package goldilint.input.liquibase;

import goldilint.input.HostReader.Extracted;
import goldilint.input.Hosts;
import goldilint.source.Dialect;
import goldilint.source.Embedding;
import goldilint.source.Limits;
import goldilint.source.ParseException;
import goldilint.source.Prose;
import goldilint.source.SourceFile;
import goldilint.source.SourceSpan;
import goldilint.source.Unreadable;
import goldilint.source.Words;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Goes through changelogs and their includes as {@code liquibase update} does with no contexts or labels given. */
final class ChangelogWalk {
    /** What a changeSet may hold that changes nothing that we judge. */
    private static final Set<String> WITHOUT_EFFECT = Words.of("""
            comment preConditions preconditions rollback modifySql validCheckSum validCheckSums tagDatabase output empty stop
            createSequence alterSequence dropSequence renameSequence setTableRemarks setColumnRemarks setViewRemarks loadData
            loadUpdateData dropProcedure dropFunction dropPackage dropPackageBody""");

    /** Far enough apart for the changeSets with a runOrder of first or last. */
    private static final int RUN_ORDER_STEP = 1 << 29;

    private record ChangeSetId(SourceSpan span, Optional<String> id) {}

    private final Dialect dialect;
    private final Map<String, String> variables;
    private final SearchPath searchPath;
    private final Replacements replacements = new Replacements();
    private final UpdateSql sql;
    private final Deque<SourceFile> open = new ArrayDeque<>();
    private final Set<ChangeSetId> done = new HashSet<>();
    private final Set<SourceFile> visited = new HashSet<>();
    private final Set<SourceFile> named = new HashSet<>();
    private final Set<Unreadable> unreadable = new LinkedHashSet<>();
    private final Set<String> notRead = new LinkedHashSet<>();
    private final Set<SourceSpan> leftOut = new LinkedHashSet<>();
    private Preconditions preconditions;
    private int turns;

    ChangelogWalk(SearchPath searchPath, Dialect dialect, Map<String, String> variables) {
        this.searchPath = searchPath;
        this.dialect = dialect;
        this.variables = variables;
        this.sql = new UpdateSql(dialect);
        this.preconditions = new Preconditions(dialect);
    }

    /** Those that no other includes. This runs nothing. */
    List<SourceFile> rootsAmong(List<SourceFile> changelogs) {
        List<SourceFile> roots = new ArrayList<>();
        for (SourceFile changelog : changelogs) {
            if (!named.contains(changelog)) {
                roots.add(changelog);
                walk(changelog, new ChangelogProperties(variables, dialect, replacements), false);
            }
        }
        roots.removeIf(named::contains);
        return roots;
    }

    Extracted run(List<SourceFile> roots) {
        for (SourceFile root : roots) {
            preconditions = new Preconditions(dialect);
            walk(root, new ChangelogProperties(variables, dialect, replacements), true);
        }
        unreadable.addAll(searchPath.unreadable());
        List<String> remarks = new ArrayList<>();
        if (!notRead.isEmpty()) {
            remarks.add("Not read from the Liquibase changelogs, so the schema may lack what they do: "
                    + Prose.firstFew(notRead, 2) + ".");
        }
        if (!leftOut.isEmpty()) {
            remarks.add("Liquibase would not run these on " + dialect.title() + ", so they were left out: "
                    + Prose.firstFew(List.copyOf(leftOut), 1, SourceSpan::toString) + ".");
        }
        return new Extracted(
                sql.files(host -> visited.contains(host)
                        ? searchPath.changelog(host).directives().values()
                        : List.of()),
                named.stream()
                        .filter(file -> !sql.runs(file))
                        .map(SourceFile::name)
                        .collect(Collectors.toSet()),
                List.copyOf(unreadable),
                remarks);
    }

    /** A changelog that does not run is still walked, for the files that it names. */
    private void walk(SourceFile file, ChangelogProperties properties, boolean included) {
        Changelog changelog = searchPath.changelog(file);
        boolean runs = included && !preconditions.stop(changelog.entries());
        if (included && !runs) {
            leftOut.add(file.line(1));
        }
        visited.add(file);
        open.addLast(file);
        int commentsFrom = 0;
        for (ChangelogNode written : changelog.entries()) {
            for (ChangelogNode each : written.is("modifyChangeSets") ? written.children() : List.of(written)) {
                try {
                    ChangelogNode entry = each.withTexts(properties::expand);
                    boolean applies = runs && !entry.flag("ignore");
                    switch (entry.name()) {
                        case "property" -> define(entry, properties);
                        case "include" ->
                            find(entry, entry.required("file"), applies)
                                    .ifPresent(found -> include(found, properties, applies));
                        case "includeAll" -> includeAll(entry, properties, applies);
                        case "changeSet" -> changeSet(entry, changelog, commentsFrom, properties, applies);
                        default -> {}
                    }
                } catch (ParseException failure) {
                    unreadable.add(failure.at(each.span()));
                }
            }
            commentsFrom = written.is("changeSet") ? changelog.endOfCommentsOn(written) : commentsFrom;
        }
        open.removeLast();
    }

    private void define(ChangelogNode property, ChangelogProperties properties) {
        if (!Preconditions.isFor(property, dialect)) {
            return;
        }
        boolean global = property.flag("global", true);
        Optional<String> path = property.get("file");
        if (path.isEmpty()) {
            properties.define(
                    property.required("name"),
                    property.child("value").map(value -> value.text().text()).orElse(""),
                    global);
        }
        path.flatMap(given -> find(property, given, true)).ifPresent(file -> {
            named.add(file);
            Properties values = new Properties();
            try {
                values.load(new StringReader(file.text()));
            } catch (IOException | IllegalArgumentException malformed) {
                throw new ParseException(file + " is not a valid properties file");
            }
            new TreeSet<>(values.stringPropertyNames())
                    .forEach(name -> properties.define(name, values.getProperty(name), global));
        });
    }

    private void includeAll(ChangelogNode entry, ChangelogProperties properties, boolean runs) {
        String path = entry.required("path");
        List<SourceFile> files = searchPath.under(entry, path);
        if (runs && files.isEmpty() && entry.flag("errorIfMissingOrEmpty", true)) {
            notRead.add("the folder " + Prose.quoted(path) + " at " + entry.span());
        }
        if (runs && entry.get("filter", "resourceFilter", "resourceComparator").isPresent()) {
            notRead.add("the Java class of the includeAll at " + entry.span());
        }
        files.forEach(file -> include(file, properties, runs));
    }

    /** Liquibase runs a changeSet once, so a changelog that includes itself adds nothing. */
    private void include(SourceFile file, ChangelogProperties properties, boolean runs) {
        if (open.contains(file)) {
            return;
        }
        if (open.size() >= Limits.CHANGELOG_NESTING) {
            throw new ParseException(
                    "the includes are nested deeper than " + Prose.limit(Limits.CHANGELOG_NESTING, "changelogs"));
        }
        if (!named.add(file)) {
            replacements.spend(file.length());
        }
        walk(file, properties.forInclude(), runs);
    }

    private void changeSet(
            ChangelogNode changeSet,
            Changelog changelog,
            int commentsFrom,
            ChangelogProperties properties,
            boolean included) {
        changeSet
                .subtree()
                .forEach(change -> ChangeSetSql.pathOf(change)
                        .flatMap(path -> searchPath.file(change, path))
                        .ifPresent(named::add));
        if (!included || !done.add(new ChangeSetId(changeSet.span(), changeSet.get("id")))) {
            return;
        }
        if (!Preconditions.isFor(changeSet, dialect) || preconditions.stop(changeSet.children())) {
            leftOut.add(changeSet.span());
            return;
        }
        preconditions.noteExecuted(changeSet);
        boolean quotesAll =
                changeSet.get(Changelog.QUOTING).orElse(changelog.quoting()).equals("QUOTE_ALL_OBJECTS");
        ChangeSetSql changes = new ChangeSetSql(changeSet, new LiquibaseSyntax(dialect, quotesAll), replacements);
        int order = changeSet
                .get("runOrder")
                .map(given -> given.equalsIgnoreCase("first") ? -RUN_ORDER_STEP : RUN_ORDER_STEP)
                .orElse(0);
        int from = Math.max(commentsFrom, changelog.endOfCommentsAbove(changeSet));
        Collection<SourceSpan> onAll =
                changelog.directives().subMap(commentsFrom, from).values();
        for (ChangelogNode change : changeSet.children()) {
            boolean isAttribute = change.children().isEmpty() && !ChangeSetSql.holdsSql(change);
            if (isAttribute || WITHOUT_EFFECT.contains(change.name())) {
                continue;
            }
            int to = Math.max(from, changelog.endOfCommentsOn(change));
            try {
                List<SourceFile> statements =
                        Preconditions.isFor(change, dialect) ? statementsOf(change, changes, properties) : List.of();
                statements.forEach(statement -> preconditions.noteSql(statement.text()));
                if (statements.stream().anyMatch(statement -> statement.length() > 0)) {
                    sql.add(new UpdateSql.Executed(
                            statements,
                            turnOf(order),
                            Stream.concat(onAll.stream(), changelog.directives().subMap(from, to).values().stream())
                                    .toList(),
                            changeSet.flag("runOnChange"),
                            changes.isRunByClient(change)));
                }
            } catch (ParseException failure) {
                unreadable.add(failure.at(change.span()));
            }
            from = to;
        }
    }

    /** Formatted SQL that no changelog includes has none, and is ordered by its name as other migrations are. */
    private Embedding.@Nullable Turn turnOf(int order) {
        SourceFile root = open.getFirst();
        return Hosts.hasHostEnding(root.name()) ? new Embedding.Turn(root, order + turns++) : null;
    }

    private List<SourceFile> statementsOf(ChangelogNode change, ChangeSetSql changes, ChangelogProperties properties) {
        if (!ChangeSetSql.holdsSql(change)) {
            return changes.generated(change).orElseGet(() -> {
                notRead.add("the " + change.name() + " at " + change.span());
                return List.of();
            });
        }
        Optional<String> path =
                change.is("sqlFile") ? Optional.of(change.required("path")) : ChangeSetSql.pathOf(change);
        Optional<SourceFile> text = path.isEmpty()
                ? Optional.of(ChangeSetSql.inlineSql(change))
                : find(change, path.get(), true).map(file -> properties.expand(Replacements.blanked(file, List.of())));
        return text.map(each -> changes.written(change, each)).orElse(List.of());
    }

    /** A file on the search path may be in a jar, so only one that should lie beside the changelog is surely missing. */
    private Optional<SourceFile> find(ChangelogNode node, String path, boolean needed) {
        Optional<SourceFile> file = searchPath.file(node, path);
        if (file.isEmpty() && needed && node.flag("errorIfMissing", true)) {
            if (SearchPath.isRelative(node) && !path.contains("${") && !node.is("property")) {
                throw new ParseException("the file " + Prose.quoted(path) + " was not found");
            }
            notRead.add("the file " + Prose.quoted(path) + " at " + node.span());
        }
        return file;
    }
}
