package goldilint.yaml;

import goldilint.source.CompressedLines;
import goldilint.source.LineReader;
import goldilint.source.SourceFile;
import goldilint.source.StreamedFile;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * A file with empty lines for the indented blocks under one key, so that the parser need not see them until they are wanted.
 *
 * @param blocks by the offset of their key in the text
 */
record DeferredBlocks(SourceFile text, Map<Integer, Supplier<SourceFile>> blocks) {
    private static final Pattern COMMENT = Pattern.compile("(?<!\\S)#");

    /** Of a small file, nothing is deferred. */
    static DeferredBlocks of(StreamedFile file, String key) {
        StringBuilder kept = new StringBuilder();
        Map<Integer, Supplier<SourceFile>> blocks = new HashMap<>();
        String opening = key + ":";
        try (LineReader lines = file.lines()) {
            while (kept.length() <= YamlReader.MOST_CHARACTERS && lines.next()) {
                String line = lines.text();
                int indent = indentOf(line);
                int keyAt = kept.length() + indent;
                keep(lines, kept);
                if (file.isLarge()
                        && line.startsWith(opening, indent)
                        && line.substring(indent + opening.length()).isBlank()) {
                    int keyLine = lines.number();
                    int start = kept.length();
                    int end = start;
                    int count = 0;
                    // Comments and empty lines at its end belong to what follows.
                    while ((!isFilled(lines.below()) || indentOf(lines.below()) > indent) && lines.next()) {
                        keep(lines, kept);
                        if (isFilled(lines.text())) {
                            end = kept.length();
                            count = lines.number() - keyLine;
                        }
                    }
                    String block = kept.substring(start, end);
                    if (standsAlone(block)) {
                        blocks.put(keyAt, new CompressedLines(file.name(), keyLine + 1, block));
                        kept.replace(start, end, "\n".repeat(count));
                    }
                }
            }
        }
        return new DeferredBlocks(new SourceFile(file.name(), kept.toString()), blocks);
    }

    private static void keep(LineReader lines, StringBuilder kept) {
        kept.append(lines.text()).append(lines.isLast() ? "" : "\n");
    }

    /** It is a mapping in block style, with no anchor or alias to tie it to the rest, and no comment that an import must keep. */
    private static boolean standsAlone(String block) {
        int word = indentOf(block);
        return word < block.length()
                && "{[-".indexOf(block.charAt(word)) < 0
                && block.indexOf(':') >= 0
                && block.indexOf('&') < 0
                && (block.indexOf('*') < 0 || block.replace("(*", "").indexOf('*') < 0)
                && (block.indexOf('#') < 0 || !COMMENT.matcher(block).find());
    }

    private static boolean isFilled(String line) {
        int word = indentOf(line);
        return word < line.length() && line.charAt(word) != '#';
    }

    private static int indentOf(String line) {
        int at = 0;
        while (at < line.length() && line.charAt(at) == ' ') {
            at++;
        }
        return at;
    }
}
