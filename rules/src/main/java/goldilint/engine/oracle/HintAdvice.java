package goldilint.engine.oracle;

import goldilint.algebra.Hint;
import goldilint.algebra.JoinGroup;
import goldilint.algebra.Query;
import goldilint.algebra.RowSource;
import goldilint.algebra.TableUse;
import goldilint.catalog.Degree;
import goldilint.catalog.Table;
import goldilint.engine.SqlText;
import goldilint.optimizer.PhysicalPlan;
import goldilint.optimizer.PlanGuide;
import goldilint.optimizer.PlanNode;
import goldilint.optimizer.PlanNode.Kind;
import goldilint.optimizer.PlanRequest;
import goldilint.source.Dialect;
import goldilint.source.Origin;
import goldilint.source.SourceSpan;
import goldilint.sql.Session;
import goldilint.sql.Statement;
import goldilint.sql.ddl.Build;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Chooses the hints that make Oracle run a statement in some way, and drops those that stand in their way. */
final class HintAdvice {
    private final OracleEngine engine;
    private final PlanRequest request;
    private final Query query;
    private final List<Hint> hints;

    /** The keyword that a table's hints follow, and its name there, which starts with the views around it. */
    private record Site(SourceSpan keyword, String views, String name, int source) {}

    HintAdvice(OracleEngine engine, PlanRequest request) {
        this.engine = engine;
        this.request = request;
        this.query = request.query();
        this.hints = new ArrayList<>(query.hints());
    }

    /** Where hints are ignored, only a script can set its session. */
    boolean canSetDegree() {
        return request.isIndexBuildOrMove()
                || (engine.ignoresParallelHints()
                        ? request.statement().context().equals(Statement.Context.TOP_LEVEL) && request.build() == null
                        : canEdit(statementKeyword()));
    }

    /** One scan gets a hint of its own. Several, or a change of rows, get one hint for the whole statement. */
    PlanRequest atDegree(@Nullable PhysicalPlan plan, int degree, boolean parallelWrites, boolean dmlEnabled) {
        Build build = request.build();
        if (build != null && build.query() == null) {
            return request.with(
                    new Build(build.kind(), build.statement(), build.table(), build.index(), new Degree(degree), null));
        }
        Session session = request.session();
        Session.Parallel forced = new Session.Parallel(true, true, degree);
        if (engine.ignoresParallelHints()) {
            return degree == 1 ? request : request.with(session.withParallel(forced, session.dml()));
        }
        remove(hint -> ParallelHint.isOne(hint) && (degree > 1 || hint.name().startsWith("PARALLEL")));
        if (degree == 1) {
            return changed();
        }
        List<PlanNode> scans = plan == null ? List.of() : PhysicalPlan.divisible(plan.root());
        boolean byHint = OracleFeature.PARALLEL_DML_HINT.isIn(engine.system) && !engine.ignoresHints();
        Site only = scans.size() == 1 && !request.writes() && scans.get(0).kind() == Kind.TABLE_SCAN
                ? siteOf(scans.get(0).source())
                : null;
        if (only != null) {
            add("PARALLEL", List.of(only.name(), String.valueOf(degree)), List.of(only.source()), only.keyword());
            return changed();
        }
        if (build == null && request.writes() && parallelWrites != dmlEnabled && byHint) {
            remove(hint -> hint.name().equals("ENABLE_PARALLEL_DML"));
            add(
                    parallelWrites ? "ENABLE_PARALLEL_DML" : "DISABLE_PARALLEL_DML",
                    List.of(),
                    List.of(),
                    statementKeyword());
        }
        add("PARALLEL", List.of(String.valueOf(degree)), List.of(), statementKeyword());
        boolean bySession = build == null && request.writes() && parallelWrites != dmlEnabled && !byHint;
        return bySession
                ? changed()
                        .with(session.withParallel(
                                session.query(), parallelWrites ? Session.Parallel.ENABLED : Session.Parallel.DISABLED))
                : changed();
    }

    /** The join order and the methods that stay are stated too, since a parallel plan might not keep them. */
    PlanRequest withJoins(PhysicalPlan plan, Set<Integer> hashed) {
        IdentityHashMap<PlanNode, List<PlanNode>> byDriver = new IdentityHashMap<>();
        List<PlanNode> drivers = new ArrayList<>();
        for (PlanNode node : plan.root().subtree()) {
            if (node.join() != null && (node.kind() == Kind.NESTED_LOOPS || node.kind() == Kind.HASH_JOIN)) {
                if (!byDriver.containsKey(node.driver())) {
                    drivers.add(node.driver());
                }
                byDriver.computeIfAbsent(node.driver(), driver -> new ArrayList<>())
                        .add(0, node);
            }
        }
        for (PlanNode driver : drivers) {
            List<PlanNode> joins = byDriver.getOrDefault(driver, List.of());
            if (joins.stream().anyMatch(PlanNode::isLoop) && driver.starts() <= 1) {
                pin(driver, joins, hashed);
            }
        }
        return changed();
    }

