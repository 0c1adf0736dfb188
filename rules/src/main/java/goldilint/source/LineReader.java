package goldilint.source;

import java.io.BufferedReader;
import java.io.FilterReader;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Goes through a file once. Its lines are those of {@link SourceFile}: an empty one follows the last line end, which tells a whole
 * file from one that was cut short. {@code readLine} alone hides that.
 */
public final class LineReader implements AutoCloseable {
    private final String name;
    private final BufferedReader reader;
    private boolean atLineStart = true;
    private int number;
    private String text = "";
    private @Nullable String below;

    LineReader(StreamedFile file) {
        name = file.name();
        try {
            reader = new BufferedReader(new FilterReader(file.opener().open()) {
                @Override
                public int read(char[] buffer, int start, int most) throws IOException {
                    int count = super.read(buffer, start, most);
                    if (count > 0) {
                        atLineStart = "\r\n".indexOf(buffer[start + count - 1]) >= 0;
                    }
                    return count;
                }
            });
        } catch (IOException failure) {
            throw unreadable(failure);
        }
    }

    /** Moves to the next line, if there is one. */
    public boolean next() {
        String line = number == 0 ? readLine() : below;
        if (line == null) {
            return false;
        }
        text = ++number == 1 && line.startsWith("\uFEFF") ? line.substring(1) : line;
        below = readLine();
        return true;
    }

    /** Without its line end. */
    public String text() {
        return text;
    }

    /** The text of the next line; empty if there is none. */
    public String below() {
        return below == null ? "" : below;
    }

    public int number() {
        return number;
    }

    public boolean isLast() {
        return below == null;
    }

    /** This line, which holds on to no other part of the file. */
    public SourceSpan span() {
        return new SourceSpan(SourceFile.excerpt(name, number, text), 0, text.length());
    }

    @Override
    public void close() {
        try {
            reader.close();
        } catch (IOException failure) {
            throw unreadable(failure);
        }
    }

    private @Nullable String readLine() {
        try {
            String line = reader.readLine();
            if (line == null && atLineStart) {
                atLineStart = false;
                return "";
            }
            return line;
        } catch (IOException failure) {
            throw unreadable(failure);
        }
    }

    private InputException unreadable(IOException failure) {
        return new InputException(name + " could not be read to its end: " + failure.getMessage());
    }
}
