package dev.millrace.acceptance.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.acceptance.Millrace;
import dev.millrace.sandbox.Child;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** The commands for a running node, against one real process that speaks TLS and asks for logins. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
final class RemoteIT {
    private static final String LONG_LINE = "a line of more than twenty bytes";
    private static final String FLOW = """
            processors:
              read:  {type: SpoolFiles, directory: in, max-line-size: 20 B}
              write: {type: PutFile, from: read, directory: out}
              beat:  {type: GenerateFlowFile, every: 200ms, text: "red \\e[31m"}
              end:   {type: Discard, from: beat}
            """;

    @TempDir
    static Path folder;

    private static Millrace.Running node;

    @BeforeAll
    static void start() throws IOException {
        assumeTrue(Files.isExecutable(Path.of("/usr/bin/openssl")), "openssl is not installed");
        String openssl = "/usr/bin/openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout key.pem"
                + " -out cert.pem -addext subjectAltName=DNS:localhost";
        Child.start(List.of(openssl.split(" ")), Map.of(), folder.resolve("openssl.log"))
                .awaitSuccess();
        Files.writeString(folder.resolve("flow.yaml"), FLOW);
        Files.writeString(folder.resolve("node.yaml"), "web: {port: 0, tls: {certificate: cert.pem, key: key.pem}}");
        Files.writeString(Files.createDirectory(folder.resolve("in")).resolve("a b.log"), "short\n" + LONG_LINE + "\n");
        assertThat(typed("status").refusal()).contains("No flow has run in");
        Files.writeString(
                folder.resolve("token"), typed("token add early --role viewer").text());
        typed("settings auth.always=true").text();

        node = Millrace.in(folder).start("run", "flow.yaml", "--settings", "node.yaml");
        node.awaitLog("The canvas is at");
    }

    @AfterAll
    static void stop() {
        if (node != null) {
            node.close();
        }
    }

    @Test
    void statusAndTopShowEachProcessor() throws IOException {
        node.awaitThat("figures", () -> typed("status").text().matches("(?s).*\nread +running .* 1 \\(3\\d B\\).*"));

        assertThat(typed("status --json").json().path("processors").findValuesAsText("path"))
                .contains("read", "write", "beat", "end");
        assertThat(typed("top").text()).contains("4 of 4 processors running", "in/s", "\nbeat ");
        assertThat(typed("top --json").json().at("/total/running").asInt()).isEqualTo(4);
    }

    @Test
    void tapShowsSamplesThatCannotSteerATerminal() throws IOException {
        assertThat(typed("tap beat -n 1 --attributes").text())
                .contains("-- success", "filename = ", " | red \\x1b[31m");
        assertThat(typed("tap beat -n 1 --json").json().path("text").asText()).isEqualTo("red \u001b[31m");
        assertThat(typed("tap bet").refusal()).contains("'bet'");
    }

    @Test
    void provenanceFollowsAFileAndReplaySendsItAgain() throws IOException {
        node.awaitThat(
                "the event",
                () -> typed("provenance --processor write --type send").text().contains("a b.log"));
        JsonNode sent = typed("provenance --processor write --type send --from 1h --json")
                .json()
                .at("/events/0");
        String id = sent.path("id").asText();
        String flowFile = sent.path("flowFile").asText();

        assertThat(typed("provenance show " + id).text()).contains("filename", "Input: 6 B");
        assertThat(typed("provenance cat --input " + id).text()).isEqualTo("short\n");
        assertThat(typed("provenance lineage " + flowFile).text()).contains("receive", "send");
        assertThat(typed("provenance sources " + flowFile).text()).containsPattern("b\\.log +0 ");
        assertThat(typed("provenance destinations", "a b.log").text()).containsPattern("sent +write");
        assertThat(typed("provenance --to 2020-01-31").text()).isEqualTo("No event matches.\n");
        assertThat(typed("provenance --to yesterday").status()).isEqualTo(2);

        typed("stop write").text();
        assertThat(typed("replay " + id).text()).endsWith(" for 'write'.\n");
        assertThat(typed("queue cat write --input").text()).isEqualTo("short\n");
        assertThat(typed("queue drop write --input --json").text()).isEqualTo("{\"count\":1}\n");
        assertThat(typed("start write").text()).isEqualTo("write: running\n");
    }

