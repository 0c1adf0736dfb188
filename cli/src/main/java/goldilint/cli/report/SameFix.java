package goldilint.cli.report;

import goldilint.finding.Finding;
import goldilint.finding.Fix;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Findings that people read as one entry: the same fix in copied statements, or on many similar tables. The first leads. */
public record SameFix(List<Report.Entry> entries) {
    /** Fewer than this are read one by one, unless they are copies. */
    private static final int MANY = 4;

    private static final Pattern WORD = Pattern.compile("[\\p{L}\\d_$#]+");
    private static final Pattern FIGURE =
            Pattern.compile("\\b\\d([\\d,.]*\\d)?( (million|billion|trillion|ms|s|min|h|days|bytes|[KMGTP]B)\\b)?");

    /** In the order of their first entries. */
    public static List<SameFix> of(List<Report.Entry> ranked) {
        IdentityHashMap<Report.Entry, SameFix> byFirst = new IdentityHashMap<>();
        for (List<Report.Entry> similar : grouped(ranked, SameFix::kindOf)) {
            (similar.size() >= MANY ? List.of(similar) : grouped(similar, SameFix::copyOf))
                    .forEach(same -> byFirst.put(same.get(0), new SameFix(same)));
        }
        return ranked.stream().map(byFirst::get).filter(Objects::nonNull).toList();
    }

    /** Faults that read the same but for their tables. No fix is worked out for this. */
    static List<SameFix> ofFaults(List<Report.Entry> ranked) {
        return grouped(
                        ranked,
                        entry -> withoutTables(String.valueOf(entry.finding().fault()), entry.finding()))
                .stream()
                .map(SameFix::new)
                .toList();
    }

    public Report.Entry first() {
        return entries.get(0);
    }

    public List<Report.Entry> others() {
        return entries.subList(1, entries.size());
    }

    private static List<List<Report.Entry>> grouped(List<Report.Entry> entries, Function<Report.Entry, Object> key) {
        return List.copyOf(entries.stream()
                .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()))
                .values());
    }

    private static Object kindOf(Report.Entry entry) {
        Finding finding = entry.finding();
        List<Object> kind = new ArrayList<>(List.of(
                entry.project().folder(),
                finding.rule(),
                finding.severity(),
                String.valueOf(finding.missing()),
                String.valueOf(entry.isNew())));
        Finding.Advice advice = finding.advice();
        if (advice != null) {
            Fix fix = advice.fix();
            kind.add(FIGURE.matcher(withoutTables(finding.message(), finding)).replaceAll("0"));
            kind.add(withoutTables(fix.action(), finding));
            fix.edits().forEach(edit -> kind.add(withoutTables(edit.text().strip(), finding)));
            // A rewrite that is left to the user is the same only for statements on the same tables.
            kind.add(fix.kind() == Fix.Kind.REWRITE && fix.edits().isEmpty() ? finding.tables() : List.of());
        }
        return kind;
    }

    private static Object copyOf(Report.Entry entry) {
        Finding finding = entry.finding();
        return finding.advice() == null ? entry.fingerprint().get() : List.of(finding.tables(), finding.message());
    }

    private static String withoutTables(String text, Finding finding) {
        Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        finding.tables()
                .forEach(table -> WORD.matcher(table.toString()).results().forEach(word -> names.add(word.group())));
        return WORD.matcher(text).replaceAll(word -> names.contains(word.group()) ? "T" : "$0");
    }
}
