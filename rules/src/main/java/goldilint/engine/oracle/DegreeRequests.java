package goldilint.engine.oracle;

import goldilint.algebra.Query;
import goldilint.algebra.QueryBlock;
import goldilint.algebra.RowSource;
import goldilint.algebra.TableUse;
import goldilint.catalog.Degree;
import goldilint.optimizer.PhysicalPlan;
import goldilint.optimizer.PlanNode;
import goldilint.optimizer.PlanRequest;
import goldilint.source.Origin;
import goldilint.source.Sourced;
import goldilint.sql.Session;
import goldilint.sql.ddl.Build;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** The degrees that a statement asks for. A hint beats ALTER SESSION, which beats the degree of a table or an index. */
final class DegreeRequests {
    private final PlanRequest request;
    private final Query query;
    private final ParallelServers servers;
    private final Session session;
    private final List<ParallelHint> hints;

    /** For each row source, the ids under which a hint reaches it: its own, and those of the views around it. */
    private final Map<Integer, Set<Integer>> hintedAs = new HashMap<>();

    DegreeRequests(PlanRequest request, ParallelServers servers) {
        this.request = request;
        this.query = request.query();
        this.servers = servers;
        this.session = request.session();
        this.hints = ParallelHint.in(query);
        if (!hints.isEmpty()) {
            query.blocks().forEach(block -> addIds(block, Set.of()));
        }
    }

    /** The serial plan at the degrees that it gets. */
    PhysicalPlan applyTo(PhysicalPlan plan, boolean mayWriteInParallel) {
        List<PlanNode> divisible = PhysicalPlan.divisible(plan.root());
        Sourced<Integer> reading = new Sourced<>(1, Origin.DDL);
        for (PlanNode read : divisible) {
            Sourced<Integer> asked = toRead(Objects.requireNonNull(read.access()));
            reading = asked.value() > reading.value() ? asked : reading;
        }
        Build build = request.build();
        int writing = build != null
                ? toBuild(build, reading.value())
                : mayWriteInParallel && !divisible.isEmpty() && enablesDml() ? toWrite() : 1;
        boolean follows = writing > reading.value() || (build != null && (writing > 1 || build.query() == null));
        return new PhysicalPlan(
                plan.root(),
                follows && writing != reading.value() ? new Sourced<>(writing, Origin.QUERY) : reading,
                writing,
                plan.notes());
    }

    /** A hint on the whole statement, which beats those on its tables. */
    Optional<Degree> ofStatement() {
        return hinted(ParallelHint::coversStatement);
    }

    private Sourced<Integer> toRead(PlanNode.Access read) {
        Degree ofIndex = read.index() == null ? null : read.index().degree();
        Sourced<Degree> declared = ofIndex != null && ofIndex.isParallel()
                ? new Sourced<>(ofIndex, Origin.DDL)
                : read.use().table().degree();
        return granted(hintFor(read.use(), read.index() != null), session.query(), declared);
    }

    /** The degree by which the optimizer divides a scan's cost. An automatic degree comes after the serial plan. */
    int toCost(TableUse use) {
        Optional<Degree> hinted = hintFor(use, false);
        return servers.areAutomatic(session) && hinted.isEmpty()
                ? 1
                : granted(hinted, session.query(), use.table().degree()).value();
    }

    private int toWrite() {
        Sourced<Degree> declared = query.writes().isEmpty()
                ? Sourced.assumed(Degree.SERIAL)
                : query.writes().get(0).table().degree();
        return granted(ofStatement().or(() -> hinted(hint -> hint.coversTarget(query))), session.dml(), declared)
                .value();
    }

    /** A hint for the whole statement reaches the load of a CTAS too. Other builds take the degree of what they read. */
    private int toBuild(Build build, int reading) {
        return askedOf(build).or(this::ofStatement).map(servers::granted).orElse(build.query() == null ? reading : 1);
    }

    private Optional<Degree> askedOf(Build build) {
        if (!session.ddl().enabled()) {
            return Optional.of(Degree.SERIAL);
        } else if (build.hasParallelHint()) {
            return Optional.of(Degree.DEFAULT);
        }
        // Generated DDL says NOPARALLEL of every table, so on a CTAS it does not speak for the query's hints.
        return Optional.ofNullable(build.degree())
                .filter(degree -> degree.isParallel() || build.query() == null)
                .or(() -> session.ddl().forced() ? Optional.of(forced(session.ddl())) : Optional.empty());
    }

    /** The author asked for serial execution, or a variable in a table's DDL may stand for PARALLEL. */
    boolean declines(PhysicalPlan plan) {
        Build build = request.build();
        boolean serialBuild =
                build != null && askedOf(build).filter(Degree.SERIAL::equals).isPresent();
        if (serialBuild || request.isIndexBuildOrMove()) {
            return serialBuild;
        }
        return ofStatement().map(Degree.SERIAL::equals).orElse(!session.query().enabled())
                || PhysicalPlan.divisible(plan.root()).stream()
                        .map(read -> Objects.requireNonNull(read.access()).use())
                        .anyMatch(use -> use.table().degree().isAssumed()
                                || hintFor(use, false)
                                        .filter(Degree.SERIAL::equals)
                                        .isPresent());
    }

    boolean enablesDml() {
        return query.hasHint("ENABLE_PARALLEL_DML") || (session.dml().enabled() && !disablesDml());
    }

    boolean disablesDml() {
        return query.hasHint("DISABLE_PARALLEL_DML");
    }

    private static Degree forced(Session.Parallel setting) {
        return setting.degree() == null ? Degree.DEFAULT : new Degree(setting.degree());
    }

    private Sourced<Integer> granted(Optional<Degree> hinted, Session.Parallel setting, Sourced<Degree> declared) {
        Sourced<Degree> asked = declared;
        if (hinted.isPresent()) {
            asked = new Sourced<>(hinted.get(), Origin.QUERY);
        } else if (setting.forced()) {
            asked = new Sourced<>(forced(setting), Origin.QUERY);
        } else if (!session.query().enabled()) {
            asked = new Sourced<>(Degree.SERIAL, Origin.QUERY);
        } else if (servers.areAutomatic(session)) {
            asked = new Sourced<>(Degree.DEFAULT, Origin.SNAPSHOT);
        }
        return new Sourced<>(servers.granted(asked.value()), asked.origin());
    }

    private Optional<Degree> hintFor(TableUse use, boolean readsIndex) {
        return hints.isEmpty()
                ? Optional.empty()
                : ofStatement()
                        .or(() -> hinted(hint -> (readsIndex || !hint.isForIndexes())
                                && hint.covers(hintedAs.getOrDefault(use.id(), Set.of()))));
    }

    private Optional<Degree> hinted(Predicate<ParallelHint> applies) {
        for (ParallelHint hint : hints) {
            if (applies.test(hint) && hint.degree() != null) {
                return Optional.of(hint.degree());
            }
        }
        return Optional.empty();
    }

    private void addIds(QueryBlock block, Set<Integer> around) {
        block.subqueries().forEach(subquery -> subquery.branches().forEach(branch -> addIds(branch, around)));
        for (RowSource source : block.sources()) {
            Set<Integer> ids = new HashSet<>(around);
            ids.add(source.id());
            hintedAs.put(source.id(), ids);
            if (source instanceof RowSource.Derived view) {
                view.branches().forEach(branch -> addIds(branch, ids));
            }
        }
    }
}
