package dev.millrace.compat.flume;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.flow.FlowLoader;
import dev.millrace.flow.model.FlowFormat;
import dev.millrace.flow.model.Node;
import dev.millrace.flow.model.Nodes;
import dev.millrace.flow.model.Problem;
import dev.millrace.flow.yaml.YamlWriter;
import dev.millrace.testkit.TestFlow;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A folder with a Flume config in it, which sees that folder as {@code ${env:DIR}}. */
final class Rig {
    /** Lines 1 to 10 of most configs here. A test adds to them, and a later key wins. */
    static final String SPOOL_TO_FILE = """
            a.sources = r
            a.channels = c
            a.sinks = k
            a.sources.r.type = spooldir
            a.sources.r.spoolDir = ${env:DIR}/in
            a.sources.r.channels = c
            a.channels.c.type = memory
            a.sinks.k.channel = c
            a.sinks.k.type = file_roll
            a.sinks.k.sink.directory = ${env:DIR}/out
            """;

    static final String SPOOL_TO_HDFS =
            SPOOL_TO_FILE.replaceFirst("(?s)file_roll.*", "hdfs\n") + "a.sinks.k.hdfs.path = file:///logs\n";

    private final Path folder;

    Rig(Path folder) {
        this.folder = folder;
        io(() -> Files.createDirectories(folder.resolve("in")));
    }

    /** Lines of a config that share a prefix. */
    static String keys(String prefix, String... lines) {
        return Stream.of(lines).map(line -> prefix + line + "\n").collect(Collectors.joining());
    }

    Path path(String name) {
        return folder.resolve(name);
    }

    /** Moves a finished file into {@code in}. */
    Rig drop(String name, byte[] bytes) {
        io(() -> {
            Path staged = Files.write(folder.resolve("staged"), bytes);
            Files.setLastModifiedTime(staged, FileTime.from(Instant.now().minusSeconds(60)));
            Path target = folder.resolve("in").resolve(name);
            Files.createDirectories(target.getParent());
            return Files.move(staged, target, StandardCopyOption.ATOMIC_MOVE);
        });
        return this;
    }

    Rig drop(String text) {
        return drop("app.log", text.getBytes(UTF_8));
    }

    TestFlow flow(String config) {
        Path file = io(() -> Files.writeString(folder.resolve("agent.conf"), config, ISO_8859_1));
        return TestFlow.of(file, folder.resolve("data")).env("DIR", folder);
    }

    TestFlow run(String config) {
        return flow(config).batch();
    }

    /** What {@code import} writes. */
    String yaml(String config) {
        return YamlWriter.write(translate(config));
    }

    /** The settings that a component such as {@code sinks/k} is translated to, as one line of YAML. */
    String settings(String config, String path) {
        Node node = translate(config);
        for (String key : ("groups/" + path.replace("/", "/processors/")).split("/")) {
            node = Nodes.find(((Node.Fields) node).fields(), key).orElseThrow().value();
        }
        return YamlWriter.inline(node);
    }

    private Node.Fields translate(String config) {
        flow(config);
        FlowFormat.Request request = new FlowFormat.Request(
                path("agent.conf"),
                Optional.empty(),
                Map.of("DIR", folder.toString()),
                Rig.class.getClassLoader(),
                Problem.Severity.WARNING);
        return io(() -> new FlumeFormat().read(request, problem -> {}));
    }

    /** What {@code check} says, but for notes, each as {@code line severity: message}. */
    List<String> problems(String config) {
        return flow(config).load(FlowLoader.Purpose.CHECK).problems().stream()
                .filter(problem -> problem.severity() != Problem.Severity.NOTE)
                .map(problem -> problem.location().line() + " " + problem.severity() + ": " + problem.message())
                .toList();
    }

    /** The visible files under a folder, by their relative paths. */
    List<String> files(String under) {
        Path root = folder.resolve(under);
        if (!Files.exists(root)) {
            return List.of();
        }
        return io(() -> {
            try (Stream<Path> files = Files.walk(root)) {
                return files.filter(Files::isRegularFile)
                        .map(file -> root.relativize(file).toString())
                        .filter(name -> !name.startsWith(".") && !name.contains("/."))
                        .sorted()
                        .toList();
            }
        });
    }

    List<String> texts(String under) {
        return files(under).stream()
                .map(name -> new String(io(() -> Files.readAllBytes(path(under).resolve(name))), UTF_8))
                .toList();
    }

    List<String> lines(String under) {
        return texts(under).stream().flatMap(String::lines).toList();
    }

    interface Io<T> {
        T call() throws IOException;
    }

    static <T> T io(Io<T> action) {
        try {
            return action.call();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
