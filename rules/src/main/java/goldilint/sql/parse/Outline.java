package goldilint.sql.parse;

import goldilint.algebra.Expr;
import goldilint.source.ParseException;
import goldilint.source.SourceSpan;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One level of a statement as JSqlParser sees it. Each operand, table and bracket has been read already and is a
 * numbered name: {@code SELECT a1 FROM a3 WHERE a5 = a7}. With no nesting the parser cannot backtrack far, and
 * statements of one shape share a parse.
 */
final class Outline {
    /**
     * One word of the outline.
     *
     * @param text as JSqlParser sees it; empty for a numbered name
     * @param meaning the operator that the word stands in for
     * @param atom the expression or table behind a numbered name
     * @param first the first token that it covers
     */
    private record Word(
            String text, String meaning, @Nullable Object atom, int first, int last) {}

    private final PairedTokens tokens;
    private final List<Word> words;

    Outline(PairedTokens tokens) {
        this(tokens, new ArrayList<>());
    }

    private Outline(PairedTokens tokens, List<Word> words) {
        this.tokens = tokens;
        this.words = words;
    }

    /** Takes the next token as it is. */
    void keep(QueryCursor in) {
        int first = in.position();
        add(in.next().keyword(), first, in);
    }

    /** Adds a word for the tokens from the given one up to the cursor. */
    void add(String word, int first, QueryCursor in) {
        addOperator(word, word, first, in);
    }

    void addOperator(String word, String meaning, int first, QueryCursor in) {
        words.add(new Word(word, meaning, null, first, in.position() - 1));
    }

    void addAtom(Object atom, int first, QueryCursor in) {
        words.add(new Word("", "", atom, first, in.position() - 1));
    }

    /** An operand in brackets, where the grammar needs to see them. */
    void addBracketed(Expr operand, int first, QueryCursor in) {
        add("(", first, in);
        addAtom(operand, first, in);
        add(")", first, in);
    }

    String text() {
        StringBuilder text = new StringBuilder();
        for (int at = 0; at < words.size(); at++) {
            Word word = words.get(at);
            (word.atom() == null ? text.append(word.text()) : text.append('a').append(at)).append(' ');
        }
        return text.toString();
    }

    /** The operands of an AND or an OR; itself alone if it has none. The AND of a BETWEEN does not count. */
    List<Outline> split(String operator) {
        List<Outline> parts = new ArrayList<>();
        int from = 0;
        int betweens = 0;
        for (int at = 0; at < words.size(); at++) {
            String word = words.get(at).text();
            if (word.equals("BETWEEN")) {
                betweens++;
            } else if (word.equals("AND") && betweens > 0) {
                betweens--;
            } else if (word.equals(operator)) {
                parts.add(new Outline(tokens, words.subList(from, at)));
                from = at + 1;
            }
        }
        parts.add(from == 0 ? this : new Outline(tokens, words.subList(from, words.size())));
        return parts;
    }

    int size() {
        return words.size();
    }

    /** The word behind a name in JSqlParser's tree, which takes some keywords for names. */
    int wordNamed(String name) {
        if (name.length() > 1 && name.charAt(0) == 'a' && Character.isDigit(name.charAt(name.length() - 1))) {
            return Integer.parseInt(name, 1, name.length(), 10);
        }
        throw unexpected(wordAt(text().indexOf(" " + name + " ") + 1));
    }

    <T> T atom(int word, Class<T> kind) {
        Object atom = words.get(word).atom();
        if (!kind.isInstance(atom)) {
            throw unexpected(word);
        }
        return kind.cast(atom);
    }

    /** Every operand, whatever lies between them. */
    List<Expr> operands() {
        List<Expr> operands = new ArrayList<>();
        for (Word word : words) {
            if (word.atom() instanceof Expr operand) {
                operands.add(operand);
            }
        }
        return operands;
    }

    String meaning(int word) {
        return word < words.size() ? words.get(word).meaning() : "";
    }

    SourceSpan span(int firstWord, int lastWord) {
        return tokens.span(words.get(firstWord).first(), words.get(lastWord).last());
    }

    int wordAt(int offset) {
        String text = text();
        int word = 0;
        for (int i = 0; i < Math.min(offset, text.length()); i++) {
            word += text.charAt(i) == ' ' ? 1 : 0;
        }
        return word;
    }

    /** Fails at a numbered name, unless the statement holds a variable that may supply what is missing. */
    void refuseUnlessUndefined(String name, String fault) {
        tokens.refuseUnlessUndefined(words.get(wordNamed(name)).first(), fault);
    }

    ParseException unexpected(int word) {
        return tokens.unexpected(
                word < size() ? words.get(word).first() : words.get(size() - 1).last() + 1);
    }
}
