package dev.millrace.engine.storage;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.rocksdb.RocksDBException;

/** Storage on real disks, which one process at a time may use: a folder, and those of its parts that lie elsewhere. */
public final class DataFolder implements Storage, AutoCloseable {
    private static final String INDEX = "index";

    /** Looking at a lock file from the process that holds it would end the lock. */
    private static final Set<Path> OPEN_HERE = ConcurrentHashMap.newKeySet();

    private final Path root;
    private final FileChannel lock;
    private final Claims claims;
    private final Area queues;
    private final Area provenance;
    private final LocalSegmentFiles segments = new LocalSegmentFiles(this::settings);
    private volatile StorageSettings settings = StorageSettings.DEFAULTS;
    private volatile Layout layout;

    private DataFolder(Layout layout, FileChannel lock, Claims claims) throws IOException {
        this.root = layout.root();
        this.layout = layout;
        this.lock = lock;
        this.claims = claims;
        for (Path folder : layout.outside()) {
            claims.resume(folder, layout);
        }
        this.queues = Area.in(layout.queues());
        this.provenance = Area.in(layout.provenance());
        segments.follow(layout);
    }

    /**
     * Makes the folder if need be, and locks it. The lock ends with the process, however that ends. Its parts stay where
     * they are.
     */
    public static DataFolder open(Path folder) {
        Path root = folder.toAbsolutePath().normalize();
        try {
            Trees.createDurably(root);
            FileChannel lock = FileChannel.open(root.resolve("lock"), CREATE, WRITE);
            Claims claims = new Claims();
            try {
                if (!Trees.tryLock(lock)) {
                    throw new RefusedException("The data folder " + root + " is in use by another Millrace process."
                            + " Stop that one, or give this one a folder of its own with --data.");
                }
                DataFolder opened = new DataFolder(Layout.read(root), lock, claims);
                OPEN_HERE.add(root);
                return opened;
            } catch (IOException | RuntimeException e) {
                claims.close();
                lock.close();
                throw e;
            }
        } catch (IOException e) {
            throw new RefusedException(
                    "Cannot use " + root + " as the data folder (" + e + "). Choose another with --data.", e);
        }
    }

    /** Opens a folder, and moves its parts to where the settings want them. */
    public static DataFolder open(Path folder, StorageSettings settings) {
        DataFolder opened = open(folder);
        try {
            opened.configure(settings);
            return opened;
        } catch (RuntimeException e) {
            opened.close();
            throw e;
        }
    }

    /** Whether Millrace has ever run in a folder. */
    public static boolean exists(Path folder) {
        return Files.isDirectory(folder.resolve(Disk.QUEUES)) || Files.exists(folder.resolve(Layout.FILE));
    }

    /** Whether a process has the folder open. */
    public static boolean isInUse(Path folder) {
        Path root = folder.toAbsolutePath().normalize();
        if (OPEN_HERE.contains(root) || !Files.exists(root.resolve("lock"))) {
            return OPEN_HERE.contains(root);
        }
        try (FileChannel lock = FileChannel.open(root.resolve("lock"))) {
            return lock.tryLock(0, Long.MAX_VALUE, true) == null;
        } catch (IOException e) {
            throw new StorageException("Cannot look at the lock of " + root, e);
        }
    }

    /**
     * Measures a folder without locking or changing it.
     *
     * @param liveBytes reads from the store of queues how many bytes of each segment FlowFiles need
     */
    public static DiskUse measure(
            Path folder, StorageSettings settings, Path logs, Function<KeyValueStore, Map<Long, Long>> liveBytes) {
        return DiskSurvey.measure(layoutOf(folder), settings, readQueues(folder, liveBytes), logs);
    }

    /** Reads the store of queues of a folder without locking or changing it. */
    public static <T> T readQueues(Path folder, Function<KeyValueStore, T> reader) {
        try (RocksStore store =
                RocksStore.openReadOnly(new Area(layoutOf(folder).queues()))) {
            return reader.apply(store);
        }
    }

    private static Layout layoutOf(Path folder) {
        try {
            return Layout.read(folder.toAbsolutePath().normalize());
        } catch (IOException e) {
            throw new StorageException("Cannot read " + folder.resolve(Layout.FILE), e);
        }
    }

    /**
     * Applies settings, while a flow runs or not. Folders have moved when this returns, and limits hold within seconds.
     *
     * @throws RefusedException if a folder cannot be used. All data is then whole, and the limits stay as they were
     */
    public synchronized void configure(StorageSettings wanted) {
        try {
            try {
                arrange(wanted.folders());
            } finally {
                claims.keepOnly(layout.outside());
            }
        } catch (IOException e) {
            throw new RefusedException("Cannot use the folders of 'storage.folders' (" + e + ").", e);
        }
        settings = wanted;
    }

