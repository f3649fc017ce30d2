package dev.millrace.engine;

import dev.millrace.engine.storage.Disk;
import dev.millrace.engine.storage.DiskUse;
import dev.millrace.engine.storage.History;
import dev.millrace.engine.storage.KeyValueStore;
import dev.millrace.engine.storage.SegmentFiles;
import dev.millrace.engine.storage.Storage;
import dev.millrace.engine.storage.StorageException;
import dev.millrace.engine.storage.StorageSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** Storage in memory that keeps only what a real disk promises to keep, and fails when told to. */
final class FaultyDisk implements Storage, SegmentFiles {
    enum Fault {
        /** An append stores only a part of its bytes. */
        TORN_WRITE,
        /** A sync fails and its bytes are gone, though a later sync of that file succeeds, as on Linux. */
        FAILED_SYNC,
        /** A batch is reported as failed, whether it was stored or not. */
        FAILED_BATCH,
        /** Everything fails until the power is back, and what was not synced may be gone. */
        POWER_CUT
    }

    final Set<Fault> happened = EnumSet.noneOf(Fault.class);

    final AtomicInteger looksAtRoom = new AtomicInteger();
    volatile long usableBytes = Long.MAX_VALUE;

    private final Random random;
    private final NavigableMap<byte[], byte[]> queues = new TreeMap<>(Arrays::compareUnsigned);
    private final NavigableMap<byte[], byte[]> provenance = new TreeMap<>(Arrays::compareUnsigned);
    private final NavigableMap<byte[], byte[]> index = new TreeMap<>(Arrays::compareUnsigned);
    private final Map<Long, File> archive = new HashMap<>();
    private Map<Long, File> files = new HashMap<>();
    private Map<Long, File> syncedNames = new HashMap<>();
    private Fault armed;
    private int countdown;
    private boolean dark;

    private static final class File {
        byte[] bytes = new byte[0];
        int synced;
    }

    FaultyDisk(long seed) {
        random = new Random(seed);
    }

    @Override
    public StorageSettings settings() {
        return StorageSettings.DEFAULTS;
    }

    @Override
    public List<Disk> disks() {
        looksAtRoom.incrementAndGet();
        long reserve = settings().reserveOf(Long.MAX_VALUE);
        return Stream.of(Disk.QUEUES, Disk.CONTENT, Disk.PROVENANCE)
                .map(holds -> new Disk(holds, holds, Long.MAX_VALUE, usableBytes, reserve))
                .toList();
    }

    @Override
    public void makeRoom() {}

    @Override
    public synchronized void trimArchive() {
        archive.keySet().removeIf(id -> random.nextInt(4) == 0);
    }

    @Override
    public long provenanceBytes() {
        return 0;
    }

    @Override
    public DiskUse measure(Map<Long, Long> liveBytes, Path logs) {
        throw new UnsupportedOperationException("Only real folders are measured.");
    }

    /** The fault strikes after so many more operations that it could strike. */
    synchronized void arm(Fault fault, int operations) {
        armed = fault;
        countdown = operations;
    }

    synchronized boolean isArmed() {
        return armed != null;
    }

    /** Cuts the power, if it is still on, and brings it back. */
    synchronized void reboot() {
        Map<Long, File> survivors = new HashMap<>(syncedNames);
        files.forEach((id, file) -> {
            if (random.nextBoolean()) {
                survivors.put(id, file);
            }
        });
        for (File file : survivors.values()) {
            file.bytes = Arrays.copyOf(file.bytes, random.nextInt(file.synced, file.bytes.length + 1));
            Arrays.fill(file.bytes, file.synced, file.bytes.length, (byte) 0);
            file.synced = file.bytes.length;
        }
        files = survivors;
        syncedNames = new HashMap<>(survivors);
        dark = false;
        armed = null;
    }

    @Override
    public KeyValueStore openQueues() {
        return new Store(queues);
    }

    @Override
    public History openProvenance() {
        return new Store(provenance);
    }

    @Override
    public History openProvenanceIndex() {
        return new Store(index);
    }

    @Override
    public SegmentFiles segments() {
        return this;
    }

    @Override
    public synchronized Map<Long, Long> list() {
        Map<Long, Long> lengths = new HashMap<>();
        files.forEach((id, file) -> lengths.put(id, (long) file.bytes.length));
        return lengths;
    }

