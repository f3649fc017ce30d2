package dev.millrace.processors.core.pace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.millrace.testkit.Captured;
import dev.millrace.testkit.Harness;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.TestFlow;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class PaceTest {
    @Test
    void noSpanOfOnePeriodSeesMoreThanTheLimitAndAGreedySenderGetsNearlyThat() {
        Random random = new Random(7);
        Duration period = Duration.ofSeconds(1);
        Allowance allowance = new Allowance(10, period);
        List<Instant> passed = new ArrayList<>();
        for (Instant now = Instant.EPOCH; now.isBefore(Instant.EPOCH.plusSeconds(100)); ) {
            now = allowance.opensAt(now);
            if (allowance.opensAt(now).equals(now)) {
                allowance.use(1, now);
                passed.add(now);
            }
            now = now.plusMillis(random.nextInt(20));
        }

        assertThat(passed).hasSizeGreaterThan(950);
        for (int index = 10; index < passed.size(); index++) {
            assertThat(Duration.between(passed.get(index - 10), passed.get(index)))
                    .isGreaterThanOrEqualTo(period);
        }
    }

    @Test
    void whatGoesOverTheLimitIsPaidForByALongerWait() {
        Allowance allowance = new Allowance(10, Duration.ofSeconds(1));
        allowance.use(35, Instant.EPOCH);

        assertThat(allowance.opensAt(Instant.EPOCH.plusSeconds(2))).isEqualTo(Instant.EPOCH.plusMillis(3500));
    }

    @Test
    void whatWaitsComesThroughInItsOrder() {
        Harness harness = Harness.of(ControlRate.class, "{max-count: 2, per: 20ms}");
        List.of("a", "b", "c", "d", "e").forEach(harness::enqueue);

        assertThat(harness.run().texts("success")).containsExactly("a", "b", "c", "d", "e");
    }

    @Test
    void theExcessCanBeRoutedAway() {
        Outcome outcome = Harness.of(ControlRate.class, "{max-count: 1, per: 1h, excess: route}")
                .enqueue("a")
                .enqueue("b")
                .run();

        assertThat(outcome.texts("success")).containsExactly("a");
        assertThat(outcome.texts("rate exceeded")).containsExactly("b");
    }

    @Test
    void aLoopOfRetriesEnds(@TempDir Path data) {
        try (TestFlow flow = TestFlow.of("""
                processors:
                  in: {type: Inject}
                  work: {type: UpdateAttribute, from: [in, again.retry], set: {tries: '${tries}x'}}
                  again: {type: RetryFlowFile, from: work, max-retries: 2, penalty: 5ms}
                  out: {type: Capture, from: again.retries_exceeded}
                """, data).enqueue("in", "a").start()) {
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> !flow.captured("out").isEmpty());

            assertThat(flow.captured("out")).extracting(Captured::attributes).containsExactly(Map.of("tries", "xxx"));
        }
    }
}
