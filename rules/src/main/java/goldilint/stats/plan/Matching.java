package goldilint.stats.plan;

import goldilint.algebra.Query;
import goldilint.source.Dialect;
import goldilint.source.Prose;
import goldilint.source.SourceSpan;
import goldilint.stats.plan.Plan.Measured;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gives each plan to its statement, and each statement one plan. */
final class Matching {
    private static final int PLACES_NAMED = 3;

    /** Of several plans for a statement, the greatest is used. */
    private static final Comparator<ListedPlan> PREFERENCE = Comparator.<ListedPlan, Boolean>comparing(
                    listed -> hasActualRows(listed.plan().root()))
            .thenComparing(listed -> !listed.plan().measured().equals(Measured.NONE))
            .thenComparing(listed -> listed.sql() != null)
            .thenComparing(listed -> listed.plan().span());

    private final ByText byText;
    private final ByTables byTables;
    private final Map<Query, List<ListedPlan>> offers = new LinkedHashMap<>();
    private final List<Plan> unmatched = new ArrayList<>();
    private final List<SourceSpan> strangers = new ArrayList<>();
    private final Set<String> remarks;

    private Matching(List<Query> queries, Dialect dialect, List<String> remarks) {
        this.byText = new ByText(queries, dialect);
        this.byTables = new ByTables(queries);
        this.remarks = new LinkedHashSet<>(remarks);
    }

    static Plans of(List<ListedPlan> plans, List<Query> queries, Dialect dialect, List<String> remarks) {
        Matching matching = new Matching(queries, dialect, remarks);
        plans.forEach(matching::offer);
        return matching.result();
    }

    private void offer(ListedPlan listed) {
        Plan plan = listed.plan();
        List<Query> fitting = fitting(listed);
        if (fitting.isEmpty()) {
            unmatched.add(plan);
            strangers.add(plan.span());
            return;
        }
        if (fitting.size() > 1) {
            String fits = "The plan at " + plan.span() + " matches " + fitting.size() + " statements ("
                    + named(fitting.stream()
                            .map(query -> query.statement().span())
                            .toList()) + ")";
            if (!byText.areCopies(fitting)) {
                unmatched.add(plan);
                remarks.add(fits + ", so it is judged on its own."
                        + (listed.sql() != null && listed.sql().dialect().isTsql()
                                ? ""
                                : " Put its statement's text above it."));
                return;
            }
            remarks.add(fits + " that have the same text, and is used for each.");
        }
        fitting.forEach(
                query -> offers.computeIfAbsent(query, key -> new ArrayList<>()).add(listed));
    }

    private List<Query> fitting(ListedPlan listed) {
        PrintedSql sql = listed.sql();
        if (sql == null) {
            return byTables.fitting(listed.plan());
        }
        List<Query> sameWhole = sql.whole() || sql.isLong() ? byText.fitting(sql.asWhole()) : List.of();
        if (sql.whole() || !sameWhole.isEmpty()) {
            return sameWhole;
        }
        List<Query> sameText = byText.fitting(sql);
        // The start of a text may be as little as SELECT, so the tables must agree too, unless it is long and unique.
        if (sameText.size() == 1 && sql.isLong()) {
            return sameText;
        }
        Set<Query> sameTables = new HashSet<>(byTables.fitting(listed.plan()));
        return sameText.stream().filter(sameTables::contains).toList();
    }

    private Plans result() {
        Map<Query, Plan> byQuery = new LinkedHashMap<>();
        offers.forEach((query, plans) -> {
            Plan best = Collections.max(plans, PREFERENCE).plan();
            byQuery.put(query, best);
            if (plans.size() > 1) {
                remarks.add("The statement at " + query.statement().span() + " has " + plans.size() + " plans ("
                        + named(plans.stream()
                                .map(listed -> listed.plan().span())
                                .toList()) + "); the one at "
                        + best.span() + " is used.");
            }
        });
        if (strangers.size() == 1) {
            remarks.add("The plan at " + named(strangers) + " matches no statement, so it is judged on its own.");
        } else if (!strangers.isEmpty()) {
            remarks.add(strangers.size() + " plans (" + named(strangers)
                    + ") match no statement, so each is judged on its own.");
        }
        return new Plans(Collections.unmodifiableMap(byQuery), List.copyOf(unmatched), List.copyOf(remarks));
    }

    private static boolean hasActualRows(Plan.Step step) {
        return step.actualRows() != null || step.children().stream().anyMatch(Matching::hasActualRows);
    }

    private static String named(List<SourceSpan> spans) {
        return Prose.firstFew(spans, PLACES_NAMED, SourceSpan::toString);
    }
}
