package goldilint.engine;

import goldilint.algebra.Query;
import goldilint.catalog.Distribution;
import goldilint.catalog.Table;
import goldilint.source.Sourced;
import goldilint.sql.ddl.Build;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A platform that spreads each table's rows over distributions. */
public interface DistributedEngine {
    /**
     * What a statement moves if its tables, and the one that it loads, are distributed as the function says. Only the
     * first call for a query runs the optimizer. Absent if the statement is too large to plan.
     */
    default Optional<MovementPlan> plan(
            Query query, @Nullable Build build, Function<Table, Distribution> distributionOf) {
        return plan(query, build, distributionOf, 1);
    }

    /** The same, if each step whose rows are a guess has only this share of them. */
    Optional<MovementPlan> plan(
            Query query, @Nullable Build build, Function<Table, Distribution> distributionOf, double guessedShare);

    Skew skew(Table table, Distribution distribution);

    /** The time to rebuild a replicated table's copy on each compute node, as its first reader after a change does. */
    double replicaSeconds(Table table);

    /** The service level, such as {@code DW1000c}, on which all times rest. */
    Sourced<String> serviceLevel();

    /** How a table is distributed today. Round robin is the default. */
    static Distribution current(Table table) {
        return Objects.requireNonNullElse(table.distribution(), Distribution.ROUND_ROBIN);
    }
}
