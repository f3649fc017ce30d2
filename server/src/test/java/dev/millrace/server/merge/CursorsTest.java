package dev.millrace.server.merge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class CursorsTest {
    @Test
    void pagesOfAnySizeListEveryItemOnceAndInOrder() {
        Random random = new Random(8);
        for (int round = 0; round < 200; round++) {
            Map<String, List<Integer>> nodes =
                    Map.of("a", new ArrayList<>(), "b", new ArrayList<>(), "c", new ArrayList<>());
            List<Integer> all = IntStream.range(0, random.nextInt(30)).boxed().toList();
            all.forEach(item -> nodes.get("aabc".substring(random.nextInt(4)).substring(0, 1))
                    .add(item));
            int limit = 1 + random.nextInt(8);

            List<Integer> listed = new ArrayList<>();
            String next = null;
            do {
                Cursors cursors = new Cursors(next);
                Map<String, Cursors.Part<Integer>> pages = new HashMap<>();
                nodes.keySet().stream()
                        .filter(cursors::includes)
                        .forEach(node -> pages.put(node, page(nodes.get(node), cursors.placeOf(node), limit)));
                Cursors.Part<Integer> page =
                        cursors.merge(pages, Integer::compare, limit, (items, taken) -> "" + items.get(taken));
                assertThat(page.items()).hasSizeLessThanOrEqualTo(limit);
                listed.addAll(page.items());
                next = page.next();
            } while (next != null);
            assertThat(listed).isEqualTo(all);
        }
    }

    @Test
    void refusesAPlaceThatNamesNoNode() {
        assertThatThrownBy(() -> new Cursors("12-0")).hasMessageContaining("not at '12-0'");
    }

    private static Cursors.Part<Integer> page(List<Integer> items, String start, int limit) {
        List<Integer> rest = items.stream()
                .filter(item -> start == null || item >= Integer.parseInt(start))
                .toList();
        return rest.size() <= limit
                ? new Cursors.Part<>(rest, null)
                : new Cursors.Part<>(rest.subList(0, limit), "" + rest.get(limit));
    }
}
