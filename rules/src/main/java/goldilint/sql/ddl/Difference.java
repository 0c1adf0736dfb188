package goldilint.sql.ddl;

import goldilint.catalog.Column;
import goldilint.catalog.ColumnType;
import goldilint.catalog.Columns;
import goldilint.catalog.Columnstore;
import goldilint.catalog.Degree;
import goldilint.catalog.Partitioning;
import goldilint.catalog.Table;
import goldilint.source.Spelling;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Says how two definitions of one table differ in what the rules care about. */
final class Difference {
    private Difference() {}

    static Optional<String> between(Table used, Table other) {
        return inColumns(used.columns(), other.columns())
                .or(() -> in("storage", Spelling.of(used.storage()), Spelling.of(other.storage())))
                .or(() -> in(
                        "compression",
                        Spelling.of(used.compression().value()),
                        Spelling.of(other.compression().value())))
                .or(() -> in("PCTFREE", used.pctfree().value(), other.pctfree().value()))
                .or(() -> in("the degree", degree(used), degree(other)))
                .or(() -> in("the distribution", distribution(used), distribution(other)))
                .or(() -> in("the columnstore order", order(used), order(other)))
                .or(() -> in("the partitioning", partitioning(used), partitioning(other)));
    }

    private static Optional<String> inColumns(Columns used, Columns other) {
        for (Column column : used.all()) {
            Optional<Column> twin = other.find(column.name());
            if (twin.isEmpty() && other.isComplete()) {
                return onlyOneHas(column);
            }
            if (twin.isPresent()
                    && isKnown(column)
                    && isKnown(twin.get())
                    && !spelled(column).equals(spelled(twin.get()))) {
                return in("column " + column.name(), column.type(), twin.get().type());
            }
        }
        return other.all().stream()
                .filter(column -> used.isComplete() && used.find(column.name()).isEmpty())
                .findFirst()
                .flatMap(Difference::onlyOneHas);
    }

    /** INTEGER is another word for INT. */
    private static ColumnType spelled(Column column) {
        return column.type().name().equals("INTEGER") ? ColumnType.parse("INT") : column.type();
    }

    private static boolean isKnown(Column column) {
        return !column.type().equals(ColumnType.UNKNOWN);
    }

    private static Optional<String> onlyOneHas(Column column) {
        return Optional.of("only one has column " + column.name());
    }

    private static Optional<String> in(String property, Object used, Object other) {
        return used.toString().equalsIgnoreCase(other.toString())
                ? Optional.empty()
                : Optional.of(property + " is " + used + " in one and " + other + " in the other");
    }

    private static String degree(Table table) {
        Degree degree = table.degree().value();
        return degree.isDefault() ? "DEFAULT" : Integer.toString(degree.servers());
    }

    private static String distribution(Table table) {
        return Objects.toString(table.distribution(), "none");
    }

    private static String order(Table table) {
        Columnstore columnstore = table.columnstore();
        return columnstore == null || columnstore.order().isEmpty() ? "none" : String.join(", ", columnstore.order());
    }

    private static String partitioning(Table table) {
        Partitioning scheme = table.partitioning();
        return scheme == null
                ? "none"
                : scheme.method() + bracketed(scheme.columns()) + " with "
                        + scheme.partitions().size() + " partitions";
    }

    private static String bracketed(List<String> names) {
        return names.isEmpty() ? "" : " (" + String.join(", ", names) + ")";
    }
}
