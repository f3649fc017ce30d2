package dev.millrace.engine.run;

import dev.millrace.api.Log;
import dev.millrace.api.settings.DataSize;
import dev.millrace.engine.content.ContentStore;
import dev.millrace.engine.provenance.ProvenanceStore;
import dev.millrace.engine.storage.Disk;
import dev.millrace.engine.storage.Storage;
import dev.millrace.engine.storage.StorageSettings;
import dev.millrace.engine.store.CompactionPolicy;
import dev.millrace.engine.store.Compactor;
import dev.millrace.engine.store.Repository;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;

/** The thread that keeps storage within its settings. Nothing waits for it, and its faults stop no flow. */
final class Upkeep implements AutoCloseable {
    private static final Duration TICK = Duration.ofSeconds(1);
    private static final Duration IDLE_SEGMENT = Duration.ofMinutes(1);
    private static final int PINNED_IN_SMALL_DISK = 20;

    private final Storage storage;
    private final Repository repository;
    private final ProvenanceStore provenance;
    private final Log log;
    private final CompactionPolicy policy = new CompactionPolicy(System.nanoTime());
    private final Thread thread = new Thread(this::run, "millrace-upkeep");
    private final CompletableFuture<Void> ended = new CompletableFuture<>();
    private volatile boolean closed;
    private String lastTrouble = "";

    Upkeep(Storage storage, Repository repository, ProvenanceStore provenance, Log log) {
        this.storage = storage;
        this.repository = repository;
        this.provenance = provenance;
        this.log = log;
    }

    void start() {
        thread.setDaemon(true);
        thread.start();
    }

    /** Waits for the step in progress, which ends soon once commits are refused and provenance is closed. */
    @Override
    public void close() {
        closed = true;
        LockSupport.unpark(thread);
        if (thread.isAlive()) {
            ended.join();
        }
    }

    private void run() {
        try {
            for (LockSupport.parkNanos(TICK.toNanos()); !closed; LockSupport.parkNanos(TICK.toNanos())) {
                attempt(this::tidyContent);
                attempt(provenance::maintain);
            }
        } finally {
            ended.complete(null);
        }
    }

    private void attempt(Runnable step) {
        try {
            step.run();
        } catch (RuntimeException e) {
            String trouble = Trouble.describe(e);
            if (!trouble.equals(lastTrouble) && repository.isRunning()) {
                log.warn("Cannot tidy the data folder just now. " + trouble);
            }
            lastTrouble = trouble;
        }
    }

    private void tidyContent() {
        boolean full = storage.isNearlyFull();
        repository.content().sealIdle(full ? Duration.ZERO : IDLE_SEGMENT);
        storage.trimArchive();
        StorageSettings.Compaction settings = storage.settings().compaction();
        List<ContentStore.Sparse> sparse = repository.content().sparse();
        if (!settings.enabled() || sparse.isEmpty()) {
            return;
        }
        long maxWaste =
                Math.min(settings.maxPinned().bytes(), storage.smallestDisk(Disk.CONTENT) / PINNED_IN_SMALL_DISK);
        long began = System.nanoTime();
        Set<Long> chosen = policy.choose(sparse, full ? 0 : maxWaste, roomForCopies(), began);
        if (chosen.isEmpty()) {
            return;
        }
        long moved = 0;
        try {
            moved = new Compactor(repository, () -> closed).evacuate(chosen);
        } finally {
            policy.ran(began, System.nanoTime(), moved);
        }
        long bytes = sparse.stream()
                .filter(segment -> chosen.contains(segment.segment()))
                .mapToLong(ContentStore.Sparse::length)
                .sum();
        log.debug("Compaction moved " + moved + " FlowFiles out of " + new DataSize(bytes).rounded() + " of segments.");
    }

    /** Half of what is free, so that commits still find room. */
    private long roomForCopies() {
        return storage.disks().stream()
                .filter(disk -> disk.holds().equals(Disk.CONTENT))
                .mapToLong(disk -> disk.usableBytes() / 2)
                .max()
                .orElse(0);
    }
}
