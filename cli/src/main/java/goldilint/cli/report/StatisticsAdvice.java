package goldilint.cli.report;

import goldilint.catalog.ObjectName;
import goldilint.lint.reading.StatisticsGaps;
import goldilint.source.Dialect;
import goldilint.source.MissingInput;
import goldilint.source.Prose;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Says which statistics a project lacks, and how to supply them.
 *
 * @param whole the whole project was checked, and not a few files by a hook
 * @param arguments those that make another command read the same input, each with a space before it
 */
public record StatisticsAdvice(StatisticsGaps gaps, Dialect dialect, boolean whole, String arguments) {
    /** As many row counts as someone would type. */
    private static final int TABLES_TO_SIZE = 10;

    private static final int TABLES_NAMED = 3;
    private static final String EXPORT = "goldilint-export.csv";

    /** One way to get statistics. */
    public record Way(String title, List<String> commands) {}

    /** No table has a size, so the report leads the reader to them. */
    public boolean isFirstRun() {
        return whole && gaps.given() == StatisticsGaps.Given.NONE && !toSize().isEmpty();
    }

    /** The tables whose sizes matter most. */
    public List<StatisticsGaps.Unsized> toSize() {
        Set<String> wanted = wantedByRules();
        return gaps.unsized().stream()
                .filter(each ->
                        each.statements() > 0 || wanted.contains(each.table().name()))
                .limit(TABLES_TO_SIZE)
                .toList();
    }

    public List<Way> ways() {
        String client = switch (dialect) {
            case ORACLE -> "sqlplus -S USER@DATABASE @export.sql";
            case SQLSERVER -> "sqlcmd -S SERVER -d DATABASE -i export.sql -o " + EXPORT + " -W -u";
            case SYNAPSE -> "sqlcmd -S SERVER -d DATABASE -G -I -i export.sql -o " + EXPORT + " -W -u";
        };
        String check = "goldilint check" + arguments + " --stats ";
        return List.of(
                new Way(
                        "Export the statistics with a read-only script",
                        List.of(
                                "goldilint snapshot query " + dialect.id() + " --output export.sql",
                                client,
                                check + EXPORT)),
                new Way("Or type in the row counts that you know", List.of(template(), check + "sizes.yaml")));
    }

    /** A sentence or two for each kind of statistic that a rule lacked. */
    public List<String> sentences() {
        Set<String> wanted = wantedByRules();
        List<ObjectName> unsized = gaps.unsized().stream()
                .map(StatisticsGaps.Unsized::table)
                .filter(table -> wanted.contains(table.name()))
                .toList();
        List<String> sentences = new ArrayList<>();
        if (!unsized.isEmpty()) {
            sentences.add(
                    switch (gaps.given()) {
                        case NONE ->
                            "No size is known for " + some(unsized) + ". To get statistics: goldilint snapshot --help";
                        case SOME ->
                            "No size is known for " + some(unsized) + ". To enter row counts by hand: " + template();
                        case EXPORT ->
                            "The export has no size for " + some(unsized) + ". To enter row counts by hand: "
                                    + template();
                    });
        }
        gaps.besideSize()
                .forEach((input, tables) -> sentences.add(
                        switch (input) {
                            case TABLE_SIZE ->
                                "Empty when statistics were gathered: " + some(tables)
                                        + ". To check joins at the size after a load, type"
                                        + " 'num_rows: 50000' under the table in a second snapshot.";
                            case ROW_GROWTH ->
                                "PCTFREE cannot be judged on " + some(tables) + " without knowing how much rows grow. "
                                        + remedy(input);
                            case KEY_VALUES ->
                                "Skew cannot be judged on " + some(tables) + " without statistics on the hash key. "
                                        + remedy(input);
                            default -> "Not known for " + some(tables) + ": " + input.what() + ". " + remedy(input);
                        }));
        return sentences;
    }

    /** Why a note is only a note, and how to settle it. */
    public String whyANote(MissingInput input) {
        return ("Not known: " + input.what() + ". " + remedy(input)).strip();
    }

    /** What to type or pass; empty where nothing would help. */
    String remedy(MissingInput input) {
        boolean exported = gaps.given() == StatisticsGaps.Given.EXPORT;
        String underColumn = "Type " + input.snapshotKeys() + " under the column in a snapshot"
                + (exported ? "." : ", or export them.");
        return switch (input) {
            case TABLE_SIZE ->
                "Type 'num_rows: 5000000' under the table in a snapshot" + (exported ? "." : ", or export it.");
            case ROW_GROWTH ->
                "No export has it: type 'growth: {insert_bytes: 150, final_bytes: 400}' under the table in a snapshot.";
            case LOAD_ORDER -> "No export has it: type 'load_order: [COLUMN]' under the table in a snapshot.";
            case HARDWARE ->
                "Type yours in a snapshot: 'system: {single_block_read_ms: 0.5, scan_mb_per_second: 800}'.";
            case COLUMN_STATISTICS ->
                exported && dialect != Dialect.SYNAPSE
                        ? "The export is not enough to tell: pass a plan with actual rows (--plan)."
                        : underColumn;
            case KEY_VALUES -> underColumn;
            case PLATFORM ->
                "Type yours in a snapshot: 'system: {"
                        + switch (dialect) {
                            case ORACLE -> "exadata: true, buffer_cache_mb: 16000";
                            case SQLSERVER -> "sqlserver_version: 2022, maxdop: 8, sort_memory_mb: 2000";
                            case SYNAPSE -> "service_level: DW1000c, resource_class: largerc";
                        }
                        + "}'.";
            case PLAN -> "Pass the real one with --plan.";
            case EXECUTIONS ->
                "Put '-- goldilint: weight 1000' above a statement that runs 1,000 times, or pass --workload.";
            default -> input.snapshotKeys().isEmpty() ? "" : "Type " + input.snapshotKeys() + " in a snapshot.";
        };
    }

    private String template() {
        return "goldilint snapshot template" + arguments + " --output "
                + (arguments.contains("sizes.yaml") ? "more-sizes.yaml" : "sizes.yaml");
    }

    /** By name alone, since a schema that is a variable is left out of the unsized tables. */
    private Set<String> wantedByRules() {
        return gaps.byRule().values().stream()
                .flatMap(List::stream)
                .map(ObjectName::name)
                .collect(Collectors.toSet());
    }

    private static String some(List<ObjectName> tables) {
        return Prose.firstFew(tables, TABLES_NAMED, ObjectName::toString);
    }
}
