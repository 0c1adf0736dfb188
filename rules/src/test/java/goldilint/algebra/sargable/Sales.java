package goldilint.algebra.sargable;

import goldilint.algebra.Query;
import goldilint.algebra.TableUse;
import goldilint.source.Dialect;
import goldilint.source.Edit;
import goldilint.sql.bind.Shop;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;

/** One table, declared to goldilint and filled in H2 with the rows on which a rewrite could go wrong. */
final class Sales {
    private static final List<String> TIMES =
            List.of("00:00:00", "00:00:00.003", "04:59:59.997", "05:00:00", "12:00:00", "23:59:59.997");

    static final Sales TSQL = new Sales(
            Dialect.SQLSERVER,
            "MSSQLServer",
            "id int not null, d date, dt datetime, ts datetime2, k int, date_key int, amount decimal(12, 2), code varchar(9)",
            List.of(
                    "(?i)convert\\((?:var)?char\\((\\d+)\\), => styled($1,",
                    "(?i)(datepart|datename)\\((\\w+), => extract($2 from",
                    "(?i)datetrunc\\( => date_trunc(",
                    "(?i)datediff\\(week, => weeks(",
                    "(?i)(weeks\\(|datediff\\(\\w+,) 0, => $1 timestamp '1900-01-01 00:00:00',",
                    "\\), 0\\) => ), timestamp '1900-01-01 00:00:00')",
                    "(?i)getdate\\(\\) => @now"));

    static final Sales ORACLE = new Sales(
            Dialect.ORACLE,
            "Oracle",
            "id int not null, d date, dt date, ts timestamp, k number(9), date_key number(8), amount number, code varchar2(9)",
            List.of(
                    "^(trunc\\(sysdate\\)|sysdate) - (trunc\\(dt\\)|dt) => datediff(second, $2, $1) / 86400.0",
                    ":v \\+ NUMTO => cast(:v as timestamp) + NUMTO",
                    "(?i)trunc\\((?!k|amount) => trunc_date(",
                    "(?i)add_months => addMonths",
                    "(?i)last_day => lastDay",
                    "(?i)sysdate => @now",
                    ":([a-z]) => @$1"));

    private final Dialect dialect;
    private final Shop shop;
    private final Connection h2;

    /** Each is a pattern for the vendor's spelling, and H2's. */
    private final List<String> spellings;

    private Sales(Dialect dialect, String mode, String columns, List<String> spellings) {
        this.dialect = dialect;
        this.spellings = spellings;
        this.shop = new Shop(dialect, "create table sales (" + columns + ", f float, zoned datetimeoffset);");
        try {
            this.h2 = DriverManager.getConnection("jdbc:h2:mem:;MODE=" + mode);
            run("create table sales (" + columns.replace("amount number", "amount number(12, 2)") + ")");
            for (String name : "styled format dateFromParts eomonth lastDay addMonths weeks numToDsInterval trunc"
                    .split(" ", -1)) {
                run("create alias " + (name.equals("trunc") ? "trunc_date" : name) + " for '"
                        + VendorFunctions.class.getName() + "." + name + "'");
            }
            set("@now", "timestamp '2024-03-31 13:14:15'");
            fill();
        } catch (SQLException failure) {
            throw new IllegalStateException(failure);
        }
    }

    Query query(String sql) {
        return shop.query(sql);
    }

    List<SargableRewrite> rewrites(Query query) {
        TableUse use = query.tables().get(0);
        return use.table().columns().all().stream()
                .flatMap(
                        column -> SargableRewrites.of(
                                column,
                                column.name().toLowerCase(Locale.ROOT).equals("date_key"),
                                use.filters(),
                                dialect)
                                .stream())
                .toList();
    }

    List<SargableRewrite> rewrites(String condition) {
        return rewrites(query("select id from sales where " + condition));
    }

    /** The condition after its rewrites. */
    String rewritten(String condition) {
        return edited("select id from sales where " + condition).substring("select id from sales where ".length());
    }

    String edited(String sql) {
        Query query = query(sql);
        List<Edit> edits = new ArrayList<>();
        rewrites(query).forEach(rewrite -> edits.addAll(rewrite.edits(query.statement())));
        return Edit.apply(edits, query.statement().span());
    }

    void set(String variable, String value) throws SQLException {
        run("set " + variable + " = " + value);
    }

    /** The ids of the rows that pass. */
    BitSet rows(String condition) throws SQLException {
        String sql = condition;
        for (String spelling : spellings) {
            String[] sides = spelling.split(" => ", 2);
            sql = sql.replaceAll(sides[0], sides[1]);
        }
        BitSet ids = new BitSet();
        try (Statement statement = h2.createStatement();
                ResultSet rows = statement.executeQuery("select id from sales where " + sql)) {
            while (rows.next()) {
                ids.set(rows.getInt(1));
            }
        }
        return ids;
    }

    private void run(String sql) throws SQLException {
        try (Statement statement = h2.createStatement()) {
            statement.execute(sql);
        }
    }

    /** The days around each month's end in three years, all of a leap February and March, and a row of NULLs. */
    private void fill() throws SQLException {
        List<LocalDate> days = new ArrayList<>(List.of(LocalDate.of(1899, 12, 31), LocalDate.of(1900, 1, 1)));
        LocalDate.of(2022, 12, 30)
                .datesUntil(LocalDate.of(2025, 3, 3))
                .filter(day -> day.getDayOfMonth() == 1
                        || day.getDayOfMonth() == day.lengthOfMonth()
                        || (day.isAfter(LocalDate.of(2024, 1, 26)) && day.isBefore(LocalDate.of(2024, 4, 3))))
                .forEach(days::add);
        run("insert into sales (id) values (0)");
        int id = 0;
        try (PreparedStatement insert = h2.prepareStatement("insert into sales values (?, ?, ?, ?, ?, ?, ?, ?)")) {
            for (LocalDate day : days) {
                for (String time : TIMES) {
                    LocalDateTime at = LocalDateTime.parse(day + "T" + time);
                    int k = ++id - 350;
                    List<Object> row = List.of(
                            id,
                            day,
                            dialect.isTsql() ? at : at.withNano(0),
                            time.startsWith("23") ? at.withNano(999_999_000) : at,
                            k,
                            Integer.parseInt(day.toString().replace("-", "")),
                            BigDecimal.valueOf(k * 75L, 2),
                            Integer.toString(id, 16));
                    for (int column = 0; column < row.size(); column++) {
                        insert.setObject(column + 1, row.get(column));
                    }
                    insert.executeUpdate();
                }
            }
        }
    }
}
