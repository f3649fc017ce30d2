package dev.millrace.engine.cluster;

import java.util.List;
import java.util.Map;

/** A running flow, as its cluster sees it. No method waits, and any thread may call them. */
public interface Host {
    /** How much a node wants to run a source. */
    enum Bid {
        WILLING,
        /** It has positions from its time alone, and no other node must begin without them. */
        INSISTS
    }

    /** The run-once sources that this node can run now, by path. */
    Map<String, Bid> bids();

    /** The same list for as long as the flow is unchanged. */
    List<Crossing> crossings();

    /** Whether the node is handing over its work, or stopping, and so takes no more. */
    boolean isLeaving();

    /** Hears that the placement may have changed. */
    void changed();
}
