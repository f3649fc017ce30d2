package dev.millrace.acceptance.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.millrace.engine.provenance.Destinations.Destination;
import dev.millrace.engine.provenance.Destinations.Fate;
import dev.millrace.engine.provenance.Event;
import dev.millrace.engine.provenance.EventQuery;
import dev.millrace.engine.provenance.Provenance;
import dev.millrace.engine.provenance.StoredEvent;
import dev.millrace.testkit.Captured;
import dev.millrace.testkit.TestFlow;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A data folder that an earlier release wrote opens whole. */
final class ReleasedFormatTest {
    /** Just after the folders were written, so that their events never grow too old to be kept. */
    private static final Clock THEN = Clock.fixed(Instant.parse("2027-01-01T00:00:00Z"), ZoneOffset.UTC);

    private static final String STUCK = "ERROR the wheel of the first file is stuck";
    private static final String LEAKING = "ERROR the sluice of the second file is leaking";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"format-1", "format-2"})
    void keepsItsQueuesFailuresStateAndProvenance(String format) throws Exception {
        copy(Path.of(getClass().getResource(format).toURI()));
        Path out = folder.resolve("out");

        try (TestFlow flow = TestFlow.of(folder.resolve("flow.yaml"), folder.resolve("data"))
                .param("incoming", Files.createDirectory(folder.resolve("incoming")))
                .param("out", out)
                .param("numbers", 7)
                .param("parked", false)
                .clock(THEN)
                .start()
                .awaitIdle()) {
            assertThat(lines(out)).containsExactly("0", "1", "2", STUCK, "3", "4", LEAKING, "5", "6");
            assertThat(flow.failed("read")).extracting(Captured::text).containsExactly("x".repeat(150) + "\n");

            Provenance provenance = flow.engine().provenance();
            assertThat(provenance.destinationsOf("b.log").destinations())
                    .extracting(Destination::fate, Destination::processor)
                    .containsExactlyInAnyOrder(tuple(Fate.SENT, "store"), tuple(Fate.WAITING, "read"));
            List<StoredEvent> read = provenance
                    .search(EventQuery.ALL.ofFile("a.log").ofType(Event.Type.RECEIVE))
                    .events();
            assertThat(read).hasSize(1);
            try (InputStream in = provenance
                    .content(read.get(0).id(), Provenance.EventSide.OUTPUT)
                    .content()
                    .open()) {
                assertThat(new String(in.readAllBytes(), UTF_8))
                        .isEqualTo("INFO the mill has started\n" + STUCK + "\n");
            }
            assertThat(flow.log()).noneMatch(line -> line.startsWith("ERROR") || line.startsWith("WARN engine"));
        }
    }

    private void copy(Path fixture) throws IOException {
        try (Stream<Path> files = Files.walk(fixture)) {
            for (Path file : files.skip(1).toList()) {
                Files.copy(file, folder.resolve(fixture.relativize(file)));
            }
        }
    }

    private static List<String> lines(Path out) throws IOException {
        List<String> lines = new ArrayList<>();
        try (Stream<Path> files = Files.list(out)) {
            for (Path file : files.sorted().toList()) {
                lines.addAll(Files.readAllLines(file));
            }
        }
        return lines;
    }
}
