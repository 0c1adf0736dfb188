package goldilint.lint;

import static org.assertj.core.api.Assertions.assertThat;

import goldilint.catalog.Catalog;
import goldilint.finding.Finding;
import goldilint.finding.Severity;
import goldilint.finding.Simulation;
import goldilint.lint.reading.Project;
import goldilint.rule.RuleSettings;
import goldilint.rule.Threshold;
import goldilint.source.Dialect;
import goldilint.source.Edit;
import goldilint.source.SourceFile;
import goldilint.source.SourceSpan;
import goldilint.source.StreamedFile;
import goldilint.stats.Snapshot;
import goldilint.stats.workload.WorkloadFiles;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A project written in a test. */
public final class Scenario {
    private final Dialect dialect;
    private final Map<String, String> sql = new LinkedHashMap<>();
    private final List<StreamedFile> snapshots = new ArrayList<>();
    private final List<SourceFile> plans = new ArrayList<>();
    private final List<SourceFile> workloads = new ArrayList<>();
    private final List<String> overrides = new ArrayList<>();
    private final Map<Threshold, Double> thresholds = new HashMap<>();
    private final Map<String, Severity> severities = new HashMap<>();
    private final Set<String> off = new HashSet<>();

    private Set<String> focus;
    private Integer maxDegree;

    private Scenario(Dialect dialect) {
        this.dialect = dialect;
    }

    /** With a null dialect, it is inferred. */
    public static Scenario of(Dialect dialect) {
        return new Scenario(dialect);
    }

    public static Scenario oracle() {
        return of(Dialect.ORACLE);
    }

    public static Scenario synapse() {
        return of(Dialect.SYNAPSE);
    }

    public static Scenario sqlServer() {
        return of(Dialect.SQLSERVER);
    }

    /** Adds a file, or replaces the one of that name. */
    public Scenario sql(String name, String text) {
        sql.put(name, text);
        return this;
    }

    public Scenario sql(String text) {
        return sql("script" + (sql.size() + 1) + ".sql", text);
    }

    /** Adds a snapshot; the version line may be left out. */
    public Scenario snapshot(String yaml) {
        String text = yaml.startsWith("version") ? yaml : "version: 1\n" + yaml;
        snapshots.add(StreamedFile.of("stats" + (snapshots.size() + 1) + ".yaml", text));
        return this;
    }

    /** A snapshot or an export, as it stands. */
    public Scenario snapshotFile(String text) {
        snapshots.add(StreamedFile.of("stats" + (snapshots.size() + 1), text));
        return this;
    }

    public Scenario set(String keyAndValue) {
        overrides.add(keyAndValue);
        return this;
    }

    public Scenario plan(String listing) {
        plans.add(new SourceFile("listing" + (plans.size() + 1) + ".plan", listing));
        return this;
    }

    public Scenario workload(String export) {
        workloads.add(new SourceFile("workload" + (workloads.size() + 1) + ".csv", export));
        return this;
    }

    public Scenario threshold(Threshold threshold, double value) {
        thresholds.put(threshold, value);
        return this;
    }

    public Scenario severity(String rule, Severity severity) {
        severities.put(rule, severity);
        return this;
    }

    public Scenario maxDegree(int degree) {
        maxDegree = degree;
        return this;
    }

    public Scenario off(String rule) {
        off.add(rule);
        return this;
    }

    public Scenario focus(String file) {
        focus = Set.of(file);
        return this;
    }

    public Linter linter() {
        List<SourceFile> files = new ArrayList<>();
        sql.forEach((name, text) -> files.add(new SourceFile(name, text)));
        RuleSettings settings = new RuleSettings(off, severities, thresholds, maxDegree);
        return Linter.read(new Project(
                dialect,
                files,
                List.of(),
                name -> Optional.ofNullable(sql.get(name)).map(text -> new SourceFile(name, text)),
                Map.of(),
                Snapshot.read(snapshots, overrides),
                plans,
                WorkloadFiles.read(workloads),
                settings,
                focus));
    }

    public Catalog catalog() {
        return linter().catalog();
    }

    public List<Finding> findings() {
        return linter().check().findings();
    }

    public List<Finding> findings(String rule) {
        return findings().stream()
                .filter(finding -> finding.rule().equals(rule))
                .toList();
    }

    /** The only finding of a rule. */
    public Finding finding(String rule) {
        List<Finding> all = findings();
        assertThat(all).extracting(Finding::rule).containsOnlyOnce(rule);
        return all.stream()
                .filter(finding -> finding.rule().equals(rule))
                .findFirst()
                .orElseThrow();
    }

    /** A file after the edits of the only finding, which must leave no warning. */
    public String mended(String name) {
        List<Finding> all = findings();
        assertThat(all).hasSize(1);
        List<Edit> edits = all.get(0).advice().fix().edits();
        assertThat(edits).isNotEmpty();
        SourceFile file = edits.get(0).span().file();
        String text = Edit.apply(edits, new SourceSpan(file, 0, file.length()));
        assertThat(sql(name, text).findings()).as(text).allMatch(each -> each.severity() == Severity.NOTE);
        return text;
    }

    public List<Simulation> simulations(String model) {
        return linter().simulate().stream()
                .filter(simulation -> simulation.evidence().model().equals(model))
                .toList();
    }
}
