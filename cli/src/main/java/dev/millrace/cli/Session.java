package dev.millrace.cli;

import dev.millrace.api.Log;
import dev.millrace.cli.cluster.Clustering;
import dev.millrace.cli.console.Console;
import dev.millrace.cli.console.Figures;
import dev.millrace.cli.console.LogFiles;
import dev.millrace.cli.console.Logging;
import dev.millrace.cli.console.Progress;
import dev.millrace.cli.flume.FlumeMonitor;
import dev.millrace.cli.settings.LogSettings;
import dev.millrace.cli.settings.Tuning;
import dev.millrace.engine.Engine;
import dev.millrace.engine.run.Environment;
import dev.millrace.engine.run.ProcessorStatus;
import dev.millrace.engine.storage.DataFolder;
import dev.millrace.engine.storage.StorageSettings;
import dev.millrace.flow.FlowLoader;
import dev.millrace.flow.LoadedFlow;
import dev.millrace.flow.node.NodeSettings;
import dev.millrace.flow.plan.ConnectionPlan;
import dev.millrace.flow.plan.Plan;
import dev.millrace.monitor.Monitor;
import dev.millrace.monitor.alerts.AlertSettings;
import dev.millrace.monitor.status.Bulletins;
import dev.millrace.server.Backend;
import dev.millrace.server.fleet.Fleet;
import dev.millrace.server.flow.FileFlowKeeper;
import dev.millrace.server.flow.FileRevisions;
import dev.millrace.server.flow.FlowJoin;
import dev.millrace.server.flow.FlowKeeper;
import dev.millrace.server.flow.FlowSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** One flow in this process, from loading its file to the closing summary. */
final class Session {
    private static final Duration TICK = Duration.ofMillis(500);

    private final Path file;
    private final Path data;
    private final FlowOptions flowOptions;
    private final RunOptions options;
    private final NodeSettings settings;
    private final Bulletins bulletins = new Bulletins(Clock.systemUTC());
    private final Function<String, Log> logs = bulletins.tapping(Logging::of);
    private final Log log;
    private final Semaphore wakeUps = new Semaphore(0);
    private volatile Optional<Running> running = Optional.empty();

    /** An engine, and its end: idleness in a batch job, and otherwise only a fault. */
    private record Running(Engine engine, FutureTask<Boolean> end) {}

    Session(Path file, Path data, FlowOptions flowOptions, RunOptions options) throws IOException {
        this.file = file;
        this.data = data;
        this.flowOptions = flowOptions;
        this.options = options;
        this.settings = options.validate(data);
        Logging.setLevel(settings.get(Tuning.class).logLevel().name());
        settings.onChange(Tuning.class, now -> Logging.setLevel(now.logLevel().name()));
        this.log = logs.apply("engine");
    }

    /** Returns the exit status. */
    int run() throws IOException, InterruptedException {
        CompletableFuture<Void> stop = StopSignal.listen();
        var unused = stop.thenRun(wakeUps::release);
        FileChanges changes = new FileChanges(file);
        FlowLoader loader = flowOptions.loader(FlowLoader.Purpose.RUN);
        FlowSource source = FlowSource.read(file, loader);
        LoadedFlow loaded = source.loaded();
        boolean joins = RunOptions.joinsCluster(settings);
        // A cluster gives its flow to a node that has none.
        if (!joins || Files.exists(file)) {
            loaded.problems().forEach(problem -> System.err.println(Console.printable(problem.toString())));
            if (loaded.plan().isEmpty()) {
                return Main.FAILED;
            }
        }
        Progress progress = new Progress(log);
        Instant began = Instant.now();
        boolean idle;
        try (DataFolder folder = DataFolder.open(data, settings.get(StorageSettings.class));
                LogFiles logFiles = new LogFiles(data, settings.get(LogSettings.class));
                Clustering cluster = joins ? Clustering.join(settings, data, logs.apply("cluster")) : null;
                Web web = new Web(
                        settings,
                        options,
                        data,
                        cluster == null ? Optional.empty() : Optional.of(cluster.accounts()),
                        log);
                FlumeMonitor flumeMonitor = FlumeMonitor.serve(this::status, this::connections, log)) {
            settings.onChange(StorageSettings.class, folder::configure);
            settings.onChange(LogSettings.class, logFiles::configure);
            boolean reloads = !options.untilIdle && !options.noReload;
            FlowKeeper flow = cluster == null
                    ? startAlone(source, loader, folder, reloads)
                    : startIn(cluster, source, loader, folder);
            Engine engine = running.orElseThrow().engine();
            Monitor monitor = monitor(folder);
            Backend backend = new Backend(
                    engine,
                    monitor,
                    flow,
                    settings,
                    data,
                    engine.environment().clock(),
                    log,
                    () -> stop.complete(null));
            Fleet fleet = cluster == null ? null : cluster.serve(backend);
            if (web.isOn()) {
                String canvas = web.start(backend, fleet);
                progress.pointTo(canvas);
                if (cluster != null) {
                    cluster.announce(canvas);
                }
            }
            log.info("Running " + file + ", with its queues in " + data + ".");
            flumeMonitor.start();
            try (monitor) {
                if (!options.untilIdle) {
                    flow.noteStart();
                }
                idle = false;
                while (!stop.isDone() && !idle) {
                    idle = awaitIdle();
                    progress.show(this::status);
                    if (reloads && changes.poll(flow.file())) {
                        flow.reload();
                    }
                }
            } finally {
                if (cluster != null) {
                    cluster.stopFollowing();
                }
                engine.close();
                progress.hide();
            }
        }
        Figures.summary(status(), Duration.between(began, Instant.now())).forEach(Console.OUT::print);
        return options.untilIdle && !reportLeftovers(idle) ? Main.FAILED : Main.DONE;
    }

