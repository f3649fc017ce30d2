package dev.millrace.cli;

import java.io.File;
import java.nio.file.Path;
import java.time.Duration;

/** Notices that a file has changed and then come to rest, so that a half-written one is not read. */
final class FileChanges {
    private static final long REST = Duration.ofSeconds(1).toNanos();

    private Stamp reported;
    private Stamp seen;
    private long seenAt = System.nanoTime();

    private record Stamp(long modified, long size) {}

    FileChanges(Path path) {
        File file = path.toFile();
        seen = new Stamp(file.lastModified(), file.length());
        reported = seen;
    }

    /** True once for each change. A file that is gone has not changed, and another file has. */
    boolean poll(Path path) {
        File file = path.toFile();
        Stamp now = new Stamp(file.lastModified(), file.length());
        if (!now.equals(seen)) {
            seen = now;
            seenAt = System.nanoTime();
        }
        if (seen.equals(reported) || !file.isFile() || System.nanoTime() - seenAt < REST) {
            return false;
        }
        reported = seen;
        return true;
    }
}
