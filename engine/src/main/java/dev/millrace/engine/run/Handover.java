package dev.millrace.engine.run;

import dev.millrace.engine.store.DurableQueue;
import dev.millrace.engine.store.QueueName;
import dev.millrace.engine.store.Siding;
import java.util.ArrayList;
import java.util.List;

/** Says what a node still has that would be missed if it left for good. */
final class Handover {
    private Handover() {}

    /** The work that time alone may finish, in sentences. */
    static List<String> unfinished(Shared shared) {
        List<String> left = new ArrayList<>();
        for (DurableQueue queue : shared.repository.queues()) {
            String path = "'" + queue.name().owner() + "'";
            if (Siding.of(queue.name()).isPresent()) {
                left.add("Not yet handed to the cluster: " + count(queue) + " for " + path + ".");
            } else if (queue.name().kind() == QueueName.Kind.BIN) {
                left.add(path + " holds " + count(queue) + ".");
            } else if (queue.name().kind() != QueueName.Kind.FAILURE) {
                left.add(path + " has " + count(queue) + " queued.");
            }
        }
        Membership membership = shared.membership;
        if (membership != null) {
            membership.sourcesHeld().forEach(path -> left.add("'" + path + "' has not shared its last position."));
            int held = membership.peers().partitionsHeld();
            if (held > 0) {
                left.add("Partitions of balanced connections that are not yet handed over: " + held + ".");
            }
        }
        left.sort(null);
        return left;
    }

    static List<String> failures(Shared shared) {
        return shared.repository.queues().stream()
                .filter(queue -> queue.name().kind() == QueueName.Kind.FAILURE)
                .map(queue ->
                        "'" + queue.name().owner() + "' keeps " + count(queue) + " that failed. Retry or drop them.")
                .sorted()
                .toList();
    }

    private static String count(DurableQueue queue) {
        return queue.count() + (queue.count() == 1 ? " FlowFile" : " FlowFiles");
    }
}
