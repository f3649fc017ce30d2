package dev.millrace.cluster;

import dev.millrace.api.settings.Checked;
import dev.millrace.api.settings.Checked.Findings;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Max;
import dev.millrace.api.settings.Min;
import dev.millrace.api.settings.Secret;
import dev.millrace.delivery.Kerberos;
import dev.millrace.delivery.KerberosLogin;
import dev.millrace.flow.node.AtStart;
import dev.millrace.processors.kafka.Brokers;
import dev.millrace.processors.kafka.KafkaCluster;
import dev.millrace.processors.kafka.Sasl;
import dev.millrace.processors.kafka.Tls;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The {@code cluster} section of a node's settings. */
public record ClusterSettings(
        @Doc("Some of Kafka's brokers, separated by commas. Giving them, as `--cluster` does, joins the cluster.")
        @AtStart
        Optional<Brokers> brokers,

        @Doc("Tells apart clusters that share brokers. Its topics and groups start with `millrace.NAME.`.")
        @Default("default")
        @AtStart
        String name,

        @Doc("What people call this node. By default it is the machine's name and four digits of the node's id.")
        @AtStart
        Optional<String> node,

        @Doc("How long a node may be silent before it counts as lost. Brokers refuse less than their"
                + " `group.min.session.timeout.ms`.")
        @Default("6s")
        @Min("1s")
        @Max("5m")
        @AtStart
        Duration timeout,

        @Doc("The copies of each topic that is created. By default 3, or one on each broker if there are fewer.")
        @Min("1")
        @Max("100")
        @AtStart
        Optional<Integer> replicas,

        @AtStart Optional<Tls> tls,
        @AtStart Optional<Sasl> sasl,
        @AtStart Optional<KerberosLogin.Settings> kerberos,

        @Doc("The first part of the brokers' Kerberos principal.") @Default("kafka") @AtStart
        String serviceName,

        @Doc("Settings of Kafka's clients, by their own names, such as `{security.protocol: SSL}`.") @AtStart
        Map<String, Secret> properties)
        implements Checked {
    @Override
    public void check(Findings findings) {
        // With no dot in it, one cluster's prefix is never the start of another's.
        if (!name.matches("[A-Za-z0-9][A-Za-z0-9-]{0,39}")) {
            findings.error("name", "'cluster.name' has up to 40 letters, digits and hyphens, but is '" + name + "'.");
        }
        if (node.isPresent() && !node.get().matches("[A-Za-z0-9][\\w.-]{0,63}")) {
            findings.error(
                    "node",
                    "'cluster.node' has up to 64 letters, digits and signs '._-', but is '" + node.get() + "'.");
        }
        if (sasl.isPresent() && kerberos.isPresent()) {
            findings.error("sasl", "Give 'cluster.sasl' or 'cluster.kerberos', not both.");
        } else if (brokers.isPresent()) {
            connection(Optional.empty()).check(findings);
        }
    }

    KafkaCluster.Settings connection(Optional<Kerberos> login) {
        Map<String, String> revealed = new HashMap<>();
        properties.forEach((key, value) -> revealed.put(key, value.reveal()));
        return new KafkaCluster.Settings(
                brokers.orElseThrow(), Clients.PATIENCE, tls, sasl, login, serviceName, revealed);
    }
}
