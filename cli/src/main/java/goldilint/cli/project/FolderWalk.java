package goldilint.cli.project;

import goldilint.input.Hosts;
import goldilint.input.UnreadFiles;
import goldilint.lint.reading.HostReaders;
import goldilint.source.FileNames;
import goldilint.source.Limits;
import goldilint.source.SourceFile;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Lists the SQL files and the other files that hold SQL under a folder, each once, without hidden folders and build output. */
public final class FolderWalk {
    public static final List<String> SQL_ENDINGS = List.of(
            "sql", "ddl", "dml", "tsql", "dsql", "plsql", "pls", "plb", "pks", "pkb", "pkh", "pkg", "pck", "spc", "bdy",
            "prc", "fnc", "fun", "trg", "vw", "viw", "mv", "mvw", "tab", "tbl", "idx", "con", "syn", "seq", "tps",
            "tpb", "typ", "tyb", "udf");

    private static final Set<String> BUILD_OUTPUT = Set.of("target", "build", "obj", "bin", "out", "dist");
    private static final Set<String> OFTEN_SOURCES = Set.of("bin", "out", "dist");
    private static final List<String> BUILD_FILE_ENDINGS =
            List.of("pom.xml", ".gradle", ".gradle.kts", ".sbt", "proj", "package.json", "dbt_project.yml");

    private final Predicate<Path> excluded;
    private final Set<Object> seen = new HashSet<>();
    private final Deque<Path> links = new ArrayDeque<>();
    private final List<Path> files = new ArrayList<>();
    private final List<Path> unread = new ArrayList<>();
    private final List<Path> presumedOutput = new ArrayList<>();

    private FolderWalk(Predicate<Path> excluded) {
        this.excluded = excluded;
    }

    /** Walks a folder, leaving out the files and folders that the predicate accepts. */
    public static FolderWalk of(Path folder, Predicate<Path> excluded) {
        FolderWalk walk = new FolderWalk(excluded);
        walk.visit(folder, true);
        // Links come last, so that a file that has a real name is reported under it.
        while (!walk.links.isEmpty()) {
            walk.visit(walk.links.remove(), true);
        }
        return walk;
    }

    static boolean isSql(Path file) {
        return SQL_ENDINGS.contains(endingOf(file));
    }

    /** Whether this is a changelog, a mapper or the like. Only its beginning is read, and nothing is kept. */
    static boolean isHost(Path file) {
        return Hosts.ENDINGS.contains(endingOf(file))
                && headOf(file).filter(HostReaders::isHost).isPresent();
    }

    private static Optional<SourceFile> headOf(Path file) {
        if (!Files.isRegularFile(file)) {
            return Optional.empty();
        }
        try (InputStream stream = Files.newInputStream(file)) {
            String name = file.toString().replace(File.separatorChar, '/');
            return Optional.of(SourceFile.decode(name, stream.readNBytes(Limits.HOST_HEAD_KILOBYTES << 10), null));
        } catch (IOException unreadable) {
            return Optional.empty();
        }
    }

    /** Whether a walk of a folder might list a file that is no longer there to look at. */
    static boolean wouldList(Path folder, Path file) {
        if (!file.startsWith(folder) || !(isSql(file) || Hosts.ENDINGS.contains(endingOf(file)))) {
            return false;
        }
        for (Path part : folder.relativize(file)) {
            String name = part.toString();
            if (isHidden(name) || (BUILD_OUTPUT.contains(name) && !OFTEN_SOURCES.contains(name))) {
                return false;
            }
        }
        return true;
    }

    private static boolean isHidden(String name) {
        return name.startsWith(".") || name.equals("node_modules");
    }

    static String endingOf(Path file) {
        return FileNames.endingOf(String.valueOf(file.getFileName()));
    }

    /** The SQL files, and what could not be opened, so that reading it reports why. */
    public List<Path> files() {
        return files;
    }

    /** The files that are known to hold SQL, in a form that has no reader. */
    List<Path> unread() {
        return unread;
    }

    /** The folders that hold SQL and were taken for build output by their name alone. */
    List<Path> presumedOutput() {
        return presumedOutput;
    }

    private void visit(Path path, boolean followLink) {
        BasicFileAttributes attributes;
        try {
            attributes = followLink
                    ? Files.readAttributes(path, BasicFileAttributes.class)
                    : Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
        } catch (IOException broken) {
            if (isSql(path)) {
                files.add(path);
            }
            return;
        }
        if (attributes.isSymbolicLink()) {
            links.add(path);
        } else if (attributes.isDirectory() && isNew(path, attributes)) {
            visitChildren(path);
        } else if (attributes.isRegularFile()) {
            String ending = endingOf(path);
            boolean mayHoldSql = Hosts.ENDINGS.contains(ending) || UnreadFiles.POSSIBLE_ENDINGS.contains(ending);
            Optional<SourceFile> head = mayHoldSql ? headOf(path) : Optional.empty();
            boolean read = isSql(path) || head.filter(HostReaders::isHost).isPresent();
            boolean known = read
                    || UnreadFiles.ENDINGS.contains(ending)
                    || head.filter(UnreadFiles::holdsSql).isPresent();
            if (known && isNew(path, attributes)) {
                (read ? files : unread).add(path);
            }
        }
    }

    private boolean isNew(Path path, BasicFileAttributes attributes) {
        return seen.add(Objects.requireNonNullElse(attributes.fileKey(), path));
    }

    private void visitChildren(Path folder) {
        List<Path> children = new ArrayList<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
            entries.forEach(children::add);
        } catch (IOException | DirectoryIteratorException unlistable) {
            files.add(folder);
            return;
        }
        Collections.sort(children);
        for (Path child : children) {
            String name = String.valueOf(child.getFileName());
            if (!isHidden(name)
                    && !excluded.test(child)
                    && !(BUILD_OUTPUT.contains(name) && isBuildOutput(child, children))) {
                visit(child, false);
            }
        }
    }

    private boolean isBuildOutput(Path folder, List<Path> siblings) {
        if (siblings.stream().anyMatch(file -> BUILD_FILE_ENDINGS.stream().anyMatch(file.toString()::endsWith))) {
            return true;
        }
        if (OFTEN_SOURCES.contains(String.valueOf(folder.getFileName()))
                || !Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
            return false;
        }
        if (!of(folder, excluded).files().isEmpty()) {
            presumedOutput.add(folder);
        }
        return true;
    }
}
