package dev.millrace.delivery.limit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import dev.millrace.delivery.limit.Simulation.Result;
import dev.millrace.delivery.limit.Simulation.Server;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

final class LimitPolicyTest {
    private static final int WRITERS = 200;

    private final LimitPolicy policy = LimitPolicy.adaptive(128);
    private final Simulation simulation = new Simulation(policy, 1);

    static Stream<Arguments> servers() {
        return Stream.of(
                server("one thread", () -> Server.queueing(1, 50), 1),
                server("four threads", () -> Server.queueing(4, 50), 4),
                server("a large cluster", () -> Server.queueing(40, 200), 40),
                server("thrashing", () -> Server.thrashing(8, 50), 8),
                server("throttled", () -> Server.throttling(100, 10), 2));
    }

    private static Arguments server(String name, Supplier<Server> server, int capacity) {
        return argumentSet(name, server, capacity);
    }

    @ParameterizedTest
    @MethodSource("servers")
    void comesCloseToTheBestFixedLimitWithAShortQueue(Supplier<Server> server, int capacity) {
        double best = IntStream.of(1, 2, 4, 8, 16, 32, 64)
                .mapToDouble(limit -> new Simulation(LimitPolicy.fixed(limit), 0)
                        .run(server.get(), WRITERS, 120)
                        .writesPerSecond())
                .max()
                .orElseThrow();

        for (long seed = 0; seed < 10; seed++) {
            Result result = new Simulation(LimitPolicy.adaptive(128), seed).run(server.get(), WRITERS, 120);

            assertThat(result.writesPerSecond()).as("seed %d", seed).isGreaterThan(0.85 * best);
            assertThat(result.limit()).as("seed %d", seed).isLessThan(3.0 * capacity + 4);
            assertThat(result.timeouts()).isZero();
        }
    }

    @Test
    void sendsBurstsToAThrottledServerAsFastAsOneWriteAtATimeDoes() {
        for (long seed = 0; seed < 10; seed++) {
            assertThat(medianBurstSeconds(LimitPolicy.adaptive(128), seed))
                    .as("seed %d", seed)
                    .isLessThan(medianBurstSeconds(LimitPolicy.fixed(1), seed) / 0.85);
        }
    }

    @Test
    void growsAgainWhenAThrottleIsLifted() {
        simulation.run(Server.throttling(100, 10), WRITERS, 15);
        assertThat(policy.limit()).isEqualTo(1);
        assertThat(policy.reason()).isEqualTo("more writes in flight gain nothing");

        Server free = Server.queueing(16, 10);
        simulation.run(free, WRITERS, 5);

        assertThat(simulation.run(free, WRITERS, 5).writesPerSecond()).isGreaterThan(0.9 * 16 * 100);
    }

    private static double medianBurstSeconds(LimitPolicy policy, long seed) {
        Simulation bursts = new Simulation(policy, seed);
        Server server = Server.throttling(100, 10);
        return IntStream.range(0, 21)
                .mapToDouble(burst -> bursts.burst(server, 24))
                .sorted()
                .toArray()[10];
    }

    @Test
    void doesNotCreepUpwardsUnderHoursOfFullLoad() {
        Server server = Server.queueing(4, 200);
        simulation.run(server, WRITERS, 4 * 3600);

        assertThat(simulation.run(server, WRITERS, 600).limit()).isBetween(6.0, 14.0);
    }

    @Test
    void shrinksWhenTheServerWeakensAndGrowsWhenItRecovers() {
        assertThat(simulation.run(Server.queueing(32, 50), WRITERS, 30).limit()).isGreaterThan(32);

        Server weak = Server.queueing(2, 50);
        simulation.run(weak, WRITERS, 30);
        assertThat(simulation.run(weak, WRITERS, 30).limit()).isLessThan(10);

        Server strong = Server.queueing(32, 50);
        simulation.run(strong, WRITERS, 5);
        assertThat(simulation.run(strong, WRITERS, 30).writesPerSecond()).isGreaterThan(0.9 * 32 * 20);
    }

    @Test
    void learnsThatWritesHaveBecomeSlowerWithoutAnyQueue() {
        simulation.run(Server.queueing(16, 10), WRITERS, 10);

        Server distant = Server.queueing(16, 200);
        simulation.run(distant, WRITERS, 30);

        assertThat(simulation.run(distant, WRITERS, 60).writesPerSecond()).isGreaterThan(0.9 * 16 * 5);
    }

    @Test
    void fallsToOneInAnOutageAndComesBack() {
        simulation.run(Server.queueing(8, 50), WRITERS, 10);

        simulation.run(Server.dead(), WRITERS, 200);
        assertThat(policy.limit()).isEqualTo(1);
        assertThat(policy.reason()).isEqualTo("a write timed out");

        Server restarted = Server.queueing(8, 50);
        simulation.run(restarted, WRITERS, 35);
        assertThat(simulation.run(restarted, WRITERS, 30).writesPerSecond()).isGreaterThan(0.9 * 8 * 20);
    }

    @Test
    void halvesOnceForWritesThatFailTogether() {
        simulation.run(Server.queueing(16, 50), 12, 10);
        int before = policy.limit();
        long first = policy.started(20_000_000_000L);
        long second = policy.started(20_000_000_000L);

        policy.overloaded(first, 21_000_000_000L, "refused");
        policy.overloaded(second, 21_000_000_000L, "refused");

        assertThat(policy.limit()).isEqualTo(before / 2);
    }

    @Test
    void doesNotGrowBeyondWhatItsWritersHaveTried() {
        assertThat(simulation.run(Server.queueing(64, 50), 3, 600).limit()).isLessThan(9);
    }

    @Test
    void keepsAFixedValueWhateverHappens() {
        Simulation fixed = new Simulation(LimitPolicy.fixed(5), 1);

        assertThat(fixed.run(Server.queueing(64, 50), WRITERS, 30).limit()).isEqualTo(5);
        assertThat(fixed.run(Server.dead(), WRITERS, 120).limit()).isEqualTo(5);
    }
}
