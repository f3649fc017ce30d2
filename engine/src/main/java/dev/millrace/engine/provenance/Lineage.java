package dev.millrace.engine.provenance;

import java.util.List;

/**
 * A FlowFile's events with those of its ancestors and descendants, oldest first.
 *
 * @param edges from each event to the next one of its FlowFile, and to the births of its children
 * @param complete false if the graph has more events than are shown
 */
public record Lineage(List<StoredEvent> events, List<Edge> edges, boolean complete) {
    /** The most events of ancestors that a node gives, and the most of descendants. */
    public static final int MOST_EVENTS = 500;

    /** Draws the edges between events, which are oldest first. */
    public static Lineage of(List<StoredEvent> events, boolean complete) {
        return new Lineage(events, Lineages.edges(events), complete);
    }

    /** Joins two events by their ids. */
    public record Edge(String from, String to) {}
}
