package dev.millrace.cluster;

import dev.millrace.api.Log;
import dev.millrace.api.UnavailableException;
import dev.millrace.engine.storage.RefusedException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/** A node's way to its cluster: who it is there, and the clients, topics and tables that its parts share. */
public final class ClusterLink implements AutoCloseable {
    private final ClusterSettings settings;
    private final Enrolment enrolment;
    private final NodeIdentity node;
    private final Log log;
    private final Clients clients;
    private final Topics topics;
    private final Map<String, Table> tables = new ConcurrentHashMap<>();
    private volatile boolean reached;
    private @Nullable Producer<byte[], byte[]> producer;

    private ClusterLink(ClusterSettings settings, Enrolment enrolment, Log log) {
        this.settings = settings;
        this.enrolment = enrolment;
        this.node = enrolment.identity(settings.node());
        this.log = log;
        this.clients = new Clients(settings, node, log);
        this.topics = new Topics(clients, settings.replicas(), this::requireOwnKafka, log);
    }

    /**
     * Reaches the brokers. A node that has been in the cluster before goes on if they are down, and joins later.
     *
     * @throws RefusedException if they refuse the login, are down at the first join, or are another cluster's
     */
    public static ClusterLink open(ClusterSettings settings, Path data, Log log) throws IOException {
        Enrolment enrolment = new Enrolment(data);
        enrolment.requireName(settings.name());
        ClusterLink link = new ClusterLink(settings, enrolment, log);
        try {
            link.reach();
        } catch (KafkaException e) {
            String fault = String.valueOf(
                    link.clients.unavailable("join the cluster", e).getMessage());
            if (!enrolment.hasJoined() || !(e instanceof TimeoutException)) {
                link.close();
                throw new RefusedException(fault, e);
            }
            log.warn(fault + " Local work goes on, and the node joins when Kafka is back.");
        } catch (IOException | RuntimeException e) {
            link.close();
            throw e;
        }
        return link;
    }

    public ClusterSettings settings() {
        return settings;
    }

    public NodeIdentity node() {
        return node;
    }

    public Log log() {
        return log;
    }

    public Clients clients() {
        return clients;
    }

    public Topics topics() {
        return topics;
    }

    /** Whether the brokers have answered since the node started. */
    public boolean wasReached() {
        return reached;
    }

    /** The table of that name, which is read from the first call on. */
    public Table table(String suffix) {
        return tables.computeIfAbsent(suffix, name -> new Table(this, name));
    }

    /** Where the tables are that have been asked for. It creates those that are missing. */
    public List<TopicPartition> tablePartitions() {
        return tables.keySet().stream()
                .map(suffix -> new TopicPartition(topics.ensure(TopicSpec.compacted(suffix)), 0))
                .toList();
    }

    /** The one that the node shares for small writes outside transactions. Callers must not close it. */
    public synchronized Producer<byte[], byte[]> producer() {
        if (producer == null) {
            int patience = (int) Clients.PATIENCE.toMillis();
            producer = clients.producer(
                    "shared", Map.of("request.timeout.ms", patience / 2, "delivery.timeout.ms", patience));
        }
        return producer;
    }

    @Override
    public synchronized void close() {
        tables.values().forEach(Table::close);
        if (producer != null) {
            producer.close(Duration.ofSeconds(1));
        }
        clients.close();
    }

    private void reach() throws IOException {
        String kafkaId = Clients.await(clients.admin().describeCluster().clusterId());
        enrolment.join(settings.name(), kafkaId);
        reached = true;
    }

    private void requireOwnKafka() {
        try {
            if (!reached) {
                reach();
            }
        } catch (IOException | RefusedException e) {
            throw new UnavailableException(String.valueOf(e.getMessage()), e);
        }
    }
}
