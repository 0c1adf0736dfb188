package goldilint.input.mybatis;

import goldilint.input.XmlElement;
import goldilint.input.XmlNode;
import goldilint.input.XmlText;
import goldilint.input.mybatis.SqlNode.Branch;
import goldilint.input.mybatis.SqlNode.Role;
import goldilint.source.Dialect;
import goldilint.source.Limits;
import goldilint.source.ParseException;
import goldilint.source.Prose;
import goldilint.source.SourceSpan;
import goldilint.source.Unreadable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One statement of a mapper, turned from XML into {@link SqlNode}s. */
final class MappedStatement {
    /** Assumed. Two show the separator, and keep a list from passing for one value. */
    private static final int LOOP_ITEMS = 2;

    private static final Pattern PARAMETER = Pattern.compile("(?<!\\\\)#\\{([^{}]*+)}");
    private static final Pattern PROPERTY = Pattern.compile("\\$\\{([^{}]*+)}");
    private static final Pattern FILTER = Pattern.compile("(?i)\\s*+(?:and|or|where|having)\\b");
    private static final Pattern LIST_ITEM = Pattern.compile("(?s)\\s*+,.*|.*,\\s*+");
    private static final List<String> CONJUNCTIONS =
            List.of("AND ", "OR ", "AND\n", "OR\n", "AND\r", "OR\r", "AND\t", "OR\t");

    final List<SqlNode> nodes;
    final Set<String> missingFragments = new TreeSet<>();
    final Set<String> fragmentFiles = new TreeSet<>();

    /** How the mapper spells each bind variable. */
    final Map<String, String> parameters = new LinkedHashMap<>();

    private final XmlElement statement;
    private final String namespace;
    private final Fragments fragments;
    private final Dialect dialect;
    private final Map<String, String> binds = new HashMap<>();
    private int branches;
    private long size;
    private int depth;

    /**
     * What surrounds an element.
     *
     * @param include the statement's own tag through which a fragment was reached
     * @param role of a branch here, unless its text tells
     */
    private record Scope(
            @Nullable SourceSpan include,
            String namespace,
            Map<String, String> properties,
            Map<String, Integer> indexes,
            Role role) {
        SourceSpan placeOf(SourceSpan span) {
            return include == null ? span : include;
        }

        Scope as(Role other) {
            return new Scope(include, namespace, properties, indexes, other);
        }

        String substitute(String text) {
            return PROPERTY.matcher(text)
                    .replaceAll(use -> Matcher.quoteReplacement(properties.getOrDefault(use.group(1), use.group())));
        }
    }

    /** Throws a {@link ParseException} past a limit. */
    MappedStatement(XmlElement statement, String namespace, Fragments fragments, Dialect dialect) {
        this.statement = statement;
        this.namespace = namespace;
        this.fragments = fragments;
        this.dialect = dialect;
        this.nodes = contentOf(statement, new Scope(null, namespace, Map.of(), Map.of(), Role.OTHER));
    }

    private List<SqlNode> contentOf(XmlElement parent, Scope scope) {
        if (++depth > Limits.NESTING) {
            throw new ParseException(
                    "a fragment includes itself, or its elements exceed the nesting limit of " + Limits.NESTING);
        }
        List<SqlNode> content = new ArrayList<>();
        for (XmlNode node : parent.content()) {
            if (node instanceof XmlText text) {
                grow(text.span().end() - text.span().start());
                addText(text, scope, content);
            } else if (node instanceof XmlElement element) {
                grow(element.startTag().end() - element.startTag().start());
                content.addAll(nodesOf(element, scope));
            }
        }
        depth--;
        return content;
    }

    private void grow(long characters) {
        size += characters;
        if (size > Limits.MAPPED_STATEMENT_CHARACTERS) {
            throw new ParseException(
                    "with its fragments and loops it exceeds "
                            + Prose.limit(Limits.MAPPED_STATEMENT_CHARACTERS, "characters"),
                    Unreadable.Text.BUILT_AT_RUN_TIME);
        }
    }

