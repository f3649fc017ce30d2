package dev.millrace.testkit.engine;

import static dev.millrace.testkit.engine.Flows.lines;
import static dev.millrace.testkit.engine.Flows.upTo;
import static dev.millrace.testkit.engine.Flows.yaml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.Context;
import dev.millrace.api.Processor;
import dev.millrace.api.Service;
import dev.millrace.api.Task;
import dev.millrace.api.Transaction;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.engine.queue.QueueRef;
import dev.millrace.engine.run.Changes;
import dev.millrace.engine.storage.RefusedException;
import dev.millrace.testkit.TestFlow;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class ReloadTest {
    private static final List<String> LIVES = new CopyOnWriteArrayList<>();

    @TempDir
    Path data;

    @BeforeEach
    void forgetLives() {
        LIVES.clear();
    }

    @Test
    void replacesOnlyWhatHasChanged() {
        String flowText = yaml("""
                in: {type: Inject}
                a: {type: Watched, from: in, label: one}
                b: {type: Watched, from: {processor: a, max-count: 10}}
                out: {type: Capture, from: b}
                """);
        try (TestFlow flow = flow(flowText).start()) {
            flow.enqueue("in", "before").awaitIdle();
            LIVES.clear();

            assertThat(flow.reload("# Only a comment.\n" + flowText).isEmpty()).isTrue();
            assertThat(flow.reload(flowText.replace("max-count: 10", "max-count: 20")))
                    .isEqualTo(new Changes(List.of(), List.of(), List.of(), List.of("a", "b")));
            assertThat(LIVES).isEmpty();

            assertThat(flow.reload(flowText.replace("one", "two")).replaced()).containsExactly("a");
            assertThat(LIVES).containsExactly("stop a", "close a", "make a");
            assertThat(lines(flow.enqueue("in", "after").awaitIdle().captured("out")))
                    .containsExactly("before", "after");
        }
    }

    @Test
    void aChangedServiceOrParameterReplacesItsUsersAlone() {
        String flowText = """
                parameters: {host: one, label: first}
                services:
                  changed: {type: Pool, host: "#{host}"}
                  same: {type: Pool, host: other}
                processors:
                  in: {type: Inject}
                  a: {type: Watched, from: in, pool: changed}
                  b: {type: Watched, from: in, pool: same, label: "#{label}"}
                """;
        try (TestFlow flow = flow(flowText).start().awaitIdle()) {
            LIVES.clear();
            flow.reload(flowText.replace("host: one", "host: two"));
            assertThat(LIVES).containsExactly("stop a", "close a", "close pool one", "make a");

            flow.awaitIdle();
            LIVES.clear();
            flow.reload(flowText.replace("host: one", "host: two").replace("first", "second"));
            assertThat(LIVES).containsExactly("stop b", "close b", "make b");
        }
    }

    @Test
    void aConnectionThatHoldsDataStaysUntilItIsEmptied() {
        String kept = "in: {type: Inject}\nout: {type: Capture, from: in}\n";
        try (TestFlow flow = flow(yaml(kept + "slow: {type: Capture, from: in, disabled: true}"))
                .start()) {
            flow.enqueue("in", "a");

            assertThatThrownBy(() -> flow.reload(yaml(kept)))
                    .isInstanceOf(RefusedException.class)
                    .hasMessageStartingWith("The connection from 'in.success' to 'slow' holds 1 FlowFile, so it");
            assertThat(flow.enqueue("in", "b")
                            .awaitIdle()
                            .status("slow")
                            .queued()
                            .count())
                    .isEqualTo(2);

            assertThat(flow.engine().empty(QueueRef.connection("in", "success", "slow")))
                    .isEqualTo(2);
            assertThat(flow.reload(yaml(kept)).removed()).containsExactly("slow");
            assertThat(lines(flow.captured("out"))).containsExactly("a", "b");
        }
    }

    @Test
    void aRenameTakesAlongQueueAndPosition() {
        try (TestFlow flow = flow(yaml("""
                numbers: {type: Numbers, count: 3}
                out: {type: Capture, from: numbers, disabled: true}
                """)).start().awaitIdle()) {
            flow.reload(yaml("""
                    count: {type: Numbers, count: 5, was: numbers}
                    end: {type: Capture, from: count, was: out}
                    """));

            assertThat(lines(flow.awaitIdle().captured("end"))).isEqualTo(upTo(5));
        }
    }

    @Test
    void aRefusedFlowLeavesTheOldOneRunning() {
        String flowText = yaml("""
                numbers: {type: Numbers, count: 2}
                a: {type: Watched, from: numbers, label: one}
                out: {type: Capture, from: a}
                """);
        try (TestFlow flow = flow(flowText).start().awaitIdle()) {
            String renamed = flowText.replace("numbers", "count");
            assertThatThrownBy(() -> flow.reload(renamed)).hasMessageContaining("add 'was: numbers'");
            assertThatThrownBy(() -> flow.reload(renamed.replace("count: 2", "was: numbers, count: 2")
                            .replace("one", "broken")))
                    .hasMessage("'a' cannot start: It is broken.");

            assertThat(flow.engine().state("numbers")).containsEntry("next", "2");
            flow.reload(flowText.replace("count: 2", "count: 4"));
            assertThat(lines(flow.awaitIdle().captured("out"))).isEqualTo(upTo(4));
        }
    }

    @Test
    void aFlowGrowsFromNothingThroughAnUnfinishedProcessor() {
        try (TestFlow flow = flow("processors: {}").start()) {
            flow.reload(yaml("in: {type: Inject}\nedit: {type: Edit, disabled: true}"));
            assertThat(flow.engine()
                            .plan()
                            .processor("edit")
                            .orElseThrow()
                            .definition()
                            .faults())
                    .singleElement()
                    .asString()
                    .contains("'kind'");

            flow.reload(yaml("in: {type: Inject}\nedit: {type: Edit, from: in, disabled: true}"));
            flow.enqueue("in", "waits");
            flow.reload(yaml("""
                    in: {type: Inject}
                    edit: {type: Edit, from: in, kind: pass}
                    out: {type: Capture, from: edit}
                    """));

            assertThat(lines(flow.awaitIdle().captured("out"))).containsExactly("waits");
        }
    }

    @Test
    void changesAndCrashesUnderLoadLoseRepeatAndReorderNothing() {
        Random random = new Random(6);
        int rounds = Boolean.getBoolean("millrace.long") ? 500 : 25;
        int count = 0;
        String running = shuffled(random, count);
        TestFlow flow = flow(running).start();
        try {
            for (int round = 1; round <= rounds; round++) {
                String next = shuffled(random, count + 40);
                try {
                    flow.reload(next);
                    running = next;
                    count += 40;
                } catch (RefusedException onASlowMachine) {
                    assertThat(onASlowMachine).hasMessageContaining("cannot be removed");
                }
                flow.engine().runOnce("numbers");
                String path = List.of("numbers", "a", "b", "c", "out").get(random.nextInt(5));
                flow.engine().stop(path);
                flow.engine().start(path);
                if (round % 10 == 0) {
                    flow.crash();
                    flow = flow(running).start();
                }
            }

            assertThat(count).isGreaterThan(rounds * 20);
            assertThat(lines(flow.awaitIdle().captured("out"))).isEqualTo(upTo(count));
        } finally {
            flow.close();
        }
    }

    /** Settings differ from one flow to the next, and a step comes and goes. */
    private static String shuffled(Random random, int count) {
        boolean longer = random.nextBoolean();
        return yaml("""
                numbers: {type: Numbers, count: %d}
                a: {type: Edit, from: numbers, kind: %s}
                b: {type: Edit, from: a, kind: pass, repeatable: %s}
                %s
                c: {type: Watched, from: {processor: %s, max-count: %d}, label: "%d"}
                out: {type: Capture, from: c}
                """.formatted(
                        count,
                        random.nextBoolean() ? "pass" : "stamp",
                        random.nextBoolean(),
                        longer ? "more: {type: Edit, from: b, kind: pass}" : "",
                        longer ? "more" : "b",
                        5 + random.nextInt(2),
                        random.nextInt(2)));
    }

    private TestFlow flow(String text) {
        return TestFlow.of(text, data).with(Numbers.class, Edit.class, Watched.class, Pool.class);
    }

    @Service
    public record Pool(Settings settings) implements AutoCloseable {
        public record Settings(
                @Doc("Tells one from another.") String host) {}

        @Override
        public void close() {
            LIVES.add("close pool " + settings.host());
        }
    }

    /** Passes its input on, and notes the stages of its life. */
    @Processor
    public record Watched(Settings settings, Context context) implements Task, AutoCloseable {
        public record Settings(
                @Doc("Tells one from another.") @Default("") String label,
                @Doc("A service.") Optional<Pool> pool) {}

        public Watched {
            if (settings.label().equals("broken")) {
                throw new IllegalArgumentException("It is broken.");
            }
            LIVES.add("make " + context.path());
        }

        @Override
        public void run() {
            try (Transaction transaction = context.begin()) {
                transaction.route(transaction.take(10, Long.MAX_VALUE), "success");
                transaction.commit();
            }
        }

        @Override
        public void stop() {
            LIVES.add("stop " + context.path());
        }

        @Override
        public void close() {
            LIVES.add("close " + context.path());
        }
    }
}
