package dev.millrace.acceptance.watch;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millrace.acceptance.Millrace;
import dev.millrace.sandbox.Hdfs;
import dev.millrace.sandbox.Kafka;
import dev.millrace.sandbox.Kdc;
import dev.millrace.sandbox.Kudu;
import dev.millrace.sandbox.Postgres;
import dev.millrace.sandbox.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The doctor against real servers. Starting them takes a minute, so this is part of the long form only. */
@Tag("long")
final class DoctorServersIT {
    @TempDir
    Path folder;

    @Test
    void namesAThrottledKudu() throws IOException {
        Path log = Files.createDirectories(folder.resolve("nas/billing")).resolve("access.log");
        Files.write(
                log,
                IntStream.range(0, 1_000_000)
                        .mapToObj(id -> "billing,2024-05-01 09:00:00,INFO," + id + ",h,/,200,1,paid")
                        .toList());
        try (Site site = Site.onFreePorts(Files.createDirectory(folder.resolve("kudu")))) {
            Kudu kudu = site.add(Kudu.start(site, Kudu.THROTTLED));
            kudu.createExampleTable();
            Files.writeString(folder.resolve("kudu.yaml"), """
                    processors:
                      collect: {type: CollectFiles, directory: nas/billing}
                      load:
                        type: PutKudu
                        from: {processor: collect, max-size: 4 MB}
                        cluster: {type: KuduCluster, masters: "%s"}
                        table: logs
                        reader:
                          type: CSVReader
                          header: false
                          schema: app string, ts timestamp, level string, id long, host string, path string, status int, ms int, msg string
                    """.formatted(kudu.masters()));
            Millrace millrace = Millrace.in(folder);
            assertThat(millrace.run("doctor", "--connect", "kudu.yaml").out())
                    .contains("load: Kudu table logs has 9 columns.");

            AtomicReference<String> report = new AtomicReference<>("");
            try (Millrace.Running node = millrace.start("run", "kudu.yaml", "--port", 0)) {
                node.awaitLog("Running ").awaitThat("a throttled destination in the doctor's report", () -> {
                    report.set(millrace.run("doctor").out());
                    return report.get().contains("(throttled-destination)");
                });
            }
            assertThat(report.get())
                    .contains(
                            "'load' waits for Kudu at " + kudu.masters() + ", which is throttled",
                            "--memory_limit_hard_bytes",
                            "--maintenance_manager_num_threads");
        }
    }

    @Test
    void triesPathsTablesAndTopics() throws Exception {
        try (Site site = Site.onFreePorts(Files.createDirectory(folder.resolve("servers")))) {
            Hdfs hdfs = site.add(Hdfs.startSecure(site));
            Kdc kdc = hdfs.kdc().orElseThrow();
            Kafka kafka = site.add(Kafka.start(site));
            Postgres postgres = site.add(Postgres.start(site));
            try (Connection connection = postgres.connect();
                    Statement statement = connection.createStatement();
                    Admin admin = Admin.create(Map.of("bootstrap.servers", kafka.brokers()))) {
                statement.execute("CREATE TABLE orders (id int primary key)");
                admin.createTopics(List.of(new NewTopic("logs", 3, (short) 1)))
                        .all()
                        .get();
            }
            Millrace millrace = Millrace.in(folder).env("JAVA_OPTS", kdc.jvmOption());
            Files.writeString(folder.resolve("bob.yaml"), """
                    processors:
                      make: {type: GenerateFlowFile}
                      put:
                        type: PutHDFS
                        from: make
                        directory: /bob
                        hadoop: {resources: "%s", kerberos: {type: KerberosLogin, principal: "%s", keytab: "%s"}}
                    """.formatted(
                            hdfs.configuration(), kdc.principal("bob"), kdc.keytab("bob")));
            assertThat(millrace.run("run", "bob.yaml", "--data", "bob", "--until-idle")
                            .out())
                    .contains("Published hdfs://");
            Files.writeString(folder.resolve("flow.yaml"), """
                    services:
                      login: {type: KerberosLogin, principal: "%s", keytab: "%s"}
                      kafka: {type: KafkaCluster, brokers: "%s"}
                      shop: {type: ConnectionPool, url: "%s", user: %s, password: %s}
                      csv: {type: CSVReader}
                    processors:
                      consume: {type: ConsumeKafka, cluster: kafka, topics: [logs, lgos], group: g}
                      publish: {type: PublishKafka, from: consume, cluster: kafka, topic: "${topic}"}
                      poll: {type: QueryDatabaseTable, database: shop, table: orders, watermark: [id]}
                      insert: {type: PutDatabaseRecord, from: poll, database: shop, table: odrers, reader: csv}
                      home: {type: PutHDFS, from: poll, directory: "new/${day}", hadoop: {resources: "%7$s", kerberos: login}}
                      others: {type: PutHDFS, from: poll, directory: /bob, hadoop: {resources: "%7$s", kerberos: login}}
                    """.formatted(
                            kdc.principal("alice"),
                            kdc.keytab("alice"),
                            kafka.brokers(),
                            postgres.url(),
                            Postgres.USER,
                            Postgres.PASSWORD,
                            hdfs.configuration()));

            Millrace.Result result = millrace.run("doctor", "--connect", "flow.yaml", "--json");

            List<String> verdicts = new ArrayList<>();
            new ObjectMapper()
                    .readTree(result.out())
                    .forEach(trial -> verdicts.add(trial.get("component").asText() + " "
                            + trial.get("verdict").asText()));
            assertThat(verdicts)
                    .as("%s", result)
                    .containsExactlyInAnyOrder(
                            "login ok",
                            "shop ok",
                            "consume ok",
                            "consume failed",
                            "publish ok",
                            "publish skipped",
                            "poll ok",
                            "insert failed",
                            "home ok",
                            "others failed");
            assertThat(result.out()).contains("has 3 partitions").doesNotContain(Postgres.PASSWORD);
            assertThat(result.status()).isOne();
        }
    }
}
