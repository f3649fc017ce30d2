package dev.millrace.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.FlowFile;
import dev.millrace.engine.Engine;
import dev.millrace.engine.StoredData;
import dev.millrace.engine.backfill.BackfillReport;
import dev.millrace.engine.backfill.Backfills;
import dev.millrace.engine.cluster.Cluster;
import dev.millrace.engine.provenance.StoredEvent;
import dev.millrace.engine.run.Changes;
import dev.millrace.engine.run.Environment;
import dev.millrace.engine.run.ProcessorStatus;
import dev.millrace.engine.storage.DataFolder;
import dev.millrace.engine.storage.StorageSettings;
import dev.millrace.engine.store.QueueName;
import dev.millrace.flow.Catalog;
import dev.millrace.flow.FlowLoader;
import dev.millrace.flow.LoadedFlow;
import dev.millrace.flow.plan.Plan;
import dev.millrace.flow.plan.ProcessorPlan;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A flow on the real engine and a real data folder, in the test's own JVM. Besides the processors on the class path,
 * the flow can use {@link Inject} and {@link Capture}. Results can be read while it runs and after it has ended.
 */
public final class TestFlow implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(4);
    private static final int CORES = 4;

    private final Function<FlowLoader, LoadedFlow> source;
    private final Path data;
    private final Map<String, String> parameters = new HashMap<>();
    private final Map<String, String> environment = new HashMap<>();
    private final List<Class<?>> components = new ArrayList<>(List.of(Inject.class, Capture.class));
    private final List<String> log = Collections.synchronizedList(new ArrayList<>());
    private final Map<String, List<Inject.Input>> early = new ConcurrentHashMap<>();
    private final Map<String, Inject> injects = new ConcurrentHashMap<>();
    private ClassLoader extensions = TestFlow.class.getClassLoader();
    private Optional<String> agent = Optional.empty();
    private Clock clock = Clock.systemDefaultZone();
    private boolean fusing = true;
    private Cluster cluster = Cluster.LOCAL;
    private StorageSettings storage = StorageSettings.DEFAULTS;
    private @Nullable DataFolder folder;
    private @Nullable Engine engine;
    private @Nullable List<ProcessorStatus> lastStatus;

    TestFlow(Function<FlowLoader, LoadedFlow> source, Path data) {
        this.source = source;
        this.data = data;
    }

    public static TestFlow of(String yaml, Path data) {
        return new TestFlow(loader -> loader.loadYaml("flow.yaml", yaml), data);
    }

    /** A flow from a file of any format on the class path. */
    public static TestFlow of(Path file, Path data) {
        return new TestFlow(loader -> loader.load(file), data);
    }

    public TestFlow param(String name, Object value) {
        parameters.put(name, value.toString());
        return this;
    }

    /** Sets a variable as the flow's file sees it. The process's own environment stays as it is. */
    public TestFlow env(String name, Object value) {
        environment.put(name, value.toString());
        return this;
    }

    /** Adds processors or services that no plugin lists. */
    public TestFlow with(Class<?>... classes) {
        components.addAll(List.of(classes));
        return this;
    }

    public TestFlow extensions(ClassLoader loader) {
        extensions = loader;
        return this;
    }

    public TestFlow agent(String name) {
        agent = Optional.of(name);
        return this;
    }

    public TestFlow clock(Clock value) {
        clock = value;
        return this;
    }

    /** Sets the storage policy, of a running flow too. */
    public TestFlow storage(StorageSettings settings) {
        if (engine != null && folder != null) {
            folder.configure(settings);
        }
        storage = settings;
        return this;
    }

    /** Makes it a node of a cluster. */
    public TestFlow in(Cluster value) {
        cluster = value;
        return this;
    }

    /** Queues between all steps. */
    public TestFlow unfused() {
        fusing = false;
        return this;
    }

    /** Loads the flow without running it. */
    public LoadedFlow load(FlowLoader.Purpose purpose) {
        return source.apply(loader(purpose));
    }

    /** The loader that reads the flow. */
    public FlowLoader loader(FlowLoader.Purpose purpose) {
        Catalog catalog = Catalog.discover(extensions).with(components.toArray(Class<?>[]::new));
        return new FlowLoader(catalog, new FlowLoader.Options(parameters, environment, agent, extensions, purpose));
    }

    /** Starts the flow on its schedules. */
    public TestFlow start() {
        open(true);
        return this;
    }

    /** Runs the flow as {@code --until-idle} does, and stops it. */
    public TestFlow batch() {
        open(false);
        try {
            awaitIdle();
        } finally {
            close();
        }
        return this;
    }

    /** Gives a FlowFile to an {@link Inject}. In a running flow it is durable when this returns. */
    public TestFlow enqueue(String path, byte[] bytes, Map<String, String> attributes) {
        Inject.Input input = new Inject.Input(bytes, attributes);
        if (engine == null) {
            early.computeIfAbsent(path, key -> new ArrayList<>()).add(input);
        } else {
            Optional.ofNullable(injects.get(path))
                    .orElseThrow(() -> new IllegalArgumentException("The flow has no Inject at '" + path + "'."))
                    .send(List.of(input));
        }
        return this;
    }

    public TestFlow enqueue(String path, String text) {
        return enqueue(path, text.getBytes(UTF_8), Map.of());
    }

    /** Fires every source, and waits until the queues have drained and open files are closed. */
    public TestFlow awaitIdle() {
        FutureTask<Boolean> idle = new FutureTask<>(engine()::runUntilIdle);
        Thread thread = new Thread(idle, "await-idle");
        thread.setDaemon(true);
        thread.start();
        try {
            idle.get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
            return this;
        } catch (InterruptedException | ExecutionException | TimeoutException e) {
            throw new AssertionError("The flow did not fall idle.\n" + status() + "\n" + String.join("\n", log()), e);
        }
    }

    /** All that has reached a {@link Capture} in this data folder, in earlier runs too. */
    public List<Captured> captured(String path) {
        return stored(path, QueueName.Kind.BIN);
    }

    /** What a processor's failure queue holds. */
    public List<Captured> failed(String path) {
        return stored(path, QueueName.Kind.FAILURE);
    }

    public List<ProcessorStatus> status() {
        return lastStatus != null ? lastStatus : engine().status();
    }

    public ProcessorStatus status(String path) {
        return status().stream()
                .filter(status -> status.path().equals(path))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("The flow has no processor '" + path + "'."));
    }

    /** A counter's total in this run. */
    public long counter(String path, String name) {
        return status(path).counters().getOrDefault(name, 0L);
    }

    /** A live value that a processor shows, or the empty text. */
    public String report(String path, String name) {
        return status(path).reports().getOrDefault(name, "");
    }

    /** The provenance of a running flow, oldest first. */
    public List<StoredEvent> events() {
        List<StoredEvent> events = new ArrayList<>();
        engine().forEachEvent(events::add);
        return events;
    }

    /** The messages so far, each as {@code WARN path: message}. */
    public List<String> log() {
        return List.copyOf(log);
    }

    /** Runs another flow in its place, as a change of its file would. */
    public Changes reload(String yaml) {
        return engine().reload(watched(loader(FlowLoader.Purpose.RUN).loadYaml("flow.yaml", yaml)));
    }

    /** Reads some days again beside the running flow, and waits until that has ended. */
    public BackfillReport backfill(String scope, String from, String to) {
        Backfills backfills = new Backfills(engine()::plan, engine().environment(), data);
        backfills.begin(scope, LocalDate.parse(from), LocalDate.parse(to));
        return backfills.await(PATIENCE).orElseThrow();
    }

    /** The engine of a running flow. */
    public Engine engine() {
        if (engine == null) {
            throw new IllegalStateException("The flow is not running.");
        }
        return engine;
    }

    /** Ends at once and drops what is not durable, as {@code kill -9} would. */
    public void crash() {
        end(Engine::crash);
    }

    @Override
    public void close() {
        end(Engine::close);
    }

    private void open(boolean scheduled) {
        Plan watched = watched(load(FlowLoader.Purpose.RUN));
        Environment surroundings =
                new Environment(clock, path -> new RecordedLog(path, log), extensions, CORES, scheduled, fusing);
        DataFolder opened = DataFolder.open(data, storage);
        try {
            engine = Engine.start(watched, opened, surroundings.withCluster(cluster));
        } catch (RuntimeException e) {
            opened.close();
            throw e;
        }
        folder = opened;
        lastStatus = null;
    }

    private Plan watched(LoadedFlow loaded) {
        return loaded.plan()
                .orElseThrow(() -> new AssertionError("The flow is invalid: " + loaded.problems()))
                .map(this::watch);
    }

    private ProcessorPlan watch(ProcessorPlan processor) {
        return processor.withFactory((context, services) -> {
            Object instance = processor.factory().create(context, services);
            if (instance instanceof Inject inject) {
                inject.preload(
                        Optional.ofNullable(early.remove(processor.path())).orElse(List.of()));
                injects.put(processor.path(), inject);
            }
            return instance;
        });
    }

    private void end(Consumer<Engine> how) {
        if (engine != null && folder != null) {
            try {
                how.accept(engine);
                lastStatus = engine.status();
            } finally {
                folder.close();
                engine = null;
            }
        }
    }

    private List<Captured> stored(String path, QueueName.Kind kind) {
        List<Captured> copies = new ArrayList<>();
        Consumer<FlowFile> copy = flowFile -> copies.add(Captured.of(flowFile));
        if (engine != null) {
            engine.forEachStored(path, kind, copy);
            return copies;
        }
        try (DataFolder closed = DataFolder.open(data);
                StoredData stored = new StoredData(closed, new RecordedLog("engine", log))) {
            stored.forEach(path, Set.of(kind), copy);
        }
        return copies;
    }
}
