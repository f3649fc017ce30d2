package dev.millrace.engine.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Log;
import dev.millrace.engine.content.ContentStore;
import dev.millrace.engine.content.Scratch;
import dev.millrace.engine.content.Slices;
import dev.millrace.engine.storage.Decoder;
import dev.millrace.engine.storage.Disk;
import dev.millrace.engine.storage.Encoder;
import dev.millrace.engine.storage.KeyValueStore;
import dev.millrace.engine.storage.KeyValueStore.Change;
import dev.millrace.engine.storage.RefusedException;
import dev.millrace.engine.storage.Storage;
import dev.millrace.engine.storage.StorageException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;

/**
 * Queues, state and content as one transactional whole.
 *
 * <p>Invariant: memory shows the result of all submitted commits, and the disk that of a prefix of them. A commit gets
 * its number and takes effect in memory under one lock, so whatever depends on it comes later in the order. Each one
 * carries the new sizes of its queues and segments, so opening takes no longer with deep queues than with empty ones.
 */
public final class Repository implements AutoCloseable {
    private static final long LEAST_SEGMENT_BYTES = 1 << 20;
    private static final int SEGMENTS_IN_SMALL_DISK = 64;

    private final KeyValueStore store;
    private final ContentStore content;
    private final Committer committer;
    private final Outbox outbox;
    private final StateTables state = new StateTables();
    private final Map<QueueName, DurableQueue> queues = new HashMap<>();
    private final Semaphore wideWindows = DurableQueue.wideWindows();
    private volatile Consumer<Boolean> progress = provenanceWritten -> {};
    private volatile Consumer<Commit> submitted = commit -> {};
    private volatile long lastCommit;
    private long lastSequence;

    private Repository(KeyValueStore store, ContentStore content) {
        this.store = store;
        this.content = content;
        this.committer = new Committer(store, content, this::written, this::durable);
        this.outbox = new Outbox(this, store);
    }

    /** Recovers whatever is durable. */
    public static Repository open(Storage storage, long segmentBytes, Log log) {
        // A few open segments must not fill a small disk.
        long fitting = Math.max(LEAST_SEGMENT_BYTES, storage.smallestDisk(Disk.CONTENT) / SEGMENTS_IN_SMALL_DISK);
        ContentStore content = new ContentStore(storage.segments(), Math.min(segmentBytes, fitting), log);
        KeyValueStore store = storage.openQueues();
        try {
            Repository repository = new Repository(store, content);
            repository.recover();
            return repository;
        } catch (RuntimeException e) {
            store.close();
            throw e;
        }
    }

    /** Starts a commit that keeps so many bytes of new content in the heap. */
    public Commit begin(long heapBudget) {
        return new Commit(new Scratch(content, heapBudget));
    }

    public StateTables state() {
        return state;
    }

    /** A queue, which is made if need be. The object of a bin lasts only while the bin holds anything. */
    public synchronized DurableQueue queue(QueueName name) {
        return queues.computeIfAbsent(name, key -> new DurableQueue(key, store, content, wideWindows, lastSequence));
    }

    /** The queues that hold anything. */
    public synchronized List<DurableQueue> queues() {
        return queues.values().stream().filter(queue -> queue.count() > 0).toList();
    }

    /**
     * Takes the oldest entries of several queues, up to both limits but at least one.
     *
     * @param newestCommit entries of later commits are left
     */
    public synchronized List<Entry> take(List<DurableQueue> from, int maxCount, long maxBytes, long newestCommit) {
        return take(from, maxCount, maxBytes, newestCommit, true);
    }

    /** @param onlyFresh whether to stop at an expired entry, which is left for {@link QueueRules} */
    private List<Entry> take(
            List<DurableQueue> from, int maxCount, long maxBytes, long newestCommit, boolean onlyFresh) {
        List<Entry> taken = new ArrayList<>();
        long bytes = 0;
        while (taken.size() < maxCount) {
            Entry oldest = oldest(from, newestCommit).orElse(null);
            if (oldest == null || (!taken.isEmpty() && oldest.item().content().size() > maxBytes - bytes)) {
                break;
            }
            DurableQueue queue = queue(oldest.queue());
            if (onlyFresh && queue.millisLeft(oldest) <= 0) {
                break;
            }
            queue.pop();
            bytes += oldest.item().content().size();
            taken.add(oldest);
        }
        return taken;
    }

    /** Takes from one queue, once all that was committed to it is durable. */
    public List<Entry> takeDurable(QueueName name, int maxCount) {
        awaitDurable();
        synchronized (this) {
            DurableQueue queue = queues.get(name);
            return queue == null ? List.of() : take(List.of(queue), maxCount, Long.MAX_VALUE, Long.MAX_VALUE, false);
        }
    }

