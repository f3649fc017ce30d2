package dev.millrace.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import dev.millrace.sandbox.Child;
import dev.millrace.sandbox.Kafka;
import dev.millrace.sandbox.Site;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import java.util.zip.CRC32;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** A live file tailed into Kafka: Millrace with transactions, Flume with {@code acks=1}, and a bare producer loop. */
final class KafkaBenchmark {
    private static final int ROWS = 500_000;
    private static final int WARM_UPS = 2;
    private static final int ROUNDS = Integer.getInteger("rounds", 7);
    private static final int FLUME_ROUNDS = 3;
    private static final int TRICKLE_LINES = 20_000;
    private static final Duration TRICKLE_GAP = Duration.ofMillis(1);

    private static final String FLOW = """
            processors:
              tail: {type: CollectFiles, directory: ., pattern: millrace.txt}
              send: {type: PublishKafka, from: tail, cluster: {type: KafkaCluster, brokers: "%s"}, topic: millrace}
            """;

    private static final String FLUME = """
            a.sources = tail
            a.channels = memory
            a.sinks = send
            a.sources.tail.type = TAILDIR
            a.sources.tail.channels = memory
            a.sources.tail.positionFile = %1$s/positions.json
            a.sources.tail.filegroups = log
            a.sources.tail.filegroups.log = %1$s/flume.txt
            a.sources.tail.batchSize = 1000
            a.channels.memory.type = memory
            a.channels.memory.capacity = 100000
            a.channels.memory.transactionCapacity = 10000
            a.sinks.send.type = org.apache.flume.sink.kafka.KafkaSink
            a.sinks.send.channel = memory
            a.sinks.send.kafka.bootstrap.servers = %2$s
            a.sinks.send.kafka.topic = flume
            a.sinks.send.flumeBatchSize = 1000
            """;

    private final Workshop workshop;
    private final Path folder;
    private final Path input;

    KafkaBenchmark(Workshop workshop) throws IOException, InterruptedException {
        this.workshop = workshop;
        this.folder = workshop.scratch("kafka");
        this.input = workshop.input("cars", ROWS - 1); // and a header
    }

    void run() throws Exception {
        try (Site site = Site.onFreePorts(folder)) {
            String brokers = site.add(Kafka.startOptimised(site)).brokers();
            try (Admin admin = Admin.create(Map.of("bootstrap.servers", brokers))) {
                List<String> topics = List.of("millrace", "flume", "bare");
                admin.createTopics(topics.stream()
                                .map(name -> new NewTopic(name, 1, (short) 1))
                                .toList())
                        .all()
                        .get();
            }
            double time;
            Files.writeString(folder.resolve("flow.yaml"), FLOW.formatted(brokers));
            try (Child millrace = workshop.millrace(folder, Map.of(), "run", "flow.yaml", "--no-web")
                            .awaitLog("Running");
                    Topic topic = new Topic(brokers, "millrace")) {
                time = compareWithBareLoop(millrace, topic, brokers);
                // The broker never syncs, and the write-back of those rounds would hold up Millrace's syncs.
                Workshop.output("sync");
                latency(topic);
            }
            Report.atLeast("times as fast as Flume", flumeSeconds(brokers) / time, 3);
        }
    }

