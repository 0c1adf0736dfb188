package goldilint.rule.columnstore;

import static goldilint.rule.columnstore.Warehouse.JUNE;
import static goldilint.rule.columnstore.Warehouse.advice;
import static goldilint.rule.columnstore.Warehouse.cured;
import static goldilint.rule.columnstore.Warehouse.fix;
import static goldilint.rule.columnstore.Warehouse.monthly;
import static goldilint.rule.columnstore.Warehouse.months;
import static goldilint.rule.columnstore.Warehouse.sqlServer;
import static goldilint.rule.columnstore.Warehouse.synapse;
import static goldilint.rule.columnstore.Warehouse.synapseDdl;
import static org.assertj.core.api.Assertions.assertThat;

import goldilint.finding.Chart;
import goldilint.finding.Evidence;
import goldilint.finding.Finding;
import goldilint.finding.Fix;
import goldilint.finding.Input;
import goldilint.finding.Severity;
import goldilint.lint.Scenario;
import goldilint.source.Origin;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A rebuild keeps what the database has, or has no SQL; and a finding holds no value from a row. */
class RebuildSafetyTest {
    private static final String UNORDERED = "unordered-columnstore";
    private static final String UNDERSIZED = "undersized-rowgroups";
    private static final String MASK =
            "alter table dbo.sales alter column channel add masked with (function = 'email()');";
    private static final String DENY = "deny select (amount) on dbo.sales to clerks;";
    private static final String POLICY =
            "create security policy sec.p add filter predicate sec.f(store_id) on dbo.sales with (state = off);";
    private static final String VIEW =
            "create materialized view dbo.v with (distribution = round_robin) as select s.id, count_big(*) n from dbo.other o, sales s group by s.id;";
    private static final String SWITCH =
            "create procedure dbo.l as alter table dbo.stage switch partition 2 to dbo.sales partition 2;";
    private static final String STAGE =
            "create table dbo.stage " + Warehouse.COLUMNS + " with (distribution = hash(id));";
    private static final String DATES =
            "columns: {sale_date: {num_distinct: 1827, low_value: 2020-01-01, high_value: 2024-12-31}}";

    private static Scenario exported(String options, String keys) {
        return synapseDdl(options, JUNE)
                .snapshot("tables:\n  dbo.sales: {num_rows: 6000000000, " + DATES + ", " + keys + "}\n");
    }

    private static Scenario overPartitioned(String more) {
        return synapse(monthly(), JUNE).sql("3.sql", more).set("tables.dbo.sales.num_rows=60000000");
    }

    private static void assertNoSql(Finding finding, String reason) {
        assertThat(fix(finding).lines()).allMatch(line -> line.startsWith("--"));
        assertThat(advice(finding).fix().action()).contains(reason);
        assertThat(advice(finding).fix().safety()).isEqualTo(Fix.Safety.BY_HAND);
        assertThat(advice(finding).fix().alternatives()).isEmpty();
    }

    @Test
    void theCopyGetsTheDeclaredOwnerGrantsAndClassifications() {
        Scenario scenario = synapse("", JUNE).sql("3.sql", """
                grant select, update (amount) on object::dbo.sales to analysts, [x]]y] with grant option;
                grant view definition on sales to temps
                revoke all on dbo.sales from [x]]y] cascade;
                grant select on schema::dbo to everyone;
                grant create table to builders;
                alter authorization on dbo.sales to finance;
                add sensitivity classification to dbo.sales.amount with (label = 'Secret');
                """);

        assertThat(fix(cured(scenario, UNORDERED))).contains("""
                ALTER AUTHORIZATION ON OBJECT::[dbo].[sales_new] TO [finance];
                GRANT SELECT ON OBJECT::[dbo].[sales_new] TO [analysts] WITH GRANT OPTION;
                GRANT UPDATE ON OBJECT::[dbo].[sales_new] ([amount]) TO [analysts] WITH GRANT OPTION;
                GRANT VIEW DEFINITION ON OBJECT::[dbo].[sales_new] TO [temps];
                ADD SENSITIVITY CLASSIFICATION TO [dbo].[sales_new].[amount] WITH (label = 'Secret');
                SET @new""");
    }

