package dev.millrace.cluster;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.TransactionDescription;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TransactionalIdNotFoundException;

/**
 * Takes a transactional id, and ends what Kafka has left hanging under it.
 *
 * <p>A transaction ends with a marker in each of its partitions. The coordinator of Kafka 4.4 takes a partition that has
 * no leader for a deleted one, skips its marker, and counts the transaction as complete. No fencing and no time-out ends
 * it then, and readers of that partition wait for ever. But a marker ends all that its producer has open in a partition.
 * So a transaction of the same id that writes only a blank record there supplies it, with no rights over the brokers.
 *
 * <p>Invariant: FlowFiles are aborted only if they are known to have been, and positions are committed only if they are
 * known to have been. Taking the id erases the coordinator's memory of the outcome, so a crash or a fault in the middle
 * can repeat a batch, and loses none.
 */
public final class Mender {
    /** How the names of the topics that hold FlowFiles begin. All others hold positions, or the like. */
    public static final String QUEUES = "queue.";

    private static final long PAUSE_MILLIS = 5;
    private static final Set<TransactionState> COMMITTED =
            Set.of(TransactionState.PREPARE_COMMIT, TransactionState.COMPLETE_COMMIT);
    private static final Set<TransactionState> ABORTED =
            Set.of(TransactionState.PREPARE_ABORT, TransactionState.COMPLETE_ABORT);

    private final ClusterLink link;
    private final Producer<byte[], byte[]> producer;
    private final String id;

    /** The producer has that transactional id, which is given in full, and has not been initialised. */
    public Mender(ClusterLink link, Producer<byte[], byte[]> producer, String id) {
        this.link = link;
        this.producer = producer;
        this.id = id;
    }

    /** Whether a record is there only to be followed by a marker. */
    public static boolean isBlank(ConsumerRecord<byte[], byte[]> record) {
        return record.key() != null && record.key().length == 0 && record.value() == null;
    }

    /** Mends the partitions of an id that is another's. Its holder, if it has one, begins again. */
    public static void mend(ClusterLink link, String id, List<TopicPartition> partitions) {
        Producer<byte[], byte[]> producer = link.clients().briefProducer("mender", id);
        try {
            new Mender(link, producer, id).take(partitions, Optional.empty());
        } finally {
            producer.close(Duration.ZERO);
        }
    }

    /**
     * Fences all earlier producers of the id. Afterwards none has anything open in these partitions, or among the
     * offsets of the group.
     *
     * @param partitions all exist. With a group, the first is one under which that keeps nothing
     */
    public void take(List<TopicPartition> partitions, Optional<String> group) {
        Optional<TransactionDescription> before = describe();
        producer.initTransactions();
        before.ifPresent(last -> mend(last, partitions, group));
    }

    private void mend(TransactionDescription last, List<TopicPartition> partitions, Optional<String> group) {
        Map<TopicPartition, Integer> epochs = openEpochs(last.producerId(), partitions);
        String queues = link.clients().name(QUEUES);
        Map<Boolean, List<TopicPartition>> hanging = epochs.keySet().stream()
                .collect(Collectors.partitioningBy(each -> each.topic().startsWith(queues)));
        boolean committed = COMMITTED.contains(last.state());
        // Positions go first, so that a later attempt cannot take the commit of FlowFiles for theirs.
        List<TopicPartition> positions = hanging.getOrDefault(false, List.of());
        if (!positions.isEmpty() || group.isPresent()) {
            // Only a broker's operator may look into the topic of offsets, so a group is mended unseen.
            end(committed, positions, () -> group.ifPresent(name -> touch(name, partitions.get(0))));
        }
        List<TopicPartition> flowFiles = hanging.getOrDefault(true, List.of());
        for (TopicPartition partition : flowFiles) {
            // The end of a transaction raises the epoch by one. Any that came before the last was committed.
            boolean wasLast = epochs.getOrDefault(partition, 0) + 1 == last.producerEpoch();
            end(!(wasLast && ABORTED.contains(last.state())), List.of(partition), () -> {});
        }
        if (!committed && !flowFiles.isEmpty()) {
            // The id's holder may have a group still to mend, and must not find a commit as the last outcome.
            end(false, flowFiles.subList(0, 1), () -> {});
        }
        if (!epochs.isEmpty()) {
            link.log()
                    .warn("Kafka had left a transaction of " + id + " hanging in " + epochs.keySet()
                            + ". It has been ended.");
        }
    }

    private Map<TopicPartition, Integer> openEpochs(long producerId, List<TopicPartition> partitions) {
        Map<TopicPartition, Integer> epochs = new HashMap<>();
        Clients.await(link.clients().admin().describeProducers(partitions).all())
                .forEach((partition, found) -> found.activeProducers().stream()
                        .filter(each -> each.producerId() == producerId
                                && each.currentTransactionStartOffset().isPresent())
                        .forEach(each -> epochs.put(partition, each.producerEpoch())));
        return epochs;
    }

    @SuppressWarnings("removal") // A group that has no member has no consumer to get this from.
    private void touch(String group, TopicPartition spare) {
        producer.sendOffsetsToTransaction(Map.of(spare, new OffsetAndMetadata(0)), new ConsumerGroupMetadata(group));
    }

    private void end(boolean commit, List<TopicPartition> partitions, Runnable andWith) {
        producer.beginTransaction();
        for (TopicPartition each : partitions) {
            Clients.await(producer.send(new ProducerRecord<>(each.topic(), each.partition(), new byte[0], null)));
        }
        andWith.run();
        if (commit) {
            producer.commitTransaction();
        } else {
            producer.abortTransaction();
        }
        awaitMarkers();
    }

    /** The coordinator answers before it writes them, and until then a group's offsets are left out of its answers. */
    private void awaitMarkers() {
        long deadline = System.nanoTime() + Clients.PATIENCE.toNanos();
        while (describe().filter(now -> !now.topicPartitions().isEmpty()).isPresent()) {
            if (System.nanoTime() - deadline >= 0) {
                throw new TimeoutException("It did not end a transaction in time.");
            }
            try {
                Thread.sleep(PAUSE_MILLIS);
            } catch (InterruptedException e) {
                throw new InterruptException(e);
            }
        }
    }

    private Optional<TransactionDescription> describe() {
        try {
            return Optional.of(Clients.await(
                    link.clients().admin().describeTransactions(List.of(id)).description(id)));
        } catch (TransactionalIdNotFoundException unused) {
            return Optional.empty();
        }
    }
}
