package dev.millrace.cluster.data;

import static dev.millrace.cluster.data.Texts.assertSame;
import static dev.millrace.cluster.data.Texts.numbers;
import static dev.millrace.cluster.data.Texts.texts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.UnavailableException;
import dev.millrace.cluster.Clients;
import dev.millrace.cluster.data.Fixtures.Written;
import dev.millrace.engine.cluster.Lease;
import dev.millrace.engine.cluster.Peers;
import dev.millrace.engine.queue.QueueRef;
import dev.millrace.sandbox.Kafka;
import dev.millrace.sandbox.Site;
import dev.millrace.testkit.Captured;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Several engines and one real broker. Each test has a cluster of its own on it, and mostly waits, so they overlap. */
@Execution(ExecutionMode.CONCURRENT)
final class DataPlaneIT {
    private static final int CRASHES = Boolean.getBoolean("millrace.long") ? 60 : 5;
    private static final Duration PATIENCE = Duration.ofSeconds(90);

    @TempDir
    private static Path servers;

    private static Site site;
    private static Kafka kafka;

    @TempDir
    private Path folder;

    @BeforeAll
    static void startBroker() throws IOException {
        site = Site.onFreePorts(servers);
        kafka = site.add(Kafka.start(site));
    }

    @AfterAll
    static void stopBroker() {
        site.close();
    }

    @Test
    void roundRobinIsEvenAndASlowNodeGetsLessAndBackPressureReachesTheSource() throws IOException {
        try (Nodes nodes = nodes("""
                processors:
                  count: {type: Count, HERE}
                  book: {type: Book, from: {processor: count, balance: round-robin, max-count: 3000}}
                """)) {
            nodes.start("a", "b", "c");
            nodes.awaitFlowing();
            nodes.world.available.set(300);
            nodes.await(() -> assertSame(nodes.booked("book"), numbers("count", 300)));
            for (String node : nodes.names()) {
                assertThat(nodes.booked(node, "book").size()).isBetween(90, 110);
            }

            nodes.reload("""
                    processors:
                      count: {type: Count, HERE}
                      book: {type: Book, from: {processor: count, balance: round-robin, max-count: 120}}
                    """);
            nodes.engine("c").stop("book");
            nodes.world.available.set(1300);
            // The stopped node has at most a full queue, and part of the limit in Kafka.
            nodes.await(() -> assertThat(nodes.booked("book").size()).isGreaterThanOrEqualTo(1300 - 2 * 120));

            nodes.engine("a").stop("book");
            nodes.engine("b").stop("book");
            nodes.world.available.set(2500);
            String owner = nodes.ownerOf("count");
            nodes.await(() -> assertThat(nodes.names())
                    .allMatch(node ->
                            nodes.get(node).flow().status("book").queued().count() >= 120));
            nodes.await(() -> assertThat(nodes.get(owner).flow().status("count").backPressured())
                    .isTrue());
            assertThat(Integer.valueOf(nodes.engine(owner).state("count").get("next")))
                    .isLessThan(2200);

            nodes.names().forEach(node -> nodes.engine(node).start("book"));
            nodes.await(() -> assertSame(nodes.booked("book"), numbers("count", 2500)));
        }
    }

