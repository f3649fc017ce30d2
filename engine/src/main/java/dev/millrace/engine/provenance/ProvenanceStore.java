package dev.millrace.engine.provenance;

import dev.millrace.api.Log;
import dev.millrace.engine.storage.History;
import dev.millrace.engine.storage.Storage;
import dev.millrace.engine.storage.StorageException;
import dev.millrace.engine.storage.StorageSettings;
import dev.millrace.engine.store.Outbox;
import dev.millrace.engine.store.Repository;
import dev.millrace.flow.plan.Plan;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The history of FlowFiles, in commit order. Events are already durable in the outbox, so this store is opened late and
 * filled in the background, and trouble with it never stops a flow.
 */
public final class ProvenanceStore implements AutoCloseable {
    private static final long BATCH_BYTES = 4 << 20;

    /** A flood of small FlowFiles keeps most of the cores, and the index catches up afterwards or when it is asked. */
    private static final Duration INDEXING_TURN = Duration.ofMillis(200);

    private static final int IDLE_SECONDS = 10;

    private record Maintained(long batchesMoved, StorageSettings settings, long period) {
        @SuppressWarnings("ReferenceEquality") // Every change makes new settings.
        boolean isLike(Maintained other) {
            return batchesMoved == other.batchesMoved && settings == other.settings && period == other.period;
        }
    }

    private final AtomicLong batchesMoved = new AtomicLong();
    private final Storage storage;
    private final Repository repository;
    private final Clock clock;
    private final Log log;
    private final long lastCommitAtStart;
    private @Nullable History store;
    private @Nullable EventIndex index;
    private volatile boolean closed;
    private @Nullable Maintained maintained;
    private long knownBytes = Long.MAX_VALUE;
    private String lastTrouble = "";

    public ProvenanceStore(Storage storage, Repository repository, Clock clock, Log log) {
        this.storage = storage;
        this.repository = repository;
        this.clock = clock;
        this.log = log;
        this.lastCommitAtStart = repository.durableCommit();
    }

    /** What answers questions. The plan says where a replay would go. */
    public Provenance in(Plan plan) {
        return new Provenance(this, repository.content(), plan);
    }

    /** Moves the outbox here, and drops what that pushes over a limit. */
    public synchronized void catchUp() {
        try {
            long moved = BATCH_BYTES;
            while (moved >= BATCH_BYTES && !closed) {
                moved = repository.outbox().move(values -> store().write(values), BATCH_BYTES);
                if (moved > 0) {
                    batchesMoved.incrementAndGet();
                    knownBytes = Long.MAX_VALUE;
                    trim();
                }
            }
        } catch (StorageException e) {
            String trouble = String.valueOf(e.getMessage());
            if (!trouble.equals(lastTrouble) && repository.isRunning()) {
                log.warn("Provenance stays with the queues for now. " + trouble);
            }
            lastTrouble = trouble;
            closeStores();
        }
    }

    /** Applies the limits, and indexes for a moment. With nothing new, only age is left, which is in no hurry. */
    public void maintain() {
        Maintained now = new Maintained(
                batchesMoved.get(), storage.settings(), clock.instant().getEpochSecond() / IDLE_SECONDS);
        if (maintained != null && now.isLike(maintained)) {
            return;
        }
        try {
            trim();
            long deadline = System.nanoTime() + INDEXING_TURN.toNanos();
            updateIndex(() -> closed || System.nanoTime() - deadline > 0);
            maintained = System.nanoTime() - deadline > 0 ? null : now;
        } catch (StorageException e) {
            // After a failed write, RocksDB takes no other until it is opened again.
            closeStores();
            throw e;
        }
    }

    /** Visits every event, oldest first. */
    public void forEach(Consumer<StoredEvent> action) {
        catchUp();
        store().scan(Outbox.prefix(), (key, value) -> {
            EventCodec.decode(Outbox.commitOf(key), value).forEach(each -> action.accept(each.event()));
            return true;
        });
    }

    /** Waits until all durable events are indexed. */
    public void awaitIndex() {
        catchUp();
        updateIndex(() -> closed);
    }

    /** Queues the content of an event again. No change of the plan may run meanwhile. */
    public Replayed replay(String event, Plan plan) {
        Replay replay = new Replay(inspect(event), plan);
        if (storage.isNearlyFull()) {
            throw new ProvenanceException(
                    ProvenanceException.Kind.IMPOSSIBLE, "The disk is nearly full. Make room, and replay then.");
        }
        return replay.run(repository, clock.instant());
    }

    @Override
    public void close() {
        closed = true;
        closeStores();
    }

    /** All durable events, with their index. */
    Events events() {
        awaitIndex();
        return new Events(store(), index().pages());
    }

    Inspection inspect(String event) {
        Events events = events();
        return new Inspection(events, repository.content(), events.require(event));
    }

    private void updateIndex(BooleanSupplier stop) {
        List<String> attributes = storage.settings().provenance().indexedAttributes();
        index().update(store(), attributes, stop);
    }

    private synchronized void trim() {
        knownBytes = new Retention(storage, store(), this::index).apply(clock.instant(), knownBytes);
    }

    private synchronized History store() {
        requireOpen();
        if (store == null) {
            store = storage.openProvenance();
            forgetTheFuture(store);
        }
        return store;
    }

    private synchronized EventIndex index() {
        requireOpen();
        if (index == null) {
            index = new EventIndex(storage.openProvenanceIndex());
        }
        return index;
    }

    /** Queues that were restored from a backup give out numbers again, which must not mean two commits. */
    private void forgetTheFuture(History events) {
        boolean[] ahead = {false};
        events.scan(Outbox.prefix(), Outbox.key(repository.durableCommit() + 1), (key, value) -> {
            ahead[0] = true;
            return false;
        });
        if (ahead[0]) {
            log.warn("The queues are older than provenance, so the events of the commits that they lack are dropped.");
            index().dropBefore(Long.MAX_VALUE);
            events.drop(Outbox.key(lastCommitAtStart + 1), Outbox.key(Long.MAX_VALUE));
        }
    }

    private void requireOpen() {
        if (closed) {
            throw new StorageException("Provenance is closed, as the engine is stopping or recovering.");
        }
    }

    private synchronized void closeStores() {
        if (index != null) {
            index.close();
            index = null;
        }
        if (store != null) {
            store.close();
            store = null;
        }
    }
}
