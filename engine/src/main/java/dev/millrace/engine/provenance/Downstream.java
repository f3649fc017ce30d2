package dev.millrace.engine.provenance;

import dev.millrace.engine.provenance.Destinations.Destination;
import dev.millrace.engine.provenance.Destinations.Fate;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;

/** Answers where a file's rows went. */
final class Downstream {
    private static final int MOST_FLOW_FILES = 100_000;

    private final Map<Place, Destination> totals = new LinkedHashMap<>();

    /** What has become of each FlowFile so far, unless that is told by a send or by its children. */
    private final Map<UUID, Destination> ends = new LinkedHashMap<>();

    private final Set<UUID> livingOn = new HashSet<>();
    private final Set<Sending> sendings = new HashSet<>();

    private record Place(Fate fate, String processor, String place) {}

    private record Sending(UUID flowFile, String processor, String address) {}

    private Downstream() {}

    static Destinations of(Events events, String file) {
        Set<String> read = new TreeSet<>();
        Set<UUID> blocks = new HashSet<>();
        long[] oldest = {Long.MAX_VALUE};
        boolean all = Search.visit(events, EventQuery.ALL.ofFile(file).ofType(Event.Type.RECEIVE), each -> {
            oldest[0] = each.id().commit();
            read.add(each.event().detail());
            blocks.add(each.flowFile());
            return blocks.size() < MOST_FLOW_FILES;
        });
        Downstream downstream = new Downstream();
        boolean toThePresent = Trail.on(events, blocks, oldest[0], downstream::note);
        // Short of the present, a FlowFile that seems to wait may have gone on.
        downstream.ends.forEach((id, end) -> {
            if (end.fate() == Fate.WAITING ? toThePresent : !downstream.livingOn.contains(id)) {
                downstream.count(end);
            }
        });
        return new Destinations(List.copyOf(read), List.copyOf(downstream.totals.values()), all && toThePresent);
    }

    private boolean note(Recorded each) {
        StoredEvent event = each.event();
        if (!each.is(Event.Type.REPLAY)) {
            livingOn.addAll(event.parents());
        }
        if (each.is(Event.Type.SEND)) {
            livingOn.add(event.flowFile());
            if (sendings.add(new Sending(event.flowFile(), event.processor(), event.detail()))) {
                count(one(Fate.SENT, event));
            }
        } else if (!each.is(Event.Type.RECEIVE)) {
            ends.put(event.flowFile(), one(each.is(Event.Type.DROP) ? Fate.DROPPED : Fate.WAITING, event));
        }
        return ends.size() < MOST_FLOW_FILES && livingOn.size() < 2 * MOST_FLOW_FILES;
    }

    private void count(Destination more) {
        totals.merge(
                new Place(more.fate(), more.processor(), more.place()),
                more,
                (sum, next) -> new Destination(
                        sum.fate(),
                        sum.processor(),
                        sum.place(),
                        sum.flowFiles() + next.flowFiles(),
                        sum.bytes() + next.bytes(),
                        sum.event()));
    }

    private static Destination one(Fate fate, StoredEvent event) {
        return new Destination(fate, event.processor(), event.detail(), 1, event.size(), event.id());
    }
}
