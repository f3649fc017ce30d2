package dev.millrace.acceptance.flume;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.millrace.acceptance.Millrace;
import dev.millrace.sandbox.Hdfs;
import dev.millrace.sandbox.Kafka;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;

/** An agent that tails a log into a topic and spools files to HDFS, while a simulator feeds both. */
record TwoLanes(Millrace agent, Kafka kafka, String topic, Simulator simulator) {
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    /** Kills the agent so many times and restarts the broker once. The topic must then have each line once. */
    void survive(int kills, Object... command) throws Exception {
        Object[] batch =
                Stream.concat(Stream.of(command), Stream.of("--until-idle")).toArray();
        Random random = new Random(1);
        try (Reader reader = new Reader(kafka, topic)) {
            // A first start begins near the end of the log, as tail does, so the simulator waits for it.
            assertThat(agent.run(batch).status()).isZero();
            try (simulator) {
                simulator.start();
                for (int kill = 0; kill < kills; kill++) {
                    simulator.dropBatch();
                    try (Millrace.Running running = agent.start(command)) {
                        if (kill == kills / 2) {
                            running.awaitThat("a first record", reader.grownBy(1));
                            kafka.restart();
                        }
                        int backlog =
                                simulator.liveLines().size() - reader.values().size();
                        running.awaitThat("more records", reader.grownBy(backlog + 1 + random.nextInt(500)));
                    }
                }
            }
            Millrace.Result last = agent.run(batch);

            assertThat(last.status()).as("%s", last).isZero();
            assertThat(reader.toTheEnd()).isEqualTo(simulator.liveLines());
            assertThat(simulator.rotations()).isPositive();
        }
    }

    static List<String> linesUnder(Hdfs hdfs, String directory) throws IOException {
        Map<String, String> texts = new TreeMap<>();
        try (FileSystem files = FileSystem.newInstance(hdfs.uri(), new Configuration())) {
            RemoteIterator<LocatedFileStatus> all = files.listFiles(new org.apache.hadoop.fs.Path(directory), true);
            while (all.hasNext()) {
                org.apache.hadoop.fs.Path file = all.next().getPath();
                assertThat(file.getName()).doesNotStartWith(".");
                try (InputStream in = files.open(file)) {
                    texts.put(file.getName(), new String(in.readAllBytes(), UTF_8));
                }
            }
        }
        return texts.values().stream().flatMap(String::lines).toList();
    }

    /** A {@code read_committed} consumer of a topic's one partition. */
    private static final class Reader implements AutoCloseable {
        private final KafkaConsumer<String, String> consumer;
        private final TopicPartition partition;
        private final List<String> values = new ArrayList<>();

        Reader(Kafka kafka, String topic) {
            consumer = new KafkaConsumer<>(
                    Map.of(
                            "bootstrap.servers", kafka.brokers(),
                            "isolation.level", "read_committed",
                            "auto.offset.reset", "earliest"),
                    new StringDeserializer(),
                    new StringDeserializer());
            partition = new TopicPartition(topic, 0);
            consumer.assign(List.of(partition));
        }

        List<String> values() {
            consumer.poll(Duration.ofMillis(50)).forEach(one -> values.add(one.value()));
            return values;
        }

        Callable<Boolean> grownBy(int count) {
            int goal = values.size() + count;
            return () -> values().size() >= goal;
        }

        List<String> toTheEnd() {
            await().pollInSameThread().atMost(PATIENCE).until(() -> {
                values();
                return consumer.position(partition)
                        >= consumer.endOffsets(List.of(partition)).get(partition);
            });
            return values;
        }

        @Override
        public void close() {
            consumer.close();
        }
    }
}
