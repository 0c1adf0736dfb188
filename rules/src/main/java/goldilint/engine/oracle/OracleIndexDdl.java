package goldilint.engine.oracle;

import goldilint.algebra.Expr;
import goldilint.algebra.SqlLiteral;
import goldilint.catalog.Column;
import goldilint.catalog.ColumnType;
import goldilint.catalog.ColumnType.Family;
import goldilint.catalog.DdlSpans;
import goldilint.catalog.Index;
import goldilint.catalog.ObjectName;
import goldilint.catalog.SystemStats;
import goldilint.catalog.Table;
import goldilint.catalog.Value;
import goldilint.engine.DdlEdits;
import goldilint.engine.IndexDdl;
import goldilint.engine.NewIndex;
import goldilint.engine.SqlText;
import goldilint.estimate.TableSize;
import goldilint.source.Dialect;
import goldilint.source.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Oracle's CREATE INDEX. */
record OracleIndexDdl(SystemStats system) implements IndexDdl {
    /** Longer names need 12.2 and a COMPATIBLE to match, which no snapshot tells. */
    private static final int LONGEST_NAME = 30;

    /** ORA-01450 comes at 6,398 bytes of an 8 KB block, and at 3,215 in an online build; these leave a margin. */
    private static final double KEY_SHARE = 0.75;

    private static final double ONLINE_KEY_SHARE = 0.37;
    private static final int LONGEST_VARCHAR2 = 4000;
    private static final int LONGEST_NUMBER = 22;

    /** Deterministic, and with arguments of the right type none can fail, which would make an INSERT fail. */
    private static final Set<String> ON_TEXT = Words.of("UPPER LOWER TRIM LTRIM RTRIM SUBSTR");

    private static final Set<String> ON_NUMBERS = Words.of("ABS MOD ROUND TRUNC");

    @Override
    public Optional<String> keyPart(Expr expression) {
        return expression instanceof Expr.Call call
                        && call.columns().size() == 1
                        && isSafe(call, call.columns().get(0).type().family())
                ? Optional.of(text(call))
                : Optional.empty();
    }

    /** A date format, as in TRUNC(day, 'D'), may depend on the session's settings. */
    private static boolean isSafe(Expr expression, Family family) {
        if (!(expression instanceof Expr.Call call) || call.arguments().isEmpty()) {
            return expression instanceof Expr.ColumnRef;
        }
        List<Expr> rest = call.arguments().subList(1, call.arguments().size());
        boolean fits = (call.is("NVL") || call.is("COALESCE"))
                ? ((family == Family.TEXT && allAre(Value.Kind.TEXT, rest))
                        || (family == Family.NUMBER && allAre(Value.Kind.NUMBER, rest)))
                : switch (family) {
                    case TEXT ->
                        ON_TEXT.contains(call.name())
                                && (rest.isEmpty() || (call.is("SUBSTR") && allAre(Value.Kind.NUMBER, rest)));
                    case NUMBER -> ON_NUMBERS.contains(call.name()) && allAre(Value.Kind.NUMBER, rest);
                    case DATE -> call.is("TRUNC") && rest.isEmpty();
                    default -> false;
                };
        return fits && isSafe(call.argument(0), family);
    }

    private static boolean allAre(Value.Kind kind, List<Expr> arguments) {
        return arguments.stream()
                .allMatch(each -> each instanceof Expr.Literal literal
                        && literal.value() != null
                        && literal.value().kind() == kind);
    }

    private static String text(Expr expression) {
        if (expression instanceof Expr.Call call) {
            return call.arguments().stream()
                    .map(OracleIndexDdl::text)
                    .collect(Collectors.joining(", ", call.name() + "(", ")"));
        }
        return expression instanceof Expr.ColumnRef column
                ? SqlText.name(Dialect.ORACLE, column.name())
                : SqlLiteral.oracle(Objects.requireNonNull(((Expr.Literal) expression).value()));
    }

    @Override
    public boolean allows(Table table, List<String> key, List<String> covering) {
        return keyShare(table, key) + keyShare(table, covering) <= KEY_SHARE;
    }

    /** The part of a block that the longest entry takes. A length may be in characters, of up to four bytes. */
    private double keyShare(Table table, List<String> key) {
        double bytes = 0;
        for (String part : key) {
            ColumnType type = table.columns()
                    .find(part)
                    .or(() -> columnIn(part, table))
                    .map(Column::type)
                    .orElse(ColumnType.UNKNOWN);
            int size = Objects.requireNonNullElse(type.size(), 1);
            bytes += 1
                    + switch (type.family()) {
                        case TEXT -> Math.max(size, Math.min(LONGEST_VARCHAR2, 4.0 * size));
                        case BINARY -> size;
                        case NUMBER, DATE -> LONGEST_NUMBER;
                        case OTHER ->
                            type.equals(ColumnType.UNKNOWN)
                                            || type.name().startsWith("INTERVAL")
                                            || type.name().equals("ROWID")
                                    ? LONGEST_NUMBER
                                    : Double.POSITIVE_INFINITY;
                        case LARGE_OBJECT -> Double.POSITIVE_INFINITY;
                    };
        }
        return bytes / TableSize.of(table, system).layout().blockBytes();
    }

