package goldilint.engine.movement;

import goldilint.engine.Move;
import goldilint.finding.Lazy;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One way to run a step, and where its rows then lie.
 *
 * @param hashedOn the ids of the values that they are hashed on; empty if they lie anywhere, or everywhere
 * @param fullest how many times its share the fullest distribution holds
 * @param displaced rows that the statement changes have left their distributions
 * @param holdsChangedRows these are, or were joined to, rows that the statement changes
 * @param cost the optimizer's, of all the moves so far
 * @param moved set where this is no step, but a move of the step's rows
 */
record PlacedRows(
        PoolStep step,
        List<PlacedRows> inputs,
        boolean replicated,
        List<String> hashedOn,
        double fullest,
        boolean displaced,
        boolean holdsChangedRows,
        double cost,
        @Nullable Moved moved) {
    /** Of two ways that move as much, the one with fewer moves wins. */
    private static final double COST_OF_A_MOVE = 1;

    /**
     * Most ways lose, so a move is described only on demand.
     *
     * @param keys those that a shuffle hashes
     */
    record Moved(Lazy<Move> described, List<HashKey> keys) {
        Move move() {
            return described.get();
        }
    }

    /** A step over some inputs, whose rows lie as those of one of them do. */
    static PlacedRows of(PoolStep step, List<PlacedRows> inputs, PlacedRows like) {
        double cost = 0;
        boolean displaced = false;
        boolean changed = false;
        for (PlacedRows input : inputs) {
            cost += input.cost;
            displaced |= input.displaced;
            changed |= input.holdsChangedRows;
        }
        return new PlacedRows(
                step, inputs, like.replicated, like.hashedOn, like.fullest, displaced, changed, cost, null);
    }

    PlacedRows afterMove(Moved move, boolean everywhere, double multiple, double bytes) {
        List<String> keys = ShortLists.map(move.keys(), HashKey::id);
        return new PlacedRows(
                step,
                List.of(this),
                everywhere,
                keys,
                multiple,
                holdsChangedRows,
                holdsChangedRows,
                cost + bytes + COST_OF_A_MOVE,
                move);
    }

    PlacedRows withHashKeys(List<String> keys) {
        return new PlacedRows(step, inputs, replicated, keys, fullest, displaced, holdsChangedRows, cost, moved);
    }

    PlacedRows withFullest(double multiple) {
        return new PlacedRows(step, inputs, replicated, hashedOn, multiple, displaced, holdsChangedRows, cost, moved);
    }

    /** Its moves, in the order in which they run. */
    List<Move> moves() {
        List<Move> moves = new ArrayList<>();
        addMoves(moves);
        return moves;
    }

    private void addMoves(List<Move> moves) {
        for (int at = 0; at < inputs.size(); at++) {
            inputs.get(at).addMoves(moves);
        }
        if (moved != null) {
            moves.add(moved.move());
        }
    }
}
