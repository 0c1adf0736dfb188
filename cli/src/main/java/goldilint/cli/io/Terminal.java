package goldilint.cli.io;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;

/** What the program sees of the process around it. */
public record Terminal(
        Path workingFolder,
        InputStream in,
        OutputStream out,
        PrintWriter err,
        Map<String, String> environment,
        boolean outIsTerminal,
        boolean errIsTerminal) {

    /** Stands for standard input among the paths to read, and for standard output as a file to write. */
    public static final Path STANDARD_STREAM = Path.of("-");

    public static Terminal system() {
        return new Terminal(
                Path.of("").toAbsolutePath(),
                System.in,
                new FileOutputStream(FileDescriptor.out),
                new PrintWriter(System.err, true, StandardCharsets.UTF_8),
                System.getenv(),
                // Java cannot tell which of its streams is a terminal, so the launcher says.
                Boolean.getBoolean("goldilint.stdout.terminal"),
                Boolean.getBoolean("goldilint.stderr.terminal"));
    }

    public boolean wantsColour() {
        return outIsTerminal
                && environment.getOrDefault("NO_COLOR", "").isEmpty()
                && !"dumb".equals(environment.get("TERM"));
    }

    /** The absolute path. A shell's {@code $PWD} may reach the working folder through a link; Java's name does not. */
    public Path resolve(Path path) {
        Path absolute = workingFolder.resolve(path).normalize();
        if (absolute.startsWith(workingFolder)) {
            return absolute;
        }
        Path typed = Path.of(environment.getOrDefault("PWD", ""));
        return absolute.startsWith(typed) && isSameFile(typed, workingFolder)
                ? workingFolder.resolve(typed.relativize(absolute))
                : absolute;
    }

    static boolean isSameFile(Path one, Path other) {
        try {
            return Files.isSameFile(one, other);
        } catch (IOException oneIsGone) {
            return false;
        }
    }

    /** A file's name in reports: relative to the working folder, with forward slashes. */
    public String nameOf(Path path) {
        return relativeName(workingFolder, resolve(path));
    }

    /** One absolute path as seen from another, with forward slashes. */
    public static String relativeName(Path folder, Path absolute) {
        boolean sameDrive = Objects.equals(absolute.getRoot(), folder.getRoot());
        String name = (sameDrive ? folder.relativize(absolute) : absolute).toString();
        return name.isEmpty() ? "." : name.replace(absolute.getFileSystem().getSeparator(), "/");
    }

    /** Writes to standard output. A reader that has gone, as {@code head} does, is no error. */
    public void print(String text) {
        print(text.getBytes(StandardCharsets.UTF_8));
    }

    void print(byte[] bytes) {
        try {
            out.write(bytes);
            out.flush();
        } catch (IOException failure) {
            if (!String.valueOf(failure.getMessage()).contains("pipe")) {
                throw IoErrors.about("cannot write to standard output", failure);
            }
        }
    }

    /** Writes one line to standard error. */
    public void tell(String line) {
        err.println(printable(line));
        err.flush();
    }

    /** Users' text cannot move the cursor or start a line, where a CI runner would take it for a command. */
    public static String printable(String words) {
        StringBuilder clean = new StringBuilder(words.length());
        for (int at = 0; at < words.length(); at++) {
            char each = words.charAt(at);
            clean.append(!Character.isISOControl(each) ? each : Character.isWhitespace(each) ? ' ' : '\ufffd');
        }
        return clean.toString().replace("##[", "## [").replace("##vso[", "##vso [");
    }
}
