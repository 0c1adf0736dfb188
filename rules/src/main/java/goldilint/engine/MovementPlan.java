package goldilint.engine;

import goldilint.finding.PlanStep;
import goldilint.source.MissingInput;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What one statement moves. The result's way to the control node does not count.
 *
 * @param moves in the order in which they run
 * @param explained the plan, which is written out only if someone asks
 */
public record MovementPlan(List<Move> moves, Supplier<List<PlanStep>> explained) {
    /** A guess about less than this share of the bytes does not decide the total. */
    private static final double SIGNIFICANT_SHARE = 0.1;

    public double rowsMoved() {
        return moves.stream().mapToDouble(Move::rows).sum();
    }

    public double bytesMoved() {
        return moves.stream().mapToDouble(Move::bytes).sum();
    }

    /** The moves of a statement run one after another. */
    public double seconds() {
        return moves.stream().mapToDouble(Move::seconds).sum();
    }

    /** The missing input on which its totals rest. A table with no size may be of any size. */
    public @Nullable MissingInput guess() {
        List<Move> guessed = moves.stream().filter(move -> move.guess() != null).toList();
        if (guessed.stream().anyMatch(move -> move.guess() == MissingInput.TABLE_SIZE)) {
            return MissingInput.TABLE_SIZE;
        }
        return guessed.stream().mapToDouble(Move::bytes).sum() > SIGNIFICANT_SHARE * bytesMoved()
                ? Collections.max(guessed, Comparator.comparingDouble(Move::bytes))
                        .guess()
                : null;
    }

    public List<PlanStep> steps() {
        return explained.get();
    }
}
