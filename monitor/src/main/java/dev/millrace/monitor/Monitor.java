package dev.millrace.monitor;

import dev.millrace.api.Log;
import dev.millrace.engine.Engine;
import dev.millrace.engine.storage.DiskUse;
import dev.millrace.engine.storage.Storage;
import dev.millrace.monitor.alerts.Alert;
import dev.millrace.monitor.alerts.AlertSettings;
import dev.millrace.monitor.alerts.Alerts;
import dev.millrace.monitor.alerts.ClusterWatch;
import dev.millrace.monitor.alerts.Webhook;
import dev.millrace.monitor.doctor.Diagnosis;
import dev.millrace.monitor.doctor.Doctor;
import dev.millrace.monitor.doctor.FlowFindings;
import dev.millrace.monitor.doctor.Notes;
import dev.millrace.monitor.status.Bulletins;
import dev.millrace.monitor.status.FlowStatus;
import dev.millrace.monitor.status.Health;
import dev.millrace.monitor.status.History;
import dev.millrace.monitor.status.Sample;
import dev.millrace.monitor.status.Statistics;
import dev.millrace.monitor.status.Subject;
import dev.millrace.monitor.status.Timeline;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Watches one running node. Its thread samples the engine every few seconds, for history and alerts. A request takes a
 * sample of its own only if the last is a second old, so any number of viewers cost as much as one. Nothing is loaded
 * before the first sample.
 */
public final class Monitor implements AutoCloseable {
    private static final Duration INTERVAL = Duration.ofSeconds(5);

    /** A large flow is checked less often, so that an idle node spends next to nothing on it. */
    private static final Duration INTERVAL_PER_PROCESSOR = Duration.ofMillis(30);

    private static final Duration FRESH = Duration.ofMillis(900);
    private static final Duration HISTORY_INTERVAL = Duration.ofMinutes(10);

    private final Engine engine;
    private final Surroundings node;
    private final Clock clock;
    private final Log log;
    private final Instant started;
    private final Duration cpuAtStart = Sample.cpuSoFar();
    private final ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(
            1,
            work -> {
                Thread thread = new Thread(work, "millrace-monitor");
                thread.setDaemon(true);
                return thread;
            },
            new ThreadPoolExecutor.DiscardPolicy());

    /** Held for a whole check, which writes files. Requests do not wait for it. */
    private final Object checking = new Object();

    private @Nullable Books books;
    private @Nullable FlowStatus status;
    private @Nullable Alerts alerts;
    private volatile List<Alert> raised = List.of();
    private volatile ClusterWatch cluster = ClusterWatch.ALONE;
    private Instant historyKept;
    private boolean closed;

    /**
     * What the monitor needs of a node besides its engine. Settings may change while it runs.
     *
     * @param bulletins those that tap the engine's logs
     * @param logs the folder of the log files
     */
    public record Surroundings(
            Storage storage, Path data, Bulletins bulletins, Supplier<Path> logs, Supplier<AlertSettings> alerts) {}

    private record Books(MonitorFiles files, History history, Statistics statistics, Webhook webhook) {}

    public Monitor(Engine engine, Surroundings node) {
        this.engine = engine;
        this.node = node;
        this.clock = engine.environment().clock();
        this.log = engine.environment().logs().apply("monitor");
        this.started = clock.instant();
        this.historyKept = started;
        timer.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    }

    /** Has the checks raise the alerts of the node's cluster too. */
    public void watch(ClusterWatch watch) {
        cluster = watch;
    }

    /** Begins the regular checks. */
    public void start() {
        long millis = Math.max(
                INTERVAL.toMillis(),
                INTERVAL_PER_PROCESSOR.toMillis() * engine.plan().processors().size());
        Runnable next = () -> {
            checkSafely();
            start();
        };
        var unused = timer.schedule(next, millis, TimeUnit.MILLISECONDS);
    }

    public synchronized FlowStatus status() {
        boolean fresh = status != null
                && Duration.between(status.time(), clock.instant()).abs().compareTo(FRESH) < 0;
        return fresh ? Objects.requireNonNull(status) : sample();
    }

    /** Nothing if it has not been in the flow for a day. The span is at most {@link History#LONGEST}. */
    public synchronized Optional<Timeline> timeline(Subject subject, Duration span) {
        status();
        return books().statistics().timeline(subject, span);
    }

    public Bulletins bulletins() {
        return node.bulletins();
    }

    /** Those that were up at the last check, oldest first. */
    public List<Alert> alerts() {
        return raised;
    }

    public Health health() {
        return Health.of(status(), node.storage().isNearlyFull());
    }

    public Path logs() {
        return node.logs().get();
    }

    public DiskUse diskUse() {
        return engine.diskUse(logs());
    }

    public Diagnosis diagnose() {
        return Doctor.examine(status(), diskUse(), node.storage().settings());
    }

    /** Call it while the engine still runs, so that the doctor learns what it was last doing. */
    @Override
    public void close() {
        timer.shutdown();
        synchronized (checking) {
            // A short batch job is spared the cost of loading all this.
            if (!closed && (engine.environment().scheduled() || alerts != null)) {
                checkSafely();
                keepHistory();
                books().webhook().close();
            }
            closed = true;
        }
    }

    /** Takes a sample, raises and ends alerts, and leaves notes for the doctor. */
    void check() {
        synchronized (checking) {
            if (closed) {
                return;
            }
            FlowStatus now = sample();
            if (alerts == null) {
                alerts = new Alerts(Notes.read(node.data()).map(Notes::alerts).orElse(List.of()));
            }
            AlertSettings limits = engine.environment().scheduled()
                    ? node.alerts().get()
                    : node.alerts().get().withoutSilence();
            for (Alerts.Change change : alerts.update(now, node.storage().disks(), limits, cluster.concerns())) {
                Consumer<String> line = change.firing() ? log::warn : log::info;
                line.accept(change.text());
                if (cluster.announces(change.alert())) {
                    books().webhook().post(change);
                }
            }
            raised = alerts.raised();
            books().files()
                    .keep(new Notes(
                            now.time(),
                            logs().toAbsolutePath(),
                            node.storage().settings(),
                            FlowFindings.in(now),
                            raised));
            if (Duration.between(historyKept, now.time()).abs().compareTo(HISTORY_INTERVAL) >= 0) {
                keepHistory();
            }
        }
    }

    private void checkSafely() {
        try {
            check();
        } catch (RuntimeException e) {
            log.error("A check for alerts failed. The flow runs on, and so do the checks.", e);
        }
    }

    private void keepHistory() {
        historyKept = clock.instant();
        books().files().keep(historyBytes());
    }

    private synchronized byte[] historyBytes() {
        return books().history().toBytes();
    }

    private synchronized FlowStatus sample() {
        status = books().statistics().add(Sample.of(engine, clock.instant()));
        return status;
    }

    private synchronized Books books() {
        if (books == null) {
            MonitorFiles files = new MonitorFiles(node.data(), log);
            History history = files.readHistory();
            books = new Books(
                    files,
                    history,
                    new Statistics(started, cpuAtStart, history, node.bulletins()),
                    new Webhook(node.alerts(), log));
        }
        return books;
    }
}
