package dev.millrace.engine.run;

import dev.millrace.api.Log;
import dev.millrace.api.settings.DataSize;
import dev.millrace.engine.storage.Disk;
import dev.millrace.engine.storage.Storage;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * The room on the data folder's disks that sources leave alone. Even delivering a FlowFile takes a commit, so on a disk
 * that is quite full the queues could never empty.
 */
final class Reserve {
    private static final long LOG_INTERVAL = Duration.ofMinutes(1).toNanos();

    private final Storage storage;
    private final Log log;
    private final AtomicBoolean reported = new AtomicBoolean();
    private volatile long loggedAt = System.nanoTime() - LOG_INTERVAL;

    Reserve(Storage storage, Log log) {
        this.storage = storage;
        this.log = log;
    }

    /** Whether sources must wait. They never wait for room that the archive can give. */
    boolean isReached() {
        boolean reached = storage.isNearlyFull();
        if (reached) {
            storage.makeRoom();
            reached = storage.isNearlyFull();
        }
        if (reached && System.nanoTime() - loggedAt >= LOG_INTERVAL) {
            loggedAt = System.nanoTime();
            reported.set(true);
            storage.disks().stream().filter(Disk::nearlyFull).findFirst().ifPresent(this::warn);
        } else if (!reached && reported.getAndSet(false)) {
            log.info("There is room on the disk again, so sources go on.");
        }
        return reached;
    }

    private void warn(Disk disk) {
        log.warn("The disk of " + disk.folder() + " has less than " + new DataSize(disk.reserveBytes()).rounded()
                + " free, so sources wait. They go on by themselves once the queues have drained or room is made.");
    }
}
