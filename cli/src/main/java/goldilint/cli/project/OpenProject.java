package goldilint.cli.project;

import goldilint.cli.io.Terminal;
import goldilint.finding.Finding;
import goldilint.finding.Simulation;
import goldilint.lint.Linter;
import goldilint.lint.reading.Project;
import goldilint.source.SourceSpan;
import goldilint.sql.ddl.Schema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A project that has been read, and the part of it that this run shows. */
public final class OpenProject {
    private final Selection selection;
    private final Linter linter;
    private final boolean dialectInferred;
    private final boolean whole;
    private final List<String> remarks;
    private final Set<String> namedFiles = new HashSet<>();

    public OpenProject(Selection selection, Project project, @Nullable Project base, Terminal terminal) {
        this.selection = selection;
        this.linter = Linter.against(base, project);
        this.dialectInferred = project.dialect() == null;
        this.whole = selection.isWhole();
        this.remarks = new ArrayList<>(selection.remarks());
        // A script that was only saved for review would otherwise clear its findings unnoticed.
        project.sql().stream()
                .filter(file -> file.text().startsWith("-- " + Schema.FIX_SCRIPT_HEADING))
                .forEach(file -> remarks.add(file.name()
                        + " is a fix script, and was read as if it had been run. If it has not "
                        + "been, move or exclude it."));
        selection.named().forEach(file -> namedFiles.add(terminal.nameOf(file)));
        namedFiles.addAll(linter.dependentsOf(namedFiles));
    }

    public Configuration configuration() {
        return selection.configuration();
    }

    public List<String> remarks() {
        return remarks;
    }

    public Linter linter() {
        return linter;
    }

    public boolean isDialectInferred() {
        return dialectInferred;
    }

    /** Whether every finding of the project is shown. */
    public boolean isWhole() {
        return whole;
    }

    /** The simulations of the files that are shown. */
    public List<Simulation> simulations() {
        return linter.simulate().stream().filter(each -> shows(each.span())).toList();
    }

    private boolean shows(SourceSpan span) {
        return whole || namedFiles.contains(span.file().name());
    }

    /** A finding is shown when its own place or a related one is in a named file. */
    public boolean shows(Finding finding) {
        return linter.isCausedElsewhere(finding) || finding.spans().anyMatch(this::shows);
    }
}
