package goldilint.input;

import goldilint.source.Dialect;
import goldilint.source.FileNames;
import goldilint.source.Prose;
import java.util.Collection;
import java.util.List;

/** What the readers share about hosts: the files that hold SQL without being plain SQL. */
public final class Hosts {
    /** A file with one of these endings is never read as plain SQL. */
    public static final List<String> ENDINGS = List.of("xml", "yaml", "yml", "json", "sh", "bash", "ksh", "sqlproj");

    /** For SQL that no SQL*Plus reads, in which an ampersand is plain text. */
    public static final String NO_SUBSTITUTION = "SET DEFINE OFF\n";

    private Hosts() {}

    public static boolean hasHostEnding(String name) {
        return ENDINGS.contains(FileNames.endingOf(name));
    }

    /** Ends any statement, a PL/SQL block too. */
    public static String endOfBatch(Dialect dialect) {
        return dialect.isTsql() ? "\nGO\n" : "\n/\n";
    }

    /** A sentence for the summary that ends in the first few names; none if there are none. */
    public static List<String> remark(String lead, Collection<String> names) {
        return names.isEmpty() ? List.of() : List.of(lead + ": " + Prose.firstFew(names, 3) + ".");
    }
}
