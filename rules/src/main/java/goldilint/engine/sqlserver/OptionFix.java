package goldilint.engine.sqlserver;

import goldilint.algebra.Hint;
import goldilint.engine.SqlText;
import goldilint.finding.Fix;
import goldilint.optimizer.PlanNode;
import goldilint.optimizer.PlanOption;
import goldilint.source.Edit;
import goldilint.source.Prose;
import goldilint.source.SourceMap;
import goldilint.source.SourceSpan;
import goldilint.source.SqlFragment;
import goldilint.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Writes the edits to a T-SQL statement's hints that turn one way to run it into another, and says what that costs. */
record OptionFix(PlanOption current, PlanOption advised, Parallelism parallelism, boolean takesOptions) {
    Fix fix() {
        Statement statement = current.request().statement();
        List<String> actions = new ArrayList<>();
        if (!advised.plan().hasShapeOf(current.plan())) {
            actions.add("Hint the statement to use hash joins.");
        }
        List<Parallelism.Obstacle> obstacles = goesParallel() ? parallelism.obstacles() : List.of();
        if (goesParallel() && needsMaxdop()) {
            actions.add("Give the statement OPTION (MAXDOP "
                    + advised.plan().degree().value() + ").");
        } else if (obstacles.contains(Parallelism.Obstacle.MAXDOP_HINT)) {
            actions.add("Remove MAXDOP 1.");
        }
        List<String> redesigns = obstacles.stream()
                .map(Parallelism.Obstacle::redesign)
                .filter(Objects::nonNull)
                .toList();
        actions.addAll(0, redesigns);
        String action = String.join(" ", actions);
        Optional<List<Edit>> edits =
                redesigns.isEmpty() && !current.request().isLonePlan() ? edits(statement) : Optional.empty();
        return new Fix(
                Fix.Kind.REWRITE,
                action,
                edits.map(statement::edited).orElse(SqlText.comment(action)),
                cost(),
                List.of(),
                edits.orElse(List.of()));
    }

    private boolean goesParallel() {
        return advised.plan().degree().value() > current.plan().degree().value();
    }

    private boolean needsMaxdop() {
        return parallelism.isServerSerial() || advised.plan().degree().value() != parallelism.allowed();
    }

    /** Absent if one of them does not lie within one string of dynamic SQL. */
    private Optional<List<Edit>> edits(Statement statement) {
        SourceMap map = statement.sourceMap();
        List<Hint> before = current.request().query().hints();
        List<Hint> after = advised.request().query().hints();
        List<Optional<Edit>> edits = new ArrayList<>();
        List<SqlFragment> added = new ArrayList<>();
        for (Hint hint : after) {
            if (hint.is("MAXDOP") && hint.isAdvised()) {
                added.addAll(
                        needsMaxdop()
                                ? List.of(SqlFragment.of(
                                        "MAXDOP " + hint.arguments().get(0)))
                                : List.of());
            } else if (hint.isAdvised() && hint.span().equals(statement.keyword())) {
                added.add(SqlFragment.of(hint.name()));
            } else if (!before.contains(hint)) {
                edits.add(
                        map.replacing(hint.span(), SqlFragment.of(hint.written().sql())));
            }
        }
        // A table hint may end a statement too, but it belongs to its table.
        List<Hint> options = before.stream()
                .filter(hint ->
                        hint.written().comment().end() == statement.span().end()
                                && hint.written().keyword().equals(statement.keyword()))
                .toList();
        List<SqlFragment> kept = options.stream()
                .filter(hint -> after.contains(hint)
                        && !(hint.is("MAXDOP")
                                && goesParallel()
                                && (needsMaxdop()
                                        || parallelism.obstacles().contains(Parallelism.Obstacle.MAXDOP_HINT))))
                .map(hint -> SqlFragment.copying(hint.span()))
                .toList();
        if (!added.isEmpty() || kept.size() < options.size()) {
            edits.add(optionClause(
                    statement,
                    options,
                    Stream.concat(kept.stream(), added.stream()).toList()));
        }
        return edits.stream().allMatch(Optional::isPresent)
                ? Optional.of(edits.stream().flatMap(Optional::stream).toList())
                : Optional.empty();
    }

    private Optional<Edit> optionClause(Statement statement, List<Hint> written, List<SqlFragment> wanted) {
        SqlFragment clause =
                SqlFragment.of("OPTION (").then(SqlFragment.join(", ", wanted)).then(")");
        if (written.isEmpty()) {
            return takesOptions
                    ? statement
                            .sourceMap()
                            .replacing(
                                    statement.span().after(),
                                    SqlFragment.of(" ").then(clause))
                    : Optional.empty();
        }
        SourceSpan old = written.get(0).written().comment();
        return wanted.isEmpty()
                ? statement.sourceMap().deleting(old)
                : statement.sourceMap().replacing(old, clause);
    }

    private String cost() {
        List<String> costs = new ArrayList<>();
        if (goesParallel()) {
            costs.add("Uses " + advised.plan().degree().value()
                    + " workers for each branch of the plan while it runs, and rows with no ORDER BY "
                    + "may come in a different order.");
        }
        List<PlanNode> scanned = advised.plan().scansBeyond(current.plan());
        if (!scanned.isEmpty()) {
            costs.add("Reads all of " + Prose.list(PlanNode.tableNames(scanned)) + ", even when few rows are needed.");
        }
        if (current.request().supplied() != null) {
            costs.add("The supplied plan will then be out of date.");
        }
        return costs.isEmpty() ? "None." : String.join(" ", costs);
    }
}
