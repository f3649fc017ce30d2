package dev.millrace.cli;

import dev.millrace.cli.remote.AuditCommand;
import dev.millrace.cli.remote.DrainCommand;
import dev.millrace.cli.remote.NodesCommand;
import dev.millrace.cli.remote.ProvenanceCommand;
import dev.millrace.cli.remote.ReplayCommand;
import dev.millrace.cli.remote.SettingsCommand;
import dev.millrace.cli.remote.StartCommand;
import dev.millrace.cli.remote.StatusCommand;
import dev.millrace.cli.remote.StopCommand;
import dev.millrace.cli.remote.TapCommand;
import dev.millrace.cli.remote.TokenCommand;
import dev.millrace.cli.remote.TopCommand;
import dev.millrace.cli.remote.UserCommand;
import java.util.List;
import picocli.CommandLine.Command;

/** The commands, in the order of the help text. */
final class Commands {
    static final List<Class<?>> ALL = List.of(
            DemoCommand.class,
            RunCommand.class,
            CheckCommand.class,
            TestCommand.class,
            BackfillCommand.class,
            ImportCommand.class,
            StatusCommand.class,
            TopCommand.class,
            TapCommand.class,
            QueueCommand.class,
            ProvenanceCommand.class,
            ReplayCommand.class,
            StartCommand.class,
            StopCommand.class,
            NodesCommand.class,
            DrainCommand.class,
            ForgetCommand.class,
            RewindCommand.class,
            DoctorCommand.class,
            SettingsCommand.class,
            UserCommand.class,
            TokenCommand.class,
            AuditCommand.class,
            CompletionCommand.class);

    private Commands() {}

    /** The command of that name, or all of them for the help text or a suggestion. */
    static List<Class<?>> neededFor(String name) {
        for (Class<?> command : ALL) {
            if (command.getAnnotation(Command.class).name().equals(name)) {
                return List.of(command);
            }
        }
        return ALL;
    }
}
