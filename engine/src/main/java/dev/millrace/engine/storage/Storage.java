package dev.millrace.engine.storage;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The engine's only way to the disk. Tests put a version behind it that can lose power. */
public interface Storage {
    /** Opens the store of queues and state, with exactly the writes that are durable. */
    KeyValueStore openQueues();

    History openProvenance();

    /** Opens the index of provenance, which can always be made again from the events. */
    History openProvenanceIndex();

    /** What provenance and its index take on disk. */
    long provenanceBytes();

    SegmentFiles segments();

    /** The settings as they are now. */
    StorageSettings settings();

    /** The disks that new data goes to. */
    List<Disk> disks();

    /** Deletes archived content from the disks that are short of room. It takes a moment at most. */
    void makeRoom();

    /** Brings the archive within all its limits, however long that takes. */
    void trimArchive();

    /** Measures the folders, given how many bytes of each segment FlowFiles need. */
    DiskUse measure(Map<Long, Long> liveBytes, Path logs);

    /** Whether sources must wait: the reserve is reached under the queues, or under every content folder. */
    default boolean isNearlyFull() {
        boolean roomForContent = false;
        for (Disk disk : disks()) {
            if (disk.holds().equals(Disk.QUEUES) && disk.nearlyFull()) {
                return true;
            }
            roomForContent |= disk.holds().equals(Disk.CONTENT) && !disk.nearlyFull();
        }
        return !roomForContent;
    }

    /** The size of the smallest disk that holds that part. */
    default long smallestDisk(String holds) {
        return disks().stream()
                .filter(disk -> disk.holds().equals(holds))
                .mapToLong(Disk::totalBytes)
                .min()
                .orElse(0);
    }
}
