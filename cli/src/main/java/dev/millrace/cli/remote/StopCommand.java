package dev.millrace.cli.remote;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.cli.client.ApiClient;
import dev.millrace.cli.console.Console;
import dev.millrace.engine.storage.DataFolder;
import dev.millrace.engine.storage.RefusedException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code millrace stop}. */
@Command(name = "stop", description = "Stops a node cleanly and waits for its end, or stops some of its processors.")
public final class StopCommand extends NodeCommand implements Callable<Integer> {
    /** Longer than a node takes to give up on processors that will not stop. */
    private static final Duration PATIENCE = Duration.ofSeconds(90);

    private static final Duration PAUSE = Duration.ofMillis(100);

    @Parameters(paramLabel = "PATH", arity = "0..1", description = "A processor or a group. Default: the node itself.")
    @Nullable
    String path;

    @Override
    public Integer call() throws InterruptedException {
        if (path != null) {
            control("stop", path, this);
            return 0;
        }
        if (node.only().isPresent()) {
            throw usage("To stop another node of a cluster, use 'millrace drain "
                    + node.only().get() + "'.");
        }
        ApiClient api = node.connect();
        api.send("POST", "node/stop", Map.of());
        awaitEnd(() -> node.isRemote() ? api.answers() : DataFolder.isInUse(node.data()));
        json.print(Map.of("stopped", true), () -> Console.OUT.print("Stopped."));
        return 0;
    }

    static void awaitEnd(BooleanSupplier running) throws InterruptedException {
        long began = System.nanoTime();
        while (running.getAsBoolean()) {
            if (System.nanoTime() - began > PATIENCE.toNanos()) {
                throw new RefusedException(
                        "The node is still running after " + PATIENCE.toSeconds() + " s. Its log says why.");
            }
            Thread.sleep(PAUSE.toMillis());
        }
    }

    static void control(String action, String path, NodeCommand options) {
        JsonNode answer = options.node.connect().send("POST", action, Map.of("path", path));
        options.json.print(
                answer,
                () -> answer.path("processors")
                        .forEachEntry((processor, state) -> Console.OUT.print(processor + ": " + state.asText())));
    }
}
