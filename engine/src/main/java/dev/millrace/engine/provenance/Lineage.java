package dev.millrace.engine.provenance;

import java.util.List;

/**
 * A FlowFile's events with those of its ancestors and descendants, oldest first.
 *
 * @param edges from each event to the next one of its FlowFile, and to the births of its children
 * @param complete false if the graph has more events than are shown
 */
public record Lineage(List<StoredEvent> events, List<Edge> edges, boolean complete) {
    /** Joins two events by their ids. */
    public record Edge(String from, String to) {}
}
