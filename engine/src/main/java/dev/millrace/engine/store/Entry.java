package dev.millrace.engine.store;

import dev.millrace.engine.content.Slices;

/**
 * A FlowFile in its place in a queue.
 *
 * @param rank sorts before the sequence: the end of a penalty, and 0 in a first-in, first-out queue
 * @param sequence grows across all queues, so it also tells which of several heads is the oldest
 * @param commit the commit that queued it, or 0 once it has been read back from disk
 */
public record Entry(QueueName queue, long rank, long sequence, long commit, long queuedMillis, int retries, Item item) {
    Entry withContent(Slices content) {
        return new Entry(queue, rank, sequence, commit, queuedMillis, retries, item.withContent(content));
    }
}
