package dev.millrace.engine.run;

import dev.millrace.api.settings.DataSize;
import java.time.Duration;
import java.util.stream.Collectors;

/** Logs that a connection has reached its limit. A busy one does so all the time, and gets a line a minute. */
final class PressureLog {
    private static final long INTERVAL = Duration.ofMinutes(1).toNanos();

    private volatile boolean full;
    private long times;
    private long loggedAt = System.nanoTime() - INTERVAL;

    /** Any thread may call it, after any change of the connection. */
    void check(Link link) {
        if (full != (link.room() == 0)) {
            changed(link);
        }
    }

    private synchronized void changed(Link link) {
        boolean wasFull = full;
        full = link.room() == 0;
        if (wasFull || !full || link.closing) {
            return;
        }
        times++;
        long now = System.nanoTime();
        if (now - loggedAt < INTERVAL) {
            return;
        }
        String takers = link.takers.stream()
                .map(taker -> "'" + taker.node().plan.path() + "'")
                .collect(Collectors.joining(", "));
        String line = "Back pressure: the connection to " + takers + " has reached its '"
                + (link.roomInBytes() == 0 ? "max-size" : "max-count") + "', with " + link.count() + " queued in "
                + new DataSize(Math.max(0, link.bytes())).rounded()
                + (times == 1 ? "." : ", " + times + " times since the last such line.");
        link.feeders.forEach(feeder -> feeder.log.info(line));
        loggedAt = now;
        times = 0;
    }
}
