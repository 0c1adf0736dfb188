package goldilint.sql.script;

import goldilint.source.Words;
import goldilint.sql.ControlFlow;
import goldilint.sql.Statement.Context;
import goldilint.sql.Token;
import goldilint.sql.Tokens;
import goldilint.sql.lex.Quoted;
import goldilint.sql.lex.Variables;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Works out the strings that a program builds, and reads those that it runs. */
final class DynamicSql {
    /** Stops assignments that double a string. */
    private static final int MOST_PIECES = 1000;

    private static final Set<String> BLANK_AND_QUOTE_CODES = Words.of("9 10 13 32 39");

    private final Passage passage;
    private final StringVariables variables = new StringVariables();
    private final Set<Integer> readStarts = new HashSet<>();

    DynamicSql(Passage passage) {
        this.passage = passage;
    }

    StringVariables variables() {
        return variables;
    }

    void assign(List<Token> variable, List<Token> expression) {
        variables.set(nameOf(variable), valuesOf(expression));
    }

    /** T-SQL's {@code +=}. */
    void append(List<Token> variable, List<Token> expression) {
        List<List<Token>> operands = new ArrayList<>(operands(expression));
        operands.add(0, variable);
        variables.set(nameOf(variable), joined(operands));
    }

    /** The variable receives a value that cannot be known here. */
    void forget(Token variable) {
        variables.forget(nameOf(List.of(variable)));
    }

    /** Reads each statement that the expression may hold, unless it was read before. */
    void execute(List<Token> expression, Context around) {
        boolean wholeLiteral = expression.size() == 1 && expression.get(0).kind() == Token.Kind.STRING;
        boolean read = false;
        List<SqlString> values = valuesOf(expression);
        ControlFlow flow = passage.flow();
        int depth = flow.depth();
        flow.open(values.size() == 1 ? ControlFlow.Construct.BLOCK : ControlFlow.Construct.BRANCHES);
        for (SqlString value : values) {
            flow.nextBranch();
            SqlString sql = withoutInitialValue(value, expression);
            if (sql.start() >= 0 && sql.pieces().get(0) instanceof SqlString.Written && readStarts.add(sql.start())) {
                passage.readInner(sql.in(passage), around.inString(sql.guessed()), !wholeLiteral);
                read = true;
            } else {
                flow.unknownCode();
            }
        }
        flow.closeTo(depth);
        if (!read) {
            passage.skipUnknownCode();
        }
    }

    /** Programs start a statement with {@code s := s || 'select'}, while the variable is still null. */
    private static SqlString withoutInitialValue(SqlString value, List<Token> variable) {
        List<SqlString.Piece> pieces = value.pieces();
        return !pieces.isEmpty()
                        && pieces.get(0) instanceof SqlString.Computed first
                        && first.text().equalsIgnoreCase(placeholder(variable))
                ? new SqlString(pieces.subList(1, pieces.size()), true)
                : value;
    }

    private List<SqlString> valuesOf(List<Token> expression) {
        return joined(operands(expression));
    }

    private List<List<Token>> operands(List<Token> expression) {
        String joiner = passage.dialect().isTsql() ? "+" : "||";
        List<List<Token>> operands = new ArrayList<>();
        int from = 0;
        int depth = 0;
        for (int i = 0; i < expression.size(); i++) {
            Token token = expression.get(i);
            depth += token.is("(") || token.is("CASE") ? 1 : token.is(")") || token.is("END") ? -1 : 0;
            if (depth == 0 && token.is(joiner)) {
                operands.add(expression.subList(from, i));
                from = i + 1;
            }
        }
        operands.add(Tokens.from(expression, from));
        return operands;
    }

    /** The operand that starts a string may have several values. A later one that has is a name or value that varies. */
    private List<SqlString> joined(List<List<Token>> operands) {
        List<SqlString> values = List.of(SqlString.EMPTY);
        for (List<Token> operand : operands) {
            List<SqlString> next = operand.isEmpty() ? List.of(SqlString.EMPTY) : valuesOfOperand(operand);
            if (values.size() == 1 && values.get(0).start() < 0) {
                values = next;
            } else {
                SqlString only = next.size() == 1 ? next.get(0) : unknown(operand);
                values = values.stream()
                        .map(value -> orUnknown(value.plus(only), operand))
                        .toList();
            }
        }
        return values;
    }

