package dev.millrace.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.sandbox.Child;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * One of NiFi's flows, run by NiFi and by Millrace. Each one's source is fired through its API, and a pass runs
 * from there to the last output file.
 */
final class NifiJob {
    /** What is done around each firing. */
    interface Round {
        /** Comes while Millrace is idle. */
        void prepare(int number) throws IOException;
    }

    /** One pass over an enlarged input is already a longer warm-up than the usual ones together. */
    static final int WARM_UPS = Workshop.SCALE == 1 ? 2 : 1;

    static final int ROUNDS = Integer.getInteger("rounds", Workshop.SCALE == 1 ? 7 : 3);

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int NIFI_REPEATS = Workshop.SCALE == 1 ? 4 : 1;

    /** As NiFi gets. ListFile holds back a file that has only just been written. */
    private static final long SETTLING_MILLIS = 1500;

    /** NiFi's folder is listed every 50 ms. */
    private static final Duration POLL = Duration.ofMillis(25);

    private final Workshop workshop;
    private final String name;

    NifiJob(Workshop workshop, String name) {
        this.workshop = workshop;
        this.name = name;
    }

    /** The flow as NiFi exported it. */
    Path flow() {
        return workshop.shared().resolve("scenarios/nifi/" + name + ".json");
    }

    /** NiFi's time once it is warm. Its last outputs stay in its folder. */
    double nifiSeconds(Path input) throws IOException, InterruptedException {
        return Report.passes("NiFi", nifiPasses(input).stream().map(Cost::of).toList(), WARM_UPS);
    }

    List<JsonNode> nifiPasses(Object input) throws IOException, InterruptedException {
        JsonNode result = nifi(input, NIFI_REPEATS);
        return Stream.concat(Stream.of(result), result.get("repeats").valueStream())
                .toList();
    }

    /** What the peer's {@code run.py} prints. It fails if an output is wrong. */
    JsonNode nifi(Object input, int repeats) throws IOException, InterruptedException {
        return JSON.readTree(Workshop.output(
                "python3", workshop.shared().resolve("peers/nifi/run.py"), workshop.nifi(), name, input, repeats));
    }

    /** Runs a flow once, in a folder whose {@code run/out} gets its outputs. */
    List<Path> batch(Path folder, Path flow, String javaOptions, Object... options) throws IOException {
        start(folder, flow, javaOptions, Stream.concat(Stream.of(options), Stream.of("--until-idle")))
                .awaitSuccess();
        return outputs(folder);
    }

    /** Millrace's time, warm, for passes that each give so many files. The outputs of all passes stay in the folder. */
    double millraceSeconds(String what, Path folder, String source, int files, Round round, Object... options)
            throws IOException, InterruptedException {
        List<Cost> passes = new ArrayList<>();
        NodeApi api = new NodeApi();
        Stream<Object> paused = Stream.concat(Stream.of(options), Stream.of("--paused", "--port", api.port()));
        try (Child millrace = start(folder, flow(), "", paused).awaitLog(api.address())) {
            Path earlier = Files.createDirectories(folder.resolve("earlier"));
            while (passes.size() < WARM_UPS + ROUNDS) {
                round.prepare(passes.size());
                Thread.sleep(SETTLING_MILLIS);
                Meter meter = new Meter(millrace);
                Stopwatch watch = new Stopwatch();
                api.post("run-once", source);
                passes.add(meter.after(
                        watch.until(millrace, POLL, () -> outputs(folder).size() >= files)));
                // Listing the files of all passes, again and again, would take CPU time from the next.
                moveAll(outputs(folder), earlier);
            }
            millrace.stop();
            try (Stream<Path> all = Files.list(earlier)) {
                moveAll(all.toList(), folder.resolve("run/out"));
            }
        }
        return Report.passes(what, passes, WARM_UPS);
    }

    /** A copy of the flow in which a processor's input goes straight to the processor after it. */
    Path without(String processor, Path folder) throws IOException {
        ObjectNode flow = (ObjectNode) JSON.readTree(flow().toFile());
        String id = processor(flow, processor).get("identifier").asText();
        ArrayNode connections = flow.withArray("/flowContents/connections");
        ObjectNode into = find(connections, "/destination/id", id);
        into.set("destination", find(connections, "/source/id", id).get("destination"));
        connections.removeIf(connection -> connection.at("/source/id").asText().equals(id));
        flow.withArray("/flowContents/processors")
                .removeIf(each -> each.get("identifier").asText().equals(id));
        return save(flow, folder);
    }

    /** The published files of a run, Millrace's or NiFi's. */
    static List<Path> outputs(Path folder) {
        return Stream.ofNullable(folder.resolve("run/out").toFile().listFiles(file -> !file.isHidden()))
                .flatMap(Stream::of)
                .map(File::toPath)
                .toList();
    }

    private static void moveAll(List<Path> files, Path target) throws IOException {
        for (Path file : files) {
            Files.move(file, target.resolve(file.getFileName()));
        }
    }

    private Child start(Path folder, Path flow, String javaOptions, Stream<Object> options) throws IOException {
        Stream<Object> command = Stream.of(
                "run", flow, "--data", folder.resolve("data"), "--param", "out.dir=" + folder.resolve("run/out"));
        return workshop.millrace(
                folder,
                Map.of("JAVA_OPTS", javaOptions),
                Stream.concat(command, options).toArray());
    }

    private static ObjectNode processor(ObjectNode flow, String name) {
        return find(flow.at("/flowContents/processors"), "/name", name);
    }

    private static ObjectNode find(JsonNode items, String pointer, String value) {
        return (ObjectNode) items.valueStream()
                .filter(item -> item.at(pointer).asText().equals(value))
                .findFirst()
                .orElseThrow();
    }

    private static Path save(ObjectNode flow, Path folder) throws IOException {
        Path file = folder.resolve("flow.json");
        JSON.writeValue(file.toFile(), flow);
        return file;
    }
}
