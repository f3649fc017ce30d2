package dev.millrace.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.millrace.engine.storage.StorageSettings;
import dev.millrace.flow.plan.Plan;
import dev.millrace.monitor.doctor.Connections;
import dev.millrace.monitor.doctor.Diagnosis;
import dev.millrace.monitor.doctor.Doctor;
import dev.millrace.monitor.doctor.Finding;
import dev.millrace.monitor.doctor.Finding.FindingCause;
import dev.millrace.monitor.doctor.Trial;
import dev.millrace.monitor.doctor.Trial.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Staged incidents. The doctor must name each cause, and no other, on the running node and on the stopped one. */
final class DoctorTest {
    @TempDir
    Path data;

    @Test
    void namesTheArchive() throws Exception {
        Diagnosis found = stage(
                """
                processors:
                  feed: {type: Feed, count: 40, size: 512 KB}
                  out: {type: Outlet, from: feed}
                """,
                StorageSettings.DEFAULTS,
                node -> node.processor("out").total().delivered() == 40,
                FindingCause.ARCHIVE);

        assertThat(found.disk().archived()).isCloseTo(20 << 20, withinPercentage(5));
        assertThat(named(found).get(0).advice().toString()).contains("storage.archive.max-size` (10 GB)");
    }

    @Test
    void namesABacklogAndTheStoppedProcessorBehindIt() throws Exception {
        Diagnosis found = stage(
                """
                processors:
                  feed: {type: Feed, count: 40, size: 512 KB}
                  out: {type: Outlet, from: feed, disabled: true}
                """,
                StorageSettings.DEFAULTS,
                node -> node.processor("feed").total().out() == 40,
                FindingCause.STOPPED_PROCESSOR,
                FindingCause.BACKLOG);

        assertThat(found.disk().queued()).isCloseTo(20 << 20, withinPercentage(5));
        assertThat(named(found).get(1).summary())
                .isEqualTo("There is a backlog of 40 FlowFiles (20.0 MB), all of it for 'out'.");
    }

    @Test
    void namesPinnedSegmentsAndWhoPinsThem() throws Exception {
        StorageSettings usual = StorageSettings.DEFAULTS;
        StorageSettings.Compaction off =
                new StorageSettings.Compaction(false, usual.compaction().maxPinned());
        Diagnosis found = stage(
                """
                processors:
                  feed: {type: Feed, count: 40, size: 512 KB}
                  out: {type: Outlet, from: feed}
                  keep: {type: Capture, from: feed.crumbs}
                """,
                new StorageSettings(usual.archive(), off, usual.provenance(), usual.folders(), usual.reserve()),
                node -> node.processor("out").total().delivered() == 40
                        && node.processor("keep").total().in() == 40,
                FindingCause.PINNED);

        assertThat(found.disk().pinned()).isCloseTo(20 << 20, withinPercentage(5));
        assertThat(named(found).get(0).processor()).isEqualTo("keep");
        assertThat(named(found).get(0).advice().get(0)).contains("storage.compaction.enabled");
    }

    @Test
    void namesAThrottledDestinationAndNotThoseThatItHoldsBack() {
        try (Node node = new Node(data, """
                processors:
                  feed: {type: Feed, count: 100000}
                  pass: {type: Work, kind: pass, from: {processor: feed, max-count: 20}}
                  out: {type: Outlet, latency: 100ms, from: {processor: pass, max-count: 20}}
                """)) {
            Finding found = awaitOnly(node, FindingCause.THROTTLED_DESTINATION, "Back pressure holds 'pass', 'feed'.");

            assertThat(found.summary()).startsWith("'out' waits for the warehouse, which is throttled.");
            assertThat(found.advice()).contains("Buy more shelves.");
            assertThat(node.log)
                    .anyMatch(line -> line.startsWith(
                            "INFO pass: Back pressure: the connection to 'out' has reached its 'max-count'"));
        }
    }

    @Test
    void blamesTheBusiestOfFusedSteps() {
        try (Node node = new Node(data, """
                processors:
                  feed: {type: Feed, count: 100000}
                  pass: {type: Work, kind: pass, from: {processor: feed, max-count: 10}}
                  heavy: {type: Work, kind: slow, from: pass}
                  out: {type: Outlet, from: heavy}
                """)) {
            assertThat(awaitOnly(node, FindingCause.CPU, "Back pressure holds 'feed'.")
                            .processor())
                    .isEqualTo("heavy");
        }
    }

