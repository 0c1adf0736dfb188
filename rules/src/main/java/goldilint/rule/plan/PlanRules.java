package goldilint.rule.plan;

import goldilint.advice.PlanAdvisor;
import goldilint.advice.PlanComparison;
import goldilint.algebra.Query;
import goldilint.algebra.SearchArgument;
import goldilint.algebra.TableUse;
import goldilint.catalog.Index;
import goldilint.finding.Finding;
import goldilint.finding.Simulation;
import goldilint.optimizer.Optimizer;
import goldilint.optimizer.PlanOption;
import goldilint.optimizer.PlanRequest;
import goldilint.rule.Rule;
import goldilint.rule.RuleFamily;
import goldilint.rule.Threshold;
import goldilint.rule.Workload;
import goldilint.source.MissingInput;
import goldilint.source.SourceSpan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The nested-loop model and its rules. */
public final class PlanRules implements RuleFamily {
    public static final String SLOW_STATEMENT = SlowStatement.ID;
    public static final Threshold SLOW_SECONDS = SlowStatement.MIN_SECONDS;
    public static final Threshold SMALL_SECONDS = SlowStatement.SMALL_SECONDS;

    /** Cures that read less come before those that read faster. */
    private static final List<PlanRule> READING_LESS =
            List.of(new RowByRow(), new NonSargableFilter(), new MissingIndex());

    private static final List<PlanRule> READING_FASTER = List.of(new GoldilocksJoin(), new MissingParallel());

    /** Where two have something to say of a statement, a warning beats a note, and then the earlier rule wins. */
    private static final List<PlanRule> RULES = Stream.of(
                    READING_LESS, READING_FASTER, List.<PlanRule>of(new SlowStatement()))
            .flatMap(List::stream)
            .toList();

    record Findings(List<Cure> all) {}

    @Override
    public List<Rule> rules() {
        return List.copyOf(RULES);
    }

    @Override
    public List<Simulation> simulate(Workload workload) {
        PlanAdvisor advisor = workload.advisor().orElse(null);
        if (advisor == null) {
            return List.of();
        }
        Map<SourceSpan, Finding> found = new HashMap<>();
        workload.study(Findings.class, PlanRules::findings).all().stream()
                .map(Cure::finding)
                .filter(finding -> finding.missing() != MissingInput.TABLE_SIZE)
                .forEach(finding -> found.put(finding.span(), finding));
        return planned(workload, query -> true).parallelStream()
                .filter(statement -> !statement.plan().tableReads().isEmpty())
                .map(statement -> found.get(statement.span()) == null
                        ? simulation(statement, advisor, workload)
                        : simulation(found.get(statement.span())))
                .toList();
    }

    /** Of one statement as it runs today; absent if the platform's optimizer does not plan it. */
    public static Optional<Simulation> simulate(Workload workload, Query query) {
        PlanRequest request = workload.requestFor(query).upToDegree(workload.maxDegree(query.statement()));
        return workload.advisor()
                .filter(advisor -> advisor.planner().plans(query)
                        && !Optimizer.isTooLarge(query)
                        && !query.tables().isEmpty())
                .map(advisor -> simulation(
                        new PlannedStatement(request, advisor.planner().plan(request)), advisor, workload));
    }

    private static Simulation simulation(Finding finding) {
        return new Simulation(
                finding.span(),
                finding.table(),
                Objects.requireNonNull(finding.advice()).evidence());
    }

    private static Simulation simulation(PlannedStatement statement, PlanAdvisor advisor, Workload workload) {
        PlanOption current = advisor.simulate(statement.request(), statement.plan());
        GoldilocksRange range = GoldilocksRange.of(current, advisor, GoldilocksJoin.limits(workload))
                .orElse(null);
        PlanEvidence evidence = new PlanEvidence(
                advisor,
                new PlanComparison(
                        current, current, advisor.joinsAndDegrees(current).options()),
                false,
                range == null ? null : range.sentence(),
                range);
        return new Simulation(statement.span(), evidence.mainTable(), evidence.evidence());
    }

    /** Statements do not depend on each other, so they are planned on all cores; the stream keeps their order. */
    private static List<PlannedStatement> planned(Workload workload, Predicate<Query> wanted) {
        List<PlanRequest> requests = PlanRequests.of(workload, wanted);
        // The highest degree turns on the rows of the loops around a statement, whose plans would else be made on one
        // core.
        requests.parallelStream().forEach(workload::currentPlan);
        return requests.stream()
                .map(request -> new PlannedStatement(
                        request.upToDegree(workload.maxDegree(request.statement())), workload.currentPlan(request)))
                .toList();
    }

