package goldilint.cli;

import goldilint.cli.io.InputFiles;
import goldilint.cli.io.OutputFile;
import goldilint.cli.io.Terminal;
import goldilint.cli.project.ProjectFinder;
import goldilint.cli.project.ProjectLoader;
import goldilint.cli.project.Selection;
import goldilint.cli.report.Json;
import goldilint.lint.Linter;
import goldilint.source.Dialect;
import goldilint.source.InputException;
import goldilint.source.Prose;
import goldilint.source.StreamedFile;
import goldilint.stats.Import;
import goldilint.stats.Snapshot;
import goldilint.stats.SnapshotTemplate;
import goldilint.stats.export.ExportScript;
import goldilint.stats.format.SnapshotKeys;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "snapshot",
        header = "Get statistics out of a database and into a snapshot.",
        synopsisSubcommandLabel = "COMMAND",
        footerHeading = "%nExample:%n",
        footer = {
            "  goldilint snapshot query oracle --output export.sql",
            "  sqlplus -S app@prod @export.sql",
            "  goldilint snapshot import goldilint-export.csv --output stats.yaml",
            "  goldilint check sql/ --stats stats.yaml",
            "%nWith no access to the database, type in row counts:%n",
            "  goldilint snapshot template sql/ --output sizes.yaml"
        })
final class SnapshotCommand {
    private final Terminal terminal;

    SnapshotCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Command(name = "query", header = "Print the read-only SQL script that exports statistics, or the workload.")
    void query(
            @Parameters(paramLabel = "DIALECT", description = "oracle, synapse or sqlserver.") Dialect dialect,
            @Option(names = "--no-values", description = "Leave out the lowest and highest values of columns.")
                    boolean noValues,
            @Option(
                            names = "--frequent-values",
                            description = "Add the most frequent values of skewed columns, text included.")
                    boolean frequentValues,
            @Option(names = "--workload", description = "Export the statements that ran, instead of the statistics.")
                    boolean workload,
            @Option(
                            names = {"-o", "--output"},
                            paramLabel = "FILE",
                            defaultValue = "-",
                            description = "The file to write. Default: standard output.")
                    Path output) {
        if (workload && (noValues || frequentValues)) {
            throw new InputException(
                    "--workload exports no statistics, so --no-values and --frequent-values do not apply.");
        } else if (noValues && frequentValues) {
            throw new InputException("--no-values and --frequent-values contradict each other. Give one of them.");
        }
        OutputFile.write(
                terminal,
                output,
                workload
                        ? ExportScript.ofWorkload(dialect)
                        : frequentValues
                                ? ExportScript.withFrequentValues(dialect)
                                : ExportScript.of(dialect, !noValues));
    }

    @Command(name = "import", header = "Turn exports, or CSV dumps of dictionary views, into a YAML snapshot.")
    void importFiles(
            @Parameters(paramLabel = "FILE", arity = "1..*", description = "An export or a dump.") List<Path> paths,
            @Option(
                            names = "--used-by",
                            paramLabel = "PATH",
                            description = "Add only the tables that the SQL in this file or folder names. Repeatable.")
                    @Nullable
                    List<Path> usedBy,
            @Option(
                            names = {"-o", "--output"},
                            paramLabel = "FILE",
                            defaultValue = "-",
                            description =
                                    "The snapshot to write or refresh; what you added to it is kept. Default: standard output.")
                    Path output) {
        InputFiles inputs = new InputFiles(terminal);
        List<StreamedFile> exports =
                paths.stream().map(inputs::requireStatistics).toList();
        StreamedFile old = null;
        boolean toFile = !output.equals(Terminal.STANDARD_STREAM);
        if (toFile) {
            inputs.refuseAsOutput(output);
            old = Files.isRegularFile(terminal.resolve(output)) ? inputs.requireStatistics(output) : null;
        }
        Import imported =
                usedBy == null ? Import.of(exports, old) : Import.of(exports, old, namesIn(usedBy, inputs)::contains);
        if (!toFile) {
            terminal.print(imported.yaml());
        } else {
            OutputFile.update(
                    terminal,
                    output,
                    out -> imported.writeTo(piece -> out.accept(piece.getBytes(StandardCharsets.UTF_8))));
        }
        imported.remarks().forEach(remark -> terminal.tell("goldilint: " + remark));
        if (toFile) {
            terminal.tell("Wrote " + Prose.count(imported.tables(), "table") + " to " + terminal.nameOf(output) + ".");
        }
    }

    @Command(name = "template", header = "Print a snapshot to fill in by hand, the most used tables first.")
    void template(
            @Mixin InputOptions input,
            @Option(
                            names = {"-o", "--output"},
                            paramLabel = "FILE",
                            defaultValue = "-",
                            description = "The file to write, which must be new. Default: standard output.")
                    Path output) {
        InputFiles inputs = new InputFiles(terminal);
        SnapshotTemplate template = new SnapshotTemplate();
        input.forEachProject(
                inputs,
                /* wholeNeeded= */ true,
                project -> project.linter()
                        .gaps()
                        .unsized()
                        .forEach(each -> template.add(
                                each.table(),
                                project.linter().catalog().dialect(),
                                "read by " + Prose.count(each.statements(), "statement"))));
        OutputFile.write(terminal, output, template.yaml());
        if (!output.equals(Terminal.STANDARD_STREAM)) {
            terminal.tell("Wrote " + Prose.count(template.tables(), "table") + " to "
                    + terminal.nameOf(terminal.resolve(output))
                    + ". Type in the row counts of the first few, and pass it with --stats.");
        }
    }

    /** The projects are read without their snapshots, which this import may be the first to write. */
    private static Set<String> namesIn(List<Path> paths, InputFiles inputs) {
        ProjectLoader loader = new ProjectLoader(inputs, null, null, List.of(), List.of(), List.of(), List.of());
        Set<String> names = new HashSet<>();
        for (Selection selection : ProjectFinder.find(inputs, paths, Path.of("stdin.sql"), null, false, false)) {
            names.addAll(Linter.read(loader.load(selection, true, Snapshot.read(List.of(), List.of())))
                    .names());
        }
        if (names.isEmpty()) {
            throw new InputException("--used-by: no SQL was found there, so no table would be kept.");
        }
        return names;
    }

    @Command(name = "schema", header = "Print the JSON Schema of a snapshot, for editors.")
    void schema() {
        terminal.print(Json.render(SnapshotKeys.jsonSchema()));
    }
}