    @Test
    void namesAProcessorWhoseCallsFail() throws Exception {
        Diagnosis found = stage(
                """
                processors:
                  feed: {type: Feed, count: 3, size: 1 MB}
                  out: {type: Outlet, from: feed, down: true}
                """,
                StorageSettings.DEFAULTS,
                node -> node.processor("feed").total().out() == 3
                        && !node.monitor.health().ok(),
                FindingCause.FAILING_PROCESSOR);

        assertThat(named(found).get(0).summary())
                .startsWith("When the node last ran (")
                .contains("'out' is failing: The warehouse is <closed>.");
    }

    @Test
    void namesAProcessorThatFailsItsInput() throws Exception {
        Diagnosis found = stage(
                """
                processors:
                  feed: {type: Feed, count: 3, size: 1 MB}
                  parse: {type: Work, kind: fail, from: feed}
                  out: {type: Outlet, from: parse}
                """,
                StorageSettings.DEFAULTS,
                node -> node.processor("parse").total().failed() == 3,
                FindingCause.FAILING_PROCESSOR,
                FindingCause.FAILURES);

        assertThat(named(found).get(0).summary()).endsWith("The last cause: It has no header.");
        assertThat(named(found).get(1).advice().get(0)).contains("millrace queue retry parse");
    }

    @Test
    void triesConnectionsSideBySideAndGivesUpOnOneThatHangs() throws InterruptedException {
        Plan plan = Node.plan("""
                services:
                  login: {type: KerberosLogin, principal: etl@EXAMPLE.COM, keytab: %s}
                processors:
                  feed: {type: Feed, count: 1}
                  down: {type: Outlet, from: feed, down: true}
                  off: {type: Outlet, from: feed, down: true, disabled: true}
                  secure: {type: Outlet, from: feed, kerberos: login}
                  up: {type: Outlet, from: feed}
                """.formatted(data.resolve("missing.keytab")));
        Plan hanging =
                Node.plan("processors: {feed: {type: Feed, count: 1}, out: {type: Outlet, from: feed, latency: 1h}}");

        assertThat(Connections.tryAll(plan, getClass().getClassLoader(), Duration.ofMinutes(2)))
                .extracting(Trial::component, Trial::verdict)
                .containsExactly(
                        tuple("login", Verdict.FAILED),
                        tuple("down", Verdict.FAILED),
                        tuple("secure", Verdict.FAILED),
                        tuple("up", Verdict.OK));
        assertThat(Connections.tryAll(hanging, getClass().getClassLoader(), Duration.ofMillis(100)))
                .extracting(Trial::detail)
                .containsExactly("No answer came within 100ms.");
    }

    /** Gives the diagnosis of the stopped node. */
    private Diagnosis stage(String yaml, StorageSettings storage, Predicate<Node> staged, FindingCause... causes)
            throws Exception {
        try (Node node = new Node(data, yaml, storage, Duration.ZERO)) {
            node.until(
                    () -> staged.test(node) && causes(node.monitor.diagnose()).equals(List.of(causes)));
            node.until(() -> Math.abs((double) node.monitor.diskUse().total() / du() - 1) < 0.05);

            Diagnosis withoutAPort = Doctor.examine(data, Instant.now());
            assertThat(withoutAPort.running()).isTrue();
            assertThat(causes(withoutAPort)).containsExactly(causes);
        }
        Diagnosis stopped = Doctor.examine(data, Instant.now());
        assertThat(stopped.running()).isFalse();
        assertThat(causes(stopped)).startsWith(causes);
        assertThat(stopped.disk().total()).isCloseTo(du(), withinPercentage(5));
        return stopped;
    }

    private static Finding awaitOnly(Node node, FindingCause cause, String ending) {
        AtomicReference<Diagnosis> last = new AtomicReference<>();
        node.until(() -> {
            last.set(node.monitor.diagnose());
            return causes(last.get()).equals(List.of(cause))
                    && named(last.get()).get(0).summary().endsWith(ending);
        });
        return named(last.get()).get(0);
    }

    private static List<FindingCause> causes(Diagnosis diagnosis) {
        return named(diagnosis).stream().map(Finding::cause).toList();
    }

    /** How full the machine's own disk is, is no part of an incident. */
    private static List<Finding> named(Diagnosis diagnosis) {
        return diagnosis.findings().stream()
                .filter(each -> each.cause() != FindingCause.LOW_DISK)
                .toList();
    }

    private long du() throws IOException {
        Process du = new ProcessBuilder("du", "-sk", data.toString()).start();
        return 1024 * Long.parseLong(new String(du.getInputStream().readAllBytes(), UTF_8).split("\\s")[0]);
    }
}
