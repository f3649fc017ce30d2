package dev.millrace.testkit.engine;

import static dev.millrace.testkit.engine.Flows.lines;
import static dev.millrace.testkit.engine.Flows.until;
import static dev.millrace.testkit.engine.Flows.upTo;
import static dev.millrace.testkit.engine.Flows.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Context;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Outputs;
import dev.millrace.api.Processor;
import dev.millrace.api.Step;
import dev.millrace.api.Task;
import dev.millrace.api.Transaction;
import dev.millrace.api.UnavailableException;
import dev.millrace.testkit.TestFlow;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class SchedulingTest {
    private static final Set<String> DOWN = ConcurrentHashMap.newKeySet();

    @TempDir
    Path data;

    @BeforeEach
    void bringAllUp() {
        DOWN.clear();
    }

    @Test
    void backPressureHoldsTheSourceThroughFusedSteps() {
        DOWN.add("send");
        try (TestFlow flow = flow("""
                numbers: {type: Numbers, count: 300}
                a: {type: Edit, kind: pass, from: {processor: numbers, max-count: 5}}
                b: {type: Edit, kind: pass, from: a}
                send: {type: Send, from: {processor: b, max-count: 20}}
                out: {type: Capture, from: send}
                """).start()) {
            until(() -> flow.status("numbers").backPressured()
                    && flow.status("b").backPressured()
                    && flow.status("send").problem().isPresent());
            assertThat(flow.status("send").queued().count()).isEqualTo(20);
            assertThat(flow.status("a").queued().count()).isLessThanOrEqualTo(5);
            assertThat(flow.status("send").problem()).contains("send is down.");

            DOWN.clear();
            assertThat(lines(flow.awaitIdle().captured("out"))).isEqualTo(upTo(300));
            assertThat(flow.failed("send")).isEmpty();
            assertThat(flow.log())
                    .filteredOn(line -> line.contains("send is down"))
                    .hasSize(1);
        }
    }

    @Test
    void parallelPassesKeepTheirOrder() {
        TestFlow flow = flow("""
                in: {type: Inject}
                slow: {type: FirstWaitsForLast, from: in}
                out: {type: Capture, from: slow}
                """);
        upTo(4).forEach(number -> flow.enqueue("in", number + "x".repeat(Integer.parseInt(number))));

        assertThat(lines(flow.batch().captured("out"))).containsExactly("0", "1x", "2xx", "3xxx");
    }

    @Test
    void retriesWithBackOffAndThenKeepsTheFailure() {
        TestFlow flow = flow("""
                in: {type: Inject}
                edit: {type: Edit, kind: throw, from: in, retry: {times: 2, back-off: 10ms}}
                out: {type: Capture, from: edit}
                """).enqueue("in", "bad").enqueue("in", "good").batch();

        assertThat(lines(flow.captured("out"))).containsExactly("good");
        assertThat(flow.counter("edit", "retries")).isEqualTo(2);
        assertThat(flow.failed("edit")).singleElement().satisfies(failed -> {
            assertThat(failed.text()).isEqualTo("bad");
            assertThat(failed.attributes())
                    .containsEntry("failure.cause", "Its size divides by three.")
                    .doesNotContainKey("survived");
        });
    }

    @Test
    void aPenalisedFlowFileLetsLaterOnesPassAndSurvivesARestart() {
        String processors = """
                in: {type: Inject}
                picky: {type: PenaliseOnce, from: in, penalty: 1h}
                out: {type: Capture, from: picky}
                """;
        try (TestFlow flow =
                flow(processors).enqueue("in", "a").enqueue("in", "bb").start()) {
            until(() -> flow.captured("out").size() == 1);
            assertThat(lines(flow.captured("out"))).containsExactly("bb");
        }
        try (TestFlow flow = flow(processors).start()) {
            assertThat(flow.status("picky").queued().count()).isEqualTo(1);
        }
    }

    @Test
    void aPenaltyEnds() {
        TestFlow flow = flow("""
                in: {type: Inject}
                picky: {type: PenaliseOnce, from: in, penalty: 50ms}
                out: {type: Capture, from: picky}
                """).enqueue("in", "a").batch();

        assertThat(lines(flow.captured("out"))).containsExactly("a");
    }

    @Test
    void aSharedQueueFailsOverAndBack() {
        try (TestFlow flow = flow("""
                in: {type: Inject}
                main: {type: Send, from: {processor: in, share: out, priority: 2}}
                spare: {type: Send, from: {processor: in, share: out, priority: 1}}
                viaMain: {type: Capture, from: main}
                viaSpare: {type: Capture, from: spare}
                """).start()) {
            flow.enqueue("in", "first").awaitIdle();
            DOWN.add("main");
            flow.enqueue("in", "second");
            until(() -> flow.captured("viaSpare").size() == 1);
            DOWN.clear();
            until(() -> flow.enqueue("in", "later").captured("viaMain").size() > 1);

            assertThat(lines(flow.captured("viaMain"))).startsWith("first", "later");
            assertThat(lines(flow.captured("viaSpare"))).startsWith("second");
        }
    }

    @Test
    void aCronFiringThatWasMissedRunsOnceAtTheNextStart() {
        String processors = "numbers: {type: Numbers, count: 0, cron: '0 0 3 * * ?', time-zone: UTC, drop: [success]}";
        flow(processors).clock(at("2026-03-01T04:00:00Z")).batch();

        try (TestFlow sameDay =
                flow(processors).clock(at("2026-03-01T23:00:00Z")).start()) {
            assertThat(sameDay.awaitIdle().counter("numbers", "firings"))
                    .as("only the one that was asked for")
                    .isEqualTo(1);
        }
        try (TestFlow daysLater =
                flow(processors).clock(at("2026-03-05T12:00:00Z")).start()) {
            until(() -> daysLater.counter("numbers", "firings") == 1);
            assertThat(daysLater.awaitIdle().counter("numbers", "firings")).isEqualTo(2);
        }
    }

    private TestFlow flow(String processors) {
        return TestFlow.of(yaml(processors), data)
                .with(Numbers.class, Edit.class, Send.class, FirstWaitsForLast.class, PenaliseOnce.class);
    }

    private static Clock at(String time) {
        return Clock.fixed(Instant.parse(time), ZoneOffset.UTC);
    }

    @Processor
    public record Send(Context context) implements Task {
        @Override
        public void run() {
            Transaction transaction = context.begin();
            transaction.route(transaction.take(10, Long.MAX_VALUE), "success");
            if (DOWN.contains(context.path())) {
                throw new UnavailableException(context.path() + " is down.");
            }
            transaction.commit();
        }
    }

    /** The shortest input ends only after the longest, which takes passes that run at the same time. */
    @Processor
    public static final class FirstWaitsForLast implements Step {
        private final CountDownLatch last = new CountDownLatch(1);

        @Override
        public void apply(FlowFile input, Outputs outputs) {
            try {
                if (input.content().size() == 4) {
                    last.countDown();
                }
                boolean overtaken = input.content().size() > 1 || last.await(1, TimeUnit.MINUTES);
                outputs.route(input, overtaken ? "success" : "failure");
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Penalises a FlowFile of one byte, the first time that it sees it. */
    @Processor
    public static final class PenaliseOnce implements Task {
        private final Set<UUID> seen = ConcurrentHashMap.newKeySet();
        private final Context context;

        public PenaliseOnce(Context context) {
            this.context = context;
        }

        @Override
        public void run() {
            try (Transaction transaction = context.begin()) {
                for (FlowFile flowFile : transaction.take(10, Long.MAX_VALUE)) {
                    if (flowFile.content().size() == 1 && seen.add(flowFile.id())) {
                        transaction.penalize(flowFile);
                    } else {
                        transaction.route(flowFile, "success");
                    }
                }
                transaction.commit();
            }
        }
    }
}
