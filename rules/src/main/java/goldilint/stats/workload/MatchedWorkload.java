package goldilint.stats.workload;

import goldilint.algebra.Query;
import goldilint.source.Dialect;
import goldilint.source.Limits;
import goldilint.source.Prose;
import goldilint.source.SourceSpan;
import goldilint.source.Unreadable;
import goldilint.sql.Statement;
import goldilint.stats.plan.ByText;
import goldilint.stats.plan.Plans;
import goldilint.stats.workload.RecordedSql.Extent;
import goldilint.stats.workload.SourcelessSql.Entry;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Gives each recorded statement to its source, and makes statements of the others. */
public final class MatchedWorkload {
    /** Blocks and calls only hold the time of statements that are listed themselves. */
    private static final Pattern ORACLE_QUERY =
            Pattern.compile("(?:\\( )*+(SELECT|WITH|INSERT|UPDATE|DELETE|MERGE) |CREATE TABLE .* AS ");

    private static final Pattern TSQL_QUERY = Pattern.compile(
            "(?!EXEC|EXPLAIN|ALTER|GRANT|DENY|REVOKE|CREATE (?!TABLE|EXTERNAL TABLE)|UPDATE STATISTICS)(.* )?(SELECT|INSERT|UPDATE|DELETE|MERGE) ");

    private static final Pattern CLAUSE =
            Pattern.compile("(?i)\\b(select|from|where|and|or|join|on|by|having|union|set|values|fetch|option)\\b");

    private final Dialect dialect;
    private final Map<SourceSpan, MeasuredStatement> measured = new HashMap<>();
    private final List<Statement> sourceless = new ArrayList<>();
    private final List<Unreadable> unreadable = new ArrayList<>();
    private final List<String> remarks = new ArrayList<>();
    private int skipped;

    private MatchedWorkload(Dialect dialect) {
        this.dialect = dialect;
    }

    public static MatchedWorkload of(WorkloadFiles recording, List<Query> queries, Dialect dialect) {
        MatchedWorkload matched = new MatchedWorkload(dialect);
        if (!recording.isEmpty()) {
            matched.match(recording.rows(dialect, matched.remarks::add), new ByText(queries, dialect));
        }
        return matched;
    }

    /** By the statement's place. Those that could not be read are here too. */
    public Map<SourceSpan, MeasuredStatement> measured() {
        return measured;
    }

    /** The statements that no source has, with binds for their literals. */
    public List<Statement> sourceless() {
        return sourceless;
    }

    public List<Unreadable> unreadable() {
        return unreadable;
    }

    public List<String> remarks() {
        return remarks;
    }

    private void match(List<RecordedSql> rows, ByText sources) {
        Map<List<Query>, Measurement> inSource = new LinkedHashMap<>();
        Map<List<Object>, Entry> others = new LinkedHashMap<>();
        Set<String> sharedStarts = sharedStarts(rows);
        // The costliest of those that are merged gives its name, its line and its dates.
        for (RecordedSql row : rows.stream()
                .sorted(Comparator.comparingDouble(each -> -each.measured().seconds()))
                .toList()) {
            MaskedSql masked = MaskedSql.of(row.text(), dialect);
            boolean isQuery = (dialect.isTsql() ? TSQL_QUERY : ORACLE_QUERY)
                    .matcher(masked.shape())
                    .lookingAt();
            if (!(isQuery || isAllLost(row, masked)) || isOraclesOwn(row)) {
                skipped++;
            } else {
                String fault = faultOf(row, masked);
                List<Query> fitting = row.extent() == Extent.TOO_LONG || sharedStarts.contains(row.text())
                        ? List.of()
                        : sources.ofRecorded(row.text(), fault == null, lostLineEnd(row, masked));
                if (fitting.isEmpty()) {
                    others.merge(
                            // Texts that start alike need not end alike.
                            List.of(
                                    masked.queryShape(),
                                    String.valueOf(row.schema()),
                                    fault == null ? "" : fault + cursorOf(row)),
                            new Entry(
                                    row,
                                    masked,
                                    masked.createsInParallel() ? row.measured().inParallel() : row.measured(),
                                    fault),
                            (first, next) -> new Entry(
                                    first.row(), first.masked(), first.totals().plus(next.totals()), fault));
                } else {
                    inSource.merge(fitting, row.measured(), Measurement::plus);
                }
            }
        }
        // A cursor that was only parsed, or a request that failed, has not run.
        inSource.values().removeIf(totals -> totals.executions() == 0);
        others.values().removeIf(entry -> entry.totals().executions() == 0);
        inSource.forEach((copies, totals) -> copies.forEach(query -> measured.merge(
                query.statement().span(),
                MeasuredStatement.inSource(totals, copies.size()),
                (one, other) -> MeasuredStatement.inSource(one.totals().plus(totals), one.copies()))));
        others.values().stream()
                .sorted(Comparator.comparingDouble(entry -> -entry.totals().seconds()))
                .limit(Limits.SOURCELESS_STATEMENTS)
                .collect(Collectors.groupingBy(entry -> entry.row().file(), TreeMap::new, Collectors.toList()))
                .values()
                .forEach(entries -> new SourcelessSql(entries, dialect).read(new Collector()));
        if (others.size() > Limits.SOURCELESS_STATEMENTS) {
            remarks.add("Left out as the cheapest: " + count(others.size() - Limits.SOURCELESS_STATEMENTS)
                    + " of the workload, past "
                    + Prose.limit(Limits.SOURCELESS_STATEMENTS, "statements with no source."));
        }
        remarks.add("The workload has " + count(inSource.size() + sourceless.size() + unreadable.size())
                + ", of which the sources hold " + String.format(Locale.ROOT, "%,d.", inSource.size())
                + (skipped == 0
                        ? ""
                        : " Left out (procedure calls, blocks, DDL and the database's internal SQL): " + count(skipped)
                                + "."));
    }

