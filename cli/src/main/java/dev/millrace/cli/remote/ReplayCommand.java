package dev.millrace.cli.remote;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.cli.client.ApiClient;
import dev.millrace.cli.console.Console;
import dev.millrace.engine.provenance.Replayed;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code millrace replay}. */
@Command(name = "replay", description = "Sends the content of a provenance event through the flow again.")
@SuppressWarnings("NullAway.Init")
public final class ReplayCommand extends NodeCommand implements Runnable {
    @Parameters(paramLabel = "EVENT", description = "Its id, as 'millrace provenance' lists it.")
    String event;

    @Override
    public void run() {
        ApiClient api = node.connect();
        JsonNode answer = api.send("POST", ApiClient.path("provenance/events/%s/replay", event), Map.of());
        json.print(
                answer,
                () -> api.as(answer, Replayed.class)
                        .copies()
                        .forEach(copy ->
                                Console.OUT.print("Queued " + copy.flowFile() + " for '" + copy.processor() + "'.")));
    }
}
