package dev.millrace.engine.store;

import dev.millrace.engine.content.ContentStore;
import dev.millrace.engine.storage.Decoder;
import dev.millrace.engine.storage.KeyValueStore;
import dev.millrace.engine.storage.StorageException;
import dev.millrace.flow.plan.Queueing;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A queue on disk, with a bounded window of its head in memory.
 *
 * <p>Every entry up to {@code loaded} is in the window or has been taken, and every later one is only in the store or
 * in a pending commit. So reading on from {@code loaded} never meets an entry twice. A queue of penalties has no window,
 * since its entries do not arrive in order. The {@link Repository}'s lock guards all but the sizes.
 *
 * <p>An order other than that of arrival is one of the window alone, which is then larger and is filled when half
 * empty. So the stored form knows no order, and a flow may change it at any time.
 *
 * <p>As far as the heap allows, a few other queues widen their windows too, until those are empty again. A flood of
 * small FlowFiles is then not read back from the store.
 */
public final class DurableQueue {
    private static final int WINDOW_ENTRIES = 1024;
    private static final int WINDOW_BYTES = 1 << 20;
    private static final int WIDE_ENTRIES = 20_000;
    private static final int WIDE_BYTES = 16 << 20;
    private static final long HEAP_FOR_A_WIDE_WINDOW = 512 << 20;
    private static final long SWEEP_MILLIS = 1000;

    private final QueueName name;
    private final byte[] prefix;
    private final KeyValueStore store;
    private final ContentStore content;
    private final Semaphore wideWindows;

    /** By sequence, the entries whose content has moved in a commit that the store does not show yet. */
    private final Map<Long, Entry> relocated = new ConcurrentHashMap<>();

    /** No entry of a higher rank has ever been taken. */
    private long takenRank = -1;

    private Queue<Entry> window = new PriorityQueue<>(Ordering.BY_ARRIVAL);
    private Comparator<Entry> order = Ordering.BY_ARRIVAL;
    private volatile Queueing queueing = Queueing.PLAIN;
    private Clock clock = Clock.systemUTC();
    private long sweptAt;
    private boolean widened;
    private long windowBytes;
    private long loaded;
    private long last;
    private long lastDurable;
    private long lastRemoval;
    private volatile long nextDue = Long.MAX_VALUE;
    private volatile long headSeen;
    private volatile long count;
    private volatile long bytes;
    private volatile Runnable listener = () -> {};

    /** An empty queue, which need not look among the removed entries up to {@code lastSequence}. */
    DurableQueue(QueueName name, KeyValueStore store, ContentStore content, Semaphore wideWindows, long lastSequence) {
        this.name = name;
        this.prefix = Keys.entries(name);
        this.store = store;
        this.content = content;
        this.wideWindows = wideWindows;
        this.loaded = lastSequence;
        this.last = lastSequence;
    }

    /** The permits that the queues of one repository share. */
    static Semaphore wideWindows() {
        return new Semaphore((int) Math.min(16, Runtime.getRuntime().maxMemory() / HEAP_FOR_A_WIDE_WINDOW));
    }

    public QueueName name() {
        return name;
    }

    /** How many FlowFiles it holds, with those that are taken and not yet committed. */
    public long count() {
        return count;
    }

    public long bytes() {
        return bytes;
    }

    /** When the first penalty ends, in epoch milliseconds, as far as durable commits tell. */
    public long nextDue() {
        return nextDue;
    }

    /** When its first durable entry was queued, in epoch milliseconds. That one may be taken and not yet committed. */
    public OptionalLong oldestMillis() {
        List<Entry> head = new ArrayList<>(1);
        try {
            if (count > 0) {
                // From the last head on, so that the marks of removed entries are passed over only once.
                store.scan(prefix, Keys.entry(prefix, 0, headSeen), (key, value) -> !head.add(decode(key, value)));
            }
        } catch (StorageException closedOrFailed) {
            return OptionalLong.empty();
        }
        head.forEach(entry -> headSeen = entry.sequence());
        return head.stream().mapToLong(Entry::queuedMillis).findFirst();
    }

    /** Sets what is called, with no lock held, after the queue has changed or a change has become durable. */
    public void onChange(Runnable action) {
        listener = action;
    }

    /** Visits the durable entries without taking them. */
    public void browse(Predicate<Entry> visitor) {
        store.scan(prefix, (key, value) -> visitor.test(decode(key, value)));
    }

    /** Does the same from a place on. */
    public void browse(long rank, long sequence, Predicate<Entry> visitor) {
        store.scan(prefix, Keys.entry(prefix, rank, sequence), (key, value) -> visitor.test(decode(key, value)));
    }

    /** Whether its FlowFiles have a greatest age. */
    public boolean expires() {
        return queueing.expireAfter().isPresent();
    }

    void follow(Queueing rules, Clock ages) {
        if (rules.equals(queueing)) {
            return;
        }
        queueing = rules;
        clock = ages;
        order = Ordering.of(rules.order());
        Queue<Entry> ordered = new PriorityQueue<>(order);
        ordered.addAll(window);
        window = ordered;
    }

    /** Whether its head goes before that of another queue. Queues of one order are ranked as if they were one. */
    boolean precedes(Entry head, DurableQueue other, Entry otherHead) {
        boolean alike = isOrdered() && queueing.order().equals(other.queueing.order());
        return (alike ? order : Ordering.BY_ARRIVAL).compare(head, otherHead) < 0;
    }

    long millisLeft(Entry entry) {
        Optional<Duration> limit = queueing.expireAfter();
        return limit.isEmpty()
                ? Long.MAX_VALUE
                : entry.item().createdMillis() + limit.get().toMillis() - clock.millis();
    }

