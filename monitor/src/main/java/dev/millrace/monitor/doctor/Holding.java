package dev.millrace.monitor.doctor;

import dev.millrace.engine.StoredData;
import dev.millrace.engine.store.QueueName;
import dev.millrace.monitor.status.Amount;
import dev.millrace.monitor.status.FlowStatus;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What the data folder holds for one processor.
 *
 * @param waiting its input and its bins
 * @param lastFailure the last cause, if a running node knows one
 */
record Holding(
        String path,
        Amount waiting,
        Amount failures,
        @Nullable String lastFailure) {
    static List<Holding> in(FlowStatus status) {
        return status.processors().stream()
                .map(each ->
                        new Holding(each.path(), each.queued().plus(each.held()), each.failures(), each.lastFailure()))
                .toList();
    }

    static List<Holding> in(List<StoredData.Queue> queues) {
        Map<String, Holding> byOwner = new TreeMap<>();
        for (StoredData.Queue queue : queues) {
            Amount amount = new Amount(queue.count(), queue.bytes());
            String owner = queue.name().owner();
            Holding holding = queue.name().kind() == QueueName.Kind.FAILURE
                    ? new Holding(owner, Amount.NONE, amount, null)
                    : new Holding(owner, amount, Amount.NONE, null);
            byOwner.merge(owner, holding, Holding::plus);
        }
        return List.copyOf(byOwner.values());
    }

    private Holding plus(Holding other) {
        return new Holding(path, waiting.plus(other.waiting), failures.plus(other.failures), lastFailure);
    }
}
