package dev.millrace.acceptance.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.acceptance.Millrace;
import dev.millrace.sandbox.Child;
import dev.millrace.sandbox.Kafka;
import dev.millrace.sandbox.Site;
import dev.millrace.server.access.Accounts;
import dev.millrace.server.access.FileAccountStore;
import dev.millrace.server.http.Role;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** Three real nodes and a real broker. Each test goes on from where the one before has left the cluster. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
final class FleetIT {
    private static final String PASSWORD = "a long password";
    private static final String NGINX = "/usr/sbin/nginx";
    private static final int SIZE = 2560 * 1024;
    private static final String FLOW = """
            # A comment that every node keeps.
            processors:
              make: {type: GenerateFlowFile, size: 2560 KB, every: 24h}
              store: {type: PutFile, from: make, directory: out, disabled: true}
            """;

    @TempDir
    static Path folder;

    private static Site site;
    private static int proxyPort;
    private static Member alpha;
    private static Member beta;
    private static Member gamma;

    @BeforeAll
    static void start() throws IOException {
        site = Site.onFreePorts(folder);
        proxyPort = Site.freePort();
        Object[] options = {
            "--cluster",
            site.add(Kafka.start(site)).brokers(),
            "--set",
            "cluster.timeout=4s",
            "--set",
            "web.proxy.hosts=127.0.0.1:" + proxyPort
        };
        alpha = new Member(folder, "alpha", options).write(FLOW);
        new Accounts(new FileAccountStore(alpha.folder.resolve("millrace-data")), Clock.systemUTC(), 4)
                .putUser("ada", Optional.of(Role.ADMIN), Optional.of(PASSWORD));
        alpha.start().process().awaitLog("The canvas is at");
        beta = new Member(folder, "beta", options).start();
        gamma = new Member(folder, "gamma", options).write("processors: {}\n").start();
        nodes().forEach(node -> node.awaitNodes("alpha=up", "beta=up", "gamma=up"));
    }

    @AfterAll
    static void stop() {
        nodes().forEach(Member::close);
        site.close();
    }

    @Test
    @Order(1)
    void nodesTakeTheFlowAndTheUsersOfTheFirst() throws Exception {
        assertThat(beta.flowFile()).isEqualTo(FLOW);
        assertThat(gamma.flowFile()).isEqualTo(FLOW);
        assertThat(backups(gamma)).containsExactly("processors: {}\n");
        assertThat(gamma.get("/users").findValuesAsText("name")).containsExactly("ada");

        String token = beta.post("/tokens", Map.of("name", "job", "role", "viewer"))
                .path("token")
                .asText();
        gamma.send("GET", "/flow", null, "Authorization", "Bearer " + token).json(200);
        alpha.send("DELETE", "/tokens/job", null).json(204);
        gamma.send("GET", "/flow", null, "Authorization", "Bearer " + token).json(401);
        assertThat(gamma.get("/audit").findValuesAsText("method")).containsExactly("DELETE", "POST");
    }

    @Test
    @Order(2)
    void anyNodeShowsTheQueuesOfAll() throws Exception {
        beta.await("a FlowFile from each node", () -> queued(beta) == 3);
        assertThat(beta.get("/status").at("/nodes/answered").asInt()).isEqualTo(3);
        assertThat(beta.send("GET", "/queues", null, "Millrace-Node", "gamma")
                        .json(200)
                        .at("/queues/0/count")
                        .asInt())
                .isEqualTo(1);

        String queue = "?path=store&kind=input";
        JsonNode first = alpha.get("/queues/flowfiles" + queue + "&limit=2");
        JsonNode second = gamma.get(
                "/queues/flowfiles" + queue + "&start=" + first.path("next").asText());
        List<String> places = Stream.of(first, second)
                .flatMap(page -> page.findValuesAsText("place").stream())
                .toList();
        assertThat(places)
                .map(place -> place.replaceAll(".*@", ""))
                .containsExactlyInAnyOrder("alpha", "beta", "gamma");
        assertThat(second.path("count").asInt()).isEqualTo(3);

        String download = "/queues/download" + queue + "&place=" + places.get(0);
        byte[] content = alpha.send("GET", download, null).response().body();
        assertThat(content).hasSize(SIZE);
        assertThat(beta.send("GET", download, null).response().body()).isEqualTo(content);
        assertThat(beta.get("/doctor").at("/disk/queued").asLong()).isGreaterThanOrEqualTo(3L * SIZE);
    }

