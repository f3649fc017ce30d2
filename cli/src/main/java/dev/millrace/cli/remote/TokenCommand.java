package dev.millrace.cli.remote;

import dev.millrace.cli.client.ApiClient;
import dev.millrace.cli.console.Console;
import dev.millrace.cli.console.Table;
import dev.millrace.monitor.status.Wording;
import dev.millrace.server.access.AccountRoutes.NewToken;
import dev.millrace.server.access.AccountRoutes.TokenList;
import dev.millrace.server.access.Accounts.TokenInfo;
import dev.millrace.server.http.None;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code millrace token}. */
@Command(
        name = "token",
        description = "Manages a node's API tokens, whether it runs or not.",
        subcommands = {TokenCommand.ListTokens.class, TokenCommand.Add.class, TokenCommand.Remove.class})
public final class TokenCommand {
    @Command(name = "list", description = "Lists the tokens, without their secrets.")
    static final class ListTokens extends AccountCommand {
        @Override
        public Integer call() throws IOException {
            TokenList tokens =
                    ask("GET", "tokens", null, TokenList.class, accounts -> new TokenList(accounts.tokens()));
            Table table = new Table("token", "role", "made", "by", "expires");
            tokens.tokens()
                    .forEach(token -> table.add(
                            token.name(),
                            Wording.name(token.role()),
                            Moment.text(token.created()),
                            token.createdBy(),
                            Optional.ofNullable(token.expires())
                                    .map(Moment::text)
                                    .orElse("never")));
            json.print(tokens, () -> table.print("There are no tokens."));
            return 0;
        }
    }

    @Command(name = "add", description = "Makes a token and prints it, this once.")
    @SuppressWarnings("NullAway.Init")
    static final class Add extends AccountCommand {
        @Parameters(paramLabel = "NAME", description = "What the audit trail calls it.")
        String name;

        @Option(names = "--role", required = true, paramLabel = "ROLE", description = "viewer, operator or admin.")
        Grant role;

        @Option(names = "--valid-for", paramLabel = "TIME", description = "Such as 90d. Default: for ever.")
        @Nullable
        String validFor;

        @Override
        public Integer call() throws IOException {
            NewToken wanted = new NewToken(name, role.role(), Optional.ofNullable(validFor));
            TokenInfo token = ask(
                    "POST",
                    "tokens",
                    wanted,
                    TokenInfo.class,
                    accounts -> accounts.addToken(name, wanted.role(), wanted.length(), "owner"));
            json.print(token, () -> Console.OUT.print(String.valueOf(token.token())));
            return 0;
        }
    }

    @Command(name = "remove", description = "Revokes a token.")
    @SuppressWarnings("NullAway.Init")
    static final class Remove extends AccountCommand {
        @Parameters(paramLabel = "NAME")
        String name;

        @Override
        public Integer call() throws IOException {
            ask("DELETE", ApiClient.path("tokens/%s", name), null, None.class, accounts -> {
                accounts.removeToken(name);
                return None.NONE;
            });
            json.print(Map.of("removed", name), () -> Console.OUT.print("Revoked '" + name + "'."));
            return 0;
        }
    }
}
