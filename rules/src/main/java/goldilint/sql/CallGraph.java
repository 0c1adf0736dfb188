package goldilint.sql;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The routines of a project, and which of them a call, a query or a change of rows runs. */
public final class CallGraph {
    private final List<Routine> routines;
    private final Map<String, List<Routine>> byName = new HashMap<>();
    private final Map<String, List<Routine>> triggersByTable = new HashMap<>();

    public CallGraph(List<Script> scripts) {
        routines =
                scripts.stream().flatMap(script -> script.routines().stream()).toList();
        // A later definition replaces an earlier one.
        Map<List<Object>, Routine> latest = new LinkedHashMap<>();
        for (Routine routine : routines) {
            if (!routine.name().isEmpty()) {
                latest.put(
                        routine.owners().isEmpty()
                                ? List.of(routine.name(), routine.heading().trigger() != null)
                                : List.of(routine.owners(), routine.heading()),
                        routine);
            }
        }
        for (Routine routine : latest.values()) {
            Routine.RowTrigger trigger = routine.heading().trigger();
            (trigger == null ? byName : triggersByTable)
                    .computeIfAbsent(trigger == null ? routine.name() : trigger.table(), key -> new ArrayList<>())
                    .add(routine);
        }
    }

    public List<Routine> routines() {
        return routines;
    }

    /** The row triggers that a change of some columns fires, given its verb and the table's enabled triggers. */
    public List<Routine> rowTriggers(String table, String event, Set<String> columns, List<String> enabled) {
        return triggersByTable.getOrDefault(table.toUpperCase(Locale.ROOT), List.of()).stream()
                .filter(routine -> {
                    Routine.RowTrigger trigger =
                            Objects.requireNonNull(routine.heading().trigger());
                    return enabled.stream().anyMatch(routine.name()::equalsIgnoreCase)
                            && trigger.events().contains(event)
                            && (!event.equals("UPDATE")
                                    || trigger.columns().isEmpty()
                                    || !Collections.disjoint(trigger.columns(), columns));
                })
                .toList();
    }

    /** What a name may call: several routines if it is overloaded. The nearest scope wins. */
    public List<Routine> resolve(List<String> name, @Nullable Routine caller) {
        List<Routine> named = byName.getOrDefault(name.get(name.size() - 1), List.of());
        if (named.isEmpty()) {
            return named;
        }
        List<String> scope = new ArrayList<>();
        if (name.size() > 1) {
            scope.add(name.get(name.size() - 2));
        } else if (caller != null) {
            scope.addAll(caller.owners());
            scope.add(caller.name());
        }
        List<Routine> nearest = new ArrayList<>();
        for (int depth = scope.size(); depth >= 0 && nearest.isEmpty(); depth--) {
            for (Routine routine : named) {
                if (routine.owners().equals(scope.subList(0, depth))) {
                    nearest.add(routine);
                }
            }
        }
        return nearest;
    }

    /** The scalar functions that a statement's own text calls. */
    public List<Routine> functionsIn(Statement statement, @Nullable Routine caller) {
        return functionsIn(statement, caller, false);
    }

    public boolean callsTableFunction(Statement statement, @Nullable Routine caller) {
        return !functionsIn(statement, caller, true).isEmpty();
    }

    private List<Routine> functionsIn(Statement statement, @Nullable Routine caller, boolean asTables) {
        List<Routine> called = new ArrayList<>();
        List<Token> tokens = byName.isEmpty() ? List.of() : statement.tokens();
        for (int at = 0; at + 1 < tokens.size(); at++) {
            if (tokens.get(at + 1).sign() == '(' && byName.containsKey(VariableNames.upper(tokens, at))) {
                int first = VariableNames.startOfName(tokens, at);
                for (Routine routine : resolve(VariableNames.nameEndingAt(tokens, at), caller)) {
                    boolean isTable = Tokens.is(tokens, first - 2, "TABLE")
                            || routine.heading().returnsRows();
                    if (isTable == asTables && !Tokens.is(tokens, first - 1, "INTO")) {
                        called.add(routine);
                    }
                }
            }
        }
        return called;
    }
}
