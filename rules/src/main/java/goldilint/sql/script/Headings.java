package goldilint.sql.script;

import static goldilint.sql.VariableNames.upper;

import goldilint.source.Words;
import goldilint.sql.Code;
import goldilint.sql.Routine;
import goldilint.sql.Token;
import goldilint.sql.Tokens;
import goldilint.sql.VariableNames;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Reads the headings of routines, and the arguments of their calls. */
final class Headings {
    private static final Set<String> EVENTS = Words.of("INSERT UPDATE DELETE");

    private Headings() {}

    static Routine.Heading ofRoutine(List<Token> heading) {
        int kind = Tokens.find(heading, 0, "PROCEDURE", "PROC", "FUNCTION", "PACKAGE", "TYPE", "TRIGGER");
        int name = endOfName(heading, kind + (Tokens.is(heading, kind + 1, "BODY") ? 2 : 1));
        int returns = Tokens.find(heading, name, "RETURNS");
        return new Routine.Heading(
                upper(heading, name),
                parameters(heading, name + 1),
                Tokens.is(heading, kind, "FUNCTION"),
                has(heading, "PIPELINED", "SQL_MACRO") || Tokens.find(heading, returns, "TABLE") < heading.size(),
                has(heading, "DETERMINISTIC", "RESULT_CACHE"),
                null);
    }

    /** Those in the brackets at an index; a T-SQL procedure needs no brackets. */
    static List<String> parameters(List<Token> heading, int from) {
        List<Token> list = Tokens.is(heading, from, "(")
                ? heading.subList(from + 1, Tokens.closing(heading, from))
                : upper(heading, from).startsWith("@") ? Tokens.from(heading, from) : List.of();
        return Tokens.split(list, ",").stream().map(each -> upper(each, 0)).toList();
    }

    static boolean isForEachRow(List<Token> trigger) {
        return has(trigger, "EACH", "INSTEAD");
    }

    /** The heading of an Oracle trigger's code for each row. */
    static Routine.Heading ofRowTrigger(List<Token> heading) {
        int name = endOfName(heading, Tokens.find(heading, 0, "TRIGGER") + 1);
        int on = Tokens.find(heading, name, "ON");
        Set<String> events = new HashSet<>();
        Set<String> columns = new HashSet<>();
        for (int at = name + 1; at < on; at++) {
            if (EVENTS.contains(heading.get(at).keyword())) {
                events.add(heading.get(at).keyword());
            } else if (Tokens.is(heading, at - 1, "OF") || Tokens.is(heading, at - 1, ",")) {
                columns.add(upper(heading, at));
            }
        }
        Routine.RowTrigger trigger = new Routine.RowTrigger(
                upper(heading, endOfName(heading, on + 1)),
                events,
                columns,
                has(heading, "WHEN"),
                rowName(heading, "NEW"),
                rowName(heading, "OLD"));
        return new Routine.Heading(upper(heading, name), List.of(), false, false, false, trigger);
    }

    private static String rowName(List<Token> heading, String row) {
        int at = Tokens.find(heading, Tokens.find(heading, 0, "REFERENCING"), row);
        return ":" + (at < heading.size() ? upper(heading, at + (Tokens.is(heading, at + 1, "AS") ? 2 : 1)) : row);
    }

    static List<Code.Argument> arguments(List<Token> list) {
        List<Code.Argument> arguments = new ArrayList<>();
        for (List<Token> each : Tokens.split(list, ",")) {
            boolean named = Tokens.is(each, 1, "=>")
                    || (Tokens.is(each, 1, "=") && upper(each, 0).startsWith("@"));
            arguments.add(new Code.Argument(
                    named ? upper(each, 0) : null, VariableNames.of(named ? Tokens.from(each, 2) : each)));
        }
        return arguments;
    }

    /** Those in the brackets at an index, if there are any. */
    static List<Code.Argument> argumentsAt(List<Token> tokens, int open) {
        return Tokens.is(tokens, open, "(")
                ? arguments(tokens.subList(open + 1, Tokens.closing(tokens, open)))
                : List.of();
    }

    /** The index of the last part of the dotted name that starts at an index. */
    static int endOfName(List<Token> tokens, int first) {
        int last = first;
        while (Tokens.is(tokens, last + 1, ".")) {
            last += 2;
        }
        return last;
    }

    static boolean has(List<Token> tokens, String... keywords) {
        return Tokens.find(tokens, 0, keywords) < tokens.size();
    }
}
