package dev.millrace.server.shared;

import java.time.Duration;
import java.util.List;
import java.util.Map;

/** How a cluster's work is spread over its nodes, which are known by their ids. */
public interface Workload {
    /** Stops this node's intake, hands its work over, and says what is left after that time. Nothing means done. */
    List<String> drain(Duration patience) throws InterruptedException;

    void undrain();

    boolean isDraining();

    /** The node of each source that runs once in the cluster, by the source's path. */
    Map<String, String> owners();

    /** How many partitions of balanced connections wait for each node that is away. */
    Map<String, Integer> heldByAbsent();

    /** Gives a node's partitions to the others, and returns how many. */
    int declareLost(String nodeId);
}
