package dev.millrace.server.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.server.Client;
import dev.millrace.server.TestNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each test has a group of its own in one node. */
final class LiveRoutesTest {
    private static final String CSV = "id,name\n1,<b>김</b>\n2,Lee\n3,Park\n";
    private static final String WAITING = "path=look/out&kind=input";

    @TempDir
    static Path folder;

    private static TestNode node;
    private static Client api;

    @BeforeAll
    static void start() throws IOException {
        Files.writeString(Files.createDirectory(folder.resolve("in")).resolve("people.csv"), CSV);
        node = TestNode.start(folder, """
                parameters: {dir: {}}
                groups:
                  look:
                    processors:
                      read: {type: CollectFiles, directory: "#{dir}/in"}
                      pick: {type: MatchLines, from: read, pattern: Lee, drop: [matched]}
                      out: {type: Capture, from: read, disabled: true}
                  control:
                    processors:
                      read: {type: CollectFiles, directory: "#{dir}/in"}
                      save: {type: PutFile, from: read, directory: "#{dir}/out"}
                  days:
                    processors:
                      make: {type: GenerateFlowFile, cron: "0 0 3 1 1 ? 2099", text: "${now():format('MMdd')}"}
                      save: {type: PutFile, from: make, directory: "#{dir}/days/${now():format('yyyyMMdd')}"}
                """);
        api = node.api();
        until(() ->
                !api.get("/queues/flowfiles?" + WAITING).ok().get("flowFiles").isEmpty()
                        && Files.exists(folder.resolve("out/people.csv")));
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    @Test
    void showsQueuedContentInPagesAndNeverAsHtml() {
        String content = "/queues/content?" + WAITING + "&place=" + place();

        JsonNode cutBeforeTheSyllable = api.get(content + "&limit=14").ok();
        assertThat(cutBeforeTheSyllable.get("text").asText()).isEqualTo("id,name\n1,<b>");
        assertThat(api.get(content + "&offset=" + cutBeforeTheSyllable.get("next"))
                        .ok()
                        .get("text")
                        .asText())
                .startsWith("김</b>");
        assertThat(api.get(content + "&as=bytes&limit=2").ok().get("bytes").asText())
                .isEqualTo("aWQ=");

        JsonNode table = api.get(content + "&as=table&offset=1&limit=1").ok();
        assertThat(table.at("/table/columns").findValuesAsText("name")).containsExactly("id", "name");
        assertThat(table.at("/table/rows").findValues("values")).hasToString("[[\"2\",\"Lee\"]]");
        assertThat(table.get("next").asInt()).isEqualTo(2);
        for (String wrong : new String[] {"json", "avro", "parquet"}) {
            assertThat(api.get(content + "&as=table&format=" + wrong).ok().findValuesAsText("problem"))
                    .isNotEmpty();
        }

        Client.Reply download = api.get("/queues/download?" + WAITING + "&place=" + place());
        assertThat(download.text()).isEqualTo(CSV);
        assertThat(download.header("Content-Type")).startsWith("application/octet-stream");
    }

    @Test
    void refusesWhatNamesNothing() {
        assertThat(api.get("/queues/flowfiles?path=look/ou&kind=input").refused(404))
                .contains("'look/out'");
        assertThat(api.get("/queues/flowfile?" + WAITING + "&place=0-999999").refused(404))
                .contains("has left");
        assertThat(api.get("/queues/flowfile?" + WAITING + "&place=x").refused(400))
                .contains("'place'");
        assertThat(api.get("/queues/content?" + WAITING + "&limit=9999999&place=" + place())
                        .refused(400))
                .contains("1048576");
        assertThat(api.post("/start", Map.of("path", "look/out")).refused(409)).contains("is disabled");
        assertThat(api.post("/backfill", Map.of("from", "2024-05-02", "to", "2024-05-01"))
                        .refused(400))
                .contains("before");
    }

    @Test
    void previewsAQueuedSampleWithSavedAndUnsavedSettings() {
        Map<String, String> queued = Map.of("path", "look/out", "kind", "input", "place", place());

        JsonNode saved = api.post("/preview", Map.of("path", "look/pick", "queued", queued))
                .ok();

        Map<String, Object> unsaved = Map.of("type", "MatchLines", "from", "read", "pattern", "Park");
        JsonNode tried = api.post("/preview", Map.of("path", "look/pick", "text", CSV, "processor", unsaved))
                .ok();

        assertThat(saved.at("/flowFiles/0/text").asText()).isEqualTo("2,Lee\n");
        assertThat(tried.at("/flowFiles/0/text").asText()).isEqualTo("3,Park\n");
        assertThat(api.get("/queues/flowfiles?" + WAITING).ok().get("count").asInt())
                .isEqualTo(1);
        assertThat(api.post("/preview", Map.of("path", "control/save", "text", ""))
                        .refused(409))
                .contains("no preview");
    }

    @Test
    void readsAgainOnceStateIsClearedAndRetriesWhatThenFails() throws IOException {
        Map<String, String> source = Map.of("path", "control/read");
        String failures = "/queues/flowfiles?path=control/save&kind=failure";
        assertThat(api.delete("/state?path=control/read").refused(409)).contains("Stop it");
        assertThat(api.post("/stop", source).ok().get("processors")).hasToString("{\"control/read\":\"stopped\"}");
        assertThat(api.get("/state?path=control/read").ok().get("entries")).isNotEmpty();

        api.delete("/state?path=control/read").ok();
        api.post("/run-once", source).ok();
        until(() -> !api.get(failures).ok().get("flowFiles").isEmpty());
        assertThat(api.get(failures).ok().at("/flowFiles/0/cause").asText()).contains("people.csv");

        Files.delete(folder.resolve("out/people.csv"));
        assertThat(api.post("/queues/retry", Map.of("path", "control/save"))
                        .ok()
                        .get("count")
                        .asInt())
                .isEqualTo(1);
        until(() -> Files.exists(folder.resolve("out/people.csv")));
    }

    @Test
    void tapsASourceAndBackfillsIt() {
        CompletableFuture<JsonNode> tap = CompletableFuture.supplyAsync(
                () -> api.get("/tap?path=days/make&count=1&seconds=30").ok());
        until(() -> api.post("/run-once", Map.of("path", "days/make")).status() == 200 && tap.isDone());
        assertThat(tap.join().at("/flowFiles/0/text").asText()).matches("\\d{4}");

        api.post("/backfill", Map.of("path", "days", "from", "2024-02-28", "to", "2024-02-29"))
                .ok();
        until(() -> api.get("/backfill").ok().get("state").asText().equals("done"));
        assertThat(folder.resolve("days/20240229").toFile().listFiles())
                .singleElement()
                .satisfies(file -> assertThat(file).hasContent("0229"));
    }

    private static String place() {
        return api.get("/queues/flowfiles?" + WAITING)
                .ok()
                .at("/flowFiles/0/place")
                .asText();
    }

    private static void until(Callable<Boolean> condition) {
        await().atMost(Duration.ofMinutes(2)).until(condition);
    }
}
