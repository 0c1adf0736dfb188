package goldilint.stats;

import goldilint.source.SourceFile;
import goldilint.stats.format.Entry;
import goldilint.stats.format.SnapshotKeys;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.comments.CommentType;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.scanner.ScannerImpl;
import org.yaml.snakeyaml.tokens.CommentToken;
import org.yaml.snakeyaml.tokens.Token;

/** The comments of a snapshot that is written again. Each goes above the table, or the system, that it stood in. */
final class SnapshotComments {

    private final Map<Integer, List<String>> byLineOfOwner = new HashMap<>();
    private final SourceFile file;
    private int moved;

    SnapshotComments(Entry snapshot) {
        this.file = snapshot.span().file();
        TreeSet<Integer> owners = new TreeSet<>(Set.of(0));
        Stream.concat(Stream.ofNullable(snapshot.get(SnapshotKeys.SYSTEM)), snapshot.list(SnapshotKeys.TABLES).stream())
                .forEach(entry -> owners.add(entry.span().line()));
        List<String> waiting = new ArrayList<>();
        ScannerImpl scanner = scanner(file);
        boolean hasComments = file.text().indexOf('#') >= 0;
        while (hasComments && scanner.checkToken()) {
            Token token = scanner.getToken();
            int line = token.getStartMark().getLine() + 1;
            if (token instanceof CommentToken comment) {
                if (comment.getCommentType() == CommentType.BLANK_LINE) {
                    continue;
                }
                String text = file.line(line).text().strip();
                if (text.startsWith("#")) {
                    waiting.add(comment.getValue());
                } else {
                    span(
                            List.of(" " + text.split("[:#]", -1)[0].strip() + ":" + comment.getValue()),
                            owners,
                            line,
                            false);
                }
            } else if (!waiting.isEmpty()
                    && (token.getTokenId() == Token.ID.Scalar || token.getTokenId() == Token.ID.StreamEnd)) {
                span(
                        waiting,
                        owners,
                        line,
                        owners.contains(line) || line <= snapshot.span().line());
                waiting.clear();
            }
        }
    }

    /** The comments of the whole snapshot. */
    List<String> atTop() {
        return byLineOfOwner.getOrDefault(0, List.of());
    }

    /** The comments of an entry of the old file. */
    List<String> of(Entry entry) {
        return entry.span().file().equals(file)
                ? byLineOfOwner.getOrDefault(entry.span().line(), List.of())
                : List.of();
    }

    /** How many will not stand where they stood. */
    int moved() {
        return moved;
    }

    private void span(List<String> comments, NavigableSet<Integer> owners, int line, boolean inPlace) {
        byLineOfOwner
                .computeIfAbsent(owners.floor(line), absent -> new ArrayList<>())
                .addAll(comments);
        moved += inPlace ? 0 : comments.size();
    }

    private static ScannerImpl scanner(SourceFile file) {
        LoaderOptions options = new LoaderOptions();
        options.setProcessComments(true);
        options.setCodePointLimit(Integer.MAX_VALUE);
        return new ScannerImpl(new StreamReader(file.text()), options);
    }
}
