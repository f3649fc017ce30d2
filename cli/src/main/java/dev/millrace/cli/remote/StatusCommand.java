package dev.millrace.cli.remote;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.cli.client.ApiClient;
import dev.millrace.cli.console.Console;
import dev.millrace.monitor.status.FlowStatus;
import picocli.CommandLine.Command;

/** {@code millrace status}. */
@Command(name = "status", description = "Shows what each processor of a running flow has done, and what waits.")
public final class StatusCommand extends NodeCommand implements Runnable {
    @Override
    public void run() {
        ApiClient api = node.connect();
        JsonNode status = api.get("status");
        json.print(status, () -> {
            Console.OUT.print("Running at " + api.base() + "/");
            FlowTables.status(api.as(status, FlowStatus.class)).forEach(Console.OUT::print);
        });
    }
}
