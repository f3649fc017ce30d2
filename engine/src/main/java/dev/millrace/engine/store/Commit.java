package dev.millrace.engine.store;

import dev.millrace.engine.content.Scratch;
import dev.millrace.engine.content.Slices;
import dev.millrace.engine.storage.Encoder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One atomic change, built by one thread: FlowFiles taken and queued, state, and provenance. */
public final class Commit {
    final Scratch scratch;
    final List<Entry> taken = new ArrayList<>();
    final List<Addition> additions = new ArrayList<>();
    final Map<StateKey, Optional<String>> state = new LinkedHashMap<>();
    final List<Runnable> whenDurable = new ArrayList<>();
    final List<Long> movedOutbox = new ArrayList<>();
    byte @Nullable [] provenance;

    /** Only compaction has one, and its commits hold nothing else. */
    @Nullable
    Relocation relocation;

    private int prepared;

    /** A FlowFile to queue. Its record is there once the commit is prepared. */
    record Addition(QueueName queue, long rank, long queuedMillis, int retries, Item item, byte[] record) {}

    Commit(Scratch scratch) {
        this.scratch = scratch;
    }

    public Scratch scratch() {
        return scratch;
    }

    /** Removes an entry that was taken from its queue. A rollback returns it. */
    public void remove(Entry entry) {
        taken.add(entry);
    }

    public void add(QueueName queue, Item item) {
        add(queue, item, 0, 0);
    }

    public void add(QueueName queue, Item item, int retries, long rank) {
        additions.add(new Addition(queue, rank, System.currentTimeMillis(), retries, item, new byte[0]));
    }

    /** Sets a value of state, or with none removes it. */
    public void set(StateKey key, Optional<String> value) {
        state.put(key, value);
    }

    public void provenance(byte[] events) {
        provenance = events;
    }

    /** Runs on the committer's thread, so it must be quick and must not throw. */
    public void whenDurable(Runnable action) {
        whenDurable.add(action);
    }

    public boolean changesNothing() {
        return taken.isEmpty() && additions.isEmpty() && state.isEmpty() && movedOutbox.isEmpty() && provenance == null;
    }

    /**
     * Does the costly part outside any lock: writes the content that is still in the heap, and encodes the records.
     *
     * @return the stored form of each content that had to be written
     */
    public Map<Slices, Slices> prepare() {
        List<Addition> fresh = additions.subList(prepared, additions.size());
        Map<Slices, Slices> stored =
                scratch.store(fresh.stream().map(each -> each.item().content()).toList());
        Encoder out = new Encoder();
        fresh.replaceAll(each -> {
            Slices content = stored.get(each.item().content());
            Item item = content == null ? each.item() : each.item().withContent(content);
            item.encode(out.clear().number(each.queuedMillis()).number(each.retries()));
            return new Addition(each.queue(), each.rank(), each.queuedMillis(), each.retries(), item, out.toBytes());
        });
        prepared = additions.size();
        return stored;
    }
}
