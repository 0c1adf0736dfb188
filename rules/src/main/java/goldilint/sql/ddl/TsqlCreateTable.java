package goldilint.sql.ddl;

import goldilint.catalog.Columns;
import goldilint.catalog.Columnstore;
import goldilint.catalog.Distribution;
import goldilint.catalog.Index;
import goldilint.catalog.ObjectName;
import goldilint.catalog.RebuiltDirective;
import goldilint.catalog.Storage;
import goldilint.catalog.Table;
import goldilint.source.Dialect;
import goldilint.sql.Statement;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads T-SQL's CREATE TABLE, CREATE TABLE AS SELECT and SELECT INTO. */
final class TsqlCreateTable {
    private final Cursor in;
    private final Database database;
    private final TableDraft table;
    private boolean structureGiven;
    private @Nullable List<String> columnstoreOrder;

    private TsqlCreateTable(Cursor in, Database database, ObjectName name) {
        this.in = in;
        this.database = database;
        table = database.draft(name, in.statement());
        if (name.name().startsWith("#")) {
            table.organization = Storage.TEMPORARY;
        }
    }

    /** Reads what follows TABLE. */
    static Change read(Cursor in, boolean external) {
        ObjectName name = in.newName();
        return Change.of(
                in, Change.Verb.CREATE, name, database -> new TsqlCreateTable(in, database, name).create(external));
    }

    /** The table that a query creates, if it is a SELECT INTO. */
    static List<Change> selectInto(Cursor in) {
        while (!in.atEnd() && !in.at("SELECT")) {
            if (in.acceptAny("INSERT", "UPDATE", "DELETE", "MERGE") || in.at(")")) {
                return List.of();
            }
            skipLoosely(in);
        }
        while (!in.atEnd() && !in.at("INTO") && !in.at("FROM")) {
            skipLoosely(in);
        }
        if (!in.accept("INTO") || !in.peek().isName()) {
            return List.of();
        }
        ObjectName name = in.newName();
        return List.of(Change.of(in, Change.Verb.CREATE, name, database -> {
            TsqlCreateTable reader = new TsqlCreateTable(in, database, name);
            reader.table.takeColumns(database.columnsOf(in.statement()));
            reader.finish(in.statement());
        }));
    }

    /** A query with brackets that do not match is for the query reader to report. */
    static void skipLoosely(Cursor in) {
        int depth = 0;
        do {
            depth += in.next().bracketStep();
        } while (depth > 0 && !in.atEnd());
    }

    private void create(boolean external) {
        if (external) {
            table.organization = Storage.EXTERNAL;
        }
        boolean described = in.at("(");
        if (described) {
            in.group().items().forEach(item -> ColumnReader.readItem(item, table));
        }
        while (!in.atEnd() && !in.atAsQuery()) {
            if (in.at("AS") || in.atPlaceholder()) {
                // A graph table or a file table has columns of its own, and a variable may hold anything.
                table.hasAllColumns &= described && !in.at("AS");
                described = true;
            }
            readClause();
        }
        Statement query = null;
        if (in.accept("AS") && in.atPlaceholder()) {
            table.takeColumns(new Columns(in.dialect(), List.of(), false));
        } else if (!in.atEnd()) {
            query = in.query();
            table.takeColumns(database.columnsOf(query));
            database.noteBuild(Build.Kind.CREATE_TABLE_AS, in.statement(), table, null, null, query);
        } else if (!described) {
            throw in.expected("a list of columns or a query");
        }
        finish(query);
    }

    private void readClause() {
        if (in.at("WITH", "(")) {
            in.next();
            in.group().items().forEach(this::readOption);
        } else if (in.accept("ON")) {
            TsqlIndexes.readPlacement(in).ifPresent(layout -> table.ranges = layout);
        } else if (in.acceptAny("TEXTIMAGE_ON", "FILESTREAM_ON")) {
            in.next();
        } else if (in.atPlaceholder()) {
            readOption(in);
        } else {
            in.skip();
        }
    }

    private void readOption(Cursor option) {
        if (option.accept("CLUSTERED", "COLUMNSTORE") || option.at("ORDER")) {
            option.accept("INDEX");
            columnstoreOrder =
                    option.accept("ORDER") ? option.names() : Objects.requireNonNullElse(columnstoreOrder, List.of());
        } else if (option.accept("CLUSTERED", "INDEX")) {
            IndexDraft index = new IndexDraft();
            index.kind = Index.Kind.CLUSTERED;
            index.descending = option.descendingNames();
            index.columns = option.names();
            table.keys.addIndex(index);
            structureGiven = true;
        } else if (option.accept("HEAP")) {
            structureGiven = true;
        } else if (option.accept("DISTRIBUTION")) {
            option.expect("=");
            readDistribution(option);
        } else if (option.accept("PARTITION")) {
            Cursor inside = option.group();
            table.ranges = new RangeLayout.Inline(inside.name(), RangeFunction.read(inside));
        } else if (option.accept("MEMORY_OPTIMIZED", "=", "ON")) {
            table.traits.add(Table.Trait.MEMORY_OPTIMIZED);
        } else if (option.atPlaceholder()) {
            option.next();
            table.traits.add(Table.Trait.UNKNOWN_OPTIONS);
            structureGiven = true;
        }
    }

    private void readDistribution(Cursor option) {
        if (option.accept("HASH")) {
            table.distribution = new Distribution(Distribution.Method.HASH, option.names());
        } else if (option.accept("REPLICATE")) {
            table.distribution = Distribution.REPLICATE;
        } else if (option.atPlaceholder()) {
            table.traits.add(Table.Trait.UNKNOWN_OPTIONS);
        } else if (option.accept("ROUND_ROBIN")) {
            table.distribution = table.organization == Storage.EXTERNAL ? null : Distribution.ROUND_ROBIN;
        } else if (table.organization != Storage.EXTERNAL) {
            throw option.expected("HASH, ROUND_ROBIN or REPLICATE");
        }
    }

    /** Synapse makes a table a round-robin columnstore unless told otherwise. */
    private void finish(@Nullable Statement query) {
        boolean hasDefaults = in.dialect() == Dialect.SYNAPSE && table.organization != Storage.EXTERNAL;
        if (hasDefaults && table.distribution == null) {
            table.distribution = Distribution.ROUND_ROBIN;
            table.traits.add(Table.Trait.DEFAULT_DISTRIBUTION);
        }
        if (query != null
                && RebuiltDirective.redistributes(in.statement().span().text())) {
            table.traits.add(Table.Trait.REDISTRIBUTED);
        }
        boolean implied = hasDefaults
                && columnstoreOrder == null
                && !structureGiven
                && table.columnstore == null
                && table.keys.clustered().isEmpty();
        if (implied || columnstoreOrder != null) {
            table.columnstore = new Columnstore(
                    null,
                    true,
                    List.of(),
                    Objects.requireNonNullElse(columnstoreOrder, List.of()),
                    List.of(),
                    query == null ? null : maxdopOf(query),
                    false,
                    query != null,
                    implied,
                    in.statement().span(),
                    RebuiltDirective.parse(in.statement().span().text()),
                    null,
                    List.of());
        }
        table.query = query;
        database.create(table);
    }

    private @Nullable Integer maxdopOf(Statement query) {
        Cursor text = new Cursor(query, in.dialect());
        while (!text.atEnd() && !text.at("OPTION", "(")) {
            skipLoosely(text);
        }
        return text.accept("OPTION") ? BuildOptions.read(text).maxdop() : null;
    }
}
