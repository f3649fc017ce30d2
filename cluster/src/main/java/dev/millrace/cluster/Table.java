package dev.millrace.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.UnavailableException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * A compacted topic, as a map that every node holds a copy of.
 *
 * <p>All {@link #update}s of a table share one transactional id. Each fences the one before, reads to the end and only
 * then writes, so none that commits has missed another. A node that dies in one leaves an open transaction, which the
 * next update or a time-out aborts.
 */
public final class Table implements AutoCloseable {
    private static final int MOST_ATTEMPTS = 12;
    private static final int PAUSE_MILLIS = 150;

    private final ClusterLink link;
    private final TopicSpec spec;
    private final Follower follower;
    private final NavigableMap<String, byte[]> values = new ConcurrentSkipListMap<>();
    private final List<Consumer<String>> listeners = new CopyOnWriteArrayList<>();
    private final Object progress = new Object();
    private final Object updating = new Object();
    private long position = -1;

    Table(ClusterLink link, String suffix) {
        this.link = link;
        this.spec = TopicSpec.compacted(suffix);
        this.follower = new Follower(link, spec, 0, Follower.Start.EARLIEST, this::apply);
        follower.start();
    }

    public String topic() {
        return link.clients().name(spec.suffix());
    }

    public TopicPartition partition() {
        return new TopicPartition(topic(), 0);
    }

    /** The value as far as this node has read. Callers must not change it. */
    public Optional<byte[]> get(String key) {
        return Optional.ofNullable(values.get(key));
    }

    /** A live view of the entries whose keys start so. */
    public NavigableMap<String, byte[]> withPrefix(String prefix) {
        return Collections.unmodifiableNavigableMap(values.subMap(prefix, true, prefix + Character.MAX_VALUE, false));
    }

    /** Has the key of each later change told, on the table's thread, which the listener must not hold up. */
    public void onChange(Consumer<String> listener) {
        listeners.add(listener);
    }

    /**
     * Waits until this node has read all that was written before the call, and the outcome of open transactions.
     *
     * @throws UnavailableException if that takes longer
     */
    public void catchUp(Duration patience) {
        long deadline = System.nanoTime() + patience.toNanos();
        try {
            awaitPosition(0, deadline);
            TopicPartition partition = partition();
            long end = Clients.await(link.clients()
                            .admin()
                            .listOffsets(
                                    Map.of(partition, OffsetSpec.latest()),
                                    new ListOffsetsOptions().timeoutMs((int) patience.toMillis()))
                            .partitionResult(partition))
                    .offset();
            awaitPosition(end, deadline);
        } catch (KafkaException e) {
            throw follower.fault()
                    .map(fault -> new UnavailableException(fault, e))
                    .orElseGet(() -> link.clients().unavailable("read " + topic(), e));
        }
    }

    /** Writes a value, or with null removes it, whatever others have written. */
    public Future<RecordMetadata> put(String key, byte @Nullable [] value) {
        link.topics().ensure(spec);
        return link.producer().send(record(key, value));
    }

    /** The same change, for a producer of the caller's. A {@link #catchUp} must have shown that the topic exists. */
    public ProducerRecord<byte[], byte[]> record(String key, byte @Nullable [] value) {
        return new ProducerRecord<>(topic(), 0, key.getBytes(UTF_8), value);
    }

    /**
     * Makes the changes that a function derives from the table, all or none, with no other update in between. An empty
     * value removes its key. The function runs again if another node got in first, and may throw to give up.
     *
     * @throws UnavailableException if Kafka is down. The changes may then have been made or not
     */
    public void update(Function<Table, Map<String, Optional<byte[]>>> change) {
        link.topics().ensure(spec);
        synchronized (updating) {
            for (int attempt = 1; ; attempt++) {
                try {
                    attempt(change);
                    break;
                } catch (KafkaException e) {
                    if (attempt == MOST_ATTEMPTS || isLasting(e)) {
                        throw link.clients().unavailable("write to " + topic(), e);
                    }
                    LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(
                            ThreadLocalRandom.current().nextInt(PAUSE_MILLIS * attempt)));
                }
            }
        }
        catchUp(Clients.PATIENCE.multipliedBy(2));
    }

    @Override
    public void close() {
        follower.close();
    }

    private void attempt(Function<Table, Map<String, Optional<byte[]>>> change) {
        Producer<byte[], byte[]> producer = link.clients().briefProducer(spec.suffix(), topic());
        try {
            new Mender(link, producer, topic()).take(List.of(partition()), Optional.empty());
            catchUp(Clients.PATIENCE);
            Map<String, Optional<byte[]>> changes = change.apply(this);
            if (!changes.isEmpty()) {
                producer.beginTransaction();
                changes.forEach((key, value) -> {
                    var unused = producer.send(record(key, value.orElse(null)));
                });
                producer.commitTransaction();
            }
        } finally {
            producer.close(Duration.ZERO);
        }
    }

    /** Being fenced has several names, which differ between versions of Kafka. All else that is known is listed. */
    private static boolean isLasting(KafkaException fault) {
        return Stream.<Throwable>iterate(fault, Objects::nonNull, Throwable::getCause)
                .anyMatch(cause -> cause instanceof TimeoutException
                        || cause instanceof InterruptException
                        || cause instanceof AuthenticationException
                        || cause instanceof AuthorizationException
                        || cause instanceof RecordTooLargeException);
    }

    private void apply(List<ConsumerRecord<byte[], byte[]>> records, long reached) {
        for (ConsumerRecord<byte[], byte[]> record : records) {
            if (record.key() != null && !Mender.isBlank(record)) {
                String key = new String(record.key(), UTF_8);
                values.compute(key, (same, old) -> record.value());
                listeners.forEach(listener -> listener.accept(key));
            }
        }
        synchronized (progress) {
            position = reached;
            progress.notifyAll();
        }
    }

    private void awaitPosition(long wanted, long deadline) {
        synchronized (progress) {
            while (position < wanted) {
                long left = deadline - System.nanoTime();
                if (left <= 0) {
                    throw new TimeoutException("It did not answer in time.");
                }
                try {
                    TimeUnit.NANOSECONDS.timedWait(progress, left);
                } catch (InterruptedException e) {
                    throw new InterruptException(e);
                }
            }
        }
    }
}
