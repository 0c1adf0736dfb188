package goldilint.rule.columnstore.table;

import goldilint.rule.columnstore.filter.ColumnstoreScan;
import goldilint.source.Unit;
import java.util.List;

/**
 * The scans by which a columnstore is judged.
 *
 * @param judged those of the statements, or their stand-ins
 */
public record TableScans(List<ColumnstoreScan> ofStatements, Basis basis, List<ColumnstoreScan> judged) {
    /** Where the judged scans come from. */
    public enum Basis {
        STATEMENTS,
        /** Nothing reads the table yet, but it is a whole copy of an ordered one that statements filter. */
        ORIGINAL,
        /** No statement filters the table, but views that nothing here uses do. */
        VIEWS,
        /** Nothing filters the table, so a filter for one day or value is made up. */
        GUESS
    }

    public boolean areReal() {
        return basis == Basis.STATEMENTS || basis == Basis.ORIGINAL;
    }

    /** Says what a figure for "a query" stands for, with a space before it; empty where there is only one. */
    public String weightedMean() {
        long statements =
                judged.stream().map(ColumnstoreScan::statement).distinct().count();
        return statements < 2
                ? ""
                : " That is the weighted mean of " + statements + (areReal() ? " statements." : " views.");
    }

    /** The weight of one statement's scans in that mean, with a space before it; empty where all weigh the same. */
    public String weightOf(List<ColumnstoreScan> scans) {
        return judged.stream().allMatch(scan -> scan.weight() == scans.get(0).weight())
                ? ""
                : " (weight " + Unit.COUNT.format(scans.get(0).weight()) + ")";
    }

    public double weight() {
        return judged.stream().mapToDouble(ColumnstoreScan::weight).sum();
    }
}
