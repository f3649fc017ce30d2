package dev.millrace.engine.store;

import dev.millrace.engine.storage.KeyValueStore;
import dev.millrace.engine.storage.KeyValueStore.Change;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The provenance that commits have carried into the store of queues, one value for each commit. */
public final class Outbox {
    private final Repository repository;
    private final KeyValueStore store;

    /** All before this commit has been moved. A scan that began earlier would pass the marks of all those removals. */
    private volatile long firstLeft;

    Outbox(Repository repository, KeyValueStore store) {
        this.repository = repository;
        this.store = store;
    }

    /** What the keys that {@link #move} hands over start with. */
    public static byte[] prefix() {
        return Keys.OUTBOX.clone();
    }

    public static byte[] key(long commit) {
        return Keys.outbox(commit);
    }

    public static long commitOf(byte[] key) {
        return Keys.numberOf(key);
    }

    /**
     * Hands the oldest provenance to a store of its own, and then removes it from here. A crash in between hands it over
     * again, under the same keys.
     *
     * @return how many bytes that was; there may be more only if that is at least the limit
     */
    public long move(Consumer<List<Change>> target, long maxBytes) {
        List<Change> values = new ArrayList<>();
        long[] bytes = {0};
        store.scan(
                Keys.OUTBOX,
                key(firstLeft),
                (key, value) -> values.add(new Change(key, value)) && (bytes[0] += value.length) < maxBytes);
        if (!values.isEmpty()) {
            target.accept(values);
            Commit commit = repository.begin(0);
            values.forEach(value -> commit.movedOutbox.add(commitOf(value.key())));
            repository.submit(commit);
            repository.awaitDurable();
            firstLeft = commitOf(values.get(values.size() - 1).key()) + 1;
        }
        return bytes[0];
    }
}
