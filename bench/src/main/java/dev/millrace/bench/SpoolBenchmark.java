package dev.millrace.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millrace.sandbox.Child;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The spool job: Flume's own configuration on Flume and on Millrace, the YAML form, and grep piped to sed. */
final class SpoolBenchmark {
    private static final int ROWS = 2_200_000;
    private static final List<Long> FLUME_FILE_SIZES = List.of(68_399_468L, 48_200_532L);
    private static final int WARM_UPS = 3;
    private static final int ROUNDS = 7;

    private final Workshop workshop;
    private final Path input;
    private final Path expected;
    private final List<Object> conf;
    private final List<Object> yaml = List.of("run", Workshop.CHECKOUT.resolve("examples/spool.yaml"));

    SpoolBenchmark(Workshop workshop) throws IOException, InterruptedException {
        this.workshop = workshop;
        this.input = workshop.input("cars", ROWS);
        this.expected = workshop.scratch("grep").resolve("expected");
        this.conf = List.of(
                "run",
                workshop.shared().resolve("peers/flume/spool.conf"),
                "--extensions",
                workshop.flume().resolve("classes"));
    }

    void run() throws Exception {
        grepAndSed();
        for (List<Object> flow : List.of(conf, yaml)) {
            Path folder = workshop.scratch("spool");
            List<Path> files = batch(folder, flow, input);
            Report.require(
                    files.stream().map(file -> file.toFile().length()).toList().equals(FLUME_FILE_SIZES),
                    "the files have Flume's sizes");
            Report.require(
                    Workshop.sha256(files).equals(Workshop.sha256(List.of(expected))),
                    "the output is that of grep and sed");
        }
        double flumeRate = flumeRowsPerSecond("memory", 10);
        Report.print("rows a second", flumeRowsPerSecond("file", 40), "");
        compare("spool.conf", conf, flumeRate);
        compare("spool.yaml", yaml, flumeRate);
        scale();
        readiness();
    }

    /** Flume gets one of so many parts of the input. Its first pass warms it up. */
    private double flumeRowsPerSecond(String channel, int parts) throws Exception {
        Path part = workshop.input("cars", ROWS / parts);
        JsonNode result = new ObjectMapper()
                .readTree(Workshop.output(
                        "python3",
                        workshop.shared().resolve("peers/flume/run.py"),
                        workshop.flume(),
                        "spool",
                        channel,
                        part,
                        "--repeat",
                        3));
        Report.require(result.get("correct").asBoolean(), "Flume's output is right");
        Report.require(
                result.get("sha256").asText().equals(Workshop.sha256(batch(workshop.scratch("spool"), conf, part))),
                "Millrace gives Flume's bytes");
        List<Cost> passes = Stream.concat(
                        Stream.of(result), result.get("repeats").valueStream())
                .map(Cost::of)
                .toList();
        return (double) ROWS
                / parts
                / Report.passes("Flume, " + channel + " channel, 1/" + parts + " of the input", passes, 1);
    }

    private void compare(String name, List<Object> flow, double flumeRate) throws Exception {
        List<Cost> ours = new ArrayList<>();
        List<Double> tools = new ArrayList<>();
        Path folder = workshop.scratch("spool");
        try (Child millrace = start(folder, flow, "")) {
            for (int round = 0; round < WARM_UPS + ROUNDS; round++) {
                ours.add(feed(millrace, folder, 1));
                tools.add(grepAndSed());
            }
            stopAndVerify(millrace, folder, WARM_UPS + ROUNDS);
        }
        double time = Report.passes("Millrace, " + name, ours, WARM_UPS);
        double floor = Report.seconds("grep | sed", tools.subList(WARM_UPS, tools.size()));
        Report.print("rows a second", ROWS / time, "Flume: %,.0f".formatted(flumeRate));
        Report.atLeast("times as fast as Flume", ROWS / time / flumeRate, 50);
        Report.atMost("times as long as grep | sed", time / floor, 2);
    }

