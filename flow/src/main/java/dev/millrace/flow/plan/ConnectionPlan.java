package dev.millrace.flow.plan;

import java.util.Optional;

/** A queue from one relationship of a processor to another processor, with its back pressure limits. */
public record ConnectionPlan(
        String from,
        String relationship,
        String to,
        long maxCount,
        long maxBytes,
        Optional<Share> share,
        Queueing queueing,
        Optional<Balance> balance) {
    public static final long DEFAULT_MAX_COUNT = 10_000;
    public static final long DEFAULT_MAX_BYTES = 1L << 30;

    public ConnectionPlan(String from, String relationship, String to, long maxCount, long maxBytes) {
        this(from, relationship, to, maxCount, maxBytes, Optional.empty());
    }

    public ConnectionPlan(
            String from, String relationship, String to, long maxCount, long maxBytes, Optional<Share> share) {
        this(from, relationship, to, maxCount, maxBytes, share, Queueing.PLAIN, Optional.empty());
    }

    /**
     * Connections whose shares have one name are one queue. A processor takes from it only while all those of a higher
     * priority are failing.
     */
    public record Share(String name, int priority) {}
}
