package dev.millrace.cli.remote;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.cli.client.ApiClient;
import dev.millrace.cli.console.Console;
import dev.millrace.cli.console.Figures;
import dev.millrace.server.live.SampleRoutes.SampledFlowFile;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code millrace tap}. */
@Command(name = "tap", description = "Shows samples of what leaves a processor of a running flow, and takes nothing.")
@SuppressWarnings("NullAway.Init")
public final class TapCommand extends NodeCommand implements Runnable {
    private static final int MOST_AT_ONCE = 10;

    @Parameters(paramLabel = "PROCESSOR", description = "Its path, such as billing/parse.")
    String path;

    @Option(names = "--relationship", paramLabel = "NAME", description = "Shows only what goes there.")
    @Nullable
    String relationship;

    @Option(
            names = {"-n", "--count"},
            paramLabel = "N",
            description = "Ends after this many FlowFiles. Default: at Ctrl-C.")
    @Nullable
    Long count;

    @Option(names = "--bytes", paramLabel = "N", description = "How much content to show. Default: ${DEFAULT-VALUE}.")
    int bytes = 1024;

    @Option(names = "--attributes", description = "Also shows the attributes.")
    boolean attributes;

    @Override
    public void run() {
        long left = Objects.requireNonNullElse(count, Long.MAX_VALUE);
        if (left < 1) {
            throw usage("--count must be at least 1, but is " + left + ".");
        }
        ApiClient api = node.connect();
        while (left > 0 && !System.out.checkError()) {
            String query = ApiClient.path(
                    "tap?path=%s&count=%s&bytes=%s&seconds=2", path, Math.min(left, MOST_AT_ONCE), bytes);
            for (JsonNode sample :
                    api.get(query + ApiClient.and("relationship", relationship)).path("flowFiles")) {
                json.print(sample, () -> show(api.as(sample, SampledFlowFile.class)));
                left--;
            }
        }
    }

    private void show(SampledFlowFile sample) {
        Console.OUT.print("-- " + sample.relationship() + ", " + Figures.size(sample.size()) + ", " + sample.id()
                + (sample.cause() == null ? "" : ": " + sample.cause()));
        if (attributes) {
            sample.attributes().forEach((name, value) -> Console.OUT.print("   " + name + " = " + value));
        }
        // The margin keeps content from passing for a heading.
        sample.text().lines().forEach(line -> Console.OUT.print(" | " + line));
        if (sample.truncated()) {
            Console.OUT.print(" ...");
        }
    }
}
