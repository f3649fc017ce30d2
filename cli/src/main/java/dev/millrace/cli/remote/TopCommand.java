package dev.millrace.cli.remote;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.cli.client.ApiClient;
import dev.millrace.cli.console.Console;
import dev.millrace.monitor.status.FlowStatus;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code millrace top}. */
@Command(name = "top", description = "Shows the busiest processors of a running flow, anew every two seconds.")
public final class TopCommand extends NodeCommand implements Callable<Integer> {
    private static final Duration PAUSE = Duration.ofSeconds(2);

    @Option(
            names = {"-n", "--count"},
            paramLabel = "N",
            description = "Ends after this many views. Default: at Ctrl-C on a terminal, and otherwise 1.")
    @Nullable
    Long count;

    @Override
    public Integer call() throws InterruptedException {
        boolean live = Console.OUT.isTerminal() && !json.isWanted();
        long views = count != null ? count : (live ? Long.MAX_VALUE : 1);
        if (views < 1) {
            throw usage("--count must be at least 1, but is " + views + ".");
        }
        ApiClient api = node.connect();
        for (long shown = 0; shown < views && !System.out.checkError(); shown++) {
            if (shown > 0) {
                Thread.sleep(PAUSE.toMillis());
            }
            JsonNode status = api.get("status");
            json.print(status, () -> {
                List<String> lines = FlowTables.top(api.as(status, FlowStatus.class));
                if (live) {
                    Console.OUT.show(lines);
                } else {
                    lines.forEach(Console.OUT::print);
                }
            });
        }
        return 0;
    }
}
