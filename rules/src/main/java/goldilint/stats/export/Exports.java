package goldilint.stats.export;

import goldilint.catalog.TypedName;
import goldilint.source.Dialect;
import goldilint.source.InputException;
import goldilint.source.StreamedFile;
import goldilint.stats.format.Entry;
import goldilint.stats.format.SnapshotKeys;
import goldilint.stats.format.TableKeys;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What a set of exports and dumps says, as a snapshot. The order of the listings matters only where two give the same figure. */
public final class Exports {
    private final Entry root;
    private final SystemRows system;
    private final Map<TypedName, TableRows> tables = new LinkedHashMap<>();
    private final List<TableRows> recounted = new ArrayList<>();
    private final Set<TypedName> joinIndexes = new HashSet<>();
    private final Set<Listing> listings = EnumSet.noneOf(Listing.class);
    private final Set<String> remarks = Collections.synchronizedSet(new LinkedHashSet<>());
    private Dialect naming = Dialect.ORACLE;

    private Exports(List<StreamedFile> files) {
        root = new Entry(SnapshotKeys.SHAPE, files.get(0).line(1));
        system = new SystemRows(root, remarks::add);
        files.forEach(this::read);
        system.finish();
        tables.values().forEach(table -> table.indexes().forgetKeysOf(joinIndexes));
        boolean listsTables = listings.contains(Listing.TABLES);
        root.put(
                SnapshotKeys.TABLES,
                Stream.concat(recounted.stream(), tables.values().stream())
                        .filter(table -> !(listsTables && table.looksLikeView()))
                        .map(table -> table.finish(listings))
                        .toList());
        // This object outlives the reading, for its remarks.
        tables.clear();
        recounted.clear();
    }

    /**
     * Reads one file or more.
     *
     * @throws InputException if one is ambiguous, cut short or no export at all
     */
    public static Exports read(List<StreamedFile> files) {
        return new Exports(files);
    }

    public Entry snapshot() {
        return root;
    }

    /** A dialect that matches names as the exported database does. */
    public Dialect naming() {
        return naming;
    }

    /** Sentences on what was left out, of the rows that have been read so far. */
    public List<String> remarks() {
        return List.copyOf(remarks);
    }

    private void read(StreamedFile file) {
        Spool spool = new Spool(file, remarks::add);
        spool.script().ifPresent(dialect -> {
            if (!root.getOr(SnapshotKeys.DIALECT, dialect.id()).equals(dialect.id())) {
                throw new InputException(
                        file.line(1),
                        "this export is from " + dialect.title() + ", and an earlier one is from another platform.");
            }
            root.put(SnapshotKeys.DIALECT, dialect.id());
        });
        List<ExportRow> withDates = new ArrayList<>();

        for (Section section : spool.sections()) {
            listings.add(section.listing());
            naming = section.header().naming().isTsql() ? section.header().naming() : naming;
            section.forEachRow((row, run) -> {
                if (section.listing() == Listing.COLUMNS) {
                    columns(row, run, section.isDeferred());
                } else {
                    read(section.listing(), row, withDates);
                }
            });
        }
        AnalysisDates.copy(withDates, row -> table(row).entry(), remarks::add);
        if (tables.isEmpty()
                && spool.sections().stream()
                        .anyMatch(section -> section.header().has("TABLE_NAME"))) {
            remarks.add(file + " lists no tables. The account that exported it may not see them.");
        }
    }

    private void columns(ExportRow first, Supplier<List<ExportRow>> run, boolean deferred) {
        if (isColumn(first) || run.get().stream().anyMatch(Exports::isColumn)) {
            table(first)
                    .columns(
                            first.header(),
                            deferred,
                            columns -> run.get().stream()
                                    .filter(Exports::isColumn)
                                    .forEach(row -> columns.read(row, remarks::add)));
        }
    }

    private static boolean isColumn(ExportRow row) {
        return !isIrrelevant(row) && !isOfPartition(row);
    }

    private static boolean isOfPartition(ExportRow row) {
        return row.text("PARTITION_NAME") != null || row.text("PARTITION_POSITION") != null;
    }

    private void read(Listing listing, ExportRow row, List<ExportRow> withDates) {
        if (isIrrelevant(row) || (listing == Listing.TABLES && row.wholeOr("INDEX_ID", 0) > 1)) {
            return;
        }
        boolean ofPartition = isOfPartition(row);
        switch (listing) {
            case PARAMETERS -> system.parameter(row);
            case VERSION -> system.banner(row, "BANNER");
            case WAITS -> system.waits(row);
            case MODIFICATIONS -> table(row).modifications(row, ofPartition);
            case PARTITIONED_TABLES -> table(row).partitioning(row);
            case KEY_COLUMNS, PARTITION_KEYS -> table(row).keyColumn(row);
            case DISTRIBUTIONS -> table(row).distribution(row);
            case ROWGROUPS -> table(row).rowgroups().counts(row);
            case EACH_ROWGROUP -> table(row).rowgroups().add(row);
            case SEGMENTS -> table(row).segment(row);
            case FREQUENT_VALUES -> table(row).frequent(row);
            case INDEX_COLUMNS -> table(row).indexes().column(row);
            case INCLUDED_COLUMNS -> table(row).indexes().include(row, "INCLUDED_COLUMN");
            case INDEXES -> {
                if (!ofPartition) {
                    table(row).index(row);
                }
                if (row.isYes("JOIN_INDEX")) {
                    joinIndexes.add(row.name("INDEX_NAME"));
                }
            }
            case COLUMNS -> columns(row, () -> List.of(row), false);
            case TABLES -> {
                if (ofPartition) {
                    table(row).partitions().read(row, remarks::add);
                } else {
                    // It gets a second entry, so that the first is resized as in a snapshot.
                    if (table(row).isRecountedBy(row)) {
                        recounted.add(tables.remove(row.table()));
                    }
                    table(row).read(row, remarks::add);
                    withDates.add(row);
                }
            }
        }
    }

    /** Dropped tables, subpartitions, and segments that only serve another object. */
    private static boolean isIrrelevant(ExportRow row) {
        return row.cell("TABLE_NAME").startsWith("BIN$")
                || row.text("SUBPARTITION_NAME") != null
                || row.word("IOT_TYPE").startsWith("IOT_")
                || List.of("LOB", "CLUSTER").contains(row.word("INDEX_TYPE"))
                || (!row.has("TABLE_NAME") && row.word("OBJECT_TYPE").equals("INDEX"));
    }

    private TableRows table(ExportRow row) {
        return tables.computeIfAbsent(row.table(), name -> new TableRows(new Entry(TableKeys.SHAPE, row.span(), name)));
    }
}
