package goldilint.rule.plan;

import static goldilint.rule.plan.Scenes.calls;
import static org.assertj.core.api.Assertions.assertThat;

import goldilint.finding.Finding;
import goldilint.finding.Fix;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExecutionsTest {
    private static final String SCAN = "select sum(cost) into n from calls;";
    private static final String PROCEDURE = "create procedure total is n number; begin " + SCAN + " end;\n/\n";
    private static final String FUNCTION =
            "create function total(k number) return number is n number; begin " + SCAN + " return n; end;\n/\n";

    private static List<String> rulesFor(String script) {
        return calls(script).findings().stream().map(Finding::rule).toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "begin for r in (select id from copy) loop " + SCAN + " end loop; end;",
                "begin for i in 1 .. 5000 loop " + SCAN + " end loop; end;",
                "begin for i in 1 .. 20 loop for j in 1 .. 20 loop " + SCAN + " end loop; end loop; end;",
                "begin while more loop " + SCAN + " end loop; end;",
                "create trigger t after insert on copy for each row begin " + SCAN + " end;",
                "create trigger t for insert on copy compound trigger after each row is begin " + SCAN
                        + " end after each row; end;",
                PROCEDURE + "create trigger t after insert on copy for each row begin total; end;",
                PROCEDURE
                        + "create package body p is procedure a is begin total; b; end; procedure b is begin a(); end; end;\n/\n"
                        + "begin for r in (select id from copy) loop app.p.b; end loop; end;",
                FUNCTION + "select total(id) from copy;",
                FUNCTION + "create view v as select total(id) t from copy;"
            })
    void codeThatRunsForEachRowGetsNoDegree(String script) {
        assertThat(rulesFor(script)).doesNotContain(MissingParallel.ID, "unreadable-statement");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                PROCEDURE,
                "begin for m in 1 .. 12 loop " + SCAN + " end loop; end;",
                "begin for p in (select partition_name from user_tab_partitions) loop " + SCAN + " end loop; end;",
                "begin for r in (select id from copy) loop null; end loop; " + SCAN + " end;",
                "create trigger t after insert on copy begin " + SCAN + " end;",
                "create trigger t for insert on copy compound trigger after statement is begin " + SCAN
                        + " end after statement; end;",
                PROCEDURE + "create package body p is procedure total is begin null; end;"
                        + " procedure a is begin loop total; end loop; end; end;",
                FUNCTION + "select total(1) from dual;"
            })
    void codeThatRunsAFewTimesKeepsIt(String script) {
        assertThat(rulesFor(script)).contains(MissingParallel.ID);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "function f(k number) return number | select cost into n from calls where id = k; | false",
                "function f(k number) return number | select count(*) into n from calls where id = k; | false",
                "function f(k number) return number | for r in (select cost from calls where id = k order by day) loop n := r.cost; end loop; | false",
                "function f(k number) return number | select sum(cost) into n from calls where region = k; | true",
                "function f return number | select cost into n from calls where id = 7; | true",
                "procedure f(k number) | select cost into n from calls where id = k; | true"
            })
    void aLookupInAFunctionGetsNoDegreeThoughNothingCallsIt(String heading, String body, boolean parallel) {
        String routine = heading + " is n number; begin " + body + " end;";
        for (String script : List.of("create " + routine, "create package body p is " + routine + " end;")) {
            List<String> fixes = calls(script).findings().stream()
                    .map(finding -> finding.advice().fix())
                    .flatMap(fix -> Stream.concat(
                            Stream.of(fix.sql()), fix.alternatives().stream().map(Fix.Alternative::sql)))
                    .toList();

            assertThat(fixes).isNotEmpty();
            assertThat(fixes.stream().anyMatch(sql -> sql.contains("/*+ PARALLEL")))
                    .as(script)
                    .isEqualTo(parallel);
        }
    }
}
