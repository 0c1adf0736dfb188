package goldilint.source;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.function.Supplier;
import java.util.zip.Deflater;
import java.util.zip.InflaterInputStream;

/** Lines of a large file that may be needed later. The file is not read again, since it may be a pipe, or have changed. */
public final class CompressedLines implements Supplier<SourceFile> {
    /** Shared, because a new one costs more than to compress a table's columns. */
    private static final Deflater DEFLATER = new Deflater(Deflater.BEST_SPEED);

    private static final byte[] BUFFER = new byte[1 << 12];

    private final String name;
    private final int firstLine;
    private final byte[] compressed;

    public CompressedLines(String name, int firstLine, String text) {
        this.name = name;
        this.firstLine = firstLine;
        this.compressed = compress(text.getBytes(StandardCharsets.UTF_8));
    }

    @Override
    public SourceFile get() {
        try (InputStream text = new InflaterInputStream(new ByteArrayInputStream(compressed))) {
            return SourceFile.excerpt(name, firstLine, new String(text.readAllBytes(), StandardCharsets.UTF_8));
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    private static synchronized byte[] compress(byte[] text) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        DEFLATER.reset();
        DEFLATER.setInput(text);
        DEFLATER.finish();
        while (!DEFLATER.finished()) {
            out.write(BUFFER, 0, DEFLATER.deflate(BUFFER));
        }
        return out.toByteArray();
    }
}
