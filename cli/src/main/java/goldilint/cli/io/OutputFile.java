package goldilint.cli.io;

import goldilint.source.InputException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.function.Consumer;

/** Writes a file whole or not at all, or else standard output. */
public final class OutputFile {
    private OutputFile() {}

    /** Throws an {@link InputException} if a file is there that is neither empty nor a report or script of ours. */
    public static void refuseUsersFile(Terminal terminal, Path path) {
        Path target = terminal.resolve(path);
        try {
            if (!path.equals(Terminal.STANDARD_STREAM)
                    && Files.isRegularFile(target)
                    && !OwnFiles.isReplaceable(target)) {
                throw new InputException(
                        terminal.nameOf(target)
                                + " is not a report or script that goldilint wrote, so it was not replaced. Write to another file, or delete this one.");
            }
        } catch (IOException failure) {
            throw IoErrors.about("cannot write " + path, failure);
        }
    }

    /** Throws an {@link InputException} if the file cannot or must not be written; an older one then stays as it was. */
    public static void write(Terminal terminal, Path path, String text) {
        write(terminal, path, text.getBytes(StandardCharsets.UTF_8));
    }

    public static void write(Terminal terminal, Path path, byte[] bytes) {
        refuseUsersFile(terminal, path);
        update(terminal, path, bytes);
    }

    /** Writes a snapshot or baseline whose older file the caller has read and carried over. */
    public static void update(Terminal terminal, Path path, String text) {
        update(terminal, path, text.getBytes(StandardCharsets.UTF_8));
    }

    private static void update(Terminal terminal, Path path, byte[] bytes) {
        if (path.equals(Terminal.STANDARD_STREAM)) {
            terminal.print(bytes);
        } else {
            update(terminal, path, pieces -> pieces.accept(bytes));
        }
    }

    /** As above, for a file whose text comes in pieces. */
    public static void update(Terminal terminal, Path path, Consumer<Consumer<byte[]>> text) {
        Path target = terminal.resolve(path);

        try {
            if (!Files.exists(target)) {
                Files.createDirectories(target.resolveSibling(""));
                replace(target, text);
            } else if (Files.isRegularFile(target)) {
                replace(target.toRealPath(), text);
            } else {
                // A device or a pipe must not be replaced by a file.
                try (OutputStream out = Files.newOutputStream(target)) {
                    write(out, text);
                }
            }
        } catch (IOException failure) {
            throw IoErrors.about("cannot write " + path, failure);
        }
    }

    private static void replace(Path target, Consumer<Consumer<byte[]>> text) throws IOException {
        Path draft = target.resolveSibling(".goldilint-" + Long.toHexString(System.nanoTime()) + ".tmp");
        // Covers Ctrl-C; the finally block covers a full disk.
        draft.toFile().deleteOnExit();
        try {
            Files.createFile(draft);
            if (Files.exists(target) && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
                Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
            }
            try (FileOutputStream out = new FileOutputStream(draft.toFile())) {
                write(out, text);
                out.getFD().sync();
            }
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private static void write(OutputStream out, Consumer<Consumer<byte[]>> text) throws IOException {
        try {
            text.accept(piece -> {
                try {
                    out.write(piece);
                } catch (IOException failure) {
                    throw new UncheckedIOException(failure);
                }
            });
        } catch (UncheckedIOException failure) {
            throw failure.getCause();
        }
    }
}
