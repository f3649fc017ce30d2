package dev.millrace.engine.run;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * The threads of a running flow. One thread makes every scheduling decision and never blocks, so that state needs no
 * lock. Steps share a pool with a thread for each core. Workers, which may wait on a destination, have another.
 */
final class Dispatcher {
    private static final ThreadPoolExecutor.DiscardPolicy AFTER_STOP = new ThreadPoolExecutor.DiscardPolicy();

    private final ClassLoader extensions;
    private final ScheduledThreadPoolExecutor loop;
    private final ExecutorService steps;
    private final ExecutorService workers;
    private final List<ExecutorService> pools = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Throwable> fault = new CompletableFuture<>();

    Dispatcher(int cores, ClassLoader extensions) {
        this.extensions = extensions;
        loop = new ScheduledThreadPoolExecutor(1, threads("dispatcher"), AFTER_STOP);
        loop.setRemoveOnCancelPolicy(true);
        steps = fixed(cores, "step");
        workers = new ThreadPoolExecutor(
                0, Integer.MAX_VALUE, 1, TimeUnit.MINUTES, new SynchronousQueue<>(), threads("worker"), AFTER_STOP);
        pools.add(workers);
        pools.add(loop);
    }

    /** Runs a decision on the dispatcher's thread. */
    void post(Runnable decision) {
        loop.execute(guarded(decision));
    }

    Future<?> postAfter(long nanos, Runnable decision) {
        return loop.schedule(guarded(decision), nanos, TimeUnit.NANOSECONDS);
    }

    Executor steps() {
        return steps;
    }

    Executor workers() {
        return workers;
    }

    /** A thread of its own, for a step that runs a user's code. */
    ExecutorService dedicated(String path) {
        pools.removeIf(ExecutorService::isTerminated);
        return fixed(1, path);
    }

    /** Completes when a decision has thrown, after which the flow cannot be trusted to go on. */
    CompletableFuture<Throwable> fault() {
        return fault;
    }

    /** Interrupts every thread, and says whether all ended in time. */
    boolean halt(Duration patience) {
        pools.forEach(ExecutorService::shutdownNow);
        long deadline = System.nanoTime() + patience.toNanos();
        try {
            for (ExecutorService pool : pools) {
                if (!pool.awaitTermination(deadline - System.nanoTime(), TimeUnit.NANOSECONDS)) {
                    return false;
                }
            }
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private ExecutorService fixed(int size, String name) {
        ExecutorService pool = new ThreadPoolExecutor(
                size, size, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), threads(name), AFTER_STOP);
        pools.add(pool);
        return pool;
    }

    private Runnable guarded(Runnable decision) {
        return () -> {
            try {
                decision.run();
            } catch (RuntimeException | Error e) {
                fault.complete(e);
            }
        };
    }

    private ThreadFactory threads(String name) {
        return task -> {
            Thread thread = Executors.defaultThreadFactory().newThread(task);
            thread.setName("millrace-" + name);
            thread.setDaemon(true);
            thread.setContextClassLoader(extensions);
            return thread;
        };
    }
}
