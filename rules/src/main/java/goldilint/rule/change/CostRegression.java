package goldilint.rule.change;

import goldilint.catalog.ObjectName;
import goldilint.rule.Cost;
import goldilint.rule.Threshold;
import goldilint.rule.Workload;
import goldilint.source.MissingInput;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A change that makes statements cost at least twice as much. One cause is one finding. */
public record CostRegression(Workload workload) {
    public static final String ID = "cost-regression";

    private static final Threshold LEAST_RATIO = new Threshold(ID, "min_ratio", 2, 1.1, 1e6);
    private static final Threshold LEAST_BLOCKS = new Threshold(ID, "min_blocks", 10_000, 0, 1e15);
    private static final Threshold LEAST_MOVED = new Threshold(ID, "min_moved_gb", 1, 0, 1e9);
    private static final Threshold LEAST_SECONDS = new Threshold(ID, "min_seconds", 10, 0, 1e9);
    public static final List<Threshold> THRESHOLDS = List.of(LEAST_RATIO, LEAST_BLOCKS, LEAST_MOVED, LEAST_SECONDS);

    /** Over a statement's known executions, a rise must be this many times that of one run. As for missing-index. */
    private static final double OVER_ALL_RUNS = 100;

    /** A change that saves other statements this many times what it costs is a trade. Assumed. */
    private static final double CLEAR_TRADE = 2;

    interface Test {
        boolean holds(CostChange.Measure measure, double before, double after);
    }

    /** A statement that pays, with the measure that shows it and the input without which it might not. */
    record Payer(
            CostChange change,
            CostChange.Measure measure,
            @Nullable MissingInput guess) {}

    /** Whether a statement pays enough to be reported. */
    public boolean holdsFor(CostChange change) {
        return rise(change, change.before().cost(), change.after().cost()).isPresent();
    }

    /**
     * Judges all the changes of cost that have one cause.
     *
     * @param gains the statements that the same change makes faster
     * @param advised the change cures a finding of the base, so any net gain makes it a trade
     */
    public Optional<RegressionFinding> judge(
            Cause cause, List<CostChange> changes, List<CostChange> gains, boolean advised) {
        // An accepted regression still takes the place of the findings that it causes.
        boolean accepted = workload.isIgnored(ID, cause.span());
        List<Payer> payers = changes.stream()
                .filter(change -> holdsFor(change) && (accepted || !workload.isIgnored(ID, change.span())))
                .map(this::payer)
                .sorted(Comparator.comparing((Payer payer) -> payer.guess() != null)
                        .thenComparingDouble(payer -> -payer.change().addedSeconds()))
                .toList();
        double lost = changes.stream()
                .mapToDouble(change -> Math.max(0, change.addedSeconds()))
                .sum();
        double saved = -gains.stream()
                .filter(gain -> gain.guess() != MissingInput.TABLE_SIZE)
                .mapToDouble(CostChange::addedSeconds)
                .sum();
        boolean trade = saved > lost * (advised ? 1 : CLEAR_TRADE);
        return payers.isEmpty()
                ? Optional.empty()
                : Optional.of(new RegressionFinding(cause, payers, trade ? gains.size() : 0));
    }

    /** With the guess that it rests on. For a regression that is its finding's, so that the two agree. */
    public CostChange graded(CostChange change) {
        return change.restingOn(holdsFor(change) ? payer(change).guess() : change.guess());
    }

    private Payer payer(CostChange change) {
        Cost before = change.before().cost();
        Optional<CostChange.Measure> certain =
                rise(change, before, change.after().certain());
        CostChange.Measure measure =
                certain.or(() -> rise(change, before, change.after().cost())).orElseThrow();
        MissingInput guess = change.missing() != null
                ? change.missing()
                : certain.isEmpty()
                        ? Objects.requireNonNullElse(change.guess(), MissingInput.COLUMN_STATISTICS)
                        : lostGuess(change).or(() -> decisive(change)).orElse(null);
        return new Payer(change, measure, guess);
    }

    /** A guess that made the base cheap, as an index is under an assumed selectivity. */
    private static Optional<MissingInput> lostGuess(CostChange change) {
        Map<ObjectName, MissingInput> guesses = change.before().guesses();
        guesses.keySet().removeAll(change.after().guesses().keySet());
        return guesses.values().stream().findFirst();
    }

    /** An assumption under which a scan finds no rows at all says nothing either way. */
    private Optional<MissingInput> decisive(CostChange change) {
        return Stream.concat(change.after().assumptions(), change.before().assumptions())
                .distinct()
                .filter(assumption -> {
                    Cost after = change.after().under(assumption);
                    return after.rankSeconds() > 0
                            && rise(change, change.before().under(assumption), after)
                                    .isEmpty();
                })
                .map(TotalCost.Assumption::missing)
                .findFirst();
    }

    /** More reads are no harm where they save time, as a parallel scan in place of a slow loop does. */
    private Optional<CostChange.Measure> rise(CostChange change, Cost before, Cost after) {
        double runs = Math.max(1, change.runs() / OVER_ALL_RUNS);
        return change.firstWhere(
                before,
                after,
                (measure, was, now) -> change.isSlower()
                        && now >= was * workload.valueOf(LEAST_RATIO)
                        && (now - was) * runs >= least(measure));
    }

    private double least(CostChange.Measure measure) {
        return switch (measure) {
            case READS -> workload.valueOf(LEAST_BLOCKS);
            case BYTES_MOVED -> workload.valueOf(LEAST_MOVED) * 1e9;
            case TIME -> workload.valueOf(LEAST_SECONDS);
        };
    }
}