    public synchronized boolean canTake(List<DurableQueue> from, long newestCommit) {
        return oldest(from, newestCommit).isPresent();
    }

    /** Takes entries whose penalty has ended. Their removal must be submitted before the next call. */
    public synchronized List<Entry> takeDue(DurableQueue penalties, long nowMillis) {
        boolean ready = penalties.nextDue() <= nowMillis && penalties.lastRemoval() <= committer.durable();
        return ready ? penalties.takeDue(nowMillis) : List.of();
    }

    /** Gives a commit its place in the order, and makes it visible. It never waits for the disk. */
    public void submit(Commit commit) {
        commit.prepare();
        Pending pending;
        synchronized (this) {
            committer.requireRunning();
            pending = apply(commit, lastCommit + 1);
            lastCommit = pending.number();
            committer.add(pending);
            submitted.accept(commit);
        }
        pending.queues().forEach(DurableQueue::notifyListener);
    }

    /** Returns what a commit has taken to the head of its queues. */
    public void rollback(Commit commit) {
        Set<DurableQueue> changed = new LinkedHashSet<>();
        synchronized (this) {
            for (Entry entry : commit.taken) {
                DurableQueue queue = queue(entry.queue());
                queue.giveBack(entry);
                changed.add(queue);
            }
        }
        commit.scratch.release();
        changed.forEach(DurableQueue::notifyListener);
    }

    public long durableCommit() {
        return committer.durable();
    }

    public boolean hasPending() {
        return committer.durable() < lastCommit;
    }

    /** Waits until every commit so far is durable. */
    public void awaitDurable() {
        committer.awaitDurable(lastCommit);
    }

    /** Whether so much is pending that no more work should start. */
    public boolean isBacklogged() {
        return committer.isBacklogged();
    }

    /** Whether there has been a backlog since the last call, in which case work may be waiting to start. */
    public boolean takeBacklogged() {
        return committer.takeBacklogged();
    }

    /** False once a write has failed or commits are refused. */
    public boolean isRunning() {
        return committer.isRunning();
    }

    /** Drops the pending commits and fails all later ones. Reading still works. */
    public void refuseCommits() {
        committer.refuse();
    }

    public void awaitRoom() {
        committer.awaitRoom();
    }

    /** Sets what is called after each group of commits is durable, with whether it added to the outbox. */
    public void onProgress(Consumer<Boolean> listener) {
        progress = listener;
    }

    /** Sets what sees each commit as it takes effect, under the lock. */
    void onSubmit(Consumer<Commit> listener) {
        submitted = listener;
    }

    /** Completes when a write or sync has failed. The repository is then of no further use. */
    public CompletableFuture<StorageException> failure() {
        return committer.failed();
    }

    public Outbox outbox() {
        return outbox;
    }

    public ContentStore content() {
        return content;
    }

    /** How many bytes of each segment FlowFiles need, by a store that need not be recovered. */
    public static Map<Long, Long> liveBytes(KeyValueStore store) {
        Map<Long, Long> live = new HashMap<>();
        usage(store).forEach(usage -> live.put(usage.segment(), usage.liveBytes()));
        return live;
    }

    /** Drops the commits that are still pending. A clean stop waits for them first. */
    @Override
    public void close() {
        committer.stop();
        content.close();
        store.close();
    }

    private synchronized void recover() {
        long[] firstUnusedSegment = {1};
        store.scan(Keys.HEAD, (key, value) -> {
            Decoder head = new Decoder(value);
            long version = head.number();
            if (version > Keys.FORMAT_VERSION) {
                throw new RefusedException(
                        "The data folder is in format " + version + ", but this Millrace reads up to format "
                                + Keys.FORMAT_VERSION + ". Use the newer release that wrote it.");
            }
            lastCommit = head.number();
            lastSequence = head.number();
            firstUnusedSegment[0] = head.number();
            return false;
        });
        QueueSizes.scan(store, (name, count, bytes) -> queue(name).restore(count, bytes, lastSequence));
        store.scan(Keys.STATE, (key, value) -> {
            state.apply(Keys.stateOf(key), Optional.of(new String(value, UTF_8)));
            return true;
        });
        content.recover(usage(store), firstUnusedSegment[0]);
        committer.start(lastCommit);
    }

    private static List<ContentStore.Usage> usage(KeyValueStore store) {
        List<ContentStore.Usage> segments = new ArrayList<>();
        store.scan(Keys.SEGMENTS, (key, value) -> {
            Decoder usage = new Decoder(value);
            return segments.add(new ContentStore.Usage(Keys.numberOf(key), usage.number(), usage.number()));
        });
        return segments;
    }

