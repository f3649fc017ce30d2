package dev.millrace.cluster.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.UnavailableException;
import dev.millrace.cluster.Clients;
import dev.millrace.cluster.ClusterLink;
import dev.millrace.cluster.Mender;
import dev.millrace.cluster.TopicSpec;
import dev.millrace.engine.cluster.Crossing;
import dev.millrace.engine.cluster.Parcel;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.jspecify.annotations.Nullable;

/**
 * A transactional producer. Making one fences all earlier ones of its id, and ends their transactions.
 *
 * <p>Large content goes first, in chunks and to a topic of its own. The topics that others read are written last, so
 * their readers are held up only for a moment, however long the chunks take.
 */
final class Courier implements AutoCloseable {
    private static final int CHUNK_BYTES = 1 << 20;

    /** A block of lines, with its attributes, fits in one record. */
    private static final int RECORD_BYTES = 3 << 19;

    /** The longest that brokers allow by default. One that a lost node leaves open is ended by {@link Fencer}. */
    private static final Duration TRANSACTION_TIME = Duration.ofMinutes(15);

    private static final String TIME_SETTING = "transaction.timeout.ms";

    private final ClusterLink link;
    private final Routes routes;
    private final Producer<byte[], byte[]> producer;

    private record Addressed(Route route, int partition, Parcel parcel, Optional<Manifest> manifest) {}

    /**
     * What the transactions of an id write to, beside the table of sources.
     *
     * @param crossings by name
     * @param group whose offsets they commit
     */
    record Reach(List<String> crossings, Optional<String> group) {}

    Courier(ClusterLink link, Routes routes, String id, boolean compress, Reach reach) {
        this.link = link;
        this.routes = routes;
        Map<String, Object> settings = new HashMap<>(Map.of(
                "transactional.id",
                link.clients().name(id),
                "compression.type",
                compress ? "lz4" : "none",
                "buffer.memory",
                Clients.MAX_RECORD_BYTES,
                "batch.size",
                128 << 10,
                "linger.ms",
                5,
                "retry.backoff.ms",
                20));
        if (!link.settings().properties().containsKey(TIME_SETTING)) {
            settings.put(TIME_SETTING, (int) TRANSACTION_TIME.toMillis());
        }
        this.producer = link.clients().producer(id.replaceAll("[^\\w.-]", "-"), settings);
        try {
            routes.awaitSurvey();
            String sources = link.topics().ensure(TopicSpec.compacted(SourceLease.TABLE));
            List<TopicPartition> partitions = new ArrayList<>(List.of(new TopicPartition(sources, 0)));
            reach.crossings()
                    .forEach(name -> routes.named(name).ifPresent(route -> partitions.addAll(route.withChunks())));
            new Mender(link, producer, link.clients().name(id)).take(partitions, reach.group());
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    /** Sends FlowFiles, and whatever else the action writes, all or nothing. */
    void send(Map<Crossing, List<Parcel>> parcels, Consumer<Producer<byte[], byte[]>> andWith) {
        producer.beginTransaction();
        try {
            List<Addressed> all = new ArrayList<>();
            for (Map.Entry<Crossing, List<Parcel>> each : parcels.entrySet()) {
                Crossing crossing = each.getKey();
                Route route = routes.of(crossing)
                        .orElseThrow(() -> new UnavailableException(crossing.name() + " has no topic yet."));
                for (Parcel parcel : each.getValue()) {
                    int partition = route.router.choose(crossing.balance().orElseThrow(), crossing.limit(), parcel);
                    Optional<Manifest> manifest = parcel.size() > RECORD_BYTES
                            ? Optional.of(upload(route, partition, parcel))
                            : Optional.empty();
                    all.add(new Addressed(route, partition, parcel, manifest));
                }
            }
            for (Addressed each : all) {
                var unused = producer.send(record(each));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        andWith.accept(producer);
        producer.commitTransaction();
    }

    @Override
    public void close() {
        try {
            producer.close(Duration.ZERO);
        } catch (InterruptException stopping) {
            // The producer is closed all the same, and the interrupt stays set.
        }
    }

    private static ProducerRecord<byte[], byte[]> record(Addressed each) throws IOException {
        if (each.manifest().isPresent()) {
            return each.manifest().get().toRecord(each.route().topic, each.partition());
        }
        try (InputStream in = each.parcel().open()) {
            return new ProducerRecord<>(
                    each.route().topic,
                    each.partition(),
                    null,
                    read(in, each.parcel().size()));
        }
    }

    private Manifest upload(Route route, int partition, Parcel parcel) throws IOException {
        String topic = link.topics().ensure(route.chunks());
        String key = UUID.randomUUID().toString();
        try (InputStream in = parcel.open()) {
            Future<RecordMetadata> first = null;
            Future<RecordMetadata> last = null;
            for (long left = parcel.size(); left > 0; left -= CHUNK_BYTES) {
                byte[] chunk = read(in, Math.min(left, CHUNK_BYTES));
                last = producer.send(new ProducerRecord<>(topic, partition, key.getBytes(UTF_8), chunk));
                first = first == null ? last : first;
                if (last.isDone()) {
                    Clients.await(last);
                }
            }
            return new Manifest(key, offset(first), offset(last), parcel.size());
        }
    }

    /** A broker that is sent a batch again may answer only that it has it already. */
    private static long offset(@Nullable Future<RecordMetadata> sent) {
        RecordMetadata stored = Clients.await(Objects.requireNonNull(sent));
        if (!stored.hasOffset()) {
            throw new KafkaException("It did not say where it has put a chunk.");
        }
        return stored.offset();
    }

    private static byte[] read(InputStream in, long size) throws IOException {
        byte[] bytes = new byte[(int) size];
        if (in.readNBytes(bytes, 0, bytes.length) < bytes.length) {
            throw new IOException("A FlowFile is shorter than its size.");
        }
        return bytes;
    }
}
