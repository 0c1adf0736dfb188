package goldilint.lint.reading;

import goldilint.algebra.Query;
import goldilint.algebra.RowSource;
import goldilint.algebra.TableUse;
import goldilint.catalog.Catalog;
import goldilint.catalog.Names;
import goldilint.catalog.ObjectName;
import goldilint.catalog.Storage;
import goldilint.catalog.Table;
import goldilint.engine.columnstore.ColumnstoreTable;
import goldilint.estimate.TableNames;
import goldilint.rule.Workload;
import goldilint.source.Prose;
import goldilint.source.SourceSpan;
import goldilint.source.Variants;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the tables of unknown size, and those among them that no DDL or snapshot defines at all. */
final class UnsizedTables {
    private static final int MOST_NAMED = 3;
    private static final Set<String> VENDOR_NAMES = Set.of(
            "DUAL", "INSERTED", "DELETED", "SYS", "INFORMATION_SCHEMA", "PLAN_TABLE", "TABS", "COLS", "SYSOBJECTS");
    private static final Pattern VENDORS = Pattern.compile("([#@]|G?V_?\\$|X\\$|(ALL|DBA|USER|CDB)_).*");

    private UnsizedTables() {}

    /** The most read first. Backup copies and work tables come last, however often they are read. */
    static List<StatisticsGaps.Unsized> of(Workload workload) {
        Catalog catalog = workload.catalog();
        Map<ObjectName, Set<SourceSpan>> statements = new HashMap<>();
        Set<ObjectName> passing = new HashSet<>();
        Function<Table, Stream<ObjectName>> ifUnsized = table -> {
            if (table.is(Table.Trait.DROPPED) || table.is(Table.Trait.SUPERSEDED)) {
                passing.add(table.name());
            }
            return table.storage() == Storage.TEMPORARY || isSized(table, workload)
                    ? Stream.empty()
                    : typed(table.name());
        };
        catalog.tables().stream().flatMap(ifUnsized).forEach(name -> statements.put(name, new HashSet<>()));
        Map<String, ObjectName> spellings = new HashMap<>();
        for (Query query : workload.judged()) {
            // The variants of a mapper's statement count as one.
            SourceSpan statement = Variants.widen(query.statement().span());
            Stream.concat(
                            query.tables().stream().map(TableUse::table).flatMap(ifUnsized),
                            undefinedIn(query, catalog)
                                    .map(name -> spellings.computeIfAbsent(
                                            catalog.dialect().key(name.toString()), key -> name)))
                    .forEach(name -> statements
                            .computeIfAbsent(name, none -> new HashSet<>())
                            .add(statement));
        }
        return statements.entrySet().stream()
                .map(each -> new StatisticsGaps.Unsized(
                        each.getKey(),
                        each.getValue().size(),
                        passing.contains(each.getKey()) || TableNames.isScratch(each.getKey())))
                .sorted(Comparator.comparing(StatisticsGaps.Unsized::scratch)
                        .thenComparing(StatisticsGaps.Unsized::statements, Comparator.reverseOrder())
                        .thenComparing(StatisticsGaps.Unsized::table))
                .toList();
    }

    /** No rule can judge the reads of a table that nothing defines. The most read are named. */
    static Optional<String> remark(List<Query> queries, Catalog catalog) {
        Map<String, Integer> reads = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        queries.forEach(
                query -> undefinedIn(query, catalog).forEach(name -> reads.merge(name.toString(), 1, Integer::sum)));
        List<String> names = reads.keySet().stream()
                .sorted(Comparator.comparingInt(name -> -reads.getOrDefault(name, 0)))
                .toList();
        return names.isEmpty()
                ? Optional.empty()
                : Optional.of("No DDL or snapshot defines " + Prose.firstFew(names, MOST_NAMED) + ", so reads of "
                        + (names.size() == 1 ? "it" : "them") + " were not judged.");
    }

    static boolean isSized(Table table, Workload workload) {
        return !workload.sizes().of(table).isUnknown() || new ColumnstoreTable(table).knownRows() != null;
    }

    private static Stream<ObjectName> undefinedIn(Query query, Catalog catalog) {
        return query.sources().stream()
                .map(source -> source instanceof RowSource.Unknown unknown && !unknown.remote() ? unknown.name() : null)
                .filter(Objects::nonNull)
                .filter(name -> !isVendors(name) && catalog.find(name, null).isEmpty())
                .flatMap(UnsizedTables::typed)
                .distinct();
    }

    /** The name as a snapshot would give it: without a schema that is a variable, and none for a table that is one. */
    private static Stream<ObjectName> typed(ObjectName name) {
        return Names.isVariable(name.name()) || name.name().startsWith("#")
                ? Stream.empty()
                : Stream.of(Names.isVariable(name.schema()) ? new ObjectName(null, name.name()) : name);
    }

    private static boolean isVendors(ObjectName object) {
        String name = object.name().toUpperCase(Locale.ROOT);
        return VENDOR_NAMES.contains(name)
                || VENDOR_NAMES.contains(Objects.toString(object.schema(), "").toUpperCase(Locale.ROOT))
                || VENDORS.matcher(name).matches();
    }
}
