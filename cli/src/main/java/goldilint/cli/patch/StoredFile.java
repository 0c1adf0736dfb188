package goldilint.cli.patch;

import goldilint.cli.io.InputFiles;
import goldilint.cli.io.IoErrors;
import goldilint.cli.io.Terminal;
import goldilint.source.Edit;
import goldilint.source.InputException;
import goldilint.source.SourceFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The bytes of a file that was checked. An edit leaves those around it as they are, even if they are not valid text. */
final class StoredFile {
    private final SourceFile source;
    private final Path path;
    private final byte[] bytes;
    private final Charset charset;
    private final int byteOrderMarks;

    /** New bytes, one to a character, for a stretch of the old ones. */
    record Splice(int start, int end, String bytes) {}

    private StoredFile(SourceFile source, Path path, @Nullable Charset given) throws IOException {
        this.source = source;
        this.path = path;
        this.bytes = Files.readAllBytes(path);
        Charset named = given != null ? given : SourceFile.encodingOf(bytes);
        // The plain UTF-16 encoder would put a byte order mark before each edit.
        this.charset = !named.equals(StandardCharsets.UTF_16)
                ? named
                : bytes[0] == (byte) 0xFF ? StandardCharsets.UTF_16LE : StandardCharsets.UTF_16BE;
        String text = new String(bytes, charset);
        this.byteOrderMarks = text.length() - source.length();
        if (!text.equals(source.text()) && !text.equals("\uFEFF" + source.text())) {
            throw new InputException(source.name() + " changed while it was being checked");
        }
    }

    /** Absent for a pipe. Git patches no file by way of a link, so the path is the real one. */
    static Optional<StoredFile> of(SourceFile source, InputFiles.Opened origin) {
        try {
            return Files.isRegularFile(origin.path())
                    ? Optional.of(new StoredFile(source, origin.path().toRealPath(), origin.encoding()))
                    : Optional.empty();
        } catch (IOException failure) {
            throw IoErrors.about(source.name(), failure);
        }
    }

    /** The top of the git work tree that holds a path. */
    static Optional<Path> repositoryOf(Path path) {
        return Stream.iterate(path, Objects::nonNull, Path::getParent)
                .filter(folder -> Files.exists(folder.resolve(".git")))
                .findFirst();
    }

    SourceFile source() {
        return source;
    }

    Path path() {
        return path;
    }

    String before() {
        return asCharacters(bytes);
    }

    /** Outside a repository, its name in reports. */
    String nameInRepository() {
        return repositoryOf(path).map(root -> Terminal.relativeName(root, path)).orElse(source.name());
    }

    boolean canHold(String text) {
        return charset.canEncode() && charset.newEncoder().canEncode(text);
    }

    /** Git ends a line at the byte of an ASCII line feed, and takes a file with a zero byte for binary. */
    boolean isTextToGit() {
        return Arrays.equals("\n".getBytes(charset), new byte[] {'\n'})
                && source.text().indexOf(0) < 0;
    }

    List<Splice> splices(List<Edit> edits) {
        CharsetDecoder decoder = charset.newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE);
        ByteBuffer in = ByteBuffer.wrap(bytes);
        CharBuffer out = CharBuffer.allocate(byteOrderMarks + source.length());
        // The offsets rise, so one pass of the decoder finds them all.
        IntUnaryOperator byteOffset = character -> {
            decoder.decode(in, out.limit(Math.max(out.position(), byteOrderMarks + character)), true);
            return in.position();
        };
        List<Splice> splices = new ArrayList<>();
        for (Edit edit : edits.stream().sorted(Comparator.comparing(Edit::span)).toList()) {
            int start = byteOffset.applyAsInt(edit.span().start());
            int end = byteOffset.applyAsInt(edit.span().end());
            splices.add(new Splice(start, end, asCharacters(edit.text().getBytes(charset))));
        }
        return splices;
    }

    String after(List<Splice> splices) {
        String before = before();
        StringBuilder edited = new StringBuilder();
        int copied = 0;
        for (Splice splice : splices) {
            edited.append(before, copied, splice.start).append(splice.bytes);
            copied = splice.end;
        }
        return edited.append(before, copied, before.length()).toString();
    }

    static String asCharacters(byte[] bytes) {
        return new String(bytes, PatchReport.BYTES);
    }
}
