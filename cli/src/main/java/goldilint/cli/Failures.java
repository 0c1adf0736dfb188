package goldilint.cli;

import goldilint.cli.io.Terminal;
import goldilint.source.InputException;
import goldilint.source.Secrets;
import goldilint.source.Spelling;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.InvalidPathException;
import java.util.Set;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Tells the user, in a line or two, why the job could not be done. */
record Failures(Terminal terminal) {

    int usage(ParameterException problem) {
        CommandSpec command = problem.getCommandLine().getCommandSpec();
        say(
                problem instanceof UnmatchedArgumentException unmatched
                                && !unmatched.getUnmatched().isEmpty()
                        ? unknown(unmatched.getUnmatched().get(0), command)
                        : String.valueOf(problem.getMessage()));
        terminal.tell("See '" + command.qualifiedName() + " --help'.");
        return Main.FAILED;
    }

    int report(Throwable problem) {
        if (problem instanceof InputException) {
            say(String.valueOf(problem.getMessage()));
        } else if (problem instanceof OutOfMemoryError) {
            say(MemoryWatch.advice());
        } else if (problem instanceof InvalidPathException path) {
            say(path.getInput() + ": Java cannot use this file name. If it is not ASCII, set LC_ALL=C.UTF-8.");
        } else if (terminal.environment().containsKey("GOLDILINT_DEBUG")) {
            StringWriter trace = new StringWriter();
            problem.printStackTrace(new PrintWriter(trace));
            terminal.err().print(Secrets.mask(trace.toString()));
        } else {
            say("internal error (" + problem + "). Set GOLDILINT_DEBUG=1 for the details to report.");
        }
        terminal.err().flush();
        return Main.FAILED;
    }

    private static String unknown(String argument, CommandSpec command) {
        if (argument.startsWith("-")) {
            String option = argument.split("=", 2)[0];
            return "unknown option '" + option + "'."
                    + Spelling.nearest(option, command.optionsMap().keySet())
                            .map(meant -> " Did you mean '" + meant + "'?")
                            .orElse("");
        }
        Set<String> commands = command.subcommands().keySet();
        return commands.isEmpty()
                ? "unexpected argument '" + argument + "'."
                : "unknown command '" + argument + "'." + Spelling.advice(argument, commands);
    }

    private void say(String message) {
        terminal.tell("goldilint: " + Secrets.mask(message));
    }
}
