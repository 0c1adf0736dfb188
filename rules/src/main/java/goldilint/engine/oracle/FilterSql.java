package goldilint.engine.oracle;

import goldilint.algebra.Expr;
import goldilint.algebra.Filter;
import goldilint.algebra.TableUse;
import goldilint.engine.SqlText;
import goldilint.source.Dialect;
import goldilint.source.SourceSpan;
import goldilint.source.SqlFragment;
import goldilint.source.Words;
import goldilint.sql.Statement;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Writes a table's filters as conditions of a query on that table alone. Values are copied from the statement, so only
 * those are taken that are the same wherever they stand in it.
 */
record FilterSql(Statement statement, TableUse use) {
    /** Another function might give each copy its own value. */
    private static final Set<String> STABLE_CALLS = Words.of("""
            + - * / || ESCAPE DATE TIMESTAMP INTERVAL SYSDATE SYSTIMESTAMP CURRENT_DATE CURRENT_TIMESTAMP USER SYS_CONTEXT
            TO_DATE TO_TIMESTAMP TO_NUMBER TO_CHAR TRUNC ROUND ADD_MONTHS LAST_DAY NUMTODSINTERVAL
            UPPER LOWER TRIM SUBSTR NVL COALESCE MOD HEXTORAW""");

    /** ORA-01795. Lists that are joined by OR to get round it are bound as one. */
    private static final int MOST_LISTED_VALUES = 1000;

    boolean canWrite(Filter filter) {
        if (filter instanceof Filter.AnyOf any) {
            return any.alternatives().stream().flatMap(List::stream).allMatch(this::canWrite);
        }
        return filter instanceof Filter.Comparison test
                && test.operands().size() <= MOST_LISTED_VALUES
                && test.expressions().stream().allMatch(this::canCopy);
    }

    /** A call whose argument comes from an inline view is not all written in one place. */
    private boolean canCopy(Expr expr) {
        if (expr instanceof Expr.ColumnRef column) {
            return column.source() == use.id();
        } else if (!statement.span().contains(expr.span())
                || statement.sourceMap().holding(expr.span()) == null) {
            return false;
        } else if (expr instanceof Expr.Call call) {
            return (STABLE_CALLS.contains(call.name()) || call.isImplicit())
                    && call.arguments().stream()
                            .allMatch(argument -> call.span().contains(argument.span()) && canCopy(argument));
        }
        return !(expr instanceof Expr.Variable variable) || hasOneValue(variable);
    }

    /** A copy of a positional bind would need another value from the caller, and a column would hide a variable. */
    private boolean hasOneValue(Expr.Variable variable) {
        String name = variable.name();
        if (name == null || variable.undefined()) {
            return false;
        } else if (name.startsWith(":")) {
            return !statement.context().dynamic() && name.chars().anyMatch(Character::isLetter);
        }
        String declared = name.split("\\.", -1)[0];
        return statement.variables().contains(declared)
                && use.table().columns().find(declared).isEmpty();
    }

    SqlFragment allOf(List<Filter> filters, String separator) {
        return SqlFragment.join(separator, filters.stream().map(this::condition).toList());
    }

    private SqlFragment condition(Filter filter) {
        if (filter instanceof Filter.AnyOf any) {
            return bracketed(" OR ", any.alternatives().stream().map(all -> allOf(all, " AND ")));
        }
        Filter.Comparison test = (Filter.Comparison) filter;
        SqlFragment tested = copy(test.subject()).then(" " + test.operator().sql());
        Stream<SqlFragment> values = test.operands().stream().map(operand -> copy(operand.expr()));
        return switch (test.operator()) {
            case IS_NULL, IS_NOT_NULL -> tested;
            case IN, NOT_IN -> tested.then(" ").then(bracketed(",\n        ", values));
            default -> tested.then(" ").then(values.findFirst().orElseThrow());
        };
    }

    private static SqlFragment bracketed(String separator, Stream<SqlFragment> parts) {
        return SqlFragment.join(separator, parts.toList()).bracketed();
    }

    /** The expression as written, with its columns under their own names. */
    private static SqlFragment copy(Expr expr) {
        SortedMap<SourceSpan, SqlFragment> names = new TreeMap<>();
        for (Expr.ColumnRef column : expr.columns()) {
            names.put(column.span(), SqlFragment.of(SqlText.name(Dialect.ORACLE, column.name())));
        }
        return SqlFragment.copying(expr.span(), names);
    }
}
