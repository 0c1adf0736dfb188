package goldilint.engine;

import goldilint.algebra.DateFunctions;
import goldilint.algebra.Expr;
import goldilint.algebra.Filter;
import goldilint.algebra.Query;
import goldilint.algebra.QueryBlock;
import goldilint.algebra.RowSource;
import goldilint.algebra.TableUse;
import goldilint.algebra.Write;
import goldilint.catalog.Catalog;
import goldilint.catalog.Column;
import goldilint.catalog.ColumnType;
import goldilint.catalog.Table;
import goldilint.source.Words;
import goldilint.sql.Code;
import goldilint.sql.Routine;
import goldilint.sql.bind.BoundStatement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What keeps one statement from being provably the same as a loop. Each is worded to follow "because". */
record LoopObstacles(Catalog catalog, BoundStatement driver, BoundStatement change) {
    /** Those whose result follows from their arguments. */
    private static final Set<String> PURE = Words.of("""
            AND OR NOT IN LIKE BETWEEN ESCAPE EXISTS CASE DATE TIMESTAMP INTERVAL NVL NVL2 ISNULL COALESCE NULLIF DECODE IIF
            CAST CONVERT TO_CHAR TO_DATE TO_NUMBER TO_TIMESTAMP EXTRACT TRUNC ROUND CEIL CEILING FLOOR MOD ABS SIGN POWER
            GREATEST LEAST SUBSTR SUBSTRING INSTR LENGTH LEN UPPER LOWER INITCAP TRIM LTRIM RTRIM LPAD RPAD LEFT RIGHT
            REPLACE CONCAT CHR ADD_MONTHS LAST_DAY DATEADD DATEDIFF YEAR MONTH DAY SUM COUNT MIN MAX AVG USER""");

    private static final Pattern OPERATOR = Pattern.compile("[^A-Z]+|(IS|NOT) .*");
    private static final Pattern CONSTANT = Pattern.compile("[\\s(]*(-?[\\d.]+|N?'[^']*')[\\s)]*");

    static Optional<String> inCode(Code.Loop loop, Routine routine) {
        List<Code> body = loop.body();
        if (loop.reaches(Code.Control.COMMIT)) {
            return Optional.of("it commits as it goes, and one statement would be one transaction");
        } else if (body.stream().anyMatch(Code.Handler.class::isInstance)) {
            return Optional.of("it handles errors row by row, and one statement would fail as a whole");
        } else if (body.stream()
                .anyMatch(code -> code instanceof Code.Sql sql && !sql.into().isEmpty())) {
            return Optional.of(
                    "it selects into variables, and a join behaves differently when a lookup finds no row or several"
                            + " (NO_DATA_FOUND and TOO_MANY_ROWS in PL/SQL)");
        } else if (body.size() != 1 || !(body.get(0) instanceof Code.Sql)) {
            return Optional.of("its body is more than one SQL statement");
        } else if (routine.handlesErrors()) {
            return Optional.of("an error handler could keep the rows that were changed before a failure");
        }
        return routine.readAfter().contains(loop.span())
                ? Optional.of("later code reads the row count or a variable that the loop sets")
                : Optional.empty();
    }

    Optional<String> first() {
        Query query = change.query();
        if (query.writes().size() != 1
                || Stream.of(driver.query(), query)
                        .flatMap(each -> each.sources().stream())
                        .anyMatch(source -> source instanceof RowSource.Unknown
                                || (source instanceof TableUse use
                                        && !use.table().columns().isComplete()))) {
            return Optional.of("not all of its tables are defined in the project");
        }
        Write write = query.writes().get(0);
        return inTarget(write).or(this::inExpressions).or(() -> inKeys(write));
    }

    private Optional<String> inTarget(Write write) {
        Table table = write.table();
        if (driver.query().tables().stream().anyMatch(use -> use.table().equals(table))) {
            return Optional.of("its query reads " + table.name() + ", which it changes");
        } else if (!table.triggers().isEmpty()) {
            return Optional.of(
                    "trigger " + table.triggers().get(0).name() + " may depend on each row having its own statement");
        } else if (write.kind() != Write.Kind.INSERT
                && catalog.cascadesFrom(table.name().name())) {
            return Optional.of("changes to " + table.name() + " cascade to other rows");
        } else if (table.security().hidesData()
                || change.query().tables().stream()
                        .anyMatch(use -> !use.reference().views().isEmpty())) {
            return Optional.of("it writes through a view or a security policy");
        } else if (change.query().statement().session().dml().enabled()) {
            return Optional.of("the session enables parallel DML, which would lock the table until a COMMIT");
        }
        return table.columns().all().stream()
                .filter(column -> write.kind() == Write.Kind.INSERT && isGenerated(column, write))
                .findFirst()
                .map(column -> "the values that " + column.name() + " is given may depend on the order of the rows");
    }

