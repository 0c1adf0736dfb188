package goldilint.input.mybatis;

import goldilint.input.DatabaseNames;
import goldilint.input.HostDirectives;
import goldilint.input.Hosts;
import goldilint.input.XmlElement;
import goldilint.input.XmlNode;
import goldilint.source.Dialect;
import goldilint.source.Embedding;
import goldilint.source.Limits;
import goldilint.source.ParseException;
import goldilint.source.Prose;
import goldilint.source.SourceFile;
import goldilint.source.SourceSpan;
import goldilint.source.Unreadable;
import goldilint.source.Variants;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes the statements of a project's mappers as SQL, and keeps what the summary should say of them. */
final class MapperWriter {
    private static final Set<String> STATEMENTS = Set.of("select", "insert", "update", "delete");
    private static final Pattern CALL =
            Pattern.compile("(?i)\\s*+\\{?\\s*+(?:[:@?]\\w*+\\s*+=\\s*+)?call\\s++([^\\s(}]++)");

    /** A {@code ${}} that is a value, a part of a name or a sort key leaves the filters and joins known. */
    private static final Pattern KNOWN_PART =
            Pattern.compile("(?i)'[^']*+'|(?:[=<>.\\w]|[=<>]\\s++|\\blike\\s++)\\$\\{[^}]*+}|\\$\\{[^}]*+}[.\\w]"
                    + "|\\border\\s++by\\s[^()';]*+");

    private static final Pattern UNKNOWN = Pattern.compile("\\$\\{([^}]*+)}");

    final List<Unreadable> unreadable = new ArrayList<>();
    private final Set<String> otherIds = new TreeSet<>();
    private final Set<String> otherStatements = new TreeSet<>();
    private final Set<String> missing = new TreeSet<>();
    private final List<String> cut = new ArrayList<>();
    private final Fragments fragments;
    private final Set<String> variables = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    private final Dialect dialect;

    MapperWriter(Fragments fragments, Set<String> variables, Dialect dialect) {
        this.fragments = fragments;
        this.variables.addAll(variables);
        this.dialect = dialect;
    }

    List<String> remarks() {
        return Stream.of(
                        Hosts.remark("Not read, because their databaseId is for another database", otherIds),
                        Hosts.remark("Not read, because they are statements for another database", otherStatements),
                        Hosts.remark(
                                "These fragments are not in any mapper that was read, so their text is unknown",
                                missing),
                        Hosts.remark(
                                "Not every branch was judged, because of " + Prose.limit(Limits.VARIANTS, "variants"),
                                cut))
                .flatMap(List::stream)
                .toList();
    }

    SourceFile sqlOf(XmlElement mapper) {
        Embedding.Builder sql = new Embedding.Builder(mapper.span().file());

        sql.generated(dialect.isTsql() ? "" : Hosts.NO_SUBSTITUTION, 0, 0);
        String namespace = mapper.attribute("namespace").orElse("");
        List<XmlElement> all = mapper.children().stream()
                .filter(child -> STATEMENTS.contains(child.name()))
                .toList();
        Set<SourceSpan> ours = new TreeSet<>();
        Set<String> copies =
                DatabaseNames.otherStatements(all.stream().map(Fragments::idOf).toList(), dialect);
        otherStatements.addAll(copies);
        Fragments.forDatabase(all, dialect).stream()
                .filter(each -> !copies.contains(Fragments.idOf(each)))
                .forEach(each -> ours.add(each.span()));
        List<XmlNode.Comment> waiting = new ArrayList<>();
        List<XmlNode.Comment> astray = new ArrayList<>();
        int lastLine = 0;
        for (XmlNode node : mapper.content()) {
            if (node instanceof XmlNode.Comment comment && comment.span().line() == lastLine) {
                HostDirectives.append(sql, comment.inside());
            } else if (node instanceof XmlNode.Comment comment) {
                waiting.add(comment);
            } else if (node instanceof XmlElement element) {
                if (ours.contains(element.span())) {
                    waiting.forEach(comment -> HostDirectives.append(sql, comment.inside()));
                    addWithKeys(element, namespace, sql);
                    lastLine = element.span().endLine();
                } else {
                    boolean foreign = STATEMENTS.contains(element.name());
                    element.attribute("databaseId").filter(id -> foreign).ifPresent(otherIds::add);
                    waiting.removeIf(comment -> foreign && !HostDirectives.coversFile(comment.inside()));
                    astray.addAll(waiting);
                }
                waiting.clear();
            }
        }
        // At the end they cover no statement, unless they cover the file.
        astray.addAll(waiting);
        astray.forEach(comment -> HostDirectives.append(sql, comment.inside()));
        return sql.build();
    }

    private void addWithKeys(XmlElement element, String namespace, Embedding.Builder sql) {
        element.subtree()
                .flatMap(each -> each.content().stream())
                .filter(XmlNode.Comment.class::isInstance)
                .forEach(comment -> HostDirectives.append(sql, ((XmlNode.Comment) comment).inside()));
        List<XmlElement> statements = new ArrayList<>(List.of(element));
        statements.addAll(Fragments.forDatabase(element.children("selectKey"), dialect));
        for (XmlElement each : statements) {
            try {
                add(new MappedStatement(each, namespace, fragments, dialect), each, sql);
            } catch (ParseException refused) {
                unreadable.add(refused.at(each.startTag()));
            }
        }
    }

    private void add(MappedStatement statement, XmlElement element, Embedding.Builder sql) {
        missing.addAll(statement.missingFragments);
        sql.dependsOn(statement.fragmentFiles);
        VariantChooser chooser = new VariantChooser(statement.nodes);
        if (!chooser.isComplete()) {
            cut.add(element.span().toString());
        }
        boolean only = chooser.variants.size() == 1;
        boolean known = true;
        List<Integer> starts = new ArrayList<>();
        int end = element.endTag().start();
        for (Set<Integer> taken : chooser.variants) {
            int start = sql.length();
            starts.add(start);
            new VariantWriter(sql, statement.parameters, taken, only).write(statement.nodes, only);
            String text = sql.textFrom(start);
            Matcher call = CALL.matcher(text);
            if (call.lookingAt()) {
                sql.truncate(start);
                String plain = dialect.isTsql() ? "EXEC " + call.group(1) : "CALL " + call.group(1) + "()";
                sql.generated(plain, element.startTag().start(), end);
            }
            known &= UNKNOWN.matcher(KNOWN_PART.matcher(text).replaceAll(" "))
                    .results()
                    .allMatch(use -> variables.contains(use.group(1).strip()));
            sql.generated(Hosts.endOfBatch(dialect), end, end);
        }
        sql.variants(new Variants(starts, sql.length(), known ? chooser.certain() : List.of(), chooser.unfiltered()));
    }
}
