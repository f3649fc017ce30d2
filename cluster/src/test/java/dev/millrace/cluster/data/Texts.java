package dev.millrace.cluster.data;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.cluster.data.Fixtures.Written;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** The texts that the fixtures make and write. */
final class Texts {
    private Texts() {}

    static List<String> numbers(String source, int count) {
        return IntStream.range(0, count)
                .mapToObj(number -> source + " " + number)
                .toList();
    }

    static List<String> texts(Nodes nodes) {
        return nodes.world.written().stream().map(Written::text).toList();
    }

    /** Fails with the texts that came too often or too seldom, and by how much. */
    static void assertSame(List<String> actual, List<String> expected) {
        Map<String, Integer> surplus = new TreeMap<>();
        actual.forEach(text -> surplus.merge(text, 1, Integer::sum));
        expected.forEach(text -> surplus.merge(text, -1, Integer::sum));
        assertThat(surplus.entrySet().stream()
                        .filter(each -> each.getValue() != 0)
                        .limit(20))
                .isEmpty();
    }
}
