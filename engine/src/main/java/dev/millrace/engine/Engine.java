package dev.millrace.engine;

import dev.millrace.api.FlowFile;
import dev.millrace.api.Log;
import dev.millrace.engine.content.ContentStore;
import dev.millrace.engine.provenance.Provenance;
import dev.millrace.engine.provenance.Replayed;
import dev.millrace.engine.provenance.StoredEvent;
import dev.millrace.engine.queue.Edits;
import dev.millrace.engine.queue.QueueRef;
import dev.millrace.engine.queue.Queues;
import dev.millrace.engine.run.Changes;
import dev.millrace.engine.run.Environment;
import dev.millrace.engine.run.Once;
import dev.millrace.engine.run.ProcessorStatus;
import dev.millrace.engine.run.RunState;
import dev.millrace.engine.run.RunningFlow;
import dev.millrace.engine.run.Sample;
import dev.millrace.engine.run.Setup;
import dev.millrace.engine.run.Snapshot;
import dev.millrace.engine.run.Switches;
import dev.millrace.engine.run.Tally;
import dev.millrace.engine.storage.Disk;
import dev.millrace.engine.storage.DiskUse;
import dev.millrace.engine.storage.RefusedException;
import dev.millrace.engine.storage.Storage;
import dev.millrace.engine.storage.StorageException;
import dev.millrace.engine.store.QueueName;
import dev.millrace.engine.store.Repository;
import dev.millrace.engine.store.StateKey;
import dev.millrace.flow.plan.Plan;
import dev.millrace.flow.plan.ProcessorPlan;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Runs one flow on one storage.
 *
 * <p>When a write or a sync of the storage fails, nothing in memory can be trusted. The engine then does what a restart
 * would: it drops the pending commits and all processors, recovers from what is durable, and goes on.
 */
public final class Engine implements AutoCloseable {
    private static final Duration FIRST_PAUSE = Duration.ofMillis(50);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(10);

    private final Storage storage;
    private final Environment environment;
    private final Log log;
    private final Map<String, Tally> totals = new ConcurrentHashMap<>();
    private final CompletableFuture<Void> ended = new CompletableFuture<>();
    private volatile RunningFlow flow;
    private volatile Switches switches;

    /** Completes when {@link #flow} has been replaced. */
    private volatile CompletableFuture<Void> replaced = new CompletableFuture<>();

    private boolean running = true;
    private boolean closed;
    private Duration pause = FIRST_PAUSE;

    private Engine(Switches switches, Storage storage, Environment environment) {
        this.switches = switches;
        this.storage = storage;
        this.environment = environment;
        this.log = environment.engineLog();
        this.flow = open(switches.setup(), storage, environment, totals);
    }

    /**
     * Recovers the storage and starts the flow.
     *
     * @throws RefusedException if the storage is damaged or does not fit the flow, or a processor cannot be made
     * @throws StorageException if the storage cannot be opened
     */
    public static Engine start(Plan plan, Storage storage, Environment environment) {
        return start(Switches.running(plan), storage, environment);
    }

    /** Does the same with the sources stopped. What is queued is still delivered. */
    public static Engine startPaused(Plan plan, Storage storage, Environment environment) {
        return start(Switches.paused(plan), storage, environment);
    }

    private static Engine start(Switches switches, Storage storage, Environment environment) {
        Engine engine = new Engine(switches, storage, environment);
        engine.watch();
        return engine;
    }

    /** The flow that runs, whatever has been stopped in it. */
    public Plan plan() {
        return switches.plan();
    }

    public Environment environment() {
        return environment;
    }

    /**
     * Runs another plan. Processors that it leaves alone go on, with their open files and connections.
     *
     * @throws RefusedException if it would strand data or a processor cannot be made; the old plan then runs on
     */
    public synchronized Changes reload(Plan plan) {
        return change(switches.withPlan(plan));
    }

    /** Starts a processor, a group or, with the empty path, the whole flow. */
    public synchronized void start(String scope) {
        change(switches.start(scope));
        log.info("Started " + named(scope) + ".");
    }

    /** Stops the same, and returns once they have closed what they had open. Their input waits. */
    public synchronized void stop(String scope) {
        change(switches.stop(scope));
        log.info("Stopped " + named(scope) + ".");
    }

    /** Fires the running ones now, and begins one run of the stopped ones, after which they stop again. */
    public synchronized void runOnce(String scope) {
        Set<Once> earlier = switches.runs();
        change(switches.runOnce(scope));
        flow.fire(switches.within(scope));
        for (Once run : switches.runs()) {
            if (!earlier.contains(run)) {
                var unused = flow.endOf(run).thenRun(() -> inBackground("run-once", () -> endRun(run)));
            }
        }
    }

