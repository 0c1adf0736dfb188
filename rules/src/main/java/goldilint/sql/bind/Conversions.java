package goldilint.sql.bind;

import goldilint.algebra.Expr;
import goldilint.algebra.ResultType;
import goldilint.catalog.Column;
import goldilint.catalog.ColumnType;
import goldilint.catalog.ObjectName;
import goldilint.catalog.Relations;
import goldilint.catalog.Table;
import goldilint.source.Dialect;
import goldilint.source.Words;
import java.util.List;
import java.util.Set;

/** The conversions that a database applies to a text column, so that it can compare it with a value of a higher type. */
final class Conversions {
    private static final Set<String> UNICODE = Words.of("NCHAR NVARCHAR NVARCHAR2 SYSNAME");
    private static final Set<String> PLSQL_NUMBERS =
            Words.of("PLS_INTEGER BINARY_INTEGER SIMPLE_INTEGER NATURAL NATURALN POSITIVE POSITIVEN");

    private Conversions() {}

    /** One side of a comparison, bound, and inside the conversion that the other side's values bring about. */
    static Expr of(Expr side, List<Expr> values, boolean pattern, Dialect dialect) {
        Expr bound = Slot.bound(side);
        if (!(bound instanceof Expr.ColumnRef column)
                || column.type().family() != ColumnType.Family.TEXT
                || values.isEmpty()) {
            return bound;
        }
        if (!pattern && ResultType.of(Slot.bound(values.get(0)), dialect).family() == ColumnType.Family.NUMBER) {
            return new Expr.Call(Expr.Call.IMPLICIT_NUMBER, List.of(bound), bound.span());
        }
        boolean widens = dialect != Dialect.SYNAPSE
                && !UNICODE.contains(column.type().name())
                && !survivesWidening(side)
                && values.stream().anyMatch(value -> isUnicode(Slot.bound(value), dialect));
        return widens ? new Expr.Call(Expr.Call.IMPLICIT_UNICODE, List.of(bound), bound.span()) : bound;
    }

    /** Under a Windows collation SQL Server still works out a range to seek. A columnstore has no seek to lose. */
    private static boolean survivesWidening(Expr side) {
        return side instanceof Slot.Reference reference
                && reference.slot().node() instanceof TableNode node
                && (node.table.columnstore() != null
                        || node.table
                                .columns()
                                .find(reference.slot().name())
                                .filter(column -> column.is(Column.Trait.WINDOWS_COLLATION))
                                .isPresent());
    }

    private static boolean isUnicode(Expr value, Dialect dialect) {
        if (value instanceof Expr.Literal) {
            return value.span().file().text().regionMatches(true, value.span().start(), "N'", 0, 2);
        } else if (value instanceof Expr.Call call
                && (call.is("+") || call.is("CONCAT") || call.is(Expr.Call.ESCAPE))) {
            return call.arguments().stream().anyMatch(part -> isUnicode(part, dialect));
        }
        return UNICODE.contains(ResultType.of(value, dialect).name());
    }

    /** Follows %TYPE and %ROWTYPE to a table's column. */
    static ColumnType declaredType(String variable, Context context, Relations relations) {
        int dot = variable.indexOf('.');
        String type = context.source().declaredType(dot < 0 ? variable : variable.substring(0, dot));
        if (dot >= 0) {
            type = type.endsWith("%ROWTYPE") ? type.replace("%ROWTYPE", variable.substring(dot) + "%TYPE") : "";
        }
        if (!type.endsWith("%TYPE")) {
            return type.isEmpty()
                    ? ColumnType.UNKNOWN
                    : ColumnType.parse(PLSQL_NUMBERS.contains(type) ? "NUMBER" : type);
        }
        List<String> parts = List.of(type.replace("%TYPE", "").split("\\.", -1));
        int column = parts.size() - 1;
        return column > 0
                        && relations
                                        .find(ObjectName.of(parts.subList(0, column)), context.schema())
                                        .orElse(null)
                                instanceof Table table
                ? table.columns().typeOf(parts.get(column))
                : ColumnType.UNKNOWN;
    }
}
