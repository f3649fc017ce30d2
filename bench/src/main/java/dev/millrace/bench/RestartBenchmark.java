package dev.millrace.bench;

import dev.millrace.sandbox.Child;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Starts a node in a small heap on a million queued FlowFiles, each time after {@code kill -9}. */
final class RestartBenchmark {
    private static final int FILES = Integer.getInteger("millrace.bench.files", 500);
    private static final int ROUNDS = 5;
    private static final Map<String, String> SMALL_HEAP = Map.of("JAVA_OPTS", "-Xmx256m");

    private static final String FLOW = """
            parameters: {parked: true}
            processors:
              read: {type: SpoolFiles, directory: incoming, when-done: delete, quiet-period: 0s}
              split: {type: SplitText, from: read, lines: 1, trim-newlines: false}
              store:
                type: RollFiles
                from: {processor: split, max-count: 10000000}
                directory: out
                roll-count: 1000
                disabled: "#{parked}"
            """;

    private RestartBenchmark() {}

    static void run(Workshop workshop) throws IOException {
        Path folder = workshop.scratch("restart");
        Path out = Files.createDirectory(folder.resolve("out"));
        Files.writeString(folder.resolve("flow.yaml"), FLOW);
        Orders.write(folder, FILES);
        try (Child fill = workshop.millrace(folder, SMALL_HEAP, "run", "flow.yaml", "--until-idle")) {
            fill.awaitSuccess();
        }
        long queued = (long) FILES * Orders.LINES_IN_FILE;
        Report.print("FlowFiles queued", (double) queued, "of " + Orders.LINE_BYTES + " bytes");

        List<Double> times = new ArrayList<>();
        for (int round = 0; round < ROUNDS; round++) {
            long before = published(out);
            Stopwatch watch = new Stopwatch();
            try (Child node = workshop.millrace(folder, SMALL_HEAP, "run", "flow.yaml", "--param", "parked=false")) {
                node.awaitLog("Running ");
                long recovered = Math.max(before, published(out));
                times.add(watch.until(node, () -> published(out) > recovered));
            }
        }
        Report.print("FlowFiles left after the last", (double) (queued - published(out) / Orders.LINE_BYTES), "");
        Report.seconds("from ./millrace to the next published file", times);
        Report.atMost("the slowest, in seconds", times.stream().reduce(0.0, Math::max), 5);

        try (Child drain =
                workshop.millrace(folder, SMALL_HEAP, "run", "flow.yaml", "--param", "parked=false", "--until-idle")) {
            drain.awaitSuccess();
        }
        Report.require(published(out) == queued * Orders.LINE_BYTES, "all that was queued is written once");
    }

    private static long published(Path out) throws IOException {
        try (Stream<Path> files = Files.list(out)) {
            return files.filter(file -> !file.getFileName().toString().startsWith("."))
                    .mapToLong(file -> file.toFile().length())
                    .sum();
        }
    }
}
