package goldilint.cli.project;

import goldilint.cli.io.BaseRevision;
import goldilint.cli.io.InputFiles;
import goldilint.cli.io.Terminal;
import goldilint.input.Hosts;
import goldilint.source.InputException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Sorts the paths on the command line into projects. */
public final class ProjectFinder {

    /** A hook passes these in case they are a snapshot or a plan; they are never SQL. */
    public static final List<String> DATA_ENDINGS = List.of("csv", "tsv", "plan", "sqlplan", "lst", "prf");

    private final Terminal terminal;
    private final InputFiles inputs;
    private final Configurations configurations;
    private final Map<String, Selection> selections = new TreeMap<>();
    private final Map<Path, FolderWalk> walks = new HashMap<>();

    private ProjectFinder(InputFiles inputs) {
        this.terminal = inputs.terminal();
        this.inputs = inputs;
        this.configurations = new Configurations(inputs);
    }

    /**
     * With no paths, finds the projects in the working folder, and keeps each configured one to its sources.
     *
     * @param standardInputName the file that standard input stands for
     * @param atLeastOne there is something to judge even without any SQL file
     * @param withDeleted the files that the base had are named too, and take the place of the working folder
     */
    public static List<Selection> find(
            InputFiles inputs,
            List<Path> paths,
            Path standardInputName,
            @Nullable BaseRevision base,
            boolean withDeleted,
            boolean atLeastOne) {
        ProjectFinder finder = new ProjectFinder(inputs);
        if (paths.isEmpty() && !withDeleted) {
            finder.addFolder(finder.terminal.workingFolder(), false);
        }
        for (Path path : paths) {
            if (path.equals(Terminal.STANDARD_STREAM)) {
                finder.addStandardInput(finder.terminal.resolve(standardInputName));
            } else {
                finder.add(finder.terminal.resolve(path));
            }
        }
        if (base != null) {
            List<Path> folders = paths.stream()
                    .map(finder.terminal::resolve)
                    .filter(Files::isDirectory)
                    .toList();
            base.deleted().forEach(file -> finder.addDeleted(file, folders, paths.isEmpty() || withDeleted));
        }
        if (atLeastOne && finder.selections.isEmpty()) {
            finder.selectionOf(finder.configurations.ofFolder(finder.terminal.workingFolder()));
        }
        finder.selections.values().forEach(finder::addSources);
        if (base != null) {
            List.copyOf(finder.selections.values()).forEach(selection -> finder.addMoved(selection, base));
        }
        return List.copyOf(finder.selections.values());
    }

    private void add(Path path) {
        if (Files.isDirectory(path)) {
            addFolder(path, true);
            return;
        }
        // A broken link, or a file in a closed folder, is reported when it is read.
        if (Files.notExists(path, LinkOption.NOFOLLOW_LINKS)) {
            throw new InputException(terminal.nameOf(path) + ": no such file or folder");
        }
        inputs.protect(path);
        Configuration configuration = configurations.ofFile(path);
        if (configuration.dependsOn(path)) {
            selectionOf(configuration).showWhole();
        } else if (isData(path)) {
            addProjectsThatDependOn(path);
        } else if (!configuration.excludes(path)) {
            selectionOf(configuration).name(path);
        }
    }

    /** A deleted file counts as named wherever it would if it were still there. */
    private void addDeleted(Path file, List<Path> namedFolders, boolean inWorkingFolder) {
        Configuration own = configurations.ofFile(file);
        Predicate<Configuration> lists = configuration -> !configuration.excludes(file)
                && configuration.sources().stream().anyMatch(source -> FolderWalk.wouldList(source, file));
        boolean named = namedFolders.stream().anyMatch(folder -> FolderWalk.wouldList(folder, file))
                || (inWorkingFolder
                        && FolderWalk.wouldList(terminal.workingFolder(), file)
                        && (own.file() == null || lists.test(own)));
        if (named && !own.excludes(file)) {
            selectionOf(own).named().add(file);
            selectionOf(own).deleted().add(file);
        }
        selections.values().stream()
                .filter(selection -> lists.test(selection.configuration())
                        && (own.file() == null
                                || own.equals(selection.configuration())
                                || !own.folder()
                                        .startsWith(selection.configuration().folder())))
                .forEach(selection -> selection.deleted().add(file));
    }

