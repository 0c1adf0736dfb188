package goldilint.rule.plan;

import static org.assertj.core.api.Assertions.assertThat;

import goldilint.finding.Fix;
import goldilint.lint.Scenario;
import goldilint.source.Edit;
import goldilint.source.SourceSpan;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Plays each loop row by row on H2, and its rewrite on the same data. */
class SetBasedFormTest {
    private static final Pattern FIELD = Pattern.compile("\\br\\.(\\w+)");

    private static Scenario eager(Scenario scenario) {
        return scenario.threshold(RowByRow.MIN_SECONDS, 1);
    }

    private static Fix fixOf(Scenario scenario) {
        return eager(scenario).finding(RowByRow.ID).advice().fix();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            item_id, price;        ;                         update item set price = r.price where id = r.item_id
            item_id, price, code;  where price > 2 order by id; update item set price = (price + r.price) * 2, note = 'it''s' where r.item_id = id and (code = r.code or owner_id < 3)
            owner_id, price;       ;                         delete from item where owner_id = r.owner_id and price < r.price
            code;                  ;                         delete from item where code = r.code
            item_id, price;        where code is not null;   insert into history (price, item_id) values (coalesce(r.price, 0) + 1, r.item_id)
            """)
    void bothFormsLeaveTheSameRowsInBothDialects(String columns, String rest, String change) throws SQLException {
        String query = "select " + columns + " from feed " + (rest == null ? "" : rest);
        String variables = columns.replaceAll("\\w+", "@$0");
        String declared = columns.replaceAll("\\w+", "@$0 int").replace("@code int", "@code varchar(20)");
        String cursor =
                "declare %s\ndeclare c cursor for %s\nopen c\nfetch next from c into %s\nwhile @@fetch_status = 0\nbegin\n%s\nfetch next from c into %3$s\nend\nclose c"
                        .formatted(
                                declared,
                                query,
                                variables,
                                FIELD.matcher(change).replaceAll("@$1"));

        assertSame(
                "Oracle",
                LoopScenes.oracle("begin for r in (" + query + ") loop " + change + "; end loop; end;"),
                query,
                change);
        assertSame("MSSQLServer", LoopScenes.sqlServer(cursor), query, change);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            select code, max(price) price from feed group by code;  update item i set i.price = r.price where code = r.code
            select distinct owner_id from feed;                     update item set price = price + 1 where owner_id = r.owner_id
            select * from feed;                                     update item set owner_id = r.owner_id where id = r.item_id
            """)
    void aDeclaredCursorWithUniqueKeysBecomesAMerge(String query, String change) throws SQLException {
        String script = "declare cursor c is " + query + "; begin <<l>> for r in c loop " + change
                + "; end loop l; commit; end;";

        assertSame("Oracle", LoopScenes.oracle(script), query, change);
    }

