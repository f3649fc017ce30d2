package dev.millrace.engine.storage;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * The segments that no FlowFile needs, kept for provenance while there is room.
 *
 * <p>Nothing depends on an archived segment, so nothing here is synced, and nobody ever waits for room in the archive:
 * whoever needs room deletes the oldest segment. Files are deleted outside the lock, so that a long trim holds up no one.
 */
final class SegmentArchive {
    private static final Comparator<Kept> OLDEST_FIRST =
            Comparator.comparingLong(Kept::sinceMillis).thenComparing(Kept::file);

    private final Supplier<StorageSettings> settings;
    private final Map<ContentFolder, Shelf> shelves = new HashMap<>();

    private record Kept(Path file, long bytes, long sinceMillis) {}

    /** What one content folder has archived. */
    private static final class Shelf {
        final Path folder;
        final FileStore disk;
        final Queue<Kept> segments = new PriorityQueue<>(OLDEST_FIRST);
        long bytes;

        Shelf(Path folder) throws IOException {
            this.folder = folder;
            this.disk = Files.getFileStore(folder);
        }

        void add(Kept segment) {
            segments.add(segment);
            bytes += segment.bytes();
        }
    }

    SegmentArchive(Supplier<StorageSettings> settings) {
        this.settings = settings;
    }

    /** Takes account of what a folder's archive holds already. */
    synchronized void adopt(ContentFolder folder) throws IOException {
        for (Path file : folder.archivedSegments().values()) {
            BasicFileAttributes facts = Files.readAttributes(file, BasicFileAttributes.class);
            shelf(folder)
                    .add(new Kept(file, facts.size(), facts.lastModifiedTime().toMillis()));
        }
    }

    /** Moves a segment in, and deletes as much as that took if a limit is passed. The rest is left to {@link #trim}. */
    void add(ContentFolder folder, long id) throws IOException {
        long now = System.currentTimeMillis();
        Kept segment = new Kept(folder.archived(id), Files.size(folder.live(id)), now);
        Files.createDirectories(folder.archive());
        Files.setLastModifiedTime(folder.live(id), FileTime.fromMillis(now));
        synchronized (this) {
            Shelf shelf = shelf(folder);
            Files.move(folder.live(id), segment.file(), ATOMIC_MOVE);
            shelf.add(segment);
        }
        evict(this::isOverALimit, segment.bytes());
    }

    void makeRoom() {
        evict(this::isShortOfRoom, Long.MAX_VALUE);
    }

    void trim() {
        evict(this::isOverALimit, Long.MAX_VALUE);
    }

    /** Forgets a folder, if it has nothing archived. */
    synchronized boolean release(ContentFolder folder) {
        Shelf shelf = shelves.get(folder);
        return shelf == null || (shelf.segments.isEmpty() && shelves.remove(folder, shelf));
    }

    private void evict(Predicate<Shelf> mustShrink, long atMostBytes) {
        for (long freed = 0; freed < atMostBytes; ) {
            Optional<Kept> oldest = takeOldest(mustShrink);
            if (oldest.isEmpty()) {
                return;
            }
            // One that cannot be deleted is found again at the next start, and must not keep the others meanwhile.
            var unused = oldest.get().file().toFile().delete();
            freed += oldest.get().bytes();
        }
    }

    private synchronized Optional<Kept> takeOldest(Predicate<Shelf> mustShrink) {
        Optional<Shelf> chosen = shelves.values().stream()
                .filter(shelf -> !shelf.segments.isEmpty() && mustShrink.test(shelf))
                .min(Comparator.comparing(shelf -> shelf.segments.element(), OLDEST_FIRST));
        return chosen.map(shelf -> {
            Kept oldest = shelf.segments.remove();
            shelf.bytes -= oldest.bytes();
            return oldest;
        });
    }

    /** The archive gives way well before the reserve is reached, so that it never makes a source wait. */
    private boolean isShortOfRoom(Shelf shelf) {
        Disk disk = Disk.under(Disk.CONTENT, shelf.folder, settings.get());
        return disk.usableBytes() < disk.reserveBytes() + disk.reserveBytes() / 2;
    }

    private boolean isOverALimit(Shelf shelf) {
        StorageSettings.Archive limits = settings.get().archive();
        long all = 0;
        long onThisDisk = 0;
        for (Shelf other : shelves.values()) {
            all += other.bytes;
            onThisDisk += other.disk.equals(shelf.disk) ? other.bytes : 0;
        }
        long age = System.currentTimeMillis() - shelf.segments.element().sinceMillis();
        long total = shelf.folder.toFile().getTotalSpace();
        // As df reckons it: the blocks that only root may use count neither as used nor as free.
        long used = total - shelf.folder.toFile().getFreeSpace();
        long usable = shelf.folder.toFile().getUsableSpace();
        return !limits.enabled()
                || age > limits.maxAge().toMillis()
                || all > limits.maxSize().bytes()
                || onThisDisk > limits.maxShare().of(total)
                || used > limits.maxDiskUsage().of(used + usable)
                || isShortOfRoom(shelf);
    }

    private Shelf shelf(ContentFolder folder) throws IOException {
        Shelf shelf = shelves.get(folder);
        if (shelf == null) {
            shelf = new Shelf(folder.path());
            shelves.put(folder, shelf);
        }
        return shelf;
    }
}
