package goldilint.source;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.lang.ref.SoftReference;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.mozilla.universalchardet.ReaderFactory;
import org.mozilla.universalchardet.UniversalDetector;

/** The text of one input, under the name that reports give it. */
public final class SourceFile {
    private static final int PIECE_CHARACTERS = 1 << 16;

    private final String name;
    private final int firstLine;
    private final int length;
    private final Supplier<String> text;
    private final @Nullable Embedding embedding;
    private volatile int @Nullable [] lineStarts;
    private volatile @Nullable String maskedHost;
    private volatile Secrets.@Nullable Found secrets;

    public SourceFile(String name, String text) {
        this(name, 1, text.length(), () -> text, null);
    }

    SourceFile(String sql, Embedding embedding) {
        this(embedding.host().name(), 1, sql.length(), () -> sql, embedding);
    }

    private SourceFile(String name, int firstLine, int length, Supplier<String> text, @Nullable Embedding embedding) {
        this.embedding = embedding;
        this.name = name;
        this.firstLine = firstLine;
        this.length = length;
        this.text = text;
    }

    /** Whole lines of a {@link StreamedFile}, under the numbers that they have there. Offsets count from the first of them. */
    static SourceFile excerpt(String name, int firstLine, String text) {
        return new SourceFile(name, firstLine, text.length(), () -> text, null);
    }

    /** This file, but if it is large, its text gives way when memory runs short and is read again when next needed. */
    public SourceFile rereadBy(Supplier<SourceFile> reader) {
        return isLarge() ? new SourceFile(name, firstLine, length, new Reread(text(), reader), embedding) : this;
    }

    private static final class Reread implements Supplier<String> {
        private final Supplier<SourceFile> reader;
        private final int hash;
        private volatile SoftReference<String> kept;

        Reread(String text, Supplier<SourceFile> reader) {
            this.reader = reader;
            this.hash = text.hashCode();
            this.kept = new SoftReference<>(text);
        }

        @Override
        public String get() {
            String text = kept.get();
            if (text == null) {
                SourceFile again = reader.get();
                text = again.text();
                if (text.hashCode() != hash) {
                    throw new InputException(again.name + " changed while it was being checked");
                }
                kept = new SoftReference<>(text);
            }
            return text;
        }
    }

    /** Decodes bytes in the given encoding or, without one, in the encoding that they appear to have. */
    public static SourceFile decode(String name, byte[] bytes, @Nullable Charset encoding) throws IOException {
        // A reader's buffers are larger than most files.
        if (encoding != null || bytes.length < PIECE_CHARACTERS) {
            String text = new String(bytes, encoding != null ? encoding : encodingOf(bytes));
            return new SourceFile(name, text.startsWith("\uFEFF") ? text.substring(1) : text);
        }
        try (Reader reader = ReaderFactory.createBufferedReader(bytes, StandardCharsets.UTF_8)) {
            // Joining pieces takes the least memory: a builder that meets a wide character is copied twice.
            List<String> pieces = new ArrayList<>();
            char[] buffer = new char[PIECE_CHARACTERS];
            for (int count = reader.read(buffer); count >= 0; count = reader.read(buffer)) {
                pieces.add(new String(buffer, 0, count));
            }
            return new SourceFile(name, String.join("", pieces));
        }
    }

    /** The encoding that {@link #decode} takes where none is given. */
    public static Charset encodingOf(byte[] bytes) throws IOException {
        return encodingOf(new ByteArrayInputStream(bytes));
    }

    public static Charset encodingOf(InputStream bytes) throws IOException {
        String detected = UniversalDetector.detectCharset(bytes);
        return detected == null ? StandardCharsets.UTF_8 : Charset.forName(detected);
    }

    public String name() {
        return name;
    }

    /** Absent for a file as it was read. */
    public @Nullable Embedding embedding() {
        return embedding;
    }

    public String text() {
        return text.get();
    }

    /** 1, but for an excerpt. */
    public int firstLine() {
        return firstLine;
    }

    public int length() {
        return length;
    }

    public boolean isLarge() {
        return length > Limits.LARGE_FILE_CHARACTERS;
    }

    /** The text as a report may quote it: of the same length, with its secrets masked. */
    public String maskedText() {
        return secrets().maskedText();
    }

    /** What a report quotes: the masked text of the file as it was read, which for embedded SQL is its host. */
    public String quotedText() {
        String text = maskedHost;
        if (text == null && embedding != null) {
            text = embedding.maskedHost(this);
            maskedHost = text;
        }
        return text == null ? maskedText() : text;
    }

    /** Looked for on first use, so a file that no report quotes costs nothing. */
    public Secrets.Found secrets() {
        Secrets.Found found = secrets;
        if (found == null) {
            found = Secrets.find(text());
            secrets = found;
        }
        return found;
    }

    /** The line that holds an offset, from 1. */
    public int lineOf(int offset) {
        int found = Arrays.binarySearch(lineStarts(), offset);
        return firstLine + (found >= 0 ? found : -found - 2);
    }

    /** The column of an offset, from 1, in UTF-16 units as editors count them. */
    public int columnOf(int offset) {
        return offset - lineStarts()[lineOf(offset) - firstLine] + 1;
    }

    /** One whole line, without its line end. */
    public SourceSpan line(int line) {
        int[] starts = lineStarts();
        int index = Math.max(0, Math.min(line - firstLine, starts.length - 1));
        if (index + 1 == starts.length) {
            return new SourceSpan(this, starts[index], length);
        }
        int next = starts[index + 1];
        return new SourceSpan(this, starts[index], next - (text().startsWith("\r\n", next - 2) ? 2 : 1));
    }

    private int[] lineStarts() {
        int[] starts = lineStarts;
        if (starts == null) {
            starts = lineStartsOf(text());
            lineStarts = starts;
        }
        return starts;
    }

    private static int[] lineStartsOf(String text) {
        IntStream.Builder starts = IntStream.builder().add(0);
        int feed = text.indexOf('\n');
        int carriage = text.indexOf('\r');
        while (feed >= 0 || carriage >= 0) {
            int start = 1 + (carriage >= 0 && (feed < 0 || carriage + 1 < feed) ? carriage : feed);
            starts.add(start);
            feed = feed >= 0 && feed < start ? text.indexOf('\n', start) : feed;
            carriage = carriage >= 0 && carriage < start ? text.indexOf('\r', start) : carriage;
        }
        return starts.build().toArray();
    }

    @Override
    public String toString() {
        return name;
    }
}
