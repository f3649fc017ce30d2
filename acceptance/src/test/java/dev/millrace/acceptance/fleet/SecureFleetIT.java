package dev.millrace.acceptance.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.acceptance.Millrace;
import dev.millrace.sandbox.Kdc;
import dev.millrace.sandbox.SecureKafka;
import dev.millrace.sandbox.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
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
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Joining, being refused and outages, with a broker that has TLS, logins and ACLs. It runs under {@code -Plong}. */
@Tag("long")
final class SecureFleetIT {
    private static final String FLOW = """
            processors:
              make: {type: GenerateFlowFile, text: row, every: 24h}
              spread: {type: UpdateAttribute, from: {processor: make, balance: single-node}, set: {seen: 'yes'}}
              store: {type: PutFile, from: spread, directory: out}
            """;

    @TempDir
    Path folder;

    private final List<Member> started = new ArrayList<>();
    private Site site;
    private SecureKafka kafka;
    private Member password;
    private Member certificate;

    @TestFactory
    Stream<DynamicTest> inOrder() {
        return Stream.of(
                DynamicTest.dynamicTest("nodes join with each kind of login", this::joinWithEachLogin),
                DynamicTest.dynamicTest("SCRAM and the documented ACLs are enough", this::workWithScramAndFewRights),
                DynamicTest.dynamicTest("provenance follows a crossing", this::followACrossing),
                DynamicTest.dynamicTest("a wrong login or cluster is refused", this::refuseStrangers),
                DynamicTest.dynamicTest("nodes outlast an outage of Kafka", this::outlastAnOutage));
    }

    @AfterEach
    void stop() {
        started.forEach(Member::close);
        Optional.ofNullable(site).ifPresent(Site::close);
    }

    private void joinWithEachLogin() throws Exception {
        site = Site.onFreePorts(folder);
        kafka = SecureKafka.start(site);
        try (Admin admin =
                Admin.create(Map.of("bootstrap.servers", kafka.kafka().brokers()))) {
            admin.createTopics(List.of(new NewTopic("millrace.default.control", 1, (short) 1)))
                    .all()
                    .get();
        }
        password = member("password", kafka.saslBrokers(), sasl("alice", SecureKafka.PASSWORD))
                .write(FLOW)
                .start();
        password.process().awaitLog("The canvas is at");
        certificate = member(
                        "certificate",
                        kafka.certificateBrokers(),
                        "tls.key: " + kafka.clientKey() + "\ntls.key-password: " + SecureKafka.PASSWORD)
                .start();
        password.awaitNodes("certificate=up", "password=up");
        assertThat(certificate.get("/doctor").findValuesAsText("summary"))
                .anyMatch(text -> text.startsWith("The topic millrace.default.control has cleanup.policy=delete"));
        assertThat(password.process().log() + password.get("/settings")).doesNotContain(SecureKafka.PASSWORD);

        Kdc kdc = Kdc.of(site);
        String login = "name: other\nkerberos: {principal: '%s', keytab: '%s'}"
                .formatted(kdc.principal("alice"), kdc.keytab("alice"));
        try (Member kerberos = member("kerberos", kafka.saslBrokers(), login)) {
            kerberos.write("processors: {}\n").javaOption(kdc.jvmOption()).start();
            kerberos.awaitNodes("kerberos=up");
            assertThat(kerberos.flowFile()).isEqualTo("processors: {}\n");
        }
    }

    private void workWithScramAndFewRights() throws Exception {
        List<AclBinding> acls = new ArrayList<>();
        Stream.of("create", "describe", "describe_configs", "alter", "read", "write", "delete")
                .forEach(operation -> acls.add(carolMay(operation, ResourceType.TOPIC)));
        acls.add(carolMay("read", ResourceType.GROUP));
        acls.add(carolMay("write", ResourceType.TRANSACTIONAL_ID));
        ScramCredentialInfo mechanism = new ScramCredentialInfo(ScramMechanism.SCRAM_SHA_512, 4096);
        try (Admin admin =
                Admin.create(Map.of("bootstrap.servers", kafka.kafka().brokers()))) {
            admin.alterUserScramCredentials(
                            List.of(new UserScramCredentialUpsertion("carol", mechanism, SecureKafka.PASSWORD)))
                    .all()
                    .get();
            admin.createAcls(acls).all().get();
        }
        String login = "name: scram\nsasl: {mechanism: scram-sha-512, username: carol, password: %s}";
        try (Member scram = member("scram", kafka.saslBrokers(), login.formatted(SecureKafka.PASSWORD))) {
            scram.write(FLOW.replace("24h", "1s"));
            // The second run takes over the transactional ids of the first.
            for (int run = 0; run < 2; run++) {
                scram.start().awaitNodes("scram=up");
                String stored = "/provenance/events?type=send&processor=store";
                int before = scram.get(stored).path("events").size();
                scram.await("a row", () -> scram.get(stored).path("events").size() > before + 1);
                scram.process().stop();
                assertThat(scram.process().log()).doesNotContain("ACL");
            }
        }
        assertThat(failure(member("guess", kafka.saslBrokers(), login.formatted("a guess"))))
                .contains("Authentication failed");
    }

