package dev.millrace.acceptance.watch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millrace.acceptance.Millrace;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The command, on the real process. {@code DoctorTest} stages the incidents. */
final class DoctorIT {
    private static final String FLOW = """
            processors:
              read: {type: SpoolFiles, directory: in, quiet-period: 0s}
              store: {type: PutFile, from: read, directory: out}
              archive: {type: RollFiles, from: read, directory: "blocked/${filename}"}
            """;

    @TempDir
    Path folder;

    @Test
    void examinesANodeWhileItRunsAndAfterItHasStoppedAndTriesItsPaths() throws IOException {
        Files.writeString(folder.resolve("flow.yaml"), FLOW);
        Files.writeString(Files.createDirectory(folder.resolve("in")).resolve("a.log"), "one\n");
        Files.writeString(folder.resolve("blocked"), "A file is in the way.");
        Millrace millrace = Millrace.in(folder);

        Millrace.Result tried = millrace.run("doctor", "--connect", "flow.yaml");
        assertThat(tried.status()).as("%s", tried).isOne();
        assertThat(tried.out())
                .contains(
                        "read: path in can be written.",
                        "store: path out is not there yet",
                        "FAILED   archive: path blocked/",
                        "2 worked, 1 failed");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("flow.yaml", "in", "blocked");

        try (ServerSocket hook = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Millrace.Running node = millrace.start(
                        "run",
                        "flow.yaml",
                        "--port",
                        0,
                        "--set",
                        "alerts.webhook=http://127.0.0.1:" + hook.getLocalPort() + "/t0ps3cret",
                        "--set",
                        "alerts.failures=0",
                        "--set",
                        "alerts.low-disk=0%")) {
            node.awaitLog("store: Published " + folder.toRealPath().resolve("out/a.log"))
                    .awaitLog("is not a directory")
                    .awaitLog("/health");
            Millrace.Result running = millrace.run("doctor", "--json", "--bundle", "running.zip");
            JsonNode diagnosis = new ObjectMapper().readTree(running.out());
            assertThat(diagnosis.get("running").asBoolean()).as("%s", running).isTrue();
            assertThat(diagnosis.get("findings").findValuesAsText("processor")).contains("archive");
            assertThat(textOf("running.zip"))
                    .contains("alerts.webhook = ********", "store: Published")
                    .doesNotContain("t0ps3cret");
            node.stop();
        }

        Millrace.Result stopped = millrace.run("doctor", "--bundle", "stopped.zip");
        assertThat(stopped.status()).as("%s", stopped).isZero();
        assertThat(stopped.out())
                .contains("is stopped.", "pinned", "(failing-processor): When the node last ran", "'archive'");
        assertThat(textOf("stopped.zip")).contains("store: Published").doesNotContain("t0ps3cret");
    }

    private String textOf(String bundle) throws IOException {
        StringBuilder text = new StringBuilder();
        try (ZipFile zip = new ZipFile(folder.resolve(bundle).toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                text.append(new String(zip.getInputStream(entry).readAllBytes(), UTF_8));
            }
        }
        return text.toString();
    }
}
