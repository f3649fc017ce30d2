package dev.millrace.bench;

import dev.millrace.sandbox.Child;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** Measures from its making. */
final class Stopwatch {
    private static final Duration PATIENCE = Duration.ofMinutes(10);
    private static final Duration POLL = Duration.ofMillis(5);

    private final long began = System.nanoTime();

    double seconds() {
        return (System.nanoTime() - began) / 1e9;
    }

    /** Waits for a process to make a condition true, and gives the seconds so far. */
    double until(Child process, Child.Condition condition) throws IOException {
        return until(process, POLL, condition);
    }

    double until(Child process, Duration poll, Child.Condition condition) throws IOException {
        while (!condition.holds()) {
            if (!process.isAlive() || seconds() > PATIENCE.toSeconds()) {
                throw new IOException("The process has ended or stalled. See its log under WORK/scratch.");
            }
            LockSupport.parkNanos(poll.toNanos());
        }
        return seconds();
    }
}
