package goldilint.cli.io;

import goldilint.source.InputException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.Locale;

/** Words an I/O failure for users. */
public final class IoErrors {
    private IoErrors() {}

    /** As in "a.sql: permission denied". */
    public static InputException about(String subject, IOException failure) {
        return new InputException(subject + ": " + describe(failure));
    }

    public static String describe(IOException failure) {
        if (failure instanceof NoSuchFileException || failure instanceof NotDirectoryException) {
            return "no such file or folder";
        }
        if (failure instanceof AccessDeniedException) {
            return "permission denied";
        }
        String reason = failure instanceof FileSystemException named ? named.getReason() : failure.getMessage();
        return reason == null ? "input or output failed" : reason.toLowerCase(Locale.ROOT);
    }
}
