package dev.millrace.processors.kafka;

import dev.millrace.api.UnavailableException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InvalidTopicException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** A processor's producer. After any {@link UnavailableException} its state is unknown, and it must be replaced. */
final class Publisher implements AutoCloseable {
    private static final String OR_AT_LEAST_ONCE = " Or set 'transactions: false', to send at least once.";
    private static final int BATCH_BYTES = 256 << 10;
    private static final int MAX_REQUEST_BYTES = 16 << 20;

    private final PublishKafka.Settings settings;
    private final KafkaCluster cluster;
    private final String name;
    private final Map<String, Object> configuration;
    private final int largestRecord;
    private final Map<String, Integer> safeSizes = new HashMap<>();
    private final Map<String, Integer> partitionCounts = new HashMap<>();
    private volatile @Nullable Admin admin;
    private volatile @Nullable Producer<byte[], byte[]> producer;

    Publisher(PublishKafka.Settings settings, String processorId) {
        this.settings = settings;
        this.cluster = settings.cluster();
        this.name = settings.transactionalIdPrefix() + processorId;
        long timeout = cluster.timeout().toMillis();
        Map<String, Object> defaults = new HashMap<>();
        defaults.put("client.id", name);
        defaults.put("batch.size", BATCH_BYTES);
        defaults.put("max.request.size", MAX_REQUEST_BYTES);
        defaults.put("max.block.ms", timeout);
        defaults.put("delivery.timeout.ms", (int) (2 * timeout));
        // A transaction that follows another at once is told to wait until the first one's markers are written.
        defaults.put("retry.backoff.ms", 10);
        defaults.put("compression.type", settings.compression().name().toLowerCase(Locale.ROOT));
        this.configuration = cluster.configuration(defaults, settings.properties());
        if (settings.transactions()) {
            configuration.putAll(Map.of("transactional.id", name, "acks", "all", "enable.idempotence", true));
        }
        this.largestRecord = Integer.parseInt(
                String.valueOf(configuration.get("max.request.size")).strip());
        configuration.putIfAbsent("buffer.memory", 2L * Math.max(MAX_REQUEST_BYTES, largestRecord));
    }

    /** Connects, and ends any transaction that an earlier producer of this processor left open. */
    void connect() throws InterruptedException {
        admin = cluster.connect(settings.properties());
        try {
            producer = new KafkaProducer<>(configuration, new ByteArraySerializer(), new ByteArraySerializer());
        } catch (KafkaException e) {
            throw cluster.unavailable("start a producer", e);
        }
        if (settings.transactions()) {
            try {
                producer().initTransactions();
            } catch (TimeoutException e) {
                throw cluster.unavailable(
                        "start transactions",
                        e,
                        "The brokers answer, so check that there are as many as their"
                                + " 'transaction.state.log.replication.factor'." + OR_AT_LEAST_ONCE);
            } catch (KafkaException e) {
                throw transactionRefused(e);
            }
        }
    }

    boolean isTransactional() {
        return settings.transactions();
    }

    int largestRecord() {
        return largestRecord;
    }

    /** How many messages of the attempt with that token have been dealt with. */
    long progress(String token) throws InterruptedException {
        if (!settings.transactions()) {
            return 0;
        }
        try {
            var notes = Objects.requireNonNull(admin).listConsumerGroupOffsets(name);
            return KafkaCluster.await(notes.partitionsToOffsetAndMetadata()).values().stream()
                    .filter(note -> note != null && note.metadata().equals(token))
                    .mapToLong(OffsetAndMetadata::offset)
                    .max()
                    .orElse(0);
        } catch (AuthorizationException e) {
            throw transactionRefused(e);
        } catch (KafkaException e) {
            throw cluster.unavailable("find out what was sent", e);
        }
    }

    /** A topic's partitions. One that attributes name must not hold up the others, and has none if it is missing. */
    int partitionCount(String topic) {
        return partitionCounts.computeIfAbsent(topic, this::askPartitionCount);
    }

    /** Topics come and grow, but asking for a missing one takes long. So an answer holds for one attempt. */
    void forgetTopics() {
        partitionCounts.clear();
    }

    private int askPartitionCount(String topic) {
        try {
            return producer().partitionsFor(topic).size();
        } catch (KafkaException e) {
            boolean isMissing = Causes.has(e, UnknownTopicOrPartitionException.class);
            if (settings.topic().constant().isEmpty()
                    && (isMissing || e instanceof InvalidTopicException || e instanceof TopicAuthorizationException)) {
                return 0;
            }
            String act = "write to topic '" + topic + "'";
            throw isMissing
                    ? cluster.unavailable(act, e, "Create it, or correct 'topic'.")
                    : cluster.unavailable(act, e);
        }
    }

    /**
     * Sends parcels, and notes in each what became of it. With transactions, it commits them and the note of progress
     * together, or none of them.
     *
     * @return whether all are stored. If not, at least one has become refused or suspect
     */
    boolean send(List<Parcel> parcels, OffsetAndMetadata progress) throws InterruptedException {
        String topic = parcels.get(0).message.topic();
        try {
            for (Parcel parcel : parcels) {
                // The client splits a batch that is too large, but never parts a large record from tiny neighbours,
                // and tries again until it times out.
                parcel.isSuspect |= parcel.message.bytes() > safeSize(parcel.message.topic());
            }
            Volley volley = new Volley(producer(), settings.transactions());
            if (!settings.transactions()) {
                return volley.send(parcels);
            }
            producer().beginTransaction();
            if (volley.send(parcels)) {
                commit(new TopicPartition(topic, 0), progress);
                return true;
            }
            parcels.forEach(parcel -> parcel.isStored = false);
            producer().abortTransaction();
            return false;
        } catch (KafkaException e) {
            throw cluster.unavailable("write to topic '" + topic + "'", e);
        }
    }

    @Override
    public void close() {
        Producer<byte[], byte[]> knownProducer = producer;
        if (knownProducer != null) {
            knownProducer.close(Duration.ZERO);
        }
        Admin knownAdmin = admin;
        if (knownAdmin != null) {
            knownAdmin.close(Duration.ZERO);
        }
    }

    /** The size up to which a record surely fits into a batch that the topic takes. */
    int safeSize(String topic) throws InterruptedException {
        Integer size = safeSizes.get(topic);
        if (size == null) {
            ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
            try {
                var answer = Objects.requireNonNull(admin)
                        .describeConfigs(List.of(resource))
                        .all();
                Config config =
                        Objects.requireNonNull(KafkaCluster.await(answer).get(resource));
                size = Integer.parseInt(config.get("max.message.bytes").value()) / 10 * 9;
            } catch (AuthorizationException e) {
                size = BATCH_BYTES;
            }
            safeSizes.put(topic, size);
        }
        return size;
    }

    // The constructor is the only way to name a group that has no members.
    @SuppressWarnings("removal")
    void commit(TopicPartition place, OffsetAndMetadata progress) {
        try {
            producer().sendOffsetsToTransaction(Map.of(place, progress), new ConsumerGroupMetadata(name));
            producer().commitTransaction();
        } catch (KafkaException e) {
            throw Causes.has(e, TimeoutException.class) ? e : transactionRefused(e);
        }
    }

    private UnavailableException transactionRefused(KafkaException fault) {
        String rights = "It needs Write on the transactional id '" + name + "', and Read on the group of that name and"
                + " on the topic. 'transactional-id-prefix' changes the name.";
        return cluster.unavailable("use transactions", fault, rights + OR_AT_LEAST_ONCE);
    }

    Producer<byte[], byte[]> producer() {
        return Objects.requireNonNull(producer);
    }
}
