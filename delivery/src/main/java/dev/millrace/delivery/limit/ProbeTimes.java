package dev.millrace.delivery.limit;

import java.time.Duration;

/**
 * When the nodes of a cluster probe: at round times of day, so that they do it together without a word. A node that
 * probed alone would take the others' queue for the destination's own latency, and all limits would climb without end.
 */
final class ProbeTimes {
    private static final long SHORTEST_PERIOD_NANOS = Duration.ofSeconds(15).toNanos();
    private static final int LEAST_LATENCIES_APART = 100;

    private final long epochNanosAtZero;

    /** The argument turns the policy's times into nanoseconds since the epoch. */
    ProbeTimes(long epochNanosAtZero) {
        this.epochNanosAtZero = epochNanosAtZero;
    }

    /** Whether such a time lies between two events. Periods double, so that nodes which differ still meet. */
    boolean hasPassed(long earlier, long now, double latencyNanos) {
        long period = SHORTEST_PERIOD_NANOS;
        while (period < LEAST_LATENCIES_APART * latencyNanos) {
            period *= 2;
        }
        return Math.floorDiv(epochNanosAtZero + earlier, period) != Math.floorDiv(epochNanosAtZero + now, period);
    }
}
