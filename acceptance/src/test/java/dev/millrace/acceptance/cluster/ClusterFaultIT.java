package dev.millrace.acceptance.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.acceptance.Millrace;
import dev.millrace.sandbox.Kafka;
import dev.millrace.sandbox.Kudu;
import dev.millrace.sandbox.Site;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kudu.client.KuduClient;
import org.apache.kudu.client.KuduException;
import org.apache.kudu.client.KuduPredicate;
import org.apache.kudu.client.KuduTable;
import org.apache.kudu.client.RowResult;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Three real processes and a real broker, through faults in a seeded order. Set {@code millrace.seed} for another. */
final class ClusterFaultIT {
    private static final long SEED = Long.getLong("millrace.seed", 8);
    private static final List<String> APPS = IntStream.range(0, Millrace.LONG ? 6 : 2)
            .mapToObj(app -> "app" + app)
            .toList();

    /** A node counts as lost after 6 s. The short form runs beside other builds, and so has no limit. */
    private static final Duration RESUMING = Duration.ofSeconds(15);

    private static final String TO_KUDU = """
            services:
              kudu: {type: KuduCluster, masters: "MASTERS"}
              columns:
                type: CSVReader
                schema: app string, ts timestamp, level string, id long, host string, path string, status int, ms int, msg string
                separator: '\\t'
                quote: ''
                header: false
            templates:
              ingest:
                processors:
                  collect: {type: CollectFiles, directory: "../nas/#{app}", pattern: "*.log*"}
                  parse:
                    type: ReplaceText
                    from: collect
                    search: '^(\\S+ \\S+) \\[(\\w+)\\] id=(\\d+) host=(\\S+) path=(\\S+) status=(\\d+) ms=(\\d+) msg=(.*)$'
                    replacement: "#{app}\\t$1\\t$2\\t$3\\t$4\\t$5\\t$6\\t$7\\t$8"
                  load:
                    type: PutKudu
                    from: {processor: parse, balance: round-robin, partitions: 3}
                    cluster: kudu
                    table: logs
                    reader: columns
            """;

    private static final String TO_FILES = """
            templates:
              ingest:
                processors:
                  collect: {type: CollectFiles, directory: "../nas/#{app}", pattern: "*.log*"}
                  same: {type: UpdateAttribute, from: collect, set: {app: "#{app}"}}
                  direct:
                    type: RollFiles
                    from: {processor: collect, balance: round-robin, partitions: 3}
                    directory: ../out/direct
                    roll-age: 1s
                  indirect:
                    type: RollFiles
                    from: {processor: same, balance: round-robin, partitions: 3}
                    directory: ../out/indirect
                    roll-age: 1s
            """;

    private final Random random = new Random(SEED);

    @TempDir
    private Path folder;

    private enum Fault {
        KILL_THE_LISTER,
        DESTROY_ANOTHER,
        PAUSE_THE_LISTER,
        RESTART_THE_BROKER
    }

    @Test
    void everyRowIsInKudu() throws Exception {
        try (Site site = Site.onFreePorts(folder)) {
            Kafka kafka = site.add(Kafka.start(site));
            Kudu kudu = site.add(Kudu.start(site));
            kudu.createExampleTable();
            String flow = withGroups(TO_KUDU.replace("MASTERS", kudu.masters()));
            try (KuduClient client = new KuduClient.KuduClientBuilder(kudu.masters()).build();
                    Nas nas = new Nas(folder.resolve("nas"), APPS);
                    Processes nodes = new Processes(folder, kafka.brokers(), flow)) {
                Runnable catchUp = () -> {
                    int written = nas.rows();
                    nodes.await("the rows so far", () -> rows(client, written).size() == written * APPS.size());
                };
                Map<Fault, Duration> pauses = new HashMap<>();
                nodes.start("a", "b", "c");
                catchUp.run();
                if (Millrace.LONG) {
                    for (Fault fault : shuffled(Fault.values())) {
                        inflict(fault, nodes, kafka, () -> pauses.put(fault, time(fault, nas, client, nodes)));
                        catchUp.run();
                    }
                } else {
                    nodes.destroy(nodes.ownerOf("app0/collect"));
                }
                nas.finish();
                catchUp.run();
                assertThat(nodes.logs()).doesNotContain("FlowFile failed", "FlowFiles failed");
                assertThat(pauses)
                        .allSatisfy((fault, pause) -> assertThat(pause).isLessThan(RESUMING));
            }
        }
    }

    @Test
    @Tag("long")
    void everyRowIsInTheFilesOnceIfNodesKeepTheirDisks() throws Exception {
        try (Site site = Site.onFreePorts(folder);
                Nas nas = new Nas(folder.resolve("nas"), APPS.subList(0, 3))) {
            Kafka kafka = site.add(Kafka.start(site));
            try (Processes nodes = new Processes(folder, kafka.brokers(), withGroups(TO_FILES))) {
                nodes.start("a", "b", "c");
                Runnable moreRows = () -> {
                    int written = nas.rows();
                    nodes.await(
                            "new rows",
                            () -> lines("direct").stream()
                                    .filter(line -> line.contains("msg=app0 "))
                                    .anyMatch(line ->
                                            Long.parseLong(line.substring(line.lastIndexOf(' ') + 1)) > written));
                };
                moreRows.run();
                Fault kill = Fault.KILL_THE_LISTER;
                for (Fault fault : shuffled(kill, kill, kill, Fault.PAUSE_THE_LISTER, Fault.RESTART_THE_BROKER)) {
                    inflict(fault, nodes, kafka, moreRows);
                    moreRows.run();
                }
                nas.finish();
                Set<String> all = APPS.stream()
                        .limit(3)
                        .flatMap(app -> IntStream.range(0, nas.rows()).mapToObj(id -> Nas.line(app, id)))
                        .collect(Collectors.toSet());
                for (String sink : List.of("direct", "indirect")) {
                    nodes.await("every row in " + sink, () -> new HashSet<>(lines(sink)).equals(all));
                }
                nodes.names()
                        .forEach(node ->
                                assertThat(nodes.get(node).stop().status()).isZero());
                assertThat(lines("direct").size()).as(nodes::logs).isEqualTo(all.size());
                assertThat(lines("indirect").size()).as(nodes::logs).isEqualTo(all.size());
            }
        }
    }

