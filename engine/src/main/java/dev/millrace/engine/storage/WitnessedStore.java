package dev.millrace.engine.storage;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import org.rocksdb.RocksDBException;

/**
 * The store of queues and state, with a witness against silent loss.
 *
 * <p>RocksDB cannot tell a log that was cut short from one that a crash tore, and opens both. So after each synced
 * write, the number of changes so far goes to a file of its own. That file is never synced and may lag, but it is never
 * ahead: a store that is behind it has lost durable commits.
 */
final class WitnessedStore implements KeyValueStore {
    private static final int WITNESS_BYTES = 2 * Long.BYTES;

    private final RocksStore store;
    private final RandomAccessFile witness;

    private WitnessedStore(RocksStore store, RandomAccessFile witness) {
        this.store = store;
        this.witness = witness;
    }

    static WitnessedStore open(Path root, Area area) {
        Path folder = area.folder();
        Path witness = root.resolve("queues.witness");
        RocksStore store;
        try {
            store = RocksStore.open(area);
        } catch (RocksDBException e) {
            if (!RocksStore.isDamage(e)) {
                throw new StorageException("Cannot open " + folder, e);
            }
            throw new RefusedException(
                    "The queues in " + folder + " are damaged (" + e.getMessage() + "). Restore " + root
                            + " from a backup, or move it aside to start afresh. A fresh start loses what was queued,"
                            + " and sources read again whatever they still find.",
                    e);
        }
        try {
            long missing = witnessed(witness) - store.changeCount();
            if (missing > 0) {
                store.close();
                throw new RefusedException("The queues in " + folder + " are damaged: their last " + missing
                        + " changes are missing, so a file there was cut short or removed. Restore " + root
                        + " from a backup, or delete " + witness + " to go on from the older state, which may lose or"
                        + " repeat the data of those changes.");
            }
            return new WitnessedStore(store, new RandomAccessFile(witness.toFile(), "rw"));
        } catch (IOException e) {
            store.close();
            throw new StorageException("Cannot open " + witness, e);
        }
    }

    @Override
    public void write(Collection<Change> changes) {
        store.write(changes);
        long count = store.changeCount();
        try {
            witness.seek(0);
            witness.write(ByteBuffer.allocate(WITNESS_BYTES)
                    .putLong(count)
                    .putLong(~count)
                    .array());
        } catch (IOException e) {
            throw new StorageException("Cannot write queues.witness", e);
        }
    }

    @Override
    public void scan(byte[] prefix, byte[] from, Visitor visitor) {
        store.scan(prefix, from, visitor);
    }

    @Override
    public void close() {
        store.close();
        try {
            witness.close();
        } catch (IOException e) {
            throw new StorageException("Cannot close queues.witness", e);
        }
    }

    /** A witness that is missing or torn, as after a power cut, testifies to nothing. */
    private static long witnessed(Path witness) throws IOException {
        if (!Files.exists(witness) || Files.size(witness) != WITNESS_BYTES) {
            return 0;
        }
        ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(witness));
        long count = bytes.getLong();
        return bytes.getLong() == ~count ? count : 0;
    }
}
