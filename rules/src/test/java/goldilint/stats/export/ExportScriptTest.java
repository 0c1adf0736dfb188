package goldilint.stats.export;

import static org.assertj.core.api.Assertions.assertThat;

import goldilint.catalog.SystemStats;
import goldilint.source.Dialect;
import goldilint.source.StreamedFile;
import goldilint.stats.Fixtures;
import goldilint.stats.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What can be checked without a server. */
class ExportScriptTest {
    private static final Pattern HEADER =
            Pattern.compile("(?m)(?:^PROMPT |^SELECT '|PUT_LINE\\(')([A-Z_]+(?:[,|][A-Z_]+)+)");
    private static final Pattern LITERAL = Pattern.compile("'([^']*)'");

    private static String code(Dialect dialect) {
        return (dialect == Dialect.SYNAPSE ? ExportScript.of(dialect, true) : ExportScript.withFrequentValues(dialect))
                .replaceAll("(?m)^\\s*--.*", "");
    }

    private static List<String> headers(Dialect dialect) {
        return HEADER.matcher(code(dialect))
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    @ParameterizedTest
    @EnumSource
    void nothingWritesOrNeedsAPaidPack(Dialect dialect) {
        assertThat(code(dialect))
                .doesNotContainPattern(
                        "(?i)\\b(insert|update|delete|merge|create|alter|drop|truncate|grant|commit|analyze|dbms_stats|host)\\b")
                .doesNotContainPattern("(?i)\\binto\\b(?! one_row)")
                .doesNotContainPattern("(?i)dba_hist|active_session_history|dbms_workload|sql_monitor");
    }

    @ParameterizedTest
    @EnumSource
    void theImporterKnowsEveryHeaderAndBothMarkers(Dialect dialect) {
        List<String> markers = Pattern.compile("goldilint export (1 \\w+|end)")
                .matcher(code(dialect))
                .results()
                .map(match -> match.group())
                .toList();
        List<String> remarks = new ArrayList<>();
        Spool spool = new Spool(
                StreamedFile.of(
                        "a.csv", markers.get(0) + "\n" + String.join("\n", headers(dialect)) + "\n" + markers.get(1)),
                remarks::add);
        assertThat(spool.script()).contains(dialect);
        assertThat(spool.sections()).hasSameSizeAs(headers(dialect)).hasSizeGreaterThan(8);
        assertThat(remarks).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void theFixturesHaveTheScriptsHeaders(Dialect dialect) {
        assertThat(Fixtures.export(dialect).lines())
                .containsSubsequence(headers(dialect).stream()
                        .filter(header -> !header.contains("FREQUENT"))
                        .toList());
    }

    @ParameterizedTest
    @EnumSource
    void everyQueryPrintsAsManyFieldsAsItsHeader(Dialect dialect) {
        String separator = dialect.isTsql() ? "|" : ",";
        String[] bodies = HEADER.split(code(dialect).replace("''", "'"), -1);
        List<String> headers = headers(dialect);
        for (int i = 0; i < headers.size(); i++) {
            List<String> selectLists = Pattern.compile(
                            dialect.isTsql()
                                    ? "(?s)SELECT CONCAT\\((?!'goldilint)(.*?)(?:\\sFROM |;)"
                                    : "(?s)(?:SELECT |PUT_LINE\\((?='\"))('.*?)(?:\\sFROM |;)")
                    .matcher(bodies[i + 1])
                    .results()
                    .map(match -> match.group(1))
                    .toList();
            int separators = headers.get(i).split(Pattern.quote(separator), -1).length - 1;
            assertThat(selectLists)
                    .as(headers.get(i))
                    .isNotEmpty()
                    .allSatisfy(list -> assertThat(LITERAL.matcher(list)
                                    .results()
                                    .mapToLong(literal -> literal.group(1)
                                            .chars()
                                            .filter(c -> c == separator.charAt(0))
                                            .count())
                                    .sum())
                            .isEqualTo(separators));
        }
    }

    @ParameterizedTest
    @EnumSource
    void oneSwitchGuardsEveryValue(Dialect dialect) {
        assertThat(ExportScript.of(dialect, false))
                .containsPattern("with_values( bit)? = \"?0")
                .doesNotContain("{{");
        assertThat(ExportScript.of(dialect, true)).doesNotContain("FREQUENT");
        assertThat(code(dialect)
                        .lines()
                        .filter(line -> line.matches(".*(RAWTOHEX|(MIN|MAX)\\(s\\.m.._data_id|, h\\.(low|high)).*")))
                .isNotEmpty()
                .allMatch(line -> line.contains("with_values = 1") || line.contains("shown.allowed = 1"));
    }

    @Test
    void aCalibrationBeatsTheScanRateOfTheCursors() {
        String script = code(Dialect.ORACLE);
        SystemStats system = Snapshot.read(
                        List.of(
                                StreamedFile.of(
                                        "a.csv",
                                        "NAME,VALUE\nscan_mb_per_second,310\nscan_mb_per_second,420\nstorage_mb_per_second,3900\n")),
                        List.of())
                .system();

        assertThat(script.indexOf("c.max_pmbps")).isGreaterThan(script.indexOf("s.physical_read_bytes"));
        assertThat(system.scanMbPerSecond()).isEqualTo(420);
        assertThat(system.storageMbPerSecond()).isEqualTo(3900);
    }
}
