package dev.millrace.engine.storage;

import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Adds up files as {@code du} does, each one once, while they may come and go. */
final class DiskSurvey {
    /** Java does not tell how many blocks a file has. This is their size on all common file systems. */
    private static final int BLOCK_BYTES = 4096;

    private final Set<Path> counted = new HashSet<>();

    static DiskUse measure(Layout layout, StorageSettings settings, Map<Long, Long> liveBytes, Path logs) {
        DiskSurvey survey = new DiskSurvey();
        long queued = 0;
        long pinned = 0;
        long archived = 0;
        long other = 0;
        try {
            for (Path path : layout.allContent()) {
                ContentFolder folder = new ContentFolder(path);
                for (Map.Entry<Long, Path> segment : folder.liveSegments().entrySet()) {
                    long bytes = survey.bytesOf(segment.getValue());
                    // Clones share their bytes, and so may need more than the segment has.
                    long live = Math.min(bytes, liveBytes.getOrDefault(segment.getKey(), 0L));
                    queued += live;
                    pinned += live > 0 ? bytes - live : 0;
                    archived += live > 0 ? 0 : bytes;
                }
                for (Path segment : folder.archivedSegments().values()) {
                    archived += survey.bytesOf(segment);
                }
                other += survey.bytesOf(path);
            }
            long provenance = survey.bytesOf(layout.provenance());
            long state = survey.bytesOf(layout.queues());
            boolean logsHoldAll = layout.root().startsWith(logs.toAbsolutePath().normalize());
            long logBytes = logsHoldAll ? 0 : survey.bytesOf(logs);
            other += survey.bytesOf(layout.root());
            return new DiskUse(queued, archived, pinned, provenance, state, logBytes, other, layout.disks(settings));
        } catch (IOException e) {
            throw new StorageException("Cannot measure " + layout.root(), e);
        }
    }

    /** The bytes of a file or a tree, less all that this survey has counted before. */
    long bytesOf(Path tree) throws IOException {
        Path real;
        try {
            real = tree.toRealPath();
        } catch (NoSuchFileException gone) {
            return 0;
        }
        long[] bytes = {0};
        Files.walkFileTree(real, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes facts) {
                if (counted.contains(folder)) {
                    return FileVisitResult.SKIP_SUBTREE;
                }
                bytes[0] += facts.size() / BLOCK_BYTES * BLOCK_BYTES;
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes facts) {
                if (facts.isRegularFile() && !counted.contains(file)) {
                    bytes[0] += (facts.size() + BLOCK_BYTES - 1) / BLOCK_BYTES * BLOCK_BYTES;
                }
                return FileVisitResult.CONTINUE;
            }

            /** It has gone since the listing, or is closed to this user, as {@code lost+found} is. */
            @Override
            public FileVisitResult visitFileFailed(Path file, IOException e) {
                return FileVisitResult.CONTINUE;
            }
        });
        counted.add(real);
        return bytes[0];
    }
}
