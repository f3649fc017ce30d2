package dev.millrace.flow.plan;

/**
 * How a connection spreads its FlowFiles over the nodes of a cluster.
 *
 * @param attribute the one whose value picks the node, or nothing unless the strategy is by attribute
 * @param partitions the most nodes that can share the work
 */
public record Balance(Strategy strategy, String attribute, boolean compress, int partitions) {
    public static final int USUAL_PARTITIONS = 12;

    /** Which node gets a FlowFile. */
    public enum Strategy {
        NONE,
        ROUND_ROBIN,
        BY_ATTRIBUTE,
        SINGLE_NODE
    }

    @Override
    public String toString() {
        return switch (strategy) {
            case NONE -> "not balanced";
            case ROUND_ROBIN -> "round robin";
            case BY_ATTRIBUTE -> "by '" + attribute + "'";
            case SINGLE_NODE -> "to a single node";
        };
    }
}
