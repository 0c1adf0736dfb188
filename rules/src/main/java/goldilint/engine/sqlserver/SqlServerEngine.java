package goldilint.engine.sqlserver;

import goldilint.catalog.Catalog;
import goldilint.catalog.SystemStats;
import goldilint.engine.Engine;
import goldilint.engine.Hardware;
import goldilint.engine.IndexDdl;
import goldilint.engine.Planner;
import goldilint.engine.columnstore.ColumnstoreEngine;
import goldilint.source.Dialect;
import goldilint.sql.CallGraph;
import java.util.Optional;

/** One SQL Server instance. */
public record SqlServerEngine(Catalog catalog, SystemStats system, CallGraph callGraph) implements Engine {
    private static final int FIRST_WITH_INLINING = 2019;

    @Override
    public Dialect dialect() {
        return Dialect.SQLSERVER;
    }

    @Override
    public Optional<Planner> planner(Hardware hardware) {
        return Optional.of(new SqlServerPlanner(this, hardware));
    }

    /** A server of unknown version is taken to inline them. */
    @Override
    public boolean inlinesFunctions() {
        Integer version = system.sqlServerVersion();
        return version == null || version >= FIRST_WITH_INLINING;
    }

    @Override
    public Optional<IndexDdl> indexDdl() {
        return Optional.of(new SqlServerIndexDdl(system));
    }

    @Override
    public Optional<ColumnstoreEngine> columnstores() {
        return Optional.of(new SqlServerColumnstores(catalog, system));
    }
}
