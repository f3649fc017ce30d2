package dev.millrace.engine.provenance;

import dev.millrace.engine.content.ContentStore;
import dev.millrace.engine.content.Slices;
import dev.millrace.engine.provenance.EventDetails.Availability;
import dev.millrace.engine.provenance.EventDetails.Side;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One event with its two sides. An event records only its result, so its input is the result of an earlier one. */
final class Inspection {
    private final Events events;
    private final ContentStore content;
    private final Recorded recorded;

    /** The FlowFile whose earlier events lead to the input. */
    private UUID subject;

    private @Nullable Recorded arrival;

    /** The event in which the processor made the FlowFile from nothing, or from many. */
    private @Nullable Recorded beginning;

    Inspection(Events events, ContentStore content, Recorded recorded) {
        this.events = events;
        this.content = content;
        this.recorded = recorded;
        this.subject = recorded.flowFile();
        var unused = Trail.back(events, List.of(subject), recorded.id().commit(), this::stepBack);
    }

    Recorded recorded() {
        return recorded;
    }

    /** The event that gave the processor its input, unless there was no one input or that event has expired. */
    Optional<Recorded> arrival() {
        return Optional.ofNullable(arrival);
    }

    boolean hasInput() {
        return beginning == null;
    }

    /** The relationship by which a FlowFile that had no input left. */
    String relationship() {
        return beginning == null
                ? ""
                : (recorded.isPlacing() ? recorded : beginning).event().detail();
    }

    Side input() {
        if (beginning != null) {
            String why = beginning.is(Event.Type.JOIN)
                    ? "It was merged from several FlowFiles, which its lineage shows."
                    : "The FlowFile began here.";
            return new Side(Availability.NONE, 0, why);
        }
        return arrival == null
                ? new Side(Availability.EXPIRED, 0, "The event that brought the FlowFile here has expired.")
                : side(arrival);
    }

    Side output() {
        return side(recorded);
    }

    Optional<Slices> contentOf(Recorded event) {
        return event.content(content).filter(Slices::isPresent);
    }

    /** If a side was never stored: the nearest event, from this one up its chain, whose input was. */
    Optional<Recorded> storedInput() {
        if (recorded.event().contentStored()
                && (arrival == null || arrival.event().contentStored())) {
            return Optional.empty();
        }
        Inspection step = this;
        while (step.arrival != null && !step.arrival.event().contentStored()) {
            step = new Inspection(events, content, step.arrival);
        }
        return step.arrival == null ? Optional.empty() : Optional.of(step.recorded);
    }

    /** Passes over what the processor itself did in the event's commit, and says whether to go further back. */
    private boolean stepBack(Recorded each) {
        if (!each.flowFile().equals(subject) || !each.isPlacing()) {
            return true;
        }
        boolean here = each.id().commit() == recorded.id().commit()
                && each.event().processor().equals(recorded.event().processor());
        if (!here && recorded.id().isBefore(each.id())) {
            return true;
        }
        if (!here || each.is(Event.Type.REPLAY)) {
            arrival = each;
        } else if (each.is(Event.Type.CREATE) || each.is(Event.Type.JOIN)) {
            beginning = each;
        } else if (each.isBirth()) {
            subject = each.event().parents().get(0);
        }
        return arrival == null && beginning == null;
    }

    private Side side(Recorded event) {
        long size = event.event().size();
        if (!event.event().contentStored()) {
            return new Side(
                    Availability.FUSED,
                    size,
                    "This content was never stored: it went straight from '"
                            + event.event().processor() + "' to a fused step, or was dropped there.");
        }
        return contentOf(event).isPresent()
                ? new Side(Availability.AVAILABLE, size, "")
                : new Side(
                        Availability.EXPIRED,
                        size,
                        "This content has been deleted. 'storage.archive' says how much is kept.");
    }
}
