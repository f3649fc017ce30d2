package dev.millrace.engine.provenance;

import dev.millrace.engine.storage.Disk;
import dev.millrace.engine.storage.History;
import dev.millrace.engine.storage.Storage;
import dev.millrace.engine.store.Outbox;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Drops the oldest events. A drop rewrites a file, so each takes a little more than it must. */
record Retention(Storage storage, History events, Supplier<EventIndex> index) {
    private static final int SHARE_OF_DISK = 5;
    private static final int TENTH = 10;
    private static final int AGE_SLACK = 20;
    private static final int FAR = 4;

    /**
     * @param knownBytes the last result, if no event has been added since. Only the index can then have grown, and it is
     *     smaller than its events, so a store that is far from its limit is not measured again
     * @return the most that the store had on disk
     */
    long apply(Instant now, long knownBytes) {
        Duration maxAge = storage.settings().provenance().maxAge();
        if (firstKept(value -> isOlder(value, now, maxAge.plus(maxAge.dividedBy(AGE_SLACK))), 1) > 0) {
            dropBefore(firstKept(value -> isOlder(value, now, maxAge), Long.MAX_VALUE));
        }
        long limit = Math.min(
                storage.settings().provenance().maxSize().bytes(),
                storage.smallestDisk(Disk.PROVENANCE) / SHARE_OF_DISK);
        long bytes = knownBytes < limit / FAR ? knownBytes : storage.provenanceBytes();
        if (bytes > limit) {
            events.flush();
            index.get().flush();
            shrinkTo(limit - limit / TENTH);
        }
        return bytes;
    }

    /** Events take less on disk than their length, so this goes by their length and looks again. */
    private void shrinkTo(long goal) {
        for (long bytes = storage.provenanceBytes(); bytes > goal; bytes = storage.provenanceBytes()) {
            long commit = firstKept(value -> true, bytes - goal + goal / TENTH);
            if (commit == 0) {
                return;
            }
            dropBefore(commit);
        }
    }

    /** The commit after the oldest ones that may go, which end once they have so many bytes. With none it is 0. */
    private long firstKept(Predicate<byte[]> mayGo, long bytes) {
        long[] commit = {0};
        long[] left = {bytes};
        events.scan(Outbox.prefix(), (key, value) -> {
            if (!mayGo.test(value)) {
                return false;
            }
            commit[0] = Outbox.commitOf(key) + 1;
            left[0] -= value.length;
            return left[0] > 0;
        });
        return commit[0];
    }

    private void dropBefore(long commit) {
        events.drop(Outbox.prefix(), Outbox.key(commit));
        index.get().dropBefore(commit);
    }

    private static boolean isOlder(byte[] value, Instant now, Duration age) {
        return Duration.ofMillis(now.toEpochMilli() - EventCodec.timeOf(value)).compareTo(age) > 0;
    }
}
