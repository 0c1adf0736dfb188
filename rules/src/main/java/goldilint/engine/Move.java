package goldilint.engine;

import goldilint.catalog.Table;
import goldilint.source.MissingInput;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows that travel between distributions. Those of a broadcast count once for each compute node.
 *
 * @param tables those that the rows come from
 * @param keys what the join, grouping or load compares: all of it, though a shuffle may hash only a part
 * @param joinedTo the tables on the other side of the join, or the one that is loaded
 * @param guess the missing input on which the rows rest
 */
public record Move(
        Kind kind,
        Cause cause,
        List<Table> tables,
        List<KeyColumn> keys,
        List<Table> joinedTo,
        double rows,
        double bytes,
        double seconds,
        @Nullable MissingInput guess) {

    public enum Kind {
        SHUFFLE("ShuffleMove"),
        BROADCAST("BroadcastMove"),
        /** Each distribution copies its own part of a replicated table. */
        TRIM("TrimMove");

        private final String operation;

        Kind(String operation) {
            this.operation = operation;
        }

        public String operation() {
            return operation;
        }
    }

    public enum Cause {
        JOIN,
        GROUPING,
        DISTINCT,
        WINDOW,
        SET_OPERATOR,
        LOAD
    }

    public record TableColumn(Table table, String name) {
        @Override
        public String toString() {
            return table.name().name() + "." + name;
        }
    }

    /**
     * A stored column of the moved rows. An expression has none.
     *
     * @param joinedTo the stored column that it is compared with, or loaded into
     * @param typesDiffer no distribution can end the move while the two keep their types
     */
    public record KeyColumn(TableColumn column, @Nullable TableColumn joinedTo, boolean typesDiffer) {}

    /** The same move, made so many times. */
    public Move times(double runs) {
        return new Move(kind, cause, tables, keys, joinedTo, rows * runs, bytes * runs, seconds * runs, guess);
    }
}
