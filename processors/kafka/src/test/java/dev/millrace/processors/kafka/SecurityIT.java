package dev.millrace.processors.kafka;

import static dev.millrace.processors.kafka.Broker.ADMIN;
import static dev.millrace.processors.kafka.Broker.KDC;
import static dev.millrace.processors.kafka.Broker.SERVER;
import static dev.millrace.processors.kafka.Broker.answer;
import static dev.millrace.processors.kafka.Broker.patiently;
import static dev.millrace.sandbox.SecureKafka.PASSWORD;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.Harness;
import dev.millrace.testkit.TestFlow;
import java.nio.file.Path;
import java.util.List;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Logins, TLS and ACLs. */
@Timeout(150)
final class SecurityIT {
    @TempDir
    private Path folder;

    @Test
    void logsInWithKerberos() {
        KDC.useInThisJvm();
        assertRoundTrip(overTls("kerberos: {type: KerberosLogin, principal: %s, keytab: %s}"
                .formatted(KDC.principal("alice"), KDC.keytab("alice"))));
    }

    @ParameterizedTest
    @EnumSource(names = {"SCRAM_SHA_256", "SCRAM_SHA_512"})
    void logsInWithScramWhateverThePasswordHolds(ScramMechanism mechanism) {
        String password = "a\"b\\c; d=$1";
        var credential = new UserScramCredentialUpsertion("alice", new ScramCredentialInfo(mechanism, 4096), password);
        answer(ADMIN.alterUserScramCredentials(List.of(credential)).all());

        assertRoundTrip(overTls(sasl(mechanism.mechanismName().toLowerCase(), "alice", password)));
    }

    @Test
    void logsInWithACertificate() {
        assertRoundTrip("{type: KafkaCluster, brokers: '%s', tls: {trust: %s, key: %s, key-password: %s}}"
                .formatted(SERVER.certificateBrokers(), SERVER.brokerCertificate(), SERVER.clientKey(), PASSWORD));
    }

    @Test
    void aWrongPasswordIsNamedAndNotShown() {
        String log = awaitError(overTls(sasl("plain", "alice", "wrong-password")), Broker.topic(), "");

        assertThat(log)
                .contains("Invalid username or password", "Check the cluster's")
                .doesNotContain("wrong-password");
    }

    @Test
    void aBrokerThatIsNotTrustedIsRefused() {
        String cluster = "{type: KafkaCluster, brokers: '" + SERVER.saslBrokers() + "', tls: {}, "
                + sasl("plain", "alice", PASSWORD) + "}";

        assertThat(awaitError(cluster, Broker.topic(), ""))
                .contains("unable to find valid certification path", "'tls'");
    }

    @Test
    void whereAclsRefuseTransactionsTheErrorNamesTheRightsAndTheSetting() {
        String topic = Broker.topic();
        String cluster = overTls(sasl("plain", "bob", PASSWORD));
        allowBob(AclOperation.WRITE, ResourceType.TOPIC, topic);
        String prefix = "transactional-id-prefix: bobs-";

        assertThat(awaitError(cluster, topic, prefix))
                .contains(
                        "Transactional Id authorization failed",
                        "Write on the transactional id 'bobs-",
                        "'transactions: false'");
        publishing(cluster, topic, "transactions: false").batch();
        assertThat(Broker.values(topic)).containsExactly("line");

        allowBob(AclOperation.WRITE, ResourceType.TRANSACTIONAL_ID, "bobs-");
        assertThat(awaitError(cluster, topic, prefix)).contains("Not authorized to access group", "Read on the group");

        allowBob(AclOperation.READ, ResourceType.GROUP, "bobs-");
        allowBob(AclOperation.READ, ResourceType.TOPIC, topic);
        publishing(cluster, topic, prefix).batch();
        assertThat(Broker.values(topic)).containsExactly("line", "line");
    }

    private static void allowBob(AclOperation operation, ResourceType type, String prefix) {
        AclBinding right = new AclBinding(
                new ResourcePattern(type, prefix, PatternType.PREFIXED),
                new AccessControlEntry("User:bob", "*", operation, AclPermissionType.ALLOW));
        answer(ADMIN.createAcls(List.of(right)).all());
        // The controller answers before the broker has heard of it.
        patiently()
                .until(() ->
                        answer(ADMIN.describeAcls(right.toFilter()).values()).contains(right));
    }

    private static String sasl(String mechanism, String user, String password) {
        return "sasl: {mechanism: " + mechanism + ", username: " + user + ", password: '" + password + "'}";
    }

    private static String overTls(String login) {
        return "{type: KafkaCluster, brokers: '%s', tls: {trust: %s}, %s}"
                .formatted(SERVER.saslBrokers(), SERVER.brokerCertificate(), login);
    }

    private static void assertRoundTrip(String cluster) {
        String topic = Broker.topic();
        Harness.of(PublishKafka.class, "{topic: " + topic + ", cluster: " + cluster + "}")
                .runLines("a");
        Harness consume = Harness.of(
                ConsumeKafka.class, "{topics: " + topic + ", group: " + topic + ", cluster: " + cluster + "}");

        assertThat(consume.run().lines("success")).containsExactly("a");
    }

    /** Gives the flow a line, which must then wait, and returns the log. */
    private String awaitError(String cluster, String topic, String more) {
        TestFlow flow = publishing(cluster, topic, more).enqueue("in", "line").start();
        try {
            patiently()
                    .until(() -> flow.log().toString().contains("ERROR")
                            && flow.status("in").out().count() == 1);
            assertThat(flow.failed("publish")).isEmpty();
            return flow.log().toString();
        } finally {
            flow.close();
        }
    }

    private TestFlow publishing(String cluster, String topic, String more) {
        return TestFlow.of("""
                processors:
                  in: {type: Inject}
                  publish: {type: PublishKafka, from: in, cluster: %s, topic: %s, %s}
                """.formatted(cluster, topic, more), folder);
    }
}
