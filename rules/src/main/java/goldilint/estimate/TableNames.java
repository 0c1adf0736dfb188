package goldilint.estimate;

import goldilint.catalog.ObjectName;
import java.util.Set;
import java.util.regex.Pattern;

/** What a table's name says of how long its rows stay. */
public final class TableNames {
    private static final Set<String> STAGING = Set.of("stg", "stage", "staging", "seed", "landing", "raw");
    private static final Set<String> SCRATCH = Set.of("tmp", "temp", "scratch", "old", "bak", "bkp", "bkup", "backup");
    private static final Set<String> ARCHIVE = Set.of("archive", "arch", "bk", "snapshot", "snap", "saved", "prev");

    /** A day, as in ORDERS_20240630, ORDERS_30062024, ORDERS_2024_06_30 or ORDERS_30JUN24. */
    private static final Pattern DAY = Pattern.compile(
            "(?i)\\d{8}|\\d{2,4}[_-]\\d\\d[_-]\\d\\d|\\d(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*_?\\d\\d");

    private TableNames() {}

    /** A staging table, a work table, or the old copy that a rebuild leaves. Its design is not worth a guess. */
    public static boolean isStaging(ObjectName table) {
        return NameWords.anyOf(table.toString(), STAGING) || NameWords.anyOf(table.toString(), SCRATCH);
    }

    /** A work table, a backup, or one day's copy. Nobody would type in its size. */
    public static boolean isScratch(ObjectName table) {
        return NameWords.anyOf(table.toString(), SCRATCH)
                || DAY.matcher(table.name()).find();
    }

    /** It has a year in its name, or is called an archive. */
    public static boolean isArchive(ObjectName table) {
        return table.name().matches(".*\\d{4}.*") || NameWords.anyOf(table.toString(), ARCHIVE);
    }
}