    @Test
    @Order(3)
    void anyNodeSearchesAndReplaysTheProvenanceOfAll() throws Exception {
        JsonNode first = beta.get("/provenance/events?type=create&limit=2");
        JsonNode second = alpha.get(
                "/provenance/events?type=create&before=" + first.path("next").asText());
        List<String> ids = Stream.of(first, second)
                .flatMap(page -> page.findValuesAsText("id").stream())
                .toList();
        assertThat(ids).map(id -> id.replaceAll(".*@", "")).containsExactlyInAnyOrder("alpha", "beta", "gamma");

        String id =
                ids.stream().filter(each -> each.endsWith("@gamma")).findAny().orElseThrow();
        String flowFile =
                alpha.get("/provenance/events/" + id).at("/event/flowFile").asText();
        assertThat(alpha.get("/provenance/lineage?flowFile=" + flowFile).findValuesAsText("id"))
                .contains(id);
        alpha.post("/provenance/events/" + id + "/replay", Map.of());
        assertThat(queued(beta)).isEqualTo(4);
        assertThat(alpha.send("GET", "/provenance/events/1-0@delta", null).refusal(404))
                .startsWith("The cluster has no node 'delta'.");
    }

    @Test
    @Order(4)
    void editsOnSeveralNodesAtOnceAreMergedAndReachAll() throws Exception {
        long base = alpha.revision();
        ExecutorService threads = Executors.newCachedThreadPool();
        for (Future<Member.Reply> reply : threads.invokeAll(nodes().stream()
                .<Callable<Member.Reply>>map(node -> () -> node.set(base, "parameters." + node.name, "set"))
                .toList())) {
            reply.get().json(200);
        }
        threads.shutdown();
        for (Member node : nodes()) {
            assertThat(node.revision()).isEqualTo(base + 3);
            assertThat(node.flowFile()).contains("alpha: set", "beta: set", "gamma: set", "# A comment");
        }
        assertThat(gamma.set(base, "parameters.alpha", "other").refusal(409)).contains("was changed meanwhile");

        beta.write(beta.flowFile() + "# By hand.\n");
        gamma.await("the edit of the file", () -> gamma.flowFile().endsWith("# By hand.\n"));
        assertThat(alpha.get("/flow/revisions?limit=1")
                        .at("/revisions/0/author")
                        .asText())
                .isEqualTo("file");
    }

    @Test
    @Order(5)
    void aBrowserLogsInAndEditsThroughNginx() throws Exception {
        Path ui = Millrace.CHECKOUT.resolve("ui");
        assumeFalse(Boolean.getBoolean("canvas.skip"), "canvas.skip is set");
        assumeTrue(Files.exists(ui.resolve("target/bundle.done")), "The canvas was not built, which needs Node");
        assumeTrue(Files.isExecutable(Path.of(NGINX)), "nginx is not installed");
        assumeTrue(
                new ProcessBuilder("sh", "-c", "command -v chromium").start().waitFor() == 0,
                "chromium is not on the PATH");

        Path home = site.folder("nginx");
        Files.writeString(home.resolve("nginx.conf"), nginxConfiguration());
        List<String> command = List.of(NGINX, "-p", home.toString(), "-c", "nginx.conf", "-e", "stderr");
        try (Child nginx = Child.start(command, Map.of(), home.resolve("nginx.log"))) {
            nginx.awaitPort(proxyPort);
            ProcessBuilder browser = new ProcessBuilder("npm", "run", "--silent", "stories:cluster")
                    .directory(ui.toFile())
                    .redirectErrorStream(true);
            browser.environment().put("MILLRACE_URL", "http://127.0.0.1:" + proxyPort + "/");
            browser.environment().put("MILLRACE_PASSWORD", PASSWORD);
            Process story = browser.start();
            String report = new String(story.getInputStream().readAllBytes(), UTF_8);
            assertThat(story.waitFor()).as(report).isZero();
            assertThat(report).contains("1 passed");
        }
        for (Member node : nodes()) {
            assertThat(node.flowFile()).contains("from-the-browser");
        }
    }

    @Test
    @Order(6)
    void aLostNodeRaisesAnAlertAndReturnsToTheClustersFlowWithItsData() throws Exception {
        String stale = gamma.flowFile() + "# Edited while away.\n";
        gamma.process().kill();
        gamma.write(stale);
        alpha.edit(alpha.revision(), Map.of("op", "rename", "at", List.of("processors", "store"), "name", "keep"))
                .json(200);
        beta.awaitNodes("alpha=up", "beta=up", "gamma=lost");
        beta.edit(beta.revision(), Map.of("op", "remove", "at", List.of("processors", "keep", "was")))
                .json(200);
        beta.post("/stop", Map.of("path", "make"));

        beta.await(
                "the alert", () -> beta.get("/alerts").findValuesAsText("kind").equals(List.of("lost-node")));
        assertThat(beta.get("/doctor").at("/findings/0/summary").asText()).startsWith("The node gamma is lost.");
        assertThat(beta.send("GET", "/queues", null).response().headers().firstValue("Millrace-Missing"))
                .contains("gamma");
        assertThat(queued(beta)).isEqualTo(2);

        gamma.start().awaitNodes("alpha=up", "beta=up", "gamma=up");
        assertThat(gamma.flowFile()).isEqualTo(alpha.flowFile());
        assertThat(backups(gamma)).contains(stale);
        assertThat(gamma.get("/queues").findValuesAsText("path")).containsExactly("keep");
        assertThat(queued(gamma)).isEqualTo(4);
        assertThat(gamma.get("/status").path("processors").findValuesAsText("state"))
                .containsExactly("stopped", "disabled");
    }

