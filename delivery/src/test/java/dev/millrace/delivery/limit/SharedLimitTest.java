package dev.millrace.delivery.limit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.delivery.limit.SharedSimulation.Result;
import dev.millrace.delivery.limit.Simulation.Server;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Three nodes that start 20 seconds apart, with clocks 30 ms apart, write to one destination. */
final class SharedLimitTest {
    private static final long SKEW_NANOS = 30_000_000;

    @ParameterizedTest
    @CsvSource({"1, 50", "4, 50", "40, 200"})
    void keepADestinationBusyWithAShortQueueAndShareItFairly(int threads, int millis) {
        for (long seed = 0; seed < 3; seed++) {
            Result result = settled(Server.queueing(threads, millis), seed, SharedLimitTest::shared);

            assertThat(result.writesPerSecond()).isGreaterThan(0.95 * threads * 1000 / millis);
            assertThat(result.inFlight()).isLessThan(2.0 * threads + 10);
            assertThat(result.leastShare()).isGreaterThan(0.2);
        }
    }

    @Test
    void spareADestinationThatThrashesWhichNodesThatProbeAloneDoNot() {
        Result together = settled(Server.thrashing(8, 50), 0, SharedLimitTest::shared);
        Result alone = settled(Server.thrashing(8, 50), 0, node -> LimitPolicy.adaptive(128));

        assertThat(together.inFlight()).isLessThan(20);
        assertThat(together.writesPerSecond()).isGreaterThan(0.85 * 8 * 20);
        assertThat(alone.inFlight()).isGreaterThan(200);
    }

    @Test
    void timeNothingOutAtADestinationThatThrottles() {
        Result result = settled(Server.throttling(100, 10), 0, SharedLimitTest::shared);

        assertThat(result.timeouts()).isZero();
        assertThat(result.writesPerSecond()).isGreaterThan(9);
    }

    private static LimitPolicy shared(int node) {
        return LimitPolicy.shared(128, new ProbeTimes(node * SKEW_NANOS));
    }

    private static Result settled(Server server, long seed, IntFunction<LimitPolicy> policies) {
        SharedSimulation simulation = new SharedSimulation(server, seed);
        for (int node = 0; node < 3; node++) {
            simulation.add(policies.apply(node));
            simulation.run(20);
        }
        simulation.run(300);
        return simulation.run(1200);
    }
}
