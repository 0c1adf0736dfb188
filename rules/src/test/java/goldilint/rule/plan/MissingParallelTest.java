package goldilint.rule.plan;

import static goldilint.finding.Figures.figure;
import static goldilint.rule.plan.Scenes.calls;
import static goldilint.rule.plan.Scenes.joinFindings;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import goldilint.finding.Finding;
import goldilint.finding.Fix;
import goldilint.finding.Severity;
import goldilint.lint.Scenario;
import goldilint.source.MissingInput;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MissingParallelTest {
    private static final String SUM = "select %s c.region, sum(c.cost) from calls c group by c.region;";
    private static final String MONTHLY =
            "partition by range (day) interval (numtoyminterval(1, 'MONTH')) (partition p0 values less than (date '2021-01-01'))";

    private static final String TABLE_FUNCTION =
            "create function load(k number) return numbers pipelined is begin pipe row (k); end;\n/\n";

    private static Finding warning(Scenario scenario) {
        return Scenes.only(scenario, MissingParallel.ID, Severity.WARNING);
    }

    private static Finding note(Scenario scenario) {
        return Scenes.only(scenario, MissingParallel.ID, Severity.NOTE);
    }

    @Test
    void aLongScanGetsAHintWithItsAliasAndADegree() {
        Fix fix = warning(calls(SUM.formatted(""))).advice().fix();

        assertThat(fix.sql()).startsWith("select /*+ PARALLEL(C 16) */");
        assertThat(fix.alternatives()).extracting(Fix.Alternative::sql).startsWith("ALTER TABLE CALLS PARALLEL 16;");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "select count(*) from calls;",
                "select * from calls order by cost;",
                "select region from calls where cost > 5 union all select region from calls where cost < 0;",
                "with x as (select region, sum(cost) s from calls group by region) select * from x;",
                "select count(*) from calls a join calls b on b.id = a.id;",
                "select /*+ parallel(calls 16) */ count(*) from calls c;",
                "select /*+ parallel(app.calls 16) */ count(*) from calls;",
                "select count(*) /*+ parallel(16) */ from calls;",
                "select /*+ parallel_index(c 16) */ count(*) from calls c;",
                "insert /*+ append */ into copy select * from calls;",
                "insert /*+ append parallel(copy 8) */ into copy select * from calls;",
                "insert /*+ parallel(8) */ into copy select * from calls;",
                "insert into elsewhere select * from calls;",
                "update calls set cost = 0 where region = 3;",
                "update /*+ parallel(c 8) */ calls c set cost = 0;",
                "delete /*+ parallel(8) */ from calls where region = 3;",
                "merge into copy t using calls c on (t.id = c.id) when not matched then insert (id) values (c.id);",
                "create table third as select * from calls;",
                "create index calls_day on calls (day);",
                "alter table calls move;"
            })
    void theFixClearsTheFindingAndRunsAsPromised(String statement) {
        Finding.Advice advice = warning(calls(statement)).advice();
        Scenario fixed = calls(advice.fix().sql());

        assertThat(joinFindings(fixed)).as(advice.fix().sql()).isEmpty();
        assertThat(Scenes.current(fixed, "seconds"))
                .as(advice.fix().sql())
                .isCloseTo(figure(advice.evidence().advised(), "seconds"), withinPercentage(1));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "select /*+ parallel(c 16) */ count(*) from calls c;",
                "select /*+ parallel */ count(*) from calls;",
                "select /*+ parallel(&dop) */ count(*) from calls;",
                "select /*+ parallel(@sel$2 x 8) */ count(*) from calls;",
                "select /*+ parallel(v 8) */ * from (select region, count(*) n from calls group by region) v;",
                "select /*+ no_parallel */ count(*) from calls;",
                "select /*+ noparallel(c) */ count(*) from calls c;",
                "alter session force parallel query parallel 8;\nselect count(*) from calls;",
                "alter session disable parallel query;\nselect count(*) from calls;",
                "alter session set parallel_degree_policy = auto;\nselect count(*) from calls;",
                "alter session enable parallel dml;\nupdate /*+ parallel(c 8) */ calls c set cost = 0;",
                "alter session force parallel dml;\ninsert into copy select * from calls;",
                "insert /*+ parallel(8) */ into copy (region, cost) select region, sum(cost) from calls group by region;",
                "select count(*) from calls sample block (0.5);",
                "select * from calls where rownum <= 10;",
                "select * from calls fetch first 100 rows only;",
                "select 1 from dual where exists (select 1 from calls);",
                "create table empty as select * from calls where 1 = 0;",
                "begin for r in (select * from calls) loop null; end loop; end;",
                "declare cursor c is select * from calls for update; begin update calls set cost = 0 where current of c; end;",
                "alter table calls add primary key (id);\nselect * from calls where id = :id;",
                "alter table calls add primary key (id);\nselect nvl(max(c.id), 0) + 1 from calls c;",
                "alter table calls add primary key (id);\nselect * from calls order by id desc fetch first 10 rows only;",
                "alter table calls add primary key (id);\nselect * from calls where id = 1 or id between 5 and 9;",
                "create index calls_note on calls (upper(note)) parallel 8;\nselect * from calls where upper(note) = :n;",
                "create index calls_day on calls (day) noparallel;",
                "create table third parallel 8 as select * from calls;",
                "alter session force parallel ddl;\nalter table calls move;"
            })
    void nearMissesAreQuiet(String script) {
        assertThat(joinFindings(calls(script))).isEmpty();
    }

    @Test
    void theTableThePlatformAndPruningCanEachMakeItNeedless() {
        String sum = SUM.formatted("");

        assertThat(List.of(
                        calls("parallel 16", sum),
                        calls(MONTHLY, "select sum(cost) from calls where day >= date '2024-12-01';"),
                        calls("select sum(cost) from calls where day = :d;").set("system.exadata=true"),
                        calls(
                                MONTHLY,
                                "alter table calls move partition p0;\nselect count(*) from calls partition (p0);"),
                        calls(sum).set("system.edition=standard"),
                        calls(sum).set("system.parallel_max_servers=0"),
                        calls(sum).set("system.parallel_degree_policy=adaptive"),
                        calls(sum).set("system.storage_mb_per_second=300"),
                        calls(sum).threshold(MissingParallel.MIN_SECONDS, 3600)))
                .allSatisfy(scenario -> assertThat(joinFindings(scenario)).isEmpty());
    }

    @Test
    void aHintBeatsTheSessionWhichBeatsTheTable() {
        String forced = "alter session force parallel query parallel 8;\n";

        assertThat(Scenes.current(calls("parallel 4", SUM.formatted("")), "degree"))
                .isEqualTo(4);
        assertThat(Scenes.current(calls("parallel 4", forced + SUM.formatted("")), "degree"))
                .isEqualTo(8);
        assertThat(Scenes.current(calls("parallel 4", forced + SUM.formatted("/*+ parallel(c 2) */")), "degree"))
                .isEqualTo(2);
        assertThat(Scenes.current(calls("parallel", SUM.formatted("")), "degree"))
                .isEqualTo(64);
    }

    @Test
    void anIndexThatOnlyRecordsTheSchemaIsNoBuild() {
        String index = "create index calls_day on calls (day);";

        assertThat(joinFindings(calls("").sql("a_schema.sql", Scenes.CALLS_TABLES.formatted("") + index)))
                .isEmpty();
        assertThat(joinFindings(calls(index).snapshot("tables: {calls: {indexes: {calls_day: {blevel: 3}}}}")))
                .isEmpty();
        assertThat(warning(calls(index)).advice().fix().sql()).endsWith("ALTER INDEX CALLS_DAY NOPARALLEL;");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "insert /*+ enable_parallel_dml parallel(8) */ into calls select * from copy;\ncreate index calls_day on calls (day);",
                "create procedure p as begin execute immediate 'create index calls_day on calls (day)'; end;",
                "drop index calls_day;\ncreate index calls_day on calls (day);",
                "create index for_now on calls (day);\ndrop index for_now;"
            })
    void anIndexThatAJobMakesIsABuildThoughTheSnapshotKnowsIt(String script) {
        Scenario scenario = calls(script).snapshot("tables: {calls: {indexes: {calls_day: {blevel: 3}}}}");

        assertThat(warning(scenario).message()).startsWith("The index build on CALLS");
    }

    @Test
    void anOrderedTotalSortsNoRows() {
        assertThat(Scenes.current(calls("select sum(cost) from calls order by 1;"), "seconds"))
                .isEqualTo(Scenes.current(calls("select sum(cost) from calls;"), "seconds"));
    }

    @Test
    void aCountOfBlocksIsASize() {
        Scenario scenario = Scenario.oracle()
                .sql(Scenes.CALLS_TABLES.formatted("") + SUM.formatted(""))
                .snapshot("tables: {calls: {blocks: 30000000}}");

        assertThat(warning(scenario).message()).contains("takes 21 min");
    }

    @Test
    void aRangeJustOverOnePartitionsShareReadsOne() {
        Scenario scenario = calls(
                "partition by range (day) (partition a values less than (date '2022-01-01'), partition b values less than (date '2023-01-01'),"
                        + " partition c values less than (date '2024-01-01'), partition d values less than (maxvalue))",
                "select sum(cost) from calls where day >= date '2024-01-01';");

        assertThat(Scenes.current(scenario, "physical_reads")).isCloseTo(30_000_000 / 4.0, withinPercentage(1));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "create table child (id number references calls (id) on delete cascade) | delete from calls | 19 | 1",
                "create table child (id number references calls (id)) | delete from calls | 19 | 8",
                "create table child (id number references calls (id) on delete cascade) | update calls set cost = 0 | 19 | 8",
                "alter table calls add foreign key (region) references calls (id) | update calls set region = 0 | 19 | 1",
                "alter table calls add foreign key (region) references calls (id) | update calls set cost = 0 | 19 | 8",
                "alter table calls add (body clob) | update calls set cost = 0 | 19 | 1",
                "alter table calls add (body clob) | update calls set cost = 0 | 23 | 8",
                "alter table copy add (body clob) | insert into copy (id) select id from calls | 19 | 8",
                "alter table copy add (body clob) | insert into copy (id) select id from calls | 11 | 1"
            })
    void cascadesKeysAndLobsCanKeepTheWritesSerial(String ddl, String dml, int version, int writeDegree) {
        Scenario scenario = calls(
                        "alter session force parallel query parallel 2;\nalter session force parallel dml parallel 8;\n"
                                + dml + ";")
                .sql("b.sql", ddl + ";")
                .set("system.oracle_version=" + version);

        assertThat(Scenes.current(scenario, "degree")).isEqualTo(Math.max(2, writeDegree));
    }

    @Test
    void theSizeFromWhichALoadMattersIsWhereItTakesTwoMinutes() {
        Finding note = note(
                Scenario.oracle().sql(Scenes.CALLS_TABLES.formatted("") + "insert into copy select * from calls;"));

        assertThat(figure(note.advice().evidence().current(), "seconds")).isBetween(120.0, 132.0);
    }

    @Test
    void anIdleHintIsExplainedAndKeepsItsDegree() {
        Finding finding = warning(calls(SUM.formatted("/*+ parallel(calls 6) */")));

        assertThat(finding.message()).contains("by its alias, C");
        assertThat(finding.advice().fix().sql()).startsWith("select /*+ PARALLEL(C 6) */ c.region");
    }

    @Test
    void anIdleHintThatCostsLittleIsANoteAndGoes() {
        Finding finding = note(
                calls("alter table calls add primary key (id);\nselect /*+ parallel(8) */ * from calls where id = 5;"));

        assertThat(finding.advice().fix().sql()).isEqualTo("select * from calls where id = 5;");
    }

    @Test
    void parallelDmlIsEnabledByAHintOrBefore12cByTheSession() {
        String update = "update /*+ parallel(8) */ calls set cost = 0;";

        assertThat(warning(calls(update)).advice().fix().sql())
                .startsWith("update /*+ ENABLE_PARALLEL_DML PARALLEL(8) */");
        assertThat(warning(calls(update).set("system.oracle_version=11"))
                        .advice()
                        .fix()
                        .sql())
                .startsWith("ALTER SESSION ENABLE PARALLEL DML;\nupdate /*+ PARALLEL(8) */");
    }

    @Test
    void storedCodeMayRunInASessionThatHasEnabledIt() {
        String procedure = "create procedure p as begin update /*+ parallel(8) */ calls set cost = 0; commit; end;";

        assertThat(note(calls(procedure)).missing()).isEqualTo(MissingInput.SESSION);
    }

    @Test
    void aTriggerRulesOutParallelDmlButNotAParallelScan() {
        Scenario scenario = calls("delete from calls where id between 1 and 1000;")
                .sql("b.sql", "create trigger t before delete on calls for each row begin null; end;");

        assertThat(warning(scenario).advice().fix().sql()).contains("PARALLEL(").doesNotContain("ENABLE_PARALLEL_DML");
    }

    @Test
    void assumedHardwareGivesAWarningOnlyIfItHoldsOnAFastMachine() {
        Function<Long, Scenario> ofBlocks = blocks -> Scenario.oracle()
                .sql(Scenes.CALLS_TABLES.formatted("") + SUM.formatted(""))
                .snapshot("tables: {calls: {num_rows: 300000000, blocks: " + blocks + "}}");

        assertThat(note(ofBlocks.apply(5_000_000L)).missing()).isEqualTo(MissingInput.HARDWARE);
        assertThat(warning(ofBlocks.apply(50_000_000L)).missing()).isNull();
    }

    @Test
    void withNoSnapshotOnlyLoadsAndIdleHintsAreNoted() {
        Function<String, Scenario> bare = script -> Scenario.oracle().sql(Scenes.CALLS_TABLES.formatted("") + script);
        String load = "insert into copy select * from calls;\ncommit;\n";

        assertThat(joinFindings(bare.apply(SUM.formatted("") + "insert into copy select * from calls where id = :id;")))
                .isEmpty();
        assertThat(
                        joinFindings(
                                bare.apply(
                                        "insert into copy select * from copy; create table sums as select region, sum(cost) s from calls group by region;")))
                .isEmpty();
        assertThat(note(bare.apply(load + load)).related()).hasSize(1);
        assertThat(note(bare.apply(load)).message()).contains("at about ", " rows or more in CALLS");
        assertThat(note(bare.apply("select /*+ parallel(other 4) */ count(*) from other o;"))
                        .message())
                .contains("by its alias, O", " rows or more in OTHER");
        assertThat(joinFindings(bare.apply("select /*+ parallel(o 4) */ * from other o, calls c where c.id = o.id;")))
                .isEmpty();
    }

    @Test
    void viewsThatDoubleAreNotPlannedPastTheLimit() {
        String views = IntStream.rangeClosed(1, 11)
                .mapToObj(n -> "create view v" + n + " as select * from v" + (n - 1) + " union all select * from v"
                        + (n - 1) + ";\n")
                .collect(Collectors.joining());
        assertThat(Scenario.oracle()
                        .sql("create table v0 (id number);\n" + views + "select * from v11;")
                        .linter()
                        .check()
                        .remarks())
                .anyMatch(remark -> remark.contains("2,000 table references"));
    }

    private static Scenario facts(String script) {
        return Scenario.oracle().sql("job.sql", script).snapshot("""
                system: {cpu_count: 32, scan_mb_per_second: 200, storage_mb_per_second: 4000, single_block_read_ms: 5}
                tables:
                  site.facts: {num_rows: 900000000, blocks: 16000000, columns: {kind: {num_distinct: 50}, cost: {num_distinct: 900}}}
                """);
    }

    @Test
    void aCountOfATableWithNoDdlMayReadAnIndex() {
        assertThat(note(facts("select count(*) from site.facts;")).missing()).isEqualTo(MissingInput.INDEXES);
        assertThat(note(facts("select sum(cost) from site.facts where kind in (select kind from elsewhere);"))
                        .missing())
                .isEqualTo(MissingInput.INDEXES);
        warning(facts("select kind, sum(cost) from site.facts group by kind;"));
        warning(calls("select count(note) from calls;"));
    }

    @Test
    void anIndexCountsThoughItsSchemaIsQuotedInLowerCase() {
        String table = "create table site.facts (kind number, cost number);\n";
        String index = "create bitmap index \"site\".\"KINDS\" on \"site\".\"FACTS\" (kind);\n";
        String count = "select count(kind) from site.facts;";

        assertThat(Scenes.current(facts(table + index + count), "logical_reads"))
                .isEqualTo(Scenes.current(facts(table + index.replace("site", "SITE") + count), "logical_reads"))
                .isLessThan(Scenes.current(facts(table + count), "logical_reads"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "select * from table(load(cursor(select id from calls order by id)));",
                "select * from table(elsewhere.load(rows => cursor(select id from calls where region = 3)));",
                "select tally(cursor(select id from calls)) from dual;",
                "select count(*) from calls c, table(load(c.id)) t;",
                "select /*+ parallel(calls 16) */ count(*) from calls c, table(load(c.id)) t;"
            })
    void rowsThatGoToCodeOfUnknownCostGiveANote(String statement) {
        Finding found = note(calls(TABLE_FUNCTION + statement));

        assertThat(found.missing()).isEqualTo(MissingInput.CONSUMER);
        assertThat(found.message()).endsWith(SerialWords.CONSUMER_CAVEAT);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "select count(*) from calls c, table(load(1)) t where t.column_value = c.cost;",
                "select count(*) from calls c, json_table(c.note, '$' columns (a number path '$.a')) t;"
            })
    void aTableFunctionThatIsBuiltInOrRunsOnceLeavesTheWarning(String statement) {
        assertThat(warning(calls(TABLE_FUNCTION + statement)).missing()).isNull();
    }
}
