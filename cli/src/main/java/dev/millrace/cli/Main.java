package dev.millrace.cli;

import dev.millrace.cli.console.Console;
import dev.millrace.engine.storage.RefusedException;
import dev.millrace.engine.storage.StorageException;
import dev.millrace.flow.node.InvalidSettingsException;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The {@code millrace} command. */
@Command(
        name = "millrace",
        description = "Moves logs and database rows, exactly once.",
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        scope = ScopeType.INHERIT,
        usageHelpWidth = 100)
public final class Main {
    static final int DONE = 0;
    static final int FAILED = 1;

    private Main() {}

    public static void main(String[] arguments) {
        // Otherwise picocli starts Groovy, merely because it is on the class path.
        System.setProperty("picocli.disable.closures", "true");
        // Otherwise Java 22 to 24 report a console even in a pipe.
        System.setProperty("jdk.console", "java.base");
        int status = commandLine(arguments).execute(arguments);
        StopSignal.exit(status);
    }

    /** Picocli builds a model of each command that it is given, so it is given only those that the arguments need. */
    public static CommandLine commandLine(String... arguments) {
        CommandLine line = new CommandLine(new Main());
        String name = arguments.length == 0 ? "" : arguments[0];
        for (Class<?> command : name.equals("run") ? List.of(RunCommand.class) : Commands.neededFor(name)) {
            line.addSubcommand(command);
        }
        line.setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler(Main::explain);
        line.getCommandSpec()
                .usageMessage()
                .footer(
                        "",
                        "In a checkout, './millrace sandbox NAME...' starts real servers to try flows against.",
                        "Exit status: 0 done, 1 the flow is invalid or data was left failed, 2 wrong usage.");
        return line;
    }

    /** A fault that was worded for users gets no stack trace. */
    private static int explain(Exception fault, CommandLine line, CommandLine.ParseResult parsed) throws Exception {
        if (fault instanceof InvalidSettingsException) {
            String.valueOf(fault.getMessage()).lines().map(Console::printable).forEach(line.getErr()::println);
            return CommandLine.ExitCode.USAGE;
        } else if (fault instanceof RefusedException || fault instanceof StorageException) {
            line.getErr().println(Console.printable(String.valueOf(fault.getMessage())));
        } else if (fault instanceof IOException) {
            line.getErr().println(fault);
        } else {
            throw fault;
        }
        return FAILED;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = Main.class.getPackage().getImplementationVersion();
            return new String[] {"Millrace " + Objects.requireNonNullElse(version, "(unpackaged)")};
        }
    }
}
