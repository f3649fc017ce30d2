package dev.millrace.cluster.data;

import static dev.millrace.cluster.data.Texts.assertSame;
import static dev.millrace.cluster.data.Texts.numbers;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.cluster.Clients;
import dev.millrace.engine.run.ProcessorStatus;
import dev.millrace.sandbox.Kafka;
import dev.millrace.sandbox.Site;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Transactions whose end a node has not heard of, or a broker has not written. Each test has a broker of its own. */
@Execution(ExecutionMode.CONCURRENT)
final class RecoveryIT {
    /** Where a batch in a broker's log has its length, which counts from the field's end, and its attributes. */
    private static final int LENGTH_AT = 8;

    private static final int ATTRIBUTES_AT = 21;
    private static final int IS_MARKER = 0x20;

    @TempDir
    private Path folder;

    private Site site;
    private Kafka kafka;

    @BeforeEach
    void startBroker() throws IOException {
        site = Site.onFreePorts(folder);
        kafka = site.add(Kafka.start(site));
    }

    @AfterEach
    void stopBroker() {
        site.close();
    }

    @Test
    void aBatchThatWasSentBeforeACrashIsNotSentAgainUnderAChangedFlow() throws IOException {
        try (Nodes nodes = new Nodes(kafka.brokers(), folder, """
                processors:
                  one: {type: Inject}
                  two: {type: Inject}
                  three: {type: Inject}
                  first: {type: Book, from: {processor: one, balance: single-node}}
                  second: {type: Book, from: {processor: two, balance: single-node}}
                  third: {type: Book, from: {processor: three, balance: single-node}}
                """)) {
            List<String> sources = List.of("one", "two", "three");
            nodes.start("a");
            nodes.wiretap.loseAnswers();
            sources.forEach(source -> nodes.get("a").flow().enqueue(source, "sent"));
            nodes.await(() -> assertThat(nodes.wiretap.sent).hasValue(3));
            nodes.await(() -> assertThat(List.of("first", "second", "third"))
                    .allMatch(sink -> nodes.booked(sink).contains("sent")));
            sources.forEach(source -> nodes.get("a").flow().enqueue(source, "unsent"));
            nodes.crash("a");

            nodes.reload("""
                    processors:
                      one: {type: Inject}
                      renamed-source: {type: Inject, was: two}
                      three: {type: Inject}
                      first: {type: Book, from: one}
                      second: {type: Book, from: {processor: renamed-source, balance: single-node}}
                      renamed-sink: {type: Book, was: third, from: {processor: three, balance: single-node}}
                    """);
            nodes.start("a");
            // Whatever these made now would overtake what waits under the old names.
            assertThat(nodes.get("a").flow().status())
                    .filteredOn(ProcessorStatus::backPressured)
                    .extracting(ProcessorStatus::path)
                    .containsExactlyInAnyOrder("renamed-source", "three");
            nodes.wiretap.repair();

            List<String> sinks = List.of("first", "second", "renamed-sink");
            sinks.forEach(
                    sink -> nodes.await(() -> assertThat(nodes.booked(sink)).contains("sent", "unsent")));
            sinks.forEach(sink -> assertThat(nodes.booked(sink)).as(sink).hasSize(2));
            assertThat(nodes.get("a").flow().status()).noneMatch(ProcessorStatus::backPressured);
        }
    }

