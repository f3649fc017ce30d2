package dev.millrace.engine.run;

import dev.millrace.api.Content;
import dev.millrace.api.ContentWriter;
import dev.millrace.api.FlowFile;
import dev.millrace.api.LineBlock;
import dev.millrace.api.Workspace;
import dev.millrace.engine.provenance.Event;
import dev.millrace.engine.run.ProcessorStatus.Volume;
import dev.millrace.engine.store.Item;
import dev.millrace.engine.store.QueueName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;

/**
 * What one processor does within a unit of work. It collects where FlowFiles are routed, and at the end turns that into
 * queue entries, provenance and counts.
 */
abstract class ProcessorWorkspace implements Workspace {
    final Node node;
    final Work work;
    final List<Routed> routed = new ArrayList<>();
    final Fates fates = new Fates();
    private final Map<UUID, Known> known = new HashMap<>();
    private final Set<UUID> placed = new HashSet<>();
    private final Map<String, Long> counters = new HashMap<>();
    private final long bytesMadeBefore;

    record Routed(Item item, String relationship) {}

    /**
     * How a FlowFile came into this processor's hands.
     *
     * @param first the version that it arrived as, or the parent that it was made from
     * @param birth how it was made, or ROUTE if it was input
     */
    private record Known(Item first, Event.Type birth, List<UUID> parents) {}

    ProcessorWorkspace(Node node, Work work) {
        this.node = node;
        this.work = work;
        this.bytesMadeBefore = work.commit.scratch().bytesMade();
    }

    /** Passes a FlowFile to a connection. */
    abstract void deliver(Link link, Item item);

    @Override
    public ContentWriter write() {
        return work.commit.scratch().write();
    }

    @Override
    public LineBlock writeLines(Map<String, String> attributes) {
        return work.commit.scratch().writeLines(attributes);
    }

    @Override
    public Content content(byte[] bytes) {
        return work.commit.scratch().content(bytes);
    }

    @Override
    public FlowFile fork(FlowFile parent, Content content) {
        Item child = ((Item) parent).child(work.ids.next(), work.nowMillis(), content);
        // A parent made here may never be routed, and the lineage must not end at it.
        Known ancestry = known.get(parent.id());
        List<UUID> parents =
                ancestry != null && ancestry.birth() == Event.Type.FORK ? ancestry.parents() : List.of(parent.id());
        born(child, (Item) parent, Event.Type.FORK, parents);
        return child;
    }

    @Override
    public void route(FlowFile flowFile, String relationship) {
        requireRelationship(relationship);
        routed.add(new Routed(own(flowFile), relationship));
    }

    @Override
    public void count(String counter, long amount) {
        counters.merge(counter, amount, Long::sum);
    }

    final void requireRelationship(String relationship) {
        if (!node.plan.relationships().contains(relationship)) {
            throw new IllegalArgumentException(node.plan.type().getSimpleName() + " has no relationship '"
                    + relationship + "'. It has " + String.join(", ", node.plan.relationships()) + ".");
        }
    }

    final Item own(FlowFile flowFile) {
        if (!known.containsKey(flowFile.id())) {
            throw new IllegalArgumentException("FlowFile " + flowFile.id() + " was not taken or made here.");
        }
        return (Item) flowFile;
    }

    final void arrived(Item input) {
        known.put(input.id(), new Known(input, Event.Type.ROUTE, List.of()));
        fates.arrived(input);
    }

    final void born(Item item, Item from, Event.Type how, List<UUID> parents) {
        known.put(item.id(), new Known(from, how, parents));
        parents.forEach(fates::accountFor);
    }

    final void countInput(QueueName from, Item input) {
        work.tally(node).in.merge(from, new Volume(1, input.content().size()), Volume::plus);
    }

    /** Forgets what was routed and counted so far. */
    final void discard() {
        routed.clear();
        counters.clear();
        fates.discard();
    }

    /** Whether the FlowFile has been given a place in {@link #settle()} or {@link #recordChange}. */
    final boolean isPlaced(UUID id) {
        return placed.contains(id);
    }

    /** Sends every routed FlowFile on its way. */
    final void settle() {
        Tally tally = work.tally(node);
        counters.forEach(tally::count);
        fates.countReads(tally);
        tally.writtenBytes += work.commit.scratch().bytesMade() - bytesMadeBefore;
        for (Routed each : routed) {
            String relationship = each.relationship();
            List<Link> links = node.outputs.getOrDefault(relationship, List.of());
            Item item = recordChange(each.item(), relationship);
            tally.out.merge(relationship, new Volume(1, item.content().size()), Volume::plus);
            if (relationship.equals(FAILURE) || node.plan.kept().contains(relationship)) {
                tally.failed++;
                tally.lastCause = item.attributes().getOrDefault(FAILURE_CAUSE, "");
            }
            node.shared.taps.offer(node, relationship, item, work);
            if (!links.isEmpty()) {
                send(links.get(0), item, relationship);
                links.subList(1, links.size())
                        .forEach(link -> send(link, recordChange(item, relationship), relationship));
            } else if (node.plan.kept().contains(relationship)) {
                keep(item, relationship);
            } else {
                fates.ended(each.item());
                if (relationship.equals(FAILURE)) {
                    tally.count("failures dropped", 1);
                }
                record(Event.Type.DROP, item, relationship);
            }
        }
    }

    /** Records what became of a FlowFile. One that already has a place goes on as a clone, which is returned. */
    final Item recordChange(Item item, String detail) {
        if (!placed.add(item.id())) {
            Item clone = item.child(work.ids.next(), work.nowMillis(), item.content());
            work.record(new Event(
                    Event.Type.CLONE, node.plan.path(), clone, item.attributes(), List.of(item.id()), detail));
            return clone;
        }
        Known history = Objects.requireNonNull(known.get(item.id()));
        Item first = history.first();
        Event.Type type = history.birth();
        if (type == Event.Type.ROUTE && !item.content().equals(first.content())) {
            type = Event.Type.CONTENT_MODIFIED;
        } else if (type == Event.Type.ROUTE && !item.attributes().equals(first.attributes())) {
            type = Event.Type.ATTRIBUTES_MODIFIED;
        }
        work.record(new Event(type, node.plan.path(), item, first.attributes(), history.parents(), detail));
        return item;
    }

    final void record(Event.Type type, Item item, String detail) {
        work.record(new Event(type, node.plan.path(), item, item.attributes(), List.of(), detail));
    }

    /** A failure that leads straight back waits out the penalty, or it would fail again and again without a pause. */
    private void send(Link link, Item item, String relationship) {
        if (link.loopsBack
                && link.takers.stream().anyMatch(taker -> taker.node() == node)
                && node.plan.isFailure(relationship)) {
            work.penalize(link.queue.name(), item, 0, node.plan.penalty());
        } else {
            deliver(link, item);
        }
    }

    private void keep(Item item, String relationship) {
        boolean explained = item.attributes().containsKey(FAILURE_CAUSE);
        work.commit.add(
                node.failures, explained ? item : item.with(Map.of(FAILURE_CAUSE, "Routed to " + relationship + ".")));
    }
}
