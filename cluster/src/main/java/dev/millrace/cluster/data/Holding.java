package dev.millrace.cluster.data;

import dev.millrace.engine.cluster.Inbox;
import java.time.Duration;
import java.util.OptionalLong;
import org.apache.kafka.common.TopicPartition;

/** A partition that this node has claimed. Its receiver moves the offsets on, and the group's thread commits them. */
final class Holding {
    private static final Duration STALL = Duration.ofSeconds(5);

    final TopicPartition partition;
    final long lease;
    final boolean redone;

    volatile long received;
    volatile long finished;

    /** The partition is to be given up, as soon as all that was received is finished. */
    volatile boolean yielding;

    /** Nothing more is received, and all that was is finished. */
    volatile boolean done;

    /** What Kafka has been told. */
    volatile Claim committed;

    long committedAt = System.nanoTime();

    private long movedAt = System.nanoTime();

    Holding(TopicPartition partition, Claim claim, long received) {
        this.partition = partition;
        this.lease = claim.lease();
        this.redone = claim.redone();
        this.finished = claim.finished();
        this.received = received;
        this.committed = claim;
    }

    /** How far a data folder has received from a partition, under the lease that is given or else under any. */
    static long noted(Inbox inbox, TopicPartition partition, OptionalLong lease) {
        return inbox.note(partition.toString())
                .map(note -> note.split(" ", -1))
                .filter(parts -> lease.isEmpty() || lease.getAsLong() == Long.parseLong(parts[0]))
                .map(parts -> Long.parseLong(parts[1]))
                .orElse(0L);
    }

    /** Makes the offset part of the commit that stores the FlowFiles before it. */
    void note(Inbox.Delivery delivery, long offset) {
        if (!redone) {
            delivery.note(partition.toString(), lease + " " + offset);
        }
    }

    /** The receiver notes how far all is finished, and whether it could stop here. */
    void finishedUpTo(long offset, boolean mayEnd) {
        if (offset != finished || !mayEnd) {
            movedAt = System.nanoTime();
        }
        finished = offset;
        if (mayEnd && offset == received) {
            done = true;
        }
    }

    /**
     * Whether more is to be received. One that is yielding pauses, so that it can finish. If that gets nowhere it goes on
     * by turns, since a merge may be waiting for parts that are still in the partition.
     */
    boolean isReceiving() {
        return !done && (!yielding || (System.nanoTime() - movedAt) / STALL.toNanos() % 2 == 1);
    }

    Claim claimBy(String node) {
        return new Claim(node, lease, redone, finished, received);
    }
}
