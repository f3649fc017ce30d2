package dev.millrace.engine.store;

import dev.millrace.engine.storage.Decoder;
import dev.millrace.engine.storage.KeyValueStore;

/** Reads the count and bytes that each commit stores for the queues that it changes. */
public final class QueueSizes {
    private QueueSizes() {}

    /** Hears of one queue. */
    public interface Visitor {
        void visit(QueueName queue, long count, long bytes);
    }

    public static void scan(KeyValueStore store, Visitor visitor) {
        store.scan(Keys.QUEUE_SIZES, (key, value) -> {
            Decoder size = new Decoder(value);
            visitor.visit(Keys.queueOfSize(key), size.number(), size.number());
            return true;
        });
    }
}
