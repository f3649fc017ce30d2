package dev.millrace.acceptance.cluster;

import dev.millrace.acceptance.Millrace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.awaitility.Awaitility;

/** Real processes that are one cluster, each with a folder and a copy of the flow of its own. */
final class Processes implements AutoCloseable {
    /** On a busy machine, a cold JVM can take longer over its first request than a first join allows. */
    private static final String SETTINGS = "cluster: {node: %s, properties: {default.api.timeout.ms: 60000}}";

    private final Path folder;
    private final String brokers;
    private final String flow;
    private final Map<String, Millrace.Running> running = new TreeMap<>();
    private final StringBuilder pastLogs = new StringBuilder();

    Processes(Path folder, String brokers, String flow) {
        this.folder = folder;
        this.brokers = brokers;
        this.flow = flow;
    }

    private void launch(String node) throws IOException {
        Path home = Files.createDirectories(folder.resolve(node));
        if (!Files.exists(home.resolve("flow.yaml"))) {
            Files.writeString(home.resolve("flow.yaml"), flow);
        }
        Files.writeString(home.resolve("node.yaml"), SETTINGS.formatted(node));
        running.put(
                node,
                Millrace.in(home)
                        .start(
                                "run",
                                "flow.yaml",
                                "--data",
                                "data",
                                "--no-web",
                                "--cluster",
                                brokers,
                                "--settings",
                                "node.yaml"));
    }

    /** Starts nodes, and waits until each has heard of all that run. */
    void start(String... nodes) throws IOException {
        for (String node : nodes) {
            launch(node);
            get(node).awaitLog("This is the node " + node);
        }
        String all = "The cluster's nodes are now: " + String.join(", ", running.keySet()) + ".";
        for (String node : nodes) {
            get(node).awaitLog(all);
        }
    }

    Millrace.Running get(String node) {
        return Objects.requireNonNull(running.get(node), node);
    }

    List<String> names() {
        return List.copyOf(running.keySet());
    }

    /** The node whose log is the last to say that it runs a source. */
    String ownerOf(String source) {
        Function<String, String> since = node -> get(node)
                .log()
                .lines()
                .filter(line -> line.contains(" " + source) && line.contains("Runs on this node now."))
                .reduce("", (earlier, later) -> later);
        await(
                "an owner of " + source,
                () -> names().stream().anyMatch(node -> !since.apply(node).isEmpty()));
        return Collections.max(names(), Comparator.comparing(since));
    }

    void kill(String node) {
        try (Millrace.Running process = Objects.requireNonNull(running.remove(node))) {
            process.kill();
            pastLogs.append("== ").append(node).append(", killed\n").append(process.log());
        }
    }

    /** Kills a node and takes its data folder away. */
    void destroy(String node) throws IOException {
        kill(node);
        Files.move(
                folder.resolve(node), Files.createTempDirectory(folder, "lost").resolve(node));
    }

    void await(String what, Callable<Boolean> condition) {
        try {
            Awaitility.await(what)
                    .atMost(Duration.ofMinutes(2))
                    .pollInterval(Duration.ofMillis(200))
                    .pollInSameThread()
                    .until(condition);
        } catch (RuntimeException e) {
            throw new AssertionError("Waited in vain for " + what + ".\n" + logs(), e);
        }
    }

    String logs() {
        return pastLogs
                + running.entrySet().stream()
                        .map(each ->
                                "== " + each.getKey() + "\n" + each.getValue().log())
                        .collect(Collectors.joining());
    }

    @Override
    public void close() {
        names().forEach(this::kill);
    }
}
