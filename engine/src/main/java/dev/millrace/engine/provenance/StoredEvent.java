package dev.millrace.engine.provenance;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An {@link Event} as it is read back.
 *
 * @param id the number of its commit and its place there, such as {@code 1207-3}
 * @param detail the relationship that the FlowFile went to, or the address outside
 * @param contentStored false between fused steps, whose content never reached the disk
 * @param span the part of a file that was received, if the source recorded it
 */
public record StoredEvent(
        String id,
        Instant time,
        Event.Type type,
        String processor,
        UUID flowFile,
        UUID origin,
        List<UUID> parents,
        String detail,
        Map<String, String> before,
        Map<String, String> after,
        long size,
        boolean contentStored,
        Event.@Nullable Span span) {}
