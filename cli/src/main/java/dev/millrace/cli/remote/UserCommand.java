package dev.millrace.cli.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.cli.client.ApiClient;
import dev.millrace.cli.console.Console;
import dev.millrace.cli.console.Table;
import dev.millrace.engine.storage.RefusedException;
import dev.millrace.monitor.status.Wording;
import dev.millrace.server.access.AccountRoutes.UserList;
import dev.millrace.server.access.Accounts.UserInfo;
import dev.millrace.server.http.None;
import dev.millrace.server.http.Role;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code millrace user}. */
@Command(
        name = "user",
        description = "Manages a node's local users, whether it runs or not.",
        subcommands = {
            UserCommand.ListUsers.class,
            UserCommand.Add.class,
            UserCommand.Password.class,
            UserCommand.SetRole.class,
            UserCommand.Remove.class
        })
public final class UserCommand {
    private static final String PASSWORD_HELP = " The password is asked for, or read from standard input.";

    @Command(name = "list", description = "Lists the users and their roles.")
    static final class ListUsers extends AccountCommand {
        @Override
        public Integer call() throws IOException {
            UserList users = users(this);
            Table table = new Table("user", "role");
            users.users().forEach(user -> table.add(user.name(), Wording.name(user.role())));
            json.print(users, () -> table.print("There are no users."));
            return 0;
        }
    }

    /** A command on one user. */
    @SuppressWarnings("NullAway.Init")
    abstract static class OneUser extends AccountCommand {
        @Parameters(index = "0", paramLabel = "NAME")
        String name;

        final int put(Optional<Role> role, Optional<String> password) throws IOException {
            Map<String, Object> body = new HashMap<>();
            role.ifPresent(each -> body.put("role", each));
            password.ifPresent(each -> body.put("password", each));
            UserInfo user =
                    ask("PUT", path(), body, UserInfo.class, accounts -> accounts.putUser(name, role, password));
            json.print(
                    user,
                    () -> Console.OUT.print("Saved '" + name + "', with the role " + Wording.name(user.role()) + "."));
            return 0;
        }

        final String path() {
            return ApiClient.path("users/%s", name);
        }
    }

    @Command(name = "add", description = "Adds a user." + PASSWORD_HELP)
    @SuppressWarnings("NullAway.Init")
    static final class Add extends OneUser {
        @Option(names = "--role", required = true, paramLabel = "ROLE", description = "viewer, operator or admin.")
        Grant role;

        @Override
        public Integer call() throws IOException {
            if (users(this).users().stream().anyMatch(user -> user.name().equals(name))) {
                throw new RefusedException(
                        "There is a user '" + name + "' already. 'user password' and 'user role' change one.");
            }
            return put(Optional.of(role.role()), Optional.of(newPassword()));
        }
    }

    @Command(name = "password", description = "Sets a user's password, and ends their sessions." + PASSWORD_HELP)
    static final class Password extends OneUser {
        @Override
        public Integer call() throws IOException {
            return put(Optional.empty(), Optional.of(newPassword()));
        }
    }

    @Command(name = "role", description = "Gives a user another role.")
    @SuppressWarnings("NullAway.Init")
    static final class SetRole extends OneUser {
        @Parameters(index = "1", paramLabel = "ROLE", description = "viewer, operator or admin.")
        Grant role;

        @Override
        public Integer call() throws IOException {
            return put(Optional.of(role.role()), Optional.empty());
        }
    }

    @Command(name = "remove", description = "Removes a user, and ends their sessions.")
    static final class Remove extends OneUser {
        @Override
        public Integer call() throws IOException {
            ask("DELETE", path(), null, None.class, accounts -> {
                accounts.removeUser(name);
                return None.NONE;
            });
            json.print(Map.of("removed", name), () -> Console.OUT.print("Removed '" + name + "'."));
            return 0;
        }
    }

    private static UserList users(AccountCommand command) throws IOException {
        return command.ask("GET", "users", null, UserList.class, accounts -> new UserList(accounts.users()));
    }

    /** Never an argument, which other users of the machine could see. */
    @SuppressWarnings("SystemConsoleNull") // Java 22 to 24 give a console for a pipe too, and it reads the pipe.
    private static String newPassword() throws IOException {
        var terminal = System.console();
        if (terminal == null) {
            String line = new BufferedReader(new InputStreamReader(System.in, UTF_8)).readLine();
            return line == null ? "" : line.replaceFirst("^\uFEFF", "");
        }
        char[] password = terminal.readPassword("Password: ");
        if (password == null || !Arrays.equals(password, terminal.readPassword("Again: "))) {
            throw new RefusedException("The two passwords differ. Nothing has changed.");
        }
        return new String(password);
    }
}
