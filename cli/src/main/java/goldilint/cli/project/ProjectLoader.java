package goldilint.cli.project;

import goldilint.cli.io.BaseRevision;
import goldilint.cli.io.InputFiles;
import goldilint.cli.io.IoErrors;
import goldilint.cli.io.Terminal;
import goldilint.input.Hosts;
import goldilint.lint.reading.HostReaders;
import goldilint.lint.reading.Project;
import goldilint.lint.reading.Workers;
import goldilint.source.Dialect;
import goldilint.source.SourceFile;
import goldilint.source.Unreadable;
import goldilint.stats.Snapshot;
import goldilint.stats.export.ExportScript;
import goldilint.stats.workload.WorkloadFiles;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the files of a selection. What the command line gives is added to the configuration, or replaces it. */
public record ProjectLoader(
        InputFiles inputs,
        @Nullable Dialect dialect,
        @Nullable Charset encoding,
        List<Path> stats,
        List<Path> plans,
        List<Path> workloads,
        List<String> overrides) {

    /** Unless the whole is needed, the project is focused on the named files. */
    public Project load(Selection selection, boolean wholeNeeded) {
        return load(
                selection,
                wholeNeeded,
                Snapshot.read(
                        filesOf(selection.configuration().stats(), stats)
                                .map(inputs::requireStatistics)
                                .toList(),
                        overrides));
    }

    public Project load(Selection selection, boolean wholeNeeded, Snapshot snapshot) {
        Configuration configuration = selection.configuration();
        workloads.forEach(
                path -> selection.named().addAll(filesOf(inputs.terminal().resolve(path))));
        Charset charset = charsetOf(selection);
        List<Outcome> files = Workers.map(List.copyOf(selection.read()), file -> open(file, selection, charset));
        return new Project(
                dialect != null ? dialect : configuration.dialect(),
                // The first run has the user save our export script beside the SQL.
                files.stream()
                        .map(Outcome::text)
                        .filter(Objects::nonNull)
                        .filter(file -> files.size() == 1 || !ExportScript.isOne(file))
                        .toList(),
                files.stream().map(Outcome::failure).filter(Objects::nonNull).toList(),
                name -> openByName(name, charset).map(file -> emptyIfExcluded(file, configuration)),
                configuration.variables(),
                snapshot,
                readAll(configuration.plans(), plans),
                WorkloadFiles.read(readAll(configuration.workloads(), workloads)),
                configuration.rules(),
                wholeNeeded || selection.isWhole()
                        ? null
                        : selection.named().stream()
                                .map(inputs.terminal()::nameOf)
                                .collect(Collectors.toSet()));
    }

    /** The same project with the base's version of each file. A file that is the same is the same object. */
    public Project baseOf(Project project, Selection selection, BaseRevision base) {
        Charset charset = charsetOf(selection);
        Terminal terminal = inputs.terminal();
        Map<String, SourceFile> files = new TreeMap<>();
        project.sql().forEach(file -> files.put(file.name(), file));
        Path piped = selection.standardInput();
        if (piped != null) {
            files.remove(terminal.nameOf(piped));
            openByName(terminal.nameOf(piped), charset).ifPresent(file -> files.put(file.name(), file));
        }
        selection.read().stream().filter(base::lacks).map(terminal::nameOf).forEach(files::remove);
        base.read(Stream.concat(selection.read().stream(), selection.deleted().stream())
                        .toList())
                .forEach((path, bytes) -> {
                    SourceFile file = decode(path, bytes, charset);
                    if (!Hosts.hasHostEnding(file.name()) || HostReaders.isHost(file)) {
                        files.put(file.name(), file);
                    } else {
                        files.remove(file.name());
                    }
                });
        return project.withFiles(
                List.copyOf(files.values()),
                name -> openInBase(name, charset, base).map(file -> emptyIfExcluded(file, selection.configuration())));
    }

    private Optional<SourceFile> openInBase(String name, @Nullable Charset charset, BaseRevision base) {
        try {
            Path file = inputs.terminal().resolve(Path.of(name));
            return Optional.ofNullable(base.read(List.of(file)).get(file))
                    .map(bytes -> decode(file, bytes, charset))
                    .or(() -> base.lacks(file) ? Optional.empty() : openByName(name, charset));
        } catch (InvalidPathException absent) {
            return Optional.empty();
        }
    }

    private SourceFile decode(Path file, byte[] bytes, @Nullable Charset charset) {
        String name = inputs.terminal().nameOf(file);
        try {
            return SourceFile.decode(name, bytes, charset);
        } catch (IOException failure) {
            throw IoErrors.about(name + ", in the base", failure);
        }
    }

    private @Nullable Charset charsetOf(Selection selection) {
        return encoding != null ? encoding : selection.configuration().encoding();
    }

    /** Exactly one of the two is present. */
    private record Outcome(
            @Nullable SourceFile text, @Nullable Unreadable failure) {}

    private Outcome open(Path file, Selection selection, @Nullable Charset charset) {
        try {
            return new Outcome(
                    file.equals(selection.standardInput())
                            ? inputs.readStandardInput(inputs.terminal().nameOf(file), charset)
                            : inputs.read(file, charset),
                    null);
        } catch (IOException failure) {
            SourceFile empty = new SourceFile(inputs.terminal().nameOf(file), "");
            return new Outcome(null, new Unreadable(empty.line(1), IoErrors.describe(failure)));
        }
    }

    private Optional<SourceFile> openByName(String name, @Nullable Charset charset) {
        try {
            Path file = inputs.terminal().resolve(Path.of(name));
            // A pipe or a device could keep us waiting.
            return Files.exists(file) && !Files.isRegularFile(file)
                    ? Optional.empty()
                    : Optional.of(inputs.read(file, charset));
        } catch (IOException | InvalidPathException absent) {
            return Optional.empty();
        }
    }

    /** Excluded SQL stays unread where a changelog names it, and is not missing either. */
    private SourceFile emptyIfExcluded(SourceFile file, Configuration configuration) {
        Path path = inputs.terminal().resolve(Path.of(file.name()));
        return configuration.excludes(path) && (FolderWalk.isSql(path) || FolderWalk.isHost(path))
                ? new SourceFile(file.name(), "")
                : file;
    }

    private List<SourceFile> readAll(List<Path> configured, List<Path> given) {
        return filesOf(configured, given)
                .map(path -> inputs.require(path, null))
                .toList();
    }

    private Stream<Path> filesOf(List<Path> configured, List<Path> given) {
        return Stream.concat(configured.stream(), given.stream())
                .map(inputs.terminal()::resolve)
                .flatMap(path -> filesOf(path).stream());
    }

    /** A folder stands for the files directly in it. */
    private List<Path> filesOf(Path path) {
        if (!Files.isDirectory(path)) {
            return List.of(path);
        }
        try (Stream<Path> entries = Files.list(path)) {
            return entries.filter(Files::isRegularFile)
                    .filter(file -> !String.valueOf(file.getFileName()).startsWith("."))
                    .sorted()
                    .toList();
        } catch (IOException failure) {
            throw IoErrors.about(inputs.terminal().nameOf(path), failure);
        }
    }
}
