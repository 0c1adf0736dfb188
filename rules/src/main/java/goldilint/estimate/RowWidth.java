package goldilint.estimate;

import goldilint.catalog.Column;
import goldilint.catalog.ColumnType;
import goldilint.catalog.Table;
import goldilint.source.Origin;
import goldilint.source.Sourced;
import java.util.Collection;
import java.util.Optional;

/** The bytes that one column takes in a row: in an Oracle block, length byte included, or in a SQL Server page. */
public final class RowWidth {
    /** AVG_COL_LEN is rounded up to a whole byte, which says little of a column filled in fewer rows than this. */
    private static final double LEAST_NON_NULL_SHARE = 0.2;

    /** Assumed: text fills half its declared length, and a generous declaration says nothing beyond this. */
    private static final int LONGEST_TYPICAL_TEXT_BYTES = 40;

    /** Assumed: numbers seldom use more digits, whatever their precision allows. */
    private static final int MOST_TYPICAL_DIGITS = 10;

    private static final int LOB_LOCATOR_BYTES = 36;
    private static final int OTHER_BYTES = 11;

    /** Assumed, for an indexed expression or a column that the DDL lacks. */
    private static final double UNKNOWN_COLUMN_BYTES = 8;

    private RowWidth() {}

    /** The average over all rows, in which a NULL takes its length byte alone. */
    public static Sourced<Double> of(Table table, Column column) {
        if (column.is(Column.Trait.VIRTUAL)) {
            return new Sourced<>(0.0, Origin.DDL);
        }
        return Sourced.snapshotOr(
                table.stats().column(column.name()).averageBytes(),
                TableSize.isPaged(table)
                        ? inTsqlRow(column.type())
                        : 1 + valueBytes(column.type()) * new ColumnDistribution(table, column.name()).nonNullShare());
    }

    /** The average over the rows in which the column has a value. */
    public static double whenNotNull(Table table, Column column) {
        Double average = table.stats().column(column.name()).averageBytes();
        double filled = new ColumnDistribution(table, column.name()).nonNullShare();
        if (average == null || filled < LEAST_NON_NULL_SHARE || hasFixedWidth(column.type())) {
            return 1 + valueBytes(column.type());
        }
        return 1 + Math.max(1, (average - 1) / filled);
    }

    /** The bytes that some columns take together. */
    public static double of(Table table, Collection<String> columns) {
        double bytes = 0;
        for (String name : columns) {
            Optional<Column> column = table.columns().find(name);
            bytes += column.isPresent() ? of(table, column.get()).value() : UNKNOWN_COLUMN_BYTES;
        }
        return bytes;
    }

    /** The part of a row that some columns take. It is assumed unless they are all of it, or every column was measured. */
    public static Sourced<Double> shareOf(Table table, Collection<String> columns) {
        double all = 0;
        double chosen = 0;
        boolean measured = true;
        for (Column column : table.columns().all()) {
            Sourced<Double> bytes = of(table, column);
            all += bytes.value();
            chosen += columns.contains(column.name()) ? bytes.value() : 0;
            measured &= !bytes.isAssumed();
        }
        return new Sourced<>(all == 0 ? 0 : chosen / all, measured || chosen == all ? Origin.SNAPSHOT : Origin.ASSUMED);
    }

    /** A T-SQL value as a sort holds it; one of varying length is taken to be half full, up to a point. */
    public static int inTsqlSort(ColumnType type) {
        int size = type.size() == null || type.size() == ColumnType.MAX ? 30 : type.size();
        return switch (type.name()) {
            case "BIT", "TINYINT" -> 1;
            case "SMALLINT" -> 2;
            case "DATE" -> 3;
            case "INT", "INTEGER", "REAL", "SMALLMONEY", "SMALLDATETIME" -> 4;
            case "UNIQUEIDENTIFIER" -> 16;
            case "CHAR", "BINARY" -> size;
            case "NCHAR" -> 2 * size;
            case "VARCHAR", "VARBINARY" -> 2 + Math.min(size / 2, LONGEST_TYPICAL_TEXT_BYTES);
            case "NVARCHAR" -> 2 + Math.min(size, 2 * LONGEST_TYPICAL_TEXT_BYTES);
            default -> 8;
        };
    }

    /** A T-SQL value as a row stores it. */
    public static int inTsqlRow(ColumnType type) {
        Integer size = type.size();
        int timeBytes = size == null || size > 4 ? 5 : size > 2 ? 4 : 3;
        return switch (type.name()) {
            case "DECIMAL", "NUMERIC", "DEC" -> size == null ? 9 : size > 28 ? 17 : size > 19 ? 13 : size > 9 ? 9 : 5;
            case "TIME" -> timeBytes;
            case "DATETIME2" -> 3 + timeBytes;
            case "DATETIMEOFFSET" -> 5 + timeBytes;
            case "CHAR", "BINARY" -> size == null ? 1 : size;
            case "NCHAR" -> size == null ? 2 : 2 * size;
            case "FLOAT" -> size != null && size <= 24 ? 4 : 8;
            default -> inTsqlSort(type);
        };
    }

    /** Whether the column takes the same bytes whatever it is set to. */
    public static boolean isAlwaysOneWidth(Column column) {
        return !column.nullable() && hasFixedWidth(column.type());
    }

    private static boolean hasFixedWidth(ColumnType type) {
        return type.name().equals("DATE") || type.name().equals("CHAR");
    }

    private static double valueBytes(ColumnType type) {
        Integer size = type.size();
        return switch (type.name()) {
            case "DATE" -> 7;
            case "TIMESTAMP WITH TIME ZONE" -> 13;
            case "BINARY_FLOAT" -> 4;
            case "BINARY_DOUBLE" -> 8;
            case "BOOLEAN" -> 1;
            case "CHAR" -> size == null ? 1 : size;
            case "NCHAR" -> 2 * (size == null ? 1 : size);
            default -> typicalBytes(type.family(), size == null ? MOST_TYPICAL_DIGITS : size);
        };
    }

    private static double typicalBytes(ColumnType.Family family, int size) {
        return switch (family) {
            case NUMBER -> 1 + Math.ceil(Math.min(size, MOST_TYPICAL_DIGITS) / 2.0);
            case TEXT -> Math.min(Math.ceil(size / 2.0), LONGEST_TYPICAL_TEXT_BYTES);
            case BINARY -> Math.min(size, LONGEST_TYPICAL_TEXT_BYTES);
            case LARGE_OBJECT -> LOB_LOCATOR_BYTES;
            case DATE, OTHER -> OTHER_BYTES;
        };
    }
}