    private static AclBinding carolMay(String operation, ResourceType type) {
        return new AclBinding(
                new ResourcePattern(type, "millrace.scram.", PatternType.PREFIXED),
                new AccessControlEntry("User:carol", "*", AclOperation.fromString(operation), AclPermissionType.ALLOW));
    }

    private void followACrossing() throws Exception {
        String stored = "/provenance/events?type=send&processor=store";
        password.await("both rows", () -> password.get(stored).path("events").size() == 2);
        Set<String> origins = new TreeSet<>();
        for (String flowFile : password.get(stored).findValuesAsText("flowFile")) {
            JsonNode lineage = certificate.get("/provenance/lineage?flowFile=" + flowFile);
            assertThat(lineage.findValuesAsText("processor")).contains("make", "spread", "store");
            assertThat(lineage.path("complete").asBoolean()).isTrue();
            JsonNode sources = certificate.get("/provenance/sources?flowFile=" + flowFile);
            assertThat(sources.findValuesAsText("processor")).containsExactly("make");
            origins.add(sources.at("/sources/0/event").asText().replaceAll(".*@", ""));
        }
        assertThat(origins).containsExactly("certificate", "password");
    }

    private void refuseStrangers() throws Exception {
        assertThat(failure(member("wrong", kafka.saslBrokers(), sasl("alice", "not the password"))))
                .contains("Authentication failed")
                .doesNotContain("not the password");
        assertThat(failure(member("bob", kafka.saslBrokers(), sasl("bob", SecureKafka.PASSWORD))))
                .contains("Check the ACLs");
        assertThat(failure(member("nowhere", Site.HOST + ":" + Site.freePort(), "")))
                .contains("Check that the brokers run");

        certificate.process().stop();
        assertThat(failure(certificate, "--set", "cluster.name=other"))
                .contains("This data folder belongs to the cluster 'default'");
    }

    private void outlastAnOutage() throws Exception {
        long revision = password.revision();
        kafka.kafka().kill();
        password.await(
                "the alert",
                () -> password.get("/alerts").findValuesAsText("kind").contains("cut-off"));
        assertThat(password.set(revision, "parameters.a", "b").refusal(503)).contains("while its Kafka is down");
        password.send("POST", "/stop", Map.of("path", "make"), "Millrace-Node", "password")
                .json(200);

        certificate.write(FLOW + "# Edited in the outage.\n").start().process().awaitLog("The canvas is at");
        assertThat(certificate.revision()).isEqualTo(revision);
        kafka.kafka().restart();
        password.awaitNodes("certificate=up", "password=up");
        password.await("the edit", () -> password.flowFile().endsWith("# Edited in the outage.\n"));
        password.await(
                "the alerts' end", () -> password.get("/alerts").path("alerts").isEmpty());
        assertThat(password.process().log()).doesNotContain("is lost");
    }

    private Member member(String name, String brokers, String settings) throws IOException {
        Member member = new Member(folder, name, "--cluster", brokers, "--settings", "settings.yaml");
        Files.writeString(
                member.folder.resolve("settings.yaml"),
                "cluster:\n" + ("tls.trust: " + kafka.brokerCertificate() + "\n" + settings).indent(2));
        started.add(member);
        return member;
    }

    private static String sasl(String user, String secret) {
        return "sasl: {mechanism: plain, username: " + user + ", password: " + secret + "}";
    }

    private static String failure(Member member, Object... options) {
        Millrace.Result result = member.start(options).process().awaitEnd();
        assertThat(result.status()).as(result.err()).isEqualTo(1);
        return result.err();
    }
}
