package goldilint.engine.synapse;

import goldilint.catalog.Columnstore;
import goldilint.catalog.DdlSpans;
import goldilint.catalog.DdlSpans.Clause;
import goldilint.catalog.Distribution;
import goldilint.catalog.Index;
import goldilint.catalog.Reload;
import goldilint.catalog.Table;
import goldilint.engine.DdlEdits;
import goldilint.engine.columnstore.ColumnstoreTable;
import goldilint.engine.columnstore.RebuildTarget;
import goldilint.engine.tsql.RebuildScript;
import goldilint.finding.Fix;
import goldilint.source.Edit;
import goldilint.source.SourceSpan;
import goldilint.source.SqlFragment;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Gives a table another design in the procedures that make it anew, since their next run would undo a copy. */
record SynapseReload(ColumnstoreTable store, RebuildTarget target, SynapseColumnstores engine) {
    Fix fix() {
        if (target.equals(RebuildTarget.sortedBy(List.of())) && !store.isPlanned() && !store.isSorted()) {
            // The design is right, and the load leaves its rowgroups in a poor state.
            return RebuildScript.afterEachLoad(store, target, new SynapseCompaction(store, engine).fix());
        }
        String described = new SynapseRebuild(store, target, engine).described();
        List<Edit> edits = new ArrayList<>();
        List<String> sql = new ArrayList<>();
        for (Reload reload : store.table().loads().reloads()) {
            Optional<String> obstacle = obstacle(reload);
            List<Edit> own = obstacle.isPresent() ? List.of() : edits(reload);
            if (own.isEmpty()) {
                return RebuildScript.inLoadByHand(
                        store, described, obstacle.orElse("Its statement cannot be edited automatically."));
            }
            edits.addAll(own);
            sql.add(reload.statement().edited(own));
        }
        return new Fix(
                Fix.Kind.REWRITE,
                "Change the load to create the table as " + described
                        + (target.sorts()
                                ? ", and run it under resource class " + SynapseColumnstores.LARGEST_CLASS
                                : "")
                        + ". A one-off rebuild would not last, because the load recreates the table.",
                String.join("\n", sql),
                "It takes effect with the next load, and keeps the same rows and columns."
                        + (isSerial() ? " MAXDOP 1 makes each load slower." : ""),
                List.of(),
                edits);
    }

    /** MAXDOP is a hint of the query, so a table that is created empty cannot have it. */
    private boolean isSerial() {
        return SynapseCopy.isSerial(target) && engine.rebuildsSerially(store);
    }

    private Optional<String> obstacle(Reload reload) {
        Table table = store.table();
        Optional<String> shared = RebuildScript.obstacle(store, target);
        if (shared.isPresent()) {
            return shared;
        }
        if (!target.dropsPartitions() && table.exported().partitioning() != null) {
            return Optional.of("Its partitions in the snapshot differ from those that the load creates.");
        }
        Columnstore index = table.columnstore();
        if ((index != null && !table.loads().isReloadAt(index.statement()))
                || table.indexes().stream()
                        .anyMatch(each -> each.kind() == Index.Kind.CLUSTERED && each.name() != null)) {
            return Optional.of("A later statement builds its clustered index.");
        }
        Distribution distribution = target.distribution();
        return Stream.of(
                        target.columnstore() || index == null ? target.key() : RebuildScript.rowstoreKey(store),
                        distribution == null ? List.<String>of() : distribution.columns())
                .flatMap(List::stream)
                .filter(column -> reload.columns().isComplete()
                        && reload.columns().find(column).isEmpty())
                .findFirst()
                .map(column -> "The load does not create the column " + column + ".");
    }

    private List<Edit> edits(Reload reload) {
        DdlSpans in = reload.spans();
        DdlEdits edits = new DdlEdits(store.table(), List.of(in));
        String options = new TableOptions(store, target).withClause();
        String directive = engine.directive(store, target);
        SourceSpan with = in.of(Clause.WITH).orElse(null);
        SourceSpan into = in.of(Clause.INTO).orElse(null);
        if (with != null && !with.isEmpty() && isOnlyDesign()) {
            new SynapseDesignEdits(store, target, engine).options(edits, in, true);
        } else if (with != null) {
            edits.replace(in, with, in.indented((with.isEmpty() ? "\n" : "") + options + directive));
        } else if (into != null) {

            SqlFragment create = SqlFragment.of(in.inOwnCase("CREATE TABLE "))
                    .then(SqlFragment.copying(in.of(Clause.TABLE_NAME).orElseThrow()))
                    .then(in.inOwnCase(in.indented(directive + "\n" + options + "\nAS ")));
            edits.add(
                    in,
                    in.statement().sourceMap().replacing(in.statement().span().before(), create));
            edits.delete(in, into);
        } else {
            return List.of();
        }
        if (isSerial()) {
            SynapseDesignEdits.serial(edits, in);
        }
        return edits.toList();
    }

    /** Otherwise the options that the advice keeps may be written differently here, and all are restated. */
    private boolean isOnlyDesign() {
        return store.table().loads().reloads().size() == 1
                && store.table().exported().distribution() == null;
    }
}
