package dev.millrace.engine.run;

import dev.millrace.engine.cluster.Crossing;
import dev.millrace.engine.provenance.Event;
import dev.millrace.engine.store.Item;
import dev.millrace.flow.plan.ConnectionPlan;
import java.util.List;

/** A connection of the running flow, with its crossing. */
record Way(ConnectionPlan plan, Link link, Node from, Node to, Crossing crossing) {
    /** What provenance gives as the other end. */
    static final String ADDRESS = Event.CROSSING;

    Event sent(Item item) {
        return new Event(Event.Type.SEND, plan.from(), item, item.attributes(), List.of(), ADDRESS);
    }
}
