package goldilint.engine.oracle;

import goldilint.algebra.Query;
import goldilint.catalog.Catalog;
import goldilint.catalog.Storage;
import goldilint.catalog.SystemStats;
import goldilint.engine.Engine;
import goldilint.engine.Hardware;
import goldilint.engine.IndexDdl;
import goldilint.engine.Planner;
import goldilint.engine.columnstore.ColumnstoreEngine;
import goldilint.estimate.SegmentSizes;
import goldilint.source.Dialect;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** One Oracle database. */
public final class OracleEngine implements Engine {
    final SystemStats system;
    final DmlObstacles obstacles;
    private final TransactionConflicts transactions;
    final int offloadedColumns;
    private final Map<Long, SegmentSizes> sizesByAssumption = new ConcurrentHashMap<>();

    /** Smart Scan returns at most the given number of columns. */
    public OracleEngine(Catalog catalog, SystemStats system, TransactionConflicts transactions, int offloadedColumns) {
        this.system = system;
        this.obstacles = new DmlObstacles(catalog, system);
        this.transactions = transactions;
        this.offloadedColumns = offloadedColumns;
    }

    @Override
    public Dialect dialect() {
        return Dialect.ORACLE;
    }

    @Override
    public Optional<Planner> planner(Hardware hardware) {
        return Optional.of(new OraclePlanner(this, hardware));
    }

    @Override
    public Optional<IndexDdl> indexDdl() {
        return Optional.of(new OracleIndexDdl(system));
    }

    @Override
    public Optional<ColumnstoreEngine> columnstores() {
        return Optional.empty();
    }

    @Override
    public SystemStats system() {
        return system;
    }

    /** Why parallel DML is not to be advised, worded to follow "because": Oracle would not do it, or it would do harm. */
    Optional<String> againstParallelDml(Query query) {
        return obstacles
                .of(query)
                .or(() -> query.traits().contains(Query.Trait.LOG_ERRORS)
                        ? Optional.of("a parallel load fails on a duplicate key that LOG ERRORS would log")
                        : Optional.empty())
                .or(() -> ignoresParallelHints()
                        ? Optional.of("forcing a degree in the session would affect all its later DML")
                        : Optional.empty());
    }

    /** Why parallel DML would fail unless the statement had a transaction of its own, worded to follow "because". */
    Optional<String> transactionConflict(Query query) {
        boolean unrestricted = OracleFeature.UNRESTRICTED_PARALLEL_DML.isIn(system)
                && query.writes().stream().allMatch(write -> write.table().storage() == Storage.HEAP);
        boolean bySession = !OracleFeature.PARALLEL_DML_HINT.isIn(system) || ignoresHints();
        return (unrestricted ? Optional.<String>empty() : transactions.conflictWith(query))
                .or(() -> bySession && !query.statement().session().dml().enabled()
                        ? transactions
                                .pendingWrite(query, earlier -> true)
                                .map(span -> "the session cannot enable it while line " + span.line()
                                        + " is not committed (ORA-12841)")
                        : Optional.empty());
    }

    SegmentSizes sizes(long unknownRows) {
        return sizesByAssumption.computeIfAbsent(unknownRows, rows -> new SegmentSizes(system, rows));
    }

    boolean ignoresHints() {
        return Boolean.TRUE.equals(system.ignoreHints());
    }

    /** Autonomous warehouses ignore both kinds, so one setting stands for the other where that is not known. */
    boolean ignoresParallelHints() {
        return Objects.requireNonNullElse(system.ignoreParallelHints(), ignoresHints());
    }

    /** The query without the hints that the database is set to ignore. */
    Query asRead(Query query) {
        return !ignoresHints() && !ignoresParallelHints()
                ? query
                : query.withHints(query.hints().stream()
                        .filter(hint -> !(ParallelHint.isOne(hint) ? ignoresParallelHints() : ignoresHints()))
                        .toList());
    }
}
