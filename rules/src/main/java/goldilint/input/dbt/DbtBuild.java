package goldilint.input.dbt;

import goldilint.input.HostReader.Extracted;
import goldilint.source.Dialect;
import goldilint.source.ParseException;
import goldilint.source.Prose;
import goldilint.source.SourceFile;
import goldilint.source.SourceSpan;
import goldilint.source.Unreadable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Turns the files of one project into SQL, in two passes as dbt does: first the names, then the queries. */
final class DbtBuild {
    private static final Pattern OWN_SCHEMAS = Pattern.compile("macro\\s+(\\w+__)?generate_schema_name\\b");
    private static final Pattern ONLY_VARIABLES = Pattern.compile("(?:" + Materialization.GAP + "|\\$\\{[\\w.]*+})*+");

    private record Template(SourceFile file, String resource, Supplier<DbtNode> node) {}

    private final DbtContext context;
    private final DbtDependencies dependencies;
    private final List<Template> templates = new ArrayList<>();
    private final List<Unreadable> unreadable = new ArrayList<>();

    DbtBuild(DbtFolder folder, Dialect dialect) {
        boolean ownSchemas = folder.files().stream()
                .anyMatch(file -> OWN_SCHEMAS.matcher(file.text()).find());
        context = new DbtContext(folder.project(), folder.target(), folder.manifest(), dialect, ownSchemas);
        dependencies = new DbtDependencies(folder);
    }

    /** @param path the file's below the folder of its kind of resource */
    void add(SourceFile file, String resource, String path) {
        List<String> parts = Arrays.asList(path.replaceFirst("\\.\\w+$", "").split("/", -1));
        List<String> folders = parts.subList(0, parts.size() - 1);
        attempt(file, () -> JinjaTag.parse(file)).ifPresent(tags -> {
            if (resource.equals("snapshots")) {
                tags.stream()
                        .filter(tag -> tag.kind().equals("snapshot"))
                        .forEach(tag -> templates.add(new Template(
                                file,
                                resource,
                                () -> new DbtNode(
                                        context,
                                        file,
                                        resource,
                                        folders,
                                        tag.content(file.text()).strip(),
                                        tag.body()))));
            } else {
                templates.add(new Template(
                        file,
                        resource,
                        () -> new DbtNode(context, file, resource, folders, parts.get(folders.size()), tags)));
            }
        });
    }

    /** Its files are either in the SQL, or to be set aside. */
    Extracted run() {
        List<DbtNode> named = new ArrayList<>();
        for (Template template : List.copyOf(templates)) {
            Optional<DbtNode> node = attempt(template.file, template.node).filter(each -> each.config.isOn("enabled"));
            node.filter(each -> DbtProject.RESOURCES.contains(template.resource))
                    .ifPresent(named::add);
            if (node.isEmpty() || template.resource.equals("snapshots")) {
                templates.remove(template);
            }
        }
        named.forEach(node -> context.declare(node.name, node.config));
        context.forgetValues();

        List<SourceFile> sql = new ArrayList<>();
        List<DbtNode> nodes = new ArrayList<>();
        for (Template template : templates) {
            attempt(template.file, template.node).ifPresent(node -> {
                nodes.add(node);
                build(node, template.resource.equals("models")).ifPresent(sql::add);
            });
        }
        List<String> remarks = new ArrayList<>();
        remark(
                        nodes,
                        node -> node.guesses,
                        "Macros are not run, so the SQL of %s is known only in part (%s), and its findings are notes."
                                + " Run dbt compile first, so that target/manifest.json can be used.")
                .ifPresent(remarks::add);
        remark(nodes, node -> node.unreadHooks, "The hooks of %s that call macros were not read (%s).")
                .ifPresent(remarks::add);
        if (context.inventsSchema) {
            remarks.add(
                    "dbt's target schema is unknown, so models with the same name as a source are shown in the schema "
                            + context.project.name()
                            + ". Give the real one as target.schema under variables in goldilint.yaml.");
        }
        context.project.faults.forEach(fault ->
                remarks.add("dbt's settings in one file were not read, so its models' findings are notes: " + fault));
        return new Extracted(sql, Set.of(), unreadable, remarks);
    }

    private Optional<SourceFile> build(DbtNode node, boolean isModel) {
        if (!context.project.faults.isEmpty()) {
            node.guesses.add("settings that were not read");
        }
        String query = JinjaTemplate.textOf(node.query);
        if (ONLY_VARIABLES.matcher(query).matches()) {
            if (!node.guesses.isEmpty() || query.contains("${")) {
                unreadable.add(new Unreadable(
                        new SourceSpan(node.file, 0, node.file.length()),
                        "a macro or a variable builds the whole query. Run dbt compile first",
                        Unreadable.Text.BUILT_AT_RUN_TIME));
            }
            return Optional.empty();
        }
        Materialization statements = new Materialization(node, context.dialect, dependencies.of(node));
        return Optional.of(isModel ? statements.build() : statements.query());
    }

    private static Optional<String> remark(List<DbtNode> nodes, Function<DbtNode, Set<String>> causes, String format) {
        List<DbtNode> concerned =
                nodes.stream().filter(node -> !causes.apply(node).isEmpty()).toList();
        List<String> names = concerned.stream()
                .flatMap(node -> causes.apply(node).stream())
                .distinct()
                .toList();
        return concerned.isEmpty()
                ? Optional.empty()
                : Optional.of(format.formatted(
                        Prose.firstFew(concerned, 3, node -> node.file.name()), Prose.firstFew(names, 3)));
    }

    private <T> Optional<T> attempt(SourceFile file, Supplier<T> step) {
        try {
            return Optional.of(step.get());
        } catch (ParseException fault) {
            unreadable.add(fault.at(new SourceSpan(file, 0, file.length())));
            return Optional.empty();
        }
    }
}