    private String substitute(String text, Scope scope) {
        grow(PROPERTY.matcher(text)
                .results()
                .mapToLong(
                        use -> scope.properties.getOrDefault(use.group(1), "").length())
                .sum());
        return scope.substitute(text);
    }

    private String attribute(XmlElement element, String name, Scope scope) {
        return substitute(element.attribute(name).orElse(""), scope);
    }

    private List<SqlNode> nodesOf(XmlElement element, Scope scope) {
        SourceSpan place = scope.placeOf(element.startTag());
        return switch (element.name()) {
            case "if" -> List.of(choice(List.of(element), scope));
            case "choose" ->
                List.of(choice(
                        Stream.concat(element.children("when").stream(), element.children("otherwise").stream())
                                .toList(),
                        scope));
            case "where" ->
                List.of(new SqlNode.Trim(
                        "WHERE", CONJUNCTIONS, "", List.of(), contentOf(element, scope.as(Role.FILTER)), place));
            case "set" ->
                List.of(new SqlNode.Trim(
                        "SET", List.of(","), "", List.of(","), contentOf(element, scope.as(Role.LIST_ITEM)), place));
            case "trim" -> List.of(trim(element, scope, place));
            case "foreach" -> List.of(loop(element, scope, place));
            case "include" -> included(element, scope, place);
            case "bind" -> {
                binds.put(attribute(element, "name", scope), attribute(element, "value", scope));
                yield List.of();
            }
            default -> List.of();
        };
    }

    private SqlNode choice(List<XmlElement> elements, Scope scope) {
        if (branches + elements.size() > Limits.MAPPED_STATEMENT_BRANCHES) {
            throw new ParseException(
                    "it exceeds " + Prose.limit(Limits.MAPPED_STATEMENT_BRANCHES, "conditions"),
                    Unreadable.Text.BUILT_AT_RUN_TIME);
        }
        List<Branch> all = new ArrayList<>();
        for (XmlElement element : elements) {
            Condition test = element.name().equals("otherwise")
                    ? Condition.TRUE
                    : new Ognl(dialect, scope.indexes).read(attribute(element, "test", scope));
            String text = element.text();
            Role role = FILTER.matcher(text).lookingAt()
                    ? Role.FILTER
                    : LIST_ITEM.matcher(text).matches() ? Role.LIST_ITEM : scope.role;
            all.add(new Branch(branches++, element.startTag(), test, role, contentOf(element, scope.as(role))));
        }
        return new SqlNode.Choice(all);
    }

    private SqlNode trim(XmlElement element, Scope scope, SourceSpan place) {
        String prefix = attribute(element, "prefix", scope);
        String first = attribute(element, "prefixOverrides", scope);
        String last = attribute(element, "suffixOverrides", scope);
        Role role = (first + last).contains(",")
                ? Role.LIST_ITEM
                : FILTER.matcher(prefix).lookingAt() ? Role.FILTER : scope.role;
        return new SqlNode.Trim(
                prefix,
                overrides(first),
                attribute(element, "suffix", scope),
                overrides(last),
                contentOf(element, scope.as(role)),
                place);
    }

    private static List<String> overrides(String list) {
        return Stream.of(list.split("\\|", -1)).filter(each -> !each.isBlank()).toList();
    }

    /** Each item that has any text is led by the separator, and the first separator is trimmed. */
    private SqlNode loop(XmlElement element, Scope scope, SourceSpan place) {
        String separator = attribute(element, "separator", scope).strip();
        List<SqlNode> items = new ArrayList<>();
        for (int index = 0; index < LOOP_ITEMS; index++) {
            Map<String, Integer> indexes = new HashMap<>(scope.indexes);
            indexes.put(element.attribute("index").orElse("index of " + depth), index);
            Scope item = new Scope(scope.include, scope.namespace, scope.properties, indexes, scope.role);
            items.add(new SqlNode.Trim(separator, List.of(), "", List.of(), contentOf(element, item), place));
        }
        List<SqlNode> opened = new ArrayList<>();
        addSupplied(attribute(element, "open", scope), place, scope, opened);
        opened.add(new SqlNode.Trim(
                "", separator.isEmpty() ? List.of() : List.of(separator), "", List.of(), items, place));
        addSupplied(attribute(element, "close", scope), place, scope, opened);
        return new SqlNode.Trim("", List.of(), "", List.of(), opened, place);
    }