    /** Where the configuration moved or changed along with the files, it no longer lists their old folders. */
    private void addMoved(Selection selection, BaseRevision base) {
        Path file = selection.configuration().file();
        if (file == null || !base.mayDiffer(file)) {
            return;
        }
        Set<Path> arrived = selection.read().stream()
                .filter(base::lacks)
                .map(Path::getFileName)
                .collect(Collectors.toSet());
        List<Path> deleted = base.deleted().stream()
                .filter(each -> FolderWalk.wouldList(base.root(), each))
                .toList();
        Set<Path> left = deleted.stream()
                .filter(each -> arrived.contains(each.getFileName()) && !each.endsWith(file.getFileName()))
                .map(Path::getParent)
                .collect(Collectors.toSet());
        deleted.stream().filter(each -> left.contains(each.getParent())).forEach(selection.deleted()::add);
        selections
                .values()
                .removeIf(other -> other.configuration().file() == null
                        && other.read().isEmpty()
                        && selection.deleted().stream().anyMatch(other.deleted()::contains));
    }

    private static boolean isData(Path file) {
        String ending = FolderWalk.endingOf(file);
        return DATA_ENDINGS.contains(ending) || (Hosts.ENDINGS.contains(ending) && !FolderWalk.isHost(file));
    }

    private void addStandardInput(Path name) {
        inputs.protect(name);
        Configuration configuration = configurations.ofFile(name);
        if (!configuration.excludes(name)) {
            selectionOf(configuration).nameStandardInput(name);
        }
    }

    /** A snapshot may lie outside the folder of the project that uses it. */
    private void addProjectsThatDependOn(Path dataFile) {
        for (Path file : walk(terminal.workingFolder()).files()) {
            Configuration configuration = configurations.ofFile(file);
            if (configuration.dependsOn(dataFile)) {
                selectionOf(configuration).showWhole();
            }
        }
    }

    private void addFolder(Path folder, boolean beyondSources) {
        Configuration own = configurations.ofFolder(folder);
        if (own.file() != null && own.folder().equals(folder)) {
            selectionOf(own).showWhole();
        }
        FolderWalk walk = walk(folder);
        for (Path file : walk.files()) {
            Configuration configuration = configurations.ofFile(file);
            if (beyondSources || isSource(configuration, file)) {
                selectionOf(configuration).name(file);
            }
            if (configuration.file() != null && configuration.folder().startsWith(folder)) {
                selectionOf(configuration).showWhole();
            }
        }
        for (Path file : walk.unread()) {
            Configuration configuration = configurations.ofFile(file);
            if (beyondSources || isSource(configuration, file)) {
                selectionOf(configuration).addUnread(terminal.nameOf(file));
            }
        }
        walk.presumedOutput().forEach(this::remarkOnPresumedOutput);
    }

    private void remarkOnPresumedOutput(Path folder) {
        Configuration configuration = configurations.ofFile(folder);
        if (configuration.sources().stream().noneMatch(source -> source.startsWith(folder))) {
            selectionOf(configuration)
                    .remark(terminal.nameOf(folder)
                            + " looks like build output, and was not read. To check it, name it or list "
                            + "it under sources.");
        }
    }

    private void addSources(Selection selection) {
        Configuration configuration = selection.configuration();
        for (Path source : configuration.sources()) {
            if (!Files.isDirectory(source)) {
                if (!configuration.excludes(source)) {
                    selection.read().add(source);
                }
                continue;
            }
            // A folder further down with a configuration of its own is another project.
            Path owner = configurations.ofFolder(source).file();
            for (Path file : walk(source).files()) {
                Path nearest = configurations.ofFile(file).file();
                boolean belongs = Objects.equals(nearest, owner) || Objects.equals(nearest, configuration.file());
                if (belongs && !configuration.excludes(file)) {
                    selection.read().add(file);
                }
            }
        }
    }

    /** With no configuration, every file is one. */
    private static boolean isSource(Configuration configuration, Path file) {
        return configuration.file() == null || configuration.sources().stream().anyMatch(file::startsWith);
    }

    private FolderWalk walk(Path folder) {
        return walks.computeIfAbsent(
                folder,
                root -> FolderWalk.of(root, path -> configurations.ofFile(path).excludes(path)));
    }

    private Selection selectionOf(Configuration configuration) {
        String key = Objects.toString(configuration.file(), "");
        return selections.computeIfAbsent(key, unused -> new Selection(configuration));
    }
}
