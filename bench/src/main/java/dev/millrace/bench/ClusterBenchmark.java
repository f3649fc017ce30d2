package dev.millrace.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.sandbox.Child;
import dev.millrace.sandbox.Kafka;
import dev.millrace.sandbox.Site;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/** What a balanced connection costs beside a local one, what three nodes give, and what a node costs when idle. */
final class ClusterBenchmark {
    private static final int ROUNDS = Integer.getInteger("rounds", 3);
    private static final int LINE_BYTES = 1024;
    private static final int BLOCKS_MEGABYTES = 128;
    private static final int SMALL_MEGABYTES = 32;
    private static final int SINK_MEGABYTES = 4;
    private static final int SINK_SECONDS = 10;
    private static final int IDLE_GROUPS = 24;
    private static final Duration SETTLING = Duration.ofSeconds(4);
    private static final Duration IDLING = Duration.ofSeconds(8);
    private static final String BALANCED = ", balance: round-robin";
    private static final String FILES = "type: RollFiles, directory: \"../out/NAME\", roll-size: 0 B, roll-age: 0s";

    private static final String BLOCKS = """
              NAME:
                processors:
                  collect: {type: CollectFiles, directory: ../in/NAME}
                  write: {FILES, from: {processor: collect BALANCE}}
            """;

    private static final String SMALL = """
              NAME:
                processors:
                  collect: {type: CollectFiles, directory: ../in/NAME}
                  split: {type: SplitText, from: collect, lines: 1, trim-newlines: false}
                  write: {FILES, from: {processor: split BALANCE}}
            """;

    private static final String LIMITED = """
              NAME:
                processors:
                  collect: {type: CollectFiles, directory: ../in/NAME}
                  limit: {type: ControlRate, from: {processor: collect BALANCE}, max-size: %d MB, per: 1s}
                  write: {FILES, from: limit}
            """.formatted(SINK_MEGABYTES);

    private final Workshop workshop;
    private final Path folder;
    private final Map<String, Input> given = new HashMap<>();

    private record Input(long bytes, long checksum) {}

    ClusterBenchmark(Workshop workshop) throws IOException {
        this.workshop = workshop;
        this.folder = workshop.scratch("cluster");
    }

    void run() throws Exception {
        try (Site site = Site.onFreePorts(folder)) {
            Kafka kafka = site.add(Kafka.startOptimised(site));
            costs(kafka);
            double one = throughput(kafka, 1);
            double three = throughput(kafka, 3);
            Report.atLeast("three nodes, times one", three / one, 2.5);
            idle(kafka);
        }
        for (Map.Entry<String, Input> each : given.entrySet()) {
            Report.require(
                    checksum(outputs(each.getKey())) == each.getValue().checksum(),
                    "every line of " + each.getKey() + " is written once");
        }
        Workshop.delete(folder);
    }

    private void costs(Kafka kafka) throws Exception {
        String flow = group(BLOCKS, "blocks-local", "")
                + group(BLOCKS, "blocks-balanced", BALANCED)
                + group(SMALL, "small-local", "")
                + group(SMALL, "small-balanced", BALANCED);
        try (Child node = start(kafka, "costs", "a", flow).awaitLog("Runs on this node now.")) {
            for (String kind : List.of("blocks", "small")) {
                int megabytes = kind.equals("blocks") ? BLOCKS_MEGABYTES : SMALL_MEGABYTES;
                double local = passes(kind + "-local", megabytes, node, kafka);
                double balanced = passes(kind + "-balanced", megabytes, node, kafka);
                Report.print("balanced, times as long as local", balanced / local, "");
            }
        }
    }

    private double passes(String name, int megabytes, Child node, Kafka kafka) throws Exception {
        List<Cost> passes = new ArrayList<>();
        List<Double> broker = new ArrayList<>();
        for (int pass = 0; pass <= ROUNDS; pass++) {
            Path input = input(name, megabytes);
            Meter ofNode = new Meter(node);
            Meter ofBroker = new Meter(kafka.process());
            double seconds = pass(name, input, node);
            passes.add(ofNode.after(seconds));
            broker.add(ofBroker.after(seconds).cpuSeconds());
        }
        double seconds = Report.passes(name + ", " + megabytes + " MB", passes, 1);
        Report.seconds("  the broker's CPU", broker.subList(1, broker.size()));
        return seconds;
    }

