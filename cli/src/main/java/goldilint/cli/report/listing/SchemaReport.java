package goldilint.cli.report.listing;

import goldilint.catalog.Columnstore;
import goldilint.catalog.Compression;
import goldilint.catalog.Declared;
import goldilint.catalog.Degree;
import goldilint.catalog.Distribution;
import goldilint.catalog.Index;
import goldilint.catalog.ObjectName;
import goldilint.catalog.Partitioning;
import goldilint.catalog.Storage;
import goldilint.catalog.Table;
import goldilint.cli.report.EvidenceText;
import goldilint.cli.report.Json;
import goldilint.cli.report.JsonReport;
import goldilint.cli.report.TextPage;
import goldilint.cli.report.TextPage.Ink;
import goldilint.source.Dialect;
import goldilint.source.Prose;
import goldilint.source.Secrets;
import goldilint.source.Spelling;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/** What {@code goldilint schema} prints: the tables as they were understood. */
public final class SchemaReport {
    private SchemaReport() {}

    /** A table with the platform that it lives on. */
    public record Entry(Table table, Dialect dialect) {}

    public static String json(List<Entry> entries) {
        return Json.render(new Json()
                .put("tables", entries.stream().map(SchemaReport::table).toList()));
    }

    public static String text(List<Entry> entries, boolean colour) {
        TextPage page = new TextPage(colour);
        for (Entry entry : entries) {
            Table table = entry.table();
            page.add(Ink.CYAN, table.name().toString()).line(Ink.BOLD, "  " + table.span());
            page.paragraph(
                    EvidenceText.label("Storage"),
                    properties(entry).entrySet().stream()
                            .filter(property -> !property.getKey().equals("storage"))
                            .map(property -> ", " + property.getKey().replace('_', ' ') + " " + property.getValue())
                            .collect(Collectors.joining("", Spelling.of(table.storage()), "")));
            String columns = table.columns().all().stream()
                    .map(column -> column.name() + " " + column.type())
                    .collect(Collectors.joining(", "));
            page.paragraph(
                    EvidenceText.label("Columns"), columns + (table.columns().isComplete() ? "" : " (and maybe more)"));
            table.indexes().forEach(index -> page.paragraph(EvidenceText.label("Index"), describe(index)));
            page.endLine();
        }
        return page.line(Ink.BOLD, Prose.count(entries.size(), "table") + ".").toString();
    }

    private static Json table(Entry entry) {
        Table table = entry.table();
        Json json = new Json()
                .put("name", table.name().name())
                .putNullable("schema", table.name().schema())
                .putAll(JsonReport.span(table.span()));
        properties(entry).forEach(json::put);
        return json.put(
                        "columns",
                        table.columns().all().stream()
                                .map(column ->
                                        new Json().put("name", column.name()).put("type", column.type()))
                                .toList())
                .put(
                        "indexes",
                        table.indexes().stream().map(SchemaReport::index).toList());
    }

    private static Json index(Index index) {
        ObjectName name = index.name();
        return new Json()
                .put("name", name == null ? null : name.name())
                .put("kind", Spelling.of(index.kind()))
                .put("unique", index.unique())
                .put("columns", keysOf(index));
    }

    /** A key may be an expression. */
    private static List<String> keysOf(Index index) {
        return index.columns().stream().map(Secrets::mask).toList();
    }

    private static String describe(Index index) {
        return Objects.toString(index.name(), "unnamed") + " (" + String.join(", ", keysOf(index)) + "), "
                + (index.unique() ? "unique " : "") + Spelling.of(index.kind())
                + (index.usable() ? "" : ", not usable");
    }

    private static Map<String, Object> properties(Entry entry) {
        Table table = entry.table();
        Map<String, Object> properties = new LinkedHashMap<>();
        properties.put("storage", Spelling.of(table.storage()));
        Partitioning partitioning = table.partitioning();
        properties.put(
                "partitions",
                partitioning == null ? 1 : partitioning.partitions().size());
        if (entry.dialect() == Dialect.ORACLE) {
            if (table.storage() == Storage.HEAP || table.storage() == Storage.IOT) {
                properties.put("pctfree", table.pctfree().value());
                properties.put("compression", Spelling.of(compressionOf(table)));
            }
            Degree degree = table.degree().value();
            properties.put("degree", degree.isDefault() ? "default" : degree.servers());
        }
        Distribution distribution = table.distribution();
        if (distribution != null) {
            String key = distribution.columns().isEmpty() ? "" : "(" + String.join(", ", distribution.columns()) + ")";
            properties.put("distribution", Spelling.of(distribution.method()) + key);
        }
        Columnstore columnstore = table.columnstore();
        if (columnstore != null) {
            properties.put("order", columnstore.order());
        }
        Long rows = table.stats().rows();
        if (rows != null) {
            properties.put("num_rows", rows);
        }
        return properties;
    }

    private static Compression compressionOf(Table table) {
        Partitioning partitioning = table.partitioning();
        Compression inherited = table.compression().value();
        if (partitioning == null || partitioning.partitions().isEmpty()) {
            return inherited;
        }
        List<Compression> kinds = partitioning.partitions().stream()
                .map(partition -> Optional.ofNullable(partition.segment().compression())
                        .map(Declared::value)
                        .orElse(inherited))
                .distinct()
                .toList();
        return kinds.size() == 1 ? kinds.get(0) : Compression.MIXED;
    }
}
