package dev.millrace.cluster.data;

import dev.millrace.engine.cluster.Inbox;
import java.util.OptionalLong;
import org.apache.kafka.common.TopicPartition;

/** A partition that this node has claimed. Its receiver moves the offsets on, and the group's thread commits them. */
final class Holding {
    final TopicPartition partition;
    final long lease;
    final boolean redone;

    volatile long received;
    volatile long finished;

    /** Nothing more is to be received, as the partition is to be given up. */
    volatile boolean yielding;

    /** Nothing more is received, and all that was is finished. */
    volatile boolean done;

    /** What Kafka has been told. */
    volatile Claim committed;

    long committedAt = System.nanoTime();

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

    Claim claimBy(String node) {
        return new Claim(node, lease, redone, finished, received);
    }
}
