package goldilint.cli.baseline;

import goldilint.cli.baseline.Fingerprints.Identified;
import goldilint.cli.io.InputFiles;
import goldilint.cli.io.OutputFile;
import goldilint.cli.io.Terminal;
import goldilint.cli.project.BaselineSetting;
import goldilint.cli.project.Configuration;
import goldilint.finding.Finding;
import goldilint.source.Prose;
import goldilint.source.SourceFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The findings that a team has accepted for now. Each entry hides one finding at most. */
public final class Baseline {
    private static final List<String> NO_MATCH = List.of();

    /** From the surest match to the loosest. The last finds a statement whose file was renamed. */
    private static final List<Function<BaselineEntry, List<String>>> MATCHES = List.of(
            entry -> List.of(entry.digest(), entry.file(), entry.before(), entry.after()),
            entry -> entry.before().isEmpty() ? NO_MATCH : List.of(entry.digest(), entry.file(), entry.before()),
            entry -> entry.after().isEmpty() ? NO_MATCH : List.of(entry.digest(), entry.file(), entry.after()),
            entry -> List.of(entry.digest(), entry.file()),
            entry -> List.of(entry.digest()));

    private final InputFiles inputs;
    private final Path file;
    private final List<BaselineEntry> unmatched;
    private final List<BaselineEntry> recorded = new ArrayList<>();
    private final List<BaselineSetting> settings = new ArrayList<>();

    private Baseline(InputFiles inputs, Path file, List<BaselineEntry> entries) {
        this.inputs = inputs;
        this.file = inputs.terminal().resolve(file);
        this.unmatched = new ArrayList<>(entries);
    }

    public static Baseline read(InputFiles inputs, Path file) {
        return new Baseline(inputs, file, BaselineFormat.read(inputs.require(file, null)));
    }

    /** Opens a baseline to be written anew. An existing file must be a baseline, so that nothing else is lost. */
    public static Baseline toRewrite(InputFiles inputs, Path file) {
        if (Files.isRegularFile(inputs.terminal().resolve(file))) {
            SourceFile old = inputs.require(file, null);
            return new Baseline(inputs, file, old.text().isBlank() ? List.of() : BaselineFormat.read(old));
        }
        return new Baseline(inputs, file, List.of());
    }

    /** The findings that no entry accounts for. */
    public List<Identified> unknownOf(List<Identified> findings) {
        List<Identified> unknown = findings;
        for (Function<BaselineEntry, List<String>> key : MATCHES) {
            Map<List<String>, Deque<BaselineEntry>> candidates = new HashMap<>();
            unmatched.stream()
                    .filter(this::isJudged)
                    .forEach(entry -> candidates
                            .computeIfAbsent(key.apply(entry), same -> new ArrayDeque<>())
                            .add(entry));
            candidates.remove(NO_MATCH);
            Set<BaselineEntry> matched = Collections.newSetFromMap(new IdentityHashMap<>());
            List<Identified> remaining = new ArrayList<>();
            for (Identified finding : unknown) {
                Deque<BaselineEntry> same = candidates.get(key.apply(entryOf(finding)));
                if (same == null || same.isEmpty()) {
                    remaining.add(finding);
                } else {
                    matched.add(same.remove());
                }
            }
            unmatched.removeIf(matched::contains);
            unknown = remaining;
        }
        return unknown;
    }

    /** The entries that match nothing although their file was read or is gone, each as "rule in file". */
    public List<String> staleEntries() {
        return unmatched.stream()
                .filter(this::isJudged)
                .map(entry -> entry.rule() + (entry.table().isEmpty() ? "" : " on " + entry.table()) + " in "
                        + inputs.terminal().nameOf(pathOf(entry)))
                .toList();
    }

    public void add(List<Identified> findings) {
        findings.forEach(finding -> recorded.add(entryOf(finding)));
    }

    /** Has a project that has no baseline use this one, and tells the user what was done or is left to do. */
    public String adopt(int findings, Configuration configuration, List<Path> named) {
        Terminal terminal = inputs.terminal();
        String recorded = "Recorded " + Prose.count(findings, "finding") + " in " + terminal.nameOf(file);
        if (file.equals(configuration.baseline())) {
            return recorded + ".";
        }
        Optional<BaselineSetting> setting = BaselineSetting.of(inputs, configuration, file, named);
        setting.ifPresent(settings::add);
        return recorded
                + setting.map(each -> ", and named it in " + terminal.nameOf(each.file())
                                + ". Commit both: from now on only new findings are reported.")
                        .orElse(". To use it, pass --baseline, or put 'baseline: "
                                + Terminal.relativeName(configuration.folder(), file) + "' in "
                                + Configuration.FILE_NAME + ".");
    }

    /** Writes the added findings, and keeps the old entries for files that this run did not read. */
    public void write() {
        List<BaselineEntry> entries = Stream.concat(
                        recorded.stream(), unmatched.stream().filter(entry -> !isJudged(entry)))
                .toList();
        OutputFile.update(inputs.terminal(), file, BaselineFormat.write(entries));
        if (Files.isRegularFile(file)) {
            settings.forEach(setting -> OutputFile.update(inputs.terminal(), setting.file(), setting.text()));
        }
    }

    private boolean isJudged(BaselineEntry entry) {
        Path path = pathOf(entry);
        return inputs.isInput(path) || !Files.exists(path);
    }

    private Path pathOf(BaselineEntry entry) {
        return file.resolveSibling(entry.file()).normalize();
    }

    private BaselineEntry entryOf(Identified identified) {
        Finding finding = identified.finding();
        Fingerprints.Identity identity = identified.identity().get();
        Path source = inputs.terminal().resolve(Path.of(finding.span().file().name()));
        return new BaselineEntry(
                finding.rule(),
                Terminal.relativeName(file.resolveSibling(""), source),
                Objects.toString(finding.table(), ""),
                identity.digest(),
                identity.before(),
                identity.after());
    }
}
