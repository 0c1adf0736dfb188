package goldilint.optimizer;

import goldilint.algebra.Hint;
import goldilint.algebra.RowSource;
import goldilint.algebra.TableUse;
import goldilint.catalog.Index;
import goldilint.optimizer.PlanNode.Kind;
import goldilint.source.Origin;
import goldilint.source.SourceSpan;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What is settled before the optimizer starts. The hints that we advise beat an outline, that beats a supplied plan,
 * and that beats the hints that the statement has.
 */
public final class PlanGuide {
    public static final Set<String> LOOP_HINTS =
            Set.of("USE_NL", "USE_NL_WITH_INDEX", "NO_USE_HASH", "NL_SJ", "NL_AJ", "NO_UNNEST", "LOOP JOIN");
    public static final Set<String> HASH_HINTS = Set.of(
            "USE_HASH",
            "USE_MERGE",
            "NO_USE_NL",
            "HASH_SJ",
            "HASH_AJ",
            "MERGE_SJ",
            "MERGE_AJ",
            "HASH JOIN",
            "MERGE JOIN");
    public static final Set<String> ORDER_HINTS = Set.of("LEADING", "ORDERED", "FORCE ORDER");

    private static final Set<Kind> SEARCHES = EnumSet.of(
            Kind.INDEX_UNIQUE_SCAN,
            Kind.INDEX_RANGE_SCAN,
            Kind.INDEX_SKIP_SCAN,
            Kind.INDEX_FULL_SCAN,
            Kind.INDEX_MIN_MAX);

    /** For each hint, the ways to read a table that it asks for. The same name after NO_ bars them. */
    private static final Map<String, Set<Kind>> ACCESS_HINTS = Map.ofEntries(
            Map.entry("FULL", Set.of(Kind.TABLE_SCAN)),
            Map.entry("INDEX_FFS", Set.of(Kind.INDEX_FAST_FULL_SCAN)),
            Map.entry("INDEX_SS", Set.of(Kind.INDEX_SKIP_SCAN)),
            Map.entry("INDEX_COMBINE", Set.of(Kind.BITMAP_AND)),
            Map.entry("AND_EQUAL", Set.of(Kind.BITMAP_AND)),
            Map.entry("INDEX_JOIN", Set.of(Kind.HASH_JOIN)),
            Map.entry("FORCESEEK", Set.of(Kind.INDEX_UNIQUE_SCAN, Kind.INDEX_RANGE_SCAN, Kind.INDEX_MIN_MAX)),
            Map.entry("FORCESCAN", Set.of(Kind.TABLE_SCAN, Kind.INDEX_FAST_FULL_SCAN, Kind.INDEX_FULL_SCAN)),
            Map.entry(Hint.TSQL_INDEX, EnumSet.range(Kind.INDEX_FAST_FULL_SCAN, Kind.INDEX_MIN_MAX)),
            Map.entry("INDEX", SEARCHES),
            Map.entry("INDEX_ASC", SEARCHES),
            Map.entry("INDEX_DESC", SEARCHES),
            Map.entry("INDEX_RS_ASC", SEARCHES),
            Map.entry("INDEX_RS_DESC", SEARCHES),
            Map.entry("USE_NL_WITH_INDEX", SEARCHES));

    /** For each row source, the hints that name it, the strongest first. */
    private final Map<Integer, List<Directive>> bySource = new HashMap<>();

    private final Map<Integer, List<Directive>> accessHints = new HashMap<>();
    private final @Nullable SuppliedPlan supplied;
    private boolean ordersJoins;

    private record Directive(Hint hint, int strength, Origin origin) {}

    /** A join method that is not left to the optimizer. */
    record Method(boolean loops, Origin origin) {}

    PlanGuide(PlanRequest request) {
        List<Hint> hints = request.query().hints();
        supplied = request.supplied() == null
                ? null
                : new SuppliedPlan(request.query(), request.supplied().execution());
        add(hints, Hint::isAdvised, 3, Origin.QUERY);
        add(request.outline(), hint -> true, 2, supplied == null ? Origin.QUERY : Origin.PLAN);
        add(supplied == null ? List.of() : supplied.outline(), hint -> true, 1, Origin.PLAN);
        add(hints, hint -> !hint.isAdvised() && !hint.misplaced(), 0, Origin.QUERY);
    }

    private void add(List<Hint> hints, Predicate<Hint> wanted, int strength, Origin origin) {
        for (Hint hint : hints) {
            if (wanted.test(hint)) {
                Directive directive = new Directive(hint, strength, origin);
                ordersJoins |= ORDER_HINTS.contains(hint.name());
                for (int id : hint.sources()) {
                    bySource.computeIfAbsent(id, key -> new ArrayList<>()).add(directive);
                }
            }
        }
    }

    boolean ordersJoins() {
        return ordersJoins;
    }

    public static boolean isAccessHint(Hint hint) {
        return ACCESS_HINTS.containsKey(hint.name());
    }

    /** The hints that would bring a plan about again. */
    static List<Hint> outlineOf(PlanNode root, SourceSpan statement) {
        List<Hint> hints = new ArrayList<>();
        List<Integer> order = new ArrayList<>();
        for (PlanNode node : root.subtree()) {
            PlanNode.Join join = node.join();
            RowSource read = node.source();
            if (join != null && join.source() != null) {
                hints.add(Hint.advised(
                        node.isLoop() ? "USE_NL" : "USE_HASH",
                        List.of(),
                        List.of(join.source().id()),
                        statement));
            } else if (read != null && !order.contains(read.id())) {
                order.add(read.id());
                if (read instanceof TableUse) {
                    hints.add(accessHint(node, statement));
                }
            }
        }
        hints.add(Hint.advised("LEADING", List.of(), order, statement));
        return hints;
    }

