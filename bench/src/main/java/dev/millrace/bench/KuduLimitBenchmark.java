package dev.millrace.bench;

import dev.millrace.sandbox.Child;
import dev.millrace.sandbox.Kudu;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kudu.client.KuduTable;

/**
 * 24 groups fire at once, under the adaptive limit and under fixed ones. One process holds a set of groups for each
 * limit, and the sets take turns. An unrelated flow in it writes a line every 100 ms.
 */
final class KuduLimitBenchmark {
    private static final String ADAPTIVE = "adaptive";
    private static final List<Integer> FIXED = List.of(1, 2, 6, 24);
    private static final int GROUPS = 24;

    private final Path folder;
    private final Path input;
    private final long rows;
    private final Map<String, Long> checksums = new HashMap<>();
    private double longestPause;

    private KuduLimitBenchmark(Workshop workshop, int rowsPerGroup) throws IOException, InterruptedException {
        this.folder = workshop.scratch("kudu-limit");
        this.input = workshop.input("access", rowsPerGroup);
        this.rows = (long) GROUPS * rowsPerGroup;
    }

    static void run(Workshop workshop) throws Exception {
        new KuduLimitBenchmark(workshop, 7_500).compare(workshop, "not throttled");
    }

    /** The files are small enough that the throttle, and not the machine, sets the pace. */
    static void runThrottled(Workshop workshop) throws Exception {
        new KuduLimitBenchmark(workshop, 2_000).compare(workshop, "throttled", Kudu.THROTTLED);
    }

    private void compare(Workshop workshop, String scenario, String... tabletServerFlags) throws Exception {
        Map<String, List<Double>> times = new LinkedHashMap<>();
        times.put(ADAPTIVE, new ArrayList<>());
        FIXED.forEach(limit -> times.put("fixed-" + limit, new ArrayList<>()));
        try (KuduRig rig = new KuduRig(folder, tabletServerFlags)) {
            writeFlow(rig, times.keySet());
            try (Child millrace = workshop.millrace(folder, Map.of(), "run", "flow.yaml", "--no-web")
                    .awaitLog("Running")) {
                // Reading a table back disturbs the next run, so each limit's rows are checked before any is timed.
                for (int limit : FIXED) {
                    load(rig, millrace, "fixed-" + limit);
                }
                load(rig, millrace, ADAPTIVE);
                longestPause = 0;
                List<Map.Entry<String, List<Double>>> turns = new ArrayList<>(times.entrySet());
                Random order = new Random(0);
                for (int round = 0; round < KuduRig.ROUNDS; round++) {
                    Collections.shuffle(turns, order);
                    for (Map.Entry<String, List<Double>> limit : turns) {
                        limit.getValue().add(load(rig, millrace, limit.getKey()));
                    }
                }
            }
        }
        Report.require(Set.copyOf(checksums.values()).size() == 1, "every limit gives the same rows");
        double adaptive = Report.seconds(scenario + ", " + ADAPTIVE, times.getOrDefault(ADAPTIVE, List.of()));
        times.remove(ADAPTIVE);
        double best = times.entrySet().stream()
                .mapToDouble(limit -> Report.seconds(scenario + ", " + limit.getKey(), limit.getValue()))
                .min()
                .orElseThrow();
        Report.print("rows a second, adaptive", rows / adaptive, "the best fixed limit: %,.0f".formatted(rows / best));
        Report.atLeast("share of the best fixed limit's rate", best / adaptive, 0.85);
        Report.print("longest pause of the unrelated flow, adaptive", longestPause, "s");
    }

    private void writeFlow(KuduRig rig, Set<String> limits) throws IOException {
        StringBuilder services = new StringBuilder("services:\n");
        StringBuilder groups = new StringBuilder("groups:\n");
        for (String limit : limits) {
            String fixed = limit.equals(ADAPTIVE) ? "" : ", " + limit.replace("fixed-", "fixed-limit: ");
            services.append("  %s: {type: KuduCluster, masters: \"%s\"%s}\n".formatted(limit, rig.masters(), fixed));
            for (int app = 0; app < GROUPS; app++) {
                Files.createDirectories(inbox(limit, app));
                groups.append("  %1$s-%2$d: {template: ingest, parameters: {limit: %1$s, app: %2$d}}\n"
                        .formatted(limit, app));
            }
        }
        Files.writeString(folder.resolve("flow.yaml"), KuduRig.TEMPLATE + services + groups + """
                processors:
                  tick: {type: GenerateFlowFile, text: tick, every: 100ms}
                  ticks: {type: RollFiles, from: tick, directory: ticks, prefix: ticks, roll-age: 1h}
                """);
    }

    private double load(KuduRig rig, Child millrace, String limit) throws IOException {
        KuduTable table = rig.newTable();
        for (int app = 0; app < GROUPS; app++) {
            Files.copy(input, folder.resolve("staged" + app));
        }
        Stopwatch watch = new Stopwatch();
        for (int app = 0; app < GROUPS; app++) {
            Files.move(folder.resolve("staged" + app), inbox(limit, app).resolve(table.getName()));
        }
        Pauses pauses = new Pauses();
        double seconds = watch.until(millrace, () -> {
            if (limit.equals(ADAPTIVE)) {
                longestPause = Math.max(longestPause, pauses.present());
            }
            return rig.has(table, rows);
        });
        if (checksums.containsKey(limit)) {
            rig.client().deleteTable(table.getName());
        } else {
            checksums.put(limit, rig.checksumAndDelete(table));
        }
        return seconds;
    }

    private Path inbox(String limit, int app) {
        return folder.resolve("in/" + limit + "/" + app);
    }

    /** Watches the output of the unrelated flow. */
    private final class Pauses {
        private Stopwatch sinceGrowth = new Stopwatch();
        private long size = -1;

        /** For how many seconds it has not been seen to grow. */
        double present() {
            long now = Stream.ofNullable(folder.resolve("ticks").toFile().listFiles())
                    .flatMap(Stream::of)
                    .mapToLong(File::length)
                    .sum();
            if (now != size) {
                size = now;
                sinceGrowth = new Stopwatch();
            }
            return sinceGrowth.seconds();
        }
    }
}