    private Monitor monitor(DataFolder folder) {
        Monitor monitor = new Monitor(
                running.orElseThrow().engine(),
                new Monitor.Surroundings(
                        folder,
                        data,
                        bulletins,
                        () -> settings.get(LogSettings.class).folderOf(data),
                        () -> settings.get(AlertSettings.class)));
        monitor.start();
        return monitor;
    }

    private List<ProcessorStatus> status() {
        return running.map(each -> each.engine().status()).orElse(List.of());
    }

    private List<ConnectionPlan> connections() {
        return running.map(each -> each.engine().plan().connections()).orElse(List.of());
    }

    private FlowKeeper startAlone(FlowSource source, FlowLoader loader, DataFolder folder, boolean reloads)
            throws IOException {
        Plan plan = source.loaded().plan().orElseThrow();
        Engine engine = options.paused
                ? Engine.startPaused(plan, folder, environment())
                : Engine.start(plan, folder, environment());
        watch(engine);
        return new FileFlowKeeper(
                source,
                loader,
                engine,
                new FileRevisions(data),
                reloads ? FileFlowKeeper.Following.FOLLOWS_FILE : FileFlowKeeper.Following.IGNORES_FILE);
    }

    private FlowKeeper startIn(Clustering cluster, FlowSource source, FlowLoader loader, DataFolder folder)
            throws IOException {
        Environment environment = cluster.environment(environment());
        FlowKeeper flow = cluster.start(
                source,
                loader,
                options.paused ? FlowJoin.Intake.PAUSED : FlowJoin.Intake.RUNNING,
                switches -> Engine.start(switches, folder, environment));
        watch(cluster.engine());
        return flow;
    }

    private Environment environment() throws IOException {
        return new Environment(
                Clock.systemDefaultZone(),
                logs,
                flowOptions.extensions(),
                settings.get(Tuning.class).stepThreads(),
                !options.untilIdle,
                settings.get(Tuning.class).fusing());
    }

    private void watch(Engine engine) {
        FutureTask<Boolean> end = new FutureTask<>(() -> {
            if (options.untilIdle) {
                return engine.runUntilIdle();
            }
            engine.awaitEnd();
            return false;
        });
        Thread watcher = new Thread(
                () -> {
                    end.run();
                    wakeUps.release();
                },
                "millrace-watcher");
        watcher.setDaemon(true);
        watcher.start();
        running = Optional.of(new Running(engine, end));
    }

    private boolean awaitIdle() throws InterruptedException {
        var unused = wakeUps.tryAcquire(TICK.toMillis(), TimeUnit.MILLISECONDS);
        FutureTask<Boolean> end = running.orElseThrow().end();
        try {
            return end.isDone() && end.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException fault ? fault : new IllegalStateException(e);
        }
    }

    /** Says what a batch job has left undone, and returns whether that is nothing. */
    private boolean reportLeftovers(boolean idle) {
        boolean clean = idle;
        if (!idle) {
            System.err.println("Stopped before the job was done. Run it again to go on from here.");
        }
        for (ProcessorStatus processor : status()) {
            if (idle
                    && processor.role() == ProcessorStatus.Role.SOURCE
                    && processor.problem().isPresent()) {
                clean = false;
                System.err.println(Console.printable("'" + processor.path() + "' gave up: "
                        + processor.problem().get()));
            }
            if (processor.keptFailures().count() > 0) {
                clean = false;
                System.err.printf(
                        "'%s' holds %s. 'millrace queue list --data %s' gives the causes.%n",
                        processor.path(), Figures.count(processor.keptFailures().count(), "failed FlowFile"), data);
            }
        }
        return clean;
    }
}
