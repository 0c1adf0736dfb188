package goldilint.rule.plan;

import static goldilint.finding.Figures.figure;
import static goldilint.rule.plan.LoopScenes.oracle;
import static goldilint.rule.plan.LoopScenes.sqlServer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import goldilint.finding.Evidence;
import goldilint.finding.Finding;
import goldilint.finding.PlanStep;
import goldilint.finding.Severity;
import goldilint.lint.Scenario;
import goldilint.source.MissingInput;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RowByRowTest {
    private static final String UPDATE = "update item set price = 0 where id = ";
    private static final String CURSOR = "declare cursor c is select item_id, price from feed; begin ";
    private static final String FOR = "begin for r in (select * from feed) loop ";
    private static final String END = " end loop; end;";
    private static final String PRICE_OF =
            "create function price_of(k int) return int %s is n int; begin select price into n from item where id = k; return n; end;\n/\n";

    private static Evidence warning(Scenario scenario) {
        Finding finding = scenario.finding(RowByRow.ID);
        assertThat(finding.severity()).isEqualTo(Severity.WARNING);
        return finding.advice().evidence();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                FOR + UPDATE + "r.item_id;" + END,
                CURSOR + "for r in c loop " + UPDATE + "r.item_id;" + END,
                CURSOR + "open c; loop fetch c into k, p; exit when c%notfound; " + UPDATE + "k;" + END,
                CURSOR + "open c; loop fetch c into r; if c%notfound then exit; end if; " + UPDATE + "r.item_id;" + END,
                CURSOR + "open c; fetch c into r; while c%found loop " + UPDATE + "r.item_id; fetch c into r;" + END,
                "begin open c for select item_id from feed; loop fetch c into k; exit when c%notfound; " + UPDATE + "k;"
                        + END,
                "begin select item_id bulk collect into ids from feed; forall i in 1 .. ids.count " + UPDATE
                        + "ids(i); end;",
                CURSOR + "open c; fetch c bulk collect into l; for i in l.first..l.last loop " + UPDATE
                        + "l(i).item_id;" + END,
                CURSOR + "open c; loop fetch c bulk collect into l limit 500; exit when l.count = 0;"
                        + " forall i in indices of l " + UPDATE + "l(i).item_id; commit;" + END,
                FOR + "k := r.item_id; " + UPDATE + "k;" + END,
                FOR + "execute immediate '" + UPDATE + ":1' using r.item_id;" + END,
                "declare cursor c(k int) is select price from item where id = k; " + FOR
                        + "open c(r.item_id); fetch c into p; close c;" + END,
                "declare cursor c(k int) is select price from item where id = k; " + FOR
                        + "for i in c(r.item_id) loop null; end loop;" + END,
                "create package body p is procedure b(n int, k int) is begin " + UPDATE + "k; a(null); end;"
                        + " procedure a(f feed%rowtype) is begin b(k => f.item_id, n => 1); end; end;\n/\n" + FOR
                        + "p.a(r);" + END,
                "create trigger t after update of price on feed for each row begin " + UPDATE
                        + ":new.item_id; end;\n/\nupdate feed set price = 1;",
                "create trigger t after insert on history referencing new as n for each row begin " + UPDATE
                        + ":n.item_id; end;\n/\ninsert into history select item_id, price from feed;"
            })
    void everyWayToLookUpEachRowCostsWhatTheJoinDoes(String script) {
        double join = Scenes.current(
                oracle("select /*+ leading(f) use_nl(i) */ i.price from feed f join item i on i.id = f.item_id;"),
                "seconds");

        Evidence evidence = warning(oracle(script));

        assertThat(figure(evidence.current(), "executions")).isEqualTo(50_000);
        assertThat(figure(evidence.advised(), "executions")).isEqualTo(1);
        assertThat(figure(evidence.current(), "seconds")).isCloseTo(join, withinPercentage(5));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "select price_of(item_id) from feed;",
                "select sum(price_of(item_id)) from feed;",
                "update feed set price = price_of(item_id);",
                "create view v as select id, price_of(item_id) p from feed;\nselect p from v;",
                "create view b as select * from feed;\ncreate view v as select price_of(item_id) p from b;\nselect p from v;",
                FOR + "n := price_of(r.item_id);" + END
            })
    void aFunctionRunsForEachRowOfItsCaller(String caller) {
        assertThat(figure(warning(oracle(PRICE_OF.formatted("") + caller)).current(), "executions"))
                .isEqualTo(50_000);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "select price_of(item_id) p from feed union all select 1 from dual",
                "select rownum n, price_of(item_id) p from feed",
                "select p from (select distinct id, price_of(item_id) p from feed)"
            })
    void aViewThatCannotBeMergedCallsItsFunctionsToo(String view) {
        String scanning = PRICE_OF.formatted("").replace("id = k", "price = k");
        Scenario scenario = oracle(scanning + "create view v as " + view + ";\nselect p from v;");

        assertThat(scenario.finding(RowByRow.ID).message()).containsPattern("calls PRICE_OF 50,00[01] times");
    }

    @Test
    void aScanForEachRowIsOneScanAsAJoin() {
        Finding finding = oracle(FOR + "\nupdate item set price = 0 where code = r.code;" + END)
                .finding(RowByRow.ID);

        assertThat(finding.message())
                .matches("This loop runs 50,000 times and takes \\d+ days; .* It scans ITEM each time\\.");
        assertThat(finding.related())
                .extracting(related -> related.span().line())
                .containsExactly(2);
        assertThat(finding.advice().evidence().plans().current())
                .extracting(PlanStep::operation)
                .containsSubsequence("NESTED LOOPS", "TABLE ACCESS FULL", "UPDATE", "TABLE ACCESS FULL");
        assertThat(finding.advice().evidence().plans().advised())
                .extracting(PlanStep::operation)
                .contains("HASH JOIN");
    }

    @Test
    void statementsOnTheSameRowsShareTheCacheAndALookupCanFeedTheNext() {
        String lookup = "select owner_id into o from item where id = r.item_id;";
        double one = figure(warning(oracle(FOR + lookup + END)).current(), "physical_reads");

        assertThat(figure(
                        warning(oracle(FOR + lookup + UPDATE + "r.item_id;" + END))
                                .current(),
                        "physical_reads"))
                .isCloseTo(one, withinPercentage(10));
        assertThat(figure(
                        warning(oracle(FOR + lookup + "select name into n from owner where id = o;" + END))
                                .current(),
                        "physical_reads"))
                .isGreaterThan(1.5 * one);
    }

    @Test
    void theJoinReadsTheColumnThatEachPassSearched() {
        Evidence evidence = warning(
                oracle("begin for i in 1 .. 5000 loop select count(*) into n from item where price = i;" + END));

        assertThat(figure(evidence.advised(), "logical_reads"))
                .isCloseTo(figure(evidence.current(), "logical_reads") / 5000, withinPercentage(1));
    }

    @Test
    void aCommentBeforeTheLoopHidesIt() {
        assertThat(oracle("begin\n-- goldilint: ignore row-by-row\nfor r in (select * from feed) loop " + UPDATE
                                + "r.item_id;" + END)
                        .findings())
                .extracting(Finding::rule)
                .doesNotContain(RowByRow.ID, "unused-suppression");
    }

    @Test
    void aCursorThatIsFetchedOnceCallsItsFunctionOnce() {
        assertThat(oracle(PRICE_OF.formatted("")
                                + "begin open c for select price_of(item_id) from feed; fetch c into n; end;")
                        .findings(RowByRow.ID))
                .isEmpty();
    }

    @Test
    void nestedLoopsMultiply() {
        Evidence evidence = warning(oracle("declare n constant int := 200; " + FOR
                + "for i in 1 .. n loop insert into history values (r.item_id, i); end loop;" + END));

        assertThat(figure(evidence.current(), "executions")).isEqualTo(10_000_000);
        assertThat(figure(evidence.current(), "seconds") / 10_000_000).isBetween(30e-6, 70e-6);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                FOR + "if r.price > 0 then " + UPDATE + "r.item_id; end if;" + END,
                FOR + "continue when r.price = 0; " + UPDATE + "r.item_id;" + END,
                FOR + UPDATE + "r.item_id; exit when sysdate > deadline;" + END,
                CURSOR + "open c; loop fetch c into k, p; exit when c%notfound or n > 5; " + UPDATE + "k;" + END,
                FOR + "while more loop " + UPDATE + "r.item_id; end loop;" + END
            })
    void whatMayNotRunIsANote(String script) {
        Finding finding = oracle(script).finding(RowByRow.ID);

        assertThat(finding.severity()).isEqualTo(Severity.NOTE);
        assertThat(finding.missing()).isEqualTo(MissingInput.EXECUTIONS);
    }

    @Test
    void aCallThatMayBeSavedIsANote() {
        assertThat(oracle(PRICE_OF.formatted("result_cache") + "select price_of(item_id) from feed;")
                        .finding(RowByRow.ID)
                        .severity())
                .isEqualTo(Severity.NOTE);
        assertThat(oracle(PRICE_OF.formatted("") + "select case when price = 0 then price_of(item_id) end from feed;")
                        .finding(RowByRow.ID)
                        .severity())
                .isEqualTo(Severity.NOTE);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                FOR + "begin null; exception when others then " + UPDATE + "r.item_id; end;" + END,
                FOR + "insert into history values (r.item_id, r.price);" + END,
                FOR + "delete from elsewhere where id = r.id;" + END,
                "begin for m in 1 .. 12 loop delete from item where price = m;" + END,
                "begin loop delete from item where price = 0 and rownum <= 1000; exit when sql%rowcount = 0;" + END,
                "begin for r in (select * from feed where id = 7) loop delete from item where code = r.code;" + END,
                "create trigger t after update of code on feed for each row begin " + UPDATE
                        + ":new.item_id; end;\n/\nupdate feed set price = 1;"
            })
    void isQuiet(String script) {
        assertThat(oracle(script).findings(RowByRow.ID)).isEmpty();
    }

    @Test
    void callsThatFanOutAndRecurseEnd() {
        String procedures = IntStream.range(0, 200)
                .mapToObj(n ->
                        "create procedure p%s(k int) is begin p%s(k); p%<s(k); for i in 1 .. 9 loop p0(k); end loop; end;\n/\n"
                                .formatted(n, n + 1))
                .collect(Collectors.joining());

        assertThat(figure(
                        warning(oracle(procedures + FOR + UPDATE + "r.item_id; p0(r.id);" + END))
                                .current(),
                        "executions"))
                .isEqualTo(50_000);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "declare c cursor for select item_id from feed\nopen c\nfetch next from c into @k\n"
                        + "while @@fetch_status = 0 begin\n" + UPDATE + "@k\nfetch next from c into @k\nend",
                "create procedure one @k int as\n" + UPDATE
                        + "@k\ngo\nset @c = cursor for select item_id from feed; open @c;\n"
                        + "while 1 = 1 begin fetch @c into @id; if @@fetch_status <> 0 break; exec dbo.one @k = @id; end",
                "declare @i int = 0, @n int = 100000\nwhile @i < @n begin\ndelete from item where price = @i\nset @i += 2\nend",
                "declare @i int = 1, @n int\nselect @n = count(*) from feed\nwhile (@i <= @n) begin\n"
                        + "select @k = item_id from feed where id = @i\n" + UPDATE + "@k\nset @i = @i + 1\nend",
                "create function dbo.price_of(@k int) returns int as begin return (select price from item where id = @k) end\ngo\n"
                        + "select dbo.price_of(item_id) from feed"
            })
    void countsTsql(String script) {
        Evidence evidence = warning(sqlServer(script));

        assertThat(figure(evidence.current(), "executions")).isEqualTo(50_000);
        assertThat(figure(evidence.current(), "degree")).isEqualTo(1);
    }

    @Test
    void aFlagThatTheLoopResetsGivesNoCount() {
        String loop = "begin for r in (select * from feed where price = 1) loop " + UPDATE + "r.item_id; %s" + END;
        String reset = "if r.code is null then update feed set price = 0 where id = r.id; end if;";
        String flag = "tables.feed.columns.price.num_distinct=2";

        warning(oracle(loop.formatted("")).set(flag));
        assertThat(oracle(loop.formatted(reset)).set(flag).finding(RowByRow.ID).missing())
                .isEqualTo(MissingInput.COLUMN_STATISTICS);
    }

    @Test
    void aJoinOnTheSearchedKeyDoesNotMultiplyWhenItIsSetBased() {
        Evidence evidence = warning(oracle(FOR
                        + "select i.price, j.note into p, n from item i join item j on j.id = i.id where i.id = r.item_id;"
                        + END)
                .set("system.scan_mb_per_second=2000")
                .set("tables.feed.num_rows=50000000"));

        assertThat(evidence.plans().advised()).anyMatch(step -> step.operation().contains("HASH JOIN"));
        assertThat(evidence.plans().advised()).extracting(PlanStep::rows).allMatch(rows -> rows <= 400_000_000);
    }
}