    static Findings findings(Workload workload) {
        PlanAdvisor advisor = workload.advisor().orElseThrow();
        List<PlannedStatement> statements = planned(workload, query -> mayMatter(query, workload));
        List<Cure> warnings = new ArrayList<>();
        List<Cure> notes = new ArrayList<>();
        // A cure that reads less but rests on a guess is still worth knowing beside the warning that beats it.
        Map<SourceSpan, List<Cure>> readingLess = new HashMap<>();
        Map<SourceSpan, List<PlannedStatement>> bySpan =
                statements.stream().collect(Collectors.groupingBy(PlannedStatement::span));
        Set<SourceSpan> cured = new HashSet<>();
        for (PlanRule rule : RULES) {
            // Switching a rule off must not bring the same hints back under another rule's name.
            if (workload.isOn(rule.id()) || READING_FASTER.contains(rule)) {
                for (Cure cure : rule.cures(
                        statements.stream()
                                .filter(each -> !cured.contains(each.span()))
                                .toList(),
                        advisor,
                        workload)) {
                    List<Cure> beaten = cure.isNote() ? List.of() : at(cure, readingLess);
                    Cure offered = cure.offering(() -> Stream.concat(
                                    beaten.stream(),
                                    READING_LESS.contains(rule)
                                            ? laterCures(rule, cure, at(cure, bySpan), workload).stream()
                                            : Stream.empty())
                            .toList());
                    if (cure.isNote() && READING_LESS.contains(rule)) {
                        readingLess
                                .computeIfAbsent(cure.finding().span(), span -> new ArrayList<>())
                                .add(cure);
                    }
                    (cure.isNote() ? notes : warnings).add(offered);
                    cured.addAll(cure.isNote() ? Set.of() : cure.statements());
                }
            }
        }
        for (Cure note : notes) {
            if (!cured.contains(note.finding().span()) && cured.addAll(note.statements())) {
                warnings.add(note);
            }
        }
        return new Findings(warnings);
    }

    /** What stands at the statements that a cure makes quick, in the order of their spans. */
    private static <T> List<T> at(Cure cure, Map<SourceSpan, List<T>> bySpan) {
        return cure.statements().stream()
                .sorted()
                .flatMap(span -> bySpan.getOrDefault(span, List.of()).stream())
                .toList();
    }

    /** What the rules after the given one advise for the statements that it cures; of the rules that hint, only the first. */
    private static List<Cure> laterCures(PlanRule after, Cure cure, List<PlannedStatement> own, Workload workload) {
        PlanAdvisor advisor = workload.advisor().orElseThrow();

        Function<PlanRule, Stream<Cure>> cures =
                rule -> workload.isOn(rule.id()) ? rule.cures(own, advisor, workload).stream() : Stream.empty();
        return Stream.concat(
                        READING_LESS.stream()
                                .skip(READING_LESS.indexOf(after) + 1L)
                                .flatMap(cures),
                        READING_FASTER.stream()
                                .flatMap(cures)
                                .filter(other -> other.finding()
                                        .span()
                                        .equals(cure.finding().span()))
                                .limit(1))
                .toList();
    }

    /** Hints and plans apart, a lookup by key is quick; and with no size to go by, only a load or a conversion is a reason to speak. */
    private static boolean mayMatter(Query query, Workload workload) {
        if (!query.hints().isEmpty()
                || !query.foreignKeys().isEmpty()
                || workload.plans().byQuery().containsKey(query)) {
            return true;
        }
        List<TableUse> tables = query.tables();
        if (tables.isEmpty()
                || (tables.size() == 1
                        && tables.get(0).table().indexes().stream()
                                .anyMatch(index -> findsOneRow(index, tables.get(0))))) {
            return false;
        }
        return query.kind() == Query.Kind.INSERT
                || query.kind() == Query.Kind.MERGE
                || workload.buildAround(query) != null
                || tables.stream()
                        .anyMatch(use -> !workload.sizes().of(use.table()).isUnknown())
                || NonSargableFilter.converts(query, workload.dialect());
    }

    private static boolean findsOneRow(Index index, TableUse use) {
        return index.usable()
                && index.unique()
                && index.filter() == null
                && index.columns().stream()
                        .allMatch(column -> SearchArgument.on(column, use.filters())
                                        .values()
                                        .size()
                                == 1);
    }
}