    @Test
    void aKeyKeepsItsOrderWhileNodesJoinAndDrain() throws IOException {
        try (Nodes nodes = nodes("""
                processors:
                  count: {type: Count, HERE}
                  write: {type: Upsert, HERE, from: {processor: count, balance: by-attribute, attribute: key}}
                  book: {type: Book, from: {processor: count, balance: single-node}}
                """)) {
            nodes.start("a");
            nodes.world.available.set(300);
            nodes.await(() -> assertThat(nodes.world.written()).isNotEmpty());
            nodes.start("b", "c");
            nodes.world.available.set(600);
            nodes.awaitFlowing();
            nodes.world.available.set(900);
            nodes.await(() -> assertSame(nodes.booked("book"), numbers("count", 900)));
            assertThat(nodes.booked("a", "book")).hasSize(900);

            nodes.world.available.set(1200);
            assertThat(nodes.engine("a").drain(PATIENCE)).isEmpty();
            List<String> drained = nodes.booked("a", "book");
            nodes.crash("a");
            nodes.world.available.set(1500);

            nodes.await(() -> assertSame(
                    Stream.concat(drained.stream(), nodes.booked("book").stream())
                            .toList(),
                    numbers("count", 1500)));
            nodes.await(() -> assertSame(texts(nodes), numbers("count", 1500)));
            assertThat(nodes.world.written().stream().map(Written::node).distinct())
                    .hasSizeGreaterThan(1);
            nodes.world.written().stream()
                    .collect(Collectors.groupingBy(Written::key))
                    .values()
                    .forEach(ofKey -> assertThat(ofKey.stream()
                                    .map(each -> Integer.valueOf(each.text().substring(6))))
                            .isSorted());
        }
    }

    @Test
    void aPartitionThatIsToMoveStillGivesAMergeItsMissingParts() throws IOException {
        try (Nodes nodes = nodes("""
                processors:
                  count: {type: Count, HERE}
                  gather: {type: Gather, from: {processor: count, balance: by-attribute, attribute: key}}
                  book: {type: Book, from: gather}
                """)) {
            nodes.start("a");
            nodes.world.available.set(35);
            nodes.await(() -> assertThat(
                            nodes.get("a").flow().status("gather").held().count())
                    .isEqualTo(35));
            nodes.start("b");
            nodes.world.available.set(70);
            nodes.await(() -> assertSame(nodes.booked("a", "book"), numbers("count", 70)));

            nodes.awaitFlowing();
            nodes.world.available.set(140);
            nodes.await(() -> assertSame(nodes.booked("book"), numbers("count", 140)));
            assertThat(nodes.booked("b", "book")).isNotEmpty();
        }
    }

    @Test
    void everyFlowFileArrivesOnceThroughCrashesAndRestarts() throws IOException {
        try (Nodes nodes = nodes("""
                processors:
                  direct: {type: Count, HERE}
                  indirect: {type: Count, HERE}
                  pass: {type: Pass, from: indirect}
                  local: {type: Count, HERE}
                  book:
                    type: Book
                    from:
                      - {processor: direct, balance: round-robin}
                      - {processor: pass, balance: by-attribute, attribute: key, partitions: 3}
                      - local
                """)) {
            Random random = new Random(8);
            nodes.start("a", "b", "c");
            for (int round = 0; round < CRASHES; round++) {
                String source = List.of("direct", "indirect", "local").get(round % 3);
                String victim = nodes.ownerOf(source);
                int seen = nodes.world.available.getAndAdd(400) + random.nextInt(200);
                nodes.await(() -> assertThat(Integer.valueOf(
                                nodes.engine(victim).state(source).getOrDefault("next", "0")))
                        .isGreaterThan(seen));
                if (random.nextInt(5) == 0) {
                    nodes.stop(victim);
                } else {
                    nodes.crash(victim);
                }
                nodes.start(victim);
            }
            int count = nodes.world.available.get();
            List<String> all = Stream.of("direct", "indirect", "local")
                    .flatMap(source -> numbers(source, count).stream())
                    .toList();
            nodes.await(
                    () -> assertThat(new HashSet<>(nodes.booked("book")).size()).isEqualTo(all.size()));
            nodes.await(() -> assertThat(nodes.names())
                    .allMatch(node -> nodes.engine(node).queues().list().isEmpty()));
            assertSame(nodes.booked("book"), all);
        }
    }

