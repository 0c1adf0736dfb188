package goldilint.cli.io;

import goldilint.source.InputException;
import goldilint.source.Limits;
import goldilint.source.SourceFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Reads inputs, and remembers them so that no output replaces one. Safe to use from several threads. */
public final class InputFiles {

    private final Terminal terminal;
    private final Set<Path> opened = ConcurrentHashMap.newKeySet();
    private final Map<SourceFile, Opened> origins = Collections.synchronizedMap(new WeakHashMap<>());

    /** @param encoding absent where it was detected */
    public record Opened(Path path, @Nullable Charset encoding) {}

    public InputFiles(Terminal terminal) {
        this.terminal = terminal;
    }

    public Terminal terminal() {
        return terminal;
    }

    /** Reads a file that the job cannot do without, or throws an {@link InputException}. */
    public SourceFile require(Path path, @Nullable Charset encoding) {
        return require(path, encoding, Limits.FILE_MEGABYTES);
    }

    /** As {@link #require}, for an export or a snapshot. */
    public SourceFile requireStatistics(Path path) {
        return require(path, null, Limits.STATISTICS_MEGABYTES);
    }

    private SourceFile require(Path path, @Nullable Charset encoding, int megabytes) {
        try {
            return read(path, encoding, megabytes);
        } catch (IOException failure) {
            throw IoErrors.about(terminal.nameOf(path), failure);
        }
    }

    public SourceFile read(Path path, @Nullable Charset encoding) throws IOException {
        SourceFile file = read(path, encoding, Limits.FILE_MEGABYTES);
        origins.put(file, new Opened(terminal.resolve(path), encoding));
        return file;
    }

    /** Where a file of a project's SQL lies. Standard input, statistics and other required files have no such place. */
    public Optional<Opened> originOf(SourceFile file) {
        return Optional.ofNullable(origins.get(file));
    }

    private SourceFile read(Path path, @Nullable Charset encoding, int megabytes) throws IOException {
        Path file = terminal.resolve(path);
        opened.add(file);
        long size = Files.size(file);
        if (size > megabytes << 20) {
            throw tooLarge(megabytes);
        }
        if (size > 0) {
            return SourceFile.decode(terminal.nameOf(file), Files.readAllBytes(file), encoding)
                    .rereadBy(() -> require(file, encoding, megabytes));
        }
        // A pipe has no size.
        try (InputStream stream = Files.newInputStream(file)) {
            return read(terminal.nameOf(file), stream, encoding, megabytes);
        }
    }

    public SourceFile readStandardInput(String name, @Nullable Charset encoding) throws IOException {
        return read(name, terminal.in(), encoding, Limits.FILE_MEGABYTES);
    }

    /** Keeps a file from being replaced although it is not read. */
    public void protect(Path path) {
        opened.add(terminal.resolve(path));
    }

    public boolean isInput(Path absolute) {
        return opened.contains(absolute);
    }

    /** Throws an {@link InputException} if writing to this path would replace an input. */
    public void refuseAsOutput(Path path) {
        Path target = terminal.resolve(path);
        if (Files.isRegularFile(target) && opened.stream().anyMatch(input -> Terminal.isSameFile(input, target))) {
            throw new InputException(terminal.nameOf(target)
                    + " is one of the inputs, so it was not replaced. Write to another file, or exclude this one.");
        }
    }

    private static SourceFile read(String name, InputStream stream, @Nullable Charset encoding, int megabytes)
            throws IOException {
        byte[] bytes = stream.readNBytes((megabytes << 20) + 1);
        if (bytes.length > megabytes << 20) {
            throw tooLarge(megabytes);
        }
        return SourceFile.decode(name, bytes, encoding);
    }

    private static IOException tooLarge(int megabytes) {
        return new IOException("the file is over the size limit of " + megabytes + " megabytes");
    }
}
