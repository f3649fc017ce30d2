package dev.millrace.engine.provenance;

import java.util.List;
import java.util.UUID;

/** The FlowFiles that a replay has queued, durably. */
public record Replayed(List<Copy> copies) {
    /** A new FlowFile, and the processor that it waits for. */
    public record Copy(UUID flowFile, String processor) {}
}