    /** The cut-off texts that several statements have. An ORM's differ only after their long list of columns. */
    private static Set<String> sharedStarts(List<RecordedSql> rows) {
        Map<String, Set<String>> cursors = rows.stream()
                .filter(row -> row.extent() == Extent.CUT_OFF)
                .collect(Collectors.groupingBy(
                        RecordedSql::text, Collectors.mapping(MatchedWorkload::cursorOf, Collectors.toSet())));
        cursors.values().removeIf(names -> names.size() == 1);
        return cursors.keySet();
    }

    /** Each run of a statement is another request, so a request's name tells nothing. */
    private static String cursorOf(RecordedSql row) {
        return row.measured().name().startsWith(WorkloadView.REQUEST)
                ? ""
                : row.measured().name();
    }

    private static String count(int statements) {
        return String.format(Locale.ROOT, "%,d %s", statements, statements == 1 ? "statement" : "statements");
    }

    /** A comment or a list of parameters may be all that is left. */
    private static boolean isAllLost(RecordedSql row, MaskedSql masked) {
        return masked.shape().isEmpty() && faultOf(row, masked) != null;
    }

    private static boolean isOraclesOwn(RecordedSql row) {
        return "SYS".equals(row.schema()) || Plans.isDynamicSampling(row.text());
    }

    /** The offset of a line comment that may have swallowed clauses; else -1. */
    private static int lostLineEnd(RecordedSql row, MaskedSql masked) {
        int comment = masked.firstComment();
        return row.extent() != Extent.WHOLE
                        && comment >= 0
                        && CLAUSE.matcher(row.text()).find(comment)
                ? comment
                : -1;
    }

    private static @Nullable String faultOf(RecordedSql row, MaskedSql masked) {
        if (row.extent() == Extent.TOO_LONG) {
            return "it is longer than "
                    + Prose.limit(Limits.WORKLOAD_STATEMENT_CHARACTERS, "characters for a statement of a workload");
        } else if (row.extent() == Extent.CUT_OFF || (masked.broken() && lostLineEnd(row, masked) < 0)) {
            return "its text is cut off. The script from 'goldilint snapshot query DIALECT --workload' exports whole texts";
        }
        return lostLineEnd(row, masked) >= 0
                ? "the export has lost its line ends, so the end of its -- comment cannot be found"
                : null;
    }

    private final class Collector implements SourcelessSql.Outcomes {
        @Override
        public void query(Statement statement, Entry entry) {
            sourceless.add(statement);
            put(statement.span(), entry);
        }

        @Override
        public void unreadable(Unreadable fault, Entry entry) {
            unreadable.add(fault);
            put(fault.span(), entry);
        }

        @Override
        public void skipped(Entry entry) {
            skipped++;
        }

        private void put(SourceSpan span, Entry entry) {
            measured.put(
                    span,
                    new MeasuredStatement(
                            entry.totals(),
                            1,
                            entry.masked().queryShape(),
                            !entry.masked().hasBinds()));
        }
    }
}
