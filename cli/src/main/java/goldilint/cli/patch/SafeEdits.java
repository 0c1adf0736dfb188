package goldilint.cli.patch;

import goldilint.cli.io.InputFiles;
import goldilint.finding.Finding;
import goldilint.finding.Fix;
import goldilint.finding.Severity;
import goldilint.source.Edit;
import goldilint.source.Secrets;
import goldilint.source.SourceFile;
import goldilint.source.SourceSpan;
import goldilint.sql.ddl.replay.Migration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Chooses the fixes whose edits can be made together, each whole or not at all. Of two that overlap, the first wins. */
public final class SafeEdits {
    private static final Pattern VARIABLE = Pattern.compile("&\\w+|\\$\\(\\w+\\)|\\$\\{[^}]+}");

    private final InputFiles inputs;
    private final Map<SourceFile, Optional<StoredFile>> stored = new HashMap<>();
    private final IdentityHashMap<Finding, List<Edit>> byFinding = new IdentityHashMap<>();
    private final Map<StoredFile, List<Edit>> byFile = new TreeMap<>(Comparator.comparing(StoredFile::path));
    private final Map<Reason, List<Finding>> leftOut = new EnumMap<>(Reason.class);

    enum Reason {
        MAY_CHANGE_ROWS("the rewrite could give other rows, or an error"),
        BY_HAND("the fix has a step that must be done by hand"),
        SAME_DDL("the DDL is right, and the table needs the rebuild of --format sql"),
        SCRIPT_ONLY("the table's DDL is not there, or cannot be edited safely; --format sql has the script"),
        MIGRATION("a versioned migration is never edited; put the fix in a new one"),
        NO_FILE("the statement is not in a file of the project"),
        EMBEDDED("the SQL is embedded in a file that cannot be edited safely"),
        VARIABLE("the edit would replace a variable with its value"),
        SECRET("the edit holds a password"),
        ENCODING("the file's encoding lacks a character of the edit"),
        OVERLAP("another fix edits the same text; apply the patch and check again"),
        NOTE("only a note");

        final String words;

        Reason(String words) {
            this.words = words;
        }
    }

    public SafeEdits(List<Finding> ranked, InputFiles inputs) {
        this.inputs = inputs;
        for (Finding finding : ranked) {
            Finding.Advice advice = finding.advice();
            if (advice != null) {
                Reason reason = finding.severity() == Severity.NOTE ? Reason.NOTE : take(finding, advice.fix());
                if (reason != null) {
                    leftOut.computeIfAbsent(reason, first -> new ArrayList<>()).add(finding);
                }
            }
        }
    }

    /** Those to the files as they were read, with the files' own line ends. None for a fix that is left out. */
    public List<Edit> of(Finding finding) {
        return byFinding.getOrDefault(finding, List.of());
    }

    Map<StoredFile, List<Edit>> byFile() {
        return byFile;
    }

    Map<Reason, List<Finding>> leftOut() {
        return leftOut;
    }

    /** Takes a fix, or says why not. */
    private @Nullable Reason take(Finding finding, Fix fix) {
        Reason unsafe = switch (fix.safety()) {
            case SAFE -> null;
            case MAY_CHANGE_ROWS -> Reason.MAY_CHANGE_ROWS;
            case BY_HAND -> Reason.BY_HAND;
            case SCRIPT_ONLY -> Reason.SCRIPT_ONLY;
            case SAME_DDL -> Reason.SAME_DDL;
        };
        if (unsafe != null) {
            return unsafe;
        }
        List<Edit> edits = new ArrayList<>();
        for (Edit edit : fix.edits()) {
            Reason obstacle = obstacle(edit);
            if (obstacle != null) {
                return obstacle;
            }
            edits.add(inHost(edit).orElseThrow());
        }
        // Two findings on one table or view may have the same edits.
        List<Edit> fresh =
                edits.stream().filter(edit -> !taken(edit).contains(edit)).toList();
        if (fresh.stream().anyMatch(edit -> taken(edit).stream().anyMatch(other -> overlap(edit, other, fix)))) {
            return Reason.OVERLAP;
        }
        fresh.forEach(edit -> byFile.computeIfAbsent(fileOf(edit.span()).orElseThrow(), first -> new ArrayList<>())
                .add(edit));
        byFinding.put(finding, edits);
        return null;
    }

    private @Nullable Reason obstacle(Edit edit) {
        StoredFile file = fileOf(edit.span()).orElse(null);
        if (file == null) {
            return Reason.NO_FILE;
        } else if (Migration.isVersioned(edit.span().file(), file.nameInRepository())) {
            return Reason.MIGRATION;
        }
        Edit inHost = inHost(edit).orElse(null);
        if (inHost == null) {
            return Reason.EMBEDDED;
        } else if (!VARIABLE.matcher(edit.span().text())
                .results()
                .map(MatchResult::group)
                .allMatch(edit.text()::contains)) {
            return Reason.VARIABLE;
        } else if (holdsSecret(edit) || holdsSecret(inHost)) {
            return Reason.SECRET;
        }
        return file.canHold(inHost.text()) ? null : Reason.ENCODING;
    }

    private static boolean holdsSecret(Edit edit) {
        return !edit.span().maskedText().equals(edit.span().text())
                || !Secrets.mask(edit.text()).equals(edit.text());
    }

    private static Optional<Edit> inHost(Edit edit) {
        return edit.inHost().map(each -> {
            String text = each.span().file().text();
            int next = text.indexOf('\n', each.span().start());
            int feed = next >= 0 ? next : text.lastIndexOf('\n');
            String lineEnd = text.startsWith("\r", feed - 1) ? "\r\n" : feed < 0 && text.contains("\r") ? "\r" : "\n";
            return new Edit(each.span(), each.text().replaceAll("(?<!\\r)\\n", lineEnd));
        });
    }

    /** Clauses and statements that are added to DDL at one place can follow each other. Hints cannot. */
    private static boolean overlap(Edit edit, Edit other, Fix fix) {
        SourceSpan one = edit.span();
        SourceSpan two = other.span();
        if (one.isEmpty() && two.isEmpty() && one.start() == two.start()) {
            return fix.kind() == Fix.Kind.REWRITE
                    || edit.text().charAt(0) != other.text().charAt(0)
                    || edit.text().startsWith(";");
        }
        return !one.file().equals(two.file()) || (one.start() < two.end() && two.start() < one.end());
    }

    private List<Edit> taken(Edit edit) {
        return byFile.getOrDefault(fileOf(edit.span()).orElseThrow(), List.of());
    }

    private Optional<StoredFile> fileOf(SourceSpan span) {
        return stored.computeIfAbsent(
                span.inHost().file(), file -> inputs.originOf(file).flatMap(origin -> StoredFile.of(file, origin)));
    }
}
