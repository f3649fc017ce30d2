package dev.millrace.server.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.millrace.api.Log;
import dev.millrace.api.UnavailableException;
import dev.millrace.engine.Engine;
import dev.millrace.engine.queue.QueueRef;
import dev.millrace.engine.run.Environment;
import dev.millrace.engine.storage.DataFolder;
import dev.millrace.flow.Catalog;
import dev.millrace.flow.FlowLoader;
import dev.millrace.testkit.RecordedLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The races and refusals that real nodes cannot be made to meet on demand. */
final class SharedFlowTest {
    private static final ClassLoader CLASSES = SharedFlowTest.class.getClassLoader();
    private static final String FLOW = """
            processors:
              make: {type: GenerateFlowFile, text: row, every: 24h}
              store: {type: UpdateAttribute, from: make, set: {a: b}, disabled: true}
            """;
    private static final String RENAMED = FLOW.replace("store: {", "keep: {was: store, ");

    private final MemoryTable table = new MemoryTable();
    private final List<Runnable> ends = new ArrayList<>();
    private final FlowLoader loader =
            new FlowLoader(Catalog.discover(CLASSES), FlowLoader.Options.of(FlowLoader.Purpose.RUN));

    @TempDir
    Path folder;

    @AfterEach
    void stop() {
        ends.forEach(Runnable::run);
    }

    @Test
    void aRenameThatLosesARaceIsMadeAgainWithItsData() throws IOException {
        SharedFlowKeeper one = startWithData("one");
        SharedFlowKeeper other = startWithData("other");
        table.fenceNextUpdate(() -> other.save(now -> now.yaml() + "# The rival.\n", "bob", null));

        one.save(now -> now.yaml().replace("store: {", "keep: {was: store, "), "ada", null);
        other.sync();

        for (SharedFlowKeeper node : List.of(one, other)) {
            assertThat(node.revision()).isEqualTo(3);
            assertThat(Files.readString(node.file())).isEqualTo(RENAMED + "# The rival.\n");
            assertThat(queues(node)).containsExactly("keep");
        }
    }

    @Test
    void aRenameThatCannotBePublishedIsTakenBack() throws IOException {
        SharedFlowKeeper node = startWithData("one");
        table.fenceNextUpdate(() -> {
            throw new UnavailableException("Kafka is down.");
        });

        assertThatThrownBy(() -> node.save(now -> RENAMED, "ada", null)).hasMessage("Kafka is down.");

        assertThat(node.refusal()).isEmpty();
        assertThat(queues(node)).containsExactly("store");
        assertThat(Files.readString(node.file())).isEqualTo(FLOW);
    }

    @Test
    void aNodeStaysBehindUntilItsDataWouldNotBeOrphaned() throws IOException {
        SharedFlowKeeper full = startWithData("full");
        SharedFlowKeeper empty = start("empty", "flow.yaml", FLOW, FlowJoin.Intake.PAUSED);

        empty.save(now -> "processors: {}\n", "ada", null);
        full.sync();

        assertThat(full.revision()).isEqualTo(1);
        assertThat(full.refusal().orElseThrow()).contains("store");
        assertThat(queues(full)).containsExactly("store");
        assertThatThrownBy(() -> full.save(now -> RENAMED, "ada", null)).hasMessageContaining("behind the cluster");

        full.engine().empty(new QueueRef("store", QueueRef.QueueKind.INPUT, Optional.empty(), Optional.empty()));
        full.reload();
        assertThat(full.refusal()).isEmpty();
        assertThat(Files.readString(full.file())).isEqualTo("processors: {}\n");
    }

    @Test
    void aFlumeFileIsSharedAsYamlAndNeverWritten() throws IOException {
        String agent = """
                a.sources = r
                a.channels = c
                a.sinks = k
                a.sources.r.type = spooldir
                a.sources.r.spoolDir = %1$s
                a.sources.r.channels = c
                a.channels.c.type = memory
                a.sinks.k.type = file_roll
                a.sinks.k.sink.directory = %1$s/out
                a.sinks.k.channel = c
                """.formatted(folder);
        SharedFlowKeeper flume = start("flume", "agent.conf", agent, FlowJoin.Intake.PAUSED);
        SharedFlowKeeper other = start("other", "flow.yaml", "processors: {}\n", FlowJoin.Intake.PAUSED);

        other.save(now -> now.yaml() + "# Edited.\n", "ada", null);
        flume.sync();
        flume.reload();

        assertThat(other.engine().plan().processor("sinks/k")).isPresent();
        assertThat(flume.revision()).isEqualTo(2);
        assertThat(flume.current().shownText()).endsWith("# Edited.\n");
        assertThat(Files.readString(flume.file())).isEqualTo(agent);
    }

    private SharedFlowKeeper startWithData(String name) throws IOException {
        SharedFlowKeeper node = start(name, "flow.yaml", FLOW, FlowJoin.Intake.RUNNING);
        await().atMost(Duration.ofMinutes(1)).until(() -> !queues(node).isEmpty());
        return node;
    }

    private SharedFlowKeeper start(String name, String fileName, String text, FlowJoin.Intake intake)
            throws IOException {
        Path home = Files.createDirectories(folder.resolve(name));
        FlowSource own = FlowSource.read(Files.writeString(home.resolve(fileName), text), loader);
        DataFolder data = DataFolder.open(home.resolve("data"));
        ends.add(data::close);
        Log log = new RecordedLog(name, new CopyOnWriteArrayList<>());
        Environment environment = new Environment(Clock.systemUTC(), path -> log, CLASSES, 1, true, true);
        SharedFlowKeeper node = new FlowJoin(own, loader, table, home.resolve("data"), log)
                .start(intake, switches -> Engine.start(switches, data, environment));
        ends.add(0, node.engine()::close);
        return node;
    }

    private static List<String> queues(SharedFlowKeeper node) {
        return node.engine().queues().list().stream()
                .map(queue -> queue.ref().path())
                .toList();
    }
}