    @Test
    @Tag("long")
    void aGigabyteCrossesWithAHeapOf256Megabytes() throws Exception {
        Path original = folder.resolve("original");
        try (OutputStream out = Files.newOutputStream(original)) {
            byte[] block = new byte[1 << 20];
            for (int megabytes = 0; megabytes < 1024; megabytes++) {
                random.nextBytes(block);
                out.write(block);
            }
        }
        String flow = """
                processors:
                  get: {type: GetFile, directory: in, run-on: every-node}
                  put: {type: PutFile, from: {processor: get, balance: single-node}, directory: out}
                """;
        try (Site site = Site.onFreePorts(folder);
                Processes nodes =
                        new Processes(folder, site.add(Kafka.start(site)).brokers(), flow)) {
            Files.writeString(Files.createDirectories(folder.resolve("a/in")).resolve("first"), "a has the partition");
            Files.createDirectories(folder.resolve("b/in"));
            nodes.start("a");
            nodes.await("the first file", () -> Files.exists(folder.resolve("a/out/first")));
            nodes.start("b");
            Files.createLink(folder.resolve("b/in/large"), original);

            nodes.await("the large file", () -> Files.exists(folder.resolve("a/out/large")));
            assertThat(Files.mismatch(original, folder.resolve("a/out/large"))).isEqualTo(-1);
            assertThat(nodes.logs()).doesNotContain("out of memory", "OutOfMemory");
        }
    }

    /** Does the damage, runs the action while it lasts, and repairs it. */
    private void inflict(Fault fault, Processes nodes, Kafka kafka, Runnable meanwhile) throws Exception {
        String lister = nodes.ownerOf("app0/collect");
        Thread.sleep(random.nextInt(1000));
        switch (fault) {
            case KILL_THE_LISTER -> {
                nodes.kill(lister);
                meanwhile.run();
                nodes.start(lister);
            }
            case DESTROY_ANOTHER -> {
                String other = nodes.names().stream()
                        .filter(node -> !node.equals(lister))
                        .toList()
                        .get(random.nextInt(2));
                nodes.destroy(other);
                meanwhile.run();
                nodes.start(other);
            }
            case PAUSE_THE_LISTER -> {
                nodes.get(lister).signal("STOP");
                meanwhile.run();
                nodes.await(
                        "another lister", () -> !nodes.ownerOf("app0/collect").equals(lister));
                nodes.get(lister).signal("CONT");
            }
            case RESTART_THE_BROKER -> kafka.restart();
        }
    }

    /** Returns how long until every application has new rows in Kudu, and waits for the earlier ones too. */
    private static Duration time(Fault fault, Nas nas, KuduClient client, Processes nodes) {
        long began = System.nanoTime();
        int unseen = nas.rows() + Nas.ROWS_AT_ONCE;
        nodes.await(
                "new rows of every application", () -> appsFrom(client, unseen).containsAll(APPS));
        Duration resumed = Duration.ofNanos(System.nanoTime() - began);
        nodes.await("the rows from before", () -> rows(client, unseen).size() == unseen * APPS.size());
        System.out.printf(
                "%s: work resumed after %d ms, and all earlier rows were there after %d ms%n",
                fault,
                resumed.toMillis(),
                Duration.ofNanos(System.nanoTime() - began).toMillis());
        return resumed;
    }

    private static Set<String> appsFrom(KuduClient client, long id) throws KuduException {
        KuduTable table = client.openTable("logs");
        KuduPredicate later = KuduPredicate.newComparisonPredicate(
                table.getSchema().getColumn("id"), KuduPredicate.ComparisonOp.GREATER_EQUAL, id);
        Set<String> apps = new HashSet<>();
        for (RowResult row : client.newScannerBuilder(table).addPredicate(later).build()) {
            apps.add(row.getString("app"));
        }
        return apps;
    }

    private List<Fault> shuffled(Fault... faults) {
        List<Fault> order = new ArrayList<>(List.of(faults));
        Collections.shuffle(order, random);
        return order;
    }

    private static String withGroups(String flow) {
        return flow + "groups:\n"
                + APPS.stream()
                        .limit(flow.equals(TO_FILES) ? 3 : APPS.size())
                        .map(app -> "  %s: {template: ingest, parameters: {app: %1$s}}\n".formatted(app))
                        .collect(Collectors.joining());
    }

    /** The messages of those of the first rows of each application that are as they were written. */
    private static Set<String> rows(KuduClient client, int count) throws KuduException {
        Set<String> messages = new HashSet<>();
        for (RowResult row : client.newScannerBuilder(client.openTable("logs")).build()) {
            long id = row.getLong("id");
            if (id < count && row.getString("msg").equals(row.getString("app") + " " + id)) {
                messages.add(row.getString("msg"));
            }
        }
        return messages;
    }

    private List<String> lines(String sink) throws IOException {
        List<String> lines = new ArrayList<>();
        try (Stream<Path> files =
                Files.list(Files.createDirectories(folder.resolve("out").resolve(sink)))) {
            for (Path file : files.filter(each -> !each.getFileName().toString().startsWith("."))
                    .toList()) {
                lines.addAll(Files.readAllLines(file));
            }
        }
        return lines;
    }
}