    @Test
    void aTokenReachesTheNodeByItsUrlAndNoFurtherThanItsRole() throws IOException {
        String url = Files.readString(folder.resolve("millrace-data/address"))
                .strip()
                .replace("127.0.0.1", "localhost");
        String remote = " --url " + url + "/#/queues";
        String trusted = remote + " --ca-file " + folder.resolve("cert.pem");
        String viewer = trusted + " --token-file " + folder.resolve("token");

        assertThat(typed("queue list" + remote).refusal()).contains("give --ca-file");
        assertThat(typed("queue list" + trusted).refusal()).contains("needs a login");
        node.awaitThat("the failure", () -> typed("queue list" + viewer).text().contains("read: 1 FlowFile"));
        assertThat(typed("stop" + viewer).refusal()).contains("This needs the role admin, and yours is viewer.");

        typed("token remove early").text();
        assertThat(typed("queue list" + viewer).refusal()).contains("The token is not one of this node's");
        assertThat(typed("audit").text())
                .containsPattern("token:early +127.0.0.1 +POST /api/v1/node/stop +403")
                .containsPattern("owner +data folder +POST /api/v1/tokens +200 +name=early");
    }

    @Test
    void usersAndSettingsChangeWhileItRuns() {
        assertThat(typed("user add ada --role admin").refusal()).contains("at least 12 characters");
        Typed.run("a long password\r\n", Stream.of("user", "add", "ada", "--role", "viewer", "--data", data()))
                .text();
        typed("user role ada operator").text();
        assertThat(typed("user list").text()).containsPattern("ada +operator");

        assertThat(typed("settings cores=1 storage.archive.max-share=30%").text())
                .contains("'cores' takes effect at the next start.");
        assertThat(typed("settings storage.archive.max-share=130%").refusal()).contains("from 0% to 100%");
        assertThat(typed("settings").text())
                .containsPattern("cores +1 +saved, at the next start")
                .containsPattern("storage.archive.max-share +30% +saved")
                .containsPattern("web.port +0 +file");
    }

    @Test
    void completionKnowsEveryCommand() {
        assertThat(Typed.run("", Stream.of("completion")).text())
                .contains("_picocli_millrace_provenance_lineage", "_picocli_millrace_run", "--until-idle");
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void queuesLookTheSameBeforeAndAfterAStop() throws IOException {
        node.awaitThat("the failure", () -> typed("queue list").text().contains("max-line-size"));
        JsonNode failed = typed("queue list --json").json().at("/queues").findParents("causes").stream()
                .filter(queue -> queue.path("path").asText().equals("read"))
                .findAny()
                .orElseThrow();
        assertThat(typed("queue cat read").text()).startsWith(LONG_LINE);
        assertThat(typed("queue retry read").refusal()).contains("'read' has no input");

        assertThat(typed("stop --json").text()).isEqualTo("{\"stopped\":true}\n");

        assertThat(typed("queue list --json").json().path("queues")).contains(failed);
        assertThat(node.awaitEnd().status()).isZero();
        assertThat(typed("status").refusal()).contains("No node serves");
    }

    private static Path data() {
        return folder.resolve("millrace-data");
    }

    private static Typed typed(String line, String... more) {
        Stream<?> where = line.contains("--url") ? Stream.of() : Stream.of("--data", data());
        return Typed.run(
                "",
                Stream.of(Stream.of(line.split(" ")), Stream.of(more), where).flatMap(words -> words));
    }
}