    @Test
    void whatALostNodeHadTakenIsRedoneAndItsOwnCopiesAreDropped() throws IOException {
        try (Nodes nodes = nodes("""
                processors:
                  count: {type: Count, HERE}
                  near: {type: Upsert, HERE, from: count}
                  other: {type: Count, HERE}
                  far: {type: Upsert, HERE, from: {processor: other, balance: round-robin}}
                """)) {
            nodes.start("a", "b");
            nodes.awaitFlowing();
            String lost = nodes.ownerOf("count");
            nodes.world.stuck.add(lost);
            nodes.world.available.set(100);
            nodes.await(() -> assertThat(List.of("near", "far"))
                    .allMatch(
                            sink -> nodes.get(lost).flow().status(sink).queued().count() > 0));
            assertThat(nodes.engine(lost).state("count"))
                    .as("the shared position")
                    .isEmpty();

            nodes.crash(lost);
            nodes.await(() ->
                    assertThat(texts(nodes)).containsAll(numbers("count", 100)).containsAll(numbers("other", 100)));

            String survivor = nodes.names().iterator().next();
            nodes.await(() -> assertThat(nodes.engine(survivor).state("count")).containsEntry("next", "100"));
            nodes.await(() -> assertThat(nodes.engine(survivor).state("other")).containsEntry("next", "100"));
            assertThat(nodes.engine(survivor).drain(PATIENCE)).isEmpty();
            nodes.world.stuck.clear();
            nodes.start(lost);
            nodes.await(() -> assertThat(nodes.engine(lost).queues().list()).isEmpty());
            assertThat(nodes.get(lost).flow().counter("near", "redone elsewhere"))
                    .isPositive();
            assertThat(nodes.world.written()).noneMatch(each -> each.node().equals(lost));
        }
    }

    @Test
    void aShareThatCannotBeRedoneWaitsUntilItsNodeIsDeclaredLost() throws IOException {
        try (Nodes nodes = nodes("""
                processors:
                  count: {type: Count, HERE}
                  book: {type: Book, from: {processor: count, balance: round-robin}}
                """)) {
            nodes.start("a", "b");
            nodes.awaitFlowing();
            nodes.engine("b").stop("book");
            nodes.world.available.set(100);
            nodes.await(() -> assertThat(
                            nodes.get("b").flow().status("book").queued().count())
                    .isEqualTo(50));
            String lost = nodes.get("b").id();
            DataPlane plane = nodes.get("a").plane();
            assertThatThrownBy(() -> plane.declareLost(lost))
                    .hasMessage("The node b is in the cluster. Drain it instead.");

            nodes.crash("b");
            nodes.await(() -> assertThat(plane.heldByAbsent()).isEqualTo(Map.of(lost, 6)));
            nodes.world.available.set(200);
            nodes.await(() -> assertThat(nodes.booked("book")).hasSize(150));

            assertThat(plane.declareLost(lost)).isEqualTo(6);
            nodes.await(() -> assertSame(nodes.booked("book"), numbers("count", 200)));
        }
    }

    @Test
    void aFormerOwnerCannotChangeTheSharedState() throws IOException {
        try (Nodes nodes = nodes("processors: {idle: {type: Inject, drop: [success]}}")) {
            nodes.start("a", "b");
            Peers one = nodes.get("a").plane().peers().orElseThrow();
            Peers other = nodes.get("b").plane().peers().orElseThrow();
            try (Lease former = one.seize("source")) {
                former.publish(Map.of("at", Optional.of("1")), Map.of(), Optional.empty());
                try (Lease present = other.seize("source")) {
                    assertThat(present.state()).isEqualTo(Map.of("at", "1"));
                    assertThatThrownBy(() -> former.publish(
                                    Map.of("at", Optional.of("2")), Map.of(), Optional.of(new UUID(1, 2))))
                            .isInstanceOf(UnavailableException.class);
                    assertThat(one.receipts()).isEmpty();
                    assertThat(one.state("source")).isEqualTo(Map.of("at", "1"));
                }
            }
        }
    }

