package goldilint.cli.io;

import goldilint.source.InputException;
import goldilint.source.Limits;
import goldilint.source.SourceFile;
import goldilint.source.StreamedFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.channels.Channels;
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
        try {
            return whole(path, encoding);
        } catch (IOException failure) {
            throw IoErrors.about(terminal.nameOf(path), failure);
        }
    }

    /** As {@link #require}, for an export or a snapshot. */
    public StreamedFile requireStatistics(Path path) {
        Path file = terminal.resolve(path);
        opened.add(file);
        try {
            long size = sizeOf(file, Limits.STATISTICS_MEGABYTES);
            // The encoding is told in a pass of its own, so what can be read only once, such as a pipe, is held
            // meanwhile.
            byte[] held = size > Limits.LARGE_FILE_CHARACTERS ? null : bytesOf(file, Limits.STATISTICS_MEGABYTES);
            Charset encoding;
            try (InputStream bytes = open(file, held)) {
                encoding = SourceFile.encodingOf(bytes);
            }
            return new StreamedFile(
                    terminal.nameOf(file),
                    held == null ? size : held.length,
                    () -> new InputStreamReader(open(file, held), encoding));
        } catch (IOException failure) {
            throw IoErrors.about(terminal.nameOf(path), failure);
        }
    }

    /** On macOS, to open /dev/stdin again does not go back to its start. */
    private static InputStream open(Path file, byte @Nullable [] held) throws IOException {
        return held == null
                ? Channels.newInputStream(Files.newByteChannel(file).position(0))
                : new ByteArrayInputStream(held);
    }

    public SourceFile read(Path path, @Nullable Charset encoding) throws IOException {
        SourceFile file = whole(path, encoding);
        origins.put(file, new Opened(terminal.resolve(path), encoding));
        return file;
    }

    /** Where a file of a project's SQL lies. Standard input, statistics and other required files have no such place. */
    public Optional<Opened> originOf(SourceFile file) {
        return Optional.ofNullable(origins.get(file));
    }

    private SourceFile whole(Path path, @Nullable Charset encoding) throws IOException {
        Path file = terminal.resolve(path);
        opened.add(file);
        if (sizeOf(file, Limits.FILE_MEGABYTES) > 0) {
            return SourceFile.decode(terminal.nameOf(file), Files.readAllBytes(file), encoding)
                    .rereadBy(() -> require(file, encoding));
        }
        // A pipe has no size.
        return SourceFile.decode(terminal.nameOf(file), bytesOf(file, Limits.FILE_MEGABYTES), encoding);
    }

    public SourceFile readStandardInput(String name, @Nullable Charset encoding) throws IOException {
        return SourceFile.decode(name, bytesOf(terminal.in(), Limits.FILE_MEGABYTES), encoding);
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

    private static long sizeOf(Path file, int megabytes) throws IOException {
        long size = Files.size(file);
        if (size > megabytes << 20) {
            throw tooLarge(megabytes);
        }
        return size;
    }

    private static byte[] bytesOf(Path file, int megabytes) throws IOException {
        try (InputStream stream = Files.newInputStream(file)) {
            return bytesOf(stream, megabytes);
        }
    }

    private static byte[] bytesOf(InputStream stream, int megabytes) throws IOException {
        byte[] bytes = stream.readNBytes((megabytes << 20) + 1);
        if (bytes.length > megabytes << 20) {
            throw tooLarge(megabytes);
        }
        return bytes;
    }

    private static IOException tooLarge(int megabytes) {
        return new IOException("the file is over the size limit of " + megabytes + " megabytes");
    }
}
