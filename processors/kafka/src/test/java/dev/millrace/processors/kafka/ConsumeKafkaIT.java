package dev.millrace.processors.kafka;

import static dev.millrace.processors.kafka.Broker.bytes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.Captured;
import dev.millrace.testkit.Harness;
import dev.millrace.testkit.Outcome;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** How records become FlowFiles. */
@Timeout(150)
final class ConsumeKafkaIT {
    @Test
    void aBlockKeepsEachRecordWholeWithItsOwnAttributes() {
        String topic = Broker.topic();
        var keyed = new ProducerRecord<>(topic, bytes("k"), bytes("two\nlines"));
        keyed.headers().add("x-id", bytes("7")).add("other", bytes("8")).add("x-null", null);
        Broker.produce(List.of(keyed, new ProducerRecord<>(topic, bytes("plain")), new ProducerRecord<>(topic, null)));

        Outcome outcome = consume("topics: " + topic, "attributes: {key: key, at: offset}", "header-attributes: x-.*");

        List<Captured.Event> events = outcome.flowFiles("success").stream()
                .flatMap(block -> block.events().stream())
                .toList();
        assertThat(events).extracting(Captured.Event::text).containsExactly("two\nlines", "plain", "");
        assertThat(events.get(0).attributes())
                .containsAllEntriesOf(
                        Map.of("key", "k", "at", "0", "x-id", "7", "kafka.topic", topic, "kafka.partition", "0"))
                .doesNotContainKeys("other", "x-null");
        assertThat(events.get(1).attributes()).containsEntry("at", "1").doesNotContainKeys("key", "x-id");
        assertThat(events.get(2).attributes()).containsEntry("kafka.tombstone", "true");
    }

    @Test
    void aRecordCanBeAFlowFileFromEveryTopicThatMatches() {
        String name = Broker.newName();
        long now = System.currentTimeMillis();
        for (String topic : List.of(name + ".a", name + ".b", "not-" + name + ".c")) {
            Broker.create(topic, 1, Map.of());
            Broker.produce(List.of(new ProducerRecord<>(topic, 0, now, bytes("hi"), bytes(topic))));
        }

        Outcome outcome = consume("topic-pattern: " + name + "\\..*", "each: flowfile", "key-encoding: hex");

        assertThat(outcome.texts("success")).containsExactlyInAnyOrder(name + ".a", name + ".b");
        assertThat(outcome.flowFiles("success").get(0).attributes())
                .containsAllEntriesOf(Map.of("kafka.key", "6869", "kafka.offset", "0", "kafka.timestamp", "" + now))
                .doesNotContainKeys("filename", "path");
    }

    @Test
    void aNamedFlowFileHasItsIdAsFilenameUnlessAHeaderGivesOne() {
        String topic = Broker.topic();
        ProducerRecord<byte[], byte[]> withHeader = new ProducerRecord<>(topic, 0, null, bytes("b"));
        withHeader.headers().add("filename", bytes("b.txt"));
        Broker.produce(List.of(new ProducerRecord<>(topic, 0, null, bytes("a")), withHeader));

        List<Captured> named = consume(
                        "topics: " + topic, "each: flowfile", "header-attributes: filename", "named: true")
                .flowFiles("success");

        assertThat(named.get(0).attributes().get("filename")).matches("[0-9a-f-]{36}");
        assertThat(named.get(0).attributes()).containsEntry("path", "./");
        assertThat(named.get(1).attributes()).containsEntry("filename", "b.txt");
    }

    @Test
    void recordsShareAFlowFileAndAValueThatDoesNotParseFailsAlone() {
        String topic = Broker.topic();
        Broker.produce(topic, Arrays.asList("{\"id\":1}", "{\"id\":", "[{\"id\":2},{\"id\":3}]", "{\"other\":true}"));

        Outcome outcome = consume("topics: " + topic, "reader: {type: JSONReader}", "writer: {type: CSVWriter}");

        assertThat(outcome.texts("success")).containsExactly("id\n1\n2\n3\n", "other\ntrue\n");
        assertThat(outcome.flowFiles("success").get(0).attributes()).containsEntry("record.count", "3");
        assertThat(outcome.texts("failure")).containsExactly("{\"id\":");
        assertThat(outcome.flowFiles("failure").get(0).attributes().get("failure.cause"))
                .startsWith("Offset 1 of " + topic + "-0: ");
    }

    @Test
    void opensFlumeEventsAndFailsWhatIsNone() {
        String topic = Broker.topic();
        Broker.produce(topic, List.of("\2\2h\2v\0\bbody", "plain text", "결제 승인"));

        Outcome outcome = consume("topics: " + topic, "envelope: flume");

        assertThat(outcome.lines("success")).containsExactly("body");
        assertThat(outcome.flowFiles("success").get(0).events().get(0).attributes())
                .containsEntry("h", "v");
        assertThat(outcome.texts("failure")).containsExactly("plain text", "결제 승인");
    }

    @Test
    void leavesOutAbortedRecordsUnlessAsked() {
        String topic = Broker.topic();
        try (var producer = Broker.producer(Map.of("transactional.id", topic))) {
            producer.initTransactions();
            producer.beginTransaction();
            producer.send(new ProducerRecord<>(topic, bytes("committed")));
            producer.commitTransaction();
            producer.beginTransaction();
            producer.send(new ProducerRecord<>(topic, bytes("aborted")));
            producer.flush();
            producer.abortTransaction();
        }

        assertThat(consume("topics: " + topic).lines("success")).containsExactly("committed");
        assertThat(consume("topics: " + topic, "read-committed: false").lines("success"))
                .containsExactly("committed", "aborted");
    }

    @Test
    void startsAtATime() {
        String topic = Broker.topic();
        long now = System.currentTimeMillis();
        Broker.produce(List.of(
                new ProducerRecord<>(topic, 0, now - 2000, null, bytes("old")),
                new ProducerRecord<>(topic, 0, now - 1000, null, bytes("new"))));

        Outcome outcome = consume("topics: " + topic, "start: " + Instant.ofEpochMilli(now - 1000));

        assertThat(outcome.lines("success")).containsExactly("new");
    }

    @Test
    void saysThatATopicIsMissing() {
        assertThat(consume("topics: absent").log().toString()).contains("Topic 'absent' does not exist");
    }

    private static Outcome consume(String... settings) {
        String common = "cluster: " + Broker.cluster("") + "\ngroup: " + Broker.newName() + "\n";
        return Harness.of(ConsumeKafka.class, common + String.join("\n", settings))
                .run();
    }
}
