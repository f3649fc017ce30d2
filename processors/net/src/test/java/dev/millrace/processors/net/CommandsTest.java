package dev.millrace.processors.net;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.processors.net.command.ExecuteProcess;
import dev.millrace.processors.net.command.ExecuteStreamCommand;
import dev.millrace.testkit.Captured;
import dev.millrace.testkit.Harness;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.TestFlow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What goes beyond NiFi. The comparison in {@code bench} covers what the two have in common. */
final class CommandsTest {
    @TempDir
    Path data;

    @Test
    void largeInputOutputAndErrorsDoNotBlockEachOther() {
        String text = "0123456789abcde\n".repeat(100_000);

        Outcome outcome = Harness.of(
                        ExecuteStreamCommand.class, "command: [sh, -c, 'head -c 200000 /dev/zero >&2; cat']")
                .enqueue(text)
                .run();

        assertThat(outcome.texts("output stream")).containsExactly(text);
        assertThat(outcome.flowFiles("original").get(0).attributes().get("execution.error"))
                .hasSize(4000);
    }

    @Test
    void aCommandThatOverrunsIsEndedWithItsChildren() throws IOException {
        Path pid = data.resolve("pid");

        Outcome outcome = Harness.of(
                        ExecuteStreamCommand.class,
                        "{command: [sh, -c, 'sleep 600 & echo $! > " + pid + "; wait'], timeout: 1s}")
                .enqueue("x")
                .run();

        assertThat(cause(outcome)).contains("raise 'timeout'");
        long child = Long.parseLong(Files.readString(pid).strip());
        Flows.until(() -> ProcessHandle.of(child)
                .flatMap(process -> process.info().command())
                .isEmpty());
    }

    @Test
    void endlessOutputFails() {
        assertThat(cause(Harness.of(ExecuteStreamCommand.class, "{command: ['yes'], max-output-size: 1 MB}")
                        .enqueue("x")
                        .run()))
                .isEqualTo("'yes' printed more than 1 MB. Raise 'max-output-size'.");
        assertThat(cause(Harness.of(ExecuteProcess.class, "{command: ['yes'], max-output-size: 1 MB}")
                        .run()))
                .contains("more than 1 MB");
    }

    @Test
    void anArgumentThatNoCommandCanTakeFailsOnlyItsFlowFile() {
        Outcome outcome = Harness.of(ExecuteStreamCommand.class, "command: [printf, '%s', '${v}']")
                .enqueue("", Map.of("v", "a\0b"))
                .enqueue("", Map.of("v", "x".repeat(3_000_000)))
                .enqueue("", Map.of("v", "a b; c"))
                .run();

        assertThat(outcome.flowFiles("failure")).hasSize(2);
        assertThat(outcome.texts("output stream")).containsExactly("a b; c");
    }

    @Test
    void inputWaitsForAMissingProgramAndSurvivesAStop() throws IOException {
        Path program = data.resolve("program");
        String yaml = """
                processors:
                  in: {type: Inject}
                  run: {type: ExecuteStreamCommand, from: in, command: [%s, '%s']}
                  out: {type: Capture, from: run}
                """;
        try (TestFlow flow = TestFlow.of(
                        yaml.formatted(program, "-c', 'touch " + data + "/began; sleep 600"), data.resolve("data"))
                .enqueue("in", "x")
                .start()) {
            Flows.awaitLog(flow, "Check 'command'");
            Files.createSymbolicLink(program, Path.of("/bin/sh"));
            Flows.until(() -> Files.exists(data.resolve("began")));
        }

        assertThat(TestFlow.of(yaml.formatted("cat", "-"), data.resolve("data"))
                        .batch()
                        .captured("out"))
                .extracting(Captured::text)
                .containsExactly("x");
    }

    @Test
    void aStatusFailsTheOutputOfASource() {
        Outcome outcome = Harness.of(ExecuteProcess.class, "command: [sh, -c, 'echo half; echo broken >&2; exit 2']")
                .run();

        assertThat(outcome.texts("failure")).containsExactly("half\n");
        assertThat(outcome.log()).anyMatch(line -> line.contains("broken"));
    }

    @Test
    void batchesEndAtLineEnds() throws IOException {
        Path end = data.resolve("end");
        String yaml = """
                processors:
                  in:
                    type: ExecuteProcess
                    every: 1h
                    batch: 1ms
                    command: [sh, -c, 'printf a; until [ -e %s ]; do printf "b\\nc"; sleep 0.02; done; printf d']
                  out: {type: Capture, from: in}
                """.formatted(end);

        try (TestFlow flow = TestFlow.of(yaml, data.resolve("data")).start()) {
            Flows.until(() -> batches(flow).size() >= 2);
            Files.createFile(end);
            Flows.until(() -> String.join("", batches(flow)).endsWith("d"));

            List<String> batches = batches(flow);
            assertThat(String.join("", batches)).matches("a(b\nc)+d");
            assertThat(batches.subList(0, batches.size() - 1)).allMatch(batch -> batch.endsWith("\n"));
        }
    }

    private static List<String> batches(TestFlow flow) {
        return flow.captured("out").stream().map(Captured::text).toList();
    }

    private static String cause(Outcome outcome) {
        return outcome.flowFiles("failure").get(0).attributes().get("failure.cause");
    }
}
