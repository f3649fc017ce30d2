package dev.millrace.engine.store;

import dev.millrace.engine.content.Scratch;
import dev.millrace.engine.content.Slices;
import dev.millrace.engine.storage.Encoder;
import dev.millrace.engine.storage.KeyValueStore.Change;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The part of a commit that points waiting entries of one queue at copies of their content. They keep their places. */
final class Relocation {
    private final DurableQueue queue;
    private final Map<Long, Slices> originals = new HashMap<>();
    private final Map<Long, Entry> versions = new HashMap<>();
    private final Map<Long, Change> records = new HashMap<>();
    private Set<Long> applied = Set.of();

    Relocation(DurableQueue queue) {
        this.queue = queue;
    }

    void add(Entry entry, Slices copy) {
        originals.put(entry.sequence(), entry.item().content());
        versions.put(entry.sequence(), entry.withContent(copy));
    }

    int size() {
        return versions.size();
    }

    /** Does the costly part outside any lock: writes the copies that are still in the heap, and encodes the records. */
    void prepare(Scratch scratch) {
        Map<Slices, Slices> stored = scratch.store(
                versions.values().stream().map(entry -> entry.item().content()).toList());
        versions.replaceAll((sequence, entry) -> entry.withContent(
                stored.getOrDefault(entry.item().content(), entry.item().content())));
        Encoder out = new Encoder();
        versions.forEach((sequence, entry) -> {
            entry.item().encode(out.clear().number(entry.queuedMillis()).number(entry.retries()));
            records.put(sequence, new Change(queue.key(entry), out.toBytes()));
        });
    }

    /** Takes effect in memory, under the repository's lock, for the entries that are still waiting. */
    void apply(List<Slices> adding, List<Slices> removing, List<Change> changes) {
        applied = queue.relocate(versions);
        versions.forEach((sequence, entry) -> {
            if (applied.contains(sequence)) {
                adding.add(entry.item().content());
                removing.add(originals.get(sequence));
                changes.add(records.get(sequence));
            }
        });
    }

    void written() {
        queue.relocatedDurably(applied);
    }

    /** How many entries it has changed. */
    int applied() {
        return applied.size();
    }
}
