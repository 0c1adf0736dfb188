package goldilint.cli.project;

import goldilint.input.UnreadFiles;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files of one project that a run reads, and those whose findings it shows. */
public final class Selection {
    private final Configuration configuration;
    private final Set<Path> read = new TreeSet<>();
    private final Set<Path> named = new HashSet<>();
    private final Set<Path> deleted = new TreeSet<>();
    private final Set<String> remarks = new TreeSet<>();
    private final Set<String> unread = new TreeSet<>();
    private boolean whole;
    private @Nullable Path standardInput;

    Selection(Configuration configuration) {
        this.configuration = configuration;
    }

    public Configuration configuration() {
        return configuration;
    }

    public Set<Path> read() {
        return read;
    }

    public Set<Path> named() {
        return named;
    }

    /** The files that the base had. */
    public Set<Path> deleted() {
        return deleted;
    }

    /** Whether every finding of the project is shown. */
    public boolean isWhole() {
        return whole || named.containsAll(read);
    }

    /** The name under which standard input belongs to this project. It stands in for a file of that name. */
    public @Nullable Path standardInput() {
        return standardInput;
    }

    public List<String> remarks() {
        return Stream.concat(remarks.stream(), UnreadFiles.remark(unread).stream())
                .toList();
    }

    void name(Path file) {
        named.add(file);
        read.add(file);
    }

    void nameStandardInput(Path name) {
        standardInput = name;
        name(name);
    }

    void showWhole() {
        whole = true;
    }

    void addUnread(String fileWithSql) {
        unread.add(fileWithSql);
    }

    void remark(String remark) {
        remarks.add(remark);
    }
}