    private static Hint accessHint(PlanNode read, SourceSpan statement) {
        PlanNode.Access access = Objects.requireNonNull(read.access());
        boolean combines = read.subtree().stream()
                .anyMatch(node -> node.kind() == Kind.BITMAP_AND || node.kind() == Kind.BITMAP_OR);
        String name = read.kind() == Kind.TABLE_SCAN
                ? "FULL"
                : read.isFullScan() ? "INDEX_FFS" : combines ? "INDEX_COMBINE" : "INDEX";
        List<String> arguments = new ArrayList<>(List.of(access.use().alias()));
        arguments.addAll(access.index() == null ? List.of() : access.index().columns());
        return Hint.advised(name, arguments, List.of(access.use().id()), statement);
    }

    /** Of some row sources, those that must come first, in order. */
    List<Integer> leading(List<RowSource> sources) {
        Set<Integer> ids = sources.stream().map(RowSource::id).collect(Collectors.toSet());
        return sources.stream()
                .flatMap(source -> about(source).stream())
                .filter(each -> ORDER_HINTS.contains(each.hint().name())
                        && each.hint().misses().isEmpty())
                .distinct()
                .sorted(Comparator.comparingInt(Directive::strength).reversed())
                .filter(new StrongestOnly())
                .flatMap(each -> each.hint().sources().stream())
                .filter(ids::contains)
                .distinct()
                .toList();
    }

    /** Absent where the optimizer is free to choose. */
    @Nullable
    Method method(RowSource source) {
        for (Directive each : about(source)) {
            if (LOOP_HINTS.contains(each.hint().name())
                    || HASH_HINTS.contains(each.hint().name())) {
                return new Method(LOOP_HINTS.contains(each.hint().name()), each.origin());
            }
        }
        return null;
    }

    boolean asksForAPath(TableUse use) {
        return !accessHints(use).isEmpty();
    }

    boolean asksFor(TableUse use, Kind kind, @Nullable Index index) {
        for (Directive each : accessHints(use)) {
            Hint hint = each.hint();
            if (ACCESS_HINTS.getOrDefault(hint.name(), Set.of()).contains(kind)
                    && (index == null
                            ? !hint.is("FORCESCAN") || hint.arguments().size() == 1
                            : allows(hint, use, index))) {
                return true;
            }
        }
        return false;
    }

    boolean bars(TableUse use, Kind kind, Index index) {
        for (Directive each : about(use)) {
            String name = each.hint().name();
            boolean covers = name.equals("NO_INDEX")
                    || (name.startsWith("NO_")
                            && ACCESS_HINTS
                                    .getOrDefault(name.substring("NO_".length()), Set.of())
                                    .contains(kind));
            if (covers && (each.hint().arguments().size() == 1 || names(each.hint(), index))) {
                return true;
            }
        }
        return false;
    }

    /** How the supplied plan reads a table, unless a stronger hint has it read in another way. */
    SuppliedPlan.@Nullable Read suppliedRead(TableUse use) {
        return isRejoined(use) || asksFor(use, Kind.TABLE_SCAN, null) || asksFor(use, Kind.INDEX_FAST_FULL_SCAN, null)
                ? null
                : supplied(use);
    }

    /** A hint ends the supplied plan's loop into a table, and so its reason for an index. */
    private boolean isRejoined(TableUse use) {
        SuppliedPlan.Read read = supplied(use);
        Method method = method(use);
        return read != null && read.isLoop() && method != null && !method.loops();
    }

    SuppliedPlan.@Nullable Read supplied(RowSource source) {
        return supplied == null ? null : supplied.of(source);
    }

    boolean hasSuppliedPlan() {
        return supplied != null;
    }

    private List<Directive> accessHints(TableUse use) {
        List<Directive> all = about(use);
        return all.isEmpty()
                ? all
                : accessHints.computeIfAbsent(
                        use.id(),
                        id -> all.stream()
                                .filter(each ->
                                        isAccessHint(each.hint()) && !(each.origin() == Origin.PLAN && isRejoined(use)))
                                .filter(new StrongestOnly())
                                .toList());
    }

    /** A hint that names no index of the table leaves the choice among them open. */
    private static boolean allows(Hint hint, TableUse use, Index index) {
        return names(hint, index) || use.table().indexes().stream().noneMatch(other -> names(hint, other));
    }

    /** By its name, or by its leading columns. */
    private static boolean names(Hint hint, Index index) {
        List<String> named = hint.arguments()
                .subList(Math.min(1, hint.arguments().size()), hint.arguments().size());
        return !named.isEmpty()
                && ((index.name() != null && named.contains(index.name().name()))
                        || Collections.indexOfSubList(index.columns(), named) == 0);
    }

    private List<Directive> about(RowSource source) {
        return bySource.getOrDefault(source.id(), List.of());
    }

    /** Passes the directives that are as strong as the first one. */
    private static final class StrongestOnly implements Predicate<Directive> {
        private int strength;

        @Override
        public boolean test(Directive directive) {
            strength = Math.max(strength, directive.strength());
            return directive.strength() == strength;
        }
    }
}
