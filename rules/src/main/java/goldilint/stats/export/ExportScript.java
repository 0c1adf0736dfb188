package goldilint.stats.export;

import goldilint.source.Dialect;
import goldilint.source.InputException;
import goldilint.source.SourceFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The read-only scripts that export statistics. */
public final class ExportScript {
    private static final Pattern HEADING = Pattern.compile("-- Exports [a-z ]+ for goldilint from ");
    private static final Pattern PART = Pattern.compile("\\{\\{([a-z-]+\\.sql)}}");

    private ExportScript() {}

    /** Without values, no column's lowest or highest value leaves the database. */
    public static String of(Dialect dialect, boolean withValues) {
        return of(dialect, withValues, "");
    }

    /** Also exports the commonest values of skewed columns, text included. */
    public static String withFrequentValues(Dialect dialect) {
        if (dialect == Dialect.SYNAPSE) {
            throw new InputException(
                    "Synapse has no histogram view to take frequent values from. Write them under 'frequent' in the snapshot.");
        }
        return of(dialect, true, withParts(dialect.id() + "-frequent.sql"));
    }

    /** Exports the statements that ran, with their counts. */
    public static String ofWorkload(Dialect dialect) {
        return withParts(dialect.id() + "-workload.sql");
    }

    private static String of(Dialect dialect, boolean withValues, String frequent) {
        return withParts(dialect.id() + ".sql")
                .replace("{{frequent}}", frequent)
                .replace("{{with_values}}", withValues ? "1" : "0");
    }

    /** Puts in the files that scripts share, so that each is printed as one file. */
    private static String withParts(String name) {
        return PART.matcher(resource(name))
                .replaceAll(
                        part -> Matcher.quoteReplacement(resource(part.group(1)).stripTrailing()));
    }

    private static String resource(String name) {
        try (InputStream script = Objects.requireNonNull(ExportScript.class.getResourceAsStream(name))) {
            return new String(script.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException damagedJar) {
            throw new UncheckedIOException(damagedJar);
        }
    }

    /** Whether a file is one of our scripts, for statistics or for a workload. */
    public static boolean isOne(SourceFile file) {
        return HEADING.matcher(file.text()).lookingAt();
    }
}
