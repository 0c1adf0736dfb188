package goldilint.rule.rows;

import goldilint.algebra.Query;
import goldilint.algebra.Write;
import goldilint.catalog.Column;
import goldilint.catalog.Table;
import goldilint.catalog.Value;
import goldilint.estimate.ColumnDistribution;
import goldilint.estimate.RowWidth;
import goldilint.finding.Finding;
import goldilint.rule.TableWrites;
import goldilint.rule.TableWrites.Writer;
import goldilint.rule.Workload;
import goldilint.sim.BlockLayout;
import goldilint.sim.rows.RowKind;
import goldilint.sim.rows.RowLoad;
import goldilint.source.Prose;
import goldilint.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Infers row growth from the columns that every INSERT leaves empty and that UPDATEs fill or append to. */
final class FilledColumns {
    /** Shares of rows are rounded to this, so that a table has few kinds of row. */
    private static final double SHARE_STEP = 0.05;

    private static final int MOST_NAMED_COLUMNS = 6;

    private final Table table;
    private final Set<String> emptyAtInsert = new HashSet<>();

    /** One UPDATE, with the bytes that it adds to each column that no earlier one has grown. */
    private record GrowingUpdate(Statement statement, Map<Column, Double> addedBytes) {}

    private FilledColumns(Table table, List<Writer> inserts, List<Writer> updates) {
        this.table = table;
        if (!inserts.isEmpty()) {
            table.columns().all().stream()
                    .filter(column -> inserts.stream().allMatch(insert -> leavesEmpty(insert.write(), column)))
                    .forEach(column -> emptyAtInsert.add(column.name()));
        }
        table.triggers().stream()
                .filter(trigger -> trigger.events().contains("INSERT"))
                .forEach(trigger -> emptyAtInsert.removeAll(trigger.newColumns()));
        updates.stream()
                .filter(update -> inserts.stream().anyMatch(insert -> completes(update, insert)))
                .forEach(update ->
                        emptyAtInsert.removeAll(update.write().assignments().keySet()));
    }

    /** Empty if the statements show no growth. At most the given share of rows is ever updated. */
    static Optional<RowGrowth> growth(Workload workload, Table table, RowLoad steady, double updatedShare) {
        // What an error handler records reaches few rows.
        List<Writer> updates = TableWrites.of(workload, table, Write.Kind.UPDATE).stream()
                .filter(update -> !update.statement().context().errorHandler())
                .toList();
        if (updates.isEmpty() || !table.columns().isComplete()) {
            return Optional.empty();
        }
        List<Writer> inserts = liveInserts(workload, table);
        FilledColumns columns = new FilledColumns(table, inserts, updates);
        List<GrowingUpdate> growing = columns.growingUpdates(updates);
        RowLoad load = steady.withKinds(columns.kinds(growing, updatedShare));
        return load.grows()
                ? Optional.of(new RowGrowth(RowGrowth.Basis.STATEMENTS, load, related(inserts, growing)))
                : Optional.empty();
    }

    /**
     * Seed data, a VALUES list with nothing left to run time, says nothing of the rows that the application adds. An
     * INSERT that only draws on a sequence may be either, and counts where nothing else feeds the application's updates.
     */
    static List<Writer> liveInserts(Workload workload, Table table) {
        List<Writer> all = TableWrites.of(workload, table, Write.Kind.INSERT);
        List<Writer> live = all.stream()
                .filter(insert -> !insert.write().fromValues() || takesParameters(insert))
                .toList();
        if (!live.isEmpty()
                || TableWrites.of(workload, table, Write.Kind.UPDATE).stream()
                        .noneMatch(FilledColumns::takesParameters)) {
            return live;
        }
        return all.stream()
                .filter(insert -> insert.query().traits().contains(Query.Trait.NEXTVAL))
                .toList();
    }

    /** Later in the same routine, an UPDATE of the new row finds its block still open. */
    private static boolean completes(Writer update, Writer insert) {
        Statement first = insert.statement();
        Statement second = update.statement();
        return insert.write().fromValues()
                && first.span().file().equals(second.span().file())
                && first.span().end() <= second.span().start()
                && first.context().routine() == second.context().routine()
                && update.query().traits().contains(Query.Trait.PLSQL_VARIABLES);
    }

    private static boolean takesParameters(Writer writer) {
        Set<Query.Trait> traits = writer.query().traits();
        return writer.statement().context().stored()
                || traits.contains(Query.Trait.BINDS)
                || traits.contains(Query.Trait.PLSQL_VARIABLES);
    }

