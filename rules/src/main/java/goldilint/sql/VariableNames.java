package goldilint.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Names variables as {@link Code} does. */
public final class VariableNames {
    private VariableNames() {}

    /** Null unless the tokens are one variable, with any subscripts and fields. */
    public static @Nullable String of(List<Token> tokens) {
        if (tokens.isEmpty() || !(tokens.get(0).isName() || tokens.get(0).kind() == Token.Kind.BIND)) {
            return null;
        }
        StringBuilder name = new StringBuilder(upper(tokens, 0));
        for (int at = 1; at < tokens.size(); at++) {
            if (tokens.get(at).is("(")) {
                at = Tokens.closing(tokens, at);
            } else if (tokens.get(at).is(".") && at + 1 < tokens.size()) {
                name.append('.').append(upper(tokens, ++at));
            } else {
                return null;
            }
        }
        return name.toString();
    }

    /** Empty past either end. */
    public static String upper(List<Token> tokens, int index) {
        if (index < 0 || index >= tokens.size()) {
            return "";
        }
        Token token = tokens.get(index);
        return token.kind() == Token.Kind.WORD ? token.keyword() : token.text().toUpperCase(Locale.ROOT);
    }

    /** The index of the first part of the dotted name that ends at an index. */
    public static int startOfName(List<Token> tokens, int last) {
        int first = last;
        while (first >= 2
                && tokens.get(first - 1).is(".")
                && tokens.get(first - 2).isName()) {
            first -= 2;
        }
        return first;
    }

    /** The parts of the dotted name that ends at an index. */
    public static List<String> nameEndingAt(List<Token> tokens, int last) {
        List<String> parts = new ArrayList<>(1);
        for (int at = startOfName(tokens, last); at <= last; at += 2) {
            parts.add(upper(tokens, at));
        }
        return parts;
    }
}
