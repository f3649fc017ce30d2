package dev.millrace.bench;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.sandbox.Child;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** How soon a node with 24 groups runs, and what it uses while nothing arrives. NiFi starts with no flow at all. */
final class StartBenchmark {
    private static final int GROUPS = 24;
    private static final Duration SETTLING = Duration.ofSeconds(20);
    private static final Duration WATCHED = Duration.ofSeconds(20);
    private static final Duration MORE_SETTLING = Duration.ofSeconds(80);
    private static final Duration ALL_FIRINGS = Duration.ofMinutes(1);
    private static final String TEMPLATE = """
            templates:
              ingest:
                processors:
                  collect: {type: CollectFiles, directory: "nas/#{app}", pattern: "*.log*", every: 1m}
                  parse: {type: ReplaceText, from: collect, search: '^(\\S+) (.*)$', replacement: '$1,$2'}
                  store: {type: RollFiles, from: parse, directory: "out/#{app}"}
            groups:
            """;

    private StartBenchmark() {}

    static void run(Workshop workshop) throws Exception {
        JsonNode nifi = new NifiJob(workshop, "small").nifi(1, 0);
        double nifiSeconds = nifi.get("startup_s").asDouble();
        Report.print("NiFi, seconds until ready", nifiSeconds, "then " + nifi.get("idle_rss_mb") + " MB resident");
        List<Double> running = new ArrayList<>();
        for (int round = 0; round <= NifiJob.ROUNDS; round++) {
            Path folder = flowIn(workshop.scratch("start"));
            Stopwatch watch = new Stopwatch();
            try (Child millrace = workshop.millrace(folder, Map.of(), "run", "flow.yaml")) {
                running.add(watch.until(
                        millrace,
                        () -> Files.readString(folder.resolve("millrace.log")).contains("Running")));
                if (round == NifiJob.ROUNDS) {
                    idle(millrace, folder);
                }
            }
        }
        double seconds = Report.seconds("Millrace, until the flow runs", running.subList(1, running.size()));
        Report.atLeast("times as soon as NiFi", nifiSeconds / seconds, 10);
    }

    private static void idle(Child millrace, Path folder) throws IOException, InterruptedException {
        Thread.sleep(SETTLING.toMillis());
        watch(millrace, "idle in the first minute", WATCHED);
        Thread.sleep(MORE_SETTLING.toMillis());
        Meter meter = watch(millrace, "idle in the third minute", ALL_FIRINGS);

        Stopwatch firstCall = new Stopwatch();
        String address =
                Files.readString(folder.resolve("millrace-data/address")).strip();
        URI.create(address + "/health").toURL().openStream().close();
        Report.print("the first request, which starts the web server", firstCall.seconds(), "s");
        Report.print("MB resident after it", meter.megabytesResidentNow(), "");
    }

    private static Meter watch(Child millrace, String when, Duration span) throws IOException, InterruptedException {
        Meter meter = new Meter(millrace);
        Stopwatch watch = new Stopwatch();
        Thread.sleep(span.toMillis());
        Cost cost = meter.after(watch.seconds());
        Report.atMost(when + ", MB resident", meter.megabytesResidentNow(), 200);
        Report.atMost(when + ", percent of a core", 100 * cost.cpuSeconds() / cost.seconds(), 1);
        return meter;
    }

    private static Path flowIn(Path folder) throws IOException {
        StringBuilder flow = new StringBuilder(TEMPLATE);
        for (int app = 0; app < GROUPS; app++) {
            Files.createDirectories(folder.resolve("nas/" + app));
            flow.append("  app%1$d: {template: ingest, parameters: {app: %1$d}}\n".formatted(app));
        }
        Files.writeString(folder.resolve("flow.yaml"), flow);
        return folder;
    }
}
