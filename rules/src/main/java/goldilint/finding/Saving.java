package goldilint.finding;

import goldilint.source.Prose;
import goldilint.source.SourceSpan;
import goldilint.source.Unit;
import java.util.Map;

/**
 * What a fix saves.
 *
 * @param text a short phrase in the model's own unit: "7.5 min a run", "5,400 of 5,760 rowgroups a query"
 * @param rankSeconds the reading time avoided, times the statements' executions. It orders findings across models
 * @param basis how that time comes about, for a reader who knows no SQL: "on each full scan"
 * @param shares of each statement's time, where the model times whole statements
 */
public record Saving(String text, double rankSeconds, String basis, Map<SourceSpan, Double> shares) {
    public Saving(String text, double rankSeconds, String basis) {
        this(text, rankSeconds, basis, Map.of());
    }

    /** For one whose text is a time. */
    public Saving(String text, double rankSeconds) {
        this(
                text,
                rankSeconds,
                text.startsWith(Prose.time(rankSeconds))
                        ? text.substring(Prose.time(rankSeconds).length()).strip()
                        : "over all runs, from " + text);
    }

    public Saving withShares(Map<SourceSpan, Double> ofEach) {
        return new Saving(text, rankSeconds, basis, ofEach);
    }

    /** The basis of a fix that lets queries skip this share of what they read. */
    public static String byReadingLess(double share) {
        return "over all runs of its queries, which read " + Unit.SHARE.format(Double.isFinite(share) ? share : 0)
                + " less data";
    }
}
