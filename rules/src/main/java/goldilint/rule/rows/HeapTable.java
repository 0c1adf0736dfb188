package goldilint.rule.rows;

import goldilint.advice.Assessment;
import goldilint.catalog.Storage;
import goldilint.catalog.Table;
import goldilint.estimate.TableSize;
import goldilint.finding.Finding;
import goldilint.rule.TableWrites;
import goldilint.rule.Workload;
import goldilint.sim.rows.RowLoad;
import goldilint.sim.rows.RowMigration;
import goldilint.sim.rows.SpaceUsage;
import goldilint.source.MissingInput;
import goldilint.source.Prose;
import goldilint.source.SourceSpan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One heap table, ready to be simulated under any PCTFREE. */
record HeapTable(
        Workload workload, Table table, TableSize size, PctfreeSetting setting, RowGrowth growth, RowMigration model) {
    private record HeapTables(List<HeapTable> all) {}

    /** Every heap table that has a PCTFREE of its own. */
    static List<HeapTable> allIn(Workload workload) {
        return find(workload, table -> true);
    }

    /** Those whose rows may grow, or that reserve more than usual. Of the others, not even the columns are read. */
    static Stream<HeapTable> judgedIn(Workload workload) {
        Predicate<Table> judged = table -> !table.stats().growth().isEmpty()
                || table.stats().chainedRows() != null
                || TableWrites.isUpdated(workload, table)
                || PctfreeWasted.isRaised(PctfreeSetting.of(table));
        return workload.study(HeapTables.class, each -> new HeapTables(find(each, judged))).all().stream();
    }

    /** Equal loads share one model. */
    private static List<HeapTable> find(Workload workload, Predicate<Table> wanted) {
        Map<RowLoad, RowMigration> models = new HashMap<>();
        List<HeapTable> all = new ArrayList<>();
        for (Table table : workload.catalog().tables()) {
            if (table.storage() == Storage.HEAP && !table.is(Table.Trait.IN_CLUSTER) && wanted.test(table)) {
                TableSize size = TableSize.of(table, workload.system());
                PctfreeSetting setting = PctfreeSetting.of(table);
                RowGrowth growth = RowGrowth.of(workload, table, size, setting);
                all.add(new HeapTable(
                        workload,
                        table,
                        size,
                        setting,
                        growth,
                        models.computeIfAbsent(growth.load(), RowMigration::new)));
            }
        }
        return all;
    }

    SpaceUsage current() {
        return model.at(setting.pctfree());
    }

    RowLoad load() {
        return model.load();
    }

    RowGrowth.Basis basis() {
        return growth.basis();
    }

    SourceSpan span() {
        return setting.segment().pctfreeSetAt();
    }

    boolean growthIsMeasured() {
        return basis() == RowGrowth.Basis.SNAPSHOT
                || (basis() == RowGrowth.Basis.CHAIN_COUNT && !size.rowBytes().isAssumed());
    }

    /** The updates are taken to follow the whole load, which the snapshot does not say. */
    boolean timingIsAssumed() {
        return load().grows()
                && (basis() != RowGrowth.Basis.SNAPSHOT
                        || table.stats().growth().stream()
                                .anyMatch(kind -> kind.delayRows() == null
                                        && Set.copyOf(kind.sizes()).size() > 1));
    }

    /** The guess, if any, that keeps a finding on this table a note. */
    @Nullable
    MissingInput guess() {
        return !growthIsMeasured() ? MissingInput.ROW_GROWTH : size.rows().isAssumed() ? MissingInput.TABLE_SIZE : null;
    }

    double bytesOf(double blocks) {
        return blocks * size.layout().blockBytes();
    }

    Finding finding(String rule, Assessment<PctfreeComparison> assessment, String message, Finding.Advice advice) {
        return new Finding(
                rule,
                assessment.severity(),
                span(),
                table.name(),
                message,
                advice,
                assessment.missing(),
                growth.related());
    }

    /** The clause by which a note names the size from which it matters. */
    String mattersFrom(double rows) {
        return guess() == null ? "" : "; this matters at about " + Prose.roughly(rows) + " rows or more";
    }

    /** A count beats the model that was fitted to it. */
    double migratedShare() {
        Long chained = table.stats().chainedRows();
        return basis() == RowGrowth.Basis.CHAIN_COUNT && chained != null
                ? Math.min(1, (double) chained / size.rows().value())
                : current().migratedShare();
    }
}
