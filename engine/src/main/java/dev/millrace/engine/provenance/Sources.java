package dev.millrace.engine.provenance;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a FlowFile, or a file that was written, came from.
 *
 * @param complete false if there are more sources than are listed, or part of the way has expired
 */
public record Sources(List<Source> sources, boolean complete) {
    /**
     * One piece of data that came in.
     *
     * @param address the file, topic or peer, or the empty text for data that a processor made up
     * @param offset where in a file the piece starts, if its source recorded that
     * @param event the id of the event in which it came in
     */
    public record Source(
            String address, @Nullable Long offset, long length, String processor, Instant time, String event) {}
}
