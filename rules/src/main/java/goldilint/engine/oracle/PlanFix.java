package goldilint.engine.oracle;

import goldilint.algebra.Hint;
import goldilint.algebra.Query;
import goldilint.algebra.TableUse;
import goldilint.catalog.Degree;
import goldilint.catalog.ObjectName;
import goldilint.engine.SqlText;
import goldilint.finding.Fix;
import goldilint.optimizer.PhysicalPlan;
import goldilint.optimizer.PlanNode;
import goldilint.optimizer.PlanNode.Kind;
import goldilint.optimizer.PlanOption;
import goldilint.optimizer.PlanRequest;
import goldilint.optimizer.SimulatedPlan;
import goldilint.sim.join.Operation;
import goldilint.source.Dialect;
import goldilint.source.Edit;
import goldilint.source.Prose;
import goldilint.sql.Session;
import goldilint.sql.Statement;
import goldilint.sql.ddl.Build;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes the SQL that turns one way to run a statement into another, and says what that costs. */
record PlanFix(OracleEngine engine, PlanOption current, PlanOption advised, DegreeRequests degrees) {

    Fix fix() {
        PlanRequest request = current.request();
        Statement statement = request.statement();
        Build build = request.build();
        if (build != null && build.query() == null) {
            return ofBuild(build);
        }
        List<Hint> hints = advised.request().query().hints();
        if (request.isLonePlan()) {
            String comment = HintEdits.commentOf(
                    hints.stream().map(hint -> hint.written().sql()).toList());
            return new Fix(
                            Fix.Kind.REWRITE,
                            "Hint the statement behind this plan " + how()
                                    + ". Where a table has an alias, use the alias in the hint.",
                            comment,
                            cost(),
                            alternatives())
                    .orElse(this::patch);
        }
        Optional<String> conflict =
                advised.plan().writeDegree() > 1 && current.plan().writeDegree() == 1 && build == null
                        ? engine.transactionConflict(request.query())
                        : Optional.empty();
        if (conflict.isPresent()) {
            String action = "If the job can COMMIT before and after the statement, do that and hint it " + how() + ".";
            String why = "As the code stands, parallel DML would fail, because " + conflict.get() + ".";
            return new Fix(
                    Fix.Kind.REWRITE, action, SqlText.comment(action + "\n" + why), why + " " + cost(), List.of());
        }
        List<Edit> edits = HintEdits.between(request.query().hints(), hints, statement.sourceMap());
        String action = advised.runsAs(current)
                ? "Remove the hint."
                : edits.isEmpty()
                        ? "This database ignores hints, so set the session " + how() + "."
                        : "Hint the statement " + how() + ".";
        List<String> before = settings(request.session(), advised.request().session());
        String sql = statement.edited(edits);
        if (before.isEmpty()) {
            return new Fix(Fix.Kind.REWRITE, action, sql, cost(), alternatives(), edits).orElse(this::patch);
        } else if (!statement.context().equals(Statement.Context.TOP_LEVEL)) {
            return new Fix(
                    Fix.Kind.REWRITE,
                    action + " Run " + Prose.list(before) + " before the transaction starts.",
                    sql,
                    cost(),
                    alternatives(),
                    edits,
                    Fix.Safety.BY_HAND);
        }
        // A forced degree would reach every later statement. The mode of parallel DML cannot change before the COMMIT.
        Session session = request.session();
        List<String> after = settings(
                advised.request().session(),
                session.withParallel(
                        session.query(), advised.request().session().dml()));
        String script = Stream.of(
                        before.stream().map(each -> each + ";"),
                        Stream.of(sql),
                        after.stream().map(each -> each + ";"))
                .flatMap(each -> each)
                .collect(Collectors.joining("\n"));
        return new Fix(
                Fix.Kind.REWRITE,
                action,
                script,
                cost(),
                alternatives(),
                List.of(new Edit(statement.span(), script.substring(0, script.length() - 1))),
                asScript(statement));
    }

    /** Several statements can take the place of one only in a script. */
    private static Fix.Safety asScript(Statement statement) {
        return statement.span().file().embedding() == null
                        && !statement.context().dynamic()
                ? Fix.Safety.SAFE
                : Fix.Safety.BY_HAND;
    }

    private static List<String> settings(Session from, Session to) {
        List<String> statements = new ArrayList<>();
        if (!to.dml().equals(from.dml())) {
            statements.add(setting(to.dml(), "DML"));
        }
        if (!to.query().equals(from.query())) {
            statements.add(setting(to.query(), "QUERY"));
        }
        return statements;
    }

    private static String setting(Session.Parallel parallel, String what) {
        String verb = parallel.forced() ? "FORCE" : parallel.enabled() ? "ENABLE" : "DISABLE";
        return "ALTER SESSION " + verb + " PARALLEL " + what
                + (parallel.degree() == null ? "" : " PARALLEL " + parallel.degree());
    }

    private String how() {
        boolean joins = advised.plan().tableReads().size() > 1
                && !current.plan().loops().isEmpty();
        return joins
                ? "to use " + advised.name()
                : "to run at degree " + advised.plan().highestDegree() + advised.writing();
    }

