package dev.millrace.api;

import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A block of data with its attributes. It is immutable: a change gives a new version with the same id, and counts
 * once that version is routed. Only the engine implements this.
 */
public interface FlowFile {
    UUID id();

    /** The id of the FlowFile that a source made, and from which this one descends. */
    UUID origin();

    /** When this FlowFile was made. */
    Instant created();

    /** When its origin was made. */
    Instant lineageStart();

    /** The stored attributes, in the order of their names. They cannot be changed. */
    Map<String, String> attributes();

    Content content();

    /** A version that has exactly these attributes. */
    FlowFile withOnly(Map<String, String> attributes);

    FlowFile withContent(Content content);

    /**
     * An attribute's value. The names {@code uuid}, {@code fileSize}, {@code entryDate} and {@code lineageStartDate}
     * are not stored, but can be read as if they were.
     */
    default @Nullable String attribute(String name) {
        String stored = attributes().get(name);
        if (stored != null) {
            return stored;
        }
        return switch (name) {
            case "uuid" -> id().toString();
            case "fileSize" -> Long.toString(content().size());
            case "entryDate" -> Long.toString(created().toEpochMilli());
            case "lineageStartDate" -> Long.toString(lineageStart().toEpochMilli());
            default -> null;
        };
    }

    /** A version with these attributes added or replaced. */
    default FlowFile with(Map<String, String> changes) {
        Map<String, String> merged = new HashMap<>(attributes());
        merged.putAll(changes);
        return withOnly(merged);
    }

    default FlowFile with(String name, String value) {
        return with(Map.of(name, value));
    }
}
