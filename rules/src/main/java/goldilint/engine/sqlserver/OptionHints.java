package goldilint.engine.sqlserver;

import goldilint.algebra.Hint;
import goldilint.algebra.Query;
import goldilint.optimizer.PhysicalPlan;
import goldilint.optimizer.PlanNode;
import goldilint.optimizer.PlanRequest;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Chooses the T-SQL hints that make a statement run in some way, and drops those that stand in their way. */
final class OptionHints {
    private OptionHints() {}

    /** It stands before one JOIN, and not in the OPTION clause. */
    static boolean isJoinHint(Hint hint) {
        return hint.name().endsWith(" JOIN")
                && !hint.isAdvised()
                && hint.span().equals(hint.written().comment());
    }

    static PlanRequest atDegree(PlanRequest request, int degree) {
        return replacing(
                request,
                hint -> hint.is("MAXDOP") && hint.isAdvised(),
                List.of(Hint.advised(
                        "MAXDOP",
                        List.of(String.valueOf(degree)),
                        List.of(),
                        request.statement().keyword())));
    }

    /** Turns LOOP JOIN into HASH JOIN where each of the joins has one, or else asks for hash joins throughout. */
    static Optional<PlanRequest> hashing(PlanRequest request, Set<Integer> hashed, boolean takesOptions) {
        List<Hint> hints = request.query().hints();
        List<Hint> own = hints.stream()
                .filter(hint ->
                        isJoinHint(hint) && hint.is("LOOP JOIN") && !Collections.disjoint(hint.sources(), hashed))
                .toList();
        boolean byQuery = hints.stream().anyMatch(hint -> hint.name().endsWith(" JOIN") && !isJoinHint(hint));
        if (!byQuery
                && own.stream()
                        .flatMap(hint -> hint.sources().stream())
                        .toList()
                        .containsAll(hashed)) {
            // The word stays in its place, where it goes on holding the joins to their order.
            return Optional.of(replacing(
                    request,
                    own::contains,
                    own.stream()
                            .map(hint -> new Hint(
                                    "HASH JOIN",
                                    List.of(),
                                    hint.sources(),
                                    List.of(),
                                    false,
                                    false,
                                    new Hint.Written(
                                            "HASH",
                                            hint.span(),
                                            hint.span(),
                                            request.supplied() == null
                                                    ? hint.written().keyword()
                                                    : hint.span())))
                            .toList()));
        }
        if (!takesOptions || hints.stream().anyMatch(OptionHints::isJoinHint)) {
            return Optional.empty();
        }
        List<Integer> all = request.query().sourceIds();
        return Optional.of(replacing(
                request,
                hint -> hint.name().endsWith(" JOIN"),
                List.of(Hint.advised(
                        "HASH JOIN", List.of(), all, request.statement().keyword()))));
    }

    /** No join that is told to hash lacks an equality, is correlated, or has FORCESEEK on a table. */
    static boolean canBeObeyed(Query query, PhysicalPlan plan) {
        Set<Integer> told = query.hints().stream()
                .filter(hint -> hint.is("HASH JOIN"))
                .flatMap(hint -> hint.sources().stream())
                .collect(Collectors.toSet());
        boolean whole = told.size() == query.sources().size();
        return query.hints().stream()
                        .noneMatch(hint -> hint.is("FORCESEEK") && !Collections.disjoint(hint.sources(), told))
                && !(whole && query.readsUnknownSource())
                && plan.root().subtree().stream()
                        .noneMatch(node -> node.detail() instanceof PlanNode.Join join
                                && node.kind() != PlanNode.Kind.HASH_JOIN
                                && (whole
                                        || (join.source() != null
                                                && told.contains(join.source().id()))));
    }

    private static PlanRequest replacing(PlanRequest request, Predicate<Hint> unwanted, List<Hint> added) {
        Query query = request.query();
        return request.with(
                query.withHints(Stream.concat(query.hints().stream().filter(unwanted.negate()), added.stream())
                        .toList()));
    }
}
