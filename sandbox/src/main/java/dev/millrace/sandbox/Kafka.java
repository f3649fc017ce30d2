package dev.millrace.sandbox;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** One Kafka broker that is its own controller. It creates topics on first use, and keeps its port over a restart. */
public final class Kafka implements Server {
    private static final String CLUSTER_ID = "bWlsbHJhY2Utc2FuZGJveA";

    private static final String SETTINGS = """
            process.roles=broker,controller
            node.id=1
            log.dirs=data
            controller.listener.names=CONTROLLER
            offsets.topic.replication.factor=1
            offsets.topic.num.partitions=1
            transaction.state.log.replication.factor=1
            transaction.state.log.min.isr=1
            transaction.state.log.num.partitions=1
            group.initial.rebalance.delay.ms=0
            group.min.session.timeout.ms=1000
            log.cleaner.dedupe.buffer.size=2097152
            log.index.size.max.bytes=1048576
            # After a kill, the broker cannot register again until its former self has timed out.
            broker.session.timeout.ms=6000
            broker.heartbeat.interval.ms=500
            """;

    private final Path folder;
    private final String brokers;
    private final List<String> jvmOptions;
    private Child child;

    /** Starts a broker, which has listeners of these names and addresses beside its plain one. */
    Kafka(Site site, List<String> listeners, List<String> settings, List<String> options) throws IOException {
        this.folder = site.folder("kafka");
        this.brokers = Site.HOST + ":" + site.port(9092);
        this.jvmOptions = new ArrayList<>(List.of("-Xmx512m"));
        jvmOptions.addAll(options);
        String controller = Site.HOST + ":" + site.port(9093);
        List<String> advertised = new ArrayList<>(List.of("PLAINTEXT://" + brokers, "CONTROLLER://" + controller));
        advertised.addAll(listeners);
        List<String> lines = new ArrayList<>(List.of(SETTINGS));
        lines.add("controller.quorum.voters=1@" + controller);
        lines.add("listeners=" + String.join(",", advertised));
        lines.add("advertised.listeners=" + String.join(",", advertised));
        lines.addAll(settings);
        Files.write(folder.resolve("server.properties"), lines);
        this.child = launch();
    }

    /** Starts a broker, with further settings of the form {@code key=value}. */
    public static Kafka start(Site site, String... settings) throws IOException {
        return new Kafka(site, List.of(), List.of(settings), List.of());
    }

    /** Starts a broker with the JVM's optimising compiler, which starts more slowly and then runs faster. */
    public static Kafka startOptimised(Site site) throws IOException {
        return new Kafka(site, List.of(), List.of(), List.of("-XX:TieredStopAtLevel=4"));
    }

    /** The broker's address, as a flow's {@code brokers} takes it. */
    public String brokers() {
        return brokers;
    }

    public synchronized Child process() {
        return child;
    }

    /** Sends SIGKILL to the broker. */
    public synchronized void kill() {
        child.kill();
    }

    /** Kills the broker, if it runs, and starts it again with the same records and address. */
    public synchronized void restart() throws IOException {
        kill();
        child = launch();
    }

    @Override
    public List<String> instructions() {
        return List.of("Brokers: " + brokers + "   Topics are created when they are first written to.");
    }

    @Override
    public void close() {
        kill();
    }

    private Child launch() throws IOException {
        List<String> arguments = List.of("server.properties", CLUSTER_ID);
        return ServerModule.named("kafka")
                .start(jvmOptions, "dev.millrace.sandbox.kafka.KafkaMain", arguments, folder.resolve("kafka.log"))
                .awaitLog("Kafka is ready");
    }

    /** {@code ./millrace sandbox kafka}. */
    public static final class Plain implements Recipe {
        @Override
        public String name() {
            return "kafka";
        }

        @Override
        public Server start(Site site) throws IOException {
            return Kafka.start(site);
        }
    }
}
