package dev.millrace.server.merge;

import dev.millrace.server.http.ApiException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Where a listing of all nodes goes on: a signed place for each node that has more, with commas between. An empty place
 * is the start of that node's list.
 */
public final class Cursors {
    private final Optional<Map<String, String>> places;

    /** One node's page. */
    public record Part<T>(List<T> items, @Nullable String next) {}

    /** Null is the first page. */
    public Cursors(@Nullable String text) {
        this.places = Optional.ofNullable(text).map(given -> {
            Map<String, String> byNode = new HashMap<>();
            for (String each : given.split(",", -1)) {
                byNode.put(
                        Signed.node(each)
                                .orElseThrow(() -> ApiException.badRequest(
                                        "A page starts at the 'next' of the page before, and not at '" + given + "'.")),
                        Signed.local(each));
            }
            return byNode;
        });
    }

    /** Whether a node has more to list. */
    public boolean includes(String node) {
        return places.map(byNode -> byNode.containsKey(node)).orElse(true);
    }

    /** Null is the start. */
    public @Nullable String placeOf(String node) {
        return places.map(byNode -> byNode.get(node))
                .filter(place -> !place.isEmpty())
                .orElse(null);
    }

    /**
     * Interleaves the nodes' pages, each of which keeps its own order.
     *
     * @param resume gives the place at which a page goes on after so many of its items, at least one and not all
     */
    public <T> Part<T> merge(
            Map<String, Part<T>> pages, Comparator<T> order, int limit, BiFunction<List<T>, Integer, String> resume) {
        Map<String, Deque<T>> left = new TreeMap<>();
        pages.forEach((node, page) -> left.put(node, new ArrayDeque<>(page.items())));
        List<T> items = new ArrayList<>();
        while (items.size() < limit) {
            Optional<Deque<T>> first = left.values().stream()
                    .filter(rest -> !rest.isEmpty())
                    .min(Comparator.comparing(Deque::getFirst, order));
            if (first.isEmpty()) {
                break;
            }
            items.add(first.get().removeFirst());
        }
        List<String> next = new ArrayList<>();
        left.forEach((node, rest) -> {
            Part<T> page = Objects.requireNonNull(pages.get(node));
            int taken = page.items().size() - rest.size();
            String place = rest.isEmpty()
                    ? page.next()
                    : taken == 0 ? Objects.requireNonNullElse(placeOf(node), "") : resume.apply(page.items(), taken);
            if (place != null) {
                next.add(Signed.by(node, Signed.local(place)));
            }
        });
        return new Part<>(items, next.isEmpty() ? null : String.join(",", next));
    }
}
