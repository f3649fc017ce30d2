package dev.millrace.engine.queue;

import dev.millrace.api.Workspace;
import dev.millrace.engine.provenance.Event;
import dev.millrace.engine.provenance.EventCodec;
import dev.millrace.engine.store.Commit;
import dev.millrace.engine.store.DurableQueue;
import dev.millrace.engine.store.Item;
import dev.millrace.engine.store.Loans;
import dev.millrace.engine.store.QueueName;
import dev.millrace.engine.store.Repository;
import dev.millrace.engine.store.StateKey;
import dev.millrace.engine.store.Transfers;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An operator's changes to queues and state. Each is durable when it returns, and provenance shows it. */
public record Edits(Repository repository, Clock clock) {
    /** The detail of the input queue that takes retried FlowFiles. */
    public static final String RETRIED = "retried";

    /** Drops what a processor's queues hold now, and returns how many that was. */
    public long drop(String path, List<DurableQueue> queues) {
        long dropped = 0;
        for (DurableQueue queue : queues) {
            dropped += Transfers.empty(repository, queue, (commit, items) -> {
                List<Event> events = items.stream()
                        .map(item -> new Event(Event.Type.DROP, path, item, item.attributes(), List.of(), "emptied"))
                        .toList();
                commit.provenance(EventCodec.encode(clock.instant(), events, Map.of()));
            });
        }
        return dropped;
    }

    /** Moves a processor's failures to an input queue, without their cause, and returns how many that was. */
    public long retry(String path, QueueName input) {
        return Transfers.empty(repository, repository.queue(QueueName.failures(path)), (commit, items) -> {
            List<Event> events = new ArrayList<>();
            for (Item failed : items) {
                Map<String, String> attributes = new HashMap<>(failed.attributes());
                attributes.remove(Workspace.FAILURE_CAUSE);
                Item item = Loans.unlent(failed.withOnly(attributes));
                commit.add(input, item);
                events.add(new Event(Event.Type.ROUTE, path, item, failed.attributes(), List.of(), RETRIED));
            }
            commit.provenance(EventCodec.encode(clock.instant(), events, Map.of()));
        });
    }

    /** Removes the values of one of a processor's tables, and returns how many there were. */
    public int clear(String path, StateKey.Table table) {
        List<String> names = List.copyOf(repository.state().of(path, table).keySet());
        Commit commit = repository.begin(0);
        names.forEach(name -> commit.set(new StateKey(path, table, name), Optional.empty()));
        repository.submit(commit);
        repository.awaitDurable();
        return names.size();
    }
}
