package goldilint.cli;

import static goldilint.cli.Workspace.WIDE_QUERY;
import static org.assertj.core.api.Assertions.assertThat;

import goldilint.cli.io.Terminal;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Where reports go, and how a run ends when they cannot. */
class OutputTest {
    private Workspace project;

    @BeforeEach
    void createProject(@TempDir Path folder) {
        project = new Workspace(folder).withWideTable().write("a.sql", WIDE_QUERY);
    }

    @Test
    void oneRunWritesSeveralFormats() {
        Workspace.Run run = project.run(
                "check",
                "--format",
                "sarif",
                "--output",
                "out/a.txt",
                "--format",
                "text",
                "--format",
                "junit",
                "-o",
                "b.txt");
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out()).startsWith("warning wide-projection  a.sql:1:1");
        assertThat(project.read("out/a.txt")).contains("\"version\": \"2.1.0\"");
        assertThat(project.read("b.txt")).contains("<testsuites");
    }

    @Test
    void aLoneOutputGoesByItsEnding() {
        project.run("check", "--output", "report.sarif");
        assertThat(project.read("report.sarif")).contains("\"version\": \"2.1.0\"");
    }

    @Test
    void aListingGoesByItsEndingToo() {
        project.run("schema", "--output", "tables.json");
        assertThat(project.read("tables.json")).startsWith("{");
    }

    @Test
    void aDashIsStandardOutput() {
        assertThat(project.check("--output", "-").get("findings")).hasSize(1);
        assertThat(project.root().resolve("-")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.sql", "./schema.sql", "stats.yaml", "goldilint.yaml", "link.txt"})
    void anInputIsNeverReplaced(String file) throws IOException {
        Files.createSymbolicLink(project.root().resolve("link.txt"), Path.of("a.sql"));
        String before = project.read(file);
        assertThat(project.run("check", "--format", "sql", "--output", file).status())
                .isEqualTo(2);
        assertThat(project.run("schema", "--output", file).status()).isEqualTo(2);
        assertThat(project.read(file)).isEqualTo(before);
    }

    static Stream<String> commandsThatWrite() {
        return Stream.concat(
                LeaksTest.commands(),
                Stream.of(
                        "check",
                        "rules",
                        "rules --format json",
                        "explain wide-projection",
                        "explain wide-projection --format json",
                        "snapshot query oracle",
                        "snapshot query synapse",
                        "snapshot query sqlserver"));
    }

    @ParameterizedTest
    @MethodSource("commandsThatWrite")
    void ourOwnFilesAndEmptyOnesAreReplaced(String command) {
        String[] arguments = (command + " --output out.txt").split(" ");
        project.write("out.txt", "");
        Runnable run = () -> assertThat(project.run(arguments).err()).doesNotContain("not replaced");
        run.run();
        project.write("goldilint.yaml", "dialect: oracle\n").write("b.sql", WIDE_QUERY);
        run.run();
        project.write("a.sql", "").write("b.sql", "").write("schema.sql", "");
        run.run();
        run.run();
        assertThat(project.read("out.txt").isEmpty())
                .as("only a patch is empty when there is nothing to say")
                .isEqualTo(command.endsWith("PATCH"));
    }

    @ParameterizedTest
    @MethodSource("commandsThatWrite")
    void aFileThatTheUserWroteIsNeverReplaced(String command) {
        for (String text : List.of(
                "create table t (a int);\n",
                "-- Checked by goldilint\n",
                "{\"tables\": [{\"name\": \"t\"}]}",
                "<!DOCTYPE html><p>goldilint",
                "# Notes\n\nNo findings.\n",
                "version: 1\n",
                " ".repeat(5000) + "x")) {
            project.write("mine.txt", text);
            Workspace.Run run = project.run((command + " --output mine.txt").split(" "));
            assertThat(run.status()).isEqualTo(Main.FAILED);
            assertThat(run.err()).contains("mine.txt", "not replaced");
            assertThat(project.read("mine.txt")).isEqualTo(text);
        }
    }

    @Test
    void oneRefusedOutputStopsTheOthers() {
        project.write("mine.txt", "notes")
                .run("check", "--write-baseline", "known.json", "-o", "a.html", "-o", "mine.txt");
        assertThat(project.root()).isDirectoryNotContaining("glob:**.{json,html}");
    }

    @Test
    void aFailedWriteLeavesNothingBehind() throws IOException {
        project.write("folder/keep.txt", "");
        assertThat(project.run("check", "--output", "folder").err()).contains("cannot write folder");
        try (Stream<Path> files = Files.walk(project.root())) {
            assertThat(files.map(Path::toString)).noneMatch(name -> name.endsWith(".tmp"));
        }
    }

    @ParameterizedTest
    @CsvSource({"Broken pipe, 1, ''", "No space left on device, 2, no space left"})
    void aFailingStandardOutputEndsCleanly(String failure, int status, String message) {
        OutputStream failing = new OutputStream() {
            @Override
            public void write(int oneByte) throws IOException {
                throw new IOException(failure);
            }
        };
        StringWriter err = new StringWriter();
        Terminal terminal = new Terminal(
                project.root(), InputStream.nullInputStream(), failing, new PrintWriter(err), Map.of(), false, false);
        assertThat(Main.run(terminal, "check")).isEqualTo(status);
        assertThat(err.toString()).contains(message).hasLineCount(message.isEmpty() ? 0 : 1);
    }

    @Test
    void colourNeedsATerminalAndYieldsToNoColor() {
        assertThat(project.runOnTerminal(Map.of(), "check").out()).contains("\u001b[");
        assertThat(project.runOnTerminal(Map.of("NO_COLOR", "1"), "check").out())
                .doesNotContain("\u001b");
        assertThat(project.run("check").out()).doesNotContain("\u001b");
    }

    @Test
    void notesThatLackTheSameInputFoldIntoACount() {
        project.write("goldilint.yaml", "dialect: oracle\n").write("b.sql", WIDE_QUERY);
        assertThat(project.run("check").out())
                .containsOnlyOnce("Not known:")
                .contains("2 notes rest on a guess.", "2 wide-projection", "WIDE (2)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            chek                              | Did you mean 'check'?
            check --formt json                | Did you mean '--format'?
            check --format sarf               | Did you mean 'sarif'?
            check --dialect orcale            | Did you mean 'oracle'?
            explain wide-projecton            | Did you mean 'wide-projection'?
            check --encoding utf-9            | 'utf-9' is not an encoding
            check --write-baseline a -o a     | the same file
            check absent.sql                  | absent.sql: no such file
            check --format json --format text | only one format
            """)
    void aMistakenCommandLineGetsAHint(String line, String hint) {
        Workspace.Run run = project.run(line.split(" "));
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains(hint);
        assertThat(run.out()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"simulate, smart-scan", "schema, WIDE", "rules, pctfree-too-low", "explain wide-projection, 254"})
    void everyListingComesAsTextAndAsJson(String command, String expected) {
        assertThat(project.run(command.split(" ")).out()).contains(expected);
        assertThat(project.run((command + " --format json").split(" ")).json().toString())
                .contains(expected);
    }

    @Test
    void aFileNameOnStandardErrorIsNoCommandToACiRunner() {
        project.write("goldilint.yaml", "dialect: oracle\n")
                .write("##vso[task.complete].sql", WIDE_QUERY)
                .write("t.csv", "TABLE_NAME,NUM_ROWS\nT,5\n");

        assertThat(project.run("check", "--format", "patch", "-v").err())
                .contains("##vso [")
                .doesNotContain("##vso[");
        assertThat(project.run("snapshot", "import", "t.csv", "-o", "##[error].yaml")
                        .err())
                .contains("## [error]");
    }

    @Test
    void anImportToADashIgnoresAFileOfThatName() {
        Workspace.Run run = project.write("-", "notes")
                .write("t.csv", "TABLE_NAME,NUM_ROWS\nT,5\n")
                .run("snapshot", "import", "t.csv", "-o", "-");

        assertThat(run.out()).contains("num_rows: 5");
        assertThat(run.err()).doesNotContain("Wrote");
    }

    @Test
    void aReportWhoseFirstLineWrapsIsStillOurOwn(@TempDir Path folder) {
        String branch = "release/" + "long-".repeat(12) + "name";
        Workspace files = Repository.ledger(folder).git("branch", branch).files();
        files.run("check", "--base", branch, "-o", "report.txt");

        assertThat(files.run("check", "--base", branch, "-o", "report.txt").err())
                .isEmpty();
    }
}
