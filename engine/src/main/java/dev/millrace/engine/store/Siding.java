package dev.millrace.engine.store;

import java.util.Arrays;
import java.util.Optional;

/**
 * A queue beside that of a connection, in which FlowFiles wait for the cluster. It is stored as input of the
 * connection's taker, so it follows a rename, and a node that is started alone simply works it off.
 */
public enum Siding {
    /** They are to be sent to whichever node is due. */
    OUTBOX("#outbox"),
    /** They go on once their source's position has been published. */
    STAGED("#staged:"),
    /** They are sent in the transaction that publishes their source's position. */
    SHIPPED("#shipped:");

    private final String mark;

    Siding(String mark) {
        this.mark = mark;
    }

    public static Optional<Siding> of(QueueName queue) {
        return queue.kind() == QueueName.Kind.INPUT
                ? Arrays.stream(values())
                        .filter(siding -> siding.isNamedBy(queue.detail()))
                        .findFirst()
                : Optional.empty();
    }

    /** The queue of the connection itself. Any other queue is its own. */
    public static QueueName mainOf(QueueName queue) {
        return of(queue)
                .map(siding -> new QueueName(
                        queue.owner(),
                        queue.kind(),
                        queue.detail().substring(0, queue.detail().lastIndexOf(siding.mark))))
                .orElse(queue);
    }

    /** This siding of a connection. Several sources may share a queue, so each has its own. */
    public QueueName beside(QueueName main, String source) {
        return new QueueName(main.owner(), main.kind(), main.detail() + mark + (this == OUTBOX ? "" : source));
    }

    private boolean isNamedBy(String detail) {
        return this == OUTBOX ? detail.endsWith(mark) : detail.contains(mark);
    }
}
