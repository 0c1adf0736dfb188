package goldilint.engine.tsql;

import goldilint.algebra.SqlLiteral;
import goldilint.catalog.Column;
import goldilint.catalog.ColumnType;
import goldilint.catalog.Constraint;
import goldilint.catalog.Index;
import goldilint.catalog.ObjectName;
import goldilint.catalog.RebuiltDirective;
import goldilint.catalog.Table;
import goldilint.catalog.TableStats;
import goldilint.catalog.Value;
import goldilint.engine.SqlText;
import goldilint.engine.columnstore.ColumnstoreTable;
import goldilint.engine.columnstore.RebuildTarget;
import goldilint.estimate.ColumnKind;
import goldilint.finding.Fix;
import goldilint.source.Dialect;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The SQL and the wording of a rebuild that are the same on both platforms. */
public final class RebuildScript {
    /** Both platforms quote names alike. */
    private static final Dialect DIALECT = Dialect.SQLSERVER;

    /** Of the 128 characters that a name may have, the rest are left for a prefix and a suffix. */
    private static final int LONGEST_STEM = 110;

    private RebuildScript() {}

    /** Reads as in "a columnstore with 6 partitions, ordered by sale_date". */
    public static String describe(ColumnstoreTable store, RebuildTarget target, List<String> rowstoreKey) {
        if (!target.columnstore()) {
            return rowstoreKey.isEmpty() ? "a heap" : "a clustered index";
        }
        String partitions = target.keepsPartitions()
                ? ""
                : target.dropsPartitions()
                        ? " without partitions"
                        : " with " + target.partitionsOf(store) + " partitions";
        String order = target.sorts() ? " ordered by " + target.keyText() : "";
        return "a " + (partitions.isEmpty() && order.isEmpty() ? "new " : "") + "columnstore" + partitions
                + (partitions.isEmpty() || order.isEmpty() ? "" : ",") + order;
    }

    /** What the rebuild changes besides the figures; each sentence has a space before it. */
    public static String remarks(ColumnstoreTable store, RebuildTarget target, String onNewPartitions) {
        StringBuilder remarks = new StringBuilder();
        if (!target.keepsPartitions() && store.partitionCount() > 1) {
            remarks.append(
                            " A filter on a short period then covers more rows, and loads that switch partitions must change.")
                    .append(onNewPartitions);
        }
        if (target.sorts()) {
            remarks.append(" Later loads are not merged into this order, so rebuild from time to time.");
            boolean mayArriveInOrder = !store.isSorted()
                    && store.arrival().isAssumed()
                    && store.measuredRowgroups() == null
                    && ColumnKind.holdsDates(store.column(target.key().get(0)));
            if (mayArriveInOrder) {
                remarks.append(
                        " If rows already arrive in date order there is little to gain: set load_order in the snapshot.");
            }
        }
        return remarks.toString();
    }

    /** What the table was arranged by before, so that the same filters stay quick; or else its key, if it has one. */
    public static List<String> rowstoreKey(ColumnstoreTable store) {
        Stream<List<String>> arranged = store.arrangedColumns().stream().map(List::of);
        Stream<List<String>> keys =
                store.table().constraints().stream().filter(Constraint::isKey).map(Constraint::columns);
        return Stream.concat(arranged, keys).findFirst().orElse(List.of());
    }

    /** The {@link RebuiltDirective}, with a space before it. Empty where the rebuild makes nothing in the snapshot untrue. */
    public static String directive(ColumnstoreTable store, RebuildTarget target, boolean underLargestClass) {
        TableStats stats = store.stats();
        boolean withoutPartitions = !stats.partitions().isEmpty()
                && (target.dropsPartitions() || store.directive().withoutPartitions());
        String words = RebuiltDirective.words(underLargestClass, withoutPartitions, stats.rowgroups());
        boolean needed = target.columnstore() && (!words.isEmpty() || stats.loadBatchRows() != null);
        String moved = target.distribution() == null || stats.distributionRows().isEmpty()
                ? ""
                : RebuiltDirective.REDISTRIBUTED;
        return needed || !moved.isEmpty() ? " /* goldilint: rebuilt" + moved + words + " */" : "";
    }

    public static String orderClause(RebuildTarget target, String before) {
        return target.sorts() ? before + "ORDER (" + SqlText.names(DIALECT, target.key()) + ")" : "";
    }

    public static String keptBoundaries(ColumnstoreTable store, String column, RebuildTarget target) {
        ColumnType type = store.column(column).type();
        List<Value> boundaries = store.boundaries();
        String kept = IntStream.iterate(0, at -> at < boundaries.size(), at -> at + target.mergeFactor())
                .mapToObj(at -> SqlLiteral.tsql(boundaries.get(at), type))
                .collect(Collectors.joining(", "));
        return "RANGE " + (store.boundaryGoesRight() ? "RIGHT" : "LEFT") + " FOR VALUES (" + kept + ")";
    }

