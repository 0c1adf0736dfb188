package goldilint.engine;

import goldilint.algebra.Expr;
import goldilint.catalog.Index;
import goldilint.catalog.ObjectName;
import goldilint.catalog.Table;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The B-trees that a platform can build, and the SQL that builds them. */
public interface IndexDdl {
    Pattern NOT_PLAIN = Pattern.compile("[^A-Za-z0-9]+");

    /** The key of a function-based index on an expression; absent if none can safely be built. */
    Optional<String> keyPart(Expr expression);

    /** Whether a key is legal whatever values its columns come to hold. */
    boolean allows(Table table, List<String> key, List<String> covering);

    /** Whether an index of a partitioned table may span its partitions. */
    boolean allowsGlobal();

    /** Whether a wider index takes the name of the one that it replaces, even if no known hint names that. */
    boolean widensInPlace();

    /** The covering columns are read from it, and not searched. */
    Index define(Table table, ObjectName name, List<String> key, List<String> covering, boolean local);

    /** The names that an index could have, best first. */
    Stream<ObjectName> names(Table table, List<String> key);

    String sql(NewIndex index);

    /** The same index in the table's own DDL. A wider one keeps the storage clauses of the one that it replaces. */
    DdlEdits inDdl(NewIndex index);

    /** What the build does to other sessions, and what else to mind. */
    List<String> cautions(NewIndex index);

    /** Names of ASCII letters, digits and underscores, numbered from the second on. The longest words are cut first. */
    static Stream<String> plainNames(Table table, List<String> key, int longest) {
        String words = "IX_" + table.name().name() + "_" + String.join("_", key);
        return Stream.iterate(1, number -> number + 1).map(number -> {
            String suffix = number == 1 ? "" : "_" + number;
            String stem = NOT_PLAIN.matcher(words).replaceAll("_");
            for (int letters = longest; letters > 2 && stem.length() + suffix.length() > longest; letters--) {
                stem = cutWords(stem, letters);
            }
            stem = stem.substring(0, Math.min(stem.length(), longest - suffix.length()));
            return (stem.endsWith("_") ? stem.substring(0, stem.length() - 1) : stem) + suffix;
        });
    }

    private static String cutWords(String name, int letters) {
        String[] words = name.split("_", -1);
        Arrays.setAll(words, at -> words[at].substring(0, Math.min(words[at].length(), letters)));
        return String.join("_", words);
    }
}
