package dev.millrace.engine.provenance;

import dev.millrace.engine.store.Item;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What one processor did to one FlowFile.
 *
 * @param before the attributes that it, or its first parent, arrived with
 * @param detail the relationship that it went to, or the address outside
 * @param span the part of a file that was received
 */
public record Event(
        Type type,
        String processor,
        Item item,
        Map<String, String> before,
        List<UUID> parents,
        String detail,
        @Nullable Span span) {
    /** The address in the send and the receipt of a FlowFile that crosses a balanced connection. */
    public static final String CROSSING = "cluster";

    public Event(
            Type type, String processor, Item item, Map<String, String> before, List<UUID> parents, String detail) {
        this(type, processor, item, before, parents, detail, null);
    }

    /** A run of bytes in a file. In a compressed file, they are counted after unpacking. */
    public record Span(long offset, long length) {}

    /** The kinds of event, under NiFi's names. The order is part of the stored format. */
    public enum Type {
        CREATE,
        RECEIVE,
        FORK,
        JOIN,
        CLONE,
        ROUTE,
        ATTRIBUTES_MODIFIED,
        CONTENT_MODIFIED,
        SEND,
        DROP,
        REPLAY
    }
}
