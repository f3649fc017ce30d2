package dev.millrace.server.fleet;

/** What a node of a cluster is doing, as another one sees it. */
public enum NodeState {
    UP,
    /** It is up, and takes no new work. */
    DRAINING,
    /** It was stopped cleanly. */
    STOPPED,
    /** It fell silent. */
    LOST,
    /** The node that was asked cannot tell, as when it does not reach Kafka. */
    UNKNOWN
}
