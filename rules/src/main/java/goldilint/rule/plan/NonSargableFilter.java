package goldilint.rule.plan;

import goldilint.advice.Assessment;
import goldilint.advice.PlanAdvisor;
import goldilint.advice.PlanComparison;
import goldilint.algebra.Expr;
import goldilint.algebra.Query;
import goldilint.catalog.Index;
import goldilint.engine.Planner;
import goldilint.engine.RewriteFix;
import goldilint.finding.Fix;
import goldilint.optimizer.PlanNode;
import goldilint.optimizer.PlanOption;
import goldilint.optimizer.PlanRequest;
import goldilint.rule.Threshold;
import goldilint.rule.Workload;
import goldilint.source.Dialect;
import goldilint.source.MissingInput;
import goldilint.source.Prose;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** A function, arithmetic or an implicit conversion keeps a filter or a join from an index or from partition pruning. */
final class NonSargableFilter extends PlanRule {
    static final String ID = "non-sargable-filter";
    static final Threshold MIN_READS_GAIN = new Threshold(ID, "min_reads_gain", 10, 1, 1e9);
    static final Threshold MIN_BLOCKS = new Threshold(ID, "min_blocks", 10_000, 0, 1e15);

    static final Threshold MIN_TOTAL_BLOCKS = new Threshold(ID, "min_total_blocks", 1_000_000, 0, 1e15);

    /** Each takes one more plan. */
    private static final int MOST_REWRITES = 12;

    /** An implicit conversion is wrong at any size, so a table of unknown size is tried at this one. Assumed. */
    private static final long TRIAL_ROWS = 10_000_000;

    NonSargableFilter() {
        super(ID, MIN_READS_GAIN, MIN_BLOCKS, MIN_TOTAL_BLOCKS);
    }

    @Override
    List<Cure> cures(List<PlannedStatement> statements, PlanAdvisor advisor, Workload workload) {
        return statements.parallelStream()
                .flatMap(
                        statement -> judge(statement, false, advisor, workload)
                                .or(() -> judge(statement, true, advisor, workload))
                                .stream())
                .toList();
    }

    static boolean converts(Query query, Dialect dialect) {
        return HiddenColumn.in(query, dialect).stream().anyMatch(HiddenColumn::isImplicit);
    }

    private static Optional<Cure> judge(
            PlannedStatement statement, boolean trial, PlanAdvisor advisor, Workload workload) {
        PlanRequest request = statement.request();
        List<HiddenColumn> hidden = HiddenColumn.in(request.query(), workload.dialect()).stream()
                .filter(each ->
                        workload.sizes().of(each.use().table()).isUnknown() ? trial && each.isImplicit() : !trial)
                .limit(MOST_REWRITES)
                .toList();
        if (hidden.isEmpty()) {
            return Optional.empty();
        }
        PlanOption current = trial
                ? advisor.simulate(request.assuming(request.assumptions().withUnknownRows(TRIAL_ROWS)))
                : advisor.simulate(request, statement.plan());
        Predicate<PlanComparison> pays = each -> pays(each, workload);
        if (!pays.test(comparison(current, hidden, advisor))) {
            return Optional.empty();
        }
        List<HiddenColumn> needed = needed(current, hidden, advisor, pays);
        PlanComparison comparison = comparison(current, needed, advisor);
        Assessment<PlanComparison> assessment = trial
                ? Assessment.of(comparison, pays).restingOn(MissingInput.TABLE_SIZE)
                : advisor.assess(current, (machine, now) -> comparison(now, needed, machine), pays)
                        .restingOn(comparison.advised().simulated().guessedRows())
                        .restingOn(workload.guessAbout(request.query()));
        Supplier<Fix> fix = () -> RewriteFix.of(
                statement.span(),
                needed.stream().map(HiddenColumn::rewrite).toList(),
                List.of(request.statement()),
                workload.catalog());
        String cause = cause(needed.get(0), comparison.advised());
        String message = cause
                + (trial ? ". With " + Prose.count(TRIAL_ROWS) + " rows in each table of unknown size, the" : ": the")
                + cost(assessment, advisor.planner());
        return Optional.of(new PlanFinding(
                        ID,
                        assessment,
                        message,
                        null,
                        null,
                        false,
                        needed.get(0).isImplicit() ? cause + "." : null)
                .cure(statement.span(), fix, List.of(), advisor, workload));
    }

    private static boolean pays(PlanComparison comparison, Workload workload) {
        double now = comparison.current().simulated().logicalReads();
        double after = comparison.advised().simulated().logicalReads();
        return now >= after * workload.valueOf(MIN_READS_GAIN)
                && (now - after >= workload.valueOf(MIN_BLOCKS)
                        || (now - after)
                                        * workload.executions()
                                                .of(comparison
                                                        .current()
                                                        .request()
                                                        .statement())
                                >= workload.valueOf(MIN_TOTAL_BLOCKS))
                && comparison.secondsSaved() > 0;
    }

    /** A supplied plan is that of the old text. */
    private static PlanComparison comparison(PlanOption current, List<HiddenColumn> rewrites, PlanAdvisor advisor) {
        Query query = current.request().query();
        for (HiddenColumn each : rewrites) {
            query = each.rewritten(query);
        }
        PlanOption advised = advisor.simulate(current.request().with(query).withoutSuppliedPlan());
        return new PlanComparison(current, advised, List.of(advised, current));
    }

    /** Without the rewrites that add little. Those that may change the rows are the first to go. */
    private static List<HiddenColumn> needed(
            PlanOption current, List<HiddenColumn> all, PlanAdvisor advisor, Predicate<PlanComparison> pays) {
        double best = comparison(current, all, advisor).advisedCost();
        List<HiddenColumn> needed = all;
        for (HiddenColumn each : all.stream()
                .sorted(Comparator.comparing(one -> one.rewrite().caveat() == null))
                .toList()) {
            List<HiddenColumn> without =
                    needed.stream().filter(other -> !other.equals(each)).toList();
            PlanComparison rest = comparison(current, without, advisor);
            needed = !without.isEmpty() && pays.test(rest) && rest.advisedCost() <= best * 1.1 ? without : needed;
        }
        return needed;
    }

    private static String cause(HiddenColumn first, PlanOption advised) {
        Expr.Call around = (Expr.Call) first.subject();
        String cause = around.isImplicit()
                ? "An implicit conversion of "
                : Character.isLetter(around.name().charAt(0)) ? around.name() + " on " : "Arithmetic on ";
        Index index = advised.plan().tableReads().stream()
                .map(PlanNode::access)
                .filter(read -> read != null && read.use().id() == first.use().id())
                .findFirst()
                .map(PlanNode.Access::index)
                .filter(each -> each.columns().contains(first.rewrite().column()))
                .orElse(null);
        String lost = index == null
                ? "partition pruning"
                : index.name() == null
                        ? "use of its index"
                        : "use of the index " + index.name().name();
        return cause + first.use().table().name().name() + "." + first.rewrite().column() + " prevents " + lost;
    }

    private static String cost(Assessment<PlanComparison> assessment, Planner planner) {
        PlanOption now = assessment.comparison().current();
        PlanOption advised = assessment.comparison().advised();
        return " statement reads "
                + Prose.count(now.simulated().logicalReads()) + " " + planner.block() + "s in "
                + Prose.time(now.seconds()) + "; rewritten, it would read "
                + Prose.count(advised.simulated().logicalReads()) + " in " + Prose.time(advised.seconds())
                + "."
                + (assessment.missing() == MissingInput.COLUMN_STATISTICS
                        ? " The condition's selectivity is assumed."
                        : "");
    }
}