    @Test
    void theServerIsAskedBeforeAnyRowIsCopiedAndAgainBeforeTheSwap() {
        Finding finding = synapse(monthly(), Warehouse.BY_STORE)
                .set("tables.dbo.sales.num_rows=60000000000")
                .finding(UNORDERED);

        assertThat(fix(finding))
                .containsSubsequence(
                        "db_owner",
                        "security_predicates",
                        "masked_columns",
                        "state = 'D'",
                        "THROW",
                        "CREATE TABLE",
                        "sys.columns",
                        "database_permissions",
                        "partition_range_values",
                        "THROW",
                        "RENAME");
        assertThat(advice(finding).fix().alternatives().get(0).sql())
                .containsSubsequence("security_predicates", "WHERE 1 = 2", "masked_columns", "THROW", "SWITCH");
    }

    @ParameterizedTest
    @ValueSource(strings = {MASK, DENY, POLICY, VIEW})
    void aProtectedTableIsSortedInPlace(String ddl) {
        Finding finding = cured(synapse("", JUNE).sql("3.sql", ddl), UNORDERED);

        assertThat(fix(finding)).contains("DROP_EXISTING").doesNotContain("CREATE TABLE", "RENAME");
        assertThat(advice(finding).fix().alternatives()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                MASK + "alter table dbo.sales alter column channel drop masked;",
                DENY + "revoke select on dbo.sales from clerks;",
                POLICY + "drop security policy sec.p;",
                POLICY + "drop security policy if exists SEC.P;",
                POLICY + "alter security policy sec.p drop filter predicate on dbo.sales;",
                POLICY + "alter security policy sec.p add block predicate sec.f(store_id) on dbo.sales after insert;"
                        + "alter security policy sec.p drop block predicate on dbo.sales after insert, drop filter predicate on sales;",
                VIEW + "\ngo\ndrop view dbo.v;"
            })
    void whatWasDroppedIsNoObstacle(String ddl) {
        assertThat(fix(cured(synapse("", JUNE).sql("3.sql", ddl), UNORDERED))).contains("OPTION (MAXDOP 1)");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "alter security policy sec.p drop filter predicate on dbo.other;",
                "alter security policy sec.q drop filter predicate on dbo.sales;",
                "alter security policy sec.p drop filter predicate on dbo.sales, add filter predicate sec.g(store_id) on dbo.sales;",
                "alter security policy sec.p add block predicate sec.f(store_id) on dbo.sales;"
                        + "alter security policy sec.p drop filter predicate on dbo.sales;"
            })
    void aPolicyHoldsATableWhileAnyPredicateIsLeft(String ddl) {
        assertNoSql(overPartitioned(POLICY + ddl).finding(UNDERSIZED), "security policy sec.p");
    }

    @Test
    void aCopyIsProtectedAndCheckedWhileItIsEmpty() {
        assertThat(fix(cured(overPartitioned(MASK + DENY), UNDERSIZED)))
                .containsSubsequence(
                        "sys.partitions",
                        "<> 61",
                        "WHERE 1 = 2;",
                        "ALTER COLUMN [channel] ADD MASKED WITH (function = 'email()');",
                        "DENY SELECT ON OBJECT::[dbo].[sales_new] ([amount]) TO [clerks];",
                        "THROW",
                        "INSERT INTO",
                        "RENAME");
    }

    @Test
    void whereNoCopyIsSafeThereIsNoSql() {
        assertNoSql(overPartitioned(POLICY).finding(UNDERSIZED), "security policy sec.p");
        assertNoSql(overPartitioned(VIEW).finding(UNDERSIZED), "materialized view dbo.v");
        assertNoSql(overPartitioned(SWITCH).finding(UNDERSIZED), "switches partitions with dbo.stage");
    }

    @Test
    void bothSidesOfASwitchGetTheOrder() {
        Scenario scenario = synapse("", JUNE).sql("3.sql", STAGE).sql("4.sql", SWITCH);
        cured(scenario, UNORDERED);

        assertThat(scenario.catalog().tables())
                .hasSize(2)
                .allSatisfy(table -> assertThat(table.columnstore().order()).containsExactly("sale_date"));
        assertNoSql(
                synapse("", JUNE)
                        .sql("4.sql", SWITCH.replace(" as ", " as " + STAGE))
                        .finding(UNORDERED),
                "same ORDER to dbo.stage");
    }

    @Test
    void sqlServerKeepsASwitchPairAlike() {
        String stage =
                "create table dbo.stage " + Warehouse.COLUMNS + "; create clustered columnstore index s on dbo.stage;";
        Scenario scenario = sqlServer(2022, "create clustered columnstore index cci on dbo.sales;" + stage, JUNE)
                .sql("4.sql", SWITCH);

        assertThat(fix(cured(scenario, UNORDERED))).contains("[s] ON [dbo].[stage]\nORDER ([sale_date])");
    }

    @Test
    void sqlServerDoesNotLeaveAnIndexUnaligned() {
        String ddl = "create partition function pf (date) as " + months()
                + "; create partition scheme ps as partition pf all to ([primary]); create clustered columnstore index cci on dbo.sales on ps (sale_date);";
        String few = "tables.dbo.sales.num_rows=2000000";

        assertThat(fix(sqlServer(2022, ddl, JUNE).set(few).finding(UNDERSIZED)))
                .containsSubsequence("index_id > 1", "THROW", "CREATE PARTITION FUNCTION");
        assertNoSql(
                sqlServer(2022, ddl + "create index ix on dbo.sales (id);", JUNE)
                        .set(few)
                        .finding(UNDERSIZED),
                "35322");
    }

    @Test
    void theCopyFollowsTheExportAndTheSummarySaysSo() {
        Scenario scenario = exported(
                ", partition (sale_date range right for values ('2021-01-01'))",
                "distribution: hash, distribution_columns: [store_id], partitions: [{boundary: 2021-01-01}, {boundary: 2022-01-01}, {}]");

        assertThat(fix(scenario.finding(UNORDERED)))
                .contains("HASH([store_id])", "RANGE RIGHT FOR VALUES ('2021-01-01', '2022-01-01')");
        assertThat(scenario.linter().check().remarks())
                .containsExactly(
                        "Tables that differ from their DDL in the snapshot: dbo.sales (the distribution is HASH (store_id), not HASH (id); the partition count is 3, not 2).");
    }

    @Test
    void partitionsThatOnlyTheDdlHasAreNotAdded() {
        Scenario scenario = synapseDdl(", partition (store_id range left for values (10))", JUNE)
                .snapshot(
                        "tables:\n  dbo.sales: {num_rows: 6000000000, storage: columnstore, columns: {id: {position: 1}}}\n");

        assertThat(fix(scenario.finding(UNORDERED))).contains("DROP_EXISTING").doesNotContain("PARTITION");
        assertThat(scenario.linter().check().remarks())
                .singleElement()
                .asString()
                .contains("the partition count is 1, not 2");
    }

    @Test
    void anOrderThatTheDdlLeavesOutIsNotPutBack() {
        Scenario scenario = exported(", clustered columnstore index", "order: [sale_date]");

        assertThat(scenario.findings()).extracting(Finding::rule).containsExactly(UNORDERED);
        assertThat(scenario.linter().check().remarks())
                .singleElement()
                .asString()
                .contains("the ORDER is sale_date, not none");
        assertThat(scenario.set("tables.dbo.sales.order=[sale_date]").findings())
                .isEmpty();
    }

    @Test
    void driftIsReportedOnOracleToo() {
        Scenario scenario = Scenario.oracle()
                .sql("1.sql", "create table t (a number, b date, c number);")
                .snapshot(
                        "tables:\n  t: {storage: iot, columns: {a: {position: 1}, b: {position: 2, type: number}}}\n");

        assertThat(scenario.linter().check().remarks())
                .singleElement()
                .asString()
                .contains("T (column B is NUMBER, not DATE; it lacks C; storage is iot, not heap)");
    }

    @Test
    void onlyDatesAreShown() {
        Scenario scenario = synapseDdl("", "select sum(amount) from dbo.sales where id = @card;")
                .snapshot("""
                tables:
                  dbo.sales:
                    num_rows: 6000000000
                    partition_columns: [id]
                    partitions: [{boundary: 4511111111111111}, {}]
                    columns: {id: {num_distinct: 2000000, low_value: 4111111111111111, high_value: 5511111111111111}}
                """);
        Finding finding = scenario.finding(UNORDERED);
        Evidence evidence = advice(finding).evidence();

        assertThat(finding.message() + advice(finding).fix() + evidence.inputs())
                .doesNotContain("11111111");
        assertThat(evidence.charts().get()).singleElement().isInstanceOfSatisfying(Chart.Spans.class, chart -> {
            assertThat(chart.before()).allMatch(span -> span.high() < 2_000_000);
            assertThat(chart.filter().to()).isLessThan(2_000_000);
        });
    }

    @Test
    void defaultsAreListedAsAssumed() {
        Finding finding = sqlServer(2025, "create clustered columnstore index cci on dbo.sales;", JUNE)
                .finding(UNORDERED);
        Evidence partitioned = advice(overPartitioned("").finding(UNDERSIZED)).evidence();

        assertThat(advice(finding).evidence().inputs())
                .contains(new Input("system.edition", "enterprise", Origin.ASSUMED));
        assertThat(partitioned.inputs())
                .filteredOn(input -> input.origin() == Origin.ASSUMED)
                .extracting(Input::name)
                .contains("rows in each partition", "tables.dbo.sales.load_batch_rows");
    }

    @Test
    void aTableOfOneRowgroupIsLeftAlone() {
        assertThat(sqlServer(2022, "create clustered columnstore index cci on dbo.sales;", JUNE)
                        .set("tables.dbo.sales.num_rows=90000")
                        .findings())
                .isEmpty();
        assertThat(Scenario.synapse()
                        .sql("1.sql", "create table dbo.days (d int) with (distribution = replicate);")
                        .snapshot("tables:\n  dbo.days: {num_rows: 730000, rowgroups: {compressed: 60}}\n")
                        .findings())
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"store_id = 5", "([STORE_ID]=(5)) and amount > 0", "store_id in (5, 6)"})
    void aFilteredIndexIsNotOrderedByItsConstant(String filter) {
        Finding finding = sqlServer(
                        2025,
                        "create columnstore index ncci on dbo.sales (sale_date, store_id, amount) where " + filter
                                + ";",
                        JUNE.replace("where", "where store_id = 5 and"))
                .finding(UNORDERED);

        assertThat(fix(finding)).contains("ORDER ([sale_date])");
        assertThat(advice(finding).evidence().inputs())
                .contains(new Input("rows in the filtered index", 100_000_000L, Origin.ASSUMED));
        assertThat(finding.severity()).isEqualTo(Severity.WARNING);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "create table dbo.t (d date) with (cluster by (d));",
                "create table dbo.t as clone of dbo.sales;",
                "select 1 from dbo.sales option (for timestamp as of '2024-03-13T19:39:35.28');",
                "select * from queryinsights.exec_requests_history;"
            })
    void fabricGetsNoAdvice(String sign) {
        Scenario scenario = synapse("", JUNE).sql("3.sql", sign);

        assertThat(scenario.findings()).isEmpty();
        assertThat(scenario.linter().check().remarks())
                .anyMatch(remark -> remark.contains("Fabric is not supported") && remark.contains("3.sql:1"));
    }
}
