package goldilint.cli;

import goldilint.cli.io.InputFiles;
import goldilint.cli.io.IoErrors;
import goldilint.cli.io.OutputFile;
import goldilint.cli.io.Resources;
import goldilint.cli.io.Terminal;
import goldilint.cli.project.Configuration;
import goldilint.cli.project.FolderWalk;
import goldilint.input.ProjectFiles;
import goldilint.lint.Linter;
import goldilint.lint.reading.HostReaders;
import goldilint.source.Dialect;
import goldilint.source.InputException;
import goldilint.source.Prose;
import goldilint.source.SourceFile;
import goldilint.sql.lex.DialectGuess;
import goldilint.stats.export.ExportScript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "init", header = "Write a commented goldilint.yaml for this folder.")
final class InitCommand implements Runnable {
    private final Terminal terminal;

    @Option(
            names = "--dialect",
            paramLabel = "NAME",
            description = "oracle, synapse or sqlserver. Default: inferred from the SQL.")
    private @Nullable Dialect dialect;

    InitCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        Path file = terminal.resolve(Path.of(Configuration.FILE_NAME));
        if (Files.exists(file)) {
            throw new InputException(Configuration.FILE_NAME + " is already here, and was left as it is");
        }
        List<SourceFile> sql =
                read(FolderWalk.of(terminal.workingFolder(), path -> false).files());
        Optional<Dialect> chosen = Optional.ofNullable(dialect).or(() -> certainDialectOf(sql));
        String statsLine = Files.exists(file.resolveSibling("stats.yaml")) ? "stats:" : "# stats:";
        OutputFile.write(
                terminal,
                file,
                Resources.text("/goldilint/cli/init.yaml")
                        .replace(
                                "{{dialect}}",
                                chosen.map(known -> "dialect: " + known.id()).orElse("# dialect: oracle"))
                        .replace("{{stats}}", statsLine));
        terminal.print("Wrote " + Configuration.FILE_NAME + " for " + Prose.count(sql.size(), "SQL file")
                + chosen.map(known -> " in " + known.title() + "'s dialect.")
                        .orElse(". Set the dialect in it: it could not be inferred from the SQL.")
                + "\nNext: goldilint check\n");
    }

    private List<SourceFile> read(List<Path> files) {
        InputFiles inputs = new InputFiles(terminal);
        List<SourceFile> sql = new ArrayList<>();
        for (Path file : files) {
            try {
                sql.add(inputs.read(file, null));
            } catch (IOException failure) {
                terminal.tell("goldilint: " + terminal.nameOf(file) + ": " + IoErrors.describe(failure));
            }
        }
        sql.removeIf(ExportScript::isOne);
        return sql;
    }

    private static Optional<Dialect> certainDialectOf(List<SourceFile> sql) {
        ProjectFiles project = new ProjectFiles(sql, name -> Optional.empty(), Map.of());
        if (HostReaders.platform(project).isPresent()) {
            return HostReaders.platform(project);
        }
        DialectGuess guess = Linter.guess(project, null);
        return sql.isEmpty() || !guess.alternatives().isEmpty() ? Optional.empty() : Optional.of(guess.dialect());
    }
}