    @Override
    public StorageSettings settings() {
        return settings;
    }

    @Override
    public KeyValueStore openQueues() {
        // Even opening takes room, and a full disk is the usual reason for opening again.
        makeRoom();
        RocksStore.loadLibrary(root.resolve("native"));
        return WitnessedStore.open(root, queues);
    }

    @Override
    public History openProvenance() {
        return RocksStore.openHistory(provenance, "");
    }

    @Override
    public History openProvenanceIndex() {
        try {
            return RocksStore.openHistory(provenance, INDEX);
        } catch (StorageException e) {
            if (!(e.getCause() instanceof RocksDBException cause && RocksStore.isDamage(cause))) {
                throw e;
            }
        }
        try {
            Trees.delete(provenance.folder().resolve(INDEX));
        } catch (IOException e) {
            throw new StorageException("Cannot delete the damaged index in " + provenance.folder(), e);
        }
        return RocksStore.openHistory(provenance, INDEX);
    }

    @Override
    public long provenanceBytes() {
        try {
            return new DiskSurvey().bytesOf(provenance.folder());
        } catch (IOException e) {
            throw new StorageException("Cannot measure " + provenance.folder(), e);
        }
    }

    @Override
    public SegmentFiles segments() {
        return segments;
    }

    @Override
    public List<Disk> disks() {
        return layout.disks(settings);
    }

    @Override
    public void makeRoom() {
        segments.archive().makeRoom();
    }

    @Override
    public void trimArchive() {
        segments.archive().trim();
        if (!layout.formerContent().isEmpty()) {
            releaseEmptyFolders();
        }
    }

    @Override
    public DiskUse measure(Map<Long, Long> liveBytes, Path logs) {
        return DiskSurvey.measure(layout, settings, liveBytes, logs);
    }

    @Override
    public synchronized void close() {
        if (lock.isOpen()) {
            OPEN_HERE.remove(root);
        }
        try (lock) {
            claims.close();
        } catch (IOException e) {
            throw new StorageException("Cannot unlock " + root, e);
        }
    }

    /** Every folder is checked and claimed before anything moves. */
    private void arrange(StorageSettings.Folders wanted) throws IOException {
        List<Path> content = new ArrayList<>();
        for (Path parent : wanted.content().isEmpty() ? List.of(root) : wanted.content()) {
            content.add(part(Optional.of(parent), Disk.CONTENT));
        }
        Layout goal = layout.withQueues(part(wanted.queues(), Disk.QUEUES))
                .withProvenance(part(wanted.provenance(), Disk.PROVENANCE))
                .withContent(content.stream().distinct().toList());
        if (goal.equals(layout)) {
            return;
        }
        requireApart(goal);
        if (layout.id().isEmpty()) {
            change(layout.withId());
        }
        for (Path folder : goal.outside()) {
            claims.take(folder, layout);
        }
        queues.requireVacant(goal.queues());
        provenance.requireVacant(goal.provenance());
        queues.moveTo(goal.queues(), () -> change(layout.withQueues(goal.queues())));
        provenance.moveTo(goal.provenance(), () -> change(layout.withProvenance(goal.provenance())));
        change(layout.withContent(goal.content()));
        segments.follow(layout);
    }

    /** Links are resolved, so that two names for one folder are known to be one. */
    private Path part(Optional<Path> parent, String name) throws IOException {
        if (parent.isEmpty()) {
            return root.resolve(name);
        }
        Trees.createDurably(parent.get().toAbsolutePath());
        return (Files.isSameFile(parent.get(), root) ? root : parent.get().toRealPath()).resolve(name);
    }

    /** A part inside another would be deleted when that one moves. */
    private void requireApart(Layout goal) throws IOException {
        Set<Path> all = new HashSet<>(layout.all());
        all.addAll(goal.all());
        all.addAll(List.of(root.resolve(Disk.QUEUES), root.resolve(Disk.PROVENANCE)));
        for (Path outer : all) {
            Path real = Files.exists(outer) ? outer.toRealPath() : outer;
            for (Path inner : goal.outside()) {
                if (inner.startsWith(real) && !inner.equals(outer)) {
                    throw new RefusedException("'storage.folders' would put " + inner + " inside " + outer
                            + ". Choose a folder beside it.");
                }
            }
        }
    }

    private synchronized void releaseEmptyFolders() {
        try {
            for (Path folder : layout.formerContent()) {
                if (segments.release(folder)) {
                    change(layout.without(folder));
                    claims.keepOnly(layout.outside());
                }
            }
        } catch (IOException e) {
            throw new StorageException("Cannot let go of a former content folder", e);
        }
    }

    private void change(Layout next) throws IOException {
        next.write();
        layout = next;
    }
}
