package dev.millrace.engine.storage;

import java.io.Closeable;
import java.io.IOException;
import java.util.Map;

/** The append-only files that hold content, by their logical ids. */
public interface SegmentFiles {
    /** The length of every segment that is not retired. */
    Map<Long, Long> list() throws IOException;

    /** Makes an empty segment. Its name survives a power cut only after {@link #syncNames()}. */
    Output create(long id) throws IOException;

    void syncNames() throws IOException;

    /** Reads until the length or the end of the segment, and returns how much that was. A missing one is empty. */
    int read(long id, long position, byte[] into, int offset, int length) throws IOException;

    /** Whether a segment can be read, be it from the archive. */
    boolean exists(long id);

    /** Archives or deletes a segment that no FlowFile needs. It is no longer listed, and may go at any time. */
    void retire(long id) throws IOException;

    void delete(long id) throws IOException;

    /** Where a segment is, for messages. */
    String describe(long id);

    /** The end of a segment. One thread may sync while another appends. */
    interface Output extends Closeable {
        void append(byte[] bytes, int length) throws IOException;

        void sync() throws IOException;
    }
}
