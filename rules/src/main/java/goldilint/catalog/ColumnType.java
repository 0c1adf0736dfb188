package goldilint.catalog;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A column's data type.
 *
 * @param name the upper-case name without its arguments: {@code VARCHAR2}, {@code TIMESTAMP WITH TIME ZONE}
 * @param size the length or precision, or {@link #MAX}
 */
public record ColumnType(
        String name, @Nullable Integer size, @Nullable Integer scale) {
    public static final int MAX = -1;
    public static final ColumnType UNKNOWN = new ColumnType("UNKNOWN", null, null);

    private static final int MOST_DIGITS = 9;
    private static final Set<String> INTEGERS = Set.of("TINYINT", "SMALLINT", "INT", "INTEGER", "BIGINT");

    public enum Family {
        NUMBER,
        DATE,
        TEXT,
        BINARY,
        LARGE_OBJECT,
        OTHER
    }

    /** Reads upper-case text such as {@code DECIMAL(18,2)} or {@code VARCHAR2(10 CHAR)}. A size that is no number is absent. */
    public static ColumnType parse(String text) {
        int open = text.indexOf('(');
        int close = text.indexOf(')');
        if (open < 0 || close < open) {
            return new ColumnType(text.strip(), null, null);
        }
        int second = text.indexOf('(', close);
        String suffix =
                text.substring(close + 1, second < 0 ? text.length() : second).strip();
        String[] arguments = text.substring(open + 1, close).replace(" ", "").split(",", -1);
        return new ColumnType(
                (text.substring(0, open).strip() + " " + suffix).strip(),
                arguments[0].equals("MAX") ? Integer.valueOf(MAX) : leadingNumber(arguments[0]),
                arguments.length > 1 ? leadingNumber(arguments[1]) : null);
    }

    public Family family() {
        if (size != null && size == MAX) {
            return Family.LARGE_OBJECT;
        }
        return switch (name) {
            case "NUMBER",
                    "NUMERIC",
                    "DECIMAL",
                    "DEC",
                    "INTEGER",
                    "INT",
                    "BIGINT",
                    "SMALLINT",
                    "TINYINT",
                    "BIT",
                    "MONEY",
                    "SMALLMONEY",
                    "FLOAT",
                    "REAL",
                    "DOUBLE PRECISION",
                    "BINARY_FLOAT",
                    "BINARY_DOUBLE" -> Family.NUMBER;
            case "DATE",
                    "DATETIME",
                    "DATETIME2",
                    "SMALLDATETIME",
                    "DATETIMEOFFSET",
                    "TIME",
                    "TIMESTAMP",
                    "TIMESTAMP WITH TIME ZONE",
                    "TIMESTAMP WITH LOCAL TIME ZONE" -> Family.DATE;
            case "CHAR", "NCHAR", "VARCHAR", "VARCHAR2", "NVARCHAR", "NVARCHAR2", "SYSNAME" -> Family.TEXT;
            case "RAW", "BINARY", "VARBINARY", "UNIQUEIDENTIFIER", "ROWVERSION" -> Family.BINARY;
            case "CLOB",
                    "NCLOB",
                    "BLOB",
                    "BFILE",
                    "LONG",
                    "LONG RAW",
                    "XMLTYPE",
                    "JSON",
                    "XML",
                    "TEXT",
                    "NTEXT",
                    "IMAGE" -> Family.LARGE_OBJECT;
            default -> Family.OTHER;
        };
    }

    public boolean isInteger() {
        return INTEGERS.contains(name);
    }

    @Override
    public String toString() {
        if (size == null && scale == null) {
            return name;
        }
        String first = size == null ? "*" : size == MAX ? "MAX" : size.toString();
        return name + "(" + first + (scale == null ? "" : "," + scale) + ")";
    }

    private static @Nullable Integer leadingNumber(String text) {
        int start = text.startsWith("-") ? 1 : 0;
        int end = start;
        while (end < text.length() && end - start < MOST_DIGITS && Character.isDigit(text.charAt(end))) {
            end++;
        }
        return end == start ? null : Integer.valueOf(text.substring(0, end));
    }
}
