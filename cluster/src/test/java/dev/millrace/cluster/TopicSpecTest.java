package dev.millrace.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

final class TopicSpecTest {
    @Test
    void findsNothingWrongWithATopicAsItIsCreated() {
        for (TopicSpec spec : List.of(TopicSpec.compacted("a"), TopicSpec.queue("b", 4), TopicSpec.brief("c", 4))) {
            for (int replicas = 1; replicas <= 3; replicas++) {
                assertThat(spec.faults(spec.settings(replicas), spec.partitions(), replicas, replicas))
                        .isEmpty();
            }
        }
        assertThat(TopicSpec.queue("b", 4).settings(3)).containsEntry("min.insync.replicas", "2");
    }

    @Test
    void namesEachUnsafeSettingOfAQueueWithItsRemedy() {
        Map<String, String> actual = Map.of(
                "cleanup.policy", "delete",
                "retention.ms", "604800000",
                "max.message.bytes", "1048588",
                "unclean.leader.election.enable", "true",
                "min.insync.replicas", "1");

        assertThat(TopicSpec.queue("b", 4).faults(actual, 4, 3, 3))
                .containsExactly(
                        "has retention.ms=604800000, so Kafka drops FlowFiles that wait for long. Set it to -1.",
                        "has max.message.bytes=1048588, so large records are refused. Set it to 16777216.",
                        "has unclean.leader.election.enable=true, so a broker that is behind may take over and lose"
                                + " records. Set it to false.",
                        "has min.insync.replicas=1, so a record may be acknowledged with one copy. Set it to 2.");
    }

    @Test
    void reportsTooFewCopiesForTheBrokersThatThereAre() {
        TopicSpec spec = TopicSpec.compacted("a");
        assertThat(spec.faults(spec.settings(1), 1, 1, 3))
                .singleElement()
                .asString()
                .contains("Raise that to 3");
    }
}
