package goldilint.cli.io;

import goldilint.lint.grading.Rules;
import goldilint.source.SourceFile;
import goldilint.sql.ddl.Schema;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Knows the reports, listings and scripts of every release by how they start. */
public final class OwnFiles {
    public static final String PATCH_HEADING = "# Fixes from goldilint, for git apply";

    private static final int HEAD_BYTES = 4096;
    private static final String RULE = "(" + String.join("|", Rules.ids()) + ")";
    private static final String PLACE = "  .+:\\d+:\\d+";

    private static final List<String> TEXT_STARTS = List.of(
            "(note|warning|error) " + RULE + PLACE,
            "\\d+ notes that rest on a guess\\R",
            "[\\d,]+ notes? rests? on a guess\\. ",
            "Wrong at any size\\R",
            "No findings\\.(?s:.*)\\R *Read .* as ",
            "Against\\s(?s:.{1,300}),\\s(no|[\\d,]+)\\sstatement[\\w\\s,']+\\.\\R",
            "No SQL file was checked\\.",
            "::(notice|warning|error) file=.*,title=" + RULE + "::",
            "[a-z-]+" + PLACE + ".*\\R  \\d+ \\| ",
            ".+  .+:\\d+\\R  Storage {5}",
            "0 (simulations|tables)\\.\\s*\\z",
            "0 plans\\.\\s*(\\z|No statement)",
            RULE + "  +[A-Z]",
            "# " + RULE + "\\R\\R",
            "### goldilint: ",
            "-- " + Schema.FIX_SCRIPT_HEADING,
            "-- Exports .* for goldilint",
            PATCH_HEADING,
            "<!DOCTYPE html>(?s:.*)<meta name=\"generator\" content=\"goldilint ",
            "<\\?xml [^>]*>\\s*<testsuites name=\"goldilint\"");

    /** Without white space and double quotes. */
    private static final List<String> JSON_STARTS = List.of(
            "\\{findings:\\[(\\{rule:" + RULE + ",|],summary:\\{files:|],changes:)",
            "\\{(simulations|plans):\\[(\\{file:[^{]*,line:\\d+,column:|]}\\z|],remarks:)",
            "\\{tables:\\[(\\{name:[^{]*,schema:[^{]*,file:[^{]*,line:|]}\\z)",
            "\\{(rules:\\[\\{)?rule:" + RULE + ",summary:",
            "\\{\\$schema:[^{]*\\{tool:\\{driver:\\{name:goldilint,",
            "\\[(\\{check_name:" + RULE + ",|]\\z)");

    private OwnFiles() {}

    /** Whether nothing of the user's is lost with this file: it is empty, or goldilint wrote it. */
    static boolean isReplaceable(Path file) throws IOException {
        try (InputStream stream = Files.newInputStream(file)) {
            String head =
                    SourceFile.decode("", stream.readNBytes(HEAD_BYTES), null).text();
            return (head.isBlank() && stream.read() < 0)
                    || startsWith(head, TEXT_STARTS)
                    || startsWith(head.replaceAll("[\\s\"]", ""), JSON_STARTS);
        }
    }

    private static boolean startsWith(String head, List<String> starts) {
        return Pattern.compile(String.join("|", starts)).matcher(head).lookingAt();
    }
}
