package dev.millrace.bench;

import dev.millrace.sandbox.Child;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** What watching costs on a node of 500 processors: its CPU while idle, and the time of a status and of a scrape. */
final class WatchBenchmark {
    private static final int GROUPS = 100;

    /** Until then, most of an idle JVM's time goes to its compilers. */
    private static final Duration SETTLING = Duration.ofMinutes(5);

    private static final Duration IDLE = Duration.ofSeconds(60);
    private static final int REQUESTS = 20;
    private static final String TEMPLATE = """
            templates:
              ingest:
                processors:
                  read: {type: SpoolFiles, directory: "in/#{app}", every: 1m}
                  errors: {type: MatchLines, from: read, pattern: ERROR}
                  tidy: {type: ReplaceText, from: errors.matched, search: ERROR, replacement: E}
                  match: {type: MatchLines, from: tidy, pattern: E}
                  store: {type: RollFiles, from: match.matched, directory: "out/#{app}"}
            groups:
            """;

    private WatchBenchmark() {}

    static void run(Workshop workshop) throws Exception {
        Path folder = workshop.scratch("watch");
        StringBuilder flow = new StringBuilder(TEMPLATE);
        for (int group = 0; group < GROUPS; group++) {
            Files.createDirectories(folder.resolve("in/app" + group));
            flow.append("  app%1$d: {template: ingest, parameters: {app: app%1$d}}\n".formatted(group));
        }
        Path file = Files.writeString(folder.resolve("flow.yaml"), flow);
        Path data = folder.resolve("data");
        try (Child node = workshop.millrace(folder, Map.of(), "run", file, "--data", data, "--port", 0)) {
            node.awaitLog("Running ");
            ProcessHandle process = ProcessHandle.of(node.pid()).orElseThrow();
            Thread.sleep(SETTLING.toMillis());
            Duration before = process.info().totalCpuDuration().orElseThrow();
            Thread.sleep(IDLE.toMillis());
            Duration used = process.info().totalCpuDuration().orElseThrow().minus(before);
            Report.atMost("% of a core while idle", 100.0 * used.toMillis() / IDLE.toMillis(), 1);

            String address = Files.readString(data.resolve("address")).strip();
            time(address, "/api/v1/status", "\"app99/store\"");
            time(address, "/metrics", "processor=\"app99/store\"");
        }
    }

    /** Requests are a second apart, so that each takes a sample of its own. */
    private static void time(String address, String path, String expected) throws IOException, InterruptedException {
        HttpClient http = HttpClient.newHttpClient();
        List<Double> millis = new ArrayList<>();
        for (int request = 0; request < REQUESTS; request++) {
            Thread.sleep(1000);
            Stopwatch watch = new Stopwatch();
            String body = http.send(
                            HttpRequest.newBuilder(URI.create(address + path)).build(),
                            HttpResponse.BodyHandlers.ofString())
                    .body();
            millis.add(watch.seconds() * 1000);
            Report.require(body.contains(expected), path + " has every processor");
        }
        Collections.sort(millis);
        Report.print("GET " + path, millis.get(REQUESTS / 2), "ms, median of " + REQUESTS);
    }
}
