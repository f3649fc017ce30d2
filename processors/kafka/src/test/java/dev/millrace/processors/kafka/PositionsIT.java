package dev.millrace.processors.kafka;

import static dev.millrace.processors.kafka.Broker.ADMIN;
import static dev.millrace.processors.kafka.Broker.answer;
import static dev.millrace.processors.kafka.Broker.numbers;
import static dev.millrace.processors.kafka.Broker.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Reading;
import dev.millrace.testkit.TestFlow;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Where a consumer goes on after a restart, a rebalance or a loss. */
@Timeout(150)
final class PositionsIT {
    private final String group = Broker.newName();

    @TempDir
    private Path folder;

    @Test
    void takesOverTheGroupsOffsetAndThenTrustsItsOwnWhereTheGroupLags() {
        String topic = Broker.topic();
        Broker.produce(topic, numbers(0, 10));
        setOffset(topic, new OffsetAndMetadata(4));

        flow(topic, "a", "").batch();
        assertThat(offset(topic, 0)).isEqualTo(10);
        setOffset(topic, new OffsetAndMetadata(6, "millrace"));
        Broker.produce(topic, numbers(10, 12));
        flow(topic, "a", "").batch();
        answer(ADMIN.deleteConsumerGroups(List.of(group)).all());
        Broker.produce(topic, numbers(12, 14));

        assertThat(lines(flow(topic, "a", "").batch())).isEqualTo(numbers(4, 14));
    }

    @Test
    void nowIsTheFirstStartAlsoForATopicThatComesLater() {
        String topic = Broker.topic();
        String later = Broker.newName();
        String topics = "[" + topic + ", " + later + "]";
        Broker.produce(topic, List.of("before"));
        flow(topics, "a", "start: now").batch();

        Broker.produce(topic, List.of("while stopped"));
        Broker.produce(Broker.create(later, 1, Map.of()), List.of("in a new topic"));

        assertThat(lines(flow(topics, "a", "start: now").batch()))
                .containsExactlyInAnyOrder("while stopped", "in a new topic");
    }

    @Test
    void reportsWhatRetentionRemovedAndStopsOrResumes() {
        String topic = Broker.topic();
        Broker.produce(topic, numbers(0, 100));
        flow(topic, "a", "").batch();
        Broker.produce(topic, numbers(100, 300));
        Broker.removeBefore(topic, 200);
        String loss = "Offsets 100 to 199 of " + topic + "-0 were removed before they were read.";

        try (TestFlow stopping = flow(topic, "a", "when-lost: stop").start()) {
            patiently().until(() -> stopping.log().toString().contains(loss + " To go on, run 'millrace rewind'"));
            assertThat(lines(stopping)).hasSize(100);
        }
        TestFlow resuming = flow(topic, "a", "").batch();

        assertThat(resuming.log().toString()).contains(loss);
        assertThat(resuming.counter("consume", "lost records")).isEqualTo(100);
        assertThat(lines(resuming).subList(100, 200)).isEqualTo(numbers(200, 300));
    }

    @Test
    void aTopicThatWasMadeAnewIsReadFromItsBeginning() {
        String topic = Broker.topic();
        Broker.produce(topic, numbers(0, 2));
        flow(topic, "a", "").batch();
        answer(ADMIN.deleteTopics(List.of(topic)).all());
        Broker.produce(Broker.create(topic, 1, Map.of()), numbers(2, 8));

        assertThat(lines(flow(topic, "a", "").batch())).isEqualTo(numbers(0, 8));
    }

    @Test
    void partitionsAreHandedOverExactlyWhenASecondConsumerJoinsAndLeaves() {
        String topic = Broker.create(Broker.newName(), 2, Map.of());
        List<String> all = new ArrayList<>();
        try (TestFlow first = flow(topic, "a", "").start()) {
            produceToBoth(topic, 0, 150);
            patiently().until(() -> first.counter("consume", "records") == 150);
            try (TestFlow second = flow(topic, "b", "").start()) {
                patiently()
                        .until(() ->
                                answer(ADMIN.describeConsumerGroups(List.of(group))
                                                        .all())
                                                .get(group)
                                                .members()
                                                .stream()
                                                .filter(member -> member.assignment()
                                                                .topicPartitions()
                                                                .size()
                                                        == 1)
                                                .count()
                                        == 2);
                produceToBoth(topic, 150, 300);
                patiently().until(() -> lines(second).size() >= 75);
                all.addAll(lines(second));
            }
            produceToBoth(topic, 300, 400);
            patiently().until(() -> lines(first).containsAll(numbers(300, 400)));
            all.addAll(lines(first));
            patiently().until(() -> offset(topic, 0) + offset(topic, 1) == 400);
        }

        assertThat(all).containsExactlyInAnyOrderElementsOf(numbers(0, 400));
    }

    private static void produceToBoth(String topic, int from, int to) {
        Broker.produce(IntStream.range(from, to)
                .mapToObj(number ->
                        new ProducerRecord<byte[], byte[]>(topic, number % 2, null, Broker.bytes("" + number)))
                .toList());
    }

    private void setOffset(String topic, OffsetAndMetadata offset) {
        answer(ADMIN.alterConsumerGroupOffsets(group, Map.of(new TopicPartition(topic, 0), offset))
                .all());
    }

    private long offset(String topic, int partition) {
        return answer(ADMIN.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata())
                .get(new TopicPartition(topic, partition))
                .offset();
    }

    @Test
    void aConsumerThatIsHeldBackTellsHowFarBehindItIs() {
        String topic = Broker.topic();
        Broker.produce(topic, numbers(0, 50));
        String yaml = """
                processors:
                  consume: {type: ConsumeKafka, cluster: %s, topics: %s, group: %s, properties: {max.poll.records: 10}}
                  out: {type: Capture, from: {processor: consume, max-count: 1}, disabled: true}
                """.formatted(Broker.cluster(""), topic, group);

        try (TestFlow held = TestFlow.of(yaml, folder).start()) {
            patiently()
                    .untilAsserted(
                            () -> assertThat(held.engine().snapshot().readings().get("consume"))
                                    .containsExactly(new Reading.Lag(40, Reading.Lag.Unit.MESSAGES)));
        }
    }

    private TestFlow flow(String topics, String node, String more) {
        String yaml = """
                processors:
                  consume:
                    type: ConsumeKafka
                    cluster: %s
                    topics: %s
                    group: %s
                    properties: {heartbeat.interval.ms: 200}
                    %s
                  out: {type: Capture, from: consume}
                """.formatted(Broker.cluster(""), topics, group, more);
        return TestFlow.of(yaml, folder.resolve(node));
    }

    private static List<String> lines(TestFlow flow) {
        return flow.captured("out").stream()
                .flatMap(block -> block.lines().stream())
                .toList();
    }
}
