package dev.millrace.flow.plan;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Which FlowFile of a connection is taken next, and which are never taken.
 *
 * @param order each entry decides between FlowFiles that those before it rank equally; arrival decides last
 * @param expireAfter the age at which a queued FlowFile is dropped
 */
public record Queueing(List<Order> order, Optional<Duration> expireAfter) {
    public static final Queueing PLAIN = new Queueing(List.of(), Optional.empty());

    /** A way to rank FlowFiles. */
    public enum Order {
        /** By the attribute {@code priority}: whole numbers upwards, then other texts, then none. */
        PRIORITY,
        /** By when their data entered the flow. */
        OLDEST_FIRST,
        NEWEST_FIRST
    }

    public Queueing {
        order = List.copyOf(order);
    }
}
