package dev.millrace.engine.content;

import dev.millrace.engine.storage.SegmentFiles;
import org.jspecify.annotations.Nullable;

/** What is known of one segment. {@link ContentStore}'s lock guards it, except where a field says otherwise. */
final class Segment {
    final long id;

    /** Open until the segment is sealed and all that was written to it is synced or abandoned. */
    volatile SegmentFiles.@Nullable Output output;

    /** Belongs to the one appender that has leased the segment. */
    long length;

    /** Belongs to the committer. */
    boolean nameSynced;

    boolean sealed = true;

    /** The bytes that queued FlowFiles refer to, pending commits included. */
    long liveBytes;

    /** How long the file must be for them. */
    long neededLength;

    /** The units of work that have written here, and are neither durable nor rolled back. */
    int writers;

    /** The last commit that changed {@link #liveBytes}. */
    long lastCommit;

    /** When it was last given back, by {@link System#nanoTime()}. */
    long idleSince;

    Segment(long id) {
        this.id = id;
    }
}
