package dev.millrace.engine.provenance;

import dev.millrace.engine.storage.History;
import dev.millrace.engine.store.Outbox;
import java.util.List;
import java.util.Optional;

/**
 * The events as one question sees them. Old ones may be dropped meanwhile, and are then simply not found.
 *
 * @param pages their index, oldest first
 */
record Events(History store, List<Page> pages) {
    Optional<byte[]> valueOf(long commit) {
        byte[][] found = {null};
        store.scan(Outbox.key(commit), (key, value) -> {
            found[0] = value;
            return false;
        });
        return Optional.ofNullable(found[0]);
    }

    List<Recorded> of(long commit) {
        return valueOf(commit).map(value -> EventCodec.decode(commit, value)).orElse(List.of());
    }

    Recorded require(String id) {
        EventId wanted = EventId.parse(id);
        List<Recorded> events = of(wanted.commit());
        if (wanted.index() >= events.size()) {
            throw new ProvenanceException(
                    ProvenanceException.Kind.UNKNOWN, "There is no event " + id + ". It may have expired.");
        }
        return events.get(wanted.index());
    }
}
