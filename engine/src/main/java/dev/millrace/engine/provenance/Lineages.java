package dev.millrace.engine.provenance;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Predicate;

/** Draws the graph around one FlowFile. */
final class Lineages {
    private Lineages() {}

    static Lineage of(Events events, UUID flowFile) {
        NavigableMap<EventId, Recorded> found = new TreeMap<>();
        boolean toTheRoots = Trail.back(events, List.of(flowFile), Long.MAX_VALUE, collectingInto(found));
        long birth = found.values().stream()
                .filter(each -> each.flowFile().equals(flowFile))
                .findFirst()
                .orElseThrow(() -> ProvenanceException.unknown(flowFile))
                .id()
                .commit();
        boolean toTheEnds = Trail.on(events, List.of(flowFile), birth, collectingInto(found));
        List<StoredEvent> all = found.values().stream().map(Recorded::event).toList();
        return Lineage.of(all, toTheRoots && toTheEnds);
    }

    private static Predicate<Recorded> collectingInto(Map<EventId, Recorded> found) {
        int most = found.size() + Lineage.MOST_EVENTS;
        return each -> {
            if (found.size() < most) {
                found.put(each.id(), each);
            }
            return found.containsKey(each.id());
        };
    }

    static List<Lineage.Edge> edges(List<StoredEvent> events) {
        Map<UUID, StoredEvent> latest = new HashMap<>();
        // A child hangs on its parent's last event in life, or on the first if that was recorded after the child's.
        Map<UUID, StoredEvent> branch = new HashMap<>();
        events.forEach(event -> branch.putIfAbsent(event.flowFile(), event));
        List<Lineage.Edge> edges = new ArrayList<>();
        for (StoredEvent event : events) {
            StoredEvent previous = latest.put(event.flowFile(), event);
            if (previous != null) {
                edges.add(new Lineage.Edge(previous.id(), event.id()));
            }
            for (UUID parent : event.parents()) {
                StoredEvent from = branch.get(parent);
                if (from != null) {
                    edges.add(new Lineage.Edge(from.id(), event.id()));
                }
            }
            if (event.type() != Event.Type.DROP) {
                branch.put(event.flowFile(), event);
            }
        }
        return edges;
    }
}
