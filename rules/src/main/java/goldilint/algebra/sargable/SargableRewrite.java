package goldilint.algebra.sargable;

import goldilint.algebra.Expr;
import goldilint.algebra.Filter.Comparison;
import goldilint.source.Edit;
import goldilint.source.SourceMap;
import goldilint.source.SourceSpan;
import goldilint.source.SqlFragment;
import goldilint.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A condition on an expression of a column, as conditions on the column itself, which a scan or an index can search for.
 *
 * @param conditions on the bare column; all must hold
 * @param exact they keep just the rows that the original keeps. Otherwise they may keep more, and the original stays
 *     beside them in the SQL, whose rows are the same either way
 * @param caveat how it may differ from the original
 * @param replacements the SQL that takes the place of each written condition: one, or a year and its month
 */
public record SargableRewrite(
        String column,
        List<Comparison> conditions,
        boolean exact,
        @Nullable Caveat caveat,
        SortedMap<SourceSpan, SqlFragment> replacements) {

    public enum Caveat {
        /** It makes a date of a variable year, and so fails on one such as 0, which found no rows before. */
        INVALID_YEAR,
        /** '007' equals the number 7, but not the string '7'. */
        NUMBER_SPELLING,
        /** Unicode text is narrowed to the column's code page. */
        CODE_PAGE,
        /** Several strings convert to one number, and some to none. */
        NUMBER_AS_TEXT,
        /** The inverse operation may round, overflow or divide by zero. */
        ARITHMETIC;

        /** No SQL is written for it. */
        public boolean isOnlyDescribed() {
            return this == NUMBER_AS_TEXT || this == ARITHMETIC;
        }

        public boolean changesRows() {
            return this != INVALID_YEAR;
        }
    }

    /** The first of the conditions as written. */
    public SourceSpan span() {
        return replacements.firstKey();
    }

    /**
     * The edits to the statement or view that holds the condition. There are none if its text is pieced together from
     * several strings, or if a variable that is bound by its position would be repeated.
     */
    public List<Edit> edits(Statement host) {
        List<Expr.Variable> positional = conditions.stream()
                .flatMap(each -> each.expressions().stream())
                .flatMap(operand -> operand.all(Expr.Variable.class).stream())
                .filter(each -> each.name() == null
                        || (host.context().dynamic() && each.name().startsWith(":")))
                .toList();
        boolean keepsOriginal = !exact && (caveat == null || !caveat.changesRows());
        if (!positional.isEmpty() && (keepsOriginal || Set.copyOf(positional).size() < positional.size())) {
            return List.of();
        }
        List<Edit> edits = new ArrayList<>();
        replacements.forEach(
                (span, sql) -> host.sourceMap().replacing(span, sql).ifPresent(edits::add));
        return edits.size() == replacements.size() ? edits : List.of();
    }

    /** The new conditions as they read outside a string, to describe a rewrite that has no edits. */
    public String sql() {
        return replacements.entrySet().stream()
                .flatMap(each -> SourceMap.PLAIN.replacing(each.getKey(), each.getValue()).stream())
                .map(Edit::text)
                .collect(Collectors.joining(" AND "));
    }
}
