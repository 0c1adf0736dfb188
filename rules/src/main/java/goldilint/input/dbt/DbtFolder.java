package goldilint.input.dbt;

import goldilint.input.Hosts;
import goldilint.input.ProjectFiles;
import goldilint.source.FileNames;
import goldilint.source.Prose;
import goldilint.source.SourceFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A dbt project with the files that are nearer to it than to any other. */
record DbtFolder(DbtProject project, List<SourceFile> files, DbtManifest manifest, DbtTarget target) {
    private static final Pattern DBT_TAG = Pattern.compile("\\{\\{-?\\s*+(ref|source|config)\\s*+\\(");
    private static final Pattern OTHER_ADAPTER = Pattern.compile(
            "(?i)(.*/)?(dbt[-_])?(fabric|snowflake|databricks|redshift|bigquery|postgres(ql)?|spark|duckdb|trino|athena)/");

    static boolean callsDbt(SourceFile file) {
        return file.text().contains("{{") && DBT_TAG.matcher(file.text()).find();
    }

    boolean hasModels() {
        return sql().anyMatch(file -> project.pathIn("model", file).isPresent());
    }

    Stream<SourceFile> sql() {
        return files.stream().filter(file -> FileNames.endingOf(file.name()).equals("sql"));
    }

    /** Sets aside macros, installed packages, and the folders that a repository keeps for other platforms. */
    static List<DbtFolder> find(ProjectFiles files, Set<String> setAside, List<String> remarks) {
        Map<String, Optional<DbtProject>> byFolder = new HashMap<>();
        Map<String, DbtProject> projects = new TreeMap<>();
        Map<String, List<SourceFile>> members = new HashMap<>();
        List<SourceFile> orphans = new ArrayList<>();
        Map<String, List<DbtProject>> aboveFolder = new HashMap<>();
        for (SourceFile file : files.all()) {
            List<DbtProject> above = aboveFolder.computeIfAbsent(
                    FileNames.folderOf(file.name()),
                    own -> FileNames.foldersAbove(own).stream()
                            .flatMap(folder -> byFolder
                                    .computeIfAbsent(
                                            folder,
                                            key -> files.opener()
                                                    .apply(key + DbtProject.FILE)
                                                    .map(settings -> new DbtProject(key, settings, files)))
                                    .stream())
                            .toList());
            if (!above.isEmpty() && above.stream().anyMatch(project -> project.isGenerated(file))) {
                setAside.add(file.name());
            } else if (!above.isEmpty()) {
                projects.put(above.get(0).folder, above.get(0));
                members.computeIfAbsent(above.get(0).folder, key -> new ArrayList<>())
                        .add(file);
            } else if (!file.isLarge() && !Hosts.hasHostEnding(file.name()) && callsDbt(file)) {
                orphans.add(file);
            }
        }
        if (!orphans.isEmpty()) {
            remarks.add(
                    "No " + DbtProject.FILE + " was found for " + Prose.firstFew(orphans, 2, SourceFile::name)
                            + ", so ref(), source() and config() were not followed. Run goldilint in the dbt project's folder or above it.");
        }
        List<String> foreign = projects.keySet().stream()
                .flatMap(folder -> FileNames.foldersAbove(folder).stream())
                .distinct()
                .filter(folder -> OTHER_ADAPTER.matcher(folder).matches()
                        && !projects.keySet().stream().allMatch(other -> other.startsWith(folder)))
                .toList();
        if (!foreign.isEmpty()) {
            remarks.add("These folders hold dbt projects for other platforms, and were not read: "
                    + String.join(", ", foreign) + ".");
            files.all().stream()
                    .map(SourceFile::name)
                    .filter(name -> foreign.stream().anyMatch(name::startsWith))
                    .forEach(setAside::add);
        }
        List<DbtFolder> found = new ArrayList<>();
        for (DbtProject project : projects.values()) {
            List<SourceFile> own = members.getOrDefault(project.folder, List.of()).stream()
                    .filter(file -> !setAside.contains(file.name()))
                    .toList();
            if (!own.isEmpty()) {
                DbtManifest manifest = new DbtManifest(project);
                found.add(new DbtFolder(project, own, manifest, DbtTarget.of(project, own, manifest)));
            }
        }
        return found;
    }
}
