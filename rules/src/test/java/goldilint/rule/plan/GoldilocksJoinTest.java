package goldilint.rule.plan;

import static goldilint.finding.Figures.figure;
import static goldilint.rule.plan.Scenes.ETL_JOIN;
import static goldilint.rule.plan.Scenes.etl;
import static goldilint.rule.plan.Scenes.joinFindings;
import static goldilint.rule.plan.Scenes.onFastStorage;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import goldilint.finding.Chart;
import goldilint.finding.Evidence;
import goldilint.finding.Finding;
import goldilint.finding.Fix;
import goldilint.finding.Input;
import goldilint.finding.Severity;
import goldilint.lint.Scenario;
import goldilint.source.MissingInput;
import goldilint.source.Origin;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.LongFunction;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GoldilocksJoinTest {
    private static final String PLAIN = ETL_JOIN.formatted("");
    private static final String FORCED = ETL_JOIN.formatted("/*+ leading(s) use_nl(r1 r2 t) */");

    private static Finding warning(Scenario scenario) {
        return Scenes.only(scenario, GoldilocksJoin.ID, Severity.WARNING);
    }

    private static Finding note(Scenario scenario) {
        return Scenes.only(scenario, GoldilocksJoin.ID, Severity.NOTE);
    }

    @Test
    void sparseLookupsGetParallelLoopsAtTheSmallestDegreeNearTheBest() {
        Finding finding = warning(etl(PLAIN));

        assertThat(finding.table().name()).isEqualTo("SRC");
        assertThat(finding.advice().fix().sql())
                .startsWith("select /*+ LEADING(S) USE_NL(R1 R2 T) FULL(S) PARALLEL(S 24) */");
        assertThat(finding.advice().fix().alternatives())
                .extracting(Fix.Alternative::sql)
                .startsWith("ALTER TABLE SRC PARALLEL 24;");
        assertThat(finding.advice().evidence().options())
                .extracting(Evidence.Option::name)
                .contains("nested loops at degree 24", "serial nested loops", "serial hash joins");
        assertThat(finding.advice().evidence().sensitivity().decisiveInput()).isEqualTo("system.batched_reads");
    }

    @Test
    void nearMissesAreQuiet() {
        assertThat(List.of(
                        etl(PLAIN, 1_000, 100, 10.6),
                        etl(PLAIN, 1_000, 9_900, 6.8),
                        etl(PLAIN + " where s.pk = :id"),
                        etl(PLAIN + " where s.rowid = :r"),
                        etl(PLAIN + " where rownum <= 20"),
                        etl(PLAIN + " where 1 = 0"),
                        etl("select * from src s full join ref1 r on r.pk1 = s.fk1"),
                        etl(PLAIN).sql("z.sql", "alter table src parallel;"),
                        etl("alter session force parallel query;\n" + PLAIN),
                        etl(PLAIN).set("system.parallel_degree_policy=auto"),
                        etl(PLAIN).set("system.edition=standard"),
                        etl(PLAIN).set("system.single_block_read_ms=0.3"),
                        etl(PLAIN).set("system.batched_reads=20"),
                        etl(PLAIN).set("system.io_concurrency=1"),
                        etl(ETL_JOIN.formatted("/*+ no_parallel */")),
                        etl(ETL_JOIN.formatted("/*+ use_hash(r1 r2 t) */")),
                        etl("select r.pk1 from src s join ref1 r on r.pk1 = s.pk")))
                .allSatisfy(scenario -> assertThat(joinFindings(scenario)).isEmpty());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "select /*+ index(r ref1_pk) use_nl(r) */ * from src s join ref1 r on r.pk1 = s.fk1",
                "select * from src, ref1 where ref1.pk1(+) = src.fk1",
                "select --+ use_nl(r) all_rows\n * from src s join ref1 r on r.pk1 = s.fk1",
                "select * from src s where exists (select 1 from ref1 r where r.pk1 = s.fk1 and r.label is not null)",
                "select * from src s where not exists (select /*+ nl_aj */ 1 from ref1 r where r.pk1 = s.fk1 and r.label is not null)",
                "select /*+ use_nl(r q) */ s.* from src s join ref1 r on r.pk1 = s.fk1 join ref2 q on q.pk2 = s.fk2",
                "select * from ref1 r where r.pk1 in (select fk1 from src)",
                "select * from (select s.pk, r.label from src s join ref1 r on r.pk1 = s.fk1) v",
                "with x as (select * from src) select * from x join ref1 \"r one\" on \"r one\".pk1 = x.fk1",
                "create view v as select s.pk, r.label from src s join ref1 r on r.pk1 = s.fk1;\nselect * from v",
                "insert into tgt select s.pk, r.label from src s join ref1 r on r.pk1 = s.fk1",
                "create table x as select s.pk, r.label from src s join ref1 r on r.pk1 = s.fk1",
                "delete from ref1 where pk1 in (select fk1 from src)",
                "merge into ref1 r using (select * from src) s on (r.pk1 = s.fk1) when matched then update set r.label = s.note"
                        + " when not matched then insert values (s.fk1, s.note)"
            })
    void theFixClearsTheFindingAndRunsAsPromised(String script) {
        String before = script.substring(0, script.indexOf(";\n") + 1);
        for (Scenario scenario : List.of(
                etl(script),
                onFastStorage(etl(script)).set("system.edition=standard").set("tables.ref1.blocks=300000"))) {
            Finding.Advice advice = warning(scenario).advice();
            scenario.sql("job.sql", before + "\n" + advice.fix().sql());

            assertThat(joinFindings(scenario)).as(advice.fix().sql()).isEmpty();
            assertThat(Scenes.current(scenario, "seconds"))
                    .as(advice.fix().sql())
                    .isCloseTo(figure(advice.evidence().advised(), "seconds"), withinPercentage(1));
        }
    }

    @Test
    void aSerialHashJoinReplacesTheLoopHintsAndAsksForNoServers() {
        String hinted = ETL_JOIN.formatted("/*+ leading(s) use_nl(r1 r2 t) index(t) parallel(src 4) all_rows */");

        assertThat(warning(onFastStorage(etl(hinted)).set("system.edition=standard"))
                        .advice()
                        .fix()
                        .sql())
                .startsWith("select /*+ USE_HASH(R1 R2 T) FULL(R1) FULL(R2) FULL(T) leading(s) all_rows */ * from");
    }

    @Test
    void onlyTheTablesThatGainAreHashed() {
        Scenario scenario =
                onFastStorage(etl(FORCED)).set("system.edition=standard").set("tables.tgt.blocks=900000000");

        assertThat(warning(scenario).advice().fix().sql()).contains("USE_HASH(R1 R2) USE_NL(T)");
    }

    @Test
    void aScalarSubqueryIsALoopWhoseRepeatedKeysAreCached() {
        String scalar = "select s.pk, (select r.label from ref1 r where r.pk1 = s.fk1) from src s";

        assertThat(warning(onFastStorage(etl(scalar))).advice().fix().sql())
                .contains("PARALLEL(S ")
                .doesNotContain("HASH");
        assertThat(Scenes.current(etl(scalar).set("tables.src.columns.fk1.num_distinct=50"), "logical_reads"))
                .isCloseTo(85 + 50 * 3, withinPercentage(1));
    }

    @Test
    void aDriverReadByIndexIsScannedSoThatServersCanShareIt() {
        String ranged =
                ETL_JOIN.formatted("/*+ index(s src_pk) use_nl(r1 r2 t) parallel(8) */") + " where s.pk > 9992000";

        assertThat(warning(etl(ranged)).advice().fix().sql())
                .contains("FULL(S) PARALLEL(S ")
                .doesNotContain("index(", "parallel(8)");
    }

    @Test
    void serversCannotShareTheProbesOfOneDrivingRow() {
        Scenario scenario =
                etl("select /*+ use_nl(r) */ r.* from src s join ref1 r on r.label = s.note where s.pk = :id")
                        .sql("z.sql", "create index ref1_label on ref1 (label) noparallel;")
                        .snapshot(
                                "tables: {ref1: {columns: {label: {num_distinct: 500}}, indexes: {ref1_label: {clustering_factor: 9000000}}}}");

        assertThat(Scenes.current(scenario, "seconds")).isGreaterThan(120);
        assertThat(joinFindings(scenario)).isEmpty();
    }

    @Test
    void aFixInsideAStringKeepsItsQuoting() {
        String block = "begin execute immediate '%s'; end";
        String inner = "insert into tgt select s.pk, ''x'' || r.label from src s join ref1 r on r.pk1 = s.fk1";

        String fix = warning(etl(block.formatted(inner))).advice().fix().sql();

        assertThat(fix).contains("''x''").endsWith("s.fk1");
        assertThat(joinFindings(etl(block.formatted(fix)))).isEmpty();
    }

    @Test
    void aLocalIndexIsSearchedInEveryPartition() {
        String tables = Scenes.ETL_TABLES
                + "create table parts (id number, day number, v number) partition by hash (day) partitions 8;"
                + "create index parts_id on parts (id) %s;";
        String join = "select /*+ leading(s) use_nl(p) */ p.v from src s join parts p on p.id = s.fk1";
        Function<String, Double> gets = local -> Scenes.current(
                etl(join)
                        .sql("schema.sql", tables.formatted(local))
                        .snapshot("tables: {parts: {num_rows: 10000000, indexes: {parts_id: {blevel: 2}}}}"),
                "logical_reads");

        assertThat(gets.apply("local") - gets.apply("")).isCloseTo(7 * 2 * 10_000, withinPercentage(1));
    }

    @Test
    void aCompositeIndexIsProbedOnlyFromItsFirstColumn() {
        String tables = Scenes.ETL_TABLES.replace("primary key (pk1)", "primary key (label, pk1)");
        String join = "select /*+ leading(s) use_nl(r) */ r.* from src s join ref1 r on r.pk1 = s.fk1";

        assertThat(Scenes.current(etl(join).sql("schema.sql", tables), "logical_reads"))
                .isGreaterThan(10_000.0 * 10_000);
        assertThat(Scenes.current(etl(join + " and r.label = s.note").sql("schema.sql", tables), "logical_reads"))
                .isCloseTo(85 + 2 * 10_000, withinPercentage(1));
    }

    @Test
    void theRuleStartsWhereTheBandSays() {
        Chart.Lines chart = (Chart.Lines)
                warning(etl(PLAIN)).advice().evidence().charts().get().get(0);
        Chart.Band band = chart.bands().get(0);
        Function<Double, List<Finding>> at = rows -> joinFindings(etl(PLAIN + " where rownum <= " + Math.round(rows)));

        assertThat(band.to()).isGreaterThan(10_000);
        assertThat(at.apply(band.from() * 0.9)).isEmpty();
        assertThat(at.apply(band.from() * 1.1)).hasSize(1);
        assertThat(chart.marks()).extracting(Chart.Mark::label).containsExactly("now", "advised");
    }

    @Test
    void aGuessMakesItANoteThatNamesTheSize() {
        Scenario rowCounts = Scenario.oracle()
                .sql(Scenes.ETL_TABLES)
                .sql(PLAIN + ";")
                .snapshot(
                        "tables: {src: {num_rows: 10000}, ref1: {num_rows: 60000000}, ref2: {num_rows: 60000000}, tgt: {num_rows: 60000000}}");
        Scenario nothing = Scenario.oracle().sql(Scenes.ETL_TABLES).sql(FORCED + ";");

        assertThat(note(rowCounts).missing()).isEqualTo(MissingInput.HARDWARE);
        assertThat(note(nothing).missing()).isEqualTo(MissingInput.TABLE_SIZE);
        assertThat(List.of(note(rowCounts), note(nothing)))
                .allSatisfy(note -> assertThat(note.message()).contains("become slow at about "));
    }

    @Test
    void withUnknownKeysAWarningMustStandWithoutTheLargestLookup() {
        LongFunction<Scenario> withReferences = rows ->
                Scenario.oracle().sql(Scenes.ETL_TABLES).sql(PLAIN + ";").snapshot("""
                system: {single_block_read_ms: 10}
                tables: {src: {num_rows: 10000}, ref1: {num_rows: %s}, ref2: {num_rows: %s}, tgt: {num_rows: 60000000}}
                """.formatted(rows, rows));

        assertThat(note(withReferences.apply(1_000)).missing()).isEqualTo(MissingInput.COLUMN_STATISTICS);
        assertThat(warning(withReferences.apply(60_000_000)).missing()).isNull();
    }

    @Test
    void eachHintNamesTheTablesOfOneQueryBlock() {
        String inline =
                "select * from (select s.pk, r.label from src s join ref1 r on r.pk1 = s.fk1) x join tgt t on t.pk = x.pk";
        String stored =
                "create view v as select s.pk, r.label from src s join ref1 r on r.pk1 = s.fk1;\nselect * from v join tgt t on t.pk = v.pk";

        assertThat(warning(etl(inline)).advice().fix().sql())
                .startsWith(
                        "select /*+ USE_NL(T) */ * from (select /*+ LEADING(S) USE_NL(R) FULL(S) PARALLEL(S 24) */");
        assertThat(warning(etl(stored)).advice().fix().sql()).contains("LEADING(V.S)", "USE_NL(T)", "USE_NL(V.R)");
    }

    @Test
    void aSubqueryInASetClauseRunsInParallelOnlyWithTheWrites() {
        String lookup = "(select label from ref1 r where r.pk1 = s.fk1)";
        String fix = warning(etl("update /*+ parallel(8) */ src s set note = " + lookup))
                .advice()
                .fix()
                .sql();

        assertThat(fix).contains("ENABLE_PARALLEL_DML");
        assertThat(joinFindings(etl(fix))).isEmpty();
        assertThat(joinFindings(etl("update /*+ parallel(8) */ src s set note = null where note > " + lookup)))
                .isEmpty();
    }

    @Test
    void aGroupingDriverHasARowForEachValueOfItsKey() {
        String grouped = "select * from (select fk1, count(*) n from src group by fk1) d join ref1 r on r.pk1 = d.fk1";

        assertThat(warning(etl(grouped)).message()).contains("for 10,000 driving rows");
    }

    @Test
    void aCloseChoiceIsANoteUnlessAHintSettlesIt() {
        String join = "select %s * from src s join ref1 r on r.pk1 = s.fk1";
        BiFunction<String, Integer, Scenario> withBlocks =
                (hint, blocks) -> onFastStorage(etl(join.formatted(hint))).set("tables.ref1.blocks=" + blocks);

        assertThat(joinFindings(withBlocks.apply("", 70_000))).isEmpty();
        assertThat(note(withBlocks.apply("", 80_000)).missing()).isEqualTo(MissingInput.PLAN);
        assertThat(warning(withBlocks.apply("", 120_000)).missing()).isNull();
        assertThat(warning(withBlocks.apply("/*+ leading(s) use_nl(r) */", 80_000))
                        .missing())
                .isNull();
    }

    @Test
    void anEmptyDrivingTableIsUnknownAndNotHealthy() {
        Finding note = note(etl(PLAIN).snapshot("tables: {src: {num_rows: 0, blocks: 0}}"));

        assertThat(note.missing()).isEqualTo(MissingInput.TABLE_SIZE);
        assertThat(note.message())
                .contains("SRC was empty when its statistics were gathered. For 10,000 driving rows they would take");
    }

    @Test
    void aViewThatNothingReadsIsJudgedByItselfAsANote() {
        Finding note = note(etl("create view feed as " + PLAIN));

        assertThat(note.missing()).isEqualTo(MissingInput.VIEW_READERS);
        assertThat(note.advice().fix().sql()).startsWith("select /*+ LEADING(S)");
        assertThat(joinFindings(
                        etl("create view feed as " + PLAIN + ";\nselect * from feed where day is null and rownum = 1")))
                .isEmpty();
    }

    @Test
    void theFindingSaysWhatStandsInTheWayOfParallelLoops() {
        Scenario refused = etl(ETL_JOIN.formatted("/*+ parallel(8) */")).plan(plan("00:01:40.00"));

        assertThat(warning(etl(ETL_JOIN.formatted("/*+ parallel(src 8) */"))).message())
                .endsWith("must name SRC by its alias, S.");
        assertThat(warning(etl(PLAIN).set("tables.src.blocks=6")).advice().fix().cost())
                .contains("SRC has only 6");
        assertThat(warning(refused).advice().fix().cost()).contains("serial despite your hint");
    }

    @Test
    void oneDaysRowsHaveNeighbouringKeysIfTheTableLiesInTheOrderOfBoth() {
        LongFunction<Scenario> withKeyFactor = factor ->
                Scenario.oracle().sql("""
                create table orders (id number constraint orders_pk primary key, day date);
                create index orders_day on orders (day);
                create table lines (order_id number, n number, qty number, primary key (order_id, n));
                select * from orders o join lines l on l.order_id = o.id where o.day = date '2024-05-01';
                """).snapshot("""
                system: {single_block_read_ms: 6}
                tables:
                  orders: {num_rows: 300000000, blocks: 4400000,
                    columns: {id: %s, day: {num_distinct: 3000, low_value: 2017-01-01, high_value: 2025-03-19}},
                    indexes: {orders_pk: {clustering_factor: %s}, orders_day: {clustering_factor: 4500000}}}
                  lines: {num_rows: 1200000000, avg_row_len: 40, columns: {order_id: %1$s}}
                """.formatted(Scenes.keyed(1, 300_000_000, 300_000_000), factor));

        assertThat(joinFindings(withKeyFactor.apply(4_500_000))).isEmpty();
        assertThat(warning(withKeyFactor.apply(290_000_000)).message()).contains("100,000 driving rows");
    }

    @Test
    void anExpressionCanProbeAnIndexButHidesItsOwnColumnsIndex() {
        String wrapped = PLAIN.replace("s.fk1", "nvl(s.fk1, -1)");

        assertThat(warning(etl(wrapped)).message()).contains("into REF1, REF2 and TGT");
        assertThat(note(etl("select * from src s join ref1 r on r.pk1 = s.fk1 + 0"))
                        .missing())
                .isEqualTo(MissingInput.COLUMN_STATISTICS);
        assertThat(joinFindings(etl("select * from src s join ref1 r on r.pk1 + 0 = s.fk1")))
                .isEmpty();
    }

    @Test
    void withNoSnapshotAnUnhintedJoinOrAKeyLookupIsQuiet() {
        assertThat(joinFindings(
                        Scenario.oracle().sql(Scenes.ETL_TABLES).sql(PLAIN + ";\n" + FORCED + " where s.pk = :id;")))
                .isEmpty();
    }

    @Test
    void aSmallTableOfUnknownSizeDoesNotSoftenAFirmFinding() {
        Scenario scenario = etl(FORCED + " left join kinds k on k.id = s.fk1")
                .sql("kinds.sql", "create table kinds (id number primary key);");

        assertThat(warning(scenario).missing()).isNull();
    }

    @Test
    void aPlanSetsTheRowsAndShowsItsMeasurementsWithOrWithoutItsStatement() {
        Evidence matched =
                warning(etl(PLAIN).plan(plan("00:01:40.00"))).advice().evidence();
        Finding alone = warning(etl("commit").plan(plan("00:01:40.00")));

        assertThat(matched.inputs()).contains(new Input("driving rows", 5_000L, Origin.PLAN, "listing1.plan"));
        assertThat(figure(matched.measured(), "physical_reads")).isEqualTo(9_000);
        assertThat(alone.span().file().name()).endsWith(".plan");
        assertThat(alone.advice().fix().sql()).startsWith("/*+ LEADING(SRC) USE_NL(REF1 REF2 TGT)");
        assertThat(joinFindings(etl(PLAIN).plan(plan("00:00:02.00")))).isEmpty();
    }

    private static String plan(String time) {
        return """
                Plan hash value: 1

                --------------------------------------------------------------------------------------------------
                | Id  | Operation                      | Name    | Starts | A-Rows |   A-Time   | Buffers | Reads  |
                --------------------------------------------------------------------------------------------------
                |   0 | SELECT STATEMENT               |         |      1 |   5000 |%s |   45085 |   9000 |
                |   1 |  NESTED LOOPS OUTER            |         |      1 |   5000 |            |         |        |
                |   2 |   NESTED LOOPS OUTER           |         |      1 |   5000 |            |         |        |
                |   3 |    NESTED LOOPS OUTER          |         |      1 |   5000 |            |         |        |
                |   4 |     TABLE ACCESS FULL          | SRC     |      1 |   5000 |            |         |        |
                |   5 |     TABLE ACCESS BY INDEX ROWID| REF1    |   5000 |   5000 |            |         |        |
                |   6 |      INDEX UNIQUE SCAN         | REF1_PK |   5000 |   5000 |            |         |        |
                |   7 |    TABLE ACCESS BY INDEX ROWID | REF2    |   5000 |   5000 |            |         |        |
                |   8 |     INDEX UNIQUE SCAN          | REF2_PK |   5000 |   5000 |            |         |        |
                |   9 |   TABLE ACCESS BY INDEX ROWID  | TGT     |   5000 |   5000 |            |         |        |
                |  10 |    INDEX UNIQUE SCAN           | TGT_PK  |   5000 |   5000 |            |         |        |
                --------------------------------------------------------------------------------------------------
                """.formatted(time);
    }

    @Property(seed = "21", tries = 30)
    void adviceIsNeverWorseThanThePresentState(
            @ForAll @IntRange(min = 0, max = 7) int drivingDigits,
            @ForAll @IntRange(min = 3, max = 10) int referenceDigits,
            @ForAll @IntRange(min = 1, max = 3000) int scanMb,
            @ForAll @IntRange(min = 1, max = 200) int concurrency) {
        Scenario scenario = etl(FORCED, Math.round(Math.pow(10, referenceDigits)), 9_900, 5)
                .set("tables.src.num_rows=" + Math.round(Math.pow(10, drivingDigits)))
                .set("system.scan_mb_per_second=" + scanMb)
                .set("system.storage_mb_per_second=" + 4 * scanMb)
                .set("system.io_concurrency=" + concurrency);

        assertThat(joinFindings(scenario)).hasSizeLessThan(2).allSatisfy(finding -> {
            Evidence evidence = finding.advice().evidence();
            assertThat(figure(evidence.advised(), "seconds"))
                    .isLessThanOrEqualTo(figure(evidence.current(), "seconds") / 2);
        });
    }

    @Test
    void aJoinWhoseRowsGoToATableFunctionIsANote() {
        Finding found =
                Scenes.only(etl("select * from table(load(cursor(" + FORCED + ")))"), GoldilocksJoin.ID, Severity.NOTE);

        assertThat(found.missing()).isEqualTo(MissingInput.CONSUMER);
        assertThat(found.message()).endsWith(SerialWords.CONSUMER_CAVEAT);
    }
}