    @Override
    public synchronized Output create(long id) throws IOException {
        failOn(Fault.POWER_CUT);
        File file = new File();
        files.put(id, file);
        return new Output() {
            @Override
            public void append(byte[] bytes, int length) throws IOException {
                FaultyDisk.this.append(file, bytes, length);
            }

            @Override
            public void sync() throws IOException {
                FaultyDisk.this.sync(file);
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public synchronized void syncNames() throws IOException {
        failOn(Fault.FAILED_SYNC);
        syncedNames = new HashMap<>(files);
    }

    @Override
    public synchronized int read(long id, long position, byte[] into, int offset, int length) {
        byte[] bytes = files.getOrDefault(id, archive.getOrDefault(id, new File())).bytes;
        int count = (int) Math.max(0, Math.min(length, bytes.length - position));
        System.arraycopy(bytes, (int) Math.min(position, bytes.length), into, offset, count);
        return count;
    }

    @Override
    public synchronized boolean exists(long id) {
        return files.containsKey(id) || archive.containsKey(id);
    }

    /** The move is not synced, so a power cut may leave the segment in both places. */
    @Override
    public synchronized void retire(long id) throws IOException {
        File file = files.get(id);
        delete(id);
        if (file != null) {
            archive.put(id, file);
        }
    }

    @Override
    public synchronized void delete(long id) throws IOException {
        failOn(Fault.POWER_CUT);
        files.remove(id);
        if (random.nextBoolean()) {
            syncedNames.remove(id);
        }
    }

    @Override
    public String describe(long id) {
        return "segment " + id;
    }

    private synchronized void append(File file, byte[] bytes, int length) throws IOException {
        boolean torn = strikes(Fault.TORN_WRITE);
        int count = torn ? random.nextInt(length + 1) : length;
        file.bytes = Arrays.copyOf(file.bytes, file.bytes.length + count);
        System.arraycopy(bytes, 0, file.bytes, file.bytes.length - count, count);
        if (torn) {
            throw new IOException("No space left on device");
        }
    }

    private synchronized void sync(File file) throws IOException {
        if (strikes(Fault.FAILED_SYNC)) {
            Arrays.fill(file.bytes, file.synced, file.bytes.length, (byte) 0);
            throw new IOException("Input/output error");
        }
        file.synced = file.bytes.length;
    }

    private void failOn(Fault fault) throws IOException {
        if (strikes(fault)) {
            throw new IOException("Input/output error");
        }
    }

    private boolean strikes(Fault possible) {
        if ((armed == possible || armed == Fault.POWER_CUT) && countdown-- == 0) {
            happened.add(armed);
            dark = armed == Fault.POWER_CUT;
            armed = null;
            return true;
        }
        return dark;
    }

    private final class Store implements History {
        private final NavigableMap<byte[], byte[]> entries;

        Store(NavigableMap<byte[], byte[]> entries) {
            this.entries = entries;
        }

        @Override
        public void write(Collection<Change> changes) {
            synchronized (FaultyDisk.this) {
                boolean wasDark = dark;
                boolean fails = strikes(Fault.FAILED_BATCH);
                if (!wasDark && (!fails || random.nextBoolean())) {
                    changes.forEach(change -> entries.compute(change.key(), (key, old) -> change.value()));
                }
                if (fails) {
                    throw new StorageException("The batch failed.");
                }
            }
        }

        @Override
        public void scan(byte[] prefix, byte[] from, Visitor visitor) {
            visit(entries.tailMap(from, true), prefix, visitor);
        }

        @Override
        public void scanBack(byte[] prefix, byte[] from, Visitor visitor) {
            visit(entries.headMap(from, true).descendingMap(), prefix, visitor);
        }

        @Override
        public void drop(byte[] from, byte[] to) {
            synchronized (FaultyDisk.this) {
                entries.subMap(from, to).clear();
            }
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}

        private void visit(NavigableMap<byte[], byte[]> range, byte[] prefix, Visitor visitor) {
            Map<byte[], byte[]> snapshot;
            synchronized (FaultyDisk.this) {
                snapshot = new TreeMap<>(range);
            }
            for (Map.Entry<byte[], byte[]> entry : snapshot.entrySet()) {
                byte[] key = entry.getKey();
                if (key.length < prefix.length
                        || !Arrays.equals(key, 0, prefix.length, prefix, 0, prefix.length)
                        || !visitor.visit(key, entry.getValue())) {
                    return;
                }
            }
        }
    }
}
