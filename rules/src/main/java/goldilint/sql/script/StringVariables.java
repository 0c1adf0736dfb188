package goldilint.sql.script;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The values that a program's variables may have at the statement that is being read. */
final class StringVariables {
    private static final List<SqlString> UNKNOWN = List.of(SqlString.EMPTY);
    private static final int MOST_VALUES = 64;

    private final Map<String, List<SqlString>> values = new HashMap<>();
    private final Deque<Fork> forks = new ArrayDeque<>();

    /** An open IF, CASE, loop or error handler: what its present branch overwrote, and what its earlier ones left. */
    private record Fork(Map<String, List<SqlString>> overwritten, Map<String, List<SqlString>> outcomes) {}

    /** Never empty. */
    List<SqlString> get(String name) {
        return values.getOrDefault(name, UNKNOWN);
    }

    void set(String name, List<SqlString> possible) {
        if (!forks.isEmpty()) {
            forks.element().overwritten.putIfAbsent(name, get(name));
        }
        values.put(name, possible);
    }

    void forget(String name) {
        set(name, UNKNOWN);
    }

    /** Nothing that one routine assigned to its own variables is known in the next. */
    void keepOnly(Set<String> inScope) {
        forks.clear();
        values.keySet().removeIf(name -> !inScope.contains(name));
    }

    /** What follows may or may not run. */
    void fork() {
        forks.push(new Fork(new HashMap<>(), new HashMap<>()));
    }

    /** What follows runs in place of the branch before it. */
    void otherwise() {
        Fork fork = forks.peek();
        if (fork != null) {
            fork.overwritten.forEach((name, before) -> {
                fork.outcomes.merge(name, get(name), StringVariables::either);
                values.put(name, before);
            });
            fork.overwritten.clear();
        }
    }

    /** Any one of the fork's branches has run, or none. */
    void join() {
        otherwise();
        Fork fork = forks.poll();
        if (fork != null) {
            fork.outcomes.forEach((name, outcome) -> set(name, either(outcome, get(name))));
        }
    }

    /** Of the forms of one statement it keeps the fullest, whose optional filters make it the least likely to be at fault. */
    private static List<SqlString> either(List<SqlString> some, List<SqlString> others) {
        Map<Integer, SqlString> byStart = new LinkedHashMap<>();
        some.forEach(value -> byStart.put(value.start(), value));
        others.forEach(value -> byStart.merge(value.start(), value, StringVariables::fuller));
        return new ArrayList<>(byStart.values()).subList(0, Math.min(byStart.size(), MOST_VALUES));
    }

    private static SqlString fuller(SqlString one, SqlString other) {
        SqlString fuller = one.pieceCount() < other.pieceCount() ? other : one;
        return fuller.guessed() || (!other.guessed() && one.hasPiecesOf(other)) ? fuller : fuller.asGuess();
    }
}