    /** Why no script can safely change the table's partitions or storage, if anything that both platforms share says so. */
    public static Optional<String> obstacle(ColumnstoreTable store, RebuildTarget target) {
        List<ObjectName> partners = store.table().switchPartners();
        if (!partners.isEmpty()) {
            return Optional.of(
                    "It switches partitions with " + listed(partners)
                            + ". Both sides need the same index and boundaries, and the load names partitions by number: change them together.");
        }
        if (target.dropsPartitions() || target.keepsPartitions()) {
            return Optional.empty();
        }
        if (!Objects.equals(store.partitioning(), store.deployedPartitioning())) {
            return Optional.of(
                    "Its partitions in the snapshot differ from those in the DDL: make the two agree first.");
        }
        return store.mayPrintBoundaries()
                ? Optional.empty()
                : Optional.of("Its partition boundaries are values from the database, which reports leave out: keep "
                        + "the first, and then one in every "
                        + target.mergeFactor() + ".");
    }

    /** A fix for which no safe script can be written. Its SQL is only a comment. */
    public static Fix byHand(String target, String obstacle, String remarks) {
        return new Fix(
                        Fix.Kind.SCHEMA,
                        "Rebuild the table by hand as " + target + ". " + obstacle,
                        "-- No safe script can be written for this change.",
                        "Needs space for a second copy, and loads must pause." + remarks,
                        List.of())
                .marked(Fix.Safety.BY_HAND);
    }

    /** For a table that a procedure makes anew, where its statement cannot be edited safely. */
    public static Fix inLoadByHand(ColumnstoreTable store, String target, String obstacle) {
        return new Fix(
                Fix.Kind.REWRITE,
                "Change the load at " + store.table().designedAt() + " by hand, so that it builds " + target + ". "
                        + obstacle,
                "-- No safe edit can be written for this change.",
                "The next load would undo a one-off rebuild.",
                List.of());
    }

    /** A script that makes partition functions can run only once, so it has no place in a procedure. */
    public static Fix afterEachLoad(ColumnstoreTable store, RebuildTarget target, Fix once) {
        return target.mergesPartitions()
                ? inLoadByHand(store, describe(store, target, List.of()), "It needs a new partition scheme.")
                : new Fix(
                        Fix.Kind.REWRITE,
                        "Add this to the end of the load at " + store.table().designedAt()
                                + ", because each load would undo a one-off rebuild. " + once.action(),
                        once.sql(),
                        once.cost(),
                        List.of());
    }

    /** Stops a script that would merge away partitions of which it does not know. */
    public static String partitionCheck(ColumnstoreTable store, RebuildTarget target) {
        return target.mergesPartitions()
                ? stopIf(
                        "(SELECT COUNT(*) FROM sys.partitions WHERE object_id = "
                                + objectId(store.name()) + " AND index_id < 2) <> "
                                + store.partitionCount(),
                        "The partitions of the table differ from those that this script expects. Export the "
                                + "statistics and check again.")
                : "";
    }

    public static String stopIf(String condition, String message) {
        return "IF " + condition + "\n  THROW 50000, " + SqlLiteral.string(message) + ", 1;\n";
    }

    public static String objectId(ObjectName table) {
        return "OBJECT_ID(N" + SqlLiteral.string(SqlText.name(DIALECT, table)) + ")";
    }

    public static String listed(List<ObjectName> names) {
        return names.stream().map(ObjectName::toString).collect(Collectors.joining(", "));
    }

    public static Fix.Alternative onePartition(ColumnstoreTable store, String options, String cost) {
        String name = store.index().name();
        return new Fix.Alternative(
                "Rebuild only the partitions that loads have touched, one at a time.",
                "ALTER INDEX " + (name == null ? "ALL" : SqlText.name(DIALECT, name)) + " ON "
                        + SqlText.name(DIALECT, store.name()) + " REBUILD PARTITION = "
                        + store.partitionCount() + options + ";",
                "Each partition is offline while it is sorted." + cost);
    }

    /** A name for a table's first columnstore that none of its indexes has. */
    public static String unusedIndexName(Table table, String prefix) {
        return unusedName(
                prefix + "_" + stem(table.name().name()),
                name -> table.indexes().stream()
                        .map(Index::name)
                        .anyMatch(taken -> taken != null && taken.name().equalsIgnoreCase(name)));
    }

    /** The name itself or, if that is taken, with the first number that is free. */
    public static String unusedName(String wanted, Predicate<String> isTaken) {
        String name = wanted;
        for (int attempt = 2; isTaken.test(name); attempt++) {
            name = wanted + attempt;
        }
        return name;
    }

    /** As much of a name as a longer one can be made from. */
    public static String stem(String name) {
        return name.substring(0, Math.min(name.length(), LONGEST_STEM));
    }

    /** From "CREATE COLUMNSTORE INDEX": no large object, rowversion, sql_variant or CLR type, nothing sparse or computed. */
    public static boolean fitsAnyColumnstore(Column column) {
        ColumnType type = column.type();
        return type.family() != ColumnType.Family.LARGE_OBJECT
                && type.family() != ColumnType.Family.OTHER
                && !type.name().equals("ROWVERSION")
                && Stream.of(Column.Trait.VIRTUAL, Column.Trait.PERSISTED, Column.Trait.SPARSE)
                        .noneMatch(column::is);
    }
}
