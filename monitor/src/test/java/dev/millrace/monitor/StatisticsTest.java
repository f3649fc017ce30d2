package dev.millrace.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.millrace.api.Log;
import dev.millrace.engine.storage.StorageSettings;
import dev.millrace.monitor.status.Activity;
import dev.millrace.monitor.status.Bulletin;
import dev.millrace.monitor.status.Bulletins;
import dev.millrace.monitor.status.ConnectionView;
import dev.millrace.monitor.status.FlowStatus;
import dev.millrace.monitor.status.GroupView;
import dev.millrace.monitor.status.History;
import dev.millrace.monitor.status.ProcessorView;
import dev.millrace.monitor.status.Subject;
import dev.millrace.monitor.status.Subject.SubjectKind;
import dev.millrace.monitor.status.Timeline.TimelinePoint;
import dev.millrace.testkit.RecordedLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class StatisticsTest {
    private static final String FLOW = """
            groups:
              intake:
                processors:
                  feed: {type: Feed, count: 10, size: 1 KB}
                  copy: {type: Work, kind: copy, from: feed}
            processors:
              pass: {type: Work, kind: pass, from: intake/copy}
              out: {type: Outlet, from: pass}
              bin: {type: Work, kind: drop, from: pass}
            """;
    private static final Subject OUT = new Subject(SubjectKind.PROCESSOR, "out");

    @TempDir
    Path data;

    @Test
    void countsFiveMinutesOfEachProcessorConnectionAndGroup() {
        try (Node node = new Node(data, FLOW)) {
            awaitDelivery(node);
            FlowStatus status = node.after(Duration.ofMinutes(1));

            assertThat(status.processors())
                    .extracting(
                            ProcessorView::path,
                            each -> each.fiveMinutes().readBytes(),
                            each -> each.fiveMinutes().writtenBytes(),
                            each -> each.fiveMinutes().delivered(),
                            each -> each.fiveMinutes().dropped())
                    .containsExactlyInAnyOrder(
                            tuple("intake/feed", 0L, 10_240L, 0L, 0L),
                            tuple("intake/copy", 10_240L, 10_240L, 0L, 0L),
                            tuple("pass", 0L, 0L, 0L, 0L),
                            tuple("out", 0L, 0L, 10L, 0L),
                            tuple("bin", 0L, 0L, 0L, 10L));
            assertThat(node.processor("intake/copy").fiveMinutes().taskNanos()).isPositive();
            assertThat(status.connections())
                    .hasSize(4)
                    .allSatisfy(
                            each -> assertThat(each.fiveMinutes()).isEqualTo(Activity.traffic(10, 10_240, 10, 10_240)));
            assertThat(List.of(status.total(), status.groups().get(0)))
                    .extracting(
                            GroupView::path,
                            GroupView::processors,
                            each -> each.fiveMinutes().inBytes(),
                            each -> each.fiveMinutes().outBytes())
                    .containsExactly(tuple("", 5, 10_240L, 10_240L), tuple("intake", 2, 10_240L, 10_240L));

            node.after(Duration.ofMinutes(5));
            assertThat(node.processor("out").fiveMinutes().in()).isZero();
            assertThat(node.processor("out").total().in()).isEqualTo(10);
        }
    }

    @Test
    void aNewConnectionDoesNotInheritWhatItsFeederSentBefore() {
        try (Node node = new Node(data, FLOW)) {
            awaitDelivery(node);
            node.engine.reload(Node.plan(FLOW + "  late: {type: Outlet, from: pass}\n"));

            assertThat(node.after(Duration.ofSeconds(1)).connections())
                    .filteredOn(each -> each.to().equals("late"))
                    .extracting(ConnectionView::fiveMinutes)
                    .containsExactly(Activity.NONE);
        }
    }

    @Test
    void historyHasTheWorkThatCameBeforeTheFirstSample() throws InterruptedException {
        try (Node node = new Node(data, FLOW)) {
            node.engine.runUntilIdle();
            node.after(Duration.ofSeconds(30));
            node.after(Duration.ofMinutes(1));

            assertThat(bytesIn(node, Duration.ofMinutes(10))).isCloseTo(10_240, withinPercentage(1));
        }
    }

    @Test
    void keepsADayOfHistoryThroughARestartAndBearsADamagedFile() throws IOException {
        try (Node node = new Node(data, FLOW)) {
            awaitDelivery(node);
            node.after(Duration.ofMinutes(2));
            assertThat(bytesIn(node, Duration.ofMinutes(10))).isCloseTo(10_240, withinPercentage(1));
        }
        String idle = FLOW.replace("count: 10", "count: 0");
        try (Node node = new Node(data, idle, StorageSettings.DEFAULTS, Duration.ofHours(23))) {
            assertThat(bytesIn(node, Duration.ofHours(1))).isZero();
            assertThat(bytesIn(node, History.LONGEST)).isCloseTo(10_240, withinPercentage(1));
            node.after(Duration.ofHours(2));
            assertThat(bytesIn(node, History.LONGEST)).isZero();
        }
        Path file = data.resolve("monitor/history");
        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 40));
        try (Node node = new Node(data, idle)) {
            assertThat(bytesIn(node, History.LONGEST)).isZero();
            assertThat(node.log).anyMatch(line -> line.contains("history of statistics begins anew"));
        }
    }

    @Test
    void aNoisyComponentPushesOutOnlyItsOwnBulletins() {
        Bulletins bulletins = new Bulletins(Clock.systemUTC());
        Function<String, Log> logs = bulletins.tapping(path -> new RecordedLog(path, new ArrayList<>()));
        logs.apply("quiet").error("Down.");
        logs.apply("quiet").error("Down.");
        logs.apply("quiet").info("No bulletin.");
        IntStream.range(0, 2000).forEach(number -> logs.apply("noisy").warn("Line " + number));

        assertThat(bulletins.after(0))
                .hasSize(21)
                .first()
                .extracting(Bulletin::message, Bulletin::count)
                .containsExactly("Down.", 2L);
        assertThat(bulletins.after(2001)).extracting(Bulletin::message).containsExactly("Line 1999");
    }

    private static void awaitDelivery(Node node) {
        node.until(() -> node.processor("out").total().in() == 10
                && node.processor("bin").total().in() == 10);
    }

    private static long bytesIn(Node node, Duration span) {
        return node.monitor.timeline(OUT, span).orElseThrow().points().stream()
                .mapToLong(TimelinePoint::inBytes)
                .sum();
    }
}