    private Optional<Entry> oldest(List<DurableQueue> from, long newestCommit) {
        Entry oldest = null;
        DurableQueue holder = null;
        for (DurableQueue queue : from) {
            Entry head = queue.peek();
            if (head != null && (oldest == null || holder == null || queue.precedes(head, holder, oldest))) {
                oldest = head;
                holder = queue;
            }
        }
        return oldest != null && oldest.commit() <= newestCommit ? Optional.of(oldest) : Optional.empty();
    }

    private Pending apply(Commit commit, long number) {
        List<Slices> adding = new ArrayList<>();
        List<Slices> removing = new ArrayList<>();
        List<Change> changes = new ArrayList<>();
        commit.additions.forEach(each -> adding.add(each.item().content()));
        commit.taken.forEach(each -> removing.add(each.item().content()));
        if (commit.relocation != null) {
            commit.relocation.apply(adding, removing, changes);
        }
        // The only step that can refuse a commit, so it comes before any change.
        List<ContentStore.Usage> segments = content.book(number, adding, removing);

        Set<DurableQueue> touched = new LinkedHashSet<>();
        List<Change> insertions = new ArrayList<>();
        List<Entry> added = new ArrayList<>();
        for (Entry entry : commit.taken) {
            DurableQueue queue = queue(entry.queue());
            queue.removed(entry, number);
            changes.add(new Change(queue.key(entry), null));
            touched.add(queue);
        }
        for (Commit.Addition each : commit.additions) {
            DurableQueue queue = queue(each.queue());
            Entry entry = new Entry(
                    each.queue(),
                    each.rank(),
                    ++lastSequence,
                    number,
                    each.queuedMillis(),
                    each.retries(),
                    each.item());
            queue.added(entry, each.record().length);
            insertions.add(new Change(queue.key(entry), each.record()));
            added.add(entry);
            touched.add(queue);
        }
        for (DurableQueue queue : touched) {
            changes.add(pair(Keys.queueSize(queue.name()), queue.count(), queue.bytes()));
        }
        for (ContentStore.Usage usage : segments) {
            changes.add(pair(Keys.segment(usage.segment()), usage.liveBytes(), usage.neededLength()));
        }
        commit.state.forEach((key, value) -> {
            state.apply(key, value);
            changes.add(new Change(
                    Keys.state(key), value.map(text -> text.getBytes(UTF_8)).orElse(null)));
        });
        commit.movedOutbox.forEach(moved -> changes.add(new Change(Keys.outbox(moved), null)));
        if (commit.provenance != null) {
            insertions.add(new Change(Keys.outbox(number), commit.provenance));
        }
        Encoder head = new Encoder().number(Keys.FORMAT_VERSION).number(number).number(lastSequence);
        changes.add(new Change(Keys.HEAD, head.number(content.firstUnusedId()).toBytes()));
        return new Pending(
                number, commit, added, touched, segments, insertions, changes, size(insertions) + size(changes));
    }

    private void written(List<Pending> group) {
        synchronized (this) {
            for (Pending pending : group) {
                pending.added().forEach(entry -> queue(entry.queue()).addedDurably(entry));
                Optional.ofNullable(pending.commit().relocation).ifPresent(Relocation::written);
            }
            long written = group.get(group.size() - 1).number();
            for (Pending pending : group) {
                for (DurableQueue queue : pending.queues()) {
                    if (queue.name().kind() == QueueName.Kind.BIN
                            && queue.count() == 0
                            && queue.lastRemoval() <= written) {
                        queues.remove(queue.name(), queue);
                    }
                }
            }
        }
        group.forEach(pending -> pending.commit().whenDurable.forEach(Runnable::run));
    }

    private void durable(List<Pending> group) {
        Set<DurableQueue> changed = new LinkedHashSet<>();
        group.forEach(pending -> changed.addAll(pending.queues()));
        changed.forEach(DurableQueue::notifyListener);
        progress.accept(group.stream().anyMatch(pending -> pending.commit().provenance != null));
        content.reclaim(
                group.get(group.size() - 1).number(),
                group.stream().flatMap(pending -> pending.segments().stream()).toList());
        group.forEach(pending -> pending.commit().scratch.release());
    }

    /** Two numbers under a key, which goes when the first is 0. */
    private static Change pair(byte[] key, long first, long second) {
        return new Change(
                key,
                first == 0 ? null : new Encoder().number(first).number(second).toBytes());
    }

    private static long size(List<Change> changes) {
        long bytes = 0;
        for (Change change : changes) {
            byte[] value = change.value();
            bytes += change.key().length + (value == null ? 0 : value.length);
        }
        return bytes;
    }
}
