package dev.millrace.server.merge;

import dev.millrace.engine.provenance.Destinations;
import dev.millrace.engine.provenance.Destinations.Destination;
import dev.millrace.engine.provenance.Event;
import dev.millrace.engine.provenance.EventDetails;
import dev.millrace.engine.provenance.Sources;
import dev.millrace.engine.provenance.Sources.Source;
import dev.millrace.engine.provenance.StoredEvent;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * The provenance of several nodes as one history. A FlowFile that crosses a balanced connection keeps its id, and leaves
 * a send on one node and a receipt on another.
 */
public final class Trails {
    private Trails() {}

    public static StoredEvent signed(String node, StoredEvent event) {
        return new StoredEvent(
                Signed.by(node, event.id()),
                event.time(),
                event.type(),
                event.processor(),
                event.flowFile(),
                event.origin(),
                event.parents(),
                event.detail(),
                event.before(),
                event.after(),
                event.size(),
                event.contentStored(),
                event.span());
    }

    public static List<StoredEvent> signed(String node, List<StoredEvent> events) {
        return events.stream().map(event -> signed(node, event)).toList();
    }

    public static EventDetails signed(String node, EventDetails details) {
        StoredEvent stored = details.storedInput();
        return new EventDetails(
                signed(node, details.event()),
                details.input(),
                details.output(),
                stored == null ? null : signed(node, stored),
                details.replayable(),
                details.replay());
    }

    public static Sources signed(String node, Sources found) {
        return new Sources(
                found.sources().stream()
                        .map(each -> new Source(
                                each.address(),
                                each.offset(),
                                each.length(),
                                each.processor(),
                                each.time(),
                                Signed.by(node, each.event())))
                        .toList(),
                found.complete());
    }

    public static Destinations signed(String node, Destinations found) {
        return new Destinations(
                found.read(),
                found.destinations().stream()
                        .map(each -> new Destination(
                                each.fate(),
                                each.processor(),
                                each.place(),
                                each.flowFiles(),
                                each.bytes(),
                                Signed.by(node, each.event())))
                        .toList(),
                found.complete());
    }

    public static Destinations destinations(List<Destinations> nodes) {
        return new Destinations(
                Merged.all(nodes, Destinations::read)
                        .filter(address -> !address.equals(Event.CROSSING))
                        .distinct()
                        .sorted()
                        .toList(),
                Merged.byKey(
                        nodes,
                        Destinations::destinations,
                        each -> List.of(each.fate(), each.processor(), each.place()),
                        (one, other) -> new Destination(
                                one.fate(),
                                one.processor(),
                                one.place(),
                                one.flowFiles() + other.flowFiles(),
                                one.bytes() + other.bytes(),
                                one.event())),
                nodes.stream().allMatch(Destinations::complete));
    }

    /** The events of a FlowFile, its ancestors and its descendants, oldest first. */
    public static List<StoredEvent> family(UUID flowFile, Collection<StoredEvent> events) {
        Map<UUID, List<UUID>> parents = new HashMap<>();
        Map<UUID, List<UUID>> children = new HashMap<>();
        for (StoredEvent event : events) {
            for (UUID parent : event.parents()) {
                parents.computeIfAbsent(event.flowFile(), id -> new ArrayList<>())
                        .add(parent);
                children.computeIfAbsent(parent, id -> new ArrayList<>()).add(event.flowFile());
            }
        }
        Set<UUID> family = reached(flowFile, parents);
        family.addAll(reached(flowFile, children));
        return events.stream()
                .filter(event -> family.contains(event.flowFile()))
                .sorted(Comparator.comparing(StoredEvent::time))
                .toList();
    }

    /** The FlowFiles that these events show on one side of a crossing. */
    public static Set<UUID> crossed(Collection<StoredEvent> events, Event.Type side) {
        return events.stream()
                .filter(event -> event.type() == side && event.detail().equals(Event.CROSSING))
                .map(StoredEvent::flowFile)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private static Set<UUID> reached(UUID start, Map<UUID, List<UUID>> links) {
        Set<UUID> reached = new HashSet<>(Set.of(start));
        Deque<UUID> open = new ArrayDeque<>(reached);
        while (!open.isEmpty()) {
            links.getOrDefault(open.remove(), List.of()).stream()
                    .filter(reached::add)
                    .forEach(open::add);
        }
        return reached;
    }
}
