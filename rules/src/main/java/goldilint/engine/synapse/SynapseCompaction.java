package goldilint.engine.synapse;

import goldilint.engine.SqlText;
import goldilint.engine.columnstore.ColumnstoreTable;
import goldilint.engine.columnstore.RebuildTarget;
import goldilint.finding.Fix;
import goldilint.source.Dialect;
import java.util.List;

/** ALTER INDEX on a Synapse columnstore. It has no MAXDOP option there, and REORGANIZE takes no options. */
record SynapseCompaction(ColumnstoreTable store, SynapseColumnstores engine) {
    Fix fix() {
        Fix.Alternative rebuild = rebuild();
        return new Fix(Fix.Kind.SCHEMA, rebuild.action(), rebuild.sql(), rebuild.cost(), List.of());
    }

    List<Fix.Alternative> alternatives() {
        return List.of(rebuild(), reorganize());
    }

    /** Too small a grant trims the new rowgroups again. */
    private Fix.Alternative rebuild() {
        return new Fix.Alternative(
                "Rebuild the index in place; run it under resource class " + SynapseColumnstores.LARGEST_CLASS + ".",
                alterIndex() + engine.directive(store, RebuildTarget.sortedBy(store.sortKey())) + " REBUILD;",
                "The table is offline during the build, and keeps its name, permissions and statistics."
                        + (store.index().order().isEmpty()
                                ? ""
                                : " It keeps its ORDER, but the sort uses tempdb and has no MAXDOP option, so "
                                        + "rowgroups overlap more than they would after a CTAS."));
    }

    private Fix.Alternative reorganize() {
        return new Fix.Alternative(
                "To keep the table online, try REORGANIZE first.",
                alterIndex() + " REORGANIZE;",
                "Microsoft documents that it merges rowgroups and removes deleted rows on SQL Server, but not "
                        + "on Synapse, so export the statistics again to see what it did."
                        + (store.isSorted() ? " It does not re-sort." : ""));
    }

    /** Synapse makes up the name of an index that CREATE TABLE builds. */
    private String alterIndex() {
        return "ALTER INDEX ALL ON " + SqlText.name(Dialect.SYNAPSE, store.name());
    }
}
