package goldilint.rule.measured;

import static goldilint.finding.Figures.figure;
import static org.assertj.core.api.Assertions.assertThat;

import goldilint.finding.Evidence;
import goldilint.finding.Finding;
import goldilint.finding.Fix;
import goldilint.finding.Severity;
import goldilint.lint.Linter;
import goldilint.lint.Scenario;
import goldilint.source.Edit;
import goldilint.source.MissingInput;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MeasuredFindingsTest {
    private static final String BY_MEMBER = "select * from ledger where member_id = :1";
    private static final String HEADER =
            "SQL_ID,SQL_FULLTEXT,EXECUTIONS,ELAPSED_TIME,BUFFER_GETS,FIRST_LOAD_TIME,LAST_ACTIVE_TIME\n";
    private static final String TRACE = """
            SQL ID: 1abc234567890 Plan Hash: 1

            SELECT NAME FROM MEMBER WHERE ID = :B1

            call     count       cpu    elapsed       disk      query    current        rows
            ------- ------  -------- ---------- ---------- ---------- ----------  ----------
            Execute 500000      4.10       4.20          0          0          0           0
            total  1000001     35.10    4800.00     950000    2500000          0      500000

            Rows (1st) Rows (avg) Rows (max)  Row Source Operation
            ---------- ---------- ----------  ---------------------------------------------------
                     1          1          1  TABLE ACCESS BY INDEX ROWID MEMBER (cr=5 pr=2 pw=0 time=9600 us)
                     1          1          1   INDEX UNIQUE SCAN SYS_C001234 (cr=4 pr=1 pw=0 time=5000 us)
            """;

    private final Scenario scenario = Scenario.of(null).sql("schema.sql", """
                    create table ledger (member_id number, amount number, note varchar2(99));
                    create table member (id number primary key, card varchar2(20) unique, name varchar2(99));
                    """).snapshot("""
                    tables:
                      ledger: {num_rows: 800000000, blocks: 14000000, columns: {member_id: {num_distinct: 200000000}}}
                      member: {num_rows: 200000000, blocks: 4000000}
                    """);

    private static String row(String id, String sql, long executions, long seconds, long readsARun) {
        return id + ",\"" + sql + "\"," + executions + "," + seconds * 1_000_000 + "," + readsARun * executions
                + ",,\n";
    }

    private static String overDays(int days, String row) {
        return row.replace(",,\n", ",2024-06-01/00:00:00,2024-06-" + (1 + days) + " 00:00:00\n");
    }

    @Test
    void aStatementWithNoSourceIsJudgedAtItsLineAndSavesTimeADay() {
        Finding finding = scenario.workload(HEADER + "\n" + overDays(2, row("abc", BY_MEMBER, 40, 22_320, 14_000_000)))
                .finding("missing-index");
        Evidence evidence = finding.advice().evidence();

        assertThat(finding.span()).hasToString("workload1.csv:3");
        assertThat(finding.severity()).isEqualTo(Severity.WARNING);
        assertThat(finding.message())
                .endsWith("Measured: SQL_ID abc took 9.3 min a run, 3.1 h a day. The fix would save 3.1 h a day.");
        assertThat(figure(evidence.current(), "executions")).isEqualTo(40);
        assertThat(figure(evidence.measured(), "seconds")).isEqualTo(558);
    }

    @Test
    void cursorsThatDifferInLiteralsAreOneStatementThatKeepsItsConversion() {
        Finding finding = scenario.workload(HEADER
                        + row("a", "select * from member where card = 41112222", 1, 100, 4_000_000)
                        + row("b", "select * /* 41113333 */ from member\nwhere card = 41113333", 1, 200, 4_000_000))
                .finding("non-sargable-filter");
        Fix fix = finding.advice().fix();

        assertThat(finding.message()).contains("SQL_ID b took", "5 min over 2 executions");
        assertThat(fix.sql()).contains("TO_CHAR(:literal1)");
        assertThat(new Edit(finding.span(), "").inHost()).isEmpty();
        assertThat(finding.span().file().text() + finding.span().inHost().file().text())
                .doesNotContain("4111");
    }

    @Test
    void copiesInTheSourcesShareOneMeasurement() {
        Finding finding = scenario.sql(
                        "job.sql",
                        "create procedure p(who number) is n number; begin\n"
                                + "select sum(amount) into n from ledger where member_id = who;\n".repeat(2)
                                + "end;\n/")
                .workload(HEADER
                        + row("a", "SELECT SUM(AMOUNT) FROM LEDGER WHERE MEMBER_ID = :B1", 40, 36_000, 14_000_000)
                        + row("b", "BEGIN p(:1); END;", 20, 36_000, 28_000_000))
                .finding("missing-index");

        assertThat(finding.span()).hasToString("job.sql:2");
        assertThat(finding.advice().saving().text()).isEqualTo("10 h over 40 executions");
        assertThat(scenario.findings()).hasSize(1);
    }

    @Test
    void aCtasIsOneStatementUnderAnyNameAndMayBeParallelByItsHead() {
        String ctas = "create table %s as select sum(amount) a from ledger";

        assertThat(scenario.workload(HEADER
                                + row("a", ctas.formatted("t1"), 1, 500, 14_000_000)
                                + row("b", ctas.formatted("t2"), 1, 500, 14_000_000))
                        .finding("missing-parallel")
                        .message())
                .contains("over 2 executions");
        assertThat(scenario.workload(HEADER + row("c", ctas.formatted("t3 parallel 8"), 1, 5000, 14_000_000))
                        .findings("missing-parallel"))
                .isEmpty();
    }

    @Test
    void aSmallTotalIsNoWarning() {
        scenario.sql(BY_MEMBER + ";");
        assertThat(scenario.finding("missing-index").severity()).isEqualTo(Severity.WARNING);

        Finding finding = scenario.workload(HEADER + row("a", BY_MEMBER, 3, 20, 14_000_000))
                .finding("missing-index");
        assertThat(finding.severity()).isEqualTo(Severity.NOTE);
        assertThat(finding.message()).endsWith("That is too little for a warning.");
    }

    @Test
    void measuredReadsConfirmOrRefuteTheSimulatedPlan() {
        String scan = "select sum(amount) from ledger";
        assertThat(scenario.sql(scan + ";").finding("missing-parallel").missing())
                .isEqualTo(MissingInput.HARDWARE);
        assertThat(scenario.workload(HEADER + row("a", scan, 1, 500, 14_000_000))
                        .finding("missing-parallel")
                        .missing())
                .isNull();

        scenario.workload(HEADER + row("b", "select * from member where card = 1", 9_000_000, 9000, 5));
        assertThat(scenario.finding("non-sargable-filter").missing()).isEqualTo(MissingInput.PLAN);
    }

    @Test
    void aTraceCountsWithOrWithoutASource() {
        String sentence =
                "The statement is quick, but it runs 500,000 times. Measured: SQL_ID 1abc234567890 took 9.6 ms a run, 80 min over 500,000 executions.";

        assertThat(scenario.plan(TRACE).finding("slow-statement").message()).isEqualTo(sentence);
        assertThat(scenario.sql("job.sql", "select name from member where id = :id;")
                        .finding("slow-statement")
                        .span())
                .hasToString("job.sql:1");
        assertThat(Scenario.oracle().workload(TRACE).finding("slow-statement").message())
                .isEqualTo(sentence);
    }

    @Test
    void aCutOffTextIsNamedUnlessItIsTheLongStartOfOneSource() {
        String whole = "select " + "amount, ".repeat(130) + "note from ledger where member_id = :1";
        scenario.workload(HEADER + row("abc", whole.substring(0, 1000), 40, 36_000, 14_000_000));

        Finding cut = scenario.finding("unreadable-statement");
        assertThat(cut.severity()).isEqualTo(Severity.NOTE);
        assertThat(cut.message()).contains("its text is cut off", "SQL_ID abc");
        assertThat(scenario.sql(whole + ";").findings())
                .singleElement()
                .extracting(Finding::message)
                .asString()
                .contains("an index on LEDGER", "SQL_ID abc");
    }

    @Test
    void aStartThatTwoCursorsShareIsNoSourcesText() {
        String whole = "select " + "amount, ".repeat(130) + "note from ledger where member_id = :1";
        scenario.sql(whole + ";")
                .workload(HEADER
                        + row("a", whole.substring(0, 1000), 40, 900, 9)
                        + row("b", whole.substring(0, 1000), 4, 90, 9));

        assertThat(scenario.findings("unreadable-statement")).hasSize(2);
        assertThat(scenario.finding("missing-index").message()).doesNotContain("Measured");
    }

    @Test
    void aTextPastTheLimitIsNamed() {
        scenario.workload(HEADER + row("a", BY_MEMBER + " ".repeat(1_000_000) + "+ 1", 40, 900, 9));

        assertThat(scenario.finding("unreadable-statement").message()).contains("1,000,000 characters", "SQL_ID a");
    }

    @Test
    void overlappingExportsOfQueryStoreCountEachDayOnce() {
        String week = """
                query_id,query_sql_text,count_executions,avg_duration,first_execution_time,last_execution_time
                7,select a from t,700,36000000,2024-06-0%d,2024-06-0%d
                """;

        assertThat(Scenario.of(null)
                        .workload(week.formatted(1, 8))
                        .workload(week.formatted(2, 9))
                        .finding("slow-statement")
                        .message())
                .endsWith("36 s a run, 60 min a day.");
    }

    @Test
    void aLineCommentIsAFaultOnlyWhereItMayHaveSwallowedAClause() {
        String swallowed = "select * from ledger -- all of it   where member_id = :1";
        scenario.workload(HEADER
                + row("a", swallowed, 40, 36_000, 14_000_000)
                + row("b", BY_MEMBER + " -- for Ada", 40, 36_000, 14_000_000));

        assertThat(scenario.finding("unreadable-statement").message()).contains("lost its line ends", "SQL_ID a");
        assertThat(scenario.finding("missing-index").message()).contains("SQL_ID b");
        assertThat(scenario.sql(swallowed.replace("   ", "\n") + ";").findings("unreadable-statement"))
                .isEmpty();
    }

    @Test
    void aLaterExportOfTheSameCursorHoldsTheEarlier() {
        scenario.workload(HEADER + overDays(1, row("a", BY_MEMBER, 10, 5000, 14_000_000)))
                .workload(HEADER + overDays(2, row("a", BY_MEMBER, 20, 10_000, 14_000_000)));

        assertThat(figure(scenario.finding("missing-index").advice().evidence().current(), "executions"))
                .isEqualTo(20);
    }

    @Test
    void onlyStatementsOnKnownTablesAreCompared() {
        Accuracy accuracy = scenario.workload(HEADER
                        + row("a", BY_MEMBER, 2, 1, 27_000_000)
                        + row("b", "select count(name) from member", 2, 1, 1_900_000)
                        + row("c", "select * from unknown", 2, 1, 10))
                .linter()
                .check()
                .accuracy();

        assertThat(accuracy.statements()).extracting(Accuracy.Compared::name).containsExactly("SQL_ID a", "SQL_ID b");
        assertThat(accuracy.close()).isEqualTo(1);
        assertThat(accuracy.sentence().orElseThrow())
                .endsWith("not checked against 1 statement on tables of unknown size.");
    }

    @Test
    void theFingerprintOutlastsTheDatesAndTheLine() {
        Function<String, String> signature = rows -> {
            Linter linter = Scenario.oracle().workload(HEADER + rows).linter();
            return linter.signatures().of(linter.check().findings().get(0));
        };

        assertThat(signature.apply(row("a", "select * from t where d > date '2024-06-01'", 1, 500, 1)))
                .isEqualTo(signature.apply("\n" + row("b", "select * from t where d > date '2024-06-02'", 1, 600, 1)));
    }

    @Test
    void synapsesRequestsChooseTheDistributionWithNoRepository() {
        String join =
                "\"select sum(f.amount) from dbo.fact f join dbo.%s d on d.id = f.%<s_id where f.amount > %d\",90000\n";
        Function<String, String> fix = often -> Scenario.of(null)
                .snapshot("""
                        tables:
                          dbo.fact: {num_rows: 2000000000, storage: heap, distribution: round_robin, columns: {
                            shop_id: {type: int, num_distinct: 90000000}, item_id: {type: int, num_distinct: 90000000}, amount: {type: int}}}
                          dbo.shop: {num_rows: 900000000, distribution: hash, distribution_columns: [id], columns: {id: {type: int, num_distinct: 900000000}}}
                          dbo.item: {num_rows: 900000000, distribution: hash, distribution_columns: [id], columns: {id: {type: int, num_distinct: 900000000}}}
                        """)
                .workload("command,total_elapsed_time\n" + join.formatted("shop", 1) + join.formatted("item", 1)
                        + IntStream.range(2, 40)
                                .mapToObj(each -> join.formatted(often, each))
                                .collect(Collectors.joining()))
                .finding("data-movement")
                .message();

        assertThat(fix.apply("shop"))
                .containsIgnoringCase("HASH (shop_id)")
                .endsWith("Measured: its statements took 60 min over 40 executions.");
        assertThat(fix.apply("item")).containsIgnoringCase("HASH (item_id)");
    }
}
