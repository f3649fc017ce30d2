package dev.millrace.cli.remote;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.cli.client.ApiClient;
import dev.millrace.cli.console.Table;
import dev.millrace.server.access.AccountRoutes.AuditPage;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code millrace audit}. */
@Command(name = "audit", description = "Lists who did what on a running node, newest first.")
public final class AuditCommand extends NodeCommand implements Runnable {
    @Option(names = "--user", paramLabel = "NAME", description = "Only this user's entries.")
    @Nullable
    String user;

    @Option(names = "--to", paramLabel = "TIME", converter = Moment.class, description = "Only entries before this.")
    @Nullable
    Instant to;

    @Option(names = "--limit", paramLabel = "N", description = "The most to list. Default: ${DEFAULT-VALUE}.")
    int limit = 50;

    @Override
    public void run() {
        ApiClient api = node.connect();
        JsonNode page = api.get("audit?limit=" + limit + ApiClient.and("user", user) + ApiClient.and("before", to));
        json.print(page, () -> {
            Table table = new Table("time", "user", "address", "request", "status", "");
            api.as(page, AuditPage.class)
                    .entries()
                    .forEach(entry -> table.add(
                            Moment.text(entry.time()),
                            entry.user(),
                            entry.address(),
                            entry.method() + " " + entry.path(),
                            entry.status(),
                            entry.detail()));
            table.print("No entry matches.");
        });
    }
}
