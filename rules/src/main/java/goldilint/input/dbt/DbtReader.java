package goldilint.input.dbt;

import goldilint.input.HostReader;
import goldilint.input.Hosts;
import goldilint.input.ProjectFiles;
import goldilint.source.Dialect;
import goldilint.source.Prose;
import goldilint.source.SourceFile;
import goldilint.source.Unreadable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads dbt projects, and decides which of their files are models. */
public final class DbtReader implements HostReader {
    private static final Pattern PROPERTIES = Pattern.compile("(?m)^(models|sources|seeds|snapshots) *:");
    private static final Pattern NAME = Pattern.compile("[\\s{]name *:");
    private static final Map<String, String> RESOURCES =
            new TreeMap<>(Map.of("model", "models", "snapshot", "snapshots", "test", "tests", "analysis", "analyses"));

    @Override
    public boolean recognizes(SourceFile head) {
        return head.name().matches("(?is).*\\.ya?ml")
                && (("/" + head.name()).endsWith("/" + DbtProject.FILE)
                        || DbtTarget.isProfiles(head)
                        || hasProperties(head));
    }

    @Override
    public Optional<Dialect> platform(ProjectFiles files) {
        List<Dialect> named = DbtFolder.find(files, new HashSet<>(), new ArrayList<>()).stream()
                .flatMap(found -> found.target().dialect().stream())
                .distinct()
                .toList();
        return named.size() == 1 ? Optional.of(named.get(0)) : Optional.empty();
    }

    @Override
    public Extracted read(ProjectFiles files, Dialect dialect) {
        Set<String> setAside = new HashSet<>();
        List<String> remarks = new ArrayList<>();
        List<SourceFile> sql = new ArrayList<>();
        List<Unreadable> unreadable = new ArrayList<>();
        List<DbtFolder> projects = DbtFolder.find(files, setAside, remarks);
        boolean anyModels = projects.stream().anyMatch(DbtFolder::hasModels);
        for (DbtFolder found : projects) {
            DbtProject project = found.project();
            DbtBuild build = new DbtBuild(found, dialect);
            List<SourceFile> unused = new ArrayList<>();
            found.sql().forEach(file -> {
                boolean listed = false;
                for (Map.Entry<String, String> kind : RESOURCES.entrySet()) {
                    Optional<String> path = listed ? Optional.empty() : project.pathIn(kind.getKey(), file);
                    path.ifPresent(below -> build.add(file, kind.getValue(), below));
                    listed |= path.isPresent();
                }
                boolean macro = project.pathIn("macro", file).isPresent();
                boolean stray = !listed && !macro && DbtFolder.callsDbt(file);
                if (stray && anyModels) {
                    unused.add(file);
                } else if (stray) {
                    build.add(file, "models", file.name().substring(project.folder.length()));
                }
                if (listed || macro || stray) {
                    setAside.add(file.name());
                }
            });
            if (!found.target().suits(dialect)) {
                remarks.add("The dbt project " + project.folder + DbtProject.FILE + " is for "
                        + found.target().type() + ", so its models were not read.");
                continue;
            }
            found.files().stream()
                    .filter(file -> Hosts.hasHostEnding(file.name())
                            && Stream.of("model", "snapshot", "seed")
                                    .anyMatch(kind -> !anyModels
                                            || project.pathIn(kind, file).isPresent())
                            && !file.name().endsWith(DbtProject.FILE)
                            && hasProperties(file))
                    .forEach(project::readProperties);
            Extracted built = build.run();
            sql.addAll(built.sql());
            unreadable.addAll(built.unreadable());
            remarks.addAll(built.remarks());
            if (!unused.isEmpty()) {
                remarks.add("dbt does not run " + Prose.firstFew(unused, 2, SourceFile::name)
                        + ": they lie outside the model-paths of " + project.folder + DbtProject.FILE
                        + ", and were not read.");
            }
        }
        sql.forEach(file -> setAside.remove(file.name()));
        return new Extracted(sql, setAside, unreadable, remarks);
    }

    /** Other YAML has a key called sources too, goldilint.yaml among it, but lists no named entries. */
    private static boolean hasProperties(SourceFile file) {
        return PROPERTIES.matcher(file.text()).find()
                && NAME.matcher(file.text()).find();
    }
}
