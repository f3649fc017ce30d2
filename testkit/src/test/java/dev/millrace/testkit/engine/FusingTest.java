package dev.millrace.testkit.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.engine.provenance.StoredEvent;
import dev.millrace.testkit.TestFlow;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random trees of steps give the same data, order, counts and lineage, fused or not. */
final class FusingTest {
    private static final int SEEDS = Boolean.getBoolean("millrace.long") ? 300 : 15;

    @TempDir
    Path folder;

    private long unstoredEvents;

    @Test
    void fusingChangesNothing() {
        for (int seed = 0; seed < SEEDS; seed++) {
            assertThat(run(seed, true)).as("seed %d", seed).isEqualTo(run(seed, false));
        }
        assertThat(unstoredEvents).as("content that fusing kept off the disk").isPositive();
    }

    private Map<String, Object> run(int seed, boolean fused) {
        Random random = new Random(seed);
        int steps = 2 + random.nextInt(5);
        TestFlow flow = TestFlow.of(yaml(random, steps), folder.resolve(seed + "-" + fused))
                .with(Edit.class);
        for (int input = 0; input < 12; input++) {
            flow.enqueue("in", text(random).getBytes(UTF_8), Map.of("input", "" + input));
        }
        Map<String, Object> result = new TreeMap<>();
        try (TestFlow running = (fused ? flow : flow.unfused()).start().awaitIdle()) {
            for (int step = 0; step < steps; step++) {
                // The time in calls is the one figure that may differ.
                result.put(
                        "status " + step, running.status("s" + step).toString().replaceAll("callNanos=\\d+", ""));
                result.put(
                        "captured " + step,
                        running.captured("c" + step).stream()
                                .map(each -> List.of(each.attributes(), each.text(), each.events()))
                                .toList());
                result.put(
                        "failed " + step,
                        running.failed("s" + step).stream()
                                .map(each -> List.of(each.attributes(), each.text(), each.events()))
                                .toList());
            }
            result.put("lineage", lineage(running.events()));
            if (fused) {
                unstoredEvents += running.events().stream()
                        .filter(event -> !event.contentStored())
                        .count();
            }
        }
        return result;
    }

    /** Each step feeds on an earlier one. Its capture takes one relationship, so that the order there is defined. */
    private static String yaml(Random random, int steps) {
        StringBuilder yaml = new StringBuilder("processors:\n  in: {type: Inject}\n");
        for (int step = 0; step < steps; step++) {
            int parent = random.nextInt(4) == 0 ? random.nextInt(step + 1) - 1 : step - 1;
            Edit.Kind kind = Edit.Kind.values()[random.nextInt(Edit.Kind.values().length)];
            yaml.append("  s%d: {type: Edit, kind: %s, repeatable: %b, from: %s}\n"
                    .formatted(step, kind, random.nextInt(5) > 0, parent < 0 ? "in" : "s" + parent));
            yaml.append("  c%d: {type: Capture, from: s%1$d.%s}\n"
                    .formatted(step, step == steps - 1 || random.nextInt(3) == 0 ? "success" : "other"));
        }
        return yaml.toString();
    }

    private static String text(Random random) {
        StringBuilder text = new StringBuilder();
        for (int left = random.nextInt(8); left > 0; left--) {
            text.append("x".repeat(random.nextInt(40)))
                    .append(List.of("\n", "\n", "\r\n", "").get(random.nextInt(4)));
        }
        return text.toString();
    }

    /** Ids differ between runs, so each event is described by the events that led to it. */
    private static List<String> lineage(List<StoredEvent> events) {
        Map<UUID, String> births = new HashMap<>();
        List<String> described = new ArrayList<>();
        for (StoredEvent event : events) {
            String text = List.of(
                            event.type(),
                            event.processor(),
                            event.detail(),
                            event.size(),
                            new TreeMap<>(event.after()),
                            event.parents().stream().map(births::get).toList())
                    .toString();
            described.add(births.computeIfAbsent(event.flowFile(), id -> text) + " " + text);
        }
        return described.stream().sorted().toList();
    }
}
