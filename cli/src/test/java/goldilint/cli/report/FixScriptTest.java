package goldilint.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import goldilint.cli.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FixScriptTest {
    private static final Workspace SAMPLES = new Workspace(Workspace.CHECKOUT.resolve("samples"));

    private static String script(Workspace project) {
        return project.run("check", "--format", "sql").out();
    }

    @Test
    void nothingRunsInAScriptForSeveralDatabases() {
        assertThat(script(SAMPLES).lines())
                .anyMatch(line -> line.contains("ALTER TABLE"))
                .allMatch(line -> line.isEmpty() || line.startsWith("--"));
    }

    @Test
    void aScriptStopsAtItsFirstError() {
        assertThat(script(SAMPLES.folder("order-system"))).containsSubsequence("\nWHENEVER SQLERROR EXIT", "\nALTER");
        assertThat(script(SAMPLES.folder("synapse-star-schema")))
                .containsSubsequence("\nSET XACT_ABORT ON;", "\nCREATE");
    }

    @Test
    void aFixThatTwoFindingsShareIsGivenOnce(@TempDir Path folder) {
        Workspace project = new Workspace(folder).withWideTable().write("a.sql", Workspace.WIDE_QUERY.repeat(2));
        assertThat(script(project))
                .containsOnlyOnce("ALTER TABLE WIDE")
                .contains("The fix above for WIDE is the same.");
    }

    @Test
    void aRuleLoweredToANoteIsNotCalledAGuess(@TempDir Path folder) {
        Workspace project = new Workspace(folder)
                .withWideTable()
                .write("a.sql", Workspace.WIDE_QUERY)
                .append("goldilint.yaml", "rules: {wide-projection: note}\n");
        assertThat(script(project)).contains("is only a note").doesNotContain("\nALTER", "assumption");
    }

    @Test
    void aScriptSavedAmongTheSourcesDoesNotClearItsFindingsInSilence(@TempDir Path folder) {
        Workspace project = new Workspace(folder).withWideTable().write("a.sql", Workspace.WIDE_QUERY);
        project.run("check", "--output", "fix.sql");
        assertThat(project.run("check").out()).contains("No findings", "fix.sql is a fix script");
    }

    @Test
    void everyNewIndexOfATableRuns(@TempDir Path folder) {
        Workspace project = new Workspace(folder)
                .write("goldilint.yaml", "dialect: oracle\nstats: [stats.yaml]\n")
                .write("a.sql", """
                        create table orders (customer number, code number, note varchar2(200));
                        select note from orders where customer = :c;
                        select note from orders where code = :c;
                        """)
                .write("stats.yaml", """
                        version: 1
                        tables:
                          orders:
                            num_rows: 50000000
                            columns: {customer: {num_distinct: 5000000}, code: {num_distinct: 40000000}}
                        """);

        assertThat(script(project)).contains("\nCREATE INDEX IX_ORDERS_CODE", "\nCREATE INDEX IX_ORDERS_CUSTOMER");
    }
}
