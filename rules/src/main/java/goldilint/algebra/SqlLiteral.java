package goldilint.algebra;

import goldilint.catalog.ColumnType;
import goldilint.catalog.Value;

/** Writes values as literals that no setting of the session reads otherwise. */
public final class SqlLiteral {
    private SqlLiteral() {}

    public static String tsql(Value value, ColumnType type) {
        // Under some language settings, these two types read 2024-06-01 as the sixth of January.
        boolean ambiguous = value.kind() == Value.Kind.DATE
                && (type.name().equals("DATETIME") || type.name().equals("SMALLDATETIME"));
        return ambiguous ? plain(value).replace("-", "") : plain(value);
    }

    /** A TIMESTAMP literal would have Oracle convert a DATE column. */
    public static String oracle(Value value) {
        if (value.kind() != Value.Kind.DATE) {
            return plain(value);
        }
        return value.position() % 1 == 0
                ? "DATE " + plain(value)
                : "TO_DATE(" + plain(value) + ", 'YYYY-MM-DD HH24:MI:SS')";
    }

    public static String string(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    private static String plain(Value value) {
        return value.kind() == Value.Kind.NUMBER ? value.text() : string(value.text());
    }
}
