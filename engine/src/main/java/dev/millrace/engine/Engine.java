package dev.millrace.engine;

import dev.millrace.api.FlowFile;
import dev.millrace.api.Log;
import dev.millrace.engine.provenance.Provenance;
import dev.millrace.engine.provenance.Replayed;
import dev.millrace.engine.provenance.StoredEvent;
import dev.millrace.engine.queue.Edits;
import dev.millrace.engine.queue.QueueRef;
import dev.millrace.engine.queue.Queues;
import dev.millrace.engine.run.Changes;
import dev.millrace.engine.run.Environment;
import dev.millrace.engine.run.ProcessorStatus;
import dev.millrace.engine.run.RunState;
import dev.millrace.engine.run.RunningFlow;
import dev.millrace.engine.run.Sample;
import dev.millrace.engine.run.Snapshot;
import dev.millrace.engine.run.Switches;
import dev.millrace.engine.storage.Disk;
import dev.millrace.engine.storage.DiskUse;
import dev.millrace.engine.storage.RefusedException;
import dev.millrace.engine.storage.Storage;
import dev.millrace.engine.storage.StorageException;
import dev.millrace.engine.store.QueueName;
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
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Runs one flow on one storage, and offers all that can be asked of it or done to it. */
public final class Engine implements AutoCloseable {
    private static final Duration HANDOVER_RECHECK = Duration.ofMillis(200);

    private final Storage storage;
    private final Environment environment;
    private final Log log;
    private final Supervisor supervisor;

    private Engine(Switches switches, Storage storage, Environment environment) {
        this.storage = storage;
        this.environment = environment;
        this.log = environment.engineLog();
        this.supervisor = Supervisor.start(switches, storage, environment);
    }

    /**
     * Recovers the storage and starts the flow.
     *
     * @throws RefusedException if the storage is damaged or does not fit the flow, or a processor cannot be made
     * @throws StorageException if the storage cannot be opened
     */
    public static Engine start(Plan plan, Storage storage, Environment environment) {
        return new Engine(Switches.running(plan), storage, environment);
    }

    /** Does the same with the sources stopped. What is queued is still delivered. */
    public static Engine startPaused(Plan plan, Storage storage, Environment environment) {
        return new Engine(Switches.paused(plan), storage, environment);
    }

    /** Does the same with whatever an operator has started and stopped. */
    public static Engine start(Switches switches, Storage storage, Environment environment) {
        return new Engine(switches, storage, environment);
    }

    /** The flow that runs, whatever has been stopped in it. */
    public Plan plan() {
        return supervisor.switches().plan();
    }

    public Environment environment() {
        return environment;
    }

    /**
     * Runs another plan. Processors that it leaves alone go on, with their open files and connections.
     *
     * @throws RefusedException if it would strand data or a processor cannot be made; the old plan then runs on
     */
    public Changes reload(Plan plan) {
        return supervisor.apply(switches -> switches.withPlan(plan));
    }

    /** Starts a processor, a group or, with the empty path, the whole flow. */
    public void start(String scope) {
        supervisor.apply(switches -> switches.start(scope));
        log.info("Started " + named(scope) + ".");
    }

    /** Stops the same, and returns once they have closed what they had open. Their input waits. */
    public void stop(String scope) {
        supervisor.apply(switches -> switches.stop(scope));
        log.info("Stopped " + named(scope) + ".");
    }

    /** Starts and stops several scopes in one step. */
    public void change(UnaryOperator<Switches> switching) {
        supervisor.apply(switching);
    }

    /** Fires the running ones now, and begins one run of the stopped ones, after which they stop again. */
    public void runOnce(String scope) {
        supervisor.runOnce(scope);
    }

    /** The state of each processor, in the plan's order. */
    public Map<String, RunState> runStates() {
        return supervisor.switches().states();
    }

    /** A live view of a processor's positions, watermarks and intents. */
    public NavigableMap<String, String> state(String path) {
        return flow().sharedState(Switches.require(plan(), path))
                .orElseGet(() -> flow().repository().state().of(path, StateKey.Table.PROCESSOR));
    }

    /** Removes those of a stopped processor, and returns how many values there were. */
    public int clearState(String path) {
        int count = supervisor.exclusively(() -> {
            supervisor.switches().requireStopped(path, "clear its state");
            int shared = flow().clearSharedState(Switches.require(plan(), path));
            return Math.max(shared, edits().clear(path, StateKey.Table.PROCESSOR));
        });
        log.info("Cleared the state of '" + path + "'.");
        return count;
    }

    public Queues queues() {
        return new Queues(flow().repository(), plan());
    }

