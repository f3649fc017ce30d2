package dev.millrace.testkit.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.engine.storage.RefusedException;
import dev.millrace.testkit.Captured;
import dev.millrace.testkit.TestFlow;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a start makes of a data folder that was written by another flow, or has been damaged. */
final class DataFolderTest {
    private static final String PARKED = """
            in: {type: Inject}
            edit: {type: Edit, kind: append, from: in, disabled: %b}
            out: {type: Capture, from: edit}
            """;

    @TempDir
    Path data;

    @Test
    void refusesAFlowThatWouldOrphanAPositionAndSaysHowToKeepIt() {
        String flow = "%s: {type: Numbers, count: %d%s}\nout: {type: Capture, from: %1$s}";
        flow(flow.formatted("old", 2, "")).batch();

        assertThatThrownBy(() -> flow(flow.formatted("new", 3, "")).batch())
                .isInstanceOf(RefusedException.class)
                .hasMessageContainingAll("'old' is not in the flow", "was: old", "millrace forget old");
        assertThat(flow(flow.formatted("new", 3, ", was: old")).batch().captured("out"))
                .extracting(Captured::text)
                .containsExactly("0\n", "1\n", "2\n");
    }

    @Test
    void sendsDamagedContentToFailureAndGoesOn() throws IOException {
        flow(PARKED.formatted(true))
                .enqueue("in", "a".repeat(100))
                .enqueue("in", "b".repeat(100))
                .batch();
        try (RandomAccessFile segment =
                new RandomAccessFile(files("content", ".seg").get(0).toFile(), "rw")) {
            segment.seek(50);
            segment.write('?');
        }

        TestFlow flow = flow(PARKED.formatted(false)).batch();

        assertThat(flow.captured("out")).extracting(Captured::text).containsExactly("b".repeat(100) + "é");
        assertThat(flow.status("edit").keptFailures().count()).isEqualTo(1);
        assertThat(flow.log()).anyMatch(line -> line.contains("Its content is damaged") && line.contains(".seg"));
    }

    @Test
    void aSegmentThatIsCutShortCostsNoFailedCallsHoweverManyFlowFilesItHeld() throws IOException {
        String processors = "in: {type: Inject}\nout: {type: Capture, from: in, disabled: %b}";
        TestFlow first = flow(processors.formatted(true));
        for (int count = 0; count < 500; count++) {
            first.enqueue("in", "a".repeat(100));
        }
        first.batch();
        for (Path segment : files("content", ".seg")) {
            Files.write(segment, new byte[0]);
        }

        TestFlow flow = flow(processors.formatted(false)).enqueue("in", "later").batch();

        assertThat(flow.status("out").keptFailures().count()).isEqualTo(500);
        assertThat(flow.captured("out")).extracting(Captured::text).containsExactly("later");
        assertThat(flow.log()).noneMatch(line -> line.contains("tried again"));
    }

    @Test
    void refusesQueuesThatHaveLostCommits() throws IOException {
        flow(PARKED.formatted(true)).enqueue("in", "a").batch();
        for (Path log : files("queues", ".log")) {
            Files.write(log, new byte[0]);
        }

        assertThatThrownBy(() -> flow(PARKED.formatted(false)).batch())
                .isInstanceOf(RefusedException.class)
                .hasMessageContainingAll("are damaged", "Restore");
    }

    @Test
    void keepsContentOnlyInTheArchiveOnceAllIsDone() throws IOException {
        flow("in: {type: Inject}\nedit: {type: Edit, kind: append, from: in, drop: [success]}")
                .enqueue("in", "x".repeat(100_000))
                .batch();

        assertThat(files("content", ".seg")).isEmpty();
        assertThat(files("content/archive", ".seg")).isNotEmpty();
    }

    private TestFlow flow(String processors) {
        return TestFlow.of("processors:\n" + processors.indent(2), data).with(Numbers.class, Edit.class);
    }

    private List<Path> files(String folder, String suffix) throws IOException {
        try (Stream<Path> files = Files.list(data.resolve(folder))) {
            return files.filter(file -> file.toString().endsWith(suffix))
                    .sorted()
                    .toList();
        }
    }
}
