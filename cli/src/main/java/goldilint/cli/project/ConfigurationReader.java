package goldilint.cli.project;

import goldilint.finding.Severity;
import goldilint.lint.grading.Rules;
import goldilint.rule.RuleSettings;
import goldilint.rule.Threshold;
import goldilint.source.Dialect;
import goldilint.source.InputException;
import goldilint.source.SourceFile;
import goldilint.source.Spelling;
import goldilint.yaml.YamlNode;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Reads goldilint.yaml. A wrong key or value throws an {@link InputException} with its line. */
public final class ConfigurationReader {
    public static final List<String> KEYS = List.of(
            "version",
            "dialect",
            "sources",
            "exclude",
            "stats",
            "plans",
            "workloads",
            "baseline",
            "encoding",
            "variables",
            "fail_on",
            "max_degree",
            "rules");

    private static final String SEVERITY = "severity";

    private final Path folder;
    private final YamlNode root;
    private final Set<String> off = new HashSet<>();
    private final Map<String, Severity> severities = new HashMap<>();
    private final Map<Threshold, Double> thresholds = new HashMap<>();

    private ConfigurationReader(Path folder, YamlNode root) {
        this.folder = folder;
        this.root = root;
    }

    static Configuration read(Path file, SourceFile text) {
        return new ConfigurationReader(file.resolveSibling(""), YamlNode.read(text)).configuration(file);
    }

    private Configuration configuration(Path file) {
        root.get("version").filter(version -> !version.text().equals("1")).ifPresent(version -> {
            throw version.error("this goldilint reads configuration version 1, not " + version.text());
        });
        root.allowOnly(KEYS);
        root.get("rules").ifPresent(this::readRules);
        root.get("sources").filter(sources -> sources.items().isEmpty()).ifPresent(sources -> {
            throw sources.error("it names nothing to read. For this whole folder, write [.]");
        });
        return new Configuration(
                file,
                folder,
                root.get("dialect").map(node -> oneOf(node, Dialect.values())).orElse(null),
                root.get("sources").isPresent() ? existingPaths("sources") : List.of(folder),
                root.get("exclude").map(Exclusions::read).orElse(Exclusions.NONE),
                existingPaths("stats"),
                existingPaths("plans"),
                existingPaths("workloads"),
                root.get("baseline").map(this::path).orElse(null),
                root.get("encoding").map(ConfigurationReader::encoding).orElse(null),
                variables(),
                root.get("fail_on").map(node -> oneOf(node, FailOn.values())).orElse(FailOn.WARNING),
                new RuleSettings(
                        off,
                        severities,
                        thresholds,
                        root.get("max_degree")
                                .map(node -> (int) node.wholeNumber(1, Short.MAX_VALUE))
                                .orElse(null)));
    }

    private void readRules(YamlNode rules) {
        rules.allowOnly(Rules.ids());
        for (String rule : Rules.ids()) {
            rules.get(rule).ifPresent(setting -> readRule(rule, setting));
        }
    }

    private void readRule(String rule, YamlNode setting) {
        if (!setting.isMapping()) {
            readSeverity(rule, setting);
            return;
        }
        List<Threshold> known = Rules.thresholdsOf(rule);
        setting.allowOnly(Stream.concat(Stream.of(SEVERITY), known.stream().map(Threshold::key))
                .toList());
        setting.get(SEVERITY).ifPresent(severity -> readSeverity(rule, severity));
        for (Threshold threshold : known) {
            setting.get(threshold.key())
                    .ifPresent(value -> thresholds.put(threshold, value.number(threshold.least(), threshold.most())));
        }
    }

    private void readSeverity(String rule, YamlNode severity) {
        // YAML 1.1 tools rewrite a bare "off" as "false", and "on" as "true".
        switch (severity.text().toLowerCase(Locale.ROOT)) {
            case "off", "false" -> off.add(rule);
            case "on", "true" -> {}
            default -> {
                severity.choice(List.of("off", "note", "warning", "error"));
                severities.put(rule, oneOf(severity, Severity.values()));
            }
        }
    }

    private Map<String, String> variables() {
        Map<String, String> variables = new LinkedHashMap<>();
        root.get("variables")
                .ifPresent(all -> all.entries().forEach((name, value) -> variables.put(name, value.text())));
        return variables;
    }

    private List<Path> existingPaths(String key) {
        return root.get(key).map(YamlNode::items).orElse(List.of()).stream()
                .map(this::existingPath)
                .toList();
    }

    private Path existingPath(YamlNode node) {
        Path path = path(node);
        if (!Files.exists(path)) {
            String hint = node.text().contains("*") ? " Name files or folders here, not patterns." : "";
            throw node.error("there is no file or folder '" + node.text() + "' beside this file." + hint);
        }
        return path;
    }

    private Path path(YamlNode node) {
        try {
            return folder.resolve(node.text().replace('\\', '/')).normalize();
        } catch (InvalidPathException invalid) {
            throw node.error("'" + node.text() + "' is not a path");
        }
    }

    private static Charset encoding(YamlNode node) {
        try {
            return Charset.forName(node.text());
        } catch (IllegalArgumentException unknown) {
            throw node.error("'" + node.text() + "' is not an encoding, such as UTF-8 or windows-1252");
        }
    }

    private static <E extends Enum<E>> E oneOf(YamlNode node, E[] values) {
        List<String> names = Spelling.choices(values);
        return values[names.indexOf(node.choice(names))];
    }
}
