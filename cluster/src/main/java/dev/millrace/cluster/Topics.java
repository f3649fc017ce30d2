package dev.millrace.cluster;

import dev.millrace.api.Log;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.InvalidPartitionsException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** Creates the cluster's topics, and reports those that exist with unsafe settings. It changes no setting of one. */
public final class Topics {
    private static final int USUAL_REPLICAS = 3;
    private static final long PAUSE_MILLIS = 50;

    private final Clients clients;
    private final Optional<Integer> replicas;
    private final Runnable checkKafka;
    private final Log log;
    private final Map<String, Examined> known = new ConcurrentSkipListMap<>();

    private record Examined(TopicSpec spec, List<String> problems) {}

    /** The third argument throws unless the brokers are those that the data folder belongs to. */
    Topics(Clients clients, Optional<Integer> replicas, Runnable checkKafka, Log log) {
        this.clients = clients;
        this.replicas = replicas;
        this.checkKafka = checkKafka;
        this.log = log;
    }

    /**
     * Returns a topic's full name once it exists with at least those partitions.
     *
     * @throws UnavailableException if Kafka is down or refuses, or is not the one that the data folder belongs to
     */
    public String ensure(TopicSpec spec) {
        String name = clients.name(spec.suffix());
        Examined before = known.get(name);
        if (before != null && before.spec().partitions() >= spec.partitions()) {
            return name;
        }
        try {
            checkKafka.run();
            TopicDescription topic = describe(name).orElseGet(() -> create(name, spec));
            if (topic.partitions().size() < spec.partitions()) {
                grow(name, spec.partitions());
            }
            examine(topic, spec);
            return name;
        } catch (KafkaException e) {
            throw clients.unavailable("set up the topic " + name, e);
        }
    }

    /** What was unsafe at the last look, in sentences. */
    public List<String> problems() {
        return known.values().stream().flatMap(each -> each.problems().stream()).toList();
    }

    /** Looks at every topic in use again, as its settings may have been changed. */
    public void review() {
        try {
            known.forEach((name, examined) -> describe(name).ifPresent(topic -> examine(topic, examined.spec())));
        } catch (KafkaException e) {
            throw clients.unavailable("look at the cluster's topics", e);
        }
    }

    private Optional<TopicDescription> describe(String name) {
        try {
            return Optional.ofNullable(
                    Clients.await(clients.admin().describeTopics(List.of(name)).allTopicNames())
                            .get(name));
        } catch (UnknownTopicOrPartitionException e) {
            return Optional.empty();
        }
    }

    private TopicDescription create(String name, TopicSpec spec) {
        int copies = wantedReplicas();
        try {
            NewTopic topic = new NewTopic(name, spec.partitions(), (short) copies).configs(spec.settings(copies));
            Clients.await(clients.admin().createTopics(List.of(topic)).all());
            log.info("Created the topic " + name + ", with a replication factor of " + copies + ".");
        } catch (TopicExistsException e) {
            log.debug("Another node has just created " + name + ".");
        }
        return awaitPartitions(name, 1);
    }

    private void grow(String name, int partitions) {
        try {
            Clients.await(clients.admin()
                    .createPartitions(Map.of(name, NewPartitions.increaseTo(partitions)))
                    .all());
        } catch (InvalidPartitionsException e) {
            log.debug("Another node has just added partitions to " + name + ".");
        }
        awaitPartitions(name, partitions);
    }

    /** Brokers learn of a change a moment after it is acknowledged. */
    private TopicDescription awaitPartitions(String name, int partitions) {
        for (long waited = 0; waited < Clients.PATIENCE.toMillis(); waited += PAUSE_MILLIS) {
            Optional<TopicDescription> topic = describe(name);
            if (topic.isPresent() && topic.get().partitions().size() >= partitions) {
                return topic.get();
            }
            try {
                Thread.sleep(PAUSE_MILLIS);
            } catch (InterruptedException e) {
                throw new InterruptException(e);
            }
        }
        throw new KafkaException("It has not appeared.");
    }

    private void examine(TopicDescription topic, TopicSpec spec) {
        int copies = topic.partitions().stream()
                .mapToInt(partition -> partition.replicas().size())
                .min()
                .orElse(0);
        List<String> faults;
        try {
            faults = spec.faults(settingsOf(topic.name()), topic.partitions().size(), copies, wantedReplicas());
        } catch (TopicAuthorizationException e) {
            faults = List.of("cannot be checked. Give the principal that logs in the ACL DescribeConfigs on it.");
        }
        List<String> problems = faults.stream()
                .map(fault -> "The topic " + topic.name() + " " + fault)
                .toList();
        Examined before = known.put(topic.name(), new Examined(spec, problems));
        problems.stream()
                .filter(problem -> before == null || !before.problems().contains(problem))
                .forEach(log::warn);
    }

    private Map<String, String> settingsOf(String name) {
        ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, name);
        Map<String, String> settings = new HashMap<>();
        try {
            for (Config config : Clients.await(
                            clients.admin().describeConfigs(List.of(resource)).all())
                    .values()) {
                for (ConfigEntry entry : config.entries()) {
                    if (entry.value() != null) {
                        settings.put(entry.name(), entry.value());
                    }
                }
            }
        } catch (UnknownTopicOrPartitionException e) {
            log.debug("The broker that was asked has not heard of " + name + " yet. The next review checks it.");
        }
        return settings;
    }

    private int wantedReplicas() {
        Admin admin = clients.admin();
        return replicas.orElseGet(() -> Math.min(
                USUAL_REPLICAS, Clients.await(admin.describeCluster().nodes()).size()));
    }
}
