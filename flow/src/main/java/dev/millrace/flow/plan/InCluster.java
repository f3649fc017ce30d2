package dev.millrace.flow.plan;

/**
 * What a cluster needs to know of a processor.
 *
 * @param oneNode it is a source that runs on one node at a time, and its state is shared
 * @param redoable doing its work again, on another node, does no harm
 */
public record InCluster(boolean oneNode, boolean redoable) {
    public static final InCluster PLAIN = new InCluster(false, false);
}
