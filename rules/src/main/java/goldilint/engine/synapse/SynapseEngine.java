package goldilint.engine.synapse;

import goldilint.catalog.Catalog;
import goldilint.catalog.SystemStats;
import goldilint.engine.DistributedEngine;
import goldilint.engine.Engine;
import goldilint.engine.Hardware;
import goldilint.engine.IndexDdl;
import goldilint.engine.Planner;
import goldilint.engine.columnstore.ColumnstoreEngine;
import goldilint.engine.movement.MovementModel;
import goldilint.source.Dialect;
import goldilint.source.Sourced;
import java.util.Optional;

/** One dedicated SQL pool. */
public record SynapseEngine(Catalog catalog, SystemStats system, MovementModel movement) implements Engine {
    /** Assumed, where the snapshot names no service level. */
    static final int USUAL_UNITS = 1000;

    public SynapseEngine(Catalog catalog, SystemStats system) {
        this(
                catalog,
                system,
                new MovementModel(
                        catalog,
                        system,
                        Sourced.snapshotOr(
                                system.serviceLevel() == null ? null : unitsOf(system.serviceLevel()), USUAL_UNITS)));
    }

    @Override
    public Optional<DistributedEngine> distributed() {
        return Optional.of(movement);
    }

    @Override
    public Dialect dialect() {
        return Dialect.SYNAPSE;
    }

    @Override
    public Optional<Planner> planner(Hardware hardware) {
        return Optional.empty();
    }

    @Override
    public Optional<IndexDdl> indexDdl() {
        return Optional.empty();
    }

    @Override
    public Optional<ColumnstoreEngine> columnstores() {
        return Optional.of(new SynapseColumnstores(catalog, system));
    }

    static int unitsOf(String level) {
        return level.chars().filter(Character::isDigit).reduce(0, (units, digit) -> units * 10 + digit - '0');
    }
}
