package goldilint.source;

import org.jspecify.annotations.Nullable;

/** A stretch of an input, from {@code start} up to but not including {@code end}. */
public record SourceSpan(SourceFile file, int start, int end) implements Comparable<SourceSpan> {
    /** This span in the file as it was read: in its host, for embedded SQL. Lines and columns are counted there. */
    public SourceSpan inHost() {
        Embedding embedding = file.embedding();
        return embedding == null ? this : embedding.spanOf(start, end).inHost();
    }

    public int line() {
        SourceSpan real = inHost();
        return real.file.lineOf(real.start);
    }

    public int column() {
        SourceSpan real = inHost();
        return real.file.columnOf(real.start);
    }

    public int endLine() {
        SourceSpan real = inHost();
        return real.file.lineOf(real.end);
    }

    public int endColumn() {
        SourceSpan real = inHost();
        return real.file.columnOf(real.end);
    }

    public String text() {
        return file.text().substring(start, end);
    }

    /** The text as a report may quote it. */
    public String maskedText() {
        return file.maskedText().substring(start, end);
    }

    public boolean isEmpty() {
        return start == end;
    }

    /** The empty span at its start. */
    public SourceSpan before() {
        return new SourceSpan(file, start, start);
    }

    /** The empty span at its end. */
    public SourceSpan after() {
        return new SourceSpan(file, end, end);
    }

    public boolean contains(SourceSpan other) {
        return file.equals(other.file) && start <= other.start && other.end <= end;
    }

    @Override
    public int compareTo(SourceSpan other) {
        int byName = file.name().compareTo(other.file.name());
        int byFile = byName != 0 ? byName : Integer.compare(file.firstLine(), other.file.firstLine());
        if (byFile != 0) {
            return byFile;
        }
        return start != other.start ? Integer.compare(start, other.start) : Integer.compare(end, other.end);
    }

    // Written out, because a record's own are slow to link and slow under the quick compiler.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SourceSpan span && start == span.start && end == span.end && file.equals(span.file);
    }

    @Override
    public int hashCode() {
        return 31 * (31 * file.hashCode() + start) + end;
    }

    @Override
    public String toString() {
        return file.name() + ":" + line();
    }
}