    private double throughput(Kafka kafka, int count) throws Exception {
        String name = "limited-" + count;
        List<Child> nodes = new ArrayList<>();
        try {
            List<String> names = List.of("a", "b", "c").subList(0, count);
            for (String node : names) {
                nodes.add(
                        start(kafka, name, node, group(LIMITED, name, BALANCED)).awaitLog("This is the node"));
            }
            nodes.get(0).awaitLog("nodes are now: " + String.join(", ", names) + ".");
            pass(name, input(name, SINK_MEGABYTES * count), nodes.get(0));
            Thread.sleep(SETTLING.toMillis() / 2);
            int megabytes = SINK_MEGABYTES * SINK_SECONDS * count;
            double rate = megabytes / pass(name, input(name, megabytes), nodes.get(0));
            Report.print(
                    "nodes: " + count + ", each limited to " + SINK_MEGABYTES + " MB a second", rate, "MB a second");
            return rate;
        } finally {
            nodes.forEach(Child::close);
        }
    }

    private void idle(Kafka kafka) throws Exception {
        String flow = IntStream.range(0, IDLE_GROUPS)
                .mapToObj(
                        group -> group(BLOCKS, "idle-" + group, BALANCED).replace("../in/idle-" + group, "../in/idle"))
                .collect(Collectors.joining());
        Files.createDirectories(folder.resolve("in/idle"));
        try (Child node = start(kafka, "idle", "a", flow).awaitLog("Runs on this node now.")) {
            Thread.sleep(3 * SETTLING.toMillis());
            Meter ofNode = new Meter(node);
            Meter ofBroker = new Meter(kafka.process());
            Thread.sleep(IDLING.toMillis());
            double seconds = (double) IDLING.toSeconds();
            String what = "idle with " + IDLE_GROUPS + " sources and balanced connections";
            Report.print(what, 100 * ofNode.after(seconds).cpuSeconds() / seconds, "% of a core");
            Report.print("  resident", ofNode.megabytesResidentNow(), "MB");
            Report.print("  the broker", 100 * ofBroker.after(seconds).cpuSeconds() / seconds, "% of a core");
        }
    }

    /** Gives a group one more file, and returns the seconds until all of it has been written. */
    private double pass(String name, Path input, Child node) throws IOException {
        Input after = Objects.requireNonNull(given.get(name));
        Path target =
                Files.createDirectories(folder.resolve("in").resolve(name)).resolve(after.bytes() + ".log");
        Stopwatch watch = new Stopwatch();
        Files.move(input, target);
        node.await("the output of " + name, () -> size(outputs(name)) >= after.bytes());
        return watch.seconds();
    }

    /** New lines each time, or the file would be taken for a copy of one that has been read. */
    private Path input(String name, int megabytes) throws IOException {
        Path file = folder.resolve("input");
        SplittableRandom random = new SplittableRandom(
                given.values().stream().mapToLong(Input::bytes).sum());
        byte[] noise = new byte[LINE_BYTES / 2 - 1];
        try (BufferedWriter out = Files.newBufferedWriter(file)) {
            for (int line = 0; line < megabytes * (1 << 20) / LINE_BYTES; line++) {
                random.nextBytes(noise);
                out.write(HexFormat.of().formatHex(noise) + ".\n");
            }
        }
        Workshop.sync(file);
        Input before = given.getOrDefault(name, new Input(0, 0));
        given.put(name, new Input(before.bytes() + Files.size(file), before.checksum() + checksum(List.of(file))));
        return file;
    }

    private Child start(Kafka kafka, String cluster, String node, String groups) throws IOException {
        Path home = Files.createDirectories(folder.resolve(cluster + "-" + node));
        Files.writeString(home.resolve("flow.yaml"), "groups:\n" + groups);
        return workshop.millrace(
                home,
                Map.of(),
                "run",
                "flow.yaml",
                "--data",
                "data",
                "--no-web",
                "--cluster",
                kafka.brokers(),
                "--set",
                "cluster.name=" + cluster,
                "--set",
                "cluster.node=" + node);
    }

    private static String group(String template, String name, String balance) {
        return template.replace("FILES", FILES).replace("NAME", name).replace(" BALANCE", balance);
    }

    private List<Path> outputs(String name) throws IOException {
        try (Stream<Path> files =
                Files.list(Files.createDirectories(folder.resolve("out").resolve(name)))) {
            return files.toList();
        }
    }

    private static long size(List<Path> files) {
        return files.stream().mapToLong(file -> file.toFile().length()).sum();
    }

    /** The same for the same lines in any order. */
    private static long checksum(List<Path> files) throws IOException {
        long sum = 0;
        for (Path file : files) {
            try (Stream<String> lines = Files.lines(file)) {
                sum += lines.mapToLong(ClusterBenchmark::checksum).sum();
            }
        }
        return sum;
    }

    private static long checksum(String line) {
        CRC32 crc = new CRC32();
        crc.update(line.getBytes(UTF_8));
        return crc.getValue();
    }
}
