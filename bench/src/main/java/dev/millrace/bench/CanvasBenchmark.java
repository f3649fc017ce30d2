package dev.millrace.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millrace.sandbox.Child;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** How soon the canvas of a large flow can be used, and how fast its status comes while data takes every core. */
final class CanvasBenchmark {
    private static final int PROCESSORS = 500;
    private static final int CHAIN_LENGTH = 10;
    private static final int REQUESTS = 200;
    private static final long MILLIS_BETWEEN_REQUESTS = 100;
    private static final Pattern USABLE = Pattern.compile("usable ([\\d.]+)");

    /** The first chain. Its source is stopped until the status is timed. */
    private static final String LOAD = """
            processors:
              load: {type: GenerateFlowFile, text: "%s", batch-size: 50, every: 1ms}
              work: {type: ReplaceText, from: {processor: load, max-count: 200}, search: '(\\w+) (\\w+)', replacement: '$2 $1'}
            """.formatted("2026-01-01 INFO some words in a line of a log\\n".repeat(2000));

    private final HttpClient http = HttpClient.newHttpClient();
    private final ObjectMapper json = new ObjectMapper();
    private final String address;

    private CanvasBenchmark(String address) {
        this.address = address;
    }

    static void run(Workshop workshop) throws Exception {
        Path folder = workshop.scratch("canvas");
        Files.writeString(folder.resolve("flow.yaml"), flow());
        try (Child node =
                workshop.millrace(folder, Map.of(), "run", "flow.yaml", "--data", "data", "--port", 0, "--paused")) {
            node.awaitLog("The canvas is at");
            CanvasBenchmark benchmark = new CanvasBenchmark(
                    Files.readString(folder.resolve("data/address")).strip());
            benchmark.post("/start", "");
            benchmark.post("/stop", "load");
            List<Double> timings = benchmark.secondsUntilUsable();
            Report.seconds("500 processors usable, from an empty cache", timings);
            Report.atMost("the slowest of those visits, in s", Collections.max(timings), 2);
            benchmark.post("/start", "load");
            benchmark.statusUnderLoad();
            Report.seconds("usable, with the browser on those busy cores", benchmark.secondsUntilUsable());
        }
    }

    /** All the processors are in one group, which is the most that a canvas can have to lay out. */
    private static String flow() {
        StringBuilder flow = new StringBuilder(LOAD);
        String previous = "work";
        for (int number = 2; number < PROCESSORS; number++) {
            String settings = number % CHAIN_LENGTH == 0
                    ? "GenerateFlowFile, text: line, every: 5s"
                    : (number % CHAIN_LENGTH == CHAIN_LENGTH - 1 ? "Discard" : "UpdateAttribute") + ", from: "
                            + previous;
            previous = "p" + number;
            flow.append("  %s: {type: %s}\n".formatted(previous, settings));
        }
        return flow.toString();
    }

    private List<Double> secondsUntilUsable() throws IOException, InterruptedException {
        Path ui = Workshop.CHECKOUT.resolve("ui");
        String report = Workshop.output("env", "MILLRACE_URL=" + address, "npm", "--prefix", ui, "run", "bench");
        List<Double> timings = USABLE.matcher(report)
                .results()
                .map(found -> Double.valueOf(found.group(1)))
                .toList();
        Report.require(!timings.isEmpty(), "the browser reports its timings");
        return timings;
    }

    private void statusUnderLoad() throws IOException, InterruptedException {
        List<Double> millis = new ArrayList<>();
        double busy = 0;
        for (int request = 0; request < REQUESTS; request++) {
            Thread.sleep(MILLIS_BETWEEN_REQUESTS);
            Stopwatch watch = new Stopwatch();
            String body = send(request("/status"));
            millis.add(watch.seconds() * 1000);
            JsonNode status = json.readTree(body);
            Report.require(status.path("processors").size() == PROCESSORS, "the status has every processor");
            busy += status.path("cpu").asDouble() / REQUESTS;
        }
        Collections.sort(millis);
        Report.atLeast("share of the cores that the node used", busy, 0.8);
        Report.print("status request, median", millis.get(REQUESTS / 2), "ms");
        Report.atMost("status request, 95th percentile, in ms", millis.get(REQUESTS * 95 / 100), 200);
    }

    private void post(String route, String path) throws IOException, InterruptedException {
        send(request(route)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(json.writeValueAsString(Map.of("path", path)))));
    }

    private HttpRequest.Builder request(String route) {
        return HttpRequest.newBuilder(URI.create(address + "/api/v1" + route));
    }

    private String send(HttpRequest.Builder request) throws IOException, InterruptedException {
        HttpResponse<String> response = http.send(request.build(), HttpResponse.BodyHandlers.ofString());
        Report.require(response.statusCode() == 200, "the node answers with 200, and not with " + response.body());
        return response.body();
    }
}
