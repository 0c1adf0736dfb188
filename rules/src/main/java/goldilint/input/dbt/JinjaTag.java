package goldilint.input.dbt;

import goldilint.source.Limits;
import goldilint.source.ParseException;
import goldilint.source.Prose;
import goldilint.source.SourceFile;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A stretch of a template: plain text, an expression, a comment or a statement.
 *
 * @param kind one of the constants, or the first word of a statement
 * @param from where its content starts: after the delimiter, and after the first word of a statement
 * @param body what a block holds, with its {@code elif} and {@code else} tags
 */
record JinjaTag(String kind, int start, int from, int to, int end, List<JinjaTag> body) {
    static final String TEXT = "";
    static final String EXPRESSION = "{";
    static final String COMMENT = "#";

    private static final Set<String> BLOCKS = Set.of(
            "if", "for", "macro", "call", "filter", "with", "test", "snapshot", "materialization", "docs", "raw");
    private static final Pattern OPENER = Pattern.compile("\\{([{%#])([-+]?)");
    private static final Pattern INSIDE = Pattern.compile(JinjaExpression.STRING + "|%}|[{}'\"]", Pattern.DOTALL);
    private static final Pattern WORD = Pattern.compile("\\s*+(\\w++)");
    private static final Pattern END_OF_RAW = Pattern.compile("\\{%[-+]?\\s*+endraw");

    /** Throws a {@link ParseException} where dbt would refuse the template too. */
    static List<JinjaTag> parse(SourceFile file) {
        String text = file.text();
        Deque<JinjaTag> open = new ArrayDeque<>(List.of(new JinjaTag(TEXT, 0, 0, 0, 0, new ArrayList<>())));
        Matcher opener = OPENER.matcher(text);
        Matcher endOfRaw = END_OF_RAW.matcher(text);
        int at = 0;
        int search = 0;
        while (opener.find(search)) {
            int textEnd = opener.start();
            while (opener.group(2).equals("-") && textEnd > at && Character.isWhitespace(text.charAt(textEnd - 1))) {
                textEnd--;
            }
            open.getFirst().body.add(new JinjaTag(TEXT, at, at, textEnd, textEnd, List.of()));
            JinjaTag tag = read(file, opener);
            if (tag.kind.equals("end" + open.getFirst().kind) && open.size() > 1) {
                open.pop();
            } else if (tag.kind.startsWith("end")) {
                throw fault(file, tag.start, "closes no block");
            } else {
                open.getFirst().body.add(tag);
            }
            if (BLOCKS.contains(tag.kind)
                    || (tag.kind.equals("set") && !tag.content(text).contains("="))) {
                open.push(tag);
            }
            if (open.size() > Limits.TEMPLATE_NESTING) {
                throw fault(file, tag.start, "is nested deeper than " + Prose.limit(Limits.TEMPLATE_NESTING, "blocks"));
            }
            at = tag.end;
            while (text.charAt(tag.to) == '-' && at < text.length() && Character.isWhitespace(text.charAt(at))) {
                at++;
            }
            search = tag.kind.equals("raw") && endOfRaw.find(at) ? endOfRaw.start() : at;
        }
        if (open.size() > 1) {
            throw fault(file, open.getFirst().start, "has no end" + open.getFirst().kind);
        }
        open.getFirst().body.add(new JinjaTag(TEXT, at, at, text.length(), text.length(), List.of()));
        return open.getFirst().body;
    }

    String content(String text) {
        return text.substring(from, to);
    }

    private static JinjaTag read(SourceFile file, Matcher opener) {
        String text = file.text();
        String sign = opener.group(1);
        int close = sign.equals(COMMENT)
                ? text.indexOf("#}", opener.end())
                : closer(text, opener.end(), sign.equals(EXPRESSION) ? "}}" : "%}");
        if (close < 0) {
            throw fault(file, opener.start(), "is never closed");
        }
        int to = close > opener.end() && "-+".indexOf(text.charAt(close - 1)) >= 0 ? close - 1 : close;
        Matcher word = WORD.matcher(text).region(opener.end(), to);
        boolean statement = sign.equals("%") && word.lookingAt();
        return new JinjaTag(
                statement ? word.group(1) : sign,
                opener.start(),
                statement ? word.end() : opener.end(),
                to,
                close + 2,
                new ArrayList<>());
    }

    /** Passes over strings and the braces of maps. */
    private static int closer(String text, int from, String closer) {
        Matcher inside = INSIDE.matcher(text).region(from, text.length());
        int depth = 0;
        while (inside.find() && !inside.group().equals("'") && !inside.group().equals("\"")) {
            if (depth == 0 && text.startsWith(closer, inside.start())) {
                return inside.start();
            }
            depth += inside.group().equals("{") ? 1 : inside.group().equals("}") ? -1 : 0;
        }
        return -1;
    }

    private static ParseException fault(SourceFile file, int offset, String problem) {
        return new ParseException("the Jinja tag on line " + file.lineOf(offset) + " " + problem);
    }
}
