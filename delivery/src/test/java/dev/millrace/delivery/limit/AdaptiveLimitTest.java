package dev.millrace.delivery.limit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.millrace.delivery.limit.AdaptiveLimit.Permit;
import dev.millrace.delivery.limit.AdaptiveLimit.Writer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
final class AdaptiveLimitTest {
    private final AtomicLong nanos = new AtomicLong();
    private final List<String> log = new ArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private AdaptiveLimit limit = new AdaptiveLimit("the store", LimitPolicy.fixed(2), nanos::get);

    @AfterEach
    void endThreads() {
        threads.shutdownNow();
    }

    @Test
    void servesTheWriterThatHoldsLeastAndThenTheOneThatWaitedLongest() throws Exception {
        Writer greedy = writer();
        Permit first = take(greedy);
        take(greedy);
        Future<Permit> greedyAgain = queue(greedy, 1);
        Future<Permit> early = queue(writer(), 2);
        Future<Permit> late = queue(writer(), 3);

        first.close();
        Permit second = early.get();
        assertThat(limit.describe()).isEqualTo("2 (fixed by a setting); 2 in flight, 2 waiting");
        second.close();
        Permit third = late.get();
        assertThat(greedyAgain).isNotDone();
        third.close();
        assertThat(greedyAgain.get()).isNotNull();
    }

    @Test
    void tellsForHowLongTheDestinationHasBeenBusyAndHasNotAnswered() throws Exception {
        Writer writer = writer();
        Permit answered = take(writer);
        Permit lost = take(writer);
        nanos.addAndGet(Duration.ofSeconds(1).toNanos());
        answered.succeeded(1);
        nanos.addAndGet(Duration.ofSeconds(29).toNanos());
        lost.overloaded("a write timed out");
        nanos.addAndGet(Duration.ofSeconds(10).toNanos());

        assertThat(limit.reading(List.of()).busy()).hasSeconds(30);
        assertThat(limit.reading(List.of()).unanswered()).hasSeconds(39);
        take(writer).succeeded(1);
        assertThat(limit.reading(List.of()).unanswered()).isZero();
    }

    @Test
    void aCancelledWaitTakesNoPermit() throws Exception {
        Writer writer = writer();
        Permit permit = take(writer);
        take(writer);
        AtomicBoolean stopping = new AtomicBoolean();
        Future<Optional<Permit>> waiting = threads.submit(() -> writer.acquire(stopping::get));

        stopping.set(true);

        assertThat(waiting.get()).isEmpty();
        permit.succeeded(1);
        permit.close();
        assertThat(limit.describe()).endsWith("1 in flight, 0 waiting");
    }

    @Test
    void showsAndLogsMaterialChangesWithTheirReasons() throws Exception {
        limit = new AdaptiveLimit("the store", LimitPolicy.adaptive(128), nanos::get);
        Writer writer = writer();
        for (int write = 0; write < 8; write++) {
            Permit permit = take(writer);
            nanos.addAndGet(Duration.ofMillis(40).toNanos());
            permit.succeeded(1);
        }
        assertThat(limit.describe()).startsWith("2 (latency holds at 40 ms a write)");

        take(writer).overloaded("a write was refused");
        assertThat(log).as("a second change so soon waits its turn").hasSize(1);
        nanos.addAndGet(Duration.ofSeconds(30).toNanos());
        take(writer).overloaded("a write timed out");

        assertThat(log)
                .containsExactly(
                        "The limit on writes to the store went from 1 to 2: latency holds at 40 ms a write.",
                        "The limit on writes to the store went from 2 to 1: a write timed out.");
    }

    @Test
    void backOffDoublesUpToItsCeilingAndSpreadsWritersOut() {
        BackOff backOff = new BackOff(Duration.ofSeconds(1), Duration.ofSeconds(10));
        Random random = new Random(1);

        assertThat(backOff.after(1, random)).isBetween(Duration.ofMillis(500), Duration.ofSeconds(1));
        assertThat(backOff.after(3, random)).isBetween(Duration.ofSeconds(2), Duration.ofSeconds(4));
        assertThat(Stream.generate(() -> backOff.after(5000, random)).limit(24))
                .doesNotHaveDuplicates()
                .allSatisfy(wait -> assertThat(wait).isBetween(Duration.ofSeconds(5), Duration.ofSeconds(10)));
    }

    private Writer writer() {
        return limit.new Writer(log::add);
    }

    private static Permit take(Writer writer) throws InterruptedException {
        return writer.acquire(() -> false).orElseThrow();
    }

    private Future<Permit> queue(Writer writer, int place) {
        Future<Permit> permit = threads.submit(() -> take(writer));
        await().until(() -> limit.describe().endsWith(place + " waiting"));
        return permit;
    }
}
