package dev.millrace.engine.provenance;

import dev.millrace.engine.content.ContentStore;
import dev.millrace.engine.content.Slices;
import dev.millrace.engine.storage.Decoder;
import java.util.Optional;
import java.util.UUID;

/** An event with what is not shown of it: the encoded slices of its content, if that was stored. */
record Recorded(EventId id, StoredEvent event, byte[] place) {
    UUID flowFile() {
        return event.flowFile();
    }

    boolean is(Event.Type type) {
        return event.type() == type;
    }

    boolean isBirth() {
        return is(Event.Type.CREATE) || !event.parents().isEmpty();
    }

    /** Whether it tells of the outside world, and so has an address for its detail. */
    boolean isTransfer() {
        return is(Event.Type.RECEIVE) || is(Event.Type.SEND);
    }

    /** Whether it passed the FlowFile on, and so has a relationship for its detail. */
    boolean isPlacing() {
        return !isTransfer() && !is(Event.Type.DROP);
    }

    /** Where the content was. Its segments may have gone since. */
    Optional<Slices> content(ContentStore store) {
        return place.length == 0 ? Optional.empty() : Optional.of(Slices.decode(new Decoder(place), store));
    }
}
