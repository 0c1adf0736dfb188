package goldilint.cli.patch;

import goldilint.source.Digests;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.DeflaterOutputStream;

/** Git's binary patch, as a delta: it copies what stays by its offset, and so holds only the text of the edits. */
final class BinaryPatch {
    private static final String BASE_85 =
            "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~";
    private static final int LINE_BYTES = 52;
    private static final int MOST_COPIED = 0xFFFF;
    private static final int MOST_INSERTED = 0x7F;

    /** The instruction to copy, with four bytes of offset and two of length after it. */
    private static final int COPY = 0xBF;

    private BinaryPatch() {}

    /** The second delta is for {@code git apply --reverse}. */
    static String of(String before, String after, List<StoredFile.Splice> splices) {
        List<StoredFile.Splice> back = new ArrayList<>();
        int growth = 0;
        for (StoredFile.Splice splice : splices) {
            int start = splice.start() + growth;
            back.add(new StoredFile.Splice(
                    start, start + splice.bytes().length(), before.substring(splice.start(), splice.end())));
            growth += splice.bytes().length() - (splice.end() - splice.start());
        }
        return "index " + blobId(before) + ".." + blobId(after) + "\nGIT binary patch\n"
                + encoded(delta(before, after, splices)) + encoded(delta(after, before, back));
    }

    private static byte[] delta(String from, String to, List<StoredFile.Splice> splices) {
        ByteArrayOutputStream delta = new ByteArrayOutputStream();
        for (int size : List.of(from.length(), to.length())) {
            for (int rest = size; rest > 0; rest >>= 7) {
                delta.write(rest > 0x7F ? rest | 0x80 : rest);
            }
        }
        int copied = 0;
        for (StoredFile.Splice splice : splices) {
            copy(delta, copied, splice.start());
            byte[] bytes = splice.bytes().getBytes(PatchReport.BYTES);
            for (int at = 0; at < bytes.length; at += MOST_INSERTED) {
                int count = Math.min(MOST_INSERTED, bytes.length - at);
                delta.write(count);
                delta.write(bytes, at, count);
            }
            copied = splice.end();
        }
        copy(delta, copied, from.length());
        return delta.toByteArray();
    }

    private static void copy(ByteArrayOutputStream delta, int start, int end) {
        for (int at = start; at < end; at += MOST_COPIED) {
            int count = Math.min(MOST_COPIED, end - at);
            IntStream.of(COPY, at, at >> 8, at >> 16, at >> 24, count, count >> 8)
                    .forEach(delta::write);
        }
    }

    /** Deflated, then in lines of base 85 that start with a letter for their length. */
    private static String encoded(byte[] delta) {
        ByteArrayOutputStream deflated = new ByteArrayOutputStream();
        try (OutputStream stream = new DeflaterOutputStream(deflated)) {
            stream.write(delta);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        int length = deflated.size();
        ByteBuffer padded = ByteBuffer.wrap(Arrays.copyOf(deflated.toByteArray(), length + 3));
        StringBuilder text = new StringBuilder("delta " + delta.length + "\n");
        for (int line = 0; line < length; line += LINE_BYTES) {
            int count = Math.min(LINE_BYTES, length - line);
            text.append((char) (count <= 26 ? 'A' + count - 1 : 'a' + count - 27));
            for (int at = line; at < line + count; at += 4) {
                long word = Integer.toUnsignedLong(padded.getInt(at));
                for (long place = 85L * 85 * 85 * 85; place > 0; place /= 85) {
                    text.append(BASE_85.charAt((int) (word / place % 85)));
                }
            }
            text.append('\n');
        }
        return text.append('\n').toString();
    }

    private static String blobId(String bytes) {
        byte[] blob = ("blob " + bytes.length() + "\0" + bytes).getBytes(PatchReport.BYTES);
        return HexFormat.of().formatHex(Digests.of("SHA-1", blob));
    }
}
