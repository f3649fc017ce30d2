package dev.millrace.engine;

import dev.millrace.api.Log;
import dev.millrace.engine.content.ContentStore;
import dev.millrace.engine.run.Changes;
import dev.millrace.engine.run.Environment;
import dev.millrace.engine.run.Once;
import dev.millrace.engine.run.RunningFlow;
import dev.millrace.engine.run.Setup;
import dev.millrace.engine.run.Switches;
import dev.millrace.engine.run.Tally;
import dev.millrace.engine.storage.RefusedException;
import dev.millrace.engine.storage.Storage;
import dev.millrace.engine.storage.StorageException;
import dev.millrace.engine.store.Repository;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * Keeps a flow running, and lets one thread at a time change it.
 *
 * <p>When a write or a sync of the storage fails, nothing in memory can be trusted. This then does what a restart
 * would: it drops the pending commits and all processors, recovers from what is durable, and goes on.
 */
final class Supervisor {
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

    private volatile boolean handingOver;
    private boolean running = true;
    private boolean closed;
    private Duration pause = FIRST_PAUSE;

    private Supervisor(Switches switches, Storage storage, Environment environment) {
        this.switches = switches;
        this.storage = storage;
        this.environment = environment;
        this.log = environment.engineLog();
        this.flow = open(switches.setup(), storage, environment, totals);
    }

    static Supervisor start(Switches switches, Storage storage, Environment environment) {
        Supervisor supervisor = new Supervisor(switches, storage, environment);
        supervisor.watch();
        return supervisor;
    }

    /** The present flow, which a recovery replaces. */
    RunningFlow flow() {
        return flow;
    }

    Switches switches() {
        return switches;
    }

    synchronized Changes apply(UnaryOperator<Switches> edit) {
        return change(edit.apply(switches));
    }

    /** Runs an action while neither a change nor a recovery does. */
    synchronized <T> T exclusively(Supplier<T> action) {
        requireRunning();
        return action.get();
    }

    synchronized void runOnce(String scope) {
        Set<Once> earlier = switches.runs();
        change(switches.runOnce(scope));
        flow.fire(switches.within(scope));
        for (Once run : switches.runs()) {
            if (!earlier.contains(run)) {
                var unused = flow.endOf(run).thenRun(() -> inBackground("run-once", () -> endRun(run)));
            }
        }
    }

    synchronized void handOver(boolean on) {
        requireRunning();
        handingOver = on;
        flow.handOver(on);
    }

    boolean isHandingOver() {
        return handingOver && !ended.isDone();
    }

    boolean runUntilIdle() throws InterruptedException {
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

    void onEnd(Runnable action) {
        var unused = ended.whenComplete((nothing, fault) -> action.run());
    }

    void awaitEnd() throws InterruptedException {
        await(ended);
    }

    synchronized void end(Consumer<RunningFlow> how) {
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

    private void requireRunning() {
        if (!running) {
            throw new RefusedException(
                    closed ? "The node is stopping." : "The data folder is failing, so nothing can be changed now.");
        }
    }

    static void inBackground(String name, Runnable action) {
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
        flow.handOver(handingOver);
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
