package goldilint.optimizer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import goldilint.finding.Evidence;
import goldilint.finding.Figures;
import goldilint.finding.PlanStep;
import goldilint.lint.Scenario;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OptimizerTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            select * from orders where id = 7 | TABLE ACCESS BY INDEX ROWID, INDEX UNIQUE SCAN
            select max(id) from orders | SORT AGGREGATE, INDEX FULL SCAN (MIN/MAX)
            select max(id), sum(id) from orders | SORT AGGREGATE, INDEX FAST FULL SCAN
            select note from orders union select name from customers | HASH UNIQUE, UNION-ALL, TABLE ACCESS FULL, TABLE ACCESS FULL
            select note from orders minus select name from customers | MINUS, HASH UNIQUE, TABLE ACCESS FULL, HASH UNIQUE, TABLE ACCESS FULL
            select o.note from customers c join orders o on o.amount = c.region where c.id = 1 | NESTED LOOPS, TABLE ACCESS BY INDEX ROWID, INDEX UNIQUE SCAN, TABLE ACCESS FULL
            select * from (select o.*, row_number() over (order by placed) rn from orders o) where rn between 11 and 20 | VIEW, COUNT STOPKEY, TABLE ACCESS BY INDEX ROWID, INDEX FULL SCAN
            select * from (select o.*, row_number() over (partition by customer order by placed) rn from orders o) where rn = 1 | VIEW, WINDOW SORT, TABLE ACCESS FULL
            select distinct customer from orders | HASH UNIQUE, INDEX FAST FULL SCAN
            select * from orders where code = 12345 | TABLE ACCESS FULL
            select * from orders where code = '12345' | TABLE ACCESS BY INDEX ROWID, INDEX RANGE SCAN
            select * from orders where trunc(placed) = date '2024-01-01' | TABLE ACCESS FULL
            select o.amount from orders o join customers c on c.id = o.customer | TABLE ACCESS FULL
            select c.id, o.amount from orders o join customers c on c.id = o.customer | TABLE ACCESS FULL
            select o.amount from orders o left join customers c on c.id = o.amount | TABLE ACCESS FULL
            select c.id from orders o left join customers c on c.id = o.amount | NESTED LOOPS OUTER, TABLE ACCESS FULL, INDEX UNIQUE SCAN
            select c.name, o.note from orders o join customers c on c.id = o.customer | HASH JOIN, TABLE ACCESS FULL, TABLE ACCESS FULL
            select o.note from staged s join orders o on o.id = s.order_id | NESTED LOOPS, TABLE ACCESS FULL, TABLE ACCESS BY INDEX ROWID, INDEX UNIQUE SCAN
            select * from staged s where not exists (select 1 from orders o where o.id = s.order_id) | NESTED LOOPS ANTI, TABLE ACCESS FULL, INDEX UNIQUE SCAN
            """)
    void thePlanIsTheCheapest(String query, String operations) {
        assertThat(Plans.of(query + ";").stream()
                        .skip(1)
                        .map(PlanStep::operation)
                        .collect(Collectors.joining(", ")))
                .isEqualTo(operations);
    }

    @Test
    void anOrOfTwoIndexedColumnsReadsBothIndexes() {
        assertThat(Plans.outline(Plans.of("select * from orders where customer = 5 or code = 'x';")))
                .isEqualTo("no loops orders_code orders_customer");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            note not like '%x%' | 9500000
            note like '%x%' | 500000
            placed < shipped | 5000000
            amount <> 5 | 9990000
            amount in (1, 2, 3) | 30000
            not (amount <= 900) | 1000000
            status = 'D' | 9700000
            status = 'N' | 1000
            status = 'X' | 149500
            amount = 5 and customer = 7 and id = 9 | 1
            """)
    void aFilterKeepsItsShareOfTheRows(String condition, double rows) {
        assertThat(Plans.of("select * from orders where " + condition + ";")
                        .get(0)
                        .rows())
                .isCloseTo(rows, withinPercentage(2));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "select /*+ leading(s) use_nl(o) */ o.note from staged s join orders o on o.amount = s.order_id;",
                "update staged s set amount = (select max(o.id) from orders o where o.amount = s.order_id);"
            })
    void aScanThatRepeatsIsCostedEachTime(String statement) {
        assertThat(Plans.of(statement).get(0).logicalReads()).isCloseTo(100 * 200_000, withinPercentage(2));
    }

    @Test
    void eachListedKeyIsLookedForInItsOwnHashPartition() {
        Scenario scenario = Scenario.oracle()
                .sql("schema.sql", """
                        create table t (id number, note varchar2(80)) partition by hash (id) partitions 64;
                        create unique index t_id on t (id) local;
                        """)
                .snapshot("tables: {t: {num_rows: 100000000, blocks: 2000000}}");
        double one = Plans.of(scenario, "select note from t where id = 1;")
                .current()
                .get(0)
                .logicalReads();

        assertThat(Plans.of(scenario, "select note from t where id in (1, 2, 3, 4, 5, 6);")
                        .current()
                        .get(0)
                        .logicalReads())
                .isBetween(3 * one, 6 * one);
    }

    @Test
    void workOverALinkIsSaidNotToBeCosted() {
        assertThat(Plans.of(Plans.shop(), "select * from staged s join orders@far o on o.id = s.order_id;")
                        .notes())
                .anyMatch(note -> note.contains("link") && note.contains("not costed"));
    }

    @Test
    void aHashJoinDropsTheIndexThatASuppliedPlanProbed() {
        Scenario scenario = Plans.shop().plan("""
         select o.note from staged s join orders o on o.id = s.order_id

         ---------------------------------------------------------
         | Id | Operation                    | Name      | Rows  |
         ---------------------------------------------------------
         |  0 | SELECT STATEMENT             |           |   100 |
         |  1 |  NESTED LOOPS                |           |   100 |
         |  2 |   TABLE ACCESS FULL          | STAGED    |   100 |
         |  3 |   TABLE ACCESS BY INDEX ROWID| ORDERS    |     1 |
         |  4 |    INDEX UNIQUE SCAN         | ORDERS_PK |     1 |
         ---------------------------------------------------------
         """);
        Evidence evidence = Plans.evidence(scenario, "select o.note from staged s join orders o on o.id = s.order_id;");

        assertThat(evidence.plans().supplied()).hasSize(5);
        assertThat(evidence.options())
                .filteredOn(option -> option.name().equals("serial hash joins"))
                .singleElement()
                .satisfies(option -> assertThat(Figures.figure(option.figures(), "logical_reads"))
                        .isEqualTo(200_001));
    }

    @Test
    void aFilterOnAnAggregateIsAHavingWhereverItStands() {
        assertThat(Plans.of("select * from (select customer, sum(amount) s from orders group by customer) where s > 9;")
                        .get(0)
                        .rows())
                .isEqualTo(
                        Plans.of("select customer, sum(amount) from orders group by customer having sum(amount) > 9;")
                                .get(0)
                                .rows())
                .isLessThan(100_000);
    }
}