    /** The state of each processor, in the plan's order. */
    public Map<String, RunState> runStates() {
        return switches.states();
    }

    /** A live view of a processor's positions, watermarks and intents. */
    public NavigableMap<String, String> state(String path) {
        Switches.require(plan(), path);
        return flow.repository().state().of(path, StateKey.Table.PROCESSOR);
    }

    /** Removes those of a stopped processor, and returns how many values there were. */
    public synchronized int clearState(String path) {
        switches.requireStopped(path, "clear its state");
        int count = edits().clear(path, StateKey.Table.PROCESSOR);
        log.info("Cleared the state of '" + path + "'.");
        return count;
    }

    public Queues queues() {
        return new Queues(flow.repository(), plan());
    }

    /** Drops what a queue holds now, apart from what its processor is working on, and returns how many that was. */
    public synchronized long empty(QueueRef queue) {
        if (queue.kind() == QueueRef.QueueKind.HELD) {
            switches.requireStopped(queue.path(), "drop what it holds");
        }
        long count = edits().drop(queue.path(), queues().of(queue));
        log.info("Emptied a queue of '" + queue.path() + "', which held " + count + ".");
        return count;
    }

    /** Makes a processor's failed FlowFiles the input of a processor, usually the same. Returns how many. */
    public long retry(String path, String target) {
        Switches.require(plan(), path);
        return feed(target, Edits.RETRIED, input -> edits().retry(path, input));
    }

    /** Gives a processor input that comes by no connection. No reload runs while the action commits to the queue. */
    public synchronized <T> T feed(String path, String detail, Function<QueueName, T> action) {
        requireRunning();
        Switches.require(plan(), path);
        if (!plan().fed().contains(path)) {
            throw new RefusedException("'" + path + "' has no input. Name a processor after it that has.");
        }
        QueueName input = new QueueName(path, QueueName.Kind.INPUT, detail);
        flow.feed(input);
        return action.apply(input);
    }

    /** Waits until so many FlowFiles have left a processor, or the time is over, and gives their first bytes. */
    public List<Sample> tap(String path, Optional<String> relationship, int count, int maxBytes, Duration patience)
            throws InterruptedException {
        ProcessorPlan processor = Switches.require(plan(), path);
        relationship.ifPresent(name -> Switches.require(processor, name));
        return flow.tap(path, relationship, count, maxBytes, patience);
    }

    /** Runs an action when the engine has ended, on the thread that ends it. */
    public void onEnd(Runnable action) {
        var unused = ended.whenComplete((nothing, fault) -> action.run());
    }

    /**
     * Fires every source once, drains the queues and closes open files.
     *
     * @return false if the engine was closed first
     */
    public boolean runUntilIdle() throws InterruptedException {
        while (!ended.isDone()) {
            CompletableFuture<Void> restart = replaced;
            CompletableFuture<Void> idle = flow.runUntilIdle();
            await(CompletableFuture.anyOf(idle, restart, ended));
            if (idle.isDone()) {
                return true;
            }
        }
        await(ended);
        return false;
    }

    /** Does the same, and runs an action at intervals meanwhile. That may throw, or close the engine. */
    public boolean runUntilIdle(Duration interval, Runnable meanwhile) throws InterruptedException {
        FutureTask<Boolean> idle = new FutureTask<>(this::runUntilIdle);
        inBackground("until-idle", idle);
        while (true) {
            try {
                return idle.get(interval.toNanos(), TimeUnit.NANOSECONDS);
            } catch (TimeoutException stillBusy) {
                meanwhile.run();
            } catch (ExecutionException e) {
                throw e.getCause() instanceof RuntimeException fault ? fault : new IllegalStateException(e);
            }
        }
    }

    /** Waits until the engine is closed, or throws what made it give up. */
    public void awaitEnd() throws InterruptedException {
        await(ended);
    }

    public List<ProcessorStatus> status() {
        return flow.status();
    }

    /** The figures of processors and connections. It reads the head of each queue that holds anything. */
    public Snapshot snapshot() {
        return flow.snapshot(plan());
    }

    /** Visits the FlowFiles in a processor's queues of one kind. */
    public void forEachStored(String path, QueueName.Kind kind, Consumer<FlowFile> action) {
        StoredData.forEach(flow.repository(), path, Set.of(kind), action);
    }

