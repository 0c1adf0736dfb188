package goldilint.algebra;

import goldilint.catalog.ColumnType;
import goldilint.source.Dialect;
import goldilint.source.Words;
import java.util.Set;

/** The data type of a bound expression. */
public final class ResultType {
    /** Functions whose result has the type of their first argument. */
    private static final Set<String> KEEP_TYPE = Words.of("""
            MIN MAX NVL ISNULL COALESCE NULLIF UPPER LOWER TRIM LTRIM RTRIM TRUNC ABS ADD_MONTHS GREATEST LEAST LAG
            LEAD FIRST_VALUE LAST_VALUE COLLATE""");

    private final Dialect dialect;

    private ResultType(Dialect dialect) {
        this.dialect = dialect;
    }

    /** Unknown where it cannot be traced. */
    public static ColumnType of(Expr expression, Dialect dialect) {
        return new ResultType(dialect).typeOf(expression);
    }

    private ColumnType typeOf(Expr value) {
        if (value instanceof Expr.ColumnRef column) {
            return column.type();
        } else if (value instanceof Expr.Variable variable) {
            return variable.type();
        } else if (value instanceof Expr.Literal literal && literal.value() != null) {
            String text = literal.value().text();
            return literal.value().hasPosition()
                    ? number(text.contains(".") ? "NUMERIC" : "INT")
                    : new ColumnType(dialect.isTsql() ? "VARCHAR" : "CHAR", Math.max(1, text.length()), null);
        }
        return value instanceof Expr.Call call ? typeOf(call) : ColumnType.UNKNOWN;
    }

    private ColumnType typeOf(Expr.Call call) {
        Expr.Keyword target = call.targetType();
        if (target != null) {
            return ColumnType.parse(target.text());
        }
        ColumnType first = call.arguments().isEmpty() ? ColumnType.UNKNOWN : typeOf(call.argument(0));
        return switch (call.name()) {
            case "COUNT", "LENGTH", "LEN", "YEAR", "MONTH", "DAY", "DATEPART", "DATEDIFF", "LEVEL" -> number("INT");
            case "COUNT_BIG", "ROWNUM", "ROW_NUMBER", "RANK", "DENSE_RANK" -> number("BIGINT");
            case Expr.Call.IMPLICIT_NUMBER, "TO_NUMBER", "DBMS_RANDOM.VALUE" -> number("NUMERIC");
            case "SUM", "AVG", "MOD", "ROUND", "FLOOR", "CEIL", "*", "/" ->
                dialect.isTsql() || first.family() == ColumnType.Family.DATE ? first : number("NUMERIC");
            case "+", "-" -> sum(call, first);
            case "SYSDATE", "TO_DATE", "DATE", "DATEFROMPARTS", "EOMONTH" -> new ColumnType("DATE", null, null);
            case "GETDATE", "GETUTCDATE" -> new ColumnType("DATETIME", null, null);
            case "SYSTIMESTAMP", "TO_TIMESTAMP", "TIMESTAMP" -> new ColumnType("TIMESTAMP", null, null);
            case "DATEADD" -> call.arguments().size() == 3 ? typeOf(call.argument(2)) : ColumnType.UNKNOWN;
            case "DATETRUNC" -> call.arguments().size() == 2 ? typeOf(call.argument(1)) : ColumnType.UNKNOWN;
            case "LPAD", "RPAD" -> padded(call);
            case Expr.Call.WINDOW, Expr.Call.AGGREGATE -> first;
            default -> KEEP_TYPE.contains(call.name()) ? first : ColumnType.UNKNOWN;
        };
    }

    private ColumnType sum(Expr.Call call, ColumnType first) {
        boolean dateDifference = call.is("-")
                && call.arguments().size() > 1
                && typeOf(call.argument(call.arguments().size() - 1)).family() == ColumnType.Family.DATE;
        if (first.family() == ColumnType.Family.DATE) {
            return dateDifference ? ColumnType.UNKNOWN : first;
        }
        return first.family() != ColumnType.Family.NUMBER
                ? ColumnType.UNKNOWN
                : dialect.isTsql() ? first : number("NUMERIC");
    }

    private static ColumnType padded(Expr.Call call) {
        Double length = call.arguments().size() > 1 ? Constants.number(call.argument(1)) : null;
        return length != null && length >= 1
                ? new ColumnType("VARCHAR2", (int) Math.min(length, Short.MAX_VALUE), null)
                : ColumnType.UNKNOWN;
    }

    private ColumnType number(String tsqlName) {
        return new ColumnType(dialect.isTsql() ? tsqlName : "NUMBER", null, null);
    }
}