    private static boolean leavesEmpty(Write insert, Column column) {
        if (!column.nullable() || column.is(Column.Trait.IDENTITY) || column.is(Column.Trait.VIRTUAL)) {
            return false;
        }
        Write.Assigned value = insert.assignments().get(column.name());
        return value != null ? isNull(value) : column.defaultsToNull();
    }

    /** Oracle stores an empty string as NULL. */
    private static boolean isNull(Write.Assigned value) {
        Value constant = value.constant();
        return value.isNull() || (constant != null && constant.text().isEmpty());
    }

    private List<GrowingUpdate> growingUpdates(List<Writer> updates) {
        List<GrowingUpdate> growing = new ArrayList<>();
        Set<String> grown = new HashSet<>();
        for (Writer update : updates) {
            Map<Column, Double> added = new LinkedHashMap<>();
            for (Column column : table.columns().all()) {
                Write.Assigned value = update.write().assignments().get(column.name());
                if (value != null && grows(column, value) && grown.add(column.name())) {
                    added.put(column, valueBytes(column, value));
                }
            }
            if (!added.isEmpty()) {
                growing.add(new GrowingUpdate(update.statement(), added));
            }
        }
        return growing;
    }

    private boolean grows(Column column, Write.Assigned value) {
        return !isNull(value) && (value.appends() || emptyAtInsert.contains(column.name()));
    }

    /** Without its length byte. Appending is taken to supply half of a column that the INSERT began. */
    private double valueBytes(Column column, Write.Assigned value) {
        Value constant = value.constant();
        if (constant != null && column.type().name().contains("VARCHAR")) {
            return constant.text().length();
        }
        double filled = RowWidth.whenNotNull(table, column) - 1;
        return emptyAtInsert.contains(column.name()) ? filled : filled / 2;
    }

    /** A column that ends up filled in few rows is taken to be filled in rows that get all the commoner ones too. */
    private List<RowKind> kinds(List<GrowingUpdate> growing, double updatedShare) {
        TreeSet<Double> levels = new TreeSet<>(List.of(1.0));
        growing.forEach(
                update -> update.addedBytes().keySet().forEach(column -> levels.add(reach(column, updatedShare))));
        List<RowKind> kinds = new ArrayList<>();
        double below = 0;
        for (double level : levels.tailSet(0.0, false)) {
            Map<String, Double> added = new HashMap<>();
            List<Integer> sizes = new ArrayList<>(List.of(rowBytes(growing, added)));
            for (GrowingUpdate update : growing) {
                int before = added.size();
                update.addedBytes().forEach((column, bytes) -> {
                    if (reach(column, updatedShare) >= level) {
                        added.put(column.name(), bytes);
                    }
                });
                if (added.size() > before) {
                    sizes.add(rowBytes(growing, added));
                }
            }
            kinds.add(new RowKind(level - below, sizes, RowKind.AFTER_LOAD));
            below = level;
        }
        return kinds;
    }

    private double reach(Column column, double updatedShare) {
        double share = Math.min(updatedShare, new ColumnDistribution(table, column.name()).nonNullShare());
        return Math.rint(share / SHARE_STEP) / Math.rint(1 / SHARE_STEP);
    }

    /** A NULL takes one byte, and none at the end of the row. */
    private int rowBytes(List<GrowingUpdate> growing, Map<String, Double> added) {
        Map<String, Double> toCome = new HashMap<>();
        growing.forEach(update -> update.addedBytes().forEach((column, bytes) -> toCome.put(column.name(), bytes)));
        double bytes = BlockLayout.ROW_HEADER_BYTES;
        int pendingNulls = 0;
        for (Column column : table.columns().all()) {
            boolean empty = emptyAtInsert.contains(column.name());
            if (empty && !added.containsKey(column.name())) {
                pendingNulls++;
                continue;
            }
            double inserted = empty
                    ? 1
                    : Math.max(0, RowWidth.of(table, column).value() - toCome.getOrDefault(column.name(), 0.0));
            bytes += pendingNulls + inserted + added.getOrDefault(column.name(), 0.0);
            pendingNulls = 0;
        }
        return (int) Math.round(bytes);
    }

    private static List<Finding.Related> related(List<Writer> inserts, List<GrowingUpdate> growing) {
        return Stream.concat(
                        inserts.stream()
                                .map(insert ->
                                        new Finding.Related(insert.statement().span(), "inserts the rows")),
                        growing.stream()
                                .map(update ->
                                        new Finding.Related(update.statement().span(), describe(update))))
                .toList();
    }

    private static String describe(GrowingUpdate update) {
        return "fills " + Prose.firstFew(List.copyOf(update.addedBytes().keySet()), MOST_NAMED_COLUMNS, Column::name);
    }
}