    private double compareWithBareLoop(Child millrace, Topic topic, String brokers) throws IOException {
        List<Double> ours = new ArrayList<>();
        List<Double> bare = new ArrayList<>();
        Map<String, Object> settings = Map.of("bootstrap.servers", brokers, "batch.size", 256 << 10);
        try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
            for (int round = 0; round < WARM_UPS + ROUNDS; round++) {
                Stopwatch watch = new Stopwatch();
                append("millrace.txt");
                ours.add(watch.until(millrace, () -> topic.unread() >= ROWS));
                topic.requireInput();

                Stopwatch loop = new Stopwatch();
                try (BufferedReader lines = Files.newBufferedReader(input)) {
                    lines.lines().forEach(line -> {
                        var unused = producer.send(new ProducerRecord<>("bare", line));
                    });
                }
                producer.flush();
                bare.add(loop.seconds());
            }
        }
        double time = Report.seconds("Millrace, exactly once", ours.subList(WARM_UPS, ours.size()));
        double floor =
                Report.seconds("a bare producer loop, with no transactions", bare.subList(WARM_UPS, bare.size()));
        Report.print("lines a second", ROWS / time, "the loop: %,.0f".formatted(ROWS / floor));
        Report.print("share of the loop's rate", floor / time, "0.8 would do in place of the goal against Flume");
        return time;
    }

    /** Flume sleeps for seconds when it is idle, so its clock starts only when its first record arrives. */
    private double flumeSeconds(String brokers) throws IOException, InterruptedException {
        Path conf = Files.writeString(folder.resolve("flume.conf"), FLUME.formatted(folder, brokers));
        List<String> command = List.of(
                "python3",
                workshop.shared() + "/peers/flume/run.py",
                workshop.flume().toString(),
                "agent",
                "a",
                conf.toString());
        List<Double> times = new ArrayList<>();
        try (Child flume = Child.start(command, Map.of(), folder.resolve("flume.log"));
                Topic topic = new Topic(brokers, "flume")) {
            for (int round = 0; round <= FLUME_ROUNDS; round++) {
                append("flume.txt");
                new Stopwatch().until(flume, () -> topic.unread() > 0);
                times.add(new Stopwatch().until(flume, () -> topic.unread() >= ROWS));
                topic.requireInput();
            }
        }
        return Report.seconds("Flume, memory channel, acks=1", times.subList(1, times.size()));
    }

    /** Each line holds the time at which it was due, so a writer that falls behind cannot hide a delay. */
    private void latency(Topic topic) throws Exception {
        long first = System.nanoTime();
        FutureTask<Boolean> writer = new FutureTask<>(() -> {
            try (OutputStream out = Files.newOutputStream(folder.resolve("millrace.txt"), APPEND)) {
                for (int line = 0; line < TRICKLE_LINES; line++) {
                    long due = first + line * TRICKLE_GAP.toNanos();
                    LockSupport.parkNanos(due - System.nanoTime());
                    out.write((due + "\n").getBytes(UTF_8));
                }
            }
            return true;
        });
        new Thread(writer).start();
        List<Double> millis = new ArrayList<>();
        while (millis.size() < TRICKLE_LINES) {
            for (ConsumerRecord<byte[], byte[]> record : topic.next()) {
                long due = Long.parseLong(new String(record.value(), UTF_8));
                Report.require(
                        due == first + millis.size() * TRICKLE_GAP.toNanos(), "each line arrives once, in order");
                millis.add((System.nanoTime() - due) / 1e6);
            }
        }
        writer.get();
        Collections.sort(millis);
        Report.print("ms from file to consumer at 1,000 lines a second, median", millis.get(TRICKLE_LINES / 2), "");
        Report.atMost("the same, 99th percentile", millis.get(TRICKLE_LINES * 99 / 100), 250);
    }

    private void append(String name) throws IOException {
        try (OutputStream out = Files.newOutputStream(folder.resolve(name), CREATE, APPEND)) {
            Files.copy(input, out);
        }
    }

    /** A {@code read_committed} consumer of a topic with one partition. */
    private final class Topic implements AutoCloseable {
        private final KafkaConsumer<byte[], byte[]> consumer;
        private final TopicPartition partition;

        Topic(String brokers, String name) {
            Map<String, Object> settings = Map.of(
                    "bootstrap.servers",
                    brokers,
                    "isolation.level",
                    "read_committed",
                    "auto.offset.reset",
                    "earliest",
                    // Questions about offsets wait behind a fetch.
                    "fetch.max.wait.ms",
                    10);
            consumer = new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
            partition = new TopicPartition(name, 0);
            consumer.assign(List.of(partition));
        }

        /** The committed offsets ahead. They count a marker for each transaction, far fewer than the last one holds. */
        long unread() {
            LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
            return Objects.requireNonNull(
                            consumer.endOffsets(List.of(partition)).get(partition))
                    - consumer.position(partition);
        }

        Iterable<ConsumerRecord<byte[], byte[]>> next() {
            Stopwatch watch = new Stopwatch();
            while (true) {
                var records = consumer.poll(Duration.ofSeconds(1));
                if (!records.isEmpty()) {
                    return records;
                }
                Report.require(watch.seconds() < 60, "records keep coming");
            }
        }

        /** Reads one copy of the input. */
        void requireInput() throws IOException {
            CRC32 found = new CRC32();
            int count = 0;
            while (count < ROWS) {
                for (ConsumerRecord<byte[], byte[]> record : next()) {
                    found.update(record.value());
                    found.update('\n');
                    count++;
                }
            }
            CRC32 expected = new CRC32();
            expected.update(Files.readAllBytes(input));
            Report.require(
                    found.getValue() == expected.getValue(), "the topic holds the input's lines, once and in order");
        }

        @Override
        public void close() {
            consumer.close();
        }
    }
}