    /** Drops what a queue holds now, apart from what its processor is working on, and returns how many that was. */
    public long empty(QueueRef queue) {
        long count = supervisor.exclusively(() -> {
            if (queue.kind() == QueueRef.QueueKind.HELD) {
                supervisor.switches().requireStopped(queue.path(), "drop what it holds");
            }
            return edits().drop(queue.path(), queues().of(queue));
        });
        log.info("Emptied a queue of '" + queue.path() + "', which held " + count + ".");
        return count;
    }

    /** Makes a processor's failed FlowFiles the input of a processor, usually the same. Returns how many. */
    public long retry(String path, String target) {
        Switches.require(plan(), path);
        return feed(target, Edits.RETRIED, input -> edits().retry(path, input));
    }

    /** Gives a processor input that comes by no connection. No reload runs while the action commits to the queue. */
    public <T> T feed(String path, String detail, Function<QueueName, T> action) {
        return supervisor.exclusively(() -> {
            Switches.require(plan(), path);
            if (!plan().fed().contains(path)) {
                throw new RefusedException("'" + path + "' has no input. Name a processor after it that has.");
            }
            QueueName input = new QueueName(path, QueueName.Kind.INPUT, detail);
            flow().feed(input);
            return action.apply(input);
        });
    }

    /** Waits until so many FlowFiles have left a processor, or the time is over, and gives their first bytes. */
    public List<Sample> tap(String path, Optional<String> relationship, int count, int maxBytes, Duration patience)
            throws InterruptedException {
        ProcessorPlan processor = Switches.require(plan(), path);
        relationship.ifPresent(name -> Switches.require(processor, name));
        return flow().tap(path, relationship, count, maxBytes, patience);
    }

    /**
     * Stops all intake, gives this node's roles to the others, finishes what is queued and closes open files. Intake
     * stays off until {@link #undrain()} or a restart.
     *
     * @return what the node still has, in sentences: nothing if its data folder is no longer needed
     */
    public List<String> drain(Duration patience) {
        supervisor.handOver(true);
        long deadline = System.nanoTime() + patience.toNanos();
        List<String> left;
        do {
            left = flow().awaitHandover(HANDOVER_RECHECK);
        } while (!left.isEmpty()
                && isDraining()
                && deadline - System.nanoTime() > 0
                && !Thread.currentThread().isInterrupted());
        return Stream.concat(left.stream(), flow().keptFailures().stream()).toList();
    }

    public void undrain() {
        supervisor.handOver(false);
    }

    public boolean isDraining() {
        return supervisor.isHandingOver();
    }

    /** Runs an action when the engine has ended, on the thread that ends it. */
    public void onEnd(Runnable action) {
        supervisor.onEnd(action);
    }

    /**
     * Fires every source once, drains the queues and closes open files.
     *
     * @return false if the engine was closed first
     */
    public boolean runUntilIdle() throws InterruptedException {
        return supervisor.runUntilIdle();
    }

    /** Does the same, and runs an action at intervals meanwhile. That may throw, or close the engine. */
    public boolean runUntilIdle(Duration interval, Runnable meanwhile) throws InterruptedException {
        FutureTask<Boolean> idle = new FutureTask<>(this::runUntilIdle);
        Supervisor.inBackground("until-idle", idle);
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
        supervisor.awaitEnd();
    }

    public List<ProcessorStatus> status() {
        return flow().status();
    }

    /** The figures of processors and connections. It reads the head of each queue that holds anything. */
    public Snapshot snapshot() {
        return flow().snapshot(plan());
    }

    /** Visits the FlowFiles in a processor's queues of one kind. */
    public void forEachStored(String path, QueueName.Kind kind, Consumer<FlowFile> action) {
        StoredData.forEach(flow().repository(), path, Set.of(kind), action);
    }

    /** Visits the provenance, oldest first. */
    public void forEachEvent(Consumer<StoredEvent> action) {
        flow().provenance().forEach(action);
    }

    public Provenance provenance() {
        return flow().provenance().in(plan());
    }

    /** Sends the content of a provenance event through the flow again. */
    public Replayed replay(String event) {
        // That may take seconds, for which a stop or a reload should not wait.
        flow().provenance().awaitIndex();
        return supervisor.exclusively(() -> flow().provenance().replay(event, plan()));
    }

    public List<Disk> disks() {
        return storage.disks();
    }

    /** Walks the node's folders, of which the engine does not know that of the logs. */
    public DiskUse diskUse(Path logs) {
        return storage.measure(flow().repository().content().liveBytes(), logs);
    }

    /** Ends at once and drops what is not durable, as {@code kill -9} would. */
    public void crash() {
        supervisor.end(RunningFlow::halt);
    }

    /** Stops cleanly. */
    @Override
    public void close() {
        supervisor.end(RunningFlow::stop);
    }

    private RunningFlow flow() {
        return supervisor.flow();
    }

    private Edits edits() {
        return new Edits(flow().repository(), environment.clock());
    }

    private static String named(String scope) {
        return scope.isEmpty() ? "the whole flow" : "'" + scope + "'";
    }
}
