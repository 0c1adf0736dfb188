package goldilint.rule.rows;

import goldilint.algebra.Write;
import goldilint.catalog.Column;
import goldilint.catalog.Table;
import goldilint.catalog.TableStats;
import goldilint.catalog.TableStats.Modifications;
import goldilint.engine.oracle.OracleRebuild;
import goldilint.estimate.RowWidth;
import goldilint.estimate.TableSize;
import goldilint.finding.Finding;
import goldilint.rule.TableWrites;
import goldilint.rule.Workload;
import goldilint.sim.BlockLayout;
import goldilint.sim.rows.GrowthFit;
import goldilint.sim.rows.RowKind;
import goldilint.sim.rows.RowLoad;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * How a table's rows grow, and how we know.
 *
 * @param related the statements from which it was inferred
 */
record RowGrowth(Basis basis, RowLoad load, List<Finding.Related> related) {
    /** From the most trusted to the least. */
    enum Basis {
        SNAPSHOT,
        CHAIN_COUNT,
        STATEMENTS,
        /** Rows are seen to arrive, and no update that could grow them. */
        NO_GROWTH_SEEN,
        UNKNOWN
    }

    /** Below this, the shares that a snapshot lists are taken to cover every row. */
    private static final double ROUNDING = 1e-9;

    static RowGrowth of(Workload workload, Table table, TableSize size, PctfreeSetting setting) {
        RowLoad steady = steadyLoad(table, size, setting);
        if (!table.stats().growth().isEmpty()) {
            return new RowGrowth(Basis.SNAPSHOT, steady.withKinds(listedKinds(table)), List.of());
        }
        double chainedShare = migratedShareByChainCount(table, size, setting, steady);
        if (chainedShare > 0) {
            double updatedShare = Math.max(chainedShare, updatedShare(table));
            RowLoad fitted = GrowthFit.toMigratedShare(steady, setting.pctfree(), chainedShare, updatedShare);
            return new RowGrowth(Basis.CHAIN_COUNT, fitted, List.of());
        }
        return FilledColumns.growth(workload, table, steady, updatedShare(table))
                .orElseGet(() -> new RowGrowth(
                        showsNoGrowth(workload, table) ? Basis.NO_GROWTH_SEEN : Basis.UNKNOWN, steady, List.of()));
    }

    private static RowLoad steadyLoad(Table table, TableSize size, PctfreeSetting setting) {
        long storedColumns = table.columns().all().stream()
                .filter(column -> !column.is(Column.Trait.VIRTUAL))
                .count();
        return new RowLoad(
                size.layout(),
                Math.round(size.rows().value() * setting.tableShare().value()),
                (int) storedColumns,
                List.of(RowKind.fixed(1, (int) Math.round(size.rowBytes().value()))));
    }

    private static List<RowKind> listedKinds(Table table) {
        List<RowKind> kinds = new ArrayList<>();
        double unlisted = 1;
        for (TableStats.Growth growth : table.stats().growth()) {
            long delayRows = Objects.requireNonNullElse(growth.delayRows(), RowKind.AFTER_LOAD);
            kinds.add(new RowKind(growth.share(), growth.sizes(), delayRows));
            unlisted -= growth.share();
        }
        if (unlisted > ROUNDING) {
            kinds.add(RowKind.fixed(unlisted, kinds.get(0).insertBytes()));
        }
        return kinds;
    }

    /** CHAIN_CNT also counts rows that are too long or too wide for one piece, and outlives a change of PCTFREE. */
    private static double migratedShareByChainCount(
            Table table, TableSize size, PctfreeSetting setting, RowLoad steady) {
        Long chained = table.stats().chainedRows();
        if (chained == null || size.rows().isAssumed() || size.rows().value() == 0 || updatedShare(table) == 0) {
            return 0;
        }
        boolean mayBeChained = steady.columns() > BlockLayout.COLUMNS_PER_PIECE
                || size.rowBytes().value() > size.layout().usableBytes() / 2.0
                || !OracleRebuild.canMove(table);
        Integer pctfreeThen = table.stats().pctfree();
        boolean samePctfree = pctfreeThen == null
                ? setting.segment().pctfreeSetAt().equals(table.span())
                : pctfreeThen == setting.pctfree();
        return mayBeChained || !samePctfree
                ? 0
                : Math.min(1, (double) chained / size.rows().value());
    }

    /** With fewer updates than inserts, not every row can have grown. */
    private static double updatedShare(Table table) {
        Modifications counted = table.stats().modifications();
        return counted == null || counted.inserts() == 0
                ? 1
                : Math.min(1, (double) counted.updates() / counted.inserts());
    }

    private static boolean showsNoGrowth(Workload workload, Table table) {
        Modifications counted = table.stats().modifications();
        boolean inserted = (counted != null && counted.inserts() > 0)
                || !FilledColumns.liveInserts(workload, table).isEmpty();
        List<TableWrites.Writer> updates = TableWrites.of(workload, table, Write.Kind.UPDATE);
        boolean updatedUnseen = updates.isEmpty() && TableWrites.isUpdated(workload, table);
        return inserted
                && !updatedUnseen
                && table.stats().chainedRows() == null
                && updates.stream()
                        .flatMap(update -> update.write().assignments().keySet().stream())
                        .allMatch(name -> table.columns()
                                .find(name)
                                .filter(RowWidth::isAlwaysOneWidth)
                                .isPresent());
    }
}
