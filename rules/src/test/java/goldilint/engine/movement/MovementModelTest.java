package goldilint.engine.movement;

import static goldilint.finding.Figures.figure;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import goldilint.catalog.Catalog;
import goldilint.catalog.Distribution;
import goldilint.catalog.SystemStats;
import goldilint.catalog.Table;
import goldilint.engine.Skew;
import goldilint.finding.Chart;
import goldilint.finding.Evidence;
import goldilint.finding.Figure;
import goldilint.lint.Scenario;
import goldilint.source.Origin;
import goldilint.source.Sourced;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MovementModelTest {
    private static final String TABLES = """
            create table sale (id bigint not null, buyer int, shop int, state int, amount money) with (distribution = hash(id));
            create table paid (id bigint not null, buyer int, amount money, note char(200)) with (distribution = hash(id));
            create table loose (id bigint not null, buyer int, amount money) with (distribution = round_robin);
            create table coded (id decimal(19,0) not null, amount money) with (distribution = hash(id));
            create table pair (id bigint, buyer int) with (distribution = hash(id, buyer));
            create table twin (id bigint, buyer int) with (distribution = hash(id, buyer));
            create table turned (id bigint, buyer int) with (distribution = hash(buyer, id));
            create table shop (shop int not null, region char(20)) with (distribution = replicate);
            create table tiny (shop int not null, region char(20)) with (distribution = round_robin);
            go
            create view totals (sale_id, total) as select id, sum(amount) from paid group by id;
            go
            create view both_kinds as select id, amount from sale union all select id, amount from paid;
            go
            """;
    private static final String SIZES = """
            system: {service_level: DW3000c}
            tables:
              sale:
                num_rows: 600000000
                columns:
                  id: {num_distinct: 600000000}
                  buyer: {num_distinct: 6000000, num_nulls: 300000000}
                  shop: {num_distinct: 1000}
                  state: {num_distinct: 100000, frequent: {1: 60000000}}
              paid: {num_rows: 600000000, columns: {id: {num_distinct: 600000000}, buyer: {num_distinct: 3}}}
              loose: {num_rows: 600000000, columns: {id: {num_distinct: 600000000}}}
              coded: {num_rows: 600000000}
              pair: {num_rows: 600000000}
              twin: {num_rows: 600000000}
              turned: {num_rows: 600000000}
              shop: {num_rows: 1000, columns: {shop: {num_distinct: 1000}}}
              tiny: {num_rows: 1000, columns: {shop: {num_distinct: 1000}}}
            """;

    private static Scenario pool() {
        return Scenario.synapse().sql(TABLES).snapshot(SIZES);
    }

    private static Evidence run(Scenario scenario, String sql) {
        return scenario.sql("query.sql", sql).simulations("data-movement").stream()
                .filter(simulation -> simulation.span().file().name().equals("query.sql"))
                .findFirst()
                .orElseThrow()
                .evidence();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            select s.amount from sale s join paid p on p.id = s.id and p.buyer = s.buyer |
            select s.amount from sale s join loose l on l.id = s.id | Shuffle(id)
            select s.amount from sale s join coded c on c.id = s.id | Shuffle(id)
            select s.amount from sale s join paid p on p.id + 1 = s.id | Shuffle
            select 1 from pair a join twin b on b.id = a.id and b.buyer = a.buyer |
            select 1 from pair a join turned b on b.id = a.id and b.buyer = a.buyer | Shuffle(id, buyer)
            select 1 from pair a join twin b on b.id = a.id | Shuffle(id) Shuffle(id)
            select h.region from sale s join shop h on h.shop = s.shop |
            select h.region from sale s left join shop h on h.shop = s.shop |
            select t.region from sale s join tiny t on t.shop = s.shop | Broadcast
            select t.region from sale s join tiny t on t.shop < s.shop | Broadcast
            select s.amount from shop h left join sale s on h.shop = s.shop | Trim(shop) Shuffle(shop)
            select s.amount from sale s full join shop h on h.shop = s.shop | Trim(shop) Shuffle(shop)
            select region from shop h where not exists (select 1 from sale s where s.shop = h.shop) | Trim(shop) Shuffle(shop)
            select amount from sale s where not exists (select 1 from shop h where s.shop = h.shop) |
            select amount from sale where id in (select id from paid) |
            select (select max(p.amount) from paid p where p.id = s.id) from sale s |
            select (select top 1 l.amount from loose l where l.id = s.id order by l.amount) from sale s | Shuffle(id)
            select x.amount from sale s cross apply (select top 1 p.amount from paid p where p.id = s.id order by p.amount) x |
            select id from sale where amount > (select avg(amount) from loose) | Broadcast
            select p.id, count(*) from sale s join paid p on p.id = s.id group by p.id |
            select p.id, count(*) from sale s left join paid p on p.id = s.id group by p.id | Shuffle(id)
            select c.amount from sale s left join paid p on p.id = s.id left join sale c on c.id = p.id |
            select a.id, count(*) from loose a join loose b on b.id = a.id and b.buyer = a.buyer group by a.id | Shuffle(id) Shuffle(id)
            select t.total from sale s join totals t on t.sale_id = s.id |
            select b.amount from sale s join both_kinds b on b.id = s.id |
            select * from (select * from (select id, count(*) n from paid group by id) a) b join sale s on s.id = b.id |
            select sum(amount) from loose |
            select top 10 * from loose order by amount |
            select count(distinct id) from sale |
            select count(distinct shop) from sale | Shuffle(shop)
            select distinct id, shop from sale |
            select distinct shop from sale | Shuffle(shop)
            select id from sale union select id from paid |
            select id from sale except select id from loose | Shuffle(id)
            select row_number() over (partition by id, shop order by amount) from sale |
            select id from (select id, row_number() over (partition by shop order by amount) n from sale) r where n = 1 | Shuffle(shop)
            insert into paid (amount, id) select amount, id from sale |
            insert into paid (id, amount) select id, amount from loose | Shuffle(id)
            insert into paid (id) select id from sale union all select id from loose | Shuffle(id)
            insert into coded select id, amount from sale | Shuffle(id)
            insert into loose select id, buyer, amount from sale |
            create table copied with (distribution = hash(k)) as select id k, shop from sale |
            create table #copied with (distribution = hash(shop)) as select id, shop from sale | Shuffle(shop)
            select id, shop into copied from sale |
            update s set amount = p.amount from sale s join paid p on p.id = s.id |
            update s set amount = l.amount from sale s join loose l on l.id = s.id | Shuffle(id)
            update l set amount = s.amount from loose l join sale s on l.id = s.id | Shuffle Shuffle(id)
            delete from sale where shop in (select shop from tiny) | Broadcast
            merge paid p using loose l on l.id = p.id when matched then update set amount = l.amount when not matched then insert (id) values (l.id); | Shuffle(id)
            """)
    void rowsMoveUnlessTheyLieTogether(String sql, String expected) {
        assertThat(run(pool(), sql).plans().current().stream()
                        .filter(step -> step.operation().endsWith("Move"))
                        .map(step -> step.operation().replace("Move", "") + Objects.toString(step.object(), ""))
                        .collect(Collectors.joining(" ")))
                .as(sql)
                .isEqualTo(Objects.toString(expected, ""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            select sum(l.amount) from sale s join loose l on l.id = s.id                            | 600e6 | 16
            select t.region from sale s join tiny t on t.shop = s.shop                                | 6000  | 24
            select shop, sum(amount) from sale group by shop having sum(amount) > 5                   | 60000 | 12
            select rank() over (partition by s.state order by s.amount) from sale s join paid p on p.id = s.id | 600e6 | 12
            """)
    void onlyWhatLaterStepsNeedTravels(String sql, double rows, double rowBytes) {
        List<Figure> moved = run(pool(), sql).current();
        assertThat(figure(moved, "rows_moved")).isCloseTo(rows, withinPercentage(10));
        assertThat(figure(moved, "bytes_moved") / figure(moved, "rows_moved"))
                .isCloseTo(rowBytes, withinPercentage(0.1));
    }

    @Test
    void timeFollowsTheFullestDistributionAndTheServiceLevel() {
        String window = "select rank() over (partition by %s order by amount) from sale";
        double even = figure(run(pool(), window.formatted("id % 1000000")).current(), "seconds");
        double halfNull = figure(run(pool(), window.formatted("buyer")).current(), "seconds");
        double small = figure(
                run(pool().set("system.service_level=DW300c"), window.formatted("buyer"))
                        .current(),
                "seconds");
        assertThat(halfNull / even).isCloseTo(30.5 * 12 / 16, withinPercentage(2));
        assertThat(small / halfNull).isCloseTo(10, withinPercentage(0.1));
    }

    @ParameterizedTest
    @CsvSource({
        "sale, id, 1, 1.01",
        "sale, buyer, 30, 31",
        "sale, state, 6.8, 7",
        "sale, shop, 1.3, 2",
        "paid, buyer, 20, 40"
    })
    void skewComesFromTheKeysValues(String table, String column, double least, double most) {
        Skew skew = skew(pool(), table, column);
        assertThat(skew.multiple()).isBetween(least, most);
        assertThat(skew.rows().stream().mapToDouble(rows -> rows).sum()).isCloseTo(600e6, withinPercentage(0.001));
        assertThat(skew.origin()).isEqualTo(Origin.SNAPSHOT);
    }

    @Test
    void measuredRowsCountOnlyForTheKeyThatWasExported() {
        Scenario measured =
                pool().snapshot("tables: {sale: {distribution_rows: [305000000" + ", 5000000".repeat(59) + "]}}");
        assertThat(skew(measured, "sale", "id").multiple()).isEqualTo(30.5);
        assertThat(skew(measured, "sale", "amount").origin()).isEqualTo(Origin.ASSUMED);
        assertThat(skew(measured.snapshot("tables: {sale: {distribution_columns: [amount]}}"), "sale", "id")
                        .measured())
                .isFalse();
    }

    @Test
    void anInnerJoinLeavesNullKeysBehind() {
        String sql =
                "select rank() over (partition by s.id order by s.amount) from sale s %s join loose l on l.id = s.buyer";
        Function<String, Double> bytesASecond = kind -> {
            List<Figure> moved = run(pool(), sql.formatted(kind)).current();
            return figure(moved, "bytes_moved") / figure(moved, "seconds");
        };
        assertThat(bytesASecond.apply("inner")).isGreaterThan(10 * bytesASecond.apply("left"));
    }

    @Test
    void theChartsShowTheMovesAndAnUnevenTable() {
        Evidence run = run(
                pool().snapshot("tables: {sale: {distribution_rows: [5000000, 305000000" + ", 5000000".repeat(58)
                        + "]}}"),
                "select l.amount from sale s join loose l on l.id = s.id");
        List<Chart> charts = run.charts().get();
        assertThat(((Chart.Bars) charts.get(0)).bars())
                .containsExactly(new Chart.Bar("loose → sale (id)", 9.6e9, false));
        assertThat(((Chart.Lines) charts.get(1)).series().get(0).points())
                .hasSize(60)
                .startsWith(new Chart.Point(1, 305e6));
    }

    @Test
    void aShortListOfDistributionsIsRefused() {
        assertThatThrownBy(() -> pool().snapshot("tables: {sale: {distribution_rows: [1, 2]}}")
                        .catalog())
                .hasMessageContaining("60 distributions, found 2");
    }

    private static Skew skew(Scenario scenario, String name, String column) {
        Catalog catalog = scenario.catalog();
        Table table = catalog.tables().stream()
                .filter(each -> each.name().name().equals(name))
                .findFirst()
                .orElseThrow();
        return new MovementModel(catalog, SystemStats.NONE, Sourced.assumed(1000))
                .skew(table, Distribution.hash(column));
    }
}
