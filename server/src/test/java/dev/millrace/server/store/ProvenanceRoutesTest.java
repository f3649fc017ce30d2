package dev.millrace.server.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.millrace.engine.provenance.Destinations;
import dev.millrace.engine.provenance.Destinations.Destination;
import dev.millrace.engine.provenance.Destinations.Fate;
import dev.millrace.engine.provenance.EventDetails;
import dev.millrace.engine.provenance.EventPage;
import dev.millrace.engine.provenance.Lineage;
import dev.millrace.engine.provenance.Replayed;
import dev.millrace.engine.provenance.Sources;
import dev.millrace.engine.provenance.StoredEvent;
import dev.millrace.engine.storage.Disk;
import dev.millrace.engine.storage.DiskUse;
import dev.millrace.server.Client;
import dev.millrace.server.TestNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Provenance over HTTP, of files that are read in blocks, split into lines, sorted and written. */
final class ProvenanceRoutesTest {
    private static final int LINE_BYTES = 10_000;
    private static final int LINES = 300;
    private static final int ERROR_LINE = 250;
    private static final String PAGE = "<html><script>alert('a page among the data')</script></html>";

    private static final String FLOW = """
            processors:
              read: {type: SpoolFiles, directory: "#{dir}/in", quiet-period: 0s}
              split: {type: SplitText, from: read, lines: 1, trim-newlines: false}
              sort: {type: MatchLines, from: split, pattern: "ERROR|html", drop: [unmatched]}
              name: {type: UpdateAttribute, from: sort.matched, set: {filename: "${filename}-${uuid}"}}
              store: {type: PutFile, from: name, directory: "#{dir}/out"}
            """;

    @TempDir
    static Path folder;

    private static TestNode node;
    private static Client api;

    @BeforeAll
    static void run() throws IOException, InterruptedException {
        StringBuilder log = new StringBuilder();
        for (int line = 0; line < LINES; line++) {
            log.append(line == ERROR_LINE ? "ERROR" : "INFO ").append(".".repeat(LINE_BYTES - 6));
            log.append('\n');
        }
        Path in = Files.createDirectory(folder.resolve("in"));
        Files.writeString(in.resolve("day 1.log"), log);
        Files.writeString(in.resolve("page.html"), PAGE + "\n");
        node = TestNode.start(folder, FLOW);
        node.engine().runUntilIdle();
        api = node.api();
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    @Test
    void saysWhereAFilesRowsWent() {
        Destinations found =
                api.get("/provenance/destinations?file=in/day%201.log").as(Destinations.class);

        assertThat(found.complete()).isTrue();
        assertThat(found.read())
                .containsExactly(folder.resolve("in/day 1.log").toUri().toString());
        assertThat(found.destinations())
                .extracting(Destination::fate, Destination::processor, Destination::flowFiles, Destination::bytes)
                .containsExactlyInAnyOrder(
                        tuple(Fate.SENT, "store", 1L, (long) LINE_BYTES),
                        tuple(Fate.DROPPED, "sort", LINES - 1L, (LINES - 1L) * LINE_BYTES));
        assertThat(api.get("/provenance/destinations?file=1.log")
                        .as(Destinations.class)
                        .read())
                .isEmpty();
    }

    @Test
    void saysWhichFileAndOffsetAWrittenFileCameFrom() {
        StoredEvent sent = api.get("/provenance/events?type=send").as(EventPage.class).events().stream()
                .filter(event -> event.size() == LINE_BYTES)
                .findFirst()
                .orElseThrow();
        String name = sent.detail().substring(sent.detail().lastIndexOf('/') + 1);

        for (String query : new String[] {"flowFile=" + sent.flowFile(), "file=" + name.replace(" ", "%20")}) {
            Sources found = api.get("/provenance/sources?" + query).as(Sources.class);
            assertThat(found.complete()).isTrue();
            assertThat(found.sources())
                    .extracting(Sources.Source::processor, Sources.Source::offset, Sources.Source::length)
                    .containsExactly(tuple("read", (long) ERROR_LINE * LINE_BYTES, (long) LINE_BYTES));
        }
        assertThat(api.get("/provenance/lineage?flowFile=" + sent.flowFile())
                        .as(Lineage.class)
                        .events())
                .extracting(StoredEvent::processor)
                .containsSubsequence("read", "split", "sort", "name", "store");
    }

    @Test
    void showsDownloadsAndReplaysContent() throws IOException, InterruptedException {
        String event = "/provenance/events/"
                + api.get("/provenance/events?processor=sort&attribute=filename%3Dpage.html&limit=1")
                        .as(EventPage.class)
                        .events()
                        .get(0)
                        .id();

        assertThat(api.get(event).as(EventDetails.class).replay()).isEqualTo("A copy of the input goes to 'sort'.");
        assertThat(api.get(event + "/view?side=input&limit=6").ok().get("text").asText())
                .isEqualTo("<html>");
        Client.Reply download = api.get(event + "/content?side=input");
        assertThat(download.text()).isEqualTo(PAGE + "\n");
        assertThat(download.header("Content-Type")).isEqualTo("application/octet-stream");

        assertThat(api.post(event + "/replay", Map.of()).as(Replayed.class).copies())
                .hasSize(1);
        node.engine().runUntilIdle();
        assertThat(folder.resolve("out").toFile().list((parent, name) -> name.startsWith("page.html")))
                .hasSize(2);
    }

    @Test
    void contentThatHasBeenDeliveredCountsAsArchived() {
        DiskUse use = api.get("/storage").as(DiskUse.class);

        assertThat(use.queued()).isZero();
        assertThat(use.archived()).isGreaterThan((long) LINES * LINE_BYTES);
        assertThat(use.disks()).extracting(Disk::holds).containsExactly("queues", "content", "provenance");
    }

    @Test
    void refusesBadQuestionsPrecisely() {
        assertThat(api.get("/provenance/events/7").refused(400)).contains("'7' is not the id of an event");
        assertThat(api.get("/provenance/events/99999-0").refused(404)).contains("no event 99999-0");
        assertThat(api.post("/provenance/events/99999-0/replay", Map.of()).refused(404))
                .contains("no event");
        assertThat(api.get("/provenance/events?attribute=level").refused(400)).contains("NAME=VALUE");
        assertThat(api.get("/provenance/events?before=x").refused(400)).contains("'x'");
        assertThat(api.get("/provenance/events?limit=1001").refused(400)).contains("limit");
        assertThat(api.get("/provenance/events?from=2026-02-01T00:00:00Z&to=2026-01-01T00:00:00Z")
                        .refused(400))
                .contains("lies before");
        assertThat(api.get("/provenance/sources").refused(400)).contains("either");
        for (String route : new String[] {"lineage", "sources"}) {
            assertThat(api.get("/provenance/" + route + "?flowFile=" + new UUID(1, 2))
                            .refused(404))
                    .contains("on record");
        }
    }
}