    /** Visits the provenance, oldest first. */
    public void forEachEvent(Consumer<StoredEvent> action) {
        flow.provenance().forEach(action);
    }

    public Provenance provenance() {
        return flow.provenance().in(plan());
    }

    /** Sends the content of a provenance event through the flow again. */
    public synchronized Replayed replay(String event) {
        requireRunning();
        return flow.provenance().replay(event, plan());
    }

    public List<Disk> disks() {
        return storage.disks();
    }

    /** Walks the node's folders, of which the engine does not know that of the logs. */
    public DiskUse diskUse(Path logs) {
        return storage.measure(flow.repository().content().liveBytes(), logs);
    }

    /** Ends at once and drops what is not durable, as {@code kill -9} would. */
    public void crash() {
        end(RunningFlow::halt);
    }

    /** Stops cleanly. */
    @Override
    public void close() {
        end(RunningFlow::stop);
    }

    private synchronized void end(Consumer<RunningFlow> how) {
        closed = true;
        if (running) {
            running = false;
            how.accept(flow);
        }
        ended.complete(null);
        notifyAll();
    }

    private Changes change(Switches next) {
        requireRunning();
        Setup setup = next.setup();
        try {
            return flow.change(setup);
        } finally {
            // Even if the storage has failed since, this is what its data has been fitted to.
            if (flow.setup().equals(setup)) {
                switches = next;
            }
        }
    }

    private synchronized void endRun(Once run) {
        try {
            if (running) {
                change(switches.ended(Set.of(run)));
            }
        } catch (RefusedException | StorageException e) {
            log.warn("A single run could not be ended: " + e.getMessage());
        }
    }

    private Edits edits() {
        requireRunning();
        return new Edits(flow.repository(), environment.clock());
    }

    private void requireRunning() {
        if (!running) {
            throw new RefusedException(
                    closed ? "The node is stopping." : "The data folder is failing, so nothing can be changed now.");
        }
    }

    private static String named(String scope) {
        return scope.isEmpty() ? "the whole flow" : "'" + scope + "'";
    }

    private static void inBackground(String name, Runnable action) {
        Thread thread = new Thread(action, "millrace-" + name);
        thread.setDaemon(true);
        thread.start();
    }

    private static RunningFlow open(Setup setup, Storage storage, Environment environment, Map<String, Tally> totals) {
        Repository repository = Repository.open(storage, ContentStore.DEFAULT_SEGMENT_BYTES, environment.engineLog());
        return RunningFlow.start(
                setup, storage, repository, environment, path -> totals.computeIfAbsent(path, key -> new Tally()));
    }

    private void watch() {
        long startedAt = System.nanoTime();
        var unused = flow.failure()
                .thenAccept(cause -> inBackground("recovery", () -> recover(cause, System.nanoTime() - startedAt)));
    }

    private synchronized void recover(Throwable cause, long nanosLived) {
        if (closed) {
            return;
        }
        running = false;
        boolean threadsEnded = flow.halt();
        if (!(cause instanceof StorageException)) {
            ended.completeExceptionally(cause);
            return;
        }
        log.error(cause.getMessage() + " Going back to what is durable; nothing is lost.");
        if (nanosLived > LONGEST_PAUSE.toNanos()) {
            pause = FIRST_PAUSE;
        }
        try {
            while (!running) {
                wait(pause.toMillis());
                pause = pause.multipliedBy(2).compareTo(LONGEST_PAUSE) < 0 ? pause.multipliedBy(2) : LONGEST_PAUSE;
                if (closed) {
                    return;
                }
                threadsEnded = threadsEnded || flow.awaitThreads();
                if (threadsEnded) {
                    reopen();
                }
            }
        } catch (InterruptedException | RuntimeException e) {
            ended.completeExceptionally(e);
        }
    }

    private void reopen() {
        try {
            switches = switches.ended(switches.runs());
            flow = open(switches.setup(), storage, environment, totals);
        } catch (StorageException e) {
            log.error(e.getMessage() + " This is tried again.");
            return;
        }
        running = true;
        log.info("The data folder works again.");
        CompletableFuture<Void> waiting = replaced;
        replaced = new CompletableFuture<>();
        waiting.complete(null);
        watch();
    }

    private static void await(CompletableFuture<?> future) throws InterruptedException {
        try {
            future.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RefusedException refused
                    ? refused
                    : new IllegalStateException(
                            "The engine failed. Its data is safe, and a restart goes on.", e.getCause());
        }
    }
}
