package goldilint.rule.plan;

import goldilint.algebra.Query;
import goldilint.algebra.QueryBlock;
import goldilint.algebra.RowSource;
import goldilint.algebra.TableUse;
import goldilint.catalog.Column;
import goldilint.catalog.ColumnType;
import goldilint.catalog.Columns;
import goldilint.catalog.Index;
import goldilint.catalog.ObjectName;
import goldilint.catalog.Storage;
import goldilint.catalog.Table;
import goldilint.source.Dialect;
import goldilint.source.SourceSpan;
import java.util.List;
import java.util.Set;

/** Tables of unknown size that stand in for those which the catalog lacks, so that a note can name a size. */
final class StandIns {
    /** A row of about a hundred bytes. */
    private static final Columns COLUMNS =
            new Columns(Dialect.ORACLE, List.of(Column.plain("ROW", new ColumnType("CHAR", 100, null), true)), false);

    private StandIns() {}

    static Table table(ObjectName name, SourceSpan span, List<Index> indexes) {
        return Table.bare(name, span, COLUMNS, Storage.HEAP, Set.of(Table.Trait.ASSUMED), null, indexes);
    }

    /** The query with a stand-in for each local table that it names and the catalog lacks. */
    static Query in(Query query) {
        return query.withBlocks(QueryBlock.map(
                query.blocks(),
                block -> block.with(
                        block.sources().stream()
                                .map(source -> of(source, block.keyword()))
                                .toList(),
                        block.predicates())));
    }

    private static RowSource of(RowSource source, SourceSpan span) {

        if (source instanceof RowSource.Unknown unknown && unknown.name() != null && !unknown.remote()) {
            return TableUse.whole(
                    unknown.id(), unknown.alias(), unknown.group(), table(unknown.name(), span, List.of()), span);
        }
        return source;
    }
}