    @Test
    @Order(7)
    void drainWaitsForANodesDataAndThenStopsIt() throws Exception {
        assertThat(alpha.post("/node/drain", Map.of("node", "gamma")).path("left"))
                .isNotEmpty();
        beta.awaitNodes("alpha=up", "beta=up", "gamma=draining");
        assertThat(beta.send("DELETE", "/nodes/gamma", null).refusal(409)).contains("is up");
        beta.set(beta.revision(), "processors.keep.disabled", "false").json(200);

        // The replayed FlowFile finds its file there, and a failure holds a drain up.
        Map<String, String> failures = Map.of("path", "keep", "kind", "failure");
        beta.await(
                "the failure",
                () -> beta.post("/queues/empty", failures).path("count").asInt() == 1);

        Millrace.Result drained = alpha.command("drain", "gamma", "--timeout", "2m");
        assertThat(drained.out()).as(drained.err()).contains("gamma is drained, and has stopped.");
        assertThat(gamma.process().awaitEnd().status()).isZero();
        beta.await("empty queues", () -> queued(beta) == 0);
        beta.awaitNodes("alpha=up", "beta=up", "gamma=stopped");
        beta.send("DELETE", "/nodes/gamma", null).json(200);
        assertThat(alpha.command("nodes").out()).contains("alpha", "beta").doesNotContain("gamma");
    }

    @Test
    @Order(8)
    @Tag("long")
    void aDrainedNodeCanStayAndWorkAgainAndALostOneCanBeGivenUp() {
        assertThat(alpha.command("drain", "--stay", "beta").out()).contains("beta is drained.");
        alpha.awaitNodes("alpha=up", "beta=draining");
        assertThat(alpha.command("drain", "--cancel", "beta").out()).contains("The node takes work again.");
        alpha.awaitNodes("alpha=up", "beta=up");

        Millrace.Result refused = alpha.command("drain", "--lost", "beta");
        assertThat(refused.status()).isEqualTo(1);
        assertThat(refused.err()).contains("is up");

        beta.process().kill();
        alpha.awaitNodes("alpha=up", "beta=lost");
        alpha.await("a group without beta", () -> {
            String log = alpha.process().log();
            return log.lastIndexOf("nodes are now: alpha.") == log.lastIndexOf("nodes are now: ");
        });
        Millrace.Result lost = alpha.command("drain", "--lost", "beta");
        assertThat(lost.out()).as(lost.err()).contains("Gave up beta. Partitions that went to other nodes: 0.");
        alpha.awaitNodes("alpha=up");
    }

    @Test
    void aNodeThatIsAloneLoadsNothingOfTheCluster() throws IOException {
        Path alone = Files.createDirectories(folder.resolve("alone"));
        Files.writeString(alone.resolve("flow.yaml"), "processors: {}");
        Millrace launcher = Millrace.in(alone).env("JAVA_TOOL_OPTIONS", "-Xlog:class+load:file=classes.txt");

        assertThat(launcher.run("run", "flow.yaml", "--until-idle").status()).isZero();
        assertThat(Files.readAllLines(alone.resolve("classes.txt")))
                .anyMatch(line -> line.contains(" dev.millrace.engine.Engine "))
                .noneMatch(line -> line.matches(".* (org.apache.kafka|dev.millrace.(cli.cluster|server.fleet))\\..*"));
    }

    /** The documented upstream and location, with the header that tells the story which node has answered. */
    private static String nginxConfiguration() throws IOException {
        String documented = Files.readString(Millrace.CHECKOUT.resolve("docs/cluster-operating.md"))
                .split("```nginx", -1)[1]
                .split("```", -1)[0]
                .replace("node1:6455", "127.0.0.1:" + alpha.port)
                .replace("node2:6455", "127.0.0.1:" + beta.port)
                .replace("node3:6455", "127.0.0.1:" + gamma.port)
                .replace(
                        "listen 443 ssl;", "listen 127.0.0.1:" + proxyPort + "; add_header X-Upstream $upstream_addr;");
        return """
                daemon off; master_process off; pid nginx.pid;
                events {}
                http {
                  access_log off;
                  client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t; uwsgi_temp_path t; scgi_temp_path t;
                  %s
                }
                """.formatted(documented);
    }

    private static List<Member> nodes() {
        return Stream.of(alpha, beta, gamma).filter(Objects::nonNull).toList();
    }

    private static long queued(Member asked) throws IOException, InterruptedException {
        return asked.get("/queues").findValues("count").stream()
                .mapToLong(JsonNode::asLong)
                .sum();
    }

    private static List<String> backups(Member node) throws IOException {
        List<String> texts = new ArrayList<>();
        try (Stream<Path> files = Files.list(node.folder.resolve("millrace-data/cluster/backups"))) {
            for (Path file : files.toList()) {
                texts.add(Files.readString(file));
            }
        }
        return texts;
    }
}