    private List<SqlString> valuesOfOperand(List<Token> operand) {
        Quoted literal = literal(operand);
        if (literal != null) {
            return List.of(SqlString.of(new SqlString.Written(
                    literal.from(),
                    literal.to(),
                    literal.escape(),
                    passage.in().text().substring(literal.to(), literal.end()))));
        }
        if (operand.get(0).is("CASE") && Tokens.find(operand, 1, "CASE") == operand.size()) {
            List<Token> rest = Tokens.from(operand, Tokens.find(operand, 0, "THEN") + 1);
            return valuesOf(rest.subList(0, Tokens.find(rest, 0, "WHEN", "ELSE", "END"))).stream()
                    .map(SqlString::asGuess)
                    .toList();
        }
        int open = Tokens.is(operand, 0, "(") ? 0 : 1;
        if (Tokens.is(operand, open, "(") && Tokens.closing(operand, open) == operand.size() - 1) {
            return valuesOfCall(operand, operand.subList(open + 1, operand.size() - 1));
        }
        return variables.get(nameOf(operand)).stream()
                .map(value -> value.start() < 0 ? unknown(operand) : value)
                .toList();
    }

    private List<SqlString> valuesOfCall(List<Token> call, List<Token> inside) {
        List<List<Token>> arguments = Tokens.split(inside, ",");
        String code = inside.size() == 1 ? inside.get(0).text() : "";
        return switch (call.get(0).keyword()) {
            case "(", "CONCAT", "TO_CLOB" ->
                joined(arguments.stream()
                        .flatMap(argument -> operands(argument).stream())
                        .toList());
            case "CAST" -> valuesOf(inside.subList(0, Tokens.find(inside, 0, "AS")));
            case "CONVERT" -> arguments.size() == 2 ? valuesOf(arguments.get(1)) : List.of(unknown(call));
            case "REPLACE" -> replaced(call, arguments);
            case "CHR", "CHAR", "NCHAR" ->
                List.of(
                        BLANK_AND_QUOTE_CODES.contains(code)
                                ? computed(call, Character.toString(Integer.parseInt(code)))
                                : unknown(call));
            default -> List.of(unknown(call));
        };
    }

    private List<SqlString> replaced(List<Token> call, List<List<Token>> arguments) {
        Quoted pattern = arguments.size() == 3 ? literal(arguments.get(1)) : null;
        if (pattern == null || pattern.from() == pattern.to()) {
            return List.of(unknown(call));
        }
        String program = passage.in().text();
        String written = program.substring(pattern.from(), pattern.to());
        List<SqlString> replacements = valuesOf(arguments.get(2));
        SqlString replacement = replacements.size() == 1 ? replacements.get(0) : unknown(arguments.get(2));
        return valuesOf(arguments.get(0)).stream()
                .map(value -> orUnknown(value.replace(program, written, replacement, MOST_PIECES), call))
                .toList();
    }

    private SqlString orUnknown(@Nullable SqlString value, List<Token> operand) {
        return value != null
                        && value.pieceCount() <= MOST_PIECES
                        && value.length() <= passage.in().text().length()
                ? value
                : unknown(operand);
    }

    private @Nullable Quoted literal(List<Token> operand) {
        if (operand.size() != 1) {
            return null;
        }
        String program = passage.in().text();
        int start = operand.get(0).start();
        int quote = Quoted.openingQuote(program, start, passage.dialect().isTsql());
        return quote < 0 ? null : Quoted.string(program, start, quote, program.length());
    }

    private static SqlString unknown(List<Token> operand) {
        return computed(operand, placeholder(operand));
    }

    private static SqlString computed(List<Token> operand, String text) {
        return SqlString.of(new SqlString.Computed(
                operand.get(0).start(), operand.get(operand.size() - 1).end(), text));
    }

    /** The lexer takes this for an undefined variable. */
    private static String placeholder(List<Token> operand) {
        StringBuilder name = new StringBuilder();
        for (Token token : operand) {
            if (token.kind() != Token.Kind.SYMBOL) {
                name.append(name.isEmpty() ? "" : "_");
                for (char c : token.text().toCharArray()) {
                    if (c == '_' || Character.isLetterOrDigit(c)) {
                        name.append(c);
                    }
                }
            }
        }
        return Variables.RUN_TIME_OPEN + (name.isEmpty() ? "value" : name.toString()) + Variables.RUN_TIME_CLOSE;
    }

    private static String nameOf(List<Token> variable) {
        StringBuilder name = new StringBuilder();
        variable.forEach(token -> name.append(token.text()));
        return name.toString().toUpperCase(Locale.ROOT);
    }
}
