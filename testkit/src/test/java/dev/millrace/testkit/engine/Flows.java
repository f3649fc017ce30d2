package dev.millrace.testkit.engine;

import static org.awaitility.Awaitility.await;

import dev.millrace.testkit.Captured;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;

/** What the tests of running flows have in common. */
final class Flows {
    private Flows() {}

    static String yaml(String processors) {
        return "processors:\n" + processors.indent(2);
    }

    static void until(Callable<Boolean> condition) {
        await().pollInterval(Duration.ofMillis(10))
                .atMost(Duration.ofMinutes(2))
                .until(condition);
    }

    static List<String> lines(List<Captured> flowFiles) {
        return flowFiles.stream().flatMap(each -> each.lines().stream()).toList();
    }

    static List<String> upTo(int count) {
        return IntStream.range(0, count).mapToObj(String::valueOf).toList();
    }
}
