package dev.millrace.engine.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rocksdb.CompactRangeOptions;
import org.rocksdb.CompressionType;
import org.rocksdb.FlushOptions;
import org.rocksdb.InfoLogLevel;
import org.rocksdb.LiveFileMetaData;
import org.rocksdb.NativeLibraryLoader;
import org.rocksdb.Options;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.Slice;
import org.rocksdb.Status;
import org.rocksdb.WriteBatch;
import org.rocksdb.WriteOptions;

/** A key-value store on RocksDB, in an {@link Area}. */
final class RocksStore implements History {
    private static final long MEMTABLE_BYTES = 16 << 20;
    private static final long SMALL_FILE_BYTES = 256 << 10;
    private static final int MOST_SMALL_FILES = 256;

    private static boolean libraryLoaded;

    private final Area area;
    private final String subfolder;
    private final Options options;
    private final WriteOptions synced = new WriteOptions().setSync(true);
    private @Nullable RocksDB open;

    private interface Opener {
        RocksDB open(Options options, String path) throws RocksDBException;
    }

    private interface Call {
        void on(RocksDB db) throws RocksDBException;
    }

    private RocksStore(Area area, String subfolder, Options options) {
        this.area = area;
        this.subfolder = subfolder;
        this.options = options;
    }

    /** Unpacks the native library under a fixed name. In the temporary folder every killed process would leave one. */
    static synchronized void loadLibrary(Path folder) {
        if (libraryLoaded) {
            return;
        }
        try {
            Files.createDirectories(folder);
            NativeLibraryLoader.getInstance().loadLibrary(folder.toString());
        } catch (IOException | UnsatisfiedLinkError e) {
            throw new StorageException(
                    "Cannot load RocksDB's native library from " + folder + ", which needs room and must allow exec",
                    e);
        }
        RocksDB.loadLibrary();
        libraryLoaded = true;
    }

    static RocksStore open(Area area) throws RocksDBException {
        return new RocksStore(area, "", options()).enter(RocksDB::open);
    }

    /** Opens a store as it is now, even while a node has it. Nothing is written to its disk, which may be full. */
    static RocksStore openReadOnly(Area area) {
        try {
            RocksDB.loadLibrary();
            return new RocksStore(area, "", options()).enter(RocksDB::openReadOnly);
        } catch (RocksDBException | UnsatisfiedLinkError e) {
            throw new StorageException("Cannot read " + area.folder(), e);
        }
    }

    /** Files of rising keys never overlap, so RocksDB moves them down its levels without writing them again. */
    static RocksStore openHistory(Area area, String subfolder) {
        Options options = options().setMaxOpenFiles(128).setMaxManifestFileSize(SMALL_FILE_BYTES);
        RocksStore store = new RocksStore(area, subfolder, options);
        try {
            store.enter(RocksDB::open);
        } catch (RocksDBException e) {
            String remedy = isDamage(e) ? ". It is damaged: stop the node and delete the files there" : "";
            throw new StorageException("Cannot open " + store.folder() + remedy, e);
        }
        try {
            store.call("write to", RocksStore::mergeSmallFiles);
        } catch (StorageException e) {
            store.close();
            throw e;
        }
        return store;
    }

    /** Whether the files are at fault, and not the disk's room or health. */
    static boolean isDamage(RocksDBException e) {
        Status status = e.getStatus();
        return status == null
                || status.getCode() != Status.Code.IOError
                || String.valueOf(e.getMessage()).contains("No such file");
    }

    /** How many changes the store has ever taken. */
    long changeCount() {
        long[] count = {0};
        call("read", db -> count[0] = db.getLatestSequenceNumber());
        return count[0];
    }

    @Override
    public void write(Collection<Change> changes) {
        call("write to", db -> {
            try (WriteBatch batch = new WriteBatch()) {
                for (Change change : changes) {
                    byte[] value = change.value();
                    if (value == null) {
                        batch.delete(change.key());
                    } else {
                        batch.put(change.key(), value);
                    }
                }
                db.write(synced, batch);
            }
        });
    }

    @Override
    public void scan(byte[] prefix, byte[] from, Visitor visitor) {
        call("read", db -> {
            // Without the bound, an iterator would wade through the tombstones of the next queue.
            try (Slice bound = new Slice(after(prefix));
                    ReadOptions read =
                            new ReadOptions().setIterateUpperBound(bound).setFillCache(false);
                    RocksIterator entries = db.newIterator(read)) {
                entries.seek(from);
                while (entries.isValid() && visitor.visit(entries.key(), entries.value())) {
                    entries.next();
                }
                entries.status();
            }
        });
    }