    private void scale() throws Exception {
        List<Double> once = new ArrayList<>();
        List<Double> tenfold = new ArrayList<>();
        Path folder = workshop.scratch("spool");
        try (Child millrace = start(folder, conf, "-Xmx256m")) {
            for (int round = 0; round < WARM_UPS; round++) {
                feed(millrace, folder, 1);
            }
            for (int round = 0; round < 3; round++) {
                once.add(feed(millrace, folder, 1).seconds());
                tenfold.add(feed(millrace, folder, 10).seconds());
                once.add(feed(millrace, folder, 1).seconds());
            }
            stopAndVerify(millrace, folder, WARM_UPS + 3 * 12);
        }
        double time = Report.seconds("spool.conf in -Xmx256m", once);
        Report.atMost("ten times the input, times as long", Report.seconds("ten times the input", tenfold) / time, 11);
    }

    private void readiness() throws IOException {
        List<Double> times = new ArrayList<>();
        for (int round = 0; round < ROUNDS; round++) {
            Path folder = workshop.scratch("spool");
            Stopwatch watch = new Stopwatch();
            try (Child millrace = start(folder, conf, "")) {
                times.add(watch.seconds());
                millrace.stop();
            }
        }
        Report.atMost("seconds until ready", Report.seconds("from ./millrace to a running flow", times), 2);
    }

    private Child start(Path folder, List<Object> flow, String javaOptions, String... more) throws IOException {
        Files.createDirectories(folder.resolve("car-batch-log"));
        Map<String, String> environment = Map.of(
                "WORK_DIR",
                folder.toString(),
                "COLLECT_ROOT",
                "file://" + folder + "/collect",
                "CHANNEL",
                "memory",
                "JAVA_OPTS",
                javaOptions);
        return workshop.millrace(
                        folder,
                        environment,
                        Stream.concat(flow.stream(), Stream.of(more)).toArray())
                .awaitLog("Running");
    }

    private List<Path> batch(Path folder, List<Object> flow, Path file) throws IOException {
        Files.copy(
                file, Files.createDirectories(folder.resolve("car-batch-log")).resolve("input.txt"));
        start(folder, flow, "", "--until-idle").awaitSuccess();
        return outputs(folder);
    }

    /** Times one file, of so many copies of the input, from its arrival until it is deleted and its output is synced. */
    private Cost feed(Child millrace, Path folder, int copies) throws IOException {
        Path staged = Workshop.repeat(input, copies, folder.resolve("staged"));
        long goal = written(folder) + copies * Files.size(expected);
        Meter meter = new Meter(millrace);
        Stopwatch watch = new Stopwatch();
        Path arrived = Files.move(staged, folder.resolve("car-batch-log/input.txt"));
        watch.until(millrace, () -> !Files.exists(arrived) && written(folder) == goal);
        for (Path open : outputs(folder).stream()
                .filter(file -> file.toFile().isHidden())
                .toList()) {
            Workshop.sync(open);
        }
        return meter.after(watch.seconds());
    }

    private void stopAndVerify(Child millrace, Path folder, int copies) throws Exception {
        millrace.stop();
        Report.require(
                Workshop.sha256(outputs(folder)).equals(Workshop.sha256(Collections.nCopies(copies, expected))),
                "every round's output is right");
    }

    /** They get the C locale, in which they are fastest, and one sync at the end. */
    private double grepAndSed() throws IOException, InterruptedException {
        String day = LocalDate.now().format(DateTimeFormatter.BASIC_ISO_DATE);
        Files.deleteIfExists(expected);
        Stopwatch watch = new Stopwatch();
        Workshop.output(
                "env",
                "LC_ALL=C",
                "sh",
                "-c",
                "grep -E '^[0-9]{14}' \"$1\" | sed \"s/\\$/,$2/\" > \"$3\"",
                "sh",
                input,
                day,
                expected);
        Workshop.sync(expected);
        return watch.seconds();
    }

    /** It goes through {@link File}, which counts a file that is renamed meanwhile as empty and does not throw. */
    private static long written(Path folder) {
        return outputs(folder).stream()
                .mapToLong(file -> file.toFile().length())
                .sum();
    }

    private static List<Path> outputs(Path folder) {
        return children(folder.resolve("collect/car-batch-log").toFile())
                .flatMap(SpoolBenchmark::children)
                .map(File::toPath)
                .sorted(Comparator.naturalOrder())
                .toList();
    }

    private static Stream<File> children(File folder) {
        return Stream.ofNullable(folder.listFiles()).flatMap(Stream::of);
    }
}