    /** The expired entries at the head and, once in a while, those in the rest of the window. */
    List<Entry> takeExpired() {
        List<Entry> expired = new ArrayList<>();
        for (Entry head = peek(); head != null && millisLeft(head) <= 0; head = peek()) {
            expired.add(head);
            pop();
            if (expired.size() == WINDOW_ENTRIES) {
                return expired;
            }
        }
        if (!window.isEmpty() && Math.abs(clock.millis() - sweptAt) >= SWEEP_MILLIS) {
            sweptAt = clock.millis();
            long average = windowBytes / window.size();
            window.removeIf(entry -> millisLeft(entry) <= 0 && expired.add(entry));
            windowBytes = average * window.size();
        }
        return expired;
    }

    private boolean isOrdered() {
        return !queueing.order().isEmpty();
    }

    /** @param part 1 for all of the window, 2 for half of it */
    private boolean isWindowUnder(int part) {
        return (isOrdered() || widened)
                ? window.size() < WIDE_ENTRIES / part && windowBytes < WIDE_BYTES / part
                : window.size() < WINDOW_ENTRIES / part && windowBytes < WINDOW_BYTES / part;
    }

    private boolean widen() {
        if (!widened && !isOrdered()) {
            widened = wideWindows.tryAcquire();
        }
        return isWindowUnder(1);
    }

    private void narrowIfEmpty() {
        if (widened && window.isEmpty()) {
            widened = false;
            wideWindows.release();
        }
    }

    void restore(long storedCount, long storedBytes, long lastSequence) {
        count = storedCount;
        bytes = storedBytes;
        loaded = 0;
        last = lastSequence;
        lastDurable = lastSequence;
        nextDue = 0;
    }

    byte[] key(Entry entry) {
        return Keys.entry(prefix, entry.rank(), entry.sequence());
    }

    void notifyListener() {
        listener.run();
    }

    void added(Entry entry, int recordBytes) {
        resize(1, entry.item().content().size());
        if (name.kind() == QueueName.Kind.INPUT && loaded == last && (isWindowUnder(1) || widen())) {
            window.add(entry);
            windowBytes += recordBytes;
            loaded = entry.sequence();
        }
        last = entry.sequence();
    }

    void addedDurably(Entry entry) {
        lastDurable = entry.sequence();
        nextDue = Math.min(nextDue, entry.rank());
    }

    void removed(Entry entry, long commit) {
        resize(-1, -entry.item().content().size());
        lastRemoval = commit;
        narrowIfEmpty();
    }

    long lastRemoval() {
        return lastRemoval;
    }

    void giveBack(Entry entry) {
        if (name.kind() == QueueName.Kind.PENALTY) {
            nextDue = 0;
        } else {
            window.add(entry);
        }
    }

    /** The first entry that can be had now. */
    @Nullable
    Entry peek() {
        narrowIfEmpty();
        if (loaded < lastDurable && (window.isEmpty() || (isOrdered() && isWindowUnder(2)))) {
            windowBytes = window.isEmpty() ? 0 : windowBytes;
            long before = loaded;
            store.scan(prefix, Keys.entry(prefix, 0, loaded + 1), (key, value) -> {
                Entry entry = decode(key, value);
                window.add(entry);
                windowBytes += value.length;
                loaded = entry.sequence();
                return isWindowUnder(1);
            });
            if (loaded == before) {
                loaded = lastDurable;
            }
        }
        return window.peek();
    }

    void pop() {
        // Records are not kept, so the window's size in bytes shrinks by the average.
        windowBytes -= windowBytes / window.size();
        window.remove();
    }

    /** The entries whose penalty has ended. Earlier removals must be durable, or they would be found again. */
    List<Entry> takeDue(long nowMillis) {
        List<Entry> due = new ArrayList<>();
        nextDue = Long.MAX_VALUE;
        store.scan(prefix, (key, value) -> {
            Entry entry = decode(key, value);
            if (entry.rank() > nowMillis || due.size() == WINDOW_ENTRIES) {
                nextDue = entry.rank();
                return false;
            }
            takenRank = Math.max(takenRank, entry.rank());
            return due.add(entry);
        });
        return due;
    }

    /**
     * Puts new versions in the place of durable entries, and returns the sequences for which it did. An entry that is
     * taken or gone is left out, since whoever took it goes by its old content.
     */
    Set<Long> relocate(Map<Long, Entry> versions) {
        Set<Long> done = new HashSet<>();
        // The object of an emptied bin knows nothing of its successor's entries.
        if (count == 0) {
            return done;
        }
        List<Entry> inWindow = List.copyOf(window);
        window.clear();
        for (Entry entry : inWindow) {
            Entry version = versions.get(entry.sequence());
            window.add(version == null ? entry : version);
            if (version != null) {
                done.add(entry.sequence());
            }
        }
        versions.forEach((sequence, version) -> {
            if (name.kind() == QueueName.Kind.PENALTY ? version.rank() > takenRank : sequence > loaded) {
                relocated.put(sequence, version);
                done.add(sequence);
            }
        });
        return done;
    }

    void relocatedDurably(Set<Long> sequences) {
        sequences.forEach(relocated::remove);
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // Writers hold the repository's lock.
    private void resize(long moreEntries, long moreBytes) {
        count += moreEntries;
        bytes += moreBytes;
    }

    private Entry decode(byte[] key, byte[] value) {
        Decoder place = new Decoder(key, prefix.length);
        Decoder in = new Decoder(value);
        Entry stored =
                new Entry(name, place.fixed(), place.fixed(), 0, in.number(), in.count(), Item.decode(in, content));
        return relocated.isEmpty() ? stored : relocated.getOrDefault(stored.sequence(), stored);
    }
}
