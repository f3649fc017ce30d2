package dev.millrace.cli.remote;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.cli.client.ApiClient;
import dev.millrace.cli.console.Console;
import dev.millrace.engine.storage.DataFolder;
import dev.millrace.engine.storage.RefusedException;
import dev.millrace.flow.settings.Durations;
import dev.millrace.server.fleet.NodeRoutes;
import dev.millrace.server.fleet.NodeRoutes.DrainProgress;
import dev.millrace.server.fleet.NodeRoutes.DrainRequest;
import dev.millrace.server.fleet.NodeRoutes.NodeList;
import dev.millrace.server.fleet.NodeState;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code millrace drain}. */
@Command(name = "drain", description = "Hands the work of a cluster's node to the others, and then stops it.")
public final class DrainCommand extends NodeCommand implements Callable<Integer> {
    private static final int SECONDS_PER_REQUEST = 2;
    private static final long PAUSE_MILLIS = 200;

    @Parameters(paramLabel = "NODE", arity = "0..1", description = "Its name. Default: the node of the data folder.")
    @Nullable
    String name;

    @Option(names = "--stay", description = "Leaves the node running, with no work.")
    boolean stay;

    @Option(names = "--cancel", description = "Lets the node take work again.")
    boolean cancel;

    @Option(names = "--lost", description = "Gives up a node that will not come back, and moves what waited for it.")
    boolean lost;

    @Option(names = "--timeout", paramLabel = "TIME", description = "How long to wait. Default: ${DEFAULT-VALUE}.")
    String timeout = "10m";

    @Override
    public Integer call() throws InterruptedException {
        if (Stream.of(stay, cancel, lost).filter(given -> given).count() > 1) {
            throw usage("Give only one of --stay, --cancel and --lost.");
        }
        String target = name != null ? name : node.only().orElse(null);
        if (target == null && (lost || node.isRemote())) {
            throw usage("Name the node. 'millrace nodes' lists them.");
        }
        Duration patience = patience();
        ApiClient api = node.connect().forAllNodes();
        if (lost) {
            JsonNode answer = api.send("DELETE", ApiClient.path("nodes/%s", Objects.requireNonNull(target)), null);
            json.print(
                    answer,
                    () -> Console.OUT.print("Gave up " + target + ". Partitions that went to other nodes: "
                            + answer.path("partitions").asInt() + "."));
            return 0;
        } else if (cancel) {
            api.send("DELETE", "node/drain" + (target == null ? "" : ApiClient.path("?node=%s", target)), null);
            json.print(Map.of("draining", false), () -> Console.OUT.print("The node takes work again."));
            return 0;
        }
        return drain(api, target, System.nanoTime() + patience.toNanos());
    }

    private int drain(ApiClient api, @Nullable String target, long deadline) throws InterruptedException {
        List<String> shown = List.of();
        while (true) {
            DrainRequest request = new DrainRequest(target, SECONDS_PER_REQUEST);
            DrainProgress progress = api.as(api.send("POST", "node/drain", request), DrainProgress.class);
            if (progress.left().isEmpty()) {
                if (!stay) {
                    stop(api, progress.node());
                }
                json.print(
                        progress,
                        () -> Console.OUT.print(progress.node() + " is drained" + (stay ? "." : ", and has stopped.")));
                return 0;
            } else if (System.nanoTime() - deadline >= 0) {
                json.print(progress, () -> {});
                throw new RefusedException(progress.node() + " is not drained after " + timeout + ". "
                        + String.join(" ", progress.left())
                        + " It goes on draining: run this again, or end that with --cancel.");
            } else if (!json.isWanted() && !progress.left().equals(shown)) {
                Console.OUT.print(String.join(" ", progress.left()));
                shown = progress.left();
            }
            Thread.sleep(PAUSE_MILLIS);
        }
    }

    private void stop(ApiClient api, String drained) throws InterruptedException {
        Instant started = startOfRunning(api, drained).orElseThrow();
        api.forNode(drained).send("POST", "node/stop", Map.of());
        StopCommand.awaitEnd(() -> {
            try {
                return startOfRunning(api, drained).filter(started::equals).isPresent();
            } catch (RefusedException gone) {
                return !node.isRemote() && DataFolder.isInUse(node.data());
            }
        });
    }

    /** A service manager may start the node again at once, and that is another run. */
    private static Optional<Instant> startOfRunning(ApiClient api, String drained) {
        return api.as(api.get("nodes"), NodeList.class).nodes().stream()
                .filter(each -> each.name().equals(drained)
                        && (each.state() == NodeState.UP || each.state() == NodeState.DRAINING))
                .map(NodeRoutes.NodeView::started)
                .findFirst();
    }

    private Duration patience() {
        try {
            return Durations.parse(timeout);
        } catch (IllegalArgumentException e) {
            throw usage("--timeout " + e.getMessage());
        }
    }
}
