package goldilint.stats.export;

import goldilint.catalog.TableStats;
import goldilint.catalog.TypedName;
import goldilint.source.SourceSpan;
import goldilint.stats.format.Entry;
import goldilint.stats.format.IndexKeys;
import goldilint.stats.format.Key;
import goldilint.stats.format.TableKeys;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers the rows of all listings that are about one table. */
final class TableRows {
    private final Entry table;
    private final List<Consumer<ColumnRows>> columnRows = new ArrayList<>();
    private final IndexRows indexes = new IndexRows();
    private final RowgroupRows rowgroups = new RowgroupRows();
    private final PartitionRows partitions = new PartitionRows();
    private final Map<Key<List<TypedName>>, SortedMap<Long, TypedName>> keys = new LinkedHashMap<>();
    private final List<Long> distributionRows = new ArrayList<>();
    private @Nullable ExportRow ownRow;
    private @Nullable Entry ownChanges;
    private @Nullable Entry partitionChanges;
    private boolean columnsDefined;
    private boolean columnsDeferred;

    TableRows(Entry table) {
        this.table = table;
    }

    Entry entry() {
        return table;
    }

    /** Rows on its columns. If any are deferred, all are read only when, and each time, the columns are asked for. */
    void columns(Header header, boolean deferred, Consumer<ColumnRows> rows) {
        columnsDefined |= header.has("COLUMN_ID") || header.has("DATA_TYPE");
        columnsDeferred |= deferred;
        columnRows.add(rows);
    }

    void frequent(ExportRow row) {
        columnRows.add(columns -> columns.frequent(row));
    }

    IndexRows indexes() {
        return indexes;
    }

    PartitionRows partitions() {
        return partitions;
    }

    RowgroupRows rowgroups() {
        return rowgroups;
    }

    void read(ExportRow row, Consumer<String> remarks) {
        row.refuseAsTwinOf(ownRow);
        ownRow = row;
        row.copy("NUM_ROWS", table, TableKeys.ROWS);
        row.copy("BLOCKS", table, TableKeys.BLOCKS);
        row.copy("AVG_ROW_LEN", table, TableKeys.ROW_BYTES);
        long chained = row.wholeOr("CHAIN_CNT", 0);
        row.set("CHAIN_CNT", table, TableKeys.CHAINED_ROWS, chained == 0 ? null : chained);
        row.copy("DEGREE", table, TableKeys.DEGREE);
        row.copy("BLOCK_SIZE", table, TableKeys.BLOCK_BYTES);
        row.set("CLUSTER_NAME", table, TableKeys.CLUSTER);
        row.flag(
                "DEPENDENCIES",
                table,
                TableKeys.ROW_DEPENDENCIES,
                row.word("DEPENDENCIES").equals("ENABLED"));
        Compressions.copy(row, table, TableKeys.COMPRESSION, remarks);
        row.set("DISTRIBUTION", table, TableKeys.DISTRIBUTION);
        row.set("PARTITION_SCHEME", table, TableKeys.PARTITION_SCHEME);
        row.set("PARTITION_RANGE", table, TableKeys.PARTITION_RANGE);
        storage(row);
    }

    /** Another file gives the table another row count. */
    boolean isRecountedBy(ExportRow row) {
        return ownRow != null
                && !row.follows(ownRow)
                && row.text("NUM_ROWS") != null
                && (table.has(TableKeys.ROWS) || !partitions.isEmpty())
                && !Objects.equals(row.whole("NUM_ROWS"), table.get(TableKeys.ROWS));
    }

    void partitioning(ExportRow row) {
        String method = row.word("PARTITIONING_TYPE");
        row.set(
                "PARTITIONING_TYPE",
                table,
                TableKeys.PARTITION_METHOD,
                List.of("RANGE", "LIST", "HASH").contains(method) ? method : "other");
        row.copy("DEF_PCT_FREE", table, TableKeys.PCTFREE);
    }

    void keyColumn(ExportRow row) {
        Key<List<TypedName>> key = switch (row.word("KEY_ROLE")) {
            case "", "PARTITION" -> TableKeys.PARTITION_COLUMNS;
            case "DISTRIBUTION" -> TableKeys.DISTRIBUTION_COLUMNS;
            case "ORDER" -> TableKeys.ORDER;
            case "COLUMNSTORE" -> TableKeys.COLUMNSTORE_COLUMNS;
            default -> throw row.error("KEY_ROLE: unknown value '" + row.cell("KEY_ROLE") + "'.");
        };
        SortedMap<Long, TypedName> names = keys.computeIfAbsent(key, absent -> new TreeMap<>());
        names.put(row.wholeOr("COLUMN_POSITION", names.size()), row.name("COLUMN_NAME"));
    }

    /** The dictionary may count a partitioned table's changes for the whole, for each partition, or both. */
    void modifications(ExportRow row, boolean ofPartition) {
        Entry changes = new Entry(TableKeys.Changes.SHAPE, row.span());
        for (Key<Long> key : TableKeys.Changes.COUNTS) {
            row.copy(key.name().toUpperCase(Locale.ROOT), changes, key);
            if (ofPartition && partitionChanges != null) {
                changes.put(key, changes.getOr(key, 0L) + partitionChanges.getOr(key, 0L));
            }
        }
        if (ofPartition) {
            partitionChanges = changes;
        } else {
            ownChanges = changes;
        }
    }

