package dev.millrace.engine.provenance;

import java.util.UUID;

/** A question to provenance that has no answer. The message is for the one who asked. */
public final class ProvenanceException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final Kind kind;

    /** Why there is no answer. */
    public enum Kind {
        /** The question is malformed. */
        INVALID,
        /** No such event or FlowFile is known. */
        UNKNOWN,
        /** The content has been deleted. */
        EXPIRED,
        /** The event or the flow does not allow it. */
        IMPOSSIBLE
    }

    ProvenanceException(Kind kind, String message) {
        super(message);
        this.kind = kind;
    }

    static ProvenanceException invalid(String message) {
        return new ProvenanceException(Kind.INVALID, message);
    }

    static ProvenanceException unknown(UUID flowFile) {
        return new ProvenanceException(
                Kind.UNKNOWN, "No event of the FlowFile " + flowFile + " is on record. They may have expired.");
    }

    /** Says why a side cannot be had, and where to find what was stored instead. */
    static ProvenanceException unavailable(EventDetails.Side side, Inspection inspection) {
        String instead = inspection
                .storedInput()
                .filter(stored -> side.availability() == EventDetails.Availability.FUSED)
                .map(stored -> " The input of event " + stored.id() + " at '"
                        + stored.event().processor() + "' was stored: view or replay that.")
                .orElse("");
        boolean expired = side.availability() == EventDetails.Availability.EXPIRED;
        return new ProvenanceException(expired ? Kind.EXPIRED : Kind.IMPOSSIBLE, side.note() + instead);
    }

    public Kind kind() {
        return kind;
    }
}
