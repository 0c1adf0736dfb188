package goldilint.cli;

import goldilint.cli.io.Resources;
import goldilint.cli.io.Terminal;
import goldilint.cli.project.FailOn;
import goldilint.source.Dialect;
import goldilint.source.Spelling;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The {@code goldilint} command. */
@Command(
        name = "goldilint",
        header = "Finds slow SQL for Oracle, Exadata, Synapse and SQL Server, and simulates each fix.",
        synopsisSubcommandLabel = "COMMAND",
        footerHeading = "%nExamples:%n",
        footer = {
            "  goldilint check sql/                       lint a folder",
            "  goldilint check sql/ --stats stats.yaml    with statistics",
            "  goldilint explain goldilocks-join          read about a rule"
        })
public final class Main {
    static final int PASSED = 0;
    static final int FINDINGS = 1;
    static final int FAILED = 2;

    private static final int HELP_WIDTH = 100;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    private Main() {}

    public static void main(String[] arguments) {
        // Picocli would else load date and JDBC classes, and search the jar for Groovy.
        System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
        System.setProperty("picocli.disable.closures", "true");
        Launcher.stopWithIt();
        new MemoryWatch().start();
        System.exit(Launcher.statusFor(run(Terminal.system(), arguments)));
    }

    /** Runs one command line and returns its exit status. */
    public static int run(Terminal terminal, String... arguments) {
        StringWriter help = new StringWriter();
        Failures failures = new Failures(terminal);
        try {
            int status = commandLine(terminal, arguments.length == 0 ? "" : arguments[0])
                    .setOut(new PrintWriter(help))
                    .setErr(terminal.err())
                    .setParameterExceptionHandler((problem, given) -> failures.usage(problem))
                    .setExecutionExceptionHandler((problem, command, parsed) -> failures.report(problem))
                    .execute(arguments.length == 0 ? new String[] {"--help"} : arguments);
            terminal.print(help.toString());
            return status;
        } catch (RuntimeException | VirtualMachineError problem) {
            return failures.report(problem);
        }
    }

    /** Describing a command to Picocli takes time, so only the wanted one is described, if there is such a one. */
    static CommandLine commandLine(Terminal terminal, String wanted) {
        Map<String, Object> commands = new LinkedHashMap<>();
        commands.put("check", new CheckCommand(terminal));
        commands.put("simulate", new SimulateCommand(terminal));
        commands.put("plan", new PlanCommand(terminal));
        commands.put("schema", new SchemaCommand(terminal));
        commands.put("rules", new RulesCommand(terminal));
        commands.put("explain", new ExplainCommand(terminal));
        commands.put("snapshot", new SnapshotCommand(terminal));
        commands.put("init", new InitCommand(terminal));
        commands.put("completion", new CompletionCommand(terminal));
        if (commands.containsKey(wanted)) {
            commands.keySet().retainAll(Set.of(wanted));
        }
        CommandLine root = new CommandLine(new Main());
        commands.forEach(root::addSubcommand);
        root.getCommandSpec().version("goldilint " + Resources.version());
        return root.registerConverter(Dialect.class, name -> choice(name, Dialect.values()))
                .registerConverter(Format.class, name -> choice(name, Format.values()))
                .registerConverter(FailOn.class, name -> choice(name, FailOn.values()))
                .registerConverter(ListingOptions.Kind.class, name -> choice(name, ListingOptions.Kind.values()))
                .setExpandAtFiles(false)
                .setOverwrittenOptionsAllowed(true)
                .setUsageHelpWidth(HELP_WIDTH)
                .setUsageHelpLongOptionsMaxWidth(HELP_WIDTH / 4)
                .setColorScheme(CommandLine.Help.defaultColorScheme(terminal.wantsColour() ? Ansi.ON : Ansi.OFF));
    }

    private static <E extends Enum<E>> E choice(String typed, E[] values) {
        List<String> names = Spelling.choices(values);
        int index = names.indexOf(typed.toLowerCase(Locale.ROOT));
        if (index < 0) {
            throw new CommandLine.TypeConversionException("'" + typed + "'." + Spelling.advice(typed, names));
        }
        return values[index];
    }
}
