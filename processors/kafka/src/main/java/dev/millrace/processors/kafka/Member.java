package dev.millrace.processors.kafka;

import dev.millrace.api.Context;
import dev.millrace.api.Reading;
import dev.millrace.api.Source.Poll;
import dev.millrace.api.Transaction;
import dev.millrace.api.UnavailableException;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.jspecify.annotations.Nullable;

/** A processor's membership of its group. After any exception it may have read ahead, and must be replaced. */
final class Member implements ConsumerRebalanceListener, AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(100);
    private static final long COMMIT_EVERY_NANOS = Duration.ofSeconds(1).toNanos();
    private static final Duration TIME_TO_HAND_OVER = Duration.ofSeconds(5);

    private final ConsumeKafka.Settings settings;
    private final Context context;

    /** The committed position of each partition that is assigned. */
    private final Map<TopicPartition, Long> stored = new HashMap<>();

    /** For each partition that this firing has yet to finish, where it ended when the firing began. */
    private final Map<TopicPartition, Long> goals = new HashMap<>();

    private @Nullable Clients clients;
    private @Nullable Positions positions;
    private Map<TopicPartition, Long> told = Map.of();
    private long toldNanos = System.nanoTime();
    private long heardNanos = System.nanoTime();
    private volatile Optional<Reading.Lag> lag = Optional.empty();
    private boolean isAssigned;
    private boolean isClosed;

    Member(ConsumeKafka.Settings settings, Context context) {
        this.settings = settings;
        this.context = context;
    }

    void join() throws InterruptedException {
        Clients connected = Clients.connect(settings);
        clients = connected;
        positions = new Positions(settings, context, connected);
        try {
            Set<String> existing =
                    KafkaCluster.await(connected.admin().listTopics().names());
            settings.topics().stream()
                    .filter(topic -> !existing.contains(topic))
                    .forEach(topic -> context.log()
                            .warn("Topic '" + topic
                                    + "' does not exist, or its ACLs hide it. It is read once it appears."));
        } catch (KafkaException e) {
            throw settings.cluster().unavailable("list topics", e);
        }
        settings.topicPattern()
                .ifPresentOrElse(
                        pattern -> consumer().subscribe(pattern, this),
                        () -> consumer().subscribe(settings.topics(), this));
    }

    ConsumerRecords<byte[], byte[]> fetch() {
        if (isAssigned && goals.isEmpty()) {
            findGoals();
        }
        try {
            // Even when there is nothing to read, a poll keeps the membership alive.
            return consumer().poll(isAssigned && goals.isEmpty() ? Duration.ZERO : POLL);
        } catch (OffsetOutOfRangeException e) {
            e.offsetOutOfRangePartitions().forEach(this::skipLost);
            return ConsumerRecords.empty();
        }
    }

    /** Puts the positions after the last fetch into the transaction that holds its records. */
    void advance(Set<TopicPartition> partitions, Transaction transaction) {
        for (TopicPartition partition : partitions) {
            long position = consumer().position(partition);
            positions().put(transaction.state(), partition, position);
            stored.put(partition, position);
        }
    }

    /** Says what is left of this firing. All that was fetched must be committed. */
    Poll progress(boolean wasEmpty) {
        // A position also moves without records, over the markers and the aborted records of transactions.
        stored.replaceAll((partition, position) -> consumer().position(partition));
        goals.entrySet().removeIf(goal -> stored.getOrDefault(goal.getKey(), Long.MAX_VALUE) >= goal.getValue());
        long behind = stored.keySet().stream()
                .mapToLong(partition -> consumer().currentLag(partition).orElse(0))
                .sum();
        lag = Optional.of(new Reading.Lag(Math.max(0, behind), Reading.Lag.Unit.MESSAGES));
        long now = System.nanoTime();
        if (now - toldNanos > COMMIT_EVERY_NANOS && !stored.equals(told)) {
            awaitDurable();
            told = Map.copyOf(stored);
            toldNanos = now;
            consumer().commitAsync(Positions.signed(told), (offsets, fault) -> told = fault == null ? told : Map.of());
        }
        boolean isDone = isAssigned && goals.isEmpty();
        if (isDone || !wasEmpty) {
            heardNanos = now;
        } else if (now - heardNanos > settings.cluster().timeout().toNanos()) {
            // The client waits for a dead broker in silence. This fails in that case, and so reports the outage.
            consumer().listTopics();
            heardNanos = System.nanoTime();
        }
        return isDone ? Poll.DONE : wasEmpty ? Poll.SOON : Poll.MORE;
    }

    /** The offsets that its partitions had beyond its positions at the last fetch. Any thread may ask. */
    Optional<Reading.Lag> lag() {
        return lag;
    }

    /** Tells the group of every position, so that another member can go on exactly there. */
    void handOver() {
        if (isClosed || stored.isEmpty()) {
            return;
        }
        try (Transaction transaction = context.begin()) {
            // Where a call failed half way, only the state knows what was committed.
            Map<TopicPartition, Long> durable = positions().read(stored.keySet(), transaction.state());
            transaction.commitAndWait();
            consumer().commitSync(Positions.signed(durable), TIME_TO_HAND_OVER);
        } catch (KafkaException e) {
            context.log()
                    .warn("Group '" + settings.group() + "' was not told the last positions, so another member"
                            + " would repeat some records. " + Causes.describe(e));
        }
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> added) {
        Set<TopicPartition> partitions = new HashSet<>(consumer().assignment());
        partitions.removeAll(stored.keySet());
        try {
            Map<TopicPartition, Long> offsets = positions().adopt(partitions);
            offsets.forEach(consumer()::seek);
            consumer().commitSync(Positions.signed(offsets));
            consumer().resume(partitions);
            stored.putAll(offsets);
            isAssigned = true;
            findGoals();
        } catch (RebalanceInProgressException e) {
            // The offsets are not signed, so nothing may be read before the next assignment.
            consumer().pause(partitions);
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
        handOver();
        onPartitionsLost(partitions);
    }

    @Override
    public void onPartitionsLost(Collection<TopicPartition> partitions) {
        partitions.forEach(stored::remove);
        isAssigned = false;
    }

    @Override
    public void close() {
        if (clients != null && !isClosed) {
            isClosed = true;
            clients.close();
        }
    }

    private void findGoals() {
        goals.clear();
        goals.putAll(consumer().endOffsets(stored.keySet()));
        goals.entrySet().removeIf(goal -> goal.getValue().equals(stored.get(goal.getKey())));
    }

    private void skipLost(TopicPartition partition, long wanted) {
        long oldest = positions().beginning(partition);
        String loss = wanted < oldest
                ? "Offsets " + wanted + " to " + (oldest - 1) + " of " + partition
                        + " were removed before they were read."
                : partition + " ends before offset " + wanted + ", which was next: its log was cut or made anew.";
        if (settings.whenLost() == ConsumeKafka.WhenLost.STOP) {
            throw new UnavailableException(loss + " To go on, run 'millrace rewind', or set 'when-lost: resume'.");
        }
        context.log().error(loss + " Reading goes on at offset " + oldest + ".");
        try (Transaction transaction = context.begin()) {
            consumer().seek(partition, oldest);
            advance(Set.of(partition), transaction);
            transaction.count("lost records", Math.max(0, oldest - wanted));
            transaction.commit();
        }
    }

    private void awaitDurable() {
        try (Transaction transaction = context.begin()) {
            advance(Set.copyOf(stored.keySet()), transaction);
            transaction.commitAndWait();
        }
    }

    private Consumer<byte[], byte[]> consumer() {
        return Objects.requireNonNull(clients).consumer();
    }

    private Positions positions() {
        return Objects.requireNonNull(positions);
    }
}