    void index(ExportRow row) {
        if (row.word("INDEX_TYPE").endsWith("COLUMNSTORE")) {
            row.set("INDEX_NAME", table, TableKeys.COLUMNSTORE_NAME, row.cell("INDEX_NAME"));
        } else {
            indexes.read(row);
        }
    }

    /** A distribution that the listing leaves out is empty. */
    void distribution(ExportRow row) {
        long id = row.wholeOr("DISTRIBUTION_ID", 0);
        long rows = row.wholeOr("DISTRIBUTION_ROWS", -1);
        if (id < 1 || id > TableKeys.DISTRIBUTIONS || rows < 0) {
            throw row.error("expected a DISTRIBUTION_ID from 1 to 60, and a count in DISTRIBUTION_ROWS.");
        }
        if (distributionRows.isEmpty()) {
            distributionRows.addAll(Collections.nCopies(TableKeys.DISTRIBUTIONS, 0L));
        }
        distributionRows.set((int) id - 1, rows);
    }

    void segment(ExportRow row) {
        Optional<TableStats.Range> range = SegmentValues.range(row);
        rowgroups.segment(row, range);
        TypedName name = row.name("COLUMN_NAME");
        SourceSpan span = row.span();
        columnRows.add(columns -> columns.widen(name, span, range));
    }

    /** A dump of ALL_TAB_COLUMNS also lists the columns of views, which have no statistics. */
    boolean looksLikeView() {
        return ownRow == null
                && partitions.isEmpty()
                && indexes.entries().isEmpty()
                && columnsDefined
                && !new ColumnRows(columnRows).haveStatistics();
    }

    /** A table that the export lists has no more of a thing than that thing's own listing shows. */
    Entry finish(Set<Listing> listings) {
        if (ownRow != null) {
            forgetWhatIsListed(listings);
        }
        keys.forEach((key, names) -> table.measure(key, List.copyOf(names.values())));
        if (listings.contains(Listing.KEY_COLUMNS)
                && table.has(TableKeys.COLUMNSTORE_NAME)
                && !table.has(TableKeys.ORDER)) {
            table.measure(TableKeys.ORDER, List.of());
        }
        table.put(TableKeys.MODIFICATIONS, ownChanges != null ? ownChanges : partitionChanges);
        if (listings.contains(Listing.INCLUDED_COLUMNS)) {
            indexes.entries().forEach(index -> index.measure(IndexKeys.INCLUDE, null));
        }
        table.put(TableKeys.INDEXES, indexes.entries());
        putColumns(table, columnRows, columnsDeferred);
        if (columnsDefined) {
            table.measure(TableKeys.COLUMNS, null);
        }
        table.put(TableKeys.ROWGROUPS, rowgroups.entry(() -> table.list(TableKeys.COLUMNS)));
        if (!distributionRows.isEmpty()) {
            table.measure(TableKeys.DISTRIBUTION_ROWS, List.copyOf(distributionRows));
        }
        partitions.putInto(table);
        return table;
    }

    /** Static, so that the entry holds on to no other rows. */
    private static void putColumns(Entry table, List<Consumer<ColumnRows>> rows, boolean deferred) {
        if (deferred) {
            table.defer(TableKeys.COLUMNS, () -> new ColumnRows(rows).entries());
        } else {
            table.put(TableKeys.COLUMNS, new ColumnRows(rows).entries());
        }
    }

    private void forgetWhatIsListed(Set<Listing> listings) {
        for (Listing listing : listings) {
            List<Key<?>> listed = switch (listing) {
                case MODIFICATIONS -> List.of(TableKeys.MODIFICATIONS);
                case ROWGROUPS, EACH_ROWGROUP -> List.of(TableKeys.ROWGROUPS);
                case DISTRIBUTIONS -> List.of(TableKeys.DISTRIBUTION_ROWS);
                case INDEXES -> List.of(TableKeys.INDEXES, TableKeys.COLUMNSTORE_NAME);
                case PARTITIONED_TABLES -> List.of(TableKeys.PARTITION_METHOD, TableKeys.PARTITIONS);
                case PARTITION_KEYS -> List.of(TableKeys.PARTITION_COLUMNS);
                case KEY_COLUMNS ->
                    List.of(
                            TableKeys.PARTITION_COLUMNS,
                            TableKeys.DISTRIBUTION_COLUMNS,
                            TableKeys.ORDER,
                            TableKeys.COLUMNSTORE_COLUMNS);
                default -> List.of();
            };
            listed.forEach(key -> table.measure(key, null));
        }
    }

    /** The dictionary shows PCT_FREE as 0 where it does not apply. */
    private void storage(ExportRow row) {
        String special = row.isYes("TEMPORARY")
                ? "temporary"
                : row.isYes("EXTERNAL") ? "external" : row.word("IOT_TYPE").equals("IOT") ? "iot" : null;
        Stream.of("TEMPORARY", "EXTERNAL", "IOT_TYPE")
                .forEach(column -> row.set(column, table, TableKeys.STORAGE, special));
        row.copy("STORAGE", table, TableKeys.STORAGE);
        row.set(
                "PCT_FREE",
                table,
                TableKeys.PCTFREE,
                special == null && row.text("CLUSTER_NAME") == null ? row.whole("PCT_FREE") : null);
    }
}
