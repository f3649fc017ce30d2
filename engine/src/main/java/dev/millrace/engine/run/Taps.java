package dev.millrace.engine.run;

import dev.millrace.engine.storage.RefusedException;
import dev.millrace.engine.store.Item;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * Samples what leaves processors. It listens where FlowFiles are routed and not at the queues, so it sees fused
 * connections too. With no tap, that costs one read of a field.
 */
final class Taps {
    /** Each one holds a caller's thread while it waits. */
    private static final int MOST = 16;

    private final List<Tap> taps = new CopyOnWriteArrayList<>();
    private final Semaphore free = new Semaphore(MOST);

    private record Tap(
            String path,
            Optional<String> relationship,
            int maxBytes,
            Semaphore wanted,
            CountDownLatch missing,
            List<Sample> samples) {}

    /** Returns once so many FlowFiles have left and are durable, or the time is over. */
    List<Sample> await(String path, Optional<String> relationship, int count, int maxBytes, Duration patience)
            throws InterruptedException {
        if (!free.tryAcquire()) {
            throw new RefusedException(MOST + " taps are open, which is the limit. Try again in a moment.");
        }
        Tap tap = new Tap(
                path,
                relationship,
                maxBytes,
                new Semaphore(count),
                new CountDownLatch(count),
                new CopyOnWriteArrayList<>());
        taps.add(tap);
        try {
            var unused = tap.missing().await(patience.toNanos(), TimeUnit.NANOSECONDS);
            return List.copyOf(tap.samples());
        } finally {
            taps.remove(tap);
            free.release();
        }
    }

    void offer(Node node, String relationship, Item item, Work work) {
        if (taps.isEmpty()) {
            return;
        }
        for (Tap tap : taps) {
            if (tap.path().equals(node.plan.path())
                    && tap.relationship().orElse(relationship).equals(relationship)
                    && tap.wanted().tryAcquire()) {
                Sample sample = Sample.of(item, relationship, tap.maxBytes());
                work.commit.whenDurable(() -> {
                    tap.samples().add(sample);
                    tap.missing().countDown();
                });
            }
        }
    }
}
