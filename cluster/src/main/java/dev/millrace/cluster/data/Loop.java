package dev.millrace.cluster.data;

import dev.millrace.api.UnavailableException;
import dev.millrace.cluster.ClusterLink;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.common.KafkaException;

/** A thread that works in rounds through any outage, and says when one begins and ends. */
abstract class Loop {
    private static final Duration AFTER_FAULT = Duration.ofMillis(250);
    private static final Duration REMINDER = Duration.ofMinutes(1);

    final ClusterLink link;

    private final String act;
    private final Thread thread;
    private final Semaphore woken = new Semaphore(0);
    private volatile boolean stopping;
    private boolean failing;
    private long loggedAt;

    /** The act continues "cannot". */
    Loop(ClusterLink link, String name, String act) {
        this.link = link;
        this.act = act;
        this.thread = new Thread(this::run, "millrace-cluster-" + name);
        thread.setDaemon(true);
    }

    /** Does some work, and says how long to rest unless woken. */
    abstract Duration round();

    /** Forgets what a round that threw has left in doubt. */
    void failed() {}

    /** Runs last. */
    void ended() {}

    static boolean hasPassed(Duration time, long sinceNanos) {
        return System.nanoTime() - sinceNanos >= time.toNanos();
    }

    /** A time that every interval has passed since. */
    static long longAgo() {
        return System.nanoTime() - Duration.ofDays(1).toNanos();
    }

    final void start() {
        thread.start();
    }

    final void wake() {
        if (woken.availablePermits() == 0) {
            woken.release();
        }
    }

    /** Lets the present round be the last. */
    final void stop() {
        stopping = true;
        wake();
    }

    final void interrupt() {
        stop();
        thread.interrupt();
    }

    final boolean isStopping() {
        return stopping;
    }

    /** Waits for the end, and interrupts a thread that outlasts the patience. */
    final void awaitEnd(Duration patience) {
        try {
            thread.join(patience.toMillis());
            thread.interrupt();
            thread.join(patience.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void run() {
        try {
            while (!stopping) {
                if (woken.tryAcquire(attempt().toNanos(), TimeUnit.NANOSECONDS)) {
                    woken.drainPermits();
                }
            }
        } catch (InterruptedException e) {
            stopping = true;
        }
        try {
            ended();
        } catch (RuntimeException e) {
            link.log().debug("Did not end cleanly: " + describe(e));
        }
    }

    private Duration attempt() {
        try {
            Duration rest = round();
            if (failing) {
                link.log().info("It is possible again to " + act + ".");
            }
            failing = false;
            return rest;
        } catch (RuntimeException | OutOfMemoryError e) {
            if (!stopping && (!failing || hasPassed(REMINDER, loggedAt))) {
                link.log().warn(describe(e) + " This is tried again.");
                loggedAt = System.nanoTime();
            }
            failing = true;
            failed();
            return AFTER_FAULT;
        }
    }

    private String describe(Throwable fault) {
        if (fault instanceof KafkaException kafka) {
            return String.valueOf(link.clients().unavailable(act, kafka).getMessage());
        }
        return fault instanceof UnavailableException
                ? String.valueOf(fault.getMessage())
                : "Cannot " + act + ": " + fault + ".";
    }
}
