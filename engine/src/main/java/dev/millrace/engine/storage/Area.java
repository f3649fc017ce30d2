package dev.millrace.engine.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/**
 * A folder of RocksDB stores, which can move while they are in use.
 *
 * <p>Invariant: the folder that the {@link Layout} names is whole. A move closes the stores, copies and syncs their
 * files, changes the layout, and only then deletes the old files. A crash before the change leaves a copy that is marked
 * as unfinished, which the next attempt replaces. A crash after it leaves old files that nothing reads.
 */
final class Area {
    private static final String UNFINISHED = ".unfinished-copy";
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final int ATTEMPT_MILLIS = 100;

    /** Calls share it. A call into a closed RocksDB would take the whole JVM down. */
    final ReadWriteLock lock = new ReentrantReadWriteLock();

    /** Guarded by the write lock. */
    final List<RocksStore> stores = new ArrayList<>();

    private volatile Path folder;

    /** Makes the new place the one that counts. */
    interface Switch {
        void run() throws IOException;
    }

    Area(Path folder) {
        this.folder = folder;
    }

    /** The area in a folder that the layout names, and that is therefore no unfinished copy. */
    static Area in(Path folder) throws IOException {
        Trees.createDurably(folder);
        if (Files.deleteIfExists(folder.resolve(UNFINISHED))) {
            Trees.sync(folder);
        }
        return new Area(folder);
    }

    Path folder() {
        return folder;
    }

    /** Refuses a target that holds anything but an unfinished copy. */
    void requireVacant(Path target) throws IOException {
        if (!target.equals(folder)
                && Files.isDirectory(target)
                && !Files.exists(target.resolve(UNFINISHED))
                && (!data(target).isEmpty() || Files.isSameFile(target, folder))) {
            throw new RefusedException(
                    "Cannot move " + folder + " to " + target + ", which holds files. Move those away first.");
        }
    }

    /** Calls on the stores wait meanwhile. */
    void moveTo(Path target, Switch change) throws IOException {
        Path source = folder;
        if (target.equals(source)) {
            return;
        }
        exclude();
        try {
            stores.forEach(RocksStore::suspend);
            copy(target);
            change.run();
            folder = target;
        } finally {
            stores.forEach(RocksStore::resume);
            lock.writeLock().unlock();
        }
        Files.delete(target.resolve(UNFINISHED));
        Trees.sync(target);
        clear(source);
    }

    private void copy(Path target) throws IOException {
        Trees.createDurably(target);
        Files.write(target.resolve(UNFINISHED), new byte[0]);
        Trees.sync(target);
        clear(target);
        try {
            for (Path entry : data(folder)) {
                Trees.copyInto(target, entry);
            }
            Trees.sync(target);
        } catch (IOException e) {
            clear(target);
            Files.delete(target.resolve(UNFINISHED));
            throw e;
        }
    }

    /** Waiting for the lock keeps new calls out, and a scan may be waiting for one of those. So it waits in short turns. */
    private void exclude() throws IOException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        try {
            while (!lock.writeLock().tryLock(ATTEMPT_MILLIS, TimeUnit.MILLISECONDS)) {
                if (System.nanoTime() - deadline > 0) {
                    throw new RefusedException(folder + " is being read, and cannot move just now. Try again.");
                }
                TimeUnit.MILLISECONDS.sleep(ATTEMPT_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("interrupted", e);
        }
    }

    private static void clear(Path folder) throws IOException {
        for (Path entry : data(folder)) {
            Trees.delete(entry);
        }
    }

    private static List<Path> data(Path folder) throws IOException {
        List<Path> marks = List.of(folder.resolve(Claims.OWNER), folder.resolve(UNFINISHED));
        return Trees.entries(folder).stream()
                .filter(entry -> !marks.contains(entry))
                .toList();
    }
}
