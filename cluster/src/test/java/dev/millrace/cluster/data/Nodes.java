package dev.millrace.cluster.data;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.cluster.ClusterLink;
import dev.millrace.cluster.ClusterSettings;
import dev.millrace.engine.Engine;
import dev.millrace.flow.node.NodeSettings;
import dev.millrace.flow.node.Section;
import dev.millrace.testkit.RecordedLog;
import dev.millrace.testkit.TestFlow;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionTimeoutException;
import org.awaitility.core.ThrowingRunnable;

/** A cluster of real engines in the test's own JVM, under a name of its own. */
final class Nodes implements AutoCloseable {
    private static final AtomicInteger CLUSTERS = new AtomicInteger();

    final Fixtures.World world = new Fixtures.World();
    final Wiretap wiretap = new Wiretap();

    private final String name = "test-" + CLUSTERS.incrementAndGet();
    private final String brokers;
    private final Path folder;
    private final Map<String, Node> running = new TreeMap<>();
    private final List<String> log = Collections.synchronizedList(new ArrayList<>());
    private String yaml;

    record Node(TestFlow flow, ClusterLink link, DataPlane plane) {
        String id() {
            return link.node().id();
        }
    }

    /** In the flow, {@code HERE} stands for the settings of a fixture. */
    Nodes(String brokers, Path folder, String yaml) {
        this.brokers = brokers;
        this.folder = folder;
        this.yaml = yaml;
        Fixtures.WORLDS.put(name, world);
    }

    /** A node's flow and folder, outside the cluster. */
    TestFlow alone(String node) {
        return TestFlow.of(yamlOf(node), folder.resolve(node))
                .with(
                        Fixtures.Count.class,
                        Fixtures.Pass.class,
                        Fixtures.Book.class,
                        Fixtures.Gather.class,
                        Fixtures.Upsert.class);
    }

    /** Starts nodes without waiting for them to join. */
    void launch(String... nodes) throws IOException {
        for (String node : nodes) {
            ClusterSettings settings = NodeSettings.of(
                            List.of(new Section("cluster", ClusterSettings.class)),
                            Map.of(
                                    "cluster.brokers", brokers,
                                    "cluster.name", name,
                                    "cluster.node", node,
                                    "cluster.timeout", "3s"))
                    .get(ClusterSettings.class);
            ClusterLink link =
                    ClusterLink.open(settings, folder.resolve(node + "-identity"), new RecordedLog(node, log));
            DataPlane plane = new DataPlane(link);
            running.put(node, new Node(alone(node).in(wiretap.around(plane)).start(), link, plane));
        }
    }

    void start(String... nodes) throws IOException {
        launch(nodes);
        await(() -> assertThat(running.values())
                .allMatch(node -> node.plane().members().size() == running.size()));
    }

    /** Waits until each node receives from the partitions that it is to have, and all senders know it. */
    void awaitFlowing() {
        await(() -> assertThat(running.values()).allMatch(node -> node.plane().isSteady()));
    }

    Node get(String node) {
        return Objects.requireNonNull(running.get(node), node);
    }

    Engine engine(String node) {
        return get(node).flow().engine();
    }

    /** What the nodes' links to the cluster have logged. */
    List<String> log() {
        return List.copyOf(log);
    }

    Set<String> names() {
        return new TreeSet<>(running.keySet());
    }

    String ownerOf(String source) {
        await(() -> assertThat(running.values()).anyMatch(node -> owns(node, source)));
        return running.keySet().stream()
                .filter(node -> owns(get(node), source))
                .findFirst()
                .orElseGet(() -> ownerOf(source));
    }

    void reload(String next) {
        yaml = next;
        running.forEach((node, each) -> each.flow().reload(yamlOf(node)));
    }

    void crash(String name) {
        Node node = Objects.requireNonNull(running.remove(name));
        node.flow().crash();
        log.addAll(node.flow().log());
        node.link().close();
    }

    void stop(String name) {
        Node node = Objects.requireNonNull(running.remove(name));
        node.flow().close();
        node.link().close();
    }

    /** What a Book has counted on one node, each text as often as it came. */
    List<String> booked(String node, String path) {
        return engine(node).state(path).entrySet().stream()
                .flatMap(each -> Collections.nCopies(each.getValue().length(), each.getKey()).stream())
                .toList();
    }

    List<String> booked(String path) {
        return running.keySet().stream()
                .flatMap(node -> booked(node, path).stream())
                .toList();
    }

    /** Waits for an assertion to hold, and fails with every node's log. */
    void await(ThrowingRunnable assertion) {
        try {
            Awaitility.await()
                    .atMost(Duration.ofSeconds(90))
                    .pollInterval(Duration.ofMillis(20))
                    .pollInSameThread()
                    .untilAsserted(assertion);
        } catch (ConditionTimeoutException e) {
            List<String> lines = new ArrayList<>(log);
            running.forEach((node, each) -> {
                each.flow().log().forEach(line -> lines.add(node + " " + line));
                lines.add(node + " " + each.flow().engine().queues().list());
            });
            throw new AssertionError(String.join("\n", lines), e);
        }
    }

    @Override
    public void close() {
        names().forEach(this::crash);
    }

    private static boolean owns(Node node, String source) {
        return node.id().equals(node.plane().owners().get(source));
    }

    private String yamlOf(String node) {
        return yaml.replace("HERE", "world: " + name + ", node: " + node);
    }
}
