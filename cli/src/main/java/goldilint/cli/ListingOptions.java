package goldilint.cli;

import goldilint.cli.io.InputFiles;
import goldilint.cli.io.OutputFile;
import goldilint.cli.io.Terminal;
import goldilint.cli.project.OpenProject;
import goldilint.source.Prose;
import java.nio.file.Path;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where a command other than check writes, and in which of its two formats. */
final class ListingOptions {
    enum Kind {
        TEXT,
        JSON
    }

    @Option(
            names = "--format",
            paramLabel = "NAME",
            description = "text or json. Default: text, or json for a .json file.")
    private @Nullable Kind format;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write to this file, not to standard output.")
    private Path output = Terminal.STANDARD_STREAM;

    /** A listing has no findings, so it says on standard error what it could not include. */
    static void warnOfUnreadable(Terminal terminal, OpenProject project) {
        int unreadable = project.linter().counts().unreadable();
        if (unreadable > 0) {
            terminal.tell("goldilint: " + Prose.count(unreadable, "statement")
                    + " could not be read; 'goldilint check' says which and why.");
        }
    }

    /** The text is told whether it may use colour. */
    void write(InputFiles inputs, Supplier<String> json, Function<Boolean, String> text) {
        Terminal terminal = inputs.terminal();
        boolean asJson = format == null ? Format.forFile(output) == Format.JSON : format == Kind.JSON;
        boolean colour = output.equals(Terminal.STANDARD_STREAM) && terminal.wantsColour();
        inputs.refuseAsOutput(output);
        OutputFile.write(terminal, output, asJson ? json.get() : text.apply(colour));
    }
}
