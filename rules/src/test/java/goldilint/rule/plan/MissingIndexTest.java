package goldilint.rule.plan;

import static goldilint.finding.Figures.figure;
import static org.assertj.core.api.Assertions.assertThat;

import goldilint.finding.Finding;
import goldilint.finding.PlanStep;
import goldilint.finding.Severity;
import goldilint.lint.Scenario;
import goldilint.source.MissingInput;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MissingIndexTest {
    private static final String SIZES = """
            tables:
              client: {num_rows: 10000000, avg_row_len: 150, columns: {id: %1$s, email: {num_distinct: 10000000}}}
              sale:
                num_rows: 100000000
                avg_row_len: 150
                columns:
                  id: %2$s
                  client_id: %1$s
                  shop: %3$s
                  kind: %4$s
                  state: {num_distinct: 100000, skewed: true}
                  story: {num_distinct: 100000000}
                  day: {num_distinct: 1461, low_value: 2021-01-01, high_value: 2024-12-31}
              item: {num_rows: 300000000, avg_row_len: 90, columns: {sale_id: %2$s}}
            """.formatted(
                    Scenes.keyed(1, 10_000_000, 10_000_000),
                    Scenes.keyed(1, 100_000_000, 100_000_000),
                    Scenes.keyed(1, 5_000, 5_000),
                    Scenes.keyed(1, 3, 3));
    private static final String TABLES = """
            create table client (id int primary key, email varchar(80), pad varchar(100));
            create table item (id int primary key, sale_id int, pad varchar(100));
            create table sale (id int not null, client_id int, shop int, kind int, state int, region int,
              day date not null, total int, story %s, pad varchar(100)) %s;
            """;
    private static final String LOOKUP = "select * from sale where client_id = :c;";

    private static Scenario oracle(String ddl, String job) {
        return Scenario.oracle()
                .sql("a.sql", TABLES.formatted("clob", "") + ddl)
                .sql("job.sql", job)
                .snapshot(SIZES);
    }

    private static Scenario sqlServer(String ddl, String job) {
        return Scenario.sqlServer()
                .sql("a.sql", TABLES.formatted("nvarchar(900)", "") + ddl)
                .sql("job.sql", job)
                .snapshot(SIZES);
    }

    private static String fix(Scenario scenario) {
        Finding finding = scenario.finding(MissingIndex.ID);
        assertThat(finding.severity()).isEqualTo(Severity.WARNING);
        return finding.advice().fix().sql();
    }

    private static List<String> keys(String fix) {
        return fix.lines().map(line -> line.replaceAll(".* ON |;", "")).sorted().toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            select * from sale where day >= :d and client_id = :c                                    | SALE (CLIENT_ID)
            select * from sale where day >= :d and shop = :s and kind = 1                            | SALE (SHOP, KIND, DAY)
            select sum(total) from sale where shop = :s                                              | SALE (SHOP, TOTAL)
            select * from sale where shop = :s order by day desc fetch first 10 rows only            | SALE (SHOP, DAY)
            select * from (select * from sale order by day) where rownum <= :n                       | SALE (DAY)
            select max(total) + :n from sale                                                         | SALE (TOTAL)
            select * from client where lower(email) = :e                                             | CLIENT (LOWER(EMAIL))
            update sale set total = 0 where client_id in (:a, :b)                                    | SALE (CLIENT_ID)
            select * from sale s join item i on i.sale_id = s.id where s.client_id = :c              | ITEM (SALE_ID)+SALE (CLIENT_ID)
            select (select count(*) from sale where client_id = c.id) from client c where c.id = :c  | SALE (CLIENT_ID)
            select * from sale where client_id = :c; select * from sale where shop = :s and client_id = :c | SALE (CLIENT_ID)
            select * from sale where shop = :s and day = :d; select * from sale where shop = :s order by day fetch first 1 row only | SALE (SHOP, DAY)
            """)
    void theFixLeavesNothingToReport(String job, String keys) {
        String fix = fix(oracle("", job + ";"));

        assertThat(keys(fix)).containsExactly(keys.split("\\+"));
        assertThat(oracle(fix, job + ";").findings()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "select sum(total) from sale where kind = :k;",
                "select * from sale where story like :s;",
                "select /*+ full(s) */ * from sale s where client_id = :c;",
                "select * from client where my_function(email) = :e;",
                "select * from client where email = 5 and pad <> :p;",
                "update sale set total = 0 where client_id = 5;",
                "-- goldilint: weight 0.001\n" + LOOKUP,
                LOOKUP + "\n-- goldilint: weight 10000000\ninsert into sale (id, client_id) values (:a, :b);",
                "create index old on sale (client_id, day) invisible;" + LOOKUP,
                "create index old on sale (client_id) unusable;" + LOOKUP,
                "create index old on client (Lower( email )) invisible; select * from client where lower(email) = :e;"
            })
    void staysQuiet(String job) {
        assertThat(oracle("", job).findings(MissingIndex.ID)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "select * from sale where region = :r, COLUMN_STATISTICS",
        "select * from sale where state = :s, COLUMN_STATISTICS",
        "select * from sale where client_id = &client, EXECUTIONS"
    })
    void aGuessIsANote(String job, MissingInput lacking) {
        Finding finding = oracle("", job + ";")
                .off(MissingParallel.ID)
                .set("system.edition=standard")
                .finding(MissingIndex.ID);

        assertThat(finding.severity()).isEqualTo(Severity.NOTE);
        assertThat(finding.missing()).isEqualTo(lacking);
    }

    @Test
    void aWeightOrStoredCodeMeansThatItRunsAgainAndAMigrationDoesNot() {
        String update = "update sale set total = 0 where client_id = 5;";

        assertThat(fix(oracle("", "-- goldilint: weight 500\n" + update))).contains("(CLIENT_ID)");
        assertThat(fix(oracle("", "create procedure p as begin " + update + " end;\n/")))
                .contains("(CLIENT_ID)");
        assertThat(sqlServer("", "")
                        .sql("V2__mend.sql", "declare @c int = 5; update sale set total = 0 where client_id = @c;")
                        .findings(MissingIndex.ID))
                .isEmpty();
    }

    @Test
    void itIsReportedWhereMostIsGainedWithAllThreeCosts() {
        Finding finding = oracle(
                        "",
                        LOOKUP + "\n-- goldilint: weight 5\n" + LOOKUP
                                + "\ninsert into sale (id) values (:id);\nupdate sale set pad = :p where rowid = :r;")
                .finding(MissingIndex.ID);

        assertThat(finding.span().line()).isEqualTo(3);
        assertThat(finding.related())
                .extracting(related -> related.span().line())
                .containsExactly(1);
        assertThat(finding.advice().fix().cost())
                .contains("to build", "GB more space", "Maintaining it slows one DML statement by");
        assertThat(List.of("index_bytes", "build_seconds", "upkeep_seconds"))
                .allMatch(key -> figure(finding.advice().evidence().advised(), key) > 0);
    }

    @Test
    void rowsAreScatteredUnlessTheirOrderIsKnown() {
        String job = "select * from sale where day >= date '2024-12-30' and total > :t;";

        assertThat(oracle("", job).findings(MissingIndex.ID)).isEmpty();
        assertThat(keys(fix(oracle("", job).set("tables.sale.load_order=[day]"))))
                .containsExactly("SALE (DAY)");
    }

    @Test
    void aPlainIndexIsWidenedAndKeepsANameThatIsHinted() {
        String job = "select %s * from sale s where shop = :s and day = :d;";
        Function<String, Scenario> hinting = hint -> oracle("create index by_shop on sale (shop);", job.formatted(hint))
                .set("tables.sale.indexes.by_shop.clustering_factor=99000000");

        assertThat(fix(hinting.apply("")).lines())
                .containsExactly("CREATE INDEX IX_SALE_SHOP_DAY ON SALE (SHOP, DAY);", "DROP INDEX BY_SHOP;");
        assertThat(fix(hinting.apply("/*+ index(s by_shop) */")))
                .endsWith("DROP INDEX BY_SHOP;\nALTER INDEX IX_SALE_SHOP_DAY RENAME TO BY_SHOP;");
    }

    @Test
    void withoutItsClusteringFactorWideningIsANote() {
        Finding finding = oracle(
                        "create index by_shop on sale (shop);", "select * from sale where shop = :s and day = :d;")
                .finding(MissingIndex.ID);

        assertThat(finding.missing()).isEqualTo(MissingInput.COLUMN_STATISTICS);
        assertThat(finding.advice().fix().sql()).endsWith("DROP INDEX BY_SHOP;");
    }

    @Test
    void aTriggerOnACodeTableSeldomFires() {
        String trigger = """
                create table shops (id int);
                create trigger in_use before delete on shops for each row declare n int;
                begin select count(*) into n from sale where shop = :old.id; end;
                /
                """;

        assertThat(oracle(trigger, "")
                        .snapshot("tables: {shops: {num_rows: 60}}")
                        .finding(MissingIndex.ID)
                        .missing())
                .isEqualTo(MissingInput.EXECUTIONS);
        assertThat(fix(oracle(trigger, "delete from shops where id = :s;")
                        .snapshot("tables: {shops: {num_rows: 60}}")
                        .off("row-by-row")))
                .contains("SALE (SHOP)");
    }

    @Test
    void aDeleteScansEachUnindexedChildForEachRowAndThroughCascades() {
        String keys = """
                alter table sale add primary key (id);
                alter table sale add foreign key (client_id) references client on delete cascade;
                alter table item add foreign key (sale_id) references sale (id);
                """;
        String delete = "delete from client where id = :c;";
        Scenario scenario = oracle(keys, delete);

        assertThat(keys(fix(scenario))).containsExactly("ITEM (SALE_ID)", "SALE (CLIENT_ID)");
        assertThat(scenario.finding(MissingIndex.ID).advice().evidence().plans().current())
                .filteredOn(step -> "ITEM".equals(step.object()))
                .extracting(PlanStep::starts)
                .containsExactly(10.0);
        assertThat(oracle(keys + fix(scenario), delete).findings()).isEmpty();
        assertThat(keys(fix(oracle(keys, "update client set id = :n where id = :c;"))))
                .containsExactly("SALE (CLIENT_ID)");
        assertThat(oracle(keys, "update client set email = :e where id = :c;").findings())
                .isEmpty();
        assertThat(oracle("alter table sale add foreign key (client_id) references client disable;", delete)
                        .findings())
                .isEmpty();
    }

    @Test
    void anIndexIsLocalUnlessEveryOneOfManyPartitionsWouldBeSearched() {
        IntFunction<Scenario> partitioned = count -> Scenario.oracle()
                .sql("a.sql", TABLES.formatted("clob", "partition by hash (id) partitions " + count))
                .sql("job.sql", LOOKUP)
                .snapshot(SIZES);

        assertThat(fix(partitioned.apply(16))).endsWith("(CLIENT_ID) LOCAL;");
        assertThat(fix(partitioned.apply(1024))).endsWith("(CLIENT_ID);");
    }

    @Test
    void anExpressionHasNoMoreValuesThanItsColumn() {
        Finding finding =
                oracle("", "select total from sale where trunc(day) = :d;").finding(MissingIndex.ID);

        assertThat(finding.severity()).isEqualTo(Severity.NOTE);
        assertThat(figure(finding.advice().evidence().advised(), "logical_reads"))
                .isGreaterThan(100);
    }

    @Test
    void theNameIsFreeAndShortAndTheBuildSuitsTheEdition() {
        assertThat(fix(oracle("create index ix_sale_client_id on item (pad);", LOOKUP)
                        .set("system.edition=enterprise")))
                .isEqualTo("CREATE INDEX IX_SALE_CLIENT_ID_2 ON SALE (CLIENT_ID) ONLINE;");
        assertThat(
                        fix(
                                Scenario.oracle()
                                        .sql(
                                                "create table \"Große customer orders\" (\"order reference number\" number, pad char(99));"
                                                        + "select * from \"Große customer orders\" where \"order reference number\" = :r;")
                                        .snapshot(
                                                "tables: {'\"Große customer orders\"': {num_rows: 9000000, columns: {'\"order reference number\"': {num_distinct: 9000000}}}}")))
                .matches("CREATE INDEX \\w{1,30} ON \"Große customer orders\" \\(\"order reference number\"\\);");
    }

    @Test
    void sqlServerIncludesColumnsAndWidensInPlace() {
        String sum = "select sum(total) from sale where shop = @s;";
        String fix = fix(sqlServer("", sum).set("system.edition=enterprise"));

        assertThat(fix)
                .isEqualTo(
                        "CREATE NONCLUSTERED INDEX [IX_sale_shop] ON [sale] ([shop]) INCLUDE ([total]) WITH (ONLINE = ON);");
        assertThat(sqlServer(fix, sum).findings()).isEmpty();

        String old = "create index by_shop on sale (shop) include (kind);";
        String widened = fix(sqlServer(old, sum));
        assertThat(widened)
                .isEqualTo(
                        "CREATE NONCLUSTERED INDEX [by_shop] ON [sale] ([shop]) INCLUDE ([kind], [total]) WITH (DROP_EXISTING = ON);");
        assertThat(sqlServer(old + widened, sum).findings()).isEmpty();
        assertThat(fix(sqlServer("create index by_shop on sale (shop) where kind = 1;", sum)))
                .doesNotContain("DROP");
    }

    @Test
    void sqlServerAlignsItsIndexesAndRefusesLongKeysAndExpressions() {
        String partitioned = """
                create partition function yearly (date) as range right for values ('2022-01-01', '2023-01-01');
                create partition scheme years as partition yearly all to ([primary]);
                create clustered index by_day on sale (day) on years (day);
                """;

        assertThat(fix(sqlServer(partitioned, "select * from sale where client_id = @c;")))
                .endsWith(" ON [years] ([day]);");
        assertThat(sqlServer("", "select * from sale where story = @s; select * from client where lower(email) = @e;")
                        .findings(MissingIndex.ID))
                .isEmpty();
    }

    @Test
    void aStatementThatRunsOnceGetsNoIndexOfItsOwnButJoinsAnothers() {
        String once = "select * from sale where client_id = 7;\n";

        assertThat(oracle("", once).findings()).extracting(Finding::rule).doesNotContain(MissingIndex.ID);
        assertThat(oracle("", once + LOOKUP).findings())
                .filteredOn(finding -> finding.rule().equals(MissingIndex.ID))
                .flatExtracting(
                        finding -> finding.spans().map(span -> span.line()).toList())
                .containsExactlyInAnyOrder(1, 2);
    }
}
