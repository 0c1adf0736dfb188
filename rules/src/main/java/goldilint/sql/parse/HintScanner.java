package goldilint.sql.parse;

import goldilint.algebra.Hint;
import goldilint.source.SourceSpan;
import goldilint.sql.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Splits the text of a hint comment into hints. Like Oracle, it steps over what it cannot make sense of. */
final class HintScanner {
    private static final String VARIABLE_MARKS = "&{";

    private final String text;
    private final SourceSpan comment;
    private final SourceSpan keyword;
    private final boolean misplaced;
    /** Where the text starts in the file, or -1 if substitution or quoting has changed it. */
    private final int offset;

    private int at;

    private HintScanner(String text, SourceSpan comment, SourceSpan keyword, boolean misplaced) {
        this.text = text;
        this.comment = comment;
        this.keyword = keyword;
        this.misplaced = misplaced;
        int found = comment.text().indexOf(text);
        this.offset = found < 0 ? -1 : comment.start() + found;
    }

    static List<HintText> scan(String text, SourceSpan comment, SourceSpan keyword, boolean misplaced) {
        HintScanner scanner = new HintScanner(text, comment, keyword, misplaced);
        List<HintText> hints = new ArrayList<>();
        while (scanner.at < text.length()) {
            if (scanner.atWord()) {
                hints.add(scanner.hint());
            } else {
                scanner.at++;
            }
        }
        return hints;
    }

    private HintText hint() {
        int start = at;
        String name = word();
        int end = at;
        List<HintText.Argument> arguments = new ArrayList<>();
        String block = null;
        if (accept('(')) {
            block = accept('@') ? word() : null;
            arguments(arguments);
            end = at;
        }
        String written = text.substring(start, end);
        boolean undefined = Token.holdsVariable(written);
        SourceSpan span = offset < 0 ? comment : new SourceSpan(comment.file(), offset + start, offset + end);
        String line = written.lines().map(String::strip).collect(Collectors.joining(" "));
        return new HintText(
                name, block, arguments, undefined, misplaced, new Hint.Written(line, span, comment, keyword));
    }

    private void arguments(List<HintText.Argument> arguments) {
        int depth = 1;
        while (depth > 0 && at < text.length()) {
            if (atWord()) {
                List<String> path = new ArrayList<>(List.of(word()));
                while (accept('.')) {
                    path.add(word());
                }
                arguments.add(new HintText.Argument(path, accept('@') ? word() : null));
            } else {
                char sign = text.charAt(at++);
                depth += sign == '(' ? 1 : sign == ')' ? -1 : 0;
            }
        }
    }

    private String word() {
        int start = at;
        if (text.startsWith("\"", at) || text.startsWith("'", at)) {
            int close = text.indexOf(text.charAt(at), at + 1);
            at = close < 0 ? text.length() : close + 1;
            return text.substring(start + 1, close < 0 ? at : close);
        }
        while (at < text.length() && isWordPart(text.charAt(at))) {
            at++;
        }
        return text.substring(start, at).toUpperCase(Locale.ROOT);
    }

    private boolean atWord() {
        char first = text.charAt(at);
        return isWordPart(first) || first == '"' || first == '\'';
    }

    private static boolean isWordPart(char letter) {
        return Character.isLetterOrDigit(letter) || "_$#}".indexOf(letter) >= 0 || VARIABLE_MARKS.indexOf(letter) >= 0;
    }

    private boolean accept(char sign) {
        int next = at;
        while (next < text.length() && Character.isWhitespace(text.charAt(next))) {
            next++;
        }
        boolean found = next < text.length() && text.charAt(next) == sign;
        if (found) {
            at = next + 1;
        }
        return found;
    }
}
