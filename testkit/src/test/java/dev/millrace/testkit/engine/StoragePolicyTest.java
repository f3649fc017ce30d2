package dev.millrace.testkit.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.awaitility.Awaitility.await;

import dev.millrace.engine.StoredData;
import dev.millrace.engine.provenance.EventQuery;
import dev.millrace.engine.storage.DataFolder;
import dev.millrace.engine.storage.DiskUse;
import dev.millrace.engine.storage.RefusedException;
import dev.millrace.engine.storage.StorageSettings;
import dev.millrace.testkit.Captured;
import dev.millrace.testkit.TestFlow;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive, compaction and the folders, on a real disk and mostly while the flow runs. */
final class StoragePolicyTest {
    private static final int MB = 1 << 20;
    private static final String SMALL = "s".repeat(100);

    /** What enters at {@code kept} stays queued, and what enters at {@code passing} is dropped. */
    private static final String FLOW = """
            processors:
              kept: {type: Inject}
              out: {type: Capture, from: kept}
              passing: {type: Inject}
              end: {type: Edit, kind: pass, from: passing, drop: [success]}
            """;

    @TempDir
    Path folder;

    @Test
    void theDeclaredDefaultsAreThoseOfAFolderWithNoSettings() {
        assertThat(Policies.bind(Map.of())).isEqualTo(StorageSettings.DEFAULTS);
    }

    @Test
    void theArchiveFollowsEachOfItsLimits() throws IOException {
        for (int run = 0; run < 3; run++) {
            flow().enqueue("passing", new byte[MB], Map.of()).batch();
        }
        List<Path> segments = segments(data().resolve("content/archive"));
        assertThat(segments).hasSize(3);

        assertThat(archivedUnder("archive.max-size=4 MB")).isEqualTo(segments);
        assertThat(archivedUnder("archive.max-size=2500 KB")).isEqualTo(segments.subList(1, 3));
        assertThat(segments.get(1).toFile().setLastModified(1000)).isTrue();
        assertThat(archivedUnder("archive.max-age=1h")).isEqualTo(segments.subList(2, 3));
        for (String limit : List.of("archive.max-share=0%", "archive.max-disk-usage=0%", "archive.enabled=false")) {
            Files.write(segments.get(2), new byte[100]);
            assertThat(archivedUnder(limit)).as(limit).isEmpty();
        }
    }

    @Test
    void compactionFreesWhatAFewSmallFlowFilesPinOnceItIsTurnedOn() throws Exception {
        for (int run = 0; run < 3; run++) {
            flow().enqueue("kept", SMALL + run)
                    .enqueue("passing", new byte[3 * MB], Map.of())
                    .batch();
        }
        DiskUse stopped = StoredData.diskUse(data(), folder.resolve("logs"));
        assertThat(stopped.total()).isCloseTo(du(data()), withinPercentage(1));

        try (TestFlow flow = flow().storage(Policies.of("compaction.enabled=false", "compaction.max-pinned=1 KB"))
                .start()) {
            flow.enqueue("kept", SMALL + 3).enqueue("passing", new byte[17 * MB], Map.of());
            until(() -> use(flow).pinned() > 15 * MB);
            assertThat(use(flow).queued()).isEqualTo(4 * 101);
            assertThat(use(flow).total()).isCloseTo(du(data()), withinPercentage(5));

            flow.storage(Policies.of("archive.enabled=false", "compaction.max-pinned=1 KB"));
            until(() -> use(flow).pinned() + use(flow).archived() < 2 * MB);
            flow.crash();

            assertThat(flow.captured("out"))
                    .extracting(Captured::text)
                    .containsExactly(SMALL + 0, SMALL + 1, SMALL + 2, SMALL + 3);
        }
    }

    @Test
    void foldersMoveWhileTheFlowRunsAndAreFoundAgainWithoutSettings() throws IOException {
        Path fast = folder.resolve("fast");
        Path first = folder.resolve("first");
        Path second = folder.resolve("second");
        StorageSettings spread = Policies.of(
                "folders.queues=" + fast,
                "folders.provenance=" + fast,
                "folders.content=[" + first + ", " + second + "]");
        try (TestFlow flow = flow().start()) {
            flow.enqueue("kept", SMALL + 0).awaitIdle();
            assertThat(flow.events()).isNotEmpty();

            flow.storage(spread);
            flow.enqueue("kept", new byte[34 * MB], Map.of()).awaitIdle();

            assertThat(data().resolve("queues")).isEmptyDirectory();
            assertThat(fast.resolve("provenance/CURRENT")).exists();
            assertThat(segments(first.resolve("content"))).isNotEmpty();
            assertThat(segments(second.resolve("content"))).isNotEmpty();
            flow.crash();
            assertThat(flow.captured("out"))
                    .extracting(each -> each.text().length())
                    .containsExactly(101, 34 * MB);
        }

        try (TestFlow back = flow().start()) {
            assertThat(fast).isEmptyDirectory();
            assertThat(back.captured("out")).hasSize(2);
            assertThat(back.engine()
                            .provenance()
                            .search(EventQuery.ALL.at("kept"))
                            .events())
                    .hasSize(2);
        }
    }

    @Test
    void refusesAFolderThatIsAnothersOrHasGoneMissing() throws IOException {
        Path shared = folder.resolve("shared");
        StorageSettings outside = Policies.of("folders.content=[" + shared + "]");
        flow().storage(outside).enqueue("kept", SMALL).batch();

        assertThatThrownBy(() -> DataFolder.open(folder.resolve("other"), outside))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining("belongs to another data folder");
        assertThatThrownBy(() -> DataFolder.open(data(), Policies.of("folders.queues=" + shared.resolve("content"))))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining("inside");

        Files.move(shared, folder.resolve("unmounted"));
        assertThatThrownBy(() -> flow().storage(outside).batch())
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining("Mount or restore it");

        Files.move(folder.resolve("unmounted"), shared);
        assertThat(flow().captured("out")).extracting(Captured::text).containsExactly(SMALL);
    }

    private TestFlow flow() {
        return TestFlow.of(FLOW, data()).with(Edit.class).storage(Policies.of());
    }

    private Path data() {
        return folder.resolve("data");
    }

    private DiskUse use(TestFlow flow) {
        return flow.engine().diskUse(folder.resolve("logs"));
    }

    private List<Path> archivedUnder(String limit) throws IOException {
        try (DataFolder opened = DataFolder.open(data(), Policies.of(limit))) {
            opened.trimArchive();
        }
        return segments(data().resolve("content/archive"));
    }

    private static void until(Callable<Boolean> condition) {
        await().atMost(Duration.ofMinutes(3)).until(condition);
    }

    private static List<Path> segments(Path directory) throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            return files.filter(file -> file.toString().endsWith(".seg"))
                    .sorted()
                    .toList();
        }
    }

    private static long du(Path directory) throws IOException {
        Process du = new ProcessBuilder("du", "-s", "-B1", directory.toString()).start();
        return Long.parseLong(
                new String(du.getInputStream().readAllBytes(), StandardCharsets.US_ASCII).split("\t", 2)[0]);
    }
}
