package dev.millrace.engine.store;

import dev.millrace.flow.plan.ConnectionPlan;

/**
 * Names a durable queue.
 *
 * @param owner the path of the processor that takes from it
 * @param detail for input, the processor and relationship that it came from; for a bin, its name
 */
public record QueueName(String owner, Kind kind, String detail) {
    /** What a queue is for. The order is part of the stored format. */
    public enum Kind {
        INPUT,
        /** Input that waits out a penalty, in order of the time at which that ends. */
        PENALTY,
        FAILURE,
        BIN
    }

    /** A queue belongs to the processor that takes from it, so it survives changes upstream. */
    public static QueueName of(ConnectionPlan connection) {
        return connection
                .share()
                .map(share -> new QueueName("share:" + share.name(), Kind.INPUT, ""))
                .orElseGet(() -> input(connection.from(), connection.relationship(), connection.to()));
    }

    /** The queue of a connection that shares none. */
    public static QueueName input(String from, String relationship, String to) {
        return new QueueName(to, Kind.INPUT, from + "." + relationship);
    }

    public static QueueName failures(String owner) {
        return new QueueName(owner, Kind.FAILURE, "");
    }

    public QueueName as(Kind other) {
        return new QueueName(owner, other, detail);
    }
}
