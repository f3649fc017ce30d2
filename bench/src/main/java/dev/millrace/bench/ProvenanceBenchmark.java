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
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;

/** Searches ten million events over HTTP. A real flow makes them, and no question is asked twice. */
final class ProvenanceBenchmark {
    private static final int FILES = Integer.getInteger("millrace.bench.files", 1250);
    private static final int EVENTS_OF_LINE = 4;
    private static final int PAGE = 100;
    private static final int WARM_UPS = 3;
    private static final int ROUNDS = 20;

    private static final String FLOW = """
            processors:
              read: {type: SpoolFiles, directory: incoming, when-done: delete, order: name, quiet-period: 0s}
              split: {type: SplitText, from: read, lines: 1, trim-newlines: false}
              tag: {type: UpdateAttribute, from: split, set: {order: "${filename}:${fragment.index}"}}
              mark: {type: UpdateAttribute, from: tag, set: {seen: "yes"}, drop: [success]}
            """;

    private static final String SETTINGS = """
            storage:
              provenance: {max-size: 4 GB, indexed-attributes: [order]}
            """;

    private final Workshop workshop;
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final ObjectMapper json = new ObjectMapper();
    private final Map<String, List<Double>> millis = new LinkedHashMap<>();
    private String api = "";

    ProvenanceBenchmark(Workshop workshop) {
        this.workshop = workshop;
    }

    void run() throws IOException, InterruptedException {
        Path folder = workshop.scratch("provenance");
        Files.writeString(folder.resolve("flow.yaml"), FLOW);
        Files.writeString(folder.resolve("node.yaml"), SETTINGS);
        Orders.write(folder, FILES);
        Stopwatch filling = new Stopwatch();
        try (Child fill = start(folder, "--until-idle")) {
            fill.awaitSuccess();
        }
        Report.print("events", (double) FILES * Orders.LINES_IN_FILE * EVENTS_OF_LINE, "");
        Report.print("seconds to make them", filling.seconds(), "");

        try (Child node = start(folder, "--paused").awaitLog("Running ")) {
            api = Files.readString(folder.resolve("data/address")).strip().replaceFirst("/$", "")
                    + "/api/v1/provenance/";
            ask("", "events?limit=1");
            Report.print(
                    "seconds for the index to catch up",
                    Objects.requireNonNull(millis.remove("")).get(0) / 1000,
                    "");
            Random random = new Random(1);
            for (int round = 0; round < WARM_UPS + ROUNDS; round++) {
                if (round == WARM_UPS) {
                    millis.clear();
                }
                askAbout(round * (FILES - 1) / (WARM_UPS + ROUNDS - 1), random.nextInt(Orders.LINES_IN_FILE));
            }
            node.stop();
        }
        String size = Workshop.output("du", "-sm", folder.resolve("data/provenance"));
        Report.print("MB of events and index", Double.parseDouble(size.split("\t", 2)[0]), "");
        double slowest = 0;
        for (Map.Entry<String, List<Double>> kind : millis.entrySet()) {
            List<Double> sorted = kind.getValue().stream().sorted().toList();
            double worst = Collections.max(sorted);
            Report.print(kind.getKey(), sorted.get(sorted.size() / 2), "ms, median; slowest %.0f".formatted(worst));
            slowest = kind.getKey().startsWith("search") ? Math.max(slowest, worst) : slowest;
        }
        Report.atMost("the slowest search, in ms", slowest, 200);
    }

    private void askAbout(int file, int line) throws IOException, InterruptedException {
        String name = Orders.name(file);
        JsonNode event = search("an indexed attribute", "attribute=order%3D" + name + ":" + (line + 1), 3)
                .get(0);
        String id = event.get("flowFile").asText();
        search("id", "flowFile=" + id, EVENTS_OF_LINE);
        search("file name", "filename=" + name, PAGE);
        search("a file name that no event has", "filename=" + name + ".gz", 0);
        Instant time = Instant.parse(event.get("time").asText());
        search("time", "from=" + time.minusSeconds(1) + "&to=" + time.plusMillis(1), PAGE);
        search("processor and time", "processor=tag&to=" + time.plusMillis(1), PAGE);
        Report.require(ask("lineage", "lineage?flowFile=" + id).get("complete").asBoolean(), "the lineage is whole");
        JsonNode source = ask("source and offset", "sources?flowFile=" + id).at("/sources/0");
        Report.require(
                source.get("address").asText().endsWith(name)
                        && source.get("offset").asLong() == (long) line * Orders.LINE_BYTES,
                "the source of line " + line + " of " + name + " is found");
        JsonNode fate =
                ask("destinations of a file", "destinations?file=" + name).at("/destinations/0");
        Report.require(fate.get("flowFiles").asInt() == Orders.LINES_IN_FILE, "all lines of " + name + " are found");
    }

    private JsonNode search(String by, String query, int expected) throws IOException, InterruptedException {
        JsonNode events = ask("search by " + by, "events?" + query).get("events");
        Report.require(events.size() == expected, query + " finds " + expected + " events, not " + events.size());
        return events;
    }

    private JsonNode ask(String kind, String path) throws IOException, InterruptedException {
        Stopwatch watch = new Stopwatch();
        HttpResponse<String> answer =
                http.send(HttpRequest.newBuilder(URI.create(api + path)).build(), HttpResponse.BodyHandlers.ofString());
        millis.computeIfAbsent(kind, key -> new ArrayList<>()).add(watch.seconds() * 1000);
        Report.require(answer.statusCode() == 200, path + " is answered: " + answer.body());
        return json.readTree(answer.body());
    }

    private Child start(Path folder, String mode) throws IOException {
        return workshop.millrace(
                folder, Map.of(), "run", "flow.yaml", "--data", "data", "--settings", "node.yaml", mode);
    }
}
