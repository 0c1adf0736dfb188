package goldilint.sql.parse;

import goldilint.algebra.Expr;
import goldilint.source.Words;
import goldilint.sql.Token;
import java.util.List;
import java.util.Set;
import net.sf.jsqlparser.expression.Expression;

/** Writes operands and the operators between them into an outline; JSqlParser then works out the precedence inside each condition. */
final class Expressions {
    /** What may follow IS, besides NULL and DISTINCT FROM. */
    private static final Set<String> IS_TESTS = Words.of("""
            JSON OF A EMPTY NAN INFINITE TRUE FALSE UNKNOWN DANGLING PRESENT ANY LABELED SOURCE DESTINATION""");

    private static final List<String> LOOSEST_FIRST = List.of("OR", "AND");

    private final Grammar grammar;
    private final Operands operands;

    Expressions(Grammar grammar, QueryParser queries) {
        this.grammar = grammar;
        this.operands = new Operands(this, queries);
    }

    Operands operands() {
        return operands;
    }

    /** Reads all that is left as one expression. */
    Expr read(QueryCursor in) {
        Expr expression = take(in);
        in.expectEnd();
        return expression;
    }

    /** Takes as much as continues an expression. */
    Expr take(QueryCursor in) {
        Outline outline = new Outline(in.tokens());
        write(in, outline);
        return parse(outline);
    }

    /** Reads all that is left; loosely if it holds an undefined variable, which may stand for any text. */
    Expr readTemplate(QueryCursor in) {
        QueryCursor ahead = in.copy();
        ahead.until(next -> next.at(Token.Kind.PLACEHOLDER));
        return ahead.atEnd() ? read(in) : readLoosely(in);
    }

    /**
     * Reads all that is left as one expression if it is one. Otherwise, as in {@code XMLAGG(x ORDER BY y)} or a MODEL
     * clause, the result holds the operands that it names.
     */
    Expr readLoosely(QueryCursor in) {
        int start = in.position();
        Outline outline = new Outline(in.tokens());
        if (write(in, outline, true) && in.atEnd()) {
            return parse(outline);
        }
        while (!in.atEnd()) {
            if (in.accept("AS") && in.peek().isName() && endsAliasOrType(in.peek(1))) {
                in.next();
            } else if (in.at("[") || in.at("{")) {
                outline.addAtom(readLoosely(in.group()), start, in);
            } else if (Keywords.startsOperand(in)) {
                outline.addAtom(operands.read(in, true), start, in);
            } else if (!in.atEnd()) {
                in.next();
            }
        }
        return new Expr.Call(Expr.Call.OTHER, outline.operands(), in.spanFrom(start));
    }

    private static boolean endsAliasOrType(Token next) {
        return next.kind() != Token.Kind.SYMBOL || next.is("") || next.is(",") || next.is("(");
    }

    /** Conditions are parsed one by one, as they have far fewer shapes than their combinations do. */
    Expr parse(Outline outline) {
        if (outline.size() == 1) {
            return outline.atom(0, Expr.class);
        }
        for (String operator : LOOSEST_FIRST) {
            List<Outline> parts = outline.split(operator);
            if (parts.size() > 1) {
                return new Expr.Call(
                        operator, parts.stream().map(this::parse).toList(), outline.span(0, outline.size() - 1));
            }
        }
        return new ExpressionConverter(outline).convert(grammar.parse(outline, Expression.class));
    }

    /** Takes as much as continues an expression. */
    void write(QueryCursor in, Outline outline) {
        if (!write(in, outline, false)) {
            throw in.unexpected();
        }
    }

    /** Returns false if it stops where an operand must follow. */
    private boolean write(QueryCursor in, Outline outline, boolean loosely) {
        do {
            while (in.at("NOT")) {
                outline.keep(in);
            }
            writeSigns(in, outline);
            if (!Keywords.startsOperand(in)) {
                return false;
            }
            int first = in.position();
            outline.addAtom(operands.read(in, loosely), first, in);
        } while (writeSuffixes(in, outline, loosely));
        return true;
    }

    /** The grammar takes one sign, so a run of them is folded. */
    private static void writeSigns(QueryCursor in, Outline outline) {
        int first = in.position();
        boolean negative = false;
        boolean bitwise = false;
        while (in.at("-") || in.at("+") || in.at("~")) {
            bitwise |= in.at("~");
            negative ^= in.next().is("-");
        }
        if (in.position() > first) {
            outline.addOperator("-", bitwise ? Expr.Call.OTHER : negative ? "-" : "+", first, in);
        }
    }

    /** Takes what follows an operand. Returns whether that ends in an operator, which needs another operand. */
    private boolean writeSuffixes(QueryCursor in, Outline outline, boolean loosely) {
        while (true) {
            int first = in.position();
            if (in.at("NOT") && isNegatable(in.peek(1))) {
                outline.keep(in);
            } else if (in.at("IN") && (in.peek(1).is("(") || in.peek(1).kind() != Token.Kind.SYMBOL)) {
                outline.keep(in);
                writeInList(in, outline, loosely);
            } else if (in.at("IS")) {
                if (writeIs(in, outline)) {
                    return true;
                }
            } else if (in.at("ESCAPE") && !in.peek(1).is(",") && in.accept("ESCAPE")) {
                outline.addOperator("||", Expr.Call.ESCAPE, first, in);
                return true;
            } else if (in.at("{", "ESCAPE")) {
                in.next();
            } else {
                return writeOperator(in, outline, first);
            }
        }
    }

