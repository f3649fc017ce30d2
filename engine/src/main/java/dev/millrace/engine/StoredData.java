package dev.millrace.engine;

import dev.millrace.api.FlowFile;
import dev.millrace.api.Log;
import dev.millrace.engine.content.ContentStore;
import dev.millrace.engine.queue.Edits;
import dev.millrace.engine.storage.DataFolder;
import dev.millrace.engine.storage.DiskUse;
import dev.millrace.engine.storage.RefusedException;
import dev.millrace.engine.storage.Storage;
import dev.millrace.engine.storage.StorageSettings;
import dev.millrace.engine.store.DurableQueue;
import dev.millrace.engine.store.QueueName;
import dev.millrace.engine.store.QueueSizes;
import dev.millrace.engine.store.Repository;
import dev.millrace.engine.store.StateKey;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** What an operator can do to the storage of a flow that is not running. */
public final class StoredData implements AutoCloseable {
    private final Repository repository;

    /** A queue that holds something. */
    public record Queue(QueueName name, long count, long bytes) {}

    public StoredData(Storage storage, Log log) {
        this.repository = Repository.open(storage, ContentStore.DEFAULT_SEGMENT_BYTES, log);
    }

    /** What a data folder holds, with the default reserve. */
    public static DiskUse diskUse(Path data, Path logs) {
        return diskUse(data, logs, StorageSettings.DEFAULTS);
    }

    /** What a data folder holds. It is neither locked nor changed, so this works on a full disk too. */
    public static DiskUse diskUse(Path data, Path logs, StorageSettings settings) {
        return DataFolder.measure(data, settings, logs, Repository::liveBytes);
    }

    /** The queues of a data folder, which is neither locked nor changed. */
    public static List<Queue> queuesIn(Path data) {
        return DataFolder.readQueues(data, store -> {
            List<Queue> queues = new ArrayList<>();
            QueueSizes.scan(store, (name, count, bytes) -> queues.add(new Queue(name, count, bytes)));
            return queues;
        });
    }

    public List<Queue> queues() {
        return repository.queues().stream()
                .map(queue -> new Queue(queue.name(), queue.count(), queue.bytes()))
                .sorted(Comparator.comparing((Queue queue) -> queue.name().owner())
                        .thenComparing(queue -> queue.name().kind()))
                .toList();
    }

    /** Whether the storage knows a processor of that path. */
    public boolean knows(String path) {
        return repository.state().owners().contains(path)
                || !of(repository, path, EnumSet.allOf(QueueName.Kind.class)).isEmpty();
    }

    public void forEach(String path, Set<QueueName.Kind> kinds, Consumer<FlowFile> action) {
        forEach(repository, path, kinds, action);
    }

    static void forEach(Repository repository, String path, Set<QueueName.Kind> kinds, Consumer<FlowFile> action) {
        for (DurableQueue queue : of(repository, path, kinds)) {
            queue.browse(entry -> {
                action.accept(entry.item());
                return true;
            });
        }
    }

    /** Makes a processor's failed FlowFiles the input of a processor, usually the same. Returns how many. */
    public long retry(String path, String target) {
        if (repository.state().of(target, StateKey.Table.ENGINE).containsKey(StateKey.NO_INPUT)) {
            throw new RefusedException(
                    "'" + target + "' is a source, and takes no input. Name a processor after it with"
                            + " --to, or remove the FlowFiles with 'millrace queue drop " + path + "'.");
        }
        return edits().retry(path, new QueueName(target, QueueName.Kind.INPUT, Edits.RETRIED));
    }

    public long drop(String path, Set<QueueName.Kind> kinds) {
        return edits().drop(path, of(repository, path, kinds));
    }

    /** Drops a processor's FlowFiles and state, and returns how many FlowFiles that was. */
    public long forget(String path) {
        long dropped = drop(path, EnumSet.allOf(QueueName.Kind.class));
        for (StateKey.Table table : StateKey.Table.values()) {
            edits().clear(path, table);
        }
        return dropped;
    }

    @Override
    public void close() {
        repository.close();
    }

    private static List<DurableQueue> of(Repository repository, String path, Set<QueueName.Kind> kinds) {
        return repository.queues().stream()
                .filter(queue -> queue.name().owner().equals(path)
                        && kinds.contains(queue.name().kind()))
                .toList();
    }

    private Edits edits() {
        return new Edits(repository, Clock.systemUTC());
    }
}
