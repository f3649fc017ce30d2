package dev.millrace.engine.queue;

import java.util.Optional;

/**
 * A queue as users see it.
 *
 * @param path the processor that takes from it
 * @param from narrows its input to the connections from one processor
 * @param relationship narrows those to one
 */
public record QueueRef(String path, QueueKind kind, Optional<String> from, Optional<String> relationship) {
    /** Why FlowFiles are in a queue. */
    public enum QueueKind {
        INPUT,
        FAILURE,
        HELD
    }

    public static QueueRef of(String path, QueueKind kind) {
        return new QueueRef(path, kind, Optional.empty(), Optional.empty());
    }

    public static QueueRef connection(String from, String relationship, String to) {
        return new QueueRef(to, QueueKind.INPUT, Optional.of(from), Optional.of(relationship));
    }
}
