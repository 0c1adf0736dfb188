package goldilint.sql.lex;

import java.util.Locale;

/** Classes of characters, and lines, in raw text. */
public final class Chars {
    private static final char BYTE_ORDER_MARK = '\uFEFF';
    private static final char ZERO_WIDTH_SPACE = '\u200B';

    private static final int SAMPLED_CHARACTERS = 4096;

    /** Random bytes have one control character in ten. Text may have a stray one. */
    private static final int MOST_CONTROL_PERCENT = 3;

    private Chars() {}

    /** The character at an offset, or NUL outside the text. */
    public static char at(String text, int offset) {
        return offset >= 0 && offset < text.length() ? text.charAt(offset) : '\0';
    }

    public static boolean isSpace(char c) {
        return c <= ' ' || (c > '~' && (Character.isSpaceChar(c) || c == BYTE_ORDER_MARK || c == ZERO_WIDTH_SPACE));
    }

    public static boolean isLineEnd(char c) {
        return c == '\n' || c == '\r';
    }

    public static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    /** Everything outside ASCII counts, so that a name survives a misjudged encoding. */
    static boolean isLetter(char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || (c > '~' && !isSpace(c));
    }

    public static boolean isLetterOrDigit(char c) {
        return isLetter(c) || isDigit(c);
    }

    static boolean isNamePart(char c) {
        return isLetterOrDigit(c) || c == '$' || c == '#';
    }

    static int wordEnd(String text, int from) {
        int end = from;
        while (isLetterOrDigit(at(text, end))) {
            end++;
        }
        return end;
    }

    public static int nameEnd(String text, int from) {
        int end = from;
        while (isNamePart(at(text, end))) {
            end++;
        }
        return end;
    }

    public static String upperNameAt(String text, int from) {
        return text.substring(from, nameEnd(text, from)).toUpperCase(Locale.ROOT);
    }

    /** The offset of a text that starts before a limit, or -1. */
    public static int indexOf(String text, String sought, int from, int limit) {
        for (int i = from; i < limit; i++) {
            if (text.charAt(i) == sought.charAt(0) && text.startsWith(sought, i)) {
                return i;
            }
        }
        return -1;
    }

    /** The start of the line after the one that holds an offset. */
    public static int nextLine(String text, int from) {
        int end = lineEnd(text, from);
        return Math.min(text.length(), end + (text.startsWith("\r\n", end) ? 2 : 1));
    }

    public static int lineEnd(String text, int from) {
        return lineEnd(text, from, text.length());
    }

    static int lineEnd(String text, int from, int limit) {
        int end = from;
        while (end < limit && !isLineEnd(text.charAt(end))) {
            end++;
        }
        return end;
    }

    /** The first offset from here that is not white space, on any line. */
    public static int skipSpace(String text, int from) {
        int end = from;
        while (end < text.length() && isSpace(text.charAt(end))) {
            end++;
        }
        return end;
    }

    /** The first offset from here that is not white space, or the end of the line. */
    public static int skipBlanks(String text, int from) {
        int end = from;
        while (end < text.length() && isSpace(text.charAt(end)) && !isLineEnd(text.charAt(end))) {
            end++;
        }
        return end;
    }

    /** Whether only white space stands before an offset on its line. */
    public static boolean startsLine(String text, int offset) {
        int before = offset - 1;
        while (before >= 0 && isSpace(text.charAt(before)) && !isLineEnd(text.charAt(before))) {
            before--;
        }
        return before < 0 || isLineEnd(text.charAt(before));
    }

    /** Whether only white space or a line comment stands from an offset to the end of its line. */
    static boolean endsLine(String text, int offset) {
        int next = skipBlanks(text, offset);
        return next >= text.length() || isLineEnd(text.charAt(next)) || text.startsWith("--", next);
    }

    public static boolean isBinary(String text) {
        int sampled = Math.min(text.length(), SAMPLED_CHARACTERS);
        int controls = 0;
        for (int i = 0; i < sampled; i++) {
            char c = text.charAt(i);
            controls += c < ' ' && !Character.isWhitespace(c) ? 1 : 0;
        }
        return controls > 1 && controls * 100 > sampled * MOST_CONTROL_PERCENT;
    }

    public static String withoutSpace(String text) {
        StringBuilder kept = new StringBuilder(text.length());
        for (int at = 0; at < text.length(); at++) {
            if (!Character.isWhitespace(text.charAt(at))) {
                kept.append(text.charAt(at));
            }
        }
        return kept.toString();
    }
}
