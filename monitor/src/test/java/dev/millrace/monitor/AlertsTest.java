package dev.millrace.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import dev.millrace.api.settings.Secret;
import dev.millrace.engine.storage.Percent;
import dev.millrace.monitor.alerts.Alert;
import dev.millrace.monitor.alerts.Alert.AlertKind;
import dev.millrace.monitor.alerts.AlertSettings;
import dev.millrace.monitor.alerts.ClusterWatch;
import dev.millrace.monitor.metrics.Metrics;
import dev.millrace.monitor.status.Wording;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class AlertsTest {
    private static final String FLOW = """
            processors:
              feed: {type: Feed, count: 1}
              out: {type: Outlet, from: feed}
            """;

    private final List<JsonNode> notices = new CopyOnWriteArrayList<>();
    private final AtomicInteger refusals = new AtomicInteger();
    private HttpServer hook;

    @TempDir
    Path data;

    @BeforeEach
    void listen() throws IOException {
        hook = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        hook.createContext("/t0ps3cret", exchange -> {
            JsonNode notice = new ObjectMapper().readTree(exchange.getRequestBody());
            boolean refused = refusals.getAndDecrement() > 0;
            if (!refused) {
                notices.add(notice);
            }
            exchange.sendResponseHeaders(refused ? 503 : 204, -1);
            exchange.close();
        });
        hook.start();
    }

    @AfterEach
    void stopListening() {
        hook.stop(0);
    }

    @Test
    void aStoppedSourceRaisesAnAlertAndThenItsRecoveryThoughTheWebhookFailsAtFirst() {
        refusals.set(1);
        try (Node node = new Node(data, FLOW)) {
            node.alerts = settings(List.of(), Duration.ZERO, 0);
            node.until(() -> node.processor("out").total().delivered() == 1);
            node.engine.stop("feed");

            node.after(Duration.ofMinutes(59));
            assertThat(node.monitor.alerts()).isEmpty();
            node.after(Duration.ofMinutes(2));
            node.after(Duration.ofMinutes(2));
            node.engine.start("feed");
            node.until(() -> notices.size() == 2);

            assertThat(said()).containsExactly("firing silent-source feed", "resolved silent-source feed");
            assertThat(notices.get(0).get("message").asText())
                    .matches("The source 'feed' has brought nothing for 1h \\dm. It is stopped.");
            assertThat(notices.get(1).get("since")).isEqualTo(notices.get(0).get("since"));
            assertThat(node.log)
                    .anyMatch(line -> line.contains("answered 503"))
                    .noneMatch(line -> line.contains("t0ps3cret"));
        }
    }

    @Test
    void anAlertOutlivesARestartAndEndsOnlyWhenDataComes() {
        String empty = FLOW.replace("count: 1", "count: 0");
        try (Node node = new Node(data, empty)) {
            node.alerts = settings(List.of(), Duration.ZERO, 0);
            node.after(Duration.ZERO);
            node.after(Duration.ofHours(2));
            node.until(() -> notices.size() == 1);
        }
        try (Node node = new Node(data, empty)) {
            node.alerts = settings(List.of(), Duration.ZERO, 0);
            node.after(Duration.ofMinutes(5));
            assertThat(node.monitor.alerts()).hasSize(1);

            node.engine.reload(Node.plan(FLOW));
            node.until(() -> notices.size() == 2);
        }
        assertThat(said()).containsExactly("firing silent-source feed", "resolved silent-source feed");
    }

    @Test
    void aSourceIsNotSilentBeforeItsScheduleFiresOrIfItIsKnownToBeQuiet() {
        try (Node node = new Node(data, """
                processors:
                  nightly: {type: Feed, count: 0, every: 1d}
                  rare: {type: Feed, count: 0}
                  out: {type: Outlet, from: [nightly, rare]}
                """)) {
            node.alerts = settings(List.of("rare"), Duration.ZERO, 0);
            node.after(Duration.ZERO);

            node.after(Duration.ofHours(24));
            assertThat(node.monitor.alerts()).isEmpty();
            node.after(Duration.ofHours(2));
            assertThat(node.monitor.alerts()).extracting(Alert::subject).containsExactly("nightly");
        }
    }

    @Test
    void everyKindIsRaisedAndEndsAndHasAPrometheusRuleOnMetricsThatExist() throws IOException {
        String flow = """
                services:
                  login: {type: KerberosLogin, principal: etl@EXAMPLE.COM, keytab: %s}
                processors:
                  feed: {type: Feed, count: 1}
                  parse: {type: Work, kind: fail, from: feed}
                  down: {type: Outlet, from: [feed, parse], down: true}
                  secure: {type: Outlet, from: feed, kerberos: login}
                """.formatted(data.resolve("missing.keytab"));
        String rules =
                Files.readString(Path.of(System.getProperty("millrace.checkout"), "config/prometheus-rules.yml"));
        try (Node node = new Node(data, flow)) {
            node.alerts = settings(List.of(), Duration.ofSeconds(1), 100);
            node.until(() -> node.monitor.health().problems().size() == 2
                    && node.monitor.alerts().stream().anyMatch(alert -> alert.kind() == AlertKind.OLD_QUEUE));
            assertThat(node.monitor.alerts()).extracting(Alert::kind).doesNotContain(AlertKind.DEAD_DESTINATION);
            node.monitor.watch(new ClusterWatch() {
                @Override
                public List<Concern> concerns() {
                    return Stream.of(AlertKind.LOST_NODE, AlertKind.CUT_OFF, AlertKind.STALE_FLOW)
                            .map(kind -> new Concern(kind, "beta", "Beta is in trouble."))
                            .toList();
                }
            });
            node.after(Duration.ofHours(2));
            node.until(() ->
                    node.monitor.alerts().stream().map(Alert::kind).distinct().count() == AlertKind.values().length);

            ByteArrayOutputStream scrape = new ByteArrayOutputStream();
            Metrics.write(node.monitor, scrape);
            assertThat(Pattern.compile("millrace_\\w+").matcher(rules).results().map(MatchResult::group))
                    .isNotEmpty()
                    .allSatisfy(metric -> assertThat(scrape.toString(UTF_8)).contains("\n" + metric + "{"));
            assertThat(AlertKind.values())
                    .allSatisfy(kind -> assertThat(rules).contains("kind: " + Wording.name(kind)));

            node.alerts = settings(List.of("feed"), Duration.ofSeconds(1), 0);
            node.engine.reload(Node.plan(flow.replace("kind: fail", "kind: pass")
                    .replace(", down: true", "")
                    .replace(", kerberos: login", "")));
            node.engine.retry("parse", "parse");
            node.monitor.watch(ClusterWatch.ALONE);
            node.until(() -> node.monitor.alerts().isEmpty());
            // A stop gives the notices that wait only a moment.
            node.until(() -> count("resolved dead-destination") > 0 && count("resolved") == count("firing"));
        }
        assertThat(said().stream()
                        .filter(line -> line.startsWith("resolved"))
                        .map(line -> line.replace("resolved", "firing")))
                .containsExactlyInAnyOrderElementsOf(said().stream()
                        .filter(line -> line.startsWith("firing"))
                        .toList());
        assertThat(notices)
                .anySatisfy(
                        notice -> assertThat(notice.get("text").asText()).contains("The warehouse is &lt;closed&gt;."));
    }

    private AlertSettings settings(List<String> quiet, Duration oldQueue, int lowDisk) {
        Secret address = Secret.parse("http://127.0.0.1:" + hook.getAddress().getPort() + "/t0ps3cret");
        return new AlertSettings(
                Optional.of(address),
                Duration.ofHours(1),
                quiet,
                oldQueue,
                1,
                new Percent(lowDisk),
                Duration.ofMinutes(30));
    }

    private long count(String start) {
        return said().stream().filter(line -> line.startsWith(start)).count();
    }

    private List<String> said() {
        return notices.stream()
                .map(each -> each.get("status").asText() + " "
                        + each.get("kind").asText() + " " + each.get("subject").asText())
                .toList();
    }
}
