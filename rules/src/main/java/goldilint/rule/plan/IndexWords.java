package goldilint.rule.plan;

import goldilint.engine.DbtFix;
import goldilint.engine.IndexDdl;
import goldilint.engine.NewIndex;
import goldilint.finding.Evidence;
import goldilint.finding.Figure;
import goldilint.finding.Finding;
import goldilint.finding.Fix;
import goldilint.finding.Input;
import goldilint.finding.Metric;
import goldilint.optimizer.PlanNode;
import goldilint.optimizer.SimulatedPlan;
import goldilint.rule.index.IndexAdvice;
import goldilint.rule.index.IndexCost;
import goldilint.source.Edit;
import goldilint.source.Origin;
import goldilint.source.Prose;
import goldilint.source.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What missing-index says of one piece of advice. */
record IndexWords(IndexAdvice advice, IndexDdl ddl, String block) {
    private static final Metric SPACE = new Metric("index_bytes", "added index space", Unit.BYTES);
    private static final Metric BUILD = new Metric("build_seconds", "index build", Unit.SECONDS);
    private static final Metric UPKEEP = new Metric("upkeep_seconds", "index maintenance", Unit.SECONDS);

    private IndexAdvice.Served first() {
        return advice.statements().get(0);
    }

    String message() {
        IndexAdvice.Served first = first();
        List<String> children = PlanNode.tableNames(first.comparison().current().plan().root().subtree().stream()
                .filter(step -> step.checksForeignKey() && step.isFullScan())
                .filter(step -> first.indexes().stream()
                        .anyMatch(index -> index.table()
                                .equals(Objects.requireNonNull(step.access())
                                        .use()
                                        .table())))
                .toList());
        String cause = children.isEmpty()
                ? ""
                : " scans " + Prose.list(children) + " to check "
                        + (children.size() == 1 ? "an unindexed foreign key" : "unindexed foreign keys") + ", so it";
        return "This statement" + cause + " " + gain(first) + ".";
    }

    private String gain(IndexAdvice.Served statement) {
        SimulatedPlan now = statement.comparison().current().simulated();
        SimulatedPlan then = statement.comparison().advised().simulated();
        return "reads " + Prose.count(now.logicalReads()) + " " + block + "s in " + Prose.time(now.seconds())
                + "; with "
                + titles(statement.indexes()) + " it would read " + Prose.count(then.logicalReads()) + " in "
                + Prose.time(then.seconds());
    }

    private static String titles(List<NewIndex> indexes) {
        return (indexes.size() == 1 ? "an index on " : "indexes on ")
                + Prose.list(indexes.stream().map(NewIndex::title).toList());
    }

    List<Finding.Related> related() {
        return advice.statements().stream()
                .skip(1)
                .map(each -> new Finding.Related(
                        each.comparison().current().request().statement().span(), gain(each)))
                .toList();
    }

    String breakEven() {
        double runs =
                Math.ceil(total(IndexCost::buildSeconds) / first().comparison().secondsSaved());
        return "The build time is recovered after " + (runs <= 1 ? "one run" : Prose.roughly(runs) + " runs")
                + " of this statement.";
    }

    private double total(ToDoubleFunction<IndexCost> figure) {
        return advice.indexes().stream()
                .map(IndexAdvice.Priced::cost)
                .mapToDouble(figure)
                .sum();
    }

    Fix fix() {
        return DbtFix.ofIndexes(
                advice.indexes().stream().map(IndexAdvice.Priced::added).toList(), ddl, script());
    }

    private Fix script() {
        List<NewIndex> indexes =
                advice.indexes().stream().map(IndexAdvice.Priced::added).toList();
        List<String> replaced = indexes.stream()
                .map(NewIndex::replaced)
                .filter(Objects::nonNull)
                .map(old -> Objects.requireNonNull(old.name()).name())
                .toList();
        List<NewIndex> elsewhere = first().indexes().stream()
                .filter(index -> !indexes.contains(index))
                .toList();
        Stream<String> cost = Stream.of(
                        advice.indexes().stream().map(IndexWords::cost),
                        indexes.stream()
                                .flatMap(index -> ddl.cautions(index).stream())
                                .distinct(),
                        elsewhere.stream()
                                .map(index ->
                                        "It also needs " + index.name().name() + ", which another finding creates."))
                .flatMap(sentences -> sentences);
        List<List<Edit>> edits =
                indexes.stream().map(index -> ddl.inDdl(index).toList()).toList();
        return new Fix(
                Fix.Kind.INDEX,
                "Create " + titles(indexes) + (replaced.isEmpty() ? "" : ", replacing " + Prose.list(replaced)) + ".",
                indexes.stream().map(ddl::sql).collect(Collectors.joining("\n")),
                cost.collect(Collectors.joining(" ")),
                List.of(),
                edits.stream().anyMatch(List::isEmpty)
                        ? List.of()
                        : edits.stream().flatMap(List::stream).toList());
    }

    private static String cost(IndexAdvice.Priced index) {
        IndexCost cost = index.cost();
        String upkeep = cost.writers() == 0
                ? "No statement in the project has to maintain it"
                : cost.writers() == 1
                        ? "Maintaining it slows one DML statement by " + Prose.time(cost.upkeepSeconds())
                        : "Maintaining it slows " + cost.writers() + " DML statements by an average of "
                                + Prose.time(cost.upkeepSeconds() / cost.writers()) + " each";
        return index.added().name().name() + " takes " + Prose.time(cost.buildSeconds())
                + " to build serially, and needs " + Unit.BYTES.format(cost.bytes()) + " more space. " + upkeep + ".";
    }

    /** The evidence of the two plans, with what the indexes cost. */
    Evidence withCosts(Evidence plans) {
        List<Figure> costs = List.of(
                SPACE.of(Math.rint(total(IndexCost::bytes))),
                BUILD.of(total(IndexCost::buildSeconds)),
                UPKEEP.of(total(IndexCost::upkeepSeconds)));
        List<Input> inputs = new ArrayList<>(plans.inputs());
        for (IndexAdvice.Priced index : advice.indexes()) {
            NewIndex added = index.added();
            inputs.add(new Input(
                    added.table().columns().dialect().isTsql()
                            ? Input.clustering(added.table(), added.index())
                            : "clustering factor of " + added.name().name(),
                    index.clusteringFactor(),
                    Origin.ASSUMED));
        }
        inputs.add(new Input("expected runs of the statement", Math.round(first().runs()), Origin.ASSUMED));
        return new Evidence(
                plans.model(),
                inputs,
                Stream.concat(
                                plans.current().stream(),
                                costs.stream().map(cost -> cost.metric().of(0)))
                        .toList(),
                Stream.concat(plans.advised().stream(), costs.stream()).toList(),
                plans.measured(),
                List.of(
                        new Evidence.Option("with " + titles(first().indexes()), plans.advised(), true, ""),
                        new Evidence.Option("the existing indexes", plans.current(), false, "as it runs now")),
                plans.sensitivity(),
                plans.breakEven(),
                plans.charts(),
                plans.plans());
    }
}
