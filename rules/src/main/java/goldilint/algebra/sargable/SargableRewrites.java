package goldilint.algebra.sargable;

import goldilint.algebra.Constants;
import goldilint.algebra.DateUnit;
import goldilint.algebra.Expr;
import goldilint.algebra.Filter;
import goldilint.algebra.Filter.Comparison;
import goldilint.algebra.Filter.Operand;
import goldilint.algebra.Filter.Operator;
import goldilint.algebra.sargable.SargableRewrite.Caveat;
import goldilint.catalog.Column;
import goldilint.catalog.ColumnType;
import goldilint.source.Dialect;
import goldilint.source.SourceSpan;
import goldilint.source.SqlFragment;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the rewrites of the filters that hide a column. */
public final class SargableRewrites {
    private SargableRewrites() {}

    /**
     * The rewrites of those filters of one table that hide the given column, where an equivalent is certain.
     *
     * @param isDateKey the column is an integer of eight digits, such as 20240601
     */
    public static List<SargableRewrite> of(Column column, boolean isDateKey, List<Filter> filters, Dialect dialect) {
        // BETWEEN is two comparisons at one place.
        Map<SourceSpan, List<Comparison>> terms = new LinkedHashMap<>();
        for (Filter filter : filters) {
            if (filter instanceof Comparison each && each.column().equals(column.name()) && isEditable(each)) {
                terms.computeIfAbsent(each.span(), span -> new ArrayList<>()).add(each);
            }
        }
        terms.values().removeIf(term -> term.size() != termOf(term.get(0)).comparisons());
        ComparisonSolver solver = new ComparisonSolver(column, isDateKey, dialect);
        List<Comparison> unpaired = new ArrayList<>();
        terms.values().forEach(unpaired::addAll);
        List<SargableRewrite> rewrites = new ArrayList<>();
        for (List<Comparison> term : terms.values()) {
            Comparison month = monthBeside(term.get(0), unpaired);
            SargableRewrite pair = month == null ? null : ofMonth(term.get(0), month, solver);
            if (pair != null) {
                unpaired.remove(month);
            }
            Optional.ofNullable(pair != null ? pair : ofTerm(term, solver)).ifPresent(rewrites::add);
        }
        return rewrites;
    }

    /** As {@link #of}, and also the rewrites of conversions and of arithmetic, whose rows may differ. */
    public static List<SargableRewrite> withConversions(
            Column column, boolean isDateKey, List<Filter> filters, Dialect dialect) {
        List<SargableRewrite> rewrites = new ArrayList<>(of(column, isDateKey, filters, dialect));
        for (Filter filter : filters) {
            if (filter instanceof Comparison each
                    && each.subject() instanceof Expr.Call call
                    && call.isImplicit()
                    && each.operands().stream()
                            .allMatch(operand ->
                                    each.span().contains(operand.expr().span()))) {
                Optional.ofNullable(ConversionRewrite.of(each, dialect)).ifPresent(rewrites::add);
            } else if (filter instanceof Comparison each
                    && isEditable(each)
                    && rewrites.stream().noneMatch(found -> found.replacements().containsKey(each.span()))) {
                Optional.ofNullable(DescribedRewrite.of(each, column, dialect)).ifPresent(rewrites::add);
            }
        }
        return rewrites;
    }

    /** Not so where a view supplies the function or an operand. */
    private static boolean isEditable(Comparison comparison) {
        return comparison.term() != null
                && comparison.expressions().stream()
                        .flatMap(each -> each.all(Expr.class).stream())
                        .allMatch(each -> comparison.span().contains(each.span()));
    }

    private static Filter.Term termOf(Comparison editable) {
        return Objects.requireNonNull(editable.term());
    }

    private static @Nullable SargableRewrite ofTerm(List<Comparison> term, ComparisonSolver solver) {
        Conditions found = solver.solve(term);
        return found == null ? null : inPlaceOf(term.get(0), found, !found.exact(), solver.dialect());
    }

    private static SargableRewrite inPlaceOf(Comparison written, Conditions found, boolean keepsIt, Dialect dialect) {
        SqlFragment sql = NewSql.print(found.all(), DateSyntax.of(dialect));
        if (keepsIt) {
            // A list may have been written with OR.
            SqlFragment original = SqlFragment.copying(written.span());
            sql = sql.then(" AND ").then(written.operator() == Operator.IN ? original.bracketed() : original);
        }
        boolean variableYear = DateNumber.of(written.subject(), dialect) != null
                && !written.operands().get(0).expr().is("YEAR")
                && !written.operands().get(0).expr().all(Expr.Variable.class).isEmpty();
        return new SargableRewrite(
                written.column(),
                found.all(),
                found.exact(),
                variableYear ? Caveat.INVALID_YEAR : null,
                new TreeMap<>(Map.of(written.span(), sql)));
    }

    /** For an equality on a year, the one on its month in the same clause. */
    private static @Nullable Comparison monthBeside(Comparison year, List<Comparison> others) {
        DatePart part = year.operator() == Operator.EQUAL ? DatePart.of(year.subject()) : null;
        return part == null || part.unit() != DateUnit.YEAR
                ? null
                : others.stream()
                        .filter(each -> each.operator() == Operator.EQUAL
                                && part.isBeside(each.subject(), DateUnit.MONTH)
                                && termOf(each).clause().equals(termOf(year).clause()))
                        .findFirst()
                        .orElse(null);
    }

    /** With constants, each of the two conditions gives way to one end of the month. Otherwise the month's stays. */
    private static @Nullable SargableRewrite ofMonth(Comparison year, Comparison month, ComparisonSolver solver) {
        Dialect dialect = solver.dialect();
        Expr yearValue = year.operands().get(0).expr();
        Expr monthValue = month.operands().get(0).expr();
        Long yearNumber = CallArguments.wholeNumber(yearValue, dialect);
        Long monthNumber = CallArguments.wholeNumber(monthValue, dialect);
        if (monthNumber != null && (monthNumber < 1 || monthNumber > 12)) {
            return null;
        } else if (yearNumber == null || monthNumber == null) {
            Expr date = Objects.requireNonNull(DatePart.of(solver.typed(year.subject())))
                    .date();
            Conditions found = new SymbolicInverse(dialect).month(date, yearValue, monthValue);
            return found == null ? null : inPlaceOf(year, found, false, dialect);
        }
        Expr period = NewSql.call("+", NewSql.call("*", year.subject(), NewSql.number(100)), month.subject());
        Operand key = Constants.operand(NewSql.number(yearNumber * 100 + monthNumber), ColumnType.UNKNOWN, dialect);
        Conditions found = solver.solve(List.of(new Comparison(period, Operator.EQUAL, List.of(key), year.span())));
        if (found == null) {
            return null;
        }
        SortedMap<SourceSpan, SqlFragment> ends = new TreeMap<>();
        for (Comparison written : Stream.of(year, month)
                .sorted(Comparator.comparing(Comparison::span))
                .toList()) {
            Comparison end = found.all().get(ends.size());
            // Each keeps its own reference to the column, with any (+).
            Comparison own = new Comparison(
                    solver.typed(written.subject()).columns().get(0), end.operator(), end.operands(), end.span());
            ends.put(written.span(), NewSql.print(List.of(own), DateSyntax.of(dialect)));
        }
        return new SargableRewrite(year.column(), found.all(), true, null, ends);
    }
}
