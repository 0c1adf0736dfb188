package goldilint.cli.patch;

import goldilint.cli.io.InputFiles;
import goldilint.cli.io.IoErrors;
import goldilint.cli.io.OwnFiles;
import goldilint.cli.io.Terminal;
import goldilint.finding.Finding;
import goldilint.finding.Fix;
import goldilint.source.Edit;
import goldilint.source.Prose;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A patch for {@code git apply}. What it leaves out is told on standard error. */
public final class PatchReport {
    /** A patch holds the bytes of files in any encoding, so its text has one byte to a character. */
    public static final Charset BYTES = StandardCharsets.ISO_8859_1;

    private static final int MOST_LISTED = 10;

    private PatchReport() {}

    public static String render(List<Finding> findings, InputFiles inputs, boolean verbose) {
        Terminal terminal = inputs.terminal();
        SafeEdits edits = new SafeEdits(findings, inputs);
        List<Finding> fixed =
                findings.stream().filter(each -> !edits.of(each).isEmpty()).toList();
        List<String> remarks = new ArrayList<>();
        StringBuilder patch = new StringBuilder();
        if (fixed.isEmpty()) {
            remarks.add("The patch is empty.");
        } else {
            Path here = realPath(terminal.workingFolder());
            List<Path> paths =
                    edits.byFile().keySet().stream().map(StoredFile::path).toList();
            Path root = rootOf(paths, here);
            remarks.add("The patch has " + Prose.count(fixed.size(), "fix") + ".");
            if (!here.startsWith(root) || !paths.stream().allMatch(path -> path.startsWith(here))) {
                remarks.add("Apply it in " + Terminal.relativeName(here, root)
                        + ": git skips the files outside the folder that it runs in.");
            }
            if (fixed.stream().anyMatch(each -> fixOf(each).kind() != Fix.Kind.REWRITE)) {
                remarks.add("Editing the DDL does not change the database: deploy it, or run the script from "
                        + "--format sql.");
            }
            patch.append(heading(fixed));
            edits.byFile()
                    .forEach((file, own) ->
                            patch.append(diff(file, own, Terminal.relativeName(root, file.path()), remarks)));
        }
        edits.leftOut().forEach((reason, left) -> remarks.addAll(leftOut(reason, left, verbose)));
        remarks.forEach(terminal::tell);
        return patch.toString();
    }

    /** Git passes over what comes before the first file. */
    private static String heading(List<Finding> fixed) {
        String text = fixed.stream()
                .map(each -> "# "
                        + oneLine(place(each) + ": " + fixOf(each).action() + " Cost: "
                                + fixOf(each).cost()) + "\n")
                .collect(Collectors.joining("", OwnFiles.PATCH_HEADING + "\n", "\n"));
        return StoredFile.asCharacters(text.getBytes(StandardCharsets.UTF_8));
    }

    private static String diff(StoredFile file, List<Edit> edits, String name, List<String> remarks) {
        List<StoredFile.Splice> splices = file.splices(edits);
        String after = file.after(splices);
        String header = "diff --git " + quoted("a/" + name) + " " + quoted("b/" + name) + "\n";
        Optional<String> hunks = file.isTextToGit() ? Hunks.of(file, after) : Optional.empty();
        if (hunks.isPresent()) {
            String end = name.contains(" ") ? "\t\n" : "\n";
            return header + "--- " + quoted("a/" + name) + end + "+++ " + quoted("b/" + name) + end
                    + hunks.orElseThrow();
        }
        remarks.add("The edits to " + file.source().name() + " are in binary form, because "
                + (file.isTextToGit() ? "a diff would show a password." : "git treats its encoding as binary."));
        return header + BinaryPatch.of(file.before(), after, splices);
    }

    /** Git reads the names in a patch from the top of the repository, in whichever of its folders it runs. */
    private static Path rootOf(List<Path> files, Path here) {
        Path common = Stream.iterate(files.get(0).getParent(), Objects::nonNull, Path::getParent)
                .filter(folder -> files.stream().allMatch(file -> file.startsWith(folder)))
                .findFirst()
                .orElse(here);
        return StoredFile.repositoryOf(here)
                .filter(common::startsWith)
                .or(() -> StoredFile.repositoryOf(common).filter(root -> !common.startsWith(here)))
                .orElse(common.startsWith(here) ? here : common);
    }

    private static List<String> leftOut(SafeEdits.Reason reason, List<Finding> findings, boolean verbose) {
        int listed = verbose
                ? findings.size()
                : reason == SafeEdits.Reason.NOTE ? 0 : Math.min(findings.size(), MOST_LISTED);
        List<String> lines = new ArrayList<>(List.of("Left out (" + reason.words + "):"));
        findings.subList(0, listed).forEach(finding -> lines.add("  " + place(finding)));
        if (listed < findings.size()) {
            lines.add("  " + (findings.size() - listed) + (listed > 0 ? " more" : "") + ", which --verbose lists");
        }
        return lines;
    }

    /** As git quotes a name: in C's way, with the bytes of UTF-8 in octal. */
    private static String quoted(String name) {
        String escaped = StoredFile.asCharacters(name.getBytes(StandardCharsets.UTF_8))
                .chars()
                .mapToObj(c -> c < ' ' || c > '~' || c == '"' || c == '\\'
                        ? String.format(Locale.ROOT, "\\%03o", c)
                        : Character.toString(c))
                .collect(Collectors.joining());
        return escaped.equals(name) ? name : '"' + escaped + '"';
    }

    private static String oneLine(String words) {
        return words.replaceAll("\\p{Cntrl}", " ");
    }

    private static String place(Finding finding) {
        return finding.rule() + " at " + finding.span();
    }

    private static Fix fixOf(Finding finding) {
        return Objects.requireNonNull(finding.advice()).fix();
    }

    private static Path realPath(Path folder) {
        try {
            return folder.toRealPath();
        } catch (IOException failure) {
            throw IoErrors.about(folder.toString(), failure);
        }
    }
}
