package dev.millrace.engine.provenance;

import dev.millrace.api.Content;
import dev.millrace.engine.content.ContentStore;
import dev.millrace.engine.provenance.EventDetails.Availability;
import dev.millrace.flow.plan.Plan;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/**
 * Answers questions about the history of FlowFiles. An answer covers every commit that was durable when it was asked for.
 * A question that has none is refused with a {@link ProvenanceException}.
 */
public final class Provenance {
    private final ProvenanceStore store;
    private final ContentStore content;
    private final Plan plan;

    /** The two sides of an event. */
    public enum EventSide {
        INPUT,
        OUTPUT
    }

    /** The content on one side of an event, with the attributes that it had there. It may expire while it is read. */
    public record Kept(Content content, Map<String, String> attributes) {}

    Provenance(ProvenanceStore store, ContentStore content, Plan plan) {
        this.store = store;
        this.content = content;
        this.plan = plan;
    }

    public EventPage search(EventQuery query) {
        return Search.page(store.events(), query);
    }

    public EventDetails details(String event) {
        Inspection inspection = store.inspect(event);
        boolean replayable = true;
        String replay;
        try {
            replay = new Replay(inspection, plan).describe();
        } catch (ProvenanceException refusal) {
            replayable = false;
            replay = String.valueOf(refusal.getMessage());
        }
        return new EventDetails(
                inspection.recorded().event(),
                inspection.input(),
                inspection.output(),
                inspection.storedInput().map(Recorded::event).orElse(null),
                replayable,
                replay);
    }

    public Kept content(String event, EventSide side) {
        Inspection inspection = store.inspect(event);
        boolean input = side == EventSide.INPUT;
        EventDetails.Side state = input ? inspection.input() : inspection.output();
        return (input ? inspection.arrival() : Optional.of(inspection.recorded()))
                .filter(each -> state.availability() == Availability.AVAILABLE)
                .flatMap(each -> each.content(content)
                        .map(slices -> new Kept(slices, each.event().after())))
                .orElseThrow(() -> ProvenanceException.unavailable(state, inspection));
    }

    public Lineage lineage(UUID flowFile) {
        return Lineages.of(store.events(), flowFile);
    }

    public Sources sourcesOf(UUID flowFile) {
        return Upstream.ofFlowFile(store.events(), content, flowFile);
    }

    /** The sources of all that was sent to a file, a folder, a table or a topic. */
    public Sources sourcesOf(String written) {
        return Upstream.ofFile(store.events(), content, written);
    }

    public Destinations destinationsOf(String file) {
        return Downstream.of(store.events(), file);
    }
}
