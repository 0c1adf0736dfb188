package goldilint.cli;

import goldilint.cli.io.BaseRevision;
import goldilint.cli.io.InputFiles;
import goldilint.cli.io.Progress;
import goldilint.cli.io.Terminal;
import goldilint.cli.project.OpenProject;
import goldilint.cli.project.ProjectFinder;
import goldilint.cli.project.ProjectLoader;
import goldilint.cli.project.Selection;
import goldilint.lint.reading.Project;
import goldilint.source.Dialect;
import goldilint.source.InputException;
import goldilint.source.Prose;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.TypeConversionException;

/** The options that say what to read, shared by check, simulate, plan and schema. */
final class InputOptions {
    private static final int PATHS_REPEATED = 4;
    private static final Pattern SHELL_WORD = Pattern.compile("[\\w.][\\w./-]*");

    @Parameters(
            paramLabel = "PATH",
            description = "Files and folders; - is standard input. Default: the projects in this folder.")
    private List<Path> paths = new ArrayList<>();

    @Option(
            names = "--dialect",
            paramLabel = "NAME",
            description = "oracle, synapse or sqlserver. Default: inferred from the SQL.")
    private @Nullable Dialect dialect;

    @Option(
            names = "--stats",
            paramLabel = "FILE",
            description = "A snapshot or a CSV export. Repeatable; a later file wins.")
    private List<Path> stats = new ArrayList<>();

    @Option(
            names = "--plan",
            paramLabel = "FILE",
            description = "DBMS_XPLAN, autotrace or TKPROF text, or showplan XML. Repeatable.")
    private List<Path> plans = new ArrayList<>();

    @Option(
            names = "--workload",
            paramLabel = "FILE",
            description = "What ran and how often: an export of V$SQL, Query Store or Synapse's requests. Repeatable.")
    private List<Path> workloads = new ArrayList<>();

    @Option(names = "--set", paramLabel = "KEY=VALUE", description = "Overrides one snapshot value. Repeatable.")
    private List<String> overrides = new ArrayList<>();

    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            converter = Encoding.class,
            description = "The encoding of the SQL files. Default: detected.")
    private @Nullable Charset encoding;

    @Option(
            names = {"--stdin-name", "--stdin-filename"},
            paramLabel = "FILE",
            description = "The file name to use for standard input.")
    private Path standardInputName = Path.of("stdin.sql");

    List<Path> paths() {
        return paths;
    }

    /** The paths, dialect and snapshots, for a command that a report suggests. Each has a space before it. */
    String asTyped(Terminal terminal) {
        Function<Path, String> word = path -> {
            String name = terminal.resolve(path).equals(terminal.workingFolder())
                    ? "."
                    : terminal.nameOf(terminal.resolve(path));
            return SHELL_WORD.matcher(name.replaceFirst("^/", "")).matches()
                    ? " " + name
                    : " '" + name.replace("'", "'\\''") + "'";
        };
        return (paths.size() > PATHS_REPEATED || paths.contains(Terminal.STANDARD_STREAM)
                        ? " PATH..."
                        : paths.stream().map(word).collect(Collectors.joining()))
                + (dialect == null ? "" : " --dialect " + dialect.id())
                + stats.stream().map(file -> " --stats" + word.apply(file)).collect(Collectors.joining())
                + workloads.stream()
                        .map(file -> " --workload" + word.apply(file))
                        .collect(Collectors.joining());
    }

    void forEachProject(InputFiles inputs, boolean wholeNeeded, Consumer<OpenProject> use) {
        forEachProject(inputs, wholeNeeded, null, false, use);
    }

    /** Reads each project in turn and hands it over, so that only one is in memory at a time. */
    void forEachProject(
            InputFiles inputs,
            boolean wholeNeeded,
            @Nullable BaseRevision base,
            boolean withDeleted,
            Consumer<OpenProject> use) {
        Terminal terminal = inputs.terminal();
        try (Progress progress = Progress.start(terminal)) {
            ProjectLoader loader = new ProjectLoader(inputs, dialect, encoding, stats, plans, workloads, overrides);
            Map<String, InputException> strayEverywhere = null;
            for (Selection selection :
                    ProjectFinder.find(inputs, paths, standardInputName, base, withDeleted, !workloads.isEmpty())) {
                String files = Prose.count(selection.read().size(), "file");
                progress.now("reading " + files);
                Project loaded = loader.load(selection, wholeNeeded);
                OpenProject project = new OpenProject(
                        selection, loaded, base == null ? null : loader.baseOf(loaded, selection, base), terminal);
                progress.now("simulating the SQL of " + files);
                use.accept(project);
                Map<String, InputException> stray = project.linter().strayOverrides();
                strayEverywhere = strayEverywhere == null ? new LinkedHashMap<>(stray) : strayEverywhere;
                strayEverywhere.keySet().retainAll(stray.keySet());
            }
            if (strayEverywhere != null && !strayEverywhere.isEmpty()) {
                throw strayEverywhere.values().iterator().next();
            }
        }
    }

    static final class Encoding implements ITypeConverter<Charset> {
        @Override
        public Charset convert(String name) {
            try {
                return Charset.forName(name);
            } catch (IllegalArgumentException unknown) {
                throw new TypeConversionException("'" + name + "' is not an encoding, such as UTF-8 or windows-1252");
            }
        }
    }
}
