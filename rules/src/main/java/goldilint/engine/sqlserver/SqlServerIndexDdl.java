package goldilint.engine.sqlserver;

import goldilint.algebra.Expr;
import goldilint.catalog.Column;
import goldilint.catalog.ColumnType;
import goldilint.catalog.DdlSpans;
import goldilint.catalog.Index;
import goldilint.catalog.ObjectName;
import goldilint.catalog.Partitioning;
import goldilint.catalog.SystemStats;
import goldilint.catalog.Table;
import goldilint.engine.DdlEdits;
import goldilint.engine.IndexDdl;
import goldilint.engine.NewIndex;
import goldilint.engine.SqlText;
import goldilint.source.Dialect;
import goldilint.source.SourceSpan;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** SQL Server's CREATE NONCLUSTERED INDEX. */
record SqlServerIndexDdl(SystemStats system) implements IndexDdl {
    private static final Dialect DIALECT = Dialect.SQLSERVER;
    private static final int LONGEST_NAME = 128;
    private static final int FIRST_WITH_LONG_KEYS = 2016;
    private static final int LONG_KEY_BYTES = 1700;
    private static final int SHORT_KEY_BYTES = 900;
    private static final int LONGEST_NUMBER = 17;

    /** It would take a computed column, which changes what SELECT * returns. */
    @Override
    public Optional<String> keyPart(Expr expression) {
        return Optional.empty();
    }

    /** A longer key is built with a warning, and then makes an INSERT fail. A computed column may not be deterministic. */
    @Override
    public boolean allows(Table table, List<String> key, List<String> covering) {
        boolean longKeys = Objects.requireNonNullElse(system.sqlServerVersion(), 0) >= FIRST_WITH_LONG_KEYS;
        return key.stream().mapToDouble(name -> mostBytes(table, name)).sum()
                        <= (longKeys ? LONG_KEY_BYTES : SHORT_KEY_BYTES)
                && covering.stream().allMatch(name -> Double.isFinite(mostBytes(table, name)));
    }

    private static double mostBytes(Table table, String name) {
        Column column = table.columns().find(name).orElse(null);
        if (column == null || column.is(Column.Trait.VIRTUAL)) {
            return Double.POSITIVE_INFINITY;
        }
        ColumnType type = column.type();
        int size = Objects.requireNonNullElse(
                type.size(), type.name().equals("SYSNAME") ? 2 * LONGEST_NAME : LONGEST_NUMBER);
        return switch (type.family()) {
            case TEXT, BINARY -> type.name().startsWith("N") ? 2.0 * size : size;
            case NUMBER, DATE -> LONGEST_NUMBER;
            case LARGE_OBJECT, OTHER -> Double.POSITIVE_INFINITY;
        };
    }

    /** An index that is not aligned stops partitions from being switched or truncated. */
    @Override
    public boolean allowsGlobal() {
        return false;
    }

    /** A hint that names a dropped index is an error. */
    @Override
    public boolean widensInPlace() {
        return true;
    }

    @Override
    public Index define(Table table, ObjectName name, List<String> key, List<String> covering, boolean local) {
        return Index.btree(name, key, covering, false, local);
    }

    @Override
    public Stream<ObjectName> names(Table table, List<String> key) {
        return IndexDdl.plainNames(table, key, LONGEST_NAME).map(name -> new ObjectName(null, name));
    }

    @Override
    public String sql(NewIndex added) {
        List<String> options = new ArrayList<>();
        if (added.replaced() != null) {
            options.add("DROP_EXISTING = ON");
        }
        if (system.edition() == SystemStats.Edition.ENTERPRISE) {
            options.add("ONLINE = ON");
        }
        return create(added, options);
    }

    @Override
    public DdlEdits inDdl(NewIndex added) {
        DdlEdits edits = new DdlEdits(added.table());
        Index index = added.index();
        Index old = added.replaced();
        List<String> columns = Stream.concat(index.columns().stream(), index.included().stream())
                .toList();
        if (old == null) {
            edits.append(create(added, List.of()), columns);
            return edits;
        }
        edits.inIndex(old, false, in -> {
            edits.requireColumns(in, columns);
            edits.setKey(in, old.columns(), index.columns(), column -> SqlText.name(DIALECT, column));
            SourceSpan include = in.of(DdlSpans.Clause.INCLUDE).orElseThrow();
            if (index.included().isEmpty() && !include.isEmpty()) {
                edits.delete(in, include);
            } else if (!index.included().equals(old.included())) {
                edits.set(in, include, "INCLUDE (" + SqlText.names(DIALECT, index.included()) + ")");
            }
        });
        return edits;
    }

    private static String create(NewIndex added, List<String> options) {
        Index index = added.index();
        Partitioning partitioning = added.table().partitioning();
        return "CREATE NONCLUSTERED INDEX " + SqlText.name(DIALECT, added.name().name())
                + " ON " + SqlText.name(DIALECT, added.table().name()) + " (" + SqlText.names(DIALECT, index.columns())
                + ")"
                + (index.included().isEmpty() ? "" : " INCLUDE (" + SqlText.names(DIALECT, index.included()) + ")")
                + (options.isEmpty() ? "" : " WITH (" + String.join(", ", options) + ")")
                + (partitioning == null || partitioning.sql().isEmpty() ? "" : " ON " + partitioning.sql())
                + ";";
    }

    @Override
    public List<String> cautions(NewIndex added) {
        List<String> cautions = new ArrayList<>();
        if (system.edition() != SystemStats.Edition.ENTERPRISE) {
            cautions.add("The build blocks " + (added.replaced() == null ? "writes to" : "all access to") + " the table"
                    + (system.edition() == null ? "; on Enterprise Edition, add ONLINE = ON." : "."));
        }
        if (added.table().partitioning() != null) {
            cautions.add("Any staging table that is switched into it needs the same index.");
        }
        if (added.replaced() != null) {
            cautions.add("Copy any fill factor, compression or filegroup from the old index.");
        }
        return cautions;
    }
}
