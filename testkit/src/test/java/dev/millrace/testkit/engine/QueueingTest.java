package dev.millrace.testkit.engine;

import static dev.millrace.testkit.engine.Flows.lines;
import static dev.millrace.testkit.engine.Flows.until;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.TestFlow;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The order and the expiry of a connection. */
final class QueueingTest {
    @TempDir
    Path data;

    private static String yaml(String rules, boolean stopped) {
        return Flows.yaml("""
                in: {type: Inject}
                out: {type: Capture, from: {processor: in, %s}, disabled: %s}
                """.formatted(rules, stopped));
    }

    private void queue(String rules, Duration age, List<String> priorities) {
        TestFlow flow = TestFlow.of(yaml(rules, true), data).clock(Clock.offset(Clock.systemUTC(), age.negated()));
        priorities.forEach(priority -> flow.enqueue(
                "in", priority.getBytes(UTF_8), priority.equals("none") ? Map.of() : Map.of("priority", priority)));
        flow.batch();
    }

    private List<String> drain(String rules) {
        return lines(TestFlow.of(yaml(rules, false), data).batch().captured("out"));
    }

    @Test
    void takesNumbersUpwardsThenTextsThenThoseWithoutAPriority() {
        queue("order: priority", Duration.ZERO, List.of("none", "b", "10", "a", "-1", "9", "99999999999999999999"));

        assertThat(drain("order: priority")).containsExactly("-1", "9", "10", "99999999999999999999", "a", "b", "none");
    }

    @Test
    void ordersMoreThanAPlainQueueKeepsInMemory() {
        List<String> priorities =
                new Random(1).ints(1500, 1000, 9999).mapToObj(String::valueOf).toList();
        queue("max-count: 9999", Duration.ZERO, priorities);

        assertThat(drain("order: priority")).hasSameSizeAs(priorities).isSorted();
    }

    @Test
    void aLaterOrderBreaksTies() {
        queue("order: priority", Duration.ofHours(2), List.of("1", "2"));
        queue("order: priority", Duration.ofHours(1), List.of("02", "01"));

        assertThat(drain("order: [priority, newest-first]")).containsExactly("01", "1", "02", "2");
    }

    @Test
    void whatIsTooOldIsNeverTaken() {
        queue("max-count: 9", Duration.ZERO, List.of("fresh"));
        queue("max-count: 9", Duration.ofHours(2), List.of("stale"));
        queue("max-count: 9", Duration.ZERO, List.of("fresher"));

        TestFlow flow = TestFlow.of(yaml("expire-after: 1h", false), data).batch();

        assertThat(lines(flow.captured("out"))).containsExactly("fresh", "fresher");
        assertThat(flow.counter("out", "expired")).isEqualTo(1);
    }

    @Test
    void flowFilesExpireInFrontOfADisabledProcessor() {
        try (TestFlow flow = TestFlow.of(yaml("expire-after: 200ms", true), data)
                .enqueue("in", "x")
                .start()) {
            until(() -> flow.counter("out", "expired") == 1);

            assertThat(flow.status("out").queued().count()).isZero();
        }
    }
}