    @Override
    public void scanBack(byte[] prefix, byte[] from, Visitor visitor) {
        call("read", db -> {
            try (Slice bound = new Slice(prefix);
                    ReadOptions read =
                            new ReadOptions().setIterateLowerBound(bound).setFillCache(false);
                    RocksIterator entries = db.newIterator(read)) {
                entries.seekForPrev(from);
                while (entries.isValid() && visitor.visit(entries.key(), entries.value())) {
                    entries.prev();
                }
                entries.status();
            }
        });
    }

    @Override
    public void drop(byte[] from, byte[] to) {
        // In one file with the newest keys, the tombstone would overlap all others and have them written again.
        flush();
        call("write to", db -> {
            db.deleteRange(synced, from, to);
            db.deleteFilesInRanges(db.getDefaultColumnFamily(), List.of(from, to), false);
            db.compactRange(from, to);
        });
    }

    @Override
    public void flush() {
        call("write to", db -> {
            try (FlushOptions flush = new FlushOptions().setWaitForFlush(true)) {
                db.flush(flush);
            }
        });
    }

    @Override
    public void close() {
        area.lock.writeLock().lock();
        try {
            area.stores.remove(this);
            suspend();
            synced.close();
            options.close();
        } finally {
            area.lock.writeLock().unlock();
        }
    }

    /** Closes the files. The caller holds the area's write lock. */
    void suspend() {
        if (open != null) {
            open.close();
            open = null;
        }
    }

    /** Opens the files again. If that fails, so does the next call, and its caller recovers as from any fault. */
    void resume() {
        try {
            open = RocksDB.open(options, folder().toString());
        } catch (RocksDBException e) {
            open = null;
        }
    }

    private RocksStore enter(Opener opener) throws RocksDBException {
        area.lock.writeLock().lock();
        try {
            open = opener.open(options, folder().toString());
            area.stores.add(this);
            return this;
        } catch (RocksDBException e) {
            close();
            throw e;
        } finally {
            area.lock.writeLock().unlock();
        }
    }

    private void call(String verb, Call call) {
        area.lock.readLock().lock();
        try {
            if (open == null) {
                throw new StorageException("The store in " + folder() + " is closed.");
            }
            call.on(open);
        } catch (RocksDBException e) {
            throw new StorageException("Cannot " + verb + " " + folder(), e);
        } finally {
            area.lock.readLock().unlock();
        }
    }

    private Path folder() {
        return area.folder().resolve(subfolder);
    }

    /** Every start leaves a file, and nothing else would ever merge those of a job that runs each minute. */
    private static void mergeSmallFiles(RocksDB db) throws RocksDBException {
        List<byte[]> starts = db.getLiveFilesMetaData().stream()
                .filter(file -> file.size() < SMALL_FILE_BYTES)
                .map(LiveFileMetaData::smallestKey)
                .sorted(Arrays::compareUnsigned)
                .toList();
        if (starts.size() > MOST_SMALL_FILES) {
            try (CompactRangeOptions all = new CompactRangeOptions()) {
                all.setBottommostLevelCompaction(CompactRangeOptions.BottommostLevelCompaction.kForce);
                db.compactRange(db.getDefaultColumnFamily(), starts.get(0), starts.get(starts.size() - 1), all);
            }
        }
    }

    private static Options options() {
        return new Options()
                .setCreateIfMissing(true)
                .setWriteBufferSize(MEMTABLE_BYTES)
                .setCompressionType(CompressionType.LZ4_COMPRESSION)
                .setAllowFAllocate(false)
                .setMaxFileOpeningThreads(2)
                .setMaxBgErrorResumeCount(0)
                .setStatsDumpPeriodSec(0)
                .setStatsPersistPeriodSec(0)
                .setInfoLogLevel(InfoLogLevel.WARN_LEVEL)
                .setMaxLogFileSize(1 << 20)
                .setKeepLogFileNum(2);
    }

    /** The least key above all that have the prefix. No prefix consists of 0xFF alone. */
    private static byte[] after(byte[] prefix) {
        int length = prefix.length;
        while (prefix[length - 1] == (byte) 0xFF) {
            length--;
        }
        byte[] bound = Arrays.copyOf(prefix, length);
        bound[length - 1]++;
        return bound;
    }
}
