package dev.millrace.engine.provenance;

import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What events must have to be found. Texts match exactly, and what is null matches all.
 *
 * @param from the earliest time
 * @param to the time before which they lie
 * @param filename the attribute {@code filename}, or the name of a file that was read or written
 * @param attributes values after the event; those that are not indexed make the search slower
 * @param before the {@link EventPage#next()} of the page before
 */
public record EventQuery(
        @Nullable Instant from,
        @Nullable Instant to,
        @Nullable String processor,
        Event.@Nullable Type type,
        @Nullable String filename,
        @Nullable UUID flowFile,
        Map<String, String> attributes,
        @Nullable String before,
        int limit) {
    public static final int DEFAULT_LIMIT = 100;
    public static final int MAX_LIMIT = 1000;

    /** The newest events. */
    public static final EventQuery ALL =
            new EventQuery(null, null, null, null, null, null, Map.of(), null, DEFAULT_LIMIT);

    public EventQuery {
        if (limit < 1 || limit > MAX_LIMIT) {
            throw ProvenanceException.invalid("'limit' must be from 1 to " + MAX_LIMIT + ", but is " + limit + ".");
        }
        if (from != null && to != null && to.isBefore(from)) {
            throw ProvenanceException.invalid("'to' (" + to + ") lies before 'from' (" + from + "). Swap them.");
        }
        attributes = Map.copyOf(attributes);
    }

    public EventQuery between(Instant earliest, Instant end) {
        return new EventQuery(earliest, end, processor, type, filename, flowFile, attributes, before, limit);
    }

    public EventQuery at(String path) {
        return new EventQuery(from, to, path, type, filename, flowFile, attributes, before, limit);
    }

    public EventQuery ofType(Event.Type only) {
        return new EventQuery(from, to, processor, only, filename, flowFile, attributes, before, limit);
    }

    public EventQuery ofFile(String name) {
        return new EventQuery(from, to, processor, type, name, flowFile, attributes, before, limit);
    }

    public EventQuery of(UUID id) {
        return new EventQuery(from, to, processor, type, filename, id, attributes, before, limit);
    }

    public EventQuery having(Map<String, String> values) {
        return new EventQuery(from, to, processor, type, filename, flowFile, values, before, limit);
    }

    public EventQuery page(@Nullable String next, int size) {
        return new EventQuery(from, to, processor, type, filename, flowFile, attributes, next, size);
    }
}