    private static void assertSame(String mode, Scenario scenario, String query, String change) throws SQLException {
        Fix fix = fixOf(scenario);
        assertThat(fix.edits()).as(fix.sql()).hasSize(1);
        SourceSpan loop = fix.edits().get(0).span();
        String edited = Edit.apply(
                fix.edits(), new SourceSpan(loop.file(), 0, loop.file().text().length()));
        assertThat(edited).contains(fix.sql()).doesNotContain("loop", "while", ";;");
        for (int seed = 0; seed < 3; seed++) {
            try (Connection looped = filled(mode, seed);
                    Connection setBased = filled(mode, seed);
                    Statement statement = setBased.createStatement()) {
                List<Object> before = contents(looped);
                play(looped, query, change);
                statement.execute(fix.sql().replaceAll("\\s*OPTION \\(.*\\)", ""));
                assertThat(contents(setBased))
                        .as(fix.sql())
                        .isEqualTo(contents(looped))
                        .isNotEqualTo(before);
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            | * from feed | update item set price = r.price where code = r.code; | | ORA-30926
            | f.* from feed f, history h where h.item_id = f.id | update item set price = 1 where id = r.item_id; | | ORA-30926
            | * from feed | update item set price = 1 where to_char(id) = r.item_id; | | ORA-30926
            | * from feed | update item set price = 1 where id = r.item_id and price = 0; | | ORA-38104
            | * from feed | select price into n from item where id = r.item_id; | | NO_DATA_FOUND
            | * from feed | delete from item where id = r.item_id; commit; | | commits
            | * from feed | begin delete from item where id = r.item_id; exception when others then null; end; | | handles errors
            | * from feed | delete from item where id = r.item_id; | exception when others then commit; | error handler
            | * from feed | delete from item where id = r.item_id; | n := sql%rowcount; | row count
            | * from feed | delete from item where id = r.item_id; log_it; | | more than one
            | * from feed | update item set price = s.nextval where id = r.item_id; | | sequence
            | * from feed | update item set note = sysdate where id = r.item_id; | | current time
            | * from feed | update item set price = next_price(1) where id = r.item_id; | | NEXT_PRICE
            | * from feed | update item set price = pkg.next_price where id = r.item_id; | | PKG.NEXT_PRICE
            | * from feed | update item set price = item_id where id = r.item_id; | | ITEM_ID
            | * from feed | update item set price = (select max(price) from item) where id = r.item_id; | | subquery
            | * from feed for update | delete from item where id = r.item_id; | | locks
            | id from item | delete from item where owner_id = r.id; | | reads ITEM
            create trigger t after delete on item begin null; end; | * from feed | delete from item where id = r.item_id; | | trigger T
            """)
    void saysWhatStandsInTheWay(String ddl, String query, String body, String after, String obstacle) {
        Fix fix = fixOf(
                LoopScenes.oracle((ddl == null ? "" : ddl + "\n/\n") + "declare item_id int; begin for r in (select "
                        + query + ") loop " + body + " end loop; " + (after == null ? "" : after) + " end;"));

        assertThat(fix.cost()).contains(obstacle);
        assertThat(fix.edits()).isEmpty();
        assertThat(fix.sql().lines()).allMatch(line -> line.startsWith("--"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            smallint | fetch c into @k | delete item where id = @k; fetch c into @k |
            int      | fetch c into @k | fetch c into @k; delete item where id = @k |
            int      | fetch c into @k; fetch c into @k | delete item where id = @k; fetch c into @k |
            int      | fetch c into @k | delete item where id = @k; fetch c into @k; fetch c into @k |
            int      | fetch c into @k | delete item where id = @k; fetch c into @k | print @k
            """)
    void aTsqlCursorMustHandOverEachRowUnchanged(String type, String first, String body, String after) {
        Fix fix = fixOf(LoopScenes.sqlServer(
                "declare @k %s; declare c cursor for select item_id from feed; open c; %s; while @@fetch_status = 0 begin %s; end; %s"
                        .formatted(type, first, body, after == null ? "" : after)));

        assertThat(fix.edits()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"getdate", "sysutcdatetime", "sysdatetimeoffset"})
    void everyClockIsKnownAsOne(String clock) {
        Fix fix = fixOf(LoopScenes.sqlServer(
                "declare @k int; declare c cursor for select item_id from feed; open c; fetch c into @k; while @@fetch_status = 0 begin update item set note = %s() where id = @k; fetch c into @k; end;"
                        .formatted(clock)));

        assertThat(fix.cost()).contains("current time");
    }

    private static void play(Connection database, String query, String change) throws SQLException {
        List<MatchResult> fields = FIELD.matcher(change).results().toList();
        try (PreparedStatement pass =
                database.prepareStatement(FIELD.matcher(change).replaceAll("?"))) {
            for (Map<String, Object> row : rows(database, query)) {
                for (int at = 0; at < fields.size(); at++) {
                    pass.setObject(at + 1, row.get(fields.get(at).group(1)));
                }
                pass.executeUpdate();
            }
        }
    }

    /** Keys repeat, miss and are null. */
    private static Connection filled(String mode, int seed) throws SQLException {
        Connection database =
                DriverManager.getConnection("jdbc:h2:mem:;CASE_INSENSITIVE_IDENTIFIERS=TRUE;MODE=" + mode);
        Random random = new Random(seed);
        try (Statement statement = database.createStatement()) {
            statement.execute(LoopScenes.TABLES);
            for (int id = 0; id < 40; id++) {
                statement.execute("insert into item values (%s, %s, %s, %s, null)"
                        .formatted(id, value(random), value(random), value(random)));
                statement.execute("insert into feed values (%s, %s, %s, %s, %s)"
                        .formatted(id, id == 0 ? "null" : 2 * id, value(random), value(random), value(random)));
            }
        }
        return database;
    }

    private static String value(Random random) {
        return random.nextInt(6) == 0 ? "null" : String.valueOf(random.nextInt(12));
    }

    private static List<Object> contents(Connection database) throws SQLException {
        return List.of(
                rows(database, "select * from item order by id"),
                rows(database, "select * from history order by 1, 2"));
    }

    private static List<Map<String, Object>> rows(Connection database, String query) throws SQLException {
        List<Map<String, Object>> rows = new ArrayList<>();
        try (Statement statement = database.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            while (result.next()) {
                Map<String, Object> row = new HashMap<>();
                for (int at = 1; at <= result.getMetaData().getColumnCount(); at++) {
                    row.put(result.getMetaData().getColumnLabel(at).toLowerCase(Locale.ROOT), result.getObject(at));
                }
                rows.add(row);
            }
        }
        return rows;
    }
}
