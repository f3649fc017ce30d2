package dev.millrace.testkit.engine;

import static dev.millrace.testkit.engine.Flows.lines;
import static dev.millrace.testkit.engine.Flows.until;
import static dev.millrace.testkit.engine.Flows.upTo;
import static dev.millrace.testkit.engine.Flows.yaml;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.engine.Engine;
import dev.millrace.engine.queue.Place;
import dev.millrace.engine.queue.QueueRef;
import dev.millrace.engine.queue.QueueRef.QueueKind;
import dev.millrace.engine.queue.Queues;
import dev.millrace.engine.run.RunState;
import dev.millrace.engine.run.Sample;
import dev.millrace.engine.storage.UnknownException;
import dev.millrace.testkit.TestFlow;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class ControlTest {
    private static final String CHAIN = """
            in: {type: Inject}
            a: {type: Edit, kind: pass, from: in}
            b: {type: Edit, kind: pass, from: a}
            out: {type: Capture, from: b}
            """;

    @TempDir
    Path data;

    @Test
    void aStoppedStepGathersInputAndTakesOneForEachRun() {
        try (TestFlow flow = start(yaml(CHAIN))) {
            Engine engine = flow.engine();
            engine.stop("b");
            upTo(3).forEach(number -> flow.enqueue("in", number));
            assertThat(flow.awaitIdle().status("b").queued().count()).isEqualTo(3);

            engine.runOnce("b");
            until(() -> engine.runStates().get("b") == RunState.STOPPED);
            assertThat(lines(flow.awaitIdle().captured("out"))).containsExactly("0");

            flow.reload(yaml(CHAIN.replace("kind: pass", "kind: stamp")));
            assertThat(engine.runStates()).containsEntry("b", RunState.STOPPED).containsEntry("a", RunState.RUNNING);

            engine.start("");
            assertThat(lines(flow.awaitIdle().captured("out"))).isEqualTo(upTo(3));
        }
    }

    @Test
    void aStoppedGroupRunsOnceAsABatchJobAfterItsStateIsCleared() {
        try (TestFlow flow = start("""
                groups:
                  job:
                    processors:
                      numbers: {type: Numbers, count: 2}
                      out: {type: Capture, from: numbers}
                """).awaitIdle()) {
            Engine engine = flow.engine();
            assertThatThrownBy(() -> engine.clearState("job/numbers"))
                    .hasMessage("'job/numbers' is running. Stop it before you clear its state.");
            assertThatThrownBy(() -> engine.stop("jop"))
                    .isInstanceOf(UnknownException.class)
                    .hasMessageEndingWith("Did you mean 'job'?");

            engine.stop("job");
            assertThat(engine.state("job/numbers")).containsOnlyKeys("next");
            assertThat(engine.clearState("job/numbers")).isEqualTo(1);
            engine.runOnce("job");
            until(() -> !engine.runStates().containsValue(RunState.RUNNING_ONCE));

            assertThat(lines(flow.captured("job/out"))).containsExactly("0", "1", "0", "1");
        }
    }

    @Test
    void aQueueIsListedInPagesWithoutBeingTakenFrom() {
        try (TestFlow flow = start(yaml("""
                numbers: {type: Numbers, count: 25}
                out: {type: Capture, from: numbers, disabled: true}
                """)).awaitIdle()) {
            QueueRef queue = QueueRef.connection("numbers", "success", "out");
            List<String> seen = new ArrayList<>();
            for (Optional<Place> start = Optional.of(Place.FIRST); start.isPresent(); ) {
                Queues.Page page = flow.engine().queues().page(queue, start.get(), 10);
                page.entries()
                        .forEach(entry ->
                                seen.add(text(Sample.of(entry.item(), "", 10)).strip()));
                start = page.next();
            }

            assertThat(seen).isEqualTo(upTo(25));
            assertThat(flow.engine().queues().list()).containsExactly(new Queues.Summary(queue, 25, 65, 0));
        }
    }

    @Test
    void failuresAreRetriedOnceTheSettingIsFixed() {
        try (TestFlow flow = start(yaml(CHAIN.replace("pass, from: a", "throw, from: a")))) {
            assertThat(flow.enqueue("in", "bad").awaitIdle().failed("b")).hasSize(1);
            assertThatThrownBy(() -> flow.engine().retry("b", "in")).hasMessageStartingWith("'in' has no input.");

            flow.reload(yaml(CHAIN));
            assertThat(flow.engine().retry("b", "b")).isEqualTo(1);

            assertThat(flow.awaitIdle().captured("out")).singleElement().satisfies(retried -> {
                assertThat(retried.text()).isEqualTo("bad");
                assertThat(retried.attributes()).doesNotContainKey("failure.cause");
            });
        }
    }

    @Test
    void aFailureThatLeadsStraightBackWaitsOutThePenalty() {
        try (TestFlow flow = start(yaml("""
                in: {type: Inject}
                edit: {type: Edit, kind: throw, from: [in, edit.failure], penalty: 1h}
                out: {type: Capture, from: edit}
                """))) {
            flow.enqueue("in", "bad").enqueue("in", "good");
            until(() ->
                    flow.captured("out").size() == 1 && flow.status("edit").in().count() >= 2);

            assertThat(flow.status("edit").failed()).isEqualTo(1);
            assertThat(flow.engine().queues().list())
                    .contains(new Queues.Summary(QueueRef.connection("edit", "failure", "edit"), 1, 3, 1));
            assertThat(flow.engine().empty(QueueRef.of("edit", QueueKind.INPUT)))
                    .isEqualTo(1);
        }
    }

    @Test
    void aTapSeesWhatPassesBetweenFusedSteps() throws Exception {
        try (TestFlow flow = start(yaml(CHAIN))) {
            FutureTask<List<Sample>> tap =
                    new FutureTask<>(() -> flow.engine().tap("a", Optional.of("success"), 2, 4, Duration.ofMinutes(2)));
            new Thread(tap).start();
            until(() -> {
                flow.enqueue("in", "sample");
                return tap.isDone();
            });

            assertThat(tap.get()).hasSize(2).allSatisfy(sample -> {
                assertThat(text(sample)).isEqualTo("samp");
                assertThat(sample.truncated()).isTrue();
            });
        }
    }

    private static String text(Sample sample) {
        return new String(sample.head(), UTF_8);
    }

    private TestFlow start(String text) {
        return TestFlow.of(text, data).with(Numbers.class, Edit.class).start();
    }
}