    @Test
    void aFolderJoinsWithItsPositionsWhichSurviveARenameAndCanBeCleared() throws IOException {
        String flow = """
                processors:
                  count: {type: Count, HERE}
                  book: {type: Book, from: {processor: count, balance: round-robin}}
                """;
        try (Nodes nodes = nodes(flow)) {
            nodes.world.available.set(50);
            nodes.alone("a").batch();
            nodes.start("a");
            nodes.await(() ->
                    assertThat(nodes.get("a").flow().log()).anyMatch(line -> line.contains("this node's positions")));
            nodes.start("b");
            assertThat(nodes.engine("a").drain(PATIENCE)).isEmpty();
            nodes.world.available.set(80);
            nodes.await(() -> assertSame(nodes.booked("book"), numbers("count", 80)));
            assertThat(nodes.booked("b", "book")).hasSize(30);

            nodes.engine("a").undrain();
            nodes.names().forEach(node -> nodes.engine(node).stop("book"));
            nodes.world.available.set(100);
            nodes.await(() -> assertThat(nodes.engine("a").state("count")).containsEntry("next", "100"));
            nodes.reload("""
                    processors:
                      tally: {type: Count, HERE, was: count}
                      book: {type: Book, from: tally}
                    """);
            nodes.names().forEach(node -> nodes.engine(node).start("book"));
            nodes.world.available.set(110);
            List<String> expected = new ArrayList<>(numbers("count", 100));
            expected.addAll(numbers("tally", 110).subList(100, 110));
            nodes.await(() -> assertSame(nodes.booked("book"), expected));

            nodes.names().forEach(node -> nodes.engine(node).stop("tally"));
            assertThat(nodes.engine("a").clearState("tally")).isOne();
            nodes.engine("b").start("tally");
            expected.addAll(numbers("tally", 110));
            nodes.await(() -> assertSame(nodes.booked("book"), expected));
        }
    }

    @Test
    void contentAndAttributesOfAnySizeCrossUnchangedAndAreThenDeleted() throws IOException {
        try (Nodes nodes = nodes("""
                processors:
                  in: {type: Inject}
                  keep: {type: Capture, from: {processor: in, balance: single-node, compress: true}}
                """)) {
            byte[] large = new byte[(5 << 20) + 17];
            new Random(3).nextBytes(large);
            Map<String, String> attributes = Map.of("이름", "x".repeat(2 << 20));
            nodes.start("a");
            nodes.awaitFlowing();
            nodes.start("b");
            nodes.get("b")
                    .flow()
                    .enqueue("in", large, Map.of())
                    .enqueue("in", new byte[0], attributes)
                    .enqueue("in", "last");

            nodes.await(() ->
                    assertThat(nodes.get("a").flow().captured("keep").size()).isEqualTo(3));
            List<Captured> arrived = nodes.get("a").flow().captured("keep");
            assertThat(Arrays.mismatch(arrived.get(0).bytes(), large)).isEqualTo(-1);
            assertThat(arrived.get(1).attributes().equals(attributes)).isTrue();
            assertThat(arrived.get(2).text()).isEqualTo("last");
            assertThat(nodes.engine("a").drain(Duration.ZERO)).contains("'keep' holds 3 FlowFiles.");

            nodes.engine("a").undrain();
            nodes.engine("a").stop("keep");
            nodes.engine("a").empty(QueueRef.of("keep", QueueRef.QueueKind.HELD));
            Admin admin = nodes.get("a").link().clients().admin();
            String prefix = nodes.get("a").link().clients().name("queue.");
            List<TopicPartition> partitions = Clients.await(admin.listTopics().names()).stream()
                    .filter(topic -> topic.startsWith(prefix))
                    .map(topic -> new TopicPartition(topic, 0))
                    .toList();
            assertThat(partitions).hasSize(2);
            nodes.await(() -> assertThat(partitions)
                    .allMatch(each ->
                            offset(admin, each, OffsetSpec.earliest()) == offset(admin, each, OffsetSpec.latest())));
        }
    }

    private Nodes nodes(String yaml) {
        return new Nodes(kafka.brokers(), folder, yaml);
    }

    private static long offset(Admin admin, TopicPartition partition, OffsetSpec which) {
        return Clients.await(admin.listOffsets(Map.of(partition, which)).partitionResult(partition))
                .offset();
    }
}
