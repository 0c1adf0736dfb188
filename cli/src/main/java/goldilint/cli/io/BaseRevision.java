package goldilint.cli.io;

import goldilint.source.InputException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The merge base of a revision and HEAD, as the files in which it differs from the work tree. A file that git does not
 * keep, such as an ignored one or a submodule's, is the same on both sides.
 */
public final class BaseRevision {
    private static final int SHORT_HASH = 7;

    private final Git git;
    private final Path root;
    private final String name;
    private final Map<Path, String> blobs = new TreeMap<>();
    private final Set<Path> added = new HashSet<>();

    private BaseRevision(Git git, Path root, String name) {
        this.git = git;
        this.root = root;
        this.name = name;
    }

    /** Looks in the repository that holds the given folder. */
    public static BaseRevision of(Terminal terminal, Path near, String revision) {
        // Git sets this for a hook, and it holds only in the folder where the hook starts.
        Path folder = terminal.environment().containsKey("GIT_DIR") ? terminal.workingFolder() : near;
        Git git = new Git(folder, terminal.environment());
        Git.Result top = git.run("rev-parse", "--show-toplevel");
        if (!top.isOk()) {
            throw new InputException("--base needs a git repository, and git finds none at " + terminal.nameOf(folder)
                    + " (" + top.error() + ")");
        }
        Optional<String> commit = mergeBase(git, revision);
        BaseRevision base = new BaseRevision(
                git,
                asReachedFrom(folder, top.text().stripTrailing()),
                commit.map(hash -> hash.startsWith(revision)
                                ? revision
                                : revision + " (" + hash.substring(0, SHORT_HASH) + ")")
                        .orElse("an empty repository"));
        base.compare(commit.orElseGet(() ->
                git.require("", "hash-object", "-t", "tree", "--stdin").text().strip()));
        return base;
    }

    /** As reports name it. */
    public String name() {
        return name;
    }

    public Path root() {
        return root;
    }

    public List<Path> deleted() {
        return blobs.keySet().stream().filter(Files::notExists).toList();
    }

    public boolean lacks(Path file) {
        return added.contains(file) && !blobs.containsKey(file);
    }

    public boolean mayDiffer(Path file) {
        return added.contains(file) || blobs.containsKey(file);
    }

    /** The base's content of those of some files that may differ from it. */
    public Map<Path, byte[]> read(Collection<Path> files) {
        List<Path> wanted = files.stream().filter(blobs::containsKey).toList();
        Map<Path, byte[]> contents = new HashMap<>();
        if (wanted.isEmpty()) {
            return contents;
        }
        String request = wanted.stream().map(file -> blobs.get(file) + "\n").collect(Collectors.joining());
        byte[] all = git.require(request, "cat-file", "--batch").out();
        int at = 0;
        for (Path file : wanted) {
            int start = at;
            while (all[at] != '\n') {
                at++;
            }
            String[] header = new String(all, start, at++ - start, StandardCharsets.US_ASCII).split(" ", -1);
            if (header.length != 3) {
                throw new InputException("--base: this clone lacks the content of " + root.relativize(file) + " in "
                        + name + ". Fetch it in full.");
            }
            int end = at + Integer.parseInt(header[2]);
            contents.put(file, Arrays.copyOfRange(all, at, end));
            at = end + 1;
        }
        return contents;
    }

    /** Absent before the first commit. */
    private static Optional<String> mergeBase(Git git, String revision) {
        Git.Result found = git.run("merge-base", "--end-of-options", revision, "HEAD");
        if (found.isOk()) {
            return Optional.of(found.text().strip());
        }
        boolean shallow =
                git.run("rev-parse", "--is-shallow-repository").text().strip().equals("true");
        String deepen = " This clone is shallow: run git fetch --unshallow, or check out with the whole history.";
        if (revision.equals("HEAD") && !exists(git, "HEAD")) {
            return Optional.empty();
        } else if (!exists(git, revision)) {
            throw new InputException("--base: this clone has no revision '" + revision
                    + "'. Check the name, or bring it in with git fetch." + (shallow ? deepen : ""));
        }
        throw new InputException(
                "--base: '" + revision + "' and HEAD have no commit in common." + (shallow ? deepen : ""));
    }

    private static boolean exists(Git git, String revision) {
        return git.run("rev-parse", "--verify", "--quiet", "--end-of-options", revision + "^{commit}")
                .isOk();
    }

    /** Git resolves links in the path of the top folder, and the project's paths keep them. */
    private static Path asReachedFrom(Path folder, String top) {
        try {
            return folder.resolve(folder.toRealPath().relativize(Path.of(top))).normalize();
        } catch (IOException failure) {
            throw IoErrors.about(folder.toString(), failure);
        }
    }

    /** Unlike git diff, diff-index does not refresh the index. */
    private void compare(String tree) {
        String[] fields = git.require("", "diff-index", "-z", "--no-renames", "--ignore-submodules", tree, "--")
                .text()
                .split("\0", -1);
        for (int at = 0; at + 1 < fields.length; at += 2) {
            String[] modesAndBlobs = fields[at].split(" ", -1);
            pathOf(fields[at + 1]).ifPresent(file -> {
                if (modesAndBlobs[0].startsWith(":100")) {
                    blobs.put(file, modesAndBlobs[2]);
                } else if (modesAndBlobs[0].equals(":000000")) {
                    added.add(file);
                }
            });
        }
        git.require("", "ls-files", "-z", "--others", "--exclude-standard", "--full-name", "--", ":/")
                .text()
                .transform(names -> Stream.of(names.split("\0", -1)))
                .forEach(file -> pathOf(file).ifPresent(added::add));
    }

    /** A name that Java cannot spell is also one that it cannot read. */
    private Optional<Path> pathOf(String inRepository) {
        try {
            return Optional.of(root.resolve(inRepository));
        } catch (InvalidPathException unspellable) {
            return Optional.empty();
        }
    }
}
