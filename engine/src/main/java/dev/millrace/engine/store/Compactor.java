package dev.millrace.engine.store;

import dev.millrace.api.DataException;
import java.util.Set;
import java.util.function.BooleanSupplier;

/**
 * Copies the content of waiting FlowFiles out of segments, which are then retired like any that have emptied.
 *
 * <p>It has no crash rules of its own. Each batch is an ordinary commit, whose copies are synced before the records that
 * point at them are written, and an old segment goes only once such a commit is durable. One thread at a time may use it.
 */
public final class Compactor {
    private static final int BATCH_COUNT = 1000;
    private static final long BATCH_BYTES = 2 << 20;

    private final Repository repository;
    private final BooleanSupplier cancelled;

    public Compactor(Repository repository, BooleanSupplier cancelled) {
        this.repository = repository;
        this.cancelled = cancelled;
    }

    /** Reads through all queues, and returns how many FlowFiles it has moved. Those that are in use stay. */
    public long evacuate(Set<Long> segments) {
        // An earlier run's records must be in the store, or they would be moved from where they no longer are.
        repository.awaitDurable();
        long moved = 0;
        for (DurableQueue queue : repository.queues()) {
            Sweep sweep = new Sweep(queue, segments);
            try {
                queue.browse(sweep::visit);
                sweep.submit();
            } finally {
                repository.rollback(sweep.commit);
            }
            moved += sweep.moved;
        }
        return moved;
    }

    /** The way through one queue. */
    private final class Sweep {
        private final DurableQueue queue;
        private final Set<Long> segments;
        private Commit commit = repository.begin(BATCH_BYTES);
        private Relocation batch;
        private long moved;

        Sweep(DurableQueue queue, Set<Long> segments) {
            this.queue = queue;
            this.segments = segments;
            this.batch = new Relocation(queue);
        }

        boolean visit(Entry entry) {
            if (entry.item().content().liesIn(segments)) {
                try {
                    batch.add(
                            entry,
                            commit.scratch().copyOutOf(segments, entry.item().content()));
                } catch (DataException goneOrDamaged) {
                    return true;
                }
            }
            if (batch.size() == BATCH_COUNT) {
                submit();
            }
            return !cancelled.getAsBoolean();
        }

        void submit() {
            if (batch.size() == 0) {
                return;
            }
            batch.prepare(commit.scratch());
            commit.relocation = batch;
            repository.awaitRoom();
            repository.submit(commit);
            moved += batch.applied();
            commit = repository.begin(BATCH_BYTES);
            batch = new Relocation(queue);
        }
    }
}