    private void pin(PlanNode driver, List<PlanNode> joins, Set<Integer> hashed) {
        Site first = siteOf(driver.source());
        boolean ordered = first != null
                && hints.stream()
                        .anyMatch(hint -> hint.is(PlanGuide.ORDER_HINTS)
                                && hint.misses().isEmpty()
                                && hint.sources().contains(first.source()));
        if (first != null
                && !ordered
                && Objects.requireNonNull(driver.source()).group().subquery() == null) {
            add("LEADING", List.of(first.name()), List.of(first.source()), first.keyword());
        }
        Set<Integer> joined = joins.stream().map(node -> joinedBy(node).id()).collect(Collectors.toSet());
        boolean changes = !Collections.disjoint(joined, hashed);
        if (changes) {
            remove(hint -> (PlanGuide.LOOP_HINTS.contains(hint.name()) || PlanGuide.HASH_HINTS.contains(hint.name()))
                    && !Collections.disjoint(hint.sources(), joined));
            remove(hint -> hint.name().startsWith("INDEX") && !Collections.disjoint(hint.sources(), hashed));
        }
        // Oracle ignores a hint that names tables of several query blocks, so each block gets its own.
        Map<List<Object>, List<Site>> together = new LinkedHashMap<>();
        for (PlanNode node : joins) {
            RowSource source = joinedBy(node);
            Site site = siteOf(source);
            boolean loops = node.isLoop() && !hashed.contains(source.id());
            boolean stated = !changes
                    && Objects.requireNonNull(node.join()).chosenBy() == Origin.QUERY
                    && request.outline().isEmpty();
            JoinGroup.Merged subquery =
                    Objects.requireNonNull(node.join()).group().subquery();
            if (site == null || stated || source.role() == RowSource.Role.SCALAR) {
                continue;
            } else if (subquery == null) {
                together.computeIfAbsent(
                                List.of(loops ? "USE_NL" : "USE_HASH", site.keyword(), site.views()),
                                key -> new ArrayList<>())
                        .add(site);
                continue;
            }
            if (!loops) {
                add("UNNEST", List.of(), List.of(source.id()), site.keyword());
            }
            add(
                    (loops ? "NL" : "HASH") + (source.role() == RowSource.Role.SEMI ? "_SJ" : "_AJ"),
                    List.of(),
                    List.of(source.id()),
                    site.keyword());
        }
        together.forEach((key, sites) -> add(
                (String) key.get(0),
                sites.stream().map(Site::name).toList(),
                sites.stream().map(Site::source).toList(),
                sites.get(0).keyword()));
    }

    private static RowSource joinedBy(PlanNode node) {
        return Objects.requireNonNull(Objects.requireNonNull(node.join()).source());
    }

    PlanRequest withScans(List<PlanNode> reads) {
        for (PlanNode read : reads) {
            Site site = siteOf(read.source());
            String name = read.kind() == Kind.INDEX_FAST_FULL_SCAN ? "INDEX_FFS" : "FULL";
            if (site != null
                    && hints.stream()
                            .noneMatch(hint -> hint.is(name) && hint.sources().contains(site.source()))) {
                remove(hint -> PlanGuide.isAccessHint(hint) && hint.sources().contains(site.source()));
                add(name, List.of(site.name()), List.of(site.source()), site.keyword());
            }
        }
        return changed();
    }

    /** A table is hinted in the SELECT that names it. One in a stored view is reached through the views' aliases. */
    private @Nullable Site siteOf(@Nullable RowSource source) {
        if (!(source instanceof TableUse use) || (use.table().is(Table.Trait.ASSUMED) && !request.isLonePlan())) {
            return null;
        }
        boolean own = request.statement().span().contains(use.reference().keyword());
        SourceSpan keyword = own
                ? use.reference().keyword()
                : query.allBlocks().stream()
                        .filter(block -> block.sources().stream().anyMatch(each -> each.id() == use.id()))
                        .findFirst()
                        .orElseThrow()
                        .keyword();
        String views = own
                ? ""
                : use.reference().views().stream()
                        .map(view -> SqlText.name(Dialect.ORACLE, view) + ".")
                        .collect(Collectors.joining());
        String name = views + SqlText.name(Dialect.ORACLE, use.alias());
        return canEdit(keyword) && !name.contains("*/") && (own || use.group().subquery() == null)
                ? new Site(keyword, views, name, use.id())
                : null;
    }

    private SourceSpan statementKeyword() {
        return query.kind() != Query.Kind.SELECT
                ? query.statement().keyword()
                : query.blocks().get(0).keyword();
    }

    private boolean canEdit(SourceSpan span) {
        return request.statement().span().contains(span)
                && request.statement().sourceMap().holding(span) != null;
    }

    private void add(String name, List<String> arguments, List<Integer> sources, SourceSpan keyword) {
        hints.add(Hint.advised(name, arguments, sources, keyword));
    }

    /** A hint in the definition of a view is out of reach, and stays. */
    private void remove(Predicate<Hint> unwanted) {
        Set<SourceSpan> staying =
                hints.stream().filter(unwanted.negate()).map(Hint::span).collect(Collectors.toSet());
        hints.removeIf(hint ->
                unwanted.test(hint) && canEdit(hint.span()) && (hint.isAdvised() || !staying.contains(hint.span())));
    }

    private PlanRequest changed() {
        return request.with(query.withHints(List.copyOf(hints)));
    }
}
