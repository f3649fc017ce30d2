package dev.millrace.cluster.data;

import dev.millrace.cluster.ClusterLink;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.AuthorizationException;

/**
 * Deletes from Kafka what this node's partitions are finished with. It never waits for Kafka.
 *
 * <p>Chunks are not in the order of their manifests. But a transaction writes its manifests before it ends. So once a
 * partition is finished as far as it reached just after a look at the chunks, all chunks of the transactions that had
 * ended by then can go.
 */
final class Reaper {
    private static final Duration INTERVAL = Duration.ofSeconds(2);

    private final ClusterLink link;
    private final Route route;
    private final Map<TopicPartition, Long> deleted = new ConcurrentHashMap<>();
    private final Map<TopicPartition, CompletableFuture<Checkpoint>> checkpoints = new HashMap<>();
    private long reapedAt = System.nanoTime();

    private record Checkpoint(long chunks, long records) {}

    Reaper(ClusterLink link, Route route) {
        this.link = link;
        this.route = route;
    }

    void reap() {
        if (!Loop.hasPassed(INTERVAL, reapedAt)) {
            return;
        }
        reapedAt = System.nanoTime();
        Map<TopicPartition, Long> bounds = new HashMap<>();
        for (Holding holding : route.holdings.values()) {
            long finished = holding.committed.finished();
            bounds.put(holding.partition, finished);
            if (route.hasChunks) {
                chunkBound(holding.partition, finished)
                        .ifPresent(bound -> bounds.put(route.chunksOf(holding.partition.partition()), bound));
            }
        }
        bounds.entrySet().removeIf(each -> each.getValue() <= deleted.getOrDefault(each.getKey(), 0L));
        if (!bounds.isEmpty()) {
            delete(bounds);
        }
    }

    private OptionalLong chunkBound(TopicPartition partition, long finished) {
        CompletableFuture<Checkpoint> pending = checkpoints.computeIfAbsent(partition, this::look);
        if (pending.isCompletedExceptionally()) {
            checkpoints.remove(partition);
        } else if (pending.isDone() && pending.join().records() <= finished) {
            checkpoints.put(partition, look(partition));
            return OptionalLong.of(pending.join().chunks());
        }
        return OptionalLong.empty();
    }

    private CompletableFuture<Checkpoint> look(TopicPartition partition) {
        return end(route.chunksOf(partition.partition()), IsolationLevel.READ_COMMITTED)
                .thenCompose(chunks -> end(partition, IsolationLevel.READ_UNCOMMITTED)
                        .thenApply(records -> new Checkpoint(chunks, records)));
    }

    private CompletableFuture<Long> end(TopicPartition partition, IsolationLevel level) {
        return link.clients()
                .admin()
                .listOffsets(Map.of(partition, OffsetSpec.latest()), new ListOffsetsOptions(level))
                .partitionResult(partition)
                .toCompletionStage()
                .toCompletableFuture()
                .thenApply(found -> found.offset());
    }

    private void delete(Map<TopicPartition, Long> bounds) {
        Map<TopicPartition, RecordsToDelete> request = new HashMap<>();
        bounds.forEach((partition, bound) -> request.put(partition, RecordsToDelete.beforeOffset(bound)));
        var unused = link.clients().admin().deleteRecords(request).all().whenComplete((nothing, fault) -> {
            if (fault == null) {
                deleted.putAll(bounds);
            } else if (fault instanceof AuthorizationException) {
                deleted.putAll(bounds);
                link.log()
                        .warn("Finished FlowFiles stay in " + route.topic + ". Give the principal that logs in the ACL"
                                + " Delete on it.");
            }
        });
    }
}
