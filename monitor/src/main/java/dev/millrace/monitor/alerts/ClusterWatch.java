package dev.millrace.monitor.alerts;

import java.util.List;

/** What a node's cluster adds to its alerts. The defaults are those of a node that is alone. */
public interface ClusterWatch {
    ClusterWatch ALONE = new ClusterWatch() {};

    /** Something that is an alert for as long as it lasts. */
    record Concern(Alert.AlertKind kind, String subject, String message) {}

    default List<Concern> concerns() {
        return List.of();
    }

    /** Whether this node posts an alert to the webhook, which several may have raised. */
    default boolean announces(Alert alert) {
        return true;
    }
}
