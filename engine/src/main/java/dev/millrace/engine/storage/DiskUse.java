package dev.millrace.engine.storage;

import java.util.List;

/**
 * What a node's folders hold, in bytes as {@code du} counts them. Each byte is in exactly one part.
 *
 * @param queued content of FlowFiles in queues, bins and failure queues
 * @param archived content that no FlowFile needs, and that is deleted when room is short
 * @param pinned content that no FlowFile needs, but that shares a segment with some that one does
 * @param state the records of queued FlowFiles, and the processors' state
 * @param other the rest of the data folder, such as RocksDB's library and the flow's revisions
 */
public record DiskUse(
        long queued, long archived, long pinned, long provenance, long state, long logs, long other, List<Disk> disks) {
    public long total() {
        return queued + archived + pinned + provenance + state + logs + other;
    }
}
