package dev.millrace.acceptance.kafka;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.acceptance.Millrace;
import dev.millrace.sandbox.Kafka;
import dev.millrace.sandbox.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files to Kafka and Kafka to files, in the real process. */
final class KafkaIT {
    private static final Path EXAMPLE = Millrace.CHECKOUT.resolve("examples/through-kafka.yaml");

    private static Site site;
    private static Kafka kafka;
    private static Admin admin;

    @TempDir
    private Path folder;

    @BeforeAll
    static void startKafka(@TempDir Path servers) throws IOException {
        site = Site.onFreePorts(servers);
        kafka = site.add(Kafka.start(site));
        admin = Admin.create(Map.of("bootstrap.servers", kafka.brokers()));
    }

    @AfterAll
    static void stopKafka() {
        admin.close();
        site.close();
    }

    @Test
    void everyLineGoesThroughKafkaOnceThoughMillraceIsKilled() throws Exception {
        String topic = create("killed");
        Path flow = Files.writeString(
                folder.resolve("flow.yaml"),
                Files.readString(EXAMPLE)
                        .replace(
                                "group: archive",
                                "group: archive, properties: {session.timeout.ms: 2000, heartbeat.interval.ms: 200}"));
        Path log = Files.createDirectories(folder.resolve("logs")).resolve("app.log");
        int kills = Millrace.LONG ? 20 : 3;
        int lines = 100_000;

        for (int kill = 0; kill < kills; kill++) {
            Files.write(log, numbers(kill * lines, (kill + 1) * lines), CREATE, APPEND);
            long sent = end(topic);
            long stored = storedBytes();
            try (Millrace.Running running = Millrace.in(folder).start(command("run", flow, topic, "--no-web"))) {
                if (kill % 2 == 0) {
                    running.awaitThat("records in Kafka", () -> end(topic) > sent + 1);
                } else {
                    running.awaitThat("lines in a file", () -> storedBytes() > stored);
                }
            }
        }
        // The second run reads what the first one sent after its consumer had finished.
        runUntilIdle(flow, topic);
        runUntilIdle(flow, topic);

        assertThat(published()).isEqualTo(numbers(0, kills * lines));
    }

    @Test
    @Tag("long")
    void rewindSaysWhatRetentionRemovedAndMovesAConsumerThatIsStopped() throws Exception {
        String topic = create("rewound");
        try (var producer = new KafkaProducer<>(
                Map.of("bootstrap.servers", kafka.brokers()), new StringSerializer(), new StringSerializer())) {
            for (int number = 0; number < 10; number++) {
                // Retention is off for this topic, so its records may be old.
                producer.send(new ProducerRecord<>(topic, 0, number * 1000L, null, "" + number));
            }
        }
        try (Millrace.Running running = Millrace.in(folder).start(command("run", EXAMPLE, topic, "--no-web"))) {
            running.awaitThat("lines in a file", () -> storedBytes() == 20);
            Millrace.Result refused = rewind(topic, "--to", "0");
            assertThat(refused.status()).isEqualTo(1);
            assertThat(refused.err()).contains("while it has members. Stop every flow");
            running.stop();
        }
        admin.deleteRecords(Map.of(new TopicPartition(topic, 0), RecordsToDelete.beforeOffset(4)))
                .all()
                .get();

        assertThat(rewind(topic, "--to", "1970-01-01T00:00:07Z").out()).startsWith("rewound-0: from offset 10 to 7,");
        assertThat(rewind(topic, "--to", "1970-01-01", "--dry-run").out())
                .startsWith("rewound-0: Offsets before 4 have been removed");
        assertThat(rewind(topic, "--to", "beginning", "--partition", "rewound-0", "--dry-run")
                        .out()
                        .lines())
                .containsExactly(
                        "rewound-0: Offsets 0 to 3 have been removed.",
                        "rewound-0: from offset 7 to 4, with 6 offsets to read.",
                        "Nothing was moved.");
        assertThat(rewind(topic, "--to", "yesterday").status()).isEqualTo(2);
        runUntilIdle(EXAMPLE, topic);

        assertThat(published()).containsExactly("0", "1", "2", "3", "4", "5", "6", "7", "7", "8", "8", "9", "9");
    }

    private Millrace.Result rewind(String topic, String... options) {
        String[] arguments =
                Stream.concat(Stream.of("consume"), Stream.of(options)).toArray(String[]::new);
        return Millrace.in(folder).run(command("rewind", EXAMPLE, topic, arguments));
    }

    private void runUntilIdle(Path flow, String topic) {
        Millrace.Result result = Millrace.in(folder).run(command("run", flow, topic, "--no-web", "--until-idle"));
        assertThat(result.status()).as("%s", result).isZero();
    }

    private static Object[] command(String name, Path flow, String topic, String... more) {
        List<Object> command = new ArrayList<>(
                List.of(name, flow, "--param", "brokers=" + kafka.brokers(), "--param", "topic=" + topic));
        command.addAll(List.of(more));
        return command.toArray();
    }

    private static String create(String topic) throws ExecutionException, InterruptedException {
        admin.createTopics(List.of(new NewTopic(topic, 1, (short) 1).configs(Map.of("retention.ms", "-1"))))
                .all()
                .get();
        return topic;
    }

    private static long end(String topic) throws ExecutionException, InterruptedException {
        TopicPartition partition = new TopicPartition(topic, 0);
        return admin.listOffsets(Map.of(partition, OffsetSpec.latest()))
                .partitionResult(partition)
                .get()
                .offset();
    }

    private static List<String> numbers(int from, int to) {
        return IntStream.range(from, to).mapToObj(Integer::toString).toList();
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> files = Files.list(Files.createDirectories(folder.resolve("archive")))) {
            return files.toList();
        }
    }

    private long storedBytes() throws IOException {
        return files().stream().mapToLong(file -> file.toFile().length()).sum();
    }

    private List<String> published() throws IOException {
        List<String> lines = new ArrayList<>();
        for (Path file : files()) {
            assertThat(file.getFileName().toString()).doesNotStartWith(".");
            lines.addAll(Files.readAllLines(file));
        }
        lines.sort(Comparator.comparing(Integer::valueOf));
        return lines;
    }
}
