package dev.millrace.engine.run;

import dev.millrace.api.Log;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** A thread that does one job for the cluster in rounds, and tries again after a fault. */
abstract class Chore {
    private static final Duration AFTER_FAULT = Duration.ofMillis(500);
    private static final Duration END_TIME = Duration.ofSeconds(5);

    final Trouble trouble;

    private final Semaphore woken = new Semaphore(0);
    private final Thread thread;
    private volatile boolean ending;

    Chore(String name, Log log) {
        this.trouble = new Trouble(log);
        this.thread = new Thread(this::run, "millrace-" + name);
        thread.setDaemon(true);
    }

    /** Does some work, and says how long to rest unless woken. */
    abstract Duration round();

    /** Lets go of all that a round has opened, after a fault and at the end. */
    void reset() {}

    final void start() {
        thread.start();
    }

    final void wake() {
        if (woken.availablePermits() == 0) {
            woken.release();
        }
    }

    /** Lets the present round be the last. */
    final void finish() {
        ending = true;
        wake();
    }

    final boolean isFinishing() {
        return ending;
    }

    final boolean isAlive() {
        return thread.isAlive();
    }

    /** Cuts the present rounds short, and waits for their threads. */
    static void end(List<Chore> chores) {
        chores.forEach(Chore::finish);
        chores.forEach(chore -> chore.thread.interrupt());
        long deadline = System.nanoTime() + END_TIME.toNanos();
        try {
            for (Chore chore : chores) {
                TimeUnit.NANOSECONDS.timedJoin(chore.thread, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void run() {
        while (!ending) {
            try {
                attempt();
            } catch (InterruptedException e) {
                ending = true;
            }
        }
        var unused = Thread.interrupted();
        reset();
    }

    private void attempt() throws InterruptedException {
        try {
            Duration rest = round();
            if (!ending && woken.tryAcquire(rest.toNanos(), TimeUnit.NANOSECONDS)) {
                woken.drainPermits();
            }
        } catch (RuntimeException | OutOfMemoryError e) {
            if (!ending) {
                trouble.failed(e);
                reset();
                Thread.sleep(AFTER_FAULT.toMillis());
            }
        }
    }
}
