package dev.millrace.engine.storage;

import java.io.File;
import java.nio.file.Path;

/**
 * The disk under one of a node's folders. Several folders may report the same disk.
 *
 * @param holds {@code queues}, {@code content} or {@code provenance}
 * @param reserveBytes the room that sources leave alone
 */
public record Disk(String holds, String folder, long totalBytes, long usableBytes, long reserveBytes) {
    public static final String QUEUES = "queues";
    public static final String CONTENT = "content";
    public static final String PROVENANCE = "provenance";

    static Disk under(String holds, Path folder, StorageSettings settings) {
        File file = folder.toFile();
        long total = file.getTotalSpace();
        return new Disk(holds, folder.toString(), total, file.getUsableSpace(), settings.reserveOf(total));
    }

    /** Whether less than the reserve is free. */
    public boolean nearlyFull() {
        return usableBytes < reserveBytes;
    }
}
