package goldilint.stats;

import goldilint.catalog.Catalog;
import goldilint.catalog.Names;
import goldilint.catalog.ObjectName;
import goldilint.catalog.SystemStats;
import goldilint.catalog.Table;
import goldilint.catalog.TypedName;
import goldilint.source.Dialect;
import goldilint.source.InputException;
import goldilint.source.SourceFile;
import goldilint.source.StreamedFile;
import goldilint.stats.export.Exports;
import goldilint.stats.format.Entry;
import goldilint.stats.format.Overrides;
import goldilint.stats.format.SnapshotKeys;
import goldilint.stats.format.SystemKeys;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The statistics of one database, merged from snapshot files, exports and overrides. */
public final class Snapshot {
    private static final Pattern YAML_NAME = Pattern.compile("(?i).*\\.(ya?ml|json)");
    private static final Pattern YAML_KEY =
            Pattern.compile("(?m)^[{\"\\s]{0,6}(version\"?: *\\d+\\s*(,|#|$)|tables\"?:\\s*(\\{|$))");

    private static final int YAML_KEY_WITHIN = 200_000;

    private final Entry root;
    private final List<Exports> exports;
    private final Map<Dialect, Names<Entry>> entriesByDialect = new ConcurrentHashMap<>();
    private volatile @Nullable ValueFiles valueFiles;

    private Snapshot(Entry root, List<Exports> exports) {
        this.root = root;
        this.exports = exports;
    }

    /**
     * Reads YAML snapshots and exports; a later file wins. Each override is {@code KEY=VALUE}.
     *
     * @throws InputException for a wrong key or value
     */
    public static Snapshot read(List<StreamedFile> files, List<String> overrides) {
        Entry root = new Entry(SnapshotKeys.SHAPE, new SourceFile("", "").line(1));
        List<Exports> read = new ArrayList<>();
        for (int from = 0, to = 1; from < files.size(); from = to++) {
            if (isYaml(files.get(from))) {
                root = root.with(SnapshotKeys.read(files.get(from)));
                continue;
            }
            // Dumps of several views belong together.
            while (to < files.size() && !isYaml(files.get(to))) {
                to++;
            }
            Exports exports = Exports.read(files.subList(from, to));
            root = root.with(exports.snapshot());
            read.add(exports);
        }
        for (String override : overrides) {
            root = root.with(Overrides.read(override));
        }
        return new Snapshot(root, read);
    }

    public SystemStats system() {
        Entry system = root.get(SnapshotKeys.SYSTEM);
        return system == null ? SystemStats.NONE : SystemKeys.stats(system);
    }

    /** Whether it holds the output of our export script, as it came or imported. */
    public boolean isExported() {
        return root.has(SnapshotKeys.EXPORTED);
    }

    /** The files that gave a key of the system, or of some tables. */
    public List<String> filesOf(List<ObjectName> tables, String key) {
        ValueFiles files = valueFiles;
        if (files == null) {
            files = new ValueFiles(root);
            valueFiles = files;
        }
        return files.of(tables, key);
    }

    /** The platform that its keys point to. */
    public Optional<Dialect> dialect() {
        return SnapshotDialect.of(root);
    }

    /** A table built from its entry alone. {@link #attachTo} applies the overrides. */
    public Optional<Table> table(ObjectName name, Dialect dialect) {
        Entry entry =
                entriesByDialect.computeIfAbsent(dialect, this::entriesByName).find(name, null);
        return Optional.ofNullable(entry).map(found -> {
            Table bare = TableStorage.bareTable(found.name().stored(dialect), found, dialect);
            return new Attachment(Catalog.empty(dialect), new Remarks()).attach(bare, List.of(found));
        });
    }

    /**
     * A catalog with statistics.
     *
     * @param remarksGiven sentences for the summary, such as which statistics are old, given the tables that statements use
     * @param strayOverrides by the name given, the error for each override that names no table here. It may be meant
     *     for another project
     */
    public record Attached(
            Catalog catalog,
            Function<Predicate<Table>, List<String>> remarksGiven,
            Map<String, InputException> strayOverrides) {}

    /** Gives each table its statistics, and adds the tables that only the snapshot knows. */
    public Attached attachTo(Catalog declared) {
        return attachTo(declared, null);
    }

    /** The same after a change to the DDL: what the base's had and this one lacks is gone. */
    public Attached attachTo(Catalog declared, @Nullable Catalog base) {
        List<Entry> entries = root.list(SnapshotKeys.TABLES);
        if (entries.isEmpty()) {
            return new Attached(declared, isUsed -> sentences(new Remarks()), Map.of());
        }
        Remarks remarks = new Remarks();

        TableMatching matching = new TableMatching(declared, remarks);
        Map<Table, List<Entry>> matched = matching.match(entries);
        List<Table> tables = new ArrayList<>();
        declared.tables().stream().filter(table -> !matched.containsKey(table)).forEach(tables::add);
        List<DescribedTable> described = new ArrayList<>();
        matched.forEach((table, its) -> described.add(
                new DescribedTable(declared, table, base == null ? its : Removals.since(base, table, its))));
        described.forEach(each -> tables.add(each.table()));
        StaleStatistics.remark(root, matched, remarks);
        return new Attached(
                declared.withTables(tables),
                isUsed -> {
                    Remarks all = new Remarks();
                    all.addAll(remarks);
                    described.forEach(each -> all.addAll(each.remarks(isUsed)));
                    return sentences(all);
                },
                matching.strayOverrides());
    }

    private List<String> sentences(Remarks remarks) {
        return Stream.concat(exports.stream().flatMap(each -> each.remarks().stream()), remarks.sentences().stream())
                .toList();
    }

    /** The remark on entries that match no DDL and that no statement uses either. */
    public static Optional<String> unused(Catalog attached, Predicate<Table> isUsed) {
        Remarks remarks = new Remarks();
        attached.tables().stream()
                .filter(table -> table.is(Table.Trait.SNAPSHOT_ONLY) && !isUsed.test(table))
                .forEach(table -> remarks.add(Remarks.Kind.UNUSED_TABLE, table::toString));
        return remarks.sentences().stream().findFirst();
    }

    static boolean isYaml(StreamedFile file) {
        return YAML_NAME.matcher(file.name()).matches()
                || YAML_KEY.matcher(file.head(YAML_KEY_WITHIN)).find();
    }

    private Names<Entry> entriesByName(Dialect dialect) {
        List<Entry> fromFiles = root.list(SnapshotKeys.TABLES).stream()
                .filter(entry -> !entry.isOverride())
                .toList();
        Names<Entry> names = new Names<>(dialect);
        TableMatching.withoutDdl(fromFiles, dialect)
                .forEach((table, its) ->
                        names.put(table.name(), Attachment.merged(its).named(TypedName.of(table.name()))));
        return names;
    }
}
