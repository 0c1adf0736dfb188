package goldilint.cli.baseline;

import goldilint.finding.Finding;
import goldilint.finding.Lazy;
import goldilint.lint.Linter;
import goldilint.lint.grading.Signatures;
import goldilint.source.Digests;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Gives each finding an identity that outlasts moved lines, reformatting and new statistics. */
public final class Fingerprints {
    private static final int DIGEST_BYTES = 12;
    private static final int NEIGHBOUR_CHARACTERS = 8;

    private Fingerprints() {}

    /** A finding with its identity, which is worked out only for a baseline, or for a format that prints it. */
    public record Identified(Finding finding, Supplier<Identity> identity) {}

    /**
     * Baselines store the three digests, so their recipe is part of the file format.
     *
     * @param digest of its rule and its table or statement; identical statements share it
     * @param before of the statement before it, or empty; it helps to tell identical statements apart
     * @param fingerprint unique among the findings of all projects
     */
    public record Identity(String digest, String before, String after, String fingerprint) {}

    /** Identifies the findings of one project, in the order of their spans. */
    public static List<Identified> of(List<Finding> findings, Linter linter, String projectFolder) {
        List<Finding> sorted =
                findings.stream().sorted(Comparator.comparing(Finding::span)).toList();
        Lazy<List<Identity>> identities = new Lazy<>(() -> identities(sorted, linter.signatures(), projectFolder));
        return IntStream.range(0, sorted.size())
                .mapToObj(at ->
                        new Identified(sorted.get(at), () -> identities.get().get(at)))
                .toList();
    }

    private static List<Identity> identities(List<Finding> findings, Signatures signatures, String projectFolder) {
        Map<String, Integer> occurrences = new HashMap<>();
        List<Identity> identities = new ArrayList<>();
        for (Finding finding : findings) {
            String digest = digestOf(finding.rule() + "\n" + signatures.of(finding));
            // A finding on a table's design may move from one file to another.
            String scope = digest
                    + (Signatures.isAboutTable(finding)
                            ? projectFolder
                            : finding.span().file().name());
            identities.add(new Identity(
                    digest,
                    neighbour(signatures.before(finding)),
                    neighbour(signatures.after(finding)),
                    digestOf(scope + "\n" + occurrences.merge(scope, 1, Integer::sum))));
        }
        return identities;
    }

    private static String neighbour(String words) {
        return words.isEmpty() ? "" : digestOf(words).substring(0, NEIGHBOUR_CHARACTERS);
    }

    private static String digestOf(String text) {
        return HexFormat.of().formatHex(Digests.sha256(text), 0, DIGEST_BYTES);
    }
}
