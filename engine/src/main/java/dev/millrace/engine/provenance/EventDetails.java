package dev.millrace.engine.provenance;

import org.jspecify.annotations.Nullable;

/**
 * An event, and what can be done with its content.
 *
 * @param input the content that the processor was given
 * @param output the content after the event
 * @param storedInput if either side lay between fused steps: the event of the chain's step whose input is stored, to
 *     be viewed and replayed instead
 * @param replay says where a replay would go, or why there can be none
 */
public record EventDetails(
        StoredEvent event,
        Side input,
        Side output,
        @Nullable StoredEvent storedInput,
        boolean replayable,
        String replay) {

    /**
     * The content on one side of an event.
     *
     * @param note why it cannot be had, or the empty text
     */
    public record Side(Availability availability, long size, String note) {}

    /** Whether content can be read. */
    public enum Availability {
        AVAILABLE,
        /** It passed between fused steps, and never reached the disk. */
        FUSED,
        /** It, or the event that says where it is, has been deleted. */
        EXPIRED,
        /** The event has no such side, as a source has no input. */
        NONE
    }
}
