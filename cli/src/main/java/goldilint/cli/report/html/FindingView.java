package goldilint.cli.report.html;

import goldilint.catalog.ObjectName;
import goldilint.cli.report.Report;
import goldilint.cli.report.SameFix;
import goldilint.finding.Chart;
import goldilint.finding.Evidence;
import goldilint.finding.Figure;
import goldilint.finding.Finding;
import goldilint.finding.Fix;
import goldilint.finding.Saving;
import goldilint.source.Dialect;
import goldilint.source.MissingInput;
import goldilint.source.Prose;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A finding, for its row in the ranking and its own section.
 *
 * @param leads it is among the first, which are ranked at the top and start unfolded
 * @param title its table or its file and line, or both where another finding is on the same table
 * @param table empty if it has none
 * @param tables all that it involves, for the filter
 * @param fault what is wrong at any size, where its cost is a guess; or empty
 * @param whyANote empty unless it rests on a guess
 * @param unlisted how many related locations are left out, in words, or empty
 * @param twins the other findings that have the same fix
 */
record FindingView(
        String id,
        int rank,
        boolean leads,
        String title,
        String rule,
        String severity,
        String table,
        List<String> tables,
        String span,
        String message,
        SqlListing statement,
        String fault,
        String whyANote,
        @Nullable AdviceView advice,
        List<RelatedLocation> related,
        String unlisted,
        List<Twin> twins) {
    static final int LEADING = 10;

    /** Each picture costs a sweep of simulations, so only the first findings get them, and long SQL in full. */
    static final int ILLUSTRATED = 50;

    private static final int ILLUSTRATED_SQL_CHARACTERS = 20_000;
    private static final int RELATED_LOCATIONS = 12;

    record RelatedLocation(String span, String message) {}

    /** It keeps its own id, so that a link to it holds however findings are grouped. */
    record Twin(
            String id,
            String span,
            String message,
            @Nullable FixView fix) {}

    /** What a fix saves, in the time by which findings are ranked, and how that comes about. */
    record Gain(String amount, String basis) {}

    record AdviceView(
            Gain saves,
            @Nullable Headline headline,
            EvidenceView evidence,
            List<Picture> pictures,
            FixView fix,
            List<FixView> alternatives) {}

    record FixView(String action, @Nullable SqlListing sql, String cost) {}

    /** The first figure that the fix changes, now and advised, with the lengths of their bars in percent. */
    record Headline(String label, String now, long nowPercent, String advised, long advisedPercent) {}

    static FindingView of(SameFix same, int rank, boolean leads, String title) {
        Report.Entry entry = same.first();
        Finding finding = entry.finding();
        Dialect dialect = entry.project().dialect();
        Finding.Advice advice = finding.advice();
        MissingInput missing = finding.missing();
        int unlisted = finding.related().size() - RELATED_LOCATIONS;
        return new FindingView(
                idOf(entry),
                rank,
                leads,
                title,
                finding.rule(),
                finding.severity().id(),
                Objects.toString(finding.table(), ""),
                same.entries().stream()
                        .flatMap(each -> each.finding().tables().stream())
                        .map(ObjectName::toString)
                        .distinct()
                        .toList(),
                finding.span().toString(),
                finding.message(),
                SqlListing.ofStatement(finding.span(), dialect, sqlCharacters(rank)),
                missing == null ? "" : Objects.toString(finding.fault(), ""),
                missing == null ? "" : entry.project().statistics().whyANote(missing),
                advice == null ? null : view(advice, missing, dialect, rank),
                finding.related().stream()
                        .limit(RELATED_LOCATIONS)
                        .map(other -> new RelatedLocation(other.span().toString(), other.message()))
                        .toList(),
                unlisted > 0 ? Prose.count(unlisted, "more place") : "",
                same.others().stream().map(FindingView::twin).toList());
    }

    /** One on each line, as the page's script expects. */
    String tableLines() {
        return String.join("\n", tables);
    }

    /** Empty where it stands alone. */
    String moreLikeIt() {
        return twins.isEmpty() ? "" : twins.size() + " more " + (advice == null ? "like it" : "with the same fix");
    }

    /** Its markup stands in a noscript element, which a browser parses only when the page's script asks, or is off. */
    boolean packed() {
        return rank > ILLUSTRATED;
    }

    boolean hasRelated() {
        return !related.isEmpty();
    }

    private static String idOf(Report.Entry entry) {
        return "f-" + entry.fingerprint().get();
    }

    private static Twin twin(Report.Entry entry) {
        Finding finding = entry.finding();
        Finding.Advice advice = finding.advice();
        return new Twin(
                idOf(entry),
                finding.span().toString(),
                finding.message(),
                advice == null ? null : view(advice.fix(), entry.project().dialect(), Integer.MAX_VALUE));
    }

    private static FixView view(Fix fix, Dialect dialect, int rank) {
        return new FixView(fix.action(), listing(fix.sql(), dialect, rank), fix.cost());
    }

    /** A time that rests on an assumed size would say nothing. */
    private static Gain gain(Saving saving, @Nullable MissingInput missing) {
        return missing == MissingInput.TABLE_SIZE || saving.rankSeconds() <= 0
                ? new Gain(saving.text(), "")
                : new Gain(Prose.time(saving.rankSeconds()), saving.basis());
    }

    private static int sqlCharacters(int rank) {
        return rank <= ILLUSTRATED ? ILLUSTRATED_SQL_CHARACTERS : SqlListing.BRIEF_CHARACTERS;
    }

    private static AdviceView view(Finding.Advice advice, @Nullable MissingInput missing, Dialect dialect, int rank) {
        Evidence evidence = advice.evidence();
        List<Chart> charts = rank <= ILLUSTRATED ? evidence.charts().get() : List.of();
        Fix fix = advice.fix();
        return new AdviceView(
                gain(advice.saving(), missing),
                headline(evidence),
                EvidenceView.of(evidence),
                charts.stream().map(Picture::of).toList(),
                view(fix, dialect, rank),
                fix.alternatives().stream()
                        .map(other -> new FixView(other.action(), listing(other.sql(), dialect, rank), other.cost()))
                        .toList());
    }

    private static @Nullable SqlListing listing(String sql, Dialect dialect, int rank) {
        return sql.isBlank() ? null : SqlListing.ofFix(sql, dialect, sqlCharacters(rank));
    }

    private static @Nullable Headline headline(Evidence evidence) {
        for (Figure now : evidence.current()) {
            for (Figure advised : evidence.advised()) {
                if (now.metric().equals(advised.metric()) && !now.text().equals(advised.text())) {
                    double most = Math.max(now.value(), advised.value());
                    return new Headline(
                            now.metric().label(),
                            now.text(),
                            percent(now, most),
                            advised.text(),
                            percent(advised, most));
                }
            }
        }
        return null;
    }

    /** At least 1, so that a bar never looks missing. */
    private static long percent(Figure figure, double most) {
        return Math.max(1, Math.round(100 * figure.value() / most));
    }
}
