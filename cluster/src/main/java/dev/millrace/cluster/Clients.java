package dev.millrace.cluster;

import dev.millrace.api.Log;
import dev.millrace.api.UnavailableException;
import dev.millrace.delivery.Kerberos;
import dev.millrace.delivery.KerberosLogin;
import dev.millrace.processors.kafka.KafkaCluster;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** Makes the cluster's Kafka clients, logged in and with settings that lose nothing. */
public final class Clients implements AutoCloseable {
    /** The largest record of any of the cluster's topics. */
    public static final int MAX_RECORD_BYTES = 16 << 20;

    /** How long one request may take before Kafka counts as down. */
    public static final Duration PATIENCE = Duration.ofSeconds(10);

    private final String prefix;
    private final String node;
    private final Optional<KerberosLogin> login;
    private final KafkaCluster kafka;
    private @Nullable Admin admin;

    Clients(ClusterSettings settings, NodeIdentity node, Log log) {
        this.prefix = "millrace." + settings.name() + ".";
        this.node = node.id();
        this.login = settings.kerberos().map(kerberos -> KerberosLogin.outsideFlow(kerberos, log));
        this.kafka = new KafkaCluster(settings.connection(login.map(Kerberos.class::cast)));
    }

    /** The full name of one of this cluster's topics, groups or transactional ids. */
    public String name(String suffix) {
        return prefix + suffix;
    }

    /** The one that the node shares, which callers must not close. */
    public synchronized Admin admin() {
        if (admin == null) {
            admin = Admin.create(configuration("admin", Map.of(), Map.of()));
        }
        return admin;
    }

    /** The purpose names the client in the brokers' logs. The overrides win over the node's settings. */
    public Producer<byte[], byte[]> producer(String purpose, Map<String, ?> overrides) {
        Map<String, Object> configuration = configuration(
                purpose,
                Map.of("max.request.size", MAX_RECORD_BYTES, "max.block.ms", PATIENCE.toMillis(), "linger.ms", 0),
                Map.of("acks", "all", "enable.idempotence", true));
        configuration.putAll(overrides);
        return new KafkaProducer<>(configuration, new ByteArraySerializer(), new ByteArraySerializer());
    }

    /** One for small transactions, which Kafka soon ends if it is lost in one. The id is given in full. */
    Producer<byte[], byte[]> briefProducer(String purpose, String id) {
        return producer(
                purpose,
                Map.of(
                        "transactional.id",
                        id,
                        "transaction.timeout.ms",
                        (int) PATIENCE.toMillis(),
                        "retry.backoff.ms",
                        20,
                        "compression.type",
                        "gzip"));
    }

    /** It reads only what is committed, from the earliest record, and commits nothing by itself. */
    public Consumer<byte[], byte[]> consumer(String purpose, Map<String, ?> overrides) {
        Map<String, Object> configuration = configuration(
                purpose,
                Map.of(),
                Map.of(
                        "isolation.level", "read_committed",
                        "group.protocol", "classic",
                        "enable.auto.commit", false,
                        "allow.auto.create.topics", false,
                        "auto.offset.reset", "earliest"));
        configuration.putAll(overrides);
        return new KafkaConsumer<>(configuration, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    }

    /** An answer, or the {@link KafkaException} that came in its place. An interrupt is one too, and stays set. */
    public static <T> T await(Future<T> answer) {
        try {
            return answer.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof KafkaException cause ? cause : new KafkaException(e.getCause());
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }

    /** Words a fault for users. The act continues "cannot". */
    public UnavailableException unavailable(String act, KafkaException fault) {
        return kafka.unavailable(act, fault);
    }

    @Override
    public synchronized void close() {
        if (admin != null) {
            admin.close(Duration.ZERO);
        }
        login.ifPresent(KerberosLogin::close);
    }

    private Map<String, Object> configuration(String purpose, Map<String, ?> defaults, Map<String, ?> fixed) {
        Map<String, Object> configuration = kafka.configuration(defaults, Map.of());
        configuration.put("client.id", prefix + node + "." + purpose);
        configuration.putAll(fixed);
        return configuration;
    }
}
