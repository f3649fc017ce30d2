package dev.millrace.engine.store;

import dev.millrace.engine.content.ContentStore;
import dev.millrace.engine.storage.KeyValueStore;
import dev.millrace.engine.storage.KeyValueStore.Change;
import dev.millrace.engine.storage.StorageException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The one thread that writes the store.
 *
 * <p>Invariant: the durable commits are a prefix of the submitted ones. It takes all that are pending as one group,
 * syncs their content, and then writes them as one atomic, synced batch. A crash before the batch is on disk leaves
 * only unreferenced content. A failed sync is never tried again, since the kernel may have dropped the pages and would
 * then report success: the committer stops for good, and the engine recovers from what is on disk.
 */
final class Committer {
    /** The most encoded bytes that may wait in memory. */
    private static final long OVERLAY_BYTES = 8 << 20;

    private static final Comparator<Change> BY_KEY = (left, right) -> Arrays.compareUnsigned(left.key(), right.key());

    private final KeyValueStore store;
    private final ContentStore content;
    private final Consumer<List<Pending>> onWritten;
    private final Consumer<List<Pending>> onDurable;
    private final CompletableFuture<StorageException> failed = new CompletableFuture<>();
    private final Thread thread = new Thread(this::run, "millrace-committer");
    private List<Pending> pending = new ArrayList<>();
    private volatile long pendingBytes;
    private volatile long durable;
    private boolean wasBacklogged;
    private volatile @Nullable StorageException ended;

    /**
     * @param onWritten sees each group once it is on disk, before anyone who waits for it is woken
     * @param onDurable sees each group after that
     */
    Committer(
            KeyValueStore store,
            ContentStore content,
            Consumer<List<Pending>> onWritten,
            Consumer<List<Pending>> onDurable) {
        this.store = store;
        this.content = content;
        this.onWritten = onWritten;
        this.onDurable = onDurable;
    }

    void start(long lastCommit) {
        durable = lastCommit;
        thread.setDaemon(true);
        thread.start();
    }

    synchronized void add(Pending commit) {
        pending.add(commit);
        pendingBytes = pendingBytes + commit.bytes();
        wasBacklogged |= isBacklogged();
        notifyAll();
    }

    long durable() {
        return durable;
    }

    boolean isBacklogged() {
        return pendingBytes > OVERLAY_BYTES;
    }

    synchronized boolean takeBacklogged() {
        boolean was = wasBacklogged;
        wasBacklogged = isBacklogged();
        return was;
    }

    void awaitRoom() {
        await(() -> !isBacklogged());
    }

    void awaitDurable(long commit) {
        await(() -> durable >= commit);
    }

    CompletableFuture<StorageException> failed() {
        return failed;
    }

    boolean isRunning() {
        return ended == null;
    }

    void requireRunning() {
        StorageException cause = ended;
        if (cause != null) {
            throw new StorageException("Nothing can be committed", cause);
        }
    }

    /** Drops what is pending, and takes nothing more. */
    void refuse() {
        end(new StorageException("the engine has stopped."));
    }

    /** Refuses, and waits for a group that is being written. */
    void stop() {
        refuse();
        boolean interrupted = false;
        while (thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized void await(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            requireRunning();
            try {
                wait();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new StorageException("Interrupted while waiting for the disk.");
            }
        }
    }

    private void run() {
        try {
            for (List<Pending> group = nextGroup(); !group.isEmpty(); group = nextGroup()) {
                content.sync(group.stream().map(each -> each.commit().scratch).toList());
                store.write(merge(group));
                onWritten.accept(group);
                finished(group);
                onDurable.accept(group);
            }
        } catch (InterruptedException | RuntimeException | Error e) {
            StorageException cause =
                    e instanceof StorageException storage ? storage : new StorageException("The committer failed", e);
            end(cause);
            failed.complete(cause);
        }
    }

    private synchronized List<Pending> nextGroup() throws InterruptedException {
        while (pending.isEmpty() && ended == null) {
            wait();
        }
        List<Pending> group = ended == null ? pending : List.of();
        pending = new ArrayList<>();
        return group;
    }

    private synchronized void finished(List<Pending> group) {
        durable = group.get(group.size() - 1).number();
        pendingBytes = pendingBytes - group.stream().mapToLong(Pending::bytes).sum();
        notifyAll();
    }

    private synchronized void end(StorageException cause) {
        if (ended == null) {
            ended = cause;
        }
        notifyAll();
    }

    /**
     * Keeps the last change of each key. An entry that was queued and taken within the group is never written. In key
     * order, each insert into the memtable starts where the last one ended.
     */
    private static List<Change> merge(List<Pending> group) {
        // Apart, each list has long runs that are in order already. The sort is stable, so the last change stays last.
        List<Change> inserted = new ArrayList<>();
        List<Change> changed = new ArrayList<>();
        for (Pending commit : group) {
            inserted.addAll(commit.insertions());
            changed.addAll(commit.changes());
        }
        inserted.sort(BY_KEY);
        changed.sort(BY_KEY);
        List<Change> batch = new ArrayList<>(inserted.size() + changed.size());
        int next = 0;
        for (int index = 0; index < changed.size(); index++) {
            Change change = changed.get(index);
            if (index + 1 < changed.size() && BY_KEY.compare(change, changed.get(index + 1)) == 0) {
                continue;
            }
            int order = -1;
            while (next < inserted.size() && (order = BY_KEY.compare(inserted.get(next), change)) < 0) {
                batch.add(inserted.get(next++));
            }
            next += order == 0 ? 1 : 0;
            if (order != 0 || change.value() != null) {
                batch.add(change);
            }
        }
        batch.addAll(inserted.subList(next, inserted.size()));
        return batch;
    }
}