    private static boolean isGenerated(Column column, Write write) {
        return column.is(Column.Trait.IDENTITY)
                || (!write.assignments().containsKey(column.name())
                        && !column.defaultsToNull()
                        && !CONSTANT.matcher(String.valueOf(column.defaultSql()))
                                .matches());
    }

    private Optional<String> inExpressions() {
        for (BoundStatement statement : List.of(driver, change)) {
            Query query = statement.query();
            if (query.traits().contains(Query.Trait.NEXTVAL)) {
                return Optional.of("it uses a sequence, whose numbers could go to different rows");
            } else if (query.traits().contains(Query.Trait.FOR_UPDATE)) {
                return Optional.of("its query locks rows");
            } else if (query.allBlocks().stream().anyMatch(block -> block.rowLimit() != null)
                    || query.tables().stream()
                            .flatMap(use -> use.filters().stream())
                            .anyMatch(Filter.Sample.class::isInstance)) {
                return Optional.of("it takes only some of the rows that qualify");
            }
            for (BoundStatement.CallSite site : statement.calls()) {
                String name = site.call().name();
                if (DateFunctions.CLOCKS.contains(name) && statement.equals(change)) {
                    return Optional.of("each iteration reads the current time");
                } else if (!PURE.contains(name)
                        && !DateFunctions.CLOCKS.contains(name)
                        && !OPERATOR.matcher(name).matches()) {
                    return Optional.of((name.startsWith("(") ? "an expression in it" : name)
                            + " may give a different result in one statement");
                }
            }
        }
        return Optional.empty();
    }

    private Optional<String> inKeys(Write write) {
        if (write.kind() != Write.Kind.UPDATE) {
            return Optional.empty();
        }
        TableUse target = change.query().tables().get(0);
        List<Expr.ColumnRef> keys = new ArrayList<>();
        for (Filter filter : target.filters()) {
            // A conversion could make two different keys meet the same row.
            if (filter instanceof Filter.Comparison test
                    && test.operator() == Filter.Operator.EQUAL
                    && test.subject() instanceof Expr.ColumnRef column
                    && test.operands().get(0).expr() instanceof Expr.ColumnRef key
                    && comparesExactly(column.type(), key.type())) {
                keys.add(key);
            }
        }
        if (!isUnique(keys)) {
            return Optional.of(
                    "its query may return a key twice: the loop keeps the last row, and a MERGE fails (ORA-30926, or error 8672 in T-SQL)");
        }
        return Collections.disjoint(target.filtered(), write.assignments().keySet())
                ? Optional.empty()
                : Optional.of(
                        "it changes a column that it searches by, which the ON clause of a MERGE does not allow (ORA-38104)");
    }

    private static boolean comparesExactly(ColumnType one, ColumnType other) {
        return one.family() == other.family() && one.name().equals(other.name()) && !one.equals(ColumnType.UNKNOWN);
    }

    /** Whether no two of the driver's rows agree in these columns. */
    private boolean isUnique(List<Expr.ColumnRef> keys) {
        if (driver.query().blocks().size() != 1) {
            return false;
        }
        QueryBlock block = driver.query().blocks().get(0);
        List<Expr> groups = block.output().groupBy() != null
                ? block.output().groupBy()
                : block.output().distinct();
        if (groups != null) {
            return groups.stream().allMatch(group -> keys.stream().anyMatch(group::sameAs));
        }
        List<RowSource> joined = block.sources().stream()
                .filter(source -> source.group().subquery() == null)
                .toList();
        return joined.size() == 1
                && !driver.query().traits().contains(Query.Trait.CONNECT_BY)
                && joined.get(0) instanceof TableUse use
                && !use.reference().flashback()
                && use.table().indexes().stream()
                        .anyMatch(index -> index.unique()
                                && index.usable()
                                && index.filter() == null
                                && !index.columns().isEmpty()
                                && index.columns().stream()
                                        .allMatch(name -> keys.stream()
                                                .anyMatch(key -> key.source() == use.id()
                                                        && key.name().equals(name))));
    }
}