    /** The markers are cut from the logs, which leaves them as a coordinator does that has skipped them. */
    @Test
    @Tag("long")
    void transactionsThatTheBrokerLeavesHangingEndAsTheyWereDecided() throws IOException {
        try (Nodes nodes = new Nodes(kafka.brokers(), folder, """
                processors:
                  count: {type: Count, HERE}
                  counted: {type: Book, from: {processor: count, balance: single-node, max-count: 10}}
                  idle: {type: Inject}
                  acknowledged: {type: Book, from: {processor: idle, balance: single-node, max-count: 10}}
                  failing: {type: Inject}
                  aborted: {type: Book, from: {processor: failing, balance: single-node}}
                  doubting: {type: Inject}
                  unanswered: {type: Book, from: {processor: doubting, balance: single-node}}
                """)) {
            nodes.start("a");
            nodes.awaitFlowing();
            Clients clients = nodes.get("a").link().clients();

            // A node receives no more than its limit, so the end of the last batch stays in Kafka.
            List.of("counted", "acknowledged").forEach(nodes.engine("a")::stop);
            nodes.world.available.set(13);
            numbers("idle", 13).forEach(text -> nodes.get("a").flow().enqueue("idle", text));
            nodes.await(() -> assertThat(nodes.wiretap.sent).hasValue(13));
            nodes.await(() -> assertThat(nodes.engine("a").state("count")).containsEntry("next", "13"));

            nodes.wiretap.loseAnswers();
            nodes.get("a").flow().enqueue("doubting", "once");
            nodes.await(() -> assertThat(nodes.booked("unanswered")).containsExactly("once"));
            String sender = clients.name(QueueSender.ID + nodes.get("a").id() + ".");
            nodes.crash("a");
            String failing = Route.suffixOf("failing.success -> aborted");
            abortRubbish(clients, sender + failing, clients.name(failing));

            kafka.kill();
            try (Stream<Path> partitions = Files.list(site.folder("kafka").resolve("data"))) {
                List<Path> cut = partitions
                        .filter(each -> each.toString().matches(".*(\\.sources|\\.queue\\..*|__consumer_offsets)-0"))
                        .toList();
                assertThat(cut).hasSize(6);
                for (Path partition : cut) {
                    cutLastMarker(partition);
                }
            }
            kafka.restart();
            nodes.wiretap.repair();
            nodes.world.available.set(15);
            nodes.start("a");
            List.of("counted", "acknowledged").forEach(nodes.engine("a")::start);

            nodes.await(() -> assertSame(nodes.booked("counted"), numbers("count", 15)));
            nodes.await(() -> assertSame(nodes.booked("acknowledged"), numbers("idle", 13)));
            // Two that mend at once leave the outcome unknown, so the sender stays idle until then.
            nodes.await(() -> assertThat(nodes.log()).anyMatch(line -> line.contains(failing + " hanging")));
            nodes.get("a").flow().enqueue("failing", "later").enqueue("doubting", "later");
            nodes.await(() -> assertSame(nodes.booked("aborted"), List.of("later")));
            nodes.await(() -> assertSame(nodes.booked("unanswered"), List.of("once", "later")));
            nodes.await(() -> assertThat(nodes.engine("a").queues().list()).isEmpty());
        }
    }

    /** If the record were ever read, it would be a failure. */
    private void abortRubbish(Clients clients, String id, String topic) {
        try (Producer<byte[], byte[]> producer = clients.producer("test", Map.of("transactional.id", id))) {
            producer.initTransactions();
            producer.beginTransaction();
            Clients.await(producer.send(new ProducerRecord<>(topic, 0, null, new byte[1])));
            producer.abortTransaction();
        }
        try (Admin admin = Admin.create(Map.of("bootstrap.servers", kafka.brokers()))) {
            Awaitility.await()
                    .atMost(Duration.ofSeconds(90))
                    .until(() -> Clients.await(admin.describeTransactions(List.of(id))
                                            .description(id))
                                    .state()
                            == TransactionState.COMPLETE_ABORT);
        }
    }

    private static void cutLastMarker(Path partition) throws IOException {
        Path log = partition.resolve("0".repeat(20) + ".log");
        ByteBuffer batches = ByteBuffer.wrap(Files.readAllBytes(log));
        int marker = -1;
        for (int at = 0; at < batches.limit(); at += LENGTH_AT + Integer.BYTES + batches.getInt(at + LENGTH_AT)) {
            marker = (batches.getShort(at + ATTRIBUTES_AT) & IS_MARKER) != 0 ? at : marker;
        }
        assertThat(marker).as("the last marker in " + partition).isPositive();
        try (FileChannel file = FileChannel.open(log, WRITE)) {
            file.truncate(marker);
        }
    }
}
