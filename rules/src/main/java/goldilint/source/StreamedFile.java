package goldilint.source;

import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;

/**
 * An export or a snapshot, which may be too large to hold, and so is read a line at a time.
 *
 * @param size in bytes
 */
public record StreamedFile(String name, long size, Opener opener) {
    /** Gives the text from its start, each time. */
    public interface Opener {
        Reader open() throws IOException;
    }

    public static StreamedFile of(String name, String text) {
        return new StreamedFile(name, text.length(), () -> new StringReader(text));
    }

    public boolean isLarge() {
        return size > Limits.LARGE_FILE_CHARACTERS;
    }

    public LineReader lines() {
        return new LineReader(this);
    }

    /** One line, for a message. It has no text. */
    public SourceSpan line(int number) {
        return SourceFile.excerpt(name, number, "").line(number);
    }

    /** Whole lines from the start, until there are so many characters. */
    public String head(int characters) {
        StringBuilder head = new StringBuilder();
        try (LineReader lines = lines()) {
            while (head.length() < characters && lines.next()) {
                head.append(lines.text()).append(lines.isLast() ? "" : "\n");
            }
        }
        return head.toString();
    }

    @Override
    public String toString() {
        return name;
    }
}
