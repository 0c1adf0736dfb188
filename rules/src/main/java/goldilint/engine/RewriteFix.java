package goldilint.engine;

import goldilint.algebra.sargable.SargableRewrite;
import goldilint.algebra.sargable.SargableRewrite.Caveat;
import goldilint.catalog.Catalog;
import goldilint.catalog.View;
import goldilint.finding.Fix;
import goldilint.source.Edit;
import goldilint.source.Prose;
import goldilint.source.SourceSpan;
import goldilint.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Puts rewritten conditions into the statement or the view that holds them. */
public final class RewriteFix {
    private RewriteFix() {}

    /** @param readers the statements that read the table; a condition may also lie in a view that they use */
    public static Fix of(
            SourceSpan statement, List<SargableRewrite> rewrites, List<Statement> readers, Catalog catalog) {
        SortedMap<SourceSpan, SargableRewrite> bySpan = new TreeMap<>();
        rewrites.forEach(rewrite -> bySpan.putIfAbsent(rewrite.span(), rewrite));
        SortedMap<Statement, List<Edit>> byHost = new TreeMap<>(Comparator.comparing(Statement::span));
        List<String> sql = new ArrayList<>();
        boolean whole = true;
        for (SargableRewrite rewrite : bySpan.values()) {
            Optional<Statement> host = Stream.concat(
                            readers.stream(), catalog.viewsAtAnyTime().stream().map(View::query))
                    .filter(each -> each.span().contains(rewrite.span()))
                    .findFirst();
            List<Edit> edits = host.map(rewrite::edits).orElse(List.of());
            if (rewrite.caveat() != null && rewrite.caveat().isOnlyDescribed()) {
                sql.add(SqlText.comment("At " + rewrite.span() + ", "
                        + (rewrite.caveat() == Caveat.ARITHMETIC
                                ? "move the arithmetic to the value"
                                : "convert the value to a number")
                        + ", so that " + rewrite.column() + " stands alone."));
            } else if (edits.isEmpty()) {
                whole = false;
                sql.add(SqlText.comment("Edit the condition at " + rewrite.span()
                        + " by hand, so that it is equivalent to: " + rewrite.sql()));
            } else {
                byHost.computeIfAbsent(host.orElseThrow(), each -> new ArrayList<>())
                        .addAll(edits);
            }
        }
        byHost.forEach((host, edits) -> {
            if (!host.span().equals(statement)) {
                sql.add(SqlText.comment("At " + host.span() + ", the query becomes:"));
            }
            sql.add(host.edited(edits));
        });
        List<Caveat> caveats = rewrites.stream()
                .map(SargableRewrite::caveat)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        boolean converts = caveats.stream().anyMatch(Caveat::changesRows);
        String columns = Prose.list(
                rewrites.stream().map(SargableRewrite::column).distinct().toList());
        return new Fix(
                Fix.Kind.REWRITE,
                caveats.stream().anyMatch(each -> each.changesRows() && each != Caveat.ARITHMETIC)
                        ? "Compare " + columns + " with a value of its own type, if the data allows."
                        : "Compare " + columns + " directly, with no function on it.",
                String.join("\n", sql),
                caveats.isEmpty()
                        ? "None: the condition keeps the same rows."
                        : caveats.stream().map(RewriteFix::sentence).collect(Collectors.joining(" ")),
                List.of(),
                // Only someone who knows the data can apply one that may select other rows.
                converts
                        ? List.of()
                        : byHost.values().stream().flatMap(List::stream).toList(),
                !caveats.isEmpty() ? Fix.Safety.MAY_CHANGE_ROWS : whole ? Fix.Safety.SAFE : Fix.Safety.BY_HAND);
    }

    private static String sentence(Caveat caveat) {
        return switch (caveat) {
            case INVALID_YEAR -> "The condition keeps the same rows, but a year outside 1 to 9998 now raises an error.";
            case NUMBER_SPELLING ->
                "It may select fewer rows: text with leading zeros, spaces or a decimal point equals the number, but not the string. Check that the column holds none.";
            case NUMBER_AS_TEXT ->
                "It may select more rows, since '007' converts to 7, and a value that is no number raises an error.";
            case ARITHMETIC ->
                "It may select different rows where the inverse operation rounds, and fail where it overflows or divides by zero.";
            case CODE_PAGE ->
                "It may select different rows: a character that the column's code page lacks becomes a "
                        + "look-alike or a question mark. Under a Windows collation, unlike the default SQL_ "
                        + "one, SQL Server can still seek.";
        };
    }
}
