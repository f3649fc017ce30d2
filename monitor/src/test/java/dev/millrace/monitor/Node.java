package dev.millrace.monitor;

import static org.awaitility.Awaitility.await;

import dev.millrace.api.Log;
import dev.millrace.engine.Engine;
import dev.millrace.engine.run.Environment;
import dev.millrace.engine.storage.DataFolder;
import dev.millrace.engine.storage.StorageSettings;
import dev.millrace.flow.Catalog;
import dev.millrace.flow.FlowLoader;
import dev.millrace.flow.LoadedFlow;
import dev.millrace.flow.plan.Plan;
import dev.millrace.monitor.alerts.AlertSettings;
import dev.millrace.monitor.status.Bulletins;
import dev.millrace.monitor.status.FlowStatus;
import dev.millrace.monitor.status.ProcessorView;
import dev.millrace.testkit.Capture;
import dev.millrace.testkit.RecordedLog;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;

/** An engine and its monitor on a real data folder, with a clock that can jump. Checks happen only when asked for. */
final class Node implements AutoCloseable {
    final List<String> log = new CopyOnWriteArrayList<>();
    final Engine engine;
    final Monitor monitor;
    volatile AlertSettings alerts = AlertSettings.DEFAULTS;
    private final DataFolder folder;
    private volatile Duration ahead = Duration.ZERO;

    Node(Path data, String yaml) {
        this(data, yaml, StorageSettings.DEFAULTS, Duration.ZERO);
    }

    Node(Path data, String yaml, StorageSettings storage, Duration aheadAtStart) {
        ahead = aheadAtStart;
        InstantSource time = () -> Instant.now().plus(ahead);
        Clock clock = time.withZone(ZoneId.of("UTC"));
        Bulletins bulletins = new Bulletins(clock);
        Function<String, Log> logs = bulletins.tapping(path -> new RecordedLog(path, log));
        folder = DataFolder.open(data, storage);
        engine = Engine.start(
                plan(yaml), folder, new Environment(clock, logs, Node.class.getClassLoader(), 2, true, true));
        monitor = new Monitor(
                engine, new Monitor.Surroundings(folder, data, bulletins, () -> data.resolve("logs"), () -> alerts));
    }

    static Plan plan(String yaml) {
        Catalog catalog = Catalog.discover(Node.class.getClassLoader())
                .with(Parts.Feed.class, Parts.Work.class, Parts.Outlet.class, Capture.class);
        LoadedFlow loaded =
                new FlowLoader(catalog, FlowLoader.Options.of(FlowLoader.Purpose.RUN)).loadYaml("flow.yaml", yaml);
        return loaded.plan().orElseThrow(() -> new AssertionError(loaded.problems()));
    }

    /** Moves the clock on, and checks. */
    FlowStatus after(Duration time) {
        ahead = ahead.plus(time);
        monitor.check();
        return monitor.status();
    }

    /** Checks until a condition holds. */
    void until(Callable<Boolean> condition) {
        try {
            await().atMost(Duration.ofMinutes(2))
                    .pollInterval(Duration.ofMillis(50))
                    .pollInSameThread()
                    .until(() -> {
                        monitor.check();
                        return condition.call();
                    });
        } catch (RuntimeException e) {
            throw new AssertionError(monitor.diagnose() + "\n" + monitor.status() + "\n" + log, e);
        }
    }

    ProcessorView processor(String path) {
        return monitor.status().processors().stream()
                .filter(each -> each.path().equals(path))
                .findFirst()
                .orElseThrow();
    }

    @Override
    public void close() {
        monitor.close();
        engine.close();
        folder.close();
    }
}