    private static boolean isNegatable(Token token) {
        return token.is("IN") || token.is("BETWEEN") || token.keyword().startsWith("LIKE");
    }

    /** Oracle accepts a single value after IN without brackets. */
    private void writeInList(QueryCursor in, Outline outline, boolean loosely) {
        int first = in.position();
        Expr list = operands.read(in, loosely);
        outline.addBracketed(list, first, in);
    }

    /** Tests other than IS NULL, such as IS JSON, become a comparison of unknown meaning. */
    private static boolean writeIs(QueryCursor in, Outline outline) {
        int first = in.position();
        boolean negated = in.peek(1).is("NOT");
        if (in.peek(negated ? 2 : 1).is("NULL")) {
            for (int word = negated ? 3 : 2; word > 0; word--) {
                outline.keep(in);
            }
            return false;
        }
        in.expect("IS");
        in.accept("NOT");
        boolean binary = in.accept("DISTINCT", "FROM");
        outline.addOperator("=", Expr.Call.OTHER, first, in);
        if (!binary) {
            if (!IS_TESTS.contains(in.keyword()) && !in.atPlaceholder()) {
                throw in.unexpected();
            }
            in.next();
            in.accept("FORMAT", "JSON");
            while (in.at("(") || in.at("SET") || in.at("TYPE") || in.at("STRICT") || in.at("LAX")) {
                in.next();
            }
            if (in.accept("WITH", "UNIQUE") || in.accept("WITHOUT", "UNIQUE")) {
                in.accept("KEYS");
            }
            if (in.accept("VALIDATE")) {
                in.accept("CAST");
                in.accept("USING");
                in.next();
            }
            outline.addAtom(new Expr.Variable(false, in.spanFrom(first)), first, in);
        }
        return binary;
    }

    private static boolean writeOperator(QueryCursor in, Outline outline, int first) {
        // Oracle's vector distances.
        if (in.accept("<", "-", ">")
                || in.accept("<=", ">")
                || (in.peek(1).text().equals("#") && in.accept("<", "#", ">"))) {
            outline.addOperator("*", Expr.Call.OTHER, first, in);
            return true;
        }
        String word = switch (in.keyword()) {
            case "AND", "OR", "BETWEEN", "+", "-", "*", "/", "||", "=", "<>", "<=", ">=" ->
                in.next().keyword();
            case "LIKE", "LIKEC", "LIKE2", "LIKE4" -> respelled(in, "LIKE");
            case "<", ">", "!", "^", "|" -> splitOperator(in);
            case "!=", "^=", "~=" -> respelled(in, "<>");
            case "!<" -> respelled(in, ">=");
            case "!>" -> respelled(in, "<=");
            case "%", "&", "<<", ">>", "**" -> in.next().keyword();
            case "MOD" -> Keywords.isOperandNext(in) ? respelled(in, "%") : "";
            default -> collectionOperator(in);
        };
        switch (word) {
            case "" -> {
                return false;
            }
            case "%", "&", "|", "^", "!", "<<", ">>", "**" -> outline.addOperator("*", word, first, in);
            case "MULTISET" -> outline.addOperator("*", Expr.Call.OTHER, first, in);
            case "MEMBER" -> outline.addOperator("=", Expr.Call.OTHER, first, in);
            default -> outline.add(word, first, in);
        }
        return true;
    }

    private static String respelled(QueryCursor in, String word) {
        in.next();
        return word;
    }

    /** Both databases allow a space inside an operator such as {@code > =}. */
    private static String splitOperator(QueryCursor in) {
        String first = in.next().keyword();
        return switch (first + in.keyword()) {
            case "<=", ">=", "<>", "||" -> first + in.next().keyword();
            case "!=", "^=" -> respelled(in, "<>");
            case "!<" -> respelled(in, ">=");
            case "!>" -> respelled(in, "<=");
            default -> first;
        };
    }

    private static String collectionOperator(QueryCursor in) {
        if (in.accept("MULTISET", "UNION") || in.accept("MULTISET", "INTERSECT") || in.accept("MULTISET", "EXCEPT")) {
            if (!in.accept("ALL")) {
                in.accept("DISTINCT");
            }
            return "MULTISET";
        }
        if (in.accept("MEMBER", "OF")
                || (in.at("OVERLAPS", "(") && in.accept("OVERLAPS"))
                || in.accept("SUBMULTISET")
                || in.accept("NOT", "MEMBER")
                || in.accept("NOT", "SUBMULTISET")) {
            in.accept("OF");
            return "MEMBER";
        }
        return "";
    }
}
