package dev.millrace.acceptance.flume;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.acceptance.Millrace;
import dev.millrace.sandbox.Hdfs;
import dev.millrace.sandbox.Kafka;
import dev.millrace.sandbox.Site;
import dev.millrace.testkit.TestFlow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Flume configs against a real broker, and for the two-lane agent a real HDFS too. */
final class FlumeKafkaIT {
    private static final String TWO_LANES = """
            cars.sources = batch live
            cars.channels = slow fast
            cars.sinks = lake bus
            cars.channels.slow.type = memory
            cars.channels.fast.type = memory
            cars.sources.batch.type = spooldir
            cars.sources.batch.channels = slow
            cars.sources.batch.spoolDir = ${env:WORK_DIR}/car-batch-log
            cars.sources.batch.deletePolicy = immediate
            cars.sinks.lake.type = hdfs
            cars.sinks.lake.channel = slow
            cars.sinks.lake.hdfs.path = ${env:COLLECT_ROOT}/day=%Y%m%d
            cars.sinks.lake.hdfs.useLocalTimeStamp = true
            cars.sinks.lake.hdfs.fileType = DataStream
            cars.sinks.lake.hdfs.rollCount = 0
            cars.sinks.lake.hdfs.rollSize = 1000000
            cars.sources.live.type = exec
            cars.sources.live.channels = fast
            cars.sources.live.command = tail -F ${env:WORK_DIR}/live/driver.log
            cars.sources.live.restart = true
            cars.sources.live.interceptors = rows
            cars.sources.live.interceptors.rows.type = regex_filter
            cars.sources.live.interceptors.rows.regex = ^[0-9]{14}
            cars.sinks.bus.type = org.apache.flume.sink.kafka.KafkaSink
            cars.sinks.bus.channel = fast
            cars.sinks.bus.topic = driving
            cars.sinks.bus.brokerList = ${env:BROKERS}
            cars.sinks.bus.requiredAcks = 1
            """;

    private static Site site;
    private static Kafka kafka;

    @TempDir
    Path folder;

    @BeforeAll
    static void startKafka(@TempDir Path servers) throws IOException {
        site = Site.onFreePorts(servers);
        kafka = site.add(Kafka.start(site, "num.partitions=1"));
    }

    @AfterAll
    static void stopServers() {
        site.close();
    }

    @Test
    void bothLanesDeliverEachLineOnceThroughKillsRotationAndABrokerRestart() throws Exception {
        Hdfs hdfs = site.add(Hdfs.start(site));
        Files.writeString(folder.resolve("agent.conf"), TWO_LANES);
        Millrace agent = Millrace.in(folder)
                .env("WORK_DIR", folder)
                .env("COLLECT_ROOT", hdfs.uri().resolve("/collect"))
                .env("BROKERS", kafka.brokers());
        Simulator simulator = new Simulator(folder.resolve("live/driver.log"), folder.resolve("car-batch-log"));

        new TwoLanes(agent, kafka, "driving", simulator).survive(Millrace.LONG ? 10 : 2, "run", "agent.conf");

        assertThat(TwoLanes.linesUnder(hdfs, "/collect")).isEqualTo(simulator.batchLines());
    }

    @Test
    void aSinkRoutesByHeadersAndASourceGivesThemBack() throws IOException {
        String keys = """
                a.sources.r.interceptors = x
                a.sources.r.interceptors.x.type = regex_extractor
                a.sources.r.interceptors.x.regex = ^([a-z]+)-([0-9])(?: to ([a-z]+))?
                a.sources.r.interceptors.x.serializers = one two three
                a.sources.r.interceptors.x.serializers.one.name = kind
                a.sources.r.interceptors.x.serializers.two.name = key
                a.sources.r.interceptors.x.serializers.three.name = topic
                a.channels.c.type = memory
                a.sinks.k.type = org.apache.flume.sink.kafka.KafkaSink
                a.sinks.k.kafka.bootstrap.servers = ${env:BROKERS}
                a.sinks.k.kafka.topic = all-%{kind}
                a.sinks.k.kafka.producer.linger.ms = 1
                a.sinks.k.defaultPartitionId = 0
                a.sinks.k.header.kind = Kind
                """;
        run("sender", spool("car-1\ncar-2 to urgent\n") + keys + "a.sinks = k\na.sinks.k.channel = c\n");
        run("receiver", toFile() + """
                a.sources = r
                a.sources.r.channels = c
                a.sources.r.type = org.apache.flume.source.kafka.KafkaSource
                a.sources.r.kafka.bootstrap.servers = ${env:BROKERS}
                a.sources.r.kafka.topics = all-car, urgent
                a.sources.r.kafka.consumer.auto.offset.reset = earliest
                a.sources.r.header.sort = Kind
                a.channels.c.type = memory
                """);

        assertThat(written())
                .hasSize(2)
                .allSatisfy(line -> assertThat(line)
                        .contains("sort=car", "partition=0", "offset=0", "timestamp=")
                        .doesNotContain("Kind", "kafka."))
                .anySatisfy(line ->
                        assertThat(line).contains("topic=all-car", "key=1").endsWith("} car-1"))
                .anySatisfy(line -> assertThat(line).contains("topic=urgent", "key=2"));
    }

    @Test
    void aChannelJoinsAnAgentWithNoSinkToOneWithNoSource() throws IOException {
        String channel = """
                a.channels.c.type = org.apache.flume.channel.kafka.KafkaChannel
                a.channels.c.kafka.bootstrap.servers = ${env:BROKERS}
                a.channels.c.kafka.consumer.group.id = lake
                """;

        run("sender", spool("a\nb\n") + channel + "a.sources.r.basenameHeader = true");
        run("receiver", toFile() + channel);

        assertThat(written()).containsExactly("{basename=app.log} a", "{basename=app.log} b");
    }

    private String spool(String text) throws IOException {
        Files.writeString(Files.createDirectories(folder.resolve("in")).resolve("app.log"), text);
        return """
                a.sources = r
                a.channels = c
                a.sources.r.type = spooldir
                a.sources.r.spoolDir = ${env:DIR}/in
                a.sources.r.channels = c
                """;
    }

    private static String toFile() {
        return """
                a.channels = c
                a.sinks = k
                a.sinks.k.type = file_roll
                a.sinks.k.channel = c
                a.sinks.k.sink.directory = ${env:DIR}/out
                a.sinks.k.sink.serializer = header_and_text
                """;
    }

    private void run(String name, String config) throws IOException {
        TestFlow.of(Files.writeString(folder.resolve(name + ".conf"), config), folder.resolve(name))
                .env("DIR", folder)
                .env("BROKERS", kafka.brokers())
                .batch();
    }

    private List<String> written() throws IOException {
        List<String> lines = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder.resolve("out"))) {
            for (Path file : files.sorted().toList()) {
                lines.addAll(Files.readAllLines(file));
            }
        }
        return lines;
    }
}