    private List<SqlNode> included(XmlElement element, Scope scope, SourceSpan place) {
        String refid = attribute(element, "refid", scope);
        String file = statement.span().file().name();
        // MyBatis looks in the statement's namespace, even from inside another mapper's fragment.
        Optional<Fragments.Fragment> found =
                fragments.find(refid, namespace, file).or(() -> fragments.find(refid, scope.namespace, file));
        if (found.isEmpty()) {
            missingFragments.add(refid);
            return List.of(new SqlNode.Supplied(" ${" + refid.replaceAll("\\W", "_") + "} ", place));
        }
        fragmentFiles.add(found.get().element().span().file().name());
        Map<String, String> properties = new HashMap<>(scope.properties);
        for (XmlElement property : element.children("property")) {
            properties.put(attribute(property, "name", scope), attribute(property, "value", scope));
        }
        return contentOf(
                found.get().element(),
                new Scope(place, found.get().namespace(), properties, scope.indexes, scope.role));
    }

    private void addText(XmlText text, Scope scope, List<SqlNode> content) {
        SourceSpan span = text.span();
        if (scope.include != null) {
            addSupplied(substitute(text.value(), scope), scope.include, scope, content);
            return;
        }
        int at = span.start();
        Matcher parameter = PARAMETER.matcher(span.file().text()).region(at, span.end());
        while (parameter.find()) {
            content.add(written(text.part(at, parameter.start()), scope));
            at = parameter.end();
            XmlText whole = text.part(parameter.start(), at);
            content.add(parameter(whole.value(), whole.span(), scope, scope.indexes.isEmpty()));
        }
        content.add(written(text.part(at, span.end()), scope));
    }

    private static SqlNode written(XmlText text, Scope scope) {
        return scope.indexes.isEmpty() ? new SqlNode.Written(text) : new SqlNode.Supplied(text.value(), text.span());
    }

    private void addSupplied(String sql, SourceSpan place, Scope scope, List<SqlNode> content) {
        int at = 0;
        Matcher parameter = PARAMETER.matcher(sql);
        while (parameter.find()) {
            content.add(new SqlNode.Supplied(sql.substring(at, parameter.start()), place));
            content.add(parameter(parameter.group(), place, scope, false));
            at = parameter.end();
        }
        content.add(new SqlNode.Supplied(sql.substring(at), place));
    }

    private SqlNode parameter(String spelling, SourceSpan place, Scope scope, boolean written) {
        String name = spelling.substring(2, spelling.length() - 1)
                .split("[,:]", -1)[0]
                .strip();
        List<List<String>> parts = Ognl.split(Ognl.tokens(binds.getOrDefault(name, "")), "+");
        if (parts.stream().anyMatch(part -> String.join("", part).matches("(['\"])%\\1"))) {
            // Where a pattern has its wildcards decides whether an index can serve it.
            String pattern = parts.stream()
                    .map(part -> String.join("", part))
                    .map(part -> part.matches("(['\"])[%_]*\\1") ? part.replace('"', '\'') : variable(name, spelling))
                    .collect(Collectors.joining(dialect.isTsql() ? " + " : " || "));
            return new SqlNode.Supplied(pattern, place);
        }
        String item =
                scope.indexes.values().stream().map(index -> "_" + (index + 1)).collect(Collectors.joining());
        return new SqlNode.Parameter(variable(name + item, spelling), place, written);
    }

    /** The same parameter with other options, such as a type handler, may be another value. */
    private String variable(String name, String spelling) {
        String word = name.replaceAll("\\W", "_").replaceFirst("^(?![A-Za-z])", "p");
        String stem = (dialect.isTsql() ? "@" : ":") + word;
        String variable = stem;
        for (int number = 2;
                !parameters.computeIfAbsent(variable, free -> spelling).equals(spelling);
                number++) {
            variable = stem + number;
        }
        return variable;
    }
}
