package dev.millrace.engine.store;

import dev.millrace.flow.plan.Queueing;
import java.time.Clock;
import java.util.List;

/** The order and the expiry of a queue, under the lock of its repository. */
public record QueueRules(Repository repository, DurableQueue queue) {
    /** Sets them, for what the queue holds already too. */
    public void follow(Queueing rules, Clock clock) {
        synchronized (repository) {
            queue.follow(rules, clock);
        }
    }

    public List<Entry> takeExpired() {
        synchronized (repository) {
            return queue.takeExpired();
        }
    }

    /** How long the head of the queue has until it expires. */
    public long millisUntilExpiry() {
        synchronized (repository) {
            Entry head = queue.peek();
            return head == null ? Long.MAX_VALUE : Math.max(0, queue.millisLeft(head));
        }
    }
}
