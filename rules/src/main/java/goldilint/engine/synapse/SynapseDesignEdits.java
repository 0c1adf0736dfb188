package goldilint.engine.synapse;

import goldilint.catalog.Columnstore;
import goldilint.catalog.DdlSpans;
import goldilint.catalog.DdlSpans.Clause;
import goldilint.catalog.Distribution;
import goldilint.catalog.Index;
import goldilint.catalog.Table;
import goldilint.engine.DdlEdits;
import goldilint.engine.columnstore.ColumnstoreTable;
import goldilint.engine.columnstore.RebuildTarget;
import goldilint.engine.tsql.RebuildScript;
import goldilint.source.SourceSpan;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Writes a design into the statement that creates a Synapse table. The options that do not change stay as written. */
record SynapseDesignEdits(ColumnstoreTable store, RebuildTarget target, SynapseColumnstores engine) {
    /** For a table that no procedure reloads. */
    DdlEdits ofOwnDdl() {
        Table table = store.table();
        DdlEdits edits = new DdlEdits(table);
        if (target.distribution() == null && !changesStorage() && !changesOrder() && target.keepsPartitions()) {
            return edits;
        }
        edits.require(table.switchPartners().isEmpty());
        Columnstore index = table.columnstore();
        Index tree = table.clusteredIndex();
        boolean builtLater =
                (index != null && !index.statement().equals(table.span())) || (tree != null && tree.name() != null);
        if (builtLater && index != null && !changesStorage() && changesOrder()) {
            edits.in(index.statement(), in -> {
                order(edits, in);
                in.of(Clause.ORDER).ifPresent(at -> edits.setDirective(in, at, engine.directive(store, target)));
            });
        }
        edits.require(!builtLater || !changesStorage());
        edits.inCreate(in -> {
            Distribution distribution = target.distribution();
            edits.requireColumns(in, distribution == null ? List.of() : distribution.columns());
            edits.requireColumns(in, builtLater ? List.of() : target.key());
            options(edits, in, !builtLater);
            if (table.loads().query() != null && SynapseCopy.isSerial(target) && !builtLater) {
                serial(edits, in);
            }
        });
        return edits;
    }

    void options(DdlEdits edits, DdlSpans in, boolean holdsStorage) {
        TableOptions options = new TableOptions(store, target);
        Map<Clause, String> changed = new EnumMap<>(Clause.class);
        if (target.distribution() != null) {
            changed.put(Clause.DISTRIBUTION, options.distribution());
        }
        if (changesStorage()
                || (holdsStorage && changesOrder() && in.of(Clause.ORDER).isEmpty())) {
            changed.put(Clause.STORAGE, options.storage());
            // An ORDER that is an option of its own would be left behind.
            in.of(Clause.ORDER)
                    .ifPresent(order -> edits.require(in.of(Clause.STORAGE)
                            .filter(storage -> storage.contains(order))
                            .isPresent()));
        } else if (holdsStorage && changesOrder()) {
            order(edits, in);
        }
        Optional<SourceSpan> partitions = in.of(Clause.PARTITION);
        if (!target.keepsPartitions() && store.partitionCount() > 1) {
            edits.require(partitions.isPresent());
        }
        if (target.mergesPartitions()) {
            options.partitions().ifPresent(sql -> changed.put(Clause.PARTITION, sql));
        } else if (target.dropsPartitions() && partitions.isPresent()) {
            if (in.of(Clause.PARTITION_COMMA).isPresent()) {
                edits.delete(in, in.of(Clause.PARTITION_COMMA).orElseThrow());
                edits.delete(in, partitions.orElseThrow());
            } else {
                changed.remove(Clause.STORAGE);
                changed.put(Clause.PARTITION, options.storage());
            }
        }
        List<String> added = new ArrayList<>();
        changed.forEach((clause, sql) ->
                in.of(clause).ifPresentOrElse(span -> edits.replace(in, span, sql), () -> added.add(sql)));
        edits.addOptions(in, added);
        if (holdsStorage || target.distribution() != null) {
            in.of(Clause.WITH).ifPresent(with -> edits.setDirective(in, with, engine.directive(store, target)));
        }
    }

    /** MAXDOP is a hint of the query of a CTAS. */
    static void serial(DdlEdits edits, DdlSpans in) {
        if (in.of(Clause.MAXDOP).isPresent()) {
            edits.set(in, Clause.MAXDOP, "1");
        } else if (in.of(Clause.HINTS).isPresent()) {
            edits.set(in, Clause.HINTS, "(MAXDOP 1, ");
        } else {
            edits.replace(in, in.statement().span().after(), in.indented("\nOPTION (MAXDOP 1)"));
        }
    }

    private void order(DdlEdits edits, DdlSpans in) {
        edits.require(target.sorts());
        edits.set(in, Clause.ORDER, RebuildScript.orderClause(target, ""));
    }

    private boolean changesStorage() {
        return target.columnstore() != (store.table().columnstore() != null);
    }

    private boolean changesOrder() {
        return target.columnstore()
                && !changesStorage()
                && !target.key().equals(store.index().order());
    }
}
