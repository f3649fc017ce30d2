package dev.millrace.server.watch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.millrace.monitor.doctor.Diagnosis;
import dev.millrace.monitor.status.FlowStatus;
import dev.millrace.monitor.status.ProcessorView;
import dev.millrace.monitor.status.Timeline;
import dev.millrace.server.Client;
import dev.millrace.server.TestNode;
import dev.millrace.server.http.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class StatusRoutesTest {
    private static final int LOG_BYTES = 4_000_000;

    @TempDir
    static Path folder;

    private static TestNode node;

    @BeforeAll
    static void startAFlowWhoseFolderIsMissing() throws IOException {
        Files.writeString(Files.createDirectory(folder.resolve("in")).resolve("a.log"), "line\n".repeat(LOG_BYTES / 5));
        node = TestNode.start(folder, """
                parameters:
                  code: {default: hunter2, secret: true}
                processors:
                  read: {type: SpoolFiles, directory: "#{dir}/missing/#{code}"}
                  follow: {type: CollectFiles, directory: "#{dir}/in"}
                  later: {type: Capture, from: {processor: follow, max-count: 1}, disabled: true}
                  store: {type: RollFiles, from: read, directory: "#{dir}/out"}
                """);
        await().atMost(Duration.ofMinutes(1))
                .until(() -> node.root().get("/health").status() == 503);
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    @Test
    void everyRouteTellsOfTheFailingProcessor() {
        assertThat(node.root().get("/health").json().at("/problems/read").asText())
                .contains("Cannot list", "missing/********");
        assertThat(node.api().get("/status").as(FlowStatus.class).total().failing())
                .isOne();
        assertThat(node.api().get("/doctor").as(Diagnosis.class).findings())
                .anyMatch(each -> "read".equals(each.processor()));
        assertThat(node.api()
                        .get("/bulletins?path=read")
                        .ok()
                        .at("/bulletins/0/level")
                        .asText())
                .isEqualTo("error");
        assertThat(node.api().get("/bulletins?path=store").ok().get("bulletins"))
                .isEmpty();
        Client.Reply metrics = node.root().get("/metrics");
        assertThat(metrics.header("Content-Type")).startsWith("text/plain");
        assertThat(metrics.text())
                .contains(
                        "millrace_processor_failing{processor=\"read\",type=\"SpoolFiles\"} 1.0",
                        "\nmillrace_healthy 0.0",
                        "jvm_memory_used_bytes");
    }

    @Test
    void aSourceThatIsHeldBackTellsHowFarBehindItIs() {
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(
                                node.api().get("/status").as(FlowStatus.class).processors())
                        .filteredOn(each -> each.path().equals("follow") && each.backPressured())
                        .singleElement()
                        .satisfies(source -> assertThat(source.lag())
                                .isEqualTo(new ProcessorView.SourceLag(
                                        LOG_BYTES - source.total().outBytes(), "bytes"))));
    }

    @Test
    void givesHistoryInTheFinestStepsAndRefusesWhatItHasNot() {
        assertThat(node.api().get("/history?span=10m").as(Timeline.class).stepSeconds())
                .isEqualTo(10);
        assertThat(node.api()
                        .get("/history?kind=connection&id=read.success%3Estore&span=24h")
                        .as(Timeline.class)
                        .stepSeconds())
                .isEqualTo(600);
        assertThat(node.api().get("/history?span=2d").refused(400)).contains("at most 24h");
        assertThat(node.api().get("/history?span=soon").refused(400)).contains("needs a length of time");
        assertThat(node.api().get("/history?kind=processor&id=raed").refused(404))
                .contains("no processor 'raed'");
    }

    @Test
    void theBundleIsWholeJsonWithCredentialsBlanked() throws IOException {
        // The secret parameter has the same value, and stands in a processor's problem.
        node.backend()
                .log()
                .warn(
                        "Tried jdbc:x://etl:hunter2@db/shop?password=hunter2 with \"Bearer hunter2hunter2\" and token=\"hunter2\"");

        Map<String, String> entries = new HashMap<>();
        try (ZipInputStream zip = new ZipInputStream(
                new ByteArrayInputStream(node.api().get("/doctor/bundle").bytes()))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                entries.put(entry.getName(), new String(zip.readAllBytes(), UTF_8));
            }
        }

        assertThat(entries).containsKeys("doctor.json", "status.json", "threads.txt");
        assertThat(Json.MAPPER.readTree(entries.get("bulletins.json")).toString())
                .contains("jdbc:x://********@db/shop");
        assertThat(entries.values()).noneMatch(text -> text.contains("hunter2"));
    }
}