    private String cost() {
        PhysicalPlan plan = advised.plan();
        Query query = current.request().query();
        List<String> costs = new ArrayList<>();
        if (advised.simulated().servers() > 0) {
            costs.add("Uses up to " + advised.simulated().servers() + " parallel servers while it runs"
                    + (engine.system.edition() != null ? "." : ", and needs Enterprise Edition."));
        }
        if (query.kind() != Query.Kind.SELECT && plan.writeDegree() > 1) {
            costs.add(
                    "Parallel DML locks the table, adds new rows above its high-water mark, and must be committed before the session uses the table again.");
        } else if (query.kind() != Query.Kind.SELECT && plan.degree().value() > 1) {
            engine.againstParallelDml(query)
                    .or(() -> engine.transactionConflict(query))
                    .ifPresent(why -> costs.add("The writes stay serial, because " + why + "."));
        }
        List<PlanNode> scanned = plan.scansBeyond(current.plan());
        if (!scanned.isEmpty()) {
            costs.add("Reads all of " + Prose.list(PlanNode.tableNames(scanned)) + ", even when few rows are needed.");
        }
        PlanNode driver = advised.simulated()
                .slowestLoop()
                .filter(loop -> loop.children().get(1).starts() >= plan.degree().value())
                .map(PlanNode::driver)
                .orElse(null);
        if (driver != null
                && driver.work() instanceof Operation.Scan scan
                && Math.ceil(scan.blocks()) < plan.degree().value()) {
            costs.add("Parallel servers divide the work by blocks, and "
                    + PlanNode.tableNames(List.of(driver)).get(0) + " has only "
                    + Prose.count(Math.ceil(scan.blocks()))
                    + ", so the gain will be smaller unless its rows are spread over more blocks (use a "
                    + "high PCTFREE).");
        }
        if (current.request().supplied() != null) {
            boolean refused = current.plan().highestDegree() == 1
                    && degrees.ofStatement().filter(Degree::isParallel).isPresent();
            costs.add(
                    refused
                            ? "The supplied plan is serial despite your hint, so look first for what forces that, such as a function without PARALLEL_ENABLE."
                            : "The supplied plan will then be out of date.");
        }
        return costs.isEmpty() ? "None." : String.join(" ", costs);
    }

    /** A degree on the table does the work of the hint only if nothing else has to change. */
    private List<Fix.Alternative> alternatives() {
        PhysicalPlan plan = advised.plan();
        SimulatedPlan now = current.simulated();
        PlanNode scan = now.slowestLoop()
                .map(PlanNode::driver)
                .filter(PlanNode::isDivisible)
                .or(() -> now.slowest(step -> step.node().isFullScan()).map(SimulatedPlan.Step::node))
                .orElse(null);
        if (plan.degree().value() == 1
                || now.plan().degree().value() > 1
                || plan.writeDegree() > 1
                || !plan.hasShapeOf(now.plan())
                || scan == null
                || scan.kind() != Kind.TABLE_SCAN
                || !(scan.source() instanceof TableUse use)) {
            return List.of();
        }
        return List.of(
                new Fix.Alternative(
                        "If the statement cannot be edited, give " + use.table().name()
                                + " a default degree of parallelism.",
                        "ALTER TABLE "
                                + SqlText.name(Dialect.ORACLE, use.table().name()) + " PARALLEL "
                                + plan.degree().value() + ";",
                        "Every scan of the table goes parallel, in every session, and scans look cheaper to the optimizer, so other plans can change."));
    }

    /** An outline does not hold the degree, so the patch states it. */
    private List<Fix.Alternative> patch() {
        if (!OracleFeature.SQL_PATCH.isIn(engine.system)
                || advised.runsAs(current)
                || current.request().build() != null
                || engine.ignoresHints()) {
            return List.of();
        }
        PhysicalPlan plan = advised.plan();
        List<String> hints = new ArrayList<>();
        if (plan.writeDegree() > 1) {
            hints.add("ENABLE_PARALLEL_DML");
        }
        if (plan.highestDegree() > 1) {
            hints.add("PARALLEL(" + plan.highestDegree() + ")");
        }
        boolean oneScan = plan.tableReads().size() == 1 && plan.hasShapeOf(current.plan());
        return List.of(oneScan ? SqlPatch.ofStatementHints(hints) : SqlPatch.ofOutline(hints));
    }

    private Fix ofBuild(Build build) {
        int degree = advised.plan().highestDegree();
        Statement statement = build.statement();
        List<Edit> edits = statement.sourceMap().insertingAfter(statement.span(), "PARALLEL " + degree).stream()
                .toList();
        String action = "Build at degree " + degree + ".";
        String sql = edits.isEmpty()
                ? SqlText.comment("Add PARALLEL " + degree + " at the end of the statement's text.")
                : statement.edited(edits);
        ObjectName index = build.index();
        if (index != null) {
            String reset = "ALTER INDEX " + SqlText.name(Dialect.ORACLE, index) + " NOPARALLEL";
            boolean inString = statement.context().dynamic();
            sql += inString ? "" : "\n" + reset + ";";
            edits = inString ? List.of() : List.of(new Edit(statement.span(), sql.substring(0, sql.length() - 1)));
            action = "Build at degree " + degree + ", then " + (inString ? "run " + reset : "reset the index's degree")
                    + "; otherwise queries that use the index will go parallel too.";
        }
        Fix fix = new Fix(Fix.Kind.REWRITE, action, sql, cost(), List.of(), edits);
        return index == null ? fix : fix.marked(asScript(statement));
    }
}
