package dev.millrace.engine.provenance;

import java.util.List;

/**
 * Where the data of a source file went.
 *
 * @param read the addresses of the files of that name that were read
 * @param complete false if it became more FlowFiles than one answer follows
 */
public record Destinations(List<String> read, List<Destination> destinations, boolean complete) {
    /**
     * The FlowFiles that met one fate. A merged one counts whole, with what other files added to it.
     *
     * @param place for SENT the file, table or topic; otherwise the relationship
     * @param event the id of the first such event
     */
    public record Destination(Fate fate, String processor, String place, long flowFiles, long bytes, String event) {}

    /** What became of a FlowFile. */
    public enum Fate {
        SENT,
        /** It ended without being sent, and nothing was made from it. */
        DROPPED,
        /** It has left that processor, or failed there, and has not ended. */
        WAITING
    }
}
