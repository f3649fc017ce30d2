package dev.millrace.server;

import dev.millrace.engine.Engine;
import dev.millrace.engine.run.Environment;
import dev.millrace.engine.storage.DataFolder;
import dev.millrace.flow.Catalog;
import dev.millrace.flow.FlowLoader;
import dev.millrace.flow.LoadedFlow;
import dev.millrace.flow.node.NodeSettings;
import dev.millrace.monitor.Monitor;
import dev.millrace.monitor.alerts.AlertSettings;
import dev.millrace.monitor.status.Bulletins;
import dev.millrace.server.access.Access;
import dev.millrace.server.access.GuardedNode;
import dev.millrace.server.flow.FileFlowKeeper;
import dev.millrace.server.flow.FileRevisions;
import dev.millrace.server.flow.FlowKeeper;
import dev.millrace.server.flow.FlowSource;
import dev.millrace.server.http.Gate;
import dev.millrace.server.http.Port;
import dev.millrace.server.http.Route;
import dev.millrace.server.http.WebServer;
import dev.millrace.testkit.Capture;
import dev.millrace.testkit.RecordedLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;

/**
 * An engine with a flow, and the server with all routes on a free port, in the test's own JVM. The flow can use the
 * core and file processors and {@link Capture}, and its parameter {@code #{dir}} is the test's folder.
 */
public final class TestNode implements AutoCloseable {
    private static final ClassLoader CLASSES = TestNode.class.getClassLoader();

    private final List<String> log = new CopyOnWriteArrayList<>();
    private final DataFolder folder;
    private final Backend backend;
    private final WebServer server;
    private final String address;

    /** Runs a flow file of any kind, with the data folder beside it, behind a gate and with further components. */
    public TestNode(Path file, Function<Backend, Gate> gates, Class<?>... components) throws IOException {
        Path data = file.resolveSibling("data");
        FlowLoader loader = new FlowLoader(
                Catalog.discover(CLASSES).with(Capture.class).with(components),
                new FlowLoader.Options(
                        Map.of("dir", file.getParent().toString()),
                        Map.of(),
                        Optional.empty(),
                        CLASSES,
                        FlowLoader.Purpose.RUN));
        FlowSource source = FlowSource.read(file, loader);
        LoadedFlow loaded = source.loaded();
        Clock clock = Clock.systemUTC();
        Bulletins bulletins = new Bulletins(clock);
        Environment environment =
                new Environment(clock, bulletins.tapping(path -> new RecordedLog(path, log)), CLASSES, 2, true, true);
        folder = DataFolder.open(data);
        Engine engine = Engine.start(
                loaded.plan().orElseThrow(() -> new AssertionError(loaded.problems())), folder, environment);
        NodeSettings settings = NodeSettings.of(GuardedNode.SECTIONS, Map.of());
        Monitor monitor = new Monitor(
                engine,
                new Monitor.Surroundings(
                        folder, data, bulletins, () -> data.resolve("logs"), () -> AlertSettings.DEFAULTS));
        FlowKeeper flow = new FileFlowKeeper(
                source, loader, engine, new FileRevisions(data), FileFlowKeeper.Following.FOLLOWS_FILE);
        backend = new Backend(engine, monitor, flow, settings, data, clock, environment.engineLog(), () -> {});
        Gate gate = gates.apply(backend);
        Port port = Port.take("127.0.0.1", 0);
        server = WebServer.start(port, gate, Routes.of(backend), CLASSES, backend.log());
        address = port.address(gate);
    }

    /** Writes the YAML to {@code flow.yaml} in a folder and runs it. Every caller is an admin. */
    public static TestNode start(Path folder, String yaml, Class<?>... components) throws IOException {
        return new TestNode(Files.writeString(folder.resolve("flow.yaml"), yaml), TestNode::usualGate, components);
    }

    public static Gate usualGate(Backend backend) {
        return Access.inFolder(backend.settings(), backend.data(), backend.log())
                .openGate();
    }

    /** A client whose paths start after {@code /api/v1}. */
    public Client api() {
        return Client.ofApi(address);
    }

    /** A client for {@code /health} and its like. */
    public Client root() {
        return new Client(address, Map.of());
    }

    public String address() {
        return address;
    }

    public Backend backend() {
        return backend;
    }

    public Engine engine() {
        return backend.engine();
    }

    public List<Route<?, ?>> routes() {
        return server.routes();
    }

    /** The messages so far, each as {@code WARN path: message}. */
    public List<String> log() {
        return List.copyOf(log);
    }

    @Override
    public void close() {
        server.close();
        backend.engine().close();
        folder.close();
    }
}
