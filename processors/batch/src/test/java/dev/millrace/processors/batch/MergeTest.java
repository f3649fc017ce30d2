package dev.millrace.processors.batch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.millrace.testkit.Captured;
import dev.millrace.testkit.Harness;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.TestFlow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What goes beyond NiFi. The comparison in {@code bench} covers what the two have in common. */
final class MergeTest {
    @TempDir
    Path data;

    @Test
    void crashesAtAnyPointLoseAndRepeatNothing() {
        String yaml = """
                processors:
                  in: {type: Inject}
                  merge: {type: MergeContent, from: in, min-count: 7, max-count: 7, group-by: k}
                  out: {type: Capture, from: merge.merged}
                """;
        Random random = new Random(11);
        List<String> sent = new ArrayList<>();
        for (int round = 0; round < (Boolean.getBoolean("millrace.long") ? 100 : 4); round++) {
            TestFlow flow = TestFlow.of(yaml, data).start();
            for (int left = 1 + random.nextInt(20); left > 0; left--) {
                String key = "k" + random.nextInt(2);
                sent.add(key + " " + sent.size());
                flow.enqueue("in", (sent.get(sent.size() - 1) + "\n").getBytes(UTF_8), Map.of("k", key));
            }
            flow.crash();
        }

        List<Captured> merged = TestFlow.of(yaml, data).batch().captured("out");

        for (String key : List.of("k0", "k1")) {
            List<Captured> group = merged.stream()
                    .filter(each -> key.equals(each.attributes().get("k")))
                    .toList();
            assertThat(group.stream().flatMap(each -> each.lines().stream()))
                    .containsExactlyElementsOf(
                            sent.stream().filter(line -> line.startsWith(key)).toList());
            assertThat(group.subList(0, group.size() - 1))
                    .allSatisfy(full -> assertThat(full.lines()).hasSize(7));
        }
    }

    @Test
    void aBinKeepsItsAgeOverARestart() {
        String yaml = """
                processors:
                  in: {type: Inject}
                  merge: {type: MergeContent, from: in, min-count: 2, max-age: 1h, group-by: k}
                  out: {type: Capture, from: merge.merged}
                """;
        try (TestFlow flow = TestFlow.of(yaml, data).start()) {
            flow.enqueue("in", "old".getBytes(UTF_8), Map.of("k", "alone"))
                    .enqueue("in", "a")
                    .enqueue("in", "b");
            awaitMerged(flow, 1);
        }

        try (TestFlow flow = TestFlow.of(yaml, data)
                .clock(Clock.offset(Clock.systemUTC(), Duration.ofHours(2)))
                .start()) {
            assertThat(awaitMerged(flow, 2).get(1).attributes())
                    .containsEntry("k", "alone")
                    .containsEntry("merge.reason", "TIMEOUT");
        }
    }

    @Test
    void aBinGathersMoreThanItsQueueAllows() {
        try (TestFlow flow = TestFlow.of("""
                processors:
                  in: {type: Inject}
                  step: {type: CompressContent, from: in}
                  merge: {type: MergeContent, from: {processor: step, max-count: 2}, min-count: 10}
                  back: {type: CompressContent, from: merge.merged, mode: decompress}
                  out: {type: Capture, from: back}
                """, data).start()) {
            IntStream.range(0, 10).forEach(number -> flow.enqueue("in", "" + number));

            assertThat(awaitMerged(flow, 1).get(0).text()).isEqualTo("0123456789");
        }
    }

    @Test
    void aBadRecordFailsItsOwnFlowFileAndFragmentsGetAllFields() {
        Harness harness = Harness.of(
                MergeRecord.class, "{reader: {type: JSONReader}, writer: {type: CSVWriter}, strategy: defragment}");
        List<String> parts = List.of("{\"a\": 1}", "{\"a\": ", "{\"b\": 2}");
        for (int index = 0; index < parts.size(); index++) {
            harness.enqueue(
                    parts.get(index),
                    Map.of("fragment.identifier", "x", "fragment.count", "2", "fragment.index", "" + index));
        }

        Outcome outcome = harness.run();

        assertThat(outcome.texts("merged")).containsExactly("a,b\n1,\n,2\n");
        assertThat(outcome.texts("failure")).containsExactly("{\"a\": ");
    }

    @Test
    void delimitersComeFromFixedFilesOnly() throws IOException {
        Path comma = Files.writeString(data.resolve("comma"), ",");

        assertThat(Harness.of(MergeContent.class, "{from-files: true, separator: " + comma + "}")
                        .enqueue("a")
                        .enqueue("b")
                        .run()
                        .texts("merged"))
                .containsExactly("a,b");
        assertThat(Harness.check(MergeContent.class, "{from-files: true, header: '${name}'}"))
                .singleElement()
                .asString()
                .contains("An attribute must not choose the file");
    }

    private static List<Captured> awaitMerged(TestFlow flow, int count) {
        return await().pollInterval(Duration.ofMillis(20))
                .atMost(Duration.ofMinutes(1))
                .until(() -> flow.captured("out"), merged -> merged.size() >= count);
    }
}
