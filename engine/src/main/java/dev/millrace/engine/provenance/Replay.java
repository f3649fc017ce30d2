package dev.millrace.engine.provenance;

import dev.millrace.api.DataException;
import dev.millrace.engine.content.Slices;
import dev.millrace.engine.provenance.EventDetails.Availability;
import dev.millrace.engine.provenance.ProvenanceException.Kind;
import dev.millrace.engine.store.Attributes;
import dev.millrace.engine.store.Commit;
import dev.millrace.engine.store.Item;
import dev.millrace.engine.store.QueueName;
import dev.millrace.engine.store.Repository;
import dev.millrace.flow.plan.ConnectionPlan;
import dev.millrace.flow.plan.Plan;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * Gives a processor its input of an event once more. Where there was no input, as at a source, the output goes down its
 * connections again. The content is copied, since the archive may delete the original at any time.
 */
final class Replay {
    private static final long HEAP_BUDGET = 2 << 20;

    private final Inspection inspection;
    private final Recorded original;
    private final Map<QueueName, String> targets = new LinkedHashMap<>();

    /** @throws ProvenanceException if the event cannot be replayed in this flow */
    Replay(Inspection inspection, Plan plan) {
        this.inspection = inspection;
        this.original = inspection.arrival().orElse(inspection.recorded());
        EventDetails.Side side = inspection.hasInput() ? inspection.input() : inspection.output();
        if (side.availability() != Availability.AVAILABLE) {
            throw ProvenanceException.unavailable(side, inspection);
        }
        String processor = inspection.recorded().event().processor();
        List<ConnectionPlan> ways = inspection.hasInput()
                ? plan.connections().stream()
                        .filter(way -> way.to().equals(processor))
                        .sorted(Comparator.comparing(
                                way -> !way.from().equals(original.event().processor())))
                        .limit(1)
                        .toList()
                : plan.connections().stream()
                        .filter(way -> way.from().equals(processor)
                                && way.relationship().equals(inspection.relationship()))
                        .toList();
        ways.forEach(way -> targets.putIfAbsent(QueueName.of(way), way.to()));
        if (targets.isEmpty()) {
            throw new ProvenanceException(
                    Kind.IMPOSSIBLE,
                    inspection.hasInput()
                            ? "The flow has no connection to '" + processor + "' any more."
                            : "No connection takes this output of '" + processor + "'.");
        }
    }

    String describe() {
        return "A copy of the " + (inspection.hasInput() ? "input" : "output") + " goes to "
                + targets.values().stream().map(path -> "'" + path + "'").collect(Collectors.joining(" and ")) + ".";
    }

    Replayed run(Repository repository, Instant now) {
        Commit commit = repository.begin(HEAP_BUDGET);
        List<Replayed.Copy> copies = new ArrayList<>();
        try {
            Slices copy =
                    commit.scratch().copy(original.content(repository.content()).orElseThrow());
            Map<String, String> attributes = Attributes.copyOf(original.event().after());
            List<UUID> parent = List.of(original.flowFile());
            String detail = "event " + inspection.recorded().id();
            List<Event> events = new ArrayList<>();
            targets.forEach((queue, processor) -> {
                UUID id = UUID.randomUUID();
                Item item = new Item(id, id, now.toEpochMilli(), now.toEpochMilli(), attributes, copy);
                commit.add(queue, item);
                events.add(new Event(Event.Type.REPLAY, processor, item, attributes, parent, detail));
                copies.add(new Replayed.Copy(id, processor));
            });
            commit.provenance(EventCodec.encode(now, events, commit.prepare()));
            repository.submit(commit);
        } catch (DataException e) {
            repository.rollback(commit);
            throw new ProvenanceException(Kind.EXPIRED, "The content has just been deleted, or is damaged.");
        } catch (RuntimeException e) {
            repository.rollback(commit);
            throw e;
        }
        repository.awaitDurable();
        return new Replayed(copies);
    }
}
