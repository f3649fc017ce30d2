package dev.millrace.processors.kafka;

import dev.millrace.api.Connectable;
import dev.millrace.api.Service;
import dev.millrace.api.UnavailableException;
import dev.millrace.api.settings.Checked;
import dev.millrace.api.settings.Checked.Findings;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Example;
import dev.millrace.api.settings.Max;
import dev.millrace.api.settings.Min;
import dev.millrace.delivery.Kerberos;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

@Service
@Doc("""
        A Kafka cluster, and how to log in to it. Brokers must be of version 2.1 or newer.

        Each processor has clients of its own. The service holds no data, so a crash cannot harm any.""")
@Example(title = "No login", yaml = "brokers: kafka1:9092,kafka2:9092")
@Example(title = "SCRAM over TLS", yaml = """
        brokers: kafka1:9093
        tls: {trust: /etc/pki/kafka-ca.pem}
        sasl: {mechanism: scram-sha-512, username: etl, password: use-a-parameter}
        """)
public final class KafkaCluster {
    public record Settings(
            @Doc("Some of the brokers, separated by commas. A port that is left out is 9092.")
            Brokers brokers,

            @Doc("How long to wait for an answer before an outage is reported. The data waits on.")
            @Default("30s")
            @Min("1s")
            @Max("10m")
            Duration timeout,

            @Doc("Turns TLS on. `{}` trusts what the JVM trusts.")
            Optional<Tls> tls,

            @Doc("Logs in with a password.") Optional<Sasl> sasl,
            @Doc("Logs in with Kerberos.") Optional<Kerberos> kerberos,

            @Doc("The first part of the brokers' Kerberos principal.") @Default("kafka")
            String serviceName,

            @Doc("Settings of Kafka's clients, by their own names. They win over the settings above.")
            Map<String, String> properties)
            implements Checked {
        @Override
        public void check(Findings findings) {
            if (sasl.isPresent() && kerberos.isPresent()) {
                findings.error("sasl", "Give 'sasl' or 'kerberos', not both.");
            }
            ClientProperties.ANY.check(properties, findings);
        }
    }

    private final Settings settings;

    public KafkaCluster(Settings settings) {
        this.settings = settings;
    }

    Duration timeout() {
        return settings.timeout();
    }

    /** A client's settings: its defaults, under the cluster's properties, under the processor's. */
    public Map<String, Object> configuration(Map<String, ?> defaults, Map<String, String> properties) {
        Map<String, Object> configuration = new HashMap<>(defaults);
        int timeout = (int) settings.timeout().toMillis();
        configuration.put("request.timeout.ms", timeout);
        configuration.put("default.api.timeout.ms", timeout);
        configuration.put("enable.metrics.push", false);
        configuration.put("metric.reporters", "");
        boolean logsIn = settings.sasl().isPresent() || settings.kerberos().isPresent();
        configuration.put(
                "security.protocol", (logsIn ? "SASL_" : "") + (settings.tls().isPresent() ? "SSL" : "PLAINTEXT"));
        settings.tls().ifPresent(tls -> tls.configure(configuration));
        settings.sasl().ifPresent(sasl -> sasl.configure(configuration));
        settings.kerberos().ifPresent(login -> SharedLogin.configure(login, settings.serviceName(), configuration));
        ClientProperties.apply(settings.properties(), configuration);
        ClientProperties.apply(properties, configuration);
        configuration.put("bootstrap.servers", settings.brokers().addresses());
        return configuration;
    }

    /** A client for questions about the cluster. It is closed again if the cluster does not answer or refuses it. */
    Admin connect(Map<String, String> properties) throws InterruptedException {
        Map<String, Object> configuration = configuration(Map.of(), properties);
        // The client would raise its limit for a whole call to that of one request, or refuse to start.
        configuration.put("request.timeout.ms", configuration.get("default.api.timeout.ms"));
        Admin admin = null;
        try {
            admin = Admin.create(configuration);
            await(admin.describeCluster().clusterId());
            Admin connected = admin;
            admin = null;
            return connected;
        } catch (KafkaException e) {
            throw unavailable("connect", e);
        } finally {
            if (admin != null) {
                admin.close(Duration.ZERO);
            }
        }
    }

    /** Logs in, and asks whether each topic is there and may be used in that way. */
    void tryTopics(Connectable.Trials trials, Map<String, String> properties, List<String> topics, AclOperation use) {
        if (topics.isEmpty()) {
            trials.attempt("Kafka at " + settings.brokers(), () -> {
                connect(properties).close(Duration.ZERO);
                return "answers";
            });
        }
        topics.forEach(topic -> trials.attempt("topic " + address(topic), () -> tryTopic(properties, topic, use)));
    }

    private String tryTopic(Map<String, String> properties, String topic, AclOperation use)
            throws InterruptedException {
        try (Admin admin = connect(properties)) {
            DescribeTopicsOptions withAcls = new DescribeTopicsOptions().includeAuthorizedOperations(true);
            TopicDescription found = await(
                            admin.describeTopics(List.of(topic), withAcls).allTopicNames())
                    .values()
                    .iterator()
                    .next();
            if (found.authorizedOperations() != null
                    && !found.authorizedOperations().contains(use)) {
                throw new UnavailableException("The principal that logs in lacks the ACL " + use + " on it.");
            }
            return "has " + found.partitions().size() + (found.partitions().size() == 1 ? " partition" : " partitions");
        } catch (UnknownTopicOrPartitionException e) {
            throw new UnavailableException("It does not exist. Create it, or correct the flow.", e);
        } catch (KafkaException e) {
            throw unavailable("describe topic '" + topic + "'", e);
        }
    }

    /** An answer, or the {@link KafkaException} that came in its place. */
    static <T> T await(KafkaFuture<T> answer) throws InterruptedException {
        try {
            return answer.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof KafkaException cause ? cause : new KafkaException(e.getCause());
        }
    }

    /** A topic's address, for provenance. */
    String address(String topic) {
        return "kafka://" + settings.brokers() + "/" + topic;
    }

    /** Says that something could not be done, for a reason that does not lie in the data. */
    public UnavailableException unavailable(String act, KafkaException fault) {
        String remedy = "";
        if (Causes.has(fault, AuthenticationException.class)) {
            remedy = "Check the cluster's 'tls', 'sasl' and 'kerberos'.";
        } else if (Causes.has(fault, AuthorizationException.class)) {
            remedy = "Check the ACLs of the principal that logs in.";
        } else if (Causes.has(fault, TimeoutException.class)) {
            remedy = "Check that the brokers run, and that 'brokers' and 'tls' match their listener.";
        }
        return unavailable(act, fault, remedy);
    }

    UnavailableException unavailable(String act, KafkaException fault, String remedy) {
        String message = "Kafka at " + settings.brokers() + ": cannot " + act + ". " + Causes.describe(fault);
        return new UnavailableException((message + " " + remedy).strip(), fault);
    }
}