    /** The column of an expression that {@link #keyPart} wrote. */
    private static Optional<Column> columnIn(String expression, Table table) {
        return table.columns().all().stream()
                .filter(column -> Stream.of(")", ",")
                        .anyMatch(end -> expression.contains("(" + SqlText.name(Dialect.ORACLE, column.name()) + end)))
                .findFirst();
    }

    @Override
    public boolean allowsGlobal() {
        return true;
    }

    @Override
    public boolean widensInPlace() {
        return false;
    }

    @Override
    public Index define(Table table, ObjectName name, List<String> key, List<String> covering, boolean local) {
        List<String> columns = Stream.concat(key.stream(), covering.stream()).toList();
        return Index.btree(name, columns, List.of(), false, local);
    }

    @Override
    public Stream<ObjectName> names(Table table, List<String> key) {
        return IndexDdl.plainNames(table, key, LONGEST_NAME)
                .map(name -> new ObjectName(table.name().schema(), name.toUpperCase(Locale.ROOT)));
    }

    @Override
    public String sql(NewIndex added) {
        Index replaced = added.replaced();
        String created = SqlText.name(Dialect.ORACLE, added.builtAs());
        String sql = create(added, added.builtAs()) + (buildsOnline(added) ? " ONLINE" : "") + ";";
        if (replaced != null) {
            sql += "\nDROP INDEX " + SqlText.name(Dialect.ORACLE, Objects.requireNonNull(replaced.name())) + ";";
        }
        return added.takesOverAName()
                ? sql + "\nALTER INDEX " + created + " RENAME TO "
                        + SqlText.name(Dialect.ORACLE, added.name().name()) + ";"
                : sql;
    }

    @Override
    public DdlEdits inDdl(NewIndex added) {
        Table table = added.table();
        DdlEdits edits = new DdlEdits(table);
        Index old = added.replaced();
        List<String> key = added.index().columns();
        List<String> columns = key.stream()
                .map(part -> columnIn(part, table).map(Column::name).orElse(part))
                .toList();
        if (old == null) {
            edits.append(create(added, added.name()) + ";", columns);
            return edits;
        }
        edits.require(old.local() == added.index().local());
        edits.inIndex(old, !added.takesOverAName(), in -> {
            edits.requireColumns(in, columns);
            edits.setKey(in, old.columns(), key, part -> spelled(part, table));
            if (!added.takesOverAName()) {
                edits.set(
                        in,
                        DdlSpans.Clause.INDEX_NAME,
                        SqlText.name(Dialect.ORACLE, added.name().name()));
            }
        });
        return edits;
    }

    private static String create(NewIndex added, ObjectName name) {
        Table table = added.table();
        String key = added.index().columns().stream()
                .map(part -> spelled(part, table))
                .collect(Collectors.joining(", "));
        return "CREATE INDEX " + SqlText.name(Dialect.ORACLE, name) + " ON "
                + SqlText.name(Dialect.ORACLE, table.name()) + " (" + key + ")"
                + (added.index().local() ? " LOCAL" : "");
    }

    private static String spelled(String part, Table table) {
        return table.columns().find(part).isEmpty() && columnIn(part, table).isPresent()
                ? part
                : SqlText.name(Dialect.ORACLE, part);
    }

    private boolean buildsOnline(NewIndex added) {
        return system.edition() == SystemStats.Edition.ENTERPRISE
                && keyShare(added.table(), added.index().columns()) <= ONLINE_KEY_SHARE;
    }

    @Override
    public List<String> cautions(NewIndex added) {
        List<String> cautions = new ArrayList<>();
        if (!buildsOnline(added)) {
            cautions.add("The build blocks writes to the table"
                    + (system.edition() == null ? "; on Enterprise Edition, add ONLINE." : "."));
        }
        if (added.table().partitioning() != null && !added.index().local()) {
            cautions.add(
                    "A local index would be searched in every partition, so this one is global: dropping or truncating a partition then needs UPDATE INDEXES.");
        }
        if (added.replaced() != null) {
            cautions.add("Copy any storage clauses from the old index, and check the SQL plan baselines that name it.");
        }
        return cautions;
    }
}
